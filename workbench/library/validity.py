"""Read when a document was issued and when it expires, and ask where its words do not settle that."""

import re
from collections.abc import Iterator, Mapping, Sequence
from datetime import date
from functools import cache
from typing import NamedTuple

from workbench.documents.blocks import BlockKind, Document
from workbench.language.dates import DateMention, day_order, find_dates
from workbench.library.cues import cue_lists, cue_named, cues_in
from workbench.library.evidence import EvidenceType, Question, Reading
from workbench.phrases import long_date

_LABEL_REACH = 60
_LONGEST_LABEL = 5  # words
_LEAD = 20  # characters, such as a time or a weekday, between a label and its date
_WORD = re.compile(r"[^\W\d_]+")
_CLOCK = re.compile(r"(?i)\b(?:at )?\d\d?[.:]\d\d(?: ?[ap]\.?m\b\.?)?(?: [a-z ]{0,20}time\b)?")
_RANGE = re.compile(r"(?i)[^.;]{0,25}?(?:\b(?:to|until|till|through)\b|[-–—])[^.;]{0,25}")
_ITSELF = r"(?i)\bthis (?:policy|report|document|agreement|contract|letter|statement|plan|attestation)\b"
_OWN_EXPIRY = re.compile(rf"{_ITSELF}(?: \w+){{1,6}} ?\Z")
# The dates in these belong to the jobs and certificates that they tell of.
_NEVER_EXPIRE = (EvidenceType.CV, EvidenceType.CASE_STUDY, EvidenceType.PROPOSAL, EvidenceType.ANSWER_SHEET)


class Validity(NamedTuple):
    dates: dict[str, date]  # by field
    readings: list[Reading]
    questions: list[Question]


class _Dated(NamedTuple):
    label: str
    mention: DateMention
    block: int


def read_validity(document: Document, kind: EvidenceType, blocks: Sequence[int]) -> Validity:
    found = list(_dated(document, kind, blocks))
    issued = [dated for label in ("issued", "dateline", "effective") for dated in found if dated.label == label]
    expiries = [dated for dated in found if dated.label == "expiry" and kind not in _NEVER_EXPIRE]
    if not expiries and kind in (EvidenceType.CERTIFICATE, EvidenceType.CONTRACT):
        expiries = [dated for dated in found if dated.label == "renewal"]

    validity = Validity({}, [], [])
    _settle(document, "issued", issued[:1], validity)
    _settle(document, "expiry", expiries, validity)
    if validity.dates.get("expiry", date.max) <= validity.dates.get("issued", date.min):
        misread = long_date(validity.dates.pop("expiry"))
        text = f"The expiry date reads as {misread}, which is not after the issue date. When does it expire?"
        validity.questions.append(Question(field="expiry", text=text))
    if not expiries and kind is EvidenceType.CERTIFICATE:
        text = "No expiry date was found. When does this certificate expire, or does it not expire?"
        validity.questions.append(Question(field="expiry", text=text))
    return validity


def _settle(document: Document, field: str, found: Sequence[_Dated], validity: Validity) -> None:
    possible = sorted({day for _, mention, _ in found for day in mention.readings or [mention.date] if day})
    for _, mention, block in found[:1] if len(possible) == 1 else found:
        words = document.blocks[block].text[mention.start : mention.end]
        place = document.place(block, mention.start, mention.end)
        validity.readings.append(Reading(field=field, words=words, place=place))
    if len(possible) == 1:
        validity.dates[field] = possible[0]
    elif possible:
        name = "issue" if field == "issued" else field
        text = f"The {name} date could be {' or '.join(map(long_date, possible))}. Which is it?"
        validity.questions.append(Question(field=field, text=text))


def _dated(document: Document, kind: EvidenceType, blocks: Sequence[int]) -> Iterator[_Dated]:
    """Each date in `blocks`, with what its label says it is."""
    day_first = day_order(document.blocks[index].text for index in blocks)
    dates = {index: find_dates(document.blocks[index].text, day_first) for index in blocks}
    captions = _captions(document, dates)
    for index, mentions in dates.items():
        text = document.blocks[index].text
        befores = [text[a : b.start] for a, b in zip([0, *(m.end for m in mentions)], mentions, strict=False)]
        label = ""
        for number, (before, mention) in enumerate(zip(befores, mentions, strict=True)):
            if label in ("period", "effective") and kind is EvidenceType.CERTIFICATE and _closes_range(before):
                label = "expiry"
            elif not number and index in captions and not cues_in("date_labels", before):
                label = _label(f"{captions[index]} {before}", kind)
            else:
                label = _label(before, kind)
            if label == "expiry" and kind is not EvidenceType.CERTIFICATE and _is_in_the_body(document, index):
                label = label if _OWN_EXPIRY.search(before) else ""
            opens_range = number + 1 < len(mentions) and _closes_range(befores[number + 1])
            if opens_range and label in ("expiry", "period"):
                label = "effective"
            is_dateline = text[mention.start : mention.end] == text.strip(" .") and not document.blocks[index].cell
            yield _Dated(label or ("dateline" if is_dateline else ""), mention, index)


def _is_in_the_body(document: Document, index: int) -> bool:
    """Under a section's heading, a bare "Expiry date" is that of the licence or card that the section tells of."""
    headings = [block.text for block in document.blocks[:index] if block.kind is BlockKind.HEADING]
    return (
        len(headings) > 1
        and cue_named("sections", headings[-1]) != EvidenceType.POLICY
        and not (cues_in("titles", headings[-1]))
    )


def _closes_range(between: str) -> bool:
    plain = _CLOCK.sub("", between)
    return bool(_RANGE.fullmatch(plain)) and set(cues_in("date_labels", plain)) <= {"expiry"}


def _captions(document: Document, dates: Mapping[int, Sequence[DateMention]]) -> dict[int, str]:
    """For each block with a date, the label that stands in a cell or line of its own."""
    blocks = document.blocks
    labels = {
        index: blocks[index].text
        for index, found in dates.items()
        if not found and len(blocks[index].text) <= _LABEL_REACH and _is_label(blocks[index].text)
    }
    dated = [index for index, found in dates.items() if found and found[0].start <= _LEAD]
    lines = [index for index in dated if not blocks[index].cell]
    # Some certificates print each label under its date.
    step = 1 if sum(index + 1 in labels for index in lines) > sum(index - 1 in labels for index in lines) else -1
    captions = {index: labels[index + step] for index in lines if index + step in labels}

    cells = {blocks[index].cell: text for index, text in labels.items()}
    for index in dated:
        if cell := blocks[index].cell:
            left, top = cell._replace(column=cell.column - 1), cell._replace(row=0)
            below = [] if cell.row else [cell._replace(row=1)]
            if place := next((place for place in (cell, left, top, *below) if place in cells), None):
                captions[index] = cells[place]
    return captions


def _is_label(text: str) -> bool:
    return bool(cues_in("date_labels", text) or cue_named("lone_date_labels", text))


def _label(before: str, kind: EvidenceType) -> str:
    sentence = re.split(r"[.;|·\n]\s", before)[-1]
    words = _WORD.findall(sentence.casefold())
    labels = cues_in("date_labels", sentence[-_LABEL_REACH:])
    if "other" in labels[-2:]:
        return "other"
    # "date" alone is the weakest label, and is often part of a better one: "expiry date".
    label = next((label for label in reversed(labels) if label != "effective"), labels[-1] if labels else "")
    if kind is EvidenceType.CERTIFICATE:
        is_lone = words and (label == "period" or (not label and len(words) == 1))
        return (cue_named("lone_date_labels", words[-1]) if is_lone else "") or label
    if "cert" in sentence.casefold():
        return ""
    # Elsewhere a date may be that of a lease, a token or a course, unless its words show that it is the document's.
    if label in ("expiry", "renewal"):
        return label if _OWN_EXPIRY.search(sentence) or _label_words(kind).issuperset(words) else ""
    is_field = len(words) <= _LONGEST_LABEL or sentence.rstrip().endswith(":")
    return label if is_field or re.search(_ITSELF, sentence) else ""


@cache
def _label_words(kind: EvidenceType) -> frozenset[str]:
    labels = cue_lists("date_labels")
    phrases = [*labels["expiry"], *labels["renewal"], *cue_lists("phrases")["label_fillers"], kind.replace("_", " ")]
    return frozenset(" ".join(phrases).split())
