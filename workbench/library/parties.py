"""Read who a document is about, who issued it and who owns it, and tell whether two names are one firm."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache

from workbench.documents.blocks import BlockKind, Document
from workbench.language.standards import find_standards
from workbench.library.cues import cue_lists, cue_named, cues_in
from workbench.library.evidence import ISSUED, Evidence, EvidenceType, Reading
from workbench.library.terms import is_ordinary

_CAPITAL = r"[A-ZÀ-Þ][\w-]{0,30}(?:['’][A-Z]\w{1,20})?"
_NAME = re.compile(rf"\b{_CAPITAL}(?:(?: & | |, (?=(?:Inc|LLC|LLP|Ltd)\b))(?:{_CAPITAL}|\(Pty\)|plc\b)){{0,6}}")
_SYSTEM_OF = re.compile(r"(?i)[\s:]*(?:the )?(?:[\w ,&-]{0,60}systems?(?: of| operated by)\b)?[\s:]*")
_OWNED = re.compile(r"\bThis [\w ]{0,40}(?i:policy|plan|procedure|document|statement) is (?:owned|maintained)")
_LONGEST_VALUE = 90
_MOST_WORDS = 9
_VOTERS = 500  # records; of a larger library, an even sample says whose it is


def read_parties(document: Document, kind: EvidenceType, blocks: Sequence[int]) -> list[Reading]:
    """The issuer, subject and owner, each from the first of `blocks` that states it."""
    labelled = list(_labelled(document, blocks))
    about_itself = [index for index in blocks if _OWNED.search(document.blocks[index].text)]
    found = [*labelled, *_after_phrase(document, about_itself, "owned_by", "owner")]
    if kind in ISSUED:
        found += _after_phrase(document, blocks, "certifies", "subject")
        found += _after_phrase(document, blocks, "issued_by", "issuer")
        found += _engaging(document, blocks)
        found += _as("subject", labelled, "client") + _as("subject", labelled, "person")
    elif kind is EvidenceType.CV:
        found = _as("subject", labelled, "person") + list(_person(document)) + found
    first = {reading.field: reading for reading in reversed(found)}

    companies = list(_companies(document, blocks)) if kind in ISSUED else []
    # A letterhead or a signature has a line to itself. A company in the prose may be anyone.
    companies.sort(key=lambda company: len(document.blocks[company.place.block].text) > len(company.words) + 1)
    for known, unknown in (("subject", "issuer"), ("issuer", "subject")):
        if known in first:
            others = [company for company in companies if not same_firm(company.words, first[known].words)]
            if unknown == "subject" and not all(same_firm(other.words, others[0].words) for other in others):
                continue  # better to ask than to take the broker for the insured
            for reading in _as(unknown, others[:1], "company"):
                first.setdefault(unknown, reading)
    return [first[field] for field in ("issuer", "subject", "owner") if field in first]


def firm_of(evidence: Sequence[Evidence]) -> str:
    """The firm that the library is mostly about, or nothing when no name stands out."""
    evidence = evidence[:: 1 + len(evidence) // _VOTERS]
    votes: Counter[str] = Counter()
    spellings: Counter[str] = Counter()
    for card in evidence:
        issued = card.type in ISSUED
        names = [card.subject] if issued else _actors(" ".join(passage.text for passage in card.passages)[:6000])
        names = [name for name in names if _name_words(name)]
        spellings.update(set(names))
        # A supplier's certificate may sit in the folder, so one certificate alone settles nothing.
        for key, _ in Counter(_name_words(name)[0] for name in names).most_common(1):
            votes[key] += 1 if issued else 2
    for key, count in votes.most_common(1):
        if count >= max(2, votes.total() / 3, len(evidence) / 5):
            return next(name for name, _ in spellings.most_common() if _name_words(name)[0] == key)
    return ""


def same_firm(one: str, other: str) -> bool:
    """Whether one name starts the other, legal forms apart: "Larch" is "Larch Digital Ltd"."""
    ours, theirs = _name_words(one), _name_words(other)
    return bool(ours and theirs) and all(a == b for a, b in zip(ours, theirs, strict=False))


def is_company(name: str) -> bool:
    words = re.findall(r"\w+", name.casefold())
    return len(words) > 1 and words[-1] in cue_lists("phrases")["legal_forms"]


def names_a_company(text: str) -> bool:
    return any(map(is_company, _NAME.findall(text)))


def names_firm(text: str, firm: str) -> bool:
    return any(re.search(rf"(?i)\b{re.escape(word)}\b", text) for word in _name_words(firm)[:1])


def _name_words(name: str) -> list[str]:
    dropped = {"the", "and", *cue_lists("phrases")["legal_forms"]}
    return [word for word in re.findall(r"\w+", name.casefold()) if word not in dropped]


@lru_cache(maxsize=2048)
def _actors(text: str) -> list[str]:
    """The proper names that do things in the text: "Larch maintains", "Larch's staff"."""
    lower_case = set(re.findall(r"(?<![\w./@])[a-z]+\b(?!\.\w)", text))
    names = []
    for match in _NAME.finditer(text):
        name = match[0].removeprefix("The ")
        first = name.split()[0].casefold()
        acts = _phrase("acts").match(text, match.end() + text.startswith(" ", match.end()))
        if is_company(name) or (acts and first not in lower_case and not is_ordinary(first)):
            names.append(name)
    return names


def _labelled(document: Document, blocks: Sequence[int]) -> Iterator[Reading]:
    """Values written as "Label: value", or in the cell or line after their label."""
    for index in blocks:
        text = document.blocks[index].text
        if field := cue_named("labels", text[:_LONGEST_VALUE]):
            following = value_beside(document, index)
            if following is not None and ":" not in document.blocks[following].text:
                yield from _value(document, field, following, 0)
        for colon in re.finditer(":", text[:600]):
            label = re.split(r"[.;|·\n]|  ", text[: colon.start()])[-1].split()
            # Lines of a PDF run together, so a label may also follow the value before it.
            starts = [start for start in range(len(label))[-4:] if not start or (":" in text[: colon.start()])]
            if field := next(filter(None, (cue_named("labels", " ".join(label[start:])) for start in starts)), ""):
                yield from _value(document, field, index, colon.end())


def value_beside(document: Document, index: int) -> int | None:
    """The block that a lone label introduces: the next one or, in a row of headers, the cell below."""
    blocks = document.blocks
    if index + 1 == len(blocks):
        return None
    cell, following = blocks[index].cell, blocks[index + 1]
    ends_row = cell and cell.column and (not following.cell or following.cell.row != cell.row)
    is_date_label = cues_in("date_labels", following.text) and not re.search(r"\d", following.text)
    if cell and (ends_row or is_date_label or cue_named("labels", following.text)):
        below = cell._replace(row=cell.row + 1)
        return next((at for at in range(index, min(index + 40, len(blocks))) if blocks[at].cell == below), None)
    return index + 1


def _value(document: Document, field: str, index: int, start: int) -> Iterator[Reading]:
    rest = document.blocks[index].text[start:]
    value = re.split(r"[;|·\n]|(?<=\w\w\w)\. |(?<=\S)  | [A-Z][a-z]+(?: [a-z]+){0,3}:", rest)[0]
    if field != "owner" and (company := next(filter(is_company, _NAME.findall(value)), "")):
        value = company
    value = value.strip(" .,_")
    if value and len(value) <= _LONGEST_VALUE and len(value.split()) <= _MOST_WORDS:
        start += rest.index(value)
        yield Reading(field=field, words=value, place=document.place(index, start, start + len(value)))


def _after_phrase(document: Document, blocks: Sequence[int], phrases: str, field: str) -> Iterator[Reading]:
    """The names that follow one of the phrases, on the same line or the next."""
    for index in blocks:
        for phrase in _phrase(phrases).finditer(document.blocks[index].text):
            start = phrase.end()
            for at in range(index, min(index + 3, len(document.blocks))):
                text = document.blocks[at].text
                start = skipped.end() if (skipped := _SYSTEM_OF.match(text, start)) else start
                if start < len(text):
                    if (name := _NAME.match(text, start)) and (field != "subject" or not _is_subject_matter(name[0])):
                        yield Reading(field=field, words=name[0], place=document.place(at, *name.span()))
                    break
                start = 0


def _is_subject_matter(name: str) -> bool:
    return not is_company(name) and (is_ordinary(name.split()[0].casefold()) or bool(find_standards(name)))


def _companies(document: Document, blocks: Sequence[int]) -> Iterator[Reading]:
    for index in blocks:
        for name in _NAME.finditer(document.blocks[index].text):
            if is_company(name[0]):
                yield Reading(field="company", words=name[0], place=document.place(index, *name.span()))


def _engaging(document: Document, blocks: Sequence[int]) -> Iterator[Reading]:
    """The company in "Larch Ltd engaged us" or "Larch Ltd has been assessed", whose address may come between."""
    for company in _companies(document, blocks):
        line, *below = (block.text for block in document.blocks[company.place.block :][:3])
        after = line.partition(company.words)[2].lstrip(". ")
        if below and not re.search(r"\d", below[0]):  # no address
            below = below[:1]
        if any(_phrase("engages").match(text) for text in ([after] if after else below)):
            yield company.model_copy(update={"field": "subject"})


def _person(document: Document) -> Iterator[Reading]:
    """The name at the head of a CV."""
    for index, block in enumerate(document.blocks[:3]):
        for name in _NAME.finditer(block.text) if block.kind is BlockKind.HEADING or len(block.text) < 60 else ():
            if " " in name[0] and not cues_in("titles", name[0]) and not is_company(name[0]):
                yield Reading(field="subject", words=name[0], place=document.place(index, *name.span()))


def _as(field: str, readings: Sequence[Reading], label: str) -> list[Reading]:
    return [reading.model_copy(update={"field": field}) for reading in readings if reading.field == label]


@cache
def _phrase(name: str) -> re.Pattern[str]:
    spellings = (re.escape(phrase).replace("'", "['’]") for phrase in cue_lists("phrases")[name])
    return re.compile(rf"(?i)\b(?:{'|'.join(spellings)})\b")
