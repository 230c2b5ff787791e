"""Work out what a tender calls the bidder and the buyer, from what it has each of them do."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from enum import StrEnum

from workbench.tender.prose.cues import word_class
from workbench.tender.prose.grammar import Clause
from workbench.tender.prose.verbs import Force


class Subject(StrEnum):
    """What a noun phrase stands for. Each but the last three is also a class of words."""

    BIDDER = "bidder"
    BUYER = "buyer"
    BOTH = "both"
    BID = "bid"
    TENDER = "tender"
    CONTRACT = "contract"
    PRODUCT = "product"
    PEOPLE = "people"
    AIM = "aim"
    PRONOUN = "pronoun"
    NAME = "name"
    THING = "thing"
    NONE = "none"


_PARTIES = (Subject.BIDDER, Subject.BUYER)
_AGENT_ENDINGS = ("er", "or", "ant", "ent", "ist", "ee", "ian", "ency", "any", "ion", "ity", "ert", "ect")


@dataclass
class _Deeds:
    """What a document has one name do."""

    buying: int = 0
    bidding: int = 0
    working: int = 0
    obliged: int = 0

    def count(self, clause: Clause) -> None:
        must = clause.force is Force.MUST
        self.buying += _buying(clause)
        self.bidding += must and clause.verb in word_class("bidder_does")
        self.working += _works(clause) and not clause.subject[-1].isupper()
        self.obliged += must and clause.verb not in word_class("buyer_does", "overseeing")


class Parties:
    """The usual nouns for each subject, corrected by one document: its "Agency" may be either party."""

    def __init__(self, clauses: Iterable[Clause]) -> None:
        self._nouns = {noun: subject for subject in reversed(list(Subject)[:-3]) for noun in word_class(subject)}
        deeds: dict[str, _Deeds] = defaultdict(_Deeds)
        for clause in clauses:
            head = clause.subject[-1] if clause.subject else ""
            if len(head) > 1 and head[0].isupper() and not clause.passive:
                deeds[self._singular(head)].count(clause)
        self._learn_names(deeds)
        self._learn_busiest(deeds)
        self._inflected = {f"{noun}s": subject for noun, subject in self._nouns.items()} | self._nouns

    def _learn_names(self, deeds: Mapping[str, _Deeds]) -> None:
        often = max(3, max((done.bidding for done in deeds.values()), default=0) // 5)
        for head, done in deeds.items():
            usual = self._nouns.get(head)
            if usual is None and done.buying >= max(3, done.bidding, done.obliged):
                self._nouns[head] = Subject.BUYER
            elif usual in (None, Subject.BUYER) and done.bidding >= often + 2 * done.buying and head != "we":
                self._nouns[head] = Subject.BIDDER

    def _learn_busiest(self, deeds: Mapping[str, _Deeds]) -> None:
        """Every tender has a bidder. Where the usual names do little of the work, it is whoever does the most."""
        busiest, most = max(deeds.items(), key=lambda pair: pair[1].working, default=("", _Deeds()))
        named = sum(done.working for head, done in deeds.items() if self._nouns.get(head) is Subject.BIDDER)
        may_bid = busiest not in self._nouns or busiest in word_class("either_party")
        if most.working > max(named, most.buying) and may_bid and busiest.endswith(_AGENT_ENDINGS):
            self._nouns[busiest] = Subject.BIDDER

    def subject(self, phrase: tuple[str, ...]) -> Subject:
        """What the phrase stands for: by its head, or by the party that its head belongs to."""
        if not phrase:
            return Subject.NONE
        named = [self._nouns.get(self._singular(word)) for word in phrase]
        *before, last = map(str.lower, phrase)
        if self._singular(last) in word_class("either_party"):
            plural = last not in word_class("either_party")
            if not word_class("interested").isdisjoint(before) or (plural and before in ([], ["all"])):
                return Subject.BIDDER
            if plural:
                return Subject.THING
        head = named[-1]
        party = next((subject for subject in named if subject in _PARTIES), None)
        if party and head not in (Subject.BID, Subject.BIDDER, Subject.PRODUCT):
            return party
        if head:
            return head
        if Subject.TENDER in named:
            return Subject.TENDER
        return Subject.NAME if phrase[-1].isupper() and len(phrase[-1]) > 1 else Subject.THING

    def mentioned(self, words: Iterable[str]) -> set[Subject]:
        nouns = self._inflected
        return {nouns[word] for word in nouns.keys() & words}

    def _singular(self, word: str) -> str:
        word = word.lower()
        if word in self._nouns:
            return word
        return word[:-3] + "y" if word.endswith("ies") else word.removesuffix("s")


def _works(clause: Clause) -> bool:
    """The subject is given a job that is not a buyer's."""
    job = clause.verb in word_class("doing") and clause.verb not in word_class("buyer_does", "overseeing")
    return job and clause.force in (Force.MUST, Force.SHOULD, Force.WILL)


def _buying(clause: Clause) -> int:
    """How strongly the clause marks its subject as the buyer."""
    if "reserve" in clause.modal:
        return 3
    if clause.object.removesuffix("s") in word_class("bidder") and clause.verb in ("give", "notify", "pay", "provide"):
        return 2
    if clause.subject[-1].isupper() and clause.force in (Force.MAY, Force.WILL, Force.WANTS):
        return 1 + (clause.verb in word_class("buyer_does"))
    if clause.verb in word_class("buyer_does") or clause.modal.rpartition(" ")[2] in word_class("buyer_does"):
        return 2 if clause.force is not Force.MUST else 0
    return 0
