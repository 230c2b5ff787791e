import pytest

from tests.small_firm import PASSPHRASE
from workbench.errors import BadInput, ChangedMeanwhile, NotAllowed


def test_a_question_goes_to_the_rows_owner_and_is_open_until_they_reply(firm):
    discussion = firm.bid.discussion
    assert discussion.ask("2.1", "Can we do this monthly?", by=firm.sam) == ["Ana"]
    discussion.comment("2.1", "I wonder too.", by=firm.lee)
    assert [said.open for said in discussion.thread("2.1")] == [True, False]

    discussion.comment("2.1", "Yes.", by=firm.ana)

    assert not any(said.open for said in discussion.thread("2.1"))
    assert discussion.thread("2.2") == []


def test_a_question_on_a_record_whose_owner_is_not_on_the_roster_goes_to_an_analyst(firm):
    assert firm.workspace.discussion.ask("CYBER", "Is this the latest?", by=firm.sam) == ["Ana"]
    assert firm.workspace.discussion.thread("cyber")[0].author == "Sam"


@pytest.mark.parametrize("text", [" ", "x" * 4001], ids=["empty", "too long"])
def test_an_unusable_comment_is_refused(firm, text):
    with pytest.raises(BadInput):
        firm.bid.discussion.comment("2.1", text, by=firm.sam)


def test_an_owner_can_lend_a_row_and_nobody_can_take_one(firm):
    discussion = firm.bid.discussion
    for taker in (firm.sam, firm.lee):
        with pytest.raises(NotAllowed, match="cannot assign it to yourself"):
            discussion.assign("2.1", taker.name, by=taker)
    with pytest.raises(NotAllowed, match="Only a delivery reviewer"):
        discussion.assign("2.1", "Lee", by=firm.sam)
    with pytest.raises(NotAllowed):
        firm.bid.rows.accept("2.1", by=firm.sam)

    discussion.assign("2.1", "sam", by=firm.ana)
    (entry,) = firm.bid.rows.accept("2.1", by=firm.sam)

    assert (entry.action, entry.person) == ("accept_rows", "Sam")


def test_an_assignment_is_not_overwritten_unawares_and_ends_for_good_when_its_holder_leaves(firm):
    firm.bid.discussion.assign("2.1", "Sam", by=firm.lee)
    with pytest.raises(ChangedMeanwhile, match="assigned to Sam"):
        firm.bid.discussion.assign("2.1", "Ana", by=firm.ana, seen={firm.row("2.1").id: ""})

    firm.workspace.people.remove("Sam", by=firm.lee)
    firm.workspace.people.add("Sam", ["security"], PASSPHRASE, by=firm.lee)

    assert firm.row("2.1").assignee is None


def test_a_leader_cannot_accept_the_gap_in_their_own_row_or_shed_it_without_a_reason(firm):
    firm.bid.discussion.assign("T3", "Lee", by=firm.ana)
    with pytest.raises(NotAllowed, match="their own work"):
        firm.bid.signing.waive("T3", by=firm.lee, note="It scores little.")
    with pytest.raises(BadInput, match="Give a reason"):
        firm.bid.discussion.assign("T3", None, by=firm.lee)
