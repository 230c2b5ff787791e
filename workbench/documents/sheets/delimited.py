"""Read a CSV file, whichever separator it was saved with."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from io import StringIO
from itertools import islice

from workbench.documents import limits
from workbench.documents.decoding import decode
from workbench.documents.sheets.cells import Sheet, Value, check_size

_SEPARATORS = "\t;,|"
_DECLARED = re.compile(r'"?sep=(.)"?\n', re.IGNORECASE)
_FENCE = re.compile(r"\A```\w*\n|\n```\n?\Z")  # around a table pasted from a chat or a wiki
_SAMPLE_ROWS = 200


def csv_text(data: bytes) -> tuple[str, str]:
    """The rows as text, and their separator."""
    csv.field_size_limit(limits.TEXT_BYTES)
    text = _FENCE.sub("", decode(data))
    if declared := _DECLARED.match(text):
        return text[declared.end() :], declared[1]
    return text, _separator(text)


def csv_sheet(data: bytes) -> Sheet:
    text, separator = csv_text(data)
    values: list[Value] = []
    for row, cells in enumerate(csv_rows(text, separator)):
        values += (Value(row, column, cell) for column, cell in enumerate(cells) if cell.strip())
        check_size(len(values))
    _check_quotes(text, separator)
    return Sheet("", values)


def csv_rows(text: str, separator: str) -> Iterator[list[str]]:
    return csv.reader(StringIO(text), delimiter=separator, skipinitialspace=True)


def _check_quotes(text: str, separator: str) -> None:
    """A quotation mark that never closes would swallow every later row into one cell."""
    for number, cells in enumerate(csv_rows(f"{text}\n\0", separator), 1):
        if cells and cells[-1].endswith("\n\0"):
            raise limits.Refused(f"a quotation mark in row {number} is never closed. Close it, or save the file again.")


def _separator(text: str) -> str:
    """The separator that gives the most rows one width. csv.Sniffer is misled by title rows and by prose."""

    def fit(separator: str) -> tuple[float, int]:
        rows = [row for row in islice(csv_rows(text, separator), _SAMPLE_ROWS) if any(row)]
        [(width, agreeing)] = Counter(len(row) for row in rows if len(row) > 1).most_common(1) or [(1, 0)]
        return agreeing / max(len(rows), 1), width

    best = max(_SEPARATORS, key=fit)
    lines = [line for line in text.split("\n", _SAMPLE_ROWS)[:_SAMPLE_ROWS] if best in line]
    # In a single unquoted column, commas are punctuation: each has a space after it, and some rows have none.
    punctuation = fit(best)[0] < 0.6 and all(line.count(best) == line.count(f"{best} ") for line in lines)
    return "\x1f" if punctuation else best
