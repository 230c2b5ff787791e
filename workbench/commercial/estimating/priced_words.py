"""Whether the words of the priced work speak of a thing that is promised."""

from collections.abc import Sequence
from functools import cache, cached_property, lru_cache

from workbench.commercial.estimating.supplies import SURE, Supply
from workbench.commercial.pricing.cues import cues_in
from workbench.language.vocabulary import section, stem, stems
from workbench.language.words import keys


class PricedWords:
    """Each text is a package with its tasks, a cost or a row. They are read only once something is promised."""

    def __init__(self, texts: Sequence[str]) -> None:
        self._texts = texts

    def lacks_components(self, sentence: str) -> list[str]:
        """The listed components that a sentence promises, in whatever grammar, and that nothing prices."""
        return [component for component in _promised_components(sentence) if component not in self._components]

    def weigh(self, supplies: Sequence[Supply]) -> dict[str, int]:
        """By name, the weight as an unpriced promise of each thing in one sentence that is not priced."""
        unpriced = [supply for supply in supplies if not self._prices(supply)]
        beside_priced = len(unpriced) < len(supplies)
        return {one.name: self._weight(one) - (beside_priced and len(one.terms) == 1) for one in unpriced}

    def _prices(self, supply: Supply) -> bool:
        """One text says what it is and, if the promise says what sort, something of that too."""
        *sorts, what = map(self._where, supply.terms)
        if what and (not sorts or any(what & sort for sort in sorts)):
            return True
        named = cues_in("components", keys(supply.name))
        return bool(named) and named <= self._components

    def _weight(self, supply: Supply) -> int:
        *sorts, what = map(self._where, supply.terms)
        # "Window cleaning" is a thing of its own beside "cleaning". Any other sort of a priced thing is unsure.
        own = {root for root in supply.costly if not self._where(root)}
        if what and own.isdisjoint(supply.terms):
            return int(supply.weight > SURE)
        # "Portal pages" are likely a part of the portal, but a "data centre" is no part of the data.
        part = not own and any(sorts)
        return supply.weight - (part or bool(self._where(supply.upkeep)))

    def _where(self, root: str) -> set[int]:
        return self._places.get(_family(root), set())

    @cached_property
    def _components(self) -> set[str]:
        words = keys(" ; ".join(self._texts))
        return cues_in("components", words) | cues_in("priced_as", words)

    @cached_property
    def _places(self) -> dict[str, set[int]]:
        places: dict[str, set[int]] = {}
        for place, text in enumerate(self._texts):
            for word in _families_in(text):
                places.setdefault(word, set()).add(place)
        return places


@lru_cache(maxsize=50_000)
def _promised_components(sentence: str) -> tuple[str, ...]:
    words = keys(sentence)
    found = cues_in("components", words)
    return tuple(sorted(found)) if found and "not_promised" not in cues_in("service", words) else ()


@lru_cache(maxsize=50_000)
def _families_in(text: str) -> frozenset[str]:
    return frozenset(map(_family, stems(text)))


def _family(root: str) -> str:
    return _families().get(root, root)


@cache
def _families() -> dict[str, str]:
    return {stem(word): name for name, same in section("alike", "supplies").items() for word in same}
