"""The legal playbook: the firm's standard, fallback and walk-away positions, and where a term stands against them."""

import math
from collections.abc import Sequence
from enum import StrEnum
from functools import lru_cache
from itertools import pairwise
from typing import Self

from pydantic import model_validator

from workbench.commercial.knowledge.table import Table, present
from workbench.decisions.entries import Role
from workbench.phrases import in_words
from workbench.tender.contract.terms import MONEY, PERCENT, TIME, Measure, Term, amounts_in
from workbench.values import Frozen

_ANY = ("any", "yes", "x", "always", "✓", "accept")
_NONE = ("", "no", "none", "-", "–", "—", "n/a")
_EXAMPLES = {
    MONEY: "an amount with its currency, such as £2m",
    PERCENT: "a share, such as 10%",
    TIME: "a period, such as 30 days",
}
_MONTHS_VARY = 0.02  # 30 days is a month


class Stance(StrEnum):
    """Where a clause stands, the gravest first."""

    WALK_AWAY = "walk_away"
    BEYOND = "beyond"
    UNCLEAR = "unclear"  # the playbook has a position, and the clause's figure cannot be set against it
    NO_POSITION = "no_position"
    FALLBACK = "fallback"
    STANDARD = "standard"
    BUYERS = "buyers"

    @property
    def label(self) -> str:
        special = {
            "walk_away": "Walk-away",
            "beyond": "Beyond the fallback",
            "unclear": "Cannot be compared",
            "buyers": "The buyer's own",
        }
        return special.get(self) or in_words(self)

    @property
    def rank(self) -> int:
        return list(Stance).index(self)


class Owner(StrEnum):
    LEGAL = "legal"
    COMMERCIAL = "commercial"
    SECURITY = "security"
    DELIVERY = "delivery"


class Position(Frozen):
    """Each of the three is a limit. For a term with no amount, "any" stands in the one column that applies."""

    term: Measure
    standard: str = ""
    fallback: str = ""
    walk_away: str = ""
    wording: str = ""  # to propose to the buyer
    owner: Owner = Owner.LEGAL

    def __str__(self) -> str:
        named = zip(("standard", "fallback", "walk-away"), self._cells(), strict=True)
        given = [name if _is(cell, _ANY) else f"{name} {cell}" for name, cell in named if not _is(cell, _NONE)]
        return f"{self.term.label}: {', '.join(given) or 'not offered'}"

    @property
    def role(self) -> Role:
        return Role(self.owner)

    def limits(self) -> list[Term | None]:
        return [None if _is(cell, _NONE) else _limit(self.term, cell) for cell in self._cells()]

    def stance(self, term: Term) -> Stance:
        standard, fallback, walk_away = limits = self.limits()
        if not all(comparable(term, limit) for limit in limits if limit):
            return Stance.UNCLEAR
        for limit, stance in ((standard, Stance.STANDARD), (fallback, Stance.FALLBACK)):
            if limit and no_worse(term, limit):
                return stance
        if walk_away and (walk_away.amount is None or no_worse(walk_away, term)):
            return Stance.WALK_AWAY
        return Stance.BEYOND if standard or fallback or not walk_away else Stance.FALLBACK

    def _cells(self) -> tuple[str, str, str]:
        return self.standard, self.fallback, self.walk_away

    @model_validator(mode="after")
    def _worsens_from_left_to_right(self) -> Self:
        given = [limit for limit in self.limits() if limit]
        for better, worse in pairwise(given):
            if better.amount is None:
                raise ValueError("“any” must be the last of the three positions that is filled in")
            if not comparable(better, worse):
                raise ValueError("its amounts are in different currencies")
            if not no_worse(better, worse):
                raise ValueError(f"{worse.said} is better for the firm than {better.said}, which stands before it")
        return self


def comparable(term: Term, limit: Term) -> bool:
    """Currencies never mix. A bare dollar sign agrees with any dollar."""
    return limit.amount is None or term.currency.startswith(limit.currency) or limit.currency.startswith(term.currency)


def no_worse(term: Term, limit: Term) -> bool:
    if limit.amount is None or term.amount is None:
        return limit.amount is None
    if math.isclose(term.amount, limit.amount, rel_tol=_MONTHS_VARY if term.measure.counts == TIME else 1e-9):
        return True
    return (term.amount < limit.amount) == term.measure.more_is_worse


def judged(term: Term, playbook: Sequence[Position]) -> tuple[Stance, Position | None]:
    """A term may have a row for each currency. Unlimited liability is never within a playbook."""
    stances = [(position.stance(term), position) for position in playbook if position.term is term.measure]
    stance, position = min(stances, key=lambda pair: pair[0] is Stance.UNCLEAR, default=(Stance.NO_POSITION, None))
    if term.measure is Measure.UNLIMITED and stance in (Stance.STANDARD, Stance.FALLBACK):
        return Stance.BEYOND, position
    return stance, position


def _is(cell: str, words: Sequence[str]) -> bool:
    return cell.strip().casefold() in words


@lru_cache(maxsize=1024)
def _limit(measure: Measure, cell: str) -> Term:
    if _is(cell, _ANY):
        return Term(measure=measure)
    if not measure.counts:
        raise ValueError(f"{measure} has no amount: write “any” under the position that it has, not “{cell}”")
    found = [amount for amount in amounts_in(cell) if amount.counts == measure.counts]
    if len(found) != 1:
        raise ValueError(f"“{cell}” must be {_EXAMPLES[measure.counts]}")
    return found[0].of(measure)


def _repeats(positions: Sequence[Position]) -> list[tuple[int, str]]:
    keys = [(p.term, next((limit.currency for limit in p.limits() if limit), "")) for p in positions]
    first = {key: at for at, key in reversed(list(enumerate(keys)))}
    return [(at, f"{key[0]} has a row already") for at, key in enumerate(keys) if first[key] != at]


PLAYBOOK = Table[Position](
    name="playbook",
    title="legal playbook",
    about="For each contract term, what the firm accepts, falls back to, walks away from and proposes.",
    row=Position,
    keepers=(Role.LEGAL,),
    signed=True,
    suite=(present("has no wording to propose", lambda p: p.wording or p.standard.strip().casefold() in _ANY or None),),
    together=_repeats,
)
