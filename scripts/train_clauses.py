"""Train the weights that tell a contract passage's topics, and write them.

    python scripts/train_clauses.py FOLDER

FOLDER holds clauses/training.csv.gz, whose columns are contract, text and categories (divided by |). The shipped
weights were learned from the Contract Understanding Atticus Dataset v1, labelled by The Atticus Project (CC BY 4.0).
Each contract is first scored by weights that were trained without it.
"""

import csv
import gzip
import sys
from collections import Counter
from pathlib import Path

import numpy as np
from scipy.sparse import csr_matrix, diags
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import f1_score
from sklearn.model_selection import GroupKFold

from workbench.tender.contract.topics import BIAS, WEIGHTS, damping, is_surely, wordings_of

FEWEST_CONTRACTS = 4  # a signal seen in fewer describes those contracts
SIGNALS_A_TOPIC = 3000
SMALLEST_WEIGHT = 0.015
FOLDS = 5
# The weights are the mean of these models: how far each trusts a signal's own odds, a hint, and the data.
MODELS = ((0.7, 2.0, 0.02), (1.0, 2.0, 0.005), (0.4, 3.0, 0.05))


def train(matrix: csr_matrix, wanted: np.ndarray, hints: np.ndarray) -> tuple[np.ndarray, float]:
    """Logistic regression over signals scaled by their log odds, which lets a topic with few examples learn."""
    yes, no = (np.asarray(matrix[side].sum(axis=0)).ravel() for side in (wanted, ~wanted))
    rarity = (~wanted).sum() / wanted.sum()
    odds = np.abs(np.log((yes + 0.5) / (no + 0.5 + 0.05 * rarity) * rarity))
    kept = np.argsort(-(yes * odds * (yes >= 2)), kind="stable")[:SIGNALS_A_TOPIC]
    weights, bias, chosen = np.zeros(matrix.shape[1]), 0.0, matrix[:, kept]
    for power, hint, strength in MODELS:
        scale = odds[kept] ** power * np.where(hints[kept], hint, 1)
        model = LogisticRegression(
            C=strength, solver="liblinear", class_weight={True: rarity**0.5, False: 1}, intercept_scaling=20, tol=1e-3
        ).fit(chosen @ diags(scale), wanted)
        weights[kept] += model.coef_[0] * scale / len(MODELS)
        bias += model.intercept_[0] / len(MODELS)
    return np.where(np.abs(weights) < SMALLEST_WEIGHT, 0, weights), bias


def held_out(matrix: csr_matrix, wanted: np.ndarray, hints: np.ndarray, contracts: list[str]) -> np.ndarray:
    scores = np.zeros(len(wanted))
    for learned, tested in GroupKFold(FOLDS).split(matrix, groups=contracts):
        weights, bias = train(matrix[learned], wanted[learned], hints)
        scores[tested] = matrix[tested] @ weights + bias
    return scores


def signal_matrix(shown: list[set[str]], contracts: list[str]) -> tuple[csr_matrix, list[str]]:
    seen: dict[str, set[str]] = {}
    for contract, signals in zip(contracts, shown, strict=True):
        seen.setdefault(contract, set()).update(signals)
    spread = Counter(signal for signals in seen.values() for signal in signals)
    vectorizer = DictVectorizer()
    matrix = vectorizer.fit_transform(
        {signal: damping(len(signals)) for signal in signals if spread[signal] >= FEWEST_CONTRACTS} for signals in shown
    )
    return matrix, vectorizer.feature_names_


def write(names: list[str], learned: dict[str, tuple[np.ndarray, float]]) -> None:
    table = np.rint(1000 * np.array([[bias, *weights] for weights, bias in learned.values()]).T).astype(int)
    rows = [[name, *(cell or "" for cell in row)] for name, row in zip([BIAS, *names], table, strict=True) if row.any()]
    with WEIGHTS.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file, lineterminator="\n").writerows([["signal", *learned], *rows])


def main(folder: Path) -> None:
    with gzip.open(folder / "clauses" / "training.csv.gz", "rt", encoding="utf-8", newline="") as file:
        examples = list(csv.DictReader(file))
    passages = [wordings_of(example["text"]) for example in examples]
    contracts, labels = [row["contract"] for row in examples], [row["categories"].split("|") for row in examples]
    matrix, names = signal_matrix([{s for one in passage for s in one.signals} for passage in passages], contracts)

    learned, figures = {}, []
    for topic in sorted({topic for topics in labels for topic in topics if topic}):
        wanted = np.array([topic in topics for topics in labels])
        hints = np.array([name.startswith(f"#{topic}") for name in names])
        found = held_out(matrix, wanted, hints, contracts) > 0
        sure = np.array([is_surely(topic, passage) for passage in passages])
        figures.append((f1_score(wanted, found), f1_score(wanted, found | sure)))
        print(f"{topic:30} F1 {figures[-1][0]:.2f} by the weights, {figures[-1][1]:.2f} with the rules", flush=True)
        learned[topic] = train(matrix, wanted, hints)
    print("Macro F1, each contract held out: {:.3f} by the weights, {:.3f} with the rules".format(*np.mean(figures, 0)))
    write(names, learned)


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(Path(sys.argv[1]))
