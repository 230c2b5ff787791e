"""What each role puts on the board, from the bid as it stands."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from workbench.agents.meeting.board import Entry, EstimateBody, Figure, Kind, Listing, RiskBody, Source
from workbench.agents.meeting.exhibits import Sheet, checks_of
from workbench.agents.meeting.tabling_price import price_entries, research_entry
from workbench.agents.meeting.tabling_sections import section_entries
from workbench.agents.runs import Agent
from workbench.checks.findings import Listed, report
from workbench.checks.section_states import section_states
from workbench.commercial.contract.register import RegisterRisk, risk_register
from workbench.commercial.estimating.methods import SubEstimate, spell
from workbench.commercial.estimating.reconciling import Estimate, Standing
from workbench.commercial.planning.plans import Planning, planning
from workbench.commercial.prices import costing
from workbench.commercial.research import research, researcher_context
from workbench.decisions.entries import Role
from workbench.phrases import counted, short_date
from workbench.response.sections.writing import bid_writing
from workbench.store.database import Database

MOST_CLAUSES = 3


def gather_board(db: Database, bid: str) -> list[Entry]:
    """Needs a current build."""
    writing, costs, states = bid_writing(db, bid), costing(db, bid), section_states(db, bid)
    found = research(researcher_context(db, bid))
    on_sections = {finding.id for state in states for finding in state.findings}
    about: dict[str, list[Listed]] = defaultdict(list)
    for finding in report(db, bid).blockers:
        name = next((name for name in ("price", "plan", "elsewhere") if finding.check in checks_of(name)), "register")
        if name != "register" or finding.id not in on_sections:
            about[name].append(finding)
    return [
        *(_risk(risk) for risk in risk_register(db, bid).risks if risk.matters or risk.blocks),
        *map(estimate_entry, costs.estimates),
        *price_entries(db, bid, costs, writing.tender, found, about["price"]),
        *_plan(planning(db, bid, costs.estimates), about["plan"]),
        *research_entry(found),
        _register(about["register"]),
        *section_entries(db, bid, writing, states),
    ]


def _risk(risk: RegisterRisk) -> Entry:
    sheet = Sheet(f"risk:{risk.id}")
    for place, clause in enumerate(risk.clauses[:MOST_CLAUSES], 1):
        sheet.add(f"clause-{place}", Source.TENDER, clause.where, clause.text)
    stance = "Unlimited liability" if risk.unlimited else risk.stance.label
    sheet.add("stance", Source.BINDING, "Against the legal playbook", f"{risk.title}: {risk.stance.label.lower()}.")
    sheet.add("exception", Source.POLICY, "The playbook's exception", risk.exception)
    return sheet.entry(
        Agent.RISK,
        risk.owner_role,
        title=risk.title,
        says=f"{stance}. {risk.ruling or risk.state}.",
        version=risk.version,
        body=RiskBody(
            undecided=risk.blocks, unlimited=risk.unlimited, stance=risk.stance.label, exception=risk.exception
        ),
    )


def estimate_entry(estimate: Estimate) -> Entry:
    package, tasks, check = estimate.package, estimate.bottom_up, estimate.check
    sheet = Sheet(f"estimate:{package.id}")
    sheet.add("gap", Source.WORKING, "The estimates compared", " ".join(estimate.explanation))
    if tasks:
        sheet.add("tasks", Source.WORKING, "The tasks", _ranged(tasks))
    if check:
        label = f"{check.person}'s estimate" if check.person else "Past deals"
        sheet.add("check", Source.PERSON if check.person else Source.TEXT, label, _ranged(check))
        for place, one in enumerate(check.analogues, 1):
            sheet.add(f"deal-{place}", Source.HISTORY, "A past deal", one.why)
    slips = "; ".join(f"{one.task}, by {spell(one.days)} days" for one in estimate.drivers)
    sheet.add("drivers", Source.WORKING, "The tasks that could slip most", slips and f"{slips}.")
    signed = f" by {estimate.settlement.person}" if estimate.settlement else ""
    compared = estimate.standing in (Standing.AGREE, Standing.DISAGREE)
    standing = f"Its estimates {estimate.standing}" if compared else estimate.standing.label + signed
    return sheet.entry(
        Agent.ESTIMATOR,
        Role.DELIVERY,
        title=package.title,
        says=f"{spell(estimate.days)} days. {standing}.",
        version=estimate.version,
        untraced=(f"its days are not settled. {estimate.explanation[0]}",) if estimate.standing.is_open else (),
        body=EstimateBody(
            disagree=estimate.standing is Standing.DISAGREE,
            tasks=_figure(tasks),
            check=_figure(check),
            deals=len(check.analogues) if check else 0,
        ),
    )


def _figure(one: SubEstimate | None) -> Figure | None:
    return Figure(low=one.low, days=one.days, high=one.high) if one else None


def _ranged(one: SubEstimate) -> str:
    return f"{spell(one.days)} days, in a range of {spell(one.low)} to {spell(one.high)}. {one.how}"


def _plan(held: Planning, findings: Sequence[Listed]) -> Iterator[Entry]:
    if (plan := held.plan) is None:
        return
    sheet = Sheet("plan", findings)
    dates = "; ".join(f"{one.name} on {short_date(one.day)}" for one in plan.milestones)
    sheet.add("milestones", Source.WORKING, "The milestones", dates)
    end = f", and reaches {plan.final.name} on {short_date(plan.final.day)}" if plan.final else ""
    says = f"A team of {plan.team_size} starts on {short_date(plan.start)}{end}."
    yield sheet.entry(Agent.PLANNER, Role.DELIVERY, title="The plan", says=says, body=Listing(kind=Kind.PLAN))
    if held.staffing and (short := held.staffing.shortfalls):
        sheet = Sheet("staffing")
        lacking = "; ".join(f"{one.role}, {one.days:.0f} days for {one.package} by {one.month:%b %Y}" for one in short)
        sheet.add("short", Source.RECORD, "What the resourcing plan lacks", f"{lacking}.")
        says = f"{counted(len(short), 'shortfall')}."
        yield sheet.entry(
            Agent.PLANNER, Role.DELIVERY, title="Resourcing", says=says, body=Listing(kind=Kind.STAFFING), backs="plan"
        )


def _register(findings: Sequence[Listed]) -> Entry:
    says = f"{counted(len(findings), 'blocker')}, besides those on other entries."
    return Sheet("register", findings).entry(
        Agent.COMPLIANCE_REVIEWER,
        Role.BID_LEAD,
        title="The rest of the bid",
        says=says,
        body=Listing(kind=Kind.REGISTER),
    )
