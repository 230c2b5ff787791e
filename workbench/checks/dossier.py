"""Everything that the checks read about one bid, gathered under one lease so that it is consistent."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from pathlib import Path

from workbench.checks.disputes import OpenDispute, open_disputes
from workbench.checks.hand_in import HandIn, gather_hand_in
from workbench.checks.marks import lost_files
from workbench.checks.model_notes import ModelNotes, model_notes
from workbench.checks.package.packaging import Packaging, Shelved, shelved
from workbench.checks.wording import record_name
from workbench.commercial.contract.qualifying import qualified
from workbench.commercial.contract.register import RiskRegister, gather_risks
from workbench.commercial.planning.plans import Planning, planning
from workbench.commercial.planning.tender_dates import TenderDate, tender_dates
from workbench.commercial.prices import Costing, costing
from workbench.decisions.chain import Fault
from workbench.decisions.entries import Role
from workbench.decisions.log import Log
from workbench.language.standards import Standards
from workbench.library.evidence import EvidenceType
from workbench.library.firm import workspace_standards
from workbench.library.shelf import State, Version, load_versions
from workbench.progress import Progress
from workbench.response.builds.assembling import assemble
from workbench.response.builds.draft import Draft, Sentence
from workbench.response.facts.demands import FactGrounds, fact_grounds
from workbench.response.facts.kinds import FactKind
from workbench.response.facts.register import Fact, bid_facts
from workbench.response.forms.filling import Material
from workbench.response.forms.listing import BuyersFiles, buyers_files
from workbench.response.rows.standing import RegisterRow, register
from workbench.response.sections.writing import Writing, gather_writing
from workbench.store.database import Database
from workbench.store.store import Store
from workbench.tender.bids import Timetable, timetable
from workbench.tender.listing import listed_files, missing_addenda
from workbench.tender.rulings import ProposedChange, proposed_changes
from workbench.values import Selected


class RecordUse(Selected):
    """A record of the library, and the rows of this bid that rest on it."""

    id: str
    version: str
    title: str
    type: EvidenceType
    subject: str
    standards: tuple[str, ...]
    file_hash: str
    state: State
    owner: str
    source: str
    approver_role: Role
    approved_on: date | None
    verified_on: date | None
    review_due: date | None
    expires_on: date | None
    cited: bool
    rows: tuple[str, ...]

    @property
    def name(self) -> str:
        return record_name(self.id, self.title)


@dataclass(frozen=True)
class Dossier:
    timetable: Timetable
    rows: Sequence[RegisterRow]
    writing: Writing
    draft: Draft
    facts: Sequence[Fact]
    fact_grounds: FactGrounds
    records: Sequence[RecordUse]
    cited: Mapping[str, Version]  # by the hash that each is stored under
    lost_files: frozenset[str]  # hashes of cited, attached or sealed files that are missing or altered
    unread: Mapping[str, str]  # the pack's files that could not be read, and why
    missing_addenda: Sequence[int]
    changes: Sequence[ProposedChange]
    model_notes: ModelNotes
    costing: Costing
    planning: Planning
    deadline: TenderDate | None  # for go-live or completion; read only where a fact gives a date
    hand_in: HandIn
    contract: RiskRegister
    buyers_files: BuyersFiles
    disputes: Sequence[OpenDispute]
    shelved: Shelved
    log_fault: Fault | None
    firm: str
    standards: Standards
    progress: Progress  # hears of a model that a check has to download
    cache: Path | None = None  # a folder of earlier results that checks may trust. A signature trusts none.

    @cached_property
    def package(self) -> Packaging:
        return Packaging(self)

    @cached_property
    def _passages(self) -> dict[str, str]:
        return {passage.hash: passage.text for version in self.cited.values() for passage in version.evidence.passages}

    def proof_of(self, sentence: Sentence) -> str:
        """The words of the passages that it cites, as far as the library still has them."""
        found = (self._passages.get(cited.passage) for cited in sentence.evidence)
        return "\n".join(text for text in found if text is not None)

    def record_name(self, record_id: str) -> str:
        """Also of one that has been retired, or never was in the library."""
        return next((record.name for record in self.records if record.id == record_id), f"“{record_id}”")


def gather_dossier(store: Store, log: Log, db: Database, bid: str, progress: Progress) -> Dossier:
    rows, facts = register(db, bid), bid_facts(db, bid)
    writing = gather_writing(db, bid, rows)
    records = db.shared(
        ("records", bid), lambda: tuple(map(RecordUse.model_validate, db.query("evidence_use", bid=bid)))
    )
    in_use = tuple(record.version for record in records if record.cited)
    cited = db.shared(("versions", in_use), lambda: load_versions(db, in_use, placed=False))
    unread = db.execute("SELECT name, unread FROM pack_files WHERE bid = $bid AND unread IS NOT NULL", bid=bid)
    costs = costing(db, bid)
    files, changes = listed_files(db, bid), proposed_changes(db, bid)
    contract = gather_risks(db, bid, files, changes)
    firm = writing.firm
    draft = qualified(assemble(writing, facts), rows, contract)
    return Dossier(
        timetable=timetable(db, bid),
        rows=rows,
        writing=writing,
        draft=draft,
        facts=facts,
        fact_grounds=fact_grounds(db, bid, facts),
        records=records,
        cited=cited,
        lost_files=lost_files(store, db, bid, [record.file_hash for record in records if record.cited]),
        unread={row["name"]: row["unread"] for row in unread},
        missing_addenda=missing_addenda(files),
        changes=changes,
        model_notes=model_notes(db, bid),
        costing=costs,
        planning=planning(db, bid, costs.estimates),
        deadline=tender_dates(db, bid).finish if any(fact.kind is FactKind.DATE for fact in facts) else None,
        hand_in=gather_hand_in(db, bid, [record.version for record in records if record.state is State.APPROVED]),
        contract=contract,
        buyers_files=buyers_files(store.files, db, bid, Material(rows, draft, facts, firm)),
        disputes=open_disputes(db, bid),
        shelved=shelved(store, db, bid),
        log_fault=log.chain(db).fault,
        firm=firm,
        standards=workspace_standards(store),
        progress=progress,
    )
