"""Which model each role uses, and the budget. Both are read from the verified log, and from nowhere else."""

from collections.abc import Iterable, Mapping
from decimal import Decimal
from enum import StrEnum
from ipaddress import ip_address
from urllib.parse import urlsplit

from pydantic import Field

from workbench.agents.engines.roles import SEATS
from workbench.agents.runs import Agent
from workbench.decisions.entries import Action, Entry, Item
from workbench.decisions.log import Log, Pen
from workbench.errors import BadInput
from workbench.store.database import Database
from workbench.values import Frozen, content_hash

CLAUDE_ADDRESS = "https://api.anthropic.com"
USUAL_BUDGET = Decimal(20)
USUAL_CALLS_AT_ONCE = 4
MOST_CALLS_AT_ONCE = 32


class Service(StrEnum):
    CLAUDE = "claude"
    IN_HOUSE = "in_house"

    @property
    def key_variable(self) -> str:
        return "ANTHROPIC_API_KEY" if self is Service.CLAUDE else "WORKBENCH_IN_HOUSE_KEY"


class Engine(Frozen):
    service: Service
    model: str
    destination: str

    @property
    def where(self) -> str:
        if self.service is Service.CLAUDE:
            return f"Anthropic, at {CLAUDE_ADDRESS}"
        address = urlsplit(self.destination)
        if _is_this_machine(address.hostname or ""):
            return f"this machine, at {self.destination}"
        return f"the server at {self.destination}" + (", unencrypted" if address.scheme == "http" else "")


class ModelSettings(Frozen):
    engines: dict[Agent, Engine] = Field(default_factory=dict)  # a role that is not here runs on rules
    budget: Decimal = USUAL_BUDGET  # US dollars for each bid, over all its runs
    calls_at_once: int = USUAL_CALLS_AT_ONCE

    @property
    def version(self) -> str:
        return content_hash(self.model_dump(mode="json"))


def destinations(engines: Iterable[Engine]) -> str:
    return " and ".join(dict.fromkeys(engine.where for engine in engines))


def model_settings(log: Log, db: Database) -> ModelSettings:
    """A log that does not verify turns every model off, since a forged entry could name any destination."""
    if log.chain(db).fault:
        return ModelSettings()
    engines: dict[str, object] = {}
    limits: dict[str, object] = {}
    for entry in log.entries(db):
        if entry.action == Action.SET_MODEL:
            engines |= {item.subject: item.details.get("engine") for item in entry.items}
        elif entry.action == Action.SET_BUDGET:
            limits = entry.items[0].details
    return ModelSettings.model_validate({"engines": {role: on for role, on in engines.items() if on}, **limits})


def sign_engines(pen: Pen, engines: Mapping[Agent, Engine | None], note: str) -> Entry:
    """What is signed names the destination and what goes to it. None puts a role back on rules."""
    items = [
        Item.about(agent, engine=on.model_dump(), using=f"{on.model} ({on.where})", sends=SEATS[agent].sends)
        if on
        else Item.about(agent)
        for agent, on in engines.items()
    ]
    return pen.sign(Action.SET_MODEL, items, note=note)


def sign_budget(pen: Pen, budget: Decimal, calls_at_once: int, note: str) -> Entry:
    if not 1 <= calls_at_once <= MOST_CALLS_AT_ONCE:
        raise BadInput(f"Calls at once must be from 1 to {MOST_CALLS_AT_ONCE}.")
    return pen.sign(Action.SET_BUDGET, [Item.about("budget", budget=budget, calls_at_once=calls_at_once)], note=note)


def in_house_address(given: str) -> str:
    """The address up to and including /v1. No refusal repeats it, since it may hold a password."""
    wanted = "Give the server's address, such as http://localhost:8000/v1"
    try:
        address = urlsplit(given.strip())
        host, _ = address.hostname, address.port
    except ValueError as error:
        raise BadInput(f"{wanted}. This one cannot be read.") from error
    if address.scheme not in ("http", "https") or not host or not given.isascii() or len(given.split()) > 1:
        raise BadInput(f"{wanted}.")
    if "@" in address.netloc or address.query or address.fragment:
        raise BadInput(
            f"{wanted}, with no password or query: it goes on the record. Put a key in {Service.IN_HOUSE.key_variable}."
        )
    path = address.path.rstrip("/").removesuffix("/chat/completions") or "/v1"
    return f"{address.scheme}://{address.netloc}{path}"


def _is_this_machine(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"
