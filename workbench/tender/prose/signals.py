"""Describe each passage by the signals from which the classifier judges whether it asks anything of the bidder."""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from functools import lru_cache
from itertools import pairwise

from workbench.tender.prose.context import Reading
from workbench.tender.prose.cues import vocabulary, word_class, words_of
from workbench.tender.prose.forms import ASKING, SILENT_ZONES, Form, form_of, is_certain
from workbench.tender.prose.grammar import Clause
from workbench.tender.prose.headings import Heading
from workbench.tender.prose.narrative import fact_kind
from workbench.tender.prose.parties import Subject
from workbench.tender.prose.passages import Passage
from workbench.tender.prose.verbs import Force

_WORDS_READ = 60
_SIGNS_OF_DUTY = frozenset(("limits", "often", "measures", "skills", "papers"))
_PLAINLY_ASKING = ASKING - {Form.ENTRY}  # entries are guesses, and must not vouch for one another


def signals(readings: Sequence[Reading]) -> list[set[str]]:
    """The names of the signals that each passage shows. Those that start with "w " are single words."""
    forms = {reading: form_of(reading) for reading in readings}
    under: dict[tuple[Heading, ...], list[bool]] = defaultdict(list)
    for reading, form in forms.items():
        if form not in (Form.FRAGMENT, Form.ENTRY):
            under[reading.passage.setting.headings].append(form in ASKING)
    measured = {_list_of(reading) for reading in readings if reading.passage.listed and reading.cues & _SIGNS_OF_DUTY}
    density = {headings: round(3 * (sum(asks) + 0.5) / (len(asks) + 1)) for headings, asks in under.items()}

    found = []
    for at, reading in enumerate(readings):
        form = forms[reading]
        if is_certain(reading, form):
            found.append({f"form certainly {form in ASKING}"})
            continue
        if _is_plain_prose(reading, form):  # the section's subject says nothing of such a sentence
            found.append({"plain prose", *_own(reading, form), *(f"cue {cue}" for cue in reading.cues)})
            continue
        near = [forms[other] for other in readings[max(0, at - 4) : at + 5] if other is not reading]
        shown = {*_own(reading, form), *_of_list(reading, form, forms)}
        if form is Form.ENTRY:
            shown.add(f"entry: list has a measure {_list_of(reading) in measured}")
        for signal in (
            f"density {density.get(reading.passage.setting.headings)}",
            f"asking near {sum(other in _PLAINLY_ASKING for other in near) // 2}",
            f"buyer near {min(2, near.count(Form.BUYER))}",
            f"after {forms[reading.previous] if reading.previous else None}",
            f"follows {forms[readings[at - 1]] in _PLAINLY_ASKING}",
            f"silent {bool(reading.zone & SILENT_ZONES)}",
            *(f"zone {zone}" for zone in reading.zone),
            *(f"within {zone}" for zone in reading.zones),
            *(f"cue {cue}" for cue in reading.cues),
        ):
            shown.update((signal, f"{form}: {signal}"))
        found.append(shown)
    return found


def _list_of(reading: Reading) -> Hashable:
    return reading.lead or reading.passage.setting.headings


def _is_plain_prose(reading: Reading, form: Form) -> bool:
    """A sentence in a paragraph with no modal verb, no work to do, no measure and no word of the bidder."""
    passage = reading.passage
    if form not in (Form.STATEMENT, Form.FRAGMENT) or passage.row or passage.items or not passage.text.endswith("."):
        return False
    if (passage.listed and not passage.is_clause) or reading.cues & _SIGNS_OF_DUTY or any(_verbal(passage, form)):
        return False
    if passage.text[0].isdigit():  # "4 metre strips along each wall."
        return False
    if reading.clause and (reading.clause.passive or reading.subject in (Subject.PRONOUN, Subject.PEOPLE)):
        return False
    return reading.parties.mentioned(passage.parse.words).isdisjoint((Subject.BIDDER, Subject.BID, Subject.PRODUCT))


def _own(reading: Reading, form: Form) -> Iterator[str]:
    passage, words = reading.passage, reading.passage.parse.words
    yield f"form {form}"
    yield f"{form}: length {min(len(words).bit_length(), 5)}"
    yield f"{form}: ends {passage.text[-1] if passage.text[-1] in '.:;' else None}"
    yield from (f"w {word}" for word in words[:_WORDS_READ] if word.isalpha())
    yield from (f"{form}: mentions {subject}" for subject in reading.parties.mentioned(words))
    if passage.parse.order:
        yield f"order {'asking' if passage.parse.order in word_class('asking') else 'doing'}"
    if form in (Form.FRAGMENT, Form.ORDER, Form.STATEMENT, Form.ITEM, Form.ENTRY):
        yield from _looks(reading, form)
        yield from _verbal(passage, form)
    for clause in passage.parse.clauses:
        if clause is reading.clause:
            yield from _of_clause(reading, clause, form)
        else:
            yield f"{'sub' if clause.subordinate else 'also'} {clause.force}"
            yield f"{'sub' if clause.subordinate else 'also'} {clause.force} {reading.actor(clause)}"


def _of_clause(reading: Reading, clause: Clause, form: Form) -> Iterator[str]:
    voice = f"passive by {reading.parties.subject(clause.agent)}" if clause.passive else "active"
    yield f"force {clause.force}"
    yield f"subject {reading.subject}"
    yield f"{form} by {reading.subject}"
    yield f"modal {clause.modal}"
    yield f"{form} by {reading.subject} in silence {bool(reading.zone & SILENT_ZONES)}"
    yield f"{clause.force} {reading.subject}"
    yield f"{clause.force} {voice}"
    yield f"{form} {voice}"
    yield f"{form} {clause.modal}"
    yield f"{form} negated {clause.negated}"
    yield f"w verb {clause.verb}"
    yield f"object {reading.parties.subject((clause.object,))}"
    if clause.subject:
        yield f"w head {clause.subject[-1].lower()}"
    if not word_class("doing").isdisjoint((clause.verb, clause.verb.removesuffix("d"), clause.verb.removesuffix("ed"))):
        yield f"{form} doing"
    if clause.passive and clause.verb in word_class("handling") and reading.subject is not Subject.PRODUCT:
        yield "the buyer's handling"
    # Work told as fact, as in "Floors are mopped daily", differs from the buyer's process by what it leaves unsaid.
    of_process = reading.cues & {"bidding", "information", "legal"} or reading.zone & {*SILENT_ZONES, "process"}
    if not of_process and Subject.BUYER not in reading.parties.mentioned(reading.passage.parse.words):
        yield f"{form}: of the work, {voice}"


def _looks(reading: Reading, form: Form) -> Iterator[str]:
    """How text with no modal verb is set, which tells an item from a title or a blank to fill."""
    passage = reading.passage
    long_words = [word for word in passage.text.split() if len(word) > 3]
    if all(not word[0].islower() for word in long_words):
        yield f"{form}: capitals"
    if passage.text[0].islower():
        yield f"{form}: lower case"
    if "…" in passage.text or "..." in passage.text or passage.text[0] in "<[(":
        yield "blank"
    if sum(map(str.isdigit, passage.parse.words)) * 3 > len(passage.parse.words):
        yield "figures"
    yield f"{form}: marked {passage.marked}"
    if reading.echoes_heading:
        yield "echoes a heading"


def _verbal(passage: Passage, form: Form) -> Iterator[str]:
    """Verbs in the style of notes: "Doors to be painted", "Supervises staff", "Painting of doors"."""
    for word, following in pairwise(passage.parse.words[:8]):
        if word == "to" and following in word_class("doing") and not passage.is_sentence:
            yield f"{form}: {'to be' if following == 'be' else 'to do'}"
    first = passage.parse.words[0] if passage.parse.words else ""
    if first.endswith("s") and first[:-1] in word_class("doing", "asking"):
        yield f"{form}: does"
    if first == "no":
        yield f"{form}: a ban"
    if ": " in passage.text[:40]:
        yield f"{form}: a label and its value"
    if first.endswith(("ing", "tion", "ment", "ance")):
        yield f"{form}: an activity"


@lru_cache(maxsize=1000)
def _kinds_of_table(header: str) -> set[str]:
    return vocabulary("table_words").names_in(words_of(header)) & {"asking_column", "telling_column", "price_column"}


def _of_entry(reading: Reading, forms: dict[Reading, Form]) -> Iterator[str]:
    lead = reading.governor or reading.lead
    if lead and lead.passage.announces:
        yield f"entry: led by {forms[lead]}"
        yield f"entry: lead asks {forms[lead] in _PLAINLY_ASKING}, in scope {'scope' in reading.zones}"
        yield f"entry: lead subject {lead.subject}"
        if lead.clause and lead.clause.force is Force.STATES:
            yield f"entry: lead narrates {bool(fact_kind(lead, lead.clause))}"
        yield from (f"entry: lead cue {cue}" for cue in lead.cues)
        yield from (f"w lead {word}" for word in lead.passage.parse.words[-12:] if word.isalpha())


def _of_list(reading: Reading, form: Form, forms: dict[Reading, Form]) -> Iterator[str]:
    """What a list item or table row takes from its lead-in, its fellows and its columns."""
    passage, governor = reading.passage, reading.governor
    place = "cell" if passage.row else "item" if passage.listed else "prose"
    shape = "sentence" if reading.stands_alone else "bare"
    yield f"{form}: in {place}"
    if place == "prose" and passage.text.endswith(".") and reading.previous:
        yield f"{form}: runs on from {forms[reading.previous] in _PLAINLY_ASKING}"
    if passage.items:
        yield f"{form}: introduces"
    if passage.row:
        yield from (f"w column {word}" for word in passage.column.lower().split())
        yield from (f"{shape} cell: {name}" for name in _kinds_of_table(passage.row.header))
        yield f"{shape} cell: id {bool(passage.row.ref)}"
        yield f"{shape} cell: marked {bool(passage.row.marks)}"
    if reading.lead and place != "prose":
        fellows = reading.lead.passage.items[:8]
        orders = sum(bool(fellow.parse.order) for fellow in fellows)
        yield f"{shape}: orders among fellows {round(2 * orders / (len(fellows) or 1))}"
    if form is Form.ENTRY:
        yield from _of_entry(reading, forms)
        return
    if not governor:
        yield f"{shape} {place}: no lead"
        return
    announces = governor.passage.announces
    yield f"{shape}: led by {forms[governor]}"
    yield f"{shape} {place}: led by {forms[governor]} {announces}"
    if shape == "bare":
        yield f"bare {place}: lead asks {forms[governor] in ASKING}"
        yield f"bare: lead subject {governor.subject}"
        yield from (f"bare: lead cue {cue}" for cue in governor.cues)
        yield from (f"w lead {word}" for word in governor.passage.parse.words[-12:] if word.isalpha())
