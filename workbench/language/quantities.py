"""Find counts, measures, money, durations and frequencies, each with its direction."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from itertools import takewhile
from typing import NamedTuple

from workbench.language.direction import bounded
from workbench.language.names import ends_a_name
from workbench.language.numerals import number_words, read_number
from workbench.language.typed import Bound, ConditionKind, Value
from workbench.language.vocabulary import phrases, table, terms, word_set
from workbench.language.words import Line, Phrases, keys

DAY_SECONDS = 86_400
YEAR_SECONDS = 31_557_600
_NOUN_REACH = 4
_EACH = ("per", "a", "an", "each", "every", "/")
_PRIORITY = ("p", "sev", "severity", "priority")
_ROMAN = {"i": 1, "ii": 2, "iii": 3, "iv": 4, "v": 5}
_TIMES = {"once": 1, "twice": 2, "thrice": 3}


class Unit(NamedTuple):
    kind: ConditionKind
    measure: str
    size: float


@cache
def _units() -> Phrases[Unit]:
    return Phrases(
        (keys(spelling), Unit(ConditionKind(row["kind"]), row["measure"], float(row["size"])))
        for row in table("units")
        for spelling in row["spellings"].split("|")
    )


@cache
def _openers() -> frozenset[str]:
    others = {"a", "an", "half", "every", "each", *_TIMES}
    signs = {keys(sign)[0] for row in table("units") if row["kind"] == "money" for sign in row["spellings"].split("|")}
    return frozenset(number_words().keys() | others | signs)


def find_quantities(line: Line) -> Iterator[Value]:
    for start, end, share in phrases("percentages").find(line.lower):
        if line.free(start, end) and line.key(start - 1) not in ("first", "second") and line.key(end) != "party":
            yield bounded(line, _fraction(line, start, end, float(share)))
    for start, end, times in phrases("times_a_year").find(line.lower):
        if line.free(start, end) and not _describes_an_amount(line, end):
            yield bounded(line, _named_frequency(line, start, end, float(times)))
    openers = _openers()
    last = None
    for place, key in enumerate(line.lower):
        if (key[0].isdecimal() or key in openers) and place not in line.taken and not ends_a_name(line, place):
            value = _frequency(line, place) or _range(line, place)
            if value and line.free(value.start, value.end):
                last = _in_the_unit_of(last, value, line)
                yield bounded(line, _with_rate(line, last))


def _fraction(line: Line, start: int, end: int, percent: float) -> Value:
    """A third of the staff, or a quarter of an hour."""
    article = end + (line.key(end) == "of")
    if line.key(article) in ("a", "an") and (found := _units().at(line.lower, article + 1)):
        kind, measure, size = found[1]
        if kind is not ConditionKind.MONEY:
            return Value(kind, measure, start, found[0], size * percent / 100, size * percent / 100, unit=size)
    rounded = Bound.ABOUT if "third" in line.quote(start, end).lower() else Bound.EXACT
    return Value(ConditionKind.NUMBER, "percent", start, end, percent, percent, rounded)


def _in_the_unit_of(last: Value | None, value: Value, line: Line) -> Value:
    """In "20 years in rail, six of them in signalling", the six are years."""
    if last is None or last.measure != "time" or value.measure != "count" or value.about:
        return value
    same_sentence = "." not in line.lower[last.end : value.start]
    if not same_sentence or line.key(value.end) not in ("in", "of", "as"):
        return value
    return replace(last, start=value.start, end=value.end, low=value.low * last.unit, high=value.high * last.unit)


def _describes_an_amount(line: Line, end: int) -> bool:
    """ "Annual turnover" and "monthly licence fee" say what an amount covers, and not how often anything happens."""
    noun = takewhile(bool, terms(line.lower[end : end + 2]))
    return not word_set("cues", "periodic_amounts").isdisjoint(line.lower[end : end + len(list(noun))])


def _named_frequency(line: Line, start: int, end: int, times: float) -> Value:
    if line.key(start - 1) in ("six", "6", "three", "3", "two", "four") and not line.words[start].spaced:
        months = read_number(line.words, line.lower, start - 1)
        start, times = start - 1, times / (months[0] if months else 1)
    return Value(ConditionKind.FREQUENCY, "frequency", start, end, times, times, unit=YEAR_SECONDS / times + 1)


def _frequency(line: Line, start: int) -> Value | None:
    """Every 90 days, twice a year, four times per month."""
    times, place = 1.0, start
    if line.lower[start] in _TIMES:
        times, place = _TIMES[line.lower[start]], start + 1
    elif (number := read_number(line.words, line.lower, start)) and line.key(number[1]) == "times":
        times, place = number[0], number[1] + 1
    elif line.lower[start] not in ("every", "each"):
        return None
    place += line.key(place) == "in"
    if line.key(place) not in _EACH and line.key(place - 1) != "in":
        return None
    place += line.key(place) in _EACH
    count, place = read_number(line.words, line.lower, place) or (1, place)
    unit = _units().at(line.lower, place)
    if not unit or unit[1].kind is not ConditionKind.DURATION or not count:
        return None
    size = DAY_SECONDS if count == 1 and line.key(place + 1) == "day" else unit[1].size  # each working day is daily
    rate = times * YEAR_SECONDS / (count * size)
    return Value(ConditionKind.FREQUENCY, "frequency", start, unit[0], rate, rate, unit=size)


def _range(line: Line, start: int) -> Value | None:
    """An amount, or two joined: 10 to 15 days, between £1m and £2m, 1 hour 30 minutes."""
    first = _amount(line, start)
    if first is None:
        return None
    joint = line.key(first.end)
    if first.measure == "time" and line.lower[first.end : first.end + 3] == ["and", "a", "half"]:
        return replace(first, end=first.end + 3, low=first.low + first.unit / 2, high=first.low + first.unit / 2)
    if first.measure == "count" and (share := _share(line, first)):
        return share
    joined = joint in ("to", "–") or (joint == "and" and line.key(start - 1) == "between")
    second = _amount(line, first.end + joined) if first.end + joined < len(line.lower) else None
    if second is None:
        return first
    if not joined and first.measure == second.measure == "time" and first.unit > second.low:
        return replace(second, start=start, low=first.low + second.low, high=first.low + second.low)
    bare = first.measure == "count" and (joined or not line.words[first.end].spaced)
    low = first.low * second.unit if bare else first.low
    changed = line.key(start - 1) == "from"  # "from 8% to 12%" states both ends
    if (bare or (joined and first.measure == second.measure and not changed)) and low < second.low:
        return replace(second, start=start, low=low)
    return first


def _share(line: Line, part: Value) -> Value | None:
    """Nine out of ten, one in five."""
    out_of = line.lower[part.end : part.end + 2] == ["out", "of"]
    whole = read_number(line.words, line.lower, part.end + 1 + out_of)
    if not whole or not (whole[0] in (10, 100) if out_of else line.key(part.end) == "in" and part.low < whole[0] <= 10):
        return None
    percent = 100 * part.low / whole[0]
    return Value(ConditionKind.NUMBER, "percent", part.start, whole[1], percent, percent)


def _amount(line: Line, start: int) -> Value | None:
    sign = _units().at(line.lower, start)
    currency = sign[1] if sign and sign[1].kind is ConditionKind.MONEY else None
    place = sign[0] if sign and currency else start
    number = read_number(line.words, line.lower, place)
    if number is None:
        return _one_unit(line, start)
    amount, end = _scaled(line, *number, is_money=currency is not None)
    if line.text[line.words[start].start - 1 : line.words[start].start] in ("-", "−") and line.key(end) == "°":
        amount = amount if line.key(start - 1).isdecimal() else -amount
    plus = line.key(end) == "+"
    found = _units().at(line.lower, end + plus)
    if found and found[1].kind is ConditionKind.MONEY and (currency is None or found[1].measure[0] == "$"):
        end, currency = found[0], found[1]
    bound = Bound.AT_LEAST if plus else Bound.EXACT
    if currency:
        amount *= currency.size
        return Value(ConditionKind.MONEY, "money", start, end, amount, amount, bound, label=currency.measure)
    if found:
        end, (kind, measure, size) = found
        return Value(kind, measure, start, end, amount * size, amount * size, bound, size)
    if line.key(start - 1) == "net":  # payment terms
        return Value(ConditionKind.DURATION, "time", start - 1, end, amount * DAY_SECONDS, amount * DAY_SECONDS)
    counted = _counted(line, end + plus)
    if not counted and line.lower[start] == "one" and line.key(end + 1) not in number_words():
        return None
    return Value(ConditionKind.NUMBER, "count", start, end + plus, amount, amount, bound, about=counted)


def _one_unit(line: Line, start: int) -> Value | None:
    """Within an hour, for a year."""
    unit = _units().at(line.lower, start + 1) if line.lower[start] in ("a", "an") else None
    led = line.key(start - 1) in word_set("cues", "before_one_unit") and line.key(start + 1) != "second"
    if unit and led and unit[1].kind is ConditionKind.DURATION:
        size = unit[1].size
        return Value(ConditionKind.DURATION, "time", start, unit[0], size, size, unit=size)
    return None


def _scaled(line: Line, amount: float, end: int, *, is_money: bool) -> tuple[float, int]:
    """Apply k, m or bn. Without a currency, "5m users" is millions and "5 m" or "5m of pipe" is metres."""
    short = phrases("multipliers").at(line.lower, end)
    if not short:
        return amount, end
    counts = line.glued(end) and line.key(end) == "m" and line.key(end + 1).endswith("s")
    before_currency = (unit := _units().at(line.lower, end + 1)) and unit[1].kind is ConditionKind.MONEY
    if is_money or counts or before_currency or line.key(end) in ("k", "bn", "mn", "cr"):
        return amount * float(short[1]), end + 1
    return amount, end


def _counted(line: Line, start: int) -> frozenset[str]:
    """The terms of the noun after a number: "14 qualified nurses", "six of our people"."""
    if line.key(start) == "of" and line.key(start + 1) in ("our", "the", "its"):
        start += 2
    noun = list(
        takewhile(lambda key: key not in word_set("cues", "noun_ends"), line.lower[start : start + _NOUN_REACH])
    )
    return frozenset(takewhile(bool, terms(noun)))


def _with_rate(line: Line, value: Value) -> Value:
    if value.kind is ConditionKind.FREQUENCY:
        return value
    place = value.end + len(value.about)
    unit = _units().at(line.lower, place + 1) if line.key(place) in _EACH else None
    if unit and unit[1].kind is ConditionKind.DURATION and value.measure != "percent":
        line.taken.update(range(place, unit[0]) if value.about else ())
        return replace(value, per=unit[1].size, end=value.end if value.about else unit[0])
    return value


def find_labels(line: Line) -> Iterator[Value]:
    """Numbers that name rather than measure: "Phase 2" and "P1" are values, and "clause 4.2" is passed over."""
    references, series = word_set("numbers", "references"), word_set("numbers", "series")
    for place, key in enumerate(line.lower):
        if not (key[0].isdecimal() or key in number_words() or key in _ROMAN) or place in line.taken:
            continue
        start = place - 1 - (line.key(place - 1) == "." and line.key(place - 2) in ("no", "para", "ref"))
        lead = line.key(start)
        number, end = read_number(line.words, line.lower, place) or (_ROMAN.get(key, 0), place + 1)
        if end > place + 1 or (_units().at(line.lower, end) and lead not in _PRIORITY):
            continue
        if lead in series and number < 100 and line.free(start, place) and line.key(start - 1) not in _EACH[3:]:
            name = "priority" if lead in _PRIORITY else lead
            about = frozenset({f"{name} {number:g}"})
            yield bounded(line, Value(ConditionKind.NAME, name, start, end, number, number, about=about))
        elif key[0].isdecimal() and (lead in references or _numbers_a_clause(line, place)):
            line.taken.add(place)


def _numbers_a_clause(line: Line, place: int) -> bool:
    """Whether this is "(2)", "164.308(a)", an ordinal, or the label that opens a line."""
    after, gap = line.key(place + 1), line.text[line.words[place - 1].end if place else 0 : line.words[place].start]
    capital = after.isalpha() and line.words[place + 1].text.istitle()
    opens = (place == 0 or "\n" in gap) and (after in (".", ")") or ("." in line.lower[place] and capital))
    bracketed = after == ")" and line.key(place - 1) == "(" and not line.key(place + 2).endswith("s")
    bracketed = bracketed and line.key(place - 2) not in number_words()
    return opens or bracketed or (line.glued(place + 1) and after in ("(", "st", "nd", "rd", "th"))
