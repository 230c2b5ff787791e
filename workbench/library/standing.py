"""Say why a passage cannot prove anything about the firm, however well its words fit."""

import re
from collections.abc import Sequence
from pathlib import PurePosixPath
from typing import NamedTuple

from workbench.library.cues import cue_lists, cues_in
from workbench.library.evidence import Evidence, EvidenceType, Passage
from workbench.library.matches import MatchStatus
from workbench.library.parties import is_company, names_a_company, names_firm, same_firm


class Objection(NamedTuple):
    best: MatchStatus  # the most that the passage can earn
    reason: str


_BY_TYPE = {
    EvidenceType.FORM: Objection(MatchStatus.GAP, "A blank form proves nothing."),
    EvidenceType.GLOSSARY: Objection(MatchStatus.GAP, "A glossary or index proves nothing."),
    EvidenceType.PROPOSAL: Objection(MatchStatus.PARTIAL, "An old proposal is wording to reuse, not proof."),
    EvidenceType.ANSWER_SHEET: Objection(MatchStatus.PARTIAL, "An old answer sheet is wording to reuse, not proof."),
}
_DRAFT = Objection(MatchStatus.PARTIAL, "A draft is not proof until it is issued.")
_NOTE = Objection(MatchStatus.PARTIAL, "An internal note is not proof that a buyer would accept.")
_ONLY_NAMES = Objection(MatchStatus.GAP, "The passage names the subject but states nothing about it.")
_DEFINITION = Objection(MatchStatus.GAP, "A definition proves nothing.")
_DEFINES = re.compile(
    r"(?:[^\n]{0,60}\n)?[\"“][^\n]{1,80}[\"”] (?:shall |will )?(?:means?|ha(?:s|ve) the (?:same )?meaning)\b"
)
_CUSTOMERS_DUTY = Objection(MatchStatus.GAP, "It says what a customer must do, not what the firm does.")
_BINDS_CUSTOMER = re.compile(
    r"(?m)(?:^|\. )(?:The )?(?:Customer|Client|Buyer) (?:shall|must|will|is responsible|agrees)\b"
)
SETBACKS = {MatchStatus.GAP: 1.0, MatchStatus.PARTIAL: 0.15}
_LATER, _HEDGED = 0.05, 0.12
_HEDGE = re.compile(r"\b(?:may|might|could)\b(?! not| only)|^If\b|\bIn (?:these|such|some) cases\b|\bExamples? of\b")
_LONG_CARD = 10  # passages
_LONG_WORD = re.compile(r"\b[^\W\d_]{5,}")


def card_objections(cards: Sequence[Evidence], firm: str) -> list[Objection | None]:
    """For each card, what stands against all its passages."""
    staff = {card.subject.casefold() for card in cards if card.type is EvidenceType.CV and card.subject}
    return [
        _BY_TYPE.get(card.type)
        or _unfinished(card)
        or (None if card.subject.casefold() in staff else _someone_elses(card, firm))
        for card in cards
    ]


def passage_objection(card: Evidence, passage: Passage) -> Objection | None:
    """A contents list, a list of references, a definition or a bare question."""
    if passage.heading.casefold().rstrip(":") in cue_lists("phrases")["pointers"] or passage.text.endswith("?"):
        return _ONLY_NAMES
    if _DEFINES.match(passage.text):
        return _DEFINITION
    # A certificate or a CV states things in titles. A policy states them in sentences.
    is_long_note = card.type is EvidenceType.OTHER and len(card.passages) > _LONG_CARD
    if (is_long_note or card.type in (EvidenceType.POLICY, EvidenceType.CONTRACT)) and not passage.text.endswith("."):
        words = _LONG_WORD.findall(passage.text)
        if len(words) > 1 and 5 * sum(word.islower() for word in words) <= len(words):
            return _ONLY_NAMES
    if card.type is EvidenceType.CONTRACT and _BINDS_CUSTOMER.search(passage.text):
        return _CUSTOMERS_DUTY
    return None


def setback(passage: Passage, opens_section: bool, objection: Objection | None) -> float:
    """What to take from a passage's score, so that the plainest statement of a thing is the one cited."""
    if objection:
        return SETBACKS[objection.best]
    return (0 if opens_section else _LATER) + (_HEDGED if is_hedged(passage.text[:200]) else 0)


def is_hedged(text: str) -> bool:
    """Whether the text says only what may happen, or what happens in some cases."""
    return bool(_HEDGE.search(text))


def _unfinished(card: Evidence) -> Objection | None:
    """A draft or an internal note, by its title or its file's name. Its folder may hold finished work too."""
    file_words = re.sub(r"[\W_]+", " ", PurePosixPath(card.source).stem)
    named = [] if card.claim else cues_in("unfinished", f"{card.title}. {file_words}")
    if "draft" in named:
        return _DRAFT
    return _NOTE if named and card.type is EvidenceType.OTHER else None


def _someone_elses(card: Evidence, firm: str) -> Objection | None:
    issued = card.type in (EvidenceType.CERTIFICATE, EvidenceType.AUDIT_REPORT)
    is_companys = is_company(card.subject) and (issued or card.type is EvidenceType.POLICY)
    if not firm or same_firm(card.subject, firm) or not (issued or is_companys):
        return None
    text = " ".join([card.issuer, card.title, *(passage.text for passage in card.passages)])
    # The subject may be the firm's own product, in which case the document names the firm too.
    if not (issued and is_companys) and names_firm(text, firm):
        return None
    if card.subject:
        return Objection(MatchStatus.PARTIAL, f"It covers {card.subject}, not {firm}.")
    if not card.claim and names_a_company(text):
        return Objection(MatchStatus.PARTIAL, f"It does not name {firm}, so it may be someone else's.")
    return None
