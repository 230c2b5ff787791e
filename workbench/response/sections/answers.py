"""Written words, for a row or a section. Each citation is pinned to one passage when the words are saved."""

from collections.abc import Mapping
from datetime import datetime
from functools import cache

from pydantic import Field, Json
from rapidfuzz import fuzz
from rapidfuzz.utils import default_process

from workbench import clock
from workbench.errors import BadInput, NotFound
from workbench.library.evidence import Evidence, Passage
from workbench.library.firm import objection_to
from workbench.library.shelf import current_version
from workbench.response.facts.register import Fact, fact_key
from workbench.response.sections.marks import marked_sentences, printable
from workbench.response.sections.returns import Claim, SectionReturn
from workbench.store.database import Database
from workbench.values import Frozen, Selected, content_hash


class Origin(Frozen):
    """How some words came to be, and what their writer knew."""

    saved_by: str | None = None
    agent: str | None = None
    brief: str | None = None  # the version of the stored brief
    claims: tuple[Claim, ...] = ()
    facts: dict[str, str | None] = Field(default_factory=dict)  # the version that each had
    assumptions: tuple[str, ...] = ()
    questions: tuple[str, ...] = ()
    outside: tuple[str, ...] = ()  # the records cited that the brief did not permit
    others: dict[str, str] = Field(default_factory=dict)  # for the summary, a hash of each other section's words


class Written(Selected):
    """One revision of a row's answer or of a section's text."""

    requirement: str  # a wording's version, or `text_name` of the section's key
    revision: int
    version: str
    text: str  # with its marks; empty where it was removed
    section: str | None
    title: str | None
    covers: tuple[str, ...]  # the wordings that a section's text answers
    author: str | None
    written_at: datetime
    origin: Json[Origin]

    @property
    def by_a_person(self) -> bool:
        """An agent's return counts as the work of a person who hands it in, since they may have edited it."""
        return bool(self.origin.saved_by or not self.origin.agent)


class Pinned(Frozen):
    text: str = ""
    citations: tuple[dict[str, str], ...] = ()
    facts: tuple[str, ...] = ()
    cited: tuple[str, ...] = ()  # every record that it names, whether the library has it or not


def text_name(key: str) -> str:
    """Stands in for a wording's version where the words are a section's."""
    return content_hash("section", key)


def answer_version(answer: Mapping[str, object]) -> str:
    """The hash that names a row of `answers`, and that accepting it signs."""
    return content_hash(answer["text"], answer["citations"], answer["facts"])


def current_words(db: Database, bid: str) -> dict[str, Written]:
    """The latest revision of everything written, by `requirement`. What was removed is left out."""
    rows = db.execute(
        "SELECT * EXCLUDE (citations) FROM answers WHERE bid = $bid "
        "QUALIFY revision = max(revision) OVER (PARTITION BY requirement)",
        bid=bid,
    )
    return {row["requirement"]: Written.model_validate(row) for row in rows if row["text"]}


def revisions(db: Database, bid: str, *requirements: str) -> list[Written]:
    """Newest first."""
    rows = db.select("answers", bid=bid, requirement=list(requirements), order="written_at DESC, revision DESC")
    return [Written.model_validate(row) for row in rows]


def pinned(db: Database, returned: SectionReturn, facts: Mapping[str, Fact]) -> Pinned:
    """A person hears of a mistyped mark at once. An agent's words are kept, and the checks send them back."""
    text, strict = "\n".join(returned.marked().strip().splitlines()), returned.author.agent is None
    text = printable(text)
    sentences = list(marked_sentences(text))
    used = {key for sentence in sentences for key in sentence.facts} | set(map(fact_key, returned.facts))
    if strict and (unknown := sorted(used - facts.keys())):
        raise NotFound(f"There is no fact '{unknown[0]}'. This bid has: {', '.join(facts) or 'none yet'}.")

    @cache
    def record(name: str) -> Evidence | None:
        try:
            return citable(db, name)
        except BadInput:
            if strict:
                raise
            return None

    citations = []
    cited: dict[str, None] = {}
    for sentence in sentences:
        for name in sentence.evidence:
            evidence = record(name)
            cited[evidence.id if evidence else name] = None
            if evidence:
                passage = nearest_passage(evidence, sentence.spelled_out(facts))
                citations.append({"evidence_id": evidence.id, "passage": passage.hash, "quote": sentence.text})
    return Pinned(text=text, citations=tuple(citations), facts=tuple(sorted(used)) if text else (), cited=tuple(cited))


def keep_words(
    db: Database,
    bid: str,
    requirement: str,
    words: Pinned,
    author: str | None,
    origin: Origin,
    *,
    section: str | None = None,
    title: str | None = None,
    covers: tuple[str, ...] = (),
) -> None:
    """Words stay their first author's, whoever saves them again. A save that changes nothing is not kept."""
    answer = words.model_dump(mode="json", exclude={"cited"})
    version, earlier = answer_version(answer), revisions(db, bid, requirement)
    if words.text:
        alike = (was for was in reversed(earlier) if was.author and was.text.split() == words.text.split())
        author = next((was.author for was in alike), author)
    last, incidental = next(iter(earlier), None), {"saved_by", "brief", "agent"}
    if last is None or not last.text:
        unchanged = not words.text
    else:
        same_origin = last.origin.model_dump(exclude=incidental) == origin.model_dump(exclude=incidental)
        unchanged = same_origin and (last.version, last.author, last.covers) == (version, author, covers)
    if not unchanged:
        stamp = {"version": version, "revision": len(earlier) + 1, "author": author, "written_at": clock.now()}
        place = {"bid": bid, "requirement": requirement, "section": section, "title": title, "covers": covers}
        db.insert("answers", [answer | stamp | place | {"origin": origin.model_dump(exclude_defaults=True)}])


def citable(db: Database, evidence_id: str) -> Evidence:
    """The current version of a record that can serve as proof."""
    evidence = current_version(db, evidence_id).evidence
    if objection := objection_to(db, evidence.id):
        raise BadInput(f"'{evidence.id}' cannot be cited. {objection}\nIf its card is wrong, edit it in the library.")
    if not evidence.passages:
        raise BadInput(f"'{evidence.id}' has no text to cite.")
    return evidence


def nearest_passage(evidence: Evidence, words: str) -> Passage:
    wanted = set(default_process(words).split())

    def nearness(passage: Passage) -> float:
        """The ratio alone gives full marks to a short passage that has only a few of the words."""
        text = default_process(passage.text)
        return fuzz.token_set_ratio(" ".join(wanted), text) + 100 * len(wanted & set(text.split())) / (len(wanted) or 1)

    return max(evidence.passages, key=nearness)
