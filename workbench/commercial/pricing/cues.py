"""Finding the words of data/reference/pricing.toml in a text."""

from collections.abc import Sequence

from workbench.language.vocabulary import phrases, section


def cues_in(name: str, words: Sequence[str]) -> set[str]:
    """The labels of one section whose phrases occur. Each is looked for alone, since one phrase may hold another."""
    return {label for label in section(name, "pricing") if any(phrases(name, label, file="pricing").find(words))}
