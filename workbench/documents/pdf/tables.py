"""A table's rows and cells, and how a table carries on over a page break."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field

from workbench.documents.pdf.grids import Grid
from workbench.documents.pdf.lines import build_lines, is_label, line_of
from workbench.documents.pdf.page import Page
from workbench.documents.pdf.paragraphs import Paragraph, build_paragraphs, ends_sentence, usual_leading

Row = dict[float, list[Paragraph]]  # the cells that hold text, by their left edge

SAME_EDGE = 6.0  # points
MOST_HEADER_ROWS = 4


@dataclass(eq=False)
class Table:
    rows: list[Row]
    edges: list[float]  # the left edge of each column
    right: float
    ruled: bool = True
    header: list[str] = field(init=False)

    def __post_init__(self) -> None:
        self.header = [_wording(row) for row in self.rows[:MOST_HEADER_ROWS]]

    def column(self, left: float) -> int:
        return max(bisect_right(self.edges, left + SAME_EDGE) - 1, 0)

    def take(self, other: "Table") -> bool:
        """Add `other`, from the top of the next page, if it is the rest of this table."""
        self._part_header(other)
        repeated = 0
        while repeated < len(other.header) and _wording(other.rows[repeated]) in self.header:
            repeated += 1
        edges = self._matching_edges(other, repeated > 0)
        if edges is None:
            return False
        rows = [{edges[other.column(left)]: cell for left, cell in row.items()} for row in other.rows[repeated:]]
        self.edges = distinct([*self.edges, *edges])
        if rows and self._is_rest_of_row(rows[0]):
            self._finish_row(rows.pop(0))
        self.rows += rows
        return True

    def take_header(self, stranded: Paragraph) -> bool:
        """Put a bold line from the foot of the page before on top, if it has a name for each of the columns."""
        line = stranded.lines[0]
        columns = [self.column(piece.left) for piece in line.pieces]
        if stranded.lines[1:] or not line.bold or len(columns) < 2 or columns != list(range(len(self.edges))):
            return False
        names = [Paragraph([line_of([piece], line.page)], piece.right) for piece in line.pieces]
        header = {edge: [name] for edge, name in zip(self.edges, names, strict=True)}
        if _wording(header) != self.header[0]:
            self.rows.insert(0, header)
            self.header.insert(0, _wording(header))
        return True

    def _part_header(self, other: "Table") -> None:
        """With no rule under it, a repeated header looks like the top of the row below."""
        top = {left: cell[:1] for left, cell in other.rows[0].items()}
        rest = {left: cell[1:] for left, cell in other.rows[0].items() if cell[1:]}
        if rest and _wording(top) == self.header[0]:
            other.rows[:1] = [top, rest]

    def _matching_edges(self, other: "Table", same_header: bool) -> list[float] | None:
        """Where the other table's columns stand in this one. Facing pages and scans shift them all alike."""
        if same_header and len(other.edges) == len(self.edges):
            return self.edges
        shift = self.edges[0] - other.edges[0]
        if self.ruled != other.ruled or (self.ruled and abs(other.right + shift - self.right) > 2 * SAME_EDGE):
            return None
        for moved in ([edge + shift for edge in other.edges], other.edges):
            nearest = [min(self.edges, key=lambda own: abs(own - edge)) for edge in moved]
            edges = [own if abs(own - edge) <= SAME_EDGE else edge for own, edge in zip(nearest, moved, strict=True)]
            if len(set(edges) & set(self.edges)) >= min(len(edges), len(self.edges)):
                return edges
        return None

    def _is_rest_of_row(self, row: Row) -> bool:
        above = {self.column(left): cell for left, cell in self.rows[-1].items()}
        below = {self.column(left): cell for left, cell in row.items()}
        shared = above.keys() & below.keys()
        if any(is_label(above[column][0].text) and is_label(below[column][0].text) for column in shared):
            return False
        if any(_runs_on(above[column][-1], below[column][0]) for column in shared):
            return True
        return min(below) > min(above) and shared == below.keys()

    def _finish_row(self, row: Row) -> None:
        lefts = {self.column(left): left for left in self.rows[-1]}
        for left, paragraphs in row.items():
            cell = self.rows[-1].setdefault(lefts.get(self.column(left), left), [])
            cell += paragraphs[1:] if cell and cell[-1].take(paragraphs[0]) else paragraphs


def ruled_table(grid: Grid, page: Page) -> Table | None:
    tops = distinct(top for _, top, _, _ in grid.cells)
    rows: dict[int, Row] = defaultdict(dict)
    for (left, top, right, _), runs in sorted(grid.cells.items(), key=lambda cell: cell[0]):
        lines = build_lines([run for run in runs if not run.sideways], page)
        padding = min([6.0, *(line.left - left for line in lines)])
        paragraphs = build_paragraphs(lines, right - padding, usual_leading(lines))
        if sideways := [line_of([run], page) for run in runs if run.sideways]:
            paragraphs.append(Paragraph(sideways, right))
        if paragraphs:
            rows[bisect_right(tops, top) - 1].setdefault(left, []).extend(paragraphs)
    if not rows:
        return None
    # Empty columns count, such as the one for the bidder's answer.
    edges = distinct([grid.rect[0], *(rule.at for rule in grid.down if rule.at < grid.rect[2] - SAME_EDGE)])
    return Table([rows[index] for index in sorted(rows)], edges, grid.rect[2])


def distinct(positions: Iterable[float]) -> list[float]:
    kept: list[float] = []
    for position in sorted(positions):
        if not kept or position - kept[-1] > SAME_EDGE:
            kept.append(position)
    return kept


def _runs_on(above: Paragraph, below: Paragraph) -> bool:
    line = below.lines[0]
    unfinished = " " in above.text and not ends_sentence(above.text) and above.text != below.text
    return unfinished and line.text[0].islower() and not line.label


def _wording(row: Row) -> str:
    text = "".join(paragraph.text for left in sorted(row) for paragraph in row[left])
    return re.sub(r"\W|\(?continued", "", text.lower()) or text
