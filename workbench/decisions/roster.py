"""Who holds which roles and key, as the log's own entries tell it."""

import unicodedata
from datetime import datetime
from typing import Self

from pydantic import Field

from workbench import clock
from workbench.decisions.entries import Action, Entry, Item, Role
from workbench.errors import BadInput, NotFound
from workbench.values import Frozen

SELF_APPROVAL = "self_approval"


def spelled(name: str) -> str:
    """One spelling, however its accents and spaces were typed."""
    return " ".join(unicodedata.normalize("NFC", name).split())


class Person(Frozen):
    name: str
    roles: tuple[Role, ...]
    key: str = ""  # empty until an invited person joins, and after a person leaves
    invitation: str = ""  # the public half of an open invitation
    invited_until: datetime | None = None
    left: bool = False

    @property
    def active(self) -> bool:
        return bool(self.key)

    @property
    def invitation_lapsed(self) -> bool:
        return self.invited_until is not None and self.invited_until < clock.now()

    @property
    def role_labels(self) -> str:
        return ", ".join(role.label for role in self.roles)

    def holds(self, *roles: Role) -> bool:
        return any(role in self.roles for role in roles)


class Roster(Frozen):
    people: dict[str, Person] = Field(default_factory=dict)
    rules: dict[str, bool] = Field(default_factory=dict)

    @property
    def self_approval(self) -> bool:
        """Whether people may approve their own work, as in a one-person firm."""
        return self.rules.get(SELF_APPROVAL, False)

    def find(self, name: str) -> Person | None:
        wanted = spelled(name).casefold()
        return next((person for person in self.people.values() if person.name.casefold() == wanted), None)

    def person(self, name: str) -> Person:
        if person := self.find(name):
            return person
        known = ", ".join(person.name for person in self.people.values() if not person.left) or "nobody yet"
        raise NotFound(f"'{name}' is not on the roster, which has {known}.")

    def present(self, name: str) -> Person:
        person = self.person(name)
        if person.left:
            raise BadInput(f"{person.name} has left. Invite them again to bring them back.")
        return person

    def holders(self, *roles: Role) -> list[str]:
        return [person.name for person in self.people.values() if person.active and person.holds(*roles)]

    def after(self, entry: Entry) -> Self:
        """The roster once a verified entry has had its effect."""
        roster = self
        for item in entry.items:
            if entry.action == Action.SET_RULE:
                roster = roster.model_copy(update={"rules": roster.rules | {item.subject: item.details["on"]}})
            elif person := roster._changed_person(entry.action, item):
                roster = roster.model_copy(update={"people": roster.people | {person.name: person}})
        return roster

    def _changed_person(self, action: str, item: Item) -> Person | None:
        name = item.subject
        match action:
            case Action.ADD_PERSON:
                return Person(name=name, roles=item.details["roles"], key=item.version)
            case Action.INVITE:
                return Person(
                    name=name, roles=item.details["roles"], invitation=item.version, invited_until=item.details["until"]
                )
            case Action.JOIN:
                return Person(name=name, roles=self.people[name].roles, key=item.version)
            case Action.CHANGE_ROLES:
                return self.people[name].model_copy(update={"roles": tuple(map(Role, item.details["roles"]))})
            case Action.REMOVE_PERSON:
                return Person(name=name, roles=(), left=True)
        return None
