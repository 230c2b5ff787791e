"""Work packages from a spreadsheet, one task to a row, read as the firm's own tables are."""

import re
from collections.abc import Iterator, Sequence
from datetime import date
from decimal import Decimal
from typing import Any, Self

from pydantic import Field, model_validator

from workbench.commercial.knowledge.importing import read_file
from workbench.commercial.knowledge.reading import Conventions
from workbench.commercial.knowledge.table import Table
from workbench.commercial.packages import MOST_YEARS, Charging
from workbench.decisions.entries import ANYONE
from workbench.values import Frozen

_OF_A_TASK = ("package", "task", "role", "grade", "low", "likely", "high")


class PackageLine(Frozen):
    """The package's own cells may be given on one of its rows or on all."""

    package: str
    kind: str = ""
    size: Decimal | None = Field(None, gt=0, le=10**12)
    unit: str = ""
    rows: str = ""
    charging: Charging | None = None
    year: int | None = Field(None, ge=1, le=MOST_YEARS)
    last_year: int | None = Field(None, ge=1, le=MOST_YEARS)
    line: str = ""
    hours: str = ""
    start: date | None = None
    weeks: int | None = Field(None, ge=1)
    after: str = ""
    task: str = ""
    role: str = ""
    grade: str = ""
    low: Decimal | None = Field(None, ge=0)
    likely: Decimal | None = Field(None, ge=0)
    high: Decimal | None = Field(None, ge=0)

    @model_validator(mode="after")
    def _a_whole_task(self) -> Self:
        days = [one for one in (self.low, self.likely, self.high) if one is not None]
        if (self.task or self.role or days) and (not self.role or self.likely is None):
            in_hours = self.role and self.hours.replace(",", "").replace(".", "").isdecimal()
            raise ValueError(
                "effort is held in days. Give it in a column headed Days"
                if in_hours
                else "a task needs a role and its likely days"
            )
        if days != sorted(days):
            raise ValueError("the days must rise from low to likely to high")
        return self


def _clashes(lines: Sequence[PackageLine]) -> list[tuple[int, str]]:
    said: dict[tuple[str, str], object] = {}
    return [
        (at, f"“{field}” is said of the whole package, and an earlier row says otherwise")
        for at, line in enumerate(lines)
        for field, value in _own_cells(line)
        if said.setdefault((line.package.casefold(), field), value) != value
    ]


PACKAGES = Table[PackageLine](
    name="packages",
    title="sheet of work packages",
    about="A bid's work packages and their tasks.",
    row=PackageLine,
    keepers=ANYONE,
    together=_clashes,
)


def read_packages(name: str, data: bytes) -> tuple[list[dict[str, Any]], tuple[str, ...]]:
    """Each package with only the fields that the sheet gives, and notes of what was left out."""
    read = read_file(PACKAGES, name, data, Conventions())
    packages: dict[str, dict[str, Any]] = {}
    for line in read.rows:
        package = packages.setdefault(line.package.casefold(), {"name": line.package})
        package |= {field: _listed(value) if field in ("rows", "after") else value for field, value in _own_cells(line)}
        if line.role:
            package.setdefault("tasks", []).append(_task(line))
    bare = [f"“{one['name']}” was left out: it has only a name." for one in packages.values() if len(one) == 1]
    return [one for one in packages.values() if len(one) > 1], (*read.notes, *bare)


def _own_cells(line: PackageLine) -> Iterator[tuple[str, Any]]:
    return ((field, value) for field, value in line if field not in _OF_A_TASK and value not in (None, ""))


def _listed(text: str) -> list[str]:
    """Semicolons separate where there are any, so that a name may hold a comma."""
    return [name.strip() for name in re.split("[;\n]" if ";" in text else "[,\n]", text) if name.strip()]


def _task(line: PackageLine) -> dict[str, object]:
    days = {"low": line.low, "likely": line.likely, "high": line.high}
    given = {point: line.likely if value is None else value for point, value in days.items()}
    return {"name": line.task or line.role, "role": line.role, "grade": line.grade, **given}
