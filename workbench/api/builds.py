"""`bid.builds`: every build so far, the differences between any two, and where each paragraph came from."""

from collections.abc import Sequence

from workbench.api.bid_desk import BidDesk
from workbench.response.builds.comparison import SectionChange, compare
from workbench.response.builds.provenance import Provenance, provenance
from workbench.response.builds.stored import Listing, list_builds, load_build
from workbench.store.database import Database


class Builds:
    def __init__(self, desk: BidDesk) -> None:
        self._desk = desk

    def all(self) -> Sequence[Listing]:
        """Newest first."""
        return self._desk.checked(list_builds)

    def compare(self, old: int | None = None, new: int | None = None) -> Sequence[SectionChange]:
        """By default `new` is the latest build, and `old` the one before it."""
        new = self.all()[0].number if new is None else new
        return self._desk.checked(_compared, max(new - 1, 1) if old is None else old, new)

    def provenance(self, section: str, build: int | None = None) -> Provenance:
        """Each paragraph of a section, named by key or title, in a build; by default, the latest."""
        return self._desk.checked(provenance, section, build)


def _compared(db: Database, bid: str, old: int, new: int) -> list[SectionChange]:
    return compare(load_build(db, bid, old).draft, load_build(db, bid, new).draft)
