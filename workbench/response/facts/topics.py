"""Reading what sentences state about the things that a bid has only one of, such as its go-live date."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from workbench.language.facts import fact_cues, judge_fact, may_state, states_fact
from workbench.language.judgement import Judgement
from workbench.language.mentions import fact_words, stems_of, subject
from workbench.language.standards import load_standards
from workbench.language.statements import Statement, read
from workbench.language.typed import MONTH_SECONDS, Bound, Value
from workbench.language.vocabulary import phrases, section
from workbench.language.words import keys
from workbench.response.builds.draft import Answer, Draft, Sentence
from workbench.response.facts.kinds import VOCABULARY, FactKind, fits
from workbench.response.facts.register import fact_key
from workbench.response.facts.spans import Span, origin_end, span_of, span_of_value, with_steps_numbered
from workbench.response.rows.standing import Basis, RegisterRow

REMEMBERED = 200_000
_MOST_VALUES = 12  # in a sentence; one with more is a table or a list
_LONGEST_SENTENCE = 1_200
_BESIDE = 3  # words
_LOWEST_AVAILABILITY = 90
_SHORTEST_TERM = 2.5 * MONTH_SECONDS


class Topic(NamedTuple):
    label: str
    kind: FactKind
    measures: frozenset[str]


class Stated(NamedTuple):
    """The value that a sentence gives for a topic."""

    topic: Topic
    value: str  # in the sentence's own words
    meaning: tuple[object, ...]  # the same however it is spelled
    sentence: str  # as the judge can read it
    case: frozenset[str]  # words such as "critical" or "peak", which narrow what it holds for
    span: Span | None = None
    bound: Bound = Bound.EXACT
    names: frozenset[str] = frozenset()  # the sentence's other names, which may tell one system or site from another


class Said(NamedTuple):
    """A sentence of the draft, and where it stands."""

    section: str
    answer: Answer
    sentence: Sentence
    in_buyers_words: bool  # it only promises what the row asks, so a figure in it is a bar that a better one clears

    @property
    def words(self) -> str:
        return self.answer.wording if self.in_buyers_words else self.sentence.text

    @property
    def row(self) -> str:
        return self.answer.rows[0]


def said_in(draft: Draft, rows: Sequence[RegisterRow]) -> list[Said]:
    promised = {row.version for row in rows if row.basis is Basis.COMMITMENT}
    return [
        Said(part.title, answer, sentence, answer.requirement in promised)
        for part in draft.sections
        for answer in part.answers
        for sentence in answer.sentences
    ]


@lru_cache(maxsize=64)
def _by_cue(facts: tuple[tuple[str, str], ...]) -> dict[str, list[int]]:
    places: dict[str, list[int]] = {}
    for place, (label, value) in enumerate(facts):
        for cue in fact_cues(label, value):
            places.setdefault(cue, []).append(place)
    return places


def touching(facts: Iterable[tuple[str, str]], texts: Iterable[str]) -> Iterator[tuple[int, int]]:
    """The position of each text and of each fact, given by name and value, that it may speak of. Few pairs are."""
    by_cue = _by_cue(tuple(facts))
    for at, text in enumerate(texts) if by_cue else ():
        for place in sorted({place for cue in by_cue.keys() & stems_of(text) for place in by_cue[cue]}):
            yield at, place


@lru_cache(maxsize=REMEMBERED)
def judged(label: str, value: str, text: str) -> Judgement:
    """Remembered, so that after one fact or one answer changes only its own pairs are judged again."""
    return judge_fact(label, value, text)


@cache
def topics() -> tuple[Topic, ...]:
    listed = section("topics", VOCABULARY).items()
    return tuple(Topic(label, FactKind(kind), frozenset(measures)) for label, (kind, *measures) in listed)


@lru_cache(maxsize=1024)
def topic_of(label: str) -> Topic | None:
    """The topic that a fact is, under whatever name: "Launch date" is the go-live date."""
    return next((topic for topic in topics() if identity(topic.label) == identity(label)), None)


def identity(label: str) -> str:
    about = subject(label)
    return about.topic if about.topic and about.is_whole_topic else fact_key(label)


@lru_cache(maxsize=REMEMBERED)
def contradicts(label: str, value: str, text: str) -> str:
    """Why the firm's own sentence contradicts the fact, or "" if it does not."""
    span, topic = span_of_value(value), topic_of(label)
    stated = next((each for each in stated_in(text) if each.topic is topic), None) if topic else None
    if span and stated and stated.span:  # "month 4" against "week 30"
        return f"{label} is {value}; the sentence says {stated.value}" if span.misses(stated.span) else ""
    judgement = judged(label, value, stated.sentence if stated else text)
    return "" if judgement.holds else judgement.reason


def has(text: str, table: str, entry: str) -> bool:
    """Whether the text has a phrase of this entry of the vocabulary."""
    return any(phrases(table, entry, file=VOCABULARY).find(_keys(text)))


_keys = lru_cache(maxsize=1024)(keys)


@lru_cache(maxsize=REMEMBERED)
def speaks_of(label: str, text: str) -> bool:
    """A stricter test than the judge's own, for a buyer's words, which cover far more ground than a bid's."""
    if not may_state(label, text):
        return False
    topic = subject(label).topic
    if topic in section("never", VOCABULARY) and has(text, "never", topic):
        return False
    return topic not in section("needs", VOCABULARY) or has(text, "needs", topic)


@lru_cache(maxsize=REMEMBERED)
def stated_in(text: str) -> tuple[Stated, ...]:
    if len(text) > _LONGEST_SENTENCE:
        return ()
    near = (topics()[place] for _, place in touching(((topic.label, "") for topic in topics()), [text]))
    spoken_of = [topic for topic in near if speaks_of(topic.label, text)]
    return tuple(stated for topic in spoken_of if (stated := _stated(topic, with_steps_numbered(text))))


def _stated(topic: Topic, text: str) -> Stated | None:
    """Each value of the right measure is tried as the fact's. A sentence that gives two different ones gives none."""
    case, parts = _cues_in(text, "cases", topic), _cues_in(text, "parts", topic)
    if topic.kind is FactKind.PRICE_BASIS:
        bases = section("words", VOCABULARY)["price_bases"]
        left = [basis for basis in bases if judge_fact(topic.label, basis, text).holds]
        return Stated(topic, left[0], (left[0],), text, case, names=parts) if len(left) == 1 else None
    said = read(text, load_standards())
    values = [value for value in said.values if value.measure in topic.measures and not _is_denied(said, value)]
    found: dict[tuple[object, ...], Stated] = {}
    for value in values if len(said.values) <= _MOST_VALUES else ():
        words, meaning = _words_of(said, value), _meaning(said, value)
        if _is_likely(topic, said, value) and fits(topic.kind, words) and (plain := _saying(topic, said, value, words)):
            span = span_of(said, value) if topic.kind is FactKind.DATE else None
            words += f" after {said.quote(value.end + 1, end)}" if span and (end := origin_end(said, value)) else ""
            names = parts | _other_names(said, value)
            found.setdefault(meaning, Stated(topic, words, meaning, plain, case, span, value.bound, names))
    return next(iter(found.values())) if len(found) == 1 else None


def _cues_in(text: str, table: str, topic: Topic) -> frozenset[str]:
    name, line = subject(topic.label).topic, _keys(text)
    cues = phrases(table, name, file=VOCABULARY).find(line) if name in section(table, VOCABULARY) else ()
    return frozenset(" ".join(line[start:end]) for start, end, _ in cues)


def _saying(topic: Topic, said: Statement, value: Value, words: str) -> str:
    """A sentence in which the judge sees this value given for the topic, or "" if it is not given."""
    # "The price covers support in business hours" is about the price, and gives the hours all the same.
    beside = "support" in said.lower[max(0, value.start - _BESIDE) : value.end + 1]
    priced = topic.kind is FactKind.HOURS and has(said.text, "words", "pricing")
    if beside and priced and not has(said.text, "words", "extras"):
        return f"Support is available {words}."
    return said.text if states_fact(topic.label, words, said.text) else ""


def _meaning(said: Statement, value: Value) -> tuple[object, ...]:
    days = [(other.low, other.high) for other in said.values if other.measure == "days of the week"]
    detail = {"name": value.about, "hours of the day": tuple(days)}.get(value.measure)
    return value.measure, value.low, value.high, value.label, detail


def _is_likely(topic: Topic, said: Statement, value: Value) -> bool:
    if value.measure == "place":  # of "London, UK", the narrower
        beside = (other for other in said.values if abs(other.start - value.start) <= _BESIDE + 1)
        return not any(other.measure == "place" and value.label in other.about - {other.label} for other in beside)
    if topic.kind is FactKind.TEAM_SIZE:  # and no number of a law, a form or an attachment
        before = said.words[value.start - 1] if value.start else None
        return not before or (said.words[value.start].spaced and (value.start == 1 or before.text.islower()))
    if topic.kind is FactKind.DATE and value.measure == "time":
        return bool(origin_end(said, value))
    if subject(topic.label).topic == "term":
        return value.high >= _SHORTEST_TERM
    return value.measure != "percent" or value.low >= _LOWEST_AVAILABILITY


def _is_denied(said: Statement, value: Value) -> bool:
    """ "Never outside Canada" says Canada."""
    return bool(said.denied(value.start)) != ("outside" in said.lower[max(0, value.start - 3) : value.start])


def _words_of(said: Statement, value: Value) -> str:
    if value.measure == "hours of the day" and said.lower[value.start : value.end] in (["24", "hour"], ["24", "hours"]):
        return "24 hours a day"
    start, end = extent_of(said, value)
    return said.quote(start, end + counts_a_noun(said, value)).removesuffix(".")


def extent_of(said: Statement, value: Value) -> tuple[int, int]:
    """A value's words without "at least" or "within", and with the days that stand beside hours."""
    start, end = value.start, value.end
    if said.lower[start] != "between" and (limit := phrases("words", "limits", file=VOCABULARY).at(said.lower, start)):
        start = min(limit[0], end - 1)
    for days in said.values if value.measure == "hours of the day" else ():
        if days.measure == "days of the week" and -_BESIDE <= days.start - end <= _BESIDE:
            end = max(end, days.end)
        elif days.measure == "days of the week" and 0 <= start - days.end <= _BESIDE:
            start = days.start
    return start, end


def counts_a_noun(said: Statement, value: Value) -> bool:
    """As in "eight people", and not "a team of eight" or "eight skilled people"."""
    return (
        value.measure == "count" and len(value.about) == 1 and said.terms[value.end : value.end + 1] == [*value.about]
    )


def _other_names(said: Statement, value: Value) -> frozenset[str]:
    """Those that can say whose value it is: before it, or after "for", "of" or "at"."""
    names = (other for other in said.values if other.measure in ("name", "place") and other is not value)
    owning = (
        name
        for name in names
        if name.start < value.start or not {"for", "of", "at"}.isdisjoint(said.lower[name.start - 2 : name.start])
    )
    return frozenset(said.say(name).casefold() for name in owning) - fact_words("parties")
