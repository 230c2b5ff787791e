"""The plan's timeline, and a role's load month by month."""

from collections.abc import Collection, Sequence
from datetime import date, timedelta

import plotly.graph_objects as go

from workbench.commercial.planning.schedule import Plan
from workbench.commercial.planning.staffing import Load
from workbench.web.charts import chart_text, show_chart
from workbench.web.look import COLOURS, INK, PRIMARY, day

_DAY_MS = 86_400_000
_ROW_PIXELS = 28
_SHOWN_AFTER = timedelta(days=100)  # of a service, which would otherwise squeeze the delivery into a corner
_LEGEND = {"orientation": "h", "y": 1, "yanchor": "bottom", "x": 0}


def show_timeline(plan: Plan, short: Collection[str]) -> None:
    """`short` are the packages that lack people."""
    figure, slots = go.Figure(layout={"template": "none"}), plan.slots
    labels = [f"{slot.id} {slot.name}" for slot in slots] + [one.name for one in plan.milestones]
    kinds = ["Short of people" if s.id in short else "Service" if s.recurring else "Delivery" for s in slots]
    for kind, colour in (("Delivery", PRIMARY), ("Service", COLOURS["blue"]), ("Short of people", COLOURS["red"])):
        drawn = [(at, slot) for at, slot in enumerate(slots) if kinds[at] == kind]
        figure.add_bar(
            name=kind,
            y=[at for at, _ in drawn],
            base=[slot.start.isoformat() for _, slot in drawn],
            x=[((slot.end - slot.start).days + 1) * _DAY_MS for _, slot in drawn],
            orientation="h",
            marker_color=colour,
            hovertext=[f"{chart_text(slot.name)}<br>{day(slot.start)} to {day(slot.end)}" for _, slot in drawn],
            hoverinfo="text",
        )
    figure.add_scatter(
        name="Milestone",
        x=[one.day for one in plan.milestones],
        y=list(range(len(slots), len(labels))),
        mode="markers+text",
        text=[f" {day(one.day)} " for one in plan.milestones],
        textposition=["middle left" if one.final else "middle right" for one in plan.milestones],
        marker={"symbol": "diamond", "size": 13, "color": INK},
        hoverinfo="skip",
    )
    ends = [slot.end for slot in slots if not slot.recurring] + [slot.start for slot in slots]
    ends += [one.day for one in plan.milestones]
    if finish := plan.tender.finish:
        line = {"color": COLOURS["orange"], "dash": "dash", "width": 2}
        figure.add_scatter(name="The tender's date", x=[finish.day] * 2, y=[-1, len(labels)], mode="lines", line=line)
        ends.append(finish.day)
    last = max(ends) + (_SHOWN_AFTER if any(slot.recurring for slot in slots) else timedelta(days=14))
    figure.update_layout(
        barmode="overlay",
        bargap=0.35,
        height=len(labels) * _ROW_PIXELS + 70,
        legend=_LEGEND,
        xaxis={
            "type": "date",
            "range": [plan.start - timedelta(days=7), last],
            "tickformat": "%b %Y",
            "dtick": f"M{(last - plan.start).days // 300 + 1}",
            "showgrid": True,
        },
        yaxis={
            "tickvals": list(range(len(labels))),
            "ticktext": [f"{chart_text(label, 40)} " for label in labels],
            "range": [len(labels) - 0.4, -0.6],
            "showgrid": False,
            "zeroline": False,
        },
    )
    show_chart(figure, key="timeline", alt="Each work package and milestone on a calendar")


def show_load(loads: Sequence[Load]) -> None:
    """Of one role or several, added up by month."""
    months = sorted({load.month for load in loads})
    own, others = dict.fromkeys(months, 0.0), dict[str, dict[date, float]]()
    free: dict[date, float] = {}
    for load in loads:
        own[load.month] += load.this_bid
        for bid, days in load.other_bids:
            others.setdefault(bid, dict.fromkeys(months, 0.0))[load.month] += days
        if load.free is not None:
            free[load.month] = free.get(load.month, 0) + load.free

    names, figure = [f"{month:%b %Y}" for month in months], go.Figure(layout={"template": "none"})
    figure.add_bar(name="This bid", x=names, y=list(own.values()), marker_color=PRIMARY)
    for at, (bid, taken) in enumerate(others.items()):
        colour = COLOURS["gray" if at % 2 else "blue"]
        figure.add_bar(name=chart_text(bid), x=names, y=list(taken.values()), marker_color=colour)
    line = {"color": COLOURS["green"], "shape": "hvh", "width": 2}
    figure.add_scatter(name="Free", x=names, y=[free.get(month) for month in months], mode="lines+markers", line=line)
    figure.update_traces(hovertemplate="%{y:,.1f} days")
    figure.update_layout(barmode="stack", height=290, legend=_LEGEND, hovermode="x unified", yaxis_title="Days")
    show_chart(figure, key="load", alt="Days needed in each month, against the days that are free")
