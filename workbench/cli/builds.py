"""Commands on a bid's builds: list them, compare two, and trace a section's paragraphs."""

import click

from workbench.cli.groups import Verbs
from workbench.cli.options import Call, bid_option, on_workspace
from workbench.cli.tables import say_table
from workbench.cli.terminal import marked, say


@click.group(cls=Verbs)
def builds() -> None:
    """List the builds, compare two, and trace a paragraph to its source."""


@builds.command("list")
@bid_option
@on_workspace
def list_builds(call: Call) -> None:
    """List the builds, newest first."""
    listed = call.bid().builds.all()
    table = [(build.number, build.built_at, build.sections, build.redone) for build in listed]
    call.report(listed, lambda: say_table(("build", "made", "sections", "redone"), table, empty="There is no build."))


@builds.command()
@click.argument("old", type=int, required=False)
@click.argument("new", type=int, required=False)
@bid_option
@on_workspace
def compare(call: Call, old: int | None, new: int | None) -> None:
    """Show what changed from build OLD to build NEW. By default they are the last two."""
    changes = call.bid().builds.compare(old, new)
    lines = []
    for section in changes:
        lines += [f"\n{section.title} ({section.change})", *(f"  {note}" for note in section.notes)]
        for sentence in section.sentences:
            lines.append(f"  {sentence.row}: {marked(sentence.redline)} {sentence.note}".rstrip())
    call.report(changes, "\n".join(lines).strip() or "The two builds say the same.")


@builds.command()
@click.argument("section")
@bid_option
@click.option("--build", "number", type=int, help="By default, the latest.")
@on_workspace
def trace(call: Call, section: str, number: int | None) -> None:
    """Show each paragraph of a section with its author, its evidence and the build that it entered."""
    traced = call.bid().builds.provenance(section, number)

    def text() -> None:
        say(f"{traced.title}, in build {traced.build}" + ("" if traced.paragraphs else ", has no words."))
        for paragraph in traced.paragraphs:
            sources = dict.fromkeys([*(cited.evidence_id for cited in paragraph.evidence), *paragraph.facts])
            say(f"\n{paragraph.text}\n  {paragraph.story}" + (f" Rests on: {', '.join(sources)}." if sources else ""))

    call.report(traced, text)
