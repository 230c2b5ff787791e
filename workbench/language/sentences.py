"""Split text into sentences, as character spans."""

import re

import sentencex

from workbench.language.numerals import number_words

# Stops that the library takes for a sentence's end, and that in tenders seldom are: "5 p.m. GMT", "Sl. No. 4".
_SHORTENED = re.compile(r"(?:\b(?:[a-z]\.[a-z]|ann|approx|cl|govt|incl|max|min|para|pvt|ref|rs|sec|sl|viz))\.\Z", re.I)
_LABEL = re.compile(r"\(?(?:\d{1,3}(?:\.\d{1,3})*|[A-Za-z]|[ivx]{1,4})\.")
_WORD_AND_FIGURE = re.compile(r"\b([A-Za-z]{3,9})\s\(\d{1,4}\)")
_SQUARE = str.maketrans("()", "[]")
_OPENER = re.compile(r"(?:A|All|An|Any|Each|If|It|Late|No|Please|The|There|These|This|We|You|[A-Z][a-z]+s)\s")


def sentences(text: str) -> list[tuple[int, int]]:
    """The start and end of each sentence, without the space around it."""
    spans: list[tuple[int, int]] = []
    for found in sentencex.get_sentence_boundaries("en", _WORD_AND_FIGURE.sub(_unlisted, text)):
        piece = text[found["start_index"] : found["end_index"]]
        start = found["end_index"] - len(piece.lstrip())
        end = found["start_index"] + len(piece.rstrip())
        if start >= end:
            continue
        if spans and _runs_on(text, *spans[-1], start):
            start = spans.pop()[0]
        spans.append((start, end))
    return spans


def _runs_on(text: str, start: int, end: int, following: int) -> bool:
    if text[following].islower() or text[following] in ",;:)§" or following == end:
        return True
    if _LABEL.fullmatch(text, start, end):
        return True
    return bool(_SHORTENED.search(text, max(start, end - 8), end)) and not _OPENER.match(text, following)


def _unlisted(found: re.Match[str]) -> str:
    """The library would take the figure in "thirty (30) Working Days" for the label of an item in a list."""
    word = found[1].lower()
    return found[0].translate(_SQUARE) if word in number_words() or word == "hundred" else found[0]
