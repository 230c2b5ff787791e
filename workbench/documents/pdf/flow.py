"""Put each page's paragraphs and tables in reading order, and join what a column or page break cut."""

from collections.abc import Iterator
from itertools import pairwise

from workbench.documents.pdf.columns import Column, split_columns
from workbench.documents.pdf.furniture import strip_furniture
from workbench.documents.pdf.grids import Grid, fill_grids, find_grids
from workbench.documents.pdf.lines import TextLine, build_lines, line_of
from workbench.documents.pdf.page import Page
from workbench.documents.pdf.paragraphs import Paragraph, build_paragraphs, usual_leading
from workbench.documents.pdf.tables import Table, ruled_table

Part = Paragraph | Table


def lay_out(pages: list[Page]) -> list[Part]:
    grids = {page: find_grids(page) for page in pages}
    strip_furniture(pages, grids)
    parts: list[Part] = []
    last: Part | None = None
    for page in pages:
        body, asides = _page_parts(page, grids.pop(page))
        page.runs, page.across, page.down = [], [], []  # lines keep their page alive, and these are most of it
        if body and isinstance(last, Paragraph) and isinstance(body[0], Table) and body[0].take_header(last):
            parts.remove(last)
        elif body and last and _carry_on(last, body[0]):
            body.pop(0)
        last = body[-1] if body else last
        parts += body + asides
    return parts


def _carry_on(last: Part, first: Part) -> bool:
    if isinstance(last, Paragraph):
        return isinstance(first, Paragraph) and last.take(first)
    if isinstance(first, Table):
        return last.take(first)
    # The end of a borderless row has nothing beside it to show that it is in a table.
    cell = None if last.ruled else last.rows[-1].get(last.edges[last.column(first.lines[0].left)])
    return bool(cell and first.lines[0].text[0].islower() and cell[-1].take(first))


def _page_parts(page: Page, grids: list[Grid]) -> tuple[list[Part], list[Part]]:
    """The page's body, and then its footnotes and sideways text."""
    loose = fill_grids(grids, page)
    lines = build_lines([run for run in loose if not run.sideways], page)
    margin, leading = _margin(lines, page), usual_leading(lines)
    notes = _footnotes(lines, page)
    asides: list[Part] = [*build_paragraphs(notes, margin, usual_leading(notes))]
    asides += [Paragraph([line_of([run], page)], margin) for run in loose if run.sideways]

    body: list[Part] = []
    for found in _regions(lines[: len(lines) - len(notes)], grids, page, margin):
        if isinstance(found, Table):
            body.append(found)
            continue
        paragraphs = build_paragraphs(found.lines, found.margin, leading)
        joined = found.beside and _carry_on(body[-1], paragraphs[0])
        body += paragraphs[joined:]
    return body, asides


def _regions(lines: list[TextLine], grids: list[Grid], page: Page, margin: float) -> Iterator[Column | Table]:
    beside: list[Table] = []
    for grid in sorted(grids, key=lambda grid: grid.rect[1]):
        if not (table := ruled_table(grid, page)):
            continue
        _, top, _, bottom = grid.rect
        if sum(top < line.baseline < bottom for line in lines) > 2:
            beside.append(table)  # it must not cut the text that runs past it
            continue
        above = sum(line.baseline < top + 0.5 * line.size for line in lines)
        yield from split_columns(lines[:above], margin)
        yield from (*beside, table)
        lines, beside = lines[above:], []
    yield from split_columns(lines, margin)
    yield from beside


def _margin(lines: list[TextLine], page: Page) -> float:
    """Where lines wrap. On a page of short lines, the right margin is taken to be like the left."""
    wrapped = sorted(a.right for a, b in pairwise(lines) if b.text[0].islower() and not b.label)
    if len(wrapped) > 2:
        return wrapped[int(0.85 * len(wrapped))]
    left = min((line.left for line in lines), default=0)
    return max([page.width - max(left, 72) - 36, *(line.right for line in lines)])


def _footnotes(lines: list[TextLine], page: Page) -> list[TextLine]:
    """Small type at the foot of the page that begins with a mark."""
    size = sorted(line.size for line in lines)[len(lines) // 2] if lines else 0
    start = len(lines)
    for index in range(len(lines) - 1, 0, -1):
        line = lines[index]
        if line.size > 0.93 * size or line.baseline < 0.6 * page.height:
            break
        if line.text[0].isdigit() or line.text[0] in "*†":
            start = index
    return lines[start:]
