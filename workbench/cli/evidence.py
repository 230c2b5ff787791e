"""`workbench evidence`: the library."""

from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING

import click

from workbench.cli import evidence_outlook, evidence_records
from workbench.cli.arguments import FOLDER, PATH, Day
from workbench.cli.groups import Verbs
from workbench.cli.options import Call, note_option, on_workspace, signed
from workbench.cli.tables import say_table
from workbench.cli.terminal import say, warn
from workbench.errors import BadInput
from workbench.phrases import bare_words, counted, short_date

if TYPE_CHECKING:
    from workbench.agents.clerk import Imported


@click.group(cls=Verbs)
def evidence() -> None:
    """Import, find, edit and approve records, and see what is missing or expiring."""


@evidence.command("import")
@click.argument("paths", nargs=-1, required=True, type=PATH, metavar="DIR...")
@on_workspace
def import_files(call: Call, paths: tuple[Path, ...]) -> None:
    """Import folders, zips or files. New and changed records arrive unapproved."""
    imported = call.workspace(for_real_work=True).evidence.import_files(paths)
    call.report(imported, lambda: say_imported(imported))


@evidence.command("list")
@click.option("--state", metavar="STATE", help="Only unapproved, changed, approved, rejected or retired records.")
@click.option("--type", "kind", metavar="TYPE", help="Only one type, such as certificate or policy.")
@on_workspace
def list_records(call: Call, state: str | None, kind: str | None) -> None:
    """List the records and their state."""
    from workbench.api.given import member
    from workbench.library.evidence import EvidenceType
    from workbench.library.shelf import State

    states = [member(State, bare_words(state, "_"))] if state else list(State)
    kinds = [member(EvidenceType, bare_words(kind, "_"))] if kind else list(EvidenceType)
    records = [r for r in call.workspace().evidence.records() if r.state in states and r.type in kinds]
    table = [(r.id, r.type, r.state, r.approver_role, r.expires_on, r.review_due, r.title) for r in records]
    headings = ("id", "type", "state", "approver", "expires", "review due", "title")
    empty = "No record is like that." if state or kind else "The library is empty. See `workbench evidence import`."
    call.report(records, lambda: say_table(headings, table, empty=empty))


@evidence.command()
@click.argument("words", nargs=-1, required=True)
@on_workspace
def search(call: Call, words: tuple[str, ...]) -> None:
    """Find records by their words and meaning."""
    hits = call.workspace().evidence.search(" ".join(words), limit=20)
    table = [(hit.evidence_id, hit.quote) for hit in hits]
    call.report(hits, lambda: say_table(("id", "passage"), table, empty="No record speaks of that."))


@evidence.command()
@click.argument("folder_out", type=FOLDER, metavar="DIR")
@on_workspace
def export(call: Call, folder_out: Path) -> None:
    """Write the records as Markdown files, which import again unchanged."""
    paths = call.workspace().evidence.export(folder_out)
    call.report(paths, f"Wrote {counted(len(paths), 'record')} to {folder_out}.")


@evidence.command()
@click.argument("ids", nargs=-1, metavar="ID...")
@click.option("--all", "everything", is_flag=True, help="Every new or changed record that you may approve.")
@click.option("--expiry", type=Day(), help="The expiry date, where the record does not state one.")
@click.option("--does-not-expire", "never_expires", is_flag=True, help="For a certificate that has no expiry.")
@click.option("--review-due", type=Day(), help="The next review. By default, in twelve months.")
@note_option
@signed()
@on_workspace
def approve(
    call: Call,
    ids: tuple[str, ...],
    everything: bool,
    expiry: date | None,
    never_expires: bool,
    review_due: date | None,
    note: str,
) -> None:
    """Approve records as true today."""
    from workbench import clock
    from workbench.library.approvals import needs_expiry

    if bool(ids) == everything:
        raise BadInput("Name the records, or use --all.")
    library, by = call.workspace().evidence, call.signer()
    if everything:
        waiting = library.waiting_for(by.name)
        ids = tuple(record.id for record in waiting if not needs_expiry(record))
        for record in filter(needs_expiry, waiting):
            warn(f"Left '{record.id}': a certificate needs --expiry DATE or --does-not-expire.")
    entries = library.approve(ids, by=by, note=note, expiry=expiry, never_expires=never_expires, review_due=review_due)
    approved = {item.subject for entry in entries for item in entry.items}
    for record in library.records():
        if record.id in approved and record.expires_on and record.expires_on < clock.today():
            warn(f"'{record.id}' expired on {short_date(record.expires_on)}, so it proves nothing until it is renewed.")
    call.report_signed(entries, f"Approved {counted(len(approved), 'record')}.")


@evidence.command()
@click.argument("ids", nargs=-1, required=True, metavar="ID...")
@note_option
@signed()
@on_workspace
def reject(call: Call, ids: tuple[str, ...], note: str) -> None:
    """Reject this version of each record, with a reason."""
    entries = call.workspace().evidence.reject(ids, by=call.signer(), note=note)
    call.report_signed(entries, f"Rejected {', '.join(ids)}.")


@evidence.command()
@click.argument("ids", nargs=-1, required=True, metavar="ID...")
@note_option
@signed()
@on_workspace
def retire(call: Call, ids: tuple[str, ...], note: str) -> None:
    """Take records out of use, with a reason."""
    entries = call.workspace().evidence.retire(ids, by=call.signer(), note=note)
    call.report_signed(entries, f"Retired {', '.join(ids)}.")


@evidence.command()
@click.argument("name", required=False)
@on_workspace
def firm(call: Call, name: str | None) -> None:
    """Show or set the firm's name, which tells our evidence from someone else's."""
    library = call.workspace(for_real_work=name is not None).evidence
    if name is not None:
        library.name_firm(name)
    call.report({"firm": library.firm()}, library.firm() or "The firm has no name yet. Give one.")


def say_imported(imported: "Imported") -> None:
    say(f"Evidence: {imported.summary}")
    for problem in imported.unread:
        say(f"Not read: {problem}")
    for note in imported.notes:
        say(note)


for command in (*evidence_records.COMMANDS, *evidence_outlook.COMMANDS):
    evidence.add_command(command)
