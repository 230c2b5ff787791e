"""What closes the most, as a ranked list in which each action leads to where it is done."""

from collections.abc import Sequence

import streamlit as st

from workbench.api.bid import Bid
from workbench.phrases import counted, in_words, shorten
from workbench.response.rows.next_actions import Act, NextAction, Ranking
from workbench.response.rows.standing import RegisterRow
from workbench.web.links import choose_in_url, page_link, record_link
from workbench.web.look import paged, plain

ACTIONS_A_PAGE = 12
RANKINGS = {
    Ranking.BOTH.value: "Rows and points",
    Ranking.ROWS.value: "Rows",
    Ranking.POINTS.value: "Points",
    Ranking.KNOCKOUTS.value: "Knock-outs",
}
_WIDTHS = [6.2, 2, 0.8, 0.9, 0.8, 1.7]


def show_next_actions(bid: Bid, rows: Sequence[RegisterRow]) -> None:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        ranking = choose_in_url("rank", RANKINGS, st.selectbox, "Rank by", width=190)
        st.caption(
            "**Rows** are those that it moves on, and it **closes** those that need nothing else. "
            "**Points** are their share of the buyer's weights, and no forecast of a score."
        )
    actions = bid.coverage.next_actions(ranking, among=rows)
    if not actions:
        st.success("No row here is left to work on.")
        return
    table = st.container(gap="xxsmall", key="next-actions")
    headings = ("Next action", "Owner", "Rows", "Closes", "Points", "")
    for column, heading in zip(table.columns(_WIDTHS), headings, strict=True):
        column.caption(heading)
    for action in paged(actions, ACTIONS_A_PAGE, key=f"actions {ranking} {len(actions)}"):
        words, *cells, way = table.columns(_WIDTHS, vertical_alignment="center")
        words.markdown(plain(shorten(action.title, 130)) + knockouts_of(action))
        said = (in_words(action.owner), f"{len(action.rows):,}", f"{action.closes:,}", f"{round(action.points, 1):g}")
        for cell, text in zip(cells, said, strict=True):
            cell.text("–" if text == "0" else text)
        with way:
            action_link(bid, action)


def knockouts_of(action: NextAction) -> str:
    return f" :red-badge[{counted(action.knockouts, 'knock-out')}]" if action.knockouts else ""


def action_link(bid: Bid, action: NextAction, label: str = "") -> None:
    if action.act in (Act.APPROVE, Act.RENEW):
        record_link(action.subject, label or "Open the record")
    elif action.act in (Act.ANSWER, Act.ACCEPT_TEXT):
        page_link(bid, "editor", label or "Open the editor", section=action.subject)
    elif action.rows[1:]:
        page_link(bid, "coverage", label or "Open the rows", section=action.subject, next=action.row_action)
    else:
        page_link(bid, "coverage", label or "Open the row", row=action.rows[0])
