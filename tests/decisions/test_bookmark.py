import pytest

from workbench.decisions.log import Log
from workbench.workspace import Workspace


def test_a_new_process_reports_from_the_bookmark_until_the_log_is_edited_by_hand(ready, monkeypatch):
    def blockers():
        return {blocker.check for blocker in Workspace(ready.workspace.folder).bid("city").status().blockers}

    before = blockers()
    with monkeypatch.context() as patch:
        patch.setattr(Log, "chain", lambda *_: pytest.fail("It verified the whole log again."))
        assert blockers() == before

    ready.tamper("UPDATE decisions SET note = 'edited' WHERE seq = 2")
    ready.workspace.evidence.name_firm(ready.workspace.evidence.firm())

    assert blockers() - before
