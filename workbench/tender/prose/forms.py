"""Name what the grammar alone makes of a passage: a duty, an order, the buyer's own business, mere statement."""

from enum import StrEnum

from workbench.tender.prose.context import Reading
from workbench.tender.prose.cues import word_class
from workbench.tender.prose.grammar import Clause
from workbench.tender.prose.headings import split_number
from workbench.tender.prose.narrative import narrative_kind
from workbench.tender.prose.parties import Subject
from workbench.tender.prose.verbs import Force


class Form(StrEnum):
    BINDS = "binds"  # the bidder shall, will or should
    PRESCRIBES = "prescribes"  # something else shall or should
    SPECIFIES = "specifies"  # the product or the staff will
    ORDER = "order"
    QUESTION = "question"
    ITEM = "item"  # listed under any of the above
    ENTRY = "entry"  # listed under a heading or a lead-in that is not known to ask nothing
    THREAT = "threat"  # a bid will or may be refused
    WISH = "wish"  # the buyer expects or seeks
    FORECAST = "forecast"  # something else will
    FORBIDS = "forbids"
    PERMITS = "permits"
    RELIEVES = "relieves"  # the bidder need not, or will be given something; or a rule for reading the tender
    BUYER = "buyer"
    DEFINITION = "definition"
    TELLS = "tells"  # a fact of the past or the present, a pointer elsewhere, a line of the cover
    STATEMENT = "statement"
    FRAGMENT = "fragment"
    BLANK = "blank"  # a field to fill in, or a line of an address


ASKING = frozenset((Form.BINDS, Form.PRESCRIBES, Form.SPECIFIES, Form.ORDER, Form.QUESTION, Form.ITEM, Form.ENTRY))
_ASKING_ZONES = frozenset(("scope", "response", "gate", "desirable"))
SILENT_ZONES = frozenset(("background", "definitions", "contents", "buyer_duties"))
_PASSED_DOWN = (Form.BUYER, Form.RELIEVES, Form.DEFINITION)
_BY_FORCE = {
    Force.MUST: Form.PRESCRIBES,
    Force.SHOULD: Form.PRESCRIBES,
    Force.WILL: Form.FORECAST,
    Force.MAY: Form.PERMITS,
    Force.RIGHT: Form.PERMITS,
    Force.DEFINES: Form.DEFINITION,
    Force.WANTS: Form.WISH,
}
_ADDRESS_LINES = 8
_DUTY_WORDS = ("required", "responsible", "need", "obliged", "obligated", "expected", "liable", "have to")


def form_of(reading: Reading) -> Form:
    passage, source = reading.passage, reading.source
    if _is_blank(reading):
        return Form.BLANK
    if is_question(passage.text) and len(passage.parse.words) > 2:
        return Form.QUESTION
    if source is not reading and (passage.listed or passage.row) and source.passage.announces:
        above = _own_form(source)
        if above is Form.THREAT and passage.listed and "conditions" in source.cues:
            return Form.ITEM
        if above in _PASSED_DOWN and passage.listed:
            return above
        wished = above is Form.WISH and source.subject is Subject.BUYER and not reading.zone & SILENT_ZONES
        if (above in ASKING or wished) and passage.listed:
            return Form.ITEM
    own = _own_form(reading)
    if passage.text.startswith(("means ", "refers to ")):  # the term stands in the cell before
        return Form.DEFINITION
    if own not in (Form.THREAT, Form.DEFINITION) and narrative_kind(reading):
        return Form.TELLS
    if own in (Form.FRAGMENT, Form.STATEMENT) and _is_entry(reading):
        return Form.ENTRY
    return own


def is_certain(reading: Reading, form: Form) -> bool:
    """Whether the grammar settles it: "The Supplier shall" asks, and "The Buyer shall" does not."""
    clause = reading.clause
    if form is Form.TELLS:
        return True
    if form is Form.DEFINITION:
        return clause is not None and not clause.subject and len(reading.passage.parse.clauses) == 1
    if form is Form.ITEM:
        return (
            reading.passage.marked
            and is_certain(reading.source, Form.BINDS)
            and reading.source.subject is Subject.BIDDER
        )
    if clause is None or clause.passive or not reading.stands_alone:
        return False
    if form is Form.BINDS:
        return clause.force in (Force.MUST, Force.SHOULD)
    alone = all(other.subject == clause.subject for other in reading.passage.parse.clauses if not other.subordinate)
    named = reading.parties.subject(clause.subject[-1:]) is Subject.BUYER
    needs = clause.verb in ("be", "have") and clause.modal in ("must", "should")  # "must be able to export"
    return form is Form.BUYER and alone and named and not needs and not reading.cues & {"turns_away", "disqualifies"}


def is_question(text: str) -> bool:
    """After a question's number, "How" or "What" asks even with no question mark."""
    number, asked = split_number(text)
    return text.endswith("?") or (bool(number) and asked.startswith(("How ", "What ", "Which ", "Who ", "Why ")))


def is_address_line(reading: Reading) -> bool:
    """A bare line, such as a name or a post, among those that lead to an email address."""
    passage = reading.passage
    asks = passage.is_sentence or passage.parse.order or reading.cues & {"papers", "proof"}
    if asks or not passage.lead or passage.marked or passage.row:
        return False
    return any("@" in line.text and not line.is_sentence for line in passage.lead.items[:_ADDRESS_LINES])


def _is_blank(reading: Reading) -> bool:
    passage = reading.passage
    if passage.text.rstrip(".)").isdecimal() and len(passage.text) <= 3:  # a numbered line left empty
        return True
    asked_for = passage.marked and reading.source is not reading and "___" not in passage.text
    if passage.is_sentence or asked_for or len(passage.parse.words) > 14:
        return False
    contact = ("@" in passage.text or "contact" in reading.cues) and not passage.marked and not passage.parse.order
    unfilled = "___" in passage.text or (passage.text.endswith(":") and not passage.items and not passage.parse.order)
    return contact or unfilled or "blank" in reading.cues


def _is_entry(reading: Reading) -> bool:
    """Headings that ask are endless and those that only tell are few, so a list asks unless there is a sign."""
    passage = reading.passage
    if not passage.listed or passage.row or reading.stands_alone or reading.echoes_heading:
        return False
    if passage.is_clause and passage.is_sentence and not reading.lead:
        return False
    if reading.zone & SILENT_ZONES:
        return False
    return bool(reading.zone & _ASKING_ZONES) or not reading.zone & {"process", "evaluation"}


def _own_form(reading: Reading) -> Form:
    clause = reading.clause
    if reading.passage.parse.order:
        return Form.ORDER
    if clause is None:
        return Form.FRAGMENT
    if refuses(reading) and (reading.subject is not Subject.BUYER or "conditions" in reading.cues):
        return Form.THREAT
    if _relieves(reading, clause):
        return Form.RELIEVES
    # The plain present binds too: "The Carrier keeps a log".
    binding = clause.force in (Force.MUST, Force.SHOULD, Force.WILL, Force.AGREES) or not clause.modal
    if reading.subject is Subject.BIDDER and binding:
        return Form.BINDS
    if _is_buyers(reading, clause):
        return Form.BUYER
    if reading.subject is Subject.AIM:
        return Form.STATEMENT
    if clause.force is Force.WILL and reading.subject in (Subject.PRODUCT, Subject.PEOPLE):
        return Form.SPECIFIES
    if clause.force is Force.MAY and (clause.negated or "only" in reading.passage.parse.words):
        return Form.FORBIDS
    return _BY_FORCE.get(clause.force, Form.STATEMENT)


def refuses(reading: Reading) -> bool:
    """Whether a sentence says that a bid or a bidder is, or may be, turned away."""
    if reading.clause is None or reading.clause.force is Force.AGREES or reading.cues & {"spared", "protest"}:
        return False
    words = reading.passage.parse.words
    only = "admits" in reading.cues and "only" in words and "one" not in words[:3]
    bidding = "bidding" in reading.cues or "performing" not in reading.cues
    of_the_bid = bidding and (
        reading.subject in (Subject.BID, Subject.BIDDER)
        or (reading.verb == "exclude" and "bidding" in reading.cues)
        or ("bidding" in reading.cues and ("late" in reading.cues or reading.verb == "rejected"))
    )
    return "disqualifies" in reading.cues or (of_the_bid and (only or "turns_away" in reading.cues))


def _relieves(reading: Reading, clause: Clause) -> bool:
    if "construes" in reading.cues and reading.subject is not Subject.BIDDER:
        return True
    if clause.passive and clause.force is Force.MAY and clause.verb in word_class("handling"):
        return reading.subject is Subject.BIDDER  # "A bidder may not be scored on it" tells the buyer what to do
    if clause.negated:
        return any(word in clause.modal or word == clause.verb for word in _DUTY_WORDS)
    given = clause.passive and clause.verb in word_class("receiving") and clause.force is not Force.SHOULD
    return given and reading.parties.subject(clause.subject) is Subject.BIDDER and "must" not in clause.modal


def _is_buyers(reading: Reading, clause: Clause) -> bool:
    if clause.force is Force.WANTS:  # "expects to publish" is its own plan; "expects bidders to" is a wish
        return clause.verb in word_class("doing") and clause.modal.startswith(("expect", "wishes"))
    by_buyer = reading.parties.subject(clause.agent) is Subject.BUYER and "must" not in clause.modal
    return reading.subject is Subject.BUYER or by_buyer
