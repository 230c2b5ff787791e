"""The people's part of the demo, done through the ordinary API, from nothing approved to a signed package."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from workbench import clock
from workbench.checks.findings import Remedy
from workbench.decisions.chain import Verdict
from workbench.decisions.entries import REVIEWERS, Role
from workbench.decisions.log import Signer
from workbench.demo.contract import decide_contract
from workbench.demo.drafting import mend_the_drafts, write_summary
from workbench.demo.facts import settle_facts
from workbench.demo.files import demo_files
from workbench.demo.forms import fill_the_forms
from workbench.demo.hand_in import complete_the_board, hold_a_review
from workbench.demo.knowledge import staff_the_plan
from workbench.demo.meeting import close_the_meeting, hold_the_meeting
from workbench.demo.package import seal_and_tick
from workbench.demo.people import DEMO_PASSPHRASE
from workbench.demo.pricing import settle_and_price
from workbench.demo.start import BID, FILES
from workbench.demo.story import load_story
from workbench.errors import Blocked
from workbench.library.approvals import needs_expiry
from workbench.workspace import Workspace

REMAINING_GAPS = "Nothing approved proves these, so we claim nothing. None is a knock-out."


def replay_demo(folder: Path) -> Iterator[str]:
    """The story's own six people play it. Says what happens, a line at a time."""
    workspace = Workspace(folder)
    team = [workspace.people.unlock(person.name, DEMO_PASSPHRASE) for person in load_story(clock.today()).people]
    return Replay(workspace, team).play(folder / "export")


class Replay:
    """`team` are unlocked people who between them hold the bid lead's role and any others."""

    def __init__(self, workspace: Workspace, team: Sequence[Signer]) -> None:
        self._workspace = workspace
        self._bid = workspace.bid(BID)
        self._story = load_story(workspace.demo_day or clock.today())
        self._files = demo_files(workspace.folder / FILES)
        roster = workspace.people.roster()
        self._roles = {signer.name: roster.person(signer.name).roles for signer in team}
        # The bid lead goes last, and so takes only what falls to nobody else.
        self._team = sorted(team, key=lambda signer: Role.BID_LEAD in self._roles[signer.name])
        self._lead = self._team[-1]

    def play(self, out: Path) -> Iterator[str]:
        if self._bid.status().signature is not Verdict.VALID:
            yield from self.answer_the_tender()
            yield from self._hand_it_in()
        written = self._bid.exports.write(out)
        yield f"The package is in {out}: {', '.join(path.name for path in written)}."

    def answer_the_tender(self) -> Iterator[str]:
        bid, delivery = self._bid, self._holder(Role.DELIVERY)
        yield from mend_the_drafts(bid, self._story.answers, self._holder(Role.ANALYST))
        yield from self._take_the_addendum()
        yield from self._approve_evidence()
        yield from hold_the_meeting(bid, delivery)
        yield from decide_contract(bid, self._team)
        yield from settle_and_price(bid, delivery, self._holder(Role.COMMERCIAL))
        yield from staff_the_plan(self._workspace, bid, delivery)
        yield from settle_facts(self._workspace, BID, self._team)
        yield from self._accept_rows()

    def _hand_it_in(self) -> Iterator[str]:
        bid, analyst, lead = self._bid, self._holder(Role.ANALYST), self._lead
        yield from self._settle_contradictions()
        yield from fill_the_forms(bid, analyst)
        yield from hold_a_review(bid, lead, self._team[-3:-1] or self._team)
        yield from self._meet_the_lapsed_certificate()
        yield from write_summary(bid, lead, self._team)
        yield from complete_the_board(bid, self._files, analyst, lead)
        yield from close_the_meeting(bid, lead)
        yield from self._sign()

    def _take_the_addendum(self) -> Iterator[str]:
        if changes := [change.id for change in self._bid.pack.changes() if change.state == "proposed"]:
            self._bid.pack.accept_changes(changes, by=self._lead)
            yield f"{self._lead.name} reads the addendum, and accepts its {len(changes)} changes."

    def _approve_evidence(self) -> Iterator[str]:
        library = self._workspace.evidence
        for person in self._team:
            fit = [
                record.id
                for record in library.waiting_for(person.name)
                if not needs_expiry(record)
                and not any(word.casefold() in record.file_name.casefold() for word in self._story.left_unapproved)
            ]
            if fit:
                library.approve(fit, by=person)
                yield f"{person.name} approves {len(fit)} of the records."
        left = [Path(record.file_name).name for record in library.records() if record.state != "approved"]
        yield f"Left unapproved: {'; '.join(left)}."

    def _accept_rows(self) -> Iterator[str]:
        # A suggestion that rests on a record left unapproved is turned down, which brings up the next best.
        while unfit := [row.id for row in self._bid.rows.all() if any(not link.approved for link in row.citations)]:
            self._bid.rows.reject(unfit, by=self._team[0], note="That document is not fit to rest a claim on.")
        for person in self._team:
            if waiting := self._bid.rows.waiting_for(person.name):
                self._bid.rows.accept([row.id for row in waiting], by=person)
                yield f"{person.name} accepts {len(waiting)} links, commitments and answers."

    def _settle_contradictions(self) -> Iterator[str]:
        """A finding on a file or on the summary has no row to drop, and is left for sign-off to report."""
        rows = {row.id for row in self._bid.rows.all()}
        while found := [f for f in self._bid.check().blockers if f.remedy is Remedy.OVERRULE and rows & {*f.rows[:1]}]:
            owner = self._holder(self._bid.rows.get(found[0].rows[0]).owner_role)
            self._bid.rows.reject(found[0].rows[0], by=owner, note="It does not agree with the bid's facts.")
            yield f"The gate finds that {found[0].message} {owner.name} drops it."

    def _meet_the_lapsed_certificate(self) -> Iterator[str]:
        lapsing = next(
            r for r in self._workspace.evidence.records() if Path(r.file_name).name == self._files.renewal.name
        )
        try:
            self._bid.signing.sign(by=self._lead, accept_gaps=True, note=REMAINING_GAPS)
        except Blocked:
            named = [finding.message for finding in self._bid.check().blockers if finding.subject == lapsing.id]
            yield f"{self._lead.name} tries to sign off, accepting the gaps, and is refused. {' '.join(named)}"
        resting = [row.id for row in self._bid.rows.all() if row.evidence_id == lapsing.id and row.citations]
        self._workspace.evidence.renew(lapsing.id, self._files.renewal)
        approver = self._holder(lapsing.approver_role)
        self._workspace.evidence.approve(lapsing.id, by=approver)
        for row in resting:
            self._bid.rows.link(row, lapsing.id, by=approver, note="The renewed certificate.")
        yield f"The certificate is renewed. {approver.name} approves it and links it to {', '.join(resting)}."

    def _sign(self) -> Iterator[str]:
        signing = self._bid.signing
        for finding in signing.state().report.blockers:
            row = self._bid.rows.get(finding.rows[0]) if finding.check in ("gap", "knockout") else None
            if row and (reason := self._story.accepted_gaps.get(row.ref)):
                signing.waive(finding.id, by=self._lead, note=reason)
                yield f"{self._lead.name} accepts the gap {row.name}: {reason}"
        signing.require(REVIEWERS, by=self._lead)
        for person in self._team[:-1]:
            if parts := [role for role in REVIEWERS if role in self._roles[person.name]]:
                signing.sign(by=person)
                yield f"{person.name} signs for {' and '.join(parts)}."
        yield from seal_and_tick(self._bid, self._holder(Role.ANALYST), self._lead)
        gaps = len(signing.state().report.blockers)
        signing.sign(by=self._lead, accept_gaps=True, note=REMAINING_GAPS)
        yield f"{self._lead.name} accepts the other {gaps} gaps with a reason, and signs build {signing.state().build}."

    def _holder(self, role: Role) -> Signer:
        return next((person for person in self._team if role in self._roles[person.name]), self._lead)
