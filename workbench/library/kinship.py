"""Tell a new version of a document from another document, so that no record is replaced by an unrelated file."""

import re

from workbench.library.evidence import ISSUED, Evidence, EvidenceType
from workbench.library.parties import same_firm
from workbench.library.terms import terms

_VAGUE = {EvidenceType.OTHER, EvidenceType.RECORD}
_NEARLY_ALL, _FEW = 0.8, 0.25
_VERSION = re.compile(r"(?i):\d{4}\b| \d{1,2}(?:\.\d{1,2})+\b|\b(?:v|version )\d[\d.]*|\b(?:19|20)\d\d\b")


def clash(old: Evidence, new: Evidence) -> str:
    """Why the two cannot be one document, however alike their words; "" if they could be."""
    was, now = _words(old), _words(new)
    if old.type is not new.type and not {old.type, new.type} & _VAGUE and _overlap(was, now) < _NEARLY_ALL:
        return f"its type is {new.type.replace('_', ' ')}, not {old.type.replace('_', ' ')}"
    if old.subject and new.subject and not same_firm(old.subject, new.subject):
        return f"it covers {new.subject}, not {old.subject}"
    is_issued = old.type in ISSUED or new.type in ISSUED
    if is_issued and old.standards and new.standards and not _standards(old) & _standards(new):
        return f"it is for {new.standards[0]}, not {old.standards[0]}"
    # One insurer's certificates differ only in the cover that they name.
    lost, gained = (sorted(term[1:] for term in terms if term.startswith("=")) for terms in (was - now, now - was))
    if old.type is new.type is EvidenceType.CERTIFICATE and not old.standards and lost and gained:
        return f"it speaks of {gained[0]}, not {lost[0]}"
    return ""


def likeness(old: Evidence, new: Evidence) -> float:
    """From 0 to 1: the words that they share, raised by a shared title and lowered by different ones.

    Documents made from one template share most words, and a rewritten one may keep only its title.
    """
    shared = _overlap(_words(old), _words(new))
    if old.claim or new.claim or shared < _FEW:  # a record's title is its claim, and a scan's is its file name
        return shared
    titles = _overlap(*(set(terms(_VERSION.sub("", card.title))) for card in (old, new)))
    return (shared + titles**2) / 2


def _overlap(one: set[str], other: set[str]) -> float:
    return 2 * len(one & other) / (len(one) + len(other) or 1)


def _words(card: Evidence) -> set[str]:
    return {term for passage in card.passages for term in terms(passage.text) if not term.isdigit()}


def _standards(card: Evidence) -> set[str]:
    return {_VERSION.sub("", name).casefold() for name in card.standards}
