"""Progress on long work, and text cut to length."""

import pytest
from streamlit.delta_generator import DeltaGenerator
from streamlit.runtime.scriptrunner import StopException

from workbench.web import working as module
from workbench.web.working import show_progress, working


def test_progress_reaches_the_page_and_a_click_elsewhere_waits_for_the_work_to_end(monkeypatch):
    drawn, done = [], []

    def draw(_, share, text):
        drawn.append(share)
        if share == 0.5:
            raise StopException

    def work():
        with working("Importing"):
            for number in range(4):
                show_progress("Reading", number, 4)
                done.append(number)

    monkeypatch.setattr(module, "QUIET_SECONDS", 0)
    monkeypatch.setattr(DeltaGenerator, "progress", draw)
    with pytest.raises(StopException):
        work()

    assert (drawn, done) == ([0, 0.25, 0.5], [0, 1, 2, 3])
