"""Estimate: the bid's work packages, each estimated twice, and the disagreements that someone must settle."""

from collections.abc import Callable, Sequence

import plotly.graph_objects as go
import streamlit as st

from workbench.commercial.efforts import SETTLING
from workbench.commercial.estimating.methods import spell
from workbench.commercial.estimating.reconciling import Estimate, Standing
from workbench.errors import BadInput
from workbench.phrases import counted, some_of
from workbench.web.charts import chart_text, show_chart
from workbench.web.look import COLOURS, Tone, plain, show_tabs
from workbench.web.package_editor import edit_package
from workbench.web.tables import chips
from workbench.web.uploads import uploaded
from workbench.web.visit import as_shown, attempt, current_visit, fresh_key

TONES: dict[Standing, Tone] = {
    Standing.DISAGREE: "red",
    Standing.NEEDS_SECOND: "orange",
    Standing.NO_TASKS: "gray",
    Standing.AGREE: "green",
    Standing.SETTLED: "green",
}
NOTES = "notes on the imported packages"


def headline(estimates: Sequence[Estimate]) -> None:
    once = [one for one in estimates if not one.package.repeats]
    yearly = sum(one.days for one in estimates if one.package.repeats)
    low, high = sum(one.low for one in once), sum(one.high for one in once)
    effort, spread, every_year, unsettled, uncovered = st.columns(5)
    effort.metric("One-off effort", "Hidden" if blind else f"{sum(one.days for one in once):,.0f} days")
    extremes = "If everything goes well, and if everything goes badly."
    spread.metric("Range", "Hidden" if blind else f"{low:,.0f} to {high:,.0f}", help=extremes)
    every_year.metric("Effort each year", "Hidden" if blind else f"{yearly:,.0f} days")
    unsettled.metric("Open estimates", sum(one.standing.is_open for one in estimates))
    uncovered.metric("Rows of work in no package", sum(map(len, bid.estimates.uncovered().values())))


def choose(estimates: Sequence[Estimate]) -> Estimate:
    """The one that is ticked, or else the first that is open."""
    table = [
        {
            "Package": f"{one.package.id}  {one.package.name}",
            "Charged as": one.package.charging.label,
            "Bottom-up": None if one.package.id in blind else one.bottom_up and float(one.bottom_up.days),
            "Second estimate": one.check and float(one.check.days),
            "Apart": None if one.apart is None else float(one.apart),
            "Days": None if one.package.id in blind else float(one.days),
            "Standing": [one.standing.label],
        }
        for one in estimates
    ]
    days = st.column_config.NumberColumn(format="%,.1f")
    standing = chips({one.label: tone for one, tone in TONES.items()})
    columns = {"Bottom-up": days, "Second estimate": days, "Days": days, "Standing": standing}
    first = next((at for at, one in enumerate(estimates) if one.standing.is_open), 0)
    picked = st.dataframe(
        table,
        column_config=columns | {"Apart": st.column_config.NumberColumn(format="%d%%")},
        alt="The work packages and their estimates",
        hide_index=True,
        row_height=28,
        placeholder="",
        on_select="rerun",
        selection_mode="single-row-required",
        selection_default={"selection": {"rows": [first]}},
        key=f"packages of {bid.name} {len(estimates)}",
    )
    return estimates[next(iter(picked["selection"]["rows"]), first)]


def ranges(estimate: Estimate) -> None:
    figure = go.Figure()
    for one in filter(None, (estimate.check, estimate.bottom_up)):
        spread = {"array": [float(one.high - one.days)], "arrayminus": [float(one.days - one.low)], "thickness": 2}
        figure.add_scatter(
            x=[float(one.days)],
            y=[one.method.label.capitalize()],
            error_x=spread,
            mode="markers+text",
            text=[spell(one.days)],
            textposition="top center",
            marker={"size": 11, "color": COLOURS["blue"]},
            hovertext=chart_text(f"{spell(one.low)} to {spell(one.high)} days"),
            hoverinfo="text",
            cliponaxis=False,
        )
    figure.update_layout(height=150, showlegend=False, xaxis={"title": "Days"}, yaxis={"range": [-0.5, 1.7]})
    show_chart(figure, key="ranges", alt="Each estimate of the package, with its range in days")


def reasons(estimate: Estimate) -> None:
    left, right = st.columns([3, 2], gap="large")
    with left:
        st.markdown("\n".join(f"- {plain(line)}" for line in estimate.explanation))
        if settled := estimate.settlement:
            st.success(plain(f"{settled.person} settled it at {spell(settled.days)} days: {settled.reason}"))
        elif estimate.lapsed and estimate.standing.is_open:
            st.warning(plain(f"An estimate has changed since {estimate.lapsed.person} settled it."))
        may_second = estimate.standing is not Standing.NEEDS_SECOND or estimate.package.id in to_second
        if (estimate.standing.is_open or settled) and may_second and not frozen:
            decide(estimate)
        if estimate.check and estimate.check.analogues:
            st.caption("  \n".join(map(plain, (estimate.check.how, *(one.why for one in estimate.check.analogues)))))
    if estimate.bottom_up:
        with right:
            ranges(estimate)
            risks = "; ".join(f"{driver.task} (+{spell(driver.days)})" for driver in estimate.drivers)
            roles = "; ".join(f"{one.grade} {one.role} {spell(one.days)}".strip() for one in estimate.by_role)
            st.caption(f"**What drives the range, in days:** {plain(risks or 'nothing; no task has a spread')}")
            st.caption(f"**Days by role:** {plain(roles)}")


def ask_for_a_second(estimate: Estimate) -> None:
    package = estimate.package
    st.markdown(f"**{plain(package.title)}** :orange-badge[{estimate.standing.label}]")
    size = f"{spell(package.size)} {package.unit}" if package.size else ""
    known = (package.kind, size, package.hours, f"covers {some_of(package.rows)}" if package.rows else "")
    st.text(f"How many days will it take{' each year' * package.repeats}? {'; '.join(filter(None, known))}")
    st.caption(plain(estimate.explanation[0]))
    decide(estimate)


def decide(estimate: Estimate) -> None:
    package, second = estimate.package, estimate.standing is Standing.NEEDS_SECOND
    key = f"estimate of {bid.name} {package.id}"
    seen = as_shown(key, estimate.version)
    may_settle = SETTLING.falls_to(visit.workspace.people.roster(), visit.person) or visit.signer.standing_in
    if not (second or may_settle):
        if estimate.standing.is_open:
            st.info("A delivery reviewer must settle this. Until then the higher estimate counts, and sign-off waits.")
        return
    with st.form(fresh_key(key), border=False):
        figure, why, button = st.columns([1.2, 3.5, 1.6], vertical_alignment="bottom")
        days = figure.number_input("Days", 0.1, value=None, format="%.1f")
        note = why.text_input("How you reached it" if second else "Why this figure stands")
        label = "Sign estimate" if second else "Settle again" if estimate.settlement else "Settle"
        pressed = button.form_submit_button(label, type="primary", width="stretch")
    if pressed:
        act = bid.estimates.second if second else bid.estimates.settle
        attempt(lambda: act(package.id, days or 0, by=visit.signer, note=note, seen=seen), "Signed.", renewing=key)


def suggestions() -> None:
    found = bid.estimates.suggestions()
    if not found:
        st.success("Every row that describes work, and each of the buyer's pricing lines, has a package.")
        return
    st.caption("From the buyer's pricing lines, the firm's patterns and the register. You then give each its tasks.")
    table = [
        {"Package": one.package.name, "Kind": one.package.kind, "Rows": len(one.package.rows), "Why": one.why}
        for one in found
    ]
    picked = st.dataframe(table, hide_index=True, on_select="rerun", key=f"suggestions {bid.name} {len(found)}")
    chosen = [found[at].package.name for at in picked["selection"]["rows"]]
    if st.button(f"Add {counted(len(chosen), 'package')}" if chosen else "Add them all", type="primary"):
        attempt(lambda: bid.estimates.take_suggestions(chosen or None, by=visit.signer), "Added.")


def from_a_sheet() -> None:
    st.caption(
        "One task to a row, under the headings Package, Task, Role, Low, Likely and High. You may add Grade, Kind, "
        "Size, Unit, Covers, Charging, Year, Last year, Line, Hours, Start, Weeks and After."
    )
    with st.form(fresh_key("package sheet"), border=False):
        upload = st.file_uploader("A spreadsheet of work packages", ["xlsx", "xls", "ods", "csv"], width=480)
        pressed = st.form_submit_button("Import", type="primary")

    def read() -> None:
        if upload is None:
            raise BadInput("Upload a file first.")
        st.session_state[NOTES] = bid.estimates.import_file(uploaded([upload]), by=visit.signer).notes

    if pressed:
        attempt(read, "Imported the packages.", renewing="package sheet")


def packages(estimates: Sequence[Estimate]) -> None:
    estimate = choose(estimates)
    if estimate.package.id in blind:
        with st.container(border=True):
            ask_for_a_second(estimate)
        return
    with st.container(border=True):
        tone, days = TONES[estimate.standing], f"{spell(estimate.days)} days"
        st.markdown(f"**{plain(estimate.package.title)}: {days}** :{tone}-badge[{estimate.standing.label}]")
        reasons(estimate)
    if not frozen:
        with st.expander("Edit this package", expanded=not estimate.package.tasks):
            edit_package(bid, estimate.package)


visit = current_visit()
bid = visit.bid(page_title="Estimate")
st.title("Estimate")
estimates, frozen = bid.estimates.all(), bool(bid.timetable().submitted_at)
if notes := st.session_state.pop(NOTES, None):
    st.info("  \n".join(map(plain, notes)))
to_second = () if frozen else bid.estimates.to_second(visit.person.name)
why_hidden = "So that your second estimate is your own, the first is hidden until you ask."
blind = to_second if to_second and not st.toggle("Show first estimates", help=why_hidden) else ()
if estimates:
    headline(estimates)
else:
    st.info("There are no work packages yet. Take the suggestions, add your own, or import the sheet that you keep.")
views: dict[str, Callable[[], None]] = {"Packages": lambda: packages(estimates)} if estimates else {}
if not frozen:
    views |= {"Suggestions": suggestions, "New package": lambda: edit_package(bid, None), "Import": from_a_sheet}
if views:
    show_tabs(views, key=f"estimate tabs {len(estimates)}")
