"""Work packages: the pieces of work that a bid estimates, prices and plans, with every earlier version kept."""

from collections.abc import Mapping, Sequence
from datetime import date
from decimal import Decimal
from enum import StrEnum
from graphlib import CycleError, TopologicalSorter
from itertools import pairwise
from typing import Annotated, Self

from pydantic import AfterValidator, Field, StringConstraints, model_validator

from workbench import clock
from workbench.commercial.pricing.money import one_spelling
from workbench.errors import BadInput, ChangedMeanwhile, NotFound
from workbench.store.database import Database
from workbench.values import Frozen, content_hash

MOST_PACKAGES = 500
MOST_YEARS = 25


Amount = Annotated[Decimal, Field(ge=0, le=10**12, decimal_places=8), AfterValidator(one_spelling)]
Days = Annotated[Amount, Field(le=10**6)]
Name = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=200)]
Words = Annotated[str, StringConstraints(strip_whitespace=True, max_length=200)]


class Charging(StrEnum):
    FIXED = "fixed"
    TIME_AND_MATERIALS = "time_and_materials"
    RECURRING = "recurring"  # its days are for one year, and repeat to the end of the term

    @property
    def label(self) -> str:
        return {"fixed": "Fixed price", "recurring": "Annual charge"}.get(self, "Time and materials")


class Task(Frozen):
    """One role's work, in days: if all goes well, most likely, and if it goes badly."""

    name: Name
    role: Name
    grade: Words = ""
    low: Days
    likely: Days
    high: Days

    @model_validator(mode="after")
    def _in_order(self) -> Self:
        if not self.low <= self.likely <= self.high:
            raise ValueError(f"the days of “{self.name}” must rise from low to likely to high")
        return self

    @property
    def expected(self) -> Decimal:
        return (self.low + 4 * self.likely + self.high) / 6


class WorkPackage(Frozen):
    id: str = ""  # WP1, WP2 and so on, given when it is first saved
    name: Name
    kind: Words = ""  # as the firm's past deals name it, such as "data migration"
    size: Amount | None = None
    unit: Words = ""
    rows: tuple[str, ...] = ()  # of the register
    tasks: tuple[Task, ...] = Field(default=(), max_length=200)
    charging: Charging = Charging.FIXED
    year: int = Field(default=1, ge=1, le=MOST_YEARS)  # of the contract, in which it is charged or first charged
    last_year: int | None = Field(default=None, ge=1, le=MOST_YEARS)  # until which its days repeat each year
    line: Words = ""  # the number of the buyer's pricing line
    hours: Words = ""  # for a service, the hours that its days allow for, such as "24x7"
    start: date | None = None
    weeks: int | None = Field(default=None, ge=1, le=MOST_YEARS * 53)
    after: tuple[str, ...] = ()  # the ids of the packages that must finish first

    @model_validator(mode="after")
    def _is_not_named_like_an_id(self) -> Self:
        if self.name[:2].upper() == "WP" and self.name[2:].isdecimal():
            raise ValueError(f"no package has the id {self.name}, and a new one needs a name in words")
        return self

    @model_validator(mode="after")
    def _repeats_forwards(self) -> Self:
        if self.last_year and self.last_year < self.year:
            raise ValueError("its last year comes before its first")
        if self.repeats and self.charging is Charging.FIXED:
            raise ValueError("a fixed price is charged once. Leave its last year empty, or make it an annual charge")
        return self

    @property
    def repeats(self) -> bool:
        """Whether its days are those of one year among several."""
        return self.charging is Charging.RECURRING or (self.last_year or self.year) > self.year

    def years(self, term: int) -> range:
        """The contract years in which it is charged. An annual charge with no last year runs to the term's end."""
        usual = max(term, self.year) if self.charging is Charging.RECURRING else self.year
        return range(self.year, (self.last_year or usual) + 1)

    @property
    def title(self) -> str:
        return f"{self.id} ({self.name})"

    @property
    def version(self) -> str:
        return content_hash(self.model_dump())


def work_packages(db: Database, bid: str) -> list[WorkPackage]:
    latest = {row["number"]: row["package"] for row in db.select("work_packages", bid=bid, order="number, revision")}
    return [WorkPackage.model_validate_json(package) for package in latest.values() if package]


def find_package(packages: Sequence[WorkPackage], name: str) -> WorkPackage | None:
    """By its id or its name, in any letter case. No package is named like an id."""
    wanted = name.strip().casefold()
    return next((one for one in packages if wanted and wanted in (one.id.casefold(), one.name.casefold())), None)


def package_named(packages: Sequence[WorkPackage], name: str) -> WorkPackage:
    found = find_package(packages, name)
    if found is None:
        raise NotFound(f"There is no work package '{name}'. `workbench estimate list` lists them.")
    return found


def save_packages(
    db: Database, bid: str, given: Sequence[WorkPackage], *, author: str | None, seen: str | None = None
) -> list[WorkPackage]:
    """One with no id replaces the package of the same name, or is added. `after` may hold ids or names."""
    before = {package.id: package for package in work_packages(db, bid)}
    ids = {package.name.casefold(): package.id for package in before.values()}
    number, saved = db.next_number("work_packages", "number", bid=bid), {}
    for package in given:
        key = package_named(list(before.values()), package.id).id if package.id else ids.get(package.name.casefold())
        if key is None:
            key, number = ids.setdefault(package.name.casefold(), f"WP{number}"), number + 1
        _require_as_seen(before.get(key), seen)
        saved[key] = package.model_copy(update={"id": key})

    known = list((before | saved).values())
    for key, package in saved.items():
        after = dict.fromkeys(package_named(known, name).id for name in package.after)
        saved[key] = package.model_copy(update={"after": tuple(after)})
    _require_sound(list((before | saved).values()))
    _add_revisions(db, bid, {key: package for key, package in saved.items() if package != before.get(key)}, author)
    return list(saved.values())


def remove_package(db: Database, bid: str, name: str, *, author: str | None, seen: str | None = None) -> None:
    """What waited for it now waits for whatever it waited for."""
    packages = work_packages(db, bid)
    gone = package_named(packages, name)
    _require_as_seen(gone, seen)
    changes: dict[str, WorkPackage | None] = {gone.id: None}
    for package in packages:
        if gone.id in package.after:
            after = dict.fromkeys(key for key in (*package.after, *gone.after) if key != gone.id)
            changes[package.id] = package.model_copy(update={"after": tuple(after)})
    _add_revisions(db, bid, changes, author)


def package_revisions(db: Database, bid: str) -> dict[str, list[tuple[WorkPackage | None, str | None]]]:
    """By id and oldest first, each version with its author. A package that was removed ends in None."""
    revisions: dict[str, list[tuple[WorkPackage | None, str | None]]] = {}
    for row in db.select("work_packages", bid=bid, order="revision"):
        package = WorkPackage.model_validate_json(row["package"]) if row["package"] else None
        revisions.setdefault(f"WP{row['number']}", []).append((package, row["author"]))
    return revisions


def task_authors(db: Database, bid: str) -> dict[str, list[str | None]]:
    """Who made each change to each package's tasks, in order. None is someone who had not signed in."""
    authors = {}
    for key, revisions in package_revisions(db, bid).items():
        tasks = [(), *(package.tasks if package else () for package, _ in revisions)]
        authors[key] = [
            author for (_, author), (was, now) in zip(revisions, pairwise(tasks), strict=True) if was != now
        ]
    return authors


def _require_as_seen(current: WorkPackage | None, seen: str | None) -> None:
    if current and seen is not None and seen != current.version:
        raise ChangedMeanwhile(f"Someone saved {current.title} while you were editing it. Nothing was saved.")


def _require_sound(packages: Sequence[WorkPackage]) -> None:
    if len(packages) > MOST_PACKAGES:
        raise BadInput(f"A bid may have {MOST_PACKAGES} work packages. Merge some.")
    named: dict[str, WorkPackage] = {}
    for package in packages:
        if (first := named.setdefault(package.name.casefold(), package)) is not package:
            raise BadInput(f"{first.id} and {package.id} would both be named “{package.name}”. Rename one.")
    try:
        TopologicalSorter({package.id: package.after for package in packages}).prepare()
    except CycleError as error:
        raise BadInput(f"These packages would wait for each other: {', '.join(error.args[1])}. Drop a link.") from error


def _add_revisions(db: Database, bid: str, changes: Mapping[str, WorkPackage | None], author: str | None) -> None:
    shared = {"bid": bid, "revision": db.next_number("work_packages", "revision", bid=bid), "saved_at": clock.now()}
    rows = (
        shared | {"number": int(key[2:]), "package": package and package.model_dump(mode="json"), "author": author}
        for key, package in changes.items()
    )
    db.insert("work_packages", rows)
