"""The text that would be handed in for a section or an answer, and its length against a limit."""

from collections.abc import Iterator, Sequence
from itertools import groupby, zip_longest
from math import ceil

from workbench.response.builds.draft import Answer, Section, Sentence, Voice
from workbench.response.drafter.voice import plural_opening
from workbench.tender.brief.items import Limit, Unit
from workbench.values import Frozen

BULLET = "• "
CHARACTERS_A_LINE, LINES_A_PAGE = 95, 48  # A4 or Letter in 11-point type, with margins of an inch
PAGE_ESTIMATE = f"Pages are estimated at {LINES_A_PAGE} lines of {CHARACTERS_A_LINE} characters, in 11-point type."
SENTENCES_A_PARAGRAPH = 5


class Count(Frozen):
    used: float
    limit: Limit

    @property
    def over(self) -> bool:
        return self.used > self.limit.most

    @property
    def estimated(self) -> bool:
        return self.limit.unit is Unit.PAGES

    def __str__(self) -> str:
        return f"{'about ' if self.estimated else ''}{self.used:,g} of {self.limit.most:,g} {self.limit.unit}"


def count(text: str, limit: Limit) -> Count:
    """Words are parted by spaces, as in Word. Characters include spaces, and one for each line break."""
    if limit.unit is Unit.WORDS:
        used: float = len(text.split())
    elif limit.unit is Unit.CHARACTERS:
        used = len(text)
    elif limit.unit is Unit.PAGES:
        # The space after a paragraph takes half a line.
        lines = sum(ceil(len(paragraph) / CHARACTERS_A_LINE) + 0.5 for paragraph in text.splitlines())
        used = ceil(10 * lines / LINES_A_PAGE) / 10
    else:
        used = len(text.encode()) / 1e6
    return Count(used=used, limit=limit)


def handed_in(part: Section | Answer, *, pending: bool = False) -> str:
    """One paragraph a line, without headings or citations. `pending` adds what nobody has accepted yet."""
    return "\n".join(" ".join(s.text for s in paragraph) for paragraph in paragraphs(part, pending=pending))


def paragraphs(part: Section | Answer, *, pending: bool = False) -> list[list[Sentence]]:
    """Written text stands as it was written. Of the rest, nothing is said twice and commitments are grouped."""
    answers = part.answers if isinstance(part, Section) else (part,)
    said: set[str] = set()
    found: list[list[Sentence]] = []
    for promises, run in groupby((a for a in answers if a.sentences and (pending or a.accepted_by)), key=_is_promise):
        if promises:
            found += grouped([answer.sentences[0] for answer in run])
            continue
        for answer in run:
            fresh = [s for s in answer.sentences if answer.written or s.text not in said]
            said.update(sentence.text for sentence in fresh)
            found += as_paragraphs(fresh)
    return found


def as_paragraphs(sentences: Sequence[Sentence]) -> list[list[Sentence]]:
    found: list[list[Sentence]] = []
    for sentence in sentences:
        if sentence.starts_paragraph or not found:
            found.append([])
        found[-1].append(sentence)
    return found


def grouped(promises: Sequence[Sentence]) -> Iterator[list[Sentence]]:
    """Promises that open alike become a list under that opening. The others run on as short paragraphs."""
    running: list[Sentence] = []
    whole = [promise for promise, after in zip_longest(promises, promises[1:]) if not _only_leads_in(promise, after)]
    for opening, run in groupby(whole, key=lambda promise: promise.text.rpartition(": ")[0]):
        alike = list(run)
        if opening and alike[1:]:
            yield from _in_paragraphs(running)
            running = []
            yield [alike[0].model_copy(update={"text": f"{plural_opening(opening)}:"})]
            yield from ([p.model_copy(update={"text": BULLET + p.text[len(opening) + 2 :]})] for p in alike)
        else:
            running += alike
    yield from _in_paragraphs(running)


def _only_leads_in(promise: Sentence, following: Sentence | None) -> bool:
    """The words that open a list are a row too, and each item of the list repeats them."""
    return following is not None and f"{promise.text.rpartition(': ')[2].removesuffix('.')}: " in following.text


def _in_paragraphs(sentences: list[Sentence]) -> Iterator[list[Sentence]]:
    for start in range(0, len(sentences), SENTENCES_A_PARAGRAPH):
        yield sentences[start : start + SENTENCES_A_PARAGRAPH]


def _is_promise(answer: Answer) -> bool:
    return not answer.written and answer.sentences[0].voice is Voice.COMMITMENT
