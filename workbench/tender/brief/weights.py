"""Read the weights that tables and sentences give to award criteria."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from workbench.tender.brief.passages import (
    NAMES,
    Passage,
    TableRow,
    cues_of,
    question_name,
    without_number,
)

_NUMBER = r"(?<![\d.,])(?P<number>\d{1,4}(?:\.\d{1,2})?)"
_AMOUNT = rf"{_NUMBER}\)? ?(?P<unit>%|per ?cent\b|points\b|marks\b|pts\b)"
_CRITERION = rf"(?P<name>{'|'.join(NAMES['criteria'])})"
_ANY_AMOUNT = re.compile(_AMOUNT, re.IGNORECASE)
_BARE = re.compile(rf"{_NUMBER}(?P<unit>)")
_WORTH = re.compile(
    r" (?:(?:is|are|will be|shall be) (?P<each>each )?(?:worth|weighted(?: at)?|allocated|assigned)"
    r"|(?:will )?(?:carr(?:y|ies)|accounts? for|counts? for|ha(?:s|ve) a weight(?:ing|age)? of))"
    rf" (?:a weight(?:ing|age)? of |up to |a maximum of )?{_AMOUNT}",
    re.IGNORECASE,
)
_OF_TOTAL = re.compile(
    rf"{_AMOUNT} of the (?:total|overall|available) (?:\w+ ){{0,2}}(?:points|score|marks) (?:will be|is|are) "
    r"\w+ (?:to|for|in) (?P<name>[^.,;]{3,60})",
    re.IGNORECASE,
)
_WEIGHT_LINE = re.compile(rf"\bweight(?:ing|age)?[ :=–-]{{1,3}}{_AMOUNT}", re.IGNORECASE)
_LISTED = re.compile(
    rf"[ (\[:=–—.-]{{1,6}}(?:(?:max(?:imum|\.)?|up to|worth) (?:of )?)?{_AMOUNT}[)\].;, ]{{0,3}}(?:and)?$", re.I
)
_PAIRS = [
    re.compile(rf"\b{_CRITERION}[ (:]{{1,2}}{_AMOUNT}", re.I),
    re.compile(rf"{_AMOUNT} (?:for |on )?{_CRITERION}", re.I),
]
_RATIO = re.compile(r"(?<![\d:/])(\d\d) ?[:/] ?(\d\d)(?![\d:/])")
_RATIO_NAMES = re.compile(r"\b({0})(?: ?[:/] ?| to )({0})\b".format("|".join(NAMES["criteria"])), re.IGNORECASE)

_NAME_WORDS = 12


class Weight(NamedTuple):
    name: str
    amount: float
    unit: str  # "%" or "points"
    passage: Passage

    def __str__(self) -> str:
        return f"{self.amount:g}%" if self.unit == "%" else f"{self.amount:g} points"


def _weight(name: str, amount: re.Match[str], passage: Passage, unit: str = "points") -> Weight:
    if amount["unit"]:
        unit = "%" if amount["unit"].lower().startswith(("%", "per")) else "points"
    name = re.sub(r"^(?:the|and) ", "", name.strip(" :–—-.,("), flags=re.IGNORECASE)
    return Weight(name[:1].upper() + name[1:], float(amount["number"]), unit, passage)


def table_of(passage: Passage) -> tuple[str, int] | None:
    return (passage.document.name, passage.row.table) if passage.row else None


def in_tables(passages: Sequence[Passage]) -> Iterator[list[Weight]]:
    """The weights of each table that gives some."""
    tables: dict[object, dict[TableRow, None]] = defaultdict(dict)
    for passage in passages:
        if passage.row:
            tables[table_of(passage)][passage.row] = None
    for rows in tables.values():
        weights = list(_in_table(list(rows)))
        shares = [weight for weight in weights if weight.unit == "%"]
        # Where percentages and points are mixed, the points divide up the percentages.
        weights = shares if len(shares) > 1 else weights
        if weights and sum(_is_rating(weight.name) for weight in weights) < 2:
            yield weights


def _is_rating(name: str) -> bool:
    return "rating" in cues_of(" ".join(name.split()[:2]))


def _in_table(rows: list[TableRow]) -> Iterator[Weight]:
    first = next(iter(rows[0].cells.values()))[0]
    header = cues_of(" ".join(rows[0].texts.values())[:300])
    if "payment" in header or first.under("payment") or first.under("example"):
        return
    # A table that starts a page may open with figures and no header. A cue in that row's long text says nothing.
    headless = any(map(_ANY_AMOUNT.fullmatch, rows[0].texts.values()))
    telling = cues_of(" ".join(text for text in rows[0].texts.values() if len(text) < 50)) if headless else header
    scored = "evaluation" in telling or first.under("evaluation")
    column, unit = None, "points"
    for number, row in enumerate(rows):
        heads = _weight_column(row, scored=scored) if number < 3 or column is not None else None
        if heads is not None and not _amount(row.texts[heads]):
            column, unit = heads, "%" if re.search("%|percent", row.texts[heads], re.IGNORECASE) else "points"
        elif weight := _in_row(row, column, unit, scored=scored):
            yield weight


def _weight_column(row: TableRow, *, scored: bool) -> int | None:
    short = {column: cues_of(text) for column, text in list(row.texts.items())[1:] if len(text) < 50}
    wanted = ("weight", "share") if scored else ("weight",)
    named = [column for cue in wanted for column, cues in short.items() if cue in cues]
    # "Criteria and marks" heads the names, not the figures.
    return next((column for column in named if not row.texts[column].lower().startswith("criteri")), None)


def _amount(cell: str) -> re.Match[str] | None:
    return _BARE.fullmatch(cell) or (_ANY_AMOUNT.search(cell) if len(cell) < 30 else None)


def _in_row(row: TableRow, column: int | None, unit: str, *, scored: bool) -> Weight | None:
    last = max(row.cells)
    if column is None and not (scored and _ANY_AMOUNT.fullmatch(row.texts[last])):
        return None
    column = last if column is None or (column not in row.cells and len(row.cells) == 2) else column
    amount = _amount(row.texts.get(column, ""))
    names = [cell[0].text for at, cell in row.cells.items() if at < column and re.search(r"[^\W\d]{3}", cell[0].text)]
    if not amount or not names or not float(amount["number"]) or "total" in cues_of(names[0][:25]):
        return None
    name = re.split(r":| [Mm]ust ", names[0])[0]
    headers = [text for at, text in row.header.texts.items() if at < column] if row.header else []
    if len(names) > 1 and any(re.match(r"(?i)sub[ -]?(?:criteri|factor)", text) for text in headers):
        name = f"{name}: {names[1]}"
    return _weight(name if len(name) > 3 else names[0], amount, row.cells[column][0], unit)


def _may_weigh(passage: Passage) -> bool:
    return "%" in passage.text or not {"points", "marks", "pts", "percent", "cent"}.isdisjoint(passage.words)


def in_sentence(passage: Passage) -> Iterator[Weight]:
    text = passage.text
    yield from _in_ratio(passage)
    if not _may_weigh(passage) or not _ANY_AMOUNT.search(text) or passage.cues & {"example", "payment"}:
        return
    scored = passage.under("evaluation") or bool(passage.cues & {"evaluation", "weight"})
    scored = scored or (passage.opens_a_question and text.endswith((")", "]")))  # "Question 2: Staffing (20%)"
    if line := _WEIGHT_LINE.search(text):
        if line["number"] != "100":
            yield _weight(question_name(passage), line, passage)
    elif not scored:
        return
    elif pairs := _split_of_hundred(passage):
        yield from pairs
    elif worth := list(_WORTH.finditer(text)):
        yield from _worth(passage, worth)
    elif share := _OF_TOTAL.search(text):
        name = re.split(" [–—-] ", passage.title)[0] if share["name"].startswith("this") else share["name"]
        yield _weight(name, share, passage)
    elif (listed := _LISTED.search(text)) and not passage.cues & {"total", "threshold", "obliges", "rating"}:
        name = without_number(text[: listed.start()])
        if 0 < len(name.split()) <= _NAME_WORDS and not re.search(r"\d ?%|=| (?:is|are|of|be)$", name):
            yield _weight(name, listed, passage)


def _in_ratio(passage: Passage) -> Iterator[Weight]:
    """As in "a 70:30 quality to price ratio"."""
    ratio = _RATIO.search(passage.text) if ":" in passage.text or "/" in passage.text else None
    names = ratio and _RATIO_NAMES.search(passage.text)
    if ratio and names and int(ratio[1]) + int(ratio[2]) == 100 and "example" not in passage.cues:
        for name, share in zip(names.groups(), ratio.groups(), strict=True):
            yield Weight(name.capitalize(), float(share), "%", passage)


def _split_of_hundred(passage: Passage) -> list[Weight]:
    for pattern in _PAIRS:
        pairs = [_weight(pair["name"], pair, passage) for pair in pattern.finditer(passage.text)]
        if len(pairs) > 1 and sum(weight.amount for weight in pairs) == 100:
            return pairs
    return []


def _worth(passage: Passage, matches: list[re.Match[str]]) -> Iterator[Weight]:
    start = 0
    for match in matches:
        before = passage.text[start : match.start()]
        subject = before if match["each"] else before.rsplit(", ", 1)[-1]
        start = match.end()
        if len(subject.split()) <= _NAME_WORDS:
            for name in re.split(r",? and |, ", subject) if match["each"] else [subject]:
                yield _weight(question_name(passage) if name.lower().startswith("this") else name, match, passage)
