"""The new requirements in an addendum: the buyer's words that bind a bidder, and never a bidder's question."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from workbench.tender.addenda.entries import Entry, addendum_cues
from workbench.tender.brief.passages import Passage
from workbench.tender.prose.cues import vocabulary, word_class, words_of
from workbench.tender.rows import Kind, Row, Strength
from workbench.tender.topics import topic_of

_ORDER = re.compile(r"(?i:add|insert) [^:]{0,60}: (?=[“\"]?[A-Z]\w* \w)")
_ASIDE_WORDS = 4
_TITLE_WORDS = 3
_ANNOUNCES = re.compile(r"(?i)\b(?:is|are) (?:hereby )?(?:added|amended|revised|inserted)\b|^https?:\S+$")
_YES = re.compile(r"(?:yes|correct|confirmed)\b", re.IGNORECASE)


def obligations(entry: Entry, passages: Sequence[Passage], rows: Sequence[Row]) -> Iterator[Row]:
    """The rows in these sentences of an entry, given those read from the addendum as if it were a tender."""
    telling = [passage for passage in passages if _may_oblige(entry, passage)]
    if not entry.asked:
        yield from (_without_order(row) for passage in telling for row in rows if passage.holds(row.place))
        return
    binding = []
    for passage in telling:
        if binds(passage) and (_read(passage, rows) or _addresses_bidder(passage)):
            binding.append(passage)
        elif _YES.fullmatch(entry.statement.rstrip(".")) and "asks_if_bound" in addendum_cues(entry.point):
            yield _row(passage, None, entry.point)
    yield from (_row(passage, _read(passage, rows), "") for passage in _joined(binding))


def _may_oblige(entry: Entry, passage: Passage) -> bool:
    cues = addendum_cues(passage.text)
    covering = not entry.ref and not entry.asked
    if (
        "aside" in cues
        or _is_caption(passage)
        or (covering and "correspondence" in cues and "acknowledges" not in cues)
    ):
        return False
    return "binds" in cues or not (cues & {"withdraws", "stands"} or _ANNOUNCES.search(passage.text))


def _read(passage: Passage, rows: Sequence[Row]) -> Row | None:
    return next((row for row in rows if passage.holds(row.place)), None)


def _addresses_bidder(passage: Passage) -> bool:
    return "to_bidder" in addendum_cues(passage.text) or bool(_YES.match(passage.text))


def _joined(sentences: Sequence[Passage]) -> list[Passage]:
    """A sentence about "such costs" means nothing without the one before it, so the two make one row."""
    joined: list[Passage] = []
    for passage in sentences:
        last = joined[-1] if joined and joined[-1].index == passage.index else None
        adjoins = last and passage.start - last.start - len(last.text) <= 1
        leans = passage.words[0] in word_class("pronoun") or "leans" in addendum_cues(passage.text)
        if last and adjoins and leans:
            joined[-1] = replace(last, text=passage.block.text[last.start : passage.start + len(passage.text)])
        else:
            joined.append(passage)
    return joined


def _without_order(row: Row) -> Row:
    """The requirement in "Add new clause 3.5: The supplier must…"."""
    order = _ORDER.match(row.text)
    return row.model_copy(update={"text": row.text[order.end() :].strip('“”"')}) if order else row


def binds(passage: Passage) -> bool:
    """Whether a word such as "must" stands in a main clause, unlike in "the costs when firms must work together"."""
    for clause in re.split(r"[,;:]", passage.text):
        cues = vocabulary("addenda").find(words_of(clause))
        aside = next((cue.start for cue in cues if cue.name == "describes" and cue.start > 1), len(passage.words))
        if any(cue.name == "binds" and (cue.start < aside or cue.start > aside + _ASIDE_WORDS) for cue in cues):
            return True
    return False


def _is_caption(passage: Passage) -> bool:
    """The name of a box on the addendum's cover form, or a few words that head a paragraph."""
    following = passage.following
    heads = following and following.text.endswith(".") and not following.block.label and not passage.row
    titled = heads and len(passage.words) <= _TITLE_WORDS and passage.text.istitle()
    return (passage.text[:15].isupper() and not passage.text.endswith(".")) or bool(titled)


def _row(passage: Passage, read: Row | None, lead_in: str) -> Row:
    """An answer's sentence as a row, without the "Answer:" before it."""
    softened = "should" in passage.words and not {"must", "shall", "required"} & set(passage.words)
    return Row(
        text=passage.text,
        lead_in=lead_in,
        section=read.section if read else "",
        kind=read.kind if read else Kind.DUTY,
        strength=Strength.DESIRABLE if softened else Strength.MANDATORY,
        topic=topic_of(f"{lead_in} {passage.text}"),
        needs_proof=bool(read and read.needs_proof),
        place=passage.source().place,
    )
