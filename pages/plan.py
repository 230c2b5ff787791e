"""Plan: the work packages on a calendar with milestones, and against who is free across the firm's bids."""

from collections.abc import Callable, Sequence
from functools import partial

import pandas as pd
import streamlit as st

from workbench.checks.findings import Severity
from workbench.commercial.planning.plans import PLANNING
from workbench.commercial.planning.schedule import Plan
from workbench.commercial.planning.staffing import Load, Staffing
from workbench.decisions.rights import Restriction
from workbench.response.sections.marks import unmarked
from workbench.web.links import page_link
from workbench.web.look import DATE_INPUT, day, plain, show_tabs, tinted
from workbench.web.plan_charts import show_load, show_timeline
from workbench.web.tables import date_column
from workbench.web.visit import as_shown, attempt, current_visit, fresh_key
from workbench.web.working import working

ALL_ROLES = "All roles"


def show_figures(plan: Plan) -> None:
    final, finish = plan.final, plan.tender.finish
    first, second, third, fourth = st.columns(4)
    first.metric("Start", day(plan.start))
    second.metric(plain(final.name) if final else "Go-live", day(final.day) if final else "None")
    said = plain(f"{finish.source.where}: {finish.source.quote}") if finish else None
    third.metric("The tender's date", day(finish.day) if finish else "None found", help=said)
    fourth.metric("Team size", plan.team_size, help=f"The busiest month needs {plan.busiest:g} full-time people.")


def show_findings() -> None:
    with working("Checking the plan"):
        waived = bid.plan.waived()
    for finding in bid.plan.findings():
        if waiver := waived.get(finding.version):
            st.info(plain(f"{finding.message} {waiver.waived_by} accepted the risk: {waiver.waived_because}"))
        else:
            show = st.error if finding.severity is Severity.BLOCK else st.warning
            show(plain(f"{finding.message} {finding.next_action}"))


def show_narrative() -> None:
    text, facts = bid.plan.narrative(), {fact.key: fact for fact in visit.workspace.facts.current(bid=bid.name)}
    st.text(unmarked(text, facts))
    st.caption("Copy this into a section or an answer, and its dates and team size will follow the plan.")
    st.code(text, language=None, wrap_lines=True)


def show_calendar(plan: Plan) -> None:
    show_timeline(plan, {short.package for short in staffing.shortfalls} if staffing else ())
    rows = [
        {
            "Work package": f"{slot.id} {slot.name}",
            "Start": day(slot.start),
            "End": day(slot.end),
            "Weeks": slot.weeks,
            "Length": "Given" if slot.weeks_given else "Each year" if slot.recurring else "Worked out",
            "Days": round(sum(days for _, days in slot.days)),
            "After": ", ".join(slot.after),
        }
        for slot in plan.slots
    ]
    st.dataframe(rows, hide_index=True, row_height=30, alt="The dates of each work package")


def load_cell(load: Load, needed: float) -> str:
    free = "?" if load.free is None else f"{load.free:.0f}"
    return f"{'<1' if needed < 1 else round(needed)} of {free}" if needed else ""


def show_load_table(loads: Sequence[Load]) -> None:
    cells, looks = dict[str, dict[str, str]](), dict[str, dict[str, str]]()
    for load in loads:
        month, needed = f"{load.month:%b %y}", load.this_bid + sum(days for _, days in load.other_bids)
        over = load.free is not None and needed > load.free + 0.5
        cells.setdefault(month, {})[load.role] = load_cell(load, needed)
        looks.setdefault(month, {})[load.role] = tinted("orange") if over else ""
    st.caption("Days needed by all open bids, of the days free. A shaded month can be made up in a quieter one.")
    table = pd.DataFrame(cells).style.apply(lambda _: pd.DataFrame(looks), axis=None)
    st.dataframe(table, row_height=30, alt="Days needed of days free, by role and month")


def show_staffing(staffing: Staffing) -> None:
    for short in staffing.shortfalls:
        st.text(short.in_words)
    roles = [ALL_ROLES, *dict.fromkeys(load.role for load in staffing.loads)]
    first = next((short.role for short in staffing.if_all_are_won if short.role in roles), ALL_ROLES)
    role = st.selectbox("Role", roles, roles.index(first), width=300)
    loads = [load for load in staffing.loads if role in (ALL_ROLES, load.role)]
    show_load(loads)
    if role != ALL_ROLES:
        st.text(f"Free in this time: {', '.join(sorted({p for load in loads for p in load.people})) or 'nobody'}")
    show_load_table(loads)


def show_resourcing() -> None:
    if not may_see_people:
        st.info("Only a delivery reviewer, the bid lead or a manager can see who is free.", icon=":material/lock:")
    elif staffing is None:
        st.info("The firm has no resourcing plan yet, so nothing says whether this plan can be staffed.")
        page_link(bid, "knowledge", "Import the resourcing plan", table="resourcing")
    else:
        show_staffing(staffing)


def edit_terms() -> None:
    key, terms, asked = f"terms of the plan of {bid.name}", bid.plan.terms(), bid.plan.tender_dates().start
    seen, ids = as_shown(key, bid.plan.version()), [package.id for package in packages]
    listed = pd.DataFrame([one.model_dump() for one in terms.milestones], columns=["name", "after", "due"])
    listed["after"] = [[name for name in after if name in ids] for after in listed["after"]]
    config = {
        "name": st.column_config.TextColumn("Milestone"),
        "after": st.column_config.MultiselectColumn("Needs (if empty, all delivery work)", options=ids),
        "due": date_column("Promised for (if empty, when its work ends)", width=None),
    }
    with st.form(f"{fresh_key(key)} {bid.plan.version()}"):
        with st.container(horizontal=True):
            label = f"Start (the tender says {day(asked.day)})" if asked else "Start"
            start = st.date_input(label, terms.start, format=DATE_INPUT, width=280)
            team = st.number_input("Team size", 1, value=terms.team_size, placeholder="As the work needs", width=220)
        final = plan.final.name if plan and plan.final else "Go-live"
        st.caption(f"The plan always ends in a milestone named {plain(final)}. List it here to set its work or date.")
        frame = listed.astype({"name": "string", "after": "object", "due": "datetime64[ns]"})
        edited = st.data_editor(
            frame, column_config=config, num_rows="dynamic", hide_index=True, placeholder="", alt="Milestones"
        )
        if st.form_submit_button("Sign the change", type="primary"):
            milestones = [
                {
                    "name": "" if pd.isna(row["name"]) else row["name"],
                    "after": list(row["after"]) if pd.api.types.is_list_like(row["after"]) else [],
                    "due": None if pd.isna(row["due"]) else pd.Timestamp(row["due"]).date(),
                }
                for row in edited.dropna(how="all").to_dict("records")
            ]
            attempt(
                lambda: bid.plan.set(start=start, team_size=team, milestones=milestones, by=visit.signer, seen=seen),
                "The plan is saved.",
                renewing=key,
            )


def edit_package() -> None:
    by_id = {package.id: package for package in packages}
    package = by_id[st.selectbox("Work package", list(by_id), format_func=lambda key: by_id[key].title, width=520)]
    key = f"dates of {bid.name} {package.id}"
    seen, others = as_shown(key, package.version), [other for other in by_id if other != package.id]
    with st.form(f"{key} {package.version}"), st.container(horizontal=True, vertical_alignment="bottom"):
        start = st.date_input("Not before", package.start, format=DATE_INPUT, width=170)
        weeks = st.number_input("Weeks", 1, value=package.weeks, placeholder="Worked out", width=170)
        after = st.multiselect("After", others, package.after, lambda key: by_id[key].title, placeholder="Nothing")
        if st.form_submit_button("Save its dates"):
            attempt(
                lambda: bid.estimates.save(
                    id=package.id, start=start, weeks=weeks, after=after, by=visit.signer, seen=seen
                ),
                f"Saved {package.id}.",
            )


def change_the_plan() -> None:
    edit_terms()
    edit_package()


visit = current_visit()
bid = visit.bid(page_title="Plan")
st.title("Plan")
packages = [estimate.package for estimate in bid.estimates.all()]
if not packages:
    st.info("The plan lays the bid's work packages on a calendar, and there are none yet.")
    page_link(bid, "estimate", "Add work packages")
    st.stop()

with working("Laying out the plan"):
    plan = bid.plan.get()
may_see_people = Restriction.RESOURCING.admits(visit.person)
may_change = visit.person.holds(*PLANNING.roles) and not bid.timetable().submitted_at
staffing = bid.plan.staffing(by=visit.signer) if may_see_people else None
if plan is None:
    st.info("The tender gives no start date. A delivery reviewer, the bid lead or a manager can set one.")
    if may_change:
        edit_terms()
    st.stop()

show_figures(plan)
show_findings()
views: dict[str, Callable[[], None]] = {
    "Timeline": partial(show_calendar, plan),
    "Resourcing": show_resourcing,
    "In words": show_narrative,
}
show_tabs(views | ({"Change the plan": change_the_plan} if may_change else {}), key="tabs of the plan")
