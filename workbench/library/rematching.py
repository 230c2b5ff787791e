"""Work out which rows a change could touch, so that the rest keep their matches."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from workbench.library.links import Matching
from workbench.library.matches import Precedent
from workbench.library.precedents import MOST_LIFT, Precedents
from workbench.library.proof import HELPS
from workbench.library.stacks import Stacks
from workbench.library.terms import asked_terms
from workbench.progress import Progress

_MOST_CHANGED = 0.5  # of the library; past that, sifting the rows costs more than it saves


class Choices(NamedTuple):
    """What people have chosen on earlier bids."""

    all: Sequence[Precedent]
    new: Sequence[Precedent]  # since the last matching


def changed_records(before: Matching, now: Matching) -> set[str]:
    return {
        record
        for record in before.versions.keys() | now.versions.keys()
        if before.versions.get(record) != now.versions.get(record)
        or before.objections.get(record) != now.objections.get(record)
    }


def untouched(
    stacks: Stacks,
    before: Matching,
    now: Matching,
    choices: Choices,
    wordings: Mapping[str, str],
    firm: str,
    progress: Progress,
) -> dict[str, float]:
    """The wordings whose matches stand, with their floors. Leave out those whose candidates name a changed record."""
    changed = changed_records(before, now)
    if (before.engine, before.setting) != (now.engine, now.setting) or len(changed) > _MOST_CHANGED * len(now.versions):
        return {}
    names = [name.casefold() for name in set(before.buyer) ^ set(now.buyer)]
    standing = {
        version: text
        for version, text in wordings.items()
        if version in before.floors and not any(name in text.casefold() for name in names)
    }
    if choices.new:
        swayed = Precedents(choices.new, stacks.cards(list(now.versions.values())))
        standing = {version: text for version, text in standing.items() if not swayed.sway(asked_terms(text))[0].any()}
    if changed and standing:
        # A passage that has gone matters as much as one that has come: it held a place on the shortlist.
        versions = {state.versions[record] for state in (before, now) for record in changed & state.versions.keys()}
        lift = MOST_LIFT * any(choice.accepted and choice.evidence_id in changed for choice in choices.all)
        floors = [max(HELPS, before.floors[version] - lift) for version in standing]
        affected = stacks.matcher(sorted(versions), firm, progress).affects([*standing.values()], floors)
        standing = {version: text for (version, text), hit in zip(standing.items(), affected, strict=True) if not hit}
    return {version: before.floors[version] for version in standing}
