"""Taking in what a writer hands back: a section's text, or one row's answer."""

from collections.abc import Sequence
from functools import cached_property

from workbench.decisions.authority import Duty
from workbench.decisions.entries import ANYONE, LEADERS, Action, Entry, Item
from workbench.decisions.log import Pen
from workbench.errors import BadInput, ChangedMeanwhile, NotAllowed
from workbench.response.builds.assembling import assemble, said_in_sections
from workbench.response.builds.draft import SectionKind
from workbench.response.facts.register import bid_facts
from workbench.response.rows.standing import RegisterRow
from workbench.response.sections.answers import Origin, Pinned, Written, citable, keep_words, pinned, text_name
from workbench.response.sections.briefing import Briefing
from workbench.response.sections.briefs import SectionBrief, keep_brief
from workbench.response.sections.outline import Planned
from workbench.response.sections.returns import SectionReturn, return_of
from workbench.response.sections.writing import Writing, bid_writing
from workbench.store.database import Database
from workbench.tender.register import pick
from workbench.tender.rows import Kind
from workbench.values import content_hash

LONGEST_ANSWER = 50_000


class InBox:
    """Works inside one write transaction. `person` is whoever has signed in, if anyone has.

    The words are theirs, unless they only make a fix that the workbench worded. Then `author` is the first writer.
    """

    def __init__(self, db: Database, bid: str, person: str | None, *, author: str | None = None) -> None:
        self._db, self._bid, self._person, self._author = db, bid, person, author or person
        self._facts = {fact.key: fact for fact in bid_facts(db, bid)}
        self.writing = bid_writing(db, bid)

    @cached_property
    def briefing(self) -> Briefing:
        return Briefing(self._db, self._bid, self.writing, list(self._facts.values()))

    def answer(self, name: str, text: str, seen: str | None) -> None:
        """Empty text removes the answer. `seen` is the version that the writer started from; "" if there was none."""
        (row,) = pick(self.writing.rows, [name])
        if len(text) > LONGEST_ANSWER:
            raise BadInput(f"An answer may have {LONGEST_ANSWER:,} characters, and this has {len(text):,}.")
        if seen is not None and seen != (row.answer_version or ""):
            raise ChangedMeanwhile(
                f"{row.author or 'Someone'} changed the answer to {row.name} while you were writing, so yours was not "
                f"saved.\nNow: {row.answer or 'no answer'}"
            )
        section, returned, shared = self.writing.section(row.id), return_of(text), self.writing.words_for(row)
        if shared and shared.covers[1:]:
            raise BadInput(
                f"{row.name} is answered, with other rows, by the text of “{section.title}”.\n"
                "Edit that text, or take the row out of those that it answers."
            )
        if row.text_of:
            self.take(section, returned, None)
            return
        words = pinned(self._db, returned, self._facts)
        origin = self._origin(returned, words, self.briefing.brief(section) if words.cited else None)
        keep_words(self._db, self._bid, row.version, words, self._author, origin)

    def take(self, section: Planned, returned: SectionReturn, seen: str | None) -> None:
        before = self.writing.text_of(section)
        self._require_leave(section, returned, before, seen)
        brief, words = self.briefing.brief(section), pinned(self._db, returned, self._facts)
        origin = self._origin(returned, words, brief).model_copy(
            update={"brief": keep_brief(self._db, brief), "others": self._others(section)}
        )
        author = self._author or returned.author.agent_in_words
        covers = tuple(row.version for row in covered_rows(self.writing, section, returned.rows))
        if before and before.section != section.key:  # it was kept under the heading's earlier name
            keep_words(self._db, self._bid, before.requirement, Pinned(), author, Origin(), section=before.section)
        place = {"section": section.key, "title": section.title}
        keep_words(self._db, self._bid, text_name(section.key), words, author, origin, covers=covers, **place)

    def _require_leave(
        self, section: Planned, returned: SectionReturn, before: Written | None, seen: str | None
    ) -> None:
        author = returned.author
        if author.person and author.person != self._person:
            raise NotAllowed(f"The return names {author.person} as its author, so they must hand it in themselves.")
        if section.kind is SectionKind.SUMMARY and (author.agent or not self._person):
            raise NotAllowed("A person writes the executive summary, under their own name (in a command, with --by).")
        if seen is not None and seen != (before.version if before else ""):
            who = before.author if before and before.author else "Someone"
            raise ChangedMeanwhile(f"{who} changed “{section.title}” while you were writing, so yours was not saved.")
        covered = covered_rows(self.writing, section, returned.rows)
        replaced = [before, *(self.writing.words_for(row) for row in covered)]
        theirs = next((words for words in replaced if words and words.by_a_person), None)
        if author.agent and seen is None and theirs:
            raise ChangedMeanwhile(
                f"{theirs.author or 'A person'} has written in “{section.title}”, so the agent's text was not saved.\n"
                "To replace it, pass the section's version as `seen`."
            )

    def _origin(self, returned: SectionReturn, words: Pinned, brief: SectionBrief | None) -> Origin:
        permitted = set(brief.permitted) if brief else set()
        return Origin(
            saved_by=self._person,
            agent=returned.author.agent,
            claims=return_of(words.text).claims,
            facts={key: self._facts[key].version if key in self._facts else None for key in words.facts},
            assumptions=returned.assumptions,
            questions=returned.questions,
            outside=tuple(record for record in words.cited if record not in permitted),
        )

    def _others(self, section: Planned) -> dict[str, str]:
        if section.kind is not SectionKind.SUMMARY:
            return {}
        return said_in_sections(assemble(self.writing, list(self._facts.values())))


def text_and_version(writing: Writing, section: Planned) -> tuple[str, str]:
    """Its own marked text or, until it has one, the answers of the rows that a text would replace."""
    if written := writing.text_of(section):
        return written.text, written.version
    marked = "\n".join(row.answer for row in covered_rows(writing, section) if row.answer)
    return marked, content_hash(marked)


def covered_rows(writing: Writing, section: Planned, named: Sequence[str] | None = None) -> list[RegisterRow]:
    """The rows that a section's text answers: those named, else the same as before, else the section's questions."""
    rows, before = writing.rows_of(section), writing.text_of(section)
    if named is not None:
        wanted = {row.version: row for row in (pick(writing.rows, named) if named else ())}
        if strays := [row for version, row in wanted.items() if all(version != held.version for held in rows)]:
            raise BadInput(f"{strays[0].name} is not in “{section.title}”, so that section's text cannot answer it.")
        return [row for row in rows if row.version in wanted]
    asked = [row for row in rows if row.kind is Kind.QUESTION or section.kind is SectionKind.QUESTION]
    asked = [row for row in asked if row.kind is not Kind.KNOCKOUT]
    if before is None:
        return asked
    # A question that the buyer has reworded since is a new row, and the text is still meant for it.
    reworded = not {row.version for row in rows}.issuperset(before.covers)
    return [row for row in rows if row.version in before.covers or (reworded and row in asked)]


def permit(db: Database, pen: Pen, bid: str, section: Planned, records: Sequence[str], note: str) -> Entry:
    """The section's owner adds records to its brief."""
    if not records:
        raise BadInput("Name at least one record.")
    roles = ANYONE if section.owner == pen.person.name else tuple(dict.fromkeys((section.part, *LEADERS)))
    capacity = pen.capacity(Duty(roles=roles, doing=f"add evidence to the brief of “{section.title}”"))
    ids = dict.fromkeys(citable(db, record).id for record in records)
    items = [Item.about(record, section.key) for record in ids]
    return pen.sign(Action.PERMIT_EVIDENCE, items, capacity=capacity, bid=bid, note=note)
