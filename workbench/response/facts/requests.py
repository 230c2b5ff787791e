"""Asking a fact's owner to change it, and the owner's signed answer."""

from collections.abc import Mapping, Sequence
from datetime import datetime
from enum import StrEnum

from workbench import clock
from workbench.decisions.entries import Action, Entry, Item
from workbench.decisions.log import Pen, Signer, require_reason, require_short
from workbench.errors import BadInput, ChangedMeanwhile, NotAllowed, NotFound
from workbench.response.facts import register as facts
from workbench.response.facts.owners import sign_for
from workbench.response.facts.register import Fact
from workbench.store.database import Database, Record
from workbench.values import Selected, content_hash

_ANSWERS = [Action.ACCEPT_FACT_REQUEST, Action.REJECT_FACT_REQUEST]


class RequestState(StrEnum):
    OPEN = "open"
    ACCEPTED = "accepted"
    REJECTED = "rejected"
    WITHDRAWN = "withdrawn"
    OVERTAKEN = "overtaken"  # the fact has changed since, or is gone


class FactRequest(Selected):
    id: str
    bid: str | None  # where the change would be made: None for the whole firm
    key: str
    value: str  # empty to remove the fact
    reason: str
    asked_by: str | None
    changed_in: str | None  # for an agent's request, where its value comes from
    asked_at: datetime
    withdrawn_at: datetime | None
    version: str  # what the owner's signature covers
    state: RequestState
    fact: Fact | None  # as it is now
    answered_by: str | None = None
    answer: str = ""

    @property
    def summary(self) -> str:
        label = self.fact.label if self.fact else self.key
        return f"Change {label} to {self.value}" if self.value else f"Remove {label}"


def fact_requests(db: Database) -> list[FactRequest]:
    rows = db.select("fact_requests", order="number")
    if not rows:
        return []
    held = {(fact.bid, fact.key): fact for fact in facts.all_facts(db)}
    answers = {entry["items"][0]["version"]: entry for entry in db.select("decisions", action=_ANSWERS, order="seq")}
    return [_request(row, held.get((row["bid"], row["key"])) or held.get((None, row["key"])), answers) for row in rows]


def _request(row: Record, fact: Fact | None, answers: Mapping[str, Record]) -> FactRequest:
    version = content_hash([row[column] for column in ("number", "bid", "key", "base", "value", "reason")])
    answer, state = answers.get(version), RequestState.OPEN
    if answer:
        state = RequestState.ACCEPTED if answer["action"] == Action.ACCEPT_FACT_REQUEST else RequestState.REJECTED
    elif row["withdrawn_at"]:
        state = RequestState.WITHDRAWN
    elif fact is None or fact.version != row["base"]:
        state = RequestState.OVERTAKEN
    answered = {"answered_by": answer["person"], "answer": answer["note"]} if answer else {}
    worked_out = {"id": f"FR{row['number']}", "version": version, "state": state, "fact": fact}
    return FactRequest.model_validate(row | worked_out | answered)


def named_request(requests: Sequence[FactRequest], name: str) -> FactRequest:
    for request in requests:
        if request.id.casefold() == name.strip().casefold():
            return request
    raise NotFound(f"There is no request '{name}'. `workbench facts requests` lists them.")


def ask(db: Database, bid: str | None, name: str, value: str | None, reason: str, author: str | None) -> FactRequest:
    """`value` None asks for the fact's removal."""
    fact = facts.known_fact(db, bid, name)
    facts.require_settable(fact)
    require_reason(reason, "ask for a change")
    require_short(reason)
    wanted = "" if value is None else facts.proposed_fact(fact, bid, name, value).value
    if wanted == fact.value:
        raise BadInput(f"{fact.label} is {fact.value} already.")
    if value is None and fact.bid != bid:
        raise BadInput(f"{fact.label} is a fact of the whole firm, so it cannot be removed from one bid.")
    for other in fact_requests(db):
        if (other.state, other.bid, other.key, other.value) == (RequestState.OPEN, bid, fact.key, wanted):
            raise BadInput(f"{other.asked_by or 'Someone'} has asked for that already, in {other.id}.")
    facts.add_request(db, bid, fact, wanted, reason.strip(), author)
    return fact_requests(db)[-1]


def decide(
    db: Database, pen: Pen, signer: Signer, request: FactRequest, *, accept: bool, note: str, seen: str | None
) -> Entry:
    fact = _open_fact(request)
    if seen not in (None, request.version):
        raise ChangedMeanwhile(f"{request.id} changed while you were looking at it.\nNow: {request.summary}")
    if not accept:
        require_reason(note, "reject a request")
    action = Action.ACCEPT_FACT_REQUEST if accept else Action.REJECT_FACT_REQUEST
    item = Item.about(request.id, request.version, fact=fact.key, was=fact.value, value=request.value)
    entry = sign_for(pen, signer, fact, action, item, bid=request.bid, doing="decide on", note=note)
    if accept:
        why = f"{request.id}, from {request.asked_by or 'someone not signed in'}: {request.reason}"
        make_change(db, request.bid, request.key, request.value or None, author=signer.name, note=why)
    return entry


def make_change(db: Database, bid: str | None, name: str, value: str | None, *, author: str | None, note: str) -> None:
    if value is None:
        facts.remove_fact(db, bid, name, author=author, seen=None, note=note)
    else:
        facts.set_fact(db, bid, name, value, owner="", author=author, seen=None, note=note)


def withdraw(db: Database, request: FactRequest, author: str | None) -> None:
    _open_fact(request)
    if request.changed_in:
        raise NotAllowed(f"{request.id} follows from {request.changed_in}. Change that, or reject the request.")
    if request.asked_by not in (None, author):
        raise NotAllowed(f"Only {request.asked_by} can withdraw {request.id}. The fact's owner can reject it.")
    db.update("fact_requests", {"withdrawn_at": clock.now()}, number=int(request.id.removeprefix("FR")))


def _open_fact(request: FactRequest) -> Fact:
    if request.state is RequestState.OVERTAKEN:
        now = f"is now {request.fact.value}" if request.fact else "has been removed"
        raise ChangedMeanwhile(
            f"The fact {now}, so {request.id} is overtaken. Ask again if the change is still wanted."
        )
    if request.state is not RequestState.OPEN or request.fact is None:
        raise ChangedMeanwhile(f"{request.id} has been {request.state} already.")
    return request.fact
