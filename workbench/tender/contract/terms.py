"""What a clause fixes: a cap, a period, a percentage or an amount of cover. And whose burden it is."""

from collections.abc import Callable, Iterator, Sequence
from enum import StrEnum
from typing import NamedTuple

from workbench.language.quantities import DAY_SECONDS, find_quantities
from workbench.language.words import Line
from workbench.tender.contract.topics import ClauseTopic
from workbench.tender.contract.wording import Wording, rules, spelled
from workbench.tender.prose.cues import Cue, words_of
from workbench.values import Frozen

MONEY, PERCENT, TIME = "money", "percent", "time"
_MULTIPLES = {"twice": 2, "double": 2, "triple": 3, "treble": 3}
_FARTHEST = 45  # words between a value and the cue that says what it measures
_SMALLEST_COVER = 10_000
_LOWEST_TARGET = 75
_BEFORE_AN_OBJECT = frozenset({"to", "against", "by", "with", "from", "pay", "keep", "hold", "save"})


class Party(StrEnum):
    """Whose liability, duty or right a clause states."""

    OURS = "ours"
    BUYERS = "the buyer's"
    BOTH = "both parties'"


class Measure(StrEnum):
    """Each is named as the playbook names it."""

    UNLIMITED = "unlimited liability"
    CAP_SHARE = "liability cap as a share of the charges"
    CAP_AMOUNT = "liability cap as an amount"
    INDEMNITY = "indemnity"
    FINES = "indemnity for fines"
    PROFESSIONAL = "professional indemnity insurance"
    PUBLIC = "public liability insurance"
    EMPLOYERS = "employer's liability insurance"
    CYBER = "cyber insurance"
    MOTOR = "motor insurance"
    PRODUCT = "product liability insurance"
    UMBRELLA = "umbrella insurance"
    DAMAGES_SHARE = "liquidated damages as a share"
    DAMAGES_AMOUNT = "liquidated damages as an amount"
    CREDITS = "service credits"
    WARRANTY = "warranty period"
    PAYMENT = "payment period"
    RETENTION = "retention"
    BOND = "performance bond"
    NEW_IP = "buyer owns new work"
    OUR_IP = "buyer owns our existing IP"
    ESCROW = "source code escrow"
    BREACH_NOTICE = "notice of a data breach"
    TERMINATION = "termination for convenience"
    TERMINATION_NOTICE = "notice of termination"
    AUDIT = "audit rights"
    AUDIT_NOTICE = "notice of an audit"
    ASSIGNMENT = "consent to assignment"
    CHANGE_OF_CONTROL = "change of control"
    EXCLUSIVITY = "exclusivity"
    NON_COMPETE = "non-compete"
    NO_SOLICIT = "non-solicitation"
    BEST_PRICE = "most favoured customer"

    @property
    def label(self) -> str:
        return self[0].upper() + self[1:]

    @property
    def counts(self) -> str:
        """Money, percent or time; nothing for a term that is simply there or not."""
        return next((kind for kind, measures in _COUNTED.items() if self in measures), "")

    @property
    def more_is_worse(self) -> bool:
        return not self.startswith("notice of")


COVERS = {measure.name.lower(): measure for measure in Measure if measure.endswith("insurance")}
CAPS = (Measure.CAP_SHARE, Measure.CAP_AMOUNT)
_COUNTED = {
    MONEY: {Measure.CAP_AMOUNT, Measure.DAMAGES_AMOUNT, *COVERS.values()},
    PERCENT: {Measure.CAP_SHARE, Measure.DAMAGES_SHARE, Measure.CREDITS, Measure.RETENTION, Measure.BOND},
    TIME: {Measure.WARRANTY, Measure.PAYMENT, *(measure for measure in Measure if not measure.more_is_worse)},
}


class Term(Frozen):
    measure: Measure
    amount: float | None = None  # money, percent or seconds
    currency: str = ""
    said: str = ""  # the amount as it is written
    when: str = ""  # the band of contract values that it applies to

    def __str__(self) -> str:
        return f"{self.measure.label}{f': {self.said}' if self.said else ''}{f' ({self.when})' if self.when else ''}"


class Amount(NamedTuple):
    """A quantity, at the words `start:end` of its `Wording`."""

    counts: str
    size: float
    currency: str
    said: str
    start: int
    end: int

    def of(self, measure: Measure) -> Term:
        return Term(measure=measure, amount=self.size, currency=self.currency, said=self.said)


def amounts_in(text: str) -> list[Amount]:
    """A multiple is read as a percentage: "two times" is 200."""
    line, found = Line(text), []

    def add(counts: str, size: float, currency: str, start: int, end: int) -> None:
        first, said = len(words_of(spelled(text[: line.words[start].start]))), line.quote(start, end)
        found.append(Amount(counts, size, currency, said, first, first + len(words_of(spelled(said)))))

    for value in find_quantities(line):
        line.taken.update(range(value.start, value.end))
        if value.measure in (MONEY, PERCENT, TIME) and line.key(value.start - 1) != "point":
            add(value.measure, value.high, value.label, value.start, value.end)
        elif value.measure == "count" and line.key(value.end) in ("times", "x", "×"):
            add(PERCENT, value.high * 100, "", value.start, value.end + 1)
    for place, key in enumerate(line.lower):
        if key in _MULTIPLES and line.key(place + 1) in ("the", "our", "its"):
            add(PERCENT, _MULTIPLES[key] * 100, "", place, place + 1)
    return found


def terms_of(topic: ClauseTopic, wording: Wording) -> list[Term]:
    present = [Term(measure=Measure[name]) for name in _PRESENT.get(topic, ()) if wording.meets(rules("terms")[name])]
    reader = _READERS.get(topic)
    return [*present, *(reader(wording, amounts_in(wording.text)) if reader else ())]


def party_of(topic: ClauseTopic, wording: Wording) -> Party:
    """A clause that names nobody is taken as a burden on us."""
    keys = [cue for name in _KEYS.get(topic, ()) for cue in wording.named.get(name, ())]
    named = sorted((cue for name in _PARTIES for cue in wording.named.get(name, ())), key=lambda cue: cue.start)
    if not keys or not named:
        return Party.OURS
    key = min(keys, key=lambda cue: cue.start)
    # "The liability of the Council", "indemnified by the Council"
    agents = [cue for cue in named if 0 < cue.start - key.end <= 2 and wording.words[key.end] in ("of", "by")]
    before = [cue for cue in named if cue.end <= key.start and not _is_object(wording, cue)]
    subject = agents[0] if agents else before[-1] if before else None
    if topic is ClauseTopic.INDEMNITY and wording.meets(["indemnify>2:them !both"]) and not agents:
        return Party.OURS
    return _PARTIES[subject.name] if subject else Party.OURS


def _is_object(wording: Wording, cue: Cue) -> bool:
    return not _BEFORE_AN_OBJECT.isdisjoint(wording.words[max(0, cue.start - 2) : cue.start])


def nearest(wording: Wording, amounts: Sequence[Amount], measure: Measure, *cues: str) -> Iterator[Term]:
    """The amount of the measure's kind that stands nearest to the first of these cues that the sentence has."""
    anchors = next((wording.named[name] for name in cues if name in wording.named), [])
    gaps = [(_gap(cue, amount), amount) for cue in anchors for amount in amounts if amount.counts == measure.counts]
    if gaps and min(gaps)[0] <= _FARTHEST:
        yield min(gaps)[1].of(measure)


def _gap(cue: Cue, amount: Amount | Cue) -> int:
    return max(amount.start - cue.end, cue.start - amount.end, 0)


def largest(amounts: Sequence[Amount], *measures: Measure) -> Iterator[Term]:
    for measure in measures:
        if fitting := [amount for amount in amounts if amount.counts == measure.counts]:
            yield max(fitting, key=lambda amount: amount.size).of(measure)


def _cap(wording: Wording, amounts: Sequence[Amount]) -> Iterator[Term]:
    if wording.meets(rules("terms")["CAP"]):
        yield from largest(amounts, *CAPS)
        if wording.meets(rules("terms")["CAP_AT_CHARGES"]) and all(amount.counts != PERCENT for amount in amounts):
            yield Term(measure=Measure.CAP_SHARE, amount=100, said="the charges")


def _cover(wording: Wording, amounts: Sequence[Amount]) -> Iterator[Term]:
    """Each kind of cover takes the amount that follows it or, where the sentence opens with an amount, precedes it."""
    kinds = sorted((cue for name in COVERS for cue in wording.named.get(name, ())), key=lambda cue: cue.start)
    excesses = wording.named.get("deductible", ())
    sums = [a for a in amounts if a.counts == MONEY and a.size >= _SMALLEST_COVER]
    sums = [a for a in sums if not any(0 <= a.start - cue.end <= 6 for cue in excesses)]
    leading = bool(sums and kinds) and sums[0].start < kinds[0].start and sums[-1].start < kinds[-1].start
    found: dict[str, Amount] = {}
    for amount in sums:
        side = [cue for cue in (kinds if leading else reversed(kinds)) if (cue.start > amount.start) == leading]
        for nearer, cue in zip([*side[:1], *side], side, strict=False):
            if _gap(nearer, cue) > 3:  # "public and employer's liability" share an amount
                break
            found.setdefault(cue.name, amount)
    yield from (amount.of(COVERS[name]) for name, amount in found.items())


def _shares(wording: Wording, amounts: Sequence[Amount]) -> list[Amount]:
    """A share of the charges is what is forfeited. A high percentage of anything else is the target that was missed."""
    charges, percents = wording.named.get("charges", ()), [one for one in amounts if one.counts == PERCENT]
    shares = [amount for amount in percents if any(0 <= cue.start - amount.end <= 5 for cue in charges)]
    return shares or [amount for amount in percents if amount.size < _LOWEST_TARGET]


def _damages(wording: Wording, amounts: Sequence[Amount]) -> Iterator[Term]:
    yield from largest(_shares(wording, amounts), Measure.DAMAGES_SHARE)
    yield from largest(amounts, Measure.DAMAGES_AMOUNT)


def _payment(wording: Wording, amounts: Sequence[Amount]) -> Iterator[Term]:
    if wording.meets(rules("terms")["RETENTION"]):
        yield from nearest(wording, amounts, Measure.RETENTION, "retention", "withhold", "kept_back")
    if wording.meets(rules("terms")["PAYMENT"]) and not wording.meets(rules("terms")["NOT_PAYMENT"]):
        days = [amount for amount in amounts if DAY_SECONDS <= amount.size <= 366 * DAY_SECONDS]
        yield from nearest(wording, days, Measure.PAYMENT, "payment_terms", "net", "pay", "invoice")


def _warranty(wording: Wording, amounts: Sequence[Amount]) -> Iterator[Term]:
    periods = [amount for amount in amounts if amount.size >= 28 * DAY_SECONDS]
    yield from nearest(wording, periods, Measure.WARRANTY, "warranty", "warrants", "guarantee", "defect")


def _notice(measure: Measure, *cues: str) -> "Reader":
    def read(wording: Wording, amounts: Sequence[Amount]) -> Iterator[Term]:
        anchors = [cue for name in cues for cue in wording.named.get(name, ())]
        close = [amount for amount in amounts if any(_gap(cue, amount) <= 6 for cue in anchors)]
        yield from nearest(wording, close, measure, *cues)

    return read


Reader = Callable[[Wording, Sequence[Amount]], Iterator[Term]]
_READERS: dict[ClauseTopic, Reader] = {
    ClauseTopic.CAP: _cap,
    ClauseTopic.INSURANCE: _cover,
    ClauseTopic.LIQUIDATED_DAMAGES: _damages,
    ClauseTopic.SERVICE_CREDITS: lambda wording, found: largest(_shares(wording, found), Measure.CREDITS),
    ClauseTopic.WARRANTIES: _warranty,
    ClauseTopic.PAYMENT: _payment,
    ClauseTopic.SECURITY: lambda wording, found: nearest(wording, found, Measure.BOND, "bond"),
    ClauseTopic.DATA_PROTECTION: _notice(Measure.BREACH_NOTICE, "within"),
    ClauseTopic.TERMINATION: _notice(Measure.TERMINATION_NOTICE, "notice"),
    ClauseTopic.AUDIT: _notice(Measure.AUDIT_NOTICE, "notice"),
}
# The terms with no amount. The rules under [terms] in clause_rules.toml say when a clause of the topic has each.
_PRESENT = {
    ClauseTopic.UNCAPPED: ("UNLIMITED",),
    ClauseTopic.INDEMNITY: ("INDEMNITY", "FINES"),
    ClauseTopic.IP: ("NEW_IP", "OUR_IP"),
    **{
        ClauseTopic[name]: (name,)
        for name in (
            "ESCROW", "TERMINATION", "AUDIT", "ASSIGNMENT", "CHANGE_OF_CONTROL", "EXCLUSIVITY", "NON_COMPETE",
            "NO_SOLICIT", "BEST_PRICE",
        )
    },
}  # fmt: skip
_PARTIES = {"us": Party.OURS, "them": Party.BUYERS, "both": Party.BOTH}
# The words whose subject bears the clause. Any other topic binds us whoever the subject is.
_KEYS = {
    ClauseTopic.UNCAPPED: ("liable", "indemnify"),
    ClauseTopic.CAP: ("liable",),
    ClauseTopic.INDEMNITY: ("indemnify",),
    ClauseTopic.WARRANTIES: ("warrants",),
}
