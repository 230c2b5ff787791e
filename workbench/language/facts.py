"""Judge whether a sentence contradicts a fact of the bid.

Rules find where the sentence speaks of the fact and compare values exactly. Whether a value that differs is given as
the fact's, or belongs to something else, is then weighed from what the rules and the wording show.
"""

from collections.abc import Iterable
from functools import cache, lru_cache

from workbench.language.fact_rivals import Rival, name_stems, rivals
from workbench.language.fact_values import main_values, readings, stated_for
from workbench.language.judgement import Judgement
from workbench.language.mentions import Mention, cue_stems, may_mention, mentions, stems_of, subject
from workbench.language.numerals import number_words
from workbench.language.rewordings import may_reword, own_field, rewordings
from workbench.language.setting import is_elsewhere
from workbench.language.standards import load_standards
from workbench.language.statements import read
from workbench.language.typed import ConditionKind
from workbench.language.vocabulary import stem

_FIGURES = (ConditionKind.NUMBER, ConditionKind.MONEY, ConditionKind.DURATION, ConditionKind.DATE)
_SILENT = Judgement(holds=True, reason="the sentence does not state this fact")
_ELSEWHERE = Judgement(holds=True, reason="the sentence speaks of another contract, party or case")


def judge_fact(fact: str, value: str, sentence: str) -> Judgement:
    """Whether the sentence is consistent with the fact. One that does not speak of the fact is."""
    ruled, found = rules_and_rivals(fact, value, sentence)
    if not found:
        return ruled
    likeliest = max(found, key=Rival.odds)
    if likeliest.odds() <= 0:
        return ruled if ruled.holds else _ELSEWHERE
    return _contradicted(fact, value, likeliest.words) if ruled.holds else ruled


def rules_and_rivals(fact: str, value: str, sentence: str) -> tuple[Judgement, list[Rival]]:
    """What the rules make of the sentence and, unless they find it agrees, each value that differs from the fact."""
    if fact_cues(fact, value).isdisjoint(stems_of(sentence)):
        return _SILENT, []
    if _is_a_figure(fact, value) and not _may_have_a_figure(sentence):
        return _SILENT, []
    ruled = _by_rule(fact, value, sentence)
    if ruled.holds and ruled not in (_SILENT, _ELSEWHERE):
        return ruled, []
    said = read(sentence, load_standards())
    return ruled, list(rivals(fact, value, said, objection="" if ruled.holds else ruled.reason))


def states_fact(fact: str, value: str, sentence: str) -> bool:
    """Whether the sentence speaks of the fact, and agrees with this value."""
    judgement = _by_rule(fact, value, sentence)
    return judgement.holds and judgement not in (_SILENT, _ELSEWHERE)


def may_state(fact: str, sentence: str) -> bool:
    """A quick test that nearly every sentence fails."""
    if fact_cues(fact).isdisjoint(stems_of(sentence)):
        return False
    return may_mention(subject(fact), sentence) or may_reword(subject(fact), sentence)


@lru_cache(maxsize=1024)
def fact_cues(fact: str, value: str = "") -> frozenset[str]:
    """A sentence with none of these stems does not speak of the fact, so a caller with many can skip it."""
    return subject(fact).telling | own_field(subject(fact)).core | name_stems(fact, value)


def _by_rule(fact: str, value: str, sentence: str) -> Judgement:
    if not may_state(fact, sentence):
        return _SILENT
    about, said = subject(fact), read(sentence, load_standards())
    verdict = _judge(fact, value, mentions(about, said))
    return _judge(fact, value, rewordings(about, said)) if verdict is _SILENT else verdict


def _judge(fact: str, value: str, found: Iterable[Mention]) -> Judgement:
    verdict = _SILENT
    for mention in found:
        if is_elsewhere(mention):
            verdict = _ELSEWHERE
            continue
        for stated, agrees in (each for agreed in readings(fact, value) for each in stated_for(mention, agreed)):
            if not agrees:
                return _contradicted(fact, value, stated)
            verdict = Judgement(holds=True, reason=f"{fact} is {value}, which agrees with {stated}")
    return verdict


def _contradicted(fact: str, value: str, stated: str) -> Judgement:
    return Judgement(holds=False, reason=f"{fact} is {value}; the sentence says {stated}")


@lru_cache(maxsize=1024)
def _is_a_figure(fact: str, value: str) -> bool:
    return any(main.kind in _FIGURES for main in main_values(readings(fact, value)[0]))


@lru_cache(maxsize=50_000)
def _may_have_a_figure(sentence: str) -> bool:
    """Most sentences have no number at all, and need no closer reading for a price or a date."""
    roots = stems_of(sentence)
    return not _figure_stems().isdisjoint(roots) or any(root[0].isdecimal() for root in roots)


@cache
def _figure_stems() -> frozenset[str]:
    return frozenset(map(stem, number_words())) | cue_stems("figures")
