"""Settings: which engine each role uses, what that sends where, the budget, and the firm's Word template."""

import streamlit as st

from workbench.agents.engines.prices import dollars
from workbench.agents.engines.settings import CLAUDE_ADDRESS, MOST_CALLS_AT_ONCE, Service
from workbench.api.models import MOST_DOLLARS, RoleEngine
from workbench.decisions.entries import LEADERS
from workbench.phrases import in_words
from workbench.web.look import plain
from workbench.web.template_panel import show_template
from workbench.web.visit import as_shown, attempt, current_visit, fresh_key
from workbench.web.working import working

CLAUDE, IN_HOUSE, RULES = "Claude", "Our own server", "Rules"
visit = current_visit()
models = visit.workspace.models
settings, roles = models.settings(), {one.role: one for one in models.roles()}
seen = as_shown("model settings", settings.version)
may_change = visit.person.holds(*LEADERS)


def sent_by(chosen: list[RoleEngine]) -> str:
    return "\n".join(
        f"- **{in_words(one.role)}:** {plain(one.sends)}." + (" :red-badge[Restricted data]" if one.restriction else "")
        for one in chosen
    )


def show_destinations() -> None:
    destinations: dict[str, list[RoleEngine]] = {}
    for one in roles.values():
        if one.engine:
            destinations.setdefault(one.engine.where, []).append(one)
    if not destinations:
        st.success("The workbench sends nothing to any model. Every role runs on rules, here.", icon=":material/lock:")
        return
    for where, senders in destinations.items():
        with st.container(border=True):
            st.markdown(f"**When someone runs the agents or a meeting, this goes to {plain(where)}**")
            st.markdown(sent_by(senders))
            for problem in dict.fromkeys(one.problem for one in senders if one.problem):
                st.warning(plain(problem))
    if st.button("Test the connection, sending nothing from any bid", icon=":material/cable:"):
        with working("Testing"):
            tried = models.test()
        for connection in tried:
            (st.success if connection.works else st.error)(plain(f"{connection.engine.model}: {connection.message}"))


def show_roles() -> None:
    show_destinations()
    lines = [
        {
            "Role": in_words(one.role),
            "Engine": one.engine.model if one.engine else RULES,
            "Owner": in_words(one.owner),
            "With a model, it": "; ".join(one.does),
        }
        for one in roles.values()
    ]
    st.dataframe(lines, hide_index=True, height="content", alt="Each role's engine")
    st.caption(
        "The clerk and the compliance reviewer always run on rules. An outside agent that someone connects with "
        "`workbench mcp` sends what it reads to its own model, whatever is set here."
    )


def change_engine() -> None:
    if not may_change:
        st.info("A manager or the bid lead decides what is sent to a model.")
        return
    choosing, sending = st.columns(2, gap="large")
    with choosing:
        engine = st.radio("Engine", [CLAUDE, IN_HOUSE, RULES], horizontal=True)
        usual = [role for role, one in roles.items() if engine == RULES or not one.restriction]
        hint = "The planner and the pricer read restricted data, so they go on a model only if you add them here."
        chosen = st.multiselect(
            "Roles", list(roles), usual, in_words, help=hint, wrap=True, key=fresh_key(f"roles {engine}")
        )
        address, model = "", None
        if engine == CLAUDE:
            notes = {price.model: price.note for price in models.prices()}
            model = st.selectbox("Model", list(notes), index=None, placeholder="Each role's usual model")
            st.caption(plain(notes[model] if model else "Opus for the critic, chair and arbiter. Sonnet for the rest."))
        elif engine == IN_HOUSE:
            address = st.text_input("Its address", placeholder="http://localhost:8000/v1")
            model = st.text_input("The name of its model")
        note = st.text_input("Reason, for the record")
    with sending.container(border=True):
        say_what_would_be_sent(engine, address, [roles[role] for role in chosen])
        clicked = st.button("Sign and put on rules" if engine == RULES else "Sign and turn on", type="primary")

    def change() -> None:
        if engine == CLAUDE:
            models.use_claude(chosen, model=model, by=visit.signer, note=note, seen=seen)
        elif engine == IN_HOUSE:
            models.use_in_house(address, model or "", chosen, by=visit.signer, note=note, seen=seen)
        else:
            models.use_rules(chosen, by=visit.signer, note=note, seen=seen)

    if clicked:
        attempt(change, "The engines are changed.", renewing=f"roles {engine}")


def say_what_would_be_sent(engine: str, address: str, chosen: list[RoleEngine]) -> None:
    if engine == RULES:
        st.markdown("**These roles will send nothing.**")
        st.caption("The rows, drafts and findings that a model added stay. Its links and brief items go.")
        return
    where = f"Anthropic, at {CLAUDE_ADDRESS}" if engine == CLAUDE else address or "your server"
    st.markdown(f"**When someone runs the agents or a meeting, this may go to {plain(where)}**")
    st.markdown(sent_by(chosen) or "Choose the roles.")
    variable = (Service.CLAUDE if engine == CLAUDE else Service.IN_HOUSE).key_variable
    st.caption(f"A key is read from `{variable}` where the workbench runs. It is never typed here, or stored.")


def show_budget() -> None:
    with st.form(f"budget {settings.version}", border=False, width=420):
        most = st.number_input(
            "The most that each bid may spend, in US dollars",
            0.0,
            float(MOST_DOLLARS),
            float(settings.budget),
            5.0,
            help="Over all of its runs. A call that could go past it is not made.",
            disabled=not may_change,
        )
        at_once = st.number_input(
            "Calls at once", 1, MOST_CALLS_AT_ONCE, settings.calls_at_once, disabled=not may_change
        )
        if st.form_submit_button("Sign the budget", disabled=not may_change):
            attempt(
                lambda: models.set_budget(most, calls_at_once=at_once, by=visit.signer, seen=seen), "The budget is set."
            )
    st.markdown("#### Prices")
    lines = [
        {"Model": price.model, "Input": dollars(price.input), "Output": dollars(price.output), "Note": price.note}
        for price in models.prices()
    ]
    st.dataframe(lines, hide_index=True, alt="The price of each model")
    st.caption("For a million tokens. To change one or add a model, put a `models.csv` in the workspace's folder.")


st.title("Settings")
tabs = {
    "What is sent where": show_roles,
    "Change engines": change_engine,
    "Budget": show_budget,
    "Proposal template": show_template,
}
for tab, show in zip(st.tabs(list(tabs)), tabs.values(), strict=True):
    with tab:
        show()
