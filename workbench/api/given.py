"""The forms in which a caller may give files, names and values."""

from collections.abc import Iterator, Mapping, Sequence
from decimal import Decimal
from enum import StrEnum
from pathlib import Path
from typing import TypeVar

from pydantic import BaseModel, TypeAdapter, ValidationError

from workbench.documents.files import File, gather, is_clutter, read_file, unpack
from workbench.errors import BadInput, UnreadableFile

Given = str | Path | File | Sequence[str | Path | File | UnreadableFile]
Number = Decimal | int | float | str
Model = TypeVar("Model", bound=BaseModel)
Choice = TypeVar("Choice", bound=StrEnum)


def given_files(given: Given) -> Iterator[File | UnreadableFile]:
    """Paths of files, folders and zips, files that were uploaded, or what was found in those."""
    for source in _sources(given):
        if isinstance(source, str | Path):
            yield from gather([Path(source)])
        elif isinstance(source, File) and source.named:
            yield from unpack(source.name, source.data)
        else:
            yield source


def dropped_files(given: Given) -> Iterator[File | UnreadableFile]:
    """The same, for uploads that may be a folder's contents: a bad one is yielded, and system files are left out."""
    for source in _sources(given):
        if not isinstance(source, File):
            yield from given_files([source])
        elif not any(map(is_clutter, source.name.split("/"))):
            try:
                yield from given_files(source)
            except UnreadableFile as error:
                yield error


def _sources(given: Given) -> Sequence[str | Path | File | UnreadableFile]:
    sources = [given] if isinstance(given, str | Path | File) else given
    if not sources or "" in sources:
        raise BadInput("Give at least one file or folder.")
    return sources


def one_file(given: str | Path | File) -> File:
    return given if isinstance(given, File) else read_file(Path(given))


def names(given: str | Sequence[str]) -> list[str]:
    return [given] if isinstance(given, str) else list(given)


def member(choices: type[Choice], given: str) -> Choice:
    if given not in list(choices):
        raise BadInput(f"'{given}' is not one of: {', '.join(choices)}.")
    return choices(given)


def valid(model: type[Model], fields: Mapping[str, object], what: str) -> Model:
    """`what` opens the refusal, as "The work package" does."""
    try:
        return model.model_validate(fields)
    except ValidationError as error:
        first = error.errors()[0]
        where = " ".join(str(part + 1) if isinstance(part, int) else part.replace("_", " ") for part in first["loc"])
        cause = first["msg"].removeprefix("Value error, ").replace("Input should", "it must")
        raise BadInput(f"{what} cannot be used{f' ({where})' if where else ''}: {cause}.") from error


def number(given: Number, what: str) -> Decimal:
    try:
        return TypeAdapter(Decimal).validate_python(given)
    except ValidationError as error:
        raise BadInput(f"{what} must be a number such as 1250.5, and '{given}' is not.") from error
