"""How near a sentence comes to what a question asks, by the terms that matching uses."""

from workbench.library.terms import asked_terms, gloss_of, terms

ENOUGH = 1.5  # more than one telling word
TITLE_WEIGHT, GLOSS_WEIGHT = 1.5, 0.5
USUAL_LENGTH = 14  # terms; a longer sentence meets more of a question by chance


class Subject:
    def __init__(self, title: str, *questions: str) -> None:
        asked = " ".join(questions)
        self._weights = dict.fromkeys(terms(gloss_of(f"{title}. {asked}")), GLOSS_WEIGHT)
        self._weights |= {item.term: item.weight for item in asked_terms(asked)}
        self._weights |= {item.term: TITLE_WEIGHT * item.weight for item in asked_terms(title)}

    def nearness(self, sentence: str) -> float:
        used = set(terms(sentence))
        return float(sum(self._weights.get(term, 0) for term in used) / max(1, len(used) / USUAL_LENGTH) ** 0.5)

    def is_met_by(self, sentence: str) -> bool:
        return self.nearness(sentence) >= ENOUGH
