"""The topics of a contract, and which of them a passage is about: by learned weights, and by rule."""

import csv
from collections import Counter
from collections.abc import Sequence
from enum import StrEnum
from functools import cache

from workbench.language.sentences import sentences
from workbench.phrases import in_words
from workbench.resources import DATA
from workbench.tender.contract.wording import Wording, rules

WEIGHTS = DATA / "reference" / "clause_weights.csv"
BIAS = "#bias"


class ClauseTopic(StrEnum):
    """In the order that a lawyer reads them."""

    UNCAPPED = "uncapped_liability"
    CAP = "cap_on_liability"
    INDEMNITY = "indemnity"
    INSURANCE = "insurance"
    LIQUIDATED_DAMAGES = "liquidated_damages"
    SERVICE_CREDITS = "service_credits"
    WARRANTIES = "warranties"
    PAYMENT = "payment_terms"
    SECURITY = "performance_security"
    IP = "ip_ownership_assignment"
    ESCROW = "source_code_escrow"
    DATA_PROTECTION = "data_protection"
    TERMINATION = "termination_for_convenience"
    AUDIT = "audit_rights"
    ASSIGNMENT = "anti_assignment"
    CHANGE_OF_CONTROL = "change_of_control"
    EXCLUSIVITY = "exclusivity"
    NON_COMPETE = "non_compete"
    NO_SOLICIT = "no_solicit_of_employees"
    BEST_PRICE = "most_favored_nation"

    @property
    def label(self) -> str:
        return _LABELS.get(self) or in_words(self)


_LABELS = {
    ClauseTopic.UNCAPPED: "Liability",
    ClauseTopic.CAP: "Liability",
    ClauseTopic.IP: "Intellectual property",
    ClauseTopic.ASSIGNMENT: "Assignment",
    ClauseTopic.NON_COMPETE: "Non-compete",
    ClauseTopic.NO_SOLICIT: "Non-solicitation",
    ClauseTopic.BEST_PRICE: "Most favoured customer",
}


def wordings_of(text: str) -> list[Wording]:
    return [Wording(text[start:end]) for start, end in sentences(text)]


def topics_of(passage: Sequence[Wording]) -> list[ClauseTopic]:
    signals = {signal for sentence in passage for signal in sentence.signals}
    weights, totals = _weights(), Counter[str]()
    for signal in signals & weights.keys():
        for topic, weight in weights[signal]:
            totals[topic] += weight
    learned = {topic for topic, bias in weights[BIAS] if totals[topic] * damping(len(signals)) + bias > 0}
    return [topic for topic in ClauseTopic if topic in learned or is_surely(topic, passage)]


def is_surely(topic: str, passage: Sequence[Wording]) -> bool:
    return any(sentence.meets(rules("sure").get(topic, ())) for sentence in passage)


def damping(signals: int) -> float:
    """A long passage shows many signals by chance, so each counts for less."""
    return float((100 / (signals + 30)) ** 0.3)


@cache
def _weights() -> dict[str, list[tuple[str, int]]]:
    """In thousandths, so that a sum is the same in any order."""
    with WEIGHTS.open(encoding="utf-8", newline="") as file:
        (_, *topics), *rows = csv.reader(file)
    return {
        signal: [(topic, int(cell)) for topic, cell in zip(topics, cells, strict=True) if cell]
        for signal, *cells in rows
    }
