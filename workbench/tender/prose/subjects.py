"""Find where the subject of a verb stands among the words before it."""

from workbench.tender.prose.cues import word_class
from workbench.tender.prose.verbs import PUNCTUATION, is_adverb


def subject_span(words: list[str], start: int, verb: int, later: bool) -> tuple[int, int, bool]:
    """Where the subject of a verb stands, and whether its clause hangs on another."""
    pieces = _pieces(words, start, verb)
    if later:  # the first piece finishes the clause before, unless this clause opens inside it
        first, last = pieces[0]
        joints = word_class("conjunction", "relative", "subordinator")
        joint = next((at for at in range(last - 1, first - 1, -1) if words[at] in joints), None)
        if len(pieces) > 1:
            pieces = pieces[1:]
        elif joint is not None and last - joint <= 6:
            pieces = [(joint, last)]
        else:
            return verb, verb, False

    hanging = word_class("subordinator", "relative")
    openers = word_class("subordinator", "relative", "preposition") | {"should"}
    pieces = [piece for piece in pieces[:-1] if not _is_aside(words[piece[0]])] + pieces[-1:]
    pieces = [(_past(words, first, last, word_class("conjunction", "adverb")), last) for first, last in pieces]
    mains = [(first, last) for first, last in pieces if first < last and words[first] not in openers]
    if mains:
        # After a list, the subject is the piece next to the verb; before an aside, it is the first piece.
        first, last = mains[-1] if later or words[mains[-1][0]] in word_class("determiner") else mains[0]
        end = phrase_end(words, first, last)
        return first, end, last == verb and any(word in hanging for word in words[end:last][-3:])

    first, last = pieces[-1]
    if first == last:
        return verb, verb, False
    subordinate = words[first] in hanging and not (later and words[first] == "that" and last - first > 1)
    articles = [at for at in range(first + 1, last) if words[at] in word_class("determiner")]
    first = articles[-1] if articles and not subordinate else first + 1
    return first, phrase_end(words, first, last), subordinate


def _is_aside(first_word: str) -> bool:
    """Such as "not the Supplier" or "valued at ten million", between commas."""
    return first_word == "not" or first_word.endswith("ed")


def _pieces(words: list[str], start: int, end: int) -> list[tuple[int, int]]:
    """The stretches between commas, since the last colon or semicolon."""
    pieces: list[tuple[int, int]] = []
    for at in range(start, end):
        if words[at] in PUNCTUATION:
            pieces = [*pieces, (start, at)] if words[at] == "," else [(start, start)]
            start = at + 1
    return [*pieces, (start, end)]


def phrase_end(words: list[str], start: int, end: int) -> int:
    """A noun phrase ends at its head, before whatever qualifies it."""
    stops = word_class("preposition", "relative", "subordinator", "participle")
    for at in range(start + 1, end):
        word = words[at]
        if words[at - 1] == "s" or (words[at - 1] in word_class("determiner") and word not in ("of", "that", "who")):
            continue
        if word in stops or word in PUNCTUATION or is_adverb(word) or (at + 1 < end and _qualifies(words, at)):
            return at
    return end


def _qualifies(words: list[str], at: int) -> bool:
    """A participle after its noun, as in "bids containing prices"; not "the Case Tracking System"."""
    after_noun = words[at - 1].endswith("s") or words[at - 1] in word_class("bidder", "bid", "people")
    before_phrase = words[at + 1] in word_class("preposition", "determiner", "adverb")
    return words[at].endswith(("ed", "ing")) and (after_noun or before_phrase)


def _past(words: list[str], at: int, end: int, skipped: frozenset[str]) -> int:
    while at < end and (words[at] in skipped or is_adverb(words[at])):
        at += 1
    return at
