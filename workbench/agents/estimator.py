"""The estimator estimates each work package twice and reconciles the two. It sees past effort, and no rate."""

from collections import Counter

from workbench.agents.runs import Agent, Run
from workbench.commercial.efforts import estimates
from workbench.commercial.estimating.reconciling import Standing
from workbench.phrases import counted
from workbench.store.database import Database
from workbench.values import content_hash


def record_estimates(db: Database, bid: str) -> None:
    """Estimates are worked out whenever they are read. A run is recorded when they are not what they last were."""
    run, known = Run(Agent.ESTIMATOR, bid), estimates(db, bid)
    inputs = content_hash([(estimate.version, estimate.standing) for estimate in known])
    if run.done_by(db, inputs) is None:
        standings = Counter(estimate.standing for estimate in known)
        summary = (
            f"Estimated {counted(len(known), 'package')}: {standings[Standing.DISAGREE]} in disagreement, "
            f"{standings[Standing.NEEDS_SECOND]} awaiting a second estimate"
        )
        run.record(db, inputs, len(known), summary)
