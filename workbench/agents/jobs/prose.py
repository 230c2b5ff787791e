"""The contract that every writing role shares: a commission goes out, and marked prose that keeps to it comes back."""

from collections.abc import Iterator

from workbench.agents.engines.contract import Contract
from workbench.agents.jobs.grounding import Reason, find_quote, stray_numbers
from workbench.agents.runs import Agent
from workbench.commercial.knowledge.rows import Pattern, StyleRule
from workbench.language.claims import judge_claim
from workbench.language.words import keys
from workbench.response.builds.handed_in import count
from workbench.response.claims.finder import claimed_part, find_claim
from workbench.response.claims.kinds import FIGURE
from workbench.response.drafter.composing import MOST_QUESTIONS
from workbench.response.facts.assumptions import assuming_words
from workbench.response.sections.marks import Marked, marked_sentences, one_a_line, unmarked
from workbench.response.sections.returns import LONGEST_TEXT
from workbench.tender.brief.items import Limit
from workbench.values import Frozen

_WORTH_KEEPING = 2 / 3  # of a draft's sentences


class Quoted(Frozen):
    record: str
    title: str
    passage: str


class Ask(Frozen):
    id: str
    wording: str
    evidence: tuple[Quoted, ...]  # approved and current


class Known(Frozen):
    key: str
    label: str
    value: str


class Commission(Frozen):
    """The part of a section's brief that its writer needs."""

    firm: str
    client: str
    win_themes: tuple[str, ...]
    style: tuple[StyleRule, ...]
    facts: tuple[Known, ...]
    patterns: tuple[Pattern, ...]  # for the architect alone

    section: str
    title: str
    criterion: str
    limits: tuple[Limit, ...]
    requirements: tuple[Ask, ...]
    other_evidence: tuple[Quoted, ...]  # accepted for related rows, or added by the section's owner
    commitments: tuple[str, ...]  # that their owners have accepted
    earlier_words: tuple[str, ...]  # answers accepted before, or the rules' price narrative


class Prose(Frozen):
    draft: str  # llama.cpp silently drops a whole schema that has a long `max_length`
    questions: tuple[Reason, ...]


def check(commission: Commission, prose: Prose) -> Iterator[str]:
    if len(prose.draft) > LONGEST_TEXT or len(prose.questions) > MOST_QUESTIONS:
        yield f"Write far less, and ask at most {MOST_QUESTIONS} questions."
        return
    sentences = list(marked_sentences(prose.draft))
    if not sentences:
        yield "The draft is empty."
    for sentence in sentences:
        yield from (f"{fault}: “{sentence.text}”" for fault in _faults(commission, sentence))
    facts = {fact.key: fact for fact in commission.facts}
    for limit in commission.limits:
        if (length := count(unmarked(prose.draft, facts), limit)).over:
            yield f"The draft is too long: {length}."
    if not commission.requirements:  # it was only to be reworded
        for key in sorted(_facts_in("\n".join(commission.earlier_words)) - _facts_in(prose.draft)):
            yield f"The draft has lost [fact:{key}]."


def _facts_in(text: str) -> set[str]:
    return {key for sentence in marked_sentences(text) for key in sentence.facts}


def _faults(commission: Commission, sentence: Marked) -> Iterator[str]:
    facts = {fact.key: fact for fact in commission.facts}
    quoted = [*(one for ask in commission.requirements for one in ask.evidence), *commission.other_evidence]
    cited = list(dict.fromkeys(one.passage for one in quoted if one.record in sentence.evidence))
    if outside := [record for record in sentence.evidence if all(record != one.record for one in quoted)]:
        yield f"It cites {outside[0]}, which is not in the evidence"
    elif unknown := [key for key in sentence.facts if key not in facts]:
        yield f"There is no fact {unknown[0]}"
    else:
        said, asked = sentence.spelled_out(facts), [ask.wording for ask in commission.requirements]
        reworded = () if asked else commission.earlier_words
        sources = [*asked, *cited, *commission.commitments, *reworded, commission.firm, commission.client]
        for number in stray_numbers(said, [*sources, *(fact.value for fact in commission.facts)]):
            yield f"“{number}” is in no fact, requirement or passage that the sentence cites"
        yield from _unproved(commission, sentence, said, cited)
        if not sentence.facts and assuming_words(said, " ".join(asked), cited=bool(cited)):
            yield "It rests on an assumption that is not among the facts. Ask it as a question"
    for rule in commission.style:
        if find_quote(rule.avoid, sentence.text):
            yield f"The style guide rules out “{rule.avoid}”"


def _unproved(commission: Commission, sentence: Marked, said: str, cited: list[str]) -> Iterator[str]:
    """The gate would find the same, but by then the model could no longer put it right."""
    firm = commission.firm
    if cited:
        judged = [judge_claim(part, "\n".join(cited), firm=firm) for part in (said, claimed_part(said, firm))]
        if not any(judgement.holds for judgement in judged):
            yield f"The passage does not bear it out ({judged[0].reason.rstrip('.')})"
        return
    masked = sentence.spelled_out({fact.key: fact.model_copy(update={"value": FIGURE}) for fact in commission.facts})
    theirs = frozenset(key for ask in commission.requirements for key in keys(ask.wording) if key[0].isdigit())
    if claimed := find_claim(masked, firm, theirs):
        yield f"It states {claimed}, and cites no evidence"


def _salvage(commission: Commission, prose: Prose) -> Prose:
    """Without the sentences at fault, if they are few."""
    sentences, kept, opens = list(marked_sentences(prose.draft)), [], False
    for sentence in sentences:
        opens = opens or sentence.starts_paragraph
        if not any(_faults(commission, sentence)):
            kept.append(sentence.model_copy(update={"starts_paragraph": opens}))
            opens = False
    return prose.model_copy(update={"draft": one_a_line(kept) if len(kept) >= _WORTH_KEEPING * len(sentences) else ""})


def writing_contract(agent: Agent) -> Contract[Commission, Prose]:
    return Contract(
        name=agent,
        agent=agent,
        context=Commission,
        reply=Prose,
        check=check,
        also_told=("writing",),
        shared=("firm", "client", "win_themes", "style", "facts", "patterns"),
        divisible="requirements",
        salvage=_salvage,
        likely_tokens=2_500,
        most_tokens=16_000,
    )
