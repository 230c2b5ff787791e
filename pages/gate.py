"""Gate: whether the latest build passes, and what each of the five checks found."""

import streamlit as st

from workbench.checks.findings import Outcome, Remedy
from workbench.checks.stages import StageReport
from workbench.decisions.entries import LEADERS, Role
from workbench.phrases import counted
from workbench.web.allowances import offer_waiver
from workbench.web.finding_list import show_findings
from workbench.web.links import choose_in_url, page_link
from workbench.web.look import Tone
from workbench.web.review_rounds import show_reviews
from workbench.web.visit import current_visit
from workbench.web.working import working

TONES: dict[Outcome, Tone] = {Outcome.PASS: "green", Outcome.PASS_WITH_ACCEPTED_RISK: "orange", Outcome.BLOCK: "red"}
VIEWS = {"checks": "Checks", "reviews": "Reviews"}

visit = current_visit()
heading = st.container(horizontal=True, vertical_alignment="center")
heading.title("Gate and reviews", width="stretch")
bid = visit.bid()
with working("Running the checks"):
    gate = bid.gate.report()
blockers = [finding for stage in gate.stages for finding in stage.blockers]


def show_outcome() -> None:
    if blockers:
        gaps = [finding for finding in blockers if finding.remedy is Remedy.ACCEPT_GAPS and finding.rows]
        counts = {"finding": len(blockers) - len(gaps), "open row": sum(len(finding.rows) for finding in gaps)}
        causes = " and ".join(counted(number, thing) for thing, number in counts.items() if number)
        owners = counted(len({finding.owner for finding in blockers}), "owner")
        st.error(f"**Build {gate.build} is blocked** by {causes}, with {owners}.")
        return
    risks = sum(len(stage.waived) for stage in gate.stages)
    if risks:
        st.warning(f"**Build {gate.build} passes with accepted risk.** People let {counted(risks, 'finding')} through.")
    else:
        st.success(f"**Build {gate.build} passes** all five checks.")
    page_link(bid, "sign_off", "Go to sign-off")


def choose_stage() -> StageReport:
    key = f"check of {bid.name}"
    first = next((stage for stage in gate.stages if stage.blockers), gate.stages[0])
    chosen = st.session_state.setdefault(key, first.stage)
    columns = st.columns([4, 4, 4, 4, 5], gap="xsmall")
    for number, (column, stage) in enumerate(zip(columns, gate.stages, strict=True), 1):
        with column.container(gap="xxsmall"):
            st.button(
                f"{number}\\. {stage.stage.label}",
                type="primary" if stage.stage == chosen else "secondary",
                width="stretch",
                on_click=st.session_state.update,
                args=({key: stage.stage},),
            )
            st.badge(stage.tally.capitalize(), color=TONES[stage.outcome])
    return next(stage for stage in gate.stages if stage.stage == chosen)


def show_stage(stage: StageReport) -> None:
    st.caption(stage.stage.asks)
    if not stage.findings:
        st.text("This check found nothing.")
    with st.container(gap="xsmall"):
        show_findings(bid, stage.blockers, key=f"gate blocks {stage.stage}", expanded=True)
    if any(finding.remedy is not Remedy.FIX for finding in stage.blockers) and not bid.timetable().submitted_at:
        if visit.person.holds(*LEADERS, Role.QUALITY):
            offer_waiver(bid, stage.blockers)
        else:
            st.caption("The bid lead or a manager can accept a risk. The bid quality lead can overrule the checker.")
    for title, findings in (("Let through", stage.waived), ("Warnings, which do not block", stage.warnings)):
        if findings:
            st.markdown(f"##### {title}")
            with st.container(gap="xsmall"):
                show_findings(bid, findings, key=f"gate {title} {stage.stage}")


usual = "reviews" if "review" in st.query_params else "checks"
if choose_in_url("view", VIEWS, heading.segmented_control, "", default=usual, required=True) == "reviews":
    show_reviews(bid, gate)
else:
    show_outcome()
    show_stage(choose_stage())
    st.download_button(
        "The gate's report",
        bid.documents.gate_report,
        "gate-report.html",
        icon=":material/download:",
        on_click="ignore",
    )
