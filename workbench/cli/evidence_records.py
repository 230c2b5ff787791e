"""`workbench evidence show, used, write, edit, renew`: one record at a time."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from workbench.cli.arguments import PATH, Day
from workbench.cli.options import Call, Command, on_workspace, seen_option, signed
from workbench.cli.tables import say_table
from workbench.cli.terminal import say
from workbench.errors import BadInput
from workbench.phrases import counted, short_date

if TYPE_CHECKING:
    from workbench.library.shelf import Standing

_FIELDS = {
    "claim": "What is true of the firm today, in one sentence.",
    "text": "Detail under the claim, in Markdown.",
    "title": "By default, the claim.",
    "type": "Such as record, policy or certificate.",
    "issuer": "Who issued it.",
    "subject": "The company, product or person that it covers.",
    "owner": "Who keeps it up to date.",
    "source": "Where a reviewer can check it.",
    "standards": "Separated by commas.",
    "tags": "Separated by commas.",
    "categories": "Security, delivery, commercial or legal. The first names the reviewer.",
}
_LISTS, _DATES = ("standards", "tags", "categories"), ("issued", "expiry")

record_argument = click.argument("record", metavar="ID")


def field_options(command: Command) -> Command:
    for name in reversed(_DATES):
        command = click.option(f"--{name}", type=Day(), help="As the document states it.")(command)
    for name, hint in reversed(_FIELDS.items()):
        command = click.option(f"--{name}", help=hint)(command)
    return command


@click.command()
@record_argument
@click.option("--passages", is_flag=True, help="Also print every passage.")
@on_workspace
def show(call: Call, record: str, passages: bool) -> None:
    """Show a record's card, open questions, changes since approval and history."""
    from workbench.library.history import field_text

    library = call.workspace().evidence
    standing, card, objection = library.record(record), library.card(record), library.objection(record)
    changes, history = library.changes(record), library.history(record)

    def tell() -> None:
        say(f"{card.title}\n{card.id}: {standing.state}; the {standing.approver_role.label} decides.")
        places = {reading.field: f" ({reading.place})" for reading in reversed(card.readings)}
        for field in ("claim", "type", "subject", "issuer", "standards", "issued", "expiry", "owner", "source"):
            if value := field_text(card, field):
                say(f"  {field}: {value}{places.get(field, '')}")
        say(f"  file: {standing.file_name}, {counted(len(card.passages), 'passage')}\n  version: {standing.version}")
        for line in (
            *[f"Not proof: {objection}"] * bool(objection),
            *(f"Question: {question.text}" for question in standing.open_questions(card)),
            *(f"Changed {change.field}:\n  was: {change.old}\n  now: {change.new}" for change in changes),
            *(
                f"{short_date(e.happened_at)} {e.label}{f' by {e.person}' if e.person else ''} {e.note}"
                for e in history
            ),
            *(f"\n[{f'{p.ref} {p.heading}'.strip()}]\n{p.text}" for p in card.passages if passages),
        ):
            say(line.rstrip())

    everything = {"record": standing, "card": card, "objection": objection, "changes": changes, "history": history}
    call.report(everything, tell)


@click.command()
@record_argument
@on_workspace
def used(call: Call, record: str) -> None:
    """List the rows of every bid that cite a record or are offered it."""
    uses = call.workspace().evidence.uses(record)
    table = [(use.bid, use.row, use.ref, "accepted" if use.accepted else "suggested", use.text) for use in uses]
    headings = ("bid", "row", "ref", "link", "requirement")
    call.report(uses, lambda: say_table(headings, table, empty="No bid cites it, and none is offered it."))


@click.command()
@field_options
@signed(required=False)
@on_workspace
def write(call: Call, **fields: Any) -> None:
    """Write a new record. It needs --claim, and arrives unapproved."""
    library = call.workspace(for_real_work=not call.by).evidence
    _report(call, "Wrote", library.write(by=call.author(), **_given(fields)))


@click.command()
@record_argument
@field_options
@seen_option
@signed(required=False)
@on_workspace
def edit(call: Call, record: str, seen: str | None, **fields: Any) -> None:
    """Change a record's fields. The new version needs approval by someone else."""
    if not (changes := _given(fields)):
        raise BadInput("Say what to change, such as --owner NAME or --expiry DATE.")
    library = call.workspace().evidence
    before = library.record(record).version
    after = library.edit(record, by=call.author(), seen=seen, **changes)
    _report(call, "Nothing differs in" if after.version == before else "Edited", after)


@click.command()
@record_argument
@click.argument("file", type=PATH)
@click.option("--anyway", is_flag=True, help="Even if the file looks like another document.")
@seen_option
@signed(required=False)
@on_workspace
def renew(call: Call, record: str, file: Path, anyway: bool, seen: str | None) -> None:
    """Replace a record's file with a new one. Once it is approved, links to unchanged passages stand."""
    _report(call, "Renewed", call.workspace().evidence.renew(record, file, call.author(), seen=seen, anyway=anyway))


def _given(fields: dict[str, Any]) -> dict[str, Any]:
    given = {name: value for name, value in fields.items() if value is not None}
    given |= {name: given[name].casefold() for name in ("type", "categories") if name in given}
    return given | {
        name: [one.strip() for one in given[name].split(",") if one.strip()] for name in _LISTS if name in given
    }


def _report(call: Call, done: str, record: "Standing") -> None:
    waits = f" It waits for the {record.approver_role.label}." if record.decided_by is None else ""
    call.report(record, f"{done} '{record.id}'.{waits}")


COMMANDS = (show, used, write, edit, renew)
