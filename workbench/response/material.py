"""The sentences that a brief offers to the rule drafter, each with its worth and its place in the answer."""

import re
from collections import Counter
from collections.abc import Iterator
from enum import IntEnum
from typing import NamedTuple

from workbench.language.vocabulary import entries, section
from workbench.library.evidence import EvidenceType
from workbench.library.terms import terms
from workbench.response.assumptions import assuming_words
from workbench.response.briefs import Permitted, SectionBrief, Stated
from workbench.response.claim_finder import voice_of
from workbench.response.draft import SectionKind, Voice
from workbench.response.marks import marked_sentences
from workbench.response.phrasing import direct_answer, in_our_voice, leans_on_the_last, whole_sentences
from workbench.response.relevance import Subject
from workbench.tender.rows import Kind

FIRST, REUSED, PROVES, STATED = 1_000.0, 100.0, 20.0, 10.0  # worths above any sentence's nearness
MOST_FROM_A_RECORD, MOST_RECORDS, MOST_PROMISES = 3, 4, 7

_NOT_TO_QUOTE = (EvidenceType.FORM, EvidenceType.GLOSSARY, EvidenceType.PROPOSAL, EvidenceType.CONTRACT)
_OF_THE_PAST = (EvidenceType.CASE_STUDY, EvidenceType.CV)
_REFERS = re.compile(r"(?i)\b(?:section|clause|paragraph|annex|appendix|schedule|table|above|below)\b|:")


class Place(IntEnum):
    OPENING = 0
    FACTS = 1
    REUSED = 2
    COMMITMENTS = 3
    PRACTICE = 4
    EXPERIENCE = 5


class Offer(NamedTuple):
    text: str  # with its marks
    plain: str
    worth: float
    place: Place
    paragraph: int = 0
    position: int = 0
    rows: tuple[str, ...] = ()  # those that it answers
    whole: bool = False  # it is someone's accepted words, which a near repeat cannot stand for


class Material:
    def __init__(self, brief: SectionBrief) -> None:
        self._brief = brief
        self._scored = brief.kind is SectionKind.QUESTION
        questions = [asked for asked in brief.requirements if self._scored or asked.kind is Kind.QUESTION]
        self._subject = Subject(brief.title, *(asked.text for asked in questions))
        self._parts = {asked.id: Subject("", asked.text) for asked in questions}

    def offers(self) -> list[Offer]:
        reused = list(self._reused())
        opening = [] if reused else list(self._opening())
        return [*opening, *reused, *self._facts(reused), *self._commitments(), *self._evidence()]

    def unusable(self) -> list[str]:
        """The records that have something to say, and may not be quoted yet."""
        return list(dict.fromkeys(p.evidence_id for p in self._brief.evidence if not p.usable and any(self._said(p))))

    def theme(self) -> str:
        """The win theme nearest the question, if it is a sentence that needs no proof."""
        themes = [f"{theme.rstrip('.')}." for theme in self._brief.win_themes]
        fit = [t for t in themes if any(whole_sentences(t)) and voice_of(t) is not Voice.CLAIM]
        return max(filter(self._subject.is_met_by, fit), key=self._subject.nearness, default="")

    def _opening(self) -> Iterator[Offer]:
        asked = [one.text for one in self._brief.requirements if one.id in self._parts and not one.lead_in][:2]
        if answer := next(filter(None, map(direct_answer, asked)), ""):
            yield Offer(f"{answer}.", answer, FIRST, Place.OPENING)
        if self._scored and (theme := self.theme()):
            yield Offer(theme, theme, FIRST - 1, Place.OPENING, position=1)

    def _reused(self) -> Iterator[Offer]:
        paragraph = 0
        for reusable in self._brief.reusable:
            for position, sentence in enumerate(marked_sentences(reusable.text) if reusable.row in self._parts else ()):
                paragraph += sentence.starts_paragraph
                rows = (reusable.row, *self._answered_by(sentence.text))
                yield Offer(
                    sentence.as_typed, sentence.text, REUSED - position / 100, Place.REUSED, paragraph, position, rows
                )

    def _facts(self, reused: list[Offer]) -> Iterator[Offer]:
        forms, used = entries("fact_sentences", "writing"), " ".join(offer.text for offer in reused)
        for position, fact in enumerate(self._brief.facts if self._parts else ()):
            mark = f"[fact:{fact.key}]"
            if fact.kind in forms and mark not in used and self._belongs(fact):
                label = fact.label if fact.label[1:2].isupper() else fact.label[:1].lower() + fact.label[1:]
                text = forms[fact.kind].format(label=label, value=mark)
                place, paragraph = (Place.REUSED, len(reused) + 1) if reused else (Place.FACTS, 0)
                rows = self._answered_by(fact.label)
                yield Offer(text, f"{fact.label} {fact.value}", STATED, place, paragraph, position, rows, whole=True)

    def _belongs(self, fact: Stated) -> bool:
        cues, title = section("fact_subjects", "writing").get(fact.kind, ()), set(terms(self._brief.title))
        return self._subject.is_met_by(fact.label) or any(title >= set(terms(cue)) for cue in cues if terms(cue))

    def _commitments(self) -> Iterator[Offer]:
        own = [asked for asked in self._brief.requirements if asked.commitment and asked.kind is not Kind.WORKBOOK_ROW]
        for position, asked in enumerate(own):
            text = asked.commitment
            yield Offer(text, text, PROVES, Place.COMMITMENTS, 0, position, (asked.id,), whole=True)
        borrowed = [
            Offer(p.text, p.text, self._subject.nearness(p.text), Place.COMMITMENTS, 1, at, self._answered_by(p.text))
            for at, p in enumerate(self._brief.commitments)
            if not (_REFERS.search(p.text) or leans_on_the_last(p.text) or assuming_words(p.text, "", cited=False))
        ]
        yield from sorted(borrowed, key=lambda offer: -offer.worth)[:MOST_PROMISES]

    def _evidence(self) -> Iterator[Offer]:
        """Each record's sentences stay together and in their order, the most telling record first."""
        found = [
            (passage, offer._replace(position=1_000 * number + offer.position))
            for number, passage in enumerate(self._brief.evidence)
            if passage.usable
            for offer in self._said(passage)
        ]
        taken: Counter[str] = Counter()
        for passage, offer in sorted(found, key=lambda pair: -pair[1].worth):
            record = passage.evidence_id
            full = taken[record] >= MOST_FROM_A_RECORD or (record not in taken and len(taken) >= MOST_RECORDS)
            if offer.worth >= PROVES or not full:
                taken[record] += 1
                rank = list(taken).index(record)
                if passage.type in _OF_THE_PAST:
                    yield offer._replace(place=Place.EXPERIENCE, paragraph=rank)
                else:
                    yield offer._replace(paragraph=rank // 2, position=1_000_000 * rank + offer.position)

    def _said(self, passage: Permitted) -> Iterator[Offer]:
        if passage.type in _NOT_TO_QUOTE:
            return
        proved = tuple(row for row in passage.proves if row not in self._parts)
        for position, sentence in enumerate(whole_sentences(passage.text)):
            proves = proved and any(sentence.rstrip(".") in quote for quote in passage.quotes)
            near = self._parts and self._subject.is_met_by(f"{sentence}")
            if (proves or near) and not leans_on_the_last(sentence) and not assuming_words(sentence, "", cited=True):
                text = in_our_voice(sentence, self._brief.firm)
                worth = self._subject.nearness(sentence) + PROVES * bool(proves)
                rows = (*(proved if proves else ()), *self._answered_by(sentence))
                yield Offer(f"{text} [evidence:{passage.evidence_id}]", text, worth, Place.PRACTICE, 0, position, rows)

    def _answered_by(self, sentence: str) -> tuple[str, ...]:
        return tuple(row for row, part in self._parts.items() if part.is_met_by(sentence))
