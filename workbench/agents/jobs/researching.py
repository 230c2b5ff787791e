"""The researcher's model reads the comparable past deals, and says what each teaches for this bid. It sees no price."""

from collections.abc import Iterator

from workbench.agents.engines.contract import Contract
from workbench.agents.jobs.advice import Note, advising
from workbench.agents.jobs.grounding import Reason, find_quote, stray_numbers
from workbench.agents.jobs.job import OnBid
from workbench.agents.runs import Agent
from workbench.commercial.research import research, researcher_context
from workbench.response.sections.outline import tender_brief
from workbench.tender.brief.items import Topic
from workbench.values import Frozen


class Deal(Frozen):
    id: str
    client: str
    title: str
    outcome: str
    reason: str
    why_comparable: tuple[str, ...]


class History(Frozen):
    client: str
    title: str
    criteria: tuple[str, ...]
    deals: tuple[Deal, ...]


class Lesson(Frozen):
    deal: str
    quote: str
    lesson: Reason


class Lessons(Frozen):
    lessons: tuple[Lesson, ...]


def check(history: History, found: Lessons) -> Iterator[str]:
    deals, of_the_bid = {deal.id: deal for deal in history.deals}, (history.title, *history.criteria)
    for lesson in found.lessons:
        if (deal := deals.get(lesson.deal)) is None:
            yield f"There is no deal “{lesson.deal}”."
        elif not find_quote(lesson.quote, deal.reason):
            yield f"The reason given for {deal.id} does not have the words “{lesson.quote}”."
        elif stray := stray_numbers(lesson.lesson, [deal.id, deal.title, deal.reason, *of_the_bid]):
            yield f"The lesson from {deal.id} says “{stray[0]}”, which is not in the data."


def _salvage(history: History, found: Lessons) -> Lessons:
    return Lessons(lessons=tuple(one for one in found.lessons if not any(check(history, Lessons(lessons=(one,))))))


def _cases(on: OnBid) -> list[History]:
    with on.store.reading() as db:
        context, brief = researcher_context(db, on.bid), tender_brief(db, on.bid)
    deals = tuple(
        Deal(**alike.deal.model_dump(mode="json", include=set(Deal.model_fields)), why_comparable=alike.why)
        for alike in research(context).comparable
        if alike.deal.reason
    )
    criteria = tuple(f"{item.label}: {item.value}" for item in brief.about(Topic.CRITERION))
    return [History(client=context.client, title=context.title, criteria=criteria, deals=deals)] if deals else []


def _notes(history: History, found: Lessons) -> Iterator[Note]:
    deals = {deal.id: deal for deal in history.deals}
    for lesson in found.lessons:
        deal = deals[lesson.deal]
        title = f"From {deal.title} for {deal.client} ({deal.outcome.replace('_', ' ')})"
        yield Note(subject=deal.id, title=title, text=f"{lesson.lesson} On record: “{lesson.quote}”")


CONTRACT = Contract(
    name="researcher",
    agent=Agent.RESEARCHER,
    context=History,
    reply=Lessons,
    check=check,
    salvage=_salvage,
    likely_tokens=1_500,
    most_tokens=8_000,
)
JOB = advising(CONTRACT, "draws lessons from comparable past deals", _cases, _notes)
