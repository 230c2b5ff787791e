"""Sort rows by what the team must do about them: their kind, their strength and whether they need proof."""

import re
from collections import defaultdict
from collections.abc import Sequence
from itertools import accumulate

from workbench.tender.prose.context import Reading
from workbench.tender.prose.cues import vocabulary, word_class
from workbench.tender.prose.forms import is_question, refuses
from workbench.tender.prose.headings import Heading, is_question_number
from workbench.tender.prose.parties import Subject
from workbench.tender.prose.verbs import Force
from workbench.tender.rows import Kind, Strength

_POINTS = re.compile(r"\d ?(?:points|marks|pts|%\))|weighting:? \d", re.I)
_NEAR = 5  # rows on each side that help to tell the bid's instructions from the contract's


def in_bid(readings: Sequence[Reading]) -> list[bool]:
    """For each row, whether it is met in the bid rather than under the contract. Its neighbours have a say."""
    votes = [_stage(reading) for reading in readings]
    signs = [max(-1, min(1, vote)) for vote in votes]
    sums = [0, *accumulate(signs)]
    under: dict[Heading, list[float]] = defaultdict(list)
    for reading, sign in zip(readings, signs, strict=True):
        for heading in reading.passage.setting.headings:
            under[heading].append(sign)
    leaning = {heading: sum(signs) / (len(signs) + 2) for heading, signs in under.items()}

    found: dict[Reading, bool] = {}
    for at, reading in enumerate(readings):
        around = (sums[min(len(votes), at + _NEAR + 1)] - sums[max(0, at - _NEAR)]) / (2 * _NEAR)
        above = sum(leaning[heading] for heading in reading.passage.setting.headings[-3:])
        found[reading] = found.get(reading.source, votes[at] + around + above > 0)
    return list(found.values())


def _stage(reading: Reading) -> float:
    """Above zero where the row's words and headings speak of the bid, below where they speak of the contract."""
    source = reading.source
    vote: float = ("bidding" in source.cues) - ("performing" in source.cues)
    vote += 2 * (source.subject is Subject.BID and "bidding" in source.cues) + 2.5 * _asks_for_answer(source)
    vote += _mention_of_bid(source) - 2 * (source.subject is Subject.PRODUCT)
    vote -= 0.6 * (source.subject is Subject.BIDDER and "bidding" not in source.cues)
    vote += 2 * (_under_question(reading) or is_question_number(reading.passage.ref))
    vote += 0.5 * (source.passage.parse.order in word_class("asking"))
    vote += 0.6 * bool(reading.zone & {"bid", "submission", "gate", "process"})
    vote += 0.6 * ("bid" in reading.zones) - 0.6 * bool(reading.zones & {"contract", "scope"})
    return vote


def _mention_of_bid(reading: Reading) -> int:
    """What is supplied "with its proposal" is part of the bid. What is done "in accordance with" it is not."""
    if "in_the_bid" not in reading.cues:
        return 0
    words = reading.passage.parse.words
    start = next(cue.start for cue in vocabulary("row_cues").find(words) if cue.name == "in_the_bid")
    leading = words[max(0, start - 2) : start + 1]
    if "with" in leading and not word_class("conforming").isdisjoint(leading):
        return 0
    return 4 if "with" in leading[1:] and reading.verb in word_class("supplying") else 2


def kind_of(reading: Reading, bidding: bool) -> Kind:
    """Any kind but a knock-out."""
    source = reading.source
    swears = source.clause is not None and source.clause.force is Force.AGREES
    speaks = source.clause is not None and source.clause.subject[-1:] in (("I",), ("We",), ("we",))
    if "declaration" in reading.zone and (swears or speaks or not reading.zones & {"scope", "response"}):
        return Kind.DECLARATION
    if swears and (bidding or speaks) and "contract" not in reading.zones:
        return Kind.DECLARATION
    if bidding:
        return _kind_in_bid(reading)
    cues = reading.cues | source.cues
    among_terms = "contract" in reading.zone and "scope" not in reading.zone
    if among_terms or source.subject in (Subject.BOTH, Subject.CONTRACT):
        return Kind.CONTRACT_TERM
    if "scope" in reading.zones and "contract" not in reading.zones:
        return Kind.DUTY
    outside_scope = "contract" in reading.zones and "scope" not in reading.zones
    return Kind.CONTRACT_TERM if outside_scope or "legal" in cues else Kind.DUTY


def _kind_in_bid(reading: Reading) -> Kind:
    source = reading.source
    if source.verb in word_class("declaring"):
        return Kind.DECLARATION
    if _is_set_as_question(reading):
        return Kind.QUESTION
    forbids = source.clause and source.clause.negated and source.stands_alone
    attends = "briefing" in source.cues and any(word.startswith("attend") for word in source.passage.parse.words)
    if forbids or attends or source.is_protest or refuses(source):
        return Kind.SUBMISSION_RULE
    if "procedure" in source.cues and not reading.cues & {"asks", "proof"} and source.passage.text[-1] != "?":
        return Kind.SUBMISSION_RULE
    if _asks_for_answer(source) or _asks_for_answer(reading):
        return Kind.QUESTION
    cues = reading.cues | source.cues
    if "format" not in cues and _under_question(reading):
        return Kind.QUESTION
    if "format" in cues and not ("proof" in reading.cues and "format" not in reading.cues):
        return Kind.SUBMISSION_RULE
    if "desirable" in reading.zone or ("proof" in cues and reading.zone & {"response", "gate", "evaluation"}):
        return Kind.QUESTION
    supplies = source.verb in word_class("asking", "supplying") or (not source.stands_alone and source.passage.items)
    answered = cues & {"asks", "proof"} or ("response" in reading.zones and "prices" not in cues)
    if (supplies or not source.clause) and answered:
        return Kind.QUESTION
    return Kind.SUBMISSION_RULE


def _asks_for_answer(reading: Reading) -> bool:
    """A question, or a request to describe something that is not addressed to the holder of the contract."""
    if is_question(reading.passage.text) and len(reading.passage.parse.words) > 2:
        return True
    if reading.passage.parse.order and reading.source is reading and "describing" in reading.cues:
        return True
    if reading.verb not in word_class("explaining") or (reading.clause and reading.clause.passive):
        return False
    if reading.passage.parse.order:
        return reading.source is reading or "performing" not in reading.source.cues
    performing = "performing" in reading.cues or (reading.zones & {"scope", "contract"} and "bid" not in reading.zones)
    return "bidding" in reading.cues or (reading.subject is Subject.BIDDER and not performing)


def _is_set_as_question(reading: Reading) -> bool:
    """An order to explain, or a numbered one to supply something, whatever it says of pages or refusal."""
    passage = reading.passage
    coded = bool(passage.number or (passage.row and passage.row.ref[:1].isalpha())) and not passage.previous
    if passage.parse.order in word_class("explaining"):
        states = reading.clause is not None and reading.clause.passive  # "Elaborate brochures are not wanted"
        return coded or (reading.source is reading and "procedure" not in reading.cues and not states)
    wanted = is_question_number(passage.ref) or "asks" in reading.cues
    return coded and wanted and passage.parse.order in word_class("asking", "supplying")


def _under_question(reading: Reading) -> bool:
    """Under a heading such as "Q3 Training"."""
    return any(is_question_number(heading.number) for heading in reading.passage.setting.headings[-1:])


def strength_of(reading: Reading, kind: Kind) -> Strength:
    marks = reading.passage.row.marks if reading.passage.row else frozenset()
    if kind is Kind.KNOCKOUT or "marked_mandatory" in marks:
        return Strength.MANDATORY
    source = reading.source
    force = source.clause.force if source.clause else None
    firm = force is Force.MUST and reading.stands_alone
    if "marked_desirable" in marks or ("desirable" in reading.zone and not firm and "gate" not in reading.zone):
        return Strength.DESIRABLE
    if kind is Kind.QUESTION and not firm and ("scored" in reading.cues | source.cues or _has_points(reading)):
        return Strength.SCORED
    softened = "softly" if reading.passage.parse.order else "soft"
    # "Should not" forbids, and "should" among the conditions of eligibility requires.
    advised = force is Force.SHOULD and source.clause and not source.clause.negated and "gate" not in reading.zone
    if advised or (not firm and softened in reading.cues) or (force is not Force.MUST and softened in source.cues):
        return Strength.DESIRABLE
    marked = source.passage.text[-1] == "?" or "evaluation" in reading.zone
    return Strength.SCORED if kind is Kind.QUESTION and force is not Force.MUST and marked else Strength.MANDATORY


def _has_points(reading: Reading) -> bool:
    """In brackets after the question, or in the heading over it."""
    headings = reading.passage.setting.headings[-1:]
    return any(_POINTS.search(text) for text in (reading.passage.text, *(heading.title for heading in headings)))


def is_to_be_built(readings: Sequence[Reading]) -> bool:
    """Whether the tender buys something made to order, and not a product that can be shown today."""
    return any(_builds(reading) for reading in readings if reading.subject is Subject.BIDDER)


def _builds(reading: Reading) -> bool:
    words = reading.passage.parse.words
    makes = reading.verb in ("build", "construct", "design") and Subject.PRODUCT in reading.parties.mentioned(words)
    return makes or "to_be_built" in reading.cues


def needs_proof(reading: Reading, kind: Kind, to_be_built: bool) -> bool:
    """True where the firm must show what it has or has done. A promise answers for what is yet to be built."""
    source = reading.source
    cues = reading.cues if reading.stands_alone else reading.cues | source.cues
    if kind is Kind.QUESTION and source is not reading and not reading.passage.row and _is_asked(reading):
        return "proof" in reading.cues  # a point to cover in the answer to its lead-in
    if kind is Kind.QUESTION:
        return "proof" in cues or "prices" not in cues
    if kind is Kind.KNOCKOUT:
        return "proof" in cues or (_is_standing(reading) and not cues & {"format", "late", "briefing", "threshold"})
    if kind is Kind.DUTY:
        of_product = "capability" in cues or source.subject is Subject.PRODUCT
        return "credential" in cues or _is_held(reading) or (of_product and not to_be_built)
    return kind is not Kind.DECLARATION and _is_held(reading)


def _is_held(reading: Reading) -> bool:
    """The firm or its staff must already have something, or have been through something."""
    source, words = reading.source, reading.passage.parse.words
    clause = source.clause
    if clause is None or clause.negated or "not_a_holding" in reading.cues:
        return False
    # In "The Supplier must: (a) hold a licence", the verb is the item's.
    verb = words[0] if source is not reading and words and words[0] in word_class("doing") else clause.verb
    named = "standing" in reading.cues
    if source.subject not in (Subject.BIDDER, Subject.PEOPLE):
        return verb in ("have", "hold", "possess") and "personal_standing" in reading.cues
    if verb in ("have", "possess"):
        return named or (clause.force in (Force.MUST, Force.SHOULD) and "legal" not in reading.cues)
    if verb in ("hold", "maintain", "operate"):
        return named
    return verb in word_class("vetted")


def _is_asked(reading: Reading) -> bool:
    """A question stands above it, as its lead-in or under the same numbered heading."""
    return not reading.source.is_stub or _under_question(reading)


def _is_standing(reading: Reading) -> bool:
    """A condition on what the firm is or has, as against one on how it bids."""
    if reading.clause is None:
        return not reading.passage.parse.order
    having = reading.verb in ("demonstrate", "have", "hold", "maintain", "own", "possess")
    return having and reading.subject is Subject.BIDDER
