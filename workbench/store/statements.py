"""What a statement reads and writes, told from its text, so that a write outdates only what rests on it.

The telling errs towards outdating too much: every word of a statement counts as a table that it may read.
"""

import re
from collections.abc import Collection
from functools import cache, lru_cache
from typing import NamedTuple

from duckdb import StatementType, extract_statements

from workbench.resources import QUERIES

LOG = "decisions"
_LOG_VIEW = "decided"
_WRITTEN_TABLE = re.compile(r"\s*(?:INSERT INTO|UPDATE|DELETE FROM) (\w+)\b", re.IGNORECASE)
_USE_OF_LOG = re.compile(
    rf"\b(?:{LOG}|{_LOG_VIEW})\b(?:\s+WHERE action (?:IN \(((?:'\w+',? ?)+)\)|= ('\w+'))(?!\s+OR\b))?", re.IGNORECASE
)


class Write(NamedTuple):
    table: str | None  # None if it could be any
    actions: Collection[str] | None = None  # those of the decisions that it appends, if that is all it does


ANYTHING = Write(None)
THE_DAY = Write("getvariable")  # how a statement reads the day that it counts from


class Reads(NamedTuple):
    words: frozenset[str]
    actions: frozenset[str] | None  # the only decisions that it reads, if it says so as `decided WHERE action IN (...)`

    def outdated_by(self, write: Write) -> bool:
        if write.table == LOG and write.actions is not None and self.actions is not None:
            return not self.actions.isdisjoint(write.actions)
        return write.table is None or write.table in self.words


@cache
def definitions() -> dict[str, str]:
    """Each view's SQL. A view may use only those before it."""
    paths = sorted((QUERIES / "views").glob("*.sql"))
    return {path.stem.partition("_")[2]: path.read_text(encoding="utf-8") for path in paths}


@lru_cache(maxsize=1024)
def views_behind(sql: str) -> tuple[str, ...]:
    """The views that a statement names and those that they use, in the order to define them."""
    words, needed = _words(sql), []
    for name, definition in reversed(definitions().items()):
        if name in words:
            needed.append(name)
            words |= _words(definition)
    return tuple(reversed(needed))


@lru_cache(maxsize=1024)
def reads_of(sql: str) -> Reads:
    texts = {"": sql} | {name: definitions()[name] for name in views_behind(sql)}
    uses = [
        listed or single
        for name, text in texts.items()
        if name != _LOG_VIEW
        for listed, single in _USE_OF_LOG.findall(re.sub(r"--.*", " ", text))
    ]
    return Reads(
        words=frozenset().union(*map(_words, texts.values())),
        actions=frozenset(re.findall(r"\w+", " ".join(uses))) if all(uses) else None,
    )


@lru_cache(maxsize=1024)
def write_of(sql: str) -> Write | None:
    """None for a statement that changes no table."""
    statements = extract_statements(sql)
    if all(one.type in (StatementType.SELECT, StatementType.ATTACH, StatementType.DETACH) for one in statements):
        return None
    written = _WRITTEN_TABLE.match(sql)
    return Write(written[1].casefold() if written and len(statements) == 1 else None)


@lru_cache(maxsize=1024)
def only_asks(sql: str) -> bool:
    return all(one.type == StatementType.SELECT for one in extract_statements(sql))


def _words(sql: str) -> set[str]:
    return set(re.findall(r"\w+", re.sub(r"--.*|'[^']*'", " ", sql.casefold())))
