"""Assembling a draft by rule, in the buyer's order, from approved passages, accepted commitments and people's words."""

from collections.abc import Mapping, Sequence
from functools import lru_cache

from workbench.language.sentences import sentences
from workbench.response.builds.draft import (
    REMEMBERED,
    Answer,
    Cited,
    Covered,
    Draft,
    Section,
    SectionKind,
    Sentence,
    Voice,
)
from workbench.response.claims.finder import voice_of
from workbench.response.drafter.phrasing import as_a_statement, in_our_voice
from workbench.response.drafter.voice import commitment
from workbench.response.facts.register import Fact
from workbench.response.rows.standing import Basis, Link, OwnText, RegisterRow, Standing
from workbench.response.sections.marks import facts_marked, marked_sentences
from workbench.response.sections.writing import Writing
from workbench.values import content_hash


def assemble(writing: Writing, facts: Sequence[Fact]) -> Draft:
    """A section with neither rows nor text is left out."""
    alike: dict[str, list[RegisterRow]] = {}  # the rows that one answer serves
    for row in writing.rows:
        alike.setdefault(row.text_of or row.version, []).append(row)
    by_id, by_key = {rows[0].id: rows for rows in alike.values()}, {fact.key: fact for fact in facts}
    sections = []
    for planned in writing.outline:
        answers = [_own_answer(own, by_key)] if (own := writing.own.get(planned.key)) else []
        answers += [_answer(by_id[row], by_key, writing.firm) for row in planned.rows if row in by_id]
        if answers:
            sections.append(Section(**planned.heading(), answers=tuple(answers)))
    return Draft(sections=tuple(sections))


def said_in_sections(draft: Draft) -> dict[str, str]:
    """For each section but the summary, a hash of the words that are written or accepted in it."""
    return {
        section.key: content_hash(said)
        for section in draft.sections
        if section.kind is not SectionKind.SUMMARY
        and (said := [s.text for a in section.answers if a.written or a.accepted_by for s in a.sentences])
    }


def _answer(rows: Sequence[RegisterRow], facts: Mapping[str, Fact], firm: str) -> Answer:
    """A text is handed in only once the owner of every row that it answers has accepted it."""
    wordings: dict[str, RegisterRow] = {}
    for row in rows:
        wordings.setdefault(row.version, row)
    row, *others = wordings.values()
    standing = next((one for one in (row, *others) if not one.refusal), row)
    return Answer(
        rows=tuple(repeat.id for repeat in rows),
        requirement=row.version,
        ref=row.ref,
        wording=row.wording,
        part=row.owner_role,
        accepted_by=row.accepted_by if all(other.accepted_by for other in others) else None,
        sentences=_sentences(standing, facts, firm),
        also=tuple(
            Covered(row=o.id, requirement=o.version, wording=o.wording, part=o.owner_role, accepted_by=o.accepted_by)
            for o in others
        ),
        written=row.answer_version,
        author=row.author,
    )


def _own_answer(text: OwnText, facts: Mapping[str, Fact]) -> Answer:
    return Answer(
        rows=(text.name,),
        requirement=text.version,
        ref="",
        wording=text.name,
        part=text.owner_role,
        accepted_by=text.accepted_by,
        sentences=() if text.refusal else _written(text, facts),
        written=text.answer_version,
        author=text.author,
    )


def _sentences(row: RegisterRow, facts: Mapping[str, Fact], firm: str) -> tuple[Sentence, ...]:
    if row.refusal:
        return ()
    if row.basis is Basis.ANSWER:
        return _written(row, facts)
    if row.basis is Basis.LINK:
        return tuple(sentence for link in row.citations if link.approved for sentence in _quoted(link, firm))
    promise = row.accepted_by and commitment(row)
    return (Sentence(text=promise, voice=Voice.COMMITMENT),) if promise else ()


@lru_cache(maxsize=REMEMBERED)
def _quoted(link: Link, firm: str) -> tuple[Sentence, ...]:
    return tuple(
        Sentence(text=ours, voice=Voice.CLAIM, evidence=(_cited(link),), quoted=words * (ours != words))
        for line in link.quote.splitlines()
        for words in (line[start:end] for start, end in sentences(line))
        for ours in [in_our_voice(as_a_statement(words), firm)]
    )


def _written(row: Standing, facts: Mapping[str, Fact]) -> tuple[Sentence, ...]:
    text = row.answer or ""
    return _spelled_out(text, row.citations, tuple(facts[key] for key in facts_marked(text) if key in facts))


@lru_cache(maxsize=REMEMBERED)
def _spelled_out(text: str, citations: tuple[Link, ...], cited_facts: tuple[Fact, ...]) -> tuple[Sentence, ...]:
    """Remembered with just the facts that it cites, so that a changed fact redoes only the texts that have it."""
    facts, found = {fact.key: fact for fact in cited_facts}, []
    for marked in marked_sentences(text):
        evidence = tuple(dict.fromkeys(_cited(link) for link in citations if link.quote == marked.text))
        words = marked.spelled_out(facts)
        sentence = Sentence(
            text=words,
            voice=Voice.CLAIM if evidence else voice_of(words),
            starts_paragraph=marked.starts_paragraph,
            evidence=evidence,
            facts=tuple((key, facts[key].version if key in facts else None) for key in marked.facts),
        )
        found.append(sentence)
    return tuple(found)


def _cited(link: Link) -> Cited:
    return Cited(
        evidence_id=link.evidence_id, evidence_version=link.evidence_version, title=link.title, passage=link.passage
    )
