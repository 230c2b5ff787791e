"""What each row is worth under the buyer's criteria, and rows counted by two things at once."""

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence

from workbench.response.rows.standing import RegisterRow, Status
from workbench.response.sections.outline import Planned
from workbench.values import Frozen

NO_CRITERION = "No weighted criterion"


class Worth(Frozen):
    criterion: str = NO_CRITERION  # with its weight: "Security (15%)"
    weight: float = 0  # of the whole criterion
    points: float = 0  # this row's even share of that


class Cell(Frozen):
    down: str
    across: str
    rows: int
    open: int  # not confirmed
    points_open: float


def worth_of_rows(outline: Sequence[Planned], rows: Sequence[RegisterRow]) -> dict[str, Worth]:
    """By row id. A wording that the buyer repeats earns its points once."""
    scored = {row: section for section in outline if section.weight for row in section.rows}
    sizes = Counter(section.criterion for section in scored.values())
    sections = {row.version: scored[row.id] for row in rows if row.id in scored}
    worth = dict.fromkeys((row.id for row in rows), Worth())
    for row in rows:
        if section := sections.get(row.version):
            weight = section.weight or 0
            worth[row.id] = Worth(
                criterion=f"{section.criterion} ({section.weighting})",
                weight=weight,
                points=weight / sizes[section.criterion] if row.id in scored else 0,
            )
    return worth


def heat_cells(
    rows: Sequence[RegisterRow],
    worth: Mapping[str, Worth],
    down: Callable[[RegisterRow], str],
    across: Callable[[RegisterRow], str],
) -> list[Cell]:
    """In the order in which the register first has each pair."""
    pairs: dict[tuple[str, str], list[RegisterRow]] = defaultdict(list)
    for row in rows:
        pairs[down(row), across(row)].append(row)
    return [
        Cell(down=one, across=other, rows=len(held), open=len(left), points_open=points_of(left, worth))
        for (one, other), held in pairs.items()
        for left in [[row for row in held if row.status is not Status.COMPLIANT]]
    ]


def points_of(rows: Sequence[RegisterRow], worth: Mapping[str, Worth]) -> float:
    return round(sum(worth[row.id].points for row in rows), 2)
