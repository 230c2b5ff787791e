"""All that an auditor needs to check one bid, whether it comes from a workspace or from an audit package."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date, datetime
from functools import cached_property
from typing import Literal

from workbench import clock
from workbench.checks.signatures import Signature, judged_signature, made_stale, sign_off_state, signing_entry
from workbench.decisions.entries import Action, Entry, Role
from workbench.decisions.log import Log
from workbench.library.firm import firm_name
from workbench.library.shelf import Version, load_versions
from workbench.response.builds.draft import Draft, Sentence
from workbench.response.builds.stored import load_build
from workbench.store.database import Database
from workbench.tender.bids import timetable
from workbench.tender.rows import Row
from workbench.values import Frozen

NO_DRAFT = Draft(sections=())


class Manifest(Frozen):
    """What the workspace said of the bid. None of it is signed, so it can make a verdict worse and never better."""

    format: Literal[1] = 1
    bid: str
    title: str
    firm: str
    made_at: datetime
    horizon: date  # the day until which cited evidence had to hold
    build: int  # the latest
    head: str  # the hash of the last decision
    stale: dict[Role, tuple[str, ...]]  # what the checks held against each signature
    sentences: tuple[str, ...]  # the hash of each, so that an edited one can be named


class Wording(Frozen):
    lead_in: str
    text: str

    @property
    def version(self) -> str:
        return Row.model_construct(lead_in=self.lead_in, text=self.text).version  # type: ignore[call-arg]


@dataclass(frozen=True)
class Audit:
    manifest: Manifest
    entries: Sequence[Entry]  # the workspace's whole log
    builds: Mapping[int, Draft]  # the latest, and each that a signature names
    wordings: Sequence[Wording]
    records: Mapping[str, Version]  # by the hash that each is cited under

    @property
    def latest(self) -> Draft:
        return self.builds.get(self.manifest.build, NO_DRAFT)

    @cached_property
    def own(self) -> list[Entry]:
        """The decisions taken on this bid."""
        return [entry for entry in self.entries if entry.bid == self.manifest.bid]

    @cached_property
    def signatures(self) -> list[Signature]:
        """Each required part, then the bid lead's."""
        chosen = [entry.items[0].details["roles"] for entry in self.own if entry.action == Action.SET_SIGNERS]
        return [self._signature(Role(role)) for role in (*(chosen[-1] if chosen else ()), Role.BID_LEAD)]

    @property
    def lead(self) -> Signature:
        return self.signatures[-1]

    @property
    def draft(self) -> Draft:
        """The build that the bid lead signed or, until they have, the latest."""
        return self.builds.get(self.lead.build or self.manifest.build, NO_DRAFT)

    @property
    def submission(self) -> Entry | None:
        return next((entry for entry in self.own if entry.action == Action.SUBMIT), None)

    def _signature(self, role: Role) -> Signature:
        entry = signing_entry(self.own, self.manifest.bid, role)
        if entry is None:
            return Signature(role=role)
        judged = judged_signature(entry, self.latest, lambda number: self.builds.get(number, NO_DRAFT))
        return made_stale(judged, self.manifest.stale.get(role, ()))


def gather_audit(db: Database, bid: str, log: Log) -> Audit:
    state, dates, entries = sign_off_state(db, bid), timetable(db, bid), log.entries(db)
    signatures = (*state.parts, state.lead)
    numbers = {state.build, *(signature.build for signature in signatures if signature.build)}
    builds = {number: load_build(db, bid, number).draft for number in sorted(numbers)}
    sentences = [sentence for draft in builds.values() for sentence in draft_sentences(draft)]
    cited = {cited.evidence_version for sentence in sentences for cited in sentence.evidence}
    wordings = db.execute("SELECT DISTINCT lead_in, text FROM requirements WHERE bid = $bid ORDER BY ALL", bid=bid)
    return Audit(
        manifest=Manifest(
            bid=bid,
            title=dates.title,
            firm=firm_name(db),
            made_at=clock.now(),
            horizon=dates.horizon,
            build=state.build,
            head=entries[-1].hash if entries else "",
            stale={signature.role: signature.changes for signature in signatures if signature.changes},
            sentences=tuple(sorted({sentence.hash for sentence in sentences})),
        ),
        entries=entries,
        builds=builds,
        wordings=[Wording.model_validate(row) for row in wordings],
        records=load_versions(db, list(filter(None, cited))),
    )


def draft_sentences(draft: Draft) -> list[Sentence]:
    """Those that people have accepted. A suggestion is not signed."""
    return [sentence for answer in draft.answers() if answer.accepted_by for sentence in answer.sentences]
