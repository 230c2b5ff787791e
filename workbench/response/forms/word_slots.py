"""Say what each blank of a Word form takes, and which of the document's blocks ask for it."""

import re
from collections.abc import Iterator, Sequence

from workbench.documents.blocks import BlockKind, Document
from workbench.documents.forms.controls import Ticks
from workbench.documents.word.styles import W
from workbench.response.forms.cues import (
    AMENDMENTS,
    FIRM,
    always_explained,
    directs,
    facts_for,
    field_of,
    first_list,
    holding,
    limits_of,
    says,
)
from workbench.response.forms.slots import Holds, PriceCell, PricePart, Slot, Takes
from workbench.response.forms.word_blanks import Blank, Walk, is_answer_label
from workbench.tender.brief.items import Limit, Unit
from workbench.tender.prose.cues import words_of
from workbench.tender.workbook_words import Role, asks, is_id, role_of

_LOOK_AHEAD = 300
_SHORT = 8
_QUESTION = re.compile(r"(?i:question|q)\s*\d|[A-Z]{1,3}\d{1,2}[.:]? [A-Z]")


def word_slots(walk: Walk, document: Document, *, protected: bool) -> list[Slot]:
    reading = _Reading(walk, document)
    slots = [reading.slot(str(number), blank, protected) for number, blank in enumerate(walk.blanks, 1)]
    slots = list(_with_totals(walk, list(_with_prices(walk, slots))))
    return list(_with_explanations(walk, _sparing_the_buyer(walk, slots)))


def _with_prices(walk: Walk, slots: list[Slot]) -> Iterator[Slot]:
    """The lines of a table that has a column for money. Its totals stay fields."""
    parts = {blank.heading: PricePart(first_list("prices", blank.heading) or PricePart.OTHER) for blank in walk.blanks}
    priced = {
        blank.table for blank in walk.blanks if role_of(blank.heading) is Role.PRICE and "money" in says(blank.heading)
    }
    named: set[tuple[int, int]] = set()
    for blank, slot in zip(walk.blanks, slots, strict=True):
        in_a_line = blank.table in priced and blank.heading and "total" not in says(blank.label)
        if not in_a_line or slot.takes is not Takes.FIELD:
            yield slot
            continue
        part, item = parts[blank.heading], "" if is_id(blank.label) else blank.label
        if not item and (blank.table, blank.row) not in named and role_of(blank.heading) is not Role.ID:
            part = PricePart.DESCRIPTION
            named.add((blank.table, blank.row))
        cell = PriceCell(table=f"table {blank.table + 1}", line=blank.row, part=part, heading=blank.heading, item=item)
        yield slot.model_copy(update={"takes": Takes.PRICE, "price": cell, "facts": ()})


def _with_totals(walk: Walk, slots: list[Slot]) -> Iterator[Slot]:
    """A plain total adds up its column, if every line above it is the bidder's to price. Any other is typed."""
    above: dict[tuple[int, str], list[str]] = {}
    for blank, slot in zip(walk.blanks, slots, strict=True):
        amounts = above.setdefault((blank.table, blank.heading), [])
        if (
            slot.price
            and slot.price.part is PricePart.AMOUNT
            and not slot.options
            and "apart" not in says(slot.price.item)
        ):
            amounts.append(slot.id)
        plain = slot.takes is Takes.FIELD and "total" in says(blank.label) and "adjusts" not in says(blank.label)
        whole = bool(amounts) and len(amounts) == blank.row - 1
        yield slot.model_copy(update={"adds": tuple(amounts)}) if plain and whole else slot


def _sparing_the_buyer(walk: Walk, slots: list[Slot]) -> list[Slot]:
    """Words in a plain cell are the buyer's, unless the form names a bidder or they speak as one."""
    named = any(slot.holds is Holds.STRANGERS and FIRM in slot.facts for slot in slots)

    def is_buyers(blank: Blank, slot: Slot) -> bool:
        boxes = blank.control.boxes if isinstance(blank.control, Ticks) else ()
        plain = not blank.control.live and all(box.element.tag == f"{W}p" for box in boxes)
        return plain and (directs(slot.held) or not (named or {"we", "our"} & set(words_of(slot.held))))

    return [
        slot.model_copy(update={"holds": Holds.BUYERS})
        if slot.holds is Holds.STRANGERS and is_buyers(blank, slot)
        else slot
        for blank, slot in zip(walk.blanks, slots, strict=True)
    ]


def _squashed(text: str) -> str:
    return "".join(re.findall(r"\w+", text[:400])).casefold()


def _blocks_by_paragraph(paragraphs: Sequence[str], document: Document) -> dict[int, list[int]]:
    """Both are in reading order, so each block is sought from where the last was found."""
    texts, start = list(map(_squashed, paragraphs)), 0
    found: dict[int, list[int]] = {}
    for index, block in enumerate(document.blocks):
        opening = _squashed(block.text)[:40]
        ahead = range(start, min(start + _LOOK_AHEAD, len(texts)))
        near = (at for at in ahead if opening in texts[at][: len(opening) + 14])
        at = next(near, None) if len(opening) > 3 else None
        if at is not None:
            found.setdefault(at, []).append(index)
            start = at + 1
    return found


class _Reading:
    def __init__(self, walk: Walk, document: Document) -> None:
        self._texts = walk.paragraphs
        self._blocks = _blocks_by_paragraph(walk.paragraphs, document)
        self._headings = {
            at
            for at, blocks in self._blocks.items()
            if document.blocks[blocks[0]].kind is BlockKind.HEADING and not is_answer_label(self._texts[at])
        }
        self._drawn_on: set[str] = set()
        self._headings_left = sorted(self._headings, reverse=True)

    def slot(self, id: str, blank: Blank, protected: bool) -> Slot:
        control = blank.control
        label, asking, in_a_box = self._asked(blank)
        context = [self._texts[at] for at in self._under_heading(blank.intro)]
        limits = limits_of([*(self._texts[at] for at in (*asking, *blank.beside)), blank.heading, control.held])
        if control.longest:
            stated = [limit.most for limit in limits if limit.unit is Unit.CHARACTERS]
            others = [limit for limit in limits if limit.unit is not Unit.CHARACTERS]
            limits = (*others, Limit(most=min([control.longest, *stated]), unit=Unit.CHARACTERS))

        short = len(label.split()) <= _SHORT and (not asks(label) or label.lower().startswith("name "))
        if "signature" in says(f"{label if short else ''} {blank.heading}"):
            takes = Takes.SIGNATURE
        elif control.options:
            takes = Takes.CODE
        elif field_of(label) or (blank.heading and role_of(blank.heading) not in (Role.ANSWER, Role.COMMENT)):
            takes = Takes.FIELD
        else:
            takes = Takes.FIELD if short and not (in_a_box or blank.heading) else Takes.ANSWER

        barred = "The buyer has locked it." if control.locked or (protected and not control.live) else ""
        named = f"{label}: {blank.heading}" if label and blank.heading and takes is Takes.FIELD else label
        facts = self._facts(label, context) if takes is Takes.FIELD and (label or not blank.heading) else ()
        listing = takes is Takes.FIELD and not label and AMENDMENTS not in self._drawn_on
        if listing and any(facts_for(text) == (AMENDMENTS,) for text in context):
            facts, named = (AMENDMENTS,), f"Amendments acknowledged: {blank.heading}"
            self._drawn_on.add(AMENDMENTS)
        return Slot(
            id=id,
            takes=takes,
            label=named or blank.heading or control.name or "Blank",
            blocks=() if takes is Takes.FIELD else tuple(b for at in asking for b in self._blocks.get(at, ())),
            options=control.options,
            limits=() if control.options else limits,
            held=control.held,
            holds=Holds.PROMPT if control.prompt and control.held else holding(control.held),
            barred=barred,
            facts=facts,
            under=tuple(self._headings_up_to(blank.position)),
        )

    def _headings_up_to(self, position: int) -> Iterator[str]:
        while self._headings_left and self._headings_left[-1] <= position:
            yield self._texts[self._headings_left.pop()]

    def _asked(self, blank: Blank) -> tuple[str, list[int], bool]:
        """Its label, the paragraphs that ask for it, and whether they stand above it rather than beside it."""
        if (blank.label and not is_answer_label(blank.label)) or blank.heading:
            return " ".join(blank.label.split()), blank.beside, False
        above = self._under_heading(blank.above)
        worded = [at for at in above if not is_answer_label(self._texts[at])]
        if not worded:
            return blank.control.name, [], False
        if field_of(self._texts[worded[-1]]):
            return self._texts[worded[-1]], worded[-1:], False
        naming = [at for at in worded if _QUESTION.match(self._texts[at])]
        naming = naming or [at for at in worded if at in self._headings]
        naming = naming or [at for at in worded if asks(self._texts[at])][-1:] or worded[-1:]
        return " ".join(self._texts[naming[0]].split()), above, True

    def _under_heading(self, paragraphs: list[int]) -> list[int]:
        starts = [index for index, at in enumerate(paragraphs) if at in self._headings]
        return paragraphs[starts[-1] :] if starts else paragraphs

    def _facts(self, label: str, context: Sequence[str]) -> tuple[str, ...]:
        """A second address is seldom the firm's, and nor is any name under "References"."""
        field = field_of(label)
        if any("third_party" in says(text) for text in context[:2]) or (field in self._drawn_on and field != FIRM):
            return ()
        self._drawn_on.update([field] if field else ())
        return facts_for(label)


def _with_explanations(walk: Walk, slots: list[Slot]) -> Iterator[Slot]:
    """Pair a code with the comment in its row, or with its numbered line in a table of explanations below."""
    codes: dict[int, dict[int, Slot]] = {}
    intros: dict[int, list[str]] = {}
    for blank, slot in zip(walk.blanks, slots, strict=True):
        intro = intros.setdefault(blank.table, [walk.paragraphs[at] for at in blank.intro[-4:]])
        if slot.takes is Takes.CODE and blank.table >= 0:
            codes.setdefault(blank.table, {})[blank.row] = slot
        code = codes.get(blank.table, {}).get(blank.row)
        if code is None and is_id(blank.label) and role_of(blank.heading) is Role.COMMENT:
            number, earlier = blank.label.strip(".()"), list(codes.get(blank.table - 1, {}).values())
            code = earlier[int(number) - 1] if number.isdecimal() and 0 < int(number) <= len(earlier) else None
            intro = intro + intros.get(blank.table - 1, [])
        if code and slot.takes is Takes.ANSWER:
            limits = slot.limits or limits_of(text for text in intro if "explanation" in says(text))
            paired = {"takes": Takes.EXPLANATION, "explains": code.id, "label": code.label, "blocks": code.blocks}
            yield slot.model_copy(update=paired | {"limits": limits, "required": any(map(always_explained, intro))})
        else:
            yield slot
