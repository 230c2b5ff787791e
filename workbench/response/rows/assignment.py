"""Assigning a row to a person. They may then accept its answer and may not accept its risk, so it is signed."""

from collections.abc import Mapping, Sequence

from workbench.decisions.authority import Duty
from workbench.decisions.entries import ANYONE, LEADERS, Action, Entry, Item, Role
from workbench.decisions.log import Pen, require_reason
from workbench.decisions.roster import Person
from workbench.errors import ChangedMeanwhile, NotAllowed
from workbench.tender.register import PackRow


def assign(
    pen: Pen, bid: str, rows: Sequence[PackRow], to: str | None, note: str, seen: Mapping[str, str] | None
) -> list[Entry]:
    """Without `to`, the rows go back to the role that owns them. `seen` maps ids to the assignee shown, or ""."""
    person = pen.roster.present(to) if to else None
    name = person.name if person else None
    work = []
    for row in rows:
        if seen is not None and seen.get(row.id) != (row.assignee or ""):
            now = f"assigned to {row.assignee}" if row.assignee else "unassigned"
            raise ChangedMeanwhile(f"{row.name} was {now} while you were looking at it, so nothing was changed.")
        if row.assignee == name:
            continue
        if row.assignee == pen.person.name and pen.person.holds(*LEADERS):
            require_reason(note, f"take {row.name} off yourself, which frees you to accept its risk")
        work.append((_duty(pen, row, person), Item.about(row.id, row.version, person=name)))
    return pen.sign_each(Action.ASSIGN_ROWS, work, bid=bid, note=note)


def _duty(pen: Pen, row: PackRow, to: Person | None) -> Duty:
    """Anyone may pass a row to someone who could accept it anyway. To go further is to lend the owner's authority."""
    if to is None or row.owner_role is Role.ANALYST or to.holds(row.owner_role):
        return Duty(roles=ANYONE, doing=f"assign {row.name}")
    if to.name == pen.person.name and not pen.roster.self_approval:
        raise NotAllowed(
            f"{row.name} belongs to the {row.owner_role.label}, so you cannot assign it to yourself. "
            "Ask them, or another manager or bid lead, to assign it to you."
        )
    roles = tuple(dict.fromkeys((row.owner_role, *LEADERS)))
    return Duty(roles=roles, doing=f"assign {row.name} to someone outside the {row.owner_role.label}'s role")
