"""Agents: estimate and run the roles that are on a model, and see what every run read, wrote and cost."""

import streamlit as st

from workbench.agents.engines.prices import dollars
from workbench.agents.engines.traces import Call
from workbench.agents.jobs.running import Estimate
from workbench.agents.runs import RULES
from workbench.api.agents import AgentRun
from workbench.api.outside import ENGINE as OUTSIDE
from workbench.errors import NotAllowed
from workbench.phrases import counted, in_words, short_date
from workbench.web.advice import show_advice
from workbench.web.evaluation import show_evaluation
from workbench.web.look import paged, plain, show_refusal
from workbench.web.visit import attempt, current_visit, page
from workbench.web.working import working

CALLS_A_PAGE = 8
COLUMNS = {
    "Run": st.column_config.NumberColumn(width=45),
    "Role": st.column_config.TextColumn(width=140),
    "What it did": st.column_config.TextColumn(width=440),
}
ENGINES = {RULES: "Rules", OUTSIDE: "Outside agent"}
visit = current_visit()
bid = visit.bid(page_title="Agents")
settings, runs = visit.workspace.models.settings(), bid.agents.runs()
asked = [run for run in runs if run.contract]


def headline() -> None:
    with st.container(horizontal=True):
        st.metric(
            "Spent", f"{dollars(bid.agents.spent())} of {dollars(settings.budget)}".replace("$", r"\$"), border=True
        )
        st.metric("Tokens", f"{sum(run.tokens for run in asked):,}", border=True)
        st.metric("Roles on a model", len(settings.engines), border=True)
    if any(run.engine == OUTSIDE for run in runs):
        st.info(
            "An outside agent has worked here over MCP. What it read went to its own client and model, whatever the "
            "settings say. Only its writes are listed, and its cost is not known here."
        )
    for run in {run.contract: run for run in reversed(asked)}.values():
        if run.fallback:
            st.warning(plain(f"The {run.role.label} (run {run.id}): {run.fallback}"))


def offer_a_run() -> None:
    if not settings.engines:
        st.caption(
            "Every role runs on rules, by itself, whenever something changes. The workbench sends nothing to a model."
        )
        st.page_link(page("settings"), label="Put a role on a model", icon=":material/settings:")
        return
    if bid.timetable().submitted_at:
        return
    key = f"estimate {bid.name} {settings.version} {asked[0].id if asked else 0}"
    with st.container(horizontal=True, vertical_alignment="center"):
        clicked = st.button("Estimate a run, sending nothing", icon=":material/calculate:")
        again = any(run.fallback for run in asked) and st.checkbox("Ask again where a reply failed, and pay again")
    if clicked:
        with working("Working out what there is to ask"):
            st.session_state[f"{key} {again}"] = bid.agents.estimate(again=again)
    if (estimate := st.session_state.get(f"{key} {again}")) is not None:
        show_estimate(estimate, again=again)


def show_estimate(estimate: Estimate, *, again: bool) -> None:
    if not estimate.jobs:
        st.caption("The roles that are on a model speak only in a meeting.")
        return
    with st.container(border=True):
        lines = [
            {
                "Role": in_words(job.role),
                "Job": in_words(job.does),
                "Model": job.engine.model,
                "To ask": job.cases - job.reused,
                "Answered": job.reused,
                "Cost": dollars(job.cost),
            }
            for job in estimate.jobs
        ]
        st.dataframe(lines, hide_index=True, alt="What a run would ask and cost")
        st.markdown(plain(f"{estimate.in_words} It goes to {estimate.destinations}."))
        if st.button("Run the agents", type="primary", icon=":material/play_arrow:"):
            attempt(lambda: run_agents(again), "The agents have run.")


def run_agents(again: bool) -> None:
    with working("The agents are at work. Each reply is saved as it arrives."):
        bid.agents.run(again=again)


def engine_of(run: AgentRun) -> str:
    return ENGINES.get(run.engine, run.engine) + (", then rules" if run.fallback else "")


def list_runs() -> AgentRun | None:
    st.markdown("#### Runs")
    shown = asked if asked and st.toggle("Only those that asked a model", value=True) else runs
    lines = [
        {
            "Run": run.id,
            "When (UTC)": f"{short_date(run.started_at)}, {run.started_at:%H:%M}",
            "Role": in_words(run.role),
            "What it did": run.summary,
            "Engine": engine_of(run),
            "Seconds": round(run.seconds, 1),
            **({"Tokens": run.tokens, "Cost": dollars(run.cost)} if asked else {}),
        }
        for run in shown
    ]
    key = f"runs {bid.name} {len(shown)}"
    chosen = st.dataframe(
        lines,
        hide_index=True,
        on_select="rerun",
        selection_mode="single-row",
        key=key,
        alt="Runs",
        height=280,
        column_config=COLUMNS,
    )
    return next((shown[row] for row in chosen.selection.rows), shown[0] if shown else None)


def show_run(run: AgentRun) -> None:
    st.markdown(f"#### Run {run.id}: the {run.role.label}")
    st.text(run.said)
    st.caption(plain(f"It read {run.read}, and wrote {counted(run.rows_written, 'row')}."))
    if not run.calls:
        return
    st.caption(f"{counted(run.cases or 0, 'case')}, {run.reused:,} of them answered before. Owner: the {run.owner}.")
    try:
        calls = bid.agents.trace(run.id, by=visit.signer)
    except NotAllowed as error:
        show_refusal(error)
        return
    with st.expander("Its instructions"):
        st.code(calls[0].request.instructions, language=None, wrap_lines=True)
    for number, call in paged(list(enumerate(calls, 1)), CALLS_A_PAGE, key=f"calls {run.id}"):
        with st.expander(plain(f"Call {number}: {call.outcome}")):
            show_call(call)


def show_call(call: Call) -> None:
    usage = call.completion.usage
    tokens = f"{usage.tokens:,} tokens, {usage.cache_read:,} from the cache" if usage else "tokens not reported"
    st.caption(plain(f"{call.model} at {call.destination}: {call.seconds:.1f} s, {tokens}, {dollars(call.cost)}"))
    for fault in call.faults:
        st.warning(plain(fault))
    sent, got = st.columns(2)
    sent.caption("Sent")
    sent.code(f"{call.request.shared}\n{call.request.case}".strip(), language=None, wrap_lines=True, height=280)
    got.caption("Came back")
    got.code(call.completion.text or call.completion.detail or "Nothing", language=None, wrap_lines=True, height=280)


st.title("Agents")
runs_tab, evaluation_tab = st.tabs(["Runs", "Evaluation"])
with evaluation_tab:
    show_evaluation()
with runs_tab:
    headline()
    offer_a_run()
    if advice := bid.agents.advice():
        with st.expander(f"{counted(len(advice), 'suggestion')} from the researcher, the risk role and the chair"):
            show_advice(advice)
    if selected := list_runs():
        show_run(selected)
