"""Turn a document into the register's rows."""

from workbench.documents.blocks import Document, Format, Place
from workbench.tender.prose.classifier import asking_something
from workbench.tender.prose.context import Reading, readings_of
from workbench.tender.prose.forms import Form, form_of, is_address_line
from workbench.tender.prose.knockouts import is_stated_knockout, knockouts
from workbench.tender.prose.parties import Subject
from workbench.tender.prose.passages import Passage
from workbench.tender.prose.sections import sections_of
from workbench.tender.prose.sorting import in_bid, is_to_be_built, kind_of, needs_proof, strength_of
from workbench.tender.rows import Kind, Row
from workbench.tender.topics import GENERAL, topic_of
from workbench.tender.workbook import workbook_rows


def extract_rows(document: Document) -> list[Row]:
    """Every thing that the document asks a bidder to do or prove, in document order."""
    if document.format is Format.WORKBOOK:
        return workbook_rows(document)
    readings = readings_of(document)
    judged = zip(readings, asking_something(readings), strict=True)
    # A stated knock-out is never left to the classifier.
    asking = [
        reading for reading, asks in judged if (asks and not is_address_line(reading)) or is_stated_knockout(reading)
    ]
    bidding = in_bid(asking)
    gates = knockouts(asking, bidding)
    # "The Supplier shall:" is shown beside its items, and is no row of its own.
    leads = {reading.governor for reading in asking} | {reading.lead for reading in asking}
    kept = [pair for pair in zip(asking, bidding, strict=True) if not (pair[0].is_stub and pair[0] in leads)]
    sections = sections_of([reading.passage.setting.headings for reading, _ in kept])
    to_be_built = is_to_be_built(asking)
    rows = []
    for (reading, in_the_bid), section in zip(kept, sections, strict=True):
        kind = Kind.KNOCKOUT if reading in gates else kind_of(reading, in_the_bid)
        rows.append(_row(document, reading, kind, section, needs_proof(reading, kind, to_be_built)))
    return rows


def _row(document: Document, reading: Reading, kind: Kind, section: str, proved: bool) -> Row:
    passage = reading.passage
    lead_in = _lead_in(reading)
    heading = passage.setting.headings[-1].title if passage.setting.headings else ""
    topics = (topic_of(text) for text in (passage.text, lead_in, heading, section))
    return Row(
        text=passage.shown or passage.text,
        lead_in=lead_in,
        ref=passage.ref,
        section=section,
        kind=kind,
        strength=strength_of(reading, kind),
        topic=next((topic for topic in topics if topic != GENERAL), GENERAL),
        needs_proof=proved,
        place=_place(document, passage),
    )


def _lead_in(reading: Reading) -> str:
    """The words needed to read a row alone: the lead-in with the verb, then any label between it and the row."""
    passage = reading.passage
    leads = [lead for lead in dict.fromkeys((reading.governor, reading.lead)) if lead]
    if reading.stands_alone and reading.clause and reading.clause.subject:
        leads = [lead for lead in leads[-1:] if lead.passage.text.endswith(":") and passage.listed]
    if reading.previous and reading.subject is Subject.PRONOUN and passage.parse.words[0] in ("this", "these", "they"):
        leads = [reading.previous]
    if form_of(reading) is Form.ENTRY and passage.setting.headings:
        labels = [lead.passage.text for lead in leads if not lead.clause]
        return ": ".join([passage.setting.headings[-1].title, *labels])
    label = passage.title if passage.row and passage.title not in passage.text else ""
    return " ".join(filter(None, [*(lead.passage.text for lead in leads), label]))


def _place(document: Document, passage: Passage) -> Place:
    first, *rest = (document.place(*span) for span in passage.spans)
    if not rest:
        return first
    return first.model_copy(update={"boxes": first.boxes + tuple(box for place in rest for box in place.boxes)})
