"""A bid's forms: which of its files are forms, and each as it stands."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

from workbench.documents.blocks import Document, Format
from workbench.documents.forms.references import Spot
from workbench.documents.forms.results import Content, results
from workbench.documents.refusals import refusing
from workbench.errors import UnreadableFile, WorkspaceUnusable
from workbench.response.forms.choices import Choices, Confirmation, form_choices
from workbench.response.forms.entries import Entry, Form, FormState
from workbench.response.forms.filling import Material, entries
from workbench.response.forms.slots import FIGURES, Mapping, Takes, Total
from workbench.response.forms.survey import FormKind, Survey, names_left
from workbench.store.database import Database
from workbench.store.files import Files
from workbench.tender.listing import ListedFile, document_of, latest_issues, listed_files
from workbench.tender.pack import FileRole
from workbench.tender.strays import Marks, Stray, marks_of, strays
from workbench.values import content_hash

MARK = "X"
_WHOLE_NUMBER = re.compile(r"0|[1-9][0-9]{0,13}")


@dataclass
class _Kept:
    """What has been read from a file. It rests on nothing else, so it never goes stale."""

    document: Document | None = None
    survey: Survey | None = None
    marks: Marks | None = None


@lru_cache(maxsize=128)
def _kept(file_hash: str | None, name: str) -> _Kept:
    return _Kept()


@dataclass(frozen=True)
class BuyersFiles:
    """The buyer's own files. The forms are worked out when first asked for, which takes no lease."""

    files: Files
    likely_forms: Sequence[tuple[ListedFile, _Kept]]
    material: Material
    choices: Choices
    strays: tuple[Stray, ...]
    addenda: tuple[str, ...]

    @cached_property
    def forms(self) -> tuple[Form, ...]:
        return tuple(form for file, _ in self.likely_forms if (form := self._form(file)))

    def survey(self, name: str) -> Survey:
        file, kept = next(pair for pair in self.likely_forms if pair[0].name == name)
        if kept.survey is None:
            assert kept.document
            data = self.files.get(str(file.file_hash))
            with refusing(name, data):
                kept.survey = Survey(data, kept.document)
        return kept.survey

    def _form(self, file: ListedFile) -> Form | None:
        try:
            survey = self.survey(file.name)
        except (UnreadableFile, WorkspaceUnusable) as error:
            return _unfillable(file, f"Its places could not be found. {error}")
        if survey.kind is FormKind.OTHER:
            return _unfillable(file, survey.advice)
        if survey.places().slots or survey.places().proposal.columns:
            return _form_of(file, survey, self.material, self.choices)
        return None


def buyers_files(files: Files, db: Database, bid: str, material: Material) -> BuyersFiles:
    in_force = latest_issues(listed_files(db, bid))
    likely = [(file, _kept(file.file_hash, file.name)) for file in in_force if _may_be_form(file)]
    for file, kept in likely:
        kept.document = kept.document or document_of(db, file)
    compared = [file for file in in_force if not file.is_addendum]
    marks = [_marks(db, file) for file in compared] if compared[1:] else []
    return BuyersFiles(
        files=files,
        likely_forms=likely,
        material=material,
        choices=form_choices(db, bid) if likely else Choices(bid, (), {}),
        strays=tuple(strays(marks)),
        addenda=tuple(file.name for file in in_force if file.is_addendum),
    )


def _marks(db: Database, file: ListedFile) -> Marks:
    kept = _kept(file.file_hash, file.name)
    kept.marks = kept.marks or marks_of(kept.document or document_of(db, file))
    return kept.marks


def _may_be_form(file: ListedFile) -> bool:
    """A tender in Word often ends with the tables that bidders fill in."""
    return file.role in (FileRole.FORM, FileRole.WORKBOOK) or (file.role, file.format) == (FileRole.TENDER, Format.WORD)


def _form_of(file: ListedFile, survey: Survey, material: Material, choices: Choices) -> Form:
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
            numbered = (slot.takes is Takes.CODE or slot.heading) and _WHOLE_NUMBER.fullmatch(value)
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
