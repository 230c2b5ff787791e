"""The firm's voice: promises made from the buyer's sentences."""

import re
from functools import cache, lru_cache

from workbench.language.vocabulary import section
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
    wording = _LIST_ENDING.sub("", as_quoted(row).rstrip("*"))
    turned = None if row.kind in (Kind.CONTRACT_TERM, Kind.DECLARATION) or is_fragment(row) else _turned(wording)
    # Words that open a list are no sentence without it.
    stop = ":" if row.text.endswith(":") else "" if wording.endswith("?") else "."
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
    """It asks for a description, or is a point that an answer should cover or a box to fill in."""
    answerable = row.kind in (Kind.QUESTION, Kind.WORKBOOK_ROW, Kind.DUTY)
    return answerable and _tell_us(row.wording, row.text, row.kind)


def point_of(question: str) -> str:
    """What is to be written about, without "The Bidder's proposal shall describe"."""
    asking = _patterns()["asking"].match(question)
    return question[asking.end() :] if asking else question


def is_quoted(promise: str) -> bool:
    """Whether a commitment repeats the buyer's words, as they could not be turned."""
    return promise.partition(": ")[0] in _PLURALS


@lru_cache(maxsize=50_000)
def _tell_us(wording: str, text: str, kind: Kind) -> bool:
    """A duty may be to explain things during the contract, so it counts only where it speaks of the bid."""
    patterns = _patterns()
    if patterns["order"].search(wording) or patterns["in_the_bid"].search(wording):
        return True
    if kind is Kind.WORKBOOK_ROW:
        return bool(patterns["field"].fullmatch(text))
    if kind is not Kind.QUESTION:
        return False
    is_a_point = "?" not in text and not patterns["obliges"].search(text)
    return is_a_point or bool(patterns["question"].search(wording))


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
    unchanged_sense = duties + bonds == 1 and not patterns["left_over"].search(ours)
    has_a_subject = not ours.startswith("will") and ": will " not in ours
    return ours if unchanged_sense and has_a_subject else None


@cache
def _patterns() -> dict[str, re.Pattern[str]]:
    turning = section("turning", "writing")
    table = turning | {"bidder": section("prose", "writing")["bidders"] + turning["also_bidders"]}
    words = {name: "(?:" + "|".join(sorted(listed, key=len, reverse=True)) + r")\b" for name, listed in table.items()}
    bidder = words["bidder"].removesuffix(r"\b") + r"s?\b"
    tell = f"(?:{words['tell_us']}|{words['give_us']})"
    in_the_bid = rf"(?:in|as part of) (?:its|their|your) {words['answers']}"
    party = rf"(?:{words['bidder_adjectives']} )?{bidder}"
    sources = {
        "duty": rf"(?:^|(?<=, ))(?:(?:the|each|all) )?{party} {words['obliges']}",
        "binds": rf"\b{words['binds']}(?<!\bto)|\b{words['binds']}(?<=to)(?= be\b)",
        "states": rf"\b{party} {words['obliges']} {words['states']}",
        "order": rf"^(?:(?:please|briefly|also|\w+,) ){{0,2}}{words['tell_us']}",
        "obliges": rf"\b{words['obliges']}",
        "question": (
            rf"(?:^|: )how\b|\b(?:please|{words['obliges']}) {words['tell_us']}"
            rf"|\b{words['answers']} {words['obliges']} {tell}"
        ),
        "in_the_bid": (
            rf"\b(?:your|{bidder}['’]s) {words['answers']} {words['obliges']} {words['tell_us']}"
            rf"|\b{words['obliges']} {tell}[^.]{{0,120}} {in_the_bid}"
        ),
        "field": rf"(?:(?:{bidder}|{words['labels']}) ){{0,5}}{words['fields']}[:*]*",
        "asking": rf"(?:[^.:]{{0,50}} {words['obliges']} |please )?{tell} (?:{in_the_bid} )?(?=\w)(?!of |and |or )",
        "pronoun": rf"\b(?:{words['third_person']}|it(?= \w))",
        "staff": rf"\b(?:the )?{party}(?= {words['staff']})",
        "possessive": rf"\bthe {party}['’]s\b",
        "object": rf"\b({words['prepositions']}) the {party}(?=[,.;:]| (?:and|or|in|to|within|under)\b|$)",
        "left_over": rf"\b(?:{bidder}|shall|must|you|your)\b",
    }
    return {name: re.compile(source, re.IGNORECASE) for name, source in sources.items()}
