"""Tell headings from other blocks, and keep the trail of headings over each point of a document."""

import re
from typing import NamedTuple

from workbench.documents.blocks import Block, BlockKind
from workbench.documents.labels import is_question_title
from workbench.tender.prose.cues import word_class

_NAMED_NUMBER = re.compile(r"(?:sec\.|section|article|clause|part) ((?:[A-Z]|\d{1,3})(?:\.\d{1,3}){0,4})\b[.:]?", re.I)
_COUNT = r"\d{1,3}(?:\.\d{1,3}){0,3}[a-z]?\b"
_QUESTION_NUMBER = re.compile(rf"(?:(?:[A-Z]?Q|MS)-?|Question ){_COUNT}")
_CRITERION_NUMBER = re.compile(rf"(?:Criterion|Factor) {_COUNT}")
_CODE = re.compile(rf"[A-Z]{{1,4}}-?{_COUNT}")
_SUPPLEMENT = re.compile(r"(?i:annex(?:ure)?|appendix|attachment|exhibit)[ -]{1,3}(?:[A-Z]|[IVX]{2,4}|\d{1,2})\b")
_CAPTION = re.compile(r"(?:table|figure|image|photo) \w{1,4}\b(?<! of)|(?:notes?|nb)\W*\d*\W*$", re.I)
_ANNEX = re.compile(r"annex|appendi|article|attachment|exhibit|part |schedule [A-Z\d]\b|section", re.I)
_RUN_IN = re.compile(r"([A-Z][^.:]{2,70})[.:](?: |$)")
_PAGE_AFTER_DOTS = re.compile(r"(?:\. ?\. ?\.|…)[ .…]{0,3}\d{1,4}$")
_VERBS = frozenset(("shall", "must", "will", "should", "does", "hereby", "contains", "includes"))
_FRONT_MATTER = ("contents", "table of contents", "disclaimer")  # no parent of what follows, however large its type
_TITLE_LETTERS = 90
_DEEPEST = 9
_BELOW_ALL = 20  # the depth of bold items and run-in titles


class Heading(NamedTuple):
    block: int
    depth: float
    number: str  # as in "4.2"
    title: str  # as printed, with its label


def count_of(block: Block) -> str:
    """The number or letter in a label, or in a heading such as "Section 3.1 Scope". A bullet has none."""
    if not block.label and block.kind is BlockKind.HEADING and (found := _own_name(block.text)):
        return found
    named = _NAMED_NUMBER.match(block.label or (block.text if block.kind is BlockKind.HEADING else ""))
    count = named[1] if named else block.label.strip("()[].: ")
    return count if count[:1].isalnum() and block.label != "o" else ""


def split_number(text: str) -> tuple[str, str]:
    """The number and what is asked in "Q3 Describe your team". In "Q3 is scored", the number is the subject and stays.

    Any other code, as in "SV2 Explain", numbers a question only before a word that asks: "A4 Paper" is no question.
    """
    named = _QUESTION_NUMBER.match(text) or _CRITERION_NUMBER.match(text)
    found = named or _CODE.match(text)
    rest = text[found.end() :].lstrip(" \t.:)–—-") if found else ""
    asks = rest.partition(" ")[0].lower() in word_class("asking", "supplying", "relative") or rest.startswith("Please ")
    return (found[0], rest) if found and rest[:1].isupper() and (named or asks) else ("", text)


def _own_name(title: str) -> str:
    """Such as "Q3" or "Appendix B", by which the buyer cites what stands under a heading."""
    found = _QUESTION_NUMBER.match(title) or _CRITERION_NUMBER.match(title) or _SUPPLEMENT.match(title)
    return found[0] if found else ""


def is_question_number(count: str) -> bool:
    return bool(_QUESTION_NUMBER.fullmatch(count))


def is_named(block: Block) -> bool:
    return not block.label and count_of(block) != "" and count_of(block) == _own_name(block.text)


def is_heading(block: Block) -> bool:
    """A title, as against an order or a list item that happens to be set like one."""
    text = block.text
    if len(text) > 2 * _TITLE_LETTERS or text.endswith((";", ",", "; or", "; and")) or block.cell:
        return False
    if is_caption(block) or (_has_verb(text) and not is_question_title(text)) or text[:1] in '"“' or text[:2].islower():
        return False
    if block.kind is BlockKind.HEADING:
        return block.bold or not block.label.endswith(")")
    return block.bold and count_of(block) != "" and len(text) <= _TITLE_LETTERS and not text.endswith((".", "?"))


def is_caption(block: Block) -> bool:
    """Such as "Table 2: Prices" or a bare "Note:", which may stand between a lead-in and its list."""
    short = not block.label and len(block.text) <= 2 * _TITLE_LETTERS
    return short and bool(_CAPTION.match(block.text)) and not _has_verb(block.text)


def is_contents_line(block: Block) -> bool:
    return bool(_PAGE_AFTER_DOTS.search(block.text[-20:]))


def _has_verb(text: str) -> bool:
    return not _VERBS.isdisjoint(text.lower().replace(",", "").split())


def follows(count: str, earlier: str) -> bool:
    """Whether a number comes next at the level of an earlier one: 5 after 4, A.7 or A.8 after A.6."""
    stem, _, last = count.rpartition(".")
    earlier_stem, _, earlier_last = earlier.rpartition(".")
    if stem != earlier_stem or not (last.isdecimal() and earlier_last.isdecimal()):
        return False
    return 0 < int(last[:6]) - int(earlier_last[:6]) <= (5 if stem else 1)


def under_heading(trail: tuple[Heading, ...], index: int, block: Block) -> tuple[Heading, ...]:
    """The trail from a heading on. Where numbering and type size disagree on its depth, numbering wins."""
    count = count_of(block)
    depth: float = block.level
    if block.kind is not BlockKind.HEADING or block.label.endswith(")"):
        depth = _BELOW_ALL + count.count(".") + _BELOW_ALL * block.label.endswith(")")

    sibling = next((heading for heading in reversed(trail) if follows(count, heading.number)), None)
    clause = next((heading for heading in reversed(trail) if "." in heading.number), None)
    if is_named(block) and _SUPPLEMENT.match(block.text):
        # An appendix is no part of the last numbered section, whatever its type.
        depth = min([depth, *(heading.depth for heading in trail if heading.number)])
    elif sibling:
        depth = sibling.depth
    elif clause and count.startswith(clause.number + "."):
        depth = max(depth, clause.depth + 1)
    elif clause and 1 < depth <= clause.depth and count == "1":
        depth = _BELOW_ALL
    elif clause and 1 < depth <= clause.depth and not count and not _ANNEX.match(block.text):
        depth = clause.depth + 0.5
    elif clause and depth <= clause.depth and not count and not block.bold and not block.text.isupper() and block.lines:
        # Large plain type in a PDF is more often a pasted notice than a new part of the tender.
        depth = clause.depth + 0.5
    return _entered(trail, Heading(index, depth, count, f"{block.label} {block.text}".strip(" :")))


def under_clause(trail: tuple[Heading, ...], index: int, block: Block) -> tuple[Heading, ...]:
    """The trail from a numbered paragraph on. It ends the heading whose number it follows, and its title is one."""
    count = count_of(block)
    sibling = next((heading for heading in reversed(trail) if follows(count, heading.number)), None)
    found = _RUN_IN.match(block.text)
    words = [word for word in found[1].split() if len(word) > 4] if found else []
    titled = found and words and not any(word[0].islower() for word in words) and not _has_verb(found[1])
    if found and titled:
        depth = sibling.depth if sibling else _BELOW_ALL + count.count(".")
        return _entered(trail, Heading(index, depth, count, f"{block.label} {found[1]}"))
    return trail[: trail.index(sibling)] if sibling else trail


def _entered(trail: tuple[Heading, ...], heading: Heading) -> tuple[Heading, ...]:
    above = (outer for outer in trail[:_DEEPEST] if outer.depth < heading.depth)
    return (*(outer for outer in above if outer.title.lower() not in _FRONT_MATTER), heading)
