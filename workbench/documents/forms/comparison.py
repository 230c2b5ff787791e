"""Show, from the bytes alone, that a filled file differs from the buyer's only where it was meant to."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import zip_longest

from workbench.documents.forms.book import Book, numbered_cells
from workbench.documents.forms.controls import as_in_word, let_rows_grow, text_of
from workbench.documents.forms.heights import HEIGHT
from workbench.documents.forms.parts import Parts, canonical, differing, drop
from workbench.documents.forms.references import Spot
from workbench.documents.forms.results import Content
from workbench.documents.forms.workbook import as_in_csv, numbered_rows, used_strings
from workbench.documents.office import Element
from workbench.documents.sheets.delimited import csv_sheet
from workbench.documents.word.styles import W
from workbench.values import Frozen

_ESCAPE = re.compile(r"_x([0-9A-F]{4})_")


class Comparison(Frozen):
    changed_parts: tuple[str, ...]
    faults: tuple[str, ...]  # changes that are not answers, and answers that are not there


def compare_workbooks(
    before: bytes, after: bytes, book: Book, contents: Mapping[Spot, Content], names: Sequence[str] = ()
) -> Comparison:
    old, new = Parts(before), Parts(after)
    changed = differing(old.contents, new.contents)
    old.remove_names(names)
    sheets = {grid.path.lower(): name for name, grid in book.grids.items()}
    written = {sheet: {spot[1:]: contents[spot] for spot in contents if spot.sheet == sheet} for sheet in book.grids}
    faults: list[str] = []
    for path in sorted({*differing(old.contents, new.contents), *(p for p, s in sheets.items() if written[s])}):
        if path not in old.contents or path not in new.contents:
            faults.append(f"{path} was added or lost")
        elif path in sheets:
            faults += _sheet_faults(old.tree(path), new.tree(path), sheets[path], written[sheets[path]])
        elif path == book.strings.lower():
            pairs = zip_longest(*(map(canonical, parts.tree(path)) for parts in (old, new)))
            altered = {str(index) for index, (first, second) in enumerate(pairs) if first != second}
            faults += ["a text that cells share was changed"] if altered & used_strings(new, book) else []
        elif path != book.main.lower() or _without_calculation(old.tree(path)) != _without_calculation(new.tree(path)):
            faults.append(f"{path} was changed")
    return Comparison(changed_parts=tuple(changed), faults=tuple(faults))


def compare_csv(before: bytes, after: bytes, contents: Mapping[Spot, Content]) -> Comparison:
    old, new = ({value[:2]: value.text for value in csv_sheet(data).values} for data in (before, after))
    meant = old | {spot[1:]: as_in_csv(content) for spot, content in contents.items()}
    wrong = [cell for cell in meant.keys() | new.keys() if meant.get(cell, "").split() != new.get(cell, "").split()]
    return Comparison(changed_parts=(), faults=tuple(f"{Spot('', *cell)} is not as meant" for cell in sorted(wrong)))


def compare_word(
    before: bytes, after: bytes, main: str, written: Collection[int], answers: Sequence[str], names: Sequence[str] = ()
) -> Comparison:
    """`written` are the positions of the paragraphs that were written in, among all of the main part's."""
    old, new = Parts(before), Parts(after)
    changed = differing(old.contents, new.contents)
    old.remove_names(names)
    faults = [f"{path} was changed" for path in differing(old.contents, new.contents) if path != main.lower()]
    faults += _body_faults(old.tree(main), new.tree(main), written, answers)
    return Comparison(changed_parts=tuple(changed), faults=tuple(faults))


def _without_calculation(root: Element) -> bytes:
    for settings in root.findall("{*}calcPr"):
        settings.attrib.pop("fullCalcOnLoad", "")
        if not settings.attrib:
            drop(settings)
    return canonical(root)


def _sheet_faults(old: Element, new: Element, sheet: str, written: Mapping[tuple[int, int], Content]) -> Iterator[str]:
    answered = {row for (row, _), content in written.items() if isinstance(content, str)}
    (old_rows, old_cells), (new_rows, new_cells) = _taken_apart(old, answered), _taken_apart(new, answered)
    if canonical(old) != canonical(new) or any(new_rows.get(row) != look for row, look in old_rows.items()):
        yield f"the layout or the rules of “{sheet}” were changed"
    for place in sorted(old_cells.keys() | new_cells.keys() | written.keys()):
        was, cell = old_cells.get(place), new_cells.get(place)
        if cell is None or (was is not None and _frame(was) != _frame(cell)):
            yield f"{Spot(sheet, *place)} lost its style or its formula"
        elif place in written:
            if _content(cell) != _as_stored(written[place]):
                yield f"{Spot(sheet, *place)} does not hold its answer"
        elif was is None or _was_altered(was, cell):
            yield f"{Spot(sheet, *place)} was changed"


def _as_stored(content: Content) -> Content:
    return float(f"{content:.15g}") if isinstance(content, float) else content


def _was_altered(was: Element, cell: Element) -> bool:
    """A formula may have a new result."""
    return was.find("{*}f") is None and (was.get("t"), _content(was)) != (cell.get("t"), _content(cell))


def _taken_apart(root: Element, answered: set[int]) -> tuple[dict[int, object], dict[tuple[int, int], Element]]:
    """A sheet's rows and cells, which leaves it with all else. The rows with answers may have any height."""
    rows = dict(numbered_rows(root))
    cells = {(number, column): cell for number, row in rows.items() for column, cell in numbered_cells(row)}
    for number, row in rows.items():
        drop(row)
        for name in ("spans", *(HEIGHT if number in answered else ())):
            row.attrib.pop(name, "")
    return {number: row.items() for number, row in rows.items()}, cells


def _frame(cell: Element) -> tuple[str | None, object]:
    formula = next(cell.iterchildren("{*}f"), None)
    return cell.get("s"), None if formula is None else (formula.text, formula.items())


def _content(cell: Element) -> Content:
    text = "".join(part.text or "" for part in cell.iter("{*}t", "{*}v"))
    if cell.get("t", "n") == "n":
        return float(text) if text else None
    return _ESCAPE.sub(lambda code: chr(int(code[1], 16)), text)


def _body_faults(old: Element, new: Element, written: Collection[int], answers: Sequence[str]) -> Iterator[str]:
    paragraphs = list(old.iter(f"{W}p"))
    for at in written:
        let_rows_grow(paragraphs[at])
    touched = {outer for at in written for outer in (paragraphs[at], *paragraphs[at].iterancestors(f"{W}p"))}
    kept = [(canonical(p), text_of(p)) for p in reversed(paragraphs) if p not in touched]
    fresh = []
    for paragraph in new.iter(f"{W}p"):
        if kept and canonical(paragraph) == kept[-1][0]:
            kept.pop()
        else:
            fresh.append(text_of(paragraph))
    if kept:
        yield f"the buyer's paragraph “{kept[-1][1][:60]}” was changed"
    text = "".join("".join(fresh).split())
    yield from (f"“{a[:40]}” is missing" for a in answers if "".join(as_in_word(a).split()) not in text)
    fields = [[len(root.findall(f".//{W}{tag}")) for tag in ("ffData", "sdt", "sectPr")] for root in (old, new)]
    if fields[0] != fields[1] or _without_paragraphs(old) != _without_paragraphs(new):
        yield "a table, a field or a section was changed"


def _without_paragraphs(root: Element) -> bytes:
    for element in list(root.iter(f"{W}p", f"{W}sdtPr")):
        drop(element)
    return canonical(root)
