"""Facts held once, for one bid or for the whole firm, with every earlier value kept.

Nothing here asks who may make a change: fact_owners.py does.
"""

from datetime import datetime

from workbench import clock
from workbench.decisions.entries import Action
from workbench.errors import BadInput, ChangedMeanwhile, NotAllowed, NotFound
from workbench.phrases import bare_words
from workbench.response.facts.kinds import FactKind, infer_kind, require_fit, same_value
from workbench.store.database import Database
from workbench.values import Selected, content_hash

LONGEST_VALUE = 500
LONGEST_NAME = 120


class Fact(Selected):
    bid: str | None  # None for a fact of the whole firm
    key: str
    label: str
    value: str
    owner: str  # a person, an agent role for a derived fact, or empty
    version: str
    kind: FactKind = FactKind.OTHER
    changed_in: str | None = None  # for a derived fact, where a person goes to change it
    source: str = ""  # where the value was taken from
    confirmed_by: str | None = None  # for an assumption, who has signed these very words

    @property
    def derived(self) -> bool:
        return self.changed_in is not None

    @property
    def person(self) -> str:
        """Its owner, if that is a person."""
        return "" if self.derived else self.owner

    @property
    def unconfirmed(self) -> bool:
        return self.kind is FactKind.ASSUMPTION and self.confirmed_by is None


class Revision(Selected):
    revision: int
    kind: FactKind
    value: str  # empty where the fact was removed
    owner: str
    author: str | None
    note: str
    set_at: datetime


def fact_key(name: str) -> str:
    """`Go-live date` and `go_live_date` name the same fact."""
    key = bare_words(name, "-")
    if not key:
        raise BadInput("A fact needs a name with a letter or a digit in it, such as 'Go-live date'.")
    return key


def all_facts(db: Database) -> list[Fact]:
    rows = db.select("current_facts", order="bid NULLS FIRST, key")
    signed = _confirmations(db) if any(row["kind"] == FactKind.ASSUMPTION for row in rows) else {}
    return [Fact.model_validate(row | {"confirmed_by": signed.get((row["bid"], row["version"]))}) for row in rows]


def bid_facts(db: Database, bid: str | None) -> list[Fact]:
    """The bid's own facts, and the firm's where it has none of that key."""
    in_force = {fact.key: fact for fact in all_facts(db) if fact.bid in (None, bid)}
    return [in_force[key] for key in sorted(in_force)]


def fact_in_force(db: Database, bid: str | None, name: str) -> Fact | None:
    key = fact_key(name)
    return next((fact for fact in bid_facts(db, bid) if fact.key == key), None)


def known_fact(db: Database, bid: str | None, name: str) -> Fact:
    fact = fact_in_force(db, bid, name)
    if fact is None:
        raise _no_such_fact(bid, name)
    return fact


def fact_history(db: Database, bid: str | None, name: str) -> list[Revision]:
    """Newest first. For a bid that never had its own value, the firm's."""
    for scope in dict.fromkeys((bid, None)):
        if rows := db.select("facts", bid=scope, key=fact_key(name), order="revision DESC"):
            return [Revision.model_validate(row) for row in rows]
    raise _no_such_fact(bid, name)


def set_fact(
    db: Database,
    bid: str | None,
    name: str,
    value: str,
    *,
    owner: str,
    author: str | None,
    seen: str | None,
    kind: FactKind | None = None,
    source: str = "",
    note: str = "",
) -> Fact:
    """Without `kind`, a fact keeps the kind that it has, and a new one's is inferred."""
    current, before = _current(db, bid, fact_key(name), seen), fact_in_force(db, bid, name)
    require_settable(before)
    fact = proposed_fact(before, bid, name, value, kind)
    kept_source = current.source if current and current.value == fact.value else ""
    owner = owner.strip() or (before.owner if before else author or "")
    fact = fact.model_copy(update={"owner": owner, "source": source or kept_source})
    if fact != current:
        _add_revision(db, fact, author, note)
    return known_fact(db, bid, name)


def proposed_fact(before: Fact | None, bid: str | None, name: str, value: str, kind: FactKind | None = None) -> Fact:
    """The fact as it would be with this value, which must fit its kind. Nothing is written."""
    value, key = " ".join(value.split()), fact_key(name)
    if not value or len(value) > LONGEST_VALUE:
        raise BadInput(f"A fact's value needs 1 to {LONGEST_VALUE} characters.")
    label = before.label if before else _label(name)
    if len(label) > LONGEST_NAME:
        raise BadInput(f"A fact's name may have {LONGEST_NAME} characters. Shorten it.")
    kind = kind or (before.kind if before else infer_kind(label, value))
    require_fit(kind, label, value)
    owner = before.owner if before else ""
    return Fact(bid=bid, key=key, label=label, value=value, owner=owner, version=content_hash(key, value), kind=kind)


def remove_fact(
    db: Database, bid: str | None, name: str, *, author: str | None, seen: str | None, note: str = ""
) -> None:
    current = _current(db, bid, fact_key(name), seen)
    if current is None:
        raise _no_such_fact(bid, name)
    require_settable(current)
    _remove(db, current, author, note)


def require_settable(fact: Fact | None) -> None:
    if fact and fact.derived:
        raise NotAllowed(f"{fact.label} is worked out by the {fact.owner}. To change it, change {fact.changed_in}.")


def derive_fact(
    db: Database, bid: str, name: str, value: str | None, *, agent: str, changed_in: str, kind: FactKind | None = None
) -> Fact | None:
    """An agent's value for a fact, or None when it no longer has one. Returns the fact that is then in force.

    `changed_in` completes "To change it, change ...", as "the plan, on the Plan page" does. A fact that people hold is
    never overwritten: where it differs, its owner gets a change request and the gate reports the difference.
    Repeating a call writes nothing.
    """
    held = fact_in_force(db, bid, name)
    if held and not (held.derived and held.owner == agent):
        differing = " ".join((value or "").split())
        _ask_owner(db, bid, held, "" if same_value(differing, held.value) else differing, str(agent), changed_in)
        return held
    if value:
        fact = proposed_fact(held, bid, name, value, kind)
        fact = fact.model_copy(update={"owner": str(agent), "changed_in": changed_in})
        if fact != held:
            _add_revision(db, fact, str(agent), "")
        return fact
    if held:
        _remove(db, held, str(agent), "")
    return fact_in_force(db, bid, name) if held else None


def add_request(
    db: Database, bid: str | None, fact: Fact, value: str, reason: str, by: str | None, changed_in: str | None = None
) -> int:
    number = db.next_number("fact_requests", "number")
    request = {"number": number, "bid": bid, "key": fact.key, "base": fact.version, "value": value, "reason": reason}
    db.insert("fact_requests", [request | {"asked_by": by, "changed_in": changed_in, "asked_at": clock.now()}])
    return number


def _ask_owner(db: Database, bid: str, held: Fact, value: str, agent: str, changed_in: str) -> None:
    """An agent has at most one request standing for a fact, and none once it has no other value to give."""
    standing = db.first("fact_requests", bid=bid, key=held.key, asked_by=agent, withdrawn_at=None)
    if standing and (standing["value"], standing["base"]) == (value, held.version):
        return
    if standing:
        db.update("fact_requests", {"withdrawn_at": clock.now()}, number=standing["number"])
    if value:
        add_request(db, bid, held, value, f"It follows from {changed_in}.", agent, changed_in)


def _confirmations(db: Database) -> dict[tuple[str | None, str], str]:
    entries = db.select("decisions", action=Action.CONFIRM_ASSUMPTION, order="seq")
    return {(entry["bid"], item["version"]): entry["person"] for entry in entries for item in entry["items"]}


def _label(name: str) -> str:
    label = " ".join(name.replace("_", " ").split())
    if " " not in label and label.islower():
        label = label.replace("-", " ")
    return label[:1].upper() + label[1:]


def _no_such_fact(bid: str | None, name: str) -> NotFound:
    return NotFound(f"There is no fact '{name}' {f'in the bid {bid}' if bid else 'for the whole firm'}.")


def _current(db: Database, bid: str | None, key: str, seen: str | None) -> Fact | None:
    row = db.first("facts", bid=bid, key=key, order="revision DESC")
    if seen is not None and seen != (row["version"] if row else ""):
        now = f"it is now '{row['value']}'" if row and row["value"] else "it has been removed"
        raise ChangedMeanwhile(f"The fact '{key}' changed while you were editing it: {now}. Nothing was saved.")
    return Fact.model_validate(row) if row and row["value"] else None


def _remove(db: Database, fact: Fact, author: str | None, note: str) -> None:
    _add_revision(db, fact.model_copy(update={"value": "", "version": ""}), author, note)


def _add_revision(db: Database, fact: Fact, author: str | None, note: str) -> None:
    revision = db.next_number("facts", "revision", bid=fact.bid, key=fact.key)
    written = {"revision": revision, "author": author, "note": note.strip(), "set_at": clock.now()}
    db.insert("facts", [fact.model_dump(exclude={"confirmed_by"}) | written])
