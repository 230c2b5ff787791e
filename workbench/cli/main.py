"""The entry point: the commands by task, and how an error becomes a message and an exit code."""

import gc
import signal
import sys
import tempfile
import traceback
from collections.abc import Sequence

import click

from workbench.cli import (
    agents,
    backups,
    bench,
    bids,
    builds,
    changes,
    corrections,
    deliverables,
    discussion,
    documents,
    estimates,
    evaluation,
    evidence,
    explore,
    facts,
    forms,
    gate,
    hindsight,
    knowledge,
    mcp,
    meeting,
    models,
    pack,
    package,
    people,
    plan,
    portfolio,
    price,
    proposals,
    quick,
    reviews,
    risks,
    rows,
    sections,
    serving,
    signing,
)
from workbench.cli.groups import Tasks
from workbench.cli.terminal import warn
from workbench.errors import WorkbenchError

STOPPED = 128 + signal.SIGINT

workbench = Tasks(
    name="workbench",
    help="""Answer tenders with a requirement register, approved evidence, checked builds and signed decisions.

    Start with `workbench demo`, or with `workbench run TENDER --bid NAME --evidence DIR`.
    """,
    epilog="`workbench COMMAND --help` gives a command's verbs and options.",
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    tasks={
        "Start": [serving.demo, bids.run, serving.serve, bids.status, explore.next_actions, discussion.waiting],
        "Read the tender": [
            pack.pack,
            pack.brief,
            rows.list_rows,
            corrections.correct,
            changes.changes,
            pack.set_role,
            pack.move_date,
            proposals.client,
            hindsight.research,
            sections.qualify,
        ],
        "Prove and write": [
            evidence.evidence,
            rows.accept,
            rows.reject,
            rows.answer,
            facts.facts,
            sections.sections,
            documents.documents,
            builds.builds,
            discussion.assign,
            discussion.ask,
            discussion.comment,
            discussion.comments,
        ],
        "Estimate and price": [estimates.estimate, price.price, plan.plan, risks.risks],
        "Check": [bids.check, gate.gate, signing.waive, reviews.reviews, meeting.meeting],
        "Hand in": [
            forms.forms,
            deliverables.deliverables,
            package.package,
            signing.signers,
            signing.signoff,
            bids.export,
            signing.verify,
            signing.submit,
            hindsight.outcome,
        ],
        "Explore": [explore.heat_map, explore.sql, explore.views, explore.query, explore.queries, explore.notebook],
        "Watch every bid": [
            portfolio.portfolio,
            portfolio.movement,
            portfolio.report,
            people.log,
            portfolio.archive,
            portfolio.unarchive,
        ],
        "Look after the workspace": [
            people.people,
            knowledge.knowledge,
            proposals.proposals,
            documents.template,
            backups.backup,
            backups.restore,
            backups.export_all,
        ],
        "Language models and agents": [models.models, agents.agents, mcp.mcp],
        "Without a workspace": [quick.quick, evaluation.evaluation, bench.bench],
    },
)
click.version_option(package_name="bid-workbench")(workbench)


def run(arguments: Sequence[str] | None = None) -> int:
    """Exit 0 is success, 1 is blocked or does not verify, and 2 is bad input or usage."""
    try:
        " ".join(sys.argv[1:] if arguments is None else arguments).encode()
    except UnicodeEncodeError:
        warn("The command has characters that are not UTF-8. Set the terminal to UTF-8, or rename the file.")
        return 2
    try:
        return int(workbench.main(arguments, prog_name="workbench", standalone_mode=False) or 0)
    except click.exceptions.NoArgsIsHelpError as error:
        warn(error.format_message())
    except click.UsageError as error:
        cause = " ".join(error.format_message().split())
        warn(f"{cause}\nSee `{error.ctx.command_path if error.ctx else 'workbench'} --help`.")
    except Exception as error:  # noqa: BLE001
        return _explain(error)
    return 2


def main() -> None:
    # At the defaults the collector walks every module and remembered row again and again, for seconds at a time.
    gc.set_threshold(50_000, 10, 200)
    try:
        sys.exit(run())
    except Exception as error:  # noqa: BLE001
        # Left alone, it would exit 1, which scripts read as "the gate blocks".
        with tempfile.NamedTemporaryFile("w", prefix="workbench-fault-", suffix=".txt", delete=False) as details:
            traceback.print_exception(error, file=details)
        warn(f"The workbench stopped on a fault of its own ({type(error).__name__}). Report it with {details.name}.")
        sys.exit(2)


def _explain(error: Exception) -> int:
    if _was_interrupted(error):
        warn("Stopped.")
        return STOPPED
    if isinstance(error, WorkbenchError):
        warn(str(error))
        return error.exit_code
    if isinstance(error, OSError):
        fix = "Check the path, your right to write there, and that the disk has room."
        warn(f"{error.filename or 'The system says'}: {error.strerror or error}. {fix}")
        return 2
    raise error


def _was_interrupted(error: BaseException | None) -> bool:
    """DuckDB and other libraries raise errors of their own when Ctrl+C reaches them."""
    return error is not None and (
        isinstance(error, KeyboardInterrupt | click.Abort) or _was_interrupted(error.__cause__ or error.__context__)
    )
