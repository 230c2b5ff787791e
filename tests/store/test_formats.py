"""formats/ holds a backup of the full demo, submitted, from each format version. Never remake a released one."""

from pathlib import Path

import pytest

from workbench.demo.people import DEMO_PASSPHRASE
from workbench.store.migrate import current_version
from workbench.workspace import Workspace

ROWS = {1: 326, 2: 325}


@pytest.mark.parametrize("version", range(1, current_version() + 1))
def test_a_workspace_of_every_format_version_opens_whole(version, tmp_path):
    workspace = Workspace(tmp_path)
    workspace.restore(Path(__file__).with_name("formats") / f"{version}.zip")
    bid, lead = workspace.bid("demo"), workspace.people.unlock("Imogen Thralewood", DEMO_PASSPHRASE)
    status = bid.status()

    assert (status.signature, status.requirements, status.submitted) == ("valid", ROWS[version], True)
    assert len(bid.package.sealed_files()) == 9
    assert str(bid.price.quote().total) == "1245303.10"
    assert all((workspace.evidence.records(), workspace.facts.current(), bid.sections.all(), bid.risks.all()))
    assert workspace.knowledge.rows("rate_card", by=lead)
    cited = {link.evidence_id for row in bid.rows.all() for link in row.citations}
    assert cited
    assert cited == {record for record, uses in workspace.evidence.all_uses().items() if uses[-1].bid == "demo"}
