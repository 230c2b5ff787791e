"""The entry point: the list of commands, and how an error becomes a message and an exit code."""

import gc
import sys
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
    quick,
    risks,
    rows,
    sections,
    serving,
    signing,
)
from workbench.cli.terminal import warn
from workbench.errors import WorkbenchError


@click.group(context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110})
@click.version_option(package_name="bid-workbench")
def workbench() -> None:
    """Answer tenders with a requirement register, approved evidence, checked builds and signed decisions.

    Start with `workbench demo`, or with `workbench run TENDER --bid NAME --evidence FOLDER`.
    """


for module in (
    bids,
    portfolio,
    explore,
    rows,
    sections,
    builds,
    corrections,
    pack,
    changes,
    evidence,
    facts,
    knowledge,
    plan,
    hindsight,
    people,
    discussion,
    documents,
    models,
    agents,
    meeting,
    estimates,
    evaluation,
    price,
    risks,
    forms,
    deliverables,
    gate,
    package,
    signing,
    serving,
    mcp,
    backups,
    quick,
    bench,
):
    for command in module.COMMANDS:
        workbench.add_command(command)


def run(arguments: Sequence[str] | None = None) -> int:
    """Exit 0 is success, 1 is blocked or does not verify, and 2 is bad input or usage."""
    try:
        " ".join(sys.argv[1:] if arguments is None else arguments).encode()
    except UnicodeEncodeError:
        warn("The command has characters that are not UTF-8. Set the terminal to UTF-8, or rename the file.")
        return 2
    try:
        return int(workbench.main(arguments, prog_name="workbench", standalone_mode=False) or 0)
    except WorkbenchError as error:
        warn(str(error))
        return error.exit_code
    except click.exceptions.NoArgsIsHelpError as error:
        warn(error.format_message())
    except click.UsageError as error:
        warn(f"{error.format_message()} See `{error.ctx.command_path if error.ctx else 'workbench'} --help`.")
    except OSError as error:
        warn(f"{error.filename or 'The system says'}: {error.strerror or error}.")
    except click.Abort:
        warn("Stopped.")
        return 130
    return 2


def main() -> None:
    gc.set_threshold(50_000)  # at the default, the collector walks every imported module again and again
    sys.exit(run())
