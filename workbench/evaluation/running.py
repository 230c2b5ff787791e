"""Running every suite on a folder of cases, with the rules or with a workspace's models."""

import json
import tempfile
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path

from workbench.agents.engines.settings import ModelSettings, Service
from workbench.errors import BadInput, WorkbenchError
from workbench.evaluation import suites
from workbench.evaluation.cases import SHIPPED, Cases, read_cases, read_toml
from workbench.evaluation.scores import Evaluation, Score, drops, summed
from workbench.evaluation.staging import Stage
from workbench.progress import Progress, silent

Consent = Callable[[str], bool]  # is shown what a bid's model calls would cost, before any is made
_BASELINE = "baseline.toml"
_ALL_BIDS = "all"


def evaluate(
    folder: str | Path = SHIPPED,
    *,
    bids: Sequence[str] = (),
    models: ModelSettings | None = None,
    consent: Consent = lambda _cost: False,
    save_baseline: bool = False,
    progress: Progress = silent,
) -> Evaluation:
    """Without `bids`, every bid of the cases. Without `models`, every role runs on rules."""
    cases = read_cases(Path(folder))
    if unknown := [name for name in bids if name not in cases.bids]:
        raise BadInput(f"The cases have no bid '{unknown[0]}'. They have: {', '.join(cases.bids)}.")
    if models is not None and not models.engines:
        raise BadInput("No role of this workspace is on a model. See `workbench models`, or evaluate the rules.")
    found, chosen = [*suites.compliance_review(cases), *suites.meetings(cases)], sorted(set(bids) or cases.bids)
    for done, name in enumerate(chosen):
        progress("Evaluating bids", done, len(chosen))
        with tempfile.TemporaryDirectory() as scratch:
            stage = Stage(name, cases.bids[name], cases.folder / "bids" / name, Path(scratch))
            try:
                found += _of_bid(stage, cases, models, consent)
            except WorkbenchError as error:
                raise BadInput(f"The case '{name}' could not be run. {error}") from error
    scores, engine = summed(found), "models" if models else "rules"
    path, run = cases.folder / _BASELINE, f"{engine}, {' '.join(chosen) if bids else _ALL_BIDS}"
    baselines = read_toml(path, dict[str, dict[str, float]]) if path.exists() else {}
    if save_baseline:
        baselines[run] = {score.key: score.share for score in scores}
        path.write_text(_as_toml(baselines), encoding="utf-8")
    return Evaluation(engine=engine, scores=tuple(scores), dropped=drops(scores, baselines.get(run, {})))


def _of_bid(stage: Stage, cases: Cases, models: ModelSettings | None, consent: Consent) -> Iterator[Score]:
    stage.prepare()
    if models:
        _ask_models(stage, models, consent)
    yield from suites.requirement_recall(stage)
    yield from suites.estimate_consistency(stage)
    yield from suites.proposal_quality(stage)
    yield from suites.policy_compliance(stage)
    stage.answer()
    yield from suites.clean_bid(stage)
    yield from suites.planted_defects(stage, cases)


def _ask_models(stage: Stage, settings: ModelSettings, consent: Consent) -> None:
    models = stage.workspace.models
    models.set_budget(settings.budget, calls_at_once=settings.calls_at_once, by=stage.by)
    for role, engine in settings.engines.items():
        if engine.service is Service.CLAUDE:
            models.use_claude(role, model=engine.model, by=stage.by)
        else:
            models.use_in_house(engine.destination, engine.model, role, by=stage.by)
    places = " and ".join(sorted({engine.where for engine in settings.engines.values()}))
    if not consent(f"{stage.name}: {stage.bid.agents.estimate().in_words} It goes to {places}."):
        raise BadInput("Its cost was not agreed, so nothing of it was sent.")
    stage.bid.agents.run()


def _as_toml(baselines: Mapping[str, Mapping[str, float]]) -> str:
    lines = ["# The least that each score may be. `workbench eval --save-baseline` writes it."]
    for run, shares in baselines.items():
        lines += ["", f"[{json.dumps(run)}]", *(f"{json.dumps(key)} = {share}" for key, share in shares.items())]
    return "\n".join(lines) + "\n"
