"""What a writer's Word file would do to its section, worked out before anything is saved."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import NamedTuple

from workbench.documents.word.revisions import Change, Comment, Revised
from workbench.errors import BadInput
from workbench.exports.round_trip.outgoing import shown_values
from workbench.exports.round_trip.ticket import digest, parted
from workbench.phrases import quoted
from workbench.response.facts.register import fact_key
from workbench.response.sections.answers import Written
from workbench.response.sections.briefs import SectionBrief
from workbench.response.sections.marks import marked_sentences
from workbench.response.sections.returns import LONGEST_TEXT
from workbench.values import Frozen

# Autocorrection may add a space or a capital, or widen the punctuation.
_MARK = re.compile(r"[\[［]\s?(evidence|fact)\s?[:：]\s?([^\[\]［］\n]{1,400})[\]］]", re.IGNORECASE)
_MISSHAPEN = re.compile(r"[\[({](?:evi\w{0,7}|fa\w{1,3}) ?:\S*|\b(?:evidence|fact):\w\S*", re.IGNORECASE)
_NAME = re.compile(r"(?<![\w-])([\w-]{2,200})(?: = [^\[\]\n]{1,200})?\]")


class Returned(Frozen):
    section: str  # its key
    text: str  # with its marks, as it would be saved
    current: str  # the section's text now
    version: str  # of that
    overtaken_by: str | None  # who has changed the section since the file went out
    changes: tuple[Change, ...]
    comments: tuple[Comment, ...]
    broken: tuple[str, ...]  # marks that no longer work. They must be mended before the text is saved.
    warnings: tuple[str, ...]


class Standing(NamedTuple):
    """A section as it is now."""

    brief: SectionBrief
    version: str
    text: str
    history: Sequence[Written]  # newest first


def returned(name: str, file: Revised, declined: Collection[int], now: Standing) -> Returned:
    brief, version, current, history = now
    if strays := set(declined) - {change.number for change in file.changes}:
        raise BadInput(f"{name} has no tracked change {min(strays)}.")
    ticket, typed, outside = parted(name, file.text(set(declined)))
    if len(typed) > 2 * LONGEST_TEXT:
        raise BadInput(f"A section may have {LONGEST_TEXT:,} characters, and {name} has {len(typed):,}.")
    text, facts = _MARK.sub(_bare, typed), shown_values(brief)
    overtaken = ticket.text != digest(current) and digest(text) != digest(current)
    sent = next((was.text for was in history if was.revision == ticket.revision), current)
    warnings = [*_lost(sent, text), *_retyped(typed, facts), *(f"Only text is taken, not {x}." for x in file.left_out)]
    if digest(outside) != ticket.brief:
        warnings.append("Something outside the two lines was changed. Only the text between them is taken.")
    return Returned(
        section=brief.key,
        text=text,
        current=current,
        version=version,
        overtaken_by=((history[0].author if history else None) or "Someone") if overtaken else None,
        changes=file.changes,
        comments=file.comments,
        broken=tuple(dict.fromkeys(_broken(text, sent, facts))),
        warnings=tuple(warnings),
    )


def _bare(mark: re.Match[str]) -> str:
    kind = mark[1].casefold()
    return f"[{kind}:{(mark[2].partition('=')[0] if kind == 'fact' else mark[2]).strip()}]"


def _marks(text: str) -> list[tuple[str, str]]:
    """Each mark, with its sentence."""
    return [
        (mark, sentence.text)
        for sentence in marked_sentences(text)
        for mark in (*(f"[evidence:{one}]" for one in sentence.evidence), *(f"[fact:{k}]" for k in sentence.facts))
    ]


def _lost(sent: str, text: str) -> Iterator[str]:
    """A mark that is gone altogether, or gone from a sentence that still stands."""
    now = set(_marks(text))
    marks, sentences = {mark for mark, _ in now}, {sentence.text for sentence in marked_sentences(text)}
    for mark, sentence in _marks(sent):
        if mark not in marks or (sentence in sentences and (mark, sentence) not in now):
            yield f"{mark} is gone. It stood with {quoted(sentence, 120)}"


def _retyped(typed: str, facts: Mapping[str, str]) -> Iterator[str]:
    for kind, inside in _MARK.findall(typed):
        name, _, shown = inside.partition("=")
        value = facts.get(fact_key(name)) if kind.casefold() == "fact" else None
        if value and shown.strip() and shown.split() != value.split():
            yield f"The file shows “{shown.strip()}” for {name.strip()}, but the fact is “{value}”, and that is used."


def _broken(text: str, sent: str, facts: Mapping[str, str]) -> Iterator[str]:
    """What is left of a mark would otherwise reach the buyer as words."""
    yield from (mark for mark, _ in _marks(text) if mark.startswith("[fact:") and mark[6:-1] not in facts)
    names = {mark[:-1].partition(":")[2] for mark, _ in _marks(sent)}
    before = _MARK.sub("", sent)
    for rest in _MARK.split(text)[::3]:
        remains = [found[0] for found in _MISSHAPEN.finditer(rest) if found[0] not in before]
        yield from remains or (found[0] for found in _NAME.finditer(rest) if found[1] in names)
