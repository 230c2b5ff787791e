from datetime import timedelta

import pytest

from workbench import clock
from workbench.demo import start
from workbench.demo.people import DEMO_PASSPHRASE
from workbench.demo.replay import Replay
from workbench.errors import BadInput
from workbench.progress import silent
from workbench.workspace import Workspace


def starts_with_nothing_approved_its_planted_problems_and_something_on_each_page(demo):
    bid = demo.bid("demo")

    assert (bid.status().coverage, bid.status().outcome) == (0, "block")
    assert {record.state for record in demo.evidence.records()} == {"unapproved"}
    assert bid.rows.get("N01").status in ("gap", "partial")  # ISO/IEC 27001, which only the hosting provider holds
    assert bid.rows.get("MR1").status == "partial"
    assert "valid only until" in bid.rows.get("MR1").reason

    assert {change.state for change in bid.pack.changes()} == {"proposed"}
    assert any("a team of 9 people" in finding.message for finding in bid.check().blockers)
    portfolio = demo.portfolio.overview()
    assert [(one.readiness > 0, one.behind) for one in portfolio.bids] == [(False, None), (False, None), (True, None)]
    assert demo.bids()[-1].bid == "demo"


def is_answered_by_a_team_of_three_with_few_decisions(demo):
    lead, first, second, *others = demo.people.roster().people
    team = [demo.people.unlock(name, DEMO_PASSPHRASE) for name in (lead, first, second)]
    demo.people.set_roles(first, ["analyst", "commercial"], by=team[0])
    demo.people.set_roles(second, ["security", "delivery"], by=team[0])
    for name in others:
        demo.people.remove(name, by=team[0])

    story = "\n".join(Replay(demo, team).answer_the_tender())

    assert 0.5 < demo.bid("demo").status().coverage < 1
    assert "The estimator has reconciled WP5" in story
    assert "The price: against the buyer's budget. Overruled." in story
    assert "beyond the playbook. For a person to settle." in story
    assert any(record.state == "unapproved" for record in demo.evidence.records())
    assert len(demo.people.decisions()) < 60


def test_the_demo_starts_blocked_and_a_team_of_three_answers_it(tmp_path):
    """The rest of the story, to a signed package, is `workbench demo --full`, which `.ci/run` plays."""
    demo = start.start_demo(tmp_path / "workspace", silent)
    starts_with_nothing_approved_its_planted_problems_and_something_on_each_page(demo)
    is_answered_by_a_team_of_three_with_few_decisions(demo)


def test_a_start_that_was_cut_short_is_finished_and_a_finished_one_is_left_alone(tmp_path, monkeypatch):
    starts = []

    def set_up(workspace, *_):
        starts.append(workspace.people.roster().people or workspace.people.add("Lee", ["bid_lead"], DEMO_PASSPHRASE))
        if len(starts) == 1:
            raise KeyboardInterrupt

    monkeypatch.setattr(start, "_set_up", set_up)
    with pytest.raises(KeyboardInterrupt):
        start.start_demo(tmp_path / "demo", silent)
    for _ in range(2):
        start.start_demo(tmp_path / "demo", silent)
    assert len(starts) == 2


def test_the_demo_never_goes_into_a_real_workspace(tmp_path):
    Workspace(tmp_path).people.add("Lee", ["bid_lead"], "a long passphrase")
    with pytest.raises(BadInput, match="real work"):
        start.start_demo(tmp_path, silent)


def test_an_old_demo_is_put_aside_and_not_lost(tmp_path, monkeypatch):
    demo = start._demo_workspace(tmp_path / "workspace", silent)
    made, later = demo.demo_day, clock.now() + timedelta(days=60)
    monkeypatch.setattr(clock, "now", lambda: later)

    fresh = start._demo_workspace(demo.folder, silent)

    assert fresh.demo_day == clock.today()
    assert Workspace(demo.folder.with_name(f"workspace-{made}")).demo_day == made
