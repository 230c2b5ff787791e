"""Turning the buyer's questions and the library's passages into sentences that the firm could say."""

import re
from collections.abc import Iterator
from functools import cache

from workbench.language.sentences import sentences
from workbench.language.vocabulary import entries, section, word_set

SHORTEST, LONGEST = 5, 48  # words in a sentence worth using
_LABEL = re.compile(r"^(?:[•*–-] |\(?\w{1,2}[.)] |\d+(?:\.\d+)+ )")
_NOT_PROSE = re.compile(r"[|\[\]{}<>_\t]|https?:|www\.|@|\.\.\.|…|^[^:]{1,40}(?::| [-–]) |\?")


def direct_answer(question: str) -> str:
    """Turns “How will you train our staff?” into “We will train your staff”. Empty where that is not safe."""
    patterns, question = _patterns(), question[:1_000]
    asked = patterns["how"].search(question) or patterns["what"].match(question)
    if not asked or patterns["conditional"].search(question[: asked.start()]):
        return ""
    words = patterns["tail"].split(question[asked.end() :])[0].rstrip(" .?;:,")
    if asked.re is patterns["what"]:
        words = f"{asked['verb']} {asked['thing']} {words}".strip()
    if named := patterns["described"].match(question[: asked.start()]):  # "Describe your plan and how you will run it"
        words = re.sub(r"\b(?:it|them)\b", lambda _: named[1], words, count=1)
    if not 2 <= len(words.split()) <= LONGEST or patterns["unturned"].search(words):
        return ""
    return f"We will {_turned(words, third_person='you' not in asked[0].lower())}"


def _turned(words: str, *, third_person: bool) -> str:
    swaps = entries("pronouns", "writing") | ({"their": "our", "its": "our"} if third_person else {})
    words = re.sub(r"\byou(?= (?:will|would|can|have|are|do|use|hold)\b)", "\0", words)
    return re.sub(r"\b[a-z]+\b", lambda word: swaps.get(word[0], word[0]), words).replace("\0", "we")


def whole_sentences(passage: str) -> Iterator[str]:
    """Those that can stand alone: no heading, table row, list fragment or pointer to the rest of the document."""
    patterns = _patterns()
    for line in passage.splitlines():
        line = _LABEL.sub("", line.strip())
        for start, end in sentences(line):
            text = line[start:end]
            shaped = text[0].isupper() and text.endswith(".") and SHORTEST <= len(text.split()) <= LONGEST
            balanced = text.count("(") == text.count(")")
            stray = _NOT_PROSE.search(text) or patterns["pointing"].search(text)
            if shaped and balanced and not stray and patterns["finite"].search(text) and not _is_an_order(text):
                yield text


def leans_on_the_last(sentence: str) -> bool:
    return bool(_patterns()["leaning"].match(sentence))


def dangles(promise: str) -> bool:
    """It points back to something in its own section, so it cannot be said in another."""
    return bool(_patterns()["dangling"].search(promise))


def as_a_statement(sentence: str) -> str:
    """A policy's order to staff, "Lock all cabinets.", would read as an order to the buyer."""
    is_an_order = _patterns()["plain_order"].match(sentence) and _is_an_order(sentence)
    return f"Our procedure is to {sentence[0].lower()}{sentence[1:]}" if is_an_order else sentence


def wins_no_marks(sentence: str) -> bool:
    """It admits a lack, says only what might happen, or promises just to write something in the bid."""
    return bool(_patterns()["lacking"].search(sentence) or _patterns()["weak"].search(sentence))


def speaks_of_us(sentence: str, firm: str) -> bool:
    return bool(re.search(r"\b(?:[Ww]e|[Oo]ur|us)\b", sentence) or (firm and re.search(_names_of(firm), sentence)))


def tells_of_the_past(sentence: str) -> bool:
    return bool(_patterns()["past"].match(sentence))


def _is_an_order(sentence: str) -> bool:
    return bool(_patterns()["order"].match(sentence))


def in_our_voice(sentence: str, firm: str) -> str:
    """Turns "Acme Ltd holds" into "We hold". Where a second verb would have to change too, it is left alone."""
    sentence = _patterns()["this_document"].sub(lambda this: "our" if this.start() else "Our", sentence)
    if not firm:
        return sentence
    name = _names_of(firm)
    sentence = re.sub(rf"^The ((?:[a-z-]+ ){{1,4}})of {name} (?![A-Z])", r"Our \1", sentence)
    ours = re.sub(rf"(?:\b[Tt]he )?{name}['’]s\b", lambda own: "our" if own.start() else "Our", sentence)
    ours = re.sub(rf"\b(?:[Tt]he|[Oo]ur|(all)) {name} (?=[A-Za-z])(?!is |has |of )", _our, ours)
    ours = re.sub(rf"\b(by|to|with|from) {name}(?=[,;]| and (?![A-Z])|\.$)", r"\1 us", ours)
    subject = re.match(rf"([^,]{{1,60}}, )?{name} ((?:\w+ly |also )?)(\w+)(.*)", ours)
    if subject and (verb := _plural(subject[3])) and not _patterns()["second_verb"].search(subject[4]):
        return f"{subject[1] + 'we' if subject[1] else 'We'} {subject[2]}{verb}{subject[4]}"
    return ours


def _our(named: re.Match[str]) -> str:
    return "all our " if named[1] else "our " if named.start() else "Our "


@cache
def _names_of(firm: str) -> str:
    words = firm.replace(",", "").split()
    while words[1:] and words[-1].lower().rstrip(".") in word_set("names", "legal_forms"):
        words.pop()
    spellings = dict.fromkeys([firm, " ".join(words), *([words[0]] if len(words[0]) > 4 else [])])
    return rf"\b(?:{'|'.join(map(re.escape, spellings))})"


def _plural(verb: str) -> str:
    if irregular := entries("plurals", "writing").get(verb):
        return irregular
    if not verb.islower():
        return ""
    if verb.endswith("ed"):
        return verb
    if verb.removesuffix("s") in word_set("prose", "orders", "writing") and verb.endswith("s"):
        return verb[:-1]
    stem = re.sub(r"ies$", "y", verb) if verb.endswith("ies") else verb.removesuffix("es")
    return stem if stem != verb and stem in word_set("prose", "orders", "writing") else ""


@cache
def _patterns() -> dict[str, re.Pattern[str]]:
    words = {name: f"(?:{'|'.join(listed)})" for name, listed in section("prose", "writing").items()}
    party = rf"(?:you|they|it|your \w+|the (?:\w+ )?{words['bidders']})"
    verbs = rf"{words['orders']}(?:s|es|d|ed)?"
    sources = {
        "how": (
            rf"\bhow (?:(?:do |does |would )?{party} (?:would )?(?:plan|propose|intend)s? to"
            rf"|(?:will|would) {party}|{party} (?:will|would)) "
        ),
        "what": rf"what (?P<thing>[^?]{{3,80}}?) (?:will|would) {party} (?P<verb>{words['gives']})\b ?",
        "described": r"\w+(?: out)? (your [\w -]{3,40}?),? and $",
        "lacking": rf"\b{words['lacking']}\b",
        "this_document": rf"\bthis(?=(?: [\w-]+){{0,3}} {words['documents']}\b)",
        "past": rf"we (?:have |also )?(?:\w+ed|{words['did']})\b",
        "conditional": r"\b(?:if|where|should)\b",
        "tail": (
            r",? (?:and (?:how|what|who|why|describe|explain|provide details)|(?:whilst |while )?including)\b"
            r"|[?;:]|\.(?: |$)| \("
        ),
        "unturned": rf"\b(?:{words['bidders']}s?|they|it|them|th(?:is|ese)$|how|please)\b|\ws\b.* their\b",
        "pointing": rf"\b{words['pointing']}\b",
        "leaning": rf"{words['leaning']}\b",
        "dangling": rf"\b{words['dangling']}\b",
        "plain_order": rf"\w+ly {words['orders']} |{words['orders']} (?:the|an?|all|any|each|every|that) ",
        "finite": (
            rf" {words['auxiliaries']}\b|^(?:\w+ ){{1,3}}\w+ed (?!by)"
            rf"|\b(?!{words['before_nouns']} )[\w-]+ {verbs}\b"
        ),
        "order": (
            rf"(?:(?:if|when|where|once|before|after) [^,]+, |(?!\w*(?:hour|dai|week|month|quarter|year)ly)\w+ly )?"
            rf"{words['orders']} (?!to |of |and |(?:(?!that |the |all |an? )[\w-]+ ){{0,2}}(?:is|are|must|shall|will) )"
        ),
        "weak": rf"\b{words['weak']}\b",
        "second_verb": rf"\b(?:and|but|or) (?:\w+ly )?(?:is|has|was|does|{words['orders']}e?s)\b|\b(?:its|itself|it)\b",
    }
    return {name: re.compile(source, re.IGNORECASE) for name, source in sources.items()}
