"""`bid.forms`: the buyer's own workbooks and Word forms, filled in place."""

from collections.abc import Iterator, Mapping, Sequence
from decimal import Decimal

from workbench.api.bid_desk import BidDesk
from workbench.api.given import member
from workbench.commercial.prices import known_price
from workbench.commercial.pricing.price import Quote
from workbench.decisions.entries import Entry as Decision
from workbench.decisions.log import Signer, require_as_seen, require_reason
from workbench.documents.blocks import Document
from workbench.errors import BadInput, NotFound
from workbench.library.firm import firm_name
from workbench.response.builds.stored import load_build
from workbench.response.facts.register import bid_facts, fact_key
from workbench.response.forms import deciding
from workbench.response.forms.choices import Choice, forms_hash
from workbench.response.forms.deciding import Finder
from workbench.response.forms.entries import Entry, FilledForm, Form, FormState, Why
from workbench.response.forms.filling import Material
from workbench.response.forms.listing import BuyersFiles, buyers_files
from workbench.response.forms.price_lines import PriceLine, price_sheets, price_unit, set_out
from workbench.response.forms.slots import Code, Columns, Meaning
from workbench.response.forms.survey import Survey
from workbench.response.rows.standing import register
from workbench.store.database import Database
from workbench.store.files import Files
from workbench.tender.register import pick


class Forms:
    """A place is named by its cell ("Prices!E10"), its number in a Word form, or a row's id or reference.

    `seen` is the `version` of the form that the person was shown.
    """

    def __init__(self, desk: BidDesk) -> None:
        self._desk = desk
        self._files = desk.desk.store.files

    def all(self) -> Sequence[Form]:
        """Each form, with what goes in every place or why nothing does."""
        return self._buyers().forms

    def get(self, name: str) -> Form:
        forms = self.all()
        if form := next((form for form in forms if form.name.casefold() == name.strip().casefold()), None):
            return form
        known = ", ".join(form.name for form in forms) or "none"
        raise NotFound(f"The bid has no form '{name}'. Its forms are: {known}.")

    def handed_in(self) -> list[Form]:
        """The confirmed forms, which are those that go to the buyer."""
        return [form for form in self.all() if form.state is FormState.CONFIRMED]

    def with_documents(self) -> list[tuple[Form, Document]]:
        """The forms that may be handed in, each with its text as the buyer sent it."""
        usable = (FormState.PROPOSED, FormState.CONFIRMED)
        return [(form, self._survey(form).document) for form in self.all() if form.state in usable]

    def fill(self, name: str) -> FilledForm:
        """The filled file and its report. A form that is only proposed is filled as proposed, to look at."""
        return self.filled(self._fillable(name, None))

    def filled(self, form: Form) -> FilledForm:
        """The same, for a form just as it was read."""
        from workbench.exports.forms import filled_form

        return filled_form(self._files.get(form.file_hash), self._survey(form), form)

    def hash(self) -> str:
        """Names all that people chose or typed, with the facts drawn on. The bid lead's signature covers it."""
        return self._desk.stored(forms_hash)

    def facts(self) -> dict[str, str]:
        """What a field can be drawn from: each fact's key, with its name and value in words."""
        facts = self._buyers().material.facts
        return {key: f"{key.replace('-', ' ').capitalize()}: {value}" for key, value in facts.items()}

    def preview(self, name: str, sheet: str) -> Mapping[tuple[int, int], str]:
        """A sheet's cells as the buyer sent them, by row and column."""
        book = self._survey(self._fillable(name, None)).book
        return book.grids[sheet].texts if book and sheet in book.grids else {}

    def confirm(
        self,
        name: str,
        *,
        by: Signer,
        columns: Sequence[Columns] = (),
        codes: Sequence[Code] = (),
        seen: str | None = None,
    ) -> Decision:
        """Confirm the form's mapping, with any corrections to sheets' columns and to what codes mean."""
        form = self._fillable(name, seen)
        survey = self._survey(form)
        mapping = deciding.corrected(form, survey, columns, codes)
        if not survey.places(mapping.columns).slots:
            raise BadInput(f"{form.name} has no column for answers. Name one, or set the form aside.")
        with self._desk.signing(by) as (_, pen):
            return deciding.confirm(pen, self._desk.bid, form, survey, mapping, aside=False, note="")

    def correct(
        self,
        name: str,
        *,
        by: Signer,
        columns: Mapping[str, tuple[str, str]] | None = None,
        means: Mapping[str, str] | None = None,
        explained: Mapping[str, bool] | None = None,
    ) -> Decision:
        """`confirm`, given only what differs: a sheet's answer and comment columns, and what a code means or needs."""
        mapping = self._fillable(name, None).mapping
        meanings = {value: member(Meaning, meaning) for value, meaning in (means or {}).items()}
        moved = list(deciding.moved_columns(mapping, columns or {}))
        codes = list(deciding.changed_codes(mapping, meanings, explained or {}))
        return self.confirm(name, by=by, columns=moved, codes=codes)

    def set_aside(self, name: str, *, by: Signer, note: str, seen: str | None = None) -> Decision:
        """The file is not handed in as a filled form. Confirming it brings it back."""
        require_reason(note, "set a form aside")
        form = self._fillable(name, seen)
        survey = self._survey(form)
        with self._desk.signing(by) as (_, pen):
            return deciding.confirm(pen, self._desk.bid, form, survey, form.mapping, aside=True, note=note)

    def set(self, name: str, values: Mapping[str, str], *, by: Signer, seen: str | None = None) -> Decision:
        """Choose codes, or type fields, figures and explanations. An empty value takes a choice back."""
        choices = {place: Choice(value=value.strip("\n ")) for place, value in values.items()}
        return self._choose(name, choices, by, seen)

    def set_waiting(self, name: str, code: str, *, by: Signer, seen: str | None = None) -> Decision:
        """Choose one code for every approved row that waits for one and has it on its list."""
        waiting = [entry for entry in self.get(name).entries if entry.why is Why.CODE_NEEDED]
        offering = [e.slot.id for e in waiting if code.strip().casefold() in (o.strip().casefold() for o in e.allowed)]
        if not offering:
            raise BadInput(f"No row of {name} that waits for a response has “{code}” on its list.")
        return self.set(name, dict.fromkeys(offering, code), by=by, seen=seen)

    def draw_on(
        self,
        name: str,
        place: str,
        *,
        by: Signer,
        fact: str = "",
        rows: Sequence[str] = (),
        section: str = "",
        seen: str | None = None,
    ) -> Decision:
        """Fill a place from a fact, from the answers to some rows, or from a section given by key or title."""
        material = self._buyers().material
        if [bool(fact), bool(rows), bool(section)].count(True) != 1:
            raise BadInput("Name a fact, some rows or a section: just one of the three.")
        if fact and fact_key(fact) not in material.facts:
            raise NotFound(f"The bid has no fact '{fact}'. `workbench facts` lists them.")
        keys = [one.key for one in material.draft.sections if section.casefold() in (one.key, one.title.casefold())]
        if section and not keys:
            raise NotFound(f"The draft has no section '{section}'.")
        versions = tuple(row.version for row in pick(material.rows, rows)) if rows else ()
        choice = Choice(fact=fact and fact_key(fact), rows=versions, section=section and keys[0])
        return self._choose(name, {place: choice}, by, seen)

    def keep(self, name: str, places: Sequence[str], *, by: Signer, seen: str | None = None) -> Decision:
        """Leave these places as they arrived, because what stands there is the buyer's own."""
        return self._choose(name, dict.fromkeys(places, Choice(keep=True)), by, seen)

    def set_prices(
        self, name: str, lines: Sequence[PriceLine], *, by: Signer, sheet: str | None = None, seen: str | None = None
    ) -> Decision:
        """Put these lines on a price form, in place of any before."""
        form = self._fillable(name, seen)
        return self._sign(form, [(entry, Choice(value=value)) for entry, value in set_out(form, lines, sheet)], by)

    def take_price(
        self, name: str, *, by: Signer, hours_a_day: float | None = None, seen: str | None = None
    ) -> Decision:
        """Put the bid's quoted lines on a price form: a year on each sheet, if it has one for each."""
        form, quote = self._fillable(name, seen), self._desk.stored(known_price).quote
        sheets = price_sheets(form)
        if sheets[1:] and len(sheets) != quote.years:
            raise BadInput(f"{form.name} has {len(sheets)} sheets of prices, and the price runs for {quote.years}.")
        if hours_a_day is not None and not 0 < hours_a_day <= 24:
            raise BadInput("A day has more than 0 hours, and at most 24.")
        hours = Decimal(str(hours_a_day)) if hours_a_day and price_unit(form) == "hour" else None
        chosen = [
            (entry, Choice(value=value, priced=value and quote.version))
            for year, sheet in enumerate(sheets or [""], 1)
            for entry, value in set_out(form, list(_lines(quote, year if sheets[1:] else None, hours)), sheet)
        ]
        return self._sign(form, chosen, by)

    def _fillable(self, name: str, seen: str | None) -> Form:
        form = self.get(name)
        if form.state is FormState.UNFILLABLE:
            raise BadInput(f"{form.name} cannot be filled. {form.note}")
        require_as_seen(None if seen is None else {form.name: seen}, form.name, form.version, form.note)
        return form

    def _buyers(self) -> BuyersFiles:
        return self._desk.checked(_buyers_files, self._files)

    def _survey(self, form: Form) -> Survey:
        return self._buyers().survey(form.name)

    def _choose(self, name: str, choices: Mapping[str, Choice], by: Signer, seen: str | None) -> Decision:
        form = self._fillable(name, seen)
        find = Finder(form, {row.id: row.ref for row in self._buyers().material.rows})
        return self._sign(form, [(find(place), choice) for place, choice in choices.items()], by)

    def _sign(self, form: Form, chosen: Sequence[tuple[Entry, Choice]], by: Signer) -> Decision:
        with self._desk.signing(by) as (_, pen):
            return deciding.choose(pen, self._desk.bid, form, chosen)


def _buyers_files(db: Database, bid: str, files: Files) -> BuyersFiles:
    material = Material(register(db, bid), load_build(db, bid).draft, bid_facts(db, bid), firm_name(db))
    return buyers_files(files, db, bid, material)


def _lines(quote: Quote, year: int | None, hours_a_day: Decimal | None) -> Iterator[PriceLine]:
    for line in quote.lines:
        if year in (None, line.year):
            when = f"year {line.year}" if year is None and quote.years > 1 else ""
            role = "" if line.role in line.description else line.role
            named = ", ".join(filter(None, (role, line.description, when)))
            unit, quantity, rate = line.unit.removesuffix("s"), line.quantity, line.unit_price
            if unit == "day" and hours_a_day:
                unit, quantity, rate = "hour", quantity * hours_a_day, round(rate / hours_a_day, 8).normalize()
            if unit in ("day", "hour") or quantity != 1:
                yield PriceLine(description=named, quantity=quantity, rate=rate, amount=line.amount, unit=unit)
            else:
                yield PriceLine(description=named, amount=line.amount)
