"""Proposing work packages from the buyer's pricing lines, the firm's patterns and the register's sections."""

from collections import Counter
from collections.abc import Mapping, Sequence

from workbench.commercial.estimating.methods import PastWork, gist
from workbench.commercial.estimating.scope import unpackaged
from workbench.commercial.knowledge.rows import Pattern
from workbench.commercial.packages import Charging, WorkPackage
from workbench.commercial.pricing.lines import BuyerLine
from workbench.language.vocabulary import stem, word_set
from workbench.phrases import counted
from workbench.response.sections.questions import unnumbered
from workbench.tender.register import PackRow
from workbench.values import Frozen

LONGEST_NAME = 150


class Suggestion(Frozen):
    """It has no tasks and no size: those are for people to give."""

    package: WorkPackage
    why: str


def suggest_packages(
    rows: Sequence[PackRow],
    packages: Sequence[WorkPackage],
    lines: Sequence[BuyerLine],
    patterns: Sequence[Pattern],
    history: Sequence[PastWork],
) -> list[Suggestion]:
    """Each row that no package covers goes to one suggestion."""
    sections = unpackaged(rows, packages)
    taken = {package.name.casefold() for package in packages}
    answered = {package.line for package in packages if package.line}
    found = []

    def suggest(name: str, held: Sequence[PackRow], why: str, line: BuyerLine | None = None) -> None:
        name = name[:LONGEST_NAME].strip()
        while name.casefold() in taken:
            name += " (more)"
        taken.add(name.casefold())
        past = _nearest_kind(name, history)
        package = WorkPackage(
            name=name[-200:],
            kind=past.kind[:200] if past else "",
            unit=past.unit[:200] if past else "",
            rows=tuple(row.id for row in held),
            line=line.number if line else "",
            charging=(line and line.charging) or Charging.FIXED,
        )
        found.append(Suggestion(package=package, why=why))

    wanted = [line for line in lines if line.name.casefold() not in taken and line.number not in answered]
    claimed = _claim([line.name for line in wanted], sections)
    for line in wanted:
        suggest(line.name, claimed.get(line.name, []), f"Line {line.number or line.name} of the buyer's prices.", line)
    for name, held in _claim([one.name for one in patterns if one.name.casefold() not in taken], sections).items():
        suggest(name, held, f"The firm's pattern of this name fits {counted(len(held), 'row')}.")
    for title, held in sections.items():
        suggest(unnumbered(title), held, f"{title} has {counted(len(held), 'row')} of work.")
    return found


def telling(name: str) -> frozenset[str]:
    """The stems that tell one package's name from another's."""
    generic = set(map(stem, word_set("words", "generic", "pricing")))
    return frozenset(one for one in gist(name) if one.isalpha()) - generic


def _claim(names: Sequence[str], sections: dict[str, list[PackRow]]) -> dict[str, list[PackRow]]:
    """Takes out each section that a name fits."""
    stems, claimed = {name: telling(name) for name in names}, dict[str, list[PackRow]]()
    for title, rows in list(sections.items()) if names else ():
        if name := _best_fit(stems, title, rows):
            claimed.setdefault(name, []).extend(sections.pop(title))
    return claimed


def _best_fit(names: Mapping[str, frozenset[str]], title: str, rows: Sequence[PackRow]) -> str | None:
    """By the section's title, or else by a name that at least half of its rows use."""
    heading = telling(title)
    shares = {name: len(stems & heading) / len(stems) for name, stems in names.items() if stems}
    if shares and max(shares.values()) >= 0.5:
        return max(shares, key=lambda name: (shares[name], len(names[name] & heading)))
    words = [gist(f"{row.wording} {row.topic}") for row in rows]
    uses = Counter(
        name for said in words for name, stems in names.items() if stems and 2 * len(stems & said) > len(stems)
    )
    return next((name for name, count in uses.most_common(1) if 2 * count >= len(rows)), None)


def _nearest_kind(name: str, history: Sequence[PastWork]) -> PastWork | None:
    said = gist(name)
    fitting = [past for past in history if (kind := telling(past.kind)) and kind <= said]
    return max(fitting, key=lambda past: (len(telling(past.kind)), bool(past.size)), default=None)
