"""The signed decision to bid or not, with its reasons and the themes on which the firm means to win."""

from collections.abc import Sequence
from datetime import datetime
from json import loads

from workbench.decisions.authority import Duty
from workbench.decisions.entries import LEADERS, Action, Entry, Item
from workbench.decisions.log import Pen, require_reason
from workbench.errors import BadInput, ChangedMeanwhile
from workbench.response.rows.standing import RegisterRow, Status
from workbench.store.database import Record
from workbench.tender.rows import Kind
from workbench.values import Frozen, content_hash

MOST_THEMES, LONGEST_THEME = 10, 300


class Qualification(Frozen):
    version: str
    to_bid: bool
    why: str
    win_themes: tuple[str, ...]
    person: str
    signed_at: datetime
    open_knockouts: tuple[str, ...]  # the rows that were not compliant when it was signed


def qualification_from(decided: Record) -> Qualification:
    signed = {name: decided[name] for name in ("version", "person", "signed_at")}
    return Qualification(why=decided["note"], **signed, **loads(decided["detail"]))


def knockouts(rows: Sequence[RegisterRow]) -> list[RegisterRow]:
    """Each wording once, the furthest from compliant first."""
    found = {row.version: row for row in reversed(rows) if row.kind is Kind.KNOCKOUT}
    return sorted(found.values(), key=lambda row: (list(Status).index(row.status), row.number))


def qualify(
    pen: Pen,
    bid: str,
    rows: Sequence[RegisterRow],
    before: Qualification | None,
    *,
    to_bid: bool,
    why: str,
    win_themes: Sequence[str],
    seen: str | None,
) -> Entry:
    capacity = pen.capacity(Duty(roles=LEADERS, doing="decide whether to bid"))
    if before and seen is not None and seen != before.version:
        raise ChangedMeanwhile(f"{before.person} recorded a decision while you were writing, so nothing was signed.")
    require_reason(why, "bid" if to_bid else "decide not to bid")
    if before and before.to_bid != to_bid and before.why.split() == why.split():
        raise BadInput("That is the reason for the opposite decision. Say what has changed.")
    themes = list(dict.fromkeys(filter(None, (" ".join(theme.split()) for theme in win_themes))))
    if len(themes) > MOST_THEMES or any(len(theme) > LONGEST_THEME for theme in themes):
        raise BadInput(f"A bid may have {MOST_THEMES} win themes, of {LONGEST_THEME} characters each.")
    still_open = [row.id for row in knockouts(rows) if row.status is not Status.COMPLIANT]
    version = content_hash(to_bid, why.strip(), themes)
    item = Item.about(
        "bid" if to_bid else "not bid", version, to_bid=to_bid, win_themes=themes, open_knockouts=still_open
    )
    return pen.sign(Action.QUALIFY, [item], capacity=capacity, bid=bid, note=why)
