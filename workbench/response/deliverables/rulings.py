"""People's signed decisions on the deliverables board. Each can clear a blocker, so none goes unsigned."""

from collections.abc import Mapping, Sequence

from workbench.decisions.authority import Duty
from workbench.decisions.entries import LEADERS, Action, Entry, Item
from workbench.decisions.log import Pen, require_reason
from workbench.errors import BadInput, ChangedMeanwhile, NotFound
from workbench.response.deliverables.board import (
    Deliverable,
    Made,
    Product,
    Terms,
    board,
    deliverable_id,
    pick_deliverable,
    volume_of,
)
from workbench.response.deliverables.file_names import format_named
from workbench.response.deliverables.links import Link
from workbench.store.database import Database
from workbench.tender.listing import listed_files

LONGEST = 200
_THE_BUYERS = ("required_name", "formats", "needs_signature")


def add_deliverable(db: Database, pen: Pen, bid: str, title: str, terms: Mapping[str, object], note: str) -> Entry:
    tidy = _tidied(db, pen, bid, {"volume": volume_of(title), **terms, "title": title})
    name = deliverable_id(title)
    if any(item.id == name for item in board(db, bid)):
        raise BadInput(f"The board has “{tidy['title']}” already. Edit that one, or choose another title.")
    return pen.sign(Action.SET_DELIVERABLE, [Item.about(name, terms=tidy, added=True)], bid=bid, note=note)


def edit_deliverable(
    db: Database, pen: Pen, bid: str, item: Deliverable, terms: Mapping[str, object], note: str
) -> Entry:
    now = item.model_dump(mode="json")
    changes = {field: value for field, value in _tidied(db, pen, bid, terms).items() if value != now[field]}
    if not changes:
        raise BadInput(f"That changes nothing about “{item.title}”.")
    if item.source and any(now[field] and field in changes for field in _THE_BUYERS):
        require_reason(note, "change the name, format or signature that the tender asks for")
    signed = Item.about(item.id, item.version, terms=changes, added=False)
    return pen.sign(Action.SET_DELIVERABLE, [signed], bid=bid, note=note)


def link_to_forms(db: Database, pen: Pen, bid: str, links: Sequence[Link]) -> Entry:
    items, signed = board(db, bid), []
    for link in links:
        require_unchanged(pick_deliverable(items, link.item), link.item_version)
        made = Made(product=Product.FORM, form=link.form).model_dump(mode="json")
        signed.append(Item.about(link.item, link.item_version, terms={"made": made}, added=False))
    return pen.sign(Action.SET_DELIVERABLE, signed, bid=bid)


def rule_on_applying(pen: Pen, bid: str, item: Deliverable, *, applies: bool, note: str) -> Entry:
    capacity = pen.capacity(Duty(roles=LEADERS, doing="rule on whether a deliverable applies"))
    if applies == (item.excused is None):
        raise BadInput(f"“{item.title}” {'applies' if applies else 'is marked as not applying'} already.")
    if not applies:
        require_reason(note, "leave a deliverable out")
    signed = Item.about(item.id, item.version, title=item.title, applies=applies)
    return pen.sign(Action.EXCUSE_DELIVERABLE, [signed], capacity=capacity, bid=bid, note=note)


def confirm_signed(pen: Pen, bid: str, item: Deliverable, note: str) -> Entry:
    file = item.handed_in
    if not (file and file.file_hash):
        raise BadInput(f"“{item.title}” has no file yet. Attach the signed one first.")
    return pen.sign(Action.CONFIRM_SIGNED, [Item.about(item.id, file.file_hash, file=file.name)], bid=bid, note=note)


def require_unchanged(item: Deliverable, seen: str | None) -> None:
    if seen not in (None, item.version):
        now = f"{item.file.name}, attached by {item.file.author or 'someone'}" if item.file else "no file"
        raise ChangedMeanwhile(
            f"“{item.title}” changed while you were looking at it, so nothing was done.\nNow: {now}."
        )


def _tidied(db: Database, pen: Pen, bid: str, terms: Mapping[str, object]) -> dict[str, object]:
    tidy = {field: " ".join(value.split()) if type(value) is str else value for field, value in terms.items()}
    whole = Terms.model_validate({"title": "any"} | tidy)
    if not deliverable_id(whole.title):
        raise BadInput("A deliverable needs a title with a letter or a digit in it, such as 'Form of tender'.")
    if max(len(whole.title), len(whole.required_name)) > LONGEST:
        raise BadInput(f"A deliverable's title and its file's name may each have {LONGEST} characters.")
    if {"/", "\\"} & set(whole.required_name):
        raise BadInput("A file's name cannot hold a slash. Give the name alone, without a folder.")
    known = {
        "owner": whole.owner and pen.roster.present(whole.owner).name,
        "formats": tuple(dict.fromkeys(filter(None, map(format_named, whole.formats)))),
        "made": whole.made and _made(whole.made, [file.name for file in listed_files(db, bid)]),
    }
    return whole.model_copy(update=known).model_dump(mode="json", include=set(tidy))


def _made(made: Made, pack: Sequence[str]) -> Made:
    if made.product is not Product.FORM:
        return Made(product=made.product, sections=made.sections if made.product is Product.PROPOSAL else ())
    if form := next((name for name in pack if name.casefold() == made.form.casefold()), None):
        return Made(product=Product.FORM, form=form)
    raise NotFound(f"Name the buyer's form that is to be filled in. The pack has: {', '.join(pack)}.")
