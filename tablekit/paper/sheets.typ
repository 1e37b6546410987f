// Sheets of cards, then the rules. Every length in the data is in millimetres.
#let data = json("data.json")
#set document(title: data.title)
#set page(width: data.page.at(0) * 1mm, height: data.page.at(1) * 1mm, margin: 0mm)
#let (width, height) = data.drawn.map(side => side * 1mm)

// A line to cut along. With a bleed it would show wherever the cut strays, so marks must do.
#let edge = if data.is_round or data.bleed == 0 {
  let (bleed, shape) = (data.bleed * 1mm, if data.is_round { ellipse } else { rect })
  let outline = shape(width: width - 2 * bleed, height: height - 2 * bleed, stroke: 0.3pt + luma(150))
  place(top + left, dx: bleed, dy: bleed, outline)
}

#for sheet in data.sheets {
  page({
    for (file, x, y, turn, is_front) in sheet.cards {
      let drawing = box({
        image(file, width: width, height: height)
        if is_front { edge }
      })
      place(dx: x * 1mm, dy: y * 1mm, rotate(turn * 1deg, reflow: true, drawing))
    }
    for (x1, y1, x2, y2) in sheet.marks {
      place(line(start: (x1 * 1mm, y1 * 1mm), end: (x2 * 1mm, y2 * 1mm), stroke: 0.3pt + luma(70)))
    }
    if data.fold {
      place(line(start: (50%, 0%), end: (50%, 100%), stroke: (thickness: 0.4pt, dash: "dashed")))
    }
  })
}

#let rules = data.leaflet
#if rules != none {
  set text(font: data.font, size: 11pt)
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
