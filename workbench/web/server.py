"""Serving the pages on this machine's loopback address."""

import socket
import threading
import webbrowser
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial
from importlib import import_module

import streamlit as st
from starlette.middleware import Middleware

from workbench.checks.expectations import load_library
from workbench.documents import limits
from workbench.errors import BadInput
from workbench.web.door import Door
from workbench.web.entrance import Entrance
from workbench.web.frame import draw_frame, show_error
from workbench.web.look import THEME
from workbench.web.site import LOOPBACK, Site

SETTINGS = {
    "browser.gatherUsageStats": False,
    "client.disableDataExport": True,  # a table's own CSV would let the buyer's text run as a formula
    "client.showErrorDetails": "none",
    "client.showErrorLinks": False,
    "client.toolbarMode": "minimal",
    "global.developmentMode": False,
    "logger.hideWelcomeMessage": True,
    "logger.level": "warning",
    "runner.magicEnabled": False,
    "runner.postScriptGC": False,
    "server.address": LOOPBACK[0],
    "server.baseUrlPath": "",
    "server.enableAgentApi": False,
    "server.enableStaticServing": False,
    "server.fileWatcherType": "none",
    "server.headless": True,
    "server.maxUploadSize": limits.FILE_BYTES // limits.MEGABYTE,
}


def require_free(port: int) -> None:
    try:
        socket.create_server((LOOPBACK[0], port)).close()
    except OSError as error:
        raise BadInput(f"Port {port} cannot be used: something else has it. Choose another with --port.") from error


def _warm_up() -> None:
    """Great Expectations takes seconds to load, which are better spent while the first person signs in."""
    # Not in the thread: Plotly and Streamlit use these two if they find them in sys.modules, even half imported.
    for name in ("pandas", "polars"):
        import_module(name)
    threading.Thread(target=load_library, daemon=True).start()


def serve(site: Site, *, open_browser: bool) -> None:
    """Runs until it is interrupted."""

    @asynccontextmanager
    async def lifespan(_: object) -> AsyncIterator[None]:
        _warm_up()
        if open_browser:
            threading.Timer(0.5, webbrowser.open, [site.opening_url]).start()
        yield

    app = st.App(
        partial(draw_frame, site),
        routes=Entrance(site).routes(),
        middleware=[Middleware(Door, site=site)],
        lifespan=lifespan,
        on_script_error=show_error,
    )
    address = {"server.port": site.port, "server.allowedHosts": site.hosts, "server.corsAllowedOrigins": [site.url]}
    app.run(config=SETTINGS | THEME | address)
