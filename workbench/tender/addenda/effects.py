"""What one entry of an addendum does to the register: withdraw, reword or add rows, or leave a note."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from workbench.phrases import quoted, shorten
from workbench.tender.addenda.changes import Action, Change, reword
from workbench.tender.addenda.entries import Entry, addendum_cues
from workbench.tender.addenda.obligations import binds, obligations
from workbench.tender.addenda.targets import Targets
from workbench.tender.brief.items import Source, Topic
from workbench.tender.brief.passages import Passage
from workbench.tender.prose.cues import vocabulary
from workbench.tender.rows import Row

_QUOTED = r"[“\"‘]([^“”\"]{1,400}?)[”\"’](?!\w)"
_BETWEEN = r"[^“\"]{0,30}"
_SWAPS = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        rf"(?:replac\w+|delet\w+|chang\w+|amend\w+|for|from)\b{_BETWEEN}{_QUOTED}{_BETWEEN}"
        rf"\b(?:with|by|to|read|insert|substitute)\W{{1,3}}{_QUOTED}",
        rf"{_QUOTED}{_BETWEEN}\b(?:replaced (?:with|by)|changed to|amended to|read as|read)\W{{1,3}}{_QUOTED}",
        r"\b(?:changed|increased|reduced|decreased|raised|lowered|amended|revised)"
        r" from (.{1,40}?) to (.{1,40}?)(?:[.;,] |\.?$)",
    )
]
_NEW_WORDING = re.compile(
    r"\b(?:to reads?|now reads|(?:shall|should) (?:now )?(?:be )?read"
    r"|(?:replaced?|substituted?)(?: it| them)? (?:with|by)"
    r"|(?:amended|revised|changed|reworded)(?= as follows))"
    r"(?: as follows| as| the following)?(?::|(?= [“\"])|\.?$)\s*",
    re.IGNORECASE,
)
_REMOVED = re.compile(
    r"\b(?:remov|delet)(?:e|ing) the ((?:[\w-]+ ){1,6}?)(?:from|in)\b"
    r"|\b[Tt]he ((?:[\w-]+ ){1,6}?)(?:is|are|ha\w+ been) (?:removed|deleted)"
)
_MOST_SWAPPED = 3


def entry_changes(entry: Entry, rows: Sequence[Row], targets: Targets, dated: Sequence[Passage]) -> list[Change]:
    """`rows` are those read from the buyer's words in this entry, and `dated` its sentences that move a date."""
    settled = [*_reworded(entry, rows, targets), *_withdrawn(entry, targets)]
    spoken_for = [change.source.place for change in settled]
    rest = [p for p in entry.stated if p not in dated and not any(p.holds(place) for place in spoken_for)]
    added = [_added(entry, row) for row in obligations(entry, rest, rows)]
    if settled:
        return [*settled, *(change for change in added if change.new not in {other.new for other in settled})]
    ordering = [p for p in rest if not any(p.holds(change.source.place) for change in added) or entry.asked]
    said = addendum_cues(" ".join(passage.text for passage in ordering))
    says_something = entry.asked or "alters" in said or (entry.ref and any(_is_sentence(p) for p in entry.stated))
    needs_reading = said & {"withdraws", "replaces", "reissued"} or (says_something and not added)
    if dated or not entry.stated:
        apart = replace(entry, stated=[p for p in ordering if all(p.index > other.index for other in dated)])
        more = addendum_cues(apart.statement) & {"withdraws", "replaces"}
        return [*added, *([_note(apart, targets)] if more else [])]
    return [*_undated_extension(entry), *added, *([_note(entry, targets)] if needs_reading else [])]


def changes_nothing(entry: Entry, change: Change) -> bool:
    """Whether this is the note of an answer that refuses a request, or that only informs."""
    if change.action is not Action.NOTE or not entry.asked or change.topic:
        return False
    said = addendum_cues(entry.statement)
    if said & {"withdraws", "replaces", "reissued"} or ("alters" in said and "stands" not in said):
        return False
    grants = re.match(r"(?i)yes\b", entry.statement) or "asks_for_rule" in addendum_cues(entry.point)
    orders = any(binds(passage) and "aside" not in addendum_cues(passage.text) for passage in entry.stated)
    return "stands" in said or not (orders or (change.affects and grants and not _refers_back(entry)))


def _refers_back(entry: Entry) -> bool:
    """A "No" that sends the bidder back to the tender leaves the tender as it is."""
    openings = (vocabulary("addenda").find(passage.words[:3]) for passage in entry.stated)
    return entry.stated[0].words == ["no"] and any(cue[:2] == ("points", 0) for cues in openings for cue in cues)


def _is_sentence(passage: Passage) -> bool:
    return passage.text.endswith(".") and len(passage.words) > 4 and not passage.text.isupper()


def _source(entry: Entry) -> Source:
    telling = (p for p in entry.stated if addendum_cues(p.text) & {"withdraws", "replaces", "reissued", "alters"})
    return next(telling, entry.stated[0]).source()


def _versions(rows: Sequence[Row]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(row.version for row in rows))


def _withdrawn(entry: Entry, targets: Targets) -> Iterator[Change]:
    """Only a plain statement that a named row or a whole clause is gone. Anything less is for a person to read."""
    for passage in entry.stated:
        cues = addendum_cues(passage.text)
        if "withdraws" not in cues or cues & {"denies", "replaces", "partial"} or re.search(_QUOTED, passage.text):
            continue
        rows = targets.named(passage.text)
        if not rows and _deletes_clause(passage.text) and targets.cited_in_one_file(passage.text):
            rows = targets.cited(passage.text)
        if not rows and re.match(r"(?i)(?:yes\W+)?(?:this|that|the) requirement (?:is|has been)", passage.text):
            rows = targets.named(entry.question)
        if rows:
            already = " The buyer's file already marks it as removed." if all(row.withdrawn for row in rows) else ""
            names = shorten(", ".join(dict.fromkeys(row.ref or "a row" for row in rows)), 80)
            yield Change(
                action=Action.WITHDRAW,
                summary=f"Withdraw {names}.{already}",
                ref=entry.ref,
                affects=_versions(rows),
                old="\n".join(row.text for row in rows),
                source=passage.source(),
            )


def _deletes_clause(text: str) -> bool:
    """The clause is itself what goes, unlike in "the fee in clause 4 is removed"."""
    return not re.search(
        r"(?i)\b(?:in|from|under|at|of|see|per) (?:the )?(?:\w+ )?(?:sec|clause|para|article|item)", text
    )


def _reworded(entry: Entry, rows: Sequence[Row], targets: Targets) -> Iterator[Change]:
    everything = f"{entry.question} {entry.statement}"
    scope = targets.named(everything) or targets.cited(entry.statement) or targets.cited(entry.question)
    scope = scope or (targets.cited(f"clause {entry.ref}") if entry.former and "." in entry.ref else [])
    scope = [row for row in scope if not row.withdrawn]
    swapped = [change for passage in entry.stated for change in _swapped(entry, passage, scope, targets)]
    if swapped:
        yield from swapped
        return
    former = [row for passage in entry.former if (row := targets.likest(passage.text, scope))]
    wordings = entry.stated if entry.former else _new_wordings(entry)
    pool = former or scope
    pairs = [(targets.likest(passage.text, pool), passage) for passage in wordings]
    if len(pool) == len(pairs) == 1 and (former or not entry.former):
        pairs = [(pool[0], pairs[0][1])]
    if not any(row for row, _ in pairs):
        return
    taken = set()
    for row, passage in pairs:
        if row and row.version not in taken:
            taken.add(row.version)
            yield from reword(row, passage.text, entry.ref, passage.source())
        else:
            yield from (_added(entry, new) for new in obligations(entry, [passage], rows))
    if (left := [row for row in pool if row.version not in taken]) and "entire" in addendum_cues(entry.statement):
        summary = "Withdraw what the replaced clause no longer says"
        old = "\n".join(row.text for row in left)
        yield Change(
            action=Action.WITHDRAW,
            summary=summary,
            ref=entry.ref,
            affects=_versions(left),
            old=old,
            source=_source(entry),
        )


def _new_wordings(entry: Entry) -> list[Passage]:
    """The sentences after "is amended to read:", up to a closing quotation mark."""
    for at, passage in enumerate(entry.stated):
        if lead := _NEW_WORDING.search(passage.text):
            found: list[Passage] = []
            for part in [passage.part(lead.end()), *entry.stated[at + 1 :]]:
                inner = re.fullmatch(r"[“\"]?(?:\d+(?:\.\d+)+ )?(.*?)([”\"]\.?)?", part.text, re.DOTALL)
                if inner and inner[1]:
                    found.append(part.part(*inner.span(1)))
                if inner and inner[2]:
                    break
            return found
    return []


def _swapped(entry: Entry, passage: Passage, scope: list[Row], targets: Targets) -> Iterator[Change]:
    """Replace "X" with "Y", where X stands word for word in few enough rows to be sure of."""
    swap = next((found.groups() for pattern in _SWAPS if (found := pattern.search(passage.text))), None)
    if not swap and len(entry.former) == len(entry.stated) == 1:
        swap = entry.former[0].text, passage.text
    if not swap:
        return
    old, new = (words.strip(' .“”"') for words in swap)
    holding = targets.quoting(old, scope) if scope or len(old.split()) > 1 else []
    if len(holding) <= (_MOST_SWAPPED if scope else 1):
        for row in holding:
            text = re.sub(rf"(?<!\w){re.escape(old)}(?!\w)", lambda _: new, row.text, flags=re.IGNORECASE)
            yield from reword(row, text, entry.ref, passage.source())


def _added(entry: Entry, row: Row) -> Change:
    file = entry.stated[0].document.name
    asked = f", from the answer to {quoted(entry.point, 120)}" if entry.asked else ""
    return Change(
        action=Action.ADD,
        summary=f"Add a requirement{asked}",
        ref=entry.ref,
        row=row,
        new=row.text,
        source=Source(file=file, place=row.place, quote=row.text),
    )


def _undated_extension(entry: Entry) -> Iterator[Change]:
    for passage in entry.stated:
        cues = addendum_cues(passage.text)
        if {"extends", "deadline"} <= cues and "denies" not in cues:
            summary = "A deadline moves, but no new date is stated here. Look for a reissue, or ask the buyer."
            source = passage.source()
            yield Change(
                action=Action.NOTE, summary=summary, ref=entry.ref, new=passage.text, topic=Topic.CLOSING, source=source
            )
            return


def _note(entry: Entry, targets: Targets) -> Change:
    everything = f"{entry.question} {entry.statement}"
    gone = _REMOVED.search(entry.statement[:2000])
    subject = " ".join(passage.text for passage in [*entry.asked[-2:], *entry.former, *entry.stated[:2]])
    rows = targets.named(everything) or targets.cited(entry.statement)
    if not rows and not targets.cites_a_clause(entry.statement):
        rows = targets.mentioning(gone[1] or gone[2]) if gone else []
        rows = rows or (targets.likely(subject) if entry.ref else [])
    return Change(
        action=Action.NOTE,
        summary=_gist(entry),
        ref=entry.ref,
        affects=_versions(rows),
        old=" ".join(passage.text for passage in entry.former),
        new=f"{entry.question}\n{entry.statement}".strip(),
        source=_source(entry),
    )


def _gist(entry: Entry) -> str:
    for cue, opening in (("reissued", "A corrected file is announced"), ("withdraws", "Something is removed")):
        for passage in entry.stated:
            if cue in (cues := addendum_cues(passage.text)) and "denies" not in cues:
                return f"{opening}: {shorten(passage.text, 160)}"
    return f"Read the answer to {quoted(entry.point, 140)}" if entry.asked else shorten(entry.statement, 180)
