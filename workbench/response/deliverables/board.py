"""The deliverables board: the tender's list of what to hand in, as people have completed it."""

import json
from collections.abc import Iterator, Sequence
from enum import StrEnum
from typing import Any

from workbench.decisions.entries import Action
from workbench.documents.limits import MEGABYTE
from workbench.errors import BadInput, NotFound
from workbench.library.firm import firm_name
from workbench.phrases import bare_words, counted
from workbench.response.deliverables.attachments import Attachment, attachment_history
from workbench.response.deliverables.file_names import format_named, format_of, has_required_name, name_for_firm
from workbench.response.sections.outline import tender_brief
from workbench.store.database import Database
from workbench.tender.brief.deliverables import THE_PROPOSAL
from workbench.tender.brief.items import Brief, BriefItem, Limit, Source, Topic, Unit
from workbench.tender.brief.passages import cues_of, telling_words
from workbench.values import Frozen, content_hash

_RULINGS = [Action.SET_DELIVERABLE, Action.EXCUSE_DELIVERABLE, Action.CONFIRM_SIGNED]


class Volume(StrEnum):
    TECHNICAL = "technical"
    PRICE = "price"
    OTHER = "other"


class Product(StrEnum):
    PROPOSAL = "proposal"
    PRICING_SHEET = "pricing_sheet"
    FORM = "form"


class Made(Frozen):
    """What the workbench makes for a deliverable, in place of an attached file."""

    product: Product
    form: str = ""  # for a form, the name of the pack's file that is filled in
    sections: tuple[str, ...] = ()  # for a proposal, their keys; by default, all that no other item takes

    def __str__(self) -> str:
        if self.sections:
            return f"{counted(len(self.sections), 'section')} of the proposal"
        return f"{self.form}, filled in" if self.form else f"the {self.product.replace('_', ' ')}"


class State(StrEnum):
    MISSING = "missing"
    FAULTY = "faulty"
    TO_CONFIRM = "signature_to_confirm"  # attached, but nobody has said that it is signed
    ATTACHED = "attached"
    MADE = "made"
    NOT_APPLYING = "not_applying"

    @property
    def label(self) -> str:
        return _LABELS.get(self) or self.capitalize()


_LABELS = {
    State.FAULTY: "Wrong file",
    State.TO_CONFIRM: "Is it signed?",
    State.MADE: "Made here",
    State.NOT_APPLYING: "Does not apply",
}


class Terms(Frozen):
    """What a deliverable must be, and who sees to it. People may change any of it, with a signature."""

    title: str
    owner: str = ""
    required_name: str = ""  # as the buyer writes it, with its blanks
    formats: tuple[str, ...] = ()
    needs_signature: bool = False
    volume: Volume = Volume.OTHER
    made: Made | None = None


class Ruling(Frozen):
    person: str
    reason: str
    decision: int


class Deliverable(Terms):
    id: str
    source: Source | None = None  # None for one that a person added
    limits: tuple[Limit, ...] = ()
    file_name: str = ""  # the required name, filled in for this firm
    file: Attachment | None = None
    confirmed_by: str | None = None  # who saw the signature on this very file
    excused: Ruling | None = None
    faults: tuple[str, ...] = ()  # each completes "The file ..."
    state: State = State.MISSING

    @property
    def handed_in(self) -> Attachment | None:
        return None if self.excused or self.made else self.file

    @property
    def endings(self) -> tuple[str, ...]:
        """The formats that it may have. That of its required name comes first."""
        named = format_of(self.required_name)
        return tuple(sorted(self.formats or filter(None, [named]), key=lambda ending: ending != named))

    @property
    def asks(self) -> str:
        """All that its file must be, in a line."""
        limits = (f"at most {limit.most:,g} {limit.unit}" for limit in self.limits)
        said = (self.file_name, " or ".join(self.formats).upper(), "signed" * self.needs_signature, *limits)
        return ", ".join(filter(None, said))

    @property
    def version(self) -> str:
        """Names what would be handed in for it, and what is asked of that. Its owner is no part of this."""
        file = self.handed_in
        asked = self.model_dump(include=Terms.model_fields.keys() - {"owner"})
        return content_hash(self.id, asked, file and (file.name, file.file_hash), bool(self.excused))


_MADE_HERE = {"volume": Volume.TECHNICAL, "made": Made(product=Product.PROPOSAL)}


def deliverable_id(title: str) -> str:
    return bare_words(title, "-")[:60].rstrip("-")


def board(db: Database, bid: str) -> list[Deliverable]:
    """The tender's items in its order, and then those that people added."""
    items = {item["id"]: item for item in listed_in(tender_brief(db, bid))}
    confirmed: dict[tuple[str, str], str] = {}
    for ruling in db.select("decided", bid=bid, action=_RULINGS, order="seq"):
        name, detail = ruling["subject"], json.loads(ruling["detail"])
        if ruling["action"] == Action.CONFIRM_SIGNED:
            confirmed[name, ruling["version"]] = ruling["person"]
        elif ruling["action"] == Action.SET_DELIVERABLE and (name in items or detail["added"]):
            items[name] = items.get(name, {"id": name}) | detail["terms"]
        elif ruling["action"] == Action.EXCUSE_DELIVERABLE and name in items:
            excuse = Ruling(person=ruling["person"], reason=ruling["note"], decision=ruling["seq"])
            items[name]["excused"] = None if detail["applies"] else excuse
    if not items:
        return []
    files, firm = {file.deliverable: file for file in attachment_history(db, bid)}, firm_name(db)
    for name, item in items.items():
        item["file_name"] = name_for_firm(item.get("required_name", ""), firm)
        if (file := files.get(name)) and file.file_hash:
            item |= {"file": file, "confirmed_by": confirmed.get((name, file.file_hash))}
    return [judged(Deliverable.model_validate(item)) for item in items.values()]


def listed_in(brief: Brief) -> Iterator[dict[str, Any]]:
    taken: set[str] = set()
    for item in brief.about(Topic.DELIVERABLE):
        name = deliverable_id(item.label) or "item"
        name = next(free for n in range(1, len(taken) + 2) if (free := f"{name}-{n}" if n > 1 else name) not in taken)
        taken.add(name)
        yield {
            "id": name,
            "title": item.label,
            "required_name": item.file_name or "",
            "formats": tuple(dict.fromkeys(map(format_named, item.formats))),
            "needs_signature": item.signed,
            "volume": volume_of(item.label),
            "limits": tuple(_limits_on(item, brief)),
            "source": item.sources[0],
        } | (_MADE_HERE if item.label == THE_PROPOSAL else {})


def volume_of(title: str) -> Volume:
    cues = cues_of(title)
    return Volume.PRICE if "pricing" in cues else Volume.TECHNICAL if "technical" in cues else Volume.OTHER


def _limits_on(item: BriefItem, brief: Brief) -> Iterator[Limit]:
    """A size holds for every file. A length holds for the item that it names, unless it is for each part."""
    words = telling_words(item.label)
    for stated in brief.about(Topic.LIMIT):
        named = telling_words(stated.label)
        whole = stated.value.endswith(("page", "pages", "words", "characters"))
        its_own = whole and len(words & named) > 0.7 * len(words | named)
        if stated.limit and (its_own or stated.limit.unit is Unit.MEGABYTES):
            yield stated.limit


def judged(item: Deliverable) -> Deliverable:
    faults = tuple(_faults(item, item.handed_in)) if item.handed_in else ()
    if item.excused:
        state = State.NOT_APPLYING
    elif item.made:
        state = State.MADE
    elif not item.file:
        state = State.MISSING
    elif faults:
        state = State.FAULTY
    else:
        state = State.TO_CONFIRM if item.needs_signature and not item.confirmed_by else State.ATTACHED
    return item.model_copy(update={"faults": faults, "state": state})


def _faults(item: Deliverable, file: Attachment) -> Iterator[str]:
    if file.unread:
        yield f"cannot be used: {file.unread.rstrip('.')}"
    if (formats := item.endings) and format_of(file.name) not in formats:
        yield f"must be {' or '.join(formats).upper()}"
    if item.required_name and not has_required_name(file.name, item.required_name):
        yield f"must be named {item.file_name or item.required_name}"
    for limit in item.limits:
        if limit.unit is Unit.PAGES and file.pages > limit.most:
            yield f"has {counted(file.pages, 'page')}, and the limit is {limit.most:,g}"
        if limit.unit is Unit.MEGABYTES and file.size > limit.most * MEGABYTE:
            yield f"is {file.size / MEGABYTE:,.1f} MB, and the limit is {limit.most:,g} MB"


def pick_deliverable(items: Sequence[Deliverable], name: str) -> Deliverable:
    """By its id, its title, or any part of them that only one has."""
    wanted = deliverable_id(name)
    found = [item for item in items if wanted in (item.id, deliverable_id(item.title))][:1]
    found = found or [item for item in items if wanted and wanted in item.id]
    if not found:
        raise NotFound(f"There is no deliverable '{name}'. This bid has: {', '.join(i.id for i in items) or 'none'}.")
    if found[1:]:
        raise BadInput(f"'{name}' could be {' or '.join(item.id for item in found)}. Name one.")
    return found[0]


def sealed(items: Sequence[Deliverable]) -> dict[str, dict[str, str | None]]:
    """The board as a signature holds it."""
    return {
        item.id: {
            "title": item.title,
            "version": item.version,
            "file": item.handed_in.name if item.handed_in else None,
            "file_hash": item.handed_in.file_hash if item.handed_in else None,
        }
        for item in items
    }


def board_differences(signed: dict[str, dict[str, str | None]], items: Sequence[Deliverable]) -> Iterator[str]:
    """One plain line for each deliverable that is not as it was signed."""
    now = sealed(items)
    for name, item in (signed | now).items():
        about = f"The deliverable “{item['title']}”"
        if name not in now:
            yield f"{about} is no longer on the board."
        elif name not in signed:
            yield f"{about} is new."
        elif (signed[name]["file"], signed[name]["file_hash"]) != (item["file"], item["file_hash"]):
            yield f"{about} was signed with {signed[name]['file'] or 'no file'}, and now has " + (
                f"another file, {item['file']}." if item["file"] else "none."
            )
        elif signed[name]["version"] != item["version"]:
            yield f"{about} has changed."
