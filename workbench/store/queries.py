"""Questions that have a name: those built in, examples to edit, and those that people have saved."""

from enum import StrEnum

from workbench import clock
from workbench.errors import BadInput, NotFound
from workbench.phrases import bare_words
from workbench.resources import QUERIES
from workbench.store.database import Database, named_query
from workbench.values import Selected

BUILT_IN = ("coverage", "readiness", "open_rows", "evidence_use", "trend", "recent_runs")
LONGEST_NAME, LONGEST_ABOUT = 60, 300


class Origin(StrEnum):
    BUILT_IN = "built_in"  # about one bid; it reads views that users' SQL cannot
    EXAMPLE = "example"
    SAVED = "saved"


class Query(Selected):
    name: str
    about: str
    sql: str
    origin: Origin = Origin.SAVED
    author: str | None = None


def known_queries(db: Database) -> list[Query]:
    latest = {bare_words(row["name"]): row for row in db.select("saved_queries", order="number")}
    examples = sorted((QUERIES / "examples").glob("*.sql"))
    return [
        *(Query.model_validate(row) for _, row in sorted(latest.items()) if row["sql"]),
        *(_shipped(path.stem, path.read_text(encoding="utf-8"), Origin.EXAMPLE) for path in examples),
        *(_shipped(name, named_query(name), Origin.BUILT_IN) for name in BUILT_IN),
    ]


def query_named(db: Database, name: str) -> Query:
    if query := _find(db, name):
        return query
    names = ", ".join(query.name for query in known_queries(db))
    raise NotFound(f"There is no query named '{name}'. The queries are: {names}.")


def save_query(db: Database, query: Query, *, replace: bool) -> None:
    if not (bare_words(query.name) and len(query.name) <= LONGEST_NAME and query.name.isprintable()):
        raise BadInput(f"A query's name needs a letter or a digit, and at most {LONGEST_NAME} printable characters.")
    if len(query.about) > LONGEST_ABOUT:
        raise BadInput(f"What a query is about may have {LONGEST_ABOUT} characters. Shorten it.")
    before = _find(db, query.name)
    if before and before.origin is not Origin.SAVED:
        raise BadInput(f"'{before.name}' comes with the workbench. Save yours under another name.")
    if before and not replace:
        raise BadInput(
            f"A query is saved as '{before.name}'. Replace it (in a command, use --replace), or rename yours."
        )
    _add(db, query)


def remove_query(db: Database, name: str, author: str | None) -> None:
    query = query_named(db, name)
    if query.origin is not Origin.SAVED:
        raise BadInput(f"'{query.name}' comes with the workbench, and cannot be removed.")
    _add(db, query.model_copy(update={"sql": "", "author": author}))


def _add(db: Database, query: Query) -> None:
    stamp = {"number": db.next_number("saved_queries", "number"), "saved_at": clock.now()}
    db.insert("saved_queries", [query.model_dump(exclude={"origin"}) | stamp])


def _find(db: Database, name: str) -> Query | None:
    return next((query for query in known_queries(db) if bare_words(query.name) == bare_words(name)), None)


def _shipped(name: str, text: str, origin: Origin) -> Query:
    about, _, sql = text.partition("\n")
    return Query(name=name, about=about.removeprefix("-- "), sql=sql, origin=origin)
