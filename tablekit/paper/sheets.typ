// Sheets of cards, then the rules. Every length in the data is in millimetres.
#let data = json("data.json")
#set document(title: data.title)
#set page(width: data.width * 1mm, height: data.height * 1mm, margin: 0mm)

#for sheet in data.sheets {
  page({
    for card in sheet.cards {
      let drawing = image(card.file, width: data.drawn.at(0) * 1mm, height: data.drawn.at(1) * 1mm)
      place(dx: card.x * 1mm, dy: card.y * 1mm, rotate(card.turn * 1deg, reflow: true, drawing))
    }
    for (x1, y1, x2, y2) in sheet.marks {
      place(line(start: (x1 * 1mm, y1 * 1mm), end: (x2 * 1mm, y2 * 1mm), stroke: 0.3pt + luma(70)))
    }
  })
}

#let rules = data.leaflet
#if rules != none {
  set text(font: data.fonts, size: 10.5pt)
  set par(spacing: 1em, leading: 0.6em)
  show heading: set block(above: 1.4em, below: 0.8em)
  page(margin: 20mm, {
    text(size: 28pt, weight: "bold", rules.title)
    parbreak()
    text(fill: luma(80), rules.players)
    line(length: 100%, stroke: 0.6pt)
    for (number, paragraph) in rules.paragraphs.enumerate() {
      if paragraph.starts-with("- ") { list(paragraph.slice(2)) }
      else if number == 0 { par(text(size: 13pt, paragraph)) }
      else { par(paragraph) }
    }
    for (title, pairs) in rules.lists {
      heading(level: 2, title)
      terms(..pairs.map(((term, meaning)) => terms.item(term, meaning)))
    }
  })
}
