"""The rule drafter: a section's starting draft, from nothing but its brief.

It gathers every sentence that it could use, takes the most telling until the limit is reached, and sets them out as
an answer: an opening, what the firm will do, and then what shows that it can.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from workbench.errors import NotAllowed
from workbench.language.vocabulary import entries
from workbench.library.terms import terms
from workbench.phrases import shorten
from workbench.response.builds.draft import SectionKind, Sentence, Voice
from workbench.response.builds.handed_in import BULLET, SENTENCES_A_PARAGRAPH, count, grouped
from workbench.response.drafter.material import Material, Offer, Place
from workbench.response.drafter.phrasing import direct_answer
from workbench.response.drafter.voice import point_of
from workbench.response.sections.briefs import Requirement, SectionBrief
from workbench.response.sections.marks import unmarked
from workbench.response.sections.returns import Author, SectionReturn, return_of
from workbench.tender.rows import Kind

DRAFTER = Author(agent="drafter")
ROOM = 0.95  # of a limit, so that a longer value of a fact still fits
REPEATED = 0.75  # the share of a sentence's terms that another has said already
MOST_QUESTIONS = 25
LONGEST_GAP = 110  # characters; the gate knows a gap of up to 120


def compose(brief: SectionBrief, *, gaps: bool = False) -> SectionReturn:
    """Its draft is empty where the brief holds nothing to say.

    With `gaps`, it goes on to a paragraph for each point that is left, for a person to fill. The gate blocks on those.
    """
    if brief.kind is SectionKind.SUMMARY:
        raise NotAllowed("A person writes the executive summary, so there is no starting draft for it.")
    if brief.kind is SectionKind.PRICE:
        raise NotAllowed("The price narrative is written when the bid is priced. Price it, or write your own.")
    if brief.kind is SectionKind.ASSUMPTIONS:
        return return_of("\n".join(_statements(brief)), author=DRAFTER)
    material = Material(brief)
    chosen = _chosen(brief, material.offers())
    if all(offer.place is Place.OPENING for offer in chosen):
        chosen = []
    answered = {row for offer in chosen for row in offer.rows}
    left = [asked for asked in material.parts if asked.id not in answered and _is_a_point(asked, brief)] * gaps
    if brief.kind is SectionKind.QUESTION:
        rows = None
    else:  # a workbook's row has a cell of its own, and a knock-out its own proof
        spoken = [asked for asked in brief.requirements if asked.id in answered or asked in left]
        rows = [asked.id for asked in spoken if asked.kind not in (Kind.WORKBOOK_ROW, Kind.KNOCKOUT)]
    questions = list(_open_questions(brief, material, answered))[:MOST_QUESTIONS]
    said = _set_out(chosen)
    draft = "\n\n".join(filter(None, [said, *(_gap(asked, said) for asked in left)]))
    return return_of(draft, rows=rows, questions=questions, author=DRAFTER)


def _is_a_point(asked: Requirement, brief: SectionBrief) -> bool:
    """Not the question's title, a rule on its form, or the words that open its list."""
    announces = asked.text.endswith(":") or " the following sections " in asked.text
    opens = announces or any(other.lead_in == asked.text for other in brief.requirements)
    titles = asked.text == brief.title and len(brief.requirements) > 1
    return asked.kind is not Kind.SUBMISSION_RULE and not titles and not opens


def _gap(asked: Requirement, said: str) -> str:
    if (promise := direct_answer(asked.text)) and promise not in said:
        return f"{promise}. [Write how.]"
    point = point_of(asked.text).replace("[", "(").replace("]", ")").removesuffix(" and").rstrip(".;,?")
    # One sentence, so that the checks see both of its brackets.
    return f"[Write: {shorten(re.sub(r'[.?!] ', '; ', point), LONGEST_GAP)}]"


def _chosen(brief: SectionBrief, offers: Sequence[Offer]) -> list[Offer]:
    facts = {fact.key: fact for fact in brief.facts}
    chosen: list[Offer] = []
    said: list[frozenset[str]] = []
    for offer in sorted(offers, key=lambda offer: -offer.worth):
        words = frozenset(terms(offer.plain))
        if not offer.whole and any(len(words & earlier) >= REPEATED * len(words) for earlier in said):
            continue
        text = unmarked(_set_out([*chosen, offer]), facts) if brief.limits else ""
        if all(count(text, limit).used <= ROOM * limit.most for limit in brief.limits):
            chosen.append(offer)
            said += [words] * (offer.place is not Place.OPENING)
    return chosen


def _set_out(offers: Sequence[Offer]) -> str:
    paragraphs: list[list[str]] = []
    ordered = sorted(offers, key=lambda offer: (offer.place, offer.paragraph, offer.position))
    for (place, _), run in groupby(ordered, key=lambda offer: (offer.place, offer.paragraph)):
        sentences = [Sentence(text=offer.text, voice=Voice.NARRATIVE) for offer in run]
        parts = [sentences] if place is Place.REUSED else grouped(sentences)
        for part in ([sentence.text for sentence in part] for part in parts):
            if place is not Place.REUSED and paragraphs and _runs_on(paragraphs[-1], part, place):
                paragraphs[-1] += part
            else:
                paragraphs.append(part)
    return "\n\n".join(map(" ".join, paragraphs)).replace(f"\n\n{BULLET}", f"\n{BULLET}")


def _runs_on(paragraph: Sequence[str], following: Sequence[str], place: Place) -> bool:
    """Facts complete the opening, and a sentence is not left to stand as a paragraph of its own."""
    listed = any(text.startswith(BULLET) or text.endswith(":") for text in (paragraph[-1], following[0]))
    lone = min(len(paragraph), len(following)) == 1 and len(paragraph) + len(following) <= SENTENCES_A_PARAGRAPH + 1
    return not listed and (place is Place.FACTS or (lone and place is not Place.EXPERIENCE))


def _statements(brief: SectionBrief) -> Iterator[str]:
    for kind, opening in entries("statement_openings", "writing").items():
        if listed := [f"{BULLET}[fact:{fact.key}]" for fact in brief.facts if fact.kind == kind]:
            yield from (opening, *listed)


def _open_questions(brief: SectionBrief, material: Material, answered: set[str]) -> Iterator[str]:
    if waiting := material.unusable():
        yield f"These records would help, but are not approved and current: {', '.join(waiting[:8])}."
    if material.parts and (titles := material.further_reading()):
        yield f"These approved records are on this subject, and may have more to say: {', '.join(titles[:8])}."
    for reused in brief.reusable:
        dropped = (
            f" {reused.left_out} of its sentences no longer hold or name another client." if reused.left_out else ""
        )
        yield f"Does the answer reused from {reused.source} fit this buyer?{dropped}"
    for asked in brief.requirements:
        is_open = asked in material.parts or (asked.needs_proof and not asked.commitment)
        if is_open and asked.id not in answered and _is_a_point(asked, brief):
            yield f"Nothing approved or accepted answers {asked.id}: {shorten(asked.text, 200)}"
    if brief.win_themes and brief.kind is SectionKind.QUESTION and not material.theme():
        yield "None of the win themes is worked in. Does one belong here?"
