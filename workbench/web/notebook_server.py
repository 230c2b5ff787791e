"""Starting marimo on a workspace's notebooks, on this machine's loopback address and behind its token."""

import os
import sys
from importlib.util import find_spec
from pathlib import Path

from workbench.errors import BadInput
from workbench.web.server import require_free
from workbench.web.site import LOOPBACK


def require_marimo() -> None:
    if find_spec("marimo") is None:
        raise BadInput(
            "The notebooks need marimo, which is not installed. "
            "In a clone, run `uv sync --extra notebooks`; otherwise `pip install 'bid-workbench[notebooks]'`."
        )


def serve_notebooks(workspace: Path, notebooks: Path, port: int, *, open_browser: bool) -> None:
    """This process becomes marimo, so that stopping it leaves nothing running."""
    require_free(port)
    words = ["edit", str(notebooks), "--host", LOOPBACK[0], "--port", str(port), "--token"]
    words += ["--config", "runtime.auto_instantiate=true"]  # a notebook opens on its answers, and not on idle code
    words += ["--skip-update-check", "--no-sandbox", *([] if open_browser else ["--headless"])]
    command = [sys.executable, "-P", "-m", "marimo", *words]
    os.execve(sys.executable, command, os.environ | {"WORKBENCH_WORKSPACE": str(workspace)})
