"""A Word file's text with its tracked changes and comments, to be read with any of the changes left out."""

from collections.abc import Container, Iterable, Iterator
from itertools import groupby
from typing import NamedTuple

from workbench.documents.office import Element, Package
from workbench.documents.refusals import refusing
from workbench.documents.word.numbering import Numbering
from workbench.documents.word.styles import Styles, W, heading_level, is_on
from workbench.phrases import counted
from workbench.values import Frozen

_ADDS, _REMOVES = (f"{W}ins", f"{W}moveTo"), (f"{W}del", f"{W}moveFrom")
_CHARACTERS = {f"{W}tab": "\t", f"{W}br": "\n", f"{W}cr": "\n", f"{W}noBreakHyphen": "-"}
_NOT_TEXT = {"picture or text box": ("drawing", "pict"), "footnote": ("footnoteReference", "endnoteReference")}
_NAMELESS = "Someone"


class Change(Frozen):
    number: int
    who: str
    removed: str
    added: str
    after: str  # the words just before it


class Comment(Frozen):
    who: str
    text: str
    on: str  # the words that it is attached to

    @property
    def in_words(self) -> str:
        on = f", on “{self.on[:80]}{'…' * (len(self.on) > 80)}”" if self.on else ""
        return f"{self.who}{on}: {self.text}"


class _Stretch(NamedTuple):
    text: str
    adder: str = ""
    remover: str = ""
    change: int = 0  # its number

    def is_kept(self, declined: Container[int]) -> bool:
        if self.adder and self.remover:  # one person struck out what another had added
            return False
        return not (self.adder if self.change in declined else self.remover)


class Revised:
    """One paragraph a line. A list's item opens with its label, a heading with ##, and a table's row with |."""

    def __init__(self, name: str, data: bytes) -> None:
        self._stretches: list[_Stretch] = []
        self._commented: dict[str, list[int]] = {}  # where each comment's words start and end
        with refusing(name, data):
            package = Package(data)
            main = package.links()["officeDocument"]
            links = package.links(main)
            parts = {kind: package.tree(links[kind]) for kind in ("styles", "numbering", "comments") if kind in links}
            [body] = package.tree(main).findall(f"{W}body")
            self._styles = Styles(parts.get("styles"))
            self._numbering = Numbering(parts.get("numbering"), self._styles)
            self._read(body)
            self.comments = tuple(map(self._comment, parts.get("comments", ())))
        found = {what: len(list(body.iter(*(W + tag for tag in tags)))) for what, tags in _NOT_TEXT.items()}
        self.left_out = [counted(number, what) for what, number in found.items() if number]
        self.changes = tuple(self._number_changes())

    def text(self, declined: Container[int] = ()) -> str:
        """With every change taken but those whose numbers are `declined`."""
        return "".join(stretch.text for stretch in self._stretches if stretch.is_kept(declined))

    def _read(self, container: Element) -> None:
        for element in container:
            if element.tag == f"{W}p":
                self._paragraph(element)
            elif element.tag == f"{W}tr":
                self._row(element)
            elif not self._mark_comment(element):
                self._read(element)

    def _row(self, row: Element) -> None:
        authors = _authors(row.iterfind(f"{W}trPr/*"))
        for cell in row.iterchildren(f"{W}tc"):
            self._stretches.append(_Stretch("| ", *authors))
            for paragraph in cell.iter(f"{W}p"):
                self._inline(paragraph, {}, authors)
                self._stretches.append(_Stretch(" ", *authors))
        self._stretches.append(_Stretch("|\n", *authors))

    def _paragraph(self, paragraph: Element) -> None:
        properties, start = self._styles.of_paragraph(paragraph), len(self._stretches)
        self._stretches.append(_Stretch(""))
        self._inline(paragraph, properties, ("", ""))
        label, depth = self._numbering.next(properties)
        opening = "##" if heading_level(properties) else label if any(map(str.isalnum, label)) else "-" * bool(depth)
        words = [stretch for stretch in self._stretches[start:] if stretch.text]
        if opening and words:  # the label comes and goes with the words, if they are all one change
            whole = len({stretch[1:] for stretch in words}) == 1
            self._stretches[start] = (words[0] if whole else _Stretch(""))._replace(text=f"{opening} ")
        self._stretches.append(_Stretch("\n", *_authors(paragraph.iterfind(f"{W}pPr/{W}rPr/*"))))

    def _inline(self, parent: Element, properties: dict[str, str], authors: tuple[str, str]) -> None:
        for element in parent:
            if element.tag == f"{W}r":
                if not is_on(self._styles.of_run(element, properties), "vanish"):
                    self._stretches.append(_Stretch("".join(map(_characters, element)), *authors))
            elif element.tag != f"{W}pPr" and not self._mark_comment(element):
                adder, remover = _authors([element])
                self._inline(element, properties, (adder or authors[0], remover or authors[1]))

    def _mark_comment(self, element: Element) -> bool:
        if found := element.tag in (f"{W}commentRangeStart", f"{W}commentRangeEnd"):
            self._commented.setdefault(element.get(f"{W}id", ""), []).append(len(self._stretches))
        return found

    def _comment(self, comment: Element) -> Comment:
        places = self._commented.get(comment.get(f"{W}id", ""), [0])
        on = "".join(stretch.text for stretch in self._stretches[places[0] : places[-1]] if stretch.is_kept(()))
        lines = ("".join(text.text or "" for text in line.iter(f"{W}t")) for line in comment.iter(f"{W}p"))
        return Comment(who=comment.get(f"{W}author") or _NAMELESS, text=" ".join(lines).strip(), on=on.strip())

    def _number_changes(self) -> Iterator[Change]:
        """All that one person added and removed in one place is one change."""
        stretches, self._stretches = [stretch for stretch in self._stretches if stretch.text], []
        number, before = 0, ""
        for who, run in groupby(stretches, key=lambda stretch: stretch.remover or stretch.adder):
            number += bool(who)
            held = [stretch._replace(change=number if who else 0) for stretch in run]
            self._stretches += held
            added = "".join(stretch.text for stretch in held if not stretch.remover)
            if who:
                removed = "".join(stretch.text for stretch in held if stretch.remover)
                after = " ".join(before.rpartition("\n")[2].split()[-6:])
                yield Change(number=number, who=who, removed=_shown(removed), added=_shown(added), after=after)
            before = (before + added)[-200:]


def _shown(text: str) -> str:
    return text.replace("\n", "¶")


def _authors(marks: Iterable[Element]) -> tuple[str, str]:
    """Who added something, and who removed it."""
    names = {mark.tag: mark.get(f"{W}author") or _NAMELESS for mark in marks}
    adder, remover = (next((names[tag] for tag in tags if tag in names), "") for tags in (_ADDS, _REMOVES))
    return adder, remover


def _characters(element: Element) -> str:
    return element.text or "" if element.tag in (f"{W}t", f"{W}delText") else _CHARACTERS.get(str(element.tag), "")
