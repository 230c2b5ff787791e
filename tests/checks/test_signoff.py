from datetime import timedelta

import pytest

from tests.small_firm import PASSPHRASE, in_days
from workbench import clock
from workbench.errors import BadInput, Blocked, ChangedMeanwhile, NotAllowed
from workbench.exports.audit_package import AuditPackage


def move_clock(monkeypatch, days):
    later = clock.now() + timedelta(days=days)
    monkeypatch.setattr(clock, "now", lambda: later)


def test_each_required_role_signs_its_part_before_the_bid_lead_signs_the_build(ready):
    signing = ready.bid.signing
    signing.require(["security"], by=ready.lee)
    with pytest.raises(Blocked, match="security part is unsigned"):
        ready.sign()
    assert signing.state().accepted == ()
    with pytest.raises(NotAllowed, match="Only a security reviewer"):
        signing.sign(by=ready.ana, part="security")
    with pytest.raises(NotAllowed, match="Only the bid lead"):
        signing.sign(by=ready.sam, accept_gaps=True, note="Fine by me.")
    with pytest.raises(BadInput, match="Give a reason"):
        signing.require([], by=ready.lee)

    signing.sign(by=ready.sam)
    ready.sign()

    state = signing.state()
    assert state.signed
    assert [(a.kind, a.rows, a.person) for a in state.lead.accepted] == [
        ("Accepted gap", (ready.row(ref).id,), "Lee") for ref in ("T2", "T3")
    ]


def test_gaps_need_a_reason_and_a_knockout_needs_its_own_acceptance(firm):
    with pytest.raises(Blocked, match="Knock-out"):
        firm.sign()
    with pytest.raises(NotAllowed, match="bid lead or manager"):
        firm.bid.signing.waive("1.1", by=firm.sam, note="We will have it by then.")
    firm.bid.signing.waive("1.1", by=firm.lee, note="We will have it by then.")
    with pytest.raises(BadInput, match="Give a reason"):
        firm.bid.signing.sign(by=firm.lee, accept_gaps=True)

    firm.sign()

    assert firm.bid.signing.state().lead.accepted[0].kind == "Accepted risk"


def test_a_dismissed_knockout_is_listed_until_it_is_restored(firm):
    row = firm.row("1.1")
    firm.bid.corrections.dismiss("1.1", by=firm.lee, note="It is for lot 2.")
    firm.sign()
    first = firm.bid.signing.state().lead.accepted[0]
    assert (first.kind, first.id, first.person, first.reason) == (
        "Dismissed knock-out",
        row.id,
        "Lee",
        "It is for lot 2.",
    )
    assert "Dismissed knock-out, by Lee" in firm.bid.signing.report().decode()

    firm.bid.corrections.restore(row.id, by=firm.lee)

    state = firm.bid.signing.state()
    assert (state.lead.verdict, {a.kind for a in state.accepted}) == ("stale", {"Accepted gap"})


def test_a_knockout_that_was_made_an_ordinary_row_is_listed(firm):
    firm.bid.corrections.reclassify("1.1", kind="duty", by=firm.lee, note="The buyer confirmed that it is scored.")

    assert [(a.kind, a.person) for a in firm.bid.signing.state().accepted] == [("Reclassified knock-out", "Lee")]


def test_a_click_on_a_build_that_has_changed_is_refused_with_the_change(ready):
    seen = ready.bid.signing.state().version
    ready.bid.rows.reject("T4", by=ready.ana)

    with pytest.raises(ChangedMeanwhile, match="Our help desk answers"):
        ready.bid.signing.sign(by=ready.lee, accept_gaps=True, note="They score little.", seen=seen)


def test_a_back_dated_view_does_not_get_lapsed_evidence_signed(ready, monkeypatch):
    then = clock.today()
    ready.workspace.view_as_of("city", then)
    move_clock(monkeypatch, 320)
    back_dated = ready.workspace.bid("city", as_of=then)
    assert "expired" not in {finding.check for finding in back_dated.check().blockers}

    with pytest.raises(Blocked, match="is valid only until"):
        back_dated.signing.sign(by=ready.lee, accept_gaps=True, note="They score little.")
    with pytest.raises(NotAllowed, match="Nobody can waive"):
        back_dated.signing.waive("T1", by=ready.lee, note="It was valid then.")


def test_a_changed_record_makes_stale_only_the_signatures_that_cite_it(ready):
    ready.bid.signing.require(["security", "delivery"], by=ready.lee)
    for reviewer in (ready.sam, ready.ana):
        ready.bid.signing.sign(by=reviewer)
    ready.sign()

    ready.change_record("desk", body="We are open on Saturdays.")
    ready.workspace.evidence.approve("desk", by=ready.ana)

    state = ready.bid.signing.state()
    assert [signature.verdict for signature in (*state.parts, state.lead)] == ["valid", "stale", "stale"]
    assert "“Our help desk answers" in state.lead.changes[0]
    assert ready.workspace.verify().verdict == "stale"
    with pytest.raises(Blocked, match="stale"):
        ready.bid.signing.submit(by=ready.lee)


def test_a_changed_fact_names_its_sentence_and_what_is_not_cited_changes_nothing(ready):
    facts = ready.workspace.facts
    facts.set("Trainer", "Robin Vale")
    ready.bid.rows.answer("2.2", "The training will be led by [fact:trainer].", by=ready.sam)
    ready.bid.rows.accept("2.2", by=ready.ana)
    ready.sign()

    facts.set("Office", "Leeds")
    ready.change_record("uptime", body="Measured by a third party.")
    ready.change_record("holidays", claim="Staff take 25 days of holiday a year.")
    ready.bid.discussion.comment("2.1", "Well done.", by=ready.sam)
    ready.workspace.people.remove("Ana", by=ready.lee)
    assert ready.bid.signing.state().signed
    assert ready.workspace.verify().ok

    facts.set("Trainer", "Kit Marsh")
    assert "led by Robin Vale.” rests on the fact 'trainer'" in ready.bid.signing.state().lead.changes[0]


def test_someone_elses_later_waiver_does_not_revive_the_bid_leads_signature(ready):
    mia = ready.workspace.people.add("Mia", ["manager"], PASSPHRASE, by=ready.lee)
    ready.sign()
    ready.bid.corrections.reclassify("T3", kind="knockout", by=mia)

    ready.bid.signing.waive("T3", by=mia, note="They will not notice.")

    lead = ready.bid.signing.state().lead
    assert (lead.verdict, "by Mia, came after the signature" in lead.changes[0]) == ("stale", True)


def test_a_submitted_bid_is_frozen_and_stays_valid_after_renewals_and_a_year(ready, monkeypatch, tmp_path):
    with pytest.raises(Blocked, match="has not signed"):
        ready.bid.signing.submit(by=ready.lee)
    ready.sign()
    ready.bid.signing.submit(by=ready.lee)
    statuses = ready.bid.status().statuses

    move_clock(monkeypatch, 400)
    ready.change_record("cyber", claim="We renewed our Cyber Essentials Plus certificate.", expiry=in_days(365))
    ready.workspace.evidence.approve("cyber", by=ready.sam)
    ready.workspace.evidence.retire("desk", by=ready.ana, note="The desk has closed.")
    ready.workspace.people.remove("Sam", by=ready.lee)

    assert (ready.bid.status().statuses, ready.bid.status().signature) == (statuses, "valid")
    assert ready.workspace.verify().ok
    (tmp_path / "audit.zip").write_bytes(ready.bid.signing.audit_package())
    assert [claim.verdict for claim in AuditPackage(tmp_path / "audit.zip").verify().claims] == ["valid"] * 3
    assert all(task.bid is None for task in ready.workspace.waiting_for("Lee"))
    with pytest.raises(NotAllowed, match="frozen"):
        ready.bid.rows.reject("T1", by=ready.ana)


def test_a_fault_in_words_that_nobody_accepted_leaves_the_signature_valid(ready):
    ready.sign()

    ready.bid.rows.answer("T3", "We own a foil press.")

    assert [finding.check for finding in ready.bid.check().blockers] == ["unsupported_claim"]
    assert ready.bid.signing.state().signed


def test_statuses_written_by_hand_neither_clear_a_gap_nor_pass_for_those_submitted(ready):
    ready.tamper("INSERT INTO frozen_statuses SELECT bid, version, 'compliant', '', 'link', NULL, [] FROM requirements")
    with pytest.raises(Blocked, match="Open gaps: 2"):
        ready.bid.signing.sign(by=ready.lee)
    ready.sign()
    ready.bid.signing.submit(by=ready.lee)
    assert (ready.row("T3").status, ready.workspace.verify().ok) == ("gap", True)

    ready.tamper("UPDATE frozen_statuses SET status = 'compliant'")
    assert ready.workspace.verify().verdict == "altered"

    ready.tamper("UPDATE decisions SET note = 'Edited.' WHERE seq = 4")
    with pytest.raises(Blocked, match="log does not verify"):
        ready.bid.exports.files()


def test_findings_and_sections_edited_by_hand_are_worked_out_again(ready):
    ready.tamper("DELETE FROM findings")
    assert ready.bid.check().outcome == "block"

    ready.tamper("UPDATE sections SET section = replace(section, 'AES-256', 'magic')")
    assert ready.workspace.verify().verdict == "altered"
    assert "magic" not in ready.bid.build().draft.model_dump_json()

    ready.sign()
    assert ready.workspace.verify().ok


def test_a_new_day_runs_the_checks_again_only_once_the_bid_has_closed(ready, monkeypatch):
    def checks_run():
        ready.bid.check()
        with ready.workspace._desk.store.reading() as db:
            return len(db.select("agent_runs", role="critic"))

    before = checks_run()
    move_clock(monkeypatch, 30)
    assert checks_run() == before

    move_clock(monkeypatch, 1)
    assert checks_run() == before + 1
