"""Making a volume of the proposal from a build. Only accepted and proved words enter it."""

from collections.abc import Container, Iterator, Mapping, Sequence
from datetime import date
from itertools import groupby

from workbench.commercial.pricing.price import Quote
from workbench.exports.proposal.content import (
    Block,
    Chapter,
    Column,
    Line,
    Mention,
    PageRules,
    Paragraph,
    Proposal,
    Style,
    Table,
)
from workbench.exports.proposal.page_rules import page_rules
from workbench.exports.proposal.prices import price_chapters
from workbench.exports.proposal.promises import promised
from workbench.exports.proposal.typed import typed_blocks
from workbench.response.builds.draft import Answer, Draft, Section, SectionKind
from workbench.response.builds.handed_in import count, handed_in
from workbench.response.deliverables.board import Volume
from workbench.response.drafter.voice import as_quoted, is_fragment, is_spoken_to, plural_opening
from workbench.response.rows.standing import Basis, RegisterRow
from workbench.tender.brief.items import Brief, Limit, Unit
from workbench.tender.rows import Kind

# An open row is not passed over in silence, which a buyer could take for a yes.
NO_CLAIM, NO_ANSWER = "We do not claim to meet this requirement.", "We have not answered this question."
HELD_BACK = "Response held back from this draft."
REFERENCE_FACT = "tender-reference"  # the key of the fact that a cover quotes
LONGEST_IN_A_TABLE = 700  # characters


def proposal_of(
    draft: Draft,
    rows: Sequence[RegisterRow],
    unproved: Container[str],
    brief: Brief,
    *,
    title: str,
    firm: str,
    day: date,
    reference: str = "",
    volume: Volume = Volume.TECHNICAL,
    anonymous: bool = False,
    smallest_type: float = 0,
    mark: str = "",
    quote: Quote | None = None,
) -> Proposal:
    """The price narrative and `quote` enter the price volume only. A volume with nothing to say has no sections."""
    writer, priced = _Writer({row.id: row for row in rows}, unproved), volume is Volume.PRICE
    rules = page_rules(brief, rows, smallest_type)
    chapters = [
        Chapter(key=section.key, title=section.title, blocks=blocks, new_page=_starts_a_page(section, rules))
        for section in draft.sections
        if (section.kind is SectionKind.PRICE) == priced and (blocks := tuple(writer.section(section)))
    ]
    return Proposal(
        title=title,
        firm="" if anonymous else firm,
        client=brief.client,
        reference=reference,
        date=day,
        volume=volume,
        anonymous=anonymous,
        mark=mark,
        rules=rules,
        sections=(*chapters, *(price_chapters(quote) if priced and quote else ())),
    )


class _Writer:
    def __init__(self, rows: Mapping[str, RegisterRow], unproved: Container[str]) -> None:
        self._rows, self._unproved = rows, unproved

    def section(self, section: Section) -> Iterator[Block]:
        answers = [a for a in section.answers if a.written or a.sentences or is_spoken_to(self._rows[a.rows[0]])]
        if section.kind is SectionKind.QUESTION and not section.limits_each:
            yield from self._scored(section, answers) if answers else ()
            return
        tabled = section.kind is SectionKind.REQUIREMENTS and self._suits_a_table(answers)
        for short, run in groupby(answers, key=self._is_short):
            if short and tabled:
                yield self._table(list(run))
                continue
            for promises, alike in groupby(run, key=self._is_promise):
                if promises:
                    yield from self._promises(list(alike))
                elif short and section.kind is SectionKind.REQUIREMENTS:
                    yield from (block for answer in alike for block in self._in_brief(answer))
                else:
                    yield from (block for answer in alike for block in self._in_full(answer, section.limits_each))

    def _promises(self, answers: Sequence[Answer]) -> Iterator[Block]:
        """What the buyer wrote as a table is answered as one."""
        for quoted, run in groupby(answers, key=lambda a: is_fragment(self._rows[a.rows[0]]) and self._is_short(a)):
            alike = list(run)
            if not quoted:
                yield from promised([(self._rows[a.rows[0]], handed_in(a), self._mentions(a)) for a in alike])
            elif alike[1:]:
                yield self._table(alike)
            else:
                yield from self._in_brief(alike[0])

    def _suits_a_table(self, answers: Sequence[Answer]) -> bool:
        """A promise restates its requirement, so a section of promises reads better as clauses."""
        short = [answer for answer in answers if self._is_short(answer)]
        from_a_sheet = any(self._rows[answer.rows[0]].kind is Kind.WORKBOOK_ROW for answer in short)
        return from_a_sheet or sum(not self._is_promise(answer) for answer in short) >= max(2, len(short) / 2)

    def _in_brief(self, answer: Answer) -> Iterator[Paragraph]:
        asked = as_quoted(self._rows[answer.rows[0]])
        yield Paragraph(text=asked, style=Style.ASKED_CLAUSE, label=answer.ref, answers=self._mentions(answer))
        yield Paragraph(text=self._beside(answer), style=Style.CLAUSE)

    def _scored(self, section: Section, answers: Sequence[Answer]) -> Iterator[Block]:
        """The whole question, and then just the text that was counted against its limit."""
        yield from self._asked(answers)
        text = handed_in(section.model_copy(update={"answers": tuple(filter(self._is_shown, answers))}))
        yield from typed_blocks(text)
        absences = {self._absence(answer) for answer in answers if not self._is_shown(answer)}
        if HELD_BACK in absences or not text:
            yield Paragraph(text=HELD_BACK if HELD_BACK in absences else NO_ANSWER)
        if text:
            yield _length(text, section.limits)

    def _in_full(self, answer: Answer, limits: Sequence[Limit]) -> Iterator[Block]:
        yield from self._asked([answer])
        if not self._is_shown(answer):
            yield Paragraph(text=self._absence(answer))
            return
        yield from typed_blocks(text := handed_in(answer))
        if limits:
            yield _length(text, limits)

    def _asked(self, answers: Sequence[Answer]) -> Iterator[Paragraph]:
        """A number and a list's lead-in are said once. A text that answers no row has only its heading."""
        repeats: dict[str, list[RegisterRow]] = {}
        for row in (row for answer in answers for row in self._rows_of(answer)):
            repeats.setdefault(row.version, []).append(row)
        lead_in = ref = ""
        for row, *others in repeats.values():
            words = [row.ref] if row.ref != ref and not row.text.startswith(row.ref) else []
            if row.lead_in and not lead_in.endswith(row.lead_in):
                yield Paragraph(text="  ".join([*words, row.lead_in]), style=Style.QUESTION)
                words = []
            text = "  ".join([*(words or (["•"] if row.lead_in else [])), row.text])
            yield Paragraph(text=text, style=Style.QUESTION, answers=tuple(map(_mention, (row, *others))))
            lead_in, ref = row.lead_in or row.text, row.ref

    def _table(self, answers: Sequence[Answer]) -> Table:
        """A list's lead-in is said once. The wordier column is the wider."""
        cells, lead_in = [], ""
        for answer in answers:
            row = self._rows[answer.rows[0]]
            said = row.lead_in.endswith((":", ".")) and row.lead_in == lead_in
            asked = as_quoted(row.model_copy(update={"lead_in": "…"}) if said else row)
            cells.append((answer.ref, asked, self._beside(answer)))
            lead_in = row.lead_in
        theirs, ours = (sum(len(line[at]) for line in cells) for at in (1, 2))
        share = min(max(round(86 * theirs / (theirs + ours)), 34), 52)
        shares = {"Ref": 14, "Requirement": share, "Response": 86 - share}
        columns = tuple(Column(heading=heading, share=share) for heading, share in shares.items())
        start = 0 if any(answer.ref for answer in answers) else 1
        lines = (Line(cells=line[start:], answers=self._mentions(a)) for line, a in zip(cells, answers, strict=True))
        return Table(columns=columns[start:], lines=tuple(lines))

    def _beside(self, answer: Answer) -> str:
        """A promise that only repeats the requirement need not do so beside it."""
        if not self._is_shown(answer):
            return self._absence(answer)
        text = handed_in(answer)
        opening, _, rest = text.partition(": ")
        return f"{opening}." if self._is_promise(answer) and rest and plural_opening(opening) != opening else text

    def _is_shown(self, answer: Answer) -> bool:
        return bool(answer.accepted_by and answer.sentences) and answer.rows[0] not in self._unproved

    def _absence(self, answer: Answer) -> str:
        if answer.accepted_by and answer.sentences:
            return HELD_BACK
        row = self._rows.get(answer.rows[0])
        return NO_ANSWER if row is None or row.kind is Kind.QUESTION or row.text.endswith("?") else NO_CLAIM

    def _is_promise(self, answer: Answer) -> bool:
        row = self._rows.get(answer.rows[0])
        return row is not None and row.basis is Basis.COMMITMENT and self._is_shown(answer)

    def _is_short(self, answer: Answer) -> bool:
        if answer.also or answer.rows[0] not in self._rows:
            return False
        text = self._beside(answer)
        return "\n" not in text and max(len(text), len(answer.wording)) <= LONGEST_IN_A_TABLE

    def _rows_of(self, answer: Answer) -> list[RegisterRow]:
        return [self._rows[row] for row in answer.rows if row in self._rows]

    def _mentions(self, answer: Answer) -> tuple[Mention, ...]:
        return tuple(dict.fromkeys(map(_mention, self._rows_of(answer))))


def _starts_a_page(section: Section, rules: PageRules) -> bool:
    """Where the buyer says so, or so that its pages can be counted against a limit."""
    apart = rules.answers_apart and section.kind is SectionKind.QUESTION
    return apart or any(limit.unit is Unit.PAGES for limit in section.limits)


def _mention(row: RegisterRow) -> Mention:
    return Mention(ref=row.ref, wording=row.text if row.ref.endswith(")") else as_quoted(row))


def _length(text: str, limits: Sequence[Limit]) -> Paragraph:
    counts = [str(count(text, limit)) for limit in limits if limit.unit in (Unit.WORDS, Unit.CHARACTERS)]
    return Paragraph(text=f"Length: {'; '.join(counts) or f'{len(text.split()):,} words'}", style=Style.NOTE)
