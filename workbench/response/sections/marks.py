"""The marks that a writer puts in an answer: [evidence:ID] cites a record, and [fact:KEY] stands for a fact's value."""

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Protocol

from workbench.language.sentences import sentences
from workbench.response.facts.register import fact_key
from workbench.values import Frozen

_EVIDENCE = re.compile(r" ?\[evidence:([^\[\]\n]{1,200})\]", re.IGNORECASE)
_FACT = re.compile(r"\[fact: ?(\w[^\[\]\n]{0,200})\]", re.IGNORECASE)
_NEARLY_A_MARK = re.compile(
    r"\[ ?(?:fact|evidence)\b[^\[\]]{0,40}\]?|\b(?:fact|evidence):[\w-]{1,200}\]", re.IGNORECASE
)
# No Word file can hold the first kind, and the second makes words read otherwise than they are checked.
_UNPRINTABLE = re.compile(r"[\x00-\x08\x0e-\x1f\x7f\ud800-\udfff\ufffe\uffff]|[\u202d\u202e\u200b\ufeff]")


class Valued(Protocol):
    @property
    def value(self) -> str: ...


class Marked(Frozen):
    """A sentence with its evidence marks taken out and its fact marks left in."""

    text: str
    evidence: tuple[str, ...]
    starts_paragraph: bool

    @property
    def facts(self) -> tuple[str, ...]:
        return facts_marked(self.text)

    @property
    def as_typed(self) -> str:
        return self.text + "".join(f" [evidence:{record}]" for record in self.evidence)

    def spelled_out(self, facts: Mapping[str, Valued]) -> str:
        """A mark whose fact is gone stays as it was typed, and the gate reports it."""

        def value(mark: re.Match[str]) -> str:
            fact = facts.get(fact_key(mark[1]))
            return fact.value if fact else mark[0]

        return _FACT.sub(value, self.text)


def printable(text: str) -> str:
    return _UNPRINTABLE.sub("", text)


def facts_marked(text: str) -> tuple[str, ...]:
    """The keys of the facts that it cites."""
    return tuple(dict.fromkeys(map(fact_key, _FACT.findall(text))))


def fact_mark(name: str) -> str:
    return f"[fact:{fact_key(name)}]"


def quoted(names: Iterable[str]) -> str:
    """A list for marked text, where square brackets in a name would be read as a mark."""
    return ", ".join(f"“{name}”" for name in names).replace("[", "(").replace("]", ")")


def marked_sentences(text: str) -> Iterator[Marked]:
    """A citation belongs to the sentence that it stands in, or stands just after."""
    for line in text.splitlines():
        pieces = _EVIDENCE.split(line)
        plain, marks = pieces[0], []
        for record, following in zip(pieces[1::2], pieces[2::2], strict=True):
            marks += [(len(plain), name.strip()) for name in re.split("[,;]", record) if name.strip()]
            plain += following
        spans = sentences(plain)
        for index, (start, end) in enumerate(spans):
            after = start if index else -1
            until = spans[index + 1][0] if index + 1 < len(spans) else len(plain)
            cited = dict.fromkeys(record for position, record in marks if after < position <= until)
            yield Marked(text=plain[start:end], evidence=tuple(cited), starts_paragraph=index == 0)


def broken_mark(sentence: str) -> str:
    """What was meant as a mark and is not one, and so would be handed in as it was typed."""
    found = _NEARLY_A_MARK.search(_FACT.sub("", sentence))
    return found[0] if found else ""


def one_a_line(marked: Iterable[Marked]) -> str:
    """Marked text again, with each paragraph on a line."""
    return "".join(("\n" if sentence.starts_paragraph else " ") + sentence.as_typed for sentence in marked).strip()


def unmarked(text: str, facts: Mapping[str, Valued]) -> str:
    """As it would be handed in."""
    spelled = (s.model_copy(update={"text": s.spelled_out(facts), "evidence": ()}) for s in marked_sentences(text))
    return one_a_line(spelled)
