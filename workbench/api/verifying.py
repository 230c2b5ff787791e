"""`workspace.verify`: the log, the stored records and files, each signature on a bid and each claim under it."""

from workbench.api.bid_desk import BidDesk
from workbench.api.desk import Desk
from workbench.api.signing import Signing
from workbench.checks.verification import Verification, altered_contents, verification
from workbench.decisions.entries import Action
from workbench.decisions.receipts import Receipt
from workbench.tender.bids import timetables


def verify(desk: Desk, receipt: str | None) -> Verification:
    kept = None if receipt is None else Receipt.found_in(receipt)
    faults = altered_contents(desk.store)
    with desk.store.reading() as db:
        chain = desk.log.chain(db)
        faults += kept.faults(desk.log.entries(db)) if kept else []
        signed = {row["bid"] for row in db.select("decisions", action=[Action.SIGN_PART, Action.SIGN_BUILD])}
    bids = [known.bid for known in desk.read(timetables, True) if known.bid in signed and not chain.fault]
    audits = (Signing(BidDesk(desk, bid, None)).audit() for bid in bids)
    return verification(chain, faults, audits, desk.store.files.intact)
