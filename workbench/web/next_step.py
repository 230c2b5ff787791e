"""The one thing that a person should do next on a bid, with the way to it."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import streamlit as st

from workbench.api.bid import Bid
from workbench.api.waiting import Job, Task
from workbench.checks.findings import Listed, Remedy
from workbench.checks.package.last_checks import TICKS
from workbench.checks.package.reading import PACKAGE
from workbench.checks.stages import goes_to
from workbench.decisions.chain import Verdict
from workbench.decisions.entries import LEADERS, Role
from workbench.decisions.roster import Roster
from workbench.phrases import counted, shorten
from workbench.response.rows.standing import Status
from workbench.web.finding_list import OPEN_ROW_CHECKS, PAGES, by_check, title_of
from workbench.web.look import for_a_page, plain
from workbench.web.tasks import BATCHED, SEVERAL, tally
from workbench.web.visit import BID, Visit, page

# Until these are put right the register itself may be wrong, and work on its rows may be wasted.
_FIRST = ("altered", "check_failed", "unread_file", "empty_register")
_WORTH_A_BATCH = 5


class Step(NamedTuple):
    title: str
    why: str
    page: str
    button: str
    parameters: Mapping[str, str] = {}


def next_step(visit: Visit, bid: Bid) -> Step:
    return next(_steps(visit, bid))


def show_step(step: Step, bid: Bid | None = None) -> None:
    with st.container(border=True, horizontal=True, vertical_alignment="center", key="next-step"):
        with st.container(gap=None):
            st.markdown(f"**Next: {plain(step.title)}**")
            st.caption(plain(step.why))
        if st.button(step.button, type="primary", icon=":material/arrow_forward:", icon_position="right"):
            st.switch_page(page(step.page), query_params={**({BID: bid.name} if bid else {}), **step.parameters})


def _steps(visit: Visit, bid: Bid) -> Iterator[Step]:
    """In the order of the work. The last always applies."""
    status, blockers = bid.status(), bid.check().blockers
    if status.submitted:
        why = "It stays as it was signed. What the buyer decides will inform later bids."
        yield Step("record how it ended, since the bid is submitted", why, "research", "Record it", {"tab": "outcome"})
    if status.signature is Verdict.VALID and not blockers:
        yield Step("hand it in", "It is signed. Download the files, and mark it as submitted.", "sign_off", "Download")
    yield from _clearing([finding for finding in blockers if finding.check in _FIRST], may_waive=False)

    tasks = [task for task in visit.workspace.waiting_for(visit.person.name, bid=bid.name) if task.bid]
    yield from _deciding(tasks)
    if status.statuses[Status.GAP] and not visit.workspace.evidence.records():
        why = f"The library is empty, so {counted(status.statuses[Status.GAP], 'row')} can have no proof."
        yield Step("import the firm's evidence", why, "library", "Import")

    person, roster = visit.person, visit.workspace.people.roster()
    faults = [one for one in blockers if _needs_work(one) and one.check != PACKAGE + TICKS]
    leads, drives = person.holds(*LEADERS), person.holds(*LEADERS, Role.ANALYST)
    mine = [one for one in faults if drives or goes_to(one, person, roster)]
    yield from _clearing(mine if leads else _not_with_a_reviewer(bid, mine), may_waive=leads)
    if drives and any(finding.check == PACKAGE + TICKS and not finding.waived_by for finding in bid.check().findings):
        why = "Open each sealed file, and confirm the rules that no code can check."
        yield Step("tick the buyer's rules", why, "package", "Open", {"tab": "ticks"})
    yield from _signing(bid, [task for task in tasks if task.job is Job.SIGNATURE], blockers)
    if drives and (gaps := status.statuses[Status.GAP] + status.statuses[Status.PARTIAL]):
        why = f"{counted(gaps, 'row')} without enough proof. Start with what closes the most."
        yield Step("close the gaps", why, "coverage", "See the actions", {"view": "next"})
    yield Step("nothing on this bid waits for you", _with_whom(bid, faults, roster), "sign_off", "See sign-off")


def _needs_work(finding: Listed) -> bool:
    """An open row may go in as a gap. So may an unwritten section, but nobody should be led past one."""
    return finding.remedy is not Remedy.ACCEPT_GAPS or PAGES.get(finding.check) == "editor"


def _not_with_a_reviewer(bid: Bid, faults: Sequence[Listed]) -> list[Listed]:
    """An open row that only waits to be accepted leaves an analyst nothing to do."""
    waiting = {row.id for row in bid.rows.all() if row.status is Status.NEEDS_APPROVAL}
    return [one for one in faults if not (one.check in OPEN_ROW_CHECKS and waiting.issuperset(one.rows))]


def _deciding(tasks: Sequence[Task]) -> Iterator[Step]:
    if changes := next((task.subjects for task in tasks if task.job is Job.CHANGES), None):
        why = f"{counted(len(changes), 'change')} from addenda will count once accepted."
        yield Step("rule on the buyer's changes", why, "addenda", "Go through them")
    if decisions := [task for task in tasks if task.job not in (Job.BLOCKERS, Job.SIGNATURE)]:
        many = decisions[0].job is not Job.QUESTION and sum(t.job in BATCHED for t in decisions) >= _WORTH_A_BATCH
        yield Step("decide what waits for you", tally(decisions), "waiting", "Decide", {"how": SEVERAL} if many else {})


def _clearing(findings: Sequence[Listed], *, may_waive: bool) -> Iterator[Step]:
    """Findings on rows come first, since forms and files are made from the rows' answers."""
    for check, group in sorted(by_check(findings).items(), key=lambda pair: not pair[1][0].rows):
        first, where = group[0], PAGES.get(check)
        title = f"{title_of(check).lower()} ({len(group):,} to clear)"
        why = for_a_page(f"{shorten(first.message, 300)} {first.next_action}")
        if may_waive and first.remedy is not Remedy.FIX and where != "sign_off":
            why += " Or let it through, with a reason, on Sign-off."
        if where == "editor":
            yield Step(title, why, where, "Write", {"section": first.rows[0] if first.rows else first.subject})
        elif where == "forms":
            yield Step(title, why, where, "Open the form", {"form": first.subject})
        elif where == "package":
            yield Step(title, why, where, "Open", {"tab": "last checks"})
        elif where == "deliverables":
            yield Step(title, why, where, "Open", {"item": first.subject})
        elif where == "sign_off":
            yield Step(title, why, where, "Open", {"finding": first.id})
        elif not where and first.rows:
            yield Step(title, why, "coverage", "Open the row", {"row": first.rows[0]})
        else:
            yield Step(title, why, where or "sign_off", "Open")


def _signing(bid: Bid, signatures: Sequence[Task], blockers: Sequence[Listed]) -> Iterator[Step]:
    if not signatures:
        return
    if signatures[0].subjects != (Role.BID_LEAD,):
        yield Step(signatures[0].title.lower(), "Read your part, and sign it.", "sign_off", "Read and sign")
    gaps = sum(len(finding.rows) for finding in blockers)
    left = (
        f"What is left is {counted(gaps, 'open row')}, to close or to accept as gaps." if gaps else "Nothing blocks it."
    )
    if not bid.signing.state().manifest:
        yield Step("seal the package", f"{left} Sealing makes the final files and checks them.", "package", "Open")
    yield Step("sign it off", left, "sign_off", "Go to sign-off")


def _with_whom(bid: Bid, faults: Sequence[Listed], roster: Roster) -> str:
    if faults:
        people = (name for owner in dict.fromkeys(one.owner for one in faults) for name in _people(owner, roster))
        return f"What blocks it is with: {', '.join(dict.fromkeys(people))}."
    state = bid.signing.state()
    due = [part.role.label for part in (*state.parts, state.lead) if part.verdict is not Verdict.VALID]
    return f"Still to sign: {', '.join(due)}." if due else "It is signed."


def _people(owner: str, roster: Roster) -> list[str]:
    """An owner is a person or a role. The bid lead stands in for a role that nobody holds."""
    roles = [role for role in Role if owner in (role, role.label)]
    return (roster.holders(*roles) or roster.holders(Role.BID_LEAD)) if roles else [owner]
