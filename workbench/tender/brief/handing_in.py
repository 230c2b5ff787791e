"""The tender's rules on the files handed in: those that code can check, and those that a person must see to."""

import re
from collections.abc import Iterator, Sequence

from workbench.documents.blocks import BlockKind
from workbench.tender.brief.items import BriefItem, Chore, HandingIn, Rule, RuleKind, Topic, Unit
from workbench.tender.brief.limits import limit_items
from workbench.tender.brief.passages import Passage
from workbench.tender.prose.cues import Cue, vocabulary

MOST_SOURCES = 4
_POINTS = re.compile(
    r"(?<![\d.])(\d{1,2}(?:\.5)?)\)?[ -]?(?:points?|pts?)\b"
    r"|\b(?:size|font|arial|calibri|roman|verdana)\b[a-z :,(]{0,32}?"
    r"(?<![\d.])(\d{1,2}(?:\.5)?)(?!\d|\.\d| ?(?:page|cm|mm))",
    re.IGNORECASE,
)
_LEGIBLE = (7, 16)  # points; any other number is not a size of body text
_REACH = 9  # words from "not" to what it forbids
# The brief's lines on submitting that a person must see to, and the group that each is ticked in.
_GROUPS = {
    "Send": "Sending",
    "Not accepted": "Sending",
    "Address": "Sending",
    "Keep apart": "Sending",
    "Copies": "Copies",
    "Marking": "Marking",
    "Signing": "Signing",
    "Format": "Layout",
}


def handing_in(
    passages: Sequence[Passage], addenda: Sequence[Sequence[Passage]], items: Sequence[BriefItem]
) -> HandingIn:
    """`items` are the rest of the brief. What an addendum says of a rule replaces what was said before."""
    rules = _strictest([*_stated(passages), *_sizes(items)])
    for addendum in addenda:
        answers = [passage for passage in addendum if not passage.text.endswith("?")]
        rules |= _strictest([*_stated(answers), *_sizes(list(limit_items(answers)))])
    chores = [
        Chore(group=_GROUPS[item.label], source=item.sources[0])
        for item in items
        if item.topic is Topic.SUBMISSION and item.label in _GROUPS
    ]
    chores += [Chore(group="Sending", source=p.source()) for p in passages if _asks_for_a_password(p)][:1]
    return HandingIn(rules=tuple(rules.values()), chores=tuple(dict.fromkeys(chores)))


def _strictest(found: Sequence[Rule]) -> dict[RuleKind, Rule]:
    rules = {}
    for kind in RuleKind:
        if alike := [rule for rule in found if rule.kind is kind]:
            value = (max if kind is RuleKind.TYPE_SIZE else min)(rule.value for rule in alike)
            sources = [source for rule in alike if rule.value == value for source in rule.sources]
            rules[kind] = Rule(kind=kind, value=value, sources=tuple(sources[:MOST_SOURCES]))
    return rules


def _sizes(items: Sequence[BriefItem]) -> Iterator[Rule]:
    for item in items:
        if item.limit and item.limit.unit is Unit.MEGABYTES:
            kind = RuleKind.EMAIL_SIZE if item.label == "Email size" else RuleKind.FILE_SIZE
            yield Rule(kind=kind, value=item.limit.most, sources=item.sources)


def _stated(passages: Sequence[Passage]) -> Iterator[Rule]:
    for passage in passages:
        if passage.block.kind is BlockKind.HEADING or "contractor" in passage.cues:
            continue
        if cues := vocabulary("package").find(passage.words):
            for kind, value in _rules_in(passage, cues).items():
                if value:
                    yield Rule(kind=kind, value=value, sources=(passage.source(),))


def _rules_in(passage: Passage, cues: Sequence[Cue]) -> dict[RuleKind, float]:
    said, bidding = {cue.name for cue in cues}, "bid" in passage.cues or passage.under("submitting")
    binds = "obliges" in passage.cues or "denies" in said
    return {
        RuleKind.TYPE_SIZE: _type_size(passage, cues) if "type" in said and "of_the_work" not in said else 0,
        RuleKind.NO_PRICE: "price" in said and "not_a_rule" not in said and binds and _keeps_price_out(passage, cues),
        RuleKind.ANONYMOUS: said.isdisjoint({"of_others", "of_the_work"}) and _is_anonymous(passage, cues),
        RuleKind.SEVERAL_EMAILS: {"several", "email"} <= said
        and passage.cues & {"bid", "asking"} == {"bid"}
        and not _denied(cues, "several"),
        RuleKind.LISTED_ONLY: "nothing_else" in said and bidding and _takes_nothing_else(passage),
    }


def _denied(cues: Sequence[Cue], name: str, *, by: tuple[str, ...] = ("denies",)) -> bool:
    """Whether a word such as "not" stands shortly before a cue of this name."""
    return any(0 <= cue.start - no.end < _REACH for cue in cues if cue.name == name for no in cues if no.name in by)


def _type_size(passage: Passage, cues: Sequence[Cue]) -> float:
    """The first size that is stated. One for tables or footnotes is not that of the body."""
    if "points" in passage.words and any(cue.name == "scoring" for cue in cues):
        return 0
    about_the_bid = "bid" in passage.cues or passage.under("submitting") or passage.under("bid")
    if not (about_the_bid or ("obliges" in passage.cues and any(cue.name == "of_the_bid" for cue in cues))):
        return 0
    for found in _POINTS.finditer(passage.text):
        before = vocabulary("package").names_in(re.findall(r"\w+", passage.text[: found.start()].lower()))
        if _LEGIBLE[0] <= (size := float(found[1] or found[2])) <= _LEGIBLE[1]:
            return 0 if "lesser_text" in before and "including" not in passage.words else size
    return 0


def _keeps_price_out(passage: Passage, cues: Sequence[Cue]) -> bool:
    said = {cue.name for cue in cues}
    if "apart" in said and not ("not" in passage.words and _denied(cues, "apart")):
        return "unpriced" in said or not {"envelope", "envelopes", "sealed"}.isdisjoint(passage.words)
    if passage.heading and "pricing" in passage.heading.cues and "this" in passage.words:
        return False  # "this form" is the price form
    first_price, first_denial = (next((c.start for c in cues if c.name == name), 0) for name in ("price", "denies"))
    if first_price < first_denial and "include" in passage.words[:first_price]:
        return False  # it asks for some costs, and then says which to leave out
    return {"unpriced", "tells"} <= said and (_denied(cues, "price") or _denied(cues, "unpriced"))


def _is_anonymous(passage: Passage, cues: Sequence[Cue]) -> bool:
    said = {cue.name for cue in cues}
    if not (passage.cues & {"bid", "answers"} or "unpriced" in said) or "asking" in passage.cues - {"bid"}:
        return "unpriced" in said and _denied(cues, "own_name")
    if "anonymous" in said:
        return not _denied(cues, "anonymous") or "own_name" in said
    forbidden = _denied(cues, "own_name", by=("denies", "removes"))
    return "own_name" in said and (forbidden or {"appear", "not"} <= set(passage.words) or "removes" in said)


def _takes_nothing_else(passage: Passage) -> bool:
    """ "The forms are your entire proposal", and not "the entire proposal may be rejected"."""
    return "entire" not in passage.words or ("papers" in passage.cues and "consequence" not in passage.cues)


def _asks_for_a_password(passage: Passage) -> bool:
    if not {"obliges", "bid"} <= passage.cues or "password" not in passage.words or "non" in passage.words:
        return False
    cues = vocabulary("package").find(passage.words)
    return any(cue.name == "password" for cue in cues) and not _denied(cues, "password")
