"""Set priced lines out on the lines of a buyer's price form."""

from collections.abc import Iterator, Sequence
from decimal import Decimal

from workbench.errors import BadInput
from workbench.phrases import counted
from workbench.response.forms.entries import Entry, Form
from workbench.response.forms.slots import PricePart
from workbench.tender.prose.cues import words_of
from workbench.values import Frozen

FormLine = dict[PricePart, Entry]


class PriceLine(Frozen):
    """A quantity at a rate, or just an amount."""

    description: str
    quantity: Decimal | None = None
    rate: Decimal | None = None
    amount: Decimal | None = None
    unit: str = ""  # "hour" or "day", where it matters that the form counts the same

    @property
    def total(self) -> Decimal:
        if self.amount is not None:
            return self.amount
        if self.rate is None:
            raise BadInput(f"The line “{self.description}” needs a rate or an amount.")
        return self.rate * (1 if self.quantity is None else self.quantity)


def price_sheets(form: Form) -> list[str]:
    return list(dict.fromkeys(entry.slot.price.sheet for entry in form.entries if entry.slot.price))


def price_unit(form: Form) -> str:
    """What the form's rates are for: "hour", "day", or "" if it does not say."""
    return next(filter(None, (_unit(entry) for entry in form.entries)), "")


def set_out(form: Form, lines: Sequence[PriceLine], sheet: str | None) -> Iterator[tuple[Entry, str]]:
    """A value for every price cell of the sheet, which is "" on the lines that go unused."""
    sheets = price_sheets(form)
    if not sheets:
        raise BadInput(f"{form.name} has no table of prices.")
    if sheet not in sheets and (sheet or sheets[1:]):
        raise BadInput(f"Name the sheet that these prices are for: {', '.join(sheets)}.")
    free: dict[tuple[str, int], FormLine] = {}
    for entry in form.entries:
        if (cell := entry.slot.price) and cell.sheet == (sheet or sheets[0]):
            free.setdefault((cell.table, cell.line), {})[cell.part] = entry
    unused, room = list(free.values()), len(free)
    for line in lines:
        best = max(unused, key=lambda cells: _fit(line, cells), default={})
        if not best or _fit(line, best) == (0, 0):
            unit, own = price_unit(form), f"by the {line.unit}" if line.rate is not None else "as a lump sum"
            unlike = unit and (line.rate is None or line.unit not in ("", unit))
            cause = f"It is priced {own}, and the form by the {unit}" if unlike else f"It has {counted(room, 'line')}"
            raise BadInput(
                f"{form.name} has no free line for “{line.description}”. {cause}. "
                "Combine some lines, name one as the buyer does, or type the figures into their cells."
            )
        unused = [cells for cells in unused if cells is not best]
        yield from _values(line, best)
    yield from ((entry, "") for cells in unused for entry in cells.values())


def _fit(line: PriceLine, cells: FormLine) -> tuple[float, int]:
    """How far the buyer's item names the line; and then whether its cells suit it."""
    price = next(iter(cells.values())).slot.price
    own, item = set(words_of(line.description)), set(words_of(price.item if price else ""))
    # Without a cell for the quantity, the buyer has set it, and only a rate belongs there.
    takes_amount = PricePart.AMOUNT in cells or {PricePart.RATE, PricePart.QUANTITY} <= cells.keys()
    if not (takes_amount or (line.rate is not None and PricePart.RATE in cells)):
        return 0, 0
    # A lump sum must not pass for an hourly rate, nor a day's rate for an hour's.
    units = set(filter(None, map(_unit, cells.values())))
    if units and (PricePart.AMOUNT not in cells if line.rate is None else line.unit not in ("", *units)):
        return 0, 0
    if PricePart.DESCRIPTION not in cells:
        return (len(own & item) / len(own | item), 1) if own and item and (own <= item or item <= own) else (0, 0)
    return 0, 2 if (PricePart.RATE in cells) == (line.rate is not None) else 1


def _values(line: PriceLine, cells: FormLine) -> Iterator[tuple[Entry, str]]:
    figures = {
        PricePart.RATE: line.total if line.rate is None else line.rate,
        PricePart.QUANTITY: 1 if line.rate is None or line.quantity is None else line.quantity,
        PricePart.AMOUNT: line.total,
    }
    for part, entry in cells.items():
        if line.rate is None and _unit(entry):
            yield entry, ""
        elif part is not PricePart.OTHER:
            yield entry, line.description if part is PricePart.DESCRIPTION else f"{Decimal(figures[part]):f}"


def _unit(entry: Entry) -> str:
    cell = entry.slot.price
    words = set(words_of(cell.heading)) if cell and cell.part in (PricePart.RATE, PricePart.QUANTITY) else set()
    return "hour" if words & {"hour", "hours", "hourly"} else "day" if words & {"day", "days", "daily"} else ""
