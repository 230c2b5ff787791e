"""The drafter, architect and pricer write sections with a model. None touches a person's words or an accepted row."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import partial

from workbench.agents.engines.session import Answers
from workbench.agents.jobs.job import Job, Kept, OnBid
from workbench.agents.jobs.prose import Ask, Commission, Known, Prose, Quoted, writing_contract
from workbench.agents.runs import Agent
from workbench.commercial.knowledge.tables import patterns, style_guide
from workbench.commercial.prices import stored_price
from workbench.commercial.pricing.narrative import price_narrative
from workbench.decisions.entries import Role
from workbench.phrases import counted
from workbench.response.builds.draft import SectionKind
from workbench.response.drafter.composing import compose
from workbench.response.facts.register import bid_facts
from workbench.response.sections.answers import text_name
from workbench.response.sections.briefs import Permitted
from workbench.response.sections.outline import Planned
from workbench.response.sections.returns import Author, return_of
from workbench.response.sections.submitting import InBox, covered_rows
from workbench.response.sections.writing import Writing
from workbench.store.database import Database


def writer_of(writing: Writing, section: Planned) -> Agent | None:
    """People write the summary, and the assumptions are a list of facts."""
    if section.kind is SectionKind.PRICE and not section.rows:
        return Agent.PRICER
    if not (rows := covered_rows(writing, section)):
        return None
    technical = section.part is Role.SECURITY or 2 * sum(row.topic == "functionality" for row in rows) > len(rows)
    return Agent.ARCHITECT if technical else Agent.DRAFTER


def _free_sections(db: Database, bid: str, writing: Writing, agent: Agent) -> Iterator[tuple[Planned, set[str]]]:
    """With the rows that each text would answer. A text that someone removed stays removed."""
    written = db.execute("SELECT DISTINCT requirement FROM answers WHERE bid = $bid", bid=bid)
    ever = {row["requirement"] for row in written}
    for section in writing.outline:
        if writer_of(writing, section) is not agent:
            continue
        text, rows, own = writing.text_of(section), covered_rows(writing, section), writing.own.get(section.key)
        free = {row.id for row in rows if not row.accepted_by and (row.text_of or not row.answer)}
        whole = len(free) == len(rows) and not (own and own.accepted_by)
        if text:
            is_free = whole and text.origin.agent in (agent, Agent.DRAFTER) and not text.origin.saved_by
        else:  # the parts of one question are answered together, or left to whoever began
            separable = bool(free) and section.kind is SectionKind.REQUIREMENTS
            is_free = (whole or separable) and text_name(section.key) not in ever
        if is_free:
            yield section, free


def _commissions(db: Database, bid: str, box: InBox, agent: Agent) -> Iterator[tuple[Planned, Commission]]:
    price = stored_price(db, bid) if agent is Agent.PRICER else None
    if agent is Agent.PRICER and price is None:
        return
    # Many tenders forbid a price anywhere but in its own section.
    facts = [fact for fact in bid_facts(db, bid) if price or fact.owner != Agent.PRICER]
    style, known_ways = style_guide(db), patterns(db) if agent is Agent.ARCHITECT else ()
    for section, rows in _free_sections(db, bid, box.writing, agent):
        brief = box.briefing.brief(section)
        commitments = [one.commitment for one in brief.requirements] + [one.text for one in brief.commitments]
        yield (
            section,
            Commission(
                firm=brief.firm,
                client=brief.client,
                win_themes=brief.win_themes,
                style=style,
                facts=tuple(Known(key=fact.key, label=fact.label, value=fact.value) for fact in facts),
                patterns=known_ways,
                section=section.key,
                title=brief.title,
                criterion=f"{brief.criterion} {brief.weighting}".strip(),
                limits=brief.limits + (brief.limits_each if len(rows) == 1 else ()),
                requirements=tuple(
                    Ask(id=one.id, wording=one.wording, evidence=_quoted(p for p in brief.evidence if one.id in p.rows))
                    for one in brief.requirements
                    if one.id in rows
                ),
                other_evidence=_quoted(p for p in brief.evidence if rows and rows.isdisjoint(p.rows)),
                commitments=tuple(filter(None, commitments)),
                earlier_words=(price_narrative(price.quote),) if price else tuple(one.text for one in brief.reusable),
            ),
        )


def _quoted(passages: Iterable[Permitted]) -> tuple[Quoted, ...]:
    """In an order that no score or acceptance moves, so that the case stays the same."""
    usable = sorted((one for one in passages if one.usable), key=lambda one: (one.evidence_id, one.passage))
    return tuple(Quoted(record=one.evidence_id, title=one.title, passage=one.text) for one in usable)


def _cases(agent: Agent, on: OnBid) -> list[Commission]:
    with on.store.reading() as db:
        return [commission for _, commission in _commissions(db, on.bid, InBox(db, on.bid, None), agent)]


def _keep(agent: Agent, on: OnBid, db: Database, answers: Answers[Commission, Prose]) -> Kept:
    parts: dict[str, list[tuple[Commission, Prose]]] = defaultdict(list)
    for commission, prose in answers.replies():
        parts[commission.section].append((commission, prose))
    box, written, by_rules = InBox(db, on.bid, None), 0, 0
    for section, now in list(_commissions(db, on.bid, box, agent)):
        before, replies = box.writing.text_of(section), parts[section.key]
        is_empty_question = before is None and section.kind is SectionKind.QUESTION
        if _is_whole(now, [commission for commission, _ in replies]):
            returned = return_of(
                "\n".join(prose.draft.strip() for _, prose in replies),
                rows=[ask.id for ask in now.requirements],
                questions=[question for _, prose in replies for question in prose.questions],
                author=Author(agent=agent, model=answers.engine.model),
            )
            if before is None or before.text != "\n".join(returned.marked().strip().splitlines()):
                box.take(section, returned, None)
                written += 1
        elif is_empty_question and (returned := compose(box.briefing.brief(section))).draft:
            box.take(section, returned, None)
            by_rules += 1
    summary = f"Wrote {counted(written, 'section')}" + (f", and {by_rules:,} by rules" if by_rules else "")
    return Kept(written + by_rules, summary)


def _is_whole(now: Commission, answered: Sequence[Commission]) -> bool:
    """Whether the replies, perhaps to halves of it, answer all of the commission as it now stands."""
    asks = tuple(ask for part in answered for ask in part.requirements)
    return bool(answered) and answered[0].model_copy(update={"requirements": asks}) == now


def _job(agent: Agent, does: str) -> Job[Commission, Prose]:
    return Job(writing_contract(agent), does, partial(_cases, agent), partial(_keep, agent))


JOBS = (
    _job(Agent.ARCHITECT, "writes the answers on the solution, security and data"),
    _job(Agent.DRAFTER, "writes the answers to the other questions"),
    _job(Agent.PRICER, "puts the price narrative in the firm's style"),
)
