"""What has moved under a section since it was written."""

from collections.abc import Iterator, Sequence

from workbench.response.builds.assembling import said_in_sections
from workbench.response.builds.draft import Draft
from workbench.response.facts.register import Fact
from workbench.response.rows.standing import OwnText, RegisterRow
from workbench.response.sections.answers import text_name
from workbench.response.sections.outline import SUMMARY, Planned
from workbench.response.sections.writing import Writing


def changed_since_summary(writing: Writing, draft: Draft) -> list[str]:
    """The titles of the sections that say something else than when the summary was last saved."""
    summary = writing.words.get(text_name(SUMMARY))
    if summary is None:
        return []
    then, now = summary.origin.others, said_in_sections(draft)
    titles = {section.key: section.title for section in writing.outline}
    return [titles.get(key, "a section that is gone") for key in now | then if then.get(key) != now.get(key)]


def redraft_reasons(writing: Writing, section: Planned, facts: Sequence[Fact]) -> Iterator[str]:
    """Accepting the words again, or saving them again, answers a changed fact."""
    by_key, rows = {fact.key: fact for fact in facts}, writing.rows_of(section)
    standings: list[RegisterRow | OwnText] = [*rows, *filter(None, [writing.own.get(section.key)])]
    used = {
        (key, version)
        for standing in standings
        if standing.answer and not standing.accepted_by and (written := writing.words_for(standing))
        for key, version in written.origin.facts.items()
    }
    for key in sorted({key for key, version in used if version != (by_key[key].version if key in by_key else None)}):
        fact = by_key.get(key)
        yield f"{fact.label} is now {fact.value.rstrip('.')}." if fact else f"The fact '{key}' has been removed."
    text = writing.text_of(section)
    if text and not {row.version for row in rows}.issuperset(text.covers):
        yield "A row that the text answers has been reworded or withdrawn."
