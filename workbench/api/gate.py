"""`bid.gate` and `bid.reviews`: the gate's five checks on the latest build, and people's rounds of review."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager

from workbench.api.bid_desk import BidDesk
from workbench.api.given import member, names
from workbench.checks.findings import Report, report
from workbench.checks.stages import GateReport, by_stage
from workbench.decisions.entries import Entry
from workbench.decisions.log import Pen, Signer
from workbench.errors import Blocked, ChangedMeanwhile
from workbench.phrases import counted
from workbench.response.builds import reviews
from workbench.response.builds.other_bids import BidClient, bid_clients, name_client
from workbench.response.builds.reviews import Colour, Round
from workbench.store.database import Database


class Gate:
    def __init__(self, desk: BidDesk) -> None:
        self._desk = desk

    def report(self) -> GateReport:
        """The outcome, and the findings under each of the five checks."""
        return self._desk.checked(_gate_report)

    def last(self) -> Report:
        """What the checks found when they last ran. It does not run them."""
        return self._desk.stored(report)

    def client(self) -> BidClient:
        """Whom the bid is for. What the firm wrote for this client before is no leak."""
        return next(known for known in self._desk.desk.read(bid_clients) if known.bid == self._desk.bid)

    def name_client(self, client: str, *, by: Signer, note: str = "") -> Entry:
        """Say whom the bid is for, where the pack was misread or does not make it plain."""
        with self._desk.signing(by) as (_, pen):
            return name_client(pen, self._desk.bid, client, note)


def _gate_report(db: Database, bid: str) -> GateReport:
    return by_stage(report(db, bid), db.next_number("builds", "number", bid=bid) - 1)


class Reviews:
    """A round is named by its number. A criterion or a section is named by its title, or a part of that."""

    def __init__(self, desk: BidDesk) -> None:
        self._desk = desk

    def all(self) -> Sequence[Round]:
        return self._desk.checked(reviews.rounds)

    def get(self, number: int) -> Round:
        return reviews.pick_round(self.all(), number)

    def waiting_for(self, name: str) -> list[Round]:
        """The open rounds in which this reviewer has said nothing yet."""
        return [round for round in self._desk.stored(reviews.rounds) if name in round.awaited]

    def open(self, colour: str, reviewers: str | Sequence[str], *, by: Signer, seen: int | None = None) -> Round:
        """Start a round on the latest build. Red and gold wait for the gate. `seen` is the build that was shown."""
        chosen, bid = member(Colour, colour.lower()), self._desk.bid
        self._desk.refresh()
        with self._desk.signing(by) as (db, pen):
            gate = _gate_report(db, bid)
            blockers = sum(len(stage.blockers) for stage in gate.stages)
            if seen not in (None, gate.build):
                raise ChangedMeanwhile(
                    f"Build {gate.build} was made while you were looking at build {seen}. Try again."
                )
            if blockers and chosen is not Colour.PINK:
                raise Blocked(
                    f"A {chosen} review waits for the gate. Build {gate.build} has {counted(blockers, 'blocker')}.\n"
                    "Clear or waive them first, or hold a pink review."
                )
            number = reviews.open_round(db, bid, chosen, names(reviewers), pen.roster, pen.person.name)
        return self.get(number)

    def score(
        self, number: int, scores: Mapping[str, int], *, by: Signer, reasons: Mapping[str, str] | None = None
    ) -> Round:
        """Give criteria from 0 to 5, each with a reason if you wish. A later score replaces your earlier one."""
        with self._in_round(number, by) as (db, pen, round):
            for criterion, mark in scores.items():
                reviews.score(
                    db, self._desk.bid, round, pen.person, criterion, mark, (reasons or {}).get(criterion, "")
                )
        return self.get(number)

    def comment(self, number: int, section: str, text: str, *, by: Signer) -> Round:
        with self._in_round(number, by) as (db, pen, round):
            reviews.comment(db, self._desk.bid, round, pen.person, section, text)
        return self.get(number)

    def close(self, number: int, *, by: Signer, summary: str = "") -> Round:
        with self._in_round(number, by) as (db, pen, round):
            reviews.close_round(db, self._desk.bid, round, pen.person, summary)
        return self.get(number)

    @contextmanager
    def _in_round(self, number: int, by: Signer) -> Iterator[tuple[Database, Pen, Round]]:
        with self._desk.signing(by) as (db, pen):
            yield db, pen, reviews.pick_round(reviews.rounds(db, self._desk.bid), number)
