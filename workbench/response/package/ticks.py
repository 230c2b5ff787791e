"""Ticks: a named person's word on the rules of handing in that no code can check."""

import json
from collections.abc import Iterator, Sequence

from workbench.decisions.entries import Action, Entry, Item
from workbench.decisions.log import Pen
from workbench.errors import BadInput, NotFound
from workbench.phrases import shorten
from workbench.response.deliverables.board import Deliverable
from workbench.response.package.contents import Planned
from workbench.response.rows.standing import RegisterRow, Status
from workbench.store.database import Record
from workbench.tender.brief.items import Chore, Source
from workbench.tender.register import PackRow
from workbench.values import Frozen, content_hash

LONGEST = 400  # characters


class Tick(Frozen):
    id: str
    group: str
    text: str
    source: Source | None = None
    grave: bool = False  # accepting the gaps does not let it through
    ticked_by: str = ""
    promised: str = ""  # who accepted it as a row of the register, which says nothing of the sealed files


def tick(group: str, text: str, source: Source | None = None, *, grave: bool = False) -> Tick:
    return Tick(id=f"T-{content_hash(text)[:6]}", group=group, text=text, source=source, grave=grave)


def asked_of_people(chores: Sequence[Chore], rows: Sequence[RegisterRow]) -> Iterator[Tick]:
    for chore in chores:
        asked = tick(chore.group, shorten(chore.text or chore.source.quote, LONGEST), chore.source)
        row = next((row for row in rows if _says(row, chore.source)), None)
        if row and row.status is Status.COMPLIANT and row.accepted_by:
            asked = asked.model_copy(update={"promised": f"{row.accepted_by} accepted it as {row.id}"})
        yield asked


def _says(row: PackRow, source: Source) -> bool:
    return row.file == source.file and row.place.overlaps(source.place)


def signatures_wanted(files: Sequence[Planned], board: Sequence[Deliverable]) -> Iterator[Tick]:
    """The workbench signs no file for the buyer, and cannot tell whether an attached one is signed."""
    names = {item: file.name for file in files for item in file.deliverables}
    for item in board:
        if item.needs_signature and item.id in names:
            how = "is" if item.handed_in else "will be"
            text = f"“{item.title}”, in {names[item.id]}, {how} signed by someone who may."
            asked = tick("Signing", text, item.source, grave=True)
            yield asked.model_copy(update={"ticked_by": (item.handed_in and item.confirmed_by) or ""})


def added_by_people(rulings: Sequence[Record]) -> Iterator[Tick]:
    added = (json.loads(ruling["detail"]) for ruling in rulings if ruling["action"] == Action.ADD_TICK)
    return (tick("Added", detail["text"], grave=True) for detail in added)


def add_tick(pen: Pen, bid: str, text: str) -> Entry:
    added = tick("Added", " ".join(text.split()))
    if not 0 < len(added.text) <= LONGEST:
        raise BadInput(f"Say what must be true of the package, in at most {LONGEST} characters.")
    return pen.sign(Action.ADD_TICK, [Item.about(added.id, text=added.text)], bid=bid)


def with_rulings(ticks: Sequence[Tick], rulings: Sequence[Record], manifest: str) -> list[Tick]:
    """In their groups. A tick counts only for the manifest that it was given on."""
    given = {r["subject"]: r["person"] for r in rulings if r["action"] == Action.TICK and r["version"] == manifest}
    groups = list(dict.fromkeys(one.group for one in ticks))
    return [
        one.model_copy(update={"ticked_by": one.ticked_by or given.get(one.id, "")})
        for one in sorted({one.id: one for one in ticks}.values(), key=lambda one: groups.index(one.group))
    ]


def sign_ticks(pen: Pen, bid: str, ticks: Sequence[Tick], names: Sequence[str], manifest: str, note: str) -> Entry:
    """`names` are ids or groups. With none, all that wait are ticked."""
    wanted = {name.strip().casefold() for name in names}
    if unknown := wanted - {name.casefold() for one in ticks for name in (one.id, one.group)}:
        known = ", ".join(dict.fromkeys(name for one in ticks for name in (one.group, one.id))) or "none"
        raise NotFound(f"There is no tick or group '{min(unknown)}'. This package has: {known}.")
    waiting = [one for one in ticks if not one.ticked_by]
    chosen = [one for one in waiting if not wanted or wanted & {one.id.casefold(), one.group.casefold()}]
    if not chosen:
        raise BadInput("Nothing there waits for a tick.")
    return pen.sign(Action.TICK, [Item.about(one.id, manifest, text=one.text) for one in chosen], bid=bid, note=note)
