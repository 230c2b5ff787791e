"""Tying the tender's criteria and limits to sections: by number, then by name, then by where they are stated."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from workbench.response.builds.draft import SectionKind
from workbench.response.sections.questions import Group, line_of, number_of, scoring_items, unnumbered
from workbench.tender.brief.items import Brief, BriefItem, Limit, Unit, tightest
from workbench.tender.brief.passages import telling_words
from workbench.tender.rows import Kind

NEAR = 2  # blocks between a question and a line such as "Maximum 500 words"

_ON_EACH_ANSWER = re.compile(
    r"(?i)\b(?:each|per|every) (?:\S+ )?(?:question|answer|response|requirement|explanation|clarification|item|row)"
)
_ON_SOMETHING_ELSE = re.compile(r" (?:each|per|for)\b")
_PRICE = frozenset({"price", "pricing", "cost", "financial", "fee"})


@dataclass
class Ties:
    criterion: BriefItem | None = None
    limits: list[Limit] = field(default_factory=list)
    limits_each: list[Limit] = field(default_factory=list)

    def fields(self) -> dict[str, Any]:
        limits = {"limits": tightest(self.limits), "limits_each": tightest(self.limits_each)}
        if self.criterion is None:
            return limits
        scored = self.criterion
        return limits | {"criterion": scored.label, "weight": scored.weight, "weighting": scored.value}


def tied(groups: Sequence[Group], brief: Brief) -> list[Ties]:
    """What each group is scored under and held to. An item that fits no group is tied to none."""
    finder, ties = _Finder(groups), [Ties() for _ in groups]
    for item in scoring_items(brief):
        if item.limit is None:
            for at in finder.scored_under(item):
                ties[at].criterion = ties[at].criterion or item
        elif (each := finder.each_answer_in(item)) is not None:
            for at in each:
                ties[at].limits_each.append(item.limit)
        elif not _ON_SOMETHING_ELSE.search(item.value):
            for at in finder.limited_by(item):
                ties[at].limits.append(item.limit)
    return ties


class _Finder:
    """Finds groups, by their positions."""

    def __init__(self, groups: Sequence[Group]) -> None:
        self._groups = groups
        self._headings = [group.rows[0].section if group.rows else group.title for group in groups]
        self._words = [_name(group.title) for group in groups]
        self._questions: dict[tuple[str, str | None, int], int] = {}
        self._numbered: dict[str, list[int]] = defaultdict(list)
        for at, group in enumerate(groups):
            self._numbered[group.label or number_of(group.title)].append(at)
            if group.kind is SectionKind.QUESTION:
                self._questions |= {line_of(row.file, row.place): at for row in group.rows}

    def scored_under(self, item: BriefItem) -> list[int]:
        if found := self._by_number(item) or self._beside(item, reach=0):
            return found
        words = _name(item.label)
        if words and words <= _PRICE | {"proposal", "total", "commercial"} and words & _PRICE:
            return self._named(item.label, loosely=True) + [
                at for at, group in enumerate(self._groups) if group.kind is SectionKind.PRICE
            ]
        under = [at for at, heading in enumerate(self._headings) if words and _name(heading) == words]
        named = self._named(item.label, loosely=True) or under or self._asking(words)
        return self._with_subsections(named) or self._beside(item, reach=1)

    def limited_by(self, item: BriefItem) -> list[int]:
        found = self._by_number(item) or self._beside(item, reach=0)
        named = self._named(item.label, loosely=False)
        # A limit in pages that names some other part, such as the cover letter, is not its neighbour's.
        loose = item.limit is not None and item.limit.unit is not Unit.PAGES
        unnamed = loose or item.label == "Limit" or item.label in self._headings
        return found or named or (self._beside(item, reach=NEAR) if unnamed else [])

    def each_answer_in(self, item: BriefItem) -> list[int] | None:
        """For a limit on every answer of a form or a sheet, the groups in that file. None for any other limit."""
        source = item.sources[0]
        in_a_sheet = source.place.sheet is not None and not self._beside(item, reach=0)
        if not (in_a_sheet or _ON_EACH_ANSWER.search(f"{item.value} {source.quote}")):
            return None
        kinds = (Kind.QUESTION, Kind.WORKBOOK_ROW)
        asking = [
            at
            for at, group in enumerate(self._groups)
            if any(row.file == source.file and row.kind in kinds for row in group.rows)
        ]
        local = [at for at in asking if _name(self._headings[at]) == _name(item.label)]
        return local or [at for at in asking if in_a_sheet or self._groups[at].kind is SectionKind.QUESTION]

    def _by_number(self, item: BriefItem) -> list[int]:
        """A bare number may count the lines of any table, so the name or the place must agree too."""
        number, words = number_of(item.label), _name(item.label)
        found = self._numbered.get(number, []) if number else []
        agreeing = [at for at in found if words & self._words[at] or at in self._beside(item, reach=NEAR)]
        return agreeing or (found if number.startswith("q") else [])

    def _named(self, label: str, *, loosely: bool) -> list[int]:
        """A heading of the specification may share a part's name. So a looser likeness needs a group that asks."""
        words, spelled = _name(label), _spelled(label)
        same = [at for at, group in enumerate(self._groups) if spelled and _spelled(group.title) == spelled]
        asking = [at for at, group in enumerate(self._groups) if words and _asks(group)]
        same = same or [at for at in asking if self._words[at] == words]
        if same or not loosely:
            return same
        whole = _name(label.replace("(", ""))
        return [
            at
            for at in asking
            if _alike(words, self._words[at]) or _alike(whole, _name(self._groups[at].title.replace("(", "")))
        ]

    def _asking(self, words: frozenset[str]) -> list[int]:
        """The one question that uses all of a criterion's words."""
        found = [
            at
            for at, group in enumerate(self._groups)
            if words and group.kind is SectionKind.QUESTION and words <= telling_words(group.rows[0].wording)
        ]
        return [] if found[1:] else found

    def _with_subsections(self, found: list[int]) -> list[int]:
        stems = tuple(f"{number}." for at in found if (number := number_of(self._headings[at])))
        headings = {self._headings[at] for at in found if self._groups[at].kind is SectionKind.REQUIREMENTS}
        below = [at for at, h in enumerate(self._headings) if h in headings or f"{number_of(h)}.".startswith(stems)]
        return list(dict.fromkeys(found + below))

    def _beside(self, item: BriefItem, reach: int) -> list[int]:
        """The questions in whose lines it is stated or, within reach, that it follows or else comes before."""
        steps = [0, *range(-1, -reach - 1, -1), *range(1, reach + 1)]
        found = []
        for source in item.sources:
            file, sheet, line = line_of(source.file, source.place)
            near = (self._questions.get((file, sheet, line + step)) for step in steps)
            found.append(next((at for at in near if at is not None), None))
        return [at for at in dict.fromkeys(found) if at is not None]


def _name(title: str) -> frozenset[str]:
    words = telling_words(title.partition(" (")[0])
    return frozenset(word for word in words if len(word) > 1 and not any(map(str.isdigit, word))) - {"question"}


def _spelled(title: str) -> list[str]:
    """Its words, without its number or anything in brackets."""
    return re.findall(r"[^\W\d_]+", unnumbered(title).partition(" (")[0].casefold())


def _alike(one: frozenset[str], other: frozenset[str]) -> bool:
    shared = len(one & other) / (len(one | other) or 1)
    return shared >= (0.5 if one < other or other < one else 0.6)


def _asks(group: Group) -> bool:
    return not group.rows or any(row.kind in (Kind.QUESTION, Kind.WORKBOOK_ROW) for row in group.rows)
