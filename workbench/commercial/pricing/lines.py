"""Reading the lines of a buyer's table of prices: the rows that name a piece of work and leave its price blank."""

from collections.abc import Iterator, Mapping

from workbench.commercial.packages import Charging
from workbench.commercial.pricing.cues import cues_in
from workbench.documents.blocks import Document
from workbench.language.words import keys
from workbench.values import Frozen

LONGEST_HEADING, LONGEST_NAME, LONGEST_NUMBER = 60, 150, 8
Cells = Mapping[int, str]


class BuyerLine(Frozen):
    number: str
    name: str
    charging: Charging | None


def buyer_lines(document: Document) -> list[BuyerLine]:
    tables: dict[int, dict[int, dict[int, str]]] = {}
    for block in document.blocks:
        if cell := block.cell:
            row = tables.setdefault(cell.table, {}).setdefault(cell.row, {})
            row[cell.column] = f"{row.get(cell.column, '')} {block.text or block.label}".strip()
    found = (line for rows in tables.values() for line in _lines(list(rows.values())))
    return list({line.name.casefold(): line for line in found}.values())


def _lines(rows: list[dict[int, str]]) -> Iterator[BuyerLine]:
    """Where currency signs wait for the prices, they mark the lines, and the table needs no header."""
    columns: tuple[int, list[int]] | None = None
    signed = sum(bool(_signs(row)) for row in rows) > 1
    for row in rows:
        signs = _signs(row) if signed else []
        if not signs and (header := _columns(row)):
            columns = header
        elif signs or (columns and sum(map(bool, row.values())) > signed):
            named, prices = columns or (max(row, key=lambda column: len(row[column])), signs)
            if line := _line(row, named, prices):
                yield line


def _signs(row: Cells) -> list[int]:
    return [column for column, text in row.items() if text.strip(" _.") in ("$", "£", "€")]


def _columns(row: Cells) -> tuple[int, list[int]] | None:
    """In a header, the column that names the work and those that take its price."""
    if len(row) < 2 or any(len(text) > LONGEST_HEADING for text in row.values()):
        return None
    cues = {column: cues_in("lines", keys(text)) for column, text in row.items()}
    names = [column for column, found in cues.items() if "item" in found and "number" not in found]
    names = [column for column in names if len(row[column]) > len("item")] or names
    if not names or any("not_prices" in found for found in cues.values()):
        return None
    prices = [column for column, found in cues.items() if "money" in found and column > names[0]]
    return (names[0], prices) if prices else None


def _line(row: Cells, named: int, prices: list[int]) -> BuyerLine | None:
    name = row.get(named, "").rstrip(":* ")
    filled = any(character in "123456789" for column in prices for character in row.get(column, ""))
    if filled or not any(map(str.isalpha, name)) or len(name) > LONGEST_NAME or "sums" in cues_in("lines", keys(name)):
        return None
    number = next((text for column, text in row.items() if column < named and len(text) <= LONGEST_NUMBER), "")
    ways = cues_in("charging", keys(" ".join(row.values())))
    return BuyerLine(number=number, name=name, charging=next((way for way in Charging if way in ways), None))
