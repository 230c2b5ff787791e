"""What a file must not give away: prices, the firm's identity, costs and margins, and other clients."""

import re
from collections.abc import Iterator, Set
from dataclasses import dataclass
from decimal import Decimal
from functools import lru_cache
from pathlib import PurePosixPath

from workbench.checks.dossier import Dossier
from workbench.checks.findings import Finding
from workbench.checks.hand_in import BOARD_OWNER, Piece
from workbench.checks.other_clients import is_approved_file, names_in
from workbench.checks.package.reading import PACKAGE, Opened, Said, first_of
from workbench.language.quantities import find_quantities
from workbench.language.sentences import sentences
from workbench.language.typed import ConditionKind
from workbench.language.words import Line
from workbench.library.clients import ClientNames, spellings
from workbench.response.deliverables.board import Volume
from workbench.tender.brief.items import RuleKind
from workbench.tender.prose.cues import vocabulary, words_of

_DIGIT = re.compile(r"\d")
_MAY_BE_MONEY = re.compile(r"[$£€₹¥]|\b[A-Z]{3} ?\d|\d ?[A-Z]{3}\b|\bRs?\.? ?\d|(?i:dollar|pound|euro|rand|rupee)")
_FIGURE = re.compile(r"(?<![\w.,])\d{1,3}(?:,\d{3})+(?:\.\d+)?|(?<![\w.,])\d+(?:\.\d+)?")
_SHARE = re.compile(r"\d ?(?:%|per ?cent)")
_TELLING = 10_000  # a figure of this size is hardly the same as ours by chance, unless it is round
_A_HEADING = 4  # words
_SAME = 30  # characters


@dataclass(frozen=True)
class _Sentence:
    cues: Set[str]
    money: Set[Decimal]
    figures: Set[Decimal]
    has_share: bool


@lru_cache(maxsize=50_000)
def _read(text: str) -> tuple[_Sentence, ...]:
    """The sentences that have a number."""
    found = []
    for start, end in sentences(text) if _DIGIT.search(text) else ():
        said = text[start:end]
        values = find_quantities(Line(said)) if _MAY_BE_MONEY.search(said) else ()
        money = {Decimal(f"{value.high:.2f}") for value in values if value.kind is ConditionKind.MONEY}
        figures = {Decimal(figure.replace(",", "")) for figure in _FIGURE.findall(said)}
        found.append(_Sentence(_cues(said), money, figures, bool(_SHARE.search(said))))
    return tuple(found)


@lru_cache(maxsize=50_000)
def _cues(text: str) -> frozenset[str]:
    return frozenset(vocabulary("package").names_in(words_of(text)))


def _quoted(dossier: Dossier) -> set[Decimal]:
    """Every figure that the buyer is quoted, in the price or on a price form."""
    totals = [total.amount for form in dossier.buyers_files.forms for total in form.totals]
    quoted = {Decimal(f"{amount:.2f}") for amount in totals if amount}
    if price := dossier.costing.price:
        quote = price.quote
        quoted |= {quote.total, quote.total_with_tax, *map(quote.total_of_year, range(1, quote.years + 1))}
        quoted |= {figure for line in quote.lines for figure in (line.amount, line.unit_price)}
    return quoted - {Decimal()}


def _unmistakable(figures: Set[Decimal]) -> set[Decimal]:
    return {figure for figure in figures if figure >= _TELLING and figure % 1000}


def no_price(dossier: Dossier, opened: Opened) -> Iterator[Finding]:
    """Other sums, such as insurance cover or the value of a past contract, are no price."""
    rule = dossier.package.rules[RuleKind.NO_PRICE]
    if not (rule.value and opened.technical):
        return
    quoted = _quoted(dossier)
    telling, buyers = _unmistakable(quoted), _buyers_sums(dossier)

    def gives_a_price(line: Said) -> bool:
        for said in _read(line.text):
            cues = said.cues | (_cues(line.row) if len(line.text) < 40 else set())
            ours = "not_ours" not in cues and (said.money & quoted or ("our_price" in cues and said.money - buyers))
            if ours or said.figures & telling:
                return True
        return False

    if found := [line for line in (*opened.lines, *opened.unseen) if gives_a_price(line)]:
        fault = f"is in the technical volume, which may have no price, and gives one {first_of(found, quoted=False)}"
        yield opened.finding("price", fault, "Move it to the price volume.", [one.text for one in found], rule=rule)
    if mixed := [item.title for item in opened.items if item.volume is Volume.PRICE]:
        fault = f"is in the technical volume, and is also “{mixed[0]}”."
        yield opened.finding("price", fault, "Hand in the price as a file of its own.", rule=rule)


def _buyers_sums(dossier: Dossier) -> set[Decimal]:
    priced = (row.wording for row in dossier.rows if _MAY_BE_MONEY.search(row.wording))
    return {amount for wording in priced for said in _read(wording) for amount in said.money}


def no_costs(dossier: Dossier, opened: Opened) -> Iterator[Finding]:
    """A finding is open to everyone, so it gives the place and never the words."""
    price, costs = dossier.costing.price, set[Decimal]()
    if price:
        totals = {price.cost, price.cost and price.total - price.cost, *(one.cost for one in price.workings)}
        costs = _unmistakable({cost for cost in totals if cost}) - _quoted(dossier)
    rates = {(one.role, one.cost_rate) for one in price.workings if one.role and one.cost_rate} if price else set()
    rates = {(role.casefold(), rate) for role, rate in rates if rate not in _quoted(dossier)}

    def gives_a_cost(line: Said) -> bool:
        if _speaks_of_costing(line) and not _repeats_the_buyer(dossier, line.text):
            return True
        if not (read := _read(line.text)):
            return False
        beside = {rate for role, rate in rates if role in line.row.casefold()}
        return any(s.figures & costs or beside & (s.figures if len(line.text) < 15 else s.money) for s in read)

    if found := [line for line in (*opened.lines, *opened.unseen) if gives_a_cost(line)]:
        fault = f"seems to give an internal cost or a margin {first_of(found, quoted=False)}"
        yield opened.finding("cost", fault, "Take it out.", [line.text for line in found])


def _speaks_of_costing(line: Said) -> bool:
    """With a sum or a percentage, or as the heading of a column."""
    if line.row != line.text and (words := len(line.text.split())) <= _A_HEADING:
        cues = _cues(line.text)
        if "not_costing" not in cues and ("costing" in cues or ("margin" in cues and words == 1)):
            return True
    return any(
        ("costing" in said.cues and (said.money or said.has_share)) or ("margin" in said.cues and said.has_share)
        for said in _read(line.text)
        if "not_costing" not in said.cues
    )


def _repeats_the_buyer(dossier: Dossier, text: str) -> bool:
    """A promise changes how a requirement starts, and a cross-reference cuts its end."""
    return any(
        row.text[-_SAME:].rstrip(".") in text or row.text[:_SAME] in text for row in dossier.rows if row.text[_SAME:]
    )


def anonymous(dossier: Dossier, opened: Opened) -> Iterator[Finding]:
    rule = dossier.package.rules[RuleKind.ANONYMOUS]
    if not (rule.value and opened.technical):
        return
    if not dossier.firm:
        fault = "must be anonymous, and the workbench does not know the firm's name."
        yield opened.finding("anonymous", fault, "Name the firm on the Settings page.", rule=rule)
        return
    names, said = _firm_names(dossier.firm), [*opened.lines, *opened.unseen]
    said += [] if any(item.required_name for item in opened.items) else [_name_of(opened)]
    if found := [line for line in said if names.found_in(line.text)]:
        fault = f"must be anonymous, and names the firm {first_of(found)}"
        yield opened.finding("anonymous", fault, "Write “we” in its place.", [one.text for one in found], rule=rule)


@lru_cache(maxsize=4)
def _firm_names(firm: str) -> ClientNames:
    """With the name run together, as it is in an address."""
    known = list(spellings(firm, ()))
    return ClientNames([*known, *(one._replace(text=one.text.replace(" ", ""), short=False) for one in known[:1])])


def _name_of(opened: Opened) -> Said:
    name = re.sub(r"[_-]", " ", PurePosixPath(opened.name).stem)
    return Said(name, name, "its name")


def no_other_client(dossier: Dossier, opened: Opened) -> Iterator[Finding]:
    """The gate has read the answers and the body of each attached file. This reads the rest."""
    others = dossier.hand_in.others
    if not others.origins or is_approved_file(dossier, opened.file.file_hash):
        return
    if opened.attached and not opened.name.lower().endswith(".zip"):
        body, judged = [], [line.text for line in opened.reading.lines]
    else:
        body, judged = opened.lines, [s.text for a in dossier.draft.answers() if a.accepted_by for s in a.sentences]
    named = [line for line in (*body, *opened.unseen, _name_of(opened)) if others.names.found_in(line.text)]
    known = {one.client for text in (judged if named else ()) for one in others.names.found_in(text)}
    for line in named:
        if any(one.client not in known for one in others.names.found_in(line.text)):
            asked = " ".join([line.row, *(item.title for item in opened.items)])
            piece = Piece(
                opened.name, opened.name, f"{opened.name} ({line.where})", BOARD_OWNER, (), asked, (line.text,)
            )
            yield from (one.model_copy(update={"check": PACKAGE + one.check}) for one in names_in(dossier, piece))
