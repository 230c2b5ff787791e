import pytest

from tests.small_firm import in_days
from workbench.checks import gate
from workbench.errors import Blocked, NotAllowed
from workbench.phrases import short_date
from workbench.workspace import Workspace


def blockers(firm):
    return {(finding.check, finding.subject) for finding in firm.bid.check().blockers if finding.check != "gap"}


def warnings(firm):
    return {finding.check: finding.message for finding in firm.bid.check().findings if finding.severity == "warning"}


def lapse(firm):
    firm.change_record("cyber", expiry=in_days(10))
    firm.workspace.evidence.approve("cyber", by=firm.sam)
    return "expired", in_days(10)


def fall_due(firm):
    firm.workspace.evidence.approve("cyber", by=firm.sam, review_due=in_days(5))
    return "past_review", in_days(5)


def change(firm):
    firm.change_record("cyber", body="It covers the whole company.")
    return "changed_since_approval", in_days(0)


def test_a_sound_bid_is_blocked_only_by_its_gaps(ready):
    assert (blockers(ready), warnings(ready)) == (set(), {})
    assert [finding.rows for finding in ready.bid.check().blockers] == [(ready.row(ref).id,) for ref in ("T2", "T3")]


@pytest.mark.parametrize("go_stale", [lapse, fall_due, change])
def test_stale_cited_evidence_refuses_sign_off_by_record_and_date_and_cannot_be_waived(ready, go_stale):
    check, day = go_stale(ready)

    assert blockers(ready) == {(check, "cyber")}
    for accept_gaps in (False, True):
        with pytest.raises(Blocked, match=rf"certificate.” \(cyber\).*{short_date(day)}"):
            ready.bid.signing.sign(by=ready.lee, accept_gaps=accept_gaps, note="We are out of time.")
    with pytest.raises(NotAllowed, match="Nobody can waive"):
        ready.bid.signing.waive("R1", by=ready.lee, note="We are out of time.")


def test_evidence_that_holds_through_the_closing_date_is_not_stale(ready):
    ready.change_record("cyber", expiry=ready.closing)
    ready.workspace.evidence.approve("cyber", by=ready.sam)
    assert blockers(ready) == set()


def test_renewing_a_lapsed_record_clears_the_block(ready):
    lapse(ready)
    ready.change_record("cyber", expiry=in_days(400))
    ready.workspace.evidence.approve("cyber", by=ready.sam)

    ready.sign()

    assert ready.bid.status().signature == "valid"


def test_dropping_a_stale_claim_leaves_a_knock_out_that_needs_its_own_acceptance(ready):
    lapse(ready)
    ready.bid.rows.reject("1.1", by=ready.ana)
    with pytest.raises(Blocked, match="Knock-out R1"):
        ready.sign()

    ready.bid.signing.waive("R1", by=ready.lee, note="The assessment is booked.")
    ready.sign()

    assert ready.bid.check().outcome == "pass_with_accepted_risk"


def test_records_that_are_not_cited_only_warn(ready):
    ready.change_record("old", claim="We water the plants.", expiry=in_days(-5), last_verified=in_days(-500))
    ready.change_record("bare", claim="We own a kettle.", owner=None, last_verified=None, source="''")

    found = warnings(ready)

    assert blockers(ready) == set()
    assert {check: "(old)" in message for check, message in found.items()} == {
        "expired": True,
        "past_review": True,
        "undated": False,
        "no_owner": False,
        "no_source": False,
    }


def test_an_accepted_link_to_an_unapproved_record_blocks(firm):
    firm.bid.rows.accept("T1", by=firm.ana)
    assert ("unapproved", "encryption") in blockers(firm)


def test_a_citation_to_a_passage_that_is_gone_blocks(ready):
    ready.change_record("encryption", claim="We keep our bicycles in a locked shed.")
    ready.workspace.evidence.approve("encryption", by=ready.sam)
    assert blockers(ready) == {("citation_to_nothing", "encryption")}


def test_a_sentence_that_contradicts_a_fact_blocks_until_that_very_sentence_is_overruled(ready):
    ready.workspace.facts.set("Team size", "9 people", bid="city")
    (finding,) = [finding for finding in ready.bid.check().blockers if finding.check == "contradiction"]
    assert "6 people" in finding.sides[0].text
    assert finding.sides[1].text == "9 people"

    ready.bid.signing.waive(finding.id, by=ready.lee, note="That is the help desk, not the project team.")
    assert blockers(ready) == set()

    ready.workspace.facts.set("Team size", "10 people", bid="city")
    assert blockers(ready) == {("contradiction", "team-size")}


@pytest.mark.parametrize(
    "answer", ["We hold ISO/IEC 27001 certification.", "We hold ISO/IEC 27001 certification [evidence:cyber]."]
)
def test_a_written_claim_must_cite_a_passage_that_proves_it(ready, answer):
    ready.bid.rows.answer("T3", answer)
    assert blockers(ready) == {("unsupported_claim", ready.row("T3").id)}


def test_a_removed_fact_that_an_answer_cites_blocks(ready):
    ready.workspace.facts.set("Foil supplier", "Shinewell", bid="city")
    ready.bid.rows.answer("T3", "We will buy from [fact:foil-supplier].")
    ready.workspace.facts.remove("Foil supplier", bid="city")
    assert blockers(ready) == {("citation_to_nothing", "foil-supplier")}


def test_a_check_that_cannot_run_blocks(ready, monkeypatch):
    def broken(dossier):
        raise ValueError("its table is missing")

    monkeypatch.setattr(gate, "CHECKS", (*gate.CHECKS, broken))
    with pytest.raises(Blocked, match="“Broken” could not run: its table is missing"):
        ready.sign()


def test_readiness_is_the_sum_of_its_parts_and_an_accepted_gap_earns_nothing(ready):
    ready.sign()

    status = ready.bid.status()

    assert [(part.done, part.total) for part in status.parts] == [(1, 1), (4, 6), (1, 1)]
    assert status.readiness == int(100 * (30 + 35 * 4 / 6 + 10) / 75)


@pytest.mark.parametrize(("value", "contradicts"), [("15 minutes", False), ("2 hours", True)])
def test_a_commitment_to_a_bar_agrees_with_a_better_fact_and_not_with_a_worse_one(ready, value, contradicts):
    annex = ready.folder / "annex.md"
    annex.write_text("## Support\n\nThe Supplier shall respond to incidents within 30 minutes.")
    ready.workspace.run(annex, bid="city")
    ready.bid.rows.accept(ready.bid.rows.all()[-1].id, by=ready.ana)

    ready.workspace.facts.set("Incident response time", value)

    assert (("contradiction", "incident-response-time") in blockers(ready)) is contradicts


def test_a_cited_file_that_is_altered_after_a_check_is_found_by_the_next(ready):
    assert blockers(ready) == set()
    (ready.workspace.folder / "files" / ready.workspace.evidence.record("cyber").file_hash).write_text("forged")

    found = Workspace(ready.workspace.folder).bid("city").check().blockers

    assert ("altered", "cyber") in {(finding.check, finding.subject) for finding in found}
