"""What a statement reads and writes, told from its text, so that a write outdates only what rests on it.

The telling errs towards outdating too much: every word of a statement counts as a table that it may read.
One promise narrows it. A statement with a `$bid` parameter touches only that bid's rows and the firm's, and one that
looks at other bids too calls its own `$own`. The same goes for the parameters in `_OWNED_BY` and their tables.
"""

import re
from collections.abc import Collection, Mapping
from functools import cache, lru_cache
from typing import NamedTuple

from duckdb import StatementType, extract_statements

from workbench.resources import QUERIES

LOG = "decisions"
_LOG_VIEW = "decided"
_OWNED_BY = {"settings": "key", "sections": "version", "documents": "file_hash", "file_clauses": "file_hash"}
_OWNER_PARAMETERS = sorted({"bid", *_OWNED_BY.values()})
_WRITTEN_TABLE = re.compile(r"\s*(?:INSERT INTO|UPDATE|DELETE FROM) (\w+)\b", re.IGNORECASE)
_USE_OF_LOG = re.compile(
    rf"\b(?:{LOG}|{_LOG_VIEW})\b(?:\s+WHERE \"?action\"? "
    r"(?:IN \(((?:\s*'\w+',?)+\s*|SELECT unnest\(\$action\))\)|= ('\w+'|\$action\b))(?!\s+OR\b))?",
    re.IGNORECASE,
)
_AS_GIVEN = "$action"


class Write(NamedTuple):
    table: str | None  # None if it could be any
    actions: Collection[str] | None = None  # those of the decisions that it appends, if that is all it does
    owners: Collection[str] | None = None  # whose rows it changes; None if they could be anyone's, or the firm's

    @property
    def may_alter_the_log(self) -> bool:
        """Other than by adding to its end."""
        return self.table in (None, LOG) and self.actions is None


ANYTHING = Write(None)
THE_DAY = Write("getvariable")  # how a statement reads the day that it counts from
THE_FILES = Write("stored files")  # one has come, gone or been mended; no statement has this word


class Reads(NamedTuple):
    words: frozenset[str]
    actions: frozenset[str] | None  # the only decisions that it reads, if it says so as `decided WHERE action IN (...)`
    owners: tuple[tuple[str, frozenset[str]], ...] = ()  # by parameter

    def given(self, values: Mapping[str, object]) -> "Reads":
        """As narrowed by a statement's parameters."""
        named = ((name, owners_in(values.get(name))) for name in _OWNER_PARAMETERS)
        actions = self.actions
        if actions and _AS_GIVEN in actions:
            given = owners_in(values.get("action"))
            actions = None if given is None else actions | given
        return Reads(self.words, actions, tuple((name, owners) for name, owners in named if owners is not None))

    def of_nobodys(self) -> "Reads":
        return self._replace(owners=tuple((name, frozenset()) for name in _OWNER_PARAMETERS))

    def outdated_by(self, write: Write) -> bool:
        if write.table is None:
            return True
        if write.table not in self.words:
            return False
        owners = dict(self.owners).get(owner_of(write.table))
        return _may_meet(owners, write.owners) and _may_meet(self.actions, write.actions)


STORED_FILES = Reads(frozenset({"stored files"}), None)


def owner_of(table: str) -> str:
    """The parameter that says whose rows of a table a statement reads or writes."""
    return _OWNED_BY.get(table, "bid")


def owners_in(value: object) -> frozenset[str] | None:
    listed = value if isinstance(value, list) else [value]
    return frozenset(map(str, listed)) if all(isinstance(one, str) for one in listed) else None


def _may_meet(read: frozenset[str] | None, written: Collection[str] | None) -> bool:
    return read is None or written is None or not read.isdisjoint(written)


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
        actions=frozenset(re.findall(r"\$?\w+", " ".join(uses))) if all(uses) else None,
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


@lru_cache(maxsize=1024)
def parameters_of(sql: str) -> set[str]:
    return {name for one in extract_statements(sql) for name in one.named_parameters}


def _words(sql: str) -> set[str]:
    """A word after a dot is a column's name, though a view may have the same one."""
    return set(re.findall(r"(?<![\w.])\w+", re.sub(r"--.*|'[^']*'", " ", sql.casefold())))
