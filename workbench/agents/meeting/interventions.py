"""A person's turns. Each is signed, and whatever it changes in the bid goes through that part's own rules."""

from decimal import Decimal

from pydantic import TypeAdapter, ValidationError

from workbench.agents.meeting.board import Entry, Kind, QuestionBody
from workbench.agents.meeting.messages import Move, Turn
from workbench.agents.meeting.record import keep_turns, load_meeting, seal
from workbench.agents.meeting.state import Dispute, Meeting, Stand
from workbench.agents.pricer import price_and_narrate
from workbench.commercial import efforts
from workbench.commercial.contract import rulings
from workbench.commercial.contract.register import Choice, risk_register
from workbench.commercial.prices import known_price
from workbench.decisions import entries as log
from workbench.decisions.authority import Duty
from workbench.decisions.entries import ANYONE, LEADERS, Action, Item, Role
from workbench.decisions.log import Pen, require_reason, require_short
from workbench.decisions.rights import Restriction
from workbench.errors import BadInput, ChangedMeanwhile, NotFound
from workbench.response.sections.returns import return_of
from workbench.response.sections.submitting import InBox, text_and_version
from workbench.store.database import Database

_IN_THE_REGISTER = "A clause is decided in the risk register. Adopt its exception, veto it, or use the Contract page."


def entry_named(meeting: Meeting, name: str) -> Entry:
    """By its key, or the id of its package, risk, section or question."""
    wanted = name.strip().casefold()
    for entry in meeting.board.values():
        if wanted in (entry.key.casefold(), entry.name.casefold()) and not entry.backs:
            return entry
    raise NotFound(f"The meeting's board has no entry '{name}'. `workbench meeting show --board` lists them.")


def dispute_named(meeting: Meeting, name: str) -> Dispute:
    if found := meeting.disputes.get(name.strip().upper()):
        return found
    raise NotFound(f"The meeting has no dispute '{name}'. `workbench meeting show` lists them.")


def duty_on(entry: Entry, person: str, doing: str) -> Duty:
    if entry.kind is Kind.RISK:
        return Duty(roles=tuple(dict.fromkeys((entry.answerable, Role.LEGAL))), doing=doing)
    return Duty(
        roles=ANYONE if person in entry.people else tuple(dict.fromkeys((entry.answerable, *LEADERS))), doing=doing
    )


class Intervention:
    """Works inside one write transaction. `seen` is the `version` of the dispute or entry that the person saw."""

    def __init__(self, db: Database, pen: Pen, bid: str, seen: str | None) -> None:
        self._db, self._pen, self._bid, self._seen = db, pen, bid, seen
        self._meeting = load_meeting(db, bid)

    def answer(self, question: str, text: str) -> log.Entry:
        if not text.strip():
            raise BadInput("Give an answer.")
        if question.strip().upper() in self._meeting.disputes:
            dispute = self._dispute(question, "has no question open", Stand.ASKED)
            return self._take(Move.ANSWER, dispute.entry, text, dispute)
        entry = self._entry(question)
        if not isinstance(entry.body, QuestionBody):
            raise BadInput(f"'{question}' is not a question. `workbench meeting show` lists them.")
        return self._take(Move.ANSWER, entry, text)

    def settle(self, name: str, note: str, *, for_critic: bool) -> log.Entry:
        dispute = self._dispute(name, "is closed", *(stand for stand in Stand if not stand.closed))
        if dispute.entry.kind is Kind.RISK:
            raise BadInput(_IN_THE_REGISTER)
        require_reason(note, "settle a dispute")
        return self._take(Move.SETTLE_FOR_CRITIC if for_critic else Move.SETTLE_FOR_OWNER, dispute.entry, note, dispute)

    def adopt(self, name: str, note: str) -> log.Entry:
        dispute = self._dispute(name, "has no proposal that waits", Stand.PROPOSED, Stand.WITH_PERSON)
        if (proposal := dispute.proposal) is None:
            raise BadInput(f"{dispute.id} has no proposal to adopt. Settle it for one side or the other.")
        note = note.strip() or f"As proposed in the meeting ({dispute.id}). {proposal.text}"
        signed = self._take(Move.ADOPT, dispute.entry, note, dispute)
        self._change(dispute.entry, proposal.proposal, note, proposal)
        return signed

    def override(self, name: str, value: str | None, note: str) -> log.Entry:
        entry = self._entry(name)
        if entry.kind is Kind.RISK:
            raise BadInput(_IN_THE_REGISTER)
        if entry.kind is Kind.QUESTION:
            raise BadInput("A question is answered, not overridden.")
        require_reason(note, "override an entry")
        signed = self._take(Move.OVERRIDE, entry, note)
        if value is not None:
            self._change(entry, value, note, None)
        return signed

    def veto(self, name: str, note: str) -> log.Entry:
        """Any clause of the register, whether the meeting has it or not."""
        dispute = self._meeting.disputes.get(name.strip().upper())
        risk = risk_register(self._db, self._bid).get(dispute.entry.name if dispute else name.removeprefix("risk:"))
        entry = self._meeting.board.get(f"risk:{risk.id}")
        seen = {risk.id: entry.version} if entry else None
        (vetoed,) = rulings.decide(self._pen, self._bid, [risk], Choice.VETO, wording="", note=note, seen=seen)
        return self._take(Move.VETO, entry, note) if entry else vetoed

    def _entry(self, name: str) -> Entry:
        entry = entry_named(self._meeting, name)
        self._require_as_seen(entry.title, self._meeting.revisions[entry.key])
        return entry

    def _dispute(self, name: str, otherwise: str, *stands: Stand) -> Dispute:
        dispute = dispute_named(self._meeting, name)
        self._require_as_seen(dispute.id, dispute.turns[-1].number)
        if dispute.stand not in stands:
            raise BadInput(f"{dispute.id} {otherwise}: {dispute.stand.label.lower()}.")
        return dispute

    def _require_as_seen(self, what: str, version: int) -> None:
        if self._seen not in (None, str(version)):
            raise ChangedMeanwhile(f"{what} moved on while you were looking at it, so nothing was signed.")

    def _take(self, move: Move, entry: Entry, text: str, dispute: Dispute | None = None) -> log.Entry:
        pen = self._pen
        capacity = pen.capacity(duty_on(entry, pen.person.name, f"decide this for “{entry.title}”"))
        require_short(text, "That")
        # Whoever reasons about the price may well name its margin.
        restriction = (dispute and dispute.restriction) or (Restriction.PRICING if entry.kind is Kind.PRICE else None)
        turn = Turn(
            number=len(self._meeting.turns) + 1,
            round=dispute.round if dispute else 0,
            person=pen.person.name,
            move=move,
            about=entry.key,
            dispute=dispute.id if dispute else "",
            text=text.strip(),
            restriction=restriction,
        )
        item = Item.about(f"{dispute.id} ({entry.title})" if dispute else entry.title, seal(turn), move=move)
        signed = pen.sign(Action.INTERVENE, [item], capacity=capacity, bid=self._bid, note="" if restriction else text)
        after = self._meeting.then(turn.model_copy(update={"decision": signed.seq}))
        keep_turns(self._db, self._bid, self._meeting, after)
        return signed

    def _change(self, entry: Entry, value: str, note: str, proposal: Turn | None) -> None:
        match entry.kind:
            case Kind.ESTIMATE:
                self._settle_days(entry, _amount(value, "days"), note, proposal)
            case Kind.PRICE:
                self._discount(entry, _amount(value.strip().removesuffix("%"), "a percentage of discount"))
            case Kind.RISK:
                self._take_exception(entry, value, note)
            case Kind.SECTION:
                self._save_text(entry, value, proposal)
            case _:
                raise BadInput(f"{entry.title} takes no value here. Change it on its own page, or give none.")

    def _settle_days(self, entry: Entry, days: Decimal, note: str, proposal: Turn | None) -> None:
        if proposal and (settled := efforts.estimate_named(self._db, self._bid, entry.name).settlement):
            raise ChangedMeanwhile(f"{settled.person} has settled {entry.title} since. Resume the meeting.")
        efforts.settle(self._db, self._pen, self._bid, entry.name, days, note, entry.version)

    def _discount(self, entry: Entry, discount: Decimal) -> None:
        if not 0 <= discount < 100:
            raise BadInput("A discount is from 0 to under 100.")
        terms = known_price(self._db, self._bid).terms
        terms = terms.model_validate(terms.model_dump() | {"discount": round(discount, 4)})
        price_and_narrate(self._db, self._bid, terms, self._pen.person.name, entry.version)

    def _take_exception(self, entry: Entry, wording: str, note: str) -> None:
        risk = risk_register(self._db, self._bid).get(entry.name)
        if risk.ruling and not risk.blocks:
            raise ChangedMeanwhile(f"“{risk.title}” has been decided since: {risk.ruling}. Resume the meeting.")
        seen = {risk.id: entry.version}
        rulings.decide(self._pen, self._bid, [risk], Choice.EXCEPTION, wording=wording, note=note, seen=seen)

    def _save_text(self, entry: Entry, text: str, proposal: Turn | None) -> None:
        box = InBox(self._db, self._bid, self._pen.person.name)
        section = box.writing.section(entry.name)
        if text_and_version(box.writing, section)[1] != entry.version:
            raise ChangedMeanwhile(f"“{entry.title}” has changed since the meeting read it. Resume the meeting.")
        before = box.writing.text_of(section)
        kept = {"assumptions": before.origin.assumptions, "questions": before.origin.questions} if before else {}
        author = {"agent": proposal.agent} if proposal else {}
        box.take(section, return_of(text, author=author, **kept), before.version if before else "")


def _amount(value: str, what: str) -> Decimal:
    try:
        return TypeAdapter(Decimal).validate_python(value.strip())
    except ValidationError as error:
        raise BadInput(f"Give {what} as a plain number, such as 12.5.") from error
