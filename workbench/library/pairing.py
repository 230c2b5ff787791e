"""One passage set against one requirement: the words that answer it, and the conditions that they meet."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, lru_cache

from workbench.language.conditions import Condition
from workbench.language.standards import find_standards
from workbench.language.typed import ConditionKind
from workbench.library.analysis import context_of
from workbench.library.evidence import Evidence, EvidenceType, Passage
from workbench.library.parts import Need, Part, is_stated, left_out, parts_of
from workbench.library.quotes import Quote, as_prose, quote_from
from workbench.library.standing import Objection, is_hedged
from workbench.library.terms import Asked, asked_terms, gloss_of, reservations_in, terms

_ASKS_FOR_A_DOCUMENT = re.compile(
    r"(?i)\b(?:ha(?:ve|s)|maintains?|operates?)\b[^.?]{0,80}\b(?:polic(?:y|ies)|process|procedure|plan|program(?:me)?)"
)


@dataclass
class Requirement:
    text: str
    check: Callable[[str, str], list[Condition]]

    @cached_property
    def asked(self) -> tuple[Asked, ...]:
        return asked_terms(self.text)

    @cached_property
    def weights(self) -> dict[str, float]:
        return {item.term: item.weight for item in (*asked_terms(gloss_of(self.text)), *self.asked)}

    @cached_property
    def conditions(self) -> list[Condition]:
        return self.check(self.text, "")  # against an empty passage, the checker lists what is wanted

    @cached_property
    def standards(self) -> dict[str, str]:
        """Each standard that it sets as a condition, with the words that name it."""
        if all(condition.kind is not ConditionKind.STANDARD for condition in self.conditions):
            return {}
        return {named.name: self.text[slice(*named.span)] for named in find_standards(self.text)}

    @cached_property
    def parts(self) -> list[Part]:
        judged = [*self.standards.values(), *(condition.wanted for condition in self.conditions)]
        return parts_of(self.text, {term for words in judged for term in terms(words)})

    @cached_property
    def needs(self) -> list[Need]:
        return list({need[0].term: need for part in self.parts for need in part}.values())

    @cached_property
    def wants_a_document(self) -> bool:
        return bool(_ASKS_FOR_A_DOCUMENT.search(self.text) and self.needs) and not self.conditions


@dataclass(eq=False)
class Pairing:
    """What is costly is worked out only when asked for."""

    requirement: Requirement
    card: Evidence
    passage: Passage
    in_context: float | None  # closeness in meaning, of the passage under its title and heading
    fit: float
    score: float
    sway: float  # what people's choices and the passage's standing add to its score
    opens_section: bool
    objection: Objection | None

    @property
    def nearness(self) -> float:
        return self.fit + (self.fit if self.in_context is None else self.in_context)

    @cached_property
    def is_hedged(self) -> bool:
        return is_hedged(self.quote.text) or "hedges" in reservations_in(self.quote.text)

    @cached_property
    def points_elsewhere(self) -> bool:
        """Whether the quotation only says where to look. A lead-in that is quoted with its list does more."""
        return ":\n" not in self.quote.text and "pointers" in reservations_in(self.quote.text)

    @cached_property
    def documents_it(self) -> bool:
        """Whether a written policy or process is all that is asked for, and this passage opens it."""
        if not (self.requirement.wants_a_document and self.opens_section and self.card.type is EvidenceType.POLICY):
            return False
        needs, heading = self.requirement.needs, self.passage.heading
        subject = [need for need in needs if need[0].telling] or needs
        narrows = any(item.telling and item.term not in self.requirement.weights for item in asked_terms(heading))
        return not narrows and not left_out(subject, _terms(heading))

    @property
    def lacks_the_standard(self) -> bool:
        """Whether standards are asked for and the passage names none of them, at any version or level."""
        wanted = self.requirement.standards.keys()
        return bool(wanted) and wanted.isdisjoint(named.name for named in find_standards(self.passage.text))

    @property
    def answer(self) -> str:
        """The quotation as a draft prints it. A certificate's scattered lines are said in one sentence instead."""
        quote, conditions = self.checked
        card = self.card
        if card.type is EvidenceType.CERTIFICATE and card.subject and len(card.standards) == len(conditions) == 1:
            asks_no_more = all(not need[0].telling or need[0].term == "=certificate" for need in self.requirement.needs)
            if asks_no_more and conditions[0].met and conditions[0].kind is ConditionKind.STANDARD:
                return f"{card.subject} is certified to {conditions[0].found}."
        return as_prose(quote)

    def states(self, part: Part) -> bool:
        """Headings may fill in, but the passage's own words must name the weightiest thing in the part."""
        heaviest = max(need[0].weight for need in part)
        main = {choice.term for need in part if need[0].weight == heaviest for choice in need}
        whole = _terms(self.passage.text)  # which is cheaper to know than the quotation
        if main.isdisjoint(whole) or not is_stated(part, whole | self.headed):
            return False
        return not main.isdisjoint(self.quote.terms) and is_stated(part, self.named)

    @cached_property
    def quote(self) -> Quote:
        return quote_from(self.passage.text, self.requirement.weights)

    @cached_property
    def headed(self) -> frozenset[str]:
        """The terms asked for that the title or heading names."""
        return _terms(context_of(self.card, self.passage)).intersection(self.requirement.weights)

    @cached_property
    def named(self) -> frozenset[str]:
        """The terms asked for that the quotation names, or the headings that it stands under."""
        return self.quote.terms | self.headed

    @cached_property
    def checked(self) -> tuple[str, tuple[Condition, ...]]:
        """The quotation and its conditions. It widens to take in a value that stands elsewhere in the passage."""
        check, asks, text = self.requirement.check, self.requirement.text, self.passage.text
        conditions = check(asks, self.quote.text)
        absent = {condition.wanted for condition in conditions if not condition.met and not condition.found}
        if absent and self.quote.text != text:
            found = [condition.found for condition in check(asks, text) if condition.wanted in absent]
            if any(found):
                wider = quote_from(text, self.requirement.weights, including=found).text
                return wider, tuple(check(asks, wider))
        return self.quote.text, tuple(conditions)


@lru_cache(maxsize=16_384)
def _terms(text: str) -> frozenset[str]:
    return frozenset(terms(text))
