"""Propose which columns of a workbook take the response, and gather what it says of filling them in."""

from collections import Counter
from collections.abc import Sequence

from workbench.documents.forms.book import Book
from workbench.documents.forms.references import Spot
from workbench.documents.sheets.cells import column_letters
from workbench.response.forms.cues import (
    code_meaning,
    meaning_of,
    offered_in,
    says,
)
from workbench.response.forms.slots import Columns, Meaning
from workbench.tender.workbook_layout import Layout
from workbench.tender.workbook_tables import Table
from workbench.tender.workbook_words import Role

Tables = Sequence[tuple[Table, list[Layout]]]

_PLAIN_CODES = ("Yes", "Partly", "No")


def proposed_columns(tables: Tables, book: Book) -> list[Columns]:
    """One for each column of requirements. A table with no headings follows the others on its sheet."""
    found: dict[tuple[str, int], list[tuple[Table, Layout]]] = {}
    for table, layouts in tables:
        for layout in layouts:
            found.setdefault((layout.sheet, layout.requirement), []).append((table, layout))
    return [_columns(listed, tables, book) for listed in found.values()]


def guidance(tables: Tables) -> list[str]:
    """Headings, and whatever stands outside the tables of requirements."""
    texts = [heading for table, _ in tables for heading in table.headings.values()]
    return list(dict.fromkeys([*texts, *notes(tables)]))


def notes(tables: Tables) -> list[str]:
    """A wide table says something of each question, and nothing of the whole form."""
    rows = (row for table, layouts in tables if not layouts for row in table.rows if len(row.cells) < 4)
    return [entry.text for row in rows for entry in row.cells.values()]


def legend(tables: Tables) -> dict[str, str]:
    """Short entries outside the requirements, each with the words beside it."""
    return {
        entry.text: row.text(column + 1)
        for table, layouts in reversed(tables)
        for row in (() if layouts else table.rows)
        for column, entry in row.cells.items()
        if len(entry.text) < 60 and len(row.text(column + 1)) > len(entry.text)
    }


def _columns(listed: list[tuple[Table, Layout]], tables: Tables, book: Book) -> Columns:
    pairs = Counter((layout.answer, layout.comment) for _, layout in listed if layout.answer is not None)
    answer, comment = max(pairs, key=lambda pair: (pair[1] is not None, pairs[pair]), default=(None, None))
    table, layout = next((one for one in listed if one[1].answer == answer), listed[0])
    rows, requirement = [row.number for row in table.rows[:20]], column_letters(layout.requirement)
    if marks := _mark_columns(table, layout, legend(tables)):
        comment = next((at for at in table.having(Role.COMMENT, Role.ANSWER) if at > max(marks)), None)
        return Columns(
            sheet=layout.sheet,
            requirement=requirement,
            answer=column_letters(min(marks)),
            comment="" if comment is None else column_letters(comment),
            values=tuple(marks.values()),
            marks=tuple(map(column_letters, marks)),
        )

    def has_dropdown(column: int) -> bool:
        return any(book.choices(Spot(layout.sheet, row, column)) != () for row in rows)

    if answer is None:  # the answers may stand to the left of the requirements
        answer, comment = (
            next((column for column in table.having(role) if not table.column(column)), None)
            for role in (Role.ANSWER, Role.COMMENT)
        )
    if answer is None:  # no heading that we know, but an empty column of dropdowns
        empty = [column for column in range(layout.requirement + 1, 40) if not table.column(column)]
        answer = next(filter(has_dropdown, empty), None)
        comment = answer + 1 if answer is not None and answer + 1 in empty and answer + 1 in table.headings else None
    values: tuple[str, ...] = ()
    if answer is not None and not has_dropdown(answer):
        heading = table.headings.get(answer, "")
        values = offered_in(heading) or (_listed_codes(tables) if comment is not None else ())
        values = values or (_PLAIN_CODES if "verdict" in says(heading) and len(heading.split()) < 4 else ())
    answer_in, comment_in = ("" if column is None else column_letters(column) for column in (answer, comment))
    return Columns(sheet=layout.sheet, requirement=requirement, answer=answer_in, comment=comment_in, values=values)


def _listed_codes(tables: Tables) -> tuple[str, ...]:
    """The codes of a key that stands apart from the requirements."""
    for table, layouts in tables:
        known = {
            value: meaning
            for value, described in legend([(table, layouts)]).items()
            if len(value.split()) <= 4
            and not value.isdecimal()
            and (meaning := meaning_of(value if len(value) > 3 else described)) is not Meaning.STATES
        }
        if {Meaning.MET, Meaning.NOT_MET} <= set(known.values()):
            return tuple(known)
    return ()


def _mark_columns(table: Table, layout: Layout, described: dict[str, str]) -> dict[int, str]:
    """Neighbouring columns that are each headed by a code, of which one is marked."""
    runs: list[dict[int, str]] = [{}]
    for column, heading in sorted(table.headings.items()):
        marked = all(len(text) == 1 for text in table.column(column)[:50])
        coded = code_meaning(heading, described.get(heading, "")) is not Meaning.STATES
        if column > layout.requirement and marked and coded and len(heading.split()) <= 5 and not offered_in(heading):
            runs[-1][column] = heading
        elif runs[-1]:
            runs.append({})
    ranked = ({code_meaning(value, described.get(value, "")) for value in run.values()} for run in runs)
    return next((run for run, meanings in zip(runs, ranked, strict=True) if {Meaning.MET} < meanings), {})
