"""The Agents page's tab that scores the gate and the roles on the shipped cases."""

import streamlit as st

from workbench.phrases import in_words
from workbench.web.look import plain
from workbench.web.working import show_progress, working


def show_evaluation() -> None:
    st.caption(
        "Plants defects in three made-up bids, and scores the gate and each role on rules. It takes about a minute "
        "and leaves this workspace alone. For your own cases or your models, use `workbench eval`."
    )
    if st.button("Run the evaluation", icon=":material/fact_check:"):
        from workbench.evaluation.running import evaluate

        with working("Evaluating"):
            st.session_state["evaluation"] = evaluate(progress=show_progress)
    if (result := st.session_state.get("evaluation")) is None:
        return
    for drop in result.dropped:
        st.warning(plain(drop))
    lines = [
        {"Suite": in_words(one.suite), "Measure": in_words(one.name), "Right": one.right, "Of": one.of}
        for one in result.scores
    ]
    st.dataframe(lines, hide_index=True, alt="Scores")
    with st.expander("The cases that went wrong"):
        st.text("\n".join(f"{one.key}: {miss}" for one in result.scores for miss in one.misses) or "None.")
