"""Paragraphs and tables as Word markup, with a field for each page number."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import groupby

from workbench.exports.proposal import layout
from workbench.exports.proposal.content import Block, Column, Line, Paragraph, Span, Style, Table
from workbench.exports.word import markup
from workbench.exports.word.styles import LEVELS

NOT_YET_COUNTED = "go to"  # a link, until the word processor has counted its pages
_ENTRIES = (Style.CONTENTS, Style.SUBCONTENTS)
_NEW_PAGE = "<w:pageBreakBefore/>"
_UNNUMBERED = '<w:numPr><w:numId w:val="0"/></w:numPr>'  # the buyer's numbers are in the headings' words


@dataclass
class Setter:
    styles: Mapping[str, str]  # ids by name
    width: float  # of the text, in points
    accent: str = layout.ACCENT
    smallest_type: float = 0
    pages: Sequence[Span] | None = None  # of each piece. Pages then break in just those places.
    _targets: set[int | None] = field(default_factory=set)

    @cached_property
    def _measures(self) -> dict[str, layout.Measures]:
        return layout.measures(self.smallest_type)

    def markup(self, blocks: Sequence[Block]) -> str:
        self._targets = {block.page_of for block in blocks if isinstance(block, Paragraph)}
        contents = [at for at, one in enumerate(blocks) if isinstance(one, Paragraph) and one.style in _ENTRIES]
        # LibreOffice never counts pages inside a table of contents, so that field is used only with known numbers.
        first, last = (contents[0], contents[-1]) if contents and self.pages else (None, None)
        found: list[str] = []
        at = 0
        for block in blocks:
            if isinstance(block, Table):
                found += self._table(block, at)
                at += len(block.lines)
                continue
            opening = markup.opened_field(r'TOC \o "1-2" \h \z') if at == first else ""
            found.append(self._paragraph(block, at, opening, markup.field_mark("end") if at == last else ""))
            at += 1
        return "".join(found)

    def _paragraph(self, block: Paragraph, at: int, opening: str, closing: str) -> str:
        turns, measures = block.new_page or self._turns(at), self._measures[block.style]
        runs, properties = markup.run(block.text), "<w:keepNext/>" * block.leads_in + _NEW_PAGE * turns
        if measures.hanging:
            gap = "  " if measures.overhangs(block.label) else "\t"
            runs = markup.run(block.label + gap, markup.coloured(layout.GREY)) + runs
        if block.style in LEVELS:
            properties += _UNNUMBERED
        if block.page_of is not None:
            name = _bookmark(block.page_of)
            shown = str(self.pages[block.page_of].first) if self.pages else NOT_YET_COUNTED
            number = markup.run("\t") + markup.field(rf"PAGEREF {name} \h", shown)
            runs = f'<w:hyperlink w:anchor="{name}">{runs}{number}</w:hyperlink>'
            properties += markup.right_tab(self.width, "dot")
        else:
            properties += markup.direction(block.text)
        if turns and self.pages:
            properties += '<w:spacing w:before="0"/>'
        if at == 0 and block.text == layout.CONTENTS:
            properties += '<w:outlineLvl w:val="9"/>'
        return markup.paragraph(self.styles[block.style], opening + self._anchor(at) + runs + closing, properties)

    def _table(self, table: Table, start: int) -> Iterator[str]:
        """A table of its own on each page, since not every word processor can be told where to break one."""
        whole = sum(column.share for column in table.columns)
        widths = [markup.twips(self.width * column.share / whole) for column in table.columns]
        across, down = map(markup.twips, layout.CELL_PADDING)
        borders = "".join(markup.rule(side, layout.RULE, 0.5) for side in ("top", "bottom", "insideH"))
        sides = {"top": down, "left": across, "bottom": down, "right": across}
        margins = "".join(f'<w:{side} w:w="{room}" w:type="dxa"/>' for side, room in sides.items())
        grid = "".join(f'<w:gridCol w:w="{width}"/>' for width in widths)
        headings = Line(cells=tuple(column.heading for column in table.columns))
        opening = (
            f'<w:tbl><w:tblPr><w:tblW w:w="{sum(widths)}" w:type="dxa"/><w:tblBorders>{borders}</w:tblBorders>'
            f'<w:tblLayout w:type="fixed"/><w:tblCellMar>{margins}</w:tblCellMar></w:tblPr>'
            f"<w:tblGrid>{grid}</w:tblGrid>{self._row(headings, table.columns, widths, None)}"
        )
        for _, run in groupby(enumerate(table.lines, start), key=lambda line: self.pages and self.pages[line[0]]):
            lines = list(run)
            if self._turns(lines[0][0]):
                yield self._gap(1, _NEW_PAGE)
            yield opening + "".join(self._row(line, table.columns, widths, at) for at, line in lines) + "</w:tbl>"
        yield self._gap(10)

    def _row(self, line: Line, columns: Sequence[Column], widths: Sequence[int], at: int | None) -> str:
        """The row of headings is no piece, so its `at` is None."""
        heading = at is None
        fill = self.accent if heading else layout.TINT if line.total else ""
        shade = fill and f'<w:shd w:val="clear" w:color="auto" w:fill="{fill}"/>'
        look = markup.BOLD * bool(fill) + markup.coloured("FFFFFF") * heading
        cells: list[str] = []
        anchor = "" if at is None else self._anchor(at)
        for text, column, width in zip(line.cells, columns, widths, strict=True):
            placing = "<w:keepNext/>" * heading + (
                '<w:jc w:val="right"/>' if column.figures else markup.direction(text)
            )
            words = markup.paragraph(self.styles[layout.CELL], anchor * (not cells) + markup.run(text, look), placing)
            cells.append(f'<w:tc><w:tcPr><w:tcW w:w="{width}" w:type="dxa"/>{shade}</w:tcPr>{words}</w:tc>')
        whole = "<w:cantSplit/>" * (max(map(len, line.cells)) < 1_000)
        return f"<w:tr><w:trPr>{whole}{'<w:tblHeader/>' * heading}</w:trPr>{''.join(cells)}</w:tr>"

    def _gap(self, points: float, properties: str = "") -> str:
        spacing = f'<w:spacing w:before="0" w:after="0" w:line="{markup.twips(points)}" w:lineRule="exact"/>'
        return markup.paragraph(self.styles[layout.CELL], "", properties + spacing)

    def _turns(self, at: int) -> bool:
        return bool(self.pages and at and self.pages[at].first != self.pages[at - 1].last)

    def _anchor(self, at: int) -> str:
        if at not in self._targets:
            return ""
        return f'<w:bookmarkStart w:id="{at}" w:name="{_bookmark(at)}"/><w:bookmarkEnd w:id="{at}"/>'


def _bookmark(at: int) -> str:
    return f"_Ref{at:09}"
