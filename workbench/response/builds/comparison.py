"""Any two drafts side by side: the sections and sentences that were added, removed or changed."""

from collections.abc import Iterator, Sequence
from enum import StrEnum
from typing import NamedTuple

from rapidfuzz import fuzz, process
from rapidfuzz.distance import Indel

from workbench.response.builds.draft import Draft, Section, Sentence
from workbench.tender.addenda.redline import Piece, redline
from workbench.values import Frozen

REWORDED = 55  # per cent alike; below it, one sentence went and another came
LOOK_AHEAD = 30


class Change(StrEnum):
    ADDED = "added"
    REMOVED = "removed"
    CHANGED = "changed"


class SentenceChange(Frozen):
    change: Change
    row: str
    old: str = ""
    new: str = ""
    redline: tuple[Piece, ...]
    note: str = ""  # where what it rests on has changed


class SectionChange(Frozen):
    change: Change
    key: str
    title: str
    sentences: tuple[SentenceChange, ...]
    notes: tuple[str, ...]  # what else differs: its rows, what is accepted, its owner or its limits


class _Said(NamedTuple):
    row: str
    sentence: Sentence


def compare(before: Draft, after: Draft) -> list[SectionChange]:
    old, new = ({section.key: section for section in draft.sections} for draft in (before, after))
    changes = []
    for key, section in (new | {key: section for key, section in old.items() if key not in new}).items():
        was, now = old.get(key), new.get(key)
        if was != now:
            notes = tuple(_notes(was, now)) if was and now else ()
            sentences = tuple(_sentences(_said(was), _said(now)))
            change = Change.CHANGED if was and now else Change.ADDED if now else Change.REMOVED
            if notes or sentences or change is not Change.CHANGED:
                changes.append(
                    SectionChange(change=change, key=key, title=section.title, sentences=sentences, notes=notes)
                )
    return changes


def _said(section: Section | None) -> list[_Said]:
    return [_Said(a.rows[0], sentence) for a in (section.answers if section else ()) for sentence in a.sentences]


def _sentences(old: Sequence[_Said], new: Sequence[_Said]) -> Iterator[SentenceChange]:
    gone: list[_Said] = []
    come: list[_Said] = []
    for tag, start, end, new_start, new_end in Indel.opcodes(_texts(old), _texts(new)).as_list():
        if tag != "equal":
            gone, come = [*gone, *old[start:end]], [*come, *new[new_start:new_end]]
            continue
        yield from _paired(gone, come)
        gone, come = [], []
        pairs = zip(old[start:end], new[new_start:new_end], strict=True)
        yield from (_change(was, now) for was, now in pairs if was.sentence.hash != now.sentence.hash)
    yield from _paired(gone, come)


def _paired(gone: list[_Said], come: list[_Said]) -> Iterator[SentenceChange]:
    for was in gone:
        best = process.extractOne(
            was.sentence.text, _texts(come[:LOOK_AHEAD]), scorer=fuzz.ratio, score_cutoff=REWORDED
        )
        if best is None:
            yield _change(was, None)
            continue
        yield from (_change(None, now) for now in come[: best[2]])
        yield _change(was, come[best[2]])
        come = come[best[2] + 1 :]
    yield from (_change(None, now) for now in come)


def _texts(said: Sequence[_Said]) -> list[str]:
    return [one.sentence.text for one in said]


def _change(was: _Said | None, now: _Said | None) -> SentenceChange:
    old, new = (said.sentence.text if said else "" for said in (was, now))
    return SentenceChange(
        change=Change.CHANGED if was and now else Change.ADDED if now else Change.REMOVED,
        row=next(said.row for said in (now, was) if said),
        old=old,
        new=new,
        redline=tuple(redline(old, new)),
        note=_grounds(was.sentence, now.sentence) if was and now else "",
    )


def _grounds(was: Sentence, now: Sentence) -> str:
    facts = dict(was.facts)
    if moved := [key for key, version in now.facts if facts.get(key, version) != version]:
        return f"The fact '{moved[0]}' has changed."
    if was.evidence == now.evidence:
        return "" if was.facts == now.facts else "It cites other facts."
    old, new = (", ".join(cited.evidence_id for cited in one.evidence) or "nothing" for one in (was, now))
    return f"It cites another version or passage of {new}." if old == new else f"It cited {old}, and now cites {new}."


def _notes(was: Section, now: Section) -> Iterator[str]:
    old, new = ({row: bool(a.accepted_by) for a in section.answers for row in a.rows} for section in (was, now))
    lists = {
        "New rows": [row for row in new if row not in old],
        "Rows gone": [row for row in old if row not in new],
        "Accepted": [row for row, accepted in new.items() if accepted and not old.get(row)],
        "No longer accepted": [row for row, accepted in new.items() if old.get(row) and not accepted],
    }
    yield from (f"{name}: {', '.join(rows)}." for name, rows in lists.items() if rows)
    for name in ("title", "owner", "weighting"):
        if getattr(was, name) != getattr(now, name):
            yield f"Its {name} was {getattr(was, name) or 'not stated'}, and is {getattr(now, name) or 'not stated'}."
    if (was.limits, was.limits_each) != (now.limits, now.limits_each):
        yield "Its limits have changed."
