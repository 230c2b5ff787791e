from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace

import pytest

from tests.small_firm import in_days
from workbench.checks import expectations, gate, marks
from workbench.checks.dossier import gather_dossier
from workbench.checks.expectations import Expect, failures
from workbench.checks.gate import run_gate
from workbench.checks.scoring import criteria_answered
from workbench.checks.stages import Stage
from workbench.checks.waivers import waiver_duty
from workbench.checks.wording import record_name
from workbench.errors import Blocked, NotAllowed
from workbench.language.vocabulary import section
from workbench.phrases import short_date
from workbench.progress import silent
from workbench.response.builds.draft import Draft, Section
from workbench.response.deliverables.board import Volume
from workbench.workspace import Workspace


def blockers(firm):
    return {(finding.check, finding.subject) for finding in firm.bid.check().blockers if finding.check != "gap"}


def warnings(firm):
    return {finding.check: finding.message for finding in firm.bid.check().findings if finding.severity == "warning"}


@pytest.fixture(scope="module")
def dossier(_ready_firm, tmp_path_factory):
    desk = _ready_firm.copied(tmp_path_factory.mktemp("dossier")).workspace._desk
    with desk.store.reading() as db:
        return gather_dossier(desk.store, desk.log, db, "city", silent)


def test_a_sound_bid_is_blocked_only_by_its_gaps(dossier):
    refs = {row.id: row.ref for row in dossier.rows}

    assert [(finding.check, refs[finding.subject]) for finding in run_gate(dossier)] == [("gap", "T2"), ("gap", "T3")]


def test_a_check_that_cannot_run_blocks(dossier):
    def broken_check(dossier):
        raise ValueError("its table is missing")

    first = run_gate(dossier, broken_check)[0]

    assert (first.severity, first.remedy) == ("block", "fix")
    assert first.message == "The check “Broken check” could not run: its table is missing"


def test_a_closing_date_that_has_passed_is_worded_as_the_pages_do(dossier):
    late = replace(dossier, timetable=dossier.timetable.model_copy(update={"closing_date": in_days(-1)}))

    assert run_gate(late)[-1].message == f"The closing date, {short_date(in_days(-1))}, has passed."


def test_the_criterion_on_price_asks_for_a_price_and_an_attached_price_form_answers_it(dossier):
    draft = Draft(sections=(Section(key="cost", title="Cost", criterion="Cost proposal", owner="Ana", answers=()),))
    unpriced, form = replace(dossier, draft=draft), SimpleNamespace(handed_in=True, volume=Volume.PRICE)

    assert [finding.next_action.split(",")[0] for finding in criteria_answered(unpriced)] == ["Price the bid"]
    assert not list(criteria_answered(replace(unpriced, hand_in=replace(dossier.hand_in, deliverables=[form]))))


def test_the_reference_lists_each_check_under_the_heading_that_shows_it():
    parts = (Path(__file__).parents[2] / "docs" / "checks.md").read_text(encoding="utf-8").split("\n## ")

    for stage, checks in section("stages", "gate").items():
        (part,) = [part for part in parts if part.partition("\n")[0].endswith(f". {Stage(stage).label}")]
        assert [check for check in checks if f"`{check}`" not in part and not check.startswith("package_")] == []


def test_a_record_is_named_by_its_title_and_by_its_id_only_if_that_is_short():
    assert record_name("SEC-12", "Key\nmanagement") == "“Key management” (SEC-12)"
    assert record_name("certificates-quality-management-2031", "Quality") == "“Quality”"


def test_stale_cited_evidence_refuses_sign_off_by_record_and_date_until_it_is_renewed(ready):
    library = ready.workspace.evidence
    ready.write_record("desk", body="It covers the whole company.")
    ready.change_record("cyber", expiry=in_days(10))
    library.approve("cyber", by=ready.sam)
    library.approve("encryption", by=ready.sam, review_due=in_days(5))

    assert blockers(ready) == {("expired", "cyber"), ("past_review", "encryption"), ("changed_since_approval", "desk")}
    with pytest.raises(Blocked) as refusal:
        ready.sign()
    for record, day in (("cyber", 10), ("encryption", 5), ("desk", 0)):
        (line,) = [line for line in str(refusal.value).splitlines() if f"({record})" in line]
        assert short_date(in_days(day)) in line
    for finding in ready.bid.check().blockers[:3]:
        with pytest.raises(NotAllowed, match="Nobody can waive"):
            waiver_duty(finding, [])

    ready.change_record("cyber", expiry=ready.closing)  # the last day counts
    library.approve(["cyber", "encryption"], by=ready.sam)
    library.approve("desk", by=ready.ana)
    assert blockers(ready) == set()


def test_dropping_a_stale_claim_leaves_its_knock_out_open_and_records_that_are_not_cited_only_warn(ready):
    ready.write_record("old", claim="We water the plants.", expiry=in_days(-5), last_verified=in_days(-500))
    ready.write_record("bare", claim="We own a kettle.", owner=None, last_verified=None, source="''")
    ready.write_record("lone", claim="We own a toaster.", owner=None)
    ready.change_record("cyber", expiry=in_days(10))
    ready.bid.rows.reject("1.1", by=ready.ana)

    found = warnings(ready)

    assert blockers(ready) == {("knockout", "R1")}
    assert found.keys() >= {"expired", "past_review", "undated", "no_owner", "no_source"}
    assert found["no_source"] == "The record “We own a kettle.” (bare) names no source. This bid does not cite it."
    assert found["no_owner"].startswith("2 records have no owner: “We own a kettle.” (bare), “We own a toaster.”")
    assert short_date(in_days(-135)) in found["past_review"]


def test_an_accepted_link_to_an_unapproved_record_blocks(firm):
    firm.bid.rows.accept("T1", by=firm.ana)
    assert ("unapproved", "encryption") in blockers(firm)


def test_a_claim_must_cite_a_passage_that_proves_it_and_what_is_cited_must_still_be_there(ready):
    ready.workspace.facts.set("Foil supplier", "Shinewell", bid="city")
    answers = {
        "T2": "We hold ISO/IEC 27001 certification.",
        "T3": "We hold ISO/IEC 27001 certification [evidence:cyber].",
        "2.1": "We will buy from [fact:foil-supplier].",
    }
    for ref, text in answers.items():
        ready.bid.rows.answer(ref, text)
    ready.workspace.facts.remove("Foil supplier", bid="city")
    ready.change_record("encryption", claim="We keep our bicycles in a locked shed.")
    ready.workspace.evidence.approve("encryption", by=ready.sam)

    assert blockers(ready) == {
        ("unsupported_claim", ready.row("T2").id),
        ("unsupported_claim", ready.row("T3").id),
        ("citation_to_nothing", "foil-supplier"),
        ("citation_to_nothing", "encryption"),
    }


def test_a_sentence_that_contradicts_a_fact_blocks_until_that_very_sentence_is_overruled(ready):
    ready.workspace.facts.set("Team size", "9 people", bid="city")
    (finding,) = [finding for finding in ready.bid.check().blockers if finding.check == "contradiction"]
    assert "6 people" in finding.sides[0].text
    assert finding.sides[1].text == "9 people"

    ready.bid.signing.waive(finding.id, by=ready.lee, note="That is the help desk, not the project team.")
    assert blockers(ready) == set()

    ready.workspace.facts.set("Team size", "10 people", bid="city")
    assert blockers(ready) == {("contradiction", "team-size")}


def test_a_commitment_to_a_bar_agrees_with_a_better_fact_and_not_with_a_worse_one(ready):
    annex = ready.folder / "annex.md"
    annex.write_text(
        "## Support\n\nThe Supplier shall respond to incidents within 30 minutes.\n\n"
        "The Supplier shall resolve incidents within 8 hours."
    )
    ready.workspace.facts.set("Incident response time", "2 hours")
    ready.workspace.facts.set("Incident resolution time", "4 hours")
    ready.workspace.run(annex, bid="city")
    ready.bid.rows.accept([row.id for row in ready.bid.rows.all()[-2:]], by=ready.ana)

    assert blockers(ready) == {("contradiction", "incident-response-time")}


def test_a_cited_file_that_is_altered_after_a_check_is_found_by_the_next(ready):
    assert blockers(ready) == set()
    (ready.workspace.folder / "files" / ready.workspace.evidence.record("cyber").file_hash).write_text("forged")

    found = Workspace(ready.workspace.folder).bid("city").check().blockers

    assert ("altered", "cyber") in {(finding.check, finding.subject) for finding in found}


def test_an_upgrade_checks_an_unchanged_bid_again_and_only_sign_off_runs_the_suite_again(ready, monkeypatch):
    def new_check(dossier):
        raise ValueError("it is new")

    def no_library(*_):
        raise ValueError("the suite ran")

    monkeypatch.setattr(gate, "CHECKS", (*gate.CHECKS, new_check))
    monkeypatch.setattr(marks, "edition", lambda: "the next")
    monkeypatch.setattr(expectations, "_results", {})
    monkeypatch.setattr(expectations, "_validate", no_library)

    assert blockers(ready) == {("check_failed", "new_check")}
    with pytest.raises(Blocked, match="the suite ran"):
        ready.sign()


def test_a_suites_kept_result_is_used_only_for_the_same_table_and_if_it_is_whole(tmp_path, monkeypatch):
    suite, kept = {"given": Expect(type="ExpectColumnValuesToNotBeNull", arguments={"column": "a"})}, tmp_path / "kept"
    assert failures(suite, {"a": ["x", None]}, kept) == {"given": [1]}
    monkeypatch.setattr(expectations, "_results", {})
    monkeypatch.setattr(expectations, "_validate", lambda *_: {"given": ["ran"]})

    assert failures(suite, {"a": ["x", None]}, kept) == {"given": [1]}
    kept.write_text(kept.read_text().replace("[1]", "[]"))
    assert failures(suite, {"a": ["x", None]}, kept) == {"given": ["ran"]}
    assert failures(suite, {"a": [None, "x"]}, kept) == {"given": ["ran"]}
