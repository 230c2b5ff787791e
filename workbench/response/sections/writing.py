"""A bid's outline together with all that has been written into it."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from workbench.decisions.entries import Action
from workbench.errors import NotFound
from workbench.library.firm import firm_name
from workbench.response.builds.draft import Answer
from workbench.response.rows.qualification import Qualification, qualification_from
from workbench.response.rows.standing import OwnText, RegisterRow, register
from workbench.response.sections.answers import Written, current_words, text_name
from workbench.response.sections.outline import Planned, outline, tender_brief
from workbench.store.database import Database
from workbench.tender.brief.items import Brief


@dataclass(frozen=True)
class Writing:
    rows: Sequence[RegisterRow]
    tender: Brief  # with the client that a person has named, if one has
    outline: Sequence[Planned]
    words: Mapping[str, Written]  # by a wording's version, or by `text_name` of a section's key
    own: Mapping[str, OwnText]  # by section
    added: Mapping[str, Sequence[str]]  # the records that owners have added to each section's brief
    qualification: Qualification | None
    firm: str

    @cached_property
    def by_id(self) -> dict[str, RegisterRow]:
        return {row.id: row for row in self.rows}

    def section(self, name: str) -> Planned:
        """By its key, its title or the id of one of its rows."""
        wanted = name.strip().casefold()
        row = self.by_id.get(wanted.upper())
        for section in self.outline:
            if wanted in (section.key, section.title.casefold()):
                return section
        for section in self.outline:
            if row and any(held.version == row.version for held in self.rows_of(section)):
                return section
        raise NotFound(f"The outline has no section '{name}'. `workbench sections list` shows the keys.")

    def rows_of(self, section: Planned) -> list[RegisterRow]:
        return [self.by_id[row] for row in section.rows]

    def text_of(self, section: Planned) -> Written | None:
        """Its own text or, after the buyer has renamed the heading, the text that still answers its rows."""
        keys = [section.key, *(row.text_of for row in self.rows_of(section) if row.text_of)]
        return next((self.words[name] for name in map(text_name, dict.fromkeys(keys)) if name in self.words), None)

    def answered_by_text(self, name: str) -> list[RegisterRow | OwnText]:
        """What must be accepted before a section's text is handed in: each row that it answers, or else itself."""
        section = self.section(name)
        own = self.own.get(section.key)
        return [own] if own else [row for row in self.rows_of(section) if row.text_of]

    def words_behind(self, answer: Answer) -> Written | None:
        """What an answer of the current draft was made from, if it was written."""
        row = self.by_id.get(answer.rows[0])
        return self.words_for(row) if row else self.words.get(answer.requirement)

    def words_for(self, standing: RegisterRow | OwnText) -> Written | None:
        return self.words.get(text_name(standing.text_of) if standing.text_of else standing.version)


def bid_writing(db: Database, bid: str) -> Writing:
    return gather_writing(db, bid, register(db, bid))


def gather_writing(db: Database, bid: str, rows: Sequence[RegisterRow]) -> Writing:
    tender, words = tender_brief(db, bid), current_words(db, bid)
    sections = outline(rows, tender)
    rowless = {written.section: written for written in words.values() if written.section and not written.covers}
    planned = {section.key for section in sections}
    sections += [Planned(key=key, title=text.title or key) for key, text in rowless.items() if key not in planned]

    actions = [Action.QUALIFY, Action.PERMIT_EVIDENCE, Action.NAME_CLIENT]
    decided = db.select("decided", bid=bid, action=actions, order="seq")
    added = defaultdict(list)
    for decision in decided:
        if decision["action"] == Action.PERMIT_EVIDENCE:
            added[decision["version"]].append(decision["subject"])
        elif decision["action"] == Action.NAME_CLIENT:
            tender = tender.model_copy(update={"client": decision["subject"]})
    qualified = [decision for decision in decided if decision["action"] == Action.QUALIFY]
    return Writing(
        rows=rows,
        tender=tender,
        outline=sections,
        words=words,
        own=_own_texts(db, bid, [section for section in sections if section.key in rowless]),
        added=dict(added),
        qualification=qualification_from(qualified[-1]) if qualified else None,
        firm=firm_name(db),
    )


def _own_texts(db: Database, bid: str, sections: Sequence[Planned]) -> dict[str, OwnText]:
    by_name = {text_name(section.key): section for section in sections}
    return {
        section.key: OwnText.model_validate(
            row | {"id": section.title, "owner": section.owner, "owner_role": section.part}
        )
        for row in (db.select("statuses", bid=bid, version=list(by_name)) if by_name else ())
        for section in [by_name[row["version"]]]
    }
