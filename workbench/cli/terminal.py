"""Writing to the terminal: lines, JSON and progress. Users' text can never carry a control code to it."""

import os
import re
import shutil
import sys
import textwrap
import time
from collections.abc import Iterable
from typing import TYPE_CHECKING

import click

if TYPE_CHECKING:
    from workbench.tender.addenda.redline import Piece

_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")
_MARGIN = re.compile(r" *(?:- )?")
_CLEAR_LINE = "\r\x1b[K"
_SECONDS_BETWEEN_LINES = 3
_MARKS = {"kept": "{}", "removed": "[-{}-]", "added": "{{+{}+}}"}  # as `git diff --word-diff` has them


def line_width() -> int | None:
    """None in a pipe or a file, where nothing is wrapped or cut."""
    return shutil.get_terminal_size().columns if sys.stdout.isatty() else None


def say(text: str = "") -> None:
    """On a terminal, a long line wraps between words and keeps its indent."""
    if width := line_width():
        text = "\n".join(_wrapped(line, width) for line in text.split("\n"))
    _write(text)


def warn(text: str) -> None:
    _write(text, err=True)


def say_json(value: object) -> None:
    from pydantic_core import to_json

    text = to_json(value, indent=2, ensure_ascii=True, inf_nan_mode="null", fallback=str).decode()
    _write(text.replace("\x7f", "\\u007f"))  # the one control code that JSON leaves bare


def marked(redline: Iterable["Piece"]) -> str:
    return "".join(_MARKS[piece.mark].format(piece.text) for piece in redline)


class ProgressLine:
    """Progress on standard error: one moving line on a terminal, and a line for each step in a log."""

    def __init__(self) -> None:
        self._seen: set[str] = set()
        self._last = 0.0

    def __call__(self, step: str, done: int = 0, total: int = 0) -> None:
        line = f"{step} ({done:,} of {total:,})" if total else step
        if sys.stderr.isatty() and not step.endswith("."):  # a full sentence is a notice, and stays
            _write(line[: shutil.get_terminal_size().columns - 1], err=True, end="")
        elif step not in self._seen or time.monotonic() - self._last > _SECONDS_BETWEEN_LINES:
            self._seen.add(step)
            self._last = time.monotonic()
            warn(line)


def _wrapped(line: str, width: int) -> str:
    if len(line) <= width:
        return line
    margin = _MARGIN.match(line)
    indent = " " * min(margin.end() if margin else 0, width // 2)
    return textwrap.fill(line, width, subsequent_indent=indent, break_long_words=False, break_on_hyphens=False)


def _write(text: str, *, err: bool = False, end: str = "\n") -> None:
    if sys.stderr.isatty():
        click.echo(_CLEAR_LINE, err=True, nl=False)
    try:
        click.echo(_CONTROL.sub(" ", text) + end, err=err, nl=False)
    except BrokenPipeError:
        # The reader, such as `head`, has had enough. The command still finishes, and its exit code still holds.
        os.dup2(os.open(os.devnull, os.O_WRONLY), (sys.stderr if err else sys.stdout).fileno())
