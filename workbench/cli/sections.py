"""Commands on a bid's sections, and on the decision to bid."""

import sys
from typing import TYPE_CHECKING, BinaryIO

import click

from workbench.cli.arguments import OneOf
from workbench.cli.groups import Verbs
from workbench.cli.options import (
    Call,
    bid_option,
    covered,
    note_option,
    on_workspace,
    seen_option,
    signed,
)
from workbench.cli.tables import say_table
from workbench.cli.terminal import say, warn
from workbench.errors import BadInput, Blocked

if TYPE_CHECKING:
    from workbench.checks.section_states import SectionState
    from workbench.response.sections.briefs import SectionBrief

LONGEST_FILE = 2_000_000  # bytes

section_argument = click.argument("section")


@click.group(cls=Verbs)
def sections() -> None:
    """Brief, write and accept the sections of the response.

    SECTION is a key from `sections list`, a title, or the id of one of the section's rows.
    """


@sections.command("list")
@bid_option
@on_workspace
def list_sections(call: Call) -> None:
    """List the outline, in the buyer's order."""
    states = call.bid().sections.all()
    headings = ("key", "stage", "accepted", "weight", "length", "owner", "title")
    call.report(states, lambda: say_table(headings, map(_line, states), empty="The outline is empty."))


@sections.command()
@section_argument
@bid_option
@on_workspace
def brief(call: Call, section: str) -> None:
    """Show what a section's writer is given."""
    given = call.bid().sections.brief(section)
    call.report(given, lambda: _say_brief(given))


@sections.command()
@section_argument
@bid_option
@click.option("--marked", is_flag=True, help="Print only its text with its marks, to edit and submit.")
@on_workspace
def show(call: Call, section: str, marked: bool) -> None:
    """Show a section's words, accepted or not, and where it stands."""
    all_sections = call.bid().sections
    state, words = all_sections.get(section), all_sections.text(section) if marked else all_sections.words(section)
    call.report(state.model_dump() | {"words": words}, words if marked else f"{words}\n\n{_standing(state)}".strip())


@sections.command()
@section_argument
@bid_option
@on_workspace
def suggest(call: Call, section: str) -> None:
    """Print a starting draft, and save nothing. With --json it is a typed return."""
    returned = call.bid().sections.suggest(section)
    call.report(returned, returned.draft)
    for question in () if call.as_json else returned.questions:
        warn(question)


@sections.command("draft")
@click.argument("keys", nargs=-1, metavar="[SECTION]...")
@bid_option
@on_workspace
def draft_sections(call: Call, keys: tuple[str, ...]) -> None:
    """Save starting drafts: by default for unanswered scored questions, and where a fact has changed under one."""
    done = call.bid().sections.draft(keys)
    nothing = "Nothing was drafted. A draft is made from approved evidence, accepted commitments and earlier answers."
    call.report(done, "\n".join(map(_standing, done)) or nothing)


@sections.command()
@section_argument
@click.argument("file", type=click.File("rb"))
@bid_option
@click.option("--rows", metavar="R1,R2", help="The rows that the text answers; an empty value for none.")
@seen_option
@signed()
@on_workspace
def submit(call: Call, section: str, file: BinaryIO, rows: str | None, seen: str | None) -> None:
    """Save a section's text from FILE, or - for standard input. Exits 1 if it is saved and sent back.

    FILE holds text with [evidence:ID] and [fact:KEY] marks, one paragraph a line, or a typed return as JSON.
    """
    from workbench.response.sections.returns import read_submission

    bid, by = call.bid(), call.signer()
    data = sys.stdin.read(LONGEST_FILE + 1).encode() if file is sys.stdin.buffer else file.read(LONGEST_FILE + 1)
    if len(data) > LONGEST_FILE:
        raise BadInput(f"{file.name} is too large for a section's text.")
    named = None if rows is None else rows.replace(",", " ").split()
    report_merge(call, bid.sections.submit(section, read_submission(data), by=by, seen=seen, rows=named))


@sections.command()
@section_argument
@bid_option
@on_workspace
def history(call: Call, section: str) -> None:
    """List every revision of a section's text."""
    saves = call.bid().sections.history(section)
    table = [(s.revision, s.written_at, s.author, s.text or "(removed)") for s in saves]
    call.report(saves, lambda: say_table(("revision", "saved", "author", "text"), table, empty="It has no text yet."))


@sections.command()
@section_argument
@click.argument("revision", type=int)
@bid_option
@seen_option
@signed()
@on_workspace
def restore(call: Call, section: str, revision: int, seen: str | None) -> None:
    """Save an earlier revision as the newest."""
    report_merge(call, call.bid().sections.restore(section, revision, by=call.signer(), seen=seen))


@sections.command("add-evidence")
@section_argument
@click.argument("records", nargs=-1, required=True, metavar="RECORD...")
@bid_option
@note_option
@signed()
@on_workspace
def add_evidence(call: Call, section: str, records: tuple[str, ...], note: str) -> None:
    """As a section's owner, add records to its brief."""
    entries = [call.bid().sections.add_evidence(section, records, by=call.signer(), note=note)]
    call.report_signed(entries, f"Added {covered(entries, 'record')} to the brief.")


@sections.command()
@section_argument
@bid_option
@note_option
@signed()
@on_workspace
def accept(call: Call, section: str, note: str) -> None:
    """Accept a section's text, for each of its rows that falls to you."""
    bid = call.bid()
    call.report_signed(bid.sections.accept(section, by=call.signer(), note=note), _standing(bid.sections.get(section)))


@sections.command()
@section_argument
@bid_option
@note_option
@signed()
@on_workspace
def reject(call: Call, section: str, note: str) -> None:
    """Send a section's text back, with a reason."""
    bid = call.bid()
    call.report_signed(bid.sections.reject(section, by=call.signer(), note=note), _standing(bid.sections.get(section)))


@click.command()
@click.argument("decision", required=False, type=OneOf("bid", "no-bid"))
@bid_option
@click.option("--why", "--note", "why", default="", help="The reason for the decision.")
@click.option("--theme", "themes", multiple=True, help="A win theme. Repeat it for each.")
@signed(required=False)
@on_workspace
def qualify(call: Call, decision: str | None, why: str, themes: tuple[str, ...]) -> None:
    """Record whether to bid. With no decision, show the record and the knock-outs."""
    record = call.bid().qualification
    if decision and not call.by:
        raise BadInput("The bid lead or a manager signs this decision. Name them with --by.")
    if not decision and (why or themes):
        raise BadInput("Give the decision too: `workbench qualify bid` or `workbench qualify no-bid`.")
    if decision:
        record.decide(to_bid=decision == "bid", why=why, win_themes=themes, by=call.signer())
    now, knockouts = record.current(), record.knockouts()

    def text() -> None:
        say(f"{now.person} decided {'to' if now.to_bid else 'not to'} bid: {now.why}" if now else "Nobody has decided.")
        for theme in now.win_themes if now else ():
            say(f"Win theme: {theme}")
        table = [(row.id, row.status, row.wording) for row in knockouts]
        say_table(("knock-out", "status", "requirement"), table, empty="The tender has no knock-outs.")

    call.report({"decision": now, "knockouts": knockouts}, text)


def _line(state: "SectionState") -> tuple[object, ...]:
    accepted = f"{state.accepted}/{len(state.rows)}" if state.rows else ""
    return state.key, state.stage, accepted, state.weighting, _length(state), state.owner, state.title


def _length(state: "SectionState") -> str:
    return "; ".join(f"{counted}{' (over)' if counted.over else ''}" for counted in state.counts)


def _standing(state: "SectionState") -> str:
    heading = ", ".join(filter(None, (state.stage.label.lower(), _length(state))))
    found = [f"{finding.message} {finding.next_action}" for finding in state.findings if not finding.waived_by]
    asked = [f"Open question: {question}" for question in (state.text.origin.questions if state.text else ())]
    return "\n- ".join([f"{state.title}: {heading}.", *state.notes, *found, *asked])


def report_merge(call: Call, state: "SectionState") -> None:
    call.report(state, _standing(state))
    if state.text and state.stage == "sent_back":
        raise Blocked(f"The text is saved, and goes back to its owner: {state.owner}.")


def _say_brief(given: "SectionBrief") -> None:
    say(f"{given.title}\nOwner: {given.owner}")
    if given.criterion:
        say(f"Criterion: {given.criterion}, {given.weighting}")
    lists = {
        "Limits": [f"{limit.most:,g} {limit.unit}" for limit in given.limits],
        "Limits on each answer": [f"{limit.most:,g} {limit.unit}" for limit in given.limits_each],
        "Requirements": [" ".join(filter(None, (r.id, r.clause, r.wording))) for r in given.requirements],
        "Win themes": given.win_themes,
        "Evidence": dict.fromkeys(
            f"[evidence:{p.evidence_id}] {p.title}{'' if p.usable else ' (not approved and current)'}"
            for p in given.evidence
        ),
        "Facts": [f"[fact:{fact.key}] {fact.value}" for fact in given.facts],
        "Earlier answers": [f"{reused.row}, from {reused.source}: {reused.text}" for reused in given.reusable],
    }
    for name, lines in lists.items():
        if lines:
            say("\n- ".join([f"\n{name}", *lines]))
