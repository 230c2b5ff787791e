"""Which rows of the register describe work, and which of them a package's list of rows and sections names."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import TypeVar

from workbench.commercial.packages import WorkPackage
from workbench.commercial.pricing.cues import cues_in
from workbench.errors import NotFound
from workbench.language.vocabulary import phrases, word_set
from workbench.language.words import keys
from workbench.response.sections.questions import NO_SECTION
from workbench.tender.register import PackRow
from workbench.tender.rows import Kind, Strength

AnyRow = TypeVar("AnyRow", bound=PackRow)


def describes_work(row: PackRow) -> bool:
    return _asks_for_effort(row) and not _in_an_agreement(row)


def may_be_work(row: PackRow) -> bool:
    """A duty that is taken as a term only because it stands in an agreement."""
    return _asks_for_effort(row) and _in_an_agreement(row)


def _asks_for_effort(row: PackRow) -> bool:
    asked = row.kind in (Kind.DUTY, Kind.WORKBOOK_ROW) and row.strength is Strength.MANDATORY
    return asked and row.topic not in word_set("service", "not_work", "pricing") and not _holds_terms(row.section)


def _in_an_agreement(row: PackRow) -> bool:
    """A contract's own schedule of work is work. An agreement inside a tender is known by its heading or parties."""
    if row.in_contract:
        return not _has("work_heading", row.section)
    return _has("agreement", row.section) or _has("agreement_party", row.text)


@lru_cache(maxsize=50_000)
def _has(label: str, text: str) -> bool:
    return any(phrases("agreements", label, file="pricing").find(keys(text)))


@lru_cache(maxsize=4096)
def _holds_terms(section: str) -> bool:
    return "not_work_heading" in cues_in("service", keys(section))


def unpackaged(rows: Sequence[AnyRow], packages: Sequence[WorkPackage]) -> dict[str, list[AnyRow]]:
    """By section, the work that no package covers. Covering a wording covers its repeats."""
    ids = {key for package in packages for key in package.rows}
    covered = {row.version for row in rows if row.id in ids}
    return by_section(row for row in rows if row.version not in covered and describes_work(row))


def by_section(rows: Iterable[AnyRow]) -> dict[str, list[AnyRow]]:
    sections: dict[str, list[AnyRow]] = {}
    for row in rows:
        sections.setdefault(row.section or NO_SECTION, []).append(row)
    return sections


class RowFinder:
    """Turns ids, the buyer's references, and the titles or numbers of sections into the ids of live rows."""

    def __init__(self, rows: Sequence[PackRow]) -> None:
        self._named: dict[str, list[str]] = {}
        for row in rows:
            title = row.section or NO_SECTION
            number = title.split()[0].rstrip(".")
            names = {row.id, row.ref, title, number if any(map(str.isdigit, number)) else ""}
            for name in {name.casefold() for name in names if name}:
                self._named.setdefault(name, []).append(row.id)
        self._named |= {row.id.casefold(): [row.id] for row in rows}

    def ids(self, names: Sequence[str], held: Sequence[str] = ()) -> tuple[str, ...]:
        """One of the rows already `held` that the buyer has since withdrawn is dropped, and not refused."""
        found = []
        for name in names:
            if (ids := self._named.get(name.strip().casefold(), [] if name in held else None)) is None:
                raise NotFound(
                    f"The register has no live row or section '{name}'. Give a row's id or a section's title."
                )
            found += ids
        return tuple(sorted(set(found), key=lambda key: int(key[1:])))
