"""Pick out the rules that end a bid. Each blocks sign-off, so a rule counts once and a bare threat is not one."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from workbench.tender.prose.context import Reading
from workbench.tender.prose.cues import word_class
from workbench.tender.prose.forms import Form, form_of, refuses
from workbench.tender.prose.parties import Subject
from workbench.tender.prose.verbs import Force

_FEWEST_RESTATED = 4  # words
_MOST_GATES = 25  # under one heading; a longer list of "mandatory requirements" is a specification


def knockouts(readings: Sequence[Reading], bidding: Sequence[bool]) -> set[Reading]:
    """Those of the rows that are knock-outs; `bidding` tells which are met in the bid."""
    listed = _listed_as_gates(readings, bidding)
    found: set[Reading] = set()
    for reading, in_bid in zip(readings, bidding, strict=True):
        governor = reading.source
        if _lists_conditions(reading):
            continue
        if governor is not reading and governor in found and not governor.is_stub:
            continue  # a detail of a knock-out that is already a row
        if _is_consequence(reading):
            if in_bid and reading.previous and _is_firm(reading.previous):
                found.add(reading.previous)
        elif reading in listed or (_is_gate(reading) and (in_bid or _bars(reading))):
            found.add(reading)
    gates = [reading for reading in readings if reading in found]
    return _once_each([gate for gate in gates if not _only_restates(gate, gates)], listed)


def _only_restates(reading: Reading, gates: Sequence[Reading]) -> bool:
    """As "Failure to sign the form will disqualify" does, where "Bidders must sign the form" is a knock-out."""
    words = reading.passage.parse.words
    verb = next((at for at, word in enumerate(words) if word in ("will", "shall")), 0)
    if words[:2] != ["failure", "to"] or verb < _FEWEST_RESTATED:
        return False
    rules = (gate.passage.parse.words for gate in gates if gate.passage.parse.words[0] != "failure")
    return any(set(words[2:verb]) <= set(rule) for rule in rules)


def _once_each(gates: Sequence[Reading], listed: set[Reading]) -> set[Reading]:
    """Of the rows that state one rule, the plainest: the one among the conditions, or that names the consequence."""
    rules: dict[object, list[Reading]] = defaultdict(list)
    for reading in gates:
        rules[_rule(reading, reading in listed)].append(reading)
    kept = set()
    for stated in rules.values():
        if "threshold" in stated[0].cues:
            kept |= _fullest_statement(stated)
        else:
            kept.add(max(stated, key=lambda reading: (_ends_bid(reading), reading in listed)))
    return kept


def _rule(reading: Reading, listed: bool) -> object:
    """What is equal for two statements of one rule."""
    words, cues = reading.passage.parse.words, reading.cues
    if "threshold" in cues:
        return "threshold", frozenset(filter(str.isdigit, words))
    if "briefing" in cues and ("compulsory" in cues or listed):
        return "briefing", frozenset(words) & {"briefing", "site"}
    if "late" in cues and _ends_bid(reading) and "proof" not in cues and not listed:
        return "late"
    return tuple(words), None if reading.stands_alone else reading.lead


def _fullest_statement(stated: Sequence[Reading]) -> set[Reading]:
    """One pass mark may hold for several parts. Those are kept from the heading that names the most."""
    under: dict[object, dict[str, Reading]] = defaultdict(dict)
    for reading in stated:
        under[reading.passage.setting.headings].setdefault(reading.passage.text, reading)
    return set(max(under.values(), key=len).values())


def is_stated_knockout(reading: Reading) -> bool:
    """A sentence that names a condition and says that failing it ends the bid."""
    speaks_of_bid = bool(reading.cues & {"bidding", "briefing"})
    return speaks_of_bid and reading.stands_alone and _is_gate(reading) and not _is_consequence(reading)


def _bars(reading: Reading) -> bool:
    """Among the contract's rows, it still speaks of the bid."""
    of_contract = "contract" in reading.zones and "performing" in reading.cues
    return reading.source.subject is Subject.BID or ("disqualifies" in reading.cues and not of_contract)


def _is_gate(reading: Reading) -> bool:
    """Its own words or its lead-in say that failing it ends the bid."""
    source = reading.source
    cues = source.cues
    if cues & {"optional", "spared"} or source.passage.text.endswith("?"):
        return False
    if _ends_bid(source):
        return not source.is_protest
    if {"compulsory", "briefing"} <= cues:
        subject = source.clause.subject[-1:] if source.clause else ()
        return bool(subject) and ("attending" in cues or subject[0].lower() in word_class("event"))
    firm = source.clause is not None and source.clause.force in (Force.MUST, Force.SHOULD)
    vague = "points_back" in cues and "proof" not in cues  # "A bidder must pass each stage to be eligible"
    return firm and ("threshold" in cues or ("gate" in cues and not vague))


def _ends_bid(reading: Reading) -> bool:
    """What a buyer only may do is no knock-out, but for unacknowledged addenda, which no later letter can mend."""
    return refuses(reading) and ("discretion" not in reading.cues or "addenda" in reading.cues)


def _is_consequence(reading: Reading) -> bool:
    """A sentence such as "Failure to do so will disqualify" makes a knock-out of the rule before it."""
    points_back = "points_back" in reading.cues or reading.passage.parse.words[:1] == ["otherwise"]
    return _ends_bid(reading) and points_back and not reading.cues & {"late", "briefing", "proof"}


def _lists_conditions(reading: Reading) -> bool:
    """Under "must meet the following criteria", each item is a knock-out and the lead-in is not."""
    return bool(reading.passage.items) and "conditions" in reading.cues


def _listed_as_gates(readings: Sequence[Reading], bidding: Sequence[bool]) -> set[Reading]:
    """Rows under a heading such as "Minimum qualifications" or marked "Pass/Fail": one for each row of a table."""
    units: dict[object, Reading] = {}
    for reading, in_bid in zip(readings, bidding, strict=True):
        row = reading.passage.row
        marked = row is not None and "marked_knockout" in row.marks and "evaluation" not in reading.zone
        applies = in_bid or ("proof" in reading.cues and "contract" not in reading.zones)
        if not reading.is_stub and (marked or (applies and _under_gate(reading) and _is_firm(reading))):
            # A row of a true table states one criterion; a frame drawn round a page holds many.
            units.setdefault(id(row) if row and (row.ref or row.header) else reading, reading)
    sizes = Counter(reading.passage.setting.headings for reading in units.values())
    return {
        reading
        for reading in units.values()
        if sizes[reading.passage.setting.headings] <= _MOST_GATES or "proof" in reading.cues
    }


def _under_gate(reading: Reading) -> bool:
    """A form or checklist that repeats the conditions does not count them again."""
    repeated = "declaration" in reading.zones or ("evidence" in reading.zones and "gate" not in reading.zone)
    if "gate" not in reading.zones or repeated or reading.zone & {"desirable", "background"}:
        return False
    # Instructions for handing in may stand among the conditions. Most of them are housekeeping.
    instructs = "submission" in reading.zone and "gate" not in reading.zone
    return (
        not instructs
        or "proof" in reading.cues
        or not word_class("beyond_mending").isdisjoint(reading.passage.parse.words)
    )


def _is_firm(reading: Reading) -> bool:
    """It states a condition on the bidder or the bid, and does not only point to one."""
    passage, form = reading.passage, form_of(reading)
    if passage.text.endswith("?") and reading.parties.mentioned(passage.parse.words) >= {Subject.BUYER}:
        return False  # a bidder's question, quoted in an addendum
    if "procedure" in reading.cues and "proof" not in reading.cues:
        return False
    if "soft" in reading.source.cues or ("points_back" in reading.cues and "proof" not in reading.cues):
        return False
    if form in (Form.BINDS, Form.ORDER):
        return True
    if form is Form.PRESCRIBES:
        return reading.subject in (Subject.BID, Subject.NONE) or bool(reading.cues & {"proof", "bidding"})
    if form in (Form.ITEM, Form.ENTRY, Form.QUESTION):
        return not passage.row or bool(passage.row.ref)
    numbered = passage.row is not None and bool(passage.row.ref)
    return numbered and form in (Form.FRAGMENT, Form.STATEMENT)
