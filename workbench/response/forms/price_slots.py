"""Find the cells of a price form that take a bidder's figures, its sample lines and its totals."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby

from workbench.documents.forms.book import Book
from workbench.documents.forms.references import Spot
from workbench.documents.forms.wording import is_prompt
from workbench.response.forms.cues import first_list, says
from workbench.response.forms.slots import FIGURES, Holds, PriceCell, PricePart, Slot, Takes, Total
from workbench.tender.workbook_words import Role, role_of

_AMOUNT = re.compile(r"\d[\d,]{3,18}(?:\.\d+)?")
_LONGEST_HEADING = 14
_LONGEST_GAP = 3


def price_slots(book: Book, sheet: str) -> Iterator[Slot]:
    rows = _rows(book, sheet)
    headers = {row: parts for row, texts in rows.items() if (parts := _header(book, sheet, row, texts))}
    grid = book.grids[sheet]
    for top, parts in headers.items():
        samples, gap, row = False, 0, top
        while gap <= _LONGEST_GAP and (row := row + 1) not in headers:
            texts = rows.get(row, {})
            cells = {column: Spot(sheet, row, column) for column in parts}
            free = {column: spot for column, spot in cells.items() if not book.barred(spot)}
            worked = any((row, column) in grid.formulas for column in parts)
            words = " ".join(text for column, text in texts.items() if (row, column) not in grid.numbers)
            if _adds_up(book, cells.values(), words):
                if words.lower().startswith("sub"):
                    continue
                break
            ruled = grid.protected or any(grid.styles.get(spot[1:], "0") != "0" for spot in free.values())
            figures = [column for column in free if parts[column] in FIGURES]
            if not (figures and (worked or ruled or texts)) or row in grid.hidden_rows:
                gap += 1
                continue
            # In a locked form, what stands in the open cells after a sample belongs to it.
            open_words = " ".join(texts.get(column, "") for column in free)
            sample = "sample" in says(" ".join(open_words.split()[:4])) or (samples and grid.protected)
            gap, samples = 0, samples or sample
            corner = str(Spot(sheet, top, min(parts)))
            fixed = (text for column, text in texts.items() if column not in free and (row, column) not in grid.numbers)
            item = " ".join(fixed) if sample else words
            for column, spot in free.items():
                cell = PriceCell(
                    sheet=sheet, table=corner, line=row, part=parts[column], heading=rows[top][column], item=item
                )
                yield from _slot(book, spot, cell, sample)


def totals(book: Book, sheet: str) -> Iterator[Total]:
    """The last formula of each row that is called a total, or that adds up a column."""
    rows, grid = _rows(book, sheet), book.grids[sheet]
    for row, cells in groupby(sorted(grid.formulas), key=lambda cell: cell[0]):
        *_, last = cells
        texts = [text for column, text in rows.get(row, {}).items() if (row, column) not in grid.numbers]
        label = " ".join(texts[0].split()) if texts else ""
        if "total" in says(label) or grid.formulas[last].text.startswith("SUM("):
            stated = _AMOUNT.search(label) if "ceiling" in says(label) else None
            ceiling = float(stated[0].replace(",", "")) if stated else None
            yield Total(label=label if "total" in says(label) else "Total", spot=Spot(sheet, *last), ceiling=ceiling)


def _adds_up(book: Book, cells: Iterable[Spot], words: str) -> bool:
    """A total, and not a line such as "Total cost of ownership study"."""
    formulas = (book.grids[spot.sheet].formulas.get(spot[1:]) for spot in cells)
    sums = any(formula and ("SUM" in formula.text or "*" not in formula.text) for formula in formulas)
    return "total" in says(words) and (sums or len(words.split()) < 4)


def _rows(book: Book, sheet: str) -> dict[int, dict[int, str]]:
    rows: dict[int, dict[int, str]] = {}
    for (row, column), text in sorted(book.grids[sheet].texts.items()):
        rows.setdefault(row, {})[column] = text.strip()
    return rows


def _header(book: Book, sheet: str, row: int, texts: dict[int, str]) -> dict[int, PricePart]:
    grid = book.grids[sheet]
    if len(texts) < 2 or any((row, column) in grid.numbers or (row, column) in grid.formulas for column in texts):
        return {}
    parts = {
        column: PricePart((len(text.split()) <= _LONGEST_HEADING and first_list("prices", text)) or PricePart.OTHER)
        for column, text in texts.items()
    }
    naming = next((column for column in texts if role_of(texts[column]) is not Role.ID), min(texts))
    parts[naming] = PricePart.DESCRIPTION
    priced = [column for column, part in parts.items() if part in (PricePart.RATE, PricePart.AMOUNT)]
    # "Per day" under Unit is a line of the table. A header's money has a heading that is not just a unit.
    return parts if any(not texts[column].lower().startswith(("per ", "each", "daily")) for column in priced) else {}


def _slot(book: Book, spot: Spot, cell: PriceCell, sample: bool) -> Iterator[Slot]:
    held, number = book.text(spot), book.grids[spot.sheet].numbers.get(spot[1:])
    if not held:
        holds = Holds.NOTHING
    elif sample:
        holds = Holds.SAMPLE
    elif number == 0 or is_prompt(held):
        holds = Holds.PROMPT
    elif number and cell.part in (PricePart.RATE, PricePart.AMOUNT):
        holds = Holds.STRANGERS
    else:
        return  # the buyer's own item or quantity
    label = f"{cell.item[:60]}: {cell.heading}" if cell.item else cell.heading
    options = book.choices(spot) or ()
    yield Slot(
        id=str(spot), spot=spot, takes=Takes.PRICE, label=label, held=held, holds=holds, options=options, price=cell
    )
