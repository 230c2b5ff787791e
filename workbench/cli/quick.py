"""`workbench quick`: single jobs on files, with no workspace."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import click

from workbench.cli.arguments import PATH
from workbench.cli.groups import Verbs
from workbench.cli.options import json_option
from workbench.cli.tables import say_table
from workbench.cli.terminal import ProgressLine, say, say_json


@click.group(cls=Verbs)
def quick() -> None:
    """Extract, match, judge or compare files, and keep nothing."""


@quick.command()
@click.argument("file", type=PATH)
@json_option
def extract(file: Path, as_json: bool) -> None:
    """Find a file's requirements, dates and criteria."""
    from workbench.quick import extract

    found = extract(file, ProgressLine())
    if as_json:
        say_json(found)
        return
    _report(found["requirements"], ("location", "ref", "kind", "strength", "text"), as_json=False)
    say(f"Closing date: {found['closing_date'] or 'not found'}. Questions: {found['questions_date'] or 'not found'}.")
    for note in found["notes"]:
        say(note)


@quick.command()
@click.argument("requirements", type=PATH)
@click.argument("evidence", type=PATH)
@json_option
def match(requirements: Path, evidence: Path, as_json: bool) -> None:
    """Match a table of id,text against one of id,title,text."""
    from workbench.quick import match

    found = match(requirements, evidence, ProgressLine())
    if not as_json:
        found = [row | {"best": ", ".join(c["evidence_id"] for c in row["candidates"][:2])} for row in found]
    _report(found, ("id", "status", "best", "reason"), as_json=as_json)


@quick.command()
@click.argument("file", type=PATH)
@json_option
def claims(file: Path, as_json: bool) -> None:
    """Judge a table of id,claim,evidence."""
    from workbench.quick import claims

    _report(claims(file, ProgressLine()), ("id", "verdict", "reason"), as_json=as_json)


@quick.command()
@click.argument("file", type=PATH)
@json_option
def facts(file: Path, as_json: bool) -> None:
    """Judge a table of id,fact,value,sentence."""
    from workbench.quick import facts

    _report(facts(file), ("id", "verdict", "reason"), as_json=as_json)


@quick.command()
@click.argument("file", type=PATH)
@json_option
def clauses(file: Path, as_json: bool) -> None:
    """Name the contract topics in a table of id,text."""
    from workbench.quick import clauses

    found = clauses(file, ProgressLine())
    if not as_json:
        found = [row | {"topics": ", ".join(row["topics"])} for row in found]
    _report(found, ("id", "topics"), as_json=as_json)


@quick.command()
@click.argument("old", type=PATH)
@click.argument("new", type=PATH)
@json_option
def diff(old: Path, new: Path, as_json: bool) -> None:
    """Compare two issues of a document, clause by clause."""
    from workbench.quick import diff

    _report(diff(old, new, ProgressLine()), ("change", "ref", "old", "new"), as_json=as_json)


def _report(rows: Sequence[Mapping[str, object]], columns: Sequence[str], *, as_json: bool) -> None:
    if as_json:
        say_json(rows)
    else:
        say_table(columns, [[row[column] for column in columns] for row in rows], empty="Nothing was found.")
