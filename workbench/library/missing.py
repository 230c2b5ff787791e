"""Group the rows that lack proof by the one document that would close them, and rank those documents."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from datetime import date
from enum import StrEnum
from functools import cache
from typing import NamedTuple

from workbench.decisions.entries import REVIEWERS, Role
from workbench.language.standards import Standards, find_standards
from workbench.language.vocabulary import section
from workbench.language.words import Phrases
from workbench.library.evidence import Category
from workbench.library.terms import stems
from workbench.store.database import Database
from workbench.values import Frozen, Selected, content_hash

_FILE = "wanted_documents"
_OPENING = 240  # characters


class Remedy(StrEnum):
    RENEW = "renew"  # a record proves it, but lapses too soon
    REQUEST = "request"  # somebody must supply a document
    RECORD = "record"  # somebody must write down what the firm does


class OpenRow(Selected):
    bid: str
    id: str
    version: str
    ref: str
    section: str
    wording: str
    topic: str
    knockout: bool
    question: bool  # scored, and answered in prose
    mandatory: bool
    partial: bool
    lapsed: bool
    reason: str
    owner_role: Role
    owner: str
    closing_date: date | None
    record: str | None  # the lapsed one, or else the nearest
    record_title: str | None
    record_owner: str | None
    met: tuple[str, ...]  # the conditions that the nearest proof meets


class Need(Frozen):
    """One document to get or write. It says what is wanted, never what is true."""

    id: str
    title: str
    remedy: Remedy
    closes: int  # the rows that want nothing else
    knockouts: int
    owner: str
    category: Category
    record: str | None  # the one to renew
    needed_by: date | None  # the first closing date
    rows: tuple[OpenRow, ...]


class _Wanted(NamedTuple):
    remedy: Remedy
    title: str
    record: str | None = None


def open_rows(db: Database, bids: Sequence[str]) -> list[OpenRow]:
    return [OpenRow.model_validate(row) for bid in bids for row in db.query("unproved_rows", bid=bid)]


def needs(rows: Sequence[OpenRow], standards: Standards) -> list[Need]:
    """Those that close the most rows first; on a tie, those with knock-outs, then with mandatory rows."""
    lacking = [[] if row.lapsed else _standards_lacking(row, standards) for row in rows]
    demand = Counter(name for groups in lacking for choices in groups for name in choices)
    grouped: dict[_Wanted, list[OpenRow]] = defaultdict(list)
    closes: Counter[_Wanted] = Counter()
    for row, groups in zip(rows, lacking, strict=True):
        # Where the buyer takes either of two standards, ask for the one that other rows want too.
        names = dict.fromkeys(max(choices, key=demand.__getitem__) for choices in groups)
        wants = [_Wanted(Remedy.REQUEST, f"Proof of {name}") for name in names] or _documents_for(row)
        for wanted in wants:
            grouped[wanted].append(row)
            closes[wanted] += len(wants) == 1
    found = [_need(wanted, group, closes[wanted]) for wanted, group in grouped.items()]
    return sorted(found, key=lambda n: (-n.closes, -n.knockouts, -sum(row.mandatory for row in n.rows), n.title))


def _standards_lacking(row: OpenRow, standards: Standards) -> list[list[str]]:
    """Each standard that the row names and nothing meets, with those that the buyer would take in its place."""
    groups: list[list[str]] = []
    done = 0
    for named in find_standards(row.wording, standards):
        if not groups or not {"or", "/"} & set(row.wording[done : named.span[0]].casefold().split()[-2:]):
            groups.append([])
        groups[-1].append(named.name)
        done = named.span[1]
    met = {named.name for wanted in row.met for named in find_standards(wanted, standards)}
    return [choices for choices in groups if met.isdisjoint(choices)]


def _documents_for(row: OpenRow) -> list[_Wanted]:
    """One, or none for a question that wants an answer rather than a document."""
    if row.lapsed:
        return [_Wanted(Remedy.RENEW, f"Renewal of {row.record_title}", row.record)]
    # What a long row goes on to say is detail, and a system that makes financial statements is not asked for ours.
    opening = stems(row.wording[:_OPENING])
    is_function = not set(stems(" ".join(section("words", _FILE)["product"]))).isdisjoint(opening)
    if cued := list(_documents(is_function).find(opening)):
        return [max(cued, key=lambda cue: cue[1] - cue[0])[2]]
    # With nothing else to go by, rows that the buyer put under one heading are answered from one place.
    heading = row.section.rpartition(" › ")[2].lstrip("0123456789. ") or row.topic or "other requirements"
    return [] if row.question else [_Wanted(Remedy.RECORD, f"How we meet “{heading}”")]


def _need(wanted: _Wanted, rows: Sequence[OpenRow], closes: int) -> Need:
    role = Counter(row.owner_role for row in rows).most_common(1)[0][0]
    owner = Counter((wanted.record and row.record_owner) or row.owner for row in rows).most_common(1)[0][0]
    return Need(
        id=content_hash(wanted)[:8],
        title=wanted.title,
        remedy=wanted.remedy,
        closes=closes,
        knockouts=sum(row.knockout for row in rows),
        owner=owner,
        category=Category(role) if role in REVIEWERS else Category.DELIVERY,
        record=wanted.record,
        needed_by=min((row.closing_date for row in rows if row.closing_date), default=None),
        rows=tuple(sorted(rows, key=lambda row: not row.knockout)),
    )


@cache
def _documents(is_function: bool) -> Phrases[_Wanted]:
    tables = {"standing": Remedy.REQUEST, "request": Remedy.REQUEST, "record": Remedy.RECORD}
    return Phrases(
        (stems(phrase), _Wanted(remedy, title))
        for table, remedy in tables.items()
        if not (is_function and table == "standing")
        for title, phrases in section(table, _FILE).items()
        for phrase in phrases
    )
