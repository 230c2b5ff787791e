"""The sentences that a brief offers to the rule drafter, each with its worth and its place in the answer."""

from collections import Counter
from collections.abc import Iterator
from enum import IntEnum
from typing import NamedTuple

from workbench.language.facts import judge_fact
from workbench.language.vocabulary import entries, section
from workbench.library.evidence import EvidenceType
from workbench.library.terms import terms
from workbench.response.builds.draft import SectionKind, Voice
from workbench.response.claims.finder import find_claim, voice_of
from workbench.response.claims.kinds import Claimed
from workbench.response.drafter.phrasing import (
    dangles,
    direct_answer,
    in_our_voice,
    leans_on_the_last,
    speaks_of_us,
    tells_of_the_past,
    whole_sentences,
    wins_no_marks,
)
from workbench.response.drafter.relevance import ENOUGH, Subject
from workbench.response.drafter.voice import is_quoted
from workbench.response.facts.assumptions import assuming_words
from workbench.response.facts.kinds import FactKind, reading
from workbench.response.sections.briefs import Permitted, Requirement, SectionBrief, Stated
from workbench.response.sections.marks import marked_sentences
from workbench.tender.rows import Kind

FIRST, REUSED, PROVES, STATED = 1_000.0, 100.0, 20.0, 10.0  # worths above any sentence's nearness
MOST_FROM_A_RECORD, MOST_RECORDS, MOST_PROMISES = 2, 7, 9
MANY_PARTS = 1.0
RELATED, OURS = 1.0, 1.0  # added for words accepted on the same subject, and for those in the firm's own voice
HELPS = 1.0  # added for the words that the matcher quotes as at least part of a proof
IMPERSONAL = 1.5  # more is asked of a sentence that does not speak of the firm, since most are steps of a procedure

ON_SUBJECT, ASIDE = 1.0, 1.5  # less is asked of a document on the section's subject, and more of any other
_NOT_TO_QUOTE = (EvidenceType.FORM, EvidenceType.GLOSSARY, EvidenceType.PROPOSAL, EvidenceType.CONTRACT)
_OF_THE_PAST = (EvidenceType.CASE_STUDY, EvidenceType.CV)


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
        self._heading = self._subject if self._scored else Subject(brief.title)
        self._parts = {asked.id: Subject("", asked.text) for asked in questions}
        self._is_only_proof = not any(direct_answer(asked.text) for asked in questions)  # no method is asked for
        # The more parts a question has, the likelier a chance meeting with one.
        self._enough = ENOUGH + MANY_PARTS * (len(questions) > 4)
        self._titled = {asked.id: Subject(brief.title, asked.text) for asked in questions}

    @property
    def parts(self) -> list[Requirement]:
        """What the section asks, as against what it demands."""
        return [asked for asked in self._brief.requirements if asked.id in self._parts]

    def offers(self) -> list[Offer]:
        reused = list(self._reused())
        opening = [] if reused else list(self._opening())
        return [*opening, *reused, *self._facts(reused), *self._commitments(), *self._evidence()]

    def unusable(self) -> list[str]:
        """The records that have something to say, and may not be quoted yet."""
        return list(dict.fromkeys(p.evidence_id for p in self._brief.evidence if not p.usable and any(self._said(p))))

    def further_reading(self) -> list[str]:
        """The titles of the approved documents on the section's subject."""
        quotable = (p for p in self._brief.evidence if p.usable and p.type not in _NOT_TO_QUOTE)
        return list(dict.fromkeys(p.title for p in quotable if p.heading and self._heading.is_met_by(p.title)))

    def theme(self) -> str:
        """The win theme nearest the question, if it is a sentence that needs no proof."""
        themes = [f"{theme.rstrip('.')}." for theme in self._brief.win_themes]
        fit = [t for t in themes if any(whole_sentences(t)) and voice_of(t) is not Voice.CLAIM]
        return max(filter(self._subject.is_met_by, fit), key=self._subject.nearness, default="")

    def _opening(self) -> Iterator[Offer]:
        asked = [one.text for one in self.parts if not one.lead_in][:2]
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
        for position, fact in enumerate(sorted(self._brief.facts, key=_when) if self._parts else ()):
            mark = f"[fact:{fact.key}]"
            if fact.kind in forms and mark not in used and self._belongs(fact):
                label = fact.label if fact.label[1:2].isupper() else fact.label[:1].lower() + fact.label[1:]
                the = "the " * fact.value.startswith(tuple(section("prose", "writing")["places_with_the"]))
                text = forms[fact.kind].format(label=label, value=the * (fact.kind is FactKind.REGION) + mark)
                place, paragraph = (Place.REUSED, len(reused) + 1) if reused else (Place.FACTS, 0)
                rows = self._answered_by(fact.label)
                yield Offer(text, f"{fact.label} {fact.value}", STATED, place, paragraph, position, rows, whole=True)

    def _belongs(self, fact: Stated) -> bool:
        cues, title = section("fact_subjects", "writing").get(fact.kind, ()), set(terms(self._brief.title))
        # Many questions mention a milestone in passing.
        named = Subject(self._brief.title) if fact.kind is FactKind.DATE else self._subject
        return named.is_met_by(fact.label) or any(title >= set(terms(cue)) for cue in cues if terms(cue))

    def _commitments(self) -> Iterator[Offer]:
        """Under a heading, a promise that would not read well in a text is left to stand as its row's own."""
        own = [asked for asked in self._brief.requirements if asked.commitment and asked.kind is not Kind.WORKBOOK_ROW]
        for position, asked in enumerate(own):
            text = asked.commitment
            if self._scored or not (is_quoted(text) or leans_on_the_last(text) or dangles(text) or wins_no_marks(text)):
                yield Offer(text, text, PROVES, Place.COMMITMENTS, 0, position, (asked.id,), whole=True)
        yield from sorted(self._borrowed(), key=lambda offer: -offer.worth)[:MOST_PROMISES]

    def _borrowed(self) -> Iterator[Offer]:
        """The promises accepted under other headings on the same subject."""
        sections = list(dict.fromkeys(promise.section for promise in self._brief.commitments))
        for position, promise in enumerate(self._brief.commitments):
            paragraph = 1 + sections.index(promise.section)
            for text in whole_sentences(promise.text):
                if " will " in text and not (wins_no_marks(text) or dangles(text)) and self._may_say(text, cited=False):
                    rows = self._answered_by(text)
                    yield Offer(text, text, self._worth(text), Place.COMMITMENTS, paragraph, position, rows)

    def _worth(self, promise: str) -> float:
        return self._subject.nearness(promise) + RELATED + OURS * promise.startswith("We will")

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
                past = passage.type in _OF_THE_PAST or tells_of_the_past(offer.plain)
                place = Place.EXPERIENCE if past else Place.PRACTICE
                yield offer._replace(place=place, position=1_000_000 * rank + offer.position)

    def _said(self, passage: Permitted) -> Iterator[Offer]:
        if passage.type in _NOT_TO_QUOTE:
            return
        proved = tuple(row for row in passage.proves if row not in self._parts)
        # Any long document has some sentence that shares a question's words by chance.
        by_chance = bool(passage.heading) and not (passage.headline or passage.related or passage.added)
        bar = self._enough + (self._handicap(passage) if by_chance else 0)
        for position, sentence in enumerate(whole_sentences(passage.text)):
            quoted = any(sentence.rstrip(".") in quote for quote in passage.quotes)
            proves = bool(proved) and quoted
            worth = self._nearness(sentence, passage) + RELATED * (quoted and (passage.related or passage.added))
            worth += HELPS * (quoted and any(row in self._parts for row in passage.helps))
            text = in_our_voice(sentence, self._brief.firm)
            ours = passage.headline or speaks_of_us(text, self._brief.firm)
            enough = max(ENOUGH, bar + IMPERSONAL * (not ours))
            called_for = self._scored and self._is_called_for(text, passage)
            if called_for or (self._scored and ours and self._is_on_a_broad_subject(text, passage)):
                worth += enough
            if (proves or (self._parts and worth >= enough and not wins_no_marks(text))) and self._may_say(sentence):
                worth += PROVES * proves + OURS * text.startswith(("We ", "Our "))
                answered = [row for row in self._answered_by(sentence) if not by_chance or row in passage.helps]
                rows = (*(proved if proves else ()), *answered)
                rows += tuple(self._parts) if called_for and len(self._parts) == 1 and self._is_only_proof else ()
                yield Offer(f"{text} [evidence:{passage.evidence_id}]", text, worth, Place.PRACTICE, 0, position, rows)

    def _handicap(self, passage: Permitted) -> float:
        """What is added to the bar for the passage's document and heading."""
        on_subject = max(map(self._heading.nearness, (passage.title, passage.heading))) >= 1
        return -ON_SUBJECT if on_subject else ASIDE

    def _is_called_for(self, sentence: str, passage: Permitted) -> bool:
        """Past work, a named person or a certificate, where the question asks for that kind of thing."""
        asks = self._subject.asks_for
        named = any(
            fact.kind is FactKind.PERSON and fact.value in sentence and (asks("people") or self._belongs(fact))
            for fact in self._brief.facts
        )
        past = tells_of_the_past(sentence) and (passage.headline or passage.type is EvidenceType.CASE_STUDY)
        held = passage.headline and find_claim(sentence) is Claimed.CREDENTIAL
        return named or (past and asks("past_work")) or (held and asks("credentials"))

    def _is_on_a_broad_subject(self, sentence: str, passage: Permitted) -> bool:
        """A short question has too few words to share. Its topic is enough, or a thing of ours that it names."""
        opening = sentence.split()[:2]
        named = passage.headline and opening[0] == "Our" and self._subject.names(opening[1])
        return named or (self._subject.is_broad and self._subject.is_topic_of(sentence))

    def _nearness(self, sentence: str, passage: Permitted) -> float:
        """To one part of the question, since any sentence shares a word or two with all of them together."""
        found_for = self._titled if passage.related or passage.added else passage.rows
        return max((self._titled[row].nearness(sentence) for row in found_for if row in self._titled), default=0)

    def _answered_by(self, sentence: str) -> tuple[str, ...]:
        return tuple(row for row, part in self._parts.items() if part.is_met_by(sentence))

    def _may_say(self, sentence: str, *, cited: bool = True) -> bool:
        """It stands alone, and would not be sent back."""
        if leans_on_the_last(sentence) or assuming_words(sentence, "", cited=cited):
            return False
        return all(judge_fact(fact.label, fact.value, sentence).holds for fact in self._brief.facts)


def _when(fact: Stated) -> float:
    """Dates are told in the order that they fall."""
    return next((value.low for value in reading(fact.value).values if value.measure == "date"), 0)
