"""A bid's findings in groups of one kind, each with its owner, its next action and the way to it."""

from collections.abc import Sequence

import streamlit as st

from workbench.api.bid import Bid
from workbench.checks.findings import Listed
from workbench.phrases import in_words
from workbench.web.links import page_link, record_link, row_link
from workbench.web.look import cut, paged, plain
from workbench.web.visit import current_visit

FINDINGS_A_PAGE = 6
OPEN_ROW_CHECKS = ("gap", "knockout")  # these say only that a row is open
TITLES = {
    "knockout": "Open knock-outs",
    "gap": "Open rows",
    "contradiction": "Contradictions",
    "sections_disagree": "Answers that disagree",
    "derived_value_differs": "Facts that differ from the plan or the price",
    "fact_breaks_requirement": "Facts that break a requirement",
    "client_duties_unstated": "A plan that asks nothing of the client",
    "dependency_unstated": "Dependencies that no answer states",
    "silent_assumption": "Milestones that rest on an unstated assumption",
    "unconfirmed_assumption": "Assumptions to confirm",
    "outside_brief": "Evidence from outside the brief",
    "new_assumption": "Assumptions that the facts do not hold",
    "unaccepted_text": "Sections that are not accepted",
    "summary_behind": "A summary older than its sections",
    "no_plan": "Work with no start date",
    "plan_starts_early": "A plan that starts too soon",
    "plan_ends_late": "A plan that ends after the tender's date",
    "milestone_late": "Milestones that the work overruns",
    "team_too_small": "A team too small for the plan",
    "milestone_unresourced": "Milestones that resourcing cannot meet",
    "bids_compete": "Bids that need the same people",
    "resourcing_unknown": "Months that resourcing does not cover",
    "no_bid": "The decision not to bid",
    "unsupported_claim": "Claims without proof",
    "lapsed_certificate": "Certificates that run out too soon",
    "unknown_person": "People with no approved CV",
    "placeholder": "Placeholders",
    "off_the_point": "Answers that miss the question",
    "part_unanswered": "Questions answered only in part",
    "form_unconfirmed": "Forms to confirm",
    "form_unfillable": "Forms to fill in by hand",
    "form_stranger": "Someone else's answers in a form",
    "form_nameless": "Forms without the firm's name",
    "form_code": "Responses to choose",
    "form_overclaim": "Responses that claim too much",
    "form_explanation": "Responses that need an explanation",
    "form_withheld": "Accepted text that a form leaves out",
    "form_blank": "Empty fields",
    "form_limit": "Text over a form's limit",
    "form_reference": "Boxes that point to other answers",
    "form_knockout": "Knock-outs answered as not met",
    "form_amendments": "Addenda that a form does not acknowledge",
    "form_signature": "Forms to sign",
    "form_price": "Price forms that lack the bid's price",
    "form_ceiling": "Price forms over their ceiling",
    "other_tender": "Files that may be from another tender",
    "missing_deliverable": "Deliverables with no file",
    "wrong_file": "Deliverables with the wrong file",
    "signature_unconfirmed": "Signatures to confirm",
    "package_missing": "Deliverables that cannot be made",
    "package_unreadable": "Files that do not open",
    "package_format": "Files in the wrong format",
    "package_name": "Files with the wrong name",
    "package_size": "Files that are too large",
    "package_email": "Too much for one email",
    "package_length": "Files near or over a limit on length",
    "package_type_size": "Type that is too small",
    "package_placeholder": "Placeholders in the files",
    "package_internal_mark": "The team's own marks",
    "package_comment": "Comments left in",
    "package_tracked_change": "Tracked changes left in",
    "package_hidden": "Hidden sheets, cells and text",
    "package_metadata": "What the files' properties reveal",
    "package_price": "Prices in the technical volume",
    "package_anonymous": "The firm's name in an anonymous volume",
    "package_cost": "Costs and margins",
    "package_other_client": "Other clients' names in the files",
    "package_left_out": "Text that is not handed in",
    "package_unlisted": "Files that the tender does not list",
    "package_twice": "The same text under two names",
    "package_ticks": "Rules that wait for a tick",
    "over_limit": "Answers over their limit",
    "empty_criterion": "Criteria with no content",
    "unwritten": "Descriptions that nobody has written",
    "broken_mark": "Citations that are mistyped",
    "cross_reference": "Answers that point to other answers",
    "borrowed_text": "Text from another client's bid",
    "other_client": "Other clients' names",
    "personal_data": "Personal data that was not asked for",
    "expired": "Evidence that expires too soon",
    "past_review": "Evidence due for review",
    "changed_since_approval": "Evidence changed since approval",
    "unapproved": "Cited evidence that is not approved",
    "undated": "Evidence never verified",
    "no_owner": "Evidence with no owner",
    "no_source": "Evidence with no source",
    "citation_to_nothing": "Citations that lead nowhere",
    "addendum": "Addendum changes to rule on",
    "unread_file": "Files that were not read",
    "altered": "Altered outside the workbench",
    "check_failed": "Checks that could not run",
}
# The page on which each kind of finding is dealt with.
PAGES = {
    **{check: "package" for check in TITLES if check.startswith("package_")},
    **{check: "forms" for check in TITLES if check.startswith("form_")},
    "package_missing": "deliverables",
    "expired": "expiring",
    "past_review": "expiring",
    "changed_since_approval": "library",
    "unapproved": "library",
    "contradiction": "contradictions",
    "sections_disagree": "contradictions",
    "derived_value_differs": "contradictions",
    "fact_breaks_requirement": "contradictions",
    "silent_assumption": "contradictions",
    "unconfirmed_assumption": "facts",
    "dependency_unstated": "facts",
    "unsupported_claim": "contradictions",
    "outside_brief": "editor",
    "broken_mark": "editor",
    "empty_criterion": "editor",
    "unwritten": "editor",
    "over_limit": "editor",
    "no_plan": "plan",
    "plan_starts_early": "plan",
    "plan_ends_late": "plan",
    "milestone_late": "plan",
    "team_too_small": "plan",
    "milestone_unresourced": "plan",
    "bids_compete": "plan",
    "resourcing_unknown": "plan",
    "new_assumption": "editor",
    "unaccepted_text": "editor",
    "summary_behind": "editor",
    "no_bid": "draft",
    "addendum": "addenda",
    "unread_file": "pack",
    "empty_register": "pack",
    "closing_date": "brief",
}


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
        with st.expander(
            f"{title_of(check)} · **{len(group):,}**", expanded=expanded and (position == 0 or len(group) <= 2)
        ):
            lines = st.container()
            for finding in paged(group, FINDINGS_A_PAGE, key=f"{key} {check}"):
                words, way = lines.columns([6, 1])
                with words.container(gap=None):
                    st.text(finding.message)
                    for side in finding.sides[1:] if check == "borrowed_text" else ():
                        st.caption(plain(f"{side.label}: “{cut(side.text, 300)}”"))
                    st.caption(plain(who_and_what(finding)))
                with way:
                    _way_to(bid, finding, finding.subject in records)


def who_and_what(finding: Listed) -> str:
    if finding.waived_by:
        return f"Waived by {finding.waived_by}: {finding.waived_because}"
    return f"Owner: {finding.owner}. Next: {finding.next_action}"


def _way_to(bid: Bid, finding: Listed, about_a_record: bool) -> None:
    where = PAGES.get(finding.check)
    if not finding.rows and any(item.id == finding.subject for item in bid.deliverables.all()):
        page_link(bid, "deliverables", "Open the item", item=finding.subject)
    elif where == "contradictions":
        page_link(bid, where, "Compare", fact=compared_with(finding))
    elif where == "editor":
        page_link(bid, where, "Open the editor", section=finding.rows[0] if finding.rows else finding.subject)
    elif about_a_record and finding.check != "citation_to_nothing":
        record_link(finding.subject, "Open the record")
    elif finding.rows:
        row_link(bid, finding.rows[0], f"Open {finding.rows[0]}")
    elif where or finding.subject == "the library":
        page_link(bid, where or "library", "Open")


def compared_with(finding: Listed) -> str:
    """A finding's fact or topic. Unsupported claims all go under their check's name, which no fact's key can be."""
    return finding.check if finding.check == "unsupported_claim" else finding.subject
