"""The plan and the register of facts: it keeps to what people have promised there, and gives the rest."""

import math
from collections.abc import Sequence
from datetime import date

from workbench.commercial.knowledge.numbers import find_figure
from workbench.commercial.planning.schedule import MilestoneTerms, Plan, PlanTerms
from workbench.language.dates import find_dates
from workbench.phrases import long_date
from workbench.response.facts.kinds import FactKind
from workbench.response.facts.register import Fact, fact_key

START, TEAM = "Start date", "Team size"


def with_promises(terms: PlanTerms, facts: Sequence[Fact], last: str) -> PlanTerms:
    """Where the terms are silent, a fact that a person holds stands in. `last` names the last milestone."""
    held = {fact.key: fact.value for fact in facts if not fact.derived}

    def day(name: str) -> date | None:
        return next((mention.date for mention in find_dates(held.get(fact_key(name), ""))), None)

    listed = any(one.name.casefold() == last.casefold() for one in terms.milestones)
    milestones = (*terms.milestones, *(() if listed else (MilestoneTerms(name=last),)))
    team = find_figure(held.get(fact_key(TEAM), ""))
    return terms.model_copy(
        update={
            "start": terms.start or day(START) or day("Contract start"),
            "team_size": terms.team_size or (math.ceil(max(team.readings.values())) if team else None),
            "milestones": tuple(
                one.model_copy(update={"due": one.due or day(date_of(one.name))}) for one in milestones
            ),
        }
    )


def plan_facts(plan: Plan, terms: PlanTerms, facts: Sequence[Fact]) -> dict[str, tuple[str, FactKind]]:
    """Each fact's value and kind, by its name. What the planner only worked out never disputes a person's fact."""
    dates = {START: plan.start} | {date_of(one.name): one.day for one in plan.milestones}
    team = "1 person" if plan.team_size == 1 else f"{plan.team_size:,} people"
    given = {name: (long_date(day), FactKind.DATE) for name, day in dates.items()} | {TEAM: (team, FactKind.TEAM_SIZE)}
    signed = {START: terms.start, TEAM: terms.team_size} | {date_of(one.name): one.due for one in terms.milestones}
    held = {fact.key for fact in facts if not fact.derived}
    return {name: fact for name, fact in given.items() if signed.get(name) or fact_key(name) not in held}


def date_of(milestone: str) -> str:
    return f"{milestone[:100]} date"
