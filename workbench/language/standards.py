"""Find the standards that a text names, with version and level, and say whether one proves another."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache
from typing import Literal

from workbench.errors import UnreadableFile
from workbench.language.vocabulary import table
from workbench.language.words import Phrases, Word, keys, words
from workbench.values import Frozen

COLUMNS = ("name", "aliases", "levels", "versions", "proves")
_NUMBERED = " #"  # a family such as "ISO #", whose members need no row of their own
_VERSION_WORDS = frozenset({":", "v", "version", "rev", "revision", "r", ".", ",", "(", ")"})
_VERSION = re.compile(r"\d{1,2}(?:\.\d{1,2}){1,2}")
_VERSION_AHEAD = re.compile(r"\b(?:version|v|revision) (\d{1,2}(?:\.\d{1,2}){0,2}) of(?: the)?$")
_YEAR = re.compile(r"(?:19|20)\d\d")
_LEVEL_BEFORE, _LEVEL_BESIDE, _LEVEL_AFTER = 7, 2, 40  # how far a level may stand from its standard, in words


class Standard(Frozen):
    """A row of the table."""

    name: str
    aliases: tuple[str, ...] = ()
    levels: tuple[tuple[str, ...], ...] = ()  # lowest first, each with its spellings
    versions: Literal["", "later", "exact"] = ""
    proves: tuple[str, ...] = ()


class NamedStandard(Frozen):
    """A standard as one text names it."""

    name: str
    version: str = ""
    level: str = ""
    span: tuple[int, int]

    def __str__(self) -> str:
        version = f":{self.version}" if _YEAR.fullmatch(self.version) else f" {self.version}"
        return f"{self.name}{version if self.version else ''} {self.level}".strip()


class Standards:
    """The table of standards. A later row replaces an earlier one of the same name."""

    def __init__(self, rows: Sequence[Standard]) -> None:
        self.rows = {row.name.casefold(): row for row in rows}
        spellings = [(name, row) for row in self.rows.values() for name in (row.name, *row.aliases)]
        self.names = Phrases((keys(name), row) for name, row in spellings if not name.endswith(_NUMBERED))
        self.families = Phrases((keys(name), row) for name, row in spellings if name.endswith(_NUMBERED))
        self.levels = {
            row.name: Phrases((keys(spelling), level[0]) for level in row.levels for spelling in level)
            for row in self.rows.values()
        }

    def row(self, name: str) -> Standard:
        family = name.rpartition(" ")[0] + _NUMBERED
        return self.rows.get(name.casefold()) or self.rows.get(family.casefold()) or Standard(name=name)

    def covers(self, found: NamedStandard, wanted: NamedStandard) -> bool:
        """Whether `found` is the wanted standard or one that includes it, whatever the version and level."""
        return wanted.name in (found.name, *self.row(found.name).proves) or found.name.startswith(f"{wanted.name}-")

    def proves(self, found: NamedStandard, wanted: NamedStandard) -> bool:
        if not self.covers(found, wanted):
            return False
        row = self.row(wanted.name)
        ranks = {level[0]: rank for rank, level in enumerate(row.levels)}
        if ranks.get(found.level, -1) < ranks.get(wanted.level, -1):
            return False
        if not wanted.version or not found.version:
            return not wanted.version
        ours, theirs = _numbers(found.version), _numbers(wanted.version)
        return ours >= theirs if row.versions == "later" else ours[: len(theirs)] == theirs


def _numbers(version: str) -> list[int]:
    numbers = [int(part) for part in version.split(".")]
    return numbers[:-1] if len(numbers) > 1 and numbers[-1] == 0 else numbers


@cache
def load_standards() -> Standards:
    """The shipped table."""
    return Standards([_standard("standards.csv", row) for row in table("standards")])


def extended_standards(file_name: str, rows: Iterable[Mapping[str, str]]) -> Standards:
    """The shipped table, with the rows of the user's own file added. Each row has the `COLUMNS`."""
    return Standards([*load_standards().rows.values(), *(_standard(file_name, row) for row in rows)])


def _standard(file_name: str, cells: Mapping[str, str]) -> Standard:
    name, versions = cells["name"], cells["versions"].casefold()
    if not name:
        raise UnreadableFile(file_name, "has a row without a name. Name the standard or delete the row.")
    if versions not in ("", "later", "exact"):
        raise UnreadableFile(file_name, f"gives {name} the versions '{versions}'. Write later, exact or nothing.")
    return Standard(
        name=name,
        aliases=_parts(cells["aliases"], "|"),
        levels=tuple(filter(None, (_parts(level, "=") for level in _parts(cells["levels"], "|")))),
        versions=versions,
        proves=_parts(cells["proves"], "|"),
    )


def _parts(cell: str, separator: str) -> tuple[str, ...]:
    return tuple(part.strip() for part in cell.split(separator) if part.strip())


def find_standards(text: str, standards: Standards | None = None) -> list[NamedStandard]:
    """Each standard that the text names, in order."""
    return [named for named, _ in standards_among(words(text), standards or load_standards())]


def standards_among(line: Sequence[Word], standards: Standards) -> list[tuple[NamedStandard, range]]:
    """Each standard, with the positions of the words that give its level."""
    lower = [word.key for word in line]
    mentions = sorted(_mentions(line, lower, standards))
    found = []
    taken = 0
    for number, (start, end, name) in enumerate(mentions):
        row = standards.row(name)
        version, end = _version(line, end) if row.versions else ("", end)
        if row.versions and not version:
            ahead = _VERSION_AHEAD.search(" ".join(lower[max(0, start - 4) : start]))
            version = ahead[1] if ahead else ""
        limit = mentions[number + 1][0] if number + 1 < len(mentions) else len(line)
        after = range(end, min(limit, end + _LEVEL_AFTER))
        before = range(start - 1, max(taken, start - _LEVEL_BEFORE) - 1, -1)
        level, places = _level(line, lower, standards.levels[row.name], after, before) if row.levels else ("", range(0))
        last = places[-1] if places and places[0] == end else end - 1
        named = NamedStandard(name=name, version=version, level=level, span=(line[start].start, line[last].end))
        found.append((named, places))
        taken = max([end - 1, *places]) + 1
    return found


def _mentions(line: Sequence[Word], lower: list[str], standards: Standards) -> Iterator[tuple[int, int, str]]:
    taken: set[int] = set()
    for start, end, row in standards.names.find(lower):
        # "the crest of the hill" names no standard
        if end - start > 1 or not line[start].text.islower() or not row.name.isupper() or len(row.name) == 3:
            taken.update(range(start, end))
            yield start, end, row.name
    for start, end, row in standards.families.find(lower):
        while start not in taken and end < len(line) and lower[end].isdigit() and 3 <= len(lower[end]) <= 6:
            number, end = lower[end], end + 1
            if end < len(line) and lower[end].isdigit() and len(lower[end]) < 4 and _joined(line, end):
                number, end = f"{number}-{lower[end]}", end + 1
            yield start, end, row.name.replace("#", number)
            # "ISO 9001, 14001 and 45001"
            start = end = _version(line, end)[1] + 1
            if end >= len(line) or lower[end - 1] not in (",", "and", "or", "&", "/") or not _listed(lower[end]):
                break


def _joined(line: Sequence[Word], place: int) -> bool:
    return line[place].start - line[place - 1].end == 1


def _listed(key: str) -> bool:
    return len(key) > 3 and not _YEAR.fullmatch(key)


def _version(line: Sequence[Word], start: int) -> tuple[str, int]:
    for place in range(start, min(start + 4, len(line))):
        key, lead = line[place].key, {word.key for word in line[start:place]}
        if key not in _VERSION_WORDS:
            announced = bool(lead & {"v", "version", "rev", "revision", "r"})
            small = _VERSION.fullmatch(key) or (key.isdecimal() and len(key) == 1)
            if (small and (announced or not lead - {")"})) or (_YEAR.fullmatch(key) and lead == {":"}):
                return key, place + 1
            break
    return "", start


def _level(
    line: Sequence[Word], lower: list[str], levels: Phrases[str], after: range, before: range
) -> tuple[str, range]:
    """The nearest level. Away from the standard, a plain word such as "high" must have its capital."""
    nearby = [*after[:_LEVEL_BESIDE], *before[: _LEVEL_BESIDE + 1]]
    for place in (*nearby, *after[_LEVEL_BESIDE:], *before[_LEVEL_BESIDE + 1 :]):
        found = levels.at(lower, place)
        if not found:
            continue
        if place and (longer := levels.at(lower, place - 1)) and longer[0] >= found[0]:
            place, found = place - 1, longer
        word, (end, level) = line[place].text, found
        opens_sentence = place == 0 or lower[place - 1] == "."
        if len(word) == 1 and end == place + 1:
            fits = place == after.start and not word.islower()
        else:
            fits = place in nearby or end > place + 1 or (word[0].isupper() and not opens_sentence)
        if fits:
            return level, range(place, end)
    return "", range(0)
