"""Count out the clause numbers that Word generates and does not store."""

import re
from collections import defaultdict
from typing import NamedTuple

from workbench.documents.office import Element
from workbench.documents.word.styles import OFF, Properties, Styles, W, value

_ROMAN = {"m": 1000, "cm": 900, "d": 500, "cd": 400, "c": 100, "xc": 90, "l": 50, "xl": 40}
_ROMAN |= {"x": 10, "ix": 9, "v": 5, "iv": 4, "i": 1}
_LARGEST_IN_LETTERS = 780


class _Level(NamedTuple):
    start: int = 1
    format: str = "decimal"
    pattern: str = ""
    style: str = ""
    legal: bool = False
    restarts: bool = True


class _List(NamedTuple):
    sequence: str  # lists made from one definition share their counters
    levels: dict[int, _Level]
    fresh_starts: dict[int, int]


class Numbering:
    def __init__(self, root: Element | None, styles: Styles) -> None:
        self._lists = {} if root is None else _lists(root, styles)
        self._counters: dict[str, dict[int, int]] = defaultdict(dict)

    def next(self, paragraph: Properties) -> tuple[str, int]:
        """The label and depth of the next paragraph, or ("", 0) where it is in no list."""
        found = self._lists.get(paragraph.get("numId", ""))
        if found is None:
            return "", 0
        styled = (index for index, level in found.levels.items() if level.style == paragraph.get("pStyle"))
        index = int(paragraph["ilvl"]) if "ilvl" in paragraph else next(styled, 0)
        if index not in found.levels:
            return "", 0
        counters = self._counters[found.sequence]
        _advance(found, counters, index)
        return _label(found.levels, counters, index), index + 1


def _advance(numbered: _List, counters: dict[int, int], index: int) -> None:
    if index in numbered.fresh_starts:
        counters[index] = numbered.fresh_starts.pop(index)
    else:
        counters[index] = counters.get(index, numbered.levels[index].start - 1) + 1
    for other, level in numbered.levels.items():
        if other < index:
            counters.setdefault(other, level.start)
        elif other > index and level.restarts:
            counters.pop(other, None)


def _label(levels: dict[int, _Level], counters: dict[int, int], index: int) -> str:
    level = levels[index]
    if level.format == "bullet":
        return "•"

    def number(mark: re.Match[str]) -> str:
        other = int(mark[1]) - 1
        format = "decimal" if level.legal else levels.get(other, _Level()).format
        return _spell(counters.get(other, 1), format)

    return re.sub(r"%(\d)", number, level.pattern).strip()


def _spell(number: int, format: str) -> str:
    if format == "none":
        return ""
    if not format.endswith(("Letter", "Roman")) or not 0 < number <= _LARGEST_IN_LETTERS:
        return f"{number:02}" if format == "decimalZero" else str(number)
    text = ""
    if format.endswith("Letter"):
        rounds, letter = divmod(number - 1, 26)
        text = chr(ord("a") + letter) * (rounds + 1)
    else:
        for numeral, worth in _ROMAN.items():
            times, number = divmod(number, worth)
            text += numeral * times
    return text.upper() if format.startswith("upper") else text


def _lists(root: Element, styles: Styles) -> dict[str, _List]:
    definitions = {item.get(f"{W}abstractNumId"): item for item in root.findall(f"{W}abstractNum")}
    instances = {item.get(f"{W}numId", ""): item for item in root.findall(f"{W}num")}
    lists = {}
    for number, instance in instances.items():
        sequence = value(instance, "abstractNumId")
        if sequence not in definitions:
            continue
        linked = styles.named(value(definitions[sequence], "numStyleLink")).get("numId")
        if linked in instances:
            sequence = value(instances[linked], "abstractNumId")
        levels = _levels(definitions.get(sequence, instance)) | _levels(instance)
        starts = {
            int(override.get(f"{W}ilvl", 0)): int(start)
            for override in instance.findall(f"{W}lvlOverride")
            if (start := value(override, "startOverride"))
        }
        lists[number] = _List(sequence, levels, starts)
    return lists


def _levels(definition: Element) -> dict[int, _Level]:
    return {
        int(level.get(f"{W}ilvl", 0)): _Level(
            start=int(value(level, "start", "0")),
            format=value(level, "numFmt", "decimal"),
            pattern=value(level, "lvlText")[:100],
            style=value(level, "pStyle"),
            legal=level.find(f"{W}isLgl") is not None and value(level, "isLgl", "1") not in OFF,
            restarts=value(level, "lvlRestart") != "0",
        )
        for level in definition.iter(f"{W}lvl")
    }
