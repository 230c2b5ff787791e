"""Papers that the register's rows ask to be sent with the bid, and that the deliverables board lacks."""

from collections.abc import Sequence
from functools import lru_cache

from workbench.response.deliverables.board import Deliverable, deliverable_id
from workbench.response.forms.cues import lists
from workbench.tender.prose.cues import words_of
from workbench.tender.register import PackRow
from workbench.tender.rows import Kind
from workbench.values import Frozen

_OF_THE_CONTRACT = (Kind.DUTY, Kind.CONTRACT_TERM)
_UNNAMED = "Attachment for {}"


class Enclosure(Frozen):
    title: str  # to add it to the board under
    rows: tuple[str, ...]
    asked: str  # the buyer's words in the first of them


def unlisted_enclosures(rows: Sequence[PackRow], board: Sequence[Deliverable]) -> list[Enclosure]:
    """They are only suggested, since a buyer may want such a paper inside another file."""
    listed = {item.id for item in board}
    listed |= {deliverable_id(title) for item in board for title in _papers_in(item.title)}
    asking: dict[str, list[PackRow]] = {}
    for row in {row.version: row for row in reversed(rows) if row.kind not in _OF_THE_CONTRACT}.values():
        for title in _asked_for(row.lead_in, row.text):
            title = title.format(row.ref or row.id)
            if deliverable_id(title) not in listed and not any(_comes_from(item, row) for item in board):
                asking.setdefault(title, []).insert(0, row)
    return [
        Enclosure(title=title, rows=tuple(row.id for row in found), asked=found[0].wording)
        for title, found in sorted(asking.items())
    ]


@lru_cache(maxsize=20_000)
def _asked_for(lead_in: str, text: str) -> tuple[str, ...]:
    cues = lists("enclosing").names_in(words_of(f"{lead_in} {text}"))
    if "not_with_the_bid" in cues or not cues:
        return ()
    return _papers_in(text) or ((_UNNAMED,) if "attaching" in lists("enclosing").names_in(words_of(text)) else ())


def _papers_in(text: str) -> tuple[str, ...]:
    return tuple(lists("enclosures").names_in(words_of(text)))


def _comes_from(item: Deliverable, row: PackRow) -> bool:
    return bool(item.source and item.source.file == row.file and row.place.overlaps(item.source.place))
