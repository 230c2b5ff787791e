"""Check what a person says about a form, and sign it."""

import re
from collections.abc import Iterator, Sequence
from collections.abc import Mapping as Lookup

from workbench.decisions.entries import Action, Item
from workbench.decisions.entries import Entry as Decision
from workbench.decisions.log import Pen
from workbench.documents.forms.workbook import too_long
from workbench.errors import BadInput, NotFound
from workbench.response.forms.choices import Choice
from workbench.response.forms.entries import Entry, Form, Why
from workbench.response.forms.slots import FIGURES, Code, Columns, Mapping, Meaning, Takes
from workbench.response.forms.survey import Survey
from workbench.response.rows.standing import Status

_FIGURE = re.compile(r"[$£€₹]? ?(-?(?:\d{1,3}(?:,\d{3}){1,4}|\d{1,14})(?:\.\d{1,8})?)")
_LETTERS = re.compile("[A-Z]{1,3}")


def moved_columns(mapping: Mapping, letters: Lookup[str, tuple[str, str]]) -> Iterator[Columns]:
    """`letters` are each sheet's columns for the answer and the comment."""
    for sheet, (answer, comment) in letters.items():
        known = next((one for one in mapping.columns if one.sheet == sheet), Columns(sheet=sheet, requirement="A"))
        yield known.model_copy(update={"answer": answer.strip().upper(), "comment": comment.strip().upper()})


def changed_codes(mapping: Mapping, means: Lookup[str, Meaning], explained: Lookup[str, bool]) -> Iterator[Code]:
    proposed = {code.value.strip(): code for code in mapping.codes}
    for value in sorted({*means, *explained}):
        code = proposed.get(value, Code(value=value, meaning=Meaning.STATES))
        yield Code(
            value=code.value, meaning=means.get(value, code.meaning), explained=explained.get(value, code.explained)
        )


def corrected(form: Form, survey: Survey, columns: Sequence[Columns], codes: Sequence[Code]) -> Mapping:
    """The form's mapping with these sheets' columns and these codes in place of its own."""
    known = {(one.sheet, one.requirement): one for one in form.mapping.columns}
    for one in columns:
        if (one.sheet, one.requirement) not in known:
            listed = ", ".join(f"column {column} of “{sheet}”" for sheet, column in known) or "none"
            raise BadInput(f"Column {one.requirement} of “{one.sheet}” has no requirements. They are in: {listed}.")
        letters = [letter for letter in (one.requirement, one.answer, one.comment) if letter]
        if not all(map(_LETTERS.fullmatch, letters)) or len(set(letters)) < len(letters):
            raise BadInput(f"Give the requirements, answers and comments of “{one.sheet}” a column each, such as D.")
        marked = one.marks[:1] == (one.answer,) and len(one.marks) == len(one.values)
        known[one.sheet, one.requirement] = one if marked else one.model_copy(update={"marks": ()})
    offered = {code.value: code for code in survey.places(tuple(known.values())).proposal.codes}
    for code in codes:
        if code.value not in offered:
            raise BadInput(f"No dropdown of {form.name} has the value “{code.value}”.")
    offered |= {code.value: code for code in (*form.mapping.codes, *codes) if code.value in offered}
    return Mapping(columns=tuple(known.values()), codes=tuple(offered.values()))


def confirm(pen: Pen, bid: str, form: Form, survey: Survey, mapping: Mapping, *, aside: bool, note: str) -> Decision:
    facts = sorted({key for slot in survey.places(mapping.columns).slots for key in slot.facts})
    item = Item.about(form.first_issue, form.shape, mapping=mapping.model_dump(), aside=aside, facts=facts)
    return pen.sign(Action.CONFIRM_FORM, [item], bid=bid, note=note)


def choose(pen: Pen, bid: str, form: Form, chosen: Sequence[tuple[Entry, Choice]]) -> Decision:
    """One refusal refuses them all."""
    items = {}
    for entry, choice in chosen:
        detail = _checked(entry, choice).model_dump(exclude_defaults=True)
        items[entry.key] = Item.about(f"{form.name} {place_name(entry)}", entry.key, **detail)
    if not items:
        raise BadInput("No place was named, so nothing was signed.")
    return pen.sign(Action.FILL_FORM, list(items.values()), bid=bid)


def place_name(entry: Entry) -> str:
    return entry.slot.id if entry.slot.spot else f"field {entry.slot.id}"


class Finder:
    """Finds a form's places by cell, by number, or by a row's id or reference, with any further column's heading."""

    def __init__(self, form: Form, refs: Lookup[str, str]) -> None:
        self._form = form.name
        self._named: dict[str, dict[str, Entry]] = {}
        for entry in form.entries:
            slot = entry.slot
            rows = [*entry.rows, *(refs[row] for row in entry.rows if refs.get(row))]
            if slot.heading:
                rows = [f"{row} {slot.heading}" for row in rows]
            elif slot.takes is Takes.EXPLANATION:
                rows = []
            names = (slot.id, place_name(entry), slot.spot.address if slot.spot else "")
            for name in filter(None, (*names, *(row for row in rows if not row.isdecimal() or slot.spot))):
                self._named.setdefault(name.replace("'", "").casefold(), {}).setdefault(entry.key, entry)

    def __call__(self, name: str) -> Entry:
        found = list(self._named.get(name.strip().replace("'", "").casefold(), {}).values())
        if not found:
            raise NotFound(f"{self._form} has no place '{name}' to fill. `workbench forms show` lists them.")
        if found[1:]:
            raise BadInput(f"'{name}' could mean {' or '.join(place_name(entry) for entry in found[:4])}. Name one.")
        return found[0]


def _checked(entry: Entry, choice: Choice) -> Choice:
    slot, place = entry.slot, place_name(entry)
    if choice == Choice() or choice.keep:
        return choice
    if entry.why in (Why.BARRED, Why.NO_ROW, Why.TO_SIGN):
        raise BadInput(f"{place} cannot be filled. {entry.reason}")
    if choice.rows or choice.section:
        if slot.price or (slot.options and choice.section):
            raise BadInput(f"{place} takes {'a price' if slot.price else 'a value from a list'}, not an answer.")
        return choice
    if slot.options:
        linked = entry.choice.rows if entry.choice else ()
        return choice.model_copy(update={"value": _listed(entry, choice.value), "rows": linked})
    if slot.price and slot.price.part in FIGURES:
        if not (figure := _FIGURE.fullmatch(choice.value.strip())):
            raise BadInput(
                f"{place} takes a figure such as 1500 or 1,500.25, not “{choice.value[:40] or choice.fact}”."
            )
        return choice.model_copy(update={"value": figure[1].replace(",", "")})
    if entry.rows and (slot.takes is Takes.ANSWER or (slot.takes is Takes.EXPLANATION and entry.why is Why.ANSWERED)):
        raise BadInput(f"{place} takes the answer to {entry.rows[0]}. Write it there, so that it is checked.")
    if slot.spot and (cause := too_long(choice.value)):
        raise BadInput(f"That does not fit in {place}. {cause} Shorten it.")
    return choice


def _listed(entry: Entry, value: str) -> str:
    options, place = entry.slot.options, place_name(entry)
    exact = {" ".join(option.split()).casefold(): option for option in options}.get(" ".join(value.split()).casefold())
    if exact is None:
        raise BadInput(f"“{value[:60]}” is not on the buyer's list for {place}. Choose from: {' | '.join(options)}.")
    if exact not in entry.allowed:
        status = (entry.status or Status.GAP).label.lower()
        instead = f", or choose from: {' | '.join(entry.allowed)}" if entry.allowed else ""
        raise BadInput(
            f"“{exact}” claims more than {entry.rows[0]}'s status ({status}) allows in {place}. "
            f"Have the row's answer accepted first{instead}."
        )
    return exact
