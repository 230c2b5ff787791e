"""Drawing a page without a browser."""

from functools import cache

import pytest
from streamlit.components.v2.component_manager import BidiComponentManager
from streamlit.runtime.scriptrunner.script_cache import ScriptCache

from tests.web.offscreen import offscreen
from workbench.web import visit

_compiled = cache(ScriptCache().get_bytecode)


@pytest.fixture
def open_page(monkeypatch):
    """`open_page("coverage", workspace, signer, row="R1")` runs a page as that person, with those URL parameters."""
    monkeypatch.setattr(visit, "GLANCE_SECONDS", 0)  # a test reads a page at once
    # Each AppTest would otherwise read every installed package's metadata, looking for components that no page uses.
    monkeypatch.setattr(BidiComponentManager, "discover_and_register_components", lambda *_, **__: None)
    # It would also parse and compile its page again on every run.
    monkeypatch.setattr(ScriptCache, "get_bytecode", staticmethod(_compiled))

    def opened(name, workspace, signer, **parameters):
        app = offscreen(name, workspace, signer)
        app.query_params.update(parameters)
        app.run()
        assert not app.exception
        return app

    return opened
