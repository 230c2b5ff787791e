"""The brief's dates: closing, questions, briefings and validity, and where the pack disagrees about them."""

import datetime
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from workbench.language.dates import DateMention, minutes_of
from workbench.phrases import long_date, shorten
from workbench.tender.brief.conflicts import conflict_item
from workbench.tender.brief.events import Dated
from workbench.tender.brief.items import BriefItem, Source, Topic
from workbench.tender.brief.labels import FIRM, Event, event_cues, event_named
from workbench.tender.brief.passages import Passage

NAMED = {Topic.CLOSING: "closing date", Topic.QUESTIONS: "deadline for questions", Topic.BRIEFING: "briefing date"}
_MOST_SOURCES = 4
_RELATIVE_WORDS = frozenset(["day", "days", "week", "weeks", "hours", "tba", "tbc", "tbd", "confirmed", "advised"])
_PERIOD = re.compile(
    r"\b(\d{1,3})\)?[ -]?(?:\([a-z -]{3,40}\) )?((?:calendar |working |business )?(?:day|month|week|year))",
    re.IGNORECASE,
)
_RELATIVE = re.compile(
    r"\b(?:days?|weeks?|hours)\)? (?:before|prior to|after|from|in advance of|of)\b|\bTB[ACD]\b|to be "
    r"(?:confirmed|advised)",
    re.IGNORECASE,
)


def when(mention: DateMention) -> str:
    date = long_date(mention.date) if mention.date else " or ".join(map(long_date, mention.readings))
    return f"{date}, {mention.time} {mention.zone}".strip(", ")


def by_support(events: Sequence[Dated], topic: Topic) -> list[list[Dated]]:
    """The statements of each date given for a topic: the best supported date first, and its fullest statement first."""
    groups: dict[object, list[Dated]] = defaultdict(list)
    for dated in events:
        if dated.event.topic is topic:
            groups[dated.mention.date or dated.mention.readings].append(dated)
    for group in groups.values():
        group.sort(key=lambda dated: (not dated.mention.time, not dated.mention.zone, -dated.event.score))
    return sorted(groups.values(), key=_support, reverse=True)


def _support(group: list[Dated]) -> tuple[bool, bool, bool, float]:
    scores = [dated.event.score for dated in group]
    in_timetable = any(dated.passage.row for dated in group)
    overrides = any(dated.event.score >= FIRM and dated.event.overrides for dated in group)
    stands = not any(dated.event.is_called("superseded") for dated in group)
    return overrides, max(scores) >= FIRM, stands, sum(scores) + in_timetable + 0.5 * bool(group[0].mention.time)


def deadline_items(
    topic: Topic,
    events: Sequence[Dated],
    passages: Sequence[Passage],
    amended: Sequence[Dated],
    doubtful: Sequence[Dated],
) -> Iterator[BriefItem]:
    """The closing date or the deadline for questions, then any conflict about it."""
    groups = by_support(events, topic)
    if not groups:
        yield from list(_undated(topic, passages)) or _uncertain(topic, doubtful)
        return
    best = groups[0]
    question = None
    if best[0].mention.ambiguous:
        question = f"Please confirm whether the {NAMED[topic]} is {when(best[0].mention)}."
    yield _dated_item(topic, topic.heading, when(best[0].mention), best, question)

    rivals = [dated for group in groups[1:] for dated in _firm(group)[:1]] + _other_times(best)
    if rivals and _firm(best):
        yield _conflict(topic.heading, [_firm(best)[0], *rivals], amended)
    for group in groups[1:]:
        if not _firm(group) and group[0].event.score >= FIRM:
            yield _dated_item(topic, shorten(group[0].event.label.strip(" :"), 80), when(group[0].mention), group)


def _firm(group: list[Dated]) -> list[Dated]:
    return [dated for dated in group if dated.event.score >= FIRM and "one_of_several" not in dated.event.cues]


def _other_times(group: list[Dated]) -> list[Dated]:
    """Statements of the same day with another hour, where a different zone cannot explain it."""
    timed = [dated for dated in _firm(group) if minutes_of(dated.mention.time) is not None]
    return [
        dated
        for dated in timed[1:]
        if minutes_of(dated.mention.time) != minutes_of(timed[0].mention.time)
        and dated.mention.zone[:1] in ("", timed[0].mention.zone[:1])
    ][:1]


def _dated_item(topic: Topic, label: str, value: str, group: list[Dated], question: str | None = None) -> BriefItem:
    sources = tuple(dict.fromkeys(dated.passage.source() for dated in group[:_MOST_SOURCES]))
    date = group[0].mention.date
    return BriefItem(topic=topic, label=label, value=value, date=date, sources=sources, question=question)


def _conflict(label: str, sides: list[Dated], amended: Sequence[Dated]) -> BriefItem:
    topic = sides[0].event.topic
    item = conflict_item(label, f"The {NAMED[topic]}", [(when(side.mention), side.passage.source()) for side in sides])
    settled = [dated for dated in amended if dated.event.topic is topic and dated.mention.date]
    if not settled:
        return item
    source = settled[-1].passage.source()
    value = f"{item.value}. {source.file} settles it: {when(settled[-1].mention)}"
    return item.model_copy(update={"value": value, "sources": (*item.sources, source), "question": None})


def _undated(topic: Topic, passages: Sequence[Passage]) -> Iterator[BriefItem]:
    """A deadline counted from another day, or left open: its words, and no date."""
    for passage in passages:
        if not _RELATIVE_WORDS.isdisjoint(passage.words) and (relative := _RELATIVE.search(passage.text)):
            label = passage.row.texts[min(passage.row.cells)] if passage.row and passage.column else ""
            event = event_named(f"{label} {passage.text[: relative.start()]}")
            if isinstance(event, Event) and event.topic is topic and "contractor" not in passage.cues:
                yield BriefItem(
                    topic=topic,
                    label=f"{topic.heading} (no date is stated)",
                    value=shorten(passage.text),
                    sources=(passage.source(),),
                    question=f"Please confirm the date and time of the {NAMED[topic]}.",
                )
                return


def _uncertain(topic: Topic, doubtful: Sequence[Dated]) -> Iterator[BriefItem]:
    """The passages that may give a deadline, and no date."""
    if likeliest := [dated for dated in doubtful if dated.event.topic is topic][:_MOST_SOURCES]:
        yield BriefItem(
            topic=topic,
            label=f"{topic.heading} (not certain: read the sources)",
            value="; ".join(f"{shorten(d.event.label, 120).strip(' :')}: {when(d.mention)}" for d in likeliest),
            sources=_sources([dated.passage for dated in likeliest]),
        )


def briefing_items(
    events: Sequence[Dated], passages: Sequence[Passage], amended: Sequence[Dated]
) -> Iterator[BriefItem]:
    """Each briefing or site visit, whether it is compulsory, and any conflict about its date."""
    rules = [passage for passage in passages if "briefing" in passage.cues]
    penalties = [passage for passage in rules if {"attends", "consequence"} <= passage.cues][:2]
    groups = by_support(events, Topic.BRIEFING)
    shown: dict[str, Dated] = {}
    for group in groups:
        kind = "Site visit" if any(_on_site(dated) for dated in group) else "Briefing"
        if kind in shown and _contradict(shown[kind], group[0]):
            yield _conflict(kind, [shown[kind], group[0]], amended)
            continue
        shown.setdefault(kind, group[0])
        attendance = _attendance([text for dated in group for text in _around(dated)])
        attendance = attendance or (_attendance([rule.text for rule in rules]) if len(groups) == 1 else "")
        item = _dated_item(Topic.BRIEFING, f"{attendance} {kind}".strip().capitalize(), when(group[0].mention), group)
        if attendance == "compulsory":
            value = " ".join([f"{item.value}.", *(shorten(passage.text) for passage in penalties)])
            item = item.model_copy(update={"value": value, "sources": item.sources + _sources(penalties)})
        yield item
    if not groups and (undated := [rule for rule in rules if _attendance([rule.text]) == "compulsory"][:1]):
        label = "Compulsory briefing (no date is stated)"
        yield BriefItem(topic=Topic.BRIEFING, label=label, value=shorten(undated[0].text), sources=_sources(undated))


def _sources(passages: list[Passage]) -> tuple[Source, ...]:
    return tuple(passage.source() for passage in passages)


def _on_site(dated: Dated) -> bool:
    return "visit" in dated.event.cues or re.search(r"\bon[- ]?site\b", dated.event.label, re.IGNORECASE) is not None


def _contradict(first: Dated, second: Dated) -> bool:
    """Two dates listed side by side are two sessions; two stated apart, each as the only one, disagree."""
    one, other = first.passage, second.passage
    same_table = one.row and other.row and one.row.table == other.row.table
    together = one.document is other.document and (same_table or abs(one.index - other.index) <= 1)
    return not together and len(_firm([first, second])) == 2


def _around(dated: Dated) -> list[str]:
    passage = dated.passage
    following = [passage.following.text] if passage.following and "attends" in passage.following.cues else []
    return [dated.event.label, passage.text, *(passage.row.texts.values() if passage.row else following)]


def _attendance(texts: list[str]) -> str:
    stated = (event_cues(text) & {"optional", "compulsory"} for text in texts)
    return next((names.pop() for names in stated if len(names) == 1), "")


def validity_items(passages: Sequence[Passage]) -> Iterator[BriefItem]:
    """How long the bid must stay open, and any conflict about it."""
    periods: dict[str, list[Passage]] = defaultdict(list)
    for passage in passages:
        if "validity" not in passage.cues:
            continue
        stated = passage if _PERIOD.search(passage.text) or len(passage.words) > 8 else passage.following
        period = stated and _PERIOD.search(stated.text)
        about_bid = passage.cues & {"bid", "solicitation"} or stated is not passage
        if stated and period and about_bid and not passage.cues & {"contractor", "security"}:
            unit = period[2].lower().removeprefix("calendar ")
            periods[f"{period[1]} {unit}{'' if period[1] == '1' else 's'}"].append(stated)
    ranked = sorted(periods.items(), key=lambda period: -len(period[1]))
    for value, stating in ranked[:1]:
        yield BriefItem(topic=Topic.VALIDITY, label="Validity", value=value, sources=_sources(stating[:_MOST_SOURCES]))
    # Three months and 90 days may be meant as the same, so only like units can disagree.
    sides = [(value, stating[0].source()) for value, stating in ranked if value.split()[1] in ranked[0][0]]
    if len(sides) > 1:
        yield conflict_item("Validity", "The validity period", sides)


def headline(items: Sequence[BriefItem], topic: Topic) -> datetime.date | None:
    return next((item.date for item in items if item.topic is topic), None)
