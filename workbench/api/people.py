"""`workspace.people`: the roster, and unlocking a key to sign with."""

from collections.abc import Iterable, Sequence

from workbench.api.desk import Desk
from workbench.decisions import people
from workbench.decisions.chain import Chain, Fault
from workbench.decisions.entries import Entry
from workbench.decisions.keys import Key, keep_key, require_strong, unlock_key
from workbench.decisions.log import Signer
from workbench.decisions.roster import Person, Roster
from workbench.errors import NotAllowed


class People:
    def __init__(self, desk: Desk) -> None:
        self._desk = desk

    def chain(self) -> Chain:
        """The log as far as it verifies: its length, its fingerprint and its roster."""
        return self._desk.read(self._desk.log.chain) if self._desk.store.exists else Chain()

    def roster(self) -> Roster:
        return self._desk.roster() if self._desk.store.exists else Roster()

    def log_fault(self) -> Fault | None:
        """The first entry of the log that does not verify, if there is one."""
        return self.chain().fault

    def decisions(self, *, after: int = 0) -> Sequence[Entry]:
        """The entries that verify, oldest first."""
        length = self.chain().length
        return self._desk.read(self._desk.log.entries)[after:length] if length > after else []

    def unlock(self, name: str, passphrase: str, *, standing_in: str = "") -> Signer:
        """Pass the result as `by` to anything that signs. `standing_in` is a bid lead's reason for standing in."""
        person = self.able_to_sign(name)
        return Signer(
            person.name, unlock_key(self._desk.store.folder, person.name, person.key, passphrase), standing_in
        )

    def able_to_sign(self, name: str) -> Person:
        person = self._desk.read(self._desk.log.trusted).roster.person(name)
        if person.left:
            raise NotAllowed(f"{person.name} has left, so their key signs nothing more.")
        if not person.active:
            raise NotAllowed(f"{person.name} has not used their invitation yet.")
        return person

    def add(
        self, name: str, roles: Iterable[str], passphrase: str, *, by: Signer | None = None, solo: bool = False
    ) -> Signer:
        """Only the first person is added without `by`. With `solo` they may approve their own work."""
        name, held, key = people.tidy_name(name), people.parse_roles(roles), Key()
        require_strong(passphrase)
        if by is None and not self._desk.store.exists:
            people.founding_role(held)
            self._desk.store.create()
        with self._desk.signing(by or Signer(name, key)) as (_, pen):
            if by is None:
                people.found(pen, name, held, key, solo=solo)
            else:
                people.add(pen, name, held, key)
            keep_key(self._desk.store.folder, key, passphrase)
            return Signer(pen.roster.person(name).name, key)

    def invite(self, name: str, roles: Iterable[str], *, by: Signer) -> str:
        """Returns the secret to give them."""
        with self._desk.signing(by) as (_, pen):
            return people.invite(pen, people.tidy_name(name), people.parse_roles(roles))

    def replace_passphrase(self, name: str, *, by: Signer, note: str = "") -> str:
        """For one that is lost: their key ends at once, and they join again with the secret that this returns."""
        with self._desk.signing(by) as (_, pen):
            return people.replace_key(pen, name, note)

    def change_passphrase(self, by: Signer, passphrase: str) -> None:
        """The key stays the same, so the log does not change."""
        with self._desk.signing(by) as (_, pen):
            pen.person  # noqa: B018 - reading it refuses a key that has ended
            keep_key(self._desk.store.folder, by.key, passphrase)

    def invited(self, secret: str) -> Person:
        return people.invited(self.roster(), secret)[0]

    def join(self, secret: str, passphrase: str) -> Signer:
        require_strong(passphrase)
        (person, invitation), key = people.invited(self.roster(), secret), Key()
        with self._desk.signing(Signer(person.name, invitation)) as (_, pen):
            people.join(pen, person, key)
            keep_key(self._desk.store.folder, key, passphrase)
        return Signer(person.name, key)

    def set_roles(
        self, name: str, roles: Iterable[str], *, by: Signer, note: str = "", seen: Sequence[str] | None = None
    ) -> None:
        """`seen` is the roles that were shown."""
        with self._desk.signing(by) as (_, pen):
            people.change_roles(pen, name, people.parse_roles(roles), note, seen)

    def remove(self, name: str, *, by: Signer, note: str = "") -> None:
        """Their earlier signatures stay valid."""
        with self._desk.signing(by) as (_, pen):
            people.remove(pen, name, note)

    def allow_self_approval(self, on: bool, *, by: Signer, note: str = "") -> None:
        with self._desk.signing(by) as (_, pen):
            people.set_self_approval(pen, on=on, note=note)
