"""Patterns and style rules from a Word, Markdown or other document, where a firm keeps them as prose."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from pathlib import PurePath
from typing import Any

from workbench.commercial.knowledge.columns import listed, vocabulary
from workbench.commercial.knowledge.layout import Cell, Layout, Record
from workbench.commercial.knowledge.table import Table
from workbench.documents.blocks import Block, BlockKind, Format
from workbench.documents.reader import FORMATS, read_document
from workbench.documents.sheets.cells import Sheet, Value
from workbench.errors import BadInput
from workbench.phrases import bare_words

_QUOTED = re.compile(r"[“\"]([^“”\"]{1,80})[”\"]|(?<!\w)[‘']([^‘’']{1,80})[’'](?!\w)")


def is_prose(table: Table[Any], name: str) -> bool:
    format = FORMATS.get(PurePath(name).suffix.lower())
    return "prose" in vocabulary(table.name) and format not in (None, Format.WORKBOOK)


def prose_records(table: Table[Any], name: str, data: bytes) -> list[Record]:
    blocks = read_document(name, data).blocks
    text = [block for block in blocks if block.cell is None]
    read = _sections if vocabulary(table.name)["prose"]["read_as"] == "sections" else _rules
    records = [
        Record("", at + 1, {field: Cell(Value(at, -1, said)) for field, said in row.items() if said})
        for at, row in enumerate(read(table, text))
    ]
    records += (record for sheet in _tables(blocks) for record in Layout(table).records(sheet))
    if not records:
        raise BadInput(f"{name}: nothing in it could be read as the {table.title}. Put each under its own heading.")
    return records


def _tables(blocks: Sequence[Block]) -> Iterator[Sheet]:
    sheets: dict[int, list[Value]] = {}
    for cell, parts in groupby(blocks, key=lambda block: block.cell):
        if cell:
            sheets.setdefault(cell.table, []).append(Value(cell.row, cell.column, "\n".join(b.text for b in parts)))
    return (Sheet(f"table {number + 1}", values) for number, values in sheets.items())


def _sections(table: Table[Any], blocks: Sequence[Block]) -> Iterator[dict[str, str]]:
    """A pattern starts at each heading of the highest level that occurs more than once."""
    levels = [block.level for block in blocks if block.kind is BlockKind.HEADING]
    level = min((level for level in levels if levels.count(level) > 1), default=max(levels, default=0))
    cues = tuple(f"{cue} " for cue in listed(table.name, "prose", "use_when"))
    found: list[tuple[str, list[str], list[str]]] = []
    under_cue = False
    for block in blocks:
        cued = f"{bare_words(block.text[:40])} ".startswith(cues)
        if block.kind is BlockKind.HEADING:
            under_cue = cued
            found += [(block.text, [], [])] if block.level <= level and not cued else []
        elif found:
            _, when, description = found[-1]
            (when if cued or under_cue else description).append(block.text)
    for name, when, description in found:
        if description:
            yield {"name": name, "use_when": " ".join(when), "description": "\n".join(description)}


def _rules(table: Table[Any], blocks: Sequence[Block]) -> Iterator[dict[str, str]]:
    cues = tuple(f" {cue}" for cue in listed(table.name, "prose", "avoid"))
    for block in blocks:
        if block.kind is BlockKind.HEADING:
            continue
        avoided, preferred, end, against = list[str](), list[str](), 0, False
        for quoted in _QUOTED.finditer(block.text):
            between = bare_words(block.text[end : quoted.start()])
            against = f" {between}".endswith(cues) or (against and between in ("", "or", "and"))
            (avoided if against else preferred).append((quoted[1] or quoted[2]).strip(",."))
            end = quoted.end()
        for avoid in avoided or [""]:
            yield {"rule": block.text, "avoid": avoid, "prefer": preferred[0] if avoid and preferred else ""}
