"""The buyer's name, as the opening of its tender gives it."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from workbench.tender.brief.passages import NAMES, Passage

_OPENING, _READ = 40, 400  # passages
_NAME = re.compile(r"\b[A-Z][\w'’-]{1,30}(?: (?:of |and |& |for )?[A-Z][\w'’-]{1,30}){1,11}")
_OPENS, _WEAK_ENDS = frozenset(NAMES["body_opens"]), frozenset(NAMES["weak_body_ends"])
_ENDS = _WEAK_ENDS.union(NAMES["body_ends"])
_JOINTS = frozenset(("and", "of", "for"))
_NOT_A_NAME = frozenset((*NAMES["common"], *NAMES["kinds"], "issued", "contracting", "procurement")) - _JOINTS


def client_name(passages: Sequence[Passage]) -> str:
    """The body that is named most, the first lines counting most. Empty where there is none."""
    votes: Counter[str] = Counter()
    for number, passage in enumerate(passages[:_READ]):
        for name in _bodies(passage.text):
            if set(name.lower().split()) <= _ENDS | _OPENS:  # "the County Council" is some body, and no name
                continue
            weak = name.split()[-1].lower() in _WEAK_ENDS
            votes[name] += (4 if number < _OPENING else 1) * (1 if weak else 4)
    name, count = next(iter(votes.most_common(1)), ("", 0))
    return name if count > 4 else ""


def _as_in_a_name(word: str) -> str:
    """A short word in capitals is left as the initials that it may be."""
    if word.lower() in _JOINTS:
        return word.lower()
    return word.title() if len(word) > 4 or word.lower() in _OPENS else word


def _bodies(text: str) -> Iterator[str]:
    for run in _NAME.findall(text):
        words = re.sub(r"['’]s\b", "", run).split()
        words = list(map(_as_in_a_name, words))
        lower = [word.lower() for word in words]
        start = max((at + 1 for at, word in enumerate(lower[:-1]) if word in _NOT_A_NAME), default=0)
        start += lower[start] in _JOINTS
        ends = [at for at in range(start + 1, len(words)) if lower[at] in _ENDS]
        if lower[start : start + 2][1:] == ["of"] and lower[start] in _OPENS:
            yield " ".join(words[start:])
        elif ends:
            firm_end = next((at for at in ends if lower[at] not in _WEAK_ENDS), ends[-1])
            while firm_end + 1 in ends and lower[firm_end + 1] not in _WEAK_ENDS:
                firm_end += 1
            if lower[firm_end + 1 : firm_end + 2] in (["of"], ["for"]):
                yield " ".join(words[start:])
            elif firm_end - start > 1 or lower[firm_end] not in _WEAK_ENDS:
                yield " ".join(words[start : firm_end + 1])
