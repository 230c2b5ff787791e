import pytest

from tests.small_firm import in_days
from workbench.errors import BadInput, ChangedMeanwhile, NotAllowed
from workbench.phrases import short_date


def said(firm, ref):
    row = firm.row(ref)
    answer = next(answer for answer in firm.bid.build().draft.answers() if row.id in answer.rows)
    return [(sentence.text, [cited.evidence_id for cited in sentence.evidence]) for sentence in answer.sentences]


def test_a_row_is_drafted_and_compliant_only_once_all_that_it_rests_on_is_accepted(firm):
    assert all(row.owner and row.next_action and row.reason for row in firm.bid.rows.all())
    with pytest.raises(NotAllowed, match="delivery reviewer"):
        firm.bid.rows.accept("2.1", by=firm.sam)

    firm.bid.rows.accept(["T1", "2.1"], by=firm.ana)
    firm.workspace.evidence.approve("desk", by=firm.ana)

    assert (firm.row("T1").status, firm.row("T4").status) == ("needs_approval", "needs_approval")
    assert said(firm, "T1") == said(firm, "2.2") == []
    assert said(firm, "2.1") == [("We will send a permit count every month.", [])]


def test_approved_evidence_is_quoted_and_cited_for_every_repeat_of_a_wording(ready):
    assert said(ready, "T1") == [("All customer data is encrypted at rest with AES-256.", ["encryption"])]
    assert not any(answer.sentences for answer in ready.bid.build(1).draft.answers())  # an earlier build is as it was
    again = ready.folder / "annex.csv"
    again.write_text("ID,Requirement\nA9,CUSTOMER DATA must be encrypted  at rest with AES-256\nA10,It must be blue.\n")

    ready.workspace.run(again, bid="city")

    assert {ready.row(ref).status for ref in ("T1", "T4", "A9")} == {"compliant"}


def test_approval_written_in_a_file_counts_for_nothing(firm):
    firm.change_record("encryption", approved="true", status="approved", approved_by="Sam", owner="Sam")
    assert {record.state for record in firm.workspace.evidence.records()} == {"unapproved"}


def test_a_gap_or_a_near_miss_cannot_simply_be_accepted_and_linking_it_takes_a_reason(ready):
    for ref in ("T2", "T3"):
        with pytest.raises(BadInput, match="nothing to accept"):
            ready.bid.rows.accept(ref, by=ready.ana)
    with pytest.raises(BadInput, match="reason"):
        ready.bid.rows.link("T2", "uptime", by=ready.ana)

    ready.bid.rows.link("T2", "uptime", by=ready.ana, note="The buyer has agreed to the lower figure.")

    assert ready.row("T2").status == "compliant"


def test_dropping_a_claim_reopens_the_row_and_takes_it_out_of_the_draft(ready):
    ready.bid.rows.reject("T1", by=ready.ana)
    assert (ready.row("T1").status, said(ready, "T1")) == ("gap", [])


def test_a_link_survives_an_approved_change_elsewhere_in_its_record_and_carries_over_until_then(ready):
    ready.run(bid="county")
    county = ready.workspace.bid("county").rows
    assert (county.get("T1").status, county.get("2.1").status) == ("compliant", "needs_approval")

    ready.change_record("encryption", body="Keys are rotated by the platform team.")
    assert (ready.row("T1").status, said(ready, "T1")) == ("needs_approval", [])
    ready.workspace.evidence.approve("encryption", by=ready.sam)

    assert (ready.row("T1").status, county.get("T1").status) == ("compliant", "needs_approval")


def test_a_record_that_lapses_before_the_closing_date_leaves_its_row_partial(ready):
    ready.change_record("cyber", expiry=in_days(10))
    ready.workspace.evidence.approve("cyber", by=ready.sam)

    row = ready.row("1.1")
    assert row.status == "partial"
    assert short_date(in_days(10)) in row.reason


def test_accepting_an_answer_proves_no_claim_and_an_edit_is_accepted_again_by_another(ready):
    rows = ready.bid.rows
    rows.answer("T3", "We own a foil press.", by=ready.sam, seen="")
    rows.accept("T3", by=ready.ana)
    assert (ready.row("T3").status, "cites no evidence" in ready.row("T3").reason) == ("partial", True)
    ready.bid.signing.waive("T3", by=ready.lee, note="It is in the print room.")
    assert ready.row("T3").status == "compliant"

    with pytest.raises(ChangedMeanwhile, match="foil press"):
        rows.answer("T3", "We will not.", by=ready.ana, seen="")
    rows.answer("T3", "We will print permits on paper.", by=ready.ana)

    assert ready.row("T3").status == "needs_approval"
    with pytest.raises(NotAllowed, match="own work"):
        rows.accept("T3", by=ready.ana)


def test_a_changed_fact_is_written_into_the_answer_that_uses_it_and_reopens_it(ready):
    ready.workspace.facts.set("Lead time", "10 days")
    text = "We will print within [fact:lead-time]. Customer data is encrypted at rest. [evidence:encryption] Thank you."
    ready.bid.rows.answer("T1", text, by=ready.lee)
    ready.bid.rows.accept("T1", by=ready.sam)
    shown = ready.row("T1")

    ready.workspace.facts.set("lead_time", "1 hour", bid="city")

    assert (shown.status, ready.row("T1").status) == ("compliant", "needs_approval")
    assert said(ready, "T1") == [
        ("We will print within 1 hour.", []),
        ("Customer data is encrypted at rest.", ["encryption"]),
        ("Thank you.", []),
    ]
    with pytest.raises(ChangedMeanwhile, match="1 hour"):
        ready.bid.rows.accept("T1", by=ready.sam, seen={shown.id: shown.proposal})
