"""Cut a workbook's sheets into tables at their header rows."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import groupby, pairwise
from typing import NamedTuple

from workbench.documents.blocks import Document
from workbench.documents.sheets.cells import STRUCK
from workbench.tender.workbook_words import Role, asks, cues_in, heading_words, is_id, role_of, whole_cues

_UNNAMED_SHEET = re.compile(r"(?:sheet|table|tab) ?\d*", re.IGNORECASE)


class Entry(NamedTuple):
    """A filled cell, and the index of its block."""

    block: int
    text: str
    bold: bool
    struck: bool


class SheetRow(NamedTuple):
    number: int  # from 0
    cells: dict[int, Entry]  # by column

    def text(self, column: int | None) -> str:
        return self.cells[column].text if column in self.cells else ""


@dataclass
class Table:
    """The rows under one header; or, with no headings, the rows above a sheet's first header."""

    sheet: str
    caption: str = ""  # what stands just above the table
    header_row: int | None = None
    headings: dict[int, str] = field(default_factory=dict)
    roles: dict[int, Role] = field(default_factory=dict)
    rows: list[SheetRow] = field(default_factory=list)

    def column(self, column: int) -> list[str]:
        return [row.cells[column].text for row in self.rows if column in row.cells]

    def section(self, *names: str) -> str:
        """The sheet's name, unless it has only a number, then the names of the sections within it."""
        parts = ("" if _UNNAMED_SHEET.fullmatch(self.sheet) else self.sheet.strip(), *names)
        return " › ".join(dict.fromkeys(filter(None, parts)))

    def having(self, *roles: Role) -> list[int]:
        return sorted(column for column, role in self.roles.items() if role in roles)


def tables_of(document: Document) -> list[Table]:
    return [table for sheet, rows in _sheets(document) for table in _cut(sheet, rows)]


def _sheets(document: Document) -> Iterator[tuple[str, list[SheetRow]]]:
    placed = [(block.cell, index, block) for index, block in enumerate(document.blocks) if block.cell]
    for sheet, on_sheet in groupby(placed, key=lambda item: item[2].sheet or ""):
        rows: dict[int, SheetRow] = {}
        for cell, index, block in on_sheet:
            row = rows.setdefault(cell.row, SheetRow(cell.row, {}))
            row.cells[cell.column] = Entry(index, block.text, block.bold, block.label == STRUCK)
        yield sheet, [row for row in rows.values() if not _is_answer_box(row)]


def _cut(sheet: str, rows: list[SheetRow]) -> list[Table]:
    tables = [Table(sheet)]
    for index, row in enumerate(rows):
        table = tables[-1]
        if not _is_header(row, table, rows[index + 1 : index + 4]):
            table.rows.append(row)
            continue
        if table.rows or not table.headings:
            table = Table(sheet)
            tables.append(table)
        table.header_row = row.number
        for column, entry in row.cells.items():
            role = role_of(entry.text)
            if role is not Role.UNKNOWN or column not in table.roles:
                table.headings[column], table.roles[column] = entry.text, role
    tables = [*_parted(tables[0]), *tables[1:]]
    for above, table in pairwise(tables):
        table.caption = _caption(above.rows[-1]) if above.rows else ""
    return tables


def _caption(row: SheetRow) -> str:
    """A lone cell, or a pair such as "Part 2" and its name."""
    first, *rest = (entry.text for entry in row.cells.values())
    numbered = len(rest) == 1 and is_id(first) and " " in first
    return " ".join([first, *rest]) if numbered or not rest else ""


def _parted(top: Table) -> list[Table]:
    """Part a sheet's titles and instructions from any numbered rows that follow them with no header."""
    numbered = (len(row.cells) > 1 and is_id(row.text(min(row.cells))) for row in top.rows)
    start = next((index for index, found in enumerate(numbered) if found), 0)
    return [Table(top.sheet, rows=rows) for rows in (top.rows[:start], top.rows[start:]) if rows]


def _is_header(row: SheetRow, above: Table, below: list[SheetRow]) -> bool:
    texts = [entry.text for entry in row.cells.values()]
    if len(texts) == 1:
        lone_heading = not above.headings and _names_requirements(texts[0])
        return lone_heading and all(other.cells.keys() == row.cells.keys() for other in below)
    if _subdivides(row, above):
        return True
    numbered = is_id(texts[0]) and not (" " in texts[0] and _has_answer_heading(texts))  # "Level 1" may be a heading
    if numbered or sum(not heading_words(text) for text in texts) * 2 > len(texts):
        return False

    labels = [text for text in texts if heading_words(text) and not is_id(text)]
    roles = [role for text in labels if (role := role_of(text)) is not Role.UNKNOWN]
    plain = sum(bool(whole_cues("headings", " ".join(heading_words(text)))) for text in texts)
    if len(roles) < 4 and plain < 2 and any(map(_is_sentence, texts)):
        return False
    repeated = sum(above.headings.get(column) == entry.text for column, entry in row.cells.items()) > 1
    if repeated or (all(entry.bold for entry in row.cells.values()) and len(roles) > 1):
        return True
    if above.headings and above.rows:
        return len(set(roles)) > 1 and len(roles) * 3 >= len(texts) * 2 and plain > 1 and not _has_values(texts)
    mostly_known = len(roles) > 1 and len(roles) * 2 >= len(texts) and not _is_sentence(texts[0])
    if above.headings:  # the second row of a header, or the first of the data
        answered = _has_tick(texts) and any(column in row.cells for column in above.having(Role.REQUIREMENT))
        return mostly_known and plain * 2 >= len(texts) and not answered
    answerable = len(labels) == len(texts) > 2 and Role.ANSWER in roles and not _has_tick(texts)
    named = any(map(_names_requirements, texts))
    return mostly_known or answerable or named or _heads_unknown_columns(row, above, below)


def _subdivides(row: SheetRow, above: Table) -> bool:
    """A header's second row, which parts the room for the bidder's answer into columns."""
    asking = above.having(Role.REQUIREMENT, Role.DESCRIPTION)
    beside = bool(asking) and not above.rows and min(row.cells) > asking[-1]
    return beside and any(role_of(entry.text) is Role.ANSWER for entry in row.cells.values())


def _has_tick(texts: list[str]) -> bool:
    return any("tick" in whole_cues("wording", text) for text in texts)


def _names_requirements(text: str) -> bool:
    return Role.REQUIREMENT in whole_cues("headings", text)


def _is_answer_box(row: SheetRow) -> bool:
    """A row that only says where to write, such as "Your response (500 words):"."""
    text = row.text(min(row.cells))
    return len(row.cells) == 1 and text.endswith(":") and len(heading_words(text)) < 4 and role_of(text) is Role.ANSWER


def _has_answer_heading(texts: list[str]) -> bool:
    return {Role.REQUIREMENT, Role.ANSWER} <= {role_of(text) for text in texts if not asks(text)}


def _is_sentence(text: str) -> bool:
    return len(text.split()) > 4 and asks(text) and (text.endswith(".") or role_of(text) is Role.UNKNOWN)


def _has_values(texts: list[str]) -> bool:
    """Whether a row of heading-like words is data after all, as in "Reporting | Summary | Mandatory"."""
    named = any(role_of(text) in (Role.ID, Role.ANSWER) for text in texts)
    return not named and any(cues_in("priorities", text) for text in texts)


def _heads_unknown_columns(row: SheetRow, above: Table, below: list[SheetRow]) -> bool:
    """Short labels in words that we do not know, set apart from what follows or standing over ids or phrases."""
    if any(len(entry.text.split()) > 4 or is_id(entry.text) for entry in row.cells.values()):
        return False
    if any(len(other.cells) >= len(row.cells) for other in above.rows[-3:]):
        return False
    under = [other for other in below if len(other.cells) > 1 and other.cells.keys() <= row.cells.keys()]
    if len(under) < 2:
        return False
    if all(any(is_id(entry.text) or _is_sentence(entry.text) for entry in other.cells.values()) for other in under):
        return True
    bold = all(entry.bold for entry in row.cells.values()) and not all(e.bold for e in under[0].cells.values())
    unfilled = any(all(column not in other.cells for other in under) for column in row.cells)
    terser = sum(_longest(other) > _longest(row) for other in under) > 1
    return not any(_has_digit(entry.text) for entry in row.cells.values()) and (bold or unfilled or terser)


def _longest(row: SheetRow) -> int:
    return max(len(entry.text.split()) for entry in row.cells.values())


def _has_digit(text: str) -> bool:
    return any(map(str.isdigit, text))
