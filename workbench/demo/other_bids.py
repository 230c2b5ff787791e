"""The firm's two smaller bids, which give the portfolio something to weigh: one is urgent, and one is well along."""

from collections.abc import Iterable
from pathlib import Path

from workbench.decisions.log import Signer
from workbench.workspace import Workspace

_WELL_ALONG = "college-website"


def start_other_bids(workspace: Workspace, tenders: Path, team: Iterable[Signer]) -> None:
    """Each is named after its file."""
    for tender in sorted(tenders.iterdir()):
        workspace.run(tender, bid=tender.stem)
    bid = workspace.bid(_WELL_ALONG)
    for person in team:
        if waiting := bid.rows.waiting_for(person.name):
            bid.rows.accept([row.id for row in waiting], by=person)
    bid.check()
