"""People: the roster, invitations, roles, passphrases and leavers, and the signed log in plain words."""

import streamlit as st

from workbench.decisions.entries import LEADERS, Role
from workbench.decisions.narration import narrated
from workbench.decisions.receipts import Receipt
from workbench.decisions.roster import Person
from workbench.errors import BadInput
from workbench.phrases import counted
from workbench.web.look import day, plain
from workbench.web.visit import as_shown, attempt, current_visit

INVITATION = "invitation link"
LATEST = 500
ROLES_HELP = """
- **Analyst:** loads the pack, corrects the register and drafts.
- **Reviewers:** approve the records and commitments of their field, and sign their part.
- **Manager:** changes the roster, moves dates and accepts risks.
- **Bid quality lead:** overrules the checker, and sets the gate's rules.
- **Bid lead:** does all that a manager does, signs the build, and can stand in for a role.
"""
visit = current_visit()
people = visit.workspace.people
roster, me = people.roster(), visit.person


def choose_roles(label: str, held: tuple[Role, ...], key: str) -> list[Role]:
    return st.multiselect(label, list(Role), held, lambda role: role.label.capitalize(), help=ROLES_HELP, key=key)


def keep_link(name: str, secret: str) -> None:
    st.session_state[INVITATION] = name, secret


def show_link() -> None:
    name, secret = st.session_state.get(INVITATION, ("", ""))
    person = roster.find(name)
    if not (person and person.invitation):
        return
    with st.container(border=True):
        st.markdown(f"**Send this link to {plain(person.name)}, and to nobody else.**")
        st.code(visit.site.invitation_url(secret), language=None, wrap_lines=True)
        reach = "" if visit.site.secure else " The pages are served to this computer only, so it must be opened here."
        st.caption(f"It works once, until {day(person.invited_until)}, and is not shown again.{reach}")


def standing(person: Person) -> str:
    if person.invited_until:
        link = "ran out on" if person.invitation_lapsed else "works until"
        return f"Invited: the link {link} {day(person.invited_until)}"
    return "Left" if person.left else "Active"


def show_roster() -> None:
    everyone = sorted(roster.people.values(), key=lambda person: person.left)
    st.dataframe(
        [{"Name": p.name, "Roles": p.role_labels.capitalize(), "Standing": standing(p)} for p in everyone],
        hide_index=True,
    )
    leaders = roster.holders(*LEADERS)
    if not me.holds(*LEADERS):
        st.caption(plain(f"To invite someone or change a role, ask {' or '.join(leaders)}."))
        return
    if len(leaders) == 1:
        st.caption("You are the only manager or bid lead. Add a second, or nobody can replace your passphrase.")
    show_link()
    inviting, changing = st.columns(2, gap="medium")
    with inviting.container(border=True):
        invite()
    with changing.container(border=True):
        change_someone()


def invite() -> None:
    st.markdown("#### Invite someone")
    with st.form(f"invite {len(roster.people)}", border=False):
        name = st.text_input("Their name")
        roles = choose_roles("Their roles", (), f"roles {len(roster.people)}")
        if st.form_submit_button("Make an invitation link", type="primary"):
            attempt(lambda: keep_link(name, people.invite(name, roles, by=visit.signer)), f"{name} is invited.")


def change_someone() -> None:
    st.markdown("#### Change someone")
    present = [person.name for person in roster.people.values() if not person.left]
    name = st.selectbox("Who", present, index=None, placeholder="For roles, a lost passphrase or a leaver")
    if name is None:
        return
    person, by = roster.person(name), visit.signer
    seen = as_shown(f"roles of {name}", " ".join(person.roles)).split()
    with st.form(f"change {name}", border=False):
        roles = choose_roles("Roles", person.roles, f"{name} as {person.role_labels}")
        note = st.text_input("Reason, for the record")
        if st.form_submit_button("Save roles"):
            attempt(lambda: people.set_roles(name, roles, by=by, note=note, seen=seen), f"{name}'s roles are saved.")
    if name == me.name:
        return
    with st.container(horizontal=True):
        with st.popover("Lost passphrase" if person.active else "Lost link"):
            st.text(f"Whatever {name} signs in with now stops working, and you get a new link to send them.")
            if st.button("Make a new link"):
                attempt(lambda: keep_link(name, people.replace_passphrase(name, by=by)), f"{name} has a new link.")
        with st.popover("They have left"):
            st.text(f"{name} can no longer sign in or sign. All that they have signed stays valid.")
            if st.button("Record that they have left"):
                attempt(lambda: people.remove(name, by=by), f"{name} has left.")


def show_rule() -> None:
    allowed = roster.self_approval
    st.markdown(f"#### Self-approval is {'on' if allowed else 'off'}")
    st.text(
        "People may approve their own work, and each report says when one person did both."
        if allowed
        else "Nobody approves what they wrote, or accepts a risk in a row that is theirs."
    )
    if not me.holds(Role.QUALITY, Role.BID_LEAD):
        st.caption("The bid quality lead decides this.")
        return
    # The rule is in the form's key, so that a click on the old rule cannot fall on the new one.
    with st.form(f"self-approval {allowed}", border=False, width=560):
        note = st.text_input("Why change it")
        if st.form_submit_button(f"Turn self-approval {'off' if allowed else 'on'}"):
            attempt(lambda: people.allow_self_approval(not allowed, by=visit.signer, note=note), "The rule is changed.")


def show_passphrase() -> None:
    with st.form("passphrase", clear_on_submit=True, border=False, width=420):
        old = st.text_input("Your passphrase", type="password", autocomplete="current-password")
        new = st.text_input("A new passphrase", type="password")
        again = st.text_input("The new one again", type="password")
        clicked = st.form_submit_button("Change my passphrase")

    def change() -> None:
        if new != again:
            raise BadInput("The two new passphrases differ. Type them again.")
        visit.site.sessions.change_passphrase(visit.token, me.name, old, new)

    if clicked:
        attempt(change, "Your passphrase is changed.")


@st.cache_data(max_entries=4, show_spinner=False)
def log_lines(length: int, head: str) -> list[dict[str, object]]:
    return [
        {
            "No.": entry.seq,
            "When (UTC)": f"{day(entry.signed_at)}, {entry.signed_at:%H:%M}",
            "Who": entry.person,
            "Bid": entry.bid or "",
            "Decision": narrated(entry),
            "Reason": entry.note,
        }
        for entry in reversed(people.decisions(after=max(0, length - LATEST)))
    ]


def show_log() -> None:
    chain = people.chain()
    if not chain.fault:
        st.markdown(
            f":green[:material/verified:] The log holds {counted(chain.length, 'decision')}, signed and in order."
        )
    lines = log_lines(chain.length, chain.head)
    st.dataframe(lines, hide_index=True, column_config={"Decision": st.column_config.TextColumn(width="large")})
    if chain.length > LATEST:
        st.caption(f"These are the latest {LATEST}. Any bid's audit package holds them all.")
    st.caption("The workspace's fingerprint. Every signed report from here carries the same one.")
    st.code(chain.fingerprint, language=None)
    st.caption("A receipt for the log so far. Kept somewhere else, it shows later that nothing was cut or replaced.")
    st.code(str(Receipt.of(chain.fingerprint, chain.length, chain.head)), language=None)


st.title("People")
tabs = {"Team": show_roster, "Decision log": show_log, "Self-approval": show_rule, "My passphrase": show_passphrase}
for tab, show in zip(st.tabs(list(tabs)), tabs.values(), strict=True):
    with tab:
        show()
