"""Setting a package's two estimates against each other. Pure functions, so that anyone may propose from them."""

from collections.abc import Mapping, Sequence
from decimal import ROUND_DOWN, ROUND_HALF_UP, Decimal
from enum import StrEnum
from typing import TypeVar

from workbench.commercial.estimating.methods import EstimatorReturn, Method, SubEstimate, spell, tenths
from workbench.commercial.packages import WorkPackage
from workbench.values import Frozen, content_hash

K = TypeVar("K")
TENTH = Decimal("0.1")
MOST_DRIVERS = 3


class Standing(StrEnum):
    NO_TASKS = "no_tasks"
    NEEDS_SECOND = "needs_second"
    DISAGREE = "disagree"
    AGREE = "agree"
    SETTLED = "settled"

    @property
    def label(self) -> str:
        return {"needs_second": "Needs a second estimate", "no_tasks": "No tasks"}.get(self) or self.capitalize()

    @property
    def is_open(self) -> bool:
        return self in (Standing.NEEDS_SECOND, Standing.DISAGREE)


class Settlement(Frozen):
    version: str  # of the two estimates that it settles
    days: Decimal
    person: str
    reason: str


class RoleEffort(Frozen):
    role: str
    grade: str
    days: Decimal


class Driver(Frozen):
    """A task, and how many days it adds if it goes badly."""

    task: str
    days: Decimal


class Estimate(Frozen):
    """A package's effort. While it is open, `days` is the higher of its estimates."""

    package: WorkPackage
    standing: Standing
    version: str  # of what a settlement covers
    bottom_up: SubEstimate | None
    check: SubEstimate | None  # by analogy or, with no history, a second person's
    apart: Decimal | None  # the difference, as a percentage of the lower
    low: Decimal
    days: Decimal
    high: Decimal
    by_role: tuple[RoleEffort, ...]
    drivers: tuple[Driver, ...]
    explanation: tuple[str, ...]
    settlement: Settlement | None = None
    lapsed: Settlement | None = None  # made before one of the estimates changed


def reconcile(
    package: WorkPackage,
    returned: EstimatorReturn,
    threshold: Decimal,
    second: SubEstimate | None = None,
    settlements: Sequence[Settlement] = (),
) -> Estimate:
    """`threshold` is a percentage of the lower estimate. Only estimates within it are averaged."""
    bottom_up, check = returned.bottom_up, returned.analogy or second
    known = [one for one in (bottom_up, check) if one]
    version = content_hash(package.id, [task.model_dump() for task in package.tasks], [one.version for one in known])
    settlement = next((one for one in reversed(settlements) if one.version == version), None)
    days = max((one.days for one in known), default=Decimal())

    if bottom_up is None:
        standing, days, explanation = Standing.NO_TASKS, Decimal(), ["It has no tasks, so no effort is priced for it."]
    elif check is None:
        standing = Standing.NEEDS_SECOND
        explanation = [returned.lacking, "Someone who did not write its tasks must give a second estimate."]
    else:
        explanation = explain(package, bottom_up, check, threshold)
        if settlement:
            standing, days = Standing.SETTLED, settlement.days
        elif apart(bottom_up, check) > threshold:
            standing = Standing.DISAGREE
        else:
            standing, days = Standing.AGREE, tenths((bottom_up.days + check.days) / 2)

    return Estimate(
        package=package,
        standing=standing,
        version=version,
        bottom_up=bottom_up,
        check=check,
        apart=_whole(apart(bottom_up, check)) if bottom_up and check else None,
        low=min([days, *(one.low for one in known)]),
        days=days,
        high=max([days, *(one.high for one in known)]) if bottom_up else days,
        by_role=by_role(package, days),
        drivers=_drivers(package),
        explanation=tuple(explanation),
        settlement=settlement,
        lapsed=settlements[-1] if settlements and not settlement else None,
    )


def apart(one: SubEstimate, other: SubEstimate) -> Decimal:
    return 100 * abs(one.days - other.days) / max(min(one.days, other.days), TENTH)


def explain(package: WorkPackage, bottom_up: SubEstimate, check: SubEstimate, threshold: Decimal) -> list[str]:
    """How far apart they are and, past the threshold, what the data shows about why."""
    gap = apart(bottom_up, check)
    other = f"{check.person} gives" if check.person else "past deals give"
    lines = [
        f"The tasks add up to {spell(bottom_up.days)} days and {other} {spell(check.days)}: {_whole(gap)}% apart, "
        f"{'past' if gap > threshold else 'within'} the {spell(threshold)}% allowed."
    ]
    if gap <= threshold:
        return lines
    if check.days > bottom_up.high:
        lines.append(f"Even if every task goes badly they reach only {spell(bottom_up.high)} days: one may be missing.")
    elif check.days < bottom_up.low:
        lines.append(f"Even if every task goes well they take {spell(bottom_up.low)} days: one may be counted twice.")
    else:
        lines.append(f"The tasks reach {spell(check.days)} days only if most go {_way(check.days, bottom_up)}.")
    if check.method is Method.ANALOGY:
        return lines + _from_history(package, bottom_up, check)
    return [*lines, f"{check.person}'s reasoning: {check.how}"]


def by_role(package: WorkPackage, days: Decimal) -> tuple[RoleEffort, ...]:
    """The days, shared between roles as the tasks share them."""
    weights: dict[tuple[str, str], Decimal] = {}
    spellings: dict[tuple[str, str], tuple[str, str]] = {}
    for task in package.tasks:
        key = spellings.setdefault((task.role.casefold(), task.grade.casefold()), (task.role, task.grade))
        weights[key] = weights.get(key, Decimal()) + task.expected
    shares = _apportioned(days, weights) if days else {}
    return tuple(RoleEffort(role=role, grade=grade, days=share) for (role, grade), share in shares.items() if share)


def _apportioned(total: Decimal, weights: Mapping[K, Decimal]) -> dict[K, Decimal]:
    """In tenths that add up to the total: the largest remainders are rounded up."""
    whole = sum(weights.values())
    exact = {key: total * weight / whole for key, weight in weights.items()}
    shares = {key: share.quantize(TENTH, ROUND_DOWN) for key, share in exact.items()}
    spare = int((total - sum(shares.values())) / TENTH)
    for key in sorted(exact, key=lambda key: shares[key] - exact[key])[:spare]:
        shares[key] += TENTH
    return shares


def _from_history(package: WorkPackage, bottom_up: SubEstimate, analogy: SubEstimate) -> list[str]:
    analogues, lines = analogy.analogues, []
    if package.size and (each := tenths(bottom_up.days / package.size)) >= 1:
        past = spell(tenths(analogy.days / package.size))
        lines.append(
            f"The tasks allow {spell(each)} days, not {past}, for each of {spell(package.size)} {package.unit}."
        )
    if not analogues[1:]:
        lines.append(f"The analogy rests on one deal alone: {analogues[0].past.title}.")
    elif not analogy.low <= bottom_up.days <= analogy.high:
        more = "more" if analogy.low > bottom_up.days else "less"
        lines.append(f"All {len(analogues)} past deals took {more} than the tasks allow, once scaled to this size.")
    else:
        lines.append(f"The past deals themselves range from {spell(analogy.low)} to {spell(analogy.high)} days.")
    if all(max(one.scale, 1 / one.scale) > 2 for one in analogues):
        lines.append("No past deal is within twice this size, so scaling in proportion may mislead.")
    return lines


def _drivers(package: WorkPackage) -> tuple[Driver, ...]:
    risks = [Driver(task=task.name, days=tenths(task.high - task.expected)) for task in package.tasks]
    return tuple(sorted((risk for risk in risks if risk.days), key=lambda risk: -risk.days)[:MOST_DRIVERS])


def _way(days: Decimal, bottom_up: SubEstimate) -> str:
    return "badly" if days > bottom_up.days else "well"


def _whole(percent: Decimal) -> Decimal:
    return percent.quantize(Decimal(1), ROUND_HALF_UP)
