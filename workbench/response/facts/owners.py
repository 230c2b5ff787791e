"""Who may change a fact: its owner, signed, or the bid lead in their place."""

from collections.abc import Sequence

from workbench.decisions.authority import Capacity
from workbench.decisions.entries import Action, Entry, Item, Role
from workbench.decisions.log import Pen, Signer
from workbench.decisions.roster import Person, Roster
from workbench.errors import BadInput, ChangedMeanwhile, NotAllowed
from workbench.response.facts.kinds import FactKind
from workbench.response.facts.register import Fact, require_settable

ASK = "Ask for the change (in a command, use facts request)."


def owner_named(roster: Roster, name: str) -> str:
    """The roster's spelling. Before anyone is on the roster, a name is taken as given."""
    return roster.present(name).name if name.strip() and roster.people else name.strip()


def is_owned(roster: Roster, fact: Fact) -> bool:
    """With nobody on the roster, nobody could sign for it."""
    return bool(fact.owner and roster.people)


def falls_to(roster: Roster, person: Person, fact: Fact) -> bool:
    """Whether a decision on the fact waits for this person: its owner or, if it has none who can sign, a bid lead."""
    owner = _owner(roster, fact)
    return owner.name == person.name if owner else person.holds(Role.BID_LEAD)


def may_change(roster: Roster, signer: Signer, fact: Fact) -> bool:
    try:
        _capacity(roster, roster.person(signer.name), signer.standing_in, fact, "change")
    except NotAllowed:
        return False
    return True


def sign_for(
    pen: Pen, signer: Signer, fact: Fact, action: Action, item: Item, *, bid: str | None, doing: str, note: str = ""
) -> Entry:
    """`doing` completes "Only its owner can ... Team size"."""
    capacity = _capacity(pen.roster, pen.person, signer.standing_in, fact, doing)
    return pen.sign(action, [item], capacity=capacity, bid=bid, note=note)


def refuse_unsigned(fact: Fact, cleared: Sequence[str] = ()) -> NotAllowed:
    if cleared:
        return NotAllowed(
            f"This change to {fact.label} would clear a blocker, so someone must sign it (in a command, use --by).\n"
            f"It would clear: {cleared[0]}"
        )
    return NotAllowed(f"{fact.label} belongs to {fact.owner}, who signs any change (in a command, use --by).\n{ASK}")


def changed_meanwhile(fact: Fact) -> ChangedMeanwhile:
    return ChangedMeanwhile(f"{fact.label} changed while you were looking at it. Nothing was saved.\nNow: {fact.value}")


def confirm(pen: Pen, signer: Signer, fact: Fact, note: str, seen: str | None) -> Entry:
    if fact.kind is not FactKind.ASSUMPTION:
        raise BadInput(f"{fact.label} is no assumption, so there is nothing to confirm.")
    if seen not in (None, fact.version):
        raise changed_meanwhile(fact)
    if fact.confirmed_by:
        raise BadInput(f"{fact.confirmed_by} has confirmed {fact.label} already.")
    item = Item.about(fact.key, fact.version, value=fact.value)
    return sign_for(pen, signer, fact, Action.CONFIRM_ASSUMPTION, item, bid=fact.bid, doing="confirm", note=note)


def _owner(roster: Roster, fact: Fact) -> Person | None:
    person = roster.find(fact.owner)
    return person if person and person.active else None


def _capacity(roster: Roster, person: Person, standing_in: str, fact: Fact, doing: str) -> Capacity:
    if doing != "confirm":  # an agent may make an assumption, and only a person can confirm it
        require_settable(fact)
    owner = _owner(roster, fact)
    if not fact.owner or (owner and owner.name == person.name):
        return Capacity(role=person.roles[0])
    if not person.holds(Role.BID_LEAD):
        who = f"its owner, {owner.name}," if owner else f"the bid lead, in place of {fact.owner},"
        raise NotAllowed(f"Only {who} can {doing} {fact.label}." + (f" {ASK}" if doing == "change" else ""))
    if owner is None:
        return Capacity(role=Role.BID_LEAD)
    if not standing_in.strip():
        raise NotAllowed(
            f"Only its owner, {owner.name}, can {doing} {fact.label}.\n"
            "If they are away, give a reason under “Stand in for someone” (in a command, --stand-in)."
        )
    return Capacity(role=Role.BID_LEAD, stands_in_for=owner.roles[0], reason=standing_in.strip())
