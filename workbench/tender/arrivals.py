"""Work out what newly read files do to a pack: which is a reissue, in what order they count, and what each proposes."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import PurePosixPath

from workbench.documents.blocks import Document
from workbench.tender.addenda.changes import Amendment, Style
from workbench.tender.addenda.issues import goes_first, is_earlier_issue
from workbench.tender.addenda.proposals import propose
from workbench.tender.addenda.reissue import reissue_changes, reissued_file
from workbench.tender.pack import FileRole, PackFile
from workbench.tender.quoting import find_words
from workbench.tender.rows import Row
from workbench.values import Frozen, content_hash

_FEWEST_WORDS = 6
LOOKS_EARLIER = "This looks like an earlier issue than {name}. If it is, reject all of its changes."


class Arrival(Frozen):
    file_hash: str
    file: PackFile
    amendment: Amendment


class Received(Frozen):
    """What a bid holds already."""

    pack: tuple[PackFile, ...] = ()  # the latest issue of each file, with the rows that people added to it
    added: frozenset[str] = frozenset()  # the versions of those rows
    names: frozenset[str] = frozenset()
    words: frozenset[str] = frozenset()  # the `words_hash` of every file


def words_hash(document: Document) -> str:
    return content_hash(
        [(block.label, block.text, block.page, block.sheet, block.address) for block in document.blocks]
    )


def plan_arrivals(received: Received, files: Mapping[str, PackFile]) -> tuple[list[Arrival], dict[str, Amendment]]:
    """`files` are by content hash. Returns them as they count, and what earlier addenda now propose, by name."""
    pack, names, words = list(received.pack), set(received.names), set(received.words)
    arrivals = []
    for file_hash, given in _in_order(files):
        if (digest := words_hash(given.document)) in words:
            continue
        words.add(digest)
        old = reissued_file(pack, given)
        file = _changed(given, name=_free_name(given.document.name, names))
        names.add(file.document.name)
        if old:
            file = _as_reissue(old, file, received.added)
            changes = tuple(reissue_changes(old, file))
            amendment = Amendment(style=Style.REISSUE, replaces=old.document.name, changes=changes)
            pack = [file if earlier is old else earlier for earlier in pack]
        else:
            amendment = propose(pack, file)
            pack.append(file)
        arrivals.append(Arrival(file_hash=file_hash, file=file, amendment=amendment))

    # An addendum that came before a file it speaks of could not name that file's rows and dates.
    widened = any(arrival.amendment.style is Style.NEW_FILE for arrival in arrivals)
    earlier = [file for file in pack if file.role is FileRole.ADDENDUM and file.document.name in received.names]
    return arrivals, {file.document.name: propose_again(pack, file) for file in earlier if widened}


def propose_again(pack: Sequence[PackFile], addendum: PackFile) -> Amendment:
    """What an addendum proposes to the whole pack, but for the addenda that came after it."""
    names = [file.document.name for file in pack]
    at = names.index(addendum.document.name)
    return propose([*pack[:at], *(file for file in pack[at + 1 :] if file.role is not FileRole.ADDENDUM)], addendum)


def _in_order(files: Mapping[str, PackFile]) -> list[tuple[str, PackFile]]:
    """The tender first, an issue before its reissue, and addenda last by number, however a folder sorts them."""

    def position(pair: tuple[str, PackFile]) -> tuple[bool, bool, int]:
        role, number = pair[1].role, pair[1].addendum_number
        return role is FileRole.ADDENDUM, role is not FileRole.TENDER, number or 0

    ordered: list[tuple[str, PackFile]] = []
    for file_hash, file in sorted(files.items(), key=position):
        later = (
            at
            for at, (_, other) in enumerate(ordered)
            if other.role is file.role and reissued_file([other], file) and goes_first(file, other)
        )
        ordered.insert(next(later, len(ordered)), (file_hash, file))
    return ordered


def _free_name(name: str, taken: set[str]) -> str:
    path, free, copy = PurePosixPath(name), name, 1
    while free in taken:
        copy += 1
        free = str(path.with_name(f"{path.stem} ({copy}){path.suffix}"))
    return free


def _changed(file: PackFile, **of_document: object) -> PackFile:
    return file.model_copy(update={"document": file.document.model_copy(update=of_document)})


def _as_reissue(old: PackFile, new: PackFile, added: frozenset[str]) -> PackFile:
    """A reissue keeps the role of its file, and the earlier rows that were not read again but whose words stand."""
    if is_earlier_issue(new, old):
        new = _changed(new, notes=(LOOKS_EARLIER.format(name=old.document.name), *new.document.notes))
    rows = (*new.rows, *_carried(old, new, added))
    return new.model_copy(update={"rows": rows, "role": old.role, "addendum_number": old.addendum_number})


def _carried(old: PackFile, new: PackFile, added: frozenset[str]) -> Iterator[Row]:
    """People added some. Others are judged partly by their neighbours, so an edit nearby may tip one out."""
    read = {row.version for row in new.rows}
    text = "\n".join(block.text for block in new.document.blocks)
    for row in (row for row in old.rows if row.version not in read):
        by_hand = row.version in added
        sought = by_hand or (_is_sentence(row) and row.text in text and row.lead_in in text)
        place = find_words(new.document, row.text, row.place.block) if sought else None
        if place and (by_hand or not any(place.overlaps(other.place) for other in new.rows)):
            yield row.model_copy(update={"place": place, "ref": new.document.blocks[place.block].label or row.ref})


def _is_sentence(row: Row) -> bool:
    """Fewer words, or a workbook's, could stand somewhere else for another reason."""
    whole = row.text[0].isupper() and row.text.endswith(".") and len(row.text.split()) >= _FEWEST_WORDS
    return whole and not row.place.address
