"""A bid's forms: which of its files are forms, and each as it stands."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache

from workbench.documents.blocks import Format
from workbench.documents.forms.references import Spot
from workbench.documents.forms.results import Content, results
from workbench.documents.refusals import refusing
from workbench.errors import UnreadableFile, WorkspaceUnusable
from workbench.response.forms.choices import Choices, Confirmation, form_choices
from workbench.response.forms.entries import Entry, Form, FormState
from workbench.response.forms.filling import Material, entries
from workbench.response.forms.slots import Mapping, PricePart, Takes, Total
from workbench.response.forms.survey import FormKind, Survey, names_left
from workbench.store.database import Database
from workbench.store.files import Files
from workbench.tender.listing import ListedFile, document_of, latest_issues, listed_files
from workbench.tender.pack import FileRole
from workbench.tender.strays import Marks, Stray, marks_of, strays
from workbench.values import content_hash

MARK = "X"
FIGURES = (PricePart.RATE, PricePart.QUANTITY, PricePart.AMOUNT)


@dataclass
class _Kept:
    """What has been read from a file. It rests on nothing else, so it never goes stale."""

    survey: Survey | None = None
    marks: Marks | None = None


@lru_cache(maxsize=128)
def _kept(file_hash: str, name: str) -> _Kept:
    return _Kept()


def survey_of(files: Files, db: Database, file: ListedFile) -> Survey:
    kept = _kept(str(file.file_hash), file.name)
    if kept.survey is None:
        data, document = files.get(str(file.file_hash)), document_of(db, file)
        with refusing(file.name, data):
            kept.survey = Survey(data, document)
    return kept.survey


def _forms(files: Files, db: Database, bid: str, in_force: list[ListedFile], material: Material) -> Iterator[Form]:
    choices = None
    for file in filter(_may_be_form, in_force):
        try:
            survey = survey_of(files, db, file)
        except (UnreadableFile, WorkspaceUnusable) as error:
            yield _unfillable(file, f"Its places could not be found. {error}")
            continue
        if survey.kind is FormKind.OTHER:
            yield _unfillable(file, survey.advice)
        elif survey.places().slots or survey.places().proposal.columns:
            choices = choices or form_choices(db, bid)
            yield form_of(file, survey, material, choices)


def _may_be_form(file: ListedFile) -> bool:
    """A tender in Word often ends with the tables that bidders fill in."""
    return file.role in (FileRole.FORM, FileRole.WORKBOOK) or (file.role, file.format) == (FileRole.TENDER, Format.WORD)


def form_of(file: ListedFile, survey: Survey, material: Material, choices: Choices) -> Form:
    confirmed = choices.about(file.first_issue, survey.shape)
    mapping = confirmed.mapping if confirmed else survey.places().proposal
    places = survey.places(mapping.columns)
    made = tuple(entries(places, mapping, file.name, file.first_issue, material, choices.chosen))
    cleared = [entry.slot for entry in made if entry.clears]
    names = names_left(cleared, material.firm)
    state = FormState.PROPOSED
    if confirmed and confirmed.in_force:
        state = FormState.SET_ASIDE if confirmed.aside else FormState.CONFIRMED
    return Form(
        name=file.name,
        first_issue=file.first_issue,
        file_hash=str(file.file_hash),
        kind=survey.kind,
        state=state,
        version=content_hash(file.file_hash, state, mapping.model_dump()),
        shape=survey.shape,
        note=_origin(confirmed, choices.bid),
        mapping=mapping,
        entries=made,
        names_left=tuple(names),
        still_named=tuple(place for name in names for place in survey.mentions(name, cleared)),
        totals=tuple(_totals(survey, made)),
        ignores_references=survey.ignores_references,
    )


def cell_contents(made: Iterable[Entry]) -> dict[Spot, Content]:
    """What to write in each cell that changes. Figures are numbers, so that the buyer's formulas add them up."""
    contents: dict[Spot, Content] = {}
    for entry in made:
        slot, value = entry.slot, entry.value
        if slot.marks and (value or entry.clears):
            marks = {spot: MARK if code == value else None for code, spot in zip(slot.options, slot.marks, strict=True)}
            contents |= {spot: mark for spot, mark in marks.items() if mark or slot.held}
        elif slot.spot and (value or entry.clears):
            figure = slot.price and slot.price.part in FIGURES and not slot.options
            numbered = slot.takes is Takes.CODE and value.isascii() and value.isdecimal() and value == str(int(value))
            contents[slot.spot] = (float(value) if figure or numbered else slot.prefix + value) if value else None
    return contents


def _totals(survey: Survey, made: Iterable[Entry]) -> Iterator[Total]:
    if survey.book and survey.totals:
        worked = results(survey.book, cell_contents(made))
        for total in survey.totals:
            saved = survey.book.grids[total.spot.sheet].numbers.get(total.spot[1:])
            yield total.model_copy(update={"amount": worked.get(total.spot, saved)})


def _origin(confirmed: Confirmation | None, bid: str) -> str:
    if confirmed is None:
        return "Proposed from the form's own headings, dropdowns and instructions."
    if confirmed.aside:
        return f"{confirmed.person} set it aside: it is not handed in as a form."
    if confirmed.bid == bid:
        return f"Confirmed by {confirmed.person}."
    return f"Remembered from the bid {confirmed.bid}, where {confirmed.person} confirmed the same form."


def _unfillable(file: ListedFile, advice: str) -> Form:
    return Form(
        name=file.name,
        first_issue=file.first_issue,
        file_hash=str(file.file_hash),
        kind=FormKind.OTHER,
        state=FormState.UNFILLABLE,
        version=str(file.file_hash),
        shape="",
        note=advice,
        mapping=Mapping(),
    )


@dataclass(frozen=True)
class BuyersFiles:
    """What the gate reads of the buyer's own files."""

    forms: tuple[Form, ...]
    strays: tuple[Stray, ...]
    addenda: tuple[str, ...]


def buyers_files(files: Files, db: Database, bid: str, material: Material) -> BuyersFiles:
    in_force = latest_issues(listed_files(db, bid))
    compared = [file for file in in_force if not file.is_addendum]
    marks = [_marks(db, file) for file in compared] if compared[1:] else []
    addenda = tuple(file.name for file in in_force if file.is_addendum)
    return BuyersFiles(tuple(_forms(files, db, bid, in_force, material)), tuple(strays(marks)), addenda)


def _marks(db: Database, file: ListedFile) -> Marks:
    kept = _kept(str(file.file_hash), file.name)
    kept.marks = kept.marks or marks_of(document_of(db, file))
    return kept.marks
