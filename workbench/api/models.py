"""`workspace.models`: which engine each role uses, what that sends where, and the budget."""

from collections.abc import Sequence
from decimal import ROUND_DOWN, Decimal

from workbench.agents.engines import settings
from workbench.agents.engines.connection import Connection, try_connection
from workbench.agents.engines.prices import TABLE, Price, price_table
from workbench.agents.engines.roles import SEATS
from workbench.agents.engines.settings import CLAUDE_ADDRESS, Engine, ModelSettings, Service
from workbench.agents.engines.wire import key_problem, without_keys
from workbench.agents.jobs.job import OnBid
from workbench.agents.jobs.running import JOBS, catch_up, undo_jobs
from workbench.agents.meeting.seats import does_in_a_meeting
from workbench.agents.runs import Agent
from workbench.api.desk import Desk
from workbench.api.given import Number, names, number
from workbench.decisions.authority import Duty
from workbench.decisions.entries import LEADERS, Entry
from workbench.decisions.log import Pen, Signer
from workbench.decisions.rights import Restriction
from workbench.errors import BadInput, ChangedMeanwhile
from workbench.store.database import Database
from workbench.values import Frozen

Roles = str | Sequence[str] | None
MOST_DOLLARS = 1_000_000
_LONGEST_MODEL = 200


class RoleEngine(Frozen):
    role: Agent
    engine: Engine | None  # None on rules
    usual_model: str
    does: tuple[str, ...]  # with a model
    sends: str
    owner: str
    restriction: Restriction | None
    problem: str  # with the key, in this process's environment


class Models:
    """A manager or the bid lead signs each change. `seen` is the `version` of the settings that they were shown.

    Without `roles`, turning a model on covers every role but those that read restricted data.
    """

    def __init__(self, desk: Desk) -> None:
        self._desk = desk

    def settings(self) -> ModelSettings:
        return self._desk.read(self._settings)

    def prices(self) -> list[Price]:
        return list(price_table(self._desk.store.folder).values())

    def roles(self) -> list[RoleEngine]:
        engines, usual = self.settings().engines, self._usual_models()
        return [
            RoleEngine(
                role=agent,
                engine=engines.get(agent),
                usual_model=usual[agent],
                does=(*(job.does for job in JOBS if job.contract.agent is agent), *does_in_a_meeting(agent)),
                sends=seat.sends,
                owner=seat.owner.label,
                restriction=seat.restriction,
                problem=key_problem(engines[agent]) if agent in engines else "",
            )
            for agent, seat in SEATS.items()
        ]

    def use_claude(
        self, roles: Roles = None, *, by: Signer, model: str | None = None, note: str = "", seen: str | None = None
    ) -> Entry:
        """Without `model`, each role gets its usual one."""
        known, usual = [price.model for price in self.prices()], self._usual_models()
        if model is not None and model not in known:
            raise BadInput(
                f"No price is known for that model, so no budget could be held. Choose one of {', '.join(known)}, "
                f"or add it to {self._desk.store.folder / TABLE}."
            )
        engines = {
            agent: Engine(service=Service.CLAUDE, model=model or usual[agent], destination=CLAUDE_ADDRESS)
            for agent in chosen_roles(roles, restricted=False)
        }
        return self._set(dict(engines), by, note, seen)

    def use_in_house(
        self, address: str, model: str, roles: Roles = None, *, by: Signer, note: str = "", seen: str | None = None
    ) -> Entry:
        """`address` is that of a server with vLLM's API, and `model` is the name that it serves."""
        if not 0 < len(model.strip()) <= _LONGEST_MODEL or not model.isprintable():
            raise BadInput("Give the name under which the server serves its model.")
        _refuse_keys(address, model)
        engine = Engine(service=Service.IN_HOUSE, model=model.strip(), destination=settings.in_house_address(address))
        return self._set(dict.fromkeys(chosen_roles(roles, restricted=False), engine), by, note, seen)

    def use_rules(self, roles: Roles = None, *, by: Signer, note: str = "", seen: str | None = None) -> Entry:
        """Without `roles`, every role."""
        return self._set(dict.fromkeys(chosen_roles(roles, restricted=True)), by, note, seen)

    def set_budget(
        self, dollars: Number, *, by: Signer, calls_at_once: int | None = None, note: str = "", seen: str | None = None
    ) -> Entry:
        """The most that may be spent on each bid, over all its runs."""
        with self._desk.signing(by) as (db, pen):
            before = self._about_to_change(db, pen, note, seen)
            at_once = before.calls_at_once if calls_at_once is None else calls_at_once
            return settings.sign_budget(pen, amount(dollars), at_once, note)

    def test(self) -> list[Connection]:
        """One small call, with nothing from any bid, to each model that is turned on."""
        users = {engine: agent for agent, engine in self.settings().engines.items()}
        tried = (try_connection(self._desk.store, self._desk.log, agent) for agent in users.values())
        return [connection for connection in tried if connection]

    def _settings(self, db: Database) -> ModelSettings:
        return settings.model_settings(self._desk.log, db)

    def _usual_models(self) -> dict[Agent, str]:
        first = {price.family.casefold(): price.model for price in reversed(self.prices())}
        return {agent: first.get(seat.family, "") for agent, seat in SEATS.items()}

    def _about_to_change(self, db: Database, pen: Pen, note: str, seen: str | None) -> ModelSettings:
        pen.capacity(Duty(roles=LEADERS, doing="change what is sent to a model, or its budget"))
        _refuse_keys(note)
        before = self._settings(db)
        if seen not in (None, before.version):
            raise ChangedMeanwhile("The model settings changed while you were looking at them, so nothing was signed.")
        return before

    def _set(self, engines: dict[Agent, Engine | None], by: Signer, note: str, seen: str | None) -> Entry:
        with self._desk.signing(by) as (db, pen):
            before = self._about_to_change(db, pen, note, seen).engines
            entry = settings.sign_engines(pen, engines, note)
            bids = undo_jobs(db, [agent for agent, engine in engines.items() if before.get(agent) != engine])
        for bid in bids:
            catch_up(OnBid(self._desk.store, self._desk.log, bid), self._desk.progress)
        return entry


def chosen_roles(roles: Roles, *, restricted: bool) -> list[Agent]:
    if roles is None:
        return [agent for agent, seat in SEATS.items() if restricted or not seat.restriction]
    given = [name.strip().casefold() for name in names(roles)]
    if not given or any(name not in SEATS for name in given):
        raise BadInput(f"Name one or more of these roles: {', '.join(SEATS)}.")
    return [Agent(name) for name in dict.fromkeys(given)]


def amount(dollars: Number) -> Decimal:
    found = number(str(dollars).strip().removeprefix("$"), "An amount of US dollars")
    if not 0 <= found <= MOST_DOLLARS:
        raise BadInput(f"Give an amount of US dollars from 0 to {MOST_DOLLARS:,}, such as 20 or 7.50.")
    return found.quantize(Decimal("0.01"), ROUND_DOWN)


def _refuse_keys(*texts: str) -> None:
    if any(without_keys(text) != text or "sk-ant-" in text for text in texts):
        raise BadInput("That holds a key, and would go on the record. Keys are read from the environment only.")
