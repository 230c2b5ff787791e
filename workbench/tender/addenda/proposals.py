"""Propose what a file that arrives later changes in the register and the dates."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from workbench.language.dates import day_order
from workbench.phrases import long_date, shorten
from workbench.tender.addenda.changes import Action, Amendment, Change, Style, date_change, reword
from workbench.tender.addenda.effects import changes_nothing, entry_changes
from workbench.tender.addenda.entries import Entry, announced_dates, read_entries
from workbench.tender.addenda.reissue import reissue_changes, reissued_file
from workbench.tender.addenda.targets import Targets
from workbench.tender.brief.events import Dated
from workbench.tender.brief.inference import dates_of
from workbench.tender.brief.items import Topic
from workbench.tender.brief.labels import FIRM
from workbench.tender.brief.passages import Passage, read_passages
from workbench.tender.brief.timetable import NAMED, by_support
from workbench.tender.pack import FileRole, PackFile
from workbench.tender.rows import Row

_FEW_ANSWERS = 3


def propose(earlier: Sequence[PackFile], new: PackFile) -> Amendment:
    """The changes that `new` makes to the files in force, given in the order received."""
    if old := reissued_file(earlier, new):
        return Amendment(style=Style.REISSUE, replaces=old.document.name, changes=tuple(reissue_changes(old, new)))
    if new.role is not FileRole.ADDENDUM:
        return Amendment(style=Style.NEW_FILE)

    passages = read_passages(new.document)
    entries = read_entries(passages)
    moved = list(_date_changes(earlier, passages, entries))
    targets = Targets(earlier)
    known = {row.version for file in earlier if file.role is not FileRole.ADDENDUM for row in file.rows}
    by_block: dict[int, list[Row]] = defaultdict(list)
    for row in new.rows:
        by_block[row.place.block].append(row)

    changes = list(moved)
    idle = []
    for entry in entries:
        rows = {row: None for passage in entry.stated for row in by_block[passage.index] if passage.holds(row.place)}
        dated = [passage for passage in entry.stated if any(passage.holds(change.source.place) for change in moved)]
        found = entry_changes(entry, list(rows), targets, dated)
        if len(found) == 1 and changes_nothing(entry, found[0]):
            idle += found
        changes += [change for change in found if not (moved and change.action is Action.NOTE and change.topic)]
    changes = _folded(_without_repeats(changes, known), idle)
    if not changes and (said := [passage for entry in entries for passage in entry.stated]):
        text = shorten(" ".join(passage.text for passage in said), 600)
        summary = "No change was recognised in this addendum. Read it."
        changes = [Change(action=Action.NOTE, summary=summary, new=text, source=said[0].source())]
    answers = sum(bool(entry.asked) for entry in entries)
    return Amendment(style=Style.ANSWERS if 3 * answers > len(entries) else Style.CHANGE_LIST, changes=tuple(changes))


def _without_repeats(changes: list[Change], known: set[str]) -> list[Change]:
    """A row is reworded or added once, and not added if the tender already has it."""
    seen = known | {change.row.version for change in changes if change.row and change.action is Action.REWORD}
    kept = []
    rewordings = set()
    for change in changes:
        if change.action is Action.REWORD:
            if (change.affects, change.new) not in rewordings:
                rewordings.add((change.affects, change.new))
                kept.append(change)
        elif change.action is not Action.ADD or not change.row:
            kept.append(change)
        elif change.row.version not in seen:
            seen.add(change.row.version)
            kept.append(change)
    return kept


def _folded(changes: list[Change], idle: list[Change]) -> list[Change]:
    """One note for the answers that only inform, so that they do not bury the changes."""
    if len(idle) < _FEW_ANSWERS:
        return changes
    refs = shorten(", ".join(note.ref for note in idle), 120)
    together = Change(
        action=Action.NOTE,
        summary=f"Read {len(idle)} answers that seem to change no row: {refs}",
        new="\n\n".join(f"({note.ref}) {note.new}" for note in idle),
        affects=tuple(dict.fromkeys(version for note in idle for version in note.affects)),
        source=idle[0].source,
    )
    folded = set(map(id, idle))
    return [*(change for change in changes if id(change) not in folded), together]


def _date_changes(earlier: Sequence[PackFile], passages: list[Passage], entries: list[Entry]) -> Iterator[Change]:
    tenders = (file.document for file in earlier if file.role is FileRole.TENDER)
    day_first = day_order(block.text for document in tenders for block in document.blocks)
    in_force = _dates_in_force(earlier, day_first)
    anchor = next((groups[0][0].mention.date for groups in in_force.values() if groups), None)
    announced = announced_dates(passages, anchor, day_first)
    refs = {passage.index: entry.ref for entry in entries for passage in entry.stated}
    for topic, before in in_force.items():
        # An addendum that repeats the old date beside the new one means the new one.
        old_dates = {group[0].mention.date for group in before}
        fullest = (group[0] for group in by_support(announced, topic))
        now = min(fullest, key=lambda dated: dated.mention.date in old_dates, default=None)
        if now and (change := date_change(now, before, refs.get(now.passage.index, ""))):
            yield change
            stale = [dated for group in before for dated in group] if change.old != change.new else []
            for was in stale:
                if was.mention.date != change.date or len(before) == 1:
                    yield from _redated_rows(earlier, was, now, change.ref)


def _redated_rows(earlier: Sequence[PackFile], was: Dated, now: Dated, ref: str) -> Iterator[Change]:
    """The rows that spell out a date which has moved, with the new date in its place."""
    passage, old, new = was.passage, was.mention, now.mention
    written = passage.text[old.start : old.end]
    files = (file for file in earlier if file.document is passage.document and file.role is not FileRole.ADDENDUM)
    for row in (row for file in files for row in file.rows if passage.holds(row.place) and written in row.text):
        text = row.text
        if new.date:
            text = re.sub(rf"(?:[A-Z][a-z]+day,? )?{re.escape(written)}", long_date(new.date), text)
        if old.time and new.time:
            text = text.replace(old.time, new.time)
        yield from reword(row, text, ref, now.passage.source())


def _dates_in_force(files: Sequence[PackFile], day_first: bool | None) -> dict[Topic, list[list[Dated]]]:
    """For each topic, the dates that the tender firmly gives, or else the one that the latest addendum gave."""
    tenders = [file for file in files if file.role in (FileRole.TENDER, FileRole.FORM)]
    events = [dated for file in tenders for dated in dates_of(file.document)]
    anchor = next((dated.mention.date for dated in events), None)
    in_force = {}
    for topic in NAMED:
        groups = by_support(events, topic)
        in_force[topic] = groups[:1] + [group for group in groups[1:] if group[0].event.score >= FIRM]
    addenda = [file for file in files if file.role is FileRole.ADDENDUM]
    for file in sorted(addenda, key=lambda file: file.addendum_number or 0):
        announced = announced_dates(read_passages(file.document), anchor, day_first)
        in_force |= {topic: groups[:1] for topic in NAMED if (groups := by_support(announced, topic))}
    return in_force
