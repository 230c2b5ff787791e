"""What to hand in: each item with its file name, its formats and whether it must be signed."""

import re
from collections.abc import Iterator, Sequence
from pathlib import PurePath

from workbench.documents.blocks import BlockKind
from workbench.phrases import shorten
from workbench.tender.brief.attachments import PART
from workbench.tender.brief.items import BriefItem, Topic
from workbench.tender.brief.passages import Passage, cues_of, listed_after, telling_words

THE_PROPOSAL = "Proposal"  # the label of the item that is the whole written response

_FILE_NAME = re.compile(
    r"(?<![^\s\"“'‘(])(?:[\w&-]|[\[<][\w ]{1,30}[\]>]){3,120}\.(?:pdf|docx?|xlsx?|zip|pptx?|csv)\b", re.I
)
_PLACEHOLDER = re.compile(r"[\[<](\w+)[ _](?:name|number|no)[\]>]", re.IGNORECASE)
_NAMING_REACH = 8
_SIGNING_REACH = 25
_FORMATS = {"pdf_file": "pdf", "word_file": "docx", "spreadsheet": "xlsx"}
_NAME_ENDS = re.compile(
    r"[:;(]| [–—-] |\. |, (?=[a-z])| of no[t ]| not to exceed| as (?:outlined|listed|set out|described)| signed by"
)
_NEXT_PART = re.compile(r"(?:,| and|, and) (?=an? )|, and ")
_CONSISTS = re.compile(r"\b(?:consists? of|comprises?)\b", re.IGNORECASE)
_COUNT_OF_PARTS = re.compile(r"^ \w+(?: \(\d\))?(?: separate)? (?:parts|volumes|documents|files|envelopes)[,:]")
_TITLE = re.compile(r" ?[–—:-] ?([A-Z][\w/]*(?: (?:of |and )?[A-Z][\w/]*){0,6})")
_WHOLE = re.compile(r"(?i)\b(?:proposal|bid|tender|response|quotation)s? (?:(?:must|shall|should) be \w+ )?(?:in|as)\b")
_ENCLOSED = re.compile(
    r"(?:\w+ ){0,2}(?i:proposal|bid|tender|response)s? (?:must|shall) (?:include|contain|be accompanied by) an? "
    r"(?:(?:signed|completed|valid|current) )?([A-Z]\w+(?: (?:(?:of|to|and) )?[A-Z]\w+){0,4})"
)
_ARTICLE = re.compile(r"^(?:an?|the|your|all) ", re.IGNORECASE)


def deliverable_items(passages: Sequence[Passage]) -> Iterator[BriefItem]:
    """The files that the buyer names; failing those, its list of a bid's contents and the forms to complete."""
    items = list(_named_files(passages))
    if sum(bool(item.file_name) for item in items) < 2:
        items += _contents(passages)
        listed = " ".join(item.value for item in items).lower()
        items += [item for name, item in sorted(_forms(passages).items()) if name not in listed]
        items += _enclosures(passages, items)
        items = [*_the_proposal(passages, items), *items]
    if not any("pricing" in cues_of(item.label) or "xlsx" in item.formats for item in items):
        priced = (p for p in passages if {"obliges", "sends", "pricing", "spreadsheet", "bidder"} <= p.cues)
        items += [_deliverable("Pricing schedule", passage) for passage in list(priced)[:1]]
    yield from items


def _the_proposal(passages: Sequence[Passage], items: Sequence[BriefItem]) -> list[BriefItem]:
    """Where no item is the written proposal, a sentence that says in which format it is sent."""
    if any(cues_of(item.label) >= {"technical", "bid"} or "approach" in item.label.lower() for item in items):
        return []
    for passage in passages:
        cues = passage.cues
        asks = {"obliges", "sends", "bid"} <= cues and not cues & {"contractor", "pricing", "asking"}
        if asks and cues & {"pdf_file", "word_file"} and _WHOLE.search(passage.text):
            return [_deliverable(THE_PROPOSAL, passage).model_copy(update={"signed": False})]
    return []


def _enclosures(passages: Sequence[Passage], items: Sequence[BriefItem]) -> Iterator[BriefItem]:
    """Single documents with a name of their own: "Each proposal must include a Bid Bond"."""
    seen = [telling_words(item.label) for item in items]
    for passage in passages:
        found = "obliges" in passage.cues and "contractor" not in passage.cues and _ENCLOSED.match(passage.text)
        if found and "enclosure" in cues_of(found[1]) and not any(telling_words(found[1]) <= one for one in seen):
            seen.append(telling_words(found[1]))
            yield _deliverable(found[1], passage)


def _headed(name: str, passages: Sequence[Passage]) -> str:
    """The title that an appendix has in its own heading."""
    for passage in passages:
        part = passage.block.kind is BlockKind.HEADING and PART.match(passage.text)
        if part and part.group().lower() == name.lower() and (title := passage.text[part.end() :].strip(" :–—-")):
            return shorten(title.title() if title.isupper() else title, 70)
    return ""


def _forms(passages: Sequence[Passage]) -> dict[str, BriefItem]:
    """The forms that a sentence says to complete, or that have a section of instructions to themselves."""
    named: dict[str, BriefItem] = {}
    sections: dict[str, list[Passage]] = {}
    for passage in passages:
        if "obliges" not in passage.cues or "contractor" in passage.cues:
            continue
        if (form := PART.search(passage.title)) and form["kind"].lower() == "form":
            sections.setdefault(form.group().lower(), []).append(passage)
            continue
        for part in PART.finditer(passage.text) if "completes" in passage.cues else ():
            if _is_completed(passage, part):
                title = _TITLE.match(passage.text, part.end())
                called = title[1] if title else _headed(part.group(), passages)
                label = f"{part.group()}: {called}" if called else part.group()
                named.setdefault(part.group().lower(), _deliverable(label, passage))
    headed = {
        name: _deliverable(shorten(section[0].title, 90), section[0], around=section)
        for name, section in sections.items()
    }
    return named | headed


def _is_completed(passage: Passage, part: re.Match[str]) -> bool:
    before, after = passage.text[max(0, part.start() - 45) : part.start()], passage.text[part.end() : part.end() + 70]
    return bool(
        re.search(r"(?i)\b(?:complet|sign|submit|return|fill)(?!.*\b(?:per|with|in)\b)", before)
        or re.search(r"(?:must|shall|should) be (?:\w+ )?(?:completed|signed|submitted|returned)", after)
    )


def _deliverable(
    label: str, passage: Passage, file_name: str | None = None, around: Sequence[Passage] = ()
) -> BriefItem:
    """`around` are further sentences about the same item, which may say that it must be signed."""
    cues = cues_of(" ".join(passage.row.texts.values())) if passage.row else passage.cues
    names = _FILE_NAME.findall(passage.text)
    formats = [PurePath(file_name or names[0]).suffix[1:].lower()] if names else []
    formats += [suffix for cue, suffix in _FORMATS.items() if cue in cues]
    if names[1:]:
        formats = formats[:1]  # the other formats in the sentence belong to the other files
    return BriefItem(
        topic=Topic.DELIVERABLE,
        label=label,
        value=file_name or shorten(passage.text, 200),
        file_name=file_name,
        formats=tuple(dict.fromkeys(formats)),
        signed="signed" in cues or any("signing" in other.cues for other in around),
        sources=(passage.source(),),
    )


def _named_files(passages: Sequence[Passage]) -> Iterator[BriefItem]:
    seen = set()
    naming = example = -_NAMING_REACH - 1
    described_from = 0
    for number, passage in enumerate(passages):
        naming = number if "file_naming" in passage.cues else naming
        example = number if _gives_example_name(passage) else example
        headed = (
            passage.row and passage.row.header and "file_naming" in cues_of(passage.row.header.text(passage.column))
        )
        if (number - naming > _NAMING_REACH and not headed) or "http" in passage.text:
            continue
        for match in _FILE_NAME.finditer(passage.text):
            naming = number
            if number - example <= _NAMING_REACH:
                example = number
                label, colon, _ = passage.text[: match.start()].partition(":")
                named = colon and "example" not in cues_of(label) and len(label) < 50
                yield _deliverable(label if named else _label_from(match.group()), passage)
                break
            around = [] if passage.row else passages[max(described_from, number - _SIGNING_REACH) : number]
            for name in _filled_in(match.group(), passages) if match.group() not in seen else ():
                yield _deliverable(_beside(passage) or _label_from(name), passage, name, around)
            seen.add(match.group())
            described_from = number + 1


def _label_from(file_name: str) -> str:
    words = re.sub(r"^\w*?[Nn]ame_(?:\d+_)?|\.\w+$|[\[\]]", "", file_name).replace("_", " ").split()
    label = " ".join(word.lower() if word.isupper() and len(word) > 3 else word for word in words)
    return label[:1].upper() + label[1:]


def _beside(passage: Passage) -> str:
    """What the row of a table calls the file that it names."""
    others = [text for column, text in passage.row.texts.items() if column != passage.column] if passage.row else []
    described = next((text for text in others if len(text) > 5 and not cues_of(text) >= {"pdf_file"}), "")
    return _short_name(described)


def _short_name(text: str) -> str:
    name = _ARTICLE.sub("", _NAME_ENDS.split(text.strip())[0].rstrip("., "))
    return shorten(name[:1].upper() + name[1:], 70)


def _gives_example_name(passage: Passage) -> bool:
    if "example" not in passage.cues:
        return False
    return "file_naming" in passage.cues or len(passage.words) < 4 or _FILE_NAME.search(passage.text) is not None


def _filled_in(name: str, passages: Sequence[Passage]) -> list[str]:
    """A name with "[lot name]" in it stands for one file for each lot that the tender lists."""
    placeholder = _PLACEHOLDER.search(name)
    if not placeholder:
        return [name]
    listed = re.compile(rf"(?:\w+ )?{placeholder[1]} (\d{{1,2}}) ?[–—:-] ?([^.:]{{3,50}})", re.IGNORECASE)
    parts: dict[str, str] = {}
    for passage in passages:
        if part := listed.fullmatch(passage.text):
            parts.setdefault(part[1], part[1] if "name" not in placeholder.group().lower() else part[2].strip())
    return [name.replace(placeholder.group(), f"[{part}]") for part in parts.values()] if len(parts) > 1 else [name]


def _contents(passages: Sequence[Passage]) -> Iterator[BriefItem]:
    """The items of the lists that say what a bid consists of."""
    seen = set()
    for passage in passages:
        if not passage.cues or passage.cues & {"contractor", "consequence"}:
            continue
        opening = passage.words[:8]
        whole_bid = "bid" in passage.cues and passage.cues & {"includes", "sends"} and "obliges" in passage.cues
        lead_in = (
            whole_bid and passage.text.endswith(":") and passage.cues & {"includes", "papers"} and "if" not in opening
        )
        if whole_bid and "consists" in passage.cues and not passage.text.endswith(":"):
            parts = _NEXT_PART.split(_COUNT_OF_PARTS.sub("", _CONSISTS.split(passage.text)[-1]))
            for part in filter(str.strip, parts if parts[1:] else ()):
                start = passage.text.index(part)
                yield _deliverable(_short_name(part), passage.part(start, start + len(part)))
        elif lead_in or ("checklist" in passage.cues and len(passage.words) < 9):
            listed = list(listed_after(passage))
            for item in listed if len(listed) > 1 else ():
                name = _short_name(item.text)
                if name and telling_words(name) not in seen:
                    seen.add(telling_words(name))
                    yield _deliverable(name, item)
