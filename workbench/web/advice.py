"""Drawing what models have suggested."""

from collections.abc import Iterable

import streamlit as st

from workbench.agents.jobs.advice import Advice
from workbench.web.look import plain


def show_advice(advice: Iterable[Advice]) -> None:
    for one in advice:
        st.markdown(f"**{plain(one.title)}** :gray[by {plain(one.model)}]  \n{plain(one.text)}")
