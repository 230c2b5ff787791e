"""The chair keeps a bid up to date: it has it matched and drafted, builds it, and hands the build to the critic.

Its control flow is code. It drafts nothing itself.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from datetime import date

from workbench.agents.check_inputs import check_inputs, is_checked
from workbench.agents.compliance_reviewer import ComplianceReviewer
from workbench.agents.matcher import is_matched, match_bid
from workbench.agents.planner import keep_plan_facts, plan_is_due, update_plan
from workbench.agents.risk import read_contract
from workbench.agents.runs import Agent, Run
from workbench.checks.dossier import Dossier, gather_dossier
from workbench.checks.findings import Finding, Severity, keep_findings
from workbench.checks.gate import run_gate
from workbench.checks.readiness import keep_progress
from workbench.checks.snapshots import keep_snapshot
from workbench.decisions.log import Log
from workbench.library.uses import keep_uses
from workbench.phrases import counted
from workbench.progress import Progress, silent
from workbench.response.builds.stored import keep_build, keep_sections
from workbench.response.package.candidates import keep_current_manifest
from workbench.store.database import Database
from workbench.store.store import Store
from workbench.tender.bids import timetable
from workbench.tender.contract.in_force import unread_files
from workbench.values import content_hash


def bring_up_to_date(store: Store, log: Log, bid: str, progress: Progress) -> None:
    """Redo whatever rests on something that has changed. A submitted bid is left as it was signed."""
    match_bid(store, bid, progress)
    read_contract(store, bid, progress)
    update_plan(store, bid)
    with store.lock(f"build-{content_hash(bid)[:16]}"):
        sitting = Sitting(store, log, bid, progress)
        with store.reading() as db:
            if is_checked(store, log, db, bid):
                return
            progress("Drafting")
            dossier = sitting.draft(db)
        progress("Checking the build")
        findings = sitting.check(replace(dossier, cache=store.cache))
        with store.writing() as db:
            if not timetable(db, bid).submitted_at:
                sitting.keep(db, dossier, findings)


@contextmanager
def on_another_day(store: Store, log: Log, bid: str, day: date) -> Iterator[Database]:
    """The workspace as a check on that day would leave it. Nothing is kept."""
    sitting = Sitting(store, log, bid)
    with store.reading(day) as db:
        dossier = sitting.draft(db)
    findings = sitting.check(replace(dossier, cache=store.cache))
    with store.trial(day) as db:
        sitting.keep(db, dossier, findings)
        yield db


def check_now(store: Store, log: Log, db: Database, bid: str) -> Dossier:
    """Draft, build and check inside the caller's transaction, trusting nothing that was stored before."""
    db.outdate()
    keep_plan_facts(db, bid)
    sitting = Sitting(store, log, bid)
    dossier = sitting.draft(db)
    sitting.keep(db, dossier, sitting.check(dossier))
    return dossier


class Sitting:
    """One pass of drafter, chair and critic over a bid."""

    def __init__(self, store: Store, log: Log, bid: str, progress: Progress = silent) -> None:
        self._progress = progress
        self._store = store
        self._log = log
        self._bid = bid
        self._inputs = ""
        self._drafter = Run(Agent.DRAFTER, bid)
        self._critic = Run(Agent.CRITIC, bid)
        self._reviewer = ComplianceReviewer(bid)

    def draft(self, db: Database) -> Dossier:
        self._drafter = Run(Agent.DRAFTER, self._bid)
        self._marks, digest = check_inputs(self._store, self._log, db, self._bid)
        # A change that came in after the earlier stages had run leaves this check to be done again.
        behind = not is_matched(self._store, db, self._bid) or unread_files(db, self._bid) or plan_is_due(db, self._bid)
        self._inputs = f"before {digest}" if behind else digest
        dossier = gather_dossier(self._store, self._log, db, self._bid, self._progress)
        self._drafter.stop()
        return dossier

    def check(self, dossier: Dossier) -> list[Finding]:
        self._critic = Run(Agent.CRITIC, self._bid)
        return run_gate(dossier, self._reviewer.compliance_review)

    def keep(self, db: Database, dossier: Dossier, findings: list[Finding]) -> None:
        chair, draft = Run(Agent.CHAIR, self._bid), dossier.draft
        sections = keep_sections(db, draft)
        number, new = keep_build(db, self._bid, draft)
        if new:
            sentences = sum(len(answer.sentences) for answer in draft.answers())
            summary = f"Drafted {counted(sentences, 'sentence')}; {counted(sections, 'section')} changed"
            self._drafter.record(db, self._inputs, sections, summary)
            chair.record(db, draft.version, 1, f"Made build {number}")
        written = keep_findings(db, self._bid, number, findings)
        keep_current_manifest(db, self._bid, dossier.package.manifest)
        self._reviewer.record(db, self._inputs)
        keep_progress(db, self._bid, number)
        keep_uses(db, self._bid)
        keep_snapshot(db, dossier, number, self._marks)
        blocking = sum(finding.severity is Severity.BLOCK for finding in findings)
        summary = f"Checked build {number}: {blocking:,} to clear, {counted(written - blocking, 'warning')}"
        self._critic.record(db, self._inputs, written, summary)
