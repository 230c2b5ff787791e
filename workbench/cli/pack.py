"""Commands on the buyer's pack: its files, the brief and the dates."""

from datetime import date
from itertools import groupby
from typing import TYPE_CHECKING

import click

from workbench.cli.arguments import Day, OneOf
from workbench.cli.options import (
    Call,
    bid_option,
    note_option,
    on_workspace,
    signed,
)
from workbench.cli.tables import say_table
from workbench.cli.terminal import say
from workbench.phrases import counted, short_date

if TYPE_CHECKING:
    from workbench.tender.brief.items import Brief


@click.command()
@bid_option
@click.option("--left-out", metavar="FILE", help="List the text of this file that produced no row.")
@on_workspace
def pack(call: Call, left_out: str | None) -> None:
    """List the buyer's files: what was read, what was skipped and what could not be read."""
    bid = call.bid()
    if left_out:
        stretches = [stretch for page in bid.pack.pages(left_out) for stretch in page.left_out]
        lines = [(stretch.place, "check" if stretch.demanding else "", stretch.text) for stretch in stretches]
        call.report(stretches, lambda: say_table(("where", "", "text"), lines, empty="All of its text is in rows."))
        return
    files = bid.pack.files()

    def text() -> None:
        table = [(f.name, f.part, f.state, f.pages or "", f.rows, f.waiting or "") for f in files]
        say_table(("file", "role", "state", "pages", "rows", "changes waiting"), table, empty="The pack is empty.")
        for file in files:
            for note in filter(None, (file.unread, *(file.notes or ()))):
                say(f"{file.name}: {note}")
        for number in bid.pack.missing_addenda():
            say(f"Addendum {number} is missing.")

    call.report(files, text)


@click.command("set-role")
@click.argument("file")
@click.argument("role", type=OneOf("tender", "addendum", "form", "workbook", "contract"))
@click.option("--number", type=int, help="An addendum's number.")
@bid_option
@note_option
@signed()
@on_workspace
def set_role(call: Call, file: str, role: str, number: int | None, note: str) -> None:
    """Correct the role of one of the buyer's files."""
    files = call.bid().pack
    entries = files.set_role(file, role, by=call.signer(), number=number, note=note)
    now = files.file(file)
    call.report_signed(entries, f"{now.name}: {now.part}, {counted(now.rows, 'row')}, {now.waiting} to rule on.")


@click.command()
@bid_option
@click.option("--questions", is_flag=True, help="Only the questions drafted for the buyer.")
@on_workspace
def brief(call: Call, questions: bool) -> None:
    """Show the dates, knock-outs, criteria, limits and deliverables, each with its source."""
    now = call.bid().pack.brief()
    if questions:
        call.report(now.questions, now.numbered_questions or "The pack raises no question for the buyer.")
    else:
        call.report(now, lambda: _say_brief(now))


@click.command("move-date")
@click.argument("deadline", type=OneOf("closing", "questions"))
@click.argument("day", type=Day())
@click.option("--time", default="", help="The hour and its zone, such as '14:00 GMT'.")
@bid_option
@note_option
@signed()
@on_workspace
def move_date(call: Call, deadline: str, day: date, time: str, note: str) -> None:
    """Set or move the closing date or the deadline for questions."""
    entry = call.bid().pack.move_date(deadline, day, by=call.signer(), note=note, time=time)
    call.report_signed([entry], f"The {deadline} date is now {short_date(day)}.")


def _say_brief(brief: "Brief") -> None:
    say(brief.title or "The brief")
    if brief.closing_date is None:
        say("\nThe pack gives no certain closing date. `workbench move-date` sets one.")
    for topic, items in groupby(brief.items, key=lambda item: item.topic):
        say(f"\n{topic.heading}")
        for item in items:
            places = "; ".join(dict.fromkeys(source.where for source in item.sources))
            label = "" if item.label == topic.heading else item.label
            say(f"  - {': '.join(filter(None, (label, item.value)))}" + (f" [{places}]" if places else ""))
    if brief.questions:
        say(f"\nQuestions for the buyer\n{brief.numbered_questions}")
