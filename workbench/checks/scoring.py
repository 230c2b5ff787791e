"""Will the evaluators read and mark it? Every criterion has content, every limit is kept, and answers stand alone."""

import re
from collections.abc import Iterator
from functools import cache

from workbench.checks.dossier import Dossier
from workbench.checks.findings import Finding, Remedy
from workbench.checks.hand_in import owner_of, pieces
from workbench.language.vocabulary import section as cues
from workbench.phrases import quoted, some_of
from workbench.response.builds.draft import Section, SectionKind
from workbench.response.builds.handed_in import count, handed_in
from workbench.response.deliverables.board import Volume, volume_of
from workbench.response.drafter.voice import asks_to_be_told
from workbench.tender.brief.items import MARKED_ALONE, Limit, Topic
from workbench.values import content_hash

OVER_LIMIT = "over_limit"
EMPTY_CRITERION = "empty_criterion"
UNWRITTEN = "unwritten"
CROSS_REFERENCE = "cross_reference"
_PRICE_IT = "Price the bid, or attach the buyer's price form with your prices in it."


def limits_kept(dossier: Dossier) -> Iterator[Finding]:
    """Text that waits to be accepted counts too, so that its writer hears at once. Nothing is ever cut."""
    for section in dossier.draft.sections:
        if section.limits and section.answers:
            rows = tuple(row for answer in section.answers if answer.sentences for row in answer.rows)
            text, owner = handed_in(section, pending=True), owner_of(section, section.answers[0])
            yield from _over(text, section.limits, quoted(section.title, 90), section.key, owner, rows)
        for answer in section.answers if section.limits_each else ():
            text, owner = handed_in(answer, pending=True), owner_of(section, answer)
            yield from _over(text, section.limits_each, answer.rows[0], answer.requirement, owner, answer.rows)


def _over(
    text: str, limits: tuple[Limit, ...], name: str, key: str, owner: str, rows: tuple[str, ...]
) -> Iterator[Finding]:
    for length in (count(text, limit) for limit in limits):
        if length.over:
            excess = round(length.used - length.limit.most, 1)
            yield Finding(
                check=OVER_LIMIT,
                version=content_hash(OVER_LIMIT, key, length.limit.model_dump(), text),
                subject=rows[0],
                message=f"{name} is over its limit, at {length}.",
                owner=owner,
                next_action=f"Shorten it by {excess:,g} {length.limit.unit.removesuffix('s' * (excess == 1))}.",
                remedy=Remedy.ACCEPT_RISK,
                rows=rows,
            )


def criteria_answered(dossier: Dossier) -> Iterator[Finding]:
    """The price is marked on the pricing sheet, which the board and the checks on prices look after."""
    scored: dict[str, list[Section]] = {}
    priced = _has_a_price(dossier)
    for section in dossier.draft.sections:
        if section.criterion and section.kind is not SectionKind.PRICE and not (priced and _is_on_price(section)):
            scored.setdefault(section.criterion, []).append(section)
    for criterion, sections in scored.items():
        answers = [answer for section in sections for answer in section.answers]
        if not any(answer.accepted_by and answer.sentences for answer in answers):
            worth = f", worth {sections[0].weighting}," if sections[0].weighting else ""
            yield Finding(
                check=EMPTY_CRITERION,
                version=content_hash(EMPTY_CRITERION, criterion, sections[0].weighting),
                subject=answers[0].rows[0] if answers else sections[0].title,
                message=f"The criterion “{criterion}”{worth} has no accepted answer for the buyer to mark.",
                owner=sections[0].owner or sections[0].part.label,
                next_action=_PRICE_IT if _is_on_price(sections[0]) else "Write its answer, and have it accepted.",
                remedy=Remedy.ACCEPT_RISK,
                rows=tuple(row for answer in answers for row in answer.rows),
            )


def _is_on_price(section: Section) -> bool:
    return section.kind is not SectionKind.QUESTION and volume_of(section.criterion) is Volume.PRICE


def _has_a_price(dossier: Dossier) -> bool:
    """It was worked out here, typed into the buyer's form, or attached as a file."""
    typed = any(entry.slot.price for form in dossier.buyers_files.forms for entry in form.filled)
    attached = any(item.handed_in and item.volume is Volume.PRICE for item in dossier.hand_in.deliverables)
    return bool(dossier.costing.price) or typed or attached


def descriptions_written(dossier: Dossier) -> Iterator[Finding]:
    """A row that asks for a description can be accepted as a point to cover. Its section must then have some text."""
    for section in dossier.draft.sections:
        if any(answer.written for answer in section.answers):
            continue
        silent = [dossier.writing.by_id[a.rows[0]] for a in section.answers if a.accepted_by and not a.sentences]
        if asking := [row for row in silent if asks_to_be_told(row)]:
            yield Finding(
                check=UNWRITTEN,
                version=content_hash(UNWRITTEN, [row.version for row in asking]),
                subject=asking[0].id,
                message=(
                    f"Nothing is written in {quoted(section.title, 90)}, where the buyer asks for a description "
                    f"({some_of([row.id for row in asking])}): {quoted(asking[0].wording, 160)}"
                ),
                owner=section.owner,
                next_action="Write the section, and have it accepted.",
                remedy=Remedy.ACCEPT_GAPS,
                rows=tuple(row.id for row in asking),
            )


def answers_stand_alone(dossier: Dossier) -> Iterator[Finding]:
    rule = next((item for item in dossier.writing.tender.about(Topic.SUBMISSION) if item.label == MARKED_ALONE), None)
    if rule is None:
        return
    for piece in pieces(dossier):
        if not (piece.answer and piece.answer.written):
            continue
        for line in piece.lines:
            if points_elsewhere(line, f"{piece.answer.ref} {piece.asked[:20]}"):
                yield Finding(
                    check=CROSS_REFERENCE,
                    version=content_hash(CROSS_REFERENCE, piece.key, line),
                    subject=piece.subject,
                    message=f"{piece.name} points to another answer: “{line}” The tender says: “{rule.value}”",
                    owner=piece.owner,
                    next_action="Repeat the point in this answer, which is marked by itself.",
                    remedy=Remedy.OVERRULE,
                    rows=piece.rows,
                )


def points_elsewhere(sentence: str, own_name: str = "") -> bool:
    numbered, unnumbered = _pointers()
    if found := numbered.search(sentence):
        return found[1].lower() not in re.findall(r"\d+(?:\.\d+)*[a-z]?", own_name.lower())
    return bool(unnumbered.search(sentence))


@cache
def _pointers() -> tuple[re.Pattern[str], re.Pattern[str]]:
    """A number counts only as an answer's or after a pointer, since Q3 may be a quarter and section 4 the buyer's."""
    any_of = {label: f"(?:{'|'.join(listed)})" for label, listed in cues("cross_references", "compliance").items()}
    answer, points = any_of["answer"], any_of["points"]
    leads = (
        "question|method statement",
        rf"{answer} (?:to|for|at|under)(?: question| section)?(?= q?\d)",
        rf"{points}(?: \w+){{0,2}} (?:section|answer|response|(?=q\d))",
    )
    number = r"(\d+(?:\.\d+)*[a-z]?|one|two|three|four|five)"
    not_ours = rf"(?!\.\d|%| (?:of (?:the|your)|20\d\d|{any_of['not_a_place']})\b)"
    unnumbered = (
        rf"{any_of['other']} (?:answers?|sections?)|(?:our|the) {any_of['other']} (?:responses?|question)",
        r"(?:the|our) (?:answers?|responses?) above",
        rf"{points}(?: \w+)? our method statement",
        "elsewhere in (?:this|our)",
        rf"{points}(?: \w+)? our (?:[\w-]+ ){{0,4}}(?:answer|section)",
        rf"{points}(?: \w+)? our {answer} (?:to|on|about)",
    )
    return (
        re.compile(rf"\b(?:{'|'.join(leads)}) ?q?{number}\b{not_ours}", re.IGNORECASE),
        re.compile(rf"\b(?:{'|'.join(unnumbered)})\b", re.IGNORECASE),
    )
