"""`workspace.agent(role)`: the workspace as an outside agent has it. It holds no key, so it can sign nothing."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from workbench.agents.boundaries import ANALYST, BOUNDARIES, Reach, may_read, may_write
from workbench.agents.runs import Agent, Run
from workbench.api.bid import Bid
from workbench.api.bid_desk import BidDesk
from workbench.api.desk import Desk
from workbench.api.evidence import Library
from workbench.api.facts import Facts
from workbench.api.knowledge import Knowledge
from workbench.api.views import ask_sql
from workbench.checks.section_states import SectionState
from workbench.errors import BadInput, ChangedMeanwhile, NotAllowed, NotFound
from workbench.library import editing
from workbench.library.shelf import Origin, Standing, add_versions
from workbench.response.facts import requests as fact_requests
from workbench.response.facts.register import Fact, fact_key
from workbench.response.facts.requests import FactRequest
from workbench.response.rows.standing import RegisterRow
from workbench.response.sections.briefs import SectionBrief
from workbench.response.sections.outline import Planned
from workbench.response.sections.returns import Author, SectionReturn, return_of
from workbench.response.sections.submitting import InBox, covered_rows
from workbench.response.sections.writing import Writing
from workbench.store.database import Database
from workbench.tender.bids import Timetable, bid_name, timetables
from workbench.values import content_hash

if TYPE_CHECKING:
    import polars as pl

ENGINE = "mcp"


class OutsideAgent:
    """One role, over every bid or confined to one. Where a call names no bid, it means the only one.

    What it writes counts as the work of the person who prompts it, so that they cannot accept or approve it.
    """

    def __init__(self, desk: Desk, role: str, bid: str | None, prompter: str | None = None) -> None:
        self.role = "_".join(role.casefold().replace("-", " ").split())
        if self.role not in BOUNDARIES:
            raise BadInput(f"There is no agent role '{role}'. The roles are: {', '.join(BOUNDARIES)}.")
        self.reaches = BOUNDARIES[self.role]
        self.library = Library(desk)
        self.knowledge = Knowledge(desk)
        self._desk = desk
        desk.read(timetables)  # a missing workspace is refused now, and not at every call
        self._only = None if bid is None else desk.read(bid_name, bid)
        self._prompter = None if prompter is None else desk.roster().present(prompter).name

    def bids(self) -> list[Timetable]:
        return [known for known in self._desk.read(timetables) if self._only in (None, known.bid)]

    def bid(self, name: str | None = None) -> Bid:
        return Bid(self._on(name))

    def require(self, reach: Reach, doing: str) -> None:
        if reach not in self.reaches:
            raise NotAllowed(f"The {self.role.replace('_', ' ')} role cannot {doing}.")

    def sql(self, query: str) -> "pl.DataFrame":
        self.require(Reach.SQL, "run SQL")
        return ask_sql(self._desk, query, self._only)

    def facts(self, bid: str | None = None) -> list[Fact]:
        self.require(Reach.FACTS, "read the facts")
        withheld = self._withheld_facts(bid)
        return [fact for fact in Facts(self._desk).current(bid=self._on(bid).bid) if fact.key not in withheld]

    def answer(self, row: RegisterRow, bid: str | None = None) -> str | None:
        """The row's written answer, if it has one and the role may read its section."""
        if not row.answer or Reach.SECTIONS not in self.reaches:
            return None
        return row.answer if may_read(self.role, self._planned(row.id, bid)) else None

    def sections(self, bid: str | None = None) -> list[SectionState]:
        """Those that the role may read, without any finding that would state a fact which it may not."""
        withheld = self._withheld_facts(bid)
        return [
            state.model_copy(update={"findings": tuple(f for f in state.findings if f.subject not in withheld)})
            for state in self.bid(bid).sections.all()
            if may_read(self.role, state)
        ]

    def section(self, section: str, bid: str | None = None) -> SectionState:
        key = self._readable(section, bid)
        return next(state for state in self.sections(bid) if state.key == key)

    def brief(self, section: str, bid: str | None = None) -> SectionBrief:
        self.require(Reach.BRIEFS, "read a section's brief")
        brief, withheld = self.bid(bid).sections.brief(self._readable(section, bid)), self._withheld_facts(bid)
        return brief.but(facts=tuple(fact for fact in brief.facts if fact.key not in withheld))

    def may_write(self, section: Planned) -> bool:
        return may_write(self.role, section)

    def propose_evidence(self, **fields: object) -> Standing:
        """A new, unapproved record under the agent's name. `editing.Fields` lists the fields."""
        self.require(Reach.PROPOSE_EVIDENCE, "propose evidence")
        store, given, run = self._desk.store, editing.stated(**fields), Run(Agent.CLERK, self._only)
        with store.lock("library"):
            records = self.library.records()
            claim = str(given.get("claim", "")).casefold()
            if same := next((one for one in records if claim and one.claim.casefold() == claim), None):
                raise BadInput(f"The record '{same.id}' makes that claim already, and is {same.state}.")
            version = editing.written(store, given, {record.id.casefold() for record in records})
            with store.writing() as db:
                author = self._prompter or _author(Agent.CLERK).agent_in_words
                written = add_versions(db, [version], Origin.WRITTEN, author)
                self._record(db, run, version.hash, written, f"Proposed “{version.evidence.title}”, unapproved")
        return self.library.record(version.evidence.id)

    def submit(self, section: str, returned: SectionReturn, bid: str | None = None) -> SectionState:
        """Save a draft as the role's and merge it. It replaces only an agent's words that nobody has accepted."""
        self.require(Reach.SUBMIT_DRAFTS, "submit drafts")
        if not returned.draft.strip():
            raise BadInput("The draft is empty. An agent cannot remove a section's text.")
        self._require_known(return_of(returned.draft).facts, bid)
        desk = self._on(bid)
        run = Run(self._writer, desk.bid)
        returned = returned.model_copy(update={"author": _author(self._writer, self._prompter)})
        desk.match()
        with desk.editing(None) as (db, _):
            box = InBox(db, desk.bid, None)
            planned = box.writing.section(section)
            self._require_free(box.writing, planned, returned.rows)
            box.take(planned, returned, None)
            self._record(db, run, content_hash(returned.model_dump()), 1, f"Submitted a draft of “{planned.title}”")
        return self.section(planned.key, bid)

    def request_change(self, fact: str, value: str | None, reason: str, bid: str | None = None) -> FactRequest:
        """Ask the fact's owner for another value in this bid or, with None, for its removal."""
        self.require(Reach.REQUEST_CHANGES, "ask for a change to a fact")
        self._require_known([fact], bid)
        desk = self._on(bid)
        run, asker = Run(self._writer, desk.bid), _author(self._writer, self._prompter).agent_in_words
        with desk.editing(None) as (db, _):
            request = fact_requests.ask(db, desk.bid, fact, value, reason, asker)
            self._record(db, run, request.version, 1, "Asked for a change to a fact")
        return request

    @property
    def _writer(self) -> Agent:
        return Agent.DRAFTER if self.role == ANALYST else Agent(self.role)

    def _record(self, db: Database, run: Run, inputs: str, written: int, did: str) -> None:
        run.record(db, inputs, written, f"{did}, prompted by {self._prompter}" if self._prompter else did, ENGINE)

    def _on(self, bid: str | None) -> BidDesk:
        known = [one.bid for one in self.bids()]
        wanted = [name for name in known if bid is None or name.casefold() == " ".join(bid.split()).casefold()]
        if len(wanted) != 1:
            cause = "Name the bid" if bid is None else f"There is no bid '{bid}' here"
            raise NotFound(f"{cause}. The bids are: {', '.join(known) or 'none yet'}.")
        return BidDesk(self._desk, wanted[0], None)

    def _withheld_facts(self, bid: str | None) -> set[str]:
        if Reach.QUOTE in self.reaches:
            return set()
        return {fact.key for fact in Facts(self._desk).current(bid=self._on(bid).bid) if fact.owner == Agent.PRICER}

    def _require_known(self, facts: Sequence[str], bid: str | None) -> None:
        if withheld := sorted(self._withheld_facts(bid).intersection(map(fact_key, facts))):
            raise NotAllowed(f"The fact '{withheld[0]}' follows from the price, which is outside the {self.role} role.")

    def _readable(self, section: str, bid: str | None) -> str:
        planned = self._planned(section, bid)
        if not may_read(self.role, planned):
            raise NotAllowed(f"The section '{planned.key}' is outside the {self.role} role.")
        return planned.key

    def _planned(self, section: str, bid: str | None) -> Planned:
        sections = self.bid(bid).sections
        key = sections.key(section)
        return next(one for one in sections.outline() if one.key == key)

    def _require_free(self, writing: Writing, section: Planned, named: Sequence[str] | None) -> None:
        if not self.may_write(section):
            raise NotAllowed(f"“{section.title}” is not the {self.role} role's to write. Leave it to its owner.")
        rows = covered_rows(writing, section, named)
        if taken := next((s for s in (*rows, *writing.answered_by_text(section.key)) if s.accepted_by), None):
            raise ChangedMeanwhile(
                f"{taken.accepted_by} has accepted the answer to {taken.name}, so the draft was not saved.\n"
                "An agent never replaces accepted words. Where only some rows are open, name those in `rows`."
            )
        for words in filter(None, [writing.text_of(section), *map(writing.words_for, rows)]):
            if words.origin.saved_by or words.origin.agent not in (self._writer, Agent.DRAFTER):
                raise ChangedMeanwhile(
                    f"“{section.title}” has words by {words.author or 'a person'}, so the draft was not saved.\n"
                    "An agent replaces only its own role's words, or the drafter's."
                )


def _author(agent: Agent, prompter: str | None = None) -> Author:
    return Author(agent=agent, model="over MCP", prompter=prompter)
