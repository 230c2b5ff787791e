"""`bid.risks`: the contract's clauses against the legal playbook, and people's decisions on them."""

from collections.abc import Mapping, Sequence

from workbench.agents.risk import read_contract
from workbench.api.bid_desk import BidDesk
from workbench.api.given import member, names
from workbench.commercial.contract import rulings
from workbench.commercial.contract.register import Choice, RegisterRisk, RiskRegister, risk_register
from workbench.decisions.entries import Entry
from workbench.decisions.log import Signer
from workbench.errors import BadInput
from workbench.library.firm import firm_name
from workbench.tender.bids import timetable
from workbench.tender.contract.topics import ClauseTopic
from workbench.tender.listing import document_of, file_named, latest_issues, listed_files


class Risks:
    """A risk is named by its id, such as K-3fa91c, which stays the same while the contract asks the same thing."""

    def __init__(self, desk: BidDesk) -> None:
        self._desk = desk

    def register(self) -> RiskRegister:
        desk, bid = self._desk.desk, self._desk.bid
        desk.remember(("contract read", bid), lambda: read_contract(desk.store, bid, desk.progress))
        return desk.read(risk_register, bid)

    def all(self) -> Sequence[RegisterRisk]:
        return self.register().risks

    def get(self, risk: str) -> RegisterRisk:
        return self.register().get(risk)

    def waiting_for(self, name: str) -> list[RegisterRisk]:
        """Those of this person's role. What blocks the bid goes to the bid lead too, if nobody holds the role."""
        roster = self._desk.desk.roster()
        person = roster.person(name)

        def is_theirs(risk: RegisterRisk) -> bool:
            duty = rulings.risk_duty(risk)
            if roster.holders(risk.owner_role):
                return person.holds(risk.owner_role)
            return duty.falls_to(roster, person) and (risk.blocks or person.holds(*duty.roles))

        return [risk for risk in self.all() if risk.waits and is_theirs(risk)]

    def decide(
        self,
        risks: str | Sequence[str],
        choice: Choice | str,
        *,
        by: Signer,
        wording: str = "",
        note: str = "",
        seen: Mapping[str, str] | None = None,
    ) -> list[Entry]:
        """Accept, take an exception, ask the buyer, veto, or say that it was misread.

        `wording` replaces the proposed exception or question. `seen` maps ids to their `version`.
        """
        self.register()
        with self._desk.signing(by) as (db, pen):
            register = risk_register(db, self._desk.bid)
            chosen = list({risk.key: risk for risk in map(register.get, names(risks))}.values())
            return rulings.decide(
                pen, self._desk.bid, chosen, member(Choice, choice), wording=wording, note=note, seen=seen
            )

    def add(self, file: str, quote: str, topic: ClauseTopic | str, *, by: Signer, note: str = "") -> RegisterRisk:
        """Add a clause that was missed, by quoting it from a file in force."""
        files = self._desk.stored(listed_files)
        listed = file_named(files, file)
        if listed not in latest_issues(files):
            raise BadInput(f"{listed.name} is not in force. Quote the clause from the issue that is.")
        with self._desk.desk.store.reading() as db:
            document = document_of(db, listed)
        clause = rulings.quoted_clause(document, quote, member(ClauseTopic, topic))
        with self._desk.signing(by) as (_, pen):
            rulings.add_clause(pen, self._desk.bid, listed, clause, note)
        return next(
            r
            for r in self.all()
            if r.topic is clause.topic and any(c.added_by and c.place == clause.place for c in r.clauses)
        )

    def exceptions_document(self, mark: str = "DRAFT: not signed off") -> bytes:
        """A Word document for the buyer. `mark` heads each page."""
        from workbench.exports.contract import exceptions_document

        title = self._desk.stored(timetable).title or self._desk.bid
        return exceptions_document(title, self._desk.desk.read(firm_name), mark, self.register())

    def workbook(self) -> bytes:
        """The register, for the team."""
        from workbench.exports.contract import register_workbook

        return register_workbook(self.register())
