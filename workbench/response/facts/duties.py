"""Reading a plan's sentences: which are milestones, and which say what the client must do."""

from functools import lru_cache

from workbench.language.mentions import fact_words, stems_of
from workbench.language.standards import load_standards
from workbench.language.statements import Statement, read
from workbench.language.vocabulary import phrases, section, stems, terms
from workbench.language.words import keys
from workbench.response.builds.draft import Sentence, Voice
from workbench.response.facts.kinds import STEPS, VOCABULARY
from workbench.response.facts.register import Fact
from workbench.response.facts.spans import span_of, with_steps_numbered
from workbench.response.facts.topics import REMEMBERED

_NEAR = 4  # words between a party and its verb
_POSSESSIVES = (("your",), ("the",), ("their",), ("its",), ("'s",))
_MOST_OF_IT = 0.6  # the share of a fact's terms that a sentence needs, to be stating it


@lru_cache(maxsize=16)
def _stems(table: str, entry: str) -> frozenset[tuple[str, ...]]:
    return frozenset(map(stems, section(table, VOCABULARY)[entry]))


def _places(line: tuple[str, ...], table: str, entry: str) -> list[range]:
    """Where a phrase of the entry stands among these stems, so in any inflection."""
    wanted = _stems(table, entry)
    return [range(at, at + n) for at in range(len(line)) for n in (1, 2, 3) if line[at : at + n] in wanted]


def asks_for_a_plan(text: str) -> bool:
    return bool(_places(stems(text), "words", "plans"))


def is_milestone(sentence: Sentence) -> bool:
    """It promises a stage of the work at a time. What the firm did on an earlier contract is no milestone."""
    return sentence.voice is not Voice.CLAIM and _dates_a_stage(sentence.text)


@lru_cache(maxsize=REMEMBERED)
def _dates_a_stage(text: str) -> bool:
    if not any(stems_of(text).issuperset(phrase) for phrase in _stems("words", "milestones")):
        return False
    return _names_a_day(text) and bool(_places(stems(text), "words", "milestones"))


def is_scheduled(sentence: Sentence) -> bool:
    """It puts anything on the calendar, whether or not that is one of the usual stages."""
    return is_milestone(sentence) or (sentence.voice is not Voice.CLAIM and _names_a_day(sentence.text))


@lru_cache(maxsize=REMEMBERED)
def _names_a_day(text: str) -> bool:
    said = read(with_steps_numbered(text), load_standards())
    return any(_is_a_day(said, at) for at in range(len(said.values)))


def _is_a_day(said: Statement, at: int) -> bool:
    value = said.values[at]
    within_a_year = value.measure == "date" and value.high - value.low < 100  # a bare year is often a standard's
    return within_a_year or value.measure in STEPS - {"year"} or span_of(said, value) is not None


@lru_cache(maxsize=REMEMBERED)
def states_client_duty(text: str, buyer: frozenset[str] = frozenset()) -> bool:
    """As in "the Council will name a product owner" and "we need test accounts from you". `buyer` holds stems."""
    line = stems(text)
    clients = [
        *_places(line, "duties", "client"),
        *(range(at, at + 1) for at, root in enumerate(line) if root in buyer),
    ]
    if not clients:
        return False
    if _places(line, "duties", "named"):
        return True
    needs, verbs = _places(line, "duties", "needed"), _places(line, "duties", "does")
    needs = [need for need in needs if line[need.start - 1 : need.start] not in _POSSESSIVES]  # "your needs"
    obliged = _places(line, "duties", "obliged")
    acts = [verb for verb in verbs if _is_an_act(keys(text), verb)]
    for client in clients:
        if any(0 <= client.start - need.stop <= 2 * _NEAR for need in needs):
            return True
        if line[client.start - 2 : client.start].count("by") and any(0 < client.start - v.stop <= 2 for v in verbs):
            return True  # "will be supplied by the Council"
        subject = line[: client.start] in ((), ("the",))
        verb = next((verb for verb in acts if 0 <= verb.start - client.stop < _NEAR), None)
        if subject and verb and {"we", "will", "is", "are", "can"}.isdisjoint(line[client.stop : verb.start]):
            return True  # "Your team provides the extract"
        starts = [must.stop for must in obliged if 0 <= must.start - client.stop <= _NEAR - 1]
        if "we" not in line[client.stop : min(starts, default=0)] and any(
            0 <= verb.start - start <= 1 for start in starts for verb in acts
        ):
            return True
    return False


def _is_an_act(said: tuple[str, ...], verb: range) -> bool:
    """ "Appointments" has the stem of "appoint", and a buyer that "needs accurate bills" has nothing to do."""
    word = said[verb.start].removesuffix("s")
    if word == "need":
        return said[verb.stop : verb.stop + 1] == ("to",)
    return not word.endswith(("ment", "tion", "ance", "al", "er", "ery")) or word == "deliver"


def buyer_gives(text: str, buyer: frozenset[str]) -> str:
    """In a tender, the thing that the work waits on: "access" in "The Authority will provide access to its sites"."""
    lower = keys(text)
    if len(lower) < 2 * _NEAR or {"not", "no", "if", "may", "?"} & set(lower) or lower[-1] != ".":
        return ""
    must = next((at for at, key in enumerate(lower[: 2 * _NEAR]) if key in ("will", "shall")), 0)
    gives = phrases("duties", "gives", file=VOCABULARY).at(lower, must + 1) if must else None
    line = stems(text)
    usual = _stems("duties", "client") - _stems("duties", "either_party")
    alone = must < 2 or lower[must - 2] in ("the", ",")  # and not "an officer of the Council" or "each State"
    alone = alone and (must < 3 or lower[must - 3] not in fact_words("prepositions") | {"by", "and", "or"})
    party = must and alone and (line[must - 1] in buyer or (line[must - 1],) in usual)
    if not (gives and party) or _places(line, "duties", "procedure"):
        return ""
    given = slice(gives[0], gives[0] + 3 * _NEAR)
    return next((" ".join(lower[given][at.start : at.stop]) for at in _places(line[given], "duties", "inputs")), "")


@lru_cache(maxsize=REMEMBERED)
def telling_terms(text: str) -> frozenset[str]:
    return frozenset(term for term in terms(keys(text)) if term.isalpha()) - _common()


@lru_cache(maxsize=1)
def _common() -> frozenset[str]:
    return frozenset(term for word in section("words", VOCABULARY)["common"] for term in terms(keys(word)))


def tells(sentence: Sentence, fact: Fact) -> bool:
    """Whether the sentence puts an assumption or a dependency to the buyer, by citing it or in much the same words."""
    wanted = telling_terms(fact.value)
    if any(key == fact.key for key, _ in sentence.facts):
        return True
    shared = len(wanted & telling_terms(sentence.text))
    if not wanted or shared < _MOST_OF_IT * len(wanted):
        return False
    # A sentence about the same work has many of the same words, and yet does not say that anything depends on it.
    hedged = _places(stems(sentence.text), "duties", "needed") or _places(stems(sentence.text), "words", "supposing")
    return bool(hedged) or states_client_duty(sentence.text) or fact.value.casefold() in sentence.text.casefold()


def rests_on(milestone: str, assumption: Fact) -> bool:
    """Both name the same stage of the work, or they share a telling word."""
    words = f"{assumption.label}. {assumption.value}"
    return bool(telling_terms(milestone) & telling_terms(words) or _stages(milestone) & _stages(words))


def _stages(text: str) -> set[tuple[str, ...]]:
    line = stems(text)
    named = {line[at.start : at.stop] for at in _places(line, "words", "milestones")}
    going_live = _stems("words", "going_live")
    return {("live",) if stage in going_live else stage for stage in named - _stems("words", "bare_milestones")}
