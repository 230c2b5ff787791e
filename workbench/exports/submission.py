"""Making each file for the buyer. A draft, a sealed candidate and a download all come from here."""

import re
from collections.abc import Callable, Container
from dataclasses import dataclass

from workbench import clock
from workbench.checks.dossier import Dossier
from workbench.checks.package.reading import read_back
from workbench.exports.contract import exceptions_document
from workbench.exports.pricing_sheet import buyers_sheet
from workbench.exports.proposal.branding import brand_of
from workbench.exports.proposal.composing import REFERENCE_FACT, proposal_of
from workbench.exports.proposal.content import Proposal, Span
from workbench.exports.proposal.pdf import MissingFont, page_spans, proposal_pdf
from workbench.exports.proposal.word import proposal_docx
from workbench.response.builds.draft import Draft
from workbench.response.deliverables.board import Volume
from workbench.response.deliverables.file_names import format_of
from workbench.response.forms.entries import Form
from workbench.response.package.candidates import SealedFile
from workbench.response.package.contents import Origin, Planned
from workbench.tender.brief.items import RuleKind, Unit

DRAFT_MARK = "DRAFT: not signed off"
_INVITATION = re.compile(r"(?i)^(?:(?:invitation|request|call) (?:to|for) \w+|RF[PQT]|IT[TB]) ?[:–—-] (?=\w)")


@dataclass(frozen=True)
class Press:
    """With a `mark`, what the workbench makes says so on every page, and `unproved` rows are held back."""

    dossier: Dossier
    fill: Callable[[Form], bytes]
    mark: str = ""
    unproved: Container[str] = ()

    def make(self, file: Planned) -> bytes:
        dossier = self.dossier
        shelf, price = dossier.shelved, dossier.costing.price
        match file.origin:
            case Origin.ATTACHED:
                return shelf.files.get(file.source)
            case Origin.FORM:
                return self.fill(next(form for form in dossier.buyers_files.forms if form.name == file.source))
            case Origin.EXCEPTIONS:
                least = dossier.package.rule(RuleKind.TYPE_SIZE)
                return exceptions_document(self._title, dossier.firm, self.mark, dossier.contract, least)
            case Origin.PRICING_SHEET:
                assert price
                return buyers_sheet(price.quote, self._title, dossier.firm, self.mark)
        if format_of(file.name) == "pdf":
            return proposal_pdf(self.proposal(file))
        return proposal_docx(self.proposal(file), shelf.files.get(shelf.template) if shelf.template else None)

    def sealed(self, file: Planned) -> SealedFile:
        """Made, stored by its hash, and read back once, so that the checks find it ready."""
        shelf, data = self.dossier.shelved, self.make(file)
        file_hash = shelf.files.put(data)
        pages, spans = read_back(shelf.files, shelf.cache, file_hash, file.name).pages, self._spans(file)
        return SealedFile(
            **file.model_dump(include={"name", "origin", "volume", "deliverables"}),
            file_hash=file_hash,
            size=len(data),
            pages=pages or max((span.last for span in spans.values()), default=0),
            section_pages=tuple((key, spans[key].pages) for key in self._limited(file) if key in spans),
        )

    def proposal(self, file: Planned) -> Proposal:
        dossier, package = self.dossier, self.dossier.package
        price, keys = dossier.costing.price, set(file.sections)
        proposal = proposal_of(
            Draft(sections=tuple(section for section in dossier.draft.sections if section.key in keys)),
            dossier.rows,
            self.unproved,
            dossier.shelved.brief.model_copy(update={"client": dossier.hand_in.client}),
            title=self._title,
            firm=dossier.firm,
            day=clock.today(),
            reference=next((fact.value for fact in dossier.facts if fact.key == REFERENCE_FACT), ""),
            volume=file.volume,
            anonymous=file.volume is Volume.TECHNICAL and bool(package.rule(RuleKind.ANONYMOUS)),
            smallest_type=package.rule(RuleKind.TYPE_SIZE),
            mark=self.mark,
            quote=price.quote if price and file.priced else None,
        )
        shelf = dossier.shelved
        if shelf.template and format_of(file.name) == "pdf" and not proposal.anonymous:
            return proposal.model_copy(
                update={"brand": brand_of(shelf.files.get(shelf.template), proposal.particulars)}
            )
        return proposal

    @property
    def _title(self) -> str:
        return subject_of(self.dossier.timetable.title) or self.dossier.timetable.bid

    def _limited(self, file: Planned) -> list[str]:
        sections = (section for section in self.dossier.draft.sections if section.key in file.sections)
        return [section.key for section in sections if any(limit.unit is Unit.PAGES for limit in section.limits)]

    def _spans(self, file: Planned) -> dict[str, Span]:
        """Only where a page limit needs them. A Word file on the firm's template has other pages than the PDF."""
        items = (item for item in self.dossier.hand_in.deliverables if item.id in file.deliverables)
        limits = (*file.limits, *(limit for item in items for limit in item.limits))
        needed = self._limited(file) or any(limit.unit is Unit.PAGES for limit in limits)
        templated = self.dossier.shelved.template and format_of(file.name) != "pdf"
        if file.origin is not Origin.PROPOSAL or templated or not needed:
            return {}
        try:
            return page_spans(self.proposal(file))
        except MissingFont:  # Word finds its own fonts, and the last checks then estimate the pages
            return {}


def subject_of(title: str | None) -> str:
    """The buyer's "Invitation to Tender: Parking" is our proposal for "Parking"."""
    return _INVITATION.sub("", title or "")
