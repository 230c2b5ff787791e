"""Page, word, character and file size limits, and limits that disagree."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from workbench.language.numerals import number_words
from workbench.phrases import shorten
from workbench.tender.brief.conflicts import conflict_item
from workbench.tender.brief.items import BriefItem, Limit, Topic, Unit
from workbench.tender.brief.passages import Passage, cues_of, question_name, telling_words

_NUMBER = rf"(?<![\w.,-])(?P<number>\d{{1,3}}(?:[, ]\d{{3}})+|\d{{1,6}}(?:\.\d)?|{'|'.join(number_words())})"
_UNIT = r"(?P<unit>pages?|sides?|words?|characters?|[MG]B|megabytes?|gigabytes?)\b"
_COUNT = re.compile(
    rf"{_NUMBER}\)?(?: \(\w{{1,12}}\))?[ -]?"
    rf"(?:(?:A4|single|double|sided|spaced|typed|printed|total)[ ,-]{{1,2}}){{0,4}}{_UNIT}",
    re.IGNORECASE,
)
_UNIT_FIRST = re.compile(
    rf"(?:max(?:imum|\.)? (?:number of )?|(?=\w+ (?:limit|count))){_UNIT}"
    rf"(?: limit| count)?(?: of| is)?[ :=–-]{{1,3}}{_NUMBER}\b",
    re.IGNORECASE,
)
_VERB = re.compile(
    r",? \(?(?:must|shall|should|may|can|cannot|is|are|will|of (?:no|not|up|a max)|not to exceed|limited"
    r"|excluding)\b| \(|:| [–—-] ",
    re.IGNORECASE,
)
_SCOPE = re.compile(r"(?: max(?:imum)?)? (each|(?:per|for(?! this))(?: [\w-]{1,20}){1,3})(?=[,;.)]|$)")
# "Word limit: 300 words" names no part, and the limits of two questions are not one limit given twice.
_NAMES_THE_LIMIT = re.compile(r"(?i)(?:(?:word|page|character|answer|response) ){0,2}(?:limit|length|count|allowance)")
_ARTICLE = re.compile(r"\b(?:the|an?|your|each)\s", re.IGNORECASE)
_COLUMNS = {"page_limit": Unit.PAGES, "word_limit": Unit.WORDS, "character_limit": Unit.CHARACTERS}
_UNITS = {"p": Unit.PAGES, "s": Unit.PAGES, "w": Unit.WORDS, "c": Unit.CHARACTERS}
_REACH = 45


class Stated(NamedTuple):
    subject: str  # empty where the sentence does not name what is limited
    limit: Limit
    passage: Passage
    scope: str = ""  # such as "per person", where the limit is not on the whole

    def __str__(self) -> str:
        unit = self.limit.unit.removesuffix("s") if self.limit.most == 1 else self.limit.unit
        return f"{self.limit.most:,g} {unit} {self.scope}".strip()


def limit_items(passages: Sequence[Passage]) -> Iterator[BriefItem]:
    groups: dict[object, list[Stated]] = defaultdict(list)
    for passage in passages:
        for stated in [*_in_column(passage), *_in_sentence(passage)]:
            # Two answers may each have a limit of their own; one named part may not have two.
            name = telling_words(stated.subject) or (question_name(passage), stated.limit.most)
            groups[name, stated.limit.unit, stated.scope].append(stated)
    named = [(telling_words(group[0].subject), group[0].limit) for group in groups.values() if group[0].subject][:50]
    for group in groups.values():
        first = group[0]
        label = first.subject or question_name(first.passage) or "Limit"
        words = telling_words(label)
        if not first.subject and words and any(words <= other and first.limit == limit for other, limit in named):
            continue  # the section repeats what the table of limits says
        figures = {stated.limit: stated for stated in reversed(group)}
        lowest = figures[min(figures, key=lambda limit: limit.most)]
        sources = tuple(stated.passage.source() for stated in group if stated.limit == lowest.limit)[:3]
        yield BriefItem(topic=Topic.LIMIT, label=label, value=str(lowest), limit=lowest.limit, sources=sources)
        if len(figures) > 1:
            sides = [(str(stated), stated.passage.source()) for stated in reversed(figures.values())]
            yield conflict_item(f"Limit on {label}", f"The limit on “{label}”", sides)


def limits_in(text: str) -> Iterator[Limit]:
    """The limits that a few words of a form set, such as "(max 200 words)" or "Word limit: 500"."""
    for count in list(_COUNT.finditer(text)) or _UNIT_FIRST.finditer(text):
        bracketed = text[: count.start()].endswith("(") and text[count.end() :].startswith(")")
        near = cues_of(text[max(0, count.start() - _REACH) : count.end() + 15])
        if (bracketed or near & {"ceiling", *_COLUMNS}) and (limit := _limit(count["number"], count["unit"])).most:
            yield limit


def _limit(number: str, unit: str) -> Limit:
    most = number_words().get(number.lower(), 0) if number.isalpha() else float(re.sub("[, ]", "", number))
    initial = unit[0].lower()
    return Limit(most=most * 1000 if initial == "g" else most, unit=_UNITS.get(initial, Unit.MEGABYTES))


def _in_column(passage: Passage) -> Iterator[Stated]:
    """A bare number under a header such as "Page limit", or beside such a label."""
    row = passage.row
    if row and passage.column and len(passage.text) < 20 and (number := re.match(_NUMBER, passage.text)):
        name = next((text for text in row.texts.values() if len(text) > 3), "")
        header = row.header.texts.get(passage.column, "") if row.header else ""
        for label, subject in ((header, name), (row.texts.get(passage.column - 1, ""), "")):
            for cue in cues_of(label if len(label) < 50 else "") & _COLUMNS.keys():
                yield Stated(shorten(subject, 90), _limit(number["number"], _COLUMNS[cue]), passage)


def _in_sentence(passage: Passage) -> Iterator[Stated]:
    text = passage.text
    # A question may be about reports or complaints, and its limit is still on the answer.
    elsewhere = passage.cues & {"contractor", "example"} and not passage.opens_a_question
    if not passage.cues & {"ceiling", *_COLUMNS} or elsewhere:
        return
    start = 0
    for count in list(_COUNT.finditer(text)) or _UNIT_FIRST.finditer(text):
        limit = _limit(count["number"], count["unit"])
        size = limit.unit is Unit.MEGABYTES
        near = passage.cues if size else cues_of(text[max(0, count.start() - _REACH) : count.end() + 15])
        of_the_bid = "transfer" in passage.cues if size else "other_count" not in passage.cues
        if near & {"ceiling", *_COLUMNS} and of_the_bid and limit.most:
            subject = "" if count.re is _UNIT_FIRST else _subject(text[start : count.start()])
            scope = None if size else _SCOPE.match(text, count.end())
            yield Stated(_size_of(passage) if size else subject, limit, passage, scope[1] if scope else "")
        start = count.end()


def _size_of(passage: Passage) -> str:
    return "Email size" if re.search(r"\be-?mail", passage.text, re.IGNORECASE) else "File size"


def _subject(before: str) -> str:
    """The named part that the words before a limit speak of: "The cover letter must not exceed"."""
    before = before[-200:]
    verbs = list(_VERB.finditer(before))
    if not verbs:
        return ""
    attached = verbs[-1].group().strip(", ").lower().startswith("of ")  # "a staffing plan of no more than"
    phrase = before[: verbs[-1 if attached else 0].start()]
    if attached or "," in phrase:
        phrase = _ARTICLE.split(phrase)[-1]
    phrase = re.sub(r"^(?:the|an?|your|and|those) ", "", phrase.strip(" ,;"), flags=re.IGNORECASE)
    vague = re.match(
        r"(?i)(?:this|these|it|each|you|please|all|any|there|max\w*|for|if|provide|describe|submit|include|explain)\b",
        phrase,
    ) or not telling_words(phrase)
    if vague or _NAMES_THE_LIMIT.fullmatch(phrase) or len(phrase.split()) > 6:
        return ""
    return phrase[:1].upper() + phrase[1:]
