"""Readiness, the home page: what to do next, the score with its parts, what has changed, and what blocks sign-off."""

from collections.abc import Sequence

import plotly.graph_objects as go
import polars as pl
import streamlit as st

from workbench.checks.findings import Listed, Remedy, Report, Severity
from workbench.checks.readiness import BidStatus
from workbench.decisions.entries import LEADERS
from workbench.phrases import countdown, counted, in_words, share, shorten
from workbench.response.rows.next_actions import Ranking
from workbench.response.rows.standing import Status
from workbench.web.charts import Click, Series, show_bars, show_legend, show_styled, styled
from workbench.web.finding_list import show_findings
from workbench.web.links import page_link
from workbench.web.look import COLOURS, PRIMARY, day, paged, plain
from workbench.web.next_actions import action_link, knockouts_of
from workbench.web.next_step import Step, next_step, show_step
from workbench.web.row_filters import STRENGTHS
from workbench.web.visit import current_visit, page
from workbench.web.working import working

MOST_STEPS = 4
CLICKED = "clicked part"
STRENGTH_OF = dict(zip(("Knock-outs", "Mandatory rows", "Scored rows", "Desirable rows"), STRENGTHS, strict=True))
STATUSES_OF = {"Earned": ["Compliant"], "Waiting for a person": ["Needs approval"], "Open": ["Gap", "Partial"]}


def named_blockers(report: Report) -> list[Listed]:
    return [finding for finding in report.blockers if not finding.is_an_open_row]


def headline(status: BidStatus, report: Report) -> None:
    rows, counts = status.requirements, status.statuses
    gaps = sum(len(finding.rows) for finding in report.blockers if finding.remedy is Remedy.ACCEPT_GAPS)
    figures = [
        ("Readiness", f"{status.readiness} / 100", f"Build {status.build}"),
        (
            f"Confirmed, of {counted(rows, 'row')}",
            share(counts[Status.COMPLIANT], rows),
            f"Suggested: {share(counts[Status.NEEDS_APPROVAL], rows)}",
        ),
        (
            "Closing date",
            day(status.closing_date) or "Not found",
            "Submitted" if status.submitted else countdown(status.days_left) or None,
        ),
        ("Blockers", f"{len(named_blockers(report)):,}", f"and {counted(gaps, 'open row')}" if gaps else None),
    ]
    for column, (label, value, note) in zip(st.columns(4), figures, strict=True):
        column.metric(label, value, note, delta_color="off", delta_arrow="off", border=True, height="stretch")


def parts(status: BidStatus) -> None:
    st.subheader("What the score is made of")
    earned = {part.part: part.points for part in status.parts}
    waiting = {part.part: part.out_of * part.waiting / part.total for part in status.parts}
    left = {part.part: part.out_of * (part.total - part.done - part.waiting) / part.total for part in status.parts}
    series = [
        Series("Earned", "green", earned),
        Series("Waiting for a person", "blue", waiting),
        Series("Open", "red", left),
    ]
    notes = {
        part.part: f"{round(part.points, 1):g} of {round(part.out_of, 1):g} points"
        + (f" ({part.done:,} of {counted(part.total, 'row')})" if part.part in STRENGTH_OF else "")
        for part in status.parts
    }

    def clicked(click: Click) -> None:
        st.session_state[CLICKED] = click

    show_bars(list(earned), series, clicked, key="parts", alt="Readiness points by part", notes=notes, bar_pixels=36)
    show_legend(series)


def follow(click: Click) -> None:
    if click.bar not in STRENGTH_OF:
        st.switch_page(page("sign_off"))
    statuses = STATUSES_OF.get(click.series or "", [])
    st.switch_page(page("coverage"), query_params={"strength": STRENGTH_OF[click.bar], "status": statuses})


def what_closes_the_most() -> None:
    actions = bid.coverage.next_actions()
    if not actions:
        return
    st.subheader("What closes the most")
    knockouts = [action for action in bid.coverage.next_actions(Ranking.KNOCKOUTS)[:1] if action.knockouts]
    with st.container(gap="xxsmall"):
        for action in list(dict.fromkeys(knockouts + actions))[:MOST_STEPS]:
            words, way = st.columns([7, 1], gap=None, vertical_alignment="center")
            points = round(action.points, 1)
            gain = counted(len(action.rows), "row") + (f", {points:g} point{'s' * (points != 1)}" if points else "")
            words.markdown(f"{plain(shorten(action.title, 90))}: **{gain}**{knockouts_of(action)}")
            with way:
                action_link(bid, action, "Open")
        if actions[MOST_STEPS:]:
            page_link(bid, "coverage", f"All {len(actions):,} actions", view="next")


def welcome() -> None:
    st.title("Welcome")
    why = "Drop in the buyer's files. The workbench lists what they ask for, and finds your evidence for each."
    show_step(Step("start a bid", why, "new_bid", "Start a bid"))
    st.caption("Before or after that")
    st.page_link(page("library"), label=":primary[Import the firm's policies, certificates and case studies]")
    if visit.person.holds(*LEADERS):
        st.page_link(page("people"), label=":primary[Invite the team]")


def blockers(report: Report, open_rows: pl.DataFrame) -> None:
    st.subheader("What blocks sign-off")
    if not report.blockers:
        st.success("Nothing blocks sign-off.")
        return
    named = named_blockers(report)
    show_findings(bid, named, key="blockers", expanded=True)
    if len(named) == len(report.blockers):
        return
    with st.expander(f"Every row that is not confirmed, by owner · **{open_rows['rows'].sum():,}**"):
        lines = st.container(gap=None)
        for group in paged(open_rows.to_dicts(), 15, key="open rows"):
            owner = group["assignee"] or in_words(group["owner"])
            who, what, way = lines.columns([2, 4, 1], vertical_alignment="center")
            who.text(owner)
            what.text(group["next_action"])
            with way:
                page_link(bid, "coverage", counted(group["rows"], "row"), owner=owner, next=group["next_action"])


def trend() -> None:
    st.subheader("Readiness over builds")
    points = bid.query("trend").unique("build", keep="last", maintain_order=True)
    if len(points) < 2:
        st.caption("The trend starts with the second build. Each change to the draft makes one.")
        return
    when, confirmed = points["checked_at"].dt.strftime("%d %b"), (points["coverage"] * 100).round()
    columns = (tuple(column) for column in (points["build"], when, points["readiness"], confirmed))
    show_styled(trend_chart(*columns), key="trend", alt="Readiness and coverage, build by build")


@st.cache_resource(max_entries=100, show_spinner=False)
def trend_chart(
    builds: Sequence[int], when: Sequence[str], readiness: Sequence[int], confirmed: Sequence[float]
) -> go.Figure:
    figure = go.Figure(layout={"template": "none"})
    for name, values, colour in (("Readiness", readiness, PRIMARY), ("Rows confirmed, %", confirmed, COLOURS["green"])):
        figure.add_scatter(x=builds, y=values, name=name, line_color=colour, text=when)
    figure.update_traces(hovertemplate="Build %{x}, %{text}: %{y}<extra></extra>")
    figure.update_layout(
        height=200,
        legend={"orientation": "h", "y": 1.15},
        xaxis={"title": "Build", "dtick": max(1, len(builds) // 10), "showgrid": False},
        yaxis={"range": [-2, 102]},
    )
    return styled(figure)


def since_yesterday() -> None:
    moved = bid.movement()
    st.subheader("Since yesterday")
    with st.container(gap="xxsmall"):
        st.caption(moved.compared_with)
        st.text("\n".join(moved.lines) or "Nothing has changed.")
        listed = {"New blockers": moved.new_blockers, "Cleared": moved.cleared_blockers, "Decisions": moved.decisions}
        for heading, lines in listed.items():
            if lines:
                with st.expander(f"{heading} · {len(lines):,}", type="compact"):
                    st.text(
                        "\n".join(shorten(line, 220) for line in paged(lines, 10, key=f"since {heading} {len(lines)}"))
                    )


def agents() -> None:
    runs = st.expander("What the agents did", type="compact", key="agent runs", on_change="rerun")
    if runs.open:
        table = bid.query("recent_runs").with_columns(pl.col("role").str.to_titlecase(), pl.col("seconds").round(2))
        runs.dataframe(table.rename(in_words), hide_index=True, alt="The agents' latest runs")


visit = current_visit()
if not (visit.workspace.bids() or visit.workspace.uploads.unfinished_bids()):
    welcome()
    st.stop()
bid = visit.bid(page_title="Readiness")
if click := st.session_state.pop(CLICKED, None):
    follow(click)
with st.container(horizontal=True, vertical_alignment="center"):
    st.title("Readiness", width="stretch")
    file_name = f"status-{bid.name}.html"
    st.download_button("Status report", bid.status_report, file_name, icon=":material/download:", on_click="ignore")
with working("Checking the latest changes"):
    status, report, open_rows = bid.status(), bid.check(), bid.query("open_rows")
    step = next_step(visit, bid)
show_step(step, bid)
if not status.statuses[Status.COMPLIANT]:
    page_link(bid, "brief", "New to this tender? The brief has its dates, knock-outs and scoring")
headline(status, report)
left, right = st.columns([1.15, 1], gap="medium")
with left:
    parts(status)
with right:
    if not status.submitted:
        what_closes_the_most()
left, right = st.columns([1.15, 1], gap="medium")
with left:
    trend()
with right:
    since_yesterday()
blockers(report, open_rows)
for heading, findings in (
    ("Warnings", [finding for finding in report.findings if finding.severity is Severity.WARNING]),
    ("Accepted with a reason", report.waived),
):
    if findings:
        st.subheader(heading)
        show_findings(bid, findings, key=heading)
agents()
