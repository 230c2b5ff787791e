"""Answers worth using again: those accepted on earlier bids, and the library's approved answer sheets."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

from rapidfuzz import fuzz, process

from workbench.language.standards import find_standards
from workbench.language.vocabulary import phrases
from workbench.library.evidence import Evidence, EvidenceType
from workbench.library.shelf import load_versions
from workbench.library.terms import is_ordinary, terms
from workbench.response.builds.draft import Voice
from workbench.response.claims.finder import voice_of
from workbench.response.facts.register import Fact
from workbench.response.rows.standing import RegisterRow
from workbench.response.sections.briefs import Reusable
from workbench.response.sections.marks import Marked, marked_sentences, one_a_line
from workbench.response.sections.questions import number_of
from workbench.response.sections.writing import Writing
from workbench.store.database import Database, Record

NEARLY_THE_SAME = 80  # per cent, between the sorted terms of two questions

# "Q3: ...", or a table's row as the library spells it: "A1: Question How often? Answer Every month."
_ASKED = re.compile(r"(?:\S{1,12}: )?(?:Question(?: ?\d+)?[:.]?|Q ?\d*[:.]) ")
_ANSWERED = re.compile(r"^A ?\d*[:.] |(?:^|(?<=[?.;:]) )(?:Answer|Response|Reply):? (?=[A-Z])")
_WORD = re.compile(r"[^\W\d_]+")


class _Earlier(NamedTuple):
    source: str
    question: str
    text: str
    client: str = ""
    title: str = ""


class Reuse:
    """Called with a row, it gives the nearest earlier answer, if there is one. `usable` are the records fit to cite."""

    def __init__(
        self, db: Database, bid: str, writing: Writing, facts: Sequence[Fact], usable: Mapping[str, Record]
    ) -> None:
        self._writing, self._usable = writing, usable
        self._facts = {fact.key for fact in facts}
        self._earlier = [_Earlier(**row) for row in db.query("reusable_answers", bid=bid)]
        sheets = [record["version"] for record in usable.values() if record["type"] == EvidenceType.ANSWER_SHEET]
        for version in load_versions(db, sheets).values() if sheets else ():
            self._earlier += sheet_answers(version.evidence)
        self._questions = [_gist(earlier.question, earlier.client) for earlier in self._earlier]

    def __call__(self, row: RegisterRow) -> Iterator[Reusable]:
        asked = _gist(row.wording, self._writing.tender.client) if self._questions else ""
        if asked and (
            best := process.extractOne(asked, self._questions, scorer=fuzz.ratio, score_cutoff=NEARLY_THE_SAME)
        ):
            earlier = self._earlier[best[2]]
            sentences = [self._for_this_client(sentence, earlier) for sentence in marked_sentences(earlier.text)]
            if kept := [sentence for sentence in sentences if self._still_holds(sentence, earlier)]:
                yield Reusable(
                    row=row.id,
                    source=earlier.source,
                    question=row.wording if self._names_another(earlier.question, earlier) else earlier.question,
                    text=one_a_line(kept),
                    left_out=len(sentences) - len(kept),
                )

    def _for_this_client(self, sentence: Marked, earlier: _Earlier) -> Marked:
        """A promise can be made to anyone. What was said about one client is not true of the next."""
        client = self._writing.tender.client
        if earlier.client and client and not sentence.evidence and voice_of(sentence.text) is Voice.COMMITMENT:
            return sentence.model_copy(update={"text": sentence.text.replace(earlier.client, client)})
        return sentence

    def _still_holds(self, sentence: Marked, earlier: _Earlier) -> bool:
        grounded = self._facts.issuperset(sentence.facts) and all(r in self._usable for r in sentence.evidence)
        return grounded and not self._names_another(sentence.text, earlier)

    def _names_another(self, text: str, earlier: _Earlier) -> bool:
        """Any name that is not this tender's, the firm's, a standard's or a product's may be a client's."""
        standards = [range(*found.span) for found in find_standards(text)]
        theirs = _words(f"{earlier.client} {earlier.title}")
        for word in _WORD.finditer(text):
            key = word[0].casefold()
            if key in self._known or any(word.start() in span for span in standards):
                continue
            if key in _words(earlier.client):
                return True
            opens = word.start() == 0 and key not in theirs and not text[word.end() :].lstrip()[:1].isupper()
            product = phrases("names", "products").at([key], 0)
            if word[0][0].isupper() and not (opens or product or is_ordinary(key)):
                return True
        return False

    @cached_property
    def _known(self) -> set[str]:
        tender, firm, rows = self._writing.tender, self._writing.firm, self._writing.rows
        return _words(" ".join([firm, tender.client, tender.title, *(row.wording for row in rows)]))


def _words(text: str) -> set[str]:
    return set(_WORD.findall(text.casefold()))


def _gist(question: str, client: str) -> str:
    words = set(terms(question.replace(client, "") if client else question))
    return " ".join(sorted(words - {number_of(question)}))


def sheet_answers(sheet: Evidence) -> Iterator[_Earlier]:
    """A question stands in a passage's heading or in a piece of it, and its answer runs to the next question.

    The sheet is wording and no proof, so it is not cited. A claim in it needs a record of its own.
    """
    for passage in sheet.passages:
        answers: list[tuple[str, list[str]]] = [(passage.heading, [])]
        for line in passage.text.splitlines():
            if (asked := _ASKED.match(line)) or _ANSWERED.search(line, 1) or "? " in f"{line} ":
                question, *reply = _ANSWERED.split(line[asked.end() if asked else 0 :], maxsplit=1)
                question, *rest = re.split(r"(?<=\?) ", question, maxsplit=1) if not reply else [question]
                answers.append((question.rstrip(";: "), reply or rest))
            else:
                answers[-1][1].append(_ANSWERED.sub("", line, count=1))
        for question, reply in answers:
            text = one_a_line(s for s in marked_sentences("\n".join(reply)) if len(s.text.split()) > 2)
            if question and text:
                yield _Earlier(f"the record '{sheet.id}'", question, text)
