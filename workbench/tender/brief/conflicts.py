"""Word a contradiction for the team, and as a question for the buyer."""

from collections.abc import Iterator, Sequence

from workbench.documents.blocks import Document
from workbench.tender.brief.items import BriefItem, Source, Topic
from workbench.tender.quoting import find_words
from workbench.tender.strays import disagreements, marks_of


def conflict_item(label: str, subject: str, sides: Sequence[tuple[str, Source]]) -> BriefItem:
    """`sides` holds each value that the pack gives for `subject`, the best supported first."""
    one_file = len({source.file for _, source in sides}) == 1
    stating: dict[str, list[str]] = {}
    for value, source in sides:
        stating.setdefault(value, []).append(str(source.place) if one_file else source.where)
    places = [f"{value} ({' and '.join(dict.fromkeys(where))})" for value, where in stating.items()]
    return BriefItem(
        topic=Topic.CONFLICT,
        label=label,
        value=" or ".join(places),
        sources=tuple(source for _, source in sides),
        question=f"{subject} is given as {' and as '.join(places)}. Please confirm which applies.",
    )


def stray_items(documents: Sequence[Document]) -> Iterator[BriefItem]:
    """Each file that seems to belong to another tender than the rest."""
    named = {document.name: document for document in documents}
    marks = [marks_of(document) for document in documents] if documents[1:] else []
    for earlier, later, cause, theirs, ours in disagreements(marks):
        said = ((later.name, ours), (earlier.name, theirs))
        places = [(file, find_words(named[file], words), words) for file, words in said]
        yield BriefItem(
            topic=Topic.CONFLICT,
            label="A file of another tender",
            value=f"{later.name} may not belong to the same tender as {earlier.name}: {cause}.",
            sources=tuple(Source(file=file, place=place, quote=words) for file, place, words in places if place),
            question=f"Please confirm that {later.name} and {earlier.name} belong to the same tender.",
        )
