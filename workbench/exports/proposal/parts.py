"""Typeset a very long proposal a part at a time, so that memory does not grow with its length."""

from collections.abc import Callable, Iterator, Sequence
from io import BytesIO
from itertools import chain, takewhile
from typing import Any, NamedTuple

from workbench.exports.proposal.content import Style

PIECES_A_PART = 500  # a part then ends at the next heading, or at twice as many

Given = dict[str, Any]  # what data/documents/proposal.typ reads


class Pages(NamedTuple):
    data: bytes
    starts: list[int]  # the first page of each piece
    ends: list[tuple[int, int, float]]  # of each tall piece: which it is, its last page, and how far down that it ends


def in_parts(given: Given, compiled: Callable[[Given], Pages]) -> Pages:
    """The contents are set twice: first to count their own pages, and last with everyone else's."""
    heading, *rest = given["blocks"]
    contents = [heading, *takewhile(lambda block: block.get("style") in (Style.CONTENTS, Style.SUBCONTENTS), rest)]

    def part(blocks: list[Given], first: int, starts: Sequence[int]) -> Pages:
        numbers = {str(to): starts[to] for block in blocks if (to := block.get("to")) is not None and to < len(starts)}
        return compiled(given | {"blocks": blocks, "part": {"first": first, "numbers": numbers, "whole": False}})

    parts = [part(contents, 1, [0] * (contents[-1]["to"] + 1))]
    starts = list(parts[0].starts)
    for blocks in _parted(given["blocks"][len(contents) :]):
        last = max([starts[-1], *(page for _, page, _ in parts[-1].ends)])
        parts.append(part(blocks, last + 1, starts))
        starts += parts[-1].starts
    parts[0] = part(contents, 1, starts)
    return Pages(_joined([one.data for one in parts]), starts, [end for one in parts for end in one.ends])


def _parted(blocks: Sequence[Given]) -> Iterator[list[Given]]:
    part: list[Given] = []
    for block in chain.from_iterable(map(_shortened, blocks)):
        pieces = block["at"] - part[0]["at"] if part else 0
        if pieces >= PIECES_A_PART * (1 if block.get("style") in (Style.HEADING, Style.SUBHEADING) else 2):
            yield part
            part = []
        part.append(block)
    yield part


def _shortened(block: Given) -> Iterator[Given]:
    """A table that is longer than a part becomes several."""
    if "lines" not in block:
        yield block
    for start in range(0, len(block.get("lines", ())), PIECES_A_PART):
        yield block | {"at": block["at"] + start, "lines": block["lines"][start : start + PIECES_A_PART]}


def _joined(files: Sequence[bytes]) -> bytes:
    import pypdfium2 as pdfium

    from workbench.documents.pdf.opening import PDFIUM

    whole = BytesIO()
    with PDFIUM, pdfium.PdfDocument.new() as joined:
        for data in files:
            with pdfium.PdfDocument(data) as part:
                joined.import_pages(part)
        joined.save(whole)
    return whole.getvalue()
