"""Which files go to the buyer, under which names: the board's deliverables, and what the workbench adds to them."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from pathlib import PurePosixPath

from workbench.phrases import in_words
from workbench.response.builds.draft import Draft, Section, SectionKind
from workbench.response.deliverables.board import Deliverable, Product, Volume
from workbench.response.forms.entries import Form, FormState, Why
from workbench.response.forms.slots import Takes
from workbench.tender.brief.items import Brief, Limit, Topic, Unit
from workbench.values import Frozen

_NOT_IN_A_NAME = re.compile(r'[\x00-\x1f<>:"/\\|?*]')
_THE_PROPOSAL = {
    f"{kind}{name}"
    for kind in ("", "technical ", "quality ")
    for name in ("proposal", "response", "bid", "tender", "submission", "volume")
}
_LONGEST_STEM = 200  # bytes
_WORDED = (Takes.ANSWER, Takes.EXPLANATION)
_FOR_ANSWERS = (Why.ANSWERED, Why.UNAPPROVED, Why.NO_WORDS, Why.EXPLANATION_NEEDED)


class Origin(StrEnum):
    ATTACHED = "attached"
    PROPOSAL = "proposal"
    PRICING_SHEET = "pricing_sheet"
    FORM = "form"
    EXCEPTIONS = "exceptions"

    @property
    def label(self) -> str:
        return "Buyer's form, filled" if self is Origin.FORM else in_words(self)


class Planned(Frozen):
    """One file for the buyer."""

    name: str
    origin: Origin
    volume: Volume
    deliverables: tuple[str, ...] = ()  # the ids of the items that it stands for; none if the board does not list it
    source: str = ""  # an attachment's hash, or a form's name
    sections: tuple[str, ...] = ()  # the keys of a proposal's sections
    priced: bool = False  # a proposal that has the tables of quoted prices
    limits: tuple[Limit, ...] = ()  # on a proposal that stands for no deliverable


class Unmade(Frozen):
    """A deliverable that the workbench was told to make, and cannot."""

    item: Deliverable
    cause: str
    fix: str


class Contents(Frozen):
    files: tuple[Planned, ...] = ()
    unmade: tuple[Unmade, ...] = ()
    left_out: tuple[Planned, ...] = ()  # made, but the buyer does not ask for it, so it is for the team


@dataclass(frozen=True)
class Stock:
    """All that there is to hand in."""

    board: Sequence[Deliverable]
    forms: Sequence[Form]
    draft: Draft
    priced: bool
    excepted: bool  # an exception is taken to the contract
    listed_only: bool = False
    limits: tuple[Limit, ...] = ()  # on the proposal as a whole

    @cached_property
    def in_forms(self) -> set[str]:
        """The keys of the sections whose every word a confirmed form hands in."""
        confirmed = (form for form in self.forms if form.state is FormState.CONFIRMED)
        worded = [e for form in confirmed for e in form.entries if e.slot.takes in _WORDED and e.why in _FOR_ANSWERS]
        rows = {row for entry in worded for row in entry.rows}
        return {entry.section for entry in worded if entry.section} | {
            section.key
            for section in self.draft.sections
            if any(answer.rows[0] in rows for answer in section.answers)
            and all(answer.rows[0] in rows for answer in section.answers if answer.sentences)
        }

    def left_to_say(self, keys: Sequence[str]) -> bool:
        """Whether these sections need a file of their own, once the forms have taken theirs."""
        rest = (s for s in self.draft.sections if s.key in keys and s.key not in self.in_forms)
        return self.in_forms.isdisjoint(keys) or any(answer.sentences for s in rest for answer in s.answers)


def limits_on_the_proposal(brief: Brief) -> tuple[Limit, ...]:
    whole = (item for item in brief.about(Topic.LIMIT) if item.limit and item.value.endswith(str(item.limit.unit)))
    named = (item for item in whole if item.label.casefold().removesuffix("s") in _THE_PROPOSAL)
    return tuple(item.limit for item in named if item.limit and item.limit.unit is not Unit.MEGABYTES)


def contents_of(stock: Stock) -> Contents:
    wanted = [item for item in stock.board if not item.excused]
    found = [made for item in wanted if (made := _for_item(item, stock))]
    listed = _merged([one for one in found if isinstance(one, Planned)])
    unlisted = list(_unlisted(stock, wanted, listed))
    return Contents(
        files=tuple(_named_apart([*listed, *(file for file, goes in unlisted if goes)])),
        unmade=tuple(one for one in found if isinstance(one, Unmade)),
        left_out=tuple(file for file, goes in unlisted if not goes),
    )


def _for_item(item: Deliverable, stock: Stock) -> Planned | Unmade | None:
    """None for an item that has no file, which the board reports."""
    if file := item.handed_in:
        return _planned(item, Origin.ATTACHED, file.name).model_copy(update={"source": file.file_hash})
    if not item.made:
        return None
    if item.made.product is Product.FORM:
        return _form(item, item.made.form, stock.forms)
    if item.made.product is Product.PRICING_SHEET and not stock.priced:
        return Unmade(item=item, cause="the bid has no price", fix="Price it on the Price page.")
    if item.made.product is Product.PRICING_SHEET and "xlsx" in (item.endings or ("xlsx",)):
        return _planned(item, Origin.PRICING_SHEET, "pricing-schedule.xlsx").model_copy(update={"volume": Volume.PRICE})
    return _proposal(item, stock)


def _planned(item: Deliverable, origin: Origin, usual: str) -> Planned:
    name = usual
    if item.file_name and origin is not Origin.ATTACHED:
        required = PurePosixPath(item.file_name)
        name = (required.stem if required.suffix[1:].isalpha() else required.name) + PurePosixPath(usual).suffix
    return Planned(name=name, origin=origin, volume=item.volume, deliverables=(item.id,))


def _form(item: Deliverable, name: str, forms: Sequence[Form]) -> Planned | Unmade:
    form = next((form for form in forms if name in (form.name, form.first_issue)), None)
    if form is None or form.state is FormState.UNFILLABLE:
        return Unmade(item=item, cause=f"{name} cannot be filled here", fix="Fill it in yourself and attach it.")
    if form.state is not FormState.CONFIRMED:
        cause = f"{form.name} is {'set aside' if form.state is FormState.SET_ASIDE else 'not confirmed'}"
        return Unmade(item=item, cause=cause, fix="Confirm the form on the Forms page.")
    return _planned(item, Origin.FORM, form.file_name).model_copy(update={"source": form.name})


def _proposal(item: Deliverable, stock: Stock) -> Planned | Unmade:
    """A pricing sheet that must be a PDF or a Word file is the proposal's price volume."""
    assert item.made
    ending = next((one for one in item.endings or ("docx",) if one in ("docx", "pdf")), None)
    if ending is None:
        cause = f"it must be {' or '.join(item.endings).upper()}, which the workbench does not make of it"
        return Unmade(item=item, cause=cause, fix="Make the file elsewhere and attach it.")
    priced = item.volume is Volume.PRICE or item.made.product is Product.PRICING_SHEET
    keys = item.made.sections or _free_sections(stock, priced=priced)
    sections = tuple(section.key for section in _of_volume(stock.draft, priced=priced) if section.key in keys)
    if item.made.sections and len(sections) < len(set(keys)):
        cause = "a section that it takes is not in its volume of the draft"
        return Unmade(item=item, cause=cause, fix="Choose its sections again.")
    if priced and not (stock.priced or sections):
        return Unmade(item=item, cause="the bid has no price", fix="Price it on the Price page.")
    usual = item.id if item.made.sections else "price-proposal" if priced else "response"
    volume = Volume.PRICE if priced else Volume.TECHNICAL
    changes = {"volume": volume, "sections": sections, "priced": priced and stock.priced}
    return _planned(item, Origin.PROPOSAL, f"{usual}.{ending}").model_copy(update=changes)


def _of_volume(draft: Draft, *, priced: bool) -> list[Section]:
    """A section that answers no row counts once it has been written."""
    return [s for s in draft.sections if (s.kind is SectionKind.PRICE) == priced and s.answers]


def _free_sections(stock: Stock, *, priced: bool) -> tuple[str, ...]:
    taken = {key for item in stock.board if item.made and not item.excused for key in item.made.sections}
    free = tuple(section.key for section in _of_volume(stock.draft, priced=priced) if section.key not in taken)
    return tuple(key for key in free if key not in stock.in_forms) if stock.left_to_say(free) else free


def _merged(files: Sequence[Planned]) -> list[Planned]:
    """Items that are the same file under the same name, as the forms of one document are, go once."""
    merged: dict[object, Planned] = {}
    for file in files:
        key = file.name, file.origin, file.source, file.sections
        if before := merged.get(key):
            volume = min(before.volume, file.volume, key=list(Volume).index)
            file = before.model_copy(update={"deliverables": before.deliverables + file.deliverables, "volume": volume})
        merged[key] = file
    return list(merged.values())


def _unlisted(stock: Stock, wanted: Sequence[Deliverable], listed: Sequence[Planned]) -> Iterator[tuple[Planned, bool]]:
    """What the workbench makes that no deliverable takes, and whether it goes to the buyer all the same."""
    welcome = not (stock.listed_only and wanted)
    taken = {key for file in listed for key in file.sections}
    technical, narrative = (
        tuple(key for key in _free_sections(stock, priced=priced) if key not in taken) for priced in (False, True)
    )
    if technical or not any(file.origin is Origin.PROPOSAL and file.volume is Volume.TECHNICAL for file in listed):
        file = Planned(name="response.docx", origin=Origin.PROPOSAL, volume=Volume.TECHNICAL, sections=technical)
        yield file.model_copy(update={"limits": stock.limits}), welcome and stock.left_to_say(technical)

    forms = [form for form in stock.forms if form.state is FormState.CONFIRMED]
    for form in forms:
        if not any(file.origin is Origin.FORM and file.source == form.name for file in listed):
            yield Planned(name=form.file_name, origin=Origin.FORM, volume=_volume(form), source=form.name), True

    has_a_place = any(file.volume is Volume.PRICE for file in listed) or any(
        entry.slot.price for form in forms for entry in form.filled
    )
    if narrative:
        file = Planned(name="price-narrative.docx", origin=Origin.PROPOSAL, volume=Volume.PRICE, sections=narrative)
        yield file, welcome and not has_a_place
    if stock.priced and not any(file.origin is Origin.PRICING_SHEET or file.priced for file in listed):
        file = Planned(name="pricing-schedule.xlsx", origin=Origin.PRICING_SHEET, volume=Volume.PRICE)
        yield file, welcome and not has_a_place
    if stock.excepted:
        yield Planned(name="exceptions.docx", origin=Origin.EXCEPTIONS, volume=Volume.OTHER), True


def _volume(form: Form) -> Volume:
    priced = any(entry.slot.price for entry in form.entries)
    answered = any(entry.slot.takes in (Takes.ANSWER, Takes.EXPLANATION, Takes.CODE) for entry in form.entries)
    if priced:
        return Volume.OTHER if answered else Volume.PRICE
    return Volume.TECHNICAL if answered else Volume.OTHER


def _named_apart(files: Sequence[Planned]) -> Iterator[Planned]:
    """Names that any disk takes, and no two alike in any letter case."""
    taken: set[str] = set()
    for file in files:
        path = PurePosixPath(_NOT_IN_A_NAME.sub("-", file.name).strip(" .") or "file")
        stem = path.stem.encode()[:_LONGEST_STEM].decode(errors="ignore")
        names = (f"{stem}{f'-{n}' if n > 1 else ''}{path.suffix[:12]}" for n in range(1, len(taken) + 2))
        name = next(name for name in names if name.casefold() not in taken)
        taken.add(name.casefold())
        yield file.model_copy(update={"name": name})
