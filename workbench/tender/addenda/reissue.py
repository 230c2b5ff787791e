"""Recognise a new issue of an earlier file, and account for every row and date that differs."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from workbench.documents.blocks import Document, Format
from workbench.tender.addenda.changes import Action, Change, date_change
from workbench.tender.addenda.clauses import wording
from workbench.tender.addenda.diff import Difference, Edit, diff
from workbench.tender.addenda.pairing import pair_alike
from workbench.tender.brief.inference import dates_of
from workbench.tender.brief.items import Source
from workbench.tender.brief.passages import row_source
from workbench.tender.brief.timetable import NAMED, by_support
from workbench.tender.pack import FileRole, PackFile
from workbench.tender.prose.cues import words_of
from workbench.tender.rows import Row

_SHARED = 0.5
_SHARED_UNDER_ONE_NAME = 0.2
_SHORT_CLAUSE = 5  # rows; in a longer clause, a person picks those that the change touches
_STRAY_WORDS = 2
_SIBLING = re.compile(r"\b(lot|part|volume|attachment|appendix|annex|annexure|exhibit|schedule|form) (\d{1,2}|[a-z])\b")


def reissued_file(earlier: Sequence[PackFile], new: PackFile) -> PackFile | None:
    """The earlier file with which `new` shares most of its words, if it is not a sibling such as another lot's form."""
    phrases = _phrases(new.document)
    best, most = None, 0.0
    for file in earlier:
        theirs = _phrases(file.document)
        shared = len(phrases & theirs) / (max(len(phrases), len(theirs)) or 1)
        enough = _SHARED_UNDER_ONE_NAME if file.document.name == new.document.name else _SHARED
        if shared >= max(enough, most) and not _siblings(file, new):
            best, most = file, shared
    return best


def _phrases(document: Document) -> set[int]:
    words = [word for block in document.blocks for word in words_of(block.text)]
    return set(map(hash, zip(words, words[1:], words[2:], strict=False)))


def _siblings(one: PackFile, other: PackFile) -> bool:
    if one.role is other.role is FileRole.ADDENDUM:
        return one.addendum_number != other.addendum_number or not one.addendum_number
    first, second = _designations(one.document), _designations(other.document)
    return any(first[kind] != second[kind] for kind in first.keys() & second.keys())


def _designations(document: Document) -> dict[str, str]:
    titles = [f"{block.label} {block.text}" for block in document.blocks[:3] if len(block.text) < 120]
    return dict(_SIBLING.findall(" ".join(words_of(" ".join([document.name, *titles]))))[::-1])


def reissue_changes(old: PackFile, new: PackFile) -> list[Change]:
    differences = diff(old.document, new.document)
    of_rows = list(_row_changes(old, new, differences))
    return [*_date_changes(old, new), *of_rows, *_other_changes(old, new, differences, of_rows)]


def _other_changes(
    old: PackFile, new: PackFile, differences: list[Difference], of_rows: list[Change]
) -> Iterator[Change]:
    """Whatever differs that the changes to rows do not show."""
    affected = {version for change in of_rows for version in change.affects}
    versions: dict[int, list[str]] = defaultdict(list)
    for row in old.rows:
        versions[row.place.block].append(row.version)
    old_blocks = {block for block, held in versions.items() if affected.intersection(held)}
    new_blocks = {change.row.place.block for change in of_rows if change.row}
    old_refs = {row.version: row.ref for row in old.rows}
    shown: dict[str, list[str]] = defaultdict(list)
    for change in of_rows:
        refs = [change.ref, *(old_refs[version] for version in change.affects)]
        shown[change.ref] += [change.old, change.new, change.row.lead_in if change.row else "", *refs]
    for difference in differences:
        if old_blocks.isdisjoint(difference.old_blocks) and new_blocks.isdisjoint(difference.new_blocks):
            yield _note(difference, old, new, versions)
        elif rest := _beside_rows(difference, shown[difference.ref]):
            yield _note(rest, old, new, {})


def _beside_rows(difference: Difference, shown: list[str]) -> Difference | None:
    """The changed sentences of a clause that the changes to its rows do not show."""
    words = set(wording(" ".join(shown)).split())
    old, new = (
        "\n".join(line for line in text.splitlines() if len(set(wording(line).split()) - words) > _STRAY_WORDS)
        for text in (difference.old, difference.new)
    )
    return difference.model_copy(update={"old": old, "new": new}) if old or new else None


def _date_changes(old: PackFile, new: PackFile) -> Iterator[Change]:
    before, after = (dates_of(file.document) for file in (old, new))
    for topic in NAMED:
        was, now = by_support(before, topic), by_support(after, topic)
        if now and (change := date_change(now[0][0], was[:1], now[0][0].passage.ref)):
            yield change


def _live(file: PackFile) -> dict[str, Row]:
    return {row.version: row for row in reversed(file.rows) if not row.withdrawn}


def _row_changes(old: PackFile, new: PackFile, differences: list[Difference]) -> Iterator[Change]:
    before, after = _live(old), _live(new)
    gone = [row for version, row in reversed(before.items()) if version not in after]
    come = [row for version, row in reversed(after.items()) if version not in before]
    old_clause = {block: at for at, difference in enumerate(differences) for block in difference.old_blocks}
    new_clause = {block: at for at, difference in enumerate(differences) for block in difference.new_blocks}
    pairs = _paired(gone, come, old_clause, new_clause, by_row=new.document.format is Format.WORKBOOK)
    reworded = {row.version for row in pairs.values()}

    def ref(row: Row, clauses: dict[int, int]) -> str:
        return differences[clauses[row.place.block]].ref if row.place.block in clauses else row.ref

    yield from (_arrival(new, row, pairs.get(row.version), ref(row, new_clause)) for row in come)
    yield from (_withdrawal(old, row, ref(row, old_clause)) for row in gone if row.version not in reworded)
    for version, row in after.items():
        if version in before and before[version].strength is not row.strength and row.place.block in new_clause:
            summary = f"The same words are now {row.strength}, not {before[version].strength}"
            source = row_source(new.document, row)
            yield Change(
                action=Action.NOTE, summary=summary, ref=row.ref, affects=(version,), new=row.text, source=source
            )


def _arrival(file: PackFile, row: Row, was: Row | None, ref: str) -> Change:
    return Change(
        action=Action.REWORD if was else Action.ADD,
        summary="Reword a requirement" if was else "Add a requirement",
        ref=ref,
        affects=(was.version,) if was else (),
        row=row,
        old=_worded(was, row) if was else "",
        new=_worded(row, was),
        source=row_source(file.document, row),
    )


def _withdrawal(file: PackFile, row: Row, ref: str) -> Change:
    return Change(
        action=Action.WITHDRAW,
        summary="Withdraw a requirement that the new issue leaves out",
        ref=ref,
        affects=(row.version,),
        old=row.text,
        source=row_source(file.document, row),
    )


def _worded(row: Row, other: Row | None) -> str:
    """A row's words, with its lead-in where that is what changed."""
    return row.wording if other and wording(other.lead_in) != wording(row.lead_in) else row.text


def _paired(
    gone: list[Row], come: list[Row], old_clause: dict[int, int], new_clause: dict[int, int], *, by_row: bool
) -> dict[str, Row]:
    """The earlier row behind each new version: loosely within a clause, and closely across clauses."""
    clauses: dict[int, tuple[list[Row], list[Row]]] = defaultdict(lambda: ([], []))
    for side, (rows, clause) in enumerate(((gone, old_clause), (come, new_clause))):
        for row in rows:
            if row.place.block in clause:
                clauses[clause[row.place.block]][side].append(row)
    pairs: dict[str, Row] = {}
    for old, new in clauses.values():
        pairs |= _alike(old, new, 0 if by_row else 55)
    taken = {row.version for row in pairs.values()}
    rest = [row for row in gone if row.version not in taken], [row for row in come if row.version not in pairs]
    return pairs | _alike(*rest, 85)


def _alike(old: list[Row], new: list[Row], least: float) -> dict[str, Row]:
    pairs = pair_alike([wording(row.text) for row in old], [wording(row.text) for row in new], least)
    return {new[at].version: old[place] for at, place in pairs.items()}


def _note(difference: Difference, old: PackFile, new: PackFile, versions: dict[int, list[str]]) -> Change:
    document, place = (
        (new.document, difference.new_place) if difference.new_place else (old.document, difference.old_place)
    )
    assert place
    held = tuple(dict.fromkeys(version for block in difference.old_blocks for version in versions.get(block, ())))
    reopens = difference.change is Edit.CHANGED and 0 < len(held) <= _SHORT_CLAUSE
    return Change(
        action=Action.REOPEN if reopens else Action.NOTE,
        summary="Reopen the rows of a clause that changed around them"
        if reopens
        else f"Text {difference.change} outside any requirement",
        ref=difference.ref,
        affects=held,
        old=difference.old,
        new=difference.new,
        source=Source(
            file=document.name, place=place, quote=document.blocks[place.block].text[place.start : place.end]
        ),
    )
