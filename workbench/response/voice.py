"""The firm's voice: promises made from the buyer's sentences."""

import re
import tomllib
from functools import cache, lru_cache

from workbench.resources import DATA
from workbench.tender.register import PackRow
from workbench.tender.rows import Kind

_LIST_ENDING = re.compile(r"(?:[;,] ?(?:and|or|and/or)|[.;,:])$")
_ANY_OPENING = "We will meet this requirement"
_OPENINGS = {
    Kind.CONTRACT_TERM: "We accept this term",
    Kind.DECLARATION: "We confirm this",
    Kind.KNOCKOUT: "We meet this condition",
}
_PLURALS = {
    _ANY_OPENING: "We will meet these requirements",
    _OPENINGS[Kind.CONTRACT_TERM]: "We accept these terms",
    _OPENINGS[Kind.DECLARATION]: "We confirm the following",
    _OPENINGS[Kind.KNOCKOUT]: "We meet these conditions",
}


def plural_opening(opening: str) -> str:
    """The same words, to open a list."""
    ours, colon, theirs = opening.partition(": ")
    return _PLURALS.get(ours, ours) + colon + theirs


def commitment(row: PackRow) -> str | None:
    """The firm's sentence for an accepted row. Where turning it round could change its sense, it is repeated.

    A rule about the tender itself, such as "late tenders will be rejected", has no sentence. Nor has a request for a
    description, which only written words can answer.
    """
    if not is_spoken_to(row) or asks_to_be_told(row):
        return None
    wording = _LIST_ENDING.sub("", as_quoted(row))
    turned = None if row.kind in (Kind.CONTRACT_TERM, Kind.DECLARATION) or is_fragment(row) else _turned(wording)
    stop = ":" if row.text.endswith(":") else "."  # words that open a list are no sentence without it
    return f"{turned or f'{_OPENINGS.get(row.kind, _ANY_OPENING)}: {wording}'}{stop}"


def as_quoted(row: PackRow) -> str:
    """The buyer's words as a reader needs them: a label is set off from its line, and so is each cell of a table."""
    label = f"{row.lead_in}:" if row.lead_in[-1:].isalnum() else row.lead_in
    return f"{label} {row.text}".strip().replace(". | ", "; ").replace(" | ", "; ")


def is_fragment(row: PackRow) -> bool:
    """A line of a table, say. It makes sense only as the buyer's, and never as a sentence of the firm's."""
    obliges = any(_patterns()[cue].search(row.wording) for cue in ("duty", "binds"))
    unfinished = row.text[:1].isupper() and row.text[-1:].isalnum() and not obliges
    after_a_sentence = ". " in f"{row.lead_in} " and not row.lead_in.endswith(":")
    return " | " in row.text or after_a_sentence or (unfinished and not row.lead_in.endswith(":"))


def is_spoken_to(row: PackRow) -> bool:
    """Whether the response says anything to this row. A rule of the competition is kept, not answered."""
    if row.kind is Kind.KNOCKOUT and not row.needs_proof:
        return row.topic != "submission" and bool(_patterns()["binds"].search(row.wording))
    return row.kind is not Kind.SUBMISSION_RULE


def asks_to_be_told(row: PackRow) -> bool:
    """ "Describe your approach", or a point that an answer should cover."""
    answerable = row.kind in (Kind.QUESTION, Kind.WORKBOOK_ROW, Kind.DUTY)
    return answerable and _tell_us(row.wording, row.kind is Kind.QUESTION)


@lru_cache(maxsize=50_000)
def _tell_us(wording: str, is_a_question: bool) -> bool:
    """A duty may be to explain things during the contract, so only a question's "shall explain" counts."""
    return any(_patterns()[cue].search(wording) for cue in ("order", *["question"] * is_a_question))


def _turned(wording: str) -> str | None:
    patterns = _patterns()
    if patterns["states"].search(wording):
        return None
    ours, duties = patterns["duty"].subn(lambda duty: "we will" if duty.start() else "We will", wording, count=1)
    if duties and patterns["pronoun"].search(ours):
        return None
    ours, bonds = patterns["binds"].subn("will", ours) if not duties else (ours, 0)
    ours = patterns["possessive"].sub(lambda name: "our" if name.start() else "Our", ours)
    ours = patterns["staff"].sub(lambda name: "our" if name.start() else "Our", ours)
    ours = patterns["object"].sub(r"\1 us", ours)
    unchanged_sense = duties + bonds == 1 and not ours.startswith("will") and not patterns["left_over"].search(ours)
    return ours if unchanged_sense else None


@cache
def _patterns() -> dict[str, re.Pattern[str]]:
    table = tomllib.loads((DATA / "reference" / "drafting.toml").read_text(encoding="utf-8"))
    words = {name: "(?:" + "|".join(sorted(listed, key=len, reverse=True)) + r")\b" for name, listed in table.items()}
    bidder = words["bidder"].removesuffix(r"\b") + r"s?\b"
    party = rf"(?:{words['bidder_adjectives']} )?{bidder}"
    sources = {
        "duty": rf"(?:^|(?<=, ))(?:(?:the|each|all) )?{party} {words['obliges']}",
        "binds": rf"\b{words['binds']}(?<!\bto)|\b{words['binds']}(?<=to)(?= be\b)",
        "states": rf"\b{party} {words['obliges']} {words['states']}",
        "order": rf"^(?:(?:please|briefly|also|\w+,) ){{0,2}}{words['tell_us']}",
        "question": (
            rf"(?:^|: )how\b|\b(?:please|{words['obliges']}) {words['tell_us']}"
            rf"|\b{words['answers']} {words['obliges']} {words['covers']}"
        ),
        "pronoun": r"\b(?:its|itself|their|they|themselves|it(?= \w))\b",
        "staff": rf"\b(?:the )?{party}(?= {words['staff']})",
        "possessive": rf"\bthe {party}['’]s\b",
        "object": rf"\b({words['prepositions']}) the {party}(?=[,.;:]| (?:and|or|in|to|within|under)\b|$)",
        "left_over": rf"\b(?:{bidder}|shall|must|you|your)\b",
    }
    return {name: re.compile(source, re.IGNORECASE) for name, source in sources.items()}
