// Pages that are just filled by a grid of cards. A cell's sides are in millimetres.
#let data = json("data.json")
#let (width, height) = data.cell.map(side => side * 1mm)
#set page(width: width * data.columns, height: height * data.rows, margin: 0mm)
#for files in data.pages {
  let cards = files.map(file => if file != none { image(file, width: width, height: height) })
  page(grid(columns: (width,) * data.columns, rows: height, ..cards))
}
