"""The plan in words, to start an answer from. Its dates and team size are fact marks, so they follow the plan."""

from workbench.commercial.planning.promises import START, TEAM, date_of
from workbench.commercial.planning.schedule import Plan
from workbench.response.sections.marks import fact_mark, quoted


def plan_narrative(plan: Plan) -> str:
    names = {slot.id: slot.name for slot in plan.slots}
    paragraphs = [f"We will start work on {fact_mark(START)}, with a team of {fact_mark(TEAM)}."]
    for milestone in plan.milestones:
        reaching = f"We will reach {quoted([milestone.name])} on {fact_mark(date_of(milestone.name))}."
        done = [names.pop(slot.id) for slot in plan.slots if slot.id in milestone.needs and slot.id in names]
        paragraphs.append(f"{reaching} By then we will complete {quoted(done)}." if done else reaching)
    for recurring, promise in ((False, "We will also deliver"), (True, "We will provide, year by year,")):
        if rest := [slot.name for slot in plan.slots if slot.id in names and slot.recurring is recurring]:
            paragraphs.append(f"{promise} {quoted(rest)}.")
    return "\n".join(paragraphs)
