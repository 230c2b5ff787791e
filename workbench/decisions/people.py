"""Changes to the roster. Each is a signed entry, and signatures made before it stay valid."""

from collections.abc import Iterable, Sequence
from datetime import timedelta

from workbench import clock
from workbench.decisions.authority import Capacity, Duty
from workbench.decisions.entries import LEADERS, Action, Item, Role
from workbench.decisions.keys import Key
from workbench.decisions.log import Pen, require_reason
from workbench.decisions.roster import SELF_APPROVAL, Person, Roster, spelled
from workbench.errors import BadInput, ChangedMeanwhile, NotAllowed
from workbench.phrases import bare_words, short_date

INVITATION_LASTS = timedelta(days=7)
LONGEST_NAME = 80
CHANGING_THE_ROSTER = Duty(roles=LEADERS, doing="change the roster")
SETTING_RULES = Duty(roles=(Role.QUALITY,), doing="change the rule on self-approval")


def parse_roles(names: Iterable[str]) -> tuple[Role, ...]:
    """Roles as people type them: `bid_lead`, `bid-lead`, `Security reviewer`, or several with commas between."""
    known = {spelling: role for role in Role for spelling in (role.replace("_", " "), role.label)}
    roles = []
    for name in (part for typed in names for part in typed.split(",") if part.strip()):
        role = known.get(bare_words(name))
        if role is None:
            raise BadInput(f"'{name.strip()}' is not a role. The roles are: {', '.join(Role)}.")
        roles.append(role)
    if not roles:
        raise BadInput(f"Give at least one role: {', '.join(Role)}.")
    return tuple(dict.fromkeys(roles))


def tidy_name(name: str) -> str:
    tidy = spelled(name)
    if not tidy or len(tidy) > LONGEST_NAME or not tidy.isprintable():
        raise BadInput(f"A person's name needs 1 to {LONGEST_NAME} printable characters.")
    return tidy


def founding_role(roles: Sequence[Role]) -> Role:
    for role in LEADERS:
        if role in roles:
            return role
    raise BadInput("The first person signs everyone else in, so give them the role bid_lead or manager too.")


def found(pen: Pen, name: str, roles: Sequence[Role], key: Key, *, solo: bool) -> None:
    """The first person, who vouches for themselves."""
    if pen.roster.people:
        leaders = " or ".join(pen.roster.holders(*LEADERS))
        raise NotAllowed(f"After the first person, a manager or bid lead signs each addition. Ask {leaders}.")
    leading = founding_role(roles)
    if solo:
        roles = tuple(dict.fromkeys((*roles, Role.BID_LEAD)))
    pen.sign(Action.ADD_PERSON, [Item.about(name, key.public, roles=roles)], capacity=Capacity(role=leading))
    if solo:
        set_self_approval(pen, on=True, note="A one-person firm.")


def add(pen: Pen, name: str, roles: Sequence[Role], key: Key) -> None:
    _sign(pen, Action.ADD_PERSON, Item.about(_newcomer(pen.roster, name), key.public, roles=roles))


def invite(pen: Pen, name: str, roles: Sequence[Role]) -> str:
    """The secret with which a new person joins. It replaces any invitation that they have not used."""
    return _invitation(pen, _newcomer(pen.roster, name), roles, "")


def replace_key(pen: Pen, name: str, note: str) -> str:
    """After a lost passphrase: the old key ends at once, and the secret lets its owner choose a new one."""
    person = pen.roster.present(name)
    if person.name == pen.person.name:
        raise NotAllowed("You have just used your passphrase, so it is not lost. Change it instead.")
    return _invitation(pen, person.name, person.roles, note)


def invited(roster: Roster, secret: str) -> tuple[Person, Key]:
    """Whom an invitation is for, and the key that signs their joining."""
    refusal = NotAllowed("This invitation is not valid: it was used, replaced or mistyped. Ask for a new one.")
    try:
        key = Key(bytes.fromhex(secret.strip()))
    except ValueError as error:
        raise refusal from error
    person = next((person for person in roster.people.values() if person.invitation == key.public), None)
    if person is None or person.invited_until is None:
        raise refusal
    if person.invitation_lapsed:
        raise NotAllowed(f"This invitation ran out on {short_date(person.invited_until)}. Ask for a new one.")
    return person, key


def join(pen: Pen, person: Person, key: Key) -> None:
    pen.sign(Action.JOIN, [Item.about(person.name, key.public)], capacity=Capacity(role=person.roles[0]))


def change_roles(pen: Pen, name: str, roles: Sequence[Role], note: str, seen: Sequence[str] | None) -> None:
    person = pen.roster.present(name)
    if seen is not None and set(seen) != set(person.roles):
        raise ChangedMeanwhile(f"Someone changed these roles meanwhile. {person.name} is now {person.role_labels}.")
    if not set(roles) & set(LEADERS):
        _keep_a_leader(pen.roster, without=person)
    others = [leader for leader in pen.roster.holders(*LEADERS) if leader != person.name]
    gains = person.name == pen.person.name and set(roles) - set(person.roles)
    if gains and others and not pen.roster.self_approval:
        raise NotAllowed(f"Nobody gives themselves a role while someone else can. Ask {' or '.join(others)}.")
    _sign(pen, Action.CHANGE_ROLES, Item.about(person.name, roles=roles), note)


def remove(pen: Pen, name: str, note: str) -> None:
    person = pen.roster.present(name)
    _keep_a_leader(pen.roster, without=person)
    _sign(pen, Action.REMOVE_PERSON, Item.about(person.name), note)


def set_self_approval(pen: Pen, *, on: bool, note: str) -> None:
    capacity = pen.capacity(SETTING_RULES)
    if on and len(pen.roster.holders(*Role)) > 1:
        require_reason(note, "let people in a team approve their own work")
    pen.sign(Action.SET_RULE, [Item.about(SELF_APPROVAL, on=on)], capacity=capacity, note=note)


def _sign(pen: Pen, action: Action, item: Item, note: str = "") -> None:
    pen.sign(action, [item], capacity=pen.capacity(CHANGING_THE_ROSTER), note=note)


def _newcomer(roster: Roster, name: str) -> str:
    """The name as the roster spells it, if they have been here or been invited before."""
    known = roster.find(name)
    if known and known.active:
        raise BadInput(f"{known.name} is on the roster already. Change their roles, or replace a lost passphrase.")
    return known.name if known else name


def _invitation(pen: Pen, name: str, roles: Sequence[Role], note: str) -> str:
    invitation, until = Key(), clock.now() + INVITATION_LASTS
    _sign(pen, Action.INVITE, Item.about(name, invitation.public, roles=roles, until=until), note)
    return invitation.seed.hex()


def _keep_a_leader(roster: Roster, *, without: Person) -> None:
    if roster.holders(*LEADERS) == [without.name]:
        raise NotAllowed(
            f"{without.name} is the only manager or bid lead, and nobody could change the roster afterwards. "
            "Give someone else one of those roles first."
        )
