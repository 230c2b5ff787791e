"""What should have been taken out of a file: placeholders, the team's own marks, comments and hidden things."""

import re
from collections.abc import Iterator
from functools import cache, partial

from workbench.checks.compliance import marked_placeholder_in
from workbench.checks.dossier import Dossier
from workbench.checks.findings import Finding
from workbench.checks.hand_in import pieces
from workbench.checks.package.reading import Opened, Said, first_of
from workbench.documents.leftovers import Trace
from workbench.library.clients import same_client
from workbench.phrases import shorten, some_of
from workbench.response.package.contents import Origin
from workbench.tender.prose.cues import vocabulary, words_of

_OUR_MARKS = re.compile(
    r"\[(?:evidence|fact):|DRAFT: not signed off|Internal: not for the buyer|\bInternal\. Build \d", re.IGNORECASE
)
_BRACKETED = re.compile(r"\[([^\[\]]{1,400})\]")
_TAKE_OUT = {
    Trace.COMMENT: ("comment", "Delete the comments."),
    Trace.TRACKED: ("tracked_change", "Accept or reject every change."),
    Trace.HIDDEN_TEXT: ("hidden", "Delete it, or show it."),
    Trace.HIDDEN_SHEET: ("hidden", "Delete it, or show it."),
    Trace.HIDDEN_CELLS: ("hidden", "Delete it, or show it."),
    Trace.ENCLOSED: ("hidden", "Take it out, and attach it by itself if the buyer asks for it."),
    Trace.LOCAL_LINK: ("metadata", "Break the link."),
}


def no_placeholders(dossier: Dossier, opened: Opened) -> Iterator[Finding]:
    """The buyer's own words may have one. So may a written answer, which the gate has judged already."""
    judged = cache(partial(_judged, dossier, opened))
    found = []
    for line in (*opened.lines, *(one for one in opened.unseen if "propert" not in one.where)):
        words = "" if line.ocr else marked_placeholder_in(line.text)
        if words and _is_new(words, line, judged(words), opened):
            found.append(line)
    if found:
        about = [line.text for line in found]
        yield opened.finding("placeholder", f"has a placeholder {first_of(found)}", "Put the words in.", about)


def _judged(dossier: Dossier, opened: Opened, words: str) -> list[str]:
    said = [line for piece in pieces(dossier) if piece.answer and piece.answer.written for line in piece.lines]
    said += [row.wording for row in dossier.rows] if opened.file.origin is not Origin.FORM else []
    return [" ".join(text.split()) for text in (*said, *opened.buyers_words) if marked_placeholder_in(text) == words]


def _is_new(words: str, line: Said, judged: list[str], opened: Opened) -> bool:
    """A form has the answers word for word. A proposal or a PDF may have shortened or split them."""
    if judged and opened.file.origin is not Origin.FORM:
        return False
    rest = line.text
    for text in judged:
        rest = rest.replace(text, " ") if text != rest or text not in opened.buyers_words else rest
    return marked_placeholder_in(rest) == words


def no_marks_of_ours(dossier: Dossier, opened: Opened) -> Iterator[Finding]:
    ids = {record.id for record in dossier.records} | {fact.key for fact in dossier.facts}

    def is_marked(text: str) -> bool:
        cited = (inside.split(", ") for inside in _BRACKETED.findall(text))
        return bool(_OUR_MARKS.search(text)) or any(ids.issuperset(names) for names in cited)

    if found := [line for line in (*opened.lines, *opened.unseen) if is_marked(line.text)]:
        fault, about = f"has one of the team's own marks {first_of(found, quoted=False)}", [one.text for one in found]
        yield opened.finding("internal_mark", fault, "Take it out, or hand in the buyer's copy of the file.", about)


def nothing_left_in(dossier: Dossier, opened: Opened) -> Iterator[Finding]:
    """A finding is open to everyone, so it never quotes what was hidden."""
    for trace, (check, action) in _TAKE_OUT.items():
        if found := [one.text for one in opened.leftovers(trace)]:
            named = trace in (Trace.HIDDEN_SHEET, Trace.HIDDEN_CELLS, Trace.ENCLOSED)
            fault = f"has a {trace}{f', and {len(found) - 1:,} more' if found[1:] else ''}"
            fault += f": {shorten(some_of(found), 160)}." if named else "."
            # A scan often has its recognised words behind the picture, where no reader sees them.
            doubt = trace is Trace.HIDDEN_TEXT and opened.reading.pages > 0
            yield opened.finding(check, fault, action, (trace, found), warning=doubt)
    authors = dict.fromkeys(one.text for one in opened.leftovers(Trace.AUTHOR))
    if people := [name for name in authors if not _is_impersonal(name, dossier.firm)]:
        action = "Clear the file's properties, unless the buyer may see that."
        yield opened.finding("metadata", f"names {some_of(people)} in its properties.", action, warning=True)


def _is_impersonal(author: str, firm: str) -> bool:
    return same_client(author, firm) or "program" in vocabulary("package").names_in(words_of(author))
