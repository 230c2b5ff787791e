"""Sign-off: who must sign, what stands in the way, what has been let through, and the signed files."""

import streamlit as st

from workbench.checks.findings import Remedy
from workbench.checks.package.last_checks import TICKS
from workbench.checks.package.reading import PACKAGE
from workbench.checks.signatures import Signature, in_the_way
from workbench.checks.signoff import part_duty
from workbench.decisions.chain import Verdict
from workbench.decisions.entries import LEADERS, REVIEWERS, Role
from workbench.exports.proposal.composing import NO_ANSWER, NO_CLAIM
from workbench.phrases import counted
from workbench.web.allowances import offer_waiver, show_allowances
from workbench.web.downloads import show_downloads
from workbench.web.finding_list import show_findings
from workbench.web.links import page_link
from workbench.web.look import Tone, day, plain
from workbench.web.visit import as_shown, attempt, current_visit
from workbench.web.working import working

CHANGES_SHOWN = 6
TONES: dict[Verdict, Tone] = {Verdict.VALID: "green", Verdict.STALE: "orange", Verdict.UNSIGNED: "gray"}

visit = current_visit()
st.title("Sign-off")
bid, me, roster = visit.bid(), visit.person, visit.workspace.people.roster()
with working("Running the checks"):
    state, draft = bid.signing.state(), bid.build().draft
seen = as_shown(f"sign-off {bid.name}", state.version)
submitted = bid.timetable().submitted_at
gaps = [
    finding
    for finding in state.report.blockers
    if finding.remedy is Remedy.ACCEPT_GAPS and finding.check != PACKAGE + TICKS
]
open_rows = sum(len(finding.rows) or 1 for finding in gaps)
unticked = any(finding.check == PACKAGE + TICKS and not finding.waived_by for finding in state.report.findings)
arriving = visit.workspace.uploads.unread_for(bid.name)
obstacles = sum(finding.check != PACKAGE + TICKS for finding in state.report.blockers) - len(gaps)


def show_standing() -> None:
    if submitted and state.signed:
        st.success(f"Submitted on {day(submitted)} and frozen. Later renewals and changes leave it valid.")
    elif state.signed:
        st.success("Signed off. Hand in the files below, and then mark the bid as submitted.")
    elif arriving:
        st.warning("More of the buyer's files have been uploaded and not yet read. The bid lead signs once they are.")
    elif obstacles:
        st.error(f"The bid lead cannot sign yet: {counted(obstacles, 'finding')} must be cleared first.")
    elif gaps:
        st.warning(f"The checks pass, but for {counted(open_rows, 'open row')} to answer or to accept as gaps.")
    elif unticked:
        st.warning("The checks pass. The buyer's rules wait to be ticked on the Package page.")
    else:
        st.info("The checks pass. The bid waits for its signatures.")


def show_package() -> None:
    if unticked:
        page_link(bid, "package", "Before the bid lead signs, tick the buyer's rules on the Package page", tab="ticks")
    elif state.manifest:
        page_link(bid, "package", "The bid lead's signature covers the sealed files. Open each on the Package page")
    else:
        page_link(bid, "package", "Before signing, seal the package and open each file on the Package page")


def show_signature(signature: Signature) -> None:
    role = signature.role
    with st.container(border=True, gap="xsmall"):
        with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
            st.markdown(f"**{role.label.capitalize()}**", width="content")
            st.badge(signature.verdict.capitalize(), color=TONES.get(signature.verdict, "red"))
            st.caption(plain(who_and_when(signature)), width="stretch")
        show_changes(signature.changes)
        if signature.accepted:
            with st.expander(f"Accepted under this signature · **{len(signature.accepted):,}**", state.signed):
                show_allowances(signature.accepted)
        if signature.verdict is not Verdict.VALID and not submitted and me.holds(role, Role.BID_LEAD):
            if role is Role.BID_LEAD:
                sign_build()
            else:
                sign_part(role)


def who_and_when(signature: Signature) -> str:
    if signature.person:
        return f"{signature.person} signed build {signature.build} on {day(signature.signed_at)}. {signature.note}"
    if holders := roster.holders(signature.role):
        return f"For {' or '.join(holders)} to sign."
    return "Nobody holds this role." + " The bid lead stands in, on the record." * (signature.role in REVIEWERS)


def show_changes(changes: tuple[str, ...]) -> None:
    for change in changes[:CHANGES_SHOWN]:
        st.text(change)
    if rest := changes[CHANGES_SHOWN:]:
        st.expander(f"And {len(rest):,} more").text("\n\n".join(rest))


def sign_part(role: Role) -> None:
    if not (visit.signer.standing_in.strip() or part_duty(role).falls_to(roster, me)):
        return
    answers = list(draft.answers(role))
    accepted = [answer for answer in answers if answer.accepted_by]
    with st.expander(f"Read this part: {len(accepted):,} of {counted(len(answers), 'row')} answered"):
        lines = [
            {"Row": a.rows[0], "The buyer asks": a.wording, "We say": " ".join(s.text for s in a.sentences)}
            for a in accepted
        ]
        st.dataframe(lines, hide_index=True, row_height=70)
    if len(accepted) < len(answers):
        st.caption("If an open row is answered after you sign, you will be asked to sign again.")
    if blocking := in_the_way(state.report, draft, role):
        st.caption(f"First, {counted(len(blocking), 'finding')} on this part must be cleared.")
    if st.button(f"Sign the {role} part", type="primary" if me.holds(role) else "secondary", key=f"{bid.name} {role}"):
        attempt(lambda: bid.signing.sign(by=visit.signer, part=role, seen=seen), f"The {role} part is signed.")


def sign_build() -> None:
    standing_in = visit.signer.standing_in.strip()
    if also := [role for role in state.parts_due if standing_in or part_duty(role).falls_to(roster, me)]:
        st.caption(f"You will sign for the {' and the '.join(role.label for role in also)} too.")
    with st.form(f"sign {bid.name}", border=False, enter_to_submit=False):
        accept = bool(gaps) and st.checkbox(f"Accept {counted(open_rows, 'open row')} as gaps", key=f"gaps {bid.name}")
        if gaps:
            st.caption(f"For a gap, the proposal tells the buyer “{NO_CLAIM}” or “{NO_ANSWER}”")
        line = st.container(horizontal=True, vertical_alignment="bottom")
        note = line.text_input("Why the gaps are acceptable" if gaps else "A note, if you wish", key=f"note {bid.name}")
        if line.form_submit_button("Sign the build", type="primary", disabled=unticked or arriving):
            attempt(
                lambda: bid.signing.sign(by=visit.signer, accept_gaps=accept, note=note, seen=seen),
                f"Build {state.build} is signed.",
            )


def choose_signers() -> None:
    required = [part.role for part in state.parts]
    shown = as_shown(f"signers {bid.name}", " ".join(required)).split()
    with st.expander("Choose who must sign"), st.form(f"signers {bid.name}", border=False):
        roles = st.multiselect(
            "Reviewers who sign before the bid lead",
            REVIEWERS,
            required,
            lambda role: role.label.capitalize(),
            key=f"signers of {bid.name}: {required}",
        )
        note = st.text_input("Why, if you drop one") if required else ""
        if st.form_submit_button("Save the signers"):
            attempt(
                lambda: bid.signing.require(roles, by=visit.signer, note=note, seen=shown), "The signers are saved."
            )


def mark_submitted() -> None:
    with st.popover("Mark as submitted"):
        st.text("Do this once the bid is handed in. It freezes the bid for good, and cannot be undone.")
        if st.button("It is handed in: freeze it", type="primary", key=f"submit {bid.name}"):
            attempt(lambda: bid.signing.submit(by=visit.signer, seen=seen), "The bid is submitted and frozen.")


def show_files() -> None:
    st.subheader("Files")
    if not state.signed:
        st.caption("They are marked as drafts until sign-off, when the signed report and audit package join them.")
    else:
        label, name = "Download the buyer's files as a zip", f"{bid.name}-submission.zip"
        st.download_button(
            label, bid.package.zip, name, type="primary", icon=":material/folder_zip:", on_click="ignore"
        )
    show_downloads(bid)
    if state.signed and me.holds(*LEADERS) and not submitted:
        st.caption("Once it is handed in")
        mark_submitted()
    if submitted:
        page_link(bid, "research", "Record how it ended", tab="outcome")


show_standing()
if state.signed:
    show_files()
if state.report.blockers:
    st.subheader("What blocks sign-off")
    with st.container(gap="xsmall"):
        show_findings(bid, state.report.blockers, key="blocks", expanded=True)
        if me.holds(*LEADERS, Role.QUALITY) and not submitted:
            offer_waiver(bid, state.report.blockers)

if state.accepted and state.accepted != state.lead.accepted:
    st.subheader("Accepted gaps, risks and exceptions")
    show_allowances(state.accepted)

st.subheader("Signatures")
with st.container(gap="xsmall"):
    if not state.signed:
        show_package()
    for each in (*state.parts, state.lead):
        show_signature(each)
    if me.holds(*LEADERS) and not submitted:
        choose_signers()

if not state.signed:
    show_files()
