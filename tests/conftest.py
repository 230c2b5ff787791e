"""What every test shares: no models, no network, a cheap key derivation, and a small firm with a small tender."""

import gc
import os
import sys

import pytest

from tests.offline import keep_offline
from tests.small_firm import SmallFirm
from workbench.decisions import keys
from workbench.store import store

os.environ["WORKBENCH_MODELS"] = "off"
os.environ.pop("WORKBENCH_WORKSPACE", None)
store.NO_EXTENSIONS["threads"] = 1  # every core has a test worker already
gc.set_threshold(50_000)  # as the command line does


def pytest_collection_modifyitems(items):
    """The longest files start first, so that the workers finish together."""
    items.sort(key=lambda item: item.path.name not in ("test_replay.py", "test_browser.py", "test_restricted.py"))


@pytest.fixture(autouse=True)
def _own_main_module(monkeypatch):
    """Streamlit leaves the last page that it ran as `__main__`, which a spawned process would run again."""
    monkeypatch.setitem(sys.modules, "__main__", sys.modules["__main__"])


@pytest.fixture(scope="session", autouse=True)
def _offline():
    with pytest.MonkeyPatch.context() as patch:
        keep_offline(patch)
        yield


@pytest.fixture(scope="session", autouse=True)
def _cheap_keys():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(keys, "ARGON2", {"iterations": 1, "lanes": 1, "memory_cost": 8})
        yield


@pytest.fixture(scope="session")
def _new_firm(tmp_path_factory):
    return SmallFirm.started(tmp_path_factory.mktemp("firm"))


@pytest.fixture(scope="session")
def _ready_firm(_new_firm, tmp_path_factory):
    firm = _new_firm.copied(tmp_path_factory.mktemp("ready"))
    firm.get_ready()
    firm.bid.check()
    return firm


@pytest.fixture
def firm(_new_firm, tmp_path):
    """A team of three, a bid named `city` and a library, with nothing approved."""
    return _new_firm.copied(tmp_path)


@pytest.fixture
def ready(_ready_firm, tmp_path):
    """The same firm once all that can be is approved and accepted. Only the gaps T2 and T3 block sign-off."""
    return _ready_firm.copied(tmp_path)
