"""What only some people may see. A caller who has not signed in has an analyst's rights."""

from enum import StrEnum

from workbench.decisions.entries import LEADERS, Role
from workbench.decisions.log import Log, Signer
from workbench.decisions.roster import Person
from workbench.errors import NotAllowed
from workbench.store.database import Database


class Restriction(StrEnum):
    PRICING = "pricing"
    RESOURCING = "resourcing"

    @property
    def covers(self) -> str:
        return "rates, margins and past prices" if self is Restriction.PRICING else "the resourcing plan"

    @property
    def roles(self) -> tuple[Role, ...]:
        return (Role.COMMERCIAL if self is Restriction.PRICING else Role.DELIVERY, *LEADERS)

    def admits(self, person: Person) -> bool:
        return person.holds(*self.roles)


def rights_of(log: Log, db: Database, by: Signer | None) -> frozenset[Restriction]:
    if by is None:
        return frozenset()
    person = log.pen(db, by).person
    return frozenset(restriction for restriction in Restriction if restriction.admits(person))


def require_right(rights: frozenset[Restriction], restriction: Restriction) -> None:
    if restriction not in rights:
        reviewer = restriction.roles[0].label
        raise NotAllowed(
            f"Only a {reviewer}, the bid lead or a manager can see {restriction.covers}. "
            "Sign in as one (in a command, use --by)."
        )
