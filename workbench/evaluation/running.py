"""Running every suite on a folder of cases, with the rules or with a workspace's models."""

import json
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from workbench.errors import BadInput, WorkbenchError
from workbench.evaluation import suites
from workbench.evaluation.boards import meeting_cases
from workbench.evaluation.cases import SHIPPED, Cases, read_cases, read_toml
from workbench.evaluation.scores import Evaluation, Score, drops, summed
from workbench.evaluation.staging import Stage
from workbench.evaluation.with_models import Consent, meeting_seat, run_agents
from workbench.progress import Progress, silent
from workbench.workspace import Workspace

_BASELINE = "baseline.toml"
_ALL_BIDS = "all"


def evaluate(
    folder: str | Path = SHIPPED,
    *,
    bids: Sequence[str] = (),
    models: Workspace | None = None,
    consent: Consent = lambda _cost: False,
    save_baseline: bool = False,
    progress: Progress = silent,
) -> Evaluation:
    """Without `bids`, every bid of the cases. `models` is the workspace whose engines to use; without it, the rules."""
    cases = read_cases(Path(folder))
    if unknown := [name for name in bids if name not in cases.bids]:
        raise BadInput(f"The cases have no bid '{unknown[0]}'. They have: {', '.join(cases.bids)}.")
    if models is not None and not models.models.settings().engines:
        raise BadInput("No role of this workspace is on a model. See `workbench models`, or evaluate the rules.")
    found, chosen = list(suites.compliance_review(cases)), sorted(set(bids) or cases.bids)
    argued = meeting_cases(path) if (path := cases.folder / "meetings.toml").exists() else []
    with meeting_seat(argued, models, consent) as seat:
        found += suites.meetings(argued, seat)
    for done, name in enumerate(chosen):
        progress("Evaluating bids", done, len(chosen))
        with tempfile.TemporaryDirectory() as scratch:
            stage = Stage(name, cases.bids[name], cases.folder / "bids" / name, Path(scratch))
            try:
                found += _of_bid(stage, cases, models, consent)
            except WorkbenchError as error:
                raise BadInput(f"The case '{name}' could not be run. {error}") from error
    scores, engine = summed(found), "models" if models else "rules"
    run = f"{engine}, {' '.join(chosen) if bids else _ALL_BIDS}"
    baseline = _baseline(cases.folder / _BASELINE, run, scores if save_baseline else None)
    return Evaluation(engine=engine, scores=tuple(scores), dropped=drops(scores, baseline))


def _baseline(path: Path, run: str, new: Sequence[Score] | None) -> Mapping[str, float]:
    """That of this engine and these bids, which `new` scores replace first."""
    baselines = read_toml(path, dict[str, dict[str, float]]) if path.exists() else {}
    if new is not None:
        baselines[run] = {score.key: score.share for score in new}
        path.write_text(_as_toml(baselines), encoding="utf-8")
    return baselines.get(run, {})


def _of_bid(stage: Stage, cases: Cases, models: Workspace | None, consent: Consent) -> Iterator[Score]:
    stage.prepare()
    if models:
        run_agents(stage, models, consent)
    yield from suites.requirement_recall(stage)
    yield from suites.estimate_consistency(stage)
    yield from suites.proposal_quality(stage)
    yield from suites.policy_compliance(stage)
    stage.answer()
    yield from suites.clean_bid(stage)
    yield from suites.planted_defects(stage, cases)


def _as_toml(baselines: Mapping[str, Mapping[str, float]]) -> str:
    lines = ["# The least that each score may be. `workbench eval --save-baseline` writes it."]
    for run, shares in baselines.items():
        lines += ["", f"[{json.dumps(run)}]", *(f"{json.dumps(key)} = {share}" for key, share in shares.items())]
    return "\n".join(lines) + "\n"
