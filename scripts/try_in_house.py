"""Run the agents on a small bid against a real llama.cpp server on loopback. Exits 1 if the plumbing fails.

    python scripts/try_in_house.py PATH/TO/llama-server MODEL.gguf [ROLE...]

A small model's replies mostly fail the checks. That is no failure here: the run must then say so and fall back.
"""

import secrets
import socket
import subprocess
import sys
import tempfile
import time
from collections import Counter
from contextlib import contextmanager
from os import environ
from pathlib import Path
from unittest.mock import patch

import httpx2

from workbench.agents.engines.in_house import InHouse
from workbench.agents.engines.wire import Trouble
from workbench.workspace import Workspace

KEY_VARIABLE = "WORKBENCH_IN_HOUSE_KEY"
ROLES = ("matcher", "critic", "drafter", "scoper")
LONGEST_REPLY = 100  # tokens
TENDER = """\
1.1 The Supplier shall send a count of bookings every month.

Old reader cards go back to the town hall in sealed crates.

2.1 Describe how your help desk deals with readers' calls.
"""
RECORD = """\
---
id: desk
claim: Our help desk answers telephone calls and logs support tickets, with a team of 6 people.
categories: delivery
owner: Olu
source: Our files
---
"""


@contextmanager
def serving(program, model):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    options = f"--host 127.0.0.1 --port {port} --ctx-size 2048 --parallel 1 --threads 1 --alias small"
    command = [program, "--model", model, *options.split()]
    with subprocess.Popen(
        command,
        env=environ | {"LLAMA_API_KEY": environ[KEY_VARIABLE]},
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
    ) as server:
        try:
            while not is_ready(port):
                if server.poll() is not None:
                    sys.exit(f"{program} stopped. Run it by hand on {model} to see why.")
                time.sleep(0.5)
            yield f"http://127.0.0.1:{port}/v1"
        finally:
            server.terminate()


def is_ready(port):
    try:
        return httpx2.get(f"http://127.0.0.1:{port}/health", trust_env=False).is_success
    except httpx2.TransportError:
        return False


def short_replies():
    """A tiny model rambles for as long as it is let, which takes minutes for each call."""
    complete = InHouse.complete
    return patch.object(
        InHouse, "complete", lambda self, asked: complete(self, asked.model_copy(update={"most_tokens": LONGEST_REPLY}))
    )


def small_bid(folder):
    for name, text in {"tender.md": TENDER, "desk.md": RECORD}.items():
        (folder / name).write_text(text, encoding="utf-8")
    workspace = Workspace(folder / "workspace")
    lead = workspace.people.add("Lee", ["bid_lead", "delivery"], secrets.token_hex())
    workspace.run(folder / "tender.md", bid="town", evidence=folder / "desk.md")
    workspace.evidence.approve(["desk"], by=lead)
    workspace.bid("town").rows.answer("1.1", "Our help desk answers telephone calls. [evidence:desk]", by=lead)
    return workspace, lead


def trials(workspace, roles):
    """Each thing tried, and whether it held."""
    (connection,) = workspace.models.test()
    yield f"The connection works. {connection.message}", connection.works

    bid = workspace.bid("town")
    for run in (run for role in roles for run in bid.agents.run(role)):
        calls = bid.agents.trace(run.id)
        outcomes = dict(Counter(str(call.outcome) for call in calls))
        served = all(not call.completion.trouble or call.completion.trouble.is_the_answer for call in calls)
        yield f"{run.role}: {run.tokens:,} tokens, {run.seconds:.0f} s, {outcomes}. {run.said}", served
    yield "No row became compliant.", not bid.status().statuses["compliant"]
    yield "A second run is free.", not any(run.tokens for run in bid.agents.run(roles))

    environ[KEY_VARIABLE] = "not the server's key"
    yield "A wrong key is reported as one.", Trouble.BAD_KEY in workspace.models.test()[0].message


def main(program, model, *roles):
    environ[KEY_VARIABLE] = secrets.token_hex()
    with tempfile.TemporaryDirectory() as folder, serving(program, model) as address, short_replies():
        workspace, lead = small_bid(Path(folder))
        workspace.models.use_in_house(address, "small", by=lead)
        workspace.models.set_budget(0, calls_at_once=1, by=lead)
        results = []
        for what, held in trials(workspace, roles or ROLES):
            print("ok    " if held else "FAILED", what, flush=True)
            results.append(held)
    return int(not all(results))


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
