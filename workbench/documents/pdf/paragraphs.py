"""Decide which lines belong to one paragraph."""

import re
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise
from statistics import median

from workbench.documents.labels import BULLETS
from workbench.documents.pdf.lines import TextLine

_STOP = re.compile(r"[.:;!?][\"”’')\]⁰¹²³⁴⁵⁶⁷⁸⁹]{0,3}$")
_LAST_OF_LIST = re.compile(r"[;,] (?:and|or|and/or)$")
_NEVER_LAST = (" a", " an", " the", " of")
_LEADER = re.compile(r"(?:\.{5}|(?:\. ){4}|…{2})[. …]{0,3} ?\w{1,4}$|_{5}$")


@dataclass(slots=True, eq=False)
class Paragraph:
    lines: list[TextLine]
    margin: float  # how far right its last line could have run

    @property
    def size(self) -> float:
        return self.lines[0].size

    @property
    def text(self) -> str:
        return " ".join(line.text for line in self.lines)

    def take(self, other: "Paragraph") -> bool:
        """Add `other`, from the top of the next column or page, if it is the rest of this paragraph."""
        last, line = self.lines[-1], other.lines[0]
        if not _same_type(last, line) or _starts_item(self, line, False) or ends_sentence(last.text):
            return False
        wrapped = _is_full(last, line, self.margin) and last.bold == line.bold and not _is_title(other)
        cut_short = last.text.endswith(_NEVER_LAST) and _is_long(last, self.margin) and not _is_title(other)
        if not (
            line.text[0].islower()
            or cut_short
            or (wrapped and " " in last.text and not _LEADER.search(last.text[-40:]))
        ):
            return False
        self.lines += other.lines
        self.margin = other.margin
        return True


def ends_sentence(text: str) -> bool:
    return bool(_STOP.search(text[-5:]))


def build_paragraphs(lines: list[TextLine], margin: float, leading: float) -> list[Paragraph]:
    """The paragraphs of one column or cell. `leading` is the usual step between lines, over the font size."""
    paragraphs: list[Paragraph] = []
    for line in lines:
        if paragraphs and _continues(paragraphs[-1], line, leading):
            paragraphs[-1].lines.append(line)
        else:
            paragraphs.append(Paragraph([line], margin))
    return paragraphs


def usual_leading(lines: list[TextLine]) -> float:
    """Measured where a sentence plainly runs on to the next line."""
    steps = [(b.baseline - a.baseline) / b.size for a, b in pairwise(lines) if b.text[0].islower() and not b.label]
    steps = [step for step in steps if 0.9 < step < 2.6]
    return median(steps) if len(steps) > 1 else 1.25


def _continues(paragraph: Paragraph, line: TextLine, leading: float) -> bool:
    lines, last = paragraph.lines, paragraph.lines[-1]
    step = (line.baseline - last.baseline) / line.size
    if len(lines) == 1 and last.text == last.label:
        return not line.label and step < 2.6
    if not _same_type(last, line) or _LEADER.search(last.text[-40:]) or step > 2.7:
        return False

    if len(lines) > 1:
        leading = (last.baseline - lines[-2].baseline) / line.size
    close = step < leading * (1.3 if line.page.ocr else 1.15) + 0.08
    full = _is_full(last, line, paragraph.margin)
    if _starts_item(paragraph, line, not close):
        return False
    if ends_sentence(last.text):
        lower = line.text[0].islower() and last.text[-1] == "."
        return close and (full or lower) and _is_aligned(lines, line) and (last.bold == line.bold or lower)
    if line.text[0].islower():
        return close or (_is_long(last, paragraph.margin) and (len(lines) == 1 or step < 1.5 * leading))
    return _wraps_before_capital(paragraph, line, full) and (close or (full and len(lines) == 1 and step < 1.65))


def _wraps_before_capital(paragraph: Paragraph, line: TextLine, full: bool) -> bool:
    lines, last = paragraph.lines, paragraph.lines[-1]
    if last.bold and not line.bold and len(lines) == 1 and not full:
        return False
    if len(last.pieces) > 1 + last.tabbed and len(line.pieces) > 1 and line.pieces[0].text.endswith(":"):
        return False
    word = last.text.rpartition(" ")[2]
    hanging = word.endswith((",", "-", "&")) or (word.islower() and len(word) <= 3 and word.isalpha())
    mid_sentence = _is_long(last, paragraph.margin) and (hanging or len(lines) > (1 if word.islower() else 2))
    centred_title = last.bold and line.bold and hanging
    return (full or mid_sentence or centred_title) and (hanging or _is_aligned(lines, line))


def _starts_item(paragraph: Paragraph, line: TextLine, spaced: bool) -> bool:
    """A label at the start of a line may be only the "(30)" of "thirty (30) days", or a cross-reference."""
    if not line.label:
        return False
    first, last = paragraph.lines[0], paragraph.lines[-1]
    if spaced or line.label[0] in BULLETS or ends_sentence(last.text) or _LAST_OF_LIST.search(last.text[-9:]):
        return True
    flush = abs(line.left - last.left) < 1 or last.page is not line.page
    if line.tabbed:
        justified = len(line.pieces) > 2 or line.pieces[1].left - line.pieces[0].right < line.size
        if not (justified and flush and len(paragraph.lines) > 1):
            return True
    if not _is_full(last, line, paragraph.margin) or line.bold != last.bold:
        return True
    sibling = label_shape(first.label) == label_shape(line.label) and abs(first.left - line.left) < line.size
    return sibling or not (flush or line.left < last.left or abs(line.left - last.indent) < 0.7 * line.size)


@lru_cache(maxsize=4096)
def label_shape(label: str) -> str:
    """What labels of one list share: "(a)" and "(b)", or "3.1" and "3.12."."""
    shape = re.sub(r"\.0\.?$", ".", label)
    shape = re.sub(r"\d+", "1", re.sub(r"[A-Z]+", "A", re.sub(r"[a-z]+", "a", shape)))
    return shape.rstrip(".") if "." in shape[:-1] else shape


def _same_type(a: TextLine, b: TextLine) -> bool:
    tolerance = 0.4 if a.page.ocr else 0.25 if b.text[0].islower() else 0.12
    return abs(a.size - b.size) <= tolerance * max(a.size, b.size)


def _is_full(line: TextLine, following: TextLine, margin: float) -> bool:
    """Whether the next line's first word would not have fitted on this one."""
    piece = following.pieces[0]
    word = (piece.right - piece.left) * (len(piece.text.partition(" ")[0]) + 1) / len(piece.text)
    return line.right + 1.15 * word + 0.7 * line.size > margin


def _is_long(line: TextLine, margin: float) -> bool:
    return line.right - line.left > 0.6 * (margin - line.left)


def _is_aligned(lines: list[TextLine], line: TextLine) -> bool:
    last = lines[-1]
    if abs(line.left - last.left) < 0.8 * line.size:
        return True
    if abs(line.left + line.right - last.left - last.right) < line.size:
        return True
    if len(lines) > 1:
        return False
    starts = [last.indent, *(piece.left for piece in last.pieces)]
    return abs(line.left - last.left) < 4.5 * line.size or any(abs(line.left - x) < line.size for x in starts)


def _is_title(paragraph: Paragraph) -> bool:
    text = paragraph.text
    stands_out = paragraph.lines[0].bold or text.isupper() or text.istitle()
    return len(paragraph.lines) <= 2 and stands_out and (text.isupper() or not ends_sentence(text))
