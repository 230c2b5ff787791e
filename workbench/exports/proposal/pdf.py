"""The proposal as a PDF. Typst sets it, and takes every word as data."""

import json
import re
from datetime import UTC, date, datetime, time
from functools import cache, lru_cache, partial
from typing import TYPE_CHECKING, Any

from workbench.errors import BadInput
from workbench.exports.legible import legible
from workbench.exports.proposal import layout
from workbench.exports.proposal.content import Block, Brand, PageSize, Paragraph, Proposal, Span
from workbench.exports.proposal.parts import Given, Pages, in_parts
from workbench.phrases import shorten
from workbench.resources import DATA
from workbench.values import Frozen

if TYPE_CHECKING:
    import typst

FONTS = ("Arial", "Liberation Sans", "Arimo")  # their letters have the same widths
SPARE = 30  # points left at the foot of each page, so that the same page also fits in Word
TALL = 28  # lines; a longer paragraph or cell may run over a page
MOST_AT_ONCE = 5_000  # paragraphs and table rows; typesetting takes 0.1 GB for each thousand
_STAND_IN = "DejaVu Sans"
# Free fonts with the same widths as Word's usual ones.
_TWINS = {"Times New Roman": "Liberation Serif", "Calibri": "Carlito", "Cambria": "Caladea", "Georgia": "Gelasio"}
_SOURCE = DATA / "documents" / "proposal.typ"


class MissingFont(BadInput):
    """No font on this machine has a character, so a PDF would show an empty box."""


class Typeset(Frozen):
    data: bytes
    spans: dict[str, Span]  # by section
    pages: tuple[Span, ...]  # of each piece
    portable: bool  # a word processor can break its pages in the same places


def proposal_pdf(proposal: Proposal) -> bytes:
    """The same proposal and fonts always give the same bytes. Raises `MissingFont` rather than print an empty box."""
    return _typeset(proposal).data


def page_spans(proposal: Proposal) -> dict[str, Span]:
    """The pages of the PDF that each section stands on, by the section's key."""
    return _typeset(proposal).spans


def portable_pages(proposal: Proposal) -> tuple[Span, ...] | None:
    """The pages of each piece, if the Word file can be given the same pages, and that is worth typesetting it."""
    if _is_long(proposal):
        return None
    try:
        typeset = _typeset(proposal)
    except MissingFont:  # Word finds its own fonts, and `proposal_pdf` reports this
        return None
    return typeset.pages if typeset.portable else None


def _is_long(proposal: Proposal) -> bool:
    return sum(1 for chapter in proposal.sections for _ in layout.pieces(chapter.blocks)) > MOST_AT_ONCE


@lru_cache(maxsize=4)
def _typeset(proposal: Proposal) -> Typeset:
    laid = layout.laid_out(proposal)
    given, compiled = _data(proposal, laid.blocks), partial(_compiled, day=proposal.date)
    data, starts, ends = in_parts(given, compiled) if _is_long(proposal) else compiled(given)
    pages, pieces = [Span(first=page, last=page) for page in starts], list(layout.pieces(laid.blocks))
    portable = not set(FONTS).isdisjoint(_fonts().families())
    for at, page, depth in ends:
        pages[at] = Span(first=pages[at].first, last=page)
        # A word processor fits a few more lines on a page, so a short overrun might not turn the page there.
        overruns_safely = isinstance(pieces[at], Paragraph) and pages[at].pages == 2 and depth > 3 * SPARE
        portable &= pages[at].pages == 1 or overruns_safely
    spans = {key: Span(first=pages[held[0]].first, last=pages[held[-1]].last) for key, held in laid.sections.items()}
    return Typeset(data=data, spans=spans, pages=pages, portable=portable)


def _compiled(given: Given, day: date) -> Pages:
    import typst

    text = json.dumps(given, ensure_ascii=False)
    compiler = typst.Compiler(_SOURCE, root=_SOURCE.parent, font_paths=_fonts(), sys_inputs={"proposal": text})
    moment = datetime.combine(day, time(), UTC)
    try:
        # The archival standard forbids a character that no font has, so Typst reports it.
        data = compiler.compile(pdf_standards="a-2b", timestamp=moment, pdf_tags="part" not in given)
    except typst.TypstError as error:
        if "could not be displayed" not in error.message:
            raise
        raise _missing_font(error.message, text) from error
    assert isinstance(data, bytes)
    found = json.loads(compiler.query("<pages>", field="value", one=True))
    return Pages(data, found["starts"], found["ends"])


@cache
def _fonts() -> "typst.Fonts":
    import typst

    # Typst's own fonts are a last resort: its maths font has some Indian letters, but cannot join them into words.
    installed = typst.Fonts(include_embedded_fonts=False)
    return typst.Fonts() if {*FONTS, _STAND_IN}.isdisjoint(installed.families()) else installed


def _missing_font(message: str, everything: str) -> MissingFont:
    named = re.search(r'"(?:\\u\{(\w+)\}|(.))', message)
    character = "" if named is None else named[2] or chr(int(named[1], 16))
    around = re.search(f'[^"]{{0,40}}{re.escape(character)}[^"]{{0,20}}', everything) if character else None
    what = f"U+{ord(character):04X}, in “{around[0]}”" if around else "one of the characters"
    return MissingFont(
        f"No font on this machine has {what}, so the PDF would show an empty box.\n"
        "Install a font for that script, such as one of the Noto family, and restart. The Word file needs none."
    )


def _data(proposal: Proposal, blocks: list[Block]) -> Given:
    styles = layout.measures(proposal.rules.smallest_type)
    brand = proposal.brand if proposal.brand and not proposal.anonymous else Brand(accent=layout.ACCENT)
    styles |= {name: one._replace(colour=brand.accent) for name, one in styles.items() if one.colour == layout.ACCENT}
    colours = {name: getattr(layout, name.upper()) for name in ("grey", "tint", "rule", "red")}
    margins = brand.margins or (layout.MARGIN,) * 4
    return {
        "cover": {name: legible(text) for name, text in proposal.particulars.items()},
        "cover_lines": [line.model_dump() for line in brand.cover],
        "mark": legible(proposal.mark),
        "head": shorten(brand.header, 160),
        "foot": shorten(brand.footer, 160) or legible(layout.running_foot(proposal)),
        "page": proposal.rules.size.points if proposal.rules.size else brand.page or PageSize.A4.points,
        "margins": dict(zip(("top", "right", "bottom", "left"), margins, strict=True)),
        "spare": SPARE,
        "padding": layout.CELL_PADDING,
        "fonts": _installed(brand.font),
        "heading_fonts": _installed(brand.heading_font),
        "colours": colours | {"accent": brand.accent},
        "logo": list(brand.logo),
        "styles": {name: one._asdict() | {"line": one.line} for name, one in styles.items()},
        "blocks": _blocks(blocks, styles),
    }


def _installed(first: str) -> list[str]:
    """The firm's font or its twin, if this machine has either, and then the house ones."""
    wanted = (first, _TWINS.get(first), *FONTS, _STAND_IN, "Libertinus Serif")
    return [font for font in wanted if font in _fonts().families()]


def _blocks(blocks: list[Block], styles: dict[str, layout.Measures]) -> list[dict[str, Any]]:
    found: list[dict[str, Any]] = []
    at, size = 0, styles[layout.CELL].size
    for block in blocks:
        if isinstance(block, Paragraph):
            shape = {"style": block.style, "to": block.page_of, "new_page": block.new_page, "leads_in": block.leads_in}
            style = styles[block.style]
            label = {"label": legible(block.label), "overhangs": style.overhangs(block.label)}
            found.append(shape | label | {"at": at, "text": _text(block.text, 1 - style.indent / 450, style.size)})
            at += 1
            continue
        shares = [column.share / sum(one.share for one in block.columns) for column in block.columns]
        columns = [
            {"heading": _text(column.heading, share, size), "share": share, "figures": column.figures}
            for column, share in zip(block.columns, shares, strict=True)
        ]
        lines = [
            {"total": line.total, "cells": [_text(*cell, size) for cell in zip(line.cells, shares, strict=True)]}
            for line in block.lines
        ]
        found.append({"at": at, "columns": columns, "lines": lines})
        at += len(lines)
    return found


def _text(text: str, share: float, size: float) -> str | dict[str, Any]:
    """A plain string, unless it needs special care in a column that has this share of the page's width."""
    text = legible(text).replace("\t", " ")
    letters = max(int((450 * share - 10) / (0.55 * size)), 2)  # on a line
    length = len(text.encode()) + sum(map(str.isupper, text)) / 2  # capitals and other scripts take more room
    care = {
        "rtl": layout.is_right_to_left(text),
        "tall": length > TALL * letters,
        "wide": len(text) > letters and max(map(len, text.split()), default=0) > letters,
    }
    return {"text": text, "letters": letters} | care if any(care.values()) else text
