"""Owners, requests, assumptions and derived facts, through a workspace, its commands and its pages."""

import io
import json
from dataclasses import replace

import pytest

from tests.small_firm import PASSPHRASE, in_days
from workbench.cli.main import run
from workbench.errors import ChangedMeanwhile, NotAllowed, NotFound
from workbench.response.facts.register import derive_fact


def found(firm):
    return {finding.check for finding in firm.bid.check().findings} - {"gap", "knockout"}


def test_only_its_owner_or_a_stand_in_changes_a_fact(firm):
    facts = firm.workspace.facts
    facts.set("Team size", "9 people", owner="ana")

    for by in (None, firm.sam, firm.lee):
        with pytest.raises(NotAllowed, match="Ana"):
            facts.set("Team size", "6 people", bid="city", owner="Sam", by=by)  # it would shadow the firm's
    with pytest.raises(NotAllowed, match="Ana"):
        facts.remove("Team size")
    with pytest.raises(NotFound, match="not on the roster"):
        facts.set("Office", "Leeds", owner="Nobody")
    facts.set("Team size", "8 people", bid="city", by=firm.ana)
    assert [fact.value for fact in facts.current(bid="city")] == ["8 people"]
    facts.remove("team size", bid="city", by=firm.ana)
    assert [fact.value for fact in facts.current(bid="city")] == ["9 people"]
    facts.set("Team size", "6 people", by=replace(firm.lee, standing_in="She is away."))
    facts.remove("Team size", by=firm.ana, note="Not needed.")

    assert [(one.value, one.author) for one in facts.history("Team size")] == [
        ("", "Ana"),
        ("6 people", "Lee"),
        ("9 people", None),
    ]
    assert [entry.stands_in_for for entry in firm.workspace.people.decisions()[-2:]] == ["analyst", None]


def test_an_unsigned_change_to_a_fact_with_no_owner_never_clears_a_blocker(ready):
    facts = ready.workspace.facts
    facts.set("Team size", "9 people")

    with pytest.raises(NotAllowed, match="would clear a blocker"):
        facts.remove("Team size")
    with pytest.raises(NotAllowed, match="would clear a blocker"):
        facts.set("Team size", "6 people", bid="city")
    facts.set("Team size", "6 people", by=ready.sam)

    assert ready.workspace.people.decisions()[-1].action == "change_fact"


def test_a_request_shows_its_impact_and_waits_for_the_owner(ready, capsys, monkeypatch):
    def command(*words, by):
        monkeypatch.setattr("sys.stdin", io.StringIO(f"{PASSPHRASE}\n"))
        where = ["--workspace", str(ready.workspace.folder), "--json", "--by", by, "--passphrase-stdin"]
        return run(["facts", *words, *where]), json.loads(capsys.readouterr().out or "null")

    facts, row = ready.workspace.facts, ready.row("2.2").id
    facts.set("Availability", "99.9%", bid="city", owner="Sam")
    ready.bid.rows.answer(row, "We will show the office our availability of [fact:availability].", by=ready.sam)
    ready.bid.rows.accept(row, by=ready.ana)
    ready.sign()

    _, asked = command("request", "Availability", "99.5%", "--bid", "city", "--note", "It is what we reach.", by="Ana")

    (impact,) = asked["impact"]
    assert [use["row"] for use in impact["acceptances"]] == [row]
    assert impact["signatures"] == ["bid lead, Lee"]
    assert [finding["rows"] for finding in impact["breaks"]] == [[ready.row("T2").id]]
    assert command("accept", "FR1", by="Ana")[0] == 2

    later = facts.request("Availability", None, bid="city", note="Drop it.")
    assert command("accept", "fr1", by="Sam")[0] == 0

    assert [one.id for one in ready.bid.rows.all() if one.status == "needs_approval"] == [row]
    with pytest.raises(ChangedMeanwhile, match="overtaken"):
        facts.accept(later.id, by=ready.sam)


def test_a_plan_must_say_what_it_depends_on(firm):
    facts, plan = firm.workspace.facts, "Migration will finish in month 3. We will go live in month 4."
    facts.set("Clean records", "The records need no cleansing before migration.", kind="assumption", owner="Ana")
    facts.set("Desks", "Two desks in the permit office", bid="city", kind="dependency on the client")
    firm.bid.rows.answer("T3", plan)
    assert found(firm) >= {"silent_assumption", "client_duties_unstated", "dependency_unstated"}

    with pytest.raises(NotAllowed):
        facts.confirm("Clean records", by=firm.sam)
    firm.bid.rows.answer("T3", f"{plan} We will need [fact:desks].")
    facts.confirm("Clean records", bid="city", by=firm.ana)
    assert found(firm).isdisjoint({"silent_assumption", "client_duties_unstated", "dependency_unstated"})

    facts.set("Clean records", "Half of the records need cleansing before migration.", by=firm.ana)
    assert facts.get("Clean records").unconfirmed


def test_an_agent_owns_what_it_derives_and_asks_for_what_people_hold(firm):
    def derive(name, value):
        with firm.workspace._desk.store.writing() as db:
            return derive_fact(db, "city", name, value, agent="estimator", changed_in="the estimate").value

    facts = firm.workspace.facts
    derive("Effort", "90 days")
    with pytest.raises(NotAllowed, match="change the estimate"):
        facts.set("Effort", "80 days", bid="city", by=firm.lee)

    facts.set("Team size", "7 people", bid="city", owner="Ana")
    assert derive("Team size", "8 people") == derive("Team size", "8 people") == "7 people"
    (request,) = facts.requests()
    assert request.id in [task.name for task in firm.workspace.waiting_for("Ana")]
    facts.reject(request.id, by=firm.ana, note="Seven will do.")
    assert "derived_value_differs" in found(firm)

    derive("Team size", "seven")
    assert facts.get_request(request.id).withdrawn_at


def test_a_date_that_only_the_timetable_gives_is_held_against_the_fact(firm):
    table = f"| Event | Date |\n|---|---|\n| Go-live, at the latest | {in_days(200):%d %B %Y} |\n"
    (firm.folder / "dated.md").write_text(f"# Tender\n\n## Timetable\n\n{table}\n## Scope\n\n1.1 Vans must be clean.\n")
    firm.workspace.run(firm.folder / "dated.md", bid="dated")
    for days, late in ((201, True), (200, False)):
        firm.workspace.facts.set("Go-live date", f"{in_days(days):%d %B %Y}", bid="dated", by=firm.ana)
        assert late == any(f.check == "fact_breaks_requirement" for f in firm.workspace.bid("dated").check().findings)
