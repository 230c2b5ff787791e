"""What the chair holds every reply to, whoever made it. Each function yields the faults, in words for its speaker."""

import re
from collections.abc import Iterable, Iterator
from decimal import Decimal
from typing import NamedTuple

from workbench.agents.jobs.grounding import stray_numbers
from workbench.agents.meeting.board import EstimateBody, Exhibit, MarginBody, RiskBody, SectionBody, Source
from workbench.agents.meeting.messages import (
    BEST_MARK,
    Case,
    Context,
    Hearing,
    Move,
    Objection,
    Reading,
    Rebuttal,
    Response,
    Review,
    Ruling,
    Score,
)
from workbench.response.builds.handed_in import count
from workbench.response.claims.finder import find_claim
from workbench.response.sections.marks import marked_sentences, unmarked

LONGEST_SPEECH = 1_500
LONGEST_PROPOSAL = 40_000
MOST_CITED = 8
_FIGURE = re.compile(r"\d+(?:[.,]\d+)*")
_AMOUNT = re.compile(r"[0-9]{1,7}(?:\.[0-9]{1,2})?")


class _Fact(NamedTuple):
    value: str


def spelled(body: SectionBody, marked: str) -> str:
    """Marked text as the buyer would read it."""
    return unmarked(marked, {key: _Fact(value) for key, value in body.facts})


def objection_faults(reading: Reading, objection: Objection) -> Iterator[str]:
    target = next((entry for entry in reading.entries if entry.key == objection.target), None)
    if target is None:
        yield "Its target is not an entry under review."
        return
    citable = [
        one
        for entry in (target, *reading.background)
        if target.key in (entry.key, entry.backs)
        for one in entry.exhibits
    ]
    yield from _citations(objection.cites, citable, needed=True)
    sources = [target.title, target.says, *(flag.next_action for flag in target.flags), *_words(citable)]
    yield from _speech(objection.claim, "claim", sources)
    yield from _speech(objection.resolution, "proposed resolution", sources)


def score_faults(reading: Reading, score: Score) -> Iterator[str]:
    if not any(entry.key == score.target and isinstance(entry.body, SectionBody) for entry in reading.entries):
        yield "A score's target is not a section under review."
    if not 0 <= score.mark <= BEST_MARK:
        yield f"A mark is from 0 to {BEST_MARK}."
    if not 0 < len(score.reason.strip()) <= LONGEST_SPEECH:
        yield "A score needs a short reason."


def review_faults(reading: Reading, review: Review) -> Iterator[str]:
    for place, objection in enumerate(review.objections, 1):
        yield from (f"Objection {place}: {fault}" for fault in objection_faults(reading, objection))
    for score in review.scores:
        yield from score_faults(reading, score)


def response_faults(hearing: Hearing, response: Response) -> Iterator[str]:
    move = response.move
    yield from _citations(response.cites, hearing.exhibits, needed=move in (Move.DEFEND, Move.REVISE))
    yield from _speech(response.text, "text", [*_sources(hearing), response.proposal[:LONGEST_PROPOSAL]])
    if move is Move.DEFEND and hearing.upheld:
        yield "The objection has been upheld, so revise or concede."
    if move is Move.ASK and any(said.move is Move.ASK for said in hearing.said):
        yield "A person has been asked once already."
    if move is Move.REVISE:
        yield from _proposal_faults(hearing, response.proposal)
    elif response.proposal:
        yield "Only a revision has a proposal."


def rebuttal_faults(hearing: Hearing, rebuttal: Rebuttal) -> Iterator[str]:
    yield from _citations(rebuttal.cites, hearing.exhibits, needed=rebuttal.move is Move.PRESS)
    yield from _speech(rebuttal.text, "text", _sources(hearing))


def ruling_faults(case: Case, ruling: Ruling) -> Iterator[str]:
    for ref, side, name in (
        (ruling.for_objection, case.for_objection, "critic"),
        (ruling.for_owner, case.for_owner, "owner"),
    ):
        if all(exhibit.ref != ref for exhibit in side):
            yield f"The ruling must name an exhibit that the {name} cited."
    yield from _speech(ruling.text, "reason", _sources(case))


def _proposal_faults(hearing: Hearing, proposal: str) -> Iterator[str]:
    body = hearing.entry.body
    amount = Decimal(proposal) if _AMOUNT.fullmatch(proposal) else None
    margin = next((entry.body for entry in hearing.background if isinstance(entry.body, MarginBody)), None)
    if not proposal.strip() or len(proposal) > LONGEST_PROPOSAL:
        yield f"A revision needs a proposal, of {LONGEST_PROPOSAL:,} characters at most."
    elif isinstance(body, EstimateBody) and body.tasks and body.check:
        low, high = min(body.tasks.low, body.check.low), max(body.tasks.high, body.check.high)
        if amount is None or not low <= amount <= high:
            yield f"Propose a bare number of days, from {low} to {high}."
    elif margin and margin.most_discount is not None:
        if amount is None or not margin.discount < amount <= margin.most_discount:
            yield "Propose a bare percentage of discount, above today's and within `most_discount`."
    elif isinstance(body, RiskBody):
        if len(proposal) > LONGEST_SPEECH and proposal != body.exception:
            yield "The exception is too long."
        if not body.exception or set(_FIGURE.findall(proposal)) != set(_FIGURE.findall(body.exception)):
            yield "An exception keeps every figure of the playbook's wording, and adds none."
    elif isinstance(body, SectionBody) and body.scored_answer:
        yield from _text_faults(hearing, body, proposal)
    else:
        yield "No agent may revise this entry. Defend it, concede, or ask a person."


def _text_faults(hearing: Hearing, body: SectionBody, proposal: str) -> Iterator[str]:
    """Whether a record bears its sentence out is for the gate, once a person has adopted the text."""
    given = [body.marked, *(one.text for one in hearing.exhibits if one.source is not Source.BINDING)]
    known = [sentence for text in given for sentence in marked_sentences(text)]
    new = [
        sentence for sentence in marked_sentences(proposal) if all(sentence.as_typed != one.as_typed for one in known)
    ]
    records = {record for sentence in known for record in sentence.evidence}
    if proposal.split() == body.marked.split():
        yield "The proposal changes nothing."
    if any(not records.issuperset(sentence.evidence) for sentence in new):
        yield "The proposal cites a record that is in neither the text nor the material."
    if any(not sentence.evidence and find_claim(spelled(body, sentence.text)) for sentence in new):
        yield "The proposal says what the firm has or has done, and cites no record for it."
    if any(not dict(body.facts).keys() >= set(sentence.facts) for sentence in new):
        yield "The proposal marks a fact that the bid does not have."
    sources = [*given, *(value for _, value in body.facts)]
    for number in stray_numbers(spelled(body, " ".join(sentence.text for sentence in new)), sources)[:MOST_CITED]:
        yield f"The proposal says “{number[:40]}”, which no exhibit or fact gives."
    for length in (count(spelled(body, proposal), limit) for limit in body.limits):
        if length.over:
            yield f"The proposal is over its limit, at {length}."


def _citations(refs: tuple[str, ...], citable: Iterable[Exhibit], *, needed: bool) -> Iterator[str]:
    if needed and not refs:
        yield "It cites nothing."
    if len(refs) > MOST_CITED:
        yield f"It may cite {MOST_CITED} exhibits at most."
    elif not {exhibit.ref for exhibit in citable}.issuperset(refs):
        yield "A citation does not resolve to an exhibit that its speaker was given."


def _speech(text: str, name: str, sources: Iterable[str]) -> Iterator[str]:
    if not text.strip():
        yield f"It has no {name}."
    elif len(text) > LONGEST_SPEECH:
        yield f"Its {name} is over {LONGEST_SPEECH:,} characters."
    elif (figures := set(_FIGURE.findall(text))) and (stray := figures - set(_FIGURE.findall(" ".join(sources)))):
        yield f"Its {name} has the figure {min(stray)[:40]}, which no exhibit gives."


def _sources(context: Context) -> list[str]:
    said = () if isinstance(context, Reading) else context.said
    own = [context.entry.title, context.entry.says] if isinstance(context, Hearing) else []
    resolution = [] if isinstance(context, Reading) else [context.objection.resolution]
    return [*own, *resolution, *_words(context.exhibits), *(f"{one.text} {one.proposal}" for one in said)]


def _words(exhibits: Iterable[Exhibit]) -> list[str]:
    return [f"{exhibit.label} {exhibit.text}" for exhibit in exhibits]
