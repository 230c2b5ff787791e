"""The demo's meeting. Nobody's lines are written for it: the roles argue from the demo's data."""

from collections.abc import Iterator

from workbench.agents.meeting.board import Kind
from workbench.agents.meeting.minutes import outcome_of
from workbench.api.bid import Bid
from workbench.decisions.log import Signer
from workbench.phrases import counted


def hold_the_meeting(bid: Bid, delivery: Signer) -> Iterator[str]:
    minutes = bid.meeting.run()
    yield f"The roles meet. The critic gives {minutes.score} marks, and makes {len(minutes.disputes)} objections."
    for one in minutes.disputes:
        if one.kind in (Kind.RISK, Kind.PRICE, Kind.ESTIMATE):
            yield f"{one.title}: {one.ground.label.lower()}. {outcome_of(one)}."
    for one in minutes.disputes:
        if one.kind is Kind.ESTIMATE and one.proposal:
            bid.meeting.adopt(one.id, by=delivery, resume=False)
            yield f"The estimator has reconciled {one.title} at {one.proposal} days, and {delivery.name} signs that."


def close_the_meeting(bid: Bid, lead: Signer) -> Iterator[str]:
    """Only what has changed is reopened. What the critic still holds against the answers, the bid lead lets stand."""
    left = {one.entry for one in bid.meeting.run().waiting if one.kind is not Kind.RISK}
    for entry in sorted(left):
        bid.meeting.override(entry, by=lead, note="I have read the objections, and it stands.", resume=False)
    minutes = bid.meeting.run()
    ending = (
        f"it is still held by {counted(len(minutes.holding), 'thing')}" if minutes.holding else "the chair finalises"
    )
    yield f"The meeting resumes on what has changed. {lead.name} lets {len(left)} entries stand, and {ending}."
