"""The outline: the buyer's headings in the buyer's order, each scored question apart, and the firm's own sections."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any

from workbench.decisions.entries import Role
from workbench.phrases import bare_words
from workbench.response.builds.draft import Heading, SectionKind
from workbench.response.rows.standing import RegisterRow
from workbench.response.sections.questions import Group, grouped_rows, unnumbered
from workbench.response.sections.ties import Ties, tied
from workbench.store.database import Database
from workbench.tender.brief.items import Brief

SUMMARY, PRICE_NARRATIVE, ASSUMPTIONS = "executive-summary", "price-narrative", "assumptions"
LONGEST_KEY = 6  # words


class Planned(Heading):
    """A section before anything is said in it."""

    rows: tuple[str, ...] = ()  # the id of the first row of each wording

    def heading(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in Heading.model_fields}


def _own(key: str, title: str, kind: SectionKind, part: Role) -> Planned:
    return Planned(key=key, title=title, kind=kind, owner=part.label, part=part)


_FIRST = _own(SUMMARY, "Executive summary", SectionKind.SUMMARY, Role.BID_LEAD)
_LAST = (
    _own(PRICE_NARRATIVE, "Price narrative", SectionKind.PRICE, Role.COMMERCIAL),
    _own(ASSUMPTIONS, "Assumptions and dependencies", SectionKind.ASSUMPTIONS, Role.DELIVERY),
)


def tender_brief(db: Database, bid: str) -> Brief:
    (stored,) = db.execute("SELECT brief FROM bids WHERE name = $bid", bid=bid)
    return Brief.model_validate_json(stored["brief"] or "{}")


def outline(rows: Sequence[RegisterRow], brief: Brief) -> list[Planned]:
    """A wording that the buyer repeats is answered where it first stands."""
    groups = grouped_rows(rows, brief)
    own = (_FIRST, *_LAST)
    ties = tied([*groups, *(Group(section.title, section.kind) for section in own)], brief)
    first = {row.version: row.id for row in reversed(rows)}
    keys = _keys(groups, taken=[section.key for section in own])
    theirs = [
        _planned(key, group, held, tie)
        for key, group, tie in zip(keys, groups, ties, strict=False)
        if (held := [row for row in group.rows if first[row.version] == row.id])
    ]
    summary, *last = (
        section.model_copy(update=tie.fields()) for section, tie in zip(own, ties[len(groups) :], strict=True)
    )
    return [summary, *theirs, *last]


def _planned(key: str, group: Group, rows: Sequence[RegisterRow], ties: Ties) -> Planned:
    answerable = [row for row in rows if row.owner_role is not Role.ANALYST] or rows
    (owner, part), _ = Counter((row.owner, row.owner_role) for row in answerable).most_common(1)[0]
    ids = tuple(row.id for row in rows)
    return Planned(key=key, title=group.title, kind=group.kind, owner=owner, part=part, rows=ids, **ties.fields())


def _keys(groups: Sequence[Group], taken: Iterable[str]) -> list[str]:
    """From a question's number, or a heading's words without their number, which an addendum may change."""
    keys, used = [], Counter(taken)
    for group in groups:
        words = bare_words(group.label or unnumbered(group.title)).split()
        key = stem = "-".join(words[:LONGEST_KEY]) or "section"
        while used[key]:
            used[stem] += 1
            key = f"{stem}-{used[stem]}"
        used[key] += 1
        keys.append(key)
    return keys
