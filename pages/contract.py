"""Contract: the pack's clauses against the legal playbook, and what the firm says to each."""

from collections.abc import Sequence

import streamlit as st

from workbench.commercial.contract.playbook import Stance
from workbench.commercial.contract.register import Choice, RegisterRisk
from workbench.phrases import counted, shorten
from workbench.tender.contract.topics import ClauseTopic
from workbench.tender.listing import latest_issues
from workbench.web.look import Tone, plain
from workbench.web.risk_panel import TONES, show_risk
from workbench.web.tables import chips
from workbench.web.visit import attempt, current_visit, fresh_key, page
from workbench.web.working import working

CHOSEN = "chosen risk"
_TOPICS = {ClauseTopic.UNCAPPED: "Unlimited liability", ClauseTopic.CAP: "Cap on liability"}
visit = current_visit()
bid = visit.bid(page_title="Contract")


def urgency(risk: RegisterRisk) -> tuple[bool, bool]:
    return not risk.blocks, not risk.waits


def tone_of(risk: RegisterRisk) -> Tone:
    if risk.blocks or risk.choice is Choice.VETO:
        return "red"
    if risk.waits or risk.choice is Choice.ASK:
        return "blue"
    return "green" if risk.ruling else "gray"


def choose(risks: Sequence[RegisterRisk], key: str) -> None:
    if rows := st.session_state[key].selection.cells:
        st.session_state[CHOSEN] = risks[rows[0][0]].id, risks[rows[0][0]].choice


def show_register(risks: Sequence[RegisterRisk]) -> None:
    """The risk that was clicked stays open until it is decided. Then the most pressing one opens."""
    clicked = st.session_state.get(CHOSEN)
    chosen = next((risk for risk in risks if (risk.id, risk.choice) == clicked), risks[0])
    table = [
        {
            "": "▸" if risk is chosen else "",
            "State": [risk.state],
            "Topic": risk.topic.label,
            "Term": shorten(risk.title, 56),
            "Playbook": [risk.stance.label, *["Conflict"] * bool(risk.conflicts)],
            "Source": risk.clauses[0].where if risk.clauses else "The whole pack",
        }
        for risk in risks
    ]
    key = f"risks {bid.name} {[(risk.id, risk.choice) for risk in risks]}"
    widths = {"": 24, "Topic": 130, "Term": 350}
    columns = {name: st.column_config.TextColumn(width=width) for name, width in widths.items()}
    columns["State"] = chips({risk.state: tone_of(risk) for risk in risks}, 140)
    columns["Playbook"] = chips({one.label: TONES.get(one, "gray") for one in Stance} | {"Conflict": "orange"}, 160)
    st.dataframe(
        table,
        hide_index=True,
        height=min(len(risks), 6) * 30 + 38,
        row_height=30,
        selection_mode="single-cell",
        on_select=lambda: choose(risks, key),
        column_config=columns,
        alt="The contract's terms, the most pressing first",
        key=key,
    )
    show_risk(bid, chosen, key="contract")


def show_for_the_buyer(risks: Sequence[RegisterRisk]) -> None:
    for choice, heading in ((Choice.EXCEPTION, "Exceptions"), (Choice.ASK, "Questions")):
        st.subheader(heading)
        decided = [(risk, risk.ruling) for risk in risks if risk.ruling and risk.choice is choice]
        for risk, ruling in decided:
            with st.container(border=True, gap="xsmall"):
                st.caption(plain(f"{risk.title}. {ruling}."))
                st.text(ruling.wording)
        if not decided:
            st.caption("None yet.")
        elif choice is Choice.EXCEPTION:
            st.download_button(
                "Exceptions", bid.risks.exceptions_document, "DRAFT-exceptions.docx", icon=":material/download:"
            )
    st.page_link(page("brief"), label=":primary[All the questions for the buyer are in the brief]")


def show_adding() -> None:
    st.caption("Paste the words of a clause that the register lacks. Its figures are read as any other's are.")
    with st.form(fresh_key("add clause"), border=False):
        left, right = st.columns(2)
        file = left.selectbox("File", [file.name for file in latest_issues(bid.pack.files())])
        topics = {_TOPICS.get(topic, topic.label): topic for topic in ClauseTopic}
        topic = topics[right.selectbox("Topic", list(topics))]
        quote = st.text_area("The clause's words")
        if st.form_submit_button("Add the clause", type="primary"):
            attempt(lambda: bid.risks.add(file, quote, topic, by=visit.signer), "Added.", renewing="add clause")


with working("Reading the contract terms"):
    register = bid.risks.register()
listed = sorted(register.risks, key=urgency)
blocking, unread = sum(risk.blocks for risk in listed), sum(risk.waits and not risk.blocks for risk in listed)
with st.container(horizontal=True, vertical_alignment="center"):
    st.title("Contract", width="content")
    tally = f"{counted(len(listed), 'term')} · {blocking} must be decided · {unread} to read"
    st.caption(f"{tally} · {counted(len(register.exceptions), 'exception')}" if listed else "", width="stretch")
    if listed:
        st.download_button("Register", bid.risks.workbook, "risk-register.xlsx", icon=":material/download:")
if not register.playbook:
    st.page_link(
        page("knowledge"),
        label="The firm has no legal playbook, so no term has a position. :primary[Start from the template]",
        icon=":material/info:",
        query_params={"table": "playbook"},
    )

risks_tab, buyer_tab, adding_tab = st.tabs(["Risk register", "For the buyer", "Add a clause"])
with risks_tab:
    if listed:
        show_register(listed)
    else:
        st.info("No contract term was found in this pack. If the contract is a separate file, add it on the Pack page.")
with buyer_tab:
    show_for_the_buyer(listed)
with adding_tab:
    show_adding()
