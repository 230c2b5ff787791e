"""A bid's findings in groups of one kind, each with its owner, its next action and the way to it."""

from collections.abc import Sequence

import streamlit as st

from workbench.api.bid import Bid
from workbench.checks.findings import Listed
from workbench.language.vocabulary import table
from workbench.phrases import in_words, quoted
from workbench.web.links import page_link, record_link, row_link
from workbench.web.look import for_a_page, paged, plain
from workbench.web.visit import current_visit

FINDINGS_A_PAGE = 6
_ABOUT_NO_ROW = ("contract", "estimate", "price")  # their findings may name rows, but are not settled there
OPEN_ROW_CHECKS = ("gap", "knockout")  # these say only that a row is open
_CHECKS = table("finding_titles")
TITLES = {line["check"]: line["title"] for line in _CHECKS}
PAGES = {line["check"]: line["page"] for line in _CHECKS if line["page"]}  # where each kind is dealt with


def by_check(findings: Sequence[Listed]) -> dict[str, list[Listed]]:
    groups: dict[str, list[Listed]] = {}
    for finding in findings:
        groups.setdefault(finding.check, []).append(finding)
    return groups


def title_of(check: str) -> str:
    return TITLES.get(check) or in_words(check)


def show_findings(bid: Bid, findings: Sequence[Listed], *, key: str, expanded: bool = False) -> None:
    records = {record.id for record in current_visit().workspace.evidence.records()}
    for position, (check, group) in enumerate(by_check(findings).items()):
        opened = expanded and (position == 0 or len(group) <= 2)
        # A row that the buyer repeats is one finding, and every total of open rows counts each repeat.
        count = sum(len(finding.rows) or 1 for finding in group) if check == "gap" else len(group)
        with st.expander(f"{title_of(check)} · **{count:,}**", expanded=opened):
            lines = st.container()
            for finding in paged(group, FINDINGS_A_PAGE, key=f"{key} {check}"):
                words, way = lines.columns([6, 1])
                with words.container(gap=None):
                    st.text(for_a_page(finding.message))
                    for side in finding.sides[1:] if check == "borrowed_text" else ():
                        st.caption(plain(f"{side.label}: {quoted(side.text, 300)}"))
                    st.caption(plain(who_and_what(finding)))
                with way:
                    _way_to(bid, finding, finding.subject in records)


def who_and_what(finding: Listed) -> str:
    if finding.waived_by:
        return f"Waived by {finding.waived_by}: {finding.waived_because}"
    return for_a_page(f"Owner: {finding.owner}. Next: {finding.next_action}")


def _way_to(bid: Bid, finding: Listed, about_a_record: bool) -> None:
    where = PAGES.get(finding.check)
    if not finding.rows and any(item.id == finding.subject for item in bid.deliverables.all()):
        page_link(bid, "deliverables", "Open the item", item=finding.subject)
    elif where == "contradictions":
        page_link(bid, where, "Compare", fact=compared_with(finding))
    elif where == "editor":
        page_link(bid, where, "Open the editor", section=finding.rows[0] if finding.rows else finding.subject)
    elif where == "forms":
        page_link(bid, where, "Open the form", form=finding.subject)
    elif where == "package":
        page_link(bid, where, "Open", tab="ticks" if finding.check == "package_ticks" else "last checks")
    elif where == "sign_off" and finding.blocks:
        page_link(bid, where, "Accept the risk", finding=finding.id)
    elif about_a_record and finding.check != "citation_to_nothing":
        record_link(finding.subject, "Open the record")
    elif finding.rows and where not in _ABOUT_NO_ROW:
        row_link(bid, finding.rows[0], f"Open {finding.rows[0]}")
    elif where or finding.subject == "the library":
        page_link(bid, where or "library", "Open")


def compared_with(finding: Listed) -> str:
    """A finding's fact or topic. Unsupported claims all go under their check's name, which no fact's key can be."""
    return finding.check if finding.check == "unsupported_claim" else finding.subject
