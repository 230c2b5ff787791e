"""Sorting the register's rows under the buyer's headings, with each scored question and its parts set apart."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from workbench.documents.blocks import Place
from workbench.phrases import shorten
from workbench.response.builds.draft import SectionKind
from workbench.response.rows.standing import RegisterRow
from workbench.tender.brief.items import Brief, BriefItem, Topic, Unit
from workbench.tender.rows import Kind, Strength

NO_SECTION = "General"
LONGEST_TITLE = 80

_QUESTION_NUMBER = re.compile(r"(?i)(?:question|qn?|aq|tq|mq)[ .]?(\d{1,3}(?:\.\d{1,3})*[a-z]?)\b")
_NUMBERING = re.compile(r"^(?:(?i:section|sec\.|part) [\w.]{1,6}|[A-Z]?\.?\d[\d.]{0,12})[.:)]? +(?=\w)")
_CLAUSE_NUMBER = re.compile(r"(?:[A-Z]{1,3}[.-]?)?\d{1,3}(?:\.\d{1,3})*(?=[.:)]?(?: |$))")


@dataclass
class Group:
    title: str
    kind: SectionKind = SectionKind.REQUIREMENTS
    label: str = ""  # a question's number, as `number_of` spells it
    rows: list[RegisterRow] = field(default_factory=list)


def number_of(text: str) -> str:
    """The number that opens a title or a reference: "Question 2" and "Q2" both give "q2"."""
    if question := _QUESTION_NUMBER.match(text):
        return f"q{question[1].lower()}"
    clause = _CLAUSE_NUMBER.match(text)
    return clause[0].lower() if clause else ""


def unnumbered(title: str) -> str:
    return _NUMBERING.sub("", title)


def line_of(file: str, place: Place) -> tuple[str, str | None, int]:
    """A block of a document, or a whole row of a sheet."""
    cell = re.search(r"\d+", place.address or "")
    return file, place.sheet, int(cell[0]) if cell else place.block


def scoring_items(brief: Brief) -> list[BriefItem]:
    """The weighted criteria, and the limits on text."""
    criteria = [item for item in brief.about(Topic.CRITERION) if item.weight is not None]
    return criteria + [item for item in brief.about(Topic.LIMIT) if item.limit and item.limit.unit != Unit.MEGABYTES]


def grouped_rows(rows: Sequence[RegisterRow], brief: Brief) -> list[Group]:
    items = scoring_items(brief)
    names = {number: item.label for item in reversed(items) if (number := number_of(item.label))}
    limited = {line_of(source.file, source.place) for item in items if item.limit for source in item.sources}
    groups: dict[tuple[str, ...], Group] = {}
    question: Group | None = None
    for row in rows:
        heading = row.section or NO_SECTION
        if question is None or not _continues(question, row):
            question = None
            if _opens_a_question(row, names, limited):
                number = _own_number(row)
                question = groups.setdefault(
                    (row.file, heading, number or row.id),
                    Group(_title(row, number, names), SectionKind.QUESTION, number),
                )
        # A rule of the competition that stands among the questions is not part of an answer.
        group = question if question and row.kind is not Kind.SUBMISSION_RULE else None
        (group or groups.setdefault((heading,), Group(heading))).rows.append(row)
    return list(groups.values())


def _own_number(row: RegisterRow) -> str:
    if not row.lead_in and _QUESTION_NUMBER.match(row.text):
        return number_of(row.text)
    return number_of(row.ref.partition("(")[0]) or (number_of(row.section) if _is_headed(row) else "")


def _is_headed(row: RegisterRow) -> bool:
    return bool(_QUESTION_NUMBER.match(row.section))


def _opens_a_question(row: RegisterRow, names: dict[str, str], limited: set[tuple[str, str | None, int]]) -> bool:
    if row.kind is not Kind.QUESTION:
        return False
    number = _own_number(row)
    scored = row.strength is Strength.SCORED or (number.startswith("q") and number in names)
    return scored or line_of(row.file, row.place) in limited


def _continues(question: Group, row: RegisterRow) -> bool:
    """A numbered question runs until the next number. Any other keeps just its own paragraph and its list."""
    first, last = question.rows[0], question.rows[-1]
    if (row.file, row.section) != (first.file, first.section):
        return False
    number = _own_number(row)
    if question.label and number:
        return number == question.label or (number.startswith(f"{question.label}.") and row.kind is not Kind.QUESTION)
    if question.label:
        return True
    return line_of(row.file, row.place) == line_of(last.file, last.place) or bool(row.lead_in and not number)


def _title(row: RegisterRow, number: str, names: dict[str, str]) -> str:
    if number and number == number_of(row.section):
        return row.section
    if number in names and _QUESTION_NUMBER.sub("", names[number], count=1).strip(number + " .:"):
        return names[number].partition(" (")[0]
    opening = "" if number_of(row.text) == number else row.ref
    return shorten(f"{opening} {row.wording}", LONGEST_TITLE)
