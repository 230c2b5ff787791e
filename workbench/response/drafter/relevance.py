"""How near a sentence or a heading comes to what a question asks, by the terms that matching uses."""

import re

from workbench.language.vocabulary import entries, section, word_set
from workbench.library.terms import asked_terms, gloss_of, stems, terms
from workbench.tender.topics import topic_of

ENOUGH = 1.5  # more than one telling word
TITLE_WEIGHT, GLOSS_WEIGHT, TOPIC_WEIGHT = 1.5, 0.5, 1.0
WORDY = 80  # words; a longer question mentions most headings in passing
BROAD = 4  # telling terms; a question with no more names a subject, and leaves the rest to the bidder
USUAL_LENGTH = 14  # terms; a longer sentence meets more of a question by chance


class Subject:
    def __init__(self, title: str, *questions: str) -> None:
        asked = " ".join(questions)
        self._title = {item.term: TITLE_WEIGHT * item.weight for item in asked_terms(title)}
        self._weights = dict.fromkeys(terms(gloss_of(f"{title}. {asked}")), GLOSS_WEIGHT)
        self._weights |= {item.term: item.weight for item in asked_terms(asked)} | self._title
        self._asked = set(stems(f"{title} {asked}"))
        self.is_broad = sum(item.telling for item in asked_terms(asked)) <= BROAD
        self._wordy = len(asked.split()) > WORDY
        self._topics = {topic_of(title or asked)} - word_set("relevance", "broad_topics", "writing")

    def nearness(self, sentence: str) -> float:
        used = set(terms(sentence))
        shared = sum(self._weights.get(term, 0) for term in used) / max(1, len(used) / USUAL_LENGTH) ** 0.5
        return float(shared + TOPIC_WEIGHT * bool(self._topics and topic_of(sentence) in self._topics))

    def is_topic_of(self, sentence: str) -> bool:
        """A standard's number stands for its subject: ISO 45001 is on health and safety."""
        said = re.findall(r"\d+", sentence)
        named = [about for number, about in entries("standard_subjects", "writing").items() if number in said]
        return topic_of(" ".join([sentence, *named])) in self._topics or any(map(self.is_met_by, named))

    def names(self, word: str) -> bool:
        return any(self._weights.get(item.term, 0) >= 1 for item in asked_terms(word))

    def asks_for(self, proof: str) -> bool:
        """Whether it calls for a kind of proof, such as past work, which will have none of its words."""
        cues = section("kinds_of_proof", "writing")[proof]
        return not self._wordy and any(self._asked >= set(stems(cue)) for cue in cues)

    def is_met_by(self, sentence: str) -> bool:
        return self.nearness(sentence) >= ENOUGH

    def is_headed_by(self, heading: str) -> bool:
        """Whether one of the buyer's headings is on this subject: the question uses half of what it names."""
        name = heading.rpartition("›")[2]
        named = {item.term: item.weight for item in asked_terms(name) if len(item.term) > 1 and not item.term.isdigit()}
        shared = sum(
            weight * (1 if term in self._title else 0.75 * (not self._wordy))
            for term, weight in named.items()
            if term in self._weights
        )
        enough = shared >= max(sum(named.values()) / 2, 0.4) or named.keys() <= self._title.keys()
        return bool(named) and (enough or topic_of(name) in self._topics)
