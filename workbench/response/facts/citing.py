"""Fixing a contradiction: putting the fact's mark where a written sentence gives another value."""

from collections.abc import Iterator, Mapping

from workbench.language.facts import states_fact
from workbench.language.standards import load_standards
from workbench.language.statements import read
from workbench.response.builds.draft import Answer
from workbench.response.facts.kinds import STEPS, reading
from workbench.response.facts.register import Fact, bid_facts
from workbench.response.facts.topics import contradicts, counts_a_noun, extent_of
from workbench.response.sections.answers import current_words
from workbench.response.sections.marks import marked_sentences, one_a_line
from workbench.response.sections.returns import return_of
from workbench.response.sections.submitting import InBox
from workbench.store.database import Database
from workbench.values import Frozen


class Fix(Frozen):
    row: str
    reads: str  # the sentence, as it would be handed in
    text: str  # the whole answer, with its marks
    written: str  # the version of the answer that it was made from
    author: str | None  # of that answer, who stays its author: whoever makes the fix can then accept it


def fix_for(db: Database, bid: str, answer: Answer, sentence: str, key: str) -> Fix | None:
    """A quoted passage or a promise in the buyer's words cannot be reworded."""
    written = next((one for one in current_words(db, bid).values() if one.version == answer.written), None)
    cited = written and cite(written.text, sentence, key, {fact.key: fact for fact in bid_facts(db, bid)})
    if not (written and cited):
        return None
    return Fix(row=answer.rows[0], text=cited[0], reads=cited[1], written=written.version, author=written.author)


def cite(text: str, sentence: str, key: str, facts: Mapping[str, Fact]) -> tuple[str, str] | None:
    """The marked text with the fact cited in this sentence, and how the sentence then reads."""
    lines = text.splitlines()
    for at, line in enumerate(lines):
        if cited := _cite_in_line(line, sentence, key, facts):
            return "\n".join([*lines[:at], cited[0], *lines[at + 1 :]]), cited[1]
    return None


def _cite_in_line(line: str, sentence: str, key: str, facts: Mapping[str, Fact]) -> tuple[str, str] | None:
    marked, fact = list(marked_sentences(line)), facts[key]
    for at, one in enumerate(marked):
        if one.spelled_out(facts) != sentence:
            continue
        for start, end in _rivals(one.text, fact):
            fixed = one.model_copy(update={"text": f"{one.text[:start]}[fact:{key}]{one.text[end:]}"})
            reads = fixed.spelled_out(facts)
            whole = set(one.facts) <= set(fixed.facts)  # the value was no part of another fact's mark
            if whole and states_fact(fact.label, fact.value, reads) and not contradicts(fact.label, fact.value, reads):
                return one_a_line([*marked[:at], fixed, *marked[at + 1 :]]), reads
    return None


def _rivals(text: str, fact: Fact) -> Iterator[tuple[int, int]]:
    """The characters of each value in the text that the fact's could stand in for."""
    said, ours = read(text, load_standards()), reading(fact.value)
    measures = {value.measure for value in ours.values}
    measures |= STEPS if measures & STEPS else {"name", "place"} if measures <= {"name", "place"} else set()
    for value in (value for value in said.values if value.measure in measures):
        start, end = extent_of(said, value)
        end += counts_a_noun(said, value) and not fact.value[-1].isdecimal()
        end -= said.key(end - 1) == "." and end == len(said.words)
        yield said.words[start].start, said.words[end - 1].end


def make(db: Database, bid: str, fix: Fix, person: str | None, seen: str) -> None:
    box = InBox(db, bid, person, author=fix.author)
    section = box.writing.section(fix.row)
    text = box.writing.text_of(section)
    if text and text.version == fix.written:
        raised = text.origin.model_dump(include={"assumptions", "questions"})
        box.take(section, return_of(fix.text).model_copy(update=raised), seen)
    else:
        box.answer(fix.row, fix.text, seen)
