"""Made-up tenders and libraries of any size. The same size always gives the same text."""

import csv
import io
import random
import tomllib
from collections.abc import Iterator
from pathlib import Path

from workbench.demo.manuscript import read_manuscript
from workbench.demo.pdf import make_pdf
from workbench.resources import DATA

CLAUSES_A_PAGE = 14
PASSAGES_A_DOCUMENT = 20


class Phrases:
    def __init__(self, seed: str) -> None:
        self._random = random.Random(seed)
        self._words = tomllib.loads((DATA / "bench.toml").read_text(encoding="utf-8"))

    def pick(self, kind: str) -> str:
        return str(self._random.choice(self._words[kind])).format(n=self._random.randint(2, 90))

    def deed(self) -> str:
        return " ".join(self.pick(kind) for kind in ("verbs", "qualities", "things", "places", "times"))


def tender_pdf(pages: int) -> bytes:
    """About this many pages of numbered clauses, lists and tables, under a running header."""
    phrases = Phrases("tender")
    parts = ["---\nheader: Invitation to tender\nfooter: Reference 41\n---", "# Invitation to tender"]
    for page in range(1, pages + 1):
        parts += _section(phrases, page)
    return make_pdf(read_manuscript("\n\n".join(parts)))


def _section(phrases: Phrases, number: int) -> Iterator[str]:
    yield f"## {number}. {phrases.pick('things').capitalize()}"
    for clause in range(1, CLAUSES_A_PAGE - 4):
        yield f"{number}.{clause} {phrases.pick('duties')} {phrases.deed()}."
    yield f"{number}.{CLAUSES_A_PAGE - 4} The Supplier shall:"
    yield "\n".join(f"- {phrases.deed()};" for _ in range(2))
    rows = (f"| S{number}-{row} | The service must {phrases.deed()}. |" for row in (1, 2))
    yield "\n".join(["| Ref | Requirement |", "|---|---|", *rows])


def requirements_csv(name: str, rows: int, proved_one_in: int = 1) -> bytes:
    """Some rows ask for proof. The others are duties."""
    phrases, text = Phrases(name), io.StringIO()
    table = csv.writer(text)
    table.writerow(["ID", "Section", "Requirement", "Priority"])
    for row in range(rows):
        asked = f"The Supplier shall {phrases.deed()}." if row % proved_one_in else f"Do you {phrases.deed()}?"
        table.writerow([f"N{row + 1}", f"Part {row // 40 + 1}", asked, "Mandatory"])
    return text.getvalue().encode()


def write_library(folder: Path, documents: int, first: int = 0) -> Path:
    folder.mkdir(exist_ok=True)
    for number in range(first, first + documents):
        phrases = Phrases(f"policy {number}")
        sections = (
            f"## {section}. {phrases.pick('things').capitalize()}\n\nWe {phrases.deed()}. We also {phrases.deed()}."
            for section in range(1, PASSAGES_A_DOCUMENT + 1)
        )
        title = f"# {phrases.pick('things').capitalize()} policy {number}"
        (folder / f"policy-{number}.md").write_text("\n\n".join([title, *sections]), encoding="utf-8")
    return folder
