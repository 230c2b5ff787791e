import json
import shutil
from datetime import timedelta

import pytest

from workbench import clock
from workbench.cli.main import run
from workbench.demo import start
from workbench.demo.people import DEMO_PASSPHRASE
from workbench.demo.replay import Replay
from workbench.errors import BadInput
from workbench.progress import silent
from workbench.workspace import Workspace


@pytest.fixture(scope="module")
def started(tmp_path_factory):
    return start.start_demo(tmp_path_factory.mktemp("demo") / "workspace", silent).folder


@pytest.fixture
def demo(started, tmp_path):
    return Workspace(shutil.copytree(started, tmp_path / "workspace"))


def test_the_demo_starts_with_nothing_approved_and_its_two_planted_problems(demo, capsys):
    assert run(["demo", "--no-serve", "--json", "--workspace", str(demo.folder)]) == 0
    rows, before = demo.bid("demo").rows, json.loads(capsys.readouterr().out)["before"]

    assert (before["coverage"], before["outcome"]) == (0, "block")
    assert {record.state for record in demo.evidence.records()} == {"unapproved"}
    assert rows.get("N01").status in ("gap", "partial")  # ISO/IEC 27001, which only the hosting provider holds
    assert rows.get("MR1").status == "partial"
    assert "valid only until" in rows.get("MR1").reason


def test_a_team_of_three_signs_the_demo_with_three_unlocks_and_under_a_hundred_decisions(demo, capsys):
    lead, first, second, *others = demo.people.roster().people
    team = [demo.people.unlock(name, DEMO_PASSPHRASE) for name in (lead, first, second)]
    demo.people.set_roles(first, ["analyst", "commercial"], by=team[0])
    demo.people.set_roles(second, ["security", "delivery"], by=team[0])
    for name in others:
        demo.people.remove(name, by=team[0])

    story = "\n".join(Replay(demo, team).play(demo.folder / "export"))

    assert run(["status", "--bid", "demo", "--json", "--workspace", str(demo.folder)]) == 0
    after, verified = json.loads(capsys.readouterr().out), demo.verify()
    assert (after["signature"], after["outcome"], after["blockers"]) == ("valid", "pass_with_accepted_risk", [])
    assert 0.5 < after["coverage"] < 1
    assert "is refused. The record" in story
    assert "The estimator has reconciled WP5" in story
    assert "The price: against the buyer's budget. Overruled." in story
    assert "beyond the playbook. For a person to settle." in story
    assert "the chair finalises" in story
    assert any(record.state == "unapproved" for record in demo.evidence.records())
    assert len({finding.waived_because for finding in demo.bid("demo").check().waived}) > 1
    assert verified.ok
    assert verified.decisions < 100
    assert any(path.suffix == ".xlsx" for path in (demo.folder / "export" / "submission").iterdir())


def test_the_demo_never_goes_into_a_real_workspace(firm):
    with pytest.raises(BadInput, match="real work"):
        start.start_demo(firm.workspace.folder, silent)


def test_an_old_demo_is_put_aside_and_not_lost(demo, monkeypatch):
    made, later = demo.demo_day, clock.now() + timedelta(days=60)
    monkeypatch.setattr(clock, "now", lambda: later)

    fresh = start._demo_workspace(demo.folder, silent)

    assert fresh.demo_day == clock.today()
    assert Workspace(demo.folder.with_name(f"workspace-{made}")).bid("demo").name == "demo"
