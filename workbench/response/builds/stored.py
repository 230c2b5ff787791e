"""Builds: numbered, immutable copies of a draft. A section that has not changed is stored once."""

from datetime import datetime

from workbench import clock
from workbench.errors import NotFound
from workbench.response.builds.draft import Draft, Section
from workbench.store.database import Database
from workbench.values import Frozen


class Build(Frozen):
    number: int
    built_at: datetime
    draft: Draft


class Listing(Frozen):
    number: int
    built_at: datetime
    sections: int
    redone: int  # the sections that differ from the build before


def keep_sections(db: Database, draft: Draft) -> int:
    """Returns how many sections were new. One whose stored copy was altered is written again."""
    sections = {section.version: section for section in draft.sections}
    missing = list(sections.keys() - _intact(db, list(sections)).keys())
    if missing:
        db.delete("sections", version=missing)
    return db.insert("sections", ({"version": version, "section": sections[version].stored()} for version in missing))


def keep_build(db: Database, bid: str, draft: Draft) -> tuple[int, bool]:
    """The number of the build that holds this draft, and whether it is a new one. Its sections must be kept first."""
    latest = db.first("builds", bid=bid, order="number DESC")
    if latest and latest["version"] == draft.version:
        return latest["number"], False
    number = latest["number"] + 1 if latest else 1
    build = {"bid": bid, "number": number, "version": draft.version, "seal": draft.seal(), "built_at": clock.now()}
    db.insert("builds", [build | {"sections": [section.version for section in draft.sections]}])
    return number, True


def load_build(db: Database, bid: str, number: int | None = None) -> Build:
    """A build by its number; by default, the latest. An altered section is left out, so no signature fits."""
    where = {} if number is None else {"number": number}
    build = db.first("builds", bid=bid, order="number DESC", **where)
    if build is None:
        raise NotFound(f"The bid '{bid}' has no build {'yet' if number is None else number}.")
    stored = _intact(db, build["sections"])
    sections = tuple(Section.model_validate_json(stored[version]) for version in build["sections"] if version in stored)
    return Build(number=build["number"], built_at=build["built_at"], draft=Draft(sections=sections))


def _intact(db: Database, versions: list[str]) -> dict[str, str]:
    rows = db.execute(
        "FROM (FROM sections WHERE version IN (SELECT unnest($version))) WHERE version = sha256(section)",
        version=versions,
    )
    return {row["version"]: row["section"] for row in rows}


def list_builds(db: Database, bid: str) -> list[Listing]:
    """Newest first."""
    rows = db.execute(
        """
        SELECT number, built_at, len(sections) AS sections,
            len(list_filter(sections, lambda one: NOT list_contains(before, one))) AS redone
        FROM (SELECT *, lag(sections, 1, []) OVER (ORDER BY number) AS before FROM builds WHERE bid = $bid)
        ORDER BY number DESC
        """,
        bid=bid,
    )
    return [Listing.model_validate(row) for row in rows]
