"""`workbench eval`: how well the gate and the roles do on known cases."""

from pathlib import Path

import click

from workbench.cli.arguments import PATH, OneOf
from workbench.cli.options import Call, on_workspace
from workbench.cli.tables import say_table
from workbench.cli.terminal import ProgressLine, say, warn


@click.command("eval")
@click.option("--cases", type=PATH, metavar="DIR", help="Your own cases, not the shipped ones.")
@click.option("--only", multiple=True, metavar="BID", help="Just this bid of the cases.")
@click.option("--engine", type=OneOf("rules", "models"), default="rules", help="Rules, or the workspace's models.")
@click.option("--yes", is_flag=True, help="Show the models' cost, but do not ask.")
@click.option("--misses", is_flag=True, help="List each case that went wrong.")
@click.option("--save-baseline", is_flag=True, help="Make these scores the least that later runs may get.")
@on_workspace
def evaluation(
    call: Call, *, cases: Path | None, only: tuple[str, ...], engine: str, yes: bool, misses: bool, save_baseline: bool
) -> int:
    """Plant defects in clean bids, and score the gate and each role. Exits 1 if a score is below its baseline."""
    from workbench.evaluation.cases import SHIPPED
    from workbench.evaluation.running import evaluate

    def consent(cost: str) -> bool:
        warn(cost)
        return yes or click.confirm("Go on?", err=True)

    models = call.workspace() if engine == "models" else None
    result = evaluate(
        cases or SHIPPED,
        bids=only,
        models=models,
        consent=consent,
        save_baseline=save_baseline,
        progress=ProgressLine(),
    )

    def show() -> None:
        rows = [(one.suite, one.name, f"{one.right} of {one.of}", f"{one.share:.0%}") for one in result.scores]
        say_table(["suite", "measure", "right", "share"], rows, empty="The cases give nothing to score.")
        for line in (f"{one.key}: {miss}" for one in result.scores for miss in one.misses if misses):
            say(line)

    call.report(result, show)
    for line in result.dropped:
        warn(line)
    return int(bool(result.dropped))
