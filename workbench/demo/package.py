"""The demo's last night: the package is sealed, checked and ticked."""

from collections.abc import Iterator

from workbench.api.bid import Bid
from workbench.decisions.log import Signer
from workbench.phrases import counted


def seal_and_tick(bid: Bid, analyst: Signer, lead: Signer) -> Iterator[str]:
    bid.package.ask("Every file opens on a computer outside the firm, and the portal's receipt will be kept.", by=lead)
    files, state = counted(len(bid.package.seal(by=analyst).files), "file"), bid.package.state()
    faults = counted(len(state.blockers) - bool(state.waiting), "fault")
    yield f"{analyst.name} seals {files}. The last checks read them back, and find {faults}."
    if state.waiting:
        bid.package.tick(by=lead, seen=state.manifest)
        yield f"{lead.name} opens each file, and ticks {counted(len(state.waiting), 'rule')} that no code can check."
