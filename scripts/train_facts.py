"""Train the model that weighs whether a value in a sentence is given as a fact's, and write its weights.

    python scripts/train_facts.py

It learns from two invented files beside this script. In fact_examples.md, which is model-labelled, a heading gives a
fact and its value; a "+" sentence contradicts it and a "-" sentence does not. The prose of row_examples.md shows it the
ordinary language of tenders, which seldom speaks of any fact.
"""

import csv
import random
from collections.abc import Iterator
from pathlib import Path

from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression

from workbench.language.fact_rivals import BIAS, WEIGHTS
from workbench.language.facts import rules_and_rivals
from workbench.language.sentences import sentences
from workbench.resources import DATA

Case = tuple[str, str, str, bool]
Example = tuple[frozenset[str], bool, float]  # signals, whether it is the fact's value, and how much it counts

FACTS_A_SENTENCE = 200
WEIGHT_OF_PROSE = 0.5
# The examples are mostly hard cases. In a real bid the rules are right more often, and are silent rightly more often.
PRIORS = {BIAS: -0.5, "rules object to this, known topic": 2.0, "rules object to this, new topic": 0.7}
SMALLEST_WEIGHT = 10  # in thousandths


def cases() -> Iterator[Case]:
    fact = value = ""
    for line in Path(__file__).with_name("fact_examples.md").read_text(encoding="utf-8").splitlines():
        if line.startswith("#"):
            fact, value = line[2:].split(" | ")
        else:
            yield fact, value, line[2:], line[0] == "+"


def examples(labelled: list[Case]) -> Iterator[Example]:
    for fact, value, sentence, contradicts in labelled:
        found = [rival.signals for rival in rules_and_rivals(fact, value, sentence)[1]]
        if contradicts:  # the label does not say which of several values it is
            found = [signals for signals in found if "rules object to this" in signals] or found[-1:]
        yield from ((signals, contradicts, 1) for signals in found)


def prose(facts: list[tuple[str, str]]) -> Iterator[Example]:
    """Where the rules do object, the prose may really differ from the fact, so it teaches nothing."""
    chance = random.Random(0)
    for line in Path(__file__).with_name("row_examples.md").read_text(encoding="utf-8").splitlines():
        for start, end in sentences(line):
            for fact, value in chance.sample(facts, FACTS_A_SENTENCE):
                ruled, found = rules_and_rivals(fact, value, line[start:end])
                yield from ((rival.signals, False, WEIGHT_OF_PROSE) for rival in found if ruled.holds)


def size(signal: str) -> float:
    """Single words are held back harder than the shape of a sentence, which carries over to new facts."""
    return 0.7 if signal.startswith("word") else 1


def trained(seen: list[Example]) -> dict[str, int]:
    signals, labels, counts = zip(*seen, strict=True)
    vectorizer = DictVectorizer()
    matrix = vectorizer.fit_transform({signal: size(signal) for signal in sorted(found)} for found in signals)
    model = LogisticRegression(max_iter=1000).fit(matrix, labels, sample_weight=counts)
    weights = {
        name: size(name) * weight for name, weight in zip(vectorizer.feature_names_, model.coef_[0], strict=True)
    }
    weights = {BIAS: model.intercept_[0]} | weights
    weights |= {name: weights[name] + prior for name, prior in PRIORS.items()}
    return {name: round(1000 * weight) for name, weight in weights.items() if abs(1000 * weight) >= SMALLEST_WEIGHT}


def main() -> None:
    labelled = list(cases())
    facts = sorted({(fact, value) for fact, value, _, _ in labelled})
    with (DATA / "reference" / f"{WEIGHTS}.csv").open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file, lineterminator="\n")
        writer.writerow(["signal", "weight"])
        writer.writerows(trained([*examples(labelled), *prose(facts)]).items())


if __name__ == "__main__":
    main()
