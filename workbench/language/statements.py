"""Read a text once: its terms, its typed values, and what is denied, planned or someone else's."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property, lru_cache
from itertools import accumulate, groupby, pairwise

from workbench.language.direction import bounded
from workbench.language.names import find_names, find_places
from workbench.language.quantities import find_labels, find_quantities
from workbench.language.sentences import sentences
from workbench.language.standards import Standards, standards_among
from workbench.language.times import find_hours, find_periods
from workbench.language.typed import ConditionKind, Value
from workbench.language.vocabulary import phrases, stem, terms, word_set
from workbench.language.words import Line

DENIALS = ("denies", "denies_next")
_CUES = ("denies_next", "denies", "lapsed", "planned", "aligned", "certified", "all", "some", "others", "examples")
_PART_BREAKS = frozenset({",", "and", "(", ")", "which", "—", "–"})
_LONGEST_ITEM = 6  # words in an item of a list, which shares the verb before it
_FARTHEST_REACH = 60


class Statement(Line):
    """A text cut three ways: into sentences, their clauses, and the parts that commas and "and" divide."""

    def __init__(self, text: str, standards: Standards) -> None:
        super().__init__(text)
        self.standards = standards
        self.terms = terms(self.lower)
        self.values: list[Value] = []
        self._terms_around: dict[tuple[int, int], set[str]] = {}
        self._reaches: dict[str, dict[int, range]] = {}
        finders = (self._standards, find_periods, find_hours, find_labels, find_quantities, find_places, find_names)
        for finder in finders:
            for value in finder(self):
                self.values.append(value)
                self.taken.update(range(value.start, value.end))
                self._name_terms(value)
        self.values.sort(key=lambda value: value.start)
        self.vocabulary = frozenset(self.terms) - {""}

    def _standards(self, _: Line) -> Iterator[Value]:
        for named, level in standards_among(self.words, self.standards):
            value = bounded(self, Value(ConditionKind.STANDARD, "standard", *self.places(*named.span), standard=named))
            if level:
                graded = bounded(self, Value(ConditionKind.NAME, "level", level.start, level.stop))
                value = replace(value, level=range(graded.start, graded.end))
            self.taken.update(value.level)
            for place in value.level:
                self.terms[place] = ""
            yield value

    def _name_terms(self, value: Value) -> None:
        """An amount's words are not terms. A standard, a place or a label is one term, however it is spelled."""
        if value.measure != "name":
            self.terms[value.start : value.end] = [self._term_for(value)] * (value.end - value.start)

    def _term_for(self, value: Value) -> str:
        if value.standard:
            return value.standard.name
        if value.kind is ConditionKind.PLACE:
            return value.label
        if value.kind is ConditionKind.NAME:
            return min(value.about)
        written = self.lower[value.start : value.end] if value.measure == "date" else ()
        return next((year for year in written if len(year) == 4 and year.isdecimal()), "")

    def say(self, value: Value) -> str:
        return str(value.standard) if value.standard else self.quote(value.start, value.end).removesuffix(".")

    @cached_property
    def roots(self) -> list[str]:
        return [stem(key) for key in self.lower]

    @cached_property
    def stems(self) -> frozenset[str]:
        return frozenset(self.roots)

    @cached_property
    def sentence(self) -> list[int]:
        """For each word, the number of its sentence. A row of a table or an item of a list is one too."""
        starts = {self.places(start, end)[0] for start, end in sentences(self.text)}
        forms = word_set("names", "legal_forms")  # the stop of "Ltd." may end a sentence too
        stops = (
            place + 2 for place, key in enumerate(self.lower[:-2]) if key in forms and self.lower[place + 1] == "."
        )
        starts.update(place for place in stops if self.words[place].text.istitle() and self.lower[place] not in forms)
        if "\n" in self.text:
            starts.update(place for place in range(1, len(self.words)) if self._opens_a_line(place))
        return list(accumulate(int(place in starts) for place in range(len(self.words))))

    @cached_property
    def sentence_spans(self) -> list[range]:
        ends = accumulate(len(list(run)) for _, run in groupby(self.sentence))
        return [range(start, end) for start, end in pairwise([0, *ends])]

    def _opens_a_line(self, place: int) -> bool:
        gap = self.text[self.words[place - 1].end : self.words[place].start]
        return "\n" in gap and not self.words[place].text.islower() and self.lower[place - 1] != ":"

    @cached_property
    def clause(self) -> list[int]:
        return self._divided(self.sentence, word_set("cues", "clause_breaks"))

    @cached_property
    def part(self) -> list[int]:
        return self._divided(self.clause, _PART_BREAKS)

    def _divided(self, units: list[int], breaks: frozenset[str]) -> list[int]:
        cuts = accumulate(int(key in breaks and place not in self.taken) for place, key in enumerate(self.lower))
        return [unit + cut for unit, cut in zip(units, cuts, strict=True)]

    @staticmethod
    def extent(units: list[int], place: int) -> range:
        """The words of the sentence, clause or part that holds this word, up to a limit on either side."""
        first, last = max(0, place - _FARTHEST_REACH), min(len(units), place + _FARTHEST_REACH)
        start = units.index(units[place], first)
        return range(start, start + units[start:last].count(units[place]))

    def terms_in(self, places: range) -> set[str]:
        return set(self.terms[places.start : places.stop]) - {""}

    def terms_around(self, units: list[int], place: int) -> set[str]:
        key = id(units), place
        if key not in self._terms_around:
            self._terms_around[key] = self.terms_in(self.extent(units, place))
        return self._terms_around[key]

    @cached_property
    def names(self) -> set[str]:
        """The terms that are names, places, labels or years."""
        return {self.terms[place] for place in self.taken} - {""}

    @cached_property
    def cues(self) -> dict[str, list[range]]:
        """Where the words of each kind of cue stand."""
        found = defaultdict(list)
        amounts = {place for value in self.values if value.measure != "name" for place in range(value.start, value.end)}
        for start, end, label in phrases("cues", *_CUES, "idioms").find(self.lower):
            if amounts.isdisjoint(range(start, end)):
                found[label].append(range(start, end))
        return dict(found)

    def cue(self, place: int, *labels: str) -> str:
        """The words of a cue of these kinds that governs this word, if there is one."""
        for label in labels:
            if label in self.cues and (found := self._governed(label).get(place)):
                return self.quote(found.start, found.stop)
        return ""

    def _governed(self, label: str) -> dict[int, range]:
        if label not in self._reaches:
            self._reaches[label] = {place: cue for cue in self.cues[label] for place in self._reach(label, cue)}
        return self._reaches[label]

    def _reach(self, label: str, cue: range) -> range:
        """A cue governs its part of the sentence, and the rest of a list that the part begins."""
        part, clause = self.extent(self.part, cue.start), self.extent(self.clause, cue.start)
        verbs = word_set("cues", "helping_verbs")
        if label == "denies" and (inner := self._inner_clause(part, cue)):
            return inner
        end = part.stop
        while end < clause.stop and self.lower[end] != ")":
            item = self.extent(self.part, end)
            wording = [self.lower[place] for place in item if place not in self.taken]
            verbal = not verbs.isdisjoint(wording) or "".join(wording[1:2]).endswith("ed")
            if label != "examples" and (verbal or len(wording) > _LONGEST_ITEM):
                break
            end = item.stop
        return range(cue.start if label in ("denies_next", "examples", "aligned") else part.start, end)

    def _inner_clause(self, part: range, cue: range) -> range | None:
        """In "we keep logs in a store that staff cannot alter", the denial stays inside "that staff cannot alter"."""
        openers, verbs = word_set("cues", "subordinators"), word_set("cues", "helping_verbs")
        start = next((place for place in range(cue.start - 1, part.start, -1) if self.lower[place] in openers), None)
        if start is None or self.lower[start + 1] == "we":  # "a feature that we do not offer" denies the feature
            return None
        return range(start, next((p for p in range(cue.stop + 1, part.stop) if self.lower[p] in verbs), part.stop))

    def denied(self, place: int) -> str:
        return self.cue(place, *DENIALS)

    def affinity(self, value: Value, wanted: dict[str, float]) -> float:
        """How much of the wanted wording stands around the value. The closer, the more it counts."""
        rings = [self.terms_around(units, value.start) for units in (self.part, self.clause, self.sentence)]
        own = self.terms[value.start]
        return sum(wanted[term] for ring in rings for term in ring & wanted.keys() if term != own)

    def context(self, value: Value) -> dict[str, float]:
        """The terms that say what the value is about. Those in its own part count double."""
        weights = dict.fromkeys(self.terms_in(self.extent(self.sentence, value.start)), 0.5)
        weights |= dict.fromkeys(self.terms_in(self.extent(self.part, value.start)), 1.0)
        # A year, a place or a name tells two figures apart better than any other word.
        weights |= {self.terms[place]: 3.0 for place in self.extent(self.part, value.start) if place in self.taken}
        weights.pop("", None)
        weights.pop(self.terms[value.start], None)
        return weights


@lru_cache(maxsize=4096)
def read(text: str, standards: Standards) -> Statement:
    return Statement(text, standards)
