"""`workspace.facts`: what every section must agree on."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import partial

from workbench import clock
from workbench.api.bid_desk import BidDesk
from workbench.api.desk import Desk
from workbench.checks import fact_impact
from workbench.checks.claims import UNKNOWN_PERSON
from workbench.checks.contradictions import CONTRADICTION
from workbench.checks.dossier import gather_dossier
from workbench.checks.fact_impact import Checked, Impact, Use
from workbench.checks.findings import report
from workbench.checks.gate import run_gate
from workbench.checks.merge import NEW_ASSUMPTION
from workbench.checks.signatures import sign_off_state
from workbench.decisions.entries import Action, Entry, Item
from workbench.decisions.log import Signer
from workbench.errors import BadInput, NotFound
from workbench.response.builds.stored import load_build
from workbench.response.facts import citing as fact_citing
from workbench.response.facts import owners as fact_owners
from workbench.response.facts import register as facts
from workbench.response.facts import requests as fact_requests
from workbench.response.facts import suggestions as fact_suggestions
from workbench.response.facts.citing import Fix
from workbench.response.facts.kinds import kind_named
from workbench.response.facts.register import Fact, Revision
from workbench.response.facts.requests import FactRequest, RequestState
from workbench.response.facts.suggestions import Suggestion
from workbench.response.rows.standing import register
from workbench.store.database import Database
from workbench.tender.bids import bid_name, require_open, timetables

Change = Callable[[Database], object]


class Facts:
    """Without `bid`, a fact holds in every bid that does not set its own."""

    def __init__(self, desk: Desk) -> None:
        self._desk = desk

    def current(self, *, bid: str | None = None) -> Sequence[Fact]:
        """The facts in force for one bid or, without `bid`, every fact of the firm and of its bids."""
        if bid is None:
            return self._desk.read(facts.all_facts)
        return self._desk.read(facts.bid_facts, self._name(bid))

    def get(self, name: str, *, bid: str | None = None) -> Fact:
        return self._desk.read(facts.known_fact, self._name(bid), name)

    def history(self, name: str, *, bid: str | None = None) -> Sequence[Revision]:
        """Newest first."""
        return self._desk.read(facts.fact_history, self._name(bid), name)

    def uses(self, *, bid: str) -> Mapping[str, Sequence[Use]]:
        """The answers that cite each fact, by its key."""
        return self._on(bid).checked(_uses)

    def may_change(self, fact: Fact, *, by: Signer) -> bool:
        """Whether this person can change the fact, or must ask for the change."""
        return fact_owners.may_change(self._desk.roster(), by, fact)

    def set(
        self,
        name: str,
        value: str,
        *,
        bid: str | None = None,
        owner: str = "",
        kind: str | None = None,
        source: str = "",
        note: str = "",
        by: Signer | None = None,
        seen: str | None = None,
    ) -> Fact:
        """Anyone adds a fact. Its owner signs a change. `seen` is the version edited, or "" for a new fact."""
        bid = self._name(bid)
        write = partial(
            facts.set_fact,
            bid=bid,
            name=name,
            value=value,
            owner=fact_owners.owner_named(self._desk.roster(), owner),
            kind=kind_named(kind) if kind else None,
            source=source,
            note=note,
            author=by.name if by else None,
            seen=seen,
        )
        with self._changing(bid, name, write, by, note) as db:
            return write(db)

    def remove(
        self, name: str, *, bid: str | None = None, note: str = "", by: Signer | None = None, seen: str | None = None
    ) -> None:
        bid = self._name(bid)
        write = partial(facts.remove_fact, bid=bid, name=name, author=by.name if by else None, seen=seen, note=note)
        with self._changing(bid, name, write, by, note) as db:
            write(db)

    def confirm(
        self, name: str, *, bid: str | None = None, by: Signer, note: str = "", seen: str | None = None
    ) -> Entry:
        """The owner's word that an assumption holds. It lapses when the assumption's words change."""
        with self._desk.signing(by) as (db, pen):
            return fact_owners.confirm(pen, by, facts.known_fact(db, _open_bid(db, bid), name), note, seen)

    def impact(self, name: str, value: str | None, *, bid: str | None = None) -> Sequence[Impact]:
        """What this value, or with None the fact's removal, would do to each open bid that it reaches."""
        bid = self._name(bid)
        change = partial(fact_requests.make_change, bid=bid, name=name, value=value, author=None, note="")
        return self._desk.remember(("impact", bid, name, value), lambda: self._impacts(bid, name, change))

    def request(
        self, name: str, value: str | None, *, bid: str | None = None, note: str, by: Signer | None = None
    ) -> FactRequest:
        """Ask the owner for another value or, with None, for the fact's removal. `note` says why."""
        with self._desk.editing(by) as (db, author):
            return fact_requests.ask(db, _open_bid(db, bid), name, value, note, author)

    def requests(self, *, bid: str | None = None, open_only: bool = True) -> list[FactRequest]:
        """Those that reach one bid or, without `bid`, all. Oldest first."""
        bid = self._name(bid)
        return [
            request
            for request in self._desk.read(fact_requests.fact_requests)
            if (bid is None or request.bid in (None, bid)) and (request.state is RequestState.OPEN or not open_only)
        ]

    def get_request(self, request: str) -> FactRequest:
        return fact_requests.named_request(self.requests(open_only=False), request)

    def accept(self, request: str, *, by: Signer, note: str = "", seen: str | None = None) -> Entry:
        """As the fact's owner, make the change. `seen` is the request's version."""
        with self._desk.signing(by) as (db, pen):
            return fact_requests.decide(db, pen, by, _in_open_bid(db, request), accept=True, note=note, seen=seen)

    def reject(self, request: str, *, by: Signer, note: str, seen: str | None = None) -> Entry:
        with self._desk.signing(by) as (db, pen):
            return fact_requests.decide(db, pen, by, _in_open_bid(db, request), accept=False, note=note, seen=seen)

    def withdraw(self, request: str, *, by: Signer | None = None) -> None:
        with self._desk.editing(by) as (db, author):
            fact_requests.withdraw(db, _in_open_bid(db, request), author)

    def suggestions(self, *, bid: str) -> Sequence[Suggestion]:
        """Facts that the register lacks: those that the tender sets, and those that two answers state."""
        return self._on(bid).checked(_suggestions)

    def adopt(self, name: str, *, bid: str, owner: str = "", by: Signer | None = None) -> Fact:
        """Make a suggestion a fact of the bid."""
        for offer in self.suggestions(bid=bid):
            if offer.key == facts.fact_key(name):
                return self.set(
                    offer.label, offer.value, bid=bid, owner=owner, kind=offer.kind, source=offer.source, by=by, seen=""
                )
        raise NotFound(f"'{name}' is not suggested for this bid. `workbench facts suggest` lists those that are.")

    def fix(self, finding: str, *, bid: str) -> Fix | None:
        """How a contradiction's sentence would read with the fact cited in it. None if a person must reword it."""
        return self._on(bid).checked(_fix, finding)

    def use(self, finding: str, *, bid: str, by: Signer | None = None, seen: str | None = None) -> Fix:
        """Make that fix. `seen` is its `written`. The answer then needs accepting again."""
        fix, on_bid = self.fix(finding, bid=bid), self._on(bid)
        if fix is None:
            raise BadInput(f"The fact cannot simply be put into the sentence of {finding}. Edit the answer.")
        with on_bid.editing(by) as (db, author):
            fact_citing.make(db, on_bid.bid, fix, author, seen or fix.written)
        return fix

    @contextmanager
    def _changing(self, bid: str | None, name: str, write: Change, by: Signer | None, note: str) -> Iterator[Database]:
        """The caller writes. If that changed a fact in force, the change is then signed or undone."""
        held = self._desk.read(facts.fact_in_force, bid, name)
        cleared = []
        if by is None and (self._desk.read(_waits_for_a_fact) if held is None else not self._is_owned(held)):
            cleared = [finding.message for impact in self._impacts(bid, name, write) for finding in impact.cleared]
        with self._desk.editing(by) as (db, _):
            before = facts.fact_in_force(db, _open_bid(db, bid), name)
            yield db
            after = facts.fact_in_force(db, bid, name)
            if before is None and after and cleared:
                raise fact_owners.refuse_unsigned(after, cleared)
            if before is None or before == after:
                return
            if by:
                now = after.model_dump(include={"value", "owner", "kind"}) if after else {}
                item = Item.about(before.key, after.version if after else "", was=before.value, **now)
                pen = self._desk.log.pen(db, by)
                fact_owners.sign_for(pen, by, before, Action.CHANGE_FACT, item, bid=bid, doing="change", note=note)
            elif cleared or fact_owners.is_owned(self._desk.log.chain(db).roster, before):
                raise fact_owners.refuse_unsigned(before, cleared)
            elif before != held:
                raise fact_owners.changed_meanwhile(before)

    def _impacts(self, bid: str | None, name: str, change: Change) -> list[Impact]:
        """The change is made in a transaction that is undone, so every check has its say."""
        desk, key, found = self._desk, facts.fact_key(name), []
        shadowed = {fact.bid for fact in self.current() if fact.key == key}
        bids = [known.bid for known in desk.read(timetables) if not known.submitted_at]
        for reached in (each for each in bids if each == bid or (bid is None and each not in shadowed)):
            on_bid = self._on(reached)
            signed = on_bid.checked(sign_off_state, day=clock.today())
            before = desk.remember(("checked as it is", reached), partial(self._checked, reached, None))
            found.append(fact_impact.impact(reached, key, signed, before, self._checked(reached, change)))
        return found

    def _checked(self, bid: str, change: Change | None) -> Checked:
        """Both sides of a change are checked afresh, since the stored findings may be another version's."""
        desk = self._desk
        with (desk.store.trial if change else desk.store.reading)(clock.today()) as db:
            if change:
                change(db)
            dossier = gather_dossier(desk.store, desk.log, db, bid, desk.progress)
        return Checked(dossier.draft, run_gate(replace(dossier, cache=desk.store.cache)))

    def _name(self, bid: str | None) -> str | None:
        return None if bid is None else self._desk.read(bid_name, bid)

    def _on(self, bid: str) -> BidDesk:
        return BidDesk(self._desk, self._desk.read(bid_name, bid), None)

    def _is_owned(self, fact: Fact) -> bool:
        return fact_owners.is_owned(self._desk.roster(), fact)


def _waits_for_a_fact(db: Database) -> bool:
    """Whether a new fact could clear a blocker, by vouching for a person or an assumption."""
    return db.first("findings", check=[NEW_ASSUMPTION, UNKNOWN_PERSON]) is not None


def _uses(db: Database, bid: str) -> dict[str, list[Use]]:
    return fact_impact.uses(load_build(db, bid).draft)


def _fix(db: Database, bid: str, name: str) -> Fix | None:
    finding = next((one for one in report(db, bid).findings if one.id.casefold() == name.strip().casefold()), None)
    if finding is None or finding.check != CONTRADICTION:
        raise NotFound(f"'{name}' is no contradiction in this bid now. `workbench check` lists the findings.")
    answer = next(answer for answer in load_build(db, bid).draft.answers() if answer.rows == finding.rows)
    return fact_citing.fix_for(db, bid, answer, finding.sides[0].text, finding.subject)


def _suggestions(db: Database, bid: str) -> list[Suggestion]:
    return fact_suggestions.suggestions(db, bid, register(db, bid), load_build(db, bid).draft)


def _in_open_bid(db: Database, name: str) -> FactRequest:
    request = fact_requests.named_request(fact_requests.fact_requests(db), name)
    _open_bid(db, request.bid)
    return request


def _open_bid(db: Database, bid: str | None) -> str | None:
    if bid is not None:
        bid = bid_name(db, bid)
        require_open(db, bid)
    return bid
