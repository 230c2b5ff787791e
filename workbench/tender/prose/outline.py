"""Set each block in its document's outline: the headings over it, its clause number and what introduces it."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from workbench.documents.blocks import Block, BlockKind, Cell
from workbench.tender.prose.headings import (
    Heading,
    count_of,
    follows,
    is_caption,
    is_contents_line,
    is_heading,
    is_named,
    under_clause,
    under_heading,
)

_DOTTED = re.compile(r"\w+[.-]\w|\w+ \w")
_ROMAN = re.compile(r"[ivx]+", re.I)
_BULLET, _PLAIN, _CLAUSE = "•", "plain", "clause"
_DEEPEST = 12


class Setting(NamedTuple):
    headings: tuple[Heading, ...]  # outermost first
    ref: str
    parent: int | None  # the block that introduces this one


class _Level(NamedTuple):
    """An open level of numbering, and the last block seen at it."""

    block: int
    style: str
    number: str
    ref: str


def outline(blocks: Sequence[Block]) -> list[Setting]:
    """The setting of each block."""
    settings: list[Setting] = []
    trail: tuple[Heading, ...] = ()
    body, inside = _Lists(blocks), _Lists(blocks)
    cell: Cell | None = None
    for index, block in enumerate(blocks):
        if block.cell and block.cell != cell:
            inside = body.for_cell()
        cell = block.cell
        if is_contents_line(block):
            ref, parent = "", None
        elif is_heading(block):
            trail = under_heading(trail, index, block)
            ref, parent = body.add_heading(index, {heading.block for heading in trail}), None
        else:
            if not cell and body.is_clause(block):
                trail = under_clause(trail, index, block)
                body.keep_headings({heading.block for heading in trail})
            ref, parent = (inside if cell else body).add(index)
        settings.append(Setting(trail, ref, parent))
    return settings


class _Lists:
    """The numbered levels and lists that are open at a point of the text."""

    def __init__(self, blocks: Sequence[Block], base: Sequence[_Level] = ()) -> None:
        self._blocks = blocks
        self._base = list(base)  # headings, or all that is open around a table
        self._open: list[_Level] = []

    def for_cell(self) -> "_Lists":
        return _Lists(self._blocks, [*self._base, *self._open][-_DEEPEST:])

    def is_clause(self, block: Block) -> bool:
        """Whether a block bears a clause number, as against the number of an item in an open list."""
        count, style = count_of(block), self._style(block)
        if style == _CLAUSE or not count.isdecimal() or block.label.endswith(")"):
            return style == _CLAUSE
        outermost = next((level for level in self._open if level.number), None)
        inner = [level for level in self._open if level.style == style and level is not outermost]
        if any(follows(count, level.number) for level in inner) or (outermost and count == "1"):
            return False
        return (
            outermost is None or outermost.style == style or any(follows(count, level.number) for level in self._base)
        )

    def keep_headings(self, kept: set[int]) -> None:
        if any(level.block not in kept for level in self._base):
            self._base = [level for level in self._base if level.block in kept]
            self._open = []

    def add_heading(self, index: int, kept: set[int]) -> str:
        block = self._blocks[index]
        style = self._style(block)
        self._base = [level for level in self._base if level.block in kept and level.style != style]
        self._open = []
        if count_of(block):
            self._base.append(_Level(index, style, count_of(block), self._numbered(block, style)))
        return self._ref()

    def add(self, index: int) -> tuple[str, int | None]:
        """The clause number of the next block, and the block that introduces it."""
        block = self._blocks[index]
        style = self._style(block)
        if style == _PLAIN:
            return self._add_paragraph(index)
        if style == _CLAUSE:
            self._close_to_clause(count_of(block))
        else:
            self._close_to_sibling(block, style)
        parent = self._parent()
        ref = self._numbered(block, style) if count_of(block) else self._ref()
        self._open = [*self._open[-_DEEPEST:], _Level(index, style, count_of(block), ref)]
        return ref, parent

    def _add_paragraph(self, index: int) -> tuple[str, int | None]:
        if is_caption(self._blocks[index]):
            return self._ref(), None
        last = self._blocks[self._open[-1].block] if self._open else None
        if last and last.text.endswith(":") and not self._blocks[index].text.endswith(":"):
            style = "unmarked"  # a list whose items have no bullets
        elif last and self._open[-1].style == "unmarked" and not last.text.endswith("."):
            style = self._open.pop().style
        else:
            style = _PLAIN
            while self._open and not self._open[-1].number:
                self._open.pop()
        parent = self._parent() if style != _PLAIN or self._blocks[index].cell else None
        # After a list, the text goes back to the clause that introduced the list.
        resumed = style == _PLAIN and [level.style for level in self._open[-2:-1]] == [_PLAIN]
        ref = self._open[-2].ref if resumed else self._ref()
        self._open = [*self._open[-_DEEPEST:], _Level(index, style, "", ref)]
        return ref, parent

    def _close_to_clause(self, count: str) -> None:
        """Keep the clauses that this one is part of, and a paragraph that announces it."""
        kept = [
            at
            for at, level in enumerate(self._open)
            if level.number and count.startswith(level.number.removesuffix(".0") + ".")
        ]
        end = kept[-1] + 1 if kept else 0
        announced = self._open[end : end + 1]
        if announced and announced[0].style == _PLAIN and self._blocks[announced[0].block].text.endswith(":"):
            end += 1
        del self._open[end:]

    def _close_to_sibling(self, block: Block, style: str) -> None:
        same = [at for at, level in enumerate(self._open) if level.style == style]
        same = [at for at in same if follows(count_of(block), self._open[at].number)] or same
        if not same:
            return
        last = self._open[-1]
        starts = count_of(block) in ("1", "a", "A", "i", "I")
        if starts and last.number and self._blocks[last.block].text.endswith(":"):
            return
        fresh = last.style == _PLAIN and (starts or not count_of(block))
        del self._open[same[-1] :]
        if fresh:
            self._open.append(last._replace(ref=self._ref()))

    def _parent(self) -> int | None:
        levels = self._open or self._base
        if not levels or (not self._open and is_heading(self._blocks[levels[-1].block])):
            return None
        return levels[-1].block

    def _ref(self) -> str:
        levels = self._open or self._base
        return levels[-1].ref if levels else ""

    def _numbered(self, block: Block, style: str) -> str:
        """The whole number: "(b)" under "4.2" is "4.2(b)"."""
        outer = self._ref()
        return count_of(block) if style == _CLAUSE or not outer else f"{outer}({count_of(block)})"

    def _style(self, block: Block) -> str:
        count = count_of(block)
        if not count:
            return f"{block.label or _BULLET}{block.level}" if block.label or block.kind is BlockKind.ITEM else _PLAIN
        if _DOTTED.match(count) or is_named(block):
            return _CLAUSE
        if count.isdigit():
            return block.label.replace(count, "1")
        letters = block.label.replace(count, "a" if count.islower() else "A")
        before = chr(ord(count[0]) - 1)
        lettered = any(level.style == letters and level.number == before for level in [*self._base, *self._open])
        if _ROMAN.fullmatch(count) and not (len(count) == 1 and lettered):
            return block.label.replace(count, "i" if count.islower() else "I")
        return letters
