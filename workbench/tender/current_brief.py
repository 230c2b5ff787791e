"""The brief as it stands: read from the files in force and the corrected register, with the dates that people set."""

import json
from collections.abc import Sequence
from datetime import date

from workbench.phrases import long_date
from workbench.store.database import Database, Record
from workbench.tender.bids import timetable
from workbench.tender.brief.items import Brief, BriefItem, Source, Topic, by_topic
from workbench.tender.brief.register import Entry
from workbench.tender.listing import latest_issues, listed_files, opened, rows_read
from workbench.tender.pack import PackFile
from workbench.tender.register import live, pack_rows
from workbench.tender.rulings import ProposedChange, proposed_changes
from workbench.values import content_hash


def brief_inputs(db: Database, bid: str) -> str | None:
    """The hash of all that the brief is read from, or None if the stored brief was read from just that."""
    files = [(file.name, file.role, file.addendum_number) for file in latest_issues(listed_files(db, bid))]
    (rows,) = db.execute(
        "SELECT sum(hash(number, kind, strength, needs_proof, received))::VARCHAR AS digest "
        "FROM pack_rows WHERE bid = $bid AND state = 'live'",
        bid=bid,
    )
    inputs = content_hash(files, rows["digest"])
    return None if db.first("bids", name=bid, brief_inputs=inputs) else inputs


def pack_in_force(db: Database, bid: str) -> tuple[list[PackFile], list[Entry]]:
    """The files in force, and the live rows in the order that they stand in them."""
    files = latest_issues(listed_files(db, bid))
    order = {file.name: at for at, file in enumerate(files)}
    rows = sorted(live(pack_rows(db, bid)), key=lambda row: (order.get(row.file, 0), row.place.block, row.place.start))
    register = [(row.as_row(), Source(file=row.file, place=row.place, quote=row.text)) for row in rows]
    return [opened(db, file, rows_read(db, bid, file)) for file in files], register


def keep_brief(db: Database, bid: str, brief: Brief, inputs: str) -> None:
    """A date is taken from the tender once. After that only a signed decision moves it."""
    db.update("bids", {"brief": brief.model_dump_json(), "brief_inputs": inputs}, name=bid)
    if any(file.role and not file.is_addendum for file in listed_files(db, bid)):
        db.execute(
            """
            UPDATE bids SET
                title = if($title = '', title, $title),
                closing_date = coalesce(closing_date, $closing),
                questions_date = coalesce(questions_date, $questions)
            WHERE name = $bid
            """,
            bid=bid,
            title=brief.title,
            closing=brief.closing_date,
            questions=brief.questions_date,
        )


def current_brief(db: Database, bid: str) -> Brief:
    (stored,) = db.select("bids", name=bid)
    brief, dates = Brief.model_validate_json(stored["brief"] or "{}"), timetable(db, bid)
    changes = proposed_changes(db, bid)
    items = list(brief.items)
    for topic, day in ((Topic.CLOSING, dates.closing_date), (Topic.QUESTIONS, dates.questions_date)):
        move = db.first("decided", bid=bid, action="move_date", subject=topic, order="seq DESC")
        read = next(iter(brief.about(topic)), None)
        if day and (move or not read or read.date != day):
            items = [_in_force(topic, day, move, read, changes), *(item for item in items if item is not read)]
    items = [_if_missed(item, dates.as_of) for item in _with_briefings(items, changes)]
    items += [_waiting(change) for change in changes if change.state == "proposed" and change.change.topic]
    return Brief(
        title=brief.title,
        client=brief.client,
        closing_date=dates.closing_date,
        questions_date=dates.questions_date,
        items=by_topic(items),
        handing_in=brief.handing_in,
    )


def _in_force(
    topic: Topic, day: date, move: Record | None, read: BriefItem | None, changes: Sequence[ProposedChange]
) -> BriefItem:
    detail = json.loads(move["detail"]) if move else {}
    sources = read.sources if read else ()
    if ordered := next((proposal for proposal in changes if proposal.id == detail.get("change")), None):
        value = f"{ordered.change.new}. Set by {ordered.file}"
        value += f"; it was {ordered.change.old}." if ordered.change.old else "."
        sources = tuple(dict.fromkeys((ordered.change.source, *sources)))
    else:
        value = f"{long_date(day)}, {detail['time']}." if detail.get("time") else f"{long_date(day)}."
        value += f" Set by {move['person']}: {move['note'].rstrip('.')}." if move else ""
        value += f" The pack says {read.value.rstrip('.')}." if read else ""
    return BriefItem(topic=topic, label=topic.heading, value=value, date=day, sources=sources)


def _with_briefings(items: list[BriefItem], changes: Sequence[ProposedChange]) -> list[BriefItem]:
    """An accepted change replaces the date of the briefing that it names. The rest of the line stays."""
    for proposal in changes:
        change = proposal.change
        if proposal.state != "accepted" or change.topic is not Topic.BRIEFING or not change.date:
            continue
        briefings = [item for item in items if item.topic is Topic.BRIEFING]
        if any(item.date == change.date and item.value.startswith(change.new) for item in briefings):
            continue
        was = next((item for item in briefings if item.date and long_date(item.date) in change.old), None)
        now = BriefItem(
            topic=Topic.BRIEFING,
            label=was.label if was else "Briefing",
            value=f"{change.new}. Set by {proposal.file}" + (f"; it was {was.value}" if was else "."),
            date=change.date,
            sources=(change.source, *(was.sources if was else ())),
        )
        items = [now, *(item for item in items if item is not was)]
    return items


def _if_missed(item: BriefItem, today: date) -> BriefItem:
    compulsory = item.topic is Topic.BRIEFING and item.label.startswith("Compulsory")
    if not compulsory or not item.date or item.date >= today:
        return item
    return item.model_copy(update={"label": f"{item.label}, now past: if nobody attended for you, do not bid"})


def _waiting(proposal: ProposedChange) -> BriefItem:
    change = proposal.change
    assert change.topic
    label = f"Waiting for a ruling ({proposal.id})"
    return BriefItem(topic=change.topic, label=label, value=change.summary, sources=(change.source,))
