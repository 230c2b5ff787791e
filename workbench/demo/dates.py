"""Dates in the demo's texts, written relative to today so that the story never goes out of date.

`{{date +28 long}}` is 28 days ahead. `{{workday +28 long}}` is the first working day from then, and
`{{month +2 long}}` the first of the month after next.
"""

import re
from datetime import date, timedelta
from pathlib import Path

from dateutil.relativedelta import relativedelta

_PLACEHOLDER = re.compile(r"\{\{(date|workday|month) ([+-]\d+) (\w+)\}\}")
_HOLIDAYS = {(12, 25), (12, 26), (1, 1)}
_SPELLINGS = {
    "iso": "{0:%Y-%m-%d}",
    "long": "{0.day} {0:%B %Y}",
    "full": "{0:%A} {0.day} {0:%B %Y}",
    "ordinal": "{0.day}{suffix} {0:%B %Y}",
    "short": "{0:%d %b %Y}",
    "slashes": "{0:%d/%m/%Y}",
    "month": "{0:%B %Y}",
    "year": "{0.year}",
}
_SUFFIXES = {1: "st", 2: "nd", 3: "rd", 21: "st", 22: "nd", 23: "rd", 31: "st"}


def read_dated(source: Path, today: date) -> str:
    """The text of a file, with its dates filled in."""

    def spell(placeholder: re.Match[str]) -> str:
        kind, days, spelling = placeholder.groups()
        day = today + (relativedelta(months=int(days), day=1) if kind == "month" else relativedelta(days=int(days)))
        while kind == "workday" and (day.isoweekday() > 5 or (day.month, day.day) in _HOLIDAYS):
            day += timedelta(days=1)
        return _SPELLINGS[spelling].format(day, suffix=_SUFFIXES.get(day.day, "th"))

    return _PLACEHOLDER.sub(spell, source.read_text(encoding="utf-8"))
