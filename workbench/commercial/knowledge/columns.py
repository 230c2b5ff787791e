"""A table's columns: what each holds, and the headings by which a sheet may name it."""

import re
from collections.abc import Iterable, Iterator, Mapping
from datetime import date
from decimal import Decimal
from enum import StrEnum
from functools import cache, lru_cache
from typing import Any, get_args

from workbench.commercial.knowledge.table import Kind, Table
from workbench.language.vocabulary import phrases_of
from workbench.phrases import bare_words
from workbench.resources import DATA, reference
from workbench.values import Frozen

LONGEST_HEADING = 120
_PLAIN_KINDS = {Decimal: Kind.NUMBER, int: Kind.NUMBER, date: Kind.DATE, bool: Kind.YES_NO}


class Column(Frozen):
    name: str
    label: str
    kind: Kind
    required: bool
    choices: tuple[str, ...] = ()


def mentions(text: str, phrases: Iterable[str]) -> bool:
    spaced = f" {bare_words(text)} "
    return any(f" {phrase} " in spaced for phrase in phrases)


def without(text: str, phrases: Iterable[str]) -> str:
    spaced = f" {bare_words(text)} "
    for phrase in sorted(phrases, key=len, reverse=True):
        spaced = spaced.replace(f" {phrase} ", " ")
    return spaced.strip()


@cache
def vocabulary(name: str) -> Mapping[str, Any]:
    exists = (DATA / "reference" / "knowledge" / f"{name}.toml").is_file()
    return reference(f"knowledge/{name}") if exists else {}


@cache
def listed(file: str, section: str, key: str) -> tuple[str, ...]:
    entry = vocabulary(file).get(section, {}).get(key)
    return tuple(phrases_of(entry)) if entry else ()


@cache
def columns_of(table: Table[Any]) -> Mapping[str, Column]:
    labels, columns = vocabulary(table.name).get("labels", {}), {}
    for name, field in table.row.model_fields.items():
        parts = [*field.metadata, *_parts(field.annotation)]
        choice = next((part for part in parts if isinstance(part, type) and issubclass(part, StrEnum)), None)
        kinds = [part for part in parts if isinstance(part, Kind)]
        kinds += [kind for plain, kind in _PLAIN_KINDS.items() if plain in parts]
        columns[name] = Column(
            name=name,
            label=labels.get(name) or name.replace("_", " ").capitalize(),
            kind=Kind.CHOICE if choice else next(iter(kinds), Kind.TEXT),
            required=field.is_required(),
            choices=tuple(map(str, choice or ())),
        )
    return columns


def _parts(annotation: object) -> Iterator[object]:
    yield annotation
    for argument in get_args(annotation):
        yield from _parts(argument)


@cache
def spellings(table: Table[Any], name: str) -> Mapping[str, str]:
    """Each way to write a value of a column of choices, and the value."""
    others = vocabulary(table.name).get("choices", {}).get(name, {})
    return {
        bare_words(spelling): choice
        for choice in columns_of(table)[name].choices
        for spelling in (choice, *phrases_of(others.get(choice, choice)))
    }


@cache
def headings(table: Table[Any]) -> Mapping[str, str]:
    """Each heading without its filler, and the column that it names."""
    return {
        key: column.name
        for column in columns_of(table).values()
        for heading in (*listed(table.name, "columns", column.name), column.name, column.label)
        if (key := without(heading, listed("common", "words", "filler")))
    }


@lru_cache(maxsize=4096)
def column_named(table: Table[Any], heading: str) -> str | None:
    """The column that a heading names, with or without its aside, currency and unit: "Day rate (GBP, ex VAT)"."""
    if len(heading) > LONGEST_HEADING:
        return None
    filler = listed("common", "words", "filler")
    units = [*filler, *(code.lower() for code in listed("common", "words", "currencies"))]
    units += (spelling for name in columns_of(table) for spelling in spellings(table, name))
    units += (word for size in vocabulary("common")["scales"] for word in listed("common", "scales", size))
    bare = re.sub(r"\([^()]*\)|\[[^\[\]]*\]", " ", heading)
    keys = (without(heading, filler), without(bare, filler), re.sub(r" ?\b20\d\d\b", "", without(bare, units)).strip())
    known = headings(table)
    joined = {key.replace(" ", ""): name for key, name in known.items()}  # validFrom, SELLRATE
    return next((name for key in keys if (name := known.get(key) or joined.get(key))), None)
