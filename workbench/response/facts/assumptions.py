"""Finding an assumption by how it is worded, and telling whether the facts register already holds it."""

import re
from collections.abc import Iterable
from functools import cache

from workbench.language.vocabulary import section
from workbench.library.terms import terms

SHARED = 0.7  # of the terms of the shorter statement

_FIGURES = re.compile(r"\d+(?:[.,]\d+)*")
_DENIAL = re.compile(r"(?i)\b(?:not|no|never|cannot)\b|n['’]t\b")


def assuming_words(sentence: str, asked: str, *, cited: bool) -> str:
    """The words from the cue on, or "". A condition that the buyer or a cited record sets is not the writer's."""
    patterns = _patterns()
    for cue in patterns["any"].finditer(sentence):
        before, rest = sentence[max(0, cue.start() - 40) : cue.start()], sentence[cue.start() :]
        if patterns["denied"].search(before) or patterns["harmless"].match(rest):
            continue
        if not patterns["assumes"].match(rest):
            theirs = " ".join(rest.casefold().rstrip(".").split()[:4]) in asked.casefold()
            # "Staff are subject to vetting" states a rule, where "dates are subject to change" hedges.
            states = patterns["being"].search(before) and not patterns["uncertain"].search(rest[:80])
            if cited or theirs or states:
                continue
        return rest if len(terms(rest)) > 2 else sentence
    return ""


def is_registered(assumption: str, statements: Iterable[str]) -> bool:
    """Nearly the same words, with the same figures and neither denying the other."""
    words = _patterns()["any"].sub("", assumption)
    ours = set(terms(words))
    for statement in statements:
        theirs = set(terms(_patterns()["any"].sub("", statement)))
        alike = ours and theirs and len(ours & theirs) >= SHARED * max(len(ours), min(len(theirs), len(ours) + 2))
        same_figures = set(_FIGURES.findall(words)) <= set(_FIGURES.findall(statement))
        if alike and same_figures and bool(_DENIAL.search(words)) == bool(_DENIAL.search(statement)):
            return True
    return False


@cache
def _patterns() -> dict[str, re.Pattern[str]]:
    words = {name: rf"\b(?:{'|'.join(listed)})\b" for name, listed in section("assumptions", "writing").items()}
    sources = words | {
        "any": f"{words['assumes']}|{words['conditions']}",
        "denied": rf"{words['denials']} (?:\w+ )?$",
        "being": rf"{words['being']} (?:\w+ )?$",
    }
    return {name: re.compile(source, re.IGNORECASE) for name, source in sources.items()}
