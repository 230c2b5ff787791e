"""The library in memory, with its vectors and its index, kept between calls for as long as the process runs."""

import threading
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import lru_cache

from workbench.language.embeddings import load_embedder
from workbench.library.analysis import Analysis, analyse, keep_analyses, stored_analyses
from workbench.library.evidence import Evidence
from workbench.library.firm import standards_text, workspace_standards
from workbench.library.index import texts_to_embed
from workbench.library.links import WORDS_ALONE
from workbench.library.matching import Matcher
from workbench.library.parties import firm_of
from workbench.library.shelf import load_versions
from workbench.library.vectors import StoredVectors
from workbench.progress import Progress, silent
from workbench.store.database import Database
from workbench.store.memory import note
from workbench.store.statements import reads_of
from workbench.store.store import Store
from workbench.values import content_hash


class Stacks:
    """Use it through `open_stacks`, which lets one thread in at a time."""

    def __init__(self, store: Store) -> None:
        self.guard = threading.Lock()
        self._store = store
        self._cards: dict[str, Evidence] = {}
        self._analyses: dict[str, Analysis] = {}
        self._unsaved: dict[str, Analysis] = {}
        self._vectors: StoredVectors | None = None
        self._whole: tuple[str, Matcher] | None = None

    def find_model(self, progress: Progress) -> str:
        """Returns the engine's name."""
        embedder = load_embedder(progress)
        if embedder is None:
            self._vectors = None
            note(reads_of("FROM vectors"))  # which are written once the model is to be had
        else:
            if self._vectors is None or self._vectors.embedder is not embedder:
                self._vectors, self._whole = StoredVectors(self._store, embedder), None
            self._vectors.catch_up()
        return self.engine

    @property
    def engine(self) -> str:
        return self._vectors.embedder.name if self._vectors else WORDS_ALONE

    def cards(self, versions: Sequence[str]) -> list[Evidence]:
        if wanted := [version for version in versions if version not in self._cards]:
            with self._store.reading() as db:
                self._cards |= {
                    name: version.evidence for name, version in load_versions(db, wanted, placed=False).items()
                }
        return [self._cards[version] for version in versions]

    def inferred_firm(self, versions: Mapping[str, str]) -> str:
        return firm_of(self.cards(list(versions.values())))

    def prepare(self, cards: Mapping[str, Evidence], progress: Progress = silent) -> None:
        """Embed and analyse, unless that was done before. `cards` are by version."""
        if self._vectors:
            self._vectors.learn([text for card in cards.values() for text in texts_to_embed(card)], progress)
        if wanted := [version for version in cards if version not in self._analyses]:
            with self._store.reading() as db:
                stored = stored_analyses(db, wanted)
            made = {version: analyse(cards[version]) for version in wanted if version not in stored}
            self._analyses |= stored | made
            self._unsaved |= made

    def save(self, db: Database) -> None:
        if self._vectors:
            self._vectors.save(db)
        if self._unsaved:
            keep_analyses(db, self._unsaved)
            self._unsaved = {}

    def matcher(self, versions: Sequence[str], firm: str, progress: Progress) -> Matcher:
        cards = self.cards(versions)
        self.prepare(dict(zip(versions, cards, strict=True)), progress)
        analyses, standards = [self._analyses[version] for version in versions], workspace_standards(self._store)
        return Matcher(cards, vectors=self._vectors, firm=firm, standards=standards, analyses=analyses)

    def whole(self, versions: Mapping[str, str], firm: str, progress: Progress) -> Matcher:
        """A matcher over all the records in use, built again only when they change."""
        key = content_hash(versions, firm, self.engine, standards_text(self._store))
        if self._whole is None or self._whole[0] != key:
            self._whole = None  # so that two indexes are never held at once
            self._whole = key, self.matcher(list(versions.values()), firm, progress)
        return self._whole[1]


@contextmanager
def open_stacks(store: Store) -> Iterator[Stacks]:
    with _OPENING:
        stacks = _stacks_of(store)
    with stacks.guard:
        yield stacks


_OPENING = threading.Lock()
_stacks_of = lru_cache(maxsize=2)(Stacks)
