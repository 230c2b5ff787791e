from datetime import timedelta

import pytest

from tests.small_firm import PASSPHRASE, in_days
from workbench import clock
from workbench.errors import BadInput, Blocked, ChangedMeanwhile, NotAllowed
from workbench.exports.audit_package import AuditPackage


def move_clock(monkeypatch, days):
    later = clock.now() + timedelta(days=days)
    monkeypatch.setattr(clock, "now", lambda: later)


@pytest.fixture(scope="module")
def _signed_firm(_ready_firm, tmp_path_factory):
    firm = _ready_firm.copied(tmp_path_factory.mktemp("signed"))
    firm.workspace.facts.set("Trainer", "Robin Vale")
    firm.bid.rows.answer("2.2", "The training will be led by [fact:trainer].", by=firm.sam)
    firm.bid.rows.accept("2.2", by=firm.ana)
    firm.sign()
    firm.bid.check()
    return firm


@pytest.fixture
def signed(_signed_firm, tmp_path):
    """The ready firm with one written answer, once Lee has accepted the two gaps and signed."""
    return _signed_firm.copied(tmp_path)


def test_the_signature_lists_the_accepted_gaps_and_they_earn_no_readiness(signed):
    state, status = signed.bid.signing.state(), signed.bid.status()

    assert state.signed
    assert [(a.kind, a.rows, a.person) for a in state.lead.accepted] == [
        ("Accepted gap", (signed.row(ref).id,), "Lee") for ref in ("T2", "T3")
    ]
    assert [(part.done, part.total) for part in status.parts] == [(1, 1), (4, 6), (1, 1)]
    assert (status.outcome, status.readiness) == ("pass_with_accepted_risk", int(100 * (30 + 35 * 4 / 6 + 10) / 75))


def test_each_required_role_signs_first_and_a_changed_record_makes_stale_only_the_signatures_that_cite_it(signed):
    signing = signed.bid.signing
    signing.require(["security", "delivery"], by=signed.lee)
    with pytest.raises(BadInput, match="Give a reason"):
        signing.require([], by=signed.lee)
    with pytest.raises(Blocked, match="security part is unsigned"):
        signed.sign()
    with pytest.raises(NotAllowed, match="Only a security reviewer"):
        signing.sign(by=signed.ana, part="security")
    with pytest.raises(NotAllowed, match="Only the bid lead"):
        signing.sign(by=signed.sam, accept_gaps=True, note="Fine by me.")
    for reviewer in (signed.sam, signed.ana):
        signing.sign(by=reviewer)
    assert signing.state().lead.changes == ("The reviewers who must sign have changed.",)

    signed.change_record("desk", body="We are open on Saturdays.")
    signed.workspace.evidence.approve("desk", by=signed.ana)

    state = signing.state()
    assert [signature.verdict for signature in (*state.parts, state.lead)] == ["valid", "stale", "stale"]
    assert "“Our help desk answers" in state.lead.changes[0]
    assert signed.workspace.verify().verdict == "stale"
    with pytest.raises(Blocked, match="stale"):
        signing.submit(by=signed.lee)


def test_accepting_the_gaps_does_not_accept_a_knockout_and_either_needs_a_leader_and_a_reason(firm):
    with pytest.raises(Blocked, match="Knock-out"):
        firm.sign()
    with pytest.raises(NotAllowed, match="bid lead or manager"):
        firm.bid.signing.waive("1.1", by=firm.sam, note="We will have it by then.")
    with pytest.raises(BadInput, match="Give a reason"):
        firm.bid.signing.waive("T3", by=firm.lee, note=" ")

    firm.bid.signing.waive("1.1", by=firm.lee, note="We will have it by then.")

    state = firm.bid.signing.state()
    assert [allowance.kind for allowance in state.accepted] == ["Accepted risk"]
    assert {finding.check for finding in state.report.blockers} == {"gap"}


def test_a_knockout_is_listed_while_it_is_dismissed_or_made_an_ordinary_row(firm):
    row = firm.row("1.1")
    firm.bid.corrections.dismiss("1.1", by=firm.lee, note="It is for lot 2.")
    firm.sign()
    first = firm.bid.signing.state().lead.accepted[0]
    assert (first.kind, first.id, first.reason) == ("Dismissed knock-out", row.id, "It is for lot 2.")
    assert "Dismissed knock-out, by Lee" in firm.bid.signing.report().decode()

    firm.bid.corrections.restore(row.id, by=firm.lee)
    firm.bid.corrections.reclassify(row.id, kind="duty", by=firm.lee, note="The buyer confirmed that it is scored.")

    state = firm.bid.signing.state()
    assert (state.lead.verdict, {a.kind for a in state.accepted}) == (
        "stale",
        {"Accepted gap", "Reclassified knock-out"},
    )


def test_a_back_dated_view_does_not_get_lapsed_evidence_signed(ready, monkeypatch):
    then = clock.today()
    ready.workspace.view_as_of("city", then)
    move_clock(monkeypatch, 320)
    back_dated = ready.workspace.bid("city", as_of=then)
    assert "expired" not in {finding.check for finding in back_dated.check().blockers}

    with pytest.raises(Blocked, match="is valid only until"):
        back_dated.signing.sign(by=ready.lee, accept_gaps=True, note="They score little.")


def test_only_what_accepted_words_cite_makes_a_signature_stale_and_refuses_a_click_on_the_old_build(signed):
    facts = signed.workspace.facts
    facts.set("Office", "Leeds")
    signed.write_record("uptime", body="Measured by a third party.")
    signed.change_record("holidays", claim="Staff take 25 days of holiday a year.")
    signed.bid.discussion.comment("2.1", "Well done.", by=signed.sam)
    signed.bid.rows.answer("T3", "We own a foil press.")  # nobody accepts it, so it is not handed in
    signed.workspace.people.remove("Ana", by=signed.lee)

    state = signed.bid.signing.state()
    assert ([finding.check for finding in state.report.blockers], state.signed) == (["unsupported_claim"], True)
    assert signed.workspace.verify().ok

    facts.set("Trainer", "Kit Marsh")
    assert "led by Robin Vale.” rests on the fact" in signed.bid.signing.state().lead.changes[0]
    with pytest.raises(ChangedMeanwhile, match="led by Robin Vale"):
        signed.bid.signing.sign(by=signed.lee, seen=state.version)


def test_someone_elses_later_waiver_does_not_revive_the_bid_leads_signature(signed):
    mia = signed.workspace.people.add("Mia", ["manager"], PASSPHRASE, by=signed.lee)
    signed.bid.corrections.reclassify("T3", kind="knockout", by=mia)

    signed.bid.signing.waive("T3", by=mia, note="They will not notice.")

    lead = signed.bid.signing.state().lead
    assert (lead.verdict, "by Mia, came after the signature" in lead.changes[0]) == ("stale", True)


def test_a_submitted_bid_is_frozen_and_stays_valid_after_renewals_and_a_year_but_not_after_edits(signed, monkeypatch):
    bid, workspace = signed.bid, signed.workspace
    bid.signing.submit(by=signed.lee)
    statuses = bid.status().statuses

    move_clock(monkeypatch, 400)
    signed.change_record("cyber", claim="We renewed our Cyber Essentials Plus certificate.", expiry=in_days(365))
    workspace.evidence.approve("cyber", by=signed.sam)
    workspace.evidence.retire("desk", by=signed.ana, note="The desk has closed.")
    workspace.people.remove("Sam", by=signed.lee)

    assert (bid.status().statuses, bid.status().signature) == (statuses, "valid")
    assert workspace.verify().ok
    (signed.folder / "audit.zip").write_bytes(bid.signing.audit_package())
    assert [claim.verdict for claim in AuditPackage(signed.folder / "audit.zip").verify().claims] == ["valid"] * 3
    assert all(task.bid is None for task in workspace.waiting_for("Lee"))
    with pytest.raises(NotAllowed, match="frozen"):
        bid.rows.reject("T1", by=signed.ana)

    signed.tamper("UPDATE frozen_statuses SET status = 'compliant'")
    assert workspace.verify().verdict == "altered"
    signed.tamper("UPDATE decisions SET note = 'Edited.' WHERE seq = 4")
    with pytest.raises(Blocked, match="log does not verify"):
        bid.exports.files()


def test_findings_sections_and_statuses_written_by_hand_are_worked_out_again(ready):
    ready.tamper("UPDATE sections SET section = replace(section, 'AES-256', 'magic')")
    assert ready.workspace.verify().verdict == "altered"
    assert "magic" not in ready.bid.build().draft.model_dump_json()
    assert ready.workspace.verify().ok

    ready.tamper("INSERT INTO frozen_statuses SELECT bid, version, 'compliant', '', 'link', NULL, [] FROM requirements")
    ready.tamper("DELETE FROM findings")
    assert ready.bid.check().outcome == "block"
    with pytest.raises(Blocked, match="Open gaps: 2"):
        ready.bid.signing.sign(by=ready.lee)
    with pytest.raises(Blocked, match="has not signed"):
        ready.bid.signing.submit(by=ready.lee)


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
