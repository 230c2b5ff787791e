"""Read the fields at the head of a Markdown file as people type them, which is not always YAML."""

import re
from collections.abc import Iterator, Sequence
from datetime import date
from functools import cache
from typing import Any, NamedTuple

import yaml
from rapidfuzz import fuzz, process

from workbench.documents.decoding import decode
from workbench.documents.refusals import refusing
from workbench.errors import UnreadableFile
from workbench.language.dates import day_order, find_dates
from workbench.library.cues import cue_lists
from workbench.library.evidence import Category, EvidenceType
from workbench.phrases import bare_words, long_date

DATES = ("issued", "last_verified", "expiry")
_LISTS = ("standards", "tags", "categories")
_FENCE = re.compile(r"-{3,}|\.\.\.")
_FIELD = re.compile(r"[\"']?([^\W\d][\w\s-]{0,40})[\"']?:(?!//)(.*)")
_LINK = re.compile(r"\[[^\[\]]*\]\(.*[^\]]")
_NO_DATE = frozenset({"", "-", "none", "n/a", "never", "no expiry", "does not expire"})
_LONGEST = 100_000  # characters
_MISSPELT = 80  # how like a field's name, out of 100, an unknown name must be to count as a slip


class FrontMatter(NamedTuple):
    fields: dict[str, Any]  # by the card's own field names, with the card's own types
    body: str  # with blank lines in place of the front matter, so that line numbers hold

    @property
    def is_record(self) -> bool:
        """A record speaks for itself. Other front matter only corrects what is read from a document."""
        return "claim" in self.fields or "type" in self.fields


def split_front_matter(name: str, data: bytes) -> FrontMatter | None:
    """The fields that a Markdown file states, or None if it states none. Approval is not a field."""
    if not name.casefold().endswith((".md", ".markdown")):
        return None
    with refusing(name, data):
        lines = decode(data).replace("\xa0", " ").split("\n")
    start = next((number for number, line in enumerate(lines) if line.strip()), 0)
    if not _FENCE.fullmatch(lines[start].strip()):
        return None
    end = next((at for at in range(start + 1, len(lines)) if _FENCE.fullmatch(lines[at].strip())), None)
    head = lines[start + 1 : end]
    if not any(_key(match[1]) in _field_names() for line in head if (match := _FIELD.match(line.strip()))):
        return None  # a rule across the page
    if end is None:
        raise UnreadableFile(name, "its front matter is never closed. Put a line of --- after the last field.")
    if sum(map(len, head)) > _LONGEST:
        raise UnreadableFile(name, f"its front matter is over {_LONGEST:,} characters. Move the text below it.")

    written: dict[str, list[str]] = {}
    for field, text in _entries(name, head, first_line=start + 2):
        values = _values(name, field, text)
        if written.setdefault(field, values) != values:
            raise UnreadableFile(name, f"its {_spoken(field)} is given twice. Keep one.")
    return FrontMatter(_typed(name, written), "\n" * (end + 1) + "\n".join(lines[end + 1 :]))


def _entries(name: str, lines: Sequence[str], first_line: int) -> Iterator[tuple[str, str]]:
    """Each known field, with everything written under it."""
    entries: list[tuple[str, list[str]]] = []
    margin = 0
    for number, line in enumerate(lines, first_line):
        indent = len(line) - len(line.lstrip())
        if not line.strip() or (line.lstrip().startswith("#") and indent <= margin):
            continue
        match = _FIELD.match(line.strip())
        # One stray space does not hide a field inside the one above.
        stray = match and indent == margin + 1 and _key(match[1]) in _field_names()
        if match and (not entries or indent <= margin or stray):
            margin = margin if stray and entries else indent
            entries.append((match[1].strip(), [match[2].strip()]))
        elif entries and (indent > margin or line.lstrip()[0] in "-*•]"):
            entries[-1][1].append(line.expandtabs(2).rstrip())
        else:
            raise UnreadableFile(name, f"line {number} of its front matter names no field. Write it as 'field: value'.")

    for label, text in entries:
        if field := _field_names().get(_key(label)):
            yield field, "\n".join(text)
        elif near := process.extractOne(_key(label), _dated_names(), scorer=fuzz.ratio, score_cutoff=_MISSPELT):
            # Passing over a misspelt expiry would make a lapsed record look current.
            raise UnreadableFile(name, f"has a field '{label}'. Did you mean '{_spoken(_field_names()[near[0]])}'?")


def _values(name: str, field: str, text: str) -> list[str]:
    """A field's value, or the items of its list, with spacing evened out."""
    bare = text.strip()
    if bare[:1] in ("'", '"', "|", ">") or (bare[:1] == "[" and not _LINK.fullmatch(bare)):
        values = _yaml(name, field, bare)
    elif text.startswith("\n") and bare[:1] in ("-", "*", "•"):
        items = re.split(r"\n *[-*•]", text)
        values = [value for item in items if item.strip() for value in _values(name, "", item.strip())]
    else:
        bare = bare if field in ("claim", "title") else re.sub(r"(?:^| )# .*", "", bare).strip()
        bare = bare[1:-1] if bare[:1] + bare[-1:] in ("“”", "‘’") else bare
        values = [] if bare in ("~", "null") else re.split(r"[,;\n]", bare) if field in _LISTS else [bare]
    return [" ".join(value.split()) for value in values if value.strip()]


def _yaml(name: str, field: str, text: str) -> list[str]:
    fix = f"its {_spoken(field) or 'list'} cannot be read. Close each quotation mark and bracket, or remove them."
    if field in _LISTS and text[0] != "[" and text.count(text[0]) > 2:
        text = f"[{text}]"
    try:
        value = yaml.load(f"value: {text}\n", Loader=yaml.BaseLoader)["value"]  # builds only strings, lists and dicts
    except (yaml.YAMLError, RecursionError) as error:
        raise UnreadableFile(name, fix) from error
    if isinstance(value, str):
        return re.split(r"[,;\n]", value) if field in _LISTS else [value]
    if not all(isinstance(item, str) for item in value):
        raise UnreadableFile(name, fix)
    return list(value)


def _typed(name: str, written: dict[str, list[str]]) -> dict[str, Any]:
    texts = {field: ", ".join(values) for field, values in written.items()}
    day_first = day_order(texts.get(field, "") for field in DATES)
    fields: dict[str, Any] = {field: text for field, text in texts.items() if text or field in ("claim", "source")}
    fields |= {field: _date(name, field, texts[field], day_first) for field in DATES if field in texts}
    fields |= {field: tuple(dict.fromkeys(written[field])) for field in _LISTS if field in written}

    if kind := {_key(known): known for known in EvidenceType}.get(_key(fields.pop("type", ""))):
        fields["type"] = kind
    named = fields.pop("categories", ())
    if categories := tuple(Category(word.lower()) for word in named if word.lower() in tuple(Category)):
        fields["categories"] = categories
    if others := [word for word in named if word.lower() not in tuple(Category)]:
        fields["tags"] = tuple(dict.fromkeys([*fields.get("tags", ()), *others]))
    return fields


def _date(name: str, field: str, text: str, day_first: bool | None) -> date | None:
    if text.casefold() in _NO_DATE:
        return None
    mentions = find_dates(text, day_first)
    if len(mentions) == 1 and mentions[0].date:
        return mentions[0].date
    readings = mentions[0].readings if len(mentions) == 1 else ()
    fault = f"could be {' or '.join(map(long_date, readings))}" if readings else "is not a day of the calendar"
    raise UnreadableFile(name, f"its {_spoken(field)} '{text[:60]}' {fault}. Write it as YYYY-MM-DD.")


def _key(label: str) -> str:
    return bare_words(label, "")


def _spoken(field: str) -> str:
    return field.replace("_", " ")


@cache
def _field_names() -> dict[str, str]:
    return {_key(label): field for field, labels in cue_lists("fields").items() for label in labels}


def _dated_names() -> list[str]:
    return [key for key, field in _field_names().items() if field == "expiry" or key.startswith("lastverified")]
