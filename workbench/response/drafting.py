"""Assembling a draft by rule, in the buyer's order, from approved passages, accepted commitments and people's words."""

from collections.abc import Iterator, Mapping, Sequence

from workbench.language.sentences import sentences
from workbench.response.draft import Answer, Cited, Draft, Section, Sentence, Voice
from workbench.response.facts import Fact
from workbench.response.marks import marked_sentences
from workbench.response.outline import Planned
from workbench.response.standing import Basis, Link, RegisterRow
from workbench.response.voice import commitment, voice_of


def assemble(rows: Sequence[RegisterRow], facts: Sequence[Fact], outline: Sequence[Planned]) -> Draft:
    repeats: dict[str, list[RegisterRow]] = {}
    for row in rows:
        repeats.setdefault(row.version, []).append(row)
    by_id, by_key = {same[0].id: same for same in repeats.values()}, {fact.key: fact for fact in facts}
    return Draft(
        sections=tuple(
            Section(**planned.heading(), answers=tuple(_answer(by_id[row], by_key) for row in planned.rows))
            for planned in outline
            if planned.rows
        )
    )


def _answer(repeats: Sequence[RegisterRow], facts: Mapping[str, Fact]) -> Answer:
    row = repeats[0]
    return Answer(
        rows=tuple(repeat.id for repeat in repeats),
        requirement=row.version,
        ref=row.ref,
        wording=row.wording,
        part=row.owner_role,
        accepted_by=row.accepted_by,
        sentences=tuple(_sentences(row, facts)),
        written=row.answer_version,
        author=row.author,
    )


def _sentences(row: RegisterRow, facts: Mapping[str, Fact]) -> Iterator[Sentence]:
    if row.refusal:
        return
    if row.basis is Basis.ANSWER:
        yield from _written(row, facts)
    elif row.basis is Basis.LINK:
        yield from _quoted(row.citations)
    elif row.accepted_by and (promise := commitment(row)):
        yield Sentence(text=promise, voice=Voice.COMMITMENT)


def _quoted(links: Sequence[Link]) -> Iterator[Sentence]:
    for link in links:
        for line in link.quote.splitlines() if link.approved else ():
            for start, end in sentences(line):
                yield Sentence(text=line[start:end], voice=Voice.CLAIM, evidence=(_cited(link),))


def _written(row: RegisterRow, facts: Mapping[str, Fact]) -> Iterator[Sentence]:
    for marked in marked_sentences(row.answer or ""):
        evidence = tuple(dict.fromkeys(_cited(link) for link in row.citations if link.quote == marked.text))
        text = marked.spelled_out(facts)
        yield Sentence(
            text=text,
            voice=Voice.CLAIM if evidence else voice_of(text),
            starts_paragraph=marked.starts_paragraph,
            evidence=evidence,
            facts=tuple((key, facts[key].version if key in facts else None) for key in marked.facts),
        )


def _cited(link: Link) -> Cited:
    return Cited(
        evidence_id=link.evidence_id, evidence_version=link.evidence_version, title=link.title, passage=link.passage
    )
