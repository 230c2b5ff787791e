"""A bid's status on one page, as an HTML file that needs nothing else. It holds no price and nothing restricted."""

from collections.abc import Sequence

from workbench import clock
from workbench.checks.findings import Listed, Remedy
from workbench.checks.movement import Movement
from workbench.checks.readiness import BidStatus
from workbench.exports.legible import legible
from workbench.exports.report_page import report_page
from workbench.phrases import countdown, share, short_date, shorten, without_ids
from workbench.response.rows.next_actions import NextAction
from workbench.response.rows.standing import Status

MOST_LINES = 5
CHART = 300, 90  # width and height


def status_report(
    status: BidStatus, trend: Sequence[int], moved: Movement, actions: Sequence[NextAction], waived: Sequence[Listed]
) -> str:
    """`trend` is the readiness of each build."""
    page = report_page(
        "status_report.html",
        {"day": short_date, "share": share, "cut": _cut, "without_ids": without_ids},
        status=status,
        today=clock.today(),
        left="Submitted" if status.submitted else countdown(status.days_left),
        statuses=[(one, status.statuses[one]) for one in reversed(Status)],
        named=[blocker for blocker in status.blockers if blocker.id],
        gaps=[blocker for blocker in status.blockers if not blocker.id],
        risks=[finding for finding in waived if finding.remedy is not Remedy.ACCEPT_GAPS],
        accepted_gaps=sum(len(finding.rows) for finding in waived if finding.remedy is Remedy.ACCEPT_GAPS),
        trend=trend,
        line=_line(trend),
        moved=moved,
        actions=actions,
        most=MOST_LINES,
    )
    return page.decode()


def _cut(text: str, longest: int) -> str:
    return shorten(legible(text), longest)


def _line(trend: Sequence[int]) -> str:
    width, height = CHART
    step = width / max(1, len(trend) - 1)
    return " ".join(f"{at * step:.1f},{height * (1 - value / 100):.1f}" for at, value in enumerate(trend))
