"""The `decisions` table: reading it as a verified chain, and the only code that appends to it."""

import secrets
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from workbench import clock
from workbench.decisions.authority import Capacity, Duty
from workbench.decisions.chain import Chain, Fault, Verdict
from workbench.decisions.entries import AUTHORITY, STANDING_IN, Action, Entry, Item
from workbench.decisions.keys import Key
from workbench.decisions.roster import Person, Roster
from workbench.errors import BadInput, Blocked, ChangedMeanwhile, NotAllowed
from workbench.store.database import Database

HEAD = "log_head"
LONGEST_NOTE = 4_000


@dataclass(frozen=True)
class Signer:
    """A person who has unlocked their key. One unlock signs any number of decisions."""

    name: str
    key: Key = field(repr=False)
    standing_in: str = ""  # a bid lead's reason for signing in place of someone who is away


def entries_after(db: Database, after: int) -> list[Entry]:
    # An item that someone has nulled is left out, so that it fails its signature like any other edit.
    rows = db.execute(
        "SELECT * REPLACE (list_filter(items, lambda i: i.subject || i.version || i.detail IS NOT NULL) AS items) "
        "FROM decisions WHERE rowid IN (SELECT rowid FROM decisions ORDER BY seq OFFSET $after) ORDER BY seq",
        after=after,
    )
    return [Entry.model_validate(row) for row in rows]


class Log:
    """Remembers how far the table has verified, so that each signature is checked once in a process."""

    def __init__(self) -> None:
        self._verified = Chain()
        self._entries: list[Entry] = []
        self._digests: list[str] = []  # of the rows that have verified
        self._doubts: tuple[Database, int] | None = None

    def chain(self, db: Database) -> Chain:
        if self._doubts != (db, db.log_doubts):
            if self._digests and self._digests != _digests(db, 0, self._verified.length):
                self._verified, self._entries, self._digests = Chain(), [], []
            self._doubts = db, db.log_doubts
        new = entries_after(db, self._verified.length)
        chain = self._verified.extended(new)
        if chain.length != self._verified.length:
            self._entries += new[: chain.length - self._verified.length]
            self._digests += _digests(db, self._verified.length, chain.length)
            self._verified = chain.model_copy(update={"fault": None})
        if not chain.fault and chain.head != db.setting(HEAD):
            message = f"The log ends at decision {chain.length}, but later decisions were made: they were removed."
            return chain.model_copy(update={"fault": Fault(verdict=Verdict.ALTERED, message=message)})
        return chain

    def entries(self, db: Database) -> list[Entry]:
        """All that the table holds, whether it verifies or not."""
        self.chain(db)
        return self._entries + entries_after(db, len(self._entries))

    def trusted(self, db: Database) -> Chain:
        chain = self.chain(db)
        if chain.fault:
            raise Blocked(
                f"The decision log does not verify. {chain.fault.message}\nRestore the workspace from a backup."
            )
        return chain

    def pen(self, db: Database, signer: Signer) -> "Pen":
        return Pen(db, self.trusted(db), signer)


class Pen:
    """Signs decisions for one person inside one write transaction, so that each commits with its effect."""

    def __init__(self, db: Database, chain: Chain, signer: Signer) -> None:
        self._db = db
        self._chain = chain
        self._signer = signer

    @property
    def roster(self) -> Roster:
        return self._chain.roster

    @property
    def person(self) -> Person:
        person = self.roster.people.get(self._signer.name)
        if person is None or person.key != self._signer.key.public:
            raise NotAllowed(f"{self._signer.name}'s key is no longer on the roster, so it cannot sign.")
        return person

    def capacity(self, duty: Duty) -> Capacity:
        return duty.capacity(self.roster, self.person, self._signer.standing_in)

    def sign(
        self,
        action: Action,
        items: Sequence[Item],
        *,
        capacity: Capacity | None = None,
        bid: str | None = None,
        note: str = "",
    ) -> Entry:
        require_short(note + self._signer.standing_in)
        capacity = capacity or self.capacity(Duty(roles=AUTHORITY[action], doing=action.replace("_", " ")))
        if capacity.stands_in_for:
            note = f"{note} {STANDING_IN}{capacity.stands_in_for.label}: {capacity.reason.rstrip('.')}.)"
        unsigned = Entry(
            seq=self._chain.length + 1,
            previous=self._chain.head or secrets.token_hex(32),
            signed_at=clock.now(),
            person=self._signer.name,
            role=capacity.role,
            stands_in_for=capacity.stands_in_for,
            action=action,
            bid=bid,
            note=note.strip(),
            items=tuple(items),
        )
        entry = unsigned.model_copy(update={"signature": self._signer.key.sign(unsigned.envelope())})
        # The auditor's own check decides, so nothing is ever written that would not verify.
        chain = self._chain.extended([entry])
        if chain.fault:
            raise NotAllowed(f"Refused: {chain.fault.message}")
        self._db.insert("decisions", [entry.model_dump()])
        self._db.put_setting(HEAD, chain.head)
        self._chain = chain
        return entry

    def sign_each(
        self, action: Action, work: Iterable[tuple[Duty, Item]], *, bid: str | None = None, note: str = ""
    ) -> list[Entry]:
        """One entry for each capacity that the items call for. If any item is refused, so are all."""
        batches: dict[Capacity, list[Item]] = {}
        for duty, item in work:
            batches.setdefault(self.capacity(duty), []).append(item)
        return [self.sign(action, items, capacity=capacity, bid=bid, note=note) for capacity, items in batches.items()]


def require_reason(note: str, doing: str) -> None:
    if not note.strip():
        raise BadInput(f"Give a reason to {doing}. It goes on the record (in a command, use --note).")


def require_short(text: str, what: str = "A reason") -> None:
    if len(text) > LONGEST_NOTE:
        raise BadInput(f"{what} may have {LONGEST_NOTE:,} characters. Shorten it.")


def require_as_seen(seen: Mapping[str, str] | None, subject: str, version: str, now: str) -> None:
    """A signature covers what was on the screen. `seen` holds the versions shown; `now` describes the current one."""
    if seen is not None and seen.get(subject) != version:
        raise ChangedMeanwhile(f"{subject} changed while you were looking at it, so nothing was signed.\nNow: {now}")


def _digests(db: Database, after: int, length: int) -> list[str]:
    rows = db.execute(
        "SELECT sha256(to_json(d)) AS digest FROM decisions AS d "
        "WHERE rowid IN (SELECT rowid FROM decisions ORDER BY seq LIMIT $count OFFSET $after) ORDER BY seq",
        count=length - after,
        after=after,
    )
    return [row["digest"] for row in rows]
