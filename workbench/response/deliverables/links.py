"""Which of the pack's forms a missing deliverable plainly names, for a person to confirm."""

from collections.abc import Iterator, Sequence
from itertools import islice, takewhile
from pathlib import PurePath

from workbench.documents.blocks import Block, BlockKind, Document
from workbench.phrases import quoted
from workbench.response.deliverables.board import Deliverable, State, Volume
from workbench.response.deliverables.file_names import format_of
from workbench.response.forms.entries import Form
from workbench.tender.brief.attachments import PART
from workbench.tender.brief.passages import telling_words
from workbench.values import Frozen, content_hash

OPENING = 3  # blocks, in which a form says what it is
SIGNPOST = 300  # characters: a part this short that names another only says where that one is
_OF_ITSELF = {"this", "below"}


class Link(Frozen):
    item: str
    title: str
    form: str
    because: str
    item_version: str


def links_version(links: Sequence[Link]) -> str:
    return content_hash([link.model_dump() for link in links])


def proposed_links(items: Sequence[Deliverable], forms: Sequence[tuple[Form, Document]]) -> Iterator[Link]:
    """The surest sign that any form shows decides. Where two forms show it, nothing is proposed."""
    for item in (item for item in items if item.state is State.MISSING):
        formats = item.endings
        fitting = [(form, read) for form, read in forms if not formats or format_of(form.name) in formats]
        for sign in (_by_file_name, _by_heading, _by_opening):
            found = [(form.name, because) for form, read in fitting if (because := sign(item, form, read))]
            if len(found) == 1:
                name, because = found[0]
                yield Link(item=item.id, title=item.title, form=name, because=because, item_version=item.version)
            if found:
                break


def _by_file_name(item: Deliverable, form: Form, _: Document) -> str:
    stem = PurePath(form.file_name).stem.replace("_", " ")
    return "The file has its name." if _same(item.title, stem) else ""


def _by_heading(item: Deliverable, _: Form, document: Document) -> str:
    blocks = document.blocks
    for at, block in enumerate(blocks):
        if (label := _part_headed(block)) and label == part_label(item.title) and _same(item.title, _printed(block)):
            body = " ".join(one.text for one in takewhile(lambda one: not _part_headed(one), blocks[at + 1 :]))
            if body and (len(body) > SIGNPOST or part_label(body) in ("", label)):
                return f"It has the heading “{_printed(block)}”."
    return ""


def _by_opening(item: Deliverable, form: Form, document: Document) -> str:
    """Its title, or a first sentence about itself, such as "This workbook holds the ..."."""
    words, name = _words(item.title), _unlabelled(item.title).casefold()
    if not words or (item.volume is Volume.PRICE) != any(entry.slot.price for entry in form.entries):
        return ""
    for block in islice(document.blocks, OPENING):
        said = block.text.partition(". ")[0]
        named = words <= _words(said) if len(words) > 1 else " " in name and name in said.casefold()
        describes = named and not _OF_ITSELF.isdisjoint(said.casefold().rstrip(".:").split())
        if describes or (not _part_headed(block) and _same(item.title, said)):
            return f"It opens with {quoted(said, 160)}."
    return ""


def _same(title: str, name: str) -> bool:
    """The same label, such as "Form B", with no other subject; or else much the same words."""
    ours, theirs = _words(title), _words(name)
    if part_label(title) and part_label(name):
        return part_label(title) == part_label(name) and bool(ours & theirs or not (ours and theirs))
    return len(ours & theirs) > 0.6 * len(ours | theirs)


def _printed(block: Block) -> str:
    return f"{block.label} {block.text}".strip()


def _part_headed(block: Block) -> str:
    return part_label(_printed(block)) if block.kind is BlockKind.HEADING else ""


def part_label(text: str) -> str:
    return f"{found['kind']} {found['mark']}".casefold() if (found := PART.search(text)) else ""


def _words(text: str) -> frozenset[str]:
    return telling_words(_unlabelled(text))


def _unlabelled(text: str) -> str:
    """Without its label, or the brackets that hold that."""
    before, _, bracketed = text.rpartition("(")
    kept = before if before and bracketed.endswith(")") and part_label(bracketed) else text
    return PART.sub(" ", kept).strip(" :–-")
