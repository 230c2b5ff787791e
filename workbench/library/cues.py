"""The vocabulary by which evidence documents are read."""

from workbench.language.vocabulary import phrases, section
from workbench.language.words import keys


def cue_lists(table: str) -> dict[str, list[str]]:
    """The named lists of phrases in one table of the vocabulary."""
    return section(table, "evidence")


def cues_in(table: str, text: str) -> list[str]:
    """For each of the table's phrases in the text, in order, the name of its list."""
    return [name for _, _, name in phrases(table, file="evidence").find(keys(text))]


def cue_named(table: str, text: str) -> str:
    """The list that holds the whole of `text`, or nothing."""
    line = keys(text.strip(" :"))
    found = phrases(table, file="evidence").at(line, 0)
    return found[1] if found and found[0] == len(line) else ""
