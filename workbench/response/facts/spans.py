"""Times that a plan counts from the start of the work: "month 4", "the fifth month", "20 weeks after award"."""

import re
from functools import lru_cache
from typing import NamedTuple

from workbench.language.statements import Statement
from workbench.language.typed import CEILINGS, MONTH_SECONDS, Value
from workbench.language.vocabulary import phrases, section
from workbench.response.facts.kinds import VOCABULARY, reading

_NTH_STEP = re.compile(r"\bthe (\w{1,9}) (month|week)\b(?! of| after| following)", re.IGNORECASE)
_SEVERAL_STEPS = re.compile(r"\b(month|week)s(?= \d{1,2}(?: to | and |[-–])\d)", re.IGNORECASE)
_STEP_SECONDS = {"day": 86_400, "week": 604_800, "month": MONTH_SECONDS}


class Span(NamedTuple):
    """A time counted from the start of the work, in seconds, so that "month 4" can be set against "week 20"."""

    after: float
    until: float

    def misses(self, other: "Span") -> bool:
        return self.after >= other.until or other.after >= self.until


@lru_cache(maxsize=1024)
def span_of_value(value: str) -> Span | None:
    said = reading(value)
    return next(filter(None, (span_of(said, each) for each in said.values)), None)


def span_of(said: Statement, value: Value) -> Span | None:
    if step := _STEP_SECONDS.get(value.measure):
        by = said.key(value.start - 1) in ("by", "before") or value.bound in CEILINGS
        return Span(0 if by else (value.low - 1) * step, value.high * step)
    if value.measure == "time" and origin_end(said, value):
        # "Six months after award" is the end of month 6, or the first day of month 7.
        return Span(0, value.high) if value.bound in CEILINGS else Span(value.low - value.unit, value.high + 1)
    return None


def origin_end(said: Statement, value: Value) -> int:
    """Where the words end that say what a time is counted from, if that is the start of the work."""
    if said.key(value.end) not in ("of", "after", "from", "following"):
        return 0
    found = phrases("words", "origins", file=VOCABULARY).find(said.lower[value.end : value.end + 5])
    return max((value.end + end for _, end, _ in found), default=0)


def with_steps_numbered(text: str) -> str:
    """Both "the fifth month" and "months 5 to 7" then read as month 5."""

    def numbered(match: re.Match[str]) -> str:
        ordinals, word = section("words", VOCABULARY)["ordinals"], match[1].lower()
        number = ordinals.index(word) + 1 if word in ordinals else word[:-2]
        return f"{match[2]} {number}" if str(number).isdecimal() else match[0]

    return _SEVERAL_STEPS.sub(r"\1", _NTH_STEP.sub(numbered, text))
