"""What a pack says about price: the most that it may be, how it is scored, and the lines that it is given in."""

import re
from collections.abc import Iterator, Sequence
from decimal import Decimal
from enum import StrEnum
from itertools import pairwise

from pydantic import Field

from workbench.commercial.pricing.cues import cues_in
from workbench.commercial.pricing.lines import BuyerLine, buyer_lines
from workbench.commercial.pricing.money import has_a_dollar_sign, written
from workbench.documents.blocks import Document
from workbench.language.quantities import find_quantities
from workbench.language.sentences import sentences
from workbench.language.typed import FLOORS, ConditionKind, Value
from workbench.language.words import Line, keys
from workbench.tender.brief.items import BriefItem, Source
from workbench.values import Frozen

LONGEST_SENTENCE = 1_000
_MAY_BE_A_CEILING = re.compile(r"budget|value|exceed|maximum|ceiling|cap\b|capped|fund|price|than|above|limit", re.I)
_MAY_BE_A_FORMULA = re.compile(r"lowest|low bid|cheapest|p ?min|80/20|90/10", re.I)
_SPLIT = re.compile(r"\b(80|90) ?/ ?(?:20|10)\b")
_POINTS = re.compile(r"(?:multiplied by|\bx|[×*]|full|maximum of|ps ?=) ?(\d{1,4})\b(?![,.]\d)", re.I)
_DOLLARS = {"$US": "USD", "$CA": "CAD", "$AU": "AUD", "$NZ": "NZD", "$SG": "SGD"}


class Ceiling(Frozen):
    amount: Decimal
    currency: str  # "$" where the pack does not say whose dollars
    binding: bool  # otherwise it is only the buyer's estimate
    yearly: bool = False
    with_tax: bool = False
    source: Source

    def is_in(self, currency: str) -> bool:
        return self.currency == currency or (self.currency == "$" and has_a_dollar_sign(currency))

    def stated(self, ours: str) -> str:
        """In the price's currency if it can be that one, as a bare "$" can."""
        return written(self.amount, ours if self.is_in(ours) else self.currency)


class Scoring(StrEnum):
    RATIO = "ratio"
    LINEAR = "linear"

    @property
    def label(self) -> str:
        return "lowest ÷ ours × points" if self is Scoring.RATIO else "(1 − (ours − lowest) ÷ lowest) × points"


class Formula(Frozen):
    scoring: Scoring
    points: Decimal | None = Field(gt=0, le=10**6)
    source: Source | None = None


class PriceRules(Frozen):
    ceiling: Ceiling | None = None
    formula: Formula | None = None
    lines: tuple[BuyerLine, ...] = ()


def read_price_rules(
    tender: Sequence[Document], addenda: Sequence[Document], criteria: Sequence[BriefItem]
) -> PriceRules:
    """The highest binding amount stands, since a lower one may limit a part. A later addendum's replaces it."""
    ceiling = _highest([found for document in tender for found in _ceilings(document)])
    for addendum in addenda:
        if later := _highest(list(_ceilings(addendum))):
            ceiling = later.model_copy(update={"binding": later.binding or bool(ceiling and ceiling.binding)})
    formulas = (found for document in (*reversed(addenda), *tender) for found in _formulas(document, criteria))
    lines = max((buyer_lines(document) for document in (*reversed(addenda), *tender)), key=len, default=[])
    return PriceRules(ceiling=ceiling, formula=next(formulas, None), lines=tuple(lines))


def _highest(found: Sequence[Ceiling]) -> Ceiling | None:
    return max(found, key=lambda ceiling: (ceiling.binding, ceiling.amount), default=None)


def _ceilings(document: Document) -> Iterator[Ceiling]:
    for index, text, start in _passages(document):
        if not _MAY_BE_A_CEILING.search(text) or not any(map(str.isdigit, text)):
            continue
        for (begin, end), following in pairwise([*sentences(text), (0, 0)]):
            line = Line(text[begin : min(end, begin + LONGEST_SENTENCE)])
            cues = cues_in("ceiling", line.lower)
            binding = _binds(cues, cues_in("ceiling", keys(text[slice(*following)])))
            amounts = [] if binding is None else [v for v in find_quantities(line) if v.kind is ConditionKind.MONEY]
            amounts = [amount for amount in amounts if binding or amount.bound not in FLOORS]
            if amounts and (amount := max(amounts, key=lambda value: value.high)).high:
                place = document.place(index, max(0, begin - start), max(0, end - start))
                source = Source(file=document.name, place=place, quote=" ".join(line.text.split()))
                yield _ceiling(line, _changed_to(line, amounts) or amount, cues, bool(binding), source)


def _passages(document: Document) -> Iterator[tuple[int, str, int]]:
    """Each block's text and where it starts in it. A table's cell comes after the label to its left."""
    for index, block in enumerate(document.blocks):
        before = document.blocks[index - 1]
        beside = (
            index and block.cell and before.cell and before.cell[:2] == block.cell[:2] and before.cell != block.cell
        )
        label = f"{before.text.rstrip(':.')}: " if beside and len(before.text) < 80 else ""
        yield index, label + block.text, len(label)


def _binds(cues: set[str], following: set[str]) -> bool | None:
    """None where the sentence is not about the whole price."""
    if "other" in cues or ("part" in cues and "including" not in cues):
        return None
    if cues >= {"offer", "above", "rejected"}:
        return True
    if not cues & {"budget", "total", "estimate"}:
        return None
    return following >= {"above", "rejected"} or ("cap" in cues and not cues & {"soft", "estimate"})


def _changed_to(line: Line, amounts: Sequence[Value]) -> Value | None:
    """In "reduced from £5m to £4m", the second."""
    return amounts[-1] if amounts[1:] and line.key(amounts[-1].start - 1) == "to" else None


def _ceiling(line: Line, amount: Value, cues: set[str], binding: bool, source: Source) -> Ceiling:
    # "£300,000 in total, paid annually" is not a yearly limit, so the words must stand close to the amount.
    near = line.lower[: amount.end + 3]
    return Ceiling(
        amount=Decimal(f"{amount.high:.2f}"),
        currency=_DOLLARS.get(amount.label, amount.label),
        binding=binding,
        yearly="yearly" in cues_in("ceiling", near),
        with_tax="with_tax" in cues,
        source=source,
    )


def _formulas(document: Document, criteria: Sequence[BriefItem]) -> Iterator[Formula]:
    blocks = document.blocks
    for index, block in enumerate(blocks):
        if not _MAY_BE_A_FORMULA.search(block.text):
            continue
        # A formula is often set out on the lines after the sentence that introduces it.
        text = " ".join(one.text[:LONGEST_SENTENCE] for one in blocks[index : index + 3])
        cues, split = cues_in("formula", keys(text.replace("and/or", "or"))), _SPLIT.search(block.text)
        if "price" not in cues or not re.search(r"point|score|mark|weight", text, re.I):
            continue
        if "linear" in cues and (split or "lowest" in cues):
            scoring = Scoring.LINEAR
        elif "lowest" in cues and cues & {"ratio", "operation"}:
            scoring = Scoring.RATIO
        else:
            continue
        stated = split or _POINTS.search(text)
        points = (Decimal(stated[1]) if stated else None) or _weight_of_price(criteria)
        source = Source(file=document.name, place=document.place(index), quote=block.text[:LONGEST_SENTENCE])
        yield Formula(scoring=scoring, points=points, source=source)


def _weight_of_price(criteria: Sequence[BriefItem]) -> Decimal | None:
    weights = [item.weight for item in criteria if item.weight and "price" in cues_in("formula", keys(item.label))]
    return Decimal(f"{max(weights):g}") if weights else None
