"""What the firm has written for other clients: its past proposals, and the earlier bids of this workspace."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

from workbench.decisions.authority import Duty
from workbench.decisions.entries import AUTHORITY, Action, Entry, Item
from workbench.decisions.log import Pen
from workbench.language.words import keys
from workbench.library.clients import ClientNames, same_client, spellings
from workbench.library.evidence import EvidenceType
from workbench.library.proposals import compared_texts, past_proposals, tidy_name
from workbench.library.resemblance import Corpus, Text, as_text, sentences_of
from workbench.response.builds.draft import Draft
from workbench.response.builds.stored import load_build
from workbench.store.database import Database
from workbench.values import Frozen

_KEPT = 24  # indexes, in one process


class BidClient(Frozen):
    bid: str
    title: str
    client: str  # empty where the pack does not make it plain and nobody has said
    named_by: str | None  # None where it was read from the pack
    build: str | None  # the version of its latest


class Origin(Frozen):
    """One text that was written for someone else."""

    client: str
    short_names: tuple[str, ...] = ()
    title: str
    version: str  # a file's hash, or a build's
    bid: str | None = None

    def __str__(self) -> str:
        name = f"the bid {self.bid}" if self.bid else f"“{self.title}”"
        return f"{name}, for {self.client}" if self.client else name


@dataclass(frozen=True)
class OtherBids:
    origins: Sequence[Origin] = ()
    corpus: Corpus = field(default_factory=lambda: Corpus(()))  # a text for each origin

    @cached_property
    def names(self) -> ClientNames:
        known = dict.fromkeys((origin.client, origin.short_names) for origin in self.origins)
        return ClientNames(spelling for client in known for spelling in spellings(*client))


@dataclass(frozen=True)
class Boilerplate:
    """The words of approved records. They are indexed only once some sentence looks borrowed."""

    records: Sequence[str] = ()

    @cached_property
    def corpus(self) -> Corpus:
        return Corpus([as_text(sentences_of(text)) for text in self.records])


_others: dict[tuple[Origin, ...], OtherBids] = {}
_libraries: dict[tuple[str, ...], Boilerplate] = {}


def bid_clients(db: Database) -> list[BidClient]:
    """In the order that the bids were started."""
    named = {row["bid"]: row for row in db.select("decided", action=Action.NAME_CLIENT, order="seq")}
    rows = db.execute(
        "SELECT name, title, coalesce(brief ->> 'client', '') AS client, "
        "(SELECT arg_max(version, builds.number) FROM builds WHERE bid = name) AS build FROM bids ORDER BY number"
    )
    return [
        BidClient(
            bid=row["name"],
            title=row["title"],
            client=named[row["name"]]["subject"] if row["name"] in named else row["client"],
            named_by=named[row["name"]]["person"] if row["name"] in named else None,
            build=row["build"],
        )
        for row in rows
    ]


def name_client(pen: Pen, bid: str, client: str, note: str) -> Entry:
    """It is signed, because that client's past proposals then stop being a leak."""
    capacity = pen.capacity(Duty(roles=AUTHORITY[Action.NAME_CLIENT], doing="say who a bid is for"))
    item = Item.about(tidy_name(client, "the client's name"))
    return pen.sign(Action.NAME_CLIENT, [item], capacity=capacity, bid=bid, note=note)


def other_bids(db: Database, bid: str) -> tuple[BidClient, OtherBids]:
    """This bid's client, and all that was written for any other."""
    bids = bid_clients(db)
    place = [known.bid for known in bids].index(bid)
    this = bids[place]
    imported = [
        Origin(client=past.client, short_names=past.short_names, title=past.title, version=file.file_hash)
        for past in past_proposals(db)
        for file in past.files
    ]
    earlier = [Origin(client=b.client, title=b.title, version=b.build, bid=b.bid) for b in bids[:place] if b.build]
    origins = tuple(origin for origin in (*imported, *earlier) if not _is_for(origin, this))
    if (known := _others.get(origins)) is None:
        held = {
            o.version: text
            for kept in list(_others.values())
            for o, text in zip(kept.origins, kept.corpus.texts, strict=True)
        }
        held |= compared_texts(db, [o.version for o in origins if not o.bid and o.version not in held])
        writers = {row["bid"] for row in db.execute("SELECT DISTINCT bid FROM answers")}
        for other, version in ((o.bid, o.version) for o in origins if o.bid and o.version not in held):
            held[version] = _own_words(load_build(db, other).draft) if other in writers else as_text(())
        texts = [held[origin.version] for origin in origins]
        known = OtherBids(origins, Corpus(texts))
        if len(_others) >= _KEPT:
            del _others[next(iter(_others))]
        _others[origins] = known
    return this, known


def approved_text(db: Database, versions: tuple[str, ...]) -> Boilerplate:
    """The words of these records, which any bid may use. A proposal that was filed as a record is not among them."""
    if (known := _libraries.get(versions)) is None:
        rows = db.execute(
            "SELECT string_agg(text, chr(10) ORDER BY position) AS text FROM passages WHERE version IN "
            "(SELECT version FROM evidence WHERE list_contains($versions, version) AND type <> $type) GROUP BY version",
            versions=list(versions),
            type=EvidenceType.PROPOSAL,
        )
        known = Boilerplate([row["text"] for row in rows])
        if len(_libraries) >= _KEPT:
            del _libraries[next(iter(_libraries))]
        _libraries[versions] = known
    return known


def _is_for(origin: Origin, this: BidClient) -> bool:
    if same_client(origin.client, this.client, origin.short_names):
        return True
    if this.named_by:
        return False
    in_the_title = origin.client and f" {' '.join(keys(origin.client))} " in f" {' '.join(keys(this.title))} "
    return bool(in_the_title) or (
        bool(origin.bid) and not (origin.client and this.client) and origin.title == this.title
    )


def _own_words(draft: Draft) -> Text:
    """What people wrote. The rest came from the library or from the buyer."""
    return as_text([s.text for answer in draft.answers() if answer.written for s in answer.sentences if not s.evidence])
