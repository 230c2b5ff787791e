"""Which edition of the workbench is running, so that findings from an earlier one are worked out again."""

from functools import cache
from pathlib import Path

from workbench.resources import DATA, QUERIES
from workbench.values import bytes_hash, content_hash

_PACKAGE = Path(__file__).parents[1]
# The checks' layer and those that it reads. A change to a page or a command moves no finding.
_FOLDERS = ("agents", "checks", "commercial", "decisions", "documents", "language", "library", "response", "tender")


@cache
def edition() -> str:
    """The hash of the code, the queries and the vocabulary that findings rest on."""
    code = (path for folder in _FOLDERS for path in (_PACKAGE / folder).rglob("*.py"))
    files = (*code, *_PACKAGE.glob("*.py"), *QUERIES.rglob("*.sql"), *(DATA / "reference").rglob("*.*"))
    return content_hash(sorted(bytes_hash(path.read_bytes()) for path in files))
