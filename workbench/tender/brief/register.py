"""The brief's lines that come from the register: knock-outs, the hardest rows, and targets left open."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from workbench.phrases import shorten
from workbench.tender.brief.items import BriefItem, Source, Topic
from workbench.tender.brief.passages import row_source, telling_words
from workbench.tender.pack import FileRole, PackFile
from workbench.tender.prose.cues import vocabulary, words_of
from workbench.tender.rows import Kind, Row, Strength

_HARDEST = 5
_OPEN = re.compile(
    r"\bTB[ACD]\b|\bto be (?:determined|confirmed|advised|decided)(?: later)?(?:[.)\]]|$)|\bX{2,4}\b ?"
    r"(?:%|days|hours|users)|#{3}"
)
_BOX_TO_TICK = re.compile(r"\[ ?\]|☐")
_EXAMPLES = re.compile(r"\((?:e\.g\.|for example|such as)[^()]{0,300}\)")
_FIGURE = re.compile(
    r"(?:at least|minimum(?: of)?|no less than|more than|over|within) \W?(?:\d|\w+ \(\d)|\d ?%|[$£€₹] ?\d", re.I
)

Entry = tuple[Row, Source]


def rows_as_read(files: Sequence[PackFile]) -> list[Entry]:
    """An addendum's rows are left out: they count only once a person accepts its changes."""
    tender = (file for file in files if file.role is not FileRole.ADDENDUM)
    return [(row, row_source(file.document, row)) for file in tender for row in file.rows if not row.withdrawn]


def register_items(register: Sequence[Entry], pass_marks: Sequence[BriefItem]) -> Iterator[BriefItem]:
    live: dict[tuple[str, str], Entry] = {}
    for row, source in register:
        live.setdefault((row.lead_in, row.text), (row, source))
    entries = list(live.values())
    marks = {(source.file, source.place.block, source.place.start) for item in pass_marks for source in item.sources}

    def is_pass_mark(source: Source) -> bool:
        return (source.file, source.place.block, source.place.start) in marks

    knockouts = [(row, source) for row, source in entries if row.kind is Kind.KNOCKOUT and not is_pass_mark(source)]
    # What the firm must be or have decides whether to bid, so it goes before the rules of handing in.
    yield from _knockouts(sorted(knockouts, key=lambda entry: not entry[0].needs_proof))
    yield from _hardest(entries)
    yield from _left_open(entries)


def _knockouts(entries: list[Entry]) -> Iterator[BriefItem]:
    """One line for each paragraph of knock-outs. A rule that a form repeats is shown once, with both places."""
    lines: dict[object, list[Entry]] = {}
    repeats: dict[object, list[Source]] = defaultdict(list)
    first_said: dict[object, object] = {}
    for row, source in entries:
        paragraph, words = (source.file, row.place.block), telling_words(_wording(row))
        if words in first_said:
            repeats[first_said[words]].append(source)
        else:
            first_said[words] = paragraph
            lines.setdefault(paragraph, []).append((row, source))
    for key, line in lines.items():
        value = shorten(" ".join([_wording(line[0][0]), *(row.text for row, _ in line[1:])]), 480)
        sources = (*(source for _, source in line), *repeats[key][:2])
        yield BriefItem(topic=Topic.KNOCKOUT, label=_name(line[0][0]), value=value, sources=sources)


def _name(row: Row) -> str:
    locates = any(map(str.isdigit, row.ref)) and not row.ref.strip("().").isdigit()
    return row.ref if locates else shorten(row.section, 60) or str(row.place)


def _wording(row: Row) -> str:
    fragment = row.lead_in and (row.text[:1].islower() or len(row.text.split()) < 8)
    return shorten(f"{shorten(row.lead_in, 120)} {row.text}" if fragment else row.text, 360)


def _hardest(entries: list[Entry]) -> Iterator[BriefItem]:
    reasons = vocabulary("brief_hardest")
    weights = {name: 3 - 2 * rank / len(reasons.names) for rank, name in enumerate(reasons.names)}
    candidates = [
        (row, source, found)
        for row, source in entries
        if row.strength is Strength.MANDATORY
        and not row.text.endswith("?")
        and not _BOX_TO_TICK.search(row.text)
        and (found := reasons.names_in(words_of(_EXAMPLES.sub("", row.text))))
    ]
    used: Counter[str] = Counter()

    def difficulty(candidate: tuple[Row, Source, set[str]]) -> float:
        # A reason already shown counts for less, so that the five are five different problems.
        row, _, found = candidate
        base = sum(sorted(weights[name] / (1 + used[name]) for name in found)[-2:])
        return base + 2 * (row.kind is Kind.KNOCKOUT) + row.needs_proof + bool(_FIGURE.search(row.text))

    for _ in range(_HARDEST):
        if not candidates:
            return
        row, source, found = max(candidates, key=difficulty)
        candidates = [other for other in candidates if not _same_demand(other[0], row)]
        used.update(found)
        why = ["failing it ends the bid"] * (row.kind is Kind.KNOCKOUT) + [n for n in reasons.names if n in found][:2]
        label = f"{_name(row)}: {'; '.join(why)}"
        yield BriefItem(topic=Topic.HARDEST, label=label, value=_wording(row), sources=(source,))


def _same_demand(one: Row, other: Row) -> bool:
    first, second = telling_words(one.text), telling_words(other.text)
    return one.place.block == other.place.block or len(first & second) >= 0.6 * min(len(first), len(second))


def _left_open(entries: list[Entry]) -> Iterator[BriefItem]:
    for row, source in entries:
        # A contract's blanks are filled in at award, and a blank line is the bidder's to fill.
        if row.kind is not Kind.CONTRACT_TERM and _OPEN.search(row.text) and "___" not in row.text:
            yield BriefItem(
                topic=Topic.CLARIFY,
                label=_name(row),
                value=_wording(row),
                sources=(source,),
                question=f"{_name(row)} reads “{shorten(row.text)}”. Please state the value that is left open.",
            )
