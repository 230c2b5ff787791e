"""A section as a Word file for its writer: the brief, the text with its marks, and what it may cite."""

import re
from collections.abc import Iterator, Mapping

from workbench.documents.word.revisions import Revised
from workbench.exports.proposal.content import Block, Column, Line, Paragraph, Style, Table
from workbench.exports.proposal.layout import ACCENT, GREY, TINT
from workbench.exports.round_trip.ticket import CLOSING, OPENING, Ticket, digest, parted
from workbench.exports.word import markup
from workbench.exports.word.paper import Paper
from workbench.phrases import shorten
from workbench.response.builds.handed_in import count
from workbench.response.facts.register import fact_key
from workbench.response.sections.briefs import SectionBrief
from workbench.response.sections.marks import unmarked

MOST_PASSAGES = 3  # of each record
_MARK = re.compile(r"(\[(?:evidence|fact):[^\[\]\n]{1,200}\])", re.IGNORECASE)
_SHADED = f'<w:shd w:val="clear" w:color="auto" w:fill="{TINT}"/>'
_HOW = (
    "The marks in square brackets tie the text to its evidence and to the bid's facts. Keep each with its sentence, "
    "and copy others from the tables at the end. The buyer never sees them. Track changes and comment as you like."
)


def section_file(brief: SectionBrief, tender: str, text: str, revision: int) -> bytes:
    ticket = Ticket(brief.key, revision, digest(brief.bid), digest(text), digest(""))
    _, _, outside = parted("", Revised("", _written(brief, tender, text, ticket)).text())
    return _written(brief, tender, text, ticket._replace(brief=digest(outside)))


def _written(brief: SectionBrief, tender: str, text: str, ticket: Ticket) -> bytes:
    paper, facts = Paper(brief.title, tender, brief.firm, "Internal: a writer's copy"), shown_values(brief)
    for block in _brief(brief, text):
        paper.add_block(block)
    paper.add_runs(_notice(OPENING) + markup.run(f"\n{ticket}", markup.coloured(GREY) + markup.sized(7)), _SHADED)
    for line in text.split("\n"):
        pieces = enumerate(_MARK.split(line))
        runs = (_mark(piece, facts) if at % 2 else markup.run(piece) for at, piece in pieces)
        paper.add_runs("".join(runs), markup.direction(line))
    paper.add_runs(_notice(CLOSING), _SHADED)
    for block in _sources(brief):
        paper.add_block(block)
    return paper.saved()


def shown_values(brief: SectionBrief) -> dict[str, str]:
    """Each fact's value as its mark shows it, so that a sentence can be read."""
    return {fact.key: shorten(fact.value, 150).replace("[", "(").replace("]", ")") for fact in brief.facts}


def _mark(mark: str, facts: Mapping[str, str]) -> str:
    kind, _, name = mark[1:-1].partition(":")
    value = facts.get(fact_key(name)) if kind.casefold() == "fact" else None
    return markup.run(f"{mark[:-1]} = {value}]" if value else mark, markup.coloured(ACCENT) + _SHADED)


def _notice(words: str) -> str:
    return markup.run(words, markup.BOLD + markup.coloured(ACCENT) + markup.sized(9))


def _brief(brief: SectionBrief, text: str) -> Iterator[Block]:
    said = unmarked(text, {fact.key: fact for fact in brief.facts})
    particulars = {
        "Owner": [brief.owner],
        "Scored": [f"{brief.criterion}, {brief.weighting}"] if brief.criterion else [],
        "Limit": [
            *(f"{one.most:,g} {one.unit}, not counting marks. As sent: {count(said, one)}." for one in brief.limits),
            *(f"{one.most:,g} {one.unit} for each answer" for one in brief.limits_each),
        ],
        "Theme": brief.win_themes,
    }
    for label, lines in particulars.items():
        yield from (Paragraph(text=line, style=Style.CLAUSE, label=label) for line in lines)
    if brief.requirements:
        yield Paragraph(text="What the buyer asks", style=Style.SUBHEADING)
    yield from (Paragraph(text=f"{r.clause}  {r.wording}".strip(), style=Style.QUESTION) for r in brief.requirements)
    yield Paragraph(text="Your text", style=Style.SUBHEADING)
    yield Paragraph(text=_HOW, style=Style.NOTE)


def _sources(brief: SectionBrief) -> Iterator[Block]:
    records: dict[str, list[str]] = {}
    for passage in brief.evidence:
        title = passage.title + ("" if passage.usable else " (not approved and current)")
        records.setdefault(f"[evidence:{passage.evidence_id}]", [title]).append(shorten(passage.text, 400))
    facts = {f"[fact:{fact.key}]": [f"{fact.label}: {fact.value}"] for fact in brief.facts}
    for heading, listed in (("Evidence that it may cite", records), ("The bid's facts", facts)):
        lines = [Line(cells=(mark, "\n".join(said[: MOST_PASSAGES + 1]))) for mark, said in listed.items()]
        if lines:
            yield Paragraph(text=heading, style=Style.SUBHEADING)
            yield Table(
                columns=(Column(heading="Mark", share=35), Column(heading="Says", share=65)), lines=tuple(lines)
            )
