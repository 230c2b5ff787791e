"""Who has how much left to do, and whether it fits before the closing dates. It never reads the resourcing plan."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from workbench.checks.dossier import Dossier
from workbench.decisions.entries import Role
from workbench.decisions.roster import Roster
from workbench.library.shelf import State
from workbench.resources import reference
from workbench.response.rows.next_actions import unwritten_questions
from workbench.response.rows.standing import Basis, Status
from workbench.values import Frozen


class Work(Frozen):
    """What is left in one bid for a role, or for the person to whom it is assigned."""

    role: Role
    assignee: str | None = None
    rows: int = 0
    sections: int = 0
    decisions: int = 0
    records: tuple[str, ...] = ()  # to approve; by id, since one approval serves every bid


class Load(Frozen):
    """One person's share. A role's unassigned work is spread evenly over those who hold it."""

    person: str
    rows: int
    sections: int
    decisions: int
    hours: float
    hours_a_day: float  # the pace that meets every closing date
    tightest: str | None  # the bid whose closing date sets that pace
    bids: tuple[str, ...]
    overloaded: bool


@dataclass
class _Tally:
    rows: float = 0
    sections: float = 0
    decisions: float = 0
    records: set[str] = field(default_factory=set)

    @property
    def hours(self) -> float:
        each = reference("workload")["minutes"]
        return float(self.rows * each["row"] + self.sections * each["section"] + self.decisions * each["decision"]) / 60


def work_left(dossier: Dossier) -> list[Work]:
    left: dict[tuple[Role, str | None], dict[str, set[str]]] = defaultdict(lambda: defaultdict(set))
    to_write = unwritten_questions(dossier.writing.outline, dossier.rows)
    for row in dossier.rows:
        owner = row.owner_role, row.assignee
        if section := to_write.get(row.version):
            first = dossier.writing.by_id[section.rows[0]]
            left[first.owner_role, first.assignee]["sections"].add(section.key)
        elif row.status in (Status.GAP, Status.PARTIAL):
            left[owner]["rows"].add(row.version)
        elif not row.accepted_by:
            left[owner]["decisions"].add(row.text_of or (row.section if row.basis is Basis.COMMITMENT else row.version))
    for risk in dossier.contract.risks:
        if risk.blocks:
            left[risk.owner_role, None]["decisions"].add(risk.key)
    for record in dossier.records:
        if record.rows and record.state in (State.UNAPPROVED, State.CHANGED):
            left[record.approver_role, None]["records"].add(record.id)
    return [
        Work(
            role=role,
            assignee=assignee,
            rows=len(names["rows"]),
            sections=len(names["sections"]),
            decisions=len(names["decisions"]),
            records=tuple(sorted(names["records"])),
        )
        for (role, assignee), names in left.items()
    ]


def loads(bids: Iterable[tuple[str, int | None, Sequence[Work]]], roster: Roster) -> list[Load]:
    """From each bid's name, days left and work; the busiest first. A bid with no date ahead sets no pace."""
    tallies: dict[str, _Tally] = defaultdict(_Tally)
    paces: dict[str, tuple[float, str | None]] = defaultdict(lambda: (0, None))
    involved: dict[str, list[str]] = defaultdict(list)
    for bid, days, work in sorted(bids, key=lambda one: (one[1] is None or one[1] < 0, one[1] or 0)):
        for person in dict.fromkeys(_share_out(work, roster, tallies)):
            involved[person].append(bid)
            if days is not None and days >= 0:
                pace = tallies[person].hours / max(1, (days + 1) * 5 / 7)
                paces[person] = max(paces[person], (pace, bid), key=lambda one: one[0])
    found = [
        Load(
            person=person,
            rows=round(tally.rows),
            sections=round(tally.sections),
            decisions=round(tally.decisions),
            hours=round(tally.hours, 1),
            hours_a_day=round(paces[person][0], 1),
            tightest=paces[person][1],
            bids=tuple(involved[person]),
            overloaded=paces[person][0] > hours_a_day(),
        )
        for person, tally in tallies.items()
    ]
    return sorted(found, key=lambda load: (-load.hours_a_day, -load.hours, load.person))


def hours_a_day() -> float:
    return float(reference("workload")["hours_a_day"])


def _share_out(work: Sequence[Work], roster: Roster, tallies: dict[str, _Tally]) -> Iterator[str]:
    """Add one bid's work to the tallies, and yield whom it falls to."""
    for one in work:
        people = _falls_to(one, roster)
        for person in people:
            tally = tallies[person]
            new = set(one.records) - tally.records
            tally.records |= new
            tally.rows += one.rows / len(people)
            tally.sections += one.sections / len(people)
            tally.decisions += (one.decisions + len(new)) / len(people)
            yield person


def _falls_to(work: Work, roster: Roster) -> list[str]:
    assignee = roster.people.get(work.assignee or "")
    if assignee and not assignee.left:
        return [assignee.name]
    return roster.holders(work.role) or roster.holders(Role.BID_LEAD) or [f"No {work.role.label} yet"]
