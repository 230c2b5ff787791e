"""Accepted promises as numbered clauses. Each repeats the buyer's words, so it needs only the buyer's number."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from workbench.exports.proposal.content import Mention, Paragraph, Style
from workbench.response.drafter.voice import plural_opening
from workbench.tender.register import PackRow

Promise = tuple[PackRow, str, tuple[Mention, ...]]  # a row, the firm's sentence, and what that answers


def promised(promises: Sequence[Promise]) -> Iterator[Paragraph]:
    """Words that several open with are said once, and so is a number."""
    last = ""
    for paragraph in _merged(list(_clauses(promises))):
        if paragraph.style is Style.CLAUSE:
            label, last = "" if paragraph.label == last else paragraph.label, paragraph.label
            yield paragraph.model_copy(update={"label": label})
        else:
            yield paragraph


def _clauses(promises: Sequence[Promise]) -> Iterator[Paragraph]:
    numbered = Style.CLAUSE if any(row.ref for row, _, _ in promises) else Style.BODY
    for opening, run in groupby(promises, key=_opening):
        alike = list(run)
        if not opening or not alike[1:]:
            yield from (Paragraph(text=text, style=numbered, label=row.ref, answers=of) for row, text, of in alike)
            continue
        stems = {row.ref.partition("(")[0] for row, _, _ in alike}
        stem = stems.pop() if len(stems) == 1 else None
        lead_in = f"{plural_opening(opening)}:"
        yield Paragraph(text=lead_in, style=Style.BODY if stem is None else numbered, label=stem or "")
        for row, text, answers in alike:
            style = Style.CLAUSE if stem is None else Style.SUBCLAUSE if numbered is Style.CLAUSE else Style.ITEM
            label = row.ref if stem is None else row.ref.removeprefix(stem) or "•"
            yield Paragraph(text=text[len(opening) + 2 :], style=style, label=label, answers=answers)


def _opening(promise: Promise) -> str:
    """The lead-in of its list or, failing that, words such as "We accept this term"."""
    row, text, _ = promise
    at = text.find(f": {row.text[:12].rstrip('.;,:')}")
    first = text.partition(": ")[0]
    return text[:at] if at > 0 else first if plural_opening(first) != first else ""


def _merged(paragraphs: Sequence[Paragraph]) -> list[Paragraph]:
    """The words that open a list can be a row too. The list's own lead-in then stands for both."""
    kept: list[Paragraph] = []
    for paragraph in paragraphs:
        before = kept[-1] if kept else None
        ending = before.text.rpartition(": ")[2].rstrip(".:") + ":" if before else ""
        if before and before.text == paragraph.text:  # one exception may answer each limb of a clause
            kept[-1] = before.model_copy(update={"answers": before.answers + paragraph.answers})
        elif before and before.style is paragraph.style and not paragraph.answers and paragraph.text.endswith(ending):
            kept[-1] = paragraph.model_copy(update={"answers": before.answers})
        else:
            kept.append(paragraph)
    return kept
