"""Putting a section's brief together from the register, the library, the facts and the qualification record."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from workbench.library.evidence import Evidence
from workbench.library.firm import objections_to
from workbench.library.matches import MatchStatus
from workbench.library.shelf import load_versions
from workbench.response.builds.draft import SectionKind
from workbench.response.drafter.relevance import Subject
from workbench.response.drafter.reuse import Reuse
from workbench.response.drafter.voice import commitment
from workbench.response.facts.register import Fact
from workbench.response.rows.standing import Basis, RegisterRow
from workbench.response.sections.answers import nearest_passage
from workbench.response.sections.briefs import Permitted, Promise, Requirement, Reusable, SectionBrief, Stated
from workbench.response.sections.marks import marked_sentences
from workbench.response.sections.outline import Planned
from workbench.response.sections.writing import Writing
from workbench.store.database import Database, Record
from workbench.tender.rows import Kind

MOST_RELATED = 40  # commitments, or passages, from sections on the same subject
MOST_ASKED_OF_A_RECORD = 8  # rows for which a passage of an added record is looked up


@dataclass
class _Use:
    rows: list[str] = field(default_factory=list)
    proves: list[str] = field(default_factory=list)
    helps: list[str] = field(default_factory=list)
    quotes: list[str] = field(default_factory=list)

    def note(self, row: str, quote: str, status: MatchStatus = MatchStatus.GAP) -> None:
        self.rows.append(row)
        self.quotes.append(quote)
        self.proves += [row] * (status is MatchStatus.NEEDS_APPROVAL)
        self.helps += [row] * (status is not MatchStatus.GAP)


class Briefing:
    """Reads what the briefs share once, so that briefing every section costs little more than briefing one."""

    def __init__(self, db: Database, bid: str, writing: Writing, facts: Sequence[Fact]) -> None:
        self._db, self._bid, self._writing, self._facts = db, bid, writing, facts
        self._cards: dict[str, Evidence] = {}
        self._looked_at: set[str] = set()

    def brief(self, section: Planned) -> SectionBrief:
        rows, qualification = self._writing.rows_of(section), self._writing.qualification
        reusable = [
            found for row in rows if row.kind in (Kind.QUESTION, Kind.WORKBOOK_ROW) for found in self._reuse(row)
        ]
        related = self._related(section)
        return SectionBrief(
            **section.heading(),
            bid=self._bid,
            firm=self._writing.firm,
            client=self._writing.tender.client,
            requirements=tuple(map(_requirement, rows)),
            evidence=tuple(self._evidence(section, related, reusable)),
            facts=tuple(Stated(**fact.model_dump(include=set(Stated.model_fields))) for fact in self._facts),
            win_themes=qualification.win_themes if qualification else (),
            commitments=tuple(_promises(related)),
            reusable=tuple(reusable),
        )

    def _evidence(
        self, section: Planned, related: Sequence[RegisterRow], reusable: Sequence[Reusable]
    ) -> Iterator[Permitted]:
        uses, added = self._uses(section), self._writing.added.get(section.key, ())
        proofs = [link for row in related if row.basis is Basis.LINK for link in row.citations][:MOST_RELATED]
        for link in proofs:
            uses[link.evidence_id, link.passage].note("", link.quote)
        borrowed = {link.passage for link in proofs}
        reused = [(r.row, s, record) for r in reusable for s in marked_sentences(r.text) for record in s.evidence]
        elsewhere = self._proved_elsewhere(section)
        self._load([*(record for record, _ in uses), *elsewhere, *added, *(record for _, _, record in reused)])
        asked = [(row.id, row.wording) for row in self._writing.rows_of(section)[:MOST_ASKED_OF_A_RECORD]]
        looked_up = [(row, words, record) for record in added for row, words in asked or [("", section.title)]]
        for row, words, record in looked_up + [(row, sentence.text, record) for row, sentence, record in reused]:
            if (card := self._cards.get(record)) and card.passages:
                uses[record, nearest_passage(card, words).hash].note(row, "")
        if section.kind is SectionKind.QUESTION:
            uses = self._with_headlines(uses, elsewhere, section.rows[0])

        records = {record for record, _ in uses} & self._cards.keys()
        passages = {record: {p.hash: p for p in self._cards[record].passages} for record in records}
        for (record, passage_hash), use in uses.items():
            if passage := passages.get(record, {}).get(passage_hash):
                card, standing = self._cards[record], self._library[record]
                yield Permitted(
                    evidence_id=record,
                    title=card.title,
                    type=card.type,
                    heading=passage.heading,
                    passage=passage_hash,
                    text=passage.text,
                    usable=standing["usable"],
                    lapses_on=standing["lapses_on"],
                    related=passage_hash in borrowed,
                    added=record in added,
                    headline=passage.text == card.claim,
                    **{name: tuple(dict.fromkeys(filter(None, listed))) for name, listed in vars(use).items()},
                )

    def _proved_elsewhere(self, section: Planned) -> list[str]:
        """The records accepted for other rows on a scored question's subject, such as a certificate for a knock-out."""
        if section.kind is not SectionKind.QUESTION:
            return []
        subject = Subject(section.title, *(row.text for row in self._writing.rows_of(section)))
        links = (
            link for row in self._writing.rows if row.accepted_by and row.basis is Basis.LINK for link in row.citations
        )
        return list(dict.fromkeys(link.evidence_id for link in links if subject.is_topic_of(link.quote)))[:MOST_RELATED]

    def _with_headlines(
        self, uses: Mapping[tuple[str, str], _Use], others: Sequence[str], row: str
    ) -> dict[tuple[str, str], _Use]:
        """The matcher may find a record by a detail, and an answer first needs what the record is there to prove."""
        headlines = {
            (record, passage.hash): _Use(rows=[row])
            for record in (*(record for record, _ in uses), *others)
            if (card := self._cards.get(record))
            for passage in card.passages
            if passage.text == card.claim
        }
        return headlines | dict(uses)

    def _uses(self, section: Planned) -> dict[tuple[str, str], _Use]:
        """A section without rows sums up the others, so it may cite whatever they have had accepted."""
        uses: dict[tuple[str, str], _Use] = defaultdict(_Use)
        for row in self._writing.rows_of(section) or self._writing.rows:
            vouched = row.accepted_by and (row.basis is Basis.LINK or not section.rows)
            for link in row.citations if vouched else ():
                uses[link.evidence_id, link.passage].note(row.id, link.quote, MatchStatus.NEEDS_APPROVAL)
            for found in self._candidates.get(row.version, ()) if section.rows else ():
                uses[found["evidence_id"], found["passage"]].note(row.id, found["quote"], MatchStatus(found["status"]))
        return uses

    def _related(self, section: Planned) -> list[RegisterRow]:
        """The accepted rows under the buyer's headings on a question's subject, which its answer can draw on."""
        asked = [row.text for row in self._writing.rows_of(section) if row.kind is Kind.QUESTION]
        if not asked:
            return []
        subject = Subject(section.title, *asked) if section.kind is SectionKind.QUESTION else Subject(section.title)
        others = [one for one in self._writing.outline if one.kind is SectionKind.REQUIREMENTS and one is not section]
        alike = [other for other in others if subject.is_headed_by(other.title)]
        return [row for other in alike for row in self._writing.rows_of(other) if row.accepted_by]

    def _load(self, records: Sequence[str]) -> None:
        """The matcher also offers records that cannot be cited, such as an answer sheet. They are in no brief."""
        if wanted := (self._library.keys() & set(records)) - self._looked_at:
            self._looked_at |= wanted
            versions = load_versions(self._db, [self._library[record]["version"] for record in wanted])
            cards = [version.evidence for version in versions.values()]
            judged = zip(cards, objections_to(self._db, cards), strict=True)
            self._cards |= {card.id: card for card, objection in judged if not objection}

    @cached_property
    def _reuse(self) -> Reuse:
        usable = {record: standing for record, standing in self._library.items() if standing["usable"]}
        return Reuse(self._db, self._bid, self._writing, self._facts, usable)

    @cached_property
    def _library(self) -> Mapping[str, Record]:
        rows = self._db.execute(
            """
            SELECT id, version, type, least(expires_on, review_due) AS lapses_on,
                state = 'approved' AND coalesce(lapses_on >= horizon, true) AS usable
            FROM library JOIN bid_dates ON bid = $bid WHERE state NOT IN ('rejected', 'retired')
            """,
            bid=self._bid,
        )
        return {row["id"]: row for row in rows}

    @cached_property
    def _candidates(self) -> Mapping[str, Sequence[Record]]:
        found = defaultdict(list)
        columns = "requirement, evidence_id, passage, quote, status"
        for row in self._db.execute(
            f"SELECT {columns} FROM suggestions WHERE bid = $bid ORDER BY preference", bid=self._bid
        ):
            found[row["requirement"]].append(row)
        return found


def _promises(rows: Sequence[RegisterRow]) -> list[Promise]:
    """An item of a list or a row of a table does not stand alone."""
    duties = [row for row in rows if row.kind is Kind.DUTY and not row.lead_in]
    return [Promise(row=r.id, section=r.section, text=text) for r in duties if (text := _accepted(r))][:MOST_RELATED]


def _requirement(row: RegisterRow) -> Requirement:
    same = row.model_dump(include=set(Requirement.model_fields))
    return Requirement(**same, clause=row.ref, commitment=_accepted(row))


def _accepted(row: RegisterRow) -> str:
    """A question is answered in words of the firm's own. A duty that a text answers is still promised."""
    promised = row.basis is Basis.COMMITMENT or (row.text_of and not row.needs_proof)
    return (commitment(row) or "") if promised and row.accepted_by and row.kind is not Kind.QUESTION else ""
