"""Find the cells of a workbook that take answers, and the fields around them."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from workbench.documents.forms.book import Book
from workbench.documents.forms.references import Spot
from workbench.documents.forms.wording import is_prompt
from workbench.documents.sheets.cells import column_letters, column_number
from workbench.response.forms.cues import (
    always_explained,
    directs,
    facts_for,
    field_of,
    holding,
    limits_of,
    meaning_of,
    offered_in,
    says,
)
from workbench.response.forms.slots import Columns, Holds, Meaning, Slot, Takes
from workbench.tender.brief.items import Limit, Unit
from workbench.tender.workbook_layout import Layout
from workbench.tender.workbook_tables import SheetRow, Table
from workbench.tender.workbook_words import Role, role_of

Tables = Sequence[tuple[Table, list[Layout]]]

_REACH = 3
_BLANK_LINE = re.compile(r"([^:]{2,60}:) *[_.…]{4,}")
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
    return list(dict.fromkeys([*texts, *_notes(tables)]))


def _notes(tables: Tables) -> list[str]:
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


def answer_slots(tables: Tables, book: Book, columns: Sequence[Columns], proposed: Sequence[Columns]) -> Iterator[Slot]:
    mapped = {(one.sheet, column_number(one.requirement)): one for one in columns}
    about_each = [
        text for text in _notes(tables) if {"every", "explanation"} <= says(text) or "response" in text.lower()
    ]
    limits = limits_of(text for text in about_each if "every" in says(text))
    explained = any(map(always_explained, about_each))
    for table, layouts in tables:
        for layout in layouts:
            if not (chosen := mapped.get((layout.sheet, layout.requirement))):
                continue
            answer, comment = (column_number(name) if name else None for name in (chosen.answer, chosen.comment))
            if chosen in proposed and table.roles.get(layout.answer or -1) is Role.ANSWER and layout.answer != answer:
                answer, comment = layout.answer, layout.comment  # a table that is laid out unlike its neighbours
            if answer is None:
                continue
            headings = [table.headings.get(column, "") for column in (answer, comment) if column is not None]
            own = [limit for limit in limits_of(headings) if limit.unit is not Unit.PAGES]
            wanted = explained or always_explained(headings[-1])
            for row in table.rows:
                if row.cells.keys() - {answer, comment}:
                    spot = Spot(layout.sheet, row.number, answer)
                    bounds = (*_row_limits(table, row, layout), *own, *limits)
                    yield from _row_slots(book, row, layout, spot, comment, chosen.values, bounds, wanted)


def field_slots(tables: Tables, book: Book, taken: set[Spot]) -> Iterator[Slot]:
    """A label outside the requirements, with room beside it."""
    for table, layouts in tables:
        for row in () if layouts else table.rows:
            for column, entry in row.cells.items():
                spot = Spot(table.sheet, row.number, column)
                if spot not in taken and len(entry.text) < 120 and (slot := _field(book, spot, entry.text)):
                    yield from () if slot.spot in taken else [slot]


def _columns(listed: list[tuple[Table, Layout]], tables: Tables, book: Book) -> Columns:
    pairs = Counter((layout.answer, layout.comment) for _, layout in listed if layout.answer is not None)
    answer, comment = max(pairs, key=lambda pair: (pair[1] is not None, pairs[pair]), default=(None, None))
    table, layout = next((one for one in listed if one[1].answer == answer), listed[0])
    rows = [row.number for row in table.rows[:20]]

    def has_dropdown(column: int) -> bool:
        return any(book.choices(Spot(layout.sheet, row, column)) != () for row in rows)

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
    requirement = column_letters(layout.requirement)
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


def _row_limits(table: Table, row: SheetRow, layout: Layout) -> tuple[Limit, ...]:
    """A limit in the question's own words, or in a column of limits."""
    stated = [row.text(layout.requirement)]
    stated += [f"{heading}: {row.text(at)}" for at, heading in table.headings.items() if row.text(at)[:1].isdecimal()]
    return tuple(limit for limit in limits_of(stated) if limit.unit is not Unit.PAGES)


def _row_slots(
    book: Book,
    row: SheetRow,
    layout: Layout,
    spot: Spot,
    comment: int | None,
    values: tuple[str, ...],
    limits: tuple[Limit, ...],
    explained: bool,
) -> Iterator[Slot]:
    asking = row.cells.get(layout.requirement) or next(iter(row.cells.values()))
    blocks = tuple(entry.block for column, entry in row.cells.items() if column < spot.column) or (asking.block,)
    listed = book.choices(spot)
    options = tuple(value for value in listed or values if not is_prompt(value) or meaning_of(value) != Meaning.STATES)
    beside = None if comment is None else spot._replace(column=comment)
    buyers = any(holding(book.text(cell)) is Holds.BUYERS and not book.barred(cell) for cell in (spot, beside) if cell)

    def slot(cell: Spot, takes: Takes, **more: object) -> Slot:
        held, longest = book.text(cell), book.longest(cell)
        bounds = (*limits, Limit(most=longest, unit=Unit.CHARACTERS)) if longest else limits
        common = {
            "id": str(cell),
            "spot": cell,
            "takes": takes,
            "label": asking.text,
            "blocks": blocks,
            "held": held,
            "holds": Holds.BUYERS if buyers else Holds.PROMPT if directs(held) else holding(held),
            "barred": book.barred(cell),
            "limits": () if takes is Takes.CODE else tuple({one.unit: one for one in reversed(bounds)}.values()),
        }
        return Slot.model_validate(common | more)

    if listed is None and not values:
        yield slot(spot, Takes.CODE, barred="Its dropdown's values cannot be worked out. Give them with the columns.")
    elif options:
        yield slot(spot, Takes.CODE, options=options)
    elif field_of(asking.text):
        yield slot(spot, Takes.FIELD, facts=facts_for(asking.text))
    else:
        yield slot(spot, Takes.ANSWER)
    if beside and (options or listed is None):
        yield slot(beside, Takes.EXPLANATION, explains=str(spot), required=explained)
    elif beside and holding(book.text(beside)) is Holds.STRANGERS and not book.barred(beside):
        yield slot(beside, Takes.FIELD)


def _field(book: Book, label_at: Spot, label: str) -> Slot | None:
    known, signs = field_of(label), "signature" in says(label) and len(label.split()) < 5
    takes = Takes.SIGNATURE if signs else Takes.FIELD
    if (line := _BLANK_LINE.fullmatch(label)) and not book.barred(label_at):
        facts = facts_for(line[1])
        return Slot(id=str(label_at), spot=label_at, takes=takes, label=line[1], facts=facts, prefix=f"{line[1]} ")
    labelled = label.endswith(":") and len(label.split()) <= 5 and role_of(label) is not Role.ASIDE
    if not (known or signs or labelled):
        return None
    merged = book.merged(label_at)
    start = (merged.right if merged else label_at.column) + 1
    for spot in (label_at._replace(column=column) for column in range(start, start + _REACH)):
        held, grid = book.text(spot), book.grids[spot.sheet]
        if book.barred(spot) and not held:
            continue
        holds = holding(held)
        boxed = grid.protected or book.merged(spot) or grid.styles.get(spot[1:], "0") != "0"
        if (
            book.barred(spot)
            or not (known or boxed)
            or (holds is Holds.STRANGERS and (known != "firm" or field_of(held)))
        ):
            return None
        options = book.choices(spot) or ()
        facts = facts_for(label)
        return Slot(
            id=str(spot), spot=spot, takes=takes, label=label, facts=facts, held=held, holds=holds, options=options
        )
    return None
