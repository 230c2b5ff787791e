"""The clauses that bind a bid now: those of the files in force, as the accepted changes leave them."""

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache

from pydantic import TypeAdapter

from workbench.documents.blocks import Place
from workbench.store.database import Database
from workbench.tender.addenda.changes import Action
from workbench.tender.contract.clauses import Clause, pack_wording, read_clauses, readings
from workbench.tender.listing import ListedFile, document_of, latest_issues
from workbench.tender.pack import FileRole
from workbench.tender.rulings import ProposedChange


class PackClause(Clause):
    file: str
    file_hash: str
    in_contract: bool = False  # its file is a contract, and not the tender or a form
    added_by: str | None = None

    @property
    def where(self) -> str:
        return f"{self.file}, {self.place}{f' ({self.ref})' if self.ref else ''}"


def unread_files(db: Database, bid: str) -> dict[str, str]:
    """The hash and the name of each file of the bid whose clauses have not been read."""
    rows = db.execute(
        "SELECT file_hash, name FROM pack_files ANTI JOIN file_clauses USING (file_hash) "
        "WHERE bid = $bid AND file_hash IS NOT NULL AND unread IS NULL ORDER BY received",
        bid=bid,
    )
    return {row["file_hash"]: row["name"] for row in rows}


def keep_clauses(db: Database, read: Mapping[str, Sequence[Clause]]) -> None:
    db.delete("file_clauses", file_hash=list(read))
    rows = ({"file_hash": file, "clauses": [clause.model_dump() for clause in found]} for file, found in read.items())
    db.insert("file_clauses", rows)


def clauses_in_force(
    db: Database, bid: str, files: Sequence[ListedFile], changes: Sequence[ProposedChange]
) -> list[PackClause]:
    in_force = latest_issues(files)
    stored = db.select("file_clauses", file_hash=[str(file.file_hash) for file in in_force]) if in_force else []
    read = {row["file_hash"]: _parsed(row["clauses"]) for row in stored}
    withdrawn = _withdrawn_places(db, bid, changes)

    found = []
    for file in in_force:
        own = [change for change in changes if change.file == file.name] if file.is_addendum else []
        clauses = read[file.file_hash] if file.file_hash in read else read_clauses(document_of(db, file))
        kept = [clause for clause in _as_ruled(clauses, own) if not _among(clause, withdrawn.get(file.received, ()))]
        found += [placed(clause, file) for clause in kept]
    return found


def placed(clause: Clause, file: ListedFile, added_by: str | None = None) -> PackClause:
    where = {"file": file.name, "file_hash": file.file_hash, "in_contract": file.role is FileRole.CONTRACT}
    return PackClause.model_validate(dict(clause) | where | {"added_by": added_by})


def _among(clause: Clause, places: Sequence[Place]) -> bool:
    return any(clause.place.overlaps(place) for place in places)


def _as_ruled(clauses: Sequence[Clause], changes: Sequence[ProposedChange]) -> Iterator[Clause]:
    """An addendum's words count once accepted. Where it rewords a row, the row's new words are what count."""
    accepted = [change.change for change in changes if change.state == "accepted"]
    if changes and not accepted:
        return
    ordering = [change for change in accepted if change.action in (Action.REWORD, Action.WITHDRAW)]
    set_aside = [change.change for change in changes if change.state != "accepted"] + ordering
    yield from (clause for clause in clauses if not _among(clause, [change.source.place for change in set_aside]))
    for row in (change.row for change in ordering if change.row):
        for topic, party, terms in readings(pack_wording(row.wording)):
            yield Clause(
                topic=topic,
                party=party,
                terms=tuple(terms),
                text=row.wording,
                ref=row.ref,
                place=row.place,
                group=row.place.block,
            )


def _withdrawn_places(db: Database, bid: str, changes: Sequence[ProposedChange]) -> dict[int, list[Place]]:
    """By the file that each stands in. A reissue needs none of this, since its whole file replaces the old one."""
    taken_out = {
        version
        for change in changes
        if change.state == "accepted" and change.change.action is not Action.REOPEN
        for version in change.withdraws
    }
    places: dict[int, list[Place]] = {}
    query = """
        SELECT coalesce(moved.received, r.received) AS received, coalesce(moved.place, r.place) AS place
        FROM requirements AS r LEFT JOIN placements AS moved USING (bid, number)
        WHERE bid = $bid AND list_contains($versions, version)
            AND number <= (SELECT max(reach) FROM change_rulings AS c
                WHERE c.bid = $bid AND state = 'accepted' AND list_contains(withdraws, r.version))
    """
    for row in db.execute(query, bid=bid, versions=sorted(taken_out)) if taken_out else ():
        places.setdefault(row["received"], []).append(Place.model_validate_json(row["place"]))
    return places


@lru_cache(maxsize=64)
def _parsed(stored: str) -> list[Clause]:
    return TypeAdapter(list[Clause]).validate_json(stored)
