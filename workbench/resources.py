"""Where the pages, queries, notebooks and data that ship with the package are."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any

_PACKAGE = Path(__file__).parent
# A wheel holds them inside the package, and a checkout beside it.
_ROOT = _PACKAGE if (_PACKAGE / "queries").is_dir() else _PACKAGE.parent

DATA = _ROOT / "data"
NOTEBOOKS = _ROOT / "notebooks"
PAGES = _ROOT / "pages"
QUERIES = _ROOT / "queries"


@cache
def reference(name: str) -> dict[str, Any]:
    """The TOML file of this name in data/reference. All callers share one copy, so none may change it."""
    return tomllib.loads((DATA / "reference" / f"{name}.toml").read_text(encoding="utf-8"))
