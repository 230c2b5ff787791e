"""The record of every call to a model. It is the trace, the ledger of what was spent, and the store of replies."""

from collections.abc import Sequence
from datetime import datetime
from decimal import Decimal

from pydantic import Json

from workbench import clock
from workbench.agents.engines.line import Attempt
from workbench.agents.engines.settings import Engine
from workbench.agents.engines.wire import Completion, Request
from workbench.agents.runs import Agent
from workbench.store.database import Database
from workbench.values import Selected, content_hash


class Call(Selected):
    id: int
    bid: str | None
    role: Agent
    contract: str
    inputs: str  # the hash of the request, the model and the destination
    model: str
    destination: str
    request: Json[Request]
    completion: Json[Completion]
    faults: tuple[str, ...]  # what the contract's check found in the reply
    called_at: datetime
    seconds: float
    tokens: int
    cost: Decimal

    @property
    def outcome(self) -> str:
        return self.completion.trouble or ("failed the checks" if self.faults else "passed the checks")


def inputs_of(engine: Engine, request: Request) -> str:
    return content_hash(engine.model_dump(), request.model_dump())


def hold_for_call(db: Database, bid: str | None, most: Decimal) -> int:
    hold = db.next_number("model_holds", "id")
    db.insert("model_holds", [{"id": hold, "bid": bid, "cost": most}])
    return hold


def keep_call(db: Database, bid: str | None, role: Agent, contract: str, engine: Engine, attempt: Attempt) -> Call:
    row = {
        "id": db.next_number("model_calls", "id"),
        "bid": bid,
        "role": role,
        "contract": contract,
        "inputs": inputs_of(engine, attempt.request),
        "model": engine.model,
        "destination": engine.destination,
        "request": attempt.request.model_dump_json(),
        "completion": attempt.completion.model_dump_json(),
        "faults": attempt.faults,
        "called_at": clock.now(),
        "seconds": round(attempt.seconds, 3),
        "tokens": attempt.completion.usage.tokens if attempt.completion.usage else 0,
        "cost": attempt.used.dollars,
    }
    db.insert("model_calls", [row])
    if attempt.hold:
        db.delete("model_holds", id=attempt.hold)
    return Call.model_validate(row)


def answered(db: Database, bid: str | None, contract: str) -> dict[str, tuple[int, Completion]]:
    """The id and the completion of the latest call that was answered, by its inputs."""
    rows = db.execute(
        "SELECT id, inputs, completion FROM model_calls "
        "WHERE bid IS NOT DISTINCT FROM $bid AND contract = $contract ORDER BY id",
        bid=bid,
        contract=contract,
    )
    calls = ((row, Completion.model_validate_json(row["completion"])) for row in rows)
    return {row["inputs"]: (row["id"], got) for row, got in calls if not got.trouble or got.trouble.is_the_answer}


def calls_named(db: Database, ids: Sequence[int]) -> list[Call]:
    return [Call.model_validate(row) for row in db.select("model_calls", id=list(ids), order="id")] if ids else []


def spent_on(db: Database, bid: str | None) -> Decimal:
    """A call that is in flight, or was when its process died, counts as the most that it could cost."""
    (row,) = db.execute(
        "SELECT coalesce(sum(cost), 0) AS cost "
        "FROM (SELECT bid, cost FROM model_calls UNION ALL SELECT bid, cost FROM model_holds) "
        "WHERE bid IS NOT DISTINCT FROM $bid",
        bid=bid,
    )
    return Decimal(row["cost"])
