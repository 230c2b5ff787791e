"""`workbench bench`: timings and trials of strength on this machine."""

import tempfile
from pathlib import Path

import click

from workbench.cli.options import json_option
from workbench.cli.terminal import say, say_json, warn
from workbench.errors import BadInput


@click.command()
@click.option("--scale", default=1.0, show_default=True, type=click.FloatRange(0.001, 10), help="Multiplies each size.")
@click.option(
    "--strength", is_flag=True, help="Instead, kill jobs at random, fill the disk and write from 8 processes."
)
@click.option(
    "--large", is_flag=True, help="50 bids and 5,000 documents, in place of 5 and 500. It takes half an hour."
)
@json_option
def bench(scale: float, strength: bool, large: bool, as_json: bool) -> int:
    """Time the main jobs on made-up inputs. It takes a few minutes."""
    if strength and large:
        raise BadInput("--large is for the timings. Leave it out, or leave out --strength.")
    with tempfile.TemporaryDirectory() as folder:
        if strength:
            return _try_strength(Path(folder), scale, as_json)
        return _time_jobs(Path(folder), scale, large, as_json)


def _time_jobs(folder: Path, scale: float, large: bool, as_json: bool) -> int:
    from workbench.bench.jobs import Bench

    figures = []
    for figure in Bench(folder, scale, large=large).figures():
        figures.append(figure)
        memory = f"{figure.megabytes:,} MB" if figure.megabytes else ""
        (warn if as_json else say)(f"{figure.job:<64} {figure.through:<8} {figure.seconds:7.2f} s {memory:>9}")
    if as_json:
        say_json(figures)
    return 0


def _try_strength(folder: Path, scale: float, as_json: bool) -> int:
    from workbench.bench.strength import Strength

    trials = []
    for trial in Strength(folder, scale).trials():
        trials.append(trial)
        outcome = " ".join(trial.faults) or "Nothing was lost."
        (warn if as_json else say)(
            f"{trial.name}: {trial.tries}, of which {trial.interrupted} cut a job short. {outcome}"
        )
    if as_json:
        say_json(trials)
    return int(any(trial.faults for trial in trials))
