"""Find the cells of a workbook that take answers, and the fields around them."""

import re
from collections.abc import Iterator, Sequence

from workbench.documents.forms.book import Book
from workbench.documents.forms.references import Spot
from workbench.documents.forms.wording import is_prompt
from workbench.documents.sheets.cells import column_number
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
from workbench.response.forms.sheet_columns import Tables, notes
from workbench.response.forms.slots import Columns, Holds, Meaning, Slot, Takes
from workbench.tender.brief.items import Limit, Unit
from workbench.tender.workbook_layout import Layout
from workbench.tender.workbook_tables import SheetRow, Table
from workbench.tender.workbook_words import Role, role_of

_REACH = 3
_THE_BUYERS = (Role.MARKING, Role.WEIGHT, Role.PRIORITY)
_BLANK_LINE = re.compile(r"([^:]{2,60}:) *[_.…]{4,}")


def answer_slots(tables: Tables, book: Book, columns: Sequence[Columns], proposed: Sequence[Columns]) -> Iterator[Slot]:
    mapped = {(one.sheet, column_number(one.requirement)): one for one in columns}
    about_each = [text for text in notes(tables) if "every" in says(text)]
    about_each = [text for text in about_each if "explanation" in says(text) or re.search("(?i)response|answer", text)]
    for table, layouts in tables:
        for layout in layouts:
            if chosen := mapped.get((layout.sheet, layout.requirement)):
                yield from _table_slots(book, table, layout, chosen, chosen in proposed, about_each)


def _table_slots(
    book: Book, table: Table, layout: Layout, chosen: Columns, as_proposed: bool, about_each: Sequence[str]
) -> Iterator[Slot]:
    answer, comment = (column_number(name) if name else None for name in (chosen.answer, chosen.comment))
    own = layout.answer is not None and table.roles.get(layout.answer) is Role.ANSWER
    if as_proposed and own and layout.answer != answer and not chosen.marks:
        answer, comment = layout.answer, layout.comment  # a table that is laid out unlike its neighbours
    headings = [table.headings.get(column, "") for column in (answer, comment) if column is not None]
    limits = (*limits_of(headings), *limits_of(about_each))
    explained = any(map(always_explained, [*about_each, *headings[1:]]))
    further = (
        {} if answer is None else _further_columns(table, layout, {answer, comment, *map(column_number, chosen.marks)})
    )
    for row, following in zip(table.rows, [*table.rows[1:], None], strict=True):
        bounds = tuple(limit for limit in (*_row_limits(table, row, layout), *limits) if limit.unit is not Unit.PAGES)
        if answer is None:
            box, label = _box_below(book, row, layout, following.number if following else row.number + _REACH + 1)
            if box:
                yield from _row_slots(book, row, layout, box, None, (), (*limits_of([label]), *bounds), False)
        elif row.cells.keys() - {answer, comment}:
            spot = Spot(layout.sheet, row.number, answer)
            for slot in _row_slots(book, row, layout, spot, comment, chosen.values, bounds, explained):
                yield _marked(book, slot, spot, chosen) if chosen.marks and slot.takes is Takes.CODE else slot
            yield from _further_slots(book, row, layout, further)


def _further_columns(table: Table, layout: Layout, taken: set[int | None]) -> dict[int, str]:
    """The other headed columns that are empty or the bidder's, up to the next list or the evaluators' own."""
    further = {}
    for column, heading in sorted(table.headings.items()):
        if column <= layout.requirement or column in taken:
            continue
        if heading == table.headings.get(layout.requirement) or "buyers_own" in says(heading):
            break
        role = table.roles.get(column)
        if role in (Role.ANSWER, Role.COMMENT) or (
            role not in _THE_BUYERS and all(map(is_prompt, table.column(column)))
        ):
            further[column] = " ".join(heading.split())
    return further


def _further_slots(book: Book, row: SheetRow, layout: Layout, further: dict[int, str]) -> Iterator[Slot]:
    asking = row.cells.get(layout.requirement)
    for column, heading in further.items():
        spot = Spot(layout.sheet, row.number, column)
        if asking and not book.barred(spot):
            listed, longest = book.choices(spot) or offered_in(heading), book.longest(spot)
            yield Slot(
                id=str(spot),
                spot=spot,
                takes=Takes.FIELD,
                label=f"{heading}: {asking.text}",
                heading=heading,
                blocks=(asking.block,),
                held=book.text(spot),
                holds=holding(book.text(spot)),
                options=tuple(value for value in listed if not is_prompt(value)),
                limits=(Limit(most=longest, unit=Unit.CHARACTERS),) if longest else (),
            )


def _marked(book: Book, slot: Slot, spot: Spot, chosen: Columns) -> Slot:
    marks = tuple(spot._replace(column=column_number(letters)) for letters in chosen.marks)
    held = ", ".join(value for value, mark in zip(chosen.values, marks, strict=True) if book.text(mark))
    holds = Holds.STRANGERS if held and slot.holds is not Holds.BUYERS else slot.holds
    barred = next(filter(None, map(book.barred, marks)), "")
    return slot.model_copy(
        update={"options": chosen.values, "marks": marks, "held": held, "holds": holds, "barred": barred}
    )


def _box_below(book: Book, row: SheetRow, layout: Layout, next_row: int) -> tuple[Spot | None, str]:
    """Under a question: the cell beside or beneath a label such as "Your response:", or an empty merged box."""
    label, grid = "", book.grids[layout.sheet]
    for number in range(
        row.number + 1, min(next_row, row.number + 1 + _REACH) if layout.requirement in row.cells else 0
    ):
        spots = [Spot(layout.sheet, number, column) for column in range(layout.requirement + 2)]
        labelled = next((spot for spot in spots if book.text(spot)), None)
        label = book.text(labelled) if labelled else label
        room = [spot for spot in spots if not book.barred(spot) and (not labelled or spot.column > labelled.column)]
        boxes = [spot for spot in room if (area := book.merged(spot)) and area.right >= layout.requirement]
        boxes += [spot for spot in room if spot.column == layout.requirement and (label or grid.protected)]
        if boxes:
            return boxes[0], label
    return None, ""


def field_slots(tables: Tables, book: Book, taken: set[Spot]) -> Iterator[Slot]:
    """A label outside the requirements, with room beside it."""
    for table, layouts in tables:
        for row in () if layouts else table.rows:
            for column, entry in row.cells.items():
                spot = Spot(table.sheet, row.number, column)
                if spot not in taken and len(entry.text) < 120 and (slot := _field(book, spot, entry.text)):
                    yield from () if slot.spot in taken else [slot]


def _row_limits(table: Table, row: SheetRow, layout: Layout) -> tuple[Limit, ...]:
    """A limit in the question's own words, or in a column of limits."""
    stated = [row.text(layout.requirement)]
    stated += [f"{heading}: {row.text(at)}" for at, heading in table.headings.items() if row.text(at)[:1].isdecimal()]
    return limits_of(stated)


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
    blocks = tuple(entry.block for column, entry in row.cells.items() if column < spot.column or entry is asking)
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
