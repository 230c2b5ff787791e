"""The cases of an evaluation, read from a folder: clean bids, and defects to plant in them."""

import tomllib
from datetime import date
from pathlib import Path
from typing import Any, Literal, TypeVar

from pydantic import Field, TypeAdapter, ValidationError

from workbench import clock
from workbench.demo.dates import read_dated
from workbench.errors import BadInput
from workbench.resources import DATA
from workbench.values import Frozen

SHIPPED = DATA / "evaluation"
T = TypeVar("T")


class GivenFact(Frozen):
    name: str
    value: str
    kind: str | None = None


class Record(Frozen):
    claim: str
    text: str = ""
    standards: tuple[str, ...] = ()
    expiry: date | None = None


class Past(Frozen):
    file: str
    client: str
    title: str
    short_names: tuple[str, ...] = ()


class CleanBid(Frozen):
    """A bid that a competent reviewer would pass. Its answers are also the baseline for drafted ones."""

    firm: str
    client: str
    answers: dict[str, str]
    records: dict[str, Record] = Field(default_factory=dict)
    links: dict[str, str] = Field(default_factory=dict)
    facts: tuple[GivenFact, ...] = ()
    requirements: tuple[str, ...] = ()
    deliverables: tuple[str, ...] = ()
    past: tuple[Past, ...] = ()
    packages: tuple[dict[str, Any], ...] = ()
    staff: dict[str, float] = Field(default_factory=dict)
    start: date | None = None


class Extra(Frozen):
    name: str
    role: str
    rows: tuple[str, ...] = ()


class Edit(Frozen):
    """What planting a defect does to a clean bid."""

    text: str | None = None
    against: str = ""
    section: str = ""
    times: int = 0
    requirement: str = ""
    fact: str = ""
    value: str = ""
    assumption: str = ""
    reject: str = ""
    detach: str = ""
    package: Extra | None = None
    unprice: str = ""
    staff: dict[str, float] = Field(default_factory=dict)


_Given = Edit | tuple[str, str] | str
_DefectsByBid = dict[str, dict[Literal["A", "B"], list[_Given]]]


class Defect(Frozen):
    type: str
    bid: str
    set: str
    edit: Edit


class Cases(Frozen):
    folder: Path
    bids: dict[str, CleanBid]
    defects: tuple[Defect, ...]
    caught_by: dict[str, tuple[str, ...]]  # for each type of defect, the checks that fit it


def read_toml(path: Path, shape: type[T]) -> T:
    try:
        return TypeAdapter(shape).validate_python(tomllib.loads(read_dated(path, clock.today())))
    except (OSError, UnicodeDecodeError, tomllib.TOMLDecodeError) as error:
        raise BadInput(f"{path} cannot be read: {error}. It must be TOML in UTF-8.") from error
    except ValidationError as error:
        fault = error.errors()[0]
        place = ".".join(map(str, fault["loc"]))
        raise BadInput(f"{path}, at {place}: {fault['msg']}. docs/evaluation.md gives the format.") from error


def read_cases(folder: Path) -> Cases:
    bids = {path.parent.name: read_toml(path, CleanBid) for path in sorted(folder.glob("bids/*/bid.toml"))}
    if not bids:
        raise BadInput(f"{folder} has no bids/NAME/bid.toml. docs/evaluation.md gives the format.")
    caught_by = read_toml(SHIPPED / "caught_by.toml", dict[str, tuple[str, ...]])
    defects: list[Defect] = []
    for path in sorted(folder.glob("defects/*.toml")):
        if path.stem not in caught_by:
            raise BadInput(f"{path} is named after no type of defect. The types are: {', '.join(caught_by)}.")
        for bid, sets in read_toml(path, _DefectsByBid).items():
            if bid not in bids:
                raise BadInput(f"{path} names the bid '{bid}'. The bids are: {', '.join(bids)}.")
            defects += [Defect(type=path.stem, bid=bid, set=name, edit=_edit(e)) for name in sets for e in sets[name]]
    return Cases(folder=folder, bids=bids, defects=tuple(defects), caught_by=caught_by)


def _edit(given: _Given) -> Edit:
    if isinstance(given, tuple):
        return Edit(text=given[0], against=given[1])
    return Edit(text=given) if isinstance(given, str) else given
