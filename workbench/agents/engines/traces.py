"""The record of every call to a model. It is the trace, the ledger of what was spent, and the store of replies."""

from collections.abc import Sequence
from datetime import datetime
from decimal import Decimal

from pydantic import Json

from workbench.agents.engines.wire import Completion, Request
from workbench.agents.runs import Agent
from workbench.store.database import Database
from workbench.values import Selected


class Call(Selected):
    id: str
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


def keep_call(db: Database, call: Call) -> None:
    texts = {"request": call.request.model_dump_json(), "completion": call.completion.model_dump_json()}
    db.insert("model_calls", [dict(call) | texts | {"number": db.next_number("model_calls", "number")}])


def answered(db: Database, bid: str | None, contract: str) -> dict[str, tuple[str, Completion]]:
    """The id and the completion of the latest call that was answered, by its inputs."""
    rows = db.execute(
        "SELECT id, inputs, completion FROM model_calls "
        "WHERE bid IS NOT DISTINCT FROM $bid AND contract = $contract ORDER BY number",
        bid=bid,
        contract=contract,
    )
    calls = ((row, Completion.model_validate_json(row["completion"])) for row in rows)
    return {row["inputs"]: (row["id"], got) for row, got in calls if not got.trouble or got.trouble.is_the_answer}


def calls_named(db: Database, ids: Sequence[str]) -> list[Call]:
    return [Call.model_validate(row) for row in db.select("model_calls", id=list(ids), order="number")] if ids else []


def spent_on(db: Database, bid: str | None) -> Decimal:
    (row,) = db.execute(
        "SELECT coalesce(sum(cost), 0) AS cost FROM model_calls WHERE bid IS NOT DISTINCT FROM $bid", bid=bid
    )
    return Decimal(row["cost"])
