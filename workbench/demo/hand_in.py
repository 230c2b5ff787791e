"""The demo's past proposal, its deliverables, and a round of review."""

from collections.abc import Iterator, Sequence

from workbench.api.bid import Bid
from workbench.decisions.log import Signer
from workbench.demo.files import DemoFiles
from workbench.response.deliverables.board import State
from workbench.workspace import Workspace

_MARKS = ((4, 3, 4, 4, 3, 4, 3), (4, 4, 3, 5, 3, 3, 2))
_COMMENTS = (
    "Lead with what a resident will notice in the first month. The method can follow.",
    "This promises well but proves little. Cite the Aldermoss case study.",
)


def add_past_proposal(workspace: Workspace, files: DemoFiles, analyst: Signer) -> None:
    if not workspace.proposals.all():
        past = sorted((files.evidence / "Old bids" / "Eskerby").iterdir())
        workspace.proposals.add(
            past, client="Eskerby Vale Housing", title="Tenant repairs service", outcome="lost", by=analyst
        )


def set_up_hand_in(bid: Bid, files: DemoFiles, analyst: Signer) -> None:
    """The certificate that is attached is the one that runs out before the bid closes."""
    board = bid.deliverables
    if not board.get("quality").made:
        board.make("quality", "proposal", by=analyst)
    board.attach("cyber", next(files.evidence.rglob(files.renewal.name)), rename=True, by=analyst)


def complete_the_board(bid: Bid, files: DemoFiles, analyst: Signer, lead: Signer) -> Iterator[str]:
    board, made_elsewhere = bid.deliverables, files.evidence.parent / "attachments"
    for item, product, form in (("workbook", "form", files.workbook.name), ("pricing", "pricing_sheet", "")):
        if not board.get(item).made:
            board.make(item, product, form=form, by=analyst)
    attached = {
        "form-of-tender": made_elsewhere / "Form of Tender signed.pdf",
        "cyber": files.renewal,
        "insurance": next(files.evidence.rglob("Combined schedule.pdf")),
        "case-studies": made_elsewhere / "References.pdf",
        "cvs": next(files.evidence.rglob("CV_*.pdf")),
    }
    for item, path in attached.items():
        if board.attach(item, path, rename=True, by=analyst).state is State.TO_CONFIRM:
            board.confirm_signed(item, by=lead)
    yield f"{analyst.name} attaches {len(attached)} files under the buyer's names. {lead.name} checks the signed form."


def hold_a_review(bid: Bid, lead: Signer, reviewers: Sequence[Signer]) -> Iterator[str]:
    round = bid.reviews.open("pink", [reviewer.name for reviewer in reviewers], by=lead)
    scored = [section for section in bid.build().draft.sections if section.criterion]
    for reviewer, marks, section, words in zip(reviewers, _MARKS, scored, _COMMENTS, strict=False):
        bid.reviews.score(
            round.number, {c.name: mark for c, mark in zip(round.criteria, marks, strict=False)}, by=reviewer
        )
        round = bid.reviews.comment(round.number, section.key, words, by=reviewer)
    yield f"{' and '.join(round.reviewers)} hold a pink review of build {round.build}, and score it {round.percent:g}%."
