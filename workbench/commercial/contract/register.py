"""The risk register as it stands: each risk with people's decision on it and the rows that it bears on."""

from collections.abc import Iterator, Sequence
from enum import StrEnum
from functools import cached_property
from json import loads

from workbench.commercial.contract.assessment import Conflict, Risk, RiskContext, assess
from workbench.commercial.contract.playbook import PLAYBOOK, Position, Stance
from workbench.commercial.knowledge.versions import rows_of
from workbench.decisions.entries import Action
from workbench.errors import NotFound
from workbench.response.rows.standing import Basis, RegisterRow
from workbench.store.database import Database, Record
from workbench.tender.brief.items import Brief, BriefItem, Source, Topic, by_topic
from workbench.tender.contract.clauses import Clause
from workbench.tender.contract.in_force import PackClause, clauses_in_force, placed
from workbench.tender.listing import ListedFile, latest_issues, listed_files
from workbench.tender.register import PackRow
from workbench.tender.rulings import ProposedChange, proposed_changes
from workbench.values import Frozen


class Choice(StrEnum):
    ACCEPT = "accept"
    EXCEPTION = "exception"
    ASK = "ask"
    VETO = "veto"
    MISREAD = "misread"

    @property
    def label(self) -> str:
        done = {"accept": "Accepted", "exception": "Exception taken", "ask": "Asking the buyer", "veto": "Vetoed"}
        return done.get(self, "Misread")


class Ruling(Frozen):
    choice: Choice
    wording: str  # the exception or the question, as it goes to the buyer
    person: str
    note: str

    def __str__(self) -> str:
        return f"{self.choice.label}{', says' if self.choice is Choice.MISREAD else ' by'} {self.person}"


class RegisterRisk(Risk):
    ruling: Ruling | None
    lapsed: Ruling | None  # an earlier decision, made before the clause or the position changed

    @property
    def choice(self) -> Choice | None:
        return self.ruling.choice if self.ruling else None

    @property
    def matters(self) -> bool:
        """Whether the bid must not go out until a person has decided it."""
        if self.stance is Stance.BUYERS:
            return False
        return self.unlimited or self.stance in (Stance.WALK_AWAY, Stance.BEYOND, Stance.UNCLEAR)

    @property
    def grave(self) -> bool:
        """Accepting it takes a bid lead or a manager as well."""
        return self.unlimited or self.stance is Stance.WALK_AWAY

    @property
    def blocks(self) -> bool:
        dropped = self.lapsed is not None and self.lapsed.choice is Choice.EXCEPTION  # it would leave the offer unseen
        return dropped or (self.matters and self.choice in (None, Choice.ASK))

    @property
    def waits(self) -> bool:
        """Nobody has read it, and the playbook does not settle it."""
        settled = self.stance in (Stance.STANDARD, Stance.BUYERS) and not self.conflicts
        return self.ruling is None and (self.blocks or not settled)

    @property
    def state(self) -> str:
        if self.ruling:
            return self.ruling.choice.label
        return "Must be decided" if self.blocks else "To read" if self.waits else "Nothing to decide"

    def covers(self, row: PackRow) -> bool:
        return any(clause.file == row.file and clause.place.overlaps(row.place) for clause in self.clauses)


class RiskRegister(Frozen):
    risks: tuple[RegisterRisk, ...]
    playbook: tuple[Position, ...]

    @cached_property
    def conflicts(self) -> list[Conflict]:
        return list(dict.fromkeys(conflict for risk in self.risks for conflict in risk.conflicts))

    @property
    def exceptions(self) -> list[RegisterRisk]:
        return [risk for risk in self.risks if risk.choice is Choice.EXCEPTION]

    def get(self, name: str) -> RegisterRisk:
        for risk in self.risks:
            if name.strip().casefold() in (risk.id.casefold(), risk.id[2:]):
                return risk
        raise NotFound(
            f"The risk register has no '{name}': its clause may have changed. `workbench risks list` lists them."
        )

    def on_rows(self, rows: Sequence[PackRow]) -> dict[str, list[RegisterRisk]]:
        """The risks in each wording of the register, by its version."""
        near: dict[tuple[str, int], dict[str, RegisterRisk]] = {}
        for risk in self.risks:
            for clause in risk.clauses:
                near.setdefault((clause.file, clause.place.block), {})[risk.key] = risk
        found: dict[str, list[RegisterRisk]] = {}
        for row in rows:
            if covering := [risk for risk in near.get((row.file, row.place.block), {}).values() if risk.covers(row)]:
                found.setdefault(row.version, []).extend(covering)
        return found

    def held(self, rows: Sequence[RegisterRow]) -> dict[str, RegisterRisk]:
        """The wordings that nobody may promise yet, each with the risk that holds it."""
        return {
            version: risk
            for version, risks in self.on_rows([row for row in rows if row.basis is Basis.COMMITMENT]).items()
            for risk in risks
            if risk.blocks or risk.choice is Choice.VETO
        }


def risk_register(db: Database, bid: str) -> RiskRegister:
    return gather_risks(db, bid, listed_files(db, bid), proposed_changes(db, bid))


def gather_risks(
    db: Database, bid: str, files: Sequence[ListedFile], changes: Sequence[ProposedChange]
) -> RiskRegister:
    decided = db.execute(
        "SELECT seq, person, note, action, unnest(items, recursive := true) FROM decisions "
        "WHERE bid = $bid AND action IN ('decide_clause', 'add_clause', 'submit') ORDER BY seq",
        bid=bid,
    )
    latest = {loads(row["detail"])["key"]: row for row in decided if row["action"] == Action.DECIDE_CLAUSE}
    context = RiskContext(
        clauses=(*clauses_in_force(db, bid, files, changes), *_added(decided, files)),
        playbook=_playbook(db, next((row["seq"] for row in decided if row["action"] == Action.SUBMIT), None)),
        misread=frozenset(key for key, row in latest.items() if _ruling(row).choice is Choice.MISREAD),
    )
    risks = assess(context).risks
    # A ruling that a clause was misread lapses like any other, and the clause then counts again.
    misread = frozenset(r.key for r in risks if r.key in context.misread and latest[r.key]["version"] == r.reading)
    if misread != context.misread:
        risks = assess(context.model_copy(update={"misread": misread})).risks
    return RiskRegister(risks=tuple(_ruled(risk, latest.get(risk.key)) for risk in risks), playbook=context.playbook)


def with_contract(brief: Brief, register: RiskRegister) -> Brief:
    """The brief with the contract's conflicts, and with the questions that people have chosen to ask."""
    items = [
        BriefItem(
            topic=Topic.CONFLICT,
            label=conflict.measure.label,
            value=str(conflict).replace(" and as ", " or "),
            sources=_sources([clause for _, clause in conflict.sides]),
            question=conflict.question,
        )
        for conflict in register.conflicts
    ]
    items += [
        BriefItem(
            topic=Topic.CLARIFY,
            label=risk.topic.label,
            value=risk.title,
            sources=_sources(risk.clauses[:1]),
            question=risk.ruling.wording,
        )
        for risk in register.risks
        if risk.ruling and risk.choice is Choice.ASK
    ]
    return brief.model_copy(update={"items": by_topic([*brief.items, *items])})


def _sources(clauses: Sequence[PackClause]) -> tuple[Source, ...]:
    return tuple(Source(file=clause.file, place=clause.place, quote=clause.text) for clause in clauses)


def _playbook(db: Database, submitted: int | None) -> tuple[Position, ...]:
    """A submitted bid keeps the playbook that was in force at that decision."""
    if submitted is None:
        return rows_of(db, PLAYBOOK)
    versions = db.select("decided", action=Action.SET_KNOWLEDGE, subject=PLAYBOOK.title)
    number = sum(version["seq"] < submitted for version in versions)
    return rows_of(db, PLAYBOOK, number) if number else ()


def _added(decided: Sequence[Record], files: Sequence[ListedFile]) -> Iterator[PackClause]:
    in_force = {file.file_hash: file for file in latest_issues(files)}
    for row in decided:
        if row["action"] == Action.ADD_CLAUSE and row["version"] in in_force:
            yield placed(Clause.model_validate(loads(row["detail"])["clause"]), in_force[row["version"]], row["person"])


def _ruling(row: Record) -> Ruling:
    detail = loads(row["detail"])
    return Ruling(choice=detail["choice"], wording=detail["wording"], person=row["person"], note=row["note"])


def _ruled(risk: Risk, row: Record | None) -> RegisterRisk:
    ruling = _ruling(row) if row else None
    covered = risk.reading if ruling and ruling.choice is Choice.MISREAD else risk.version
    # Only a person lifts a veto: a changed playbook or one more quotation does not.
    stands = row is not None and ruling is not None and (row["version"] == covered or ruling.choice is Choice.VETO)
    return RegisterRisk(**dict(risk), ruling=ruling if stands else None, lapsed=None if stands else ruling)
