"""The estimator's contract and its two methods: bottom-up from three-point tasks, and by analogy with past deals."""

from collections.abc import Sequence
from decimal import ROUND_HALF_UP, Decimal
from enum import StrEnum
from functools import lru_cache
from statistics import median

from workbench.commercial.packages import WorkPackage
from workbench.errors import BadInput
from workbench.language.vocabulary import stems, word_set
from workbench.phrases import counted
from workbench.values import Frozen, content_hash

MOST_ANALOGUES = 5
FARTHEST_SCALE = 10  # work of ten times the size is another kind of job


class Method(StrEnum):
    BOTTOM_UP = "bottom_up"
    ANALOGY = "analogy"
    SECOND_OPINION = "second_opinion"

    @property
    def label(self) -> str:
        return {"bottom_up": "bottom-up", "analogy": "by analogy"}.get(self, "second opinion")


class PastWork(Frozen):
    """What one package of a past deal took. It has no price."""

    deal: str
    title: str
    kind: str
    size: Decimal | None
    unit: str
    days: Decimal
    delivered: bool = True  # otherwise its days are only what was bid


class Analogue(Frozen):
    past: PastWork
    scale: Decimal
    days: Decimal
    why: str


class SubEstimate(Frozen):
    method: Method
    low: Decimal
    days: Decimal
    high: Decimal
    how: str
    analogues: tuple[Analogue, ...] = ()
    person: str | None = None

    @property
    def version(self) -> str:
        return content_hash(self.method, self.low, self.days, self.high, [one.past.deal for one in self.analogues])


class EstimatorContext(Frozen):
    """All that the estimator is given for one package."""

    package: WorkPackage
    history: tuple[PastWork, ...]


class EstimatorReturn(Frozen):
    bottom_up: SubEstimate | None
    analogy: SubEstimate | None
    lacking: str = ""  # why there is no analogy


def estimator_context(package: WorkPackage, history: Sequence[PastWork]) -> EstimatorContext:
    kind = gist(package.kind or package.name)
    return EstimatorContext(package=package, history=tuple(past for past in history if gist(past.kind) == kind))


def estimate_package(context: EstimatorContext) -> EstimatorReturn:
    analogues = _analogues(context)
    return EstimatorReturn(
        bottom_up=_bottom_up(context.package),
        analogy=_by_analogy(analogues) if analogues else None,
        lacking="" if analogues else _why_none(context),
    )


def validated(context: EstimatorContext, returned: EstimatorReturn) -> EstimatorReturn:
    """Whoever made it, the sums are the tasks' own and an analogy stays within deals that it was given."""
    if returned.bottom_up != _bottom_up(context.package):
        raise BadInput(f"The bottom-up estimate of {context.package.title} is not the sum of its tasks.")
    if analogy := returned.analogy:
        scaled = [one.days for one in analogy.analogues]
        possible = [_scaled(context.package, past) for past in context.history]
        cited = all(one in possible for one in analogy.analogues)
        if not scaled or not cited or not min(scaled) <= analogy.days <= max(scaled):
            raise BadInput(f"The analogy for {context.package.title} does not follow from the firm's past deals.")
    return returned


def tenths(days: Decimal) -> Decimal:
    return days.quantize(Decimal("0.1"), ROUND_HALF_UP)


def spell(number: Decimal) -> str:
    """With separators and without trailing zeros."""
    return f"{number.normalize():,f}"


@lru_cache(maxsize=4096)
def gist(name: str) -> frozenset[str]:
    """The same for "Data migration" and "migration of data"."""
    return frozenset(stem for stem in stems(name) if stem.isalnum()) - word_set("words", "joining", "pricing")


def _bottom_up(package: WorkPackage) -> SubEstimate | None:
    tasks = package.tasks
    if not any(task.high for task in tasks):
        return None
    return SubEstimate(
        method=Method.BOTTOM_UP,
        low=tenths(sum((task.low for task in tasks), Decimal())),
        days=tenths(sum((task.expected for task in tasks), Decimal())),
        high=tenths(sum((task.high for task in tasks), Decimal())),
        how=f"The sum of (low + 4 × likely + high) ÷ 6 over {counted(len(tasks), 'task')}.",
    )


def _analogues(context: EstimatorContext) -> list[Analogue]:
    """The nearest in size. What was only bid counts when nothing like it was delivered."""
    usable = [one for past in context.history if (one := _scaled(context.package, past))]
    usable = [one for one in usable if one.past.delivered] or usable
    return sorted(usable, key=lambda one: (max(one.scale, 1 / one.scale), one.past.deal))[:MOST_ANALOGUES]


def _scaled(package: WorkPackage, past: PastWork) -> Analogue | None:
    if not (package.size and past.size and past.days) or gist(package.unit) != gist(past.unit):
        return None
    scale = package.size / past.size
    if max(scale, 1 / scale) > FARTHEST_SCALE:
        return None
    days = tenths(past.days * scale)
    why = (
        f"{past.title} {'took' if past.delivered else 'was bid at'} {spell(past.days)} days for {spell(past.size)} "
        f"{past.unit}"
    ) + ("." if scale == 1 else f", which scales to {spell(days)} days for {spell(package.size)}.")
    return Analogue(past=past, scale=scale, days=days, why=why)


def _by_analogy(analogues: Sequence[Analogue]) -> SubEstimate:
    scaled, kind = [one.days for one in analogues], analogues[0].past.kind
    which = f"The median of the {len(scaled)} past deals nearest in size" if scaled[1:] else "The one past deal"
    return SubEstimate(
        method=Method.ANALOGY,
        low=min(scaled),
        days=tenths(median(scaled)),
        high=max(scaled),
        how=f"{which} with work of the kind “{kind}”, scaled in proportion to size.",
        analogues=tuple(analogues),
    )


def _why_none(context: EstimatorContext) -> str:
    package = context.package
    kind = package.kind or package.name
    units = sorted({past.unit for past in context.history if past.size and past.days})
    if not units:
        return f"No past deal has the size and effort of work of the kind “{kind}”."
    if not package.size or gist(package.unit) not in map(gist, units):
        return f"Past work of the kind “{kind}” is sized in {' or '.join(units)}, and this package is not."
    return f"All past work of the kind “{kind}” is over {FARTHEST_SCALE} times larger or smaller."
