"""A bid's reconciled effort, and the signed second estimates and settlements that it rests on."""

import json
from collections import defaultdict
from collections.abc import Collection, Sequence
from decimal import Decimal
from functools import lru_cache
from itertools import takewhile

from workbench.commercial.estimating.methods import (
    EstimatorContext,
    Method,
    PastWork,
    SubEstimate,
    estimate_package,
    estimator_context,
    spell,
    tenths,
    validated,
)
from workbench.commercial.estimating.reconciling import TENTH, Estimate, Settlement, Standing, reconcile
from workbench.commercial.knowledge.rows import DealOutcome, OpenDeal
from workbench.commercial.knowledge.tables import past_deals, policy
from workbench.commercial.packages import (
    MOST_PACKAGES,
    WorkPackage,
    package_named,
    package_revisions,
    task_authors,
    work_packages,
)
from workbench.decisions.authority import Duty
from workbench.decisions.entries import ANYONE, LEADERS, Action, Entry, Item, Role
from workbench.decisions.log import Pen, require_as_seen, require_reason
from workbench.errors import BadInput, NotAllowed
from workbench.store.database import Database, Record
from workbench.values import content_hash

MOST_DAYS = 10**6
SETTLING = Duty(roles=(Role.DELIVERY,), doing="settle an estimate")


def estimates(db: Database, bid: str) -> list[Estimate]:
    """One for each work package, with its days by role. An open one counts its higher estimate."""
    packages = work_packages(db, bid)
    if not packages:
        return []
    history, threshold = past_work(db, bid), 100 * policy(db).disagreement
    signed = defaultdict(list)
    for row in db.select("decided", bid=bid, action=[Action.SECOND_ESTIMATE, Action.SETTLE_ESTIMATE], order="seq"):
        signed[row["subject"]].append(row)
    return [_estimate(estimator_context(package, history), threshold, signed[package.id]) for package in packages]


def past_work(db: Database, bid: str) -> list[PastWork]:
    """A bid is no evidence for its own estimate."""
    return work_of([deal.without_prices() for deal in past_deals(db) if deal.bid != bid])


def work_of(deals: Sequence[OpenDeal]) -> list[PastWork]:
    return [
        PastWork(
            deal=deal.id,
            title=f"{deal.title} for {deal.client} ({deal.closed_on.year})",
            kind=package.kind or package.name,
            size=package.size,
            unit=package.size_unit,
            days=package.effort_days,
            delivered=deal.outcome is DealOutcome.WON and deal.bid is None,
        )
        for deal in deals
        for package in deal.packages
        if package.effort_days
    ]


def estimate_named(db: Database, bid: str, name: str) -> Estimate:
    known = estimates(db, bid)
    package = package_named([estimate.package for estimate in known], name)
    return next(estimate for estimate in known if estimate.package.id == package.id)


def seconding(db: Database, bid: str) -> dict[str, Duty]:
    """By package. Where nobody put their name to the tasks, anyone could be their author, so it takes a reviewer."""
    duties = {}
    for key, authors in task_authors(db, bid).items():
        unnamed = bool(authors) and authors[-1] is None
        duties[key] = Duty(
            roles=(Role.DELIVERY, *LEADERS) if unnamed else ANYONE,
            doing=f"give a second estimate of {key}{', whose tasks have no named author' * unnamed}",
            not_by=tuple(dict.fromkeys(filter(None, authors))),
        )
    return duties


def give_second_estimate(
    db: Database, pen: Pen, bid: str, name: str, days: Decimal, note: str, seen: str | None
) -> Entry:
    estimate = estimate_named(db, bid, name)
    package = estimate.package
    capacity = pen.capacity(seconding(db, bid)[package.id])
    if estimate.check and estimate.check.method is Method.ANALOGY:
        raise BadInput(f"Past deals give {package.title} its second estimate. A delivery reviewer can settle it.")
    if estimate.standing is Standing.DISAGREE:
        raise BadInput(f"{package.title} has a second estimate, and it disagrees. A delivery reviewer must settle it.")
    require_reason(note, "give an estimate")
    _require_as_seen(estimate, seen)
    item = Item.about(package.id, _scope(package), days=_days(days))
    return pen.sign(Action.SECOND_ESTIMATE, [item], capacity=capacity, bid=bid, note=note)


def settle(db: Database, pen: Pen, bid: str, name: str, days: Decimal, note: str, seen: str | None) -> Entry:
    capacity = pen.capacity(SETTLING)
    estimate, days = estimate_named(db, bid, name), _days(days)
    package = estimate.package
    _require_as_seen(estimate, seen)
    if not (estimate.bottom_up and estimate.check):
        raise BadInput(f"{package.title} does not have two estimates yet. {' '.join(estimate.explanation)}")
    require_reason(note, "settle an estimate")
    low, high = min(estimate.bottom_up.low, estimate.check.low), max(estimate.bottom_up.high, estimate.check.high)
    if not low <= days <= high:
        raise BadInput(
            f"Neither estimate of {package.title} supports {spell(days)} days: they range from {spell(low)} to "
            f"{spell(high)}. Choose within that, or change its tasks."
        )
    item = Item.about(package.id, estimate.version, days=days)
    return pen.sign(Action.SETTLE_ESTIMATE, [item], capacity=capacity, bid=bid, note=note)


def resized(db: Database, bid: str, changed: Collection[str]) -> list[Estimate]:
    """Those of these packages whose estimates have come to agree by a change of size or kind, and not of tasks."""
    agreed = [one for one in estimates(db, bid) if one.package.id in changed and one.standing is Standing.AGREE]
    if not agreed:
        return []
    history, threshold, revisions = past_work(db, bid), 100 * policy(db).disagreement, package_revisions(db, bid)
    seconds = db.select("decided", bid=bid, action=Action.SECOND_ESTIMATE, order="seq")

    def standing(package: WorkPackage) -> Standing:
        signed = [row for row in seconds if row["subject"] == package.id]
        return _estimate(estimator_context(package, history), threshold, signed).standing

    def was_resized(package: WorkPackage) -> bool:
        """It is judged at the size at which they first disagreed, however many saves the change has taken."""
        earlier = [was for was, _ in revisions[package.id][:-1] if was]
        still_open = takewhile(lambda was: standing(was) is not Standing.AGREE, reversed(earlier))
        disputed = [was for was in still_open if standing(was) is Standing.DISAGREE]
        as_it_was = disputed[-1].model_copy(update={"tasks": package.tasks}) if disputed else package
        return standing(as_it_was) is Standing.DISAGREE

    return [one for one in agreed if was_resized(one.package)]


def settle_by_resizing(db: Database, pen: Pen | None, bid: str, estimate: Estimate) -> Entry:
    """Any size can be picked to make past deals agree with the tasks, so picking it is a signed settlement."""
    package = estimate.package
    if pen is None or not pen.person.holds(Role.DELIVERY, Role.BID_LEAD):
        raise NotAllowed(
            f"That would end the disagreement over {package.title} by its size or kind, with its tasks unchanged. "
            "A delivery reviewer must make the change (in a command, with --by)."
        )
    note = "The estimates agree, now that its size or kind is corrected."
    return settle(db, pen, bid, package.id, estimate.days, note, None)


def _estimate(context: EstimatorContext, threshold: Decimal, signed: Sequence[Record]) -> Estimate:
    package, second, settlements = context.package, None, []
    for row in signed:
        days, person, note = Decimal(json.loads(row["detail"])["days"]), row["person"], row["note"]
        if row["action"] == Action.SETTLE_ESTIMATE:
            settlements.append(Settlement(version=row["version"], days=days, person=person, reason=note))
        elif row["version"] == _scope(package):
            second = SubEstimate(method=Method.SECOND_OPINION, low=days, days=days, high=days, how=note, person=person)
    return _reconciled(context, threshold, second, tuple(settlements))


@lru_cache(maxsize=2 * MOST_PACKAGES)
def _reconciled(
    context: EstimatorContext, threshold: Decimal, second: SubEstimate | None, settlements: tuple[Settlement, ...]
) -> Estimate:
    """The gate asks after every write, and few writes change a package."""
    return reconcile(context.package, validated(context, estimate_package(context)), threshold, second, settlements)


def _scope(package: WorkPackage) -> str:
    """What a second estimate is an estimate of. It does not rest on the tasks."""
    described = package.model_dump(include={"kind", "size", "unit", "hours"})
    return content_hash(described, sorted(package.rows), package.repeats)


def _days(days: Decimal) -> Decimal:
    if not (days.is_finite() and TENTH <= days <= MOST_DAYS):
        raise BadInput(f"Give between {TENTH} and {MOST_DAYS:,} days.")
    return tenths(days)


def _require_as_seen(estimate: Estimate, seen: str | None) -> None:
    key = estimate.package.id
    require_as_seen(None if seen is None else {key: seen}, key, estimate.version, estimate.explanation[0])
