"""A stand-in for the model services."""

import httpx2
import pytest

from tests.agents.stand_in import CLAUDE_KEY, StandIn
from workbench.agents.engines import line, wire


@pytest.fixture
def service(monkeypatch):
    """Gets every request that would have gone to a model. Waits are noted in `waits`, and take no time."""
    stand_in = StandIn()
    monkeypatch.setenv("ANTHROPIC_API_KEY", CLAUDE_KEY)
    monkeypatch.setattr(wire, "transport", lambda: httpx2.MockTransport(stand_in))
    monkeypatch.setattr(line, "pause", lambda seconds, _: stand_in.waits.append(seconds))
    return stand_in
