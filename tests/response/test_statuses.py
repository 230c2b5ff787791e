import pytest

from tests.small_firm import in_days
from workbench.errors import BadInput, ChangedMeanwhile, NotAllowed


def said(firm, ref):
    row = firm.row(ref)
    answer = next(answer for answer in firm.bid.build().draft.answers() if row.id in answer.rows)
    return [(sentence.text, [cited.evidence_id for cited in sentence.evidence]) for sentence in answer.sentences]


def test_a_row_is_compliant_only_once_both_its_record_and_its_link_are_accepted(firm):
    firm.bid.rows.accept("T1", by=firm.ana)
    firm.workspace.evidence.approve("desk", by=firm.ana)
    assert (firm.row("T1").status, firm.row("T4").status) == ("needs_approval", "needs_approval")

    firm.workspace.evidence.approve("encryption", by=firm.sam)
    firm.bid.rows.accept("T4", by=firm.ana)
    assert (firm.row("T1").status, firm.row("T4").status) == ("compliant", "compliant")


def test_approval_written_in_a_file_counts_for_nothing(firm):
    firm.change_record("encryption", approved="true", status="approved", approved_by="Sam", owner="Sam")
    assert {record.state for record in firm.workspace.evidence.records()} == {"unapproved"}


def test_the_draft_quotes_approved_evidence_only_and_cites_it(firm):
    assert not any(answer.sentences for answer in firm.bid.build().draft.answers())

    firm.workspace.evidence.approve("encryption", by=firm.sam)

    assert said(firm, "T1") == [("All customer data is encrypted at rest with AES-256.", ["encryption"])]
    assert said(firm, "T4") == []


def test_a_commitment_is_drafted_once_its_owner_accepts_it(firm):
    with pytest.raises(NotAllowed, match="delivery reviewer"):
        firm.bid.rows.accept("2.1", by=firm.sam)
    assert said(firm, "2.1") == []

    firm.bid.rows.accept("2.1", by=firm.ana)

    assert said(firm, "2.1") == [("We will send a permit count every month.", [])]


def test_every_open_row_has_an_owner_and_a_next_action(firm):
    assert all(row.owner and row.next_action and row.reason for row in firm.bid.rows.all())


@pytest.mark.parametrize("ref", ["T2", "T3"])
def test_a_gap_or_a_near_miss_cannot_simply_be_accepted(ready, ref):
    with pytest.raises(BadInput, match="nothing to accept"):
        ready.bid.rows.accept(ref, by=ready.ana)


def test_linking_against_the_matcher_takes_a_reason(ready):
    with pytest.raises(BadInput, match="reason"):
        ready.bid.rows.link("T2", "uptime", by=ready.ana)

    ready.bid.rows.link("T2", "uptime", by=ready.ana, note="The buyer has agreed to the lower figure.")

    assert ready.row("T2").status == "compliant"


def test_dropping_a_claim_reopens_the_row_and_takes_it_out_of_the_draft(ready):
    ready.bid.rows.reject("T1", by=ready.ana)
    assert (ready.row("T1").status, said(ready, "T1")) == ("gap", [])


def test_a_link_survives_a_change_elsewhere_in_its_record_once_that_is_approved(ready):
    ready.change_record("encryption", body="Keys are rotated by the platform team.")
    assert (ready.row("T1").status, said(ready, "T1")) == ("needs_approval", [])

    ready.workspace.evidence.approve("encryption", by=ready.sam)

    assert ready.row("T1").status == "compliant"


def test_a_link_carries_over_to_a_later_bid_while_the_evidence_version_is_the_same(ready):
    ready.run(bid="county")
    county = ready.workspace.bid("county").rows
    assert (county.get("T1").status, county.get("2.1").status) == ("compliant", "needs_approval")

    ready.change_record("encryption", body="Keys are rotated by the platform team.")
    ready.workspace.evidence.approve("encryption", by=ready.sam)

    assert county.get("T1").status == "needs_approval"


def test_repeats_of_one_wording_share_one_decision(firm):
    again = firm.folder / "annex.csv"
    again.write_text("ID,Requirement\nA9,CUSTOMER DATA must be encrypted  at rest with AES-256\nA10,It must be blue.\n")
    firm.workspace.run(again, bid="city")
    firm.workspace.evidence.approve("encryption", by=firm.sam)

    firm.bid.rows.accept("T1", by=firm.ana)

    assert firm.row("A9").status == "compliant"


def test_a_record_that_lapses_before_the_closing_date_leaves_its_row_partial(ready):
    ready.change_record("cyber", expiry=in_days(10))
    ready.workspace.evidence.approve("cyber", by=ready.sam)

    row = ready.row("1.1")
    assert row.status == "partial"
    assert str(in_days(10)) in row.reason


def test_an_edited_answer_must_be_accepted_again_and_not_by_its_writer(ready):
    ready.bid.rows.answer("T3", "We will print permits on foil.", by=ready.sam)
    ready.bid.rows.accept("T3", by=ready.ana)
    assert ready.row("T3").status == "compliant"

    ready.bid.rows.answer("T3", "We will print permits on paper.", by=ready.ana)

    assert ready.row("T3").status == "needs_approval"
    with pytest.raises(NotAllowed, match="own work"):
        ready.bid.rows.accept("T3", by=ready.ana)


def test_two_writers_do_not_overwrite_each_other_unawares(firm):
    firm.bid.rows.answer("T3", "We will print permits on foil.", by=firm.sam, seen="")
    with pytest.raises(ChangedMeanwhile, match="on foil"):
        firm.bid.rows.answer("T3", "We will not.", by=firm.ana, seen="")


def test_an_answer_takes_a_facts_current_value_and_cites_by_sentence(ready):
    ready.workspace.facts.set("Go-live date", "1 June 2031", bid="city")
    text = "We will start on [fact:go-live-date]. Customer data is encrypted at rest. [evidence:encryption] Thank you."
    ready.bid.rows.answer("T3", text)

    ready.workspace.facts.set("go_live_date", "1 July 2031", bid="city")

    assert said(ready, "T3") == [
        ("We will start on 1 July 2031.", []),
        ("Customer data is encrypted at rest.", ["encryption"]),
        ("Thank you.", []),
    ]


def test_a_bids_own_fact_takes_the_place_of_the_firms(firm):
    facts = firm.workspace.facts
    facts.set("Team size", "6 people")
    facts.set("Team size", "8 people", bid="city")
    assert [fact.value for fact in facts.current(bid="city")] == ["8 people"]

    facts.remove("team size", bid="city")

    assert [fact.value for fact in facts.current(bid="city")] == ["6 people"]


def test_an_earlier_build_stays_as_it_was(ready):
    assert ready.bid.build().number > 1
    assert not any(answer.accepted_by for answer in ready.bid.build(1).draft.answers())


def test_a_changed_fact_reopens_the_answer_that_uses_it(ready):
    ready.workspace.facts.set("Lead time", "10 days")
    ready.bid.rows.answer("T3", "We will print within [fact:lead-time].", by=ready.sam)
    ready.bid.rows.accept("T3", by=ready.ana)
    shown = ready.row("T3")

    ready.workspace.facts.set("Lead time", "1 hour", bid="city")

    assert (shown.status, ready.row("T3").status) == ("compliant", "needs_approval")
    with pytest.raises(ChangedMeanwhile, match="1 hour"):
        ready.bid.rows.accept("T3", by=ready.ana, seen={shown.id: shown.proposal})
    ready.bid.rows.accept("T3", by=ready.ana)
    assert ready.row("T3").status == "compliant"


def test_accepting_an_answer_does_not_prove_its_claim(ready):
    ready.bid.rows.answer("T3", "We own a foil press.", by=ready.sam)
    ready.bid.rows.accept("T3", by=ready.ana)
    assert (ready.row("T3").status, "cites no evidence" in ready.row("T3").reason) == ("partial", True)

    ready.bid.signing.waive("T3", by=ready.lee, note="It is in the print room.")

    assert ready.row("T3").status == "compliant"
