"""Read each figure, date, place or post holder in a sentence with the words that say what it is about."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cache, lru_cache
from itertools import takewhile
from typing import NamedTuple

from workbench.language.mentions import fact_words
from workbench.language.standards import load_standards
from workbench.language.statements import Statement, read
from workbench.language.typed import AMOUNTS, CEILINGS, FLOORS, Bound, ConditionKind, Value
from workbench.language.vocabulary import section, stem, terms, word_set
from workbench.language.words import keys

STEPS = ("month", "week", "day")  # "month 4", counted from the start
_FILE = "subjects"
_LONGEST_SENTENCE = 600
_MOST_FIGURES = 6  # a sentence with more is a table or a list
_ENDINGS, _SHORTEST_ROOT = ("ment", "at", "aci", "is", "i"), 5  # as the stemmer leaves them
_FROM = ("of", "from", "after", "following")
_POINTING, _PRONOUNS = ("this", "these", "those", "such"), ("it", "they", "he", "she")
_POST_REACH = 5  # words between a post and its holder
_SENSES_BEFORE = {"within": "deadline", "inside": "deadline", "in": "deadline", "for": "length", "after": "after"}
_SENSES_AFTER = {"before": "before", "ahead": "before", "prior": "before", "notice": "before", "old": "age"}


class Figure(NamedTuple):
    value: Value
    words: str
    subject: frozenset[str]  # the roots of the telling words around it
    narrowing: frozenset[str]  # those of them that qualify another, or name a case, a place or a stage
    cases: frozenset[str]  # those that make it another figure altogether: "first", "phase 2", "per site"
    modifiers: frozenset[tuple[str, str]]  # each of them that stands right before another, with that other
    origin: frozenset[str]  # those that say only what a time is counted from, or what a share is of
    aside: frozenset[str]  # the sentence's telling words that belong to no figure
    sense: str  # of a time: a deadline, a length, or "" if the sentence does not show
    name: str  # the subject in the sentence's own words
    firm: bool  # it is not supposed, and does not look back
    complete: bool  # the sentence can be understood alone: it is no item of a list, and points to nothing before it


@lru_cache(maxsize=50_000)
def root(term: str) -> str:
    """One form for a word, its synonyms and the words derived from it."""
    term = _same().get(term, term)
    bases = (term.removesuffix(ending) for ending in _ENDINGS if term.endswith(ending))
    return next((base for base in bases if len(base) >= _SHORTEST_ROOT), term)


@cache
def _same() -> dict[str, str]:
    groups = section("same", _FILE).items()
    return {terms([word])[0]: terms([label])[0] for label, words in groups for word in words}


@cache
def _listed(label: str) -> frozenset[str]:
    return frozenset(root(terms([word])[0]) for word in word_set("words", label, _FILE))


def telling(roots: Iterable[str]) -> frozenset[str]:
    weighty = frozenset(roots) - _listed("light") - {""}
    return weighty - _listed("whole") or weighty


@lru_cache(maxsize=50_000)
def labels_in(text: str) -> frozenset[str]:
    """Such as "lot 2" and "phase 1"."""
    return frozenset(term for term in read(text[:_LONGEST_SENTENCE], load_standards()).terms if " " in term)


def is_whole(subject: frozenset[str]) -> bool:
    return subject <= _listed("whole")


@lru_cache(maxsize=50_000)
def roots_of(text: str) -> frozenset[str]:
    """Without reading the text closely."""
    return frozenset(map(root, terms(keys(text))))


@lru_cache(maxsize=200_000)
def figures_in(text: str) -> tuple[Figure, ...]:
    if len(text) > _LONGEST_SENTENCE:
        return ()
    said = read(text, load_standards())
    values = [value for value in said.values if _is_a_figure(said, value)]
    if len(values) > _MOST_FIGURES:
        return ()
    scopes = [_scope(said, value, values) for value in values]
    spare = set(range(len(said.words))).difference(*scopes)
    aside = telling(root(said.terms[place]) for place in spare) | _listed("people") & roots_of(text)
    stated = zip((_affirmed(said, value) for value in values), scopes, strict=True)
    figures = (_figure(said, value, scope, aside) for value, scope in stated if value)
    return (*figures, *_post_holders(said))


def _is_a_figure(said: Statement, value: Value) -> bool:
    if said.cue(value.start, "examples") or _names_one(said, value):
        return False
    if value.kind is ConditionKind.PLACE:
        lead = said.before(value.start, 3)
        return said.key(value.end) == "based" or not {"in", "within", "from", "outside"}.isdisjoint(lead)
    if value.measure == "count":  # and no number of a form, a clause or a version
        return bool(value.about) or said.key(value.start - 1) in ("of", "is", "be") or value.bound is not Bound.EXACT
    return value.kind in (*AMOUNTS, ConditionKind.DATE, ConditionKind.HOURS) or value.measure in STEPS


def numbers_in(said: Statement) -> dict[int, str]:
    """A term for each number that tells one thing from its like, by its place."""
    return {value.start: f"number {value.low:g}" for value in said.values if _names_one(said, value)}


def _names_one(said: Statement, value: Value) -> bool:
    """ "Zone 2", and any other number that counts nothing and follows a telling word."""
    if value.measure != "count" or value.bound is not Bound.EXACT or not value.start:
        return False
    lead = value.start - 1
    return said.lower[lead] in word_set("words", "numbered", _FILE) or bool(said.terms[lead] and not value.about)


def _affirmed(said: Statement, value: Value) -> Value | None:
    """ "Never off for more than an hour" is at most an hour, and "never outside Canada" is Canada."""
    denied = bool(said.denied(value.start))
    if said.is_outside(value.start):
        return value if denied and value.kind is ConditionKind.PLACE else None
    if not denied:
        return value
    turned = {Bound.OVER: Bound.AT_MOST, Bound.UNDER: Bound.AT_LEAST}.get(value.bound)
    return replace(value, bound=turned) if turned else None


def _scope(said: Statement, value: Value, values: list[Value]) -> list[int]:
    """The value's part of the clause, with the parts that have no verb or figure of their own."""
    verbs = word_set("cues", "helping_verbs")
    own, clause = said.extent(said.part, value.start), said.extent(said.clause, value.start)
    places = list(own)
    leading = own.start == clause.start and verbs.isdisjoint(said.lower[own.start : own.stop])
    for part in dict.fromkeys(said.extent(said.part, place) for place in clause if place not in own):
        verb = next((place for place in part if said.lower[place] in verbs), None)
        figured = any(other.start in part and other.measure == value.measure for other in values)
        if (verb is None and not figured and (part.start < own.start or said.lower[part.start] != "and")) or (
            leading and not figured and said.lower[part.start] == ","
        ):
            places += part
        elif verb is not None and part.start < own.start and verbs.isdisjoint(said.lower[own.start : own.stop]):
            places += range(part.start, verb)  # the subject that both verbs share
    return sorted(places)


def _figure(said: Statement, value: Value, scope: list[int], aside: frozenset[str] = frozenset()) -> Figure:
    roots = {place: root(said.terms[place]) for place in scope if not value.start <= place < value.end}
    roots |= {place: number for place, number in numbers_in(said).items() if place in roots}
    if value.kind is ConditionKind.DURATION:  # a time is one to the end, unless the sentence says otherwise
        roots = {place: term for place, term in roots.items() if term != stem("complete")}
    if value.measure == "count" and roots.get(value.start - 1) in _listed("carrying"):
        del roots[value.start - 1]
    subject = telling(roots.values())
    if value.kind is ConditionKind.NUMBER and value.per and is_whole(subject):  # "40 tonnes a day"
        subject = frozenset({value.measure})
    places = [place for place in roots if roots[place] in subject]
    counted = range(value.end, value.end + len(value.about) * (value.measure == "count"))
    cases = {roots[p] for p in places if roots[p] in _listed("cases") or " " in roots[p]}
    if value.kind in (ConditionKind.NUMBER, ConditionKind.MONEY) and value.measure != "percent":
        cases |= {roots[p] for p in places if said.key(p - 1) in ("per", "each", "every", "/")}
    narrowing = {roots[p] for p in places if p in said.taken or _qualifies(said, p, places)}
    verbs = word_set("cues", "helping_verbs") | {"we"}
    return Figure(
        value,
        said.quote(value.start, min(len(said.words), max(value.end, counted.stop))).removesuffix("."),
        subject,
        frozenset(narrowing | cases),
        frozenset(cases),
        frozenset((roots[p], roots[p + 1]) for p in places if p + 1 in places and said.key(p - 1) not in verbs),
        frozenset(roots[p] for p in _origin(said, value) if p in places)
        - {roots[p] for p in places if p < value.start},
        aside - subject,
        _sense(said, value),
        " ".join(dict.fromkeys(said.words[place].text for place in places)) or "output",
        word_set("words", "unsure", _FILE).isdisjoint(key for p, key in enumerate(said.lower) if p not in said.taken),
        _is_complete(said),
    )


def _origin(said: Statement, value: Value) -> Iterable[int]:
    """The words of "within a week of award", or of "60% of the waste"."""
    counted = value.measure == "percent" or (value.kind is ConditionKind.DURATION and value.bound in CEILINGS)
    if not counted or said.key(value.end) not in _FROM:
        return ()
    ends = word_set("cues", "helping_verbs") | word_set("words", "narrowing", _FILE) | {",", "we", "within"}
    return takewhile(lambda place: said.lower[place] not in ends, range(value.end + 1, len(said.words)))


def _is_complete(said: Statement) -> bool:
    verbs = word_set("cues", "helping_verbs") - {"we", *_PRONOUNS}
    pointed = (root(term) for key, term in zip(said.lower, said.terms[1:], strict=False) if key in _POINTING)
    if said.lower[0] in verbs or said.lower[0] in _PRONOUNS or set(pointed) - _listed("whole") - {"tender", "offer"}:
        return False
    listed = said.values[0].start == 0 or ":" in said.lower or said.lower[-1] != "."
    return not listed or not verbs.isdisjoint(said.lower)


def _qualifies(said: Statement, place: int, subject: list[int]) -> bool:
    lead = place - 1 - (said.key(place - 1) in ("the", "a", "an", "our", "your", "all", "any"))
    placed = said.key(lead) in word_set("words", "narrowing", _FILE) and said.key(lead) not in ("each", "every")
    compound = place + 1 in subject or (bool(said.terms[place + 1 : place + 2] != [""]) and place + 2 in subject)
    return placed or compound or lead in subject


def _sense(said: Statement, value: Value) -> str:
    if value.kind is not ConditionKind.DURATION:
        return ""
    after = next((key for key in said.lower[value.end : value.end + 2] if key.isalpha()), "")
    lead = said.lower[value.start] if said.lower[value.start] in _SENSES_BEFORE else said.key(value.start - 1)
    lasting = stem(lead) == "last" or (lead in ("a", "an", "the") and value.bound is Bound.EXACT)
    return _SENSES_AFTER.get(after) or ("length" if lasting else _SENSES_BEFORE.get(lead, ""))


def _post_holders(said: Statement) -> Iterator[Figure]:
    """ "Our site manager will be Robin Vale", and "Robin Vale will act as site manager"."""
    posts = [
        place for place, key in enumerate(said.lower) if key in fact_words("roles") and said.key(place - 1) != "will"
    ]
    names = [v for v in said.values if v.measure == "name" and len(v.about) > 1 and v.end - 1 not in posts]
    if len(posts) != 1 or len(names) != 1 or said.denied(names[0].start):
        return
    name, first = names[0], posts[0]
    while first and said.terms[first - 1] and first != name.end and root(said.terms[first - 1]) not in _listed("light"):
        first -= 1
    between = range(name.end, first) if name.start < first else range(posts[0] + 1, name.start)
    linked = {said.lower[place] for place in between} & {"is", "be", "as", ","}
    if linked and len(between) <= _POST_REACH and not telling(root(said.terms[place]) for place in between):
        post = range(first, posts[0] + 1)
        rest = (p for p in range(max(name.end, post.stop), len(said.words)) if said.key(p) in ("for", "at", "of", "in"))
        whose = [place for start in list(rest)[:1] for place in range(start, min(start + 4, len(said.words)))]
        figure = _figure(said, name, [*post, *whose])
        subject = figure.subject | {root(said.terms[place]) for place in post}
        sole = first == 0 or said.key(first - 1) not in ("a", "an")
        yield figure._replace(
            subject=subject, cases=subject, name=said.quote(first, post.stop), firm=figure.firm and sole
        )


def is_bounded(value: Value) -> bool:
    return value.bound in FLOORS or value.bound in CEILINGS
