"""Make one evidence card of a file, reading its fields from its own words."""

import re
import unicodedata
from collections.abc import Sequence
from pathlib import Path, PurePosixPath

from workbench.documents.blocks import BlockKind, Document
from workbench.documents.reader import read_document
from workbench.errors import UnreadableFile
from workbench.language.standards import Standards, find_standards
from workbench.library.cues import cue_named, cues_in
from workbench.library.evidence import Evidence, EvidenceType, Passage, Question, Reading
from workbench.library.front_matter import split_front_matter
from workbench.library.kinds import categories_of, type_of
from workbench.library.parties import is_company, read_parties
from workbench.library.passages import LONGEST, cut_passages, whole_passage
from workbench.library.records import read_record
from workbench.library.validity import read_validity
from workbench.phrases import bare_words
from workbench.values import content_hash

_FRONT, _BACK = 60, 20  # the blocks in which a document says what it is
_COVER = re.compile(r"(?i)[^:.\n]{0,60}\b(?:insurance|liability|indemnity|compensation)\b[^:.\n]{0,30}:.{0,200}[£$€]")
_LONGEST_TITLE = 120


def read_evidence(name: str, data: bytes, *, cache: Path | None = None, standards: Standards | None = None) -> Evidence:
    """The card of one file. `name` is its path inside the imported folder, from which its id is made."""
    front = split_front_matter(name, data)
    if front and front.is_record:
        return read_record(name, front, evidence_id(name), standards)
    card = _card(read_document(name, front.body.encode("utf-8-sig") if front else data, cache=cache), name, standards)
    if not card.passages:
        raise UnreadableFile(name, "has no text to cite. Add a claim or some text, or leave the file out.")
    stated = front.fields if front else {}
    return card.model_copy(
        update={
            **stated,
            "readings": tuple(reading for reading in card.readings if reading.field not in stated),
            "questions": tuple(question for question in card.questions if question.field not in stated),
        }
    )


def evidence_from_text(id: str, title: str, text: str, *, standards: Standards | None = None) -> Evidence:
    """The card of a row in a table of evidence. `text` may be Markdown."""
    if not (text.strip() or title.strip()):
        return Evidence(id=id, title=id)
    card = _card(read_document(f"{id}.md", (text.strip() or title).encode("utf-8-sig")), "", standards, title.strip())
    passages = card.passages or (Passage(text=" ".join((text.strip() or title).split())),)
    return card.model_copy(update={"id": id, "title": card.title or id, "passages": passages})


def evidence_id(name: str) -> str:
    """A readable id that depends only on the file's path, without its extension."""
    stem = re.sub(r"\.\w{1,8}$", "", name)
    plain = "".join(letter for letter in unicodedata.normalize("NFKD", stem) if not unicodedata.combining(letter))
    return bare_words(plain, "-") or content_hash(name)[:8]


def _card(document: Document, name: str, standards: Standards | None, title: str = "") -> Evidence:
    file_words = " ".join(re.findall(r"[^\W_]+", PurePosixPath(name.replace("\\", "/")).stem))
    title = title or _title(document) or file_words[:1].upper() + file_words[1:]
    kind = type_of(document, title, file_words)
    count = len(document.blocks)
    telling = [index for index in range(count) if index < _FRONT or index >= count - _BACK]
    text = "\n".join(block.text for block in document.blocks)

    parties = read_parties(document, kind, telling)
    named = _standards(document, telling, standards)
    if kind is EvidenceType.CERTIFICATE and len(named) == 1 and name and not find_standards(title, standards):
        title = f"{next(iter(named))} {title}"  # every one of them is headed "Certificate of Registration"
    validity = read_validity(document, kind, telling)
    fields = {reading.field: reading.words for reading in parties}
    # A schedule of several covers is cut by row, so that one cover's limit is never taken for another's.
    is_schedule = any(block.cell and block.cell.column > 1 for block in document.blocks)
    is_short_certificate = kind is EvidenceType.CERTIFICATE and len(text) <= 2 * LONGEST and not is_schedule
    passages = [whole_passage(document)] if is_short_certificate else cut_passages(document)
    return Evidence(
        id=evidence_id(name),
        title=title,
        type=kind,
        issuer=fields.get("issuer", ""),
        subject=fields.get("subject", ""),
        owner=fields.get("owner", ""),
        standards=tuple(named),
        categories=categories_of(kind, title, text),
        issued=validity.dates.get("issued"),
        expiry=validity.dates.get("expiry"),
        source=name,
        passages=tuple(_attributed(passage, kind, fields.get("subject", ""), list(named)) for passage in passages),
        readings=(*parties, *named.values(), *validity.readings),
        questions=(*validity.questions, *_whose(kind, fields.get("subject", ""))),
    )


def _attributed(passage: Passage, kind: EvidenceType, subject: str, standards: Sequence[str]) -> Passage:
    """A line of a CV or schedule says whose it is, and an opinion what it is on, only by the page around it."""
    if not subject or ":\n" in passage.text:
        return passage
    is_opinion = kind is EvidenceType.AUDIT_REPORT and "in our opinion" in passage.text.casefold()
    if is_opinion and standards and not find_standards(passage.text):
        lead_in = f"The {standards[0]} report on {subject} states"
    elif subject.split()[0] in passage.text:
        return passage
    elif kind is EvidenceType.CV:
        topic = "" if subject in passage.heading else passage.heading.rstrip(":").lower()
        lead_in = f"{subject}'s CV lists this under {topic}" if topic else f"{subject}'s CV states"
    elif kind is EvidenceType.CERTIFICATE and _COVER.match(passage.text):
        lead_in = f"{subject} holds this insurance"
    else:
        return passage
    return passage.model_copy(update={"text": f"{lead_in}:\n{passage.text}"})


def _title(document: Document) -> str:
    """The opening heading or line that names a type of document, or else the opening heading."""
    opening = [block for block in document.blocks[:4] if len(block.text) <= _LONGEST_TITLE and not block.cell]
    headings = [block for block in opening if block.kind is BlockKind.HEADING]
    top = [block for block in headings if block.level <= headings[0].level]
    lines = [block for block in opening if not headings and not re.search(r"[.:_]", block.text)]
    # Under a letterhead, the title is a lesser heading.
    below = headings if top and is_company(top[0].text) else []
    named = [block for block in top + below + lines if _names_a_document(block.text)]
    return next((" ".join(block.text.split()) for block in named + top), "")


def _names_a_document(line: str) -> bool:
    if is_company(line) or cue_named("sections", line):
        return False
    return bool(cues_in("titles", line) or find_standards(line))


def _standards(document: Document, blocks: Sequence[int], standards: Standards | None) -> dict[str, Reading]:
    """Each standard named, as first spelt, with any version or level that a later mention adds."""
    fullest: dict[str, tuple[str, Reading]] = {}
    for index in blocks:
        text = document.blocks[index].text
        for named in find_standards(text, standards):
            known = fullest.get(named.name, [""])[0]
            if str(named) != known and str(named).startswith(known):
                words, place = text[slice(*named.span)], document.place(index, *named.span)
                fullest[named.name] = str(named), Reading(field="standards", words=words, place=place)
    return dict(fullest.values())


def _whose(kind: EvidenceType, subject: str) -> list[Question]:
    if subject or kind not in (EvidenceType.CERTIFICATE, EvidenceType.AUDIT_REPORT):
        return []
    return [Question(field="subject", text="Which company or product does this document cover?")]
