"""`bid.meeting`: the roles argue over the bid on the record, and people step in."""

import threading
from collections.abc import Callable, Sequence
from concurrent.futures import Future

from filelock import BaseFileLock

from workbench.agents.jobs.job import OnBid
from workbench.agents.jobs.running import Estimate, estimate_of
from workbench.agents.meeting.board import Entry, Kind
from workbench.agents.meeting.holding import Chairing, ask_to_stop, is_asked_to_stop, is_running, take_the_chair
from workbench.agents.meeting.interventions import Intervention, dispute_named, duty_on, entry_named
from workbench.agents.meeting.messages import Limits
from workbench.agents.meeting.minutes import Matter, Minutes, Phase, minutes_of, summary_of, transcript_of
from workbench.agents.meeting.record import load_meeting
from workbench.agents.meeting.rehearsal import estimate_sittings
from workbench.agents.meeting.seats import SPEAKERS
from workbench.agents.meeting.state import Stand
from workbench.agents.meeting.tabling import gather_board
from workbench.api.bid_desk import BidDesk
from workbench.api.given import Number, valid
from workbench.api.models import Models
from workbench.checks.disputes import decided_since
from workbench.checks.readiness import bid_status
from workbench.commercial.contract.register import risk_register
from workbench.commercial.efforts import estimates
from workbench.decisions import entries as log
from workbench.decisions.chain import Verdict
from workbench.decisions.log import Signer
from workbench.decisions.rights import Restriction
from workbench.errors import BadInput, WorkspaceUnusable
from workbench.progress import Progress, silent
from workbench.store.database import Database
from workbench.tender.bids import timetable

SIDES = ("owner", "critic")


class BidMeeting:
    """A dispute is named by its id (D3). An entry is named by its key, or the id of its package, risk or section.

    After a person's turn the meeting resumes with the same budgets, unless `resume` is false or it is running already.
    """

    def __init__(self, desk: BidDesk) -> None:
        self._desk = desk
        self._store = desk.desk.store

    def run(self, *, by: Signer | None = None, progress: Progress | None = None, **limits: int) -> Minutes:
        """Hold it, or carry on from where it stopped. `limits` are the `turns`, `tokens` and so on of a new sitting."""
        budgets = valid(Limits, limits, "The meeting's budget")
        if (chair := take_the_chair(self._store, self._desk.bid)) is None:
            raise WorkspaceUnusable(
                f"The meeting on {self._desk.bid} is running already. Watch it on the Meeting page."
            )
        self._hold(chair, budgets, progress or self._desk.desk.progress)
        return self.minutes(by=by)

    def estimate(self, **limits: int) -> Estimate:
        """What `run` would be likely to cost with the roles that are on a model. It sends nothing."""
        budgets, desk = valid(Limits, limits, "The meeting's budget"), self._desk.desk
        on = OnBid(self._store, desk.log, self._desk.bid)
        if SPEAKERS.isdisjoint(Models(desk).settings().engines):
            return estimate_of(on, ())
        return desk.remember(("sitting", on.bid, budgets), lambda: estimate_sittings(on, [self._board()], budgets))

    def start(self) -> Future[None] | None:
        """Run it in the background, with the budgets of its last sitting. None if it is running already."""
        limits = self._desk.stored(load_meeting).limits
        if (chair := take_the_chair(self._store, self._desk.bid)) is None:
            return None
        ended: Future[None] = Future()

        def hold() -> None:
            try:
                self._hold(chair, limits, silent)
            except Exception as error:  # noqa: BLE001 - it is raised again for whoever asks the future
                ended.set_exception(error)
            else:
                ended.set_result(None)

        threading.Thread(target=hold, name="meeting", daemon=True).start()
        return ended

    def running(self) -> bool:
        return is_running(self._store, self._desk.bid)

    def stop(self) -> bool:
        """Ask it to stop after the turn in hand, wherever it runs. False if it is not running."""
        if running := self.running():
            ask_to_stop(self._store, self._desk.bid)
        return running

    def stopping(self) -> bool:
        return self.running() and is_asked_to_stop(self._store, self._desk.bid)

    def held(self) -> bool:
        return self._desk.stored(_held)

    def minutes(self, *, by: Signer | None = None) -> Minutes:
        """Without the restricted entries and words that this person may not see."""
        desk, rights = self._desk, self._desk.desk.rights(by)
        return desk.desk.remember(("minutes", desk.bid, rights), lambda: minutes_of(desk.stored(load_meeting), rights))

    def dispute(self, name: str, *, by: Signer | None = None) -> Matter:
        wanted = dispute_named(self._desk.stored(load_meeting), name).id
        return next(one for one in self.minutes(by=by).disputes if one.id == wanted)

    def changed(self) -> list[str]:
        """The titles of the entries that have changed in the bid since the meeting last read them.

        A bid that is signed off has none: accepting its gaps moves the gate's blockers, and leaves nothing to argue.
        """
        if not self.held() or self._desk.stored(timetable).submitted_at or self.signed_off():
            return []
        was, now = self._desk.stored(load_meeting).board, {entry.key: entry for entry in self._board()}
        either = {**was, **now}
        moved = (entry for key, entry in either.items() if was.get(key) != now.get(key))
        return list(dict.fromkeys(either.get(entry.backs, entry).title for entry in moved))

    def signed_off(self) -> bool:
        return self._desk.checked(bid_status).signature is Verdict.VALID

    def waiting_for(self, name: str) -> list[tuple[str, str]]:
        """The id and a title of each dispute, proposal and question that is this person's to decide.

        The bid lead also has every dispute that was left for a person, and whatever falls to a role that nobody holds.
        """
        if not self.held():
            return []
        meeting, roster = self._desk.stored(load_meeting), self._desk.desk.roster()
        person, contract, known = roster.person(name), self._desk.stored(risk_register), self._desk.stored(estimates)
        leads = person.holds(log.Role.BID_LEAD)

        def is_theirs(entry: Entry) -> bool:
            return (
                name in entry.people
                or person.holds(entry.answerable)
                or (leads and not roster.holders(entry.answerable))
            )

        disputes = [
            (one.id, f"{one.entry.title}: {one.stand.label.lower()}")
            for one in meeting.disputes.values()
            if one.stand in (Stand.WITH_PERSON, Stand.ASKED, Stand.PROPOSED)
            and (is_theirs(one.entry) or (leads and one.stand is Stand.WITH_PERSON))
            and not decided_since(one.entry.key, contract, known)
        ]
        asked = (entry for entry in meeting.board.values() if entry.kind is Kind.QUESTION and is_theirs(entry))
        return disputes + [(entry.name, entry.says) for entry in asked if not meeting.answer_to(entry.key)]

    def may_decide(self, entry: str, *, by: Signer) -> bool:
        roster = self._desk.desk.roster()
        duty = duty_on(entry_named(self._desk.stored(load_meeting), entry), by.name, "")
        return bool(by.standing_in) or duty.falls_to(roster, roster.person(by.name))

    def answer(
        self, question: str, text: str, *, by: Signer, seen: str | None = None, resume: bool = True
    ) -> log.Entry:
        return self._step_in(lambda turn: turn.answer(question, text), by, seen, resume)

    def settle(
        self, dispute: str, side: str, *, by: Signer, note: str, seen: str | None = None, resume: bool = True
    ) -> log.Entry:
        """For the `owner`, the entry stands. For the `critic`, its owner must revise it or concede."""
        if side not in SIDES:
            raise BadInput("Settle a dispute for the owner or for the critic.")
        return self._step_in(lambda turn: turn.settle(dispute, note, for_critic=side == "critic"), by, seen, resume)

    def adopt(
        self, dispute: str, *, by: Signer, note: str = "", seen: str | None = None, resume: bool = True
    ) -> log.Entry:
        """Make an owner's proposal your own: settle the estimate, price again, take the exception or save the text."""
        return self._step_in(lambda turn: turn.adopt(dispute, note), by, seen, resume)

    def override(
        self,
        entry: str,
        value: Number | None = None,
        *,
        by: Signer,
        note: str,
        seen: str | None = None,
        resume: bool = True,
    ) -> log.Entry:
        """Close every objection to it. `value` is an estimate's days, the price's discount or a section's text."""
        given = None if value is None else str(value)
        return self._step_in(lambda turn: turn.override(entry, given, note), by, seen, resume)

    def veto(self, clause: str, *, by: Signer, note: str, resume: bool = True) -> log.Entry:
        """The risk register's own veto, on the clause as the meeting has it."""
        self._desk.refresh()
        return self._step_in(lambda turn: turn.veto(clause, note), by, None, resume)

    def document(self, *, by: Signer | None = None) -> bytes:
        """The minutes as a web page, for the team."""
        from workbench.exports.minutes import minutes_page

        minutes = self.minutes(by=by)
        standing = "Finalised." if minutes.phase is Phase.FINAL else "Not finalised."
        rights = self._desk.desk.rights(by)
        restricted = "".join(f" It draws on {one.covers}." for one in Restriction if one in rights)
        title = f"Minutes: {self._desk.stored(timetable).title or self._desk.bid}"
        return minutes_page(
            title, f"Internal: not for the buyer. {standing}{restricted}", summary_of(minutes) + transcript_of(minutes)
        )

    def _step_in(
        self, act: Callable[[Intervention], log.Entry], by: Signer, seen: str | None, resume: bool
    ) -> log.Entry:
        with self._desk.signing(by) as (db, pen):
            signed = act(Intervention(db, pen, self._desk.bid, seen))
        limits = self._desk.stored(load_meeting).limits
        if resume and self.held() and (chair := take_the_chair(self._store, self._desk.bid)):
            self._hold(chair, limits, self._desk.desk.progress)
        return signed

    def _hold(self, chair: BaseFileLock | None, limits: Limits, progress: Progress) -> None:
        """A person who spoke as the chair was leaving found it taken, so it looks once more."""
        while chair:
            try:
                ended = Chairing(self._store, self._desk.desk.log, self._desk.bid, self._board, progress).hold(limits)
            finally:
                chair.release()
            unheard = ended and self._desk.stored(load_meeting).turns[-1].person
            chair = take_the_chair(self._store, self._desk.bid) if unheard else None

    def _board(self) -> Sequence[Entry]:
        return self._desk.checked(gather_board)


def _held(db: Database, bid: str) -> bool:
    return bool(db.execute("SELECT 1 FROM meeting_turns WHERE bid = $bid LIMIT 1", bid=bid))
