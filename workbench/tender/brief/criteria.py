"""The award criteria with their weights, the pass marks, and weights that disagree."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from workbench.phrases import shorten
from workbench.tender.brief.conflicts import conflict_item
from workbench.tender.brief.items import BriefItem, Topic
from workbench.tender.brief.passages import Passage, listed_after, telling_words
from workbench.tender.brief.weights import Weight, in_sentence, in_tables, table_of

_MOST_COMPARED = 60
_POINTER = re.compile(r" \((?:see|refer to) .*", re.IGNORECASE)


def criterion_items(passages: Sequence[Passage]) -> Iterator[BriefItem]:
    """Each criterion once, at its best supported weight, and a conflict where it is given two."""
    tables = list(in_tables(passages))
    scoring = {table_of(table[0].passage) for table in tables}
    stated = [weight for passage in passages if table_of(passage) not in scoring for weight in in_sentence(passage)]
    groups = _same_criteria(_without_breakdowns(tables), stated)
    for group in groups:
        amounts: dict[float, list[Weight]] = defaultdict(list)
        for weight in group:
            amounts[weight.amount].append(weight)
        # On a tie the first stands, and that is a table's figure where there is one.
        ranked = sorted(amounts.values(), key=len, reverse=True)
        name, best = shorten(_POINTER.sub("", group[0].name), 90), ranked[0]
        sources = tuple(weight.passage.source() for weight in best[:3])
        yield BriefItem(topic=Topic.CRITERION, label=name, value=str(best[0]), weight=best[0].amount, sources=sources)
        if len(ranked) > 1:
            sides = [(str(weight), weight.passage.source()) for same in ranked for weight in same[:3]]
            yield conflict_item(f"Weight of {name}", f"The weight of “{name}”", sides)
    if not groups:
        yield from _unweighted(passages)


def _unweighted(passages: Sequence[Passage]) -> Iterator[BriefItem]:
    """With no figures, the words that rank the criteria, and the list that they introduce."""
    for passage in [passage for passage in passages if "ranks" in passage.cues and _is_scoring(passage)][:3]:
        yield BriefItem(
            topic=Topic.CRITERION,
            label="No weights are stated",
            value=shorten(passage.text),
            sources=(passage.source(),),
        )
        for number, item in enumerate(listed_after(passage) if passage.text.endswith(":") else (), 1):
            yield BriefItem(
                topic=Topic.CRITERION, label=f"Criterion {number}", value=shorten(item.text), sources=(item.source(),)
            )


def _is_scoring(passage: Passage) -> bool:
    return bool(passage.cues & {"evaluation", "pricing", "bid"}) or passage.under("evaluation")


def pass_mark_items(passages: Sequence[Passage]) -> Iterator[BriefItem]:
    """Scores below which a bid is out."""
    seen = set()
    for passage in passages:
        if {"threshold", "score", "gate"} <= passage.cues and not passage.cues & {"example", "contractor", "payment"}:
            mark = re.search(
                r"\d ?(?:%|per ?cent|points|marks|out of)|(?:score|mark|threshold) (?:of |is )?\d", passage.text
            )
            if mark and tuple(passage.words) not in seen:
                seen.add(tuple(passage.words))
                value = shorten(passage.text)
                yield BriefItem(topic=Topic.KNOCKOUT, label="Pass mark", value=value, sources=(passage.source(),))


def points_only_items(passages: Sequence[Passage]) -> Iterator[BriefItem]:
    """Omissions that the buyer marks down and does not disqualify for, which a team could take for knock-outs."""
    for passage in passages:
        worse = passage.cues & {"consequence", "threshold", "rating", "example"}
        if {"lacking", "no_points"} <= passage.cues and not worse:
            label = passage.ref if "." in passage.ref else "Points at stake"
            value = shorten(passage.text, 360)
            yield BriefItem(topic=Topic.POINTS_ONLY, label=label, value=value, sources=(passage.source(),))


def _without_breakdowns(tables: list[list[Weight]]) -> list[list[Weight]]:
    """Where a table gives the whole score, the tables of points in other sections only divide it further."""
    whole = [table for table in tables if sum(weight.amount for weight in table) == 100]
    if any(table[0].unit == "%" for table in whole):
        return [table for table in tables if table[0].unit == "%"]
    sections = {table[0].passage.heading for table in whole}
    return [table for table in tables if not whole or table[0].unit == "%" or table[0].passage.heading in sections]


def _same_criteria(tables: list[list[Weight]], stated: list[Weight]) -> list[list[Weight]]:
    """Group the statements of each criterion."""
    groups: list[list[Weight]] = []
    for table in tables:
        matches = [_best_match(weight, groups, loosely=True) for weight in table]
        # A table that mostly repeats an earlier one restates it. Any other weighs another lot or another stage.
        agreeing = sum(bool(match and match[0].amount == w.amount) for w, match in zip(table, matches, strict=True))
        for weight, match in zip(table, matches, strict=True):
            if match and 2 * agreeing >= len(table):
                match.append(weight)
            else:
                groups.append([weight])
    for weight in stated:
        if match := _best_match(weight, groups, loosely=False):
            match.append(weight)
        elif _is_named(weight) and not (tables and weight.passage.row is None):
            groups.append([weight])
    return groups


def _is_named(weight: Weight) -> bool:
    """ "Approach" tells no two criteria apart, but alone it is the name of one."""
    return bool(telling_words(weight.name)) or weight.name.lower().endswith(("approach", "plan"))


def _best_match(weight: Weight, groups: list[list[Weight]], *, loosely: bool) -> list[Weight] | None:
    words = telling_words(weight.name)
    nested = [
        group
        for group in groups[:_MOST_COMPARED]
        for theirs in [telling_words(group[0].name)]
        if words and theirs and group[0].unit == weight.unit and not _listed_together(weight.passage, group[0].passage)
        if words <= theirs or (theirs < words and (loosely or any(w.amount == weight.amount for w in group)))
    ]
    agreeing = [group for group in nested if any(other.amount == weight.amount for other in group)]
    same_name = [group for group in nested if telling_words(group[0].name) == words]
    if agreeing:
        return next((group for group in agreeing if group in same_name), agreeing[0])
    only = same_name or nested
    per_lot = {"lot", "lots", "stage", "phase"} & {*weight.passage.words, *weight.passage.title.lower().split()}
    return only[0] if len(only) == 1 and not per_lot else None


def _listed_together(one: Passage, other: Passage) -> bool:
    return one.heading is other.heading and not other.row and abs(one.index - other.index) <= 2
