"""What the pack names but does not hold: attachments, a pricing workbook, addenda."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import PurePath

from workbench.documents.blocks import BlockKind, Format
from workbench.phrases import shorten
from workbench.tender.brief.items import BriefItem, Source, Topic
from workbench.tender.brief.passages import NAMES, Passage, cues_of, telling_words
from workbench.tender.pack import FileRole, PackFile

PART = re.compile(
    rf"\b(?P<kind>(?i:{'|'.join(NAMES['parts'])}|form))[ _–-]{{1,3}}(?:No\.? ?|#)?"
    r"(?P<mark>[A-Z]?-?\d{1,2}(?:\.\d{1,2})*[A-Z]?|[IVX]{1,4}|[A-Z](?:[.-]?\d{1,2})?)(?![^\W_]|[-.]\d)"
)
_OF_ANOTHER = re.compile(r",? (?:of|to) (?!th(?:is|e (?:RF|IT|tender|bid|solicit)))")
_PARTS = frozenset(NAMES["parts"])
_OPENING_BLOCKS = 12


def missing_attachment_items(files: Sequence[PackFile], passages: Sequence[Passage]) -> Iterator[BriefItem]:
    """Parts that the tender lists or relies on, which neither stand in it nor came as a file."""
    mentions: dict[str, list[tuple[Passage, re.Match[str]]]] = defaultdict(list)
    for passage in passages:
        for part in PART.finditer(passage.text) if not _PARTS.isdisjoint(passage.words) else ():
            if part["kind"].lower() in _PARTS and not _OF_ANOTHER.match(passage.text, part.end()):
                mentions[_key(part)].append((passage, part))
    labels = {block.label for file in files for block in file.document.blocks}
    labelled = {_key(named) for named in map(PART.match, labels) if named}
    openings = {file.document.name: _opening(file) for file in files}
    missing = []
    for key, named in mentions.items():
        titles = [(passage, part) for passage, part in named if _is_title(passage, part)]
        passage, part = (titles or named)[-1 if titles else 0]
        title = _title(passage, part) if titles else ""
        others = [opening for name, opening in openings.items() if name != passage.document.name]
        held = (
            key in labelled
            or any(_has_body(*found) for found in titles)
            or any(_is_file(key, title, o) for o in others)
        )
        relied_on = title or (not key.startswith("schedule") and any(_is_needed(passage) for passage, _ in named))
        if relied_on and not held and not _within(key, mentions):
            missing.append(
                _missing(f"{part['kind'].title()} {part['mark']}", shorten(title or passage.text, 160), passage)
            )
    yield from sorted(missing, key=lambda item: (len(item.label), item.label))
    if not any("pricing" in cues_of(item.value) for item in missing):
        yield from _missing_price_workbook(files, passages)


def _title(passage: Passage, part: re.Match[str]) -> str:
    beside = passage.row.text(passage.column + 1) if passage.row else ""
    return passage.text[part.end() :].strip(" :–—-.") or beside


def _is_needed(passage: Passage) -> bool:
    """A part that is never given a title counts only if the bid must use it: it may belong to a law or a contract."""
    return (
        bool(passage.cues & {"completes", "supplied"})
        and not passage.cues & {"contractor", "security"}
        and "contract" not in passage.words
    )


def _key(part: re.Match[str]) -> str:
    return f"{part['kind'].lower().replace('annexure', 'annex')} {part['mark'].lstrip('0')}"


def _within(key: str, mentions: dict[str, list[tuple[Passage, re.Match[str]]]]) -> bool:
    """Attachment 6.2 is reported with Attachment 6, or stands inside it."""
    return "." in key and key.rsplit(".", 1)[0] in mentions


def _is_title(passage: Passage, part: re.Match[str]) -> bool:
    before, after = passage.text[: part.start()], passage.text[part.end() :].strip()
    leads = not before or (len(before.split()) <= 2 and (before.isupper() or passage.block.kind is BlockKind.HEADING))
    ends = before.rstrip().endswith(("(", "–", "-")) and passage.block.kind is BlockKind.HEADING
    return (leads or ends) and len(passage.words) <= 20 and not after[:1].islower() and not passage.start


def _has_body(title: Passage, part: re.Match[str]) -> bool:
    """Whether the part's own text follows this title, rather than the next title of a list or a link to it."""
    previous = title.previous
    listed = previous and (other := PART.match(previous.text)) and _key(other) != _key(part)
    if listed and previous and previous.block.kind is title.block.kind and previous.block.page == title.block.page:
        return False
    if title.row and len(title.row.cells) > 1:
        return False
    passage, words = title.following, 0
    for _ in range(25):
        if not passage or words > 25:
            break
        other = PART.search(passage.text[:40])
        if (
            other
            and _is_title(passage, other)
            and other["kind"].lower() == part["kind"].lower()
            and _key(other) != _key(part)
        ):
            break
        words += 0 if other and _key(other) == _key(part) else len(passage.words)
        passage = passage.following
    # A drawing has a page to itself and no words.
    own_page = title.block.page and previous and previous.block.page != title.block.page
    return words > 25 or bool(own_page) or (title.block.kind is BlockKind.HEADING and words > 3)


def _opening(file: PackFile) -> list[str]:
    blocks = file.document.blocks
    sheets = dict.fromkeys(block.sheet for block in blocks if block.sheet)
    lines = [block.text[:200] for block in blocks[:_OPENING_BLOCKS]]
    return [] if file.role is FileRole.ADDENDUM else [PurePath(file.document.name).stem, *sheets, *lines]


def _is_file(key: str, title: str, opening: list[str]) -> bool:
    if any(_key(part) == key for line in opening if (part := PART.search(line.title()[:60])) and len(line) < 120):
        return True
    wanted = telling_words(title)
    return bool(wanted) and len(wanted & telling_words(" ".join(opening))) >= 0.66 * len(wanted)


def _missing(label: str, value: str, passage: Passage) -> BriefItem:
    return BriefItem(
        topic=Topic.MISSING_ATTACHMENT,
        label=label,
        value=value,
        sources=(passage.source(),),
        question=f"The tender refers to {label}, which we have not received. Please say where we can obtain it.",
    )


def _missing_price_workbook(files: Sequence[PackFile], passages: Sequence[Passage]) -> Iterator[BriefItem]:
    if not any(
        file.document.format is Format.WORKBOOK and "pricing" in cues_of(" ".join(_opening(file))) for file in files
    ):
        for passage in [p for p in passages if {"spreadsheet", "pricing", "supplied"} <= p.cues][:1]:
            item = _missing("a pricing workbook", shorten(passage.text), passage)
            yield item.model_copy(update={"label": "Pricing workbook"})


def missing_addendum_items(files: Sequence[PackFile], passages: Sequence[Passage]) -> Iterator[BriefItem]:
    """Numbers below the highest addendum that no file carries."""
    held = {file.addendum_number: file.document for file in files if file.addendum_number and file.document.blocks}
    rules = [passage for passage in passages if {"acknowledge", "addendum"} <= passage.cues]
    rule = max(rules, key=lambda passage: "consequence" in passage.cues, default=None)
    for number in range(1, max(held, default=0)):
        if number not in held:
            later = min(other for other in held if other > number)
            blocks = held[later].blocks
            index = next((at for at, block in enumerate(blocks) if "addendum" in cues_of(block.text)), 0)
            proof = Source(file=held[later].name, place=held[later].place(index), quote=blocks[index].text)
            yield BriefItem(
                topic=Topic.MISSING_ADDENDUM,
                label=f"Addendum {number}",
                value=f"The pack has addendum {later} but not {number}. {shorten(rule.text) if rule else ''}".strip(),
                sources=(proof, rule.source()) if rule else (proof,),
                question=f"We hold addendum {later} but not addendum {number}. Please send it.",
            )
