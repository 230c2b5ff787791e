"""Decide what goes in each place of a form, from the bid's rows, answers and facts and from people's choices."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from decimal import Decimal
from functools import cached_property

from workbench.documents.forms.workbook import too_long
from workbench.response.builds.draft import Answer, Draft, Section
from workbench.response.builds.handed_in import count, handed_in
from workbench.response.facts.register import Fact
from workbench.response.forms import codes
from workbench.response.forms.choices import Choice
from workbench.response.forms.cues import FIRM
from workbench.response.forms.entries import Entry, Why
from workbench.response.forms.slots import Holds, Mapping, Slot, Takes
from workbench.response.forms.survey import Places, names_left
from workbench.response.rows.standing import RegisterRow, Status
from workbench.tender.prose.cues import words_of
from workbench.tender.rows import Kind
from workbench.values import bytes_hash

_NO_CHOICE = Choice()


class Material:
    """What a bid has to put in its forms."""

    def __init__(self, rows: Sequence[RegisterRow], draft: Draft, facts: Sequence[Fact], firm: str) -> None:
        self.rows = rows
        self.draft = draft
        self.firm = firm
        self._words: dict[str, str] = {}
        self.facts = {fact.key: fact.value for fact in facts} | ({FIRM: firm} if firm else {})

    @cached_property
    def answers(self) -> dict[str, Answer]:
        return {row: answer for answer in self.draft.answers() for row in answer.rows}

    @cached_property
    def by_version(self) -> dict[str, RegisterRow]:
        return {row.version: row for row in reversed(self.rows)}

    @cached_property
    def _open(self) -> set[str]:
        return {row.id for row in self.rows if row.status is not Status.COMPLIANT}

    def approved(self, answer: Answer) -> bool:
        """Accepted, and not since undone by what it rests on."""
        return bool(answer.accepted_by) and self._open.isdisjoint(answer.rows)

    def words(self, rows: Sequence[RegisterRow]) -> str:
        """The approved answers to these rows, each once."""
        answers = (self.answers[row.id] for row in rows if row.id in self.answers)
        return "\n".join(filter(None, dict.fromkeys(map(self._words_of, answers))))

    def _words_of(self, answer: Answer) -> str:
        if (name := answer.rows[0]) not in self._words:
            self._words[name] = handed_in(answer) if self.approved(answer) else ""
        return self._words[name]

    def section_words(self, section: Section) -> str:
        return handed_in(section.model_copy(update={"answers": tuple(filter(self.approved, section.answers))}))

    def section_for(self, label: str) -> Section | None:
        """The section that names a box's form, as "4.4 Our team (Form B)" does "Form B: Team"; or shares its title."""
        form, _, title = re.sub(r" [–—-] |: ", "\0", label).rpartition("\0")
        named, titled = f" {' '.join(words_of(form))} ", _naming(title)
        asking = {row.id for row in self.rows if row.kind is not Kind.SUBMISSION_RULE}

        def fit(section: Section) -> tuple[bool, bool]:
            own = section.title.rpartition(" › ")[2]
            names_it = " " in named.strip() and named in f" {' '.join(words_of(own))} "
            return names_it, bool(titled) and _naming(own.partition("(")[0]) == titled

        answering = [s for s in self.draft.sections if any(a.written or a.rows[0] in asking for a in s.answers)]
        return max((section for section in answering if any(fit(section))), key=fit, default=None)


def _naming(title: str) -> list[str]:
    return [word for word in words_of(title) if word.isalpha() and word not in ("sec", "section", "and", "the")]


def entries(
    places: Places, mapping: Mapping, file: str, first_issue: str, material: Material, chosen: dict[str, Choice]
) -> Iterator[Entry]:
    filler = _Filler(mapping, material)
    asking: dict[int, list[RegisterRow]] = defaultdict(list)
    for row in material.rows:
        if row.file == file:
            asking[row.place.block].append(row)

    made: dict[str, Entry] = {}
    rival = bool(names_left(places.slots, material.firm))
    for slot in places.slots:
        rows = [row for block in slot.blocks for row in asking.get(block, ())]
        # How to answer is no part of the answer, unless a line to confirm says nothing else.
        rows = [row for row in rows if row.kind is not Kind.SUBMISSION_RULE] or (
            [] if slot.takes is Takes.ANSWER else rows
        )
        asked = [slot.takes, *(row.version for row in rows), *slot.options, *filter(None, [slot.heading])]
        key = bytes_hash("\n".join(asked if rows else [first_issue, places.keys[slot.id]]).encode())
        entry = made[slot.id] = filler.entry(slot, key, chosen.get(key, _NO_CHOICE), rows, made.get(slot.explains))
        if entry.why is Why.NOT_GIVEN and (amounts := [made[one].value for one in slot.adds if made[one].value]):
            entry = entry.model_copy(update={"why": Why.ADDED_UP, "value": f"{sum(map(Decimal, amounts)):f}"})
        passed_over = entry.why in (Why.NO_ROW, Why.UNUSED)
        if rival and passed_over and slot.holds is Holds.STRANGERS and not (slot.barred or entry.choice):
            yield entry.model_copy(update={"why": Why.UNAPPROVED})  # so that what the rival wrote there goes too
            continue
        # A heading that runs across a table of requirements is not worth listing.
        may_be_a_row = not slot.heading and (len(slot.blocks) > 2 or slot.holds is Holds.BUYERS)
        if rows or not (slot.spot and slot.blocks) or may_be_a_row:
            yield entry


class _Filler:
    def __init__(self, mapping: Mapping, material: Material) -> None:
        self._codes = {code.value: code for code in mapping.codes}
        self._material = material

    def entry(self, slot: Slot, key: str, choice: Choice, rows: Sequence[RegisterRow], code: Entry | None) -> Entry:
        material = self._material
        if choice.rows:
            rows = [material.by_version[version] for version in choice.rows if version in material.by_version]
        status = codes.weakest([row.status for row in rows]) if rows else None
        allowed, section = slot.options, self._section(slot, choice, rows)
        if slot.takes is Takes.CODE and status:
            why, value, allowed = self._code(slot, choice, rows, status)
        elif slot.heading and status:
            allowed = codes.allowed_beside(slot.options, status)
            why, value = self._beside(slot, choice, rows, allowed)
        elif section:
            value = material.section_words(section)
            why = Why.ANSWERED if value else Why.UNAPPROVED
        else:
            why, value = self._text(slot, choice, rows, code)
        if untouched := _untouched(slot, choice, rows):
            why, value = untouched, ""
        if slot.spot and len(value) > 16_000 and too_long(value):
            why, value = Why.TOO_LONG, ""
        return Entry(
            slot=slot,
            key=key,
            why=why,
            value=value,
            rows=tuple(row.id for row in rows),
            section=section.key if section else "",
            status=status,
            allowed=allowed,
            counts=tuple(count(value, limit) for limit in slot.limits),
            choice=None if choice is _NO_CHOICE else choice,
        )

    def _code(
        self, slot: Slot, choice: Choice, rows: Sequence[RegisterRow], status: Status
    ) -> tuple[Why, str, tuple[str, ...]]:
        wording = " ".join(row.text for row in rows)
        meanings = codes.meanings_for(slot.options, self._codes, wording)
        allowed = codes.allowed(meanings, status)
        if choice.value:
            return (Why.CHOSEN, choice.value, allowed) if choice.value in allowed else (Why.BEYOND_STATUS, "", allowed)
        if status is not Status.COMPLIANT:
            return Why.UNAPPROVED, "", allowed
        value = codes.implied(meanings, wording, self._material.words(rows))
        return Why.ANSWERED if value else Why.CODE_NEEDED, value, allowed

    def _beside(
        self, slot: Slot, choice: Choice, rows: Sequence[RegisterRow], allowed: Sequence[str]
    ) -> tuple[Why, str]:
        """A further column takes only what a person puts there."""
        if choice.value and slot.options and choice.value not in allowed:
            return Why.BEYOND_STATUS, ""
        if choice.value:
            return Why.CHOSEN, choice.value
        if fact := self._fact(slot, choice):
            return Why.FROM_FACT, fact
        words = self._material.words(rows) if choice.rows and not slot.options else ""
        return Why.ANSWERED if words else Why.UNUSED, words

    def _fact(self, slot: Slot, choice: Choice) -> str:
        values = (self._material.facts.get(key, "") for key in ([choice.fact] if choice.fact else slot.facts))
        return next((value for value in values if _fits(slot, value)), "")

    def _text(self, slot: Slot, choice: Choice, rows: Sequence[RegisterRow], code: Entry | None) -> tuple[Why, str]:
        words = self._material.words(rows)
        # Typed words never stand in for an approved answer, which is what the checks have read.
        if _fits(slot, choice.value) and (slot.takes is Takes.FIELD or not words):
            return Why.CHOSEN, choice.value
        if fact := self._fact(slot, choice):
            return Why.FROM_FACT, fact
        if words:
            return Why.ANSWERED, words
        if code and code.value and (slot.required or (code.value in self._codes and self._codes[code.value].explained)):
            return Why.EXPLANATION_NEEDED, ""
        if not rows or slot.takes is Takes.FIELD:
            return Why.NOT_GIVEN, ""
        return Why.NO_WORDS if all(row.status is Status.COMPLIANT for row in rows) else Why.UNAPPROVED, ""

    def _section(self, slot: Slot, choice: Choice, rows: Sequence[RegisterRow]) -> Section | None:
        if choice.section:
            return next((one for one in self._material.draft.sections if one.key == choice.section), None)
        unasked = slot.takes is Takes.ANSWER and not (rows or slot.spot or choice.value or choice.fact)
        return self._material.section_for(slot.label) if unasked else None


def _fits(slot: Slot, value: str) -> bool:
    return value in slot.options if slot.options else bool(value)


def _untouched(slot: Slot, choice: Choice, rows: Sequence[RegisterRow]) -> Why | None:
    if slot.spot and slot.blocks and not rows:
        return Why.NO_ROW
    if slot.barred:
        return Why.BARRED
    if choice.keep or (slot.holds is Holds.BUYERS and choice == _NO_CHOICE):
        return Why.KEPT
    return Why.TO_SIGN if slot.takes is Takes.SIGNATURE else None
