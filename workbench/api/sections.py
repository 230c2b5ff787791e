"""`bid.sections`: the outline, each section's brief, and the one way in for its text."""

from collections.abc import Callable, Mapping, Sequence

from workbench.agents.runs import Agent, Run
from workbench.api.bid_desk import BidDesk
from workbench.api.facts import Facts
from workbench.api.given import names
from workbench.api.risks import Risks
from workbench.checks.section_states import SectionState, Stage, section_states
from workbench.commercial.contract.rulings import require_not_held
from workbench.decisions.entries import Entry
from workbench.decisions.log import Signer
from workbench.errors import BadInput, NotAllowed, NotFound
from workbench.phrases import counted
from workbench.response.builds.draft import SectionKind
from workbench.response.builds.handed_in import Count, count, handed_in
from workbench.response.builds.stored import load_build
from workbench.response.drafter.composing import compose
from workbench.response.facts.register import Fact, bid_facts, fact_key
from workbench.response.rows import acceptance
from workbench.response.rows.acceptance import Acceptable
from workbench.response.rows.standing import RegisterRow
from workbench.response.sections.answers import Written, revisions, text_name
from workbench.response.sections.briefing import Briefing
from workbench.response.sections.briefs import SectionBrief
from workbench.response.sections.marks import unmarked
from workbench.response.sections.outline import Planned
from workbench.response.sections.returns import Author, SectionReturn, return_of
from workbench.response.sections.submitting import InBox, covered_rows, permit, text_and_version
from workbench.response.sections.writing import Writing, bid_writing
from workbench.store.database import Database
from workbench.values import content_hash


class Sections:
    """A section is named by its key (q2), its title, or the id of one of its rows."""

    def __init__(self, desk: BidDesk) -> None:
        self._desk = desk

    def outline(self) -> Sequence[Planned]:
        """In the buyer's order. It runs no checks."""
        return self._writing().outline

    def all(self) -> Sequence[SectionState]:
        """The outline, with where each section stands."""
        return self._desk.checked(section_states)

    def key(self, section: str) -> str:
        return self._writing().section(section).key

    def get(self, section: str) -> SectionState:
        key = self.key(section)
        return next(state for state in self.all() if state.key == key)

    def brief(self, section: str) -> SectionBrief:
        return self._desk.matched(_brief, self.key(section))

    def text(self, section: str) -> str:
        """The marked text to edit: its own or, until it has one, the answers of the rows that it would cover."""
        writing = self._writing()
        text, _ = text_and_version(writing, writing.section(section))
        return text

    def words(self, section: str, *, pending: bool = True) -> str:
        """All that it says in the latest build. Without `pending`, only what is accepted and would be handed in."""
        key = self.key(section)
        built = (one for one in self._desk.checked(load_build, None).draft.sections if one.key == key)
        return next((handed_in(one, pending=pending) for one in built), "")

    def covers(self, section: str) -> list[str]:
        """The ids of the rows that its text answers, or would."""
        writing = self._writing()
        return [row.id for row in covered_rows(writing, writing.section(section))]

    def measure(self, section: str, text: str) -> list[Count]:
        """Unsaved marked text against each of the section's limits, as it would be handed in."""
        said = unmarked(text, {fact.key: fact for fact in self._desk.stored(bid_facts)})
        return [count(said, limit) for limit in self._writing().section(section).limits]

    def suggest(self, section: str) -> SectionReturn:
        """The rule drafter's starting draft, with a gap for each point that it cannot answer. Nothing is saved."""
        desk = self._desk
        return desk.desk.remember(
            ("start", desk.bid, desk.as_of, section), lambda: compose(self.brief(section), gaps=True)
        )

    def submit(
        self,
        section: str,
        returned: SectionReturn | str,
        *,
        by: Signer | None = None,
        seen: str | None = None,
        rows: Sequence[str] | None = None,
    ) -> SectionState:
        """Save a typed return or marked text, and merge it. Empty text removes the section's text.

        What fails the merge is kept, and comes back with the stage `sent_back` and its findings. `seen` is the
        `version` of the section that the writer started from.
        """
        returned = return_of(returned) if isinstance(returned, str) else returned
        if rows is not None:
            returned = returned.model_copy(update={"rows": tuple(names(rows))})
        self.submit_all({section: returned}, by=by, seen=None if seen is None else {section: seen})
        return self.get(section)

    def submit_all(
        self,
        returns: Mapping[str, SectionReturn | str],
        *,
        by: Signer | None = None,
        seen: Mapping[str, str] | None = None,
    ) -> None:
        """Save several sections, all or none. They are merged together, when the bid is next read."""
        typed = {name: return_of(one) if isinstance(one, str) else one for name, one in returns.items()}
        if unknown := [one.author.agent for one in typed.values() if one.author.agent not in (None, *Agent)]:
            raise BadInput(f"There is no agent role '{unknown[0]}'. The roles are: {', '.join(Agent)}.")
        if by is None and any(one.author.agent for one in typed.values()):
            raise NotAllowed(
                "The return names an agent as its author, and nobody has signed in to vouch for that.\n"
                "Hand it in as your own work (in a command, with --by). An agent uses `workspace.agent(role).submit`."
            )
        self._desk.match()
        with self._desk.editing(by) as (db, person):
            box = InBox(db, self._desk.bid, person)
            for name, returned in typed.items():
                box.take(box.writing.section(name), returned, (seen or {}).get(name))

    def due(self) -> list[str]:
        """The scored questions with no words yet, and the rule drafter's own texts that are marked for redrafting."""
        return [state.key for state in self.all() if _is_due(state)]

    def draft(self, sections: str | Sequence[str] | None = None) -> list[SectionState]:
        """Save the rule drafter's text for these sections, or those that are due. Returns those that it wrote."""
        run = Run(Agent.DRAFTER, self._desk.bid)
        keys = [self.key(name) for name in names(sections)] if sections else self.due()
        self._desk.match()
        with self._desk.editing(None) as (db, _):
            box, done = InBox(db, self._desk.bid, None), {}
            for number, planned in enumerate(map(box.writing.section, dict.fromkeys(keys)), start=1):
                self._desk.desk.progress("Drafting sections", number, len(keys))
                brief = box.briefing.brief(planned)
                if (returned := compose(brief)).draft:
                    box.take(planned, returned, None)
                    done[planned.key] = brief.version
            if done:
                run.record(
                    db, content_hash(done), len(done), f"Drafted {counted(len(done), 'section')} from their briefs"
                )
        return [state for state in self.all() if state.key in done]

    def history(self, section: str) -> list[Written]:
        """Every revision of its text, newest first."""
        return self._desk.stored(revisions, text_name(self.key(section)))

    def restore(
        self, section: str, revision: int, *, by: Signer | None = None, seen: str | None = None
    ) -> SectionState:
        """Save an earlier revision as the newest. It stays its first author's work."""
        was = next((written for written in self.history(section) if written.revision == revision), None)
        if was is None:
            raise NotFound(f"'{section}' has no revision {revision}. `workbench sections history` lists them.")
        writing, origin = self._writing(), was.origin
        still = [row.id for row in writing.rows_of(writing.section(section)) if row.version in was.covers]
        returned = SectionReturn(
            draft=was.text,
            rows=tuple(still) if len(still) == len(was.covers) else None,
            facts=tuple(origin.facts),
            assumptions=origin.assumptions,
            questions=origin.questions,
            author=Author(agent=origin.agent if by else None),
        )
        return self.submit(section, returned, by=by, seen=self.get(section).version if seen is None else seen)

    def add_evidence(self, section: str, records: str | Sequence[str], *, by: Signer, note: str = "") -> Entry:
        """As its owner, let the section cite records that the matcher did not find for it."""
        with self._desk.signing(by) as (db, pen):
            planned = bid_writing(db, self._desk.bid).section(section)
            return permit(db, pen, self._desk.bid, planned, names(records), note)

    def register_assumption(self, assumption: str, *, by: Signer | None = None) -> Fact:
        """Add an assumption to the bid's facts, so that every section shares it."""
        taken = {fact.key for fact in self._desk.stored(bid_facts)}
        name = next(
            name for number in range(1, len(taken) + 2) if fact_key(name := f"Assumption {number}") not in taken
        )
        return Facts(self._desk.desk).set(name, assumption, bid=self._desk.bid, kind="assumption", by=by, seen="")

    def proposal(self, section: str) -> str:
        """The hash of all that accepting its text would cover, to pass to `accept` or `reject` as `seen`."""
        return _proposal(self._writing().answered_by_text(section))

    def waiting_for(self, name: str) -> list[Planned]:
        """The sections whose text this person could accept now."""
        writing, roster = self._writing(), self._desk.desk.roster()
        person = roster.person(name)
        return [
            section
            for section in writing.outline
            if writing.text_of(section)
            and any(acceptance.waits_for(one, roster, person) for one in writing.answered_by_text(section.key))
        ]

    def obstacle(self, section: str, *, by: Signer) -> str:
        """What keeps this person from accepting its text; "" if nothing does."""
        roster = self._desk.desk.roster()
        reasons = [acceptance.obstacle(one, roster, by) for one in self._writing().answered_by_text(section)]
        return min(reasons, key=lambda why: (bool(why), why == acceptance.ALREADY), default="nothing to accept")

    def accept(self, section: str, *, by: Signer, note: str = "", seen: str | None = None) -> list[Entry]:
        """Accept its text, for each of its rows that this person can. The other rows wait for their own owners."""
        return self._decide(acceptance.accept, section, by, note, seen)

    def reject(self, section: str, *, by: Signer, note: str, seen: str | None = None) -> list[Entry]:
        """Send its text back, with a reason. It also undoes an acceptance."""
        return self._decide(acceptance.reject, section, by, note, seen)

    def _decide(
        self, decide: Callable[..., list[Entry]], section: str, by: Signer, note: str, seen: str | None
    ) -> list[Entry]:
        accepting, contract = decide is acceptance.accept, Risks(self._desk).register()
        with self._desk.signing(by) as (db, pen):
            writing = bid_writing(db, self._desk.bid)
            standings = writing.answered_by_text(section)
            if not standings:
                raise BadInput(f"'{section}' has no text of its own. Write one, or accept its rows one by one.")
            shown = None if seen is None else {s.id: s.proposal for s in standings if seen == _proposal(standings)}
            theirs = acceptance.falling_to(standings, pen.roster, by, accepting=accepting)
            if accepting:
                require_not_held(contract, writing.rows, [row for row in theirs if isinstance(row, RegisterRow)])
            entries = decide(pen, self._desk.bid, theirs, note, shown)
        self._desk.refresh()  # only the gate can tell whether its claims are proved
        return entries

    def _writing(self) -> Writing:
        return self._desk.matched(bid_writing)


def _brief(db: Database, bid: str, key: str) -> SectionBrief:
    writing = bid_writing(db, bid)
    return Briefing(db, bid, writing, bid_facts(db, bid)).brief(writing.section(key))


def _proposal(standings: Sequence[Acceptable]) -> str:
    return content_hash([standing.proposal for standing in standings])


def _is_due(state: SectionState) -> bool:
    if state.text:
        return state.stage is Stage.REDRAFT and state.text.origin.agent == Agent.DRAFTER and not state.text.by_a_person
    return state.kind is SectionKind.QUESTION and state.stage is Stage.EMPTY
