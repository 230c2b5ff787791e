"""`bid.rows`: the register's rows with their status, and people's answers to them."""

from collections.abc import Mapping, Sequence

from workbench.api.bid_desk import BidDesk
from workbench.api.given import member, names
from workbench.api.risks import Risks
from workbench.commercial.contract.rulings import require_not_held
from workbench.decisions.entries import Entry
from workbench.decisions.log import Signer
from workbench.library.matches import Candidate
from workbench.response.rows import acceptance
from workbench.response.rows.standing import RegisterRow, Status, register
from workbench.response.sections.submitting import InBox
from workbench.tender.register import pick
from workbench.tender.rows import Kind, Strength


class Rows:
    """A row is named by its id (R12) or by the buyer's reference. Repeats of one wording share every decision."""

    def __init__(self, desk: BidDesk) -> None:
        self._desk = desk

    def all(self) -> Sequence[RegisterRow]:
        return self._desk.matched(register)

    def get(self, row: str) -> RegisterRow:
        return pick(self.all(), [row])[0]

    def find(
        self,
        *,
        status: str | None = None,
        kind: str | None = None,
        strength: str | None = None,
        section: str = "",
        words: str = "",
    ) -> list[RegisterRow]:
        """Those that pass every filter. `section` is part of a heading, and each word is in the buyer's own."""
        exact = {"status": (Status, status), "kind": (Kind, kind), "strength": (Strength, strength)}
        wanted = {name: member(choices, given) for name, (choices, given) in exact.items() if given}
        return [
            row
            for row in self.all()
            if all(getattr(row, name) is value for name, value in wanted.items())
            and section.casefold() in row.section.casefold()
            and all(word in f"{row.ref} {row.wording}".casefold() for word in words.casefold().split())
        ]

    def candidates(self, row: str) -> Sequence[Candidate]:
        """The passages that the matcher found for a row, best first, without those that people have ruled out."""
        return self._desk.matched(acceptance.candidates, self.get(row).version)

    def waiting_for(self, name: str) -> list[RegisterRow]:
        """The rows that need only this person's acceptance: any evidence that they cite is approved."""
        roster = self._desk.desk.roster()
        person, held = roster.person(name), Risks(self._desk).register().held(self.all())
        return [row for row in self.all() if row.version not in held and acceptance.waits_for(row, roster, person)]

    def obstacles(self, rows: Sequence[RegisterRow], *, by: Signer) -> dict[str, str]:
        """The ids of those rows that this person cannot accept now, each with the reason."""
        roster = self._desk.desk.roster()
        held = dict.fromkeys(Risks(self._desk).register().held(self.all()), "its clause is not decided: see Contract")
        return {row.id: why for row in rows if (why := acceptance.obstacle(row, roster, by) or held.get(row.version))}

    def accept(
        self, rows: str | Sequence[str], *, by: Signer, note: str = "", seen: Mapping[str, str] | None = None
    ) -> list[Entry]:
        """Accept each row's suggested link, commitment or written answer. `seen` maps ids to their `proposal`."""
        contract = Risks(self._desk).register()
        with self._desk.signing(by) as (db, pen):
            listed = register(db, self._desk.bid)
            chosen = pick(listed, names(rows))
            require_not_held(contract, listed, chosen)
            entries = acceptance.accept(pen, self._desk.bid, chosen, note, seen)
        if any(row.answer for row in chosen):  # only the gate can tell whether its claims are proved
            self._desk.refresh()
        return entries

    def link(
        self,
        row: str,
        record: str,
        *,
        by: Signer,
        passage: str | None = None,
        note: str = "",
        seen: Mapping[str, str] | None = None,
    ) -> list[Entry]:
        """Accept a record of one's own choosing: the passage with this hash, or else the nearest."""
        with self._desk.signing(by) as (db, pen):
            (chosen,) = pick(register(db, self._desk.bid), [row])
            return acceptance.accept_link(db, pen, self._desk.bid, chosen, record, passage, note, seen)

    def reject(
        self, rows: str | Sequence[str], *, by: Signer, note: str = "", seen: Mapping[str, str] | None = None
    ) -> list[Entry]:
        """Drop each row's claim, or say no to its commitment or answer. It also undoes an acceptance."""
        with self._desk.signing(by) as (db, pen):
            return acceptance.reject(pen, self._desk.bid, pick(register(db, self._desk.bid), names(rows)), note, seen)

    def answer(self, row: str, text: str, *, by: Signer | None = None, seen: str | None = None) -> None:
        """Write a row's answer, with [evidence:ID] and [fact:KEY] marks. Empty text removes it."""
        self._desk.match()
        with self._desk.editing(by) as (db, author):
            InBox(db, self._desk.bid, author).answer(row, text, seen)
