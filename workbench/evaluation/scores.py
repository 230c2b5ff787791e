"""What an evaluation reports, and how it is set against a baseline."""

from collections.abc import Iterable, Mapping

from workbench.values import Frozen


class Score(Frozen):
    """So many cases of so many were right. `misses` says which were not."""

    suite: str
    name: str
    right: int
    of: int
    misses: tuple[str, ...] = ()

    @property
    def key(self) -> str:
        return f"{self.suite}: {self.name}"

    @property
    def share(self) -> float:
        return round(self.right / self.of, 4) if self.of else 0.0


class Evaluation(Frozen):
    engine: str
    scores: tuple[Score, ...]
    dropped: tuple[str, ...]  # each score that is below its baseline, in words


def tally(suite: str, name: str, outcomes: Iterable[tuple[str, bool]]) -> Score:
    """Each outcome is a case in words, and whether it was right."""
    listed = list(outcomes)
    misses = tuple(case for case, right in listed if not right)
    return Score(suite=suite, name=name, right=len(listed) - len(misses), of=len(listed), misses=misses)


def summed(scores: Iterable[Score]) -> list[Score]:
    """One score for each name, over all the bids. Those with no cases are left out."""
    totals: dict[str, Score] = {}
    for score in scores:
        was = totals.get(score.key, Score(suite=score.suite, name=score.name, right=0, of=0))
        sums = {"right": was.right + score.right, "of": was.of + score.of, "misses": was.misses + score.misses}
        totals[score.key] = score.model_copy(update=sums)
    return [totals[key] for key in sorted(totals) if totals[key].of]


def drops(scores: Iterable[Score], baseline: Mapping[str, float]) -> tuple[str, ...]:
    """A score that the baseline has and the run lacks counts as nought."""
    shares = {score.key: score.share for score in scores}
    return tuple(
        f"{key} is {shares.get(key, 0):.1%}, below its baseline of {least:.1%}."
        for key, least in baseline.items()
        if shares.get(key, 0) < least
    )
