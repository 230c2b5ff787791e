"""A file of a tender pack: its text, its rows and the part that it plays."""

import re
from collections import Counter
from collections.abc import Sequence
from enum import StrEnum
from pathlib import PurePath

from workbench.documents.blocks import Document, Format
from workbench.language.numerals import number_words
from workbench.tender.prose.cues import vocabulary, words_of
from workbench.tender.rows import Row
from workbench.values import Frozen

_OPENING_BLOCKS = 30
_SAMPLED_BLOCKS = 400
_TENDER_BLOCKS = 120
_TITLE_WORDS = 14
_NUMBER = re.compile(
    r"(?:addendum|amendment|corrigendum|modification|bulletin|clarification(?: notice)?|q ?& ?a|questions and answers"
    r"|notice to (?:tenderers|bidders))"
    r"[\s_:#(–—-]{0,4}(?:(?:no|nr|number|n°)\b[\s_.:#]{0,4})?"
    r"(?P<number>0{0,3}\d{1,2}(?![\d/]|[.-]\d)|(?:one|two|three|four|five|six|seven|eight|nine|ten|i{1,3}|iv|vi{0,3})\b)",
    re.IGNORECASE,
)
_ROMAN = {numeral: number for number, numeral in enumerate(("i", "ii", "iii", "iv", "v", "vi", "vii", "viii"), 1)}
_PART_OF_ANOTHER = re.compile(r"(?:annex|appendix|attachment|exhibit|schedule)\b", re.IGNORECASE)


class FileRole(StrEnum):
    TENDER = "tender"
    ADDENDUM = "addendum"
    FORM = "form"
    WORKBOOK = "workbook"
    CONTRACT = "contract"


class PackFile(Frozen):
    document: Document
    rows: tuple[Row, ...]
    role: FileRole
    addendum_number: int | None = None


def pack_file(document: Document, rows: Sequence[Row]) -> PackFile:
    """Judge a file's role from its content; its name is only a hint."""
    role = _role(document)
    number = _addendum_number(document) if role is FileRole.ADDENDUM else None
    return PackFile(document=document, rows=tuple(rows), role=role, addendum_number=number)


def _role(document: Document) -> FileRole:
    titles = _titles(document)
    name = _cues([PurePath(document.name).stem])
    step = len(document.blocks) // _SAMPLED_BLOCKS + 1
    body = _cues([block.text for block in document.blocks[::step]])
    if _is_addendum(document, titles, name, body):
        return FileRole.ADDENDUM
    if document.format is Format.WORKBOOK:
        return FileRole.WORKBOOK

    top = _cues(titles[:3])
    if (
        body["party"] > 2 * body["bidder"]
        and (top["contract"] or top["addendum"] or name["contract"])
        and not top["tender"]
    ):
        return FileRole.CONTRACT
    if top["form"] + name["form"] > top["tender"] and body["blank"]:
        return FileRole.FORM
    return FileRole.TENDER


def _is_addendum(document: Document, titles: list[str], name: Counter[str], body: Counter[str]) -> bool:
    """An addendum says so in a title. A tender's cover and timetable mention addenda too, but lower down."""
    own = [title for title in titles if not _PART_OF_ANOTHER.match(title)]
    if body["party"] > 1 + 2 * (body["bidder"] + body["tender"]):
        return False  # an addendum to a contract, such as one on data protection
    if _cues(own[:3])["addendum"]:
        return not _is_whole_tender(document, titles)
    numbered = any(_NUMBER.match(title) for title in own)
    signs = [numbered, _cues(own)["addendum"], name["addendum"], body["amends"], _answers(document) > 1]
    enough = 2 if len(document.blocks) < _SAMPLED_BLOCKS else 3
    return sum(map(bool, signs)) >= enough and not _is_whole_tender(document, titles)


def _is_whole_tender(document: Document, titles: list[str]) -> bool:
    """A reissue may carry an amendment's number on its cover, but it is long, orders no changes and answers nothing."""
    texts = [block.text for block in document.blocks]
    if len(texts) < _TENDER_BLOCKS or not _cues(titles)["tender"]:
        return False
    return not _cues(texts[:_TENDER_BLOCKS])["amends"] and 30 * sum("?" in text for text in texts) < len(texts)


def _answers(document: Document) -> int:
    return sum(bool(re.search(r"(?:^|\? )(?:Answer|ANSWER|A\d{0,3}) ?: \w", block.text)) for block in document.blocks)


def _titles(document: Document) -> list[str]:
    """The short lines that the file opens with."""
    opening = [block.text for block in document.blocks[:_OPENING_BLOCKS]]
    return [text for text in opening if len(text.split()) <= _TITLE_WORDS and not text.endswith(".")]


def _cues(texts: Sequence[str]) -> Counter[str]:
    return Counter(cue.name for text in texts for cue in vocabulary("pack").find(words_of(text)))


def _addendum_number(document: Document) -> int | None:
    opening = [block.text for block in document.blocks[:_OPENING_BLOCKS]]
    # A sentence may speak of an earlier addendum, so titles come first, and then lines that open with the number.
    found = [
        *map(_NUMBER.search, _titles(document)),
        *(_NUMBER.match(block.text.removeprefix("This ")) for block in document.blocks),
        _NUMBER.search(PurePath(document.name).stem),
        *map(_NUMBER.search, opening[:3]),
    ]
    number = next((match["number"].lower() for match in found if match), None)
    return None if number is None else number_words().get(number) or _ROMAN.get(number) or int(number)
