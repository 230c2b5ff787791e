// The proposal's pages. Every word arrives as a JSON string, and is never read as markup.

#let given = json(bytes(sys.inputs.proposal))
#let (cover, styles) = given
#let colour = given.colours.pairs().map(((name, hex)) => (name, rgb(hex))).to-dict()
#let margin = given.margins.pairs().map(((side, points)) => (side, points * 1pt)).to-dict()

// A line has an exact height, as in the Word file.
#let styled(style, body) = text(
  size: style.size * 1pt,
  fill: rgb(style.colour),
  weight: if style.bold { "bold" } else { "regular" },
  top-edge: style.line * 0.76pt,
  bottom-edge: style.line * -0.24pt,
  body,
)

#let is-tall(said) = type(said) != str and said.tall

#let words(said) = if type(said) == str { said } else {
  set text(dir: if said.rtl { rtl } else { ltr })
  // A word that is wider than its column breaks anywhere.
  let parted(word) = if said.wide and word.len() > said.letters { word.clusters().map(box).join() } else { word }
  let body = if said.wide { said.text.split(" ").map(parted).join(" ") } else { said.text }
  if said.rtl { block(width: 100%, body) } else { body }
}

#let start(at) = [#metadata(at)<start>]
#let end(at, said) = if is-tall(said) [#metadata(at)<end>]

// A long proposal is set in parts. Each is told its first page, and the pages of the pieces in other parts.
#let part = given.at("part", default: (first: 1, numbers: (:), whole: true))
#let page-of(place) = place.page() + part.first - 1

#let page-number(piece) = if str(piece) in part.numbers {
  box(width: 2.9em, align(right, str(part.numbers.at(str(piece)))))
} else {
  context {
    let place = query(label("to" + str(piece))).first().location()
    link(place, str(page-of(place)))
  }
}
#let targets = given.blocks.map(one => one.at("to", default: none)).filter(to => to != none)
#let targets = targets.map(to => (str(to), true)).to-dict()
#let anchor(at) = start(at) + if str(at) in targets [#metadata(none)#label("to" + str(at))]

#let paragraph(one) = {
  let style = styles.at(one.style)
  let body = anchor(one.at) + words(one.text) + end(one.at, one.text)
  if one.to != none {
    let dots = line(length: 100%, stroke: (paint: colour.grey, thickness: 0.6pt, dash: "dotted"))
    body += box(width: 1fr, inset: (x: 3pt), dots)
    body += page-number(one.to)
  }
  if style.hanging > 0 {
    let hanging = style.hanging * 1pt
    let mark = text(fill: colour.grey, one.label)
    body = h(-hanging) + if one.overhangs { mark + h(0.6em) } else { box(width: hanging, mark) } + body
  }
  if one.style.starts-with("heading") {
    body = heading(level: int(one.style.last()), text(font: given.heading_fonts, styled(style, body)))
  }
  if one.new_page { pagebreak(weak: true) }
  block(
    width: 100%,
    above: if style.before > 0 { (style.before + 7) * 1pt } else { 0pt },
    below: style.after * 1pt,
    inset: (left: style.indent * 1pt),
    stroke: if one.style == "Requirement" { (left: 2pt + colour.rule) },
    breakable: is-tall(one.text),
    sticky: (style.keep_with_next or one.leads_in) and not is-tall(one.text),
    styled(style, body),
  )
}

#let grid-of(one) = block(above: 4pt, below: 12pt, styled(styles.at("Table Text"), table(
  columns: one.columns.map(column => column.share * 100%),
  align: one.columns.map(column => if column.figures { right } else { left }),
  inset: (x: given.padding.at(0) * 1pt, y: given.padding.at(1) * 1pt + 0.25pt),
  stroke: (x: none, y: 0.5pt + colour.rule),
  fill: (_, y) => if y == 0 { colour.accent } else if one.lines.at(y - 1).total { colour.tint },
  table.header(..one.columns.map(column => text(fill: white, weight: "bold", words(column.heading)))),
  ..for (at, line) in one.lines.enumerate(start: one.at) {
    let tall = line.cells.any(is-tall)
    line.cells.enumerate().map(((column, said)) => {
      let body = if column == 0 { anchor(at) } + words(said) + end(at, said)
      table.cell(breakable: tall, if line.total { strong(body) } else { body })
    })
  },
)))

#let house-cover = {
  text(size: 14pt, fill: colour.grey, cover.volume)
  v(18pt)
  block(width: 100%, inset: (bottom: 22pt), stroke: (bottom: 2pt + colour.accent), text(
    font: given.heading_fonts, size: 26pt, weight: "bold", fill: colour.accent, cover.title,
  ))
  v(28pt)
  let labels = (client: "Prepared for", firm: "Submitted by", reference: "Reference", date: "Date")
  set text(size: calc.max(12, styles.footer.size) * 1pt)
  grid(columns: (100pt, 1fr), row-gutter: 14pt, ..for (name, said) in labels {
    if cover.at(name) != "" { (text(fill: colour.grey, said), cover.at(name)) }
  })
}

#let firms-cover = for one in given.cover_lines {
  let side = (left: left, center: center, right: right).at(one.align)
  let size = calc.max(one.size, styles.footer.size)
  block(width: 100%, below: calc.max(size, 14) * 1pt, align(side, text(
    font: if size > 14 { given.heading_fonts } else { given.fonts },
    size: size * 1pt, weight: if one.bold { "bold" } else { "regular" }, fill: rgb(one.colour),
    if one.label == "" { one.text } else { grid(columns: (100pt, 1fr), one.label, one.text) },
  )))
}

#set document(title: cover.title)
// Kerning stays on: without it, Typst 0.15 fails on text that reads from the right.
#set text(font: given.fonts, ligatures: false, hyphenate: false, overhang: false)
#set par(leading: 0pt, spacing: 0pt, linebreaks: "simple")
#show heading: it => it.body
#set page(
  width: given.page.at(0) * 1pt,
  height: given.page.at(1) * 1pt,
  margin: margin + (bottom: margin.bottom + given.spare * 1pt),
  header: styled(styles.footer, text(fill: colour.red, weight: "bold", given.mark)),
)

#if part.first == 1 { page({
  set par(leading: 0.55em)
  if given.logo.len() > 0 {
    place(top + left, box(width: 200pt, height: 64pt, align(left, image(bytes(given.logo), height: 100%, fit: "contain"))))
  }
  v(150pt)
  if given.cover_lines.len() > 0 { firms-cover } else { house-cover }
}) }

#set page(header: styled(styles.footer, {
  text(fill: colour.red, weight: "bold", given.mark)
  if given.head != "" { h(1fr) + given.head }
}))
#set page(footer-descent: given.spare * 1pt + 22pt, footer: styled(styles.footer, block(
  width: 100%, inset: (top: 4pt), stroke: (top: 0.5pt + colour.rule),
  given.foot + h(1fr) + context [Page #page-of(here())#if part.whole [ of #counter(page).final().first()]],
)))

#for one in given.blocks { if "columns" in one { grid-of(one) } else { paragraph(one) } }

#context [#metadata((
  starts: query(<start>).sorted(key: one => one.value).map(one => page-of(one.location())),
  ends: query(<end>).map(one => (
    one.value, page-of(one.location()), (one.location().position().y - margin.top).pt(),
  )).sorted(),
))<pages>]
