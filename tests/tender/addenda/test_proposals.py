from datetime import date

import pytest

from tests.tender.brief.packs import file_of, table
from workbench.tender.addenda.changes import Action, Style
from workbench.tender.addenda.proposals import propose
from workbench.tender.arrivals import Received, plan_arrivals

TEXT = """# Request for Proposals: Ferry Ticketing

## 1 Timetable

1.1 Bids must be received by 2 pm on 28 March 2031.

1.2 Questions are due by 14 March 2031.

## 2 Scope

2.1 The supplier must fit ticket gates at every pier.

2.2 The supplier must staff a help desk from 6 am.

2.3 The supplier must erase passenger records after 90 days.

2.4 The supplier must paint the bicycle shelter blue.
"""
NEEDS = "ID,Requirement\nR-01,The gate must open in a power cut.\nR-02,The gate must read paper tickets.\n"


@pytest.fixture(scope="module")
def pack():
    return [file_of(TEXT), file_of(NEEDS, "needs.csv")]


def amend(pack, text, number=1):
    return propose(pack, file_of(f"# Addendum {number}\n\n{text}", f"addendum-{number}.md")).changes


def version(pack, words):
    return next(row.version for file in pack for row in file.rows if words in row.text)


def test_a_reissue_accounts_for_every_row_that_differs(pack):
    text = TEXT.replace("90 days", "30 days").replace("paint the bicycle shelter blue", "train all deckhands yearly")
    new = file_of(text.replace("28 March", "4 April"), "second issue.md")
    amendment = propose(pack, new)
    before, after = ({row.version for row in file.rows} for file in (pack[0], new))
    assert (amendment.style, amendment.replaces) == (Style.REISSUE, "tender.md")
    assert {affected for change in amendment.changes for affected in change.affects} == before - after
    assert {change.row.version for change in amendment.changes if change.row} == after - before
    assert [change.date for change in amendment.changes if change.action is Action.DATE] == [date(2031, 4, 4)]


def test_a_renumbered_reissue_changes_nothing(pack):
    amendment = propose(pack, file_of(TEXT.replace("\n2.", "\n5.").replace("## 2", "## 5"), "again.md"))
    assert (amendment.replaces, amendment.changes) == ("tender.md", ())


def test_a_workbook_is_reissued_row_by_row(pack):
    amendment = propose(pack, file_of(NEEDS.replace("paper", "phone"), "needs v2.csv"))
    (change,) = amendment.changes
    assert (amendment.replaces, change.action, change.ref) == ("needs.csv", Action.REWORD, "R-02")


def test_another_lots_form_is_not_a_reissue():
    first, second = (file_of(f"# Lot {lot}\n\n{TEXT}", f"{lot}.md") for lot in (1, 2))
    assert propose([first], second).style is Style.NEW_FILE


@pytest.mark.parametrize(
    "text",
    [
        "The closing date is extended to 11 April 2031.",
        "The due date for bids has been changed from March 28, 2031 to April 11, 2031.",
        "Bids are now due on 11 April 2031 instead of 28 March 2031.",
        "The closing date of 28 March 2031 is hereby extended to 11 April 2031.",
        "This addendum extends the deadline to 11 April 2031.",
        "Q1: Can the closing date move to 30 April 2031?\n\nA1: It is extended to April 11.",
        "Previous closing date: 28 March 2031\n\nRevised closing date: 11 April 2031",
        table("Event | Existing date | Revised date", "Last date for bids | 28.03.2031 | 11.04.2031"),
    ],
)
def test_a_new_closing_date_is_proposed_with_the_rows_that_state_the_old(pack, text):
    moved, reworded = amend(pack, text)
    assert (moved.action, moved.topic, moved.date) == (Action.DATE, "closing", date(2031, 4, 11))
    assert reworded.new == "Bids must be received by 2 pm on 11 April 2031."


@pytest.mark.parametrize(
    "text",
    [
        "The closing date remains 28 March 2031.",
        "This addendum extends the deadline.",
        "Q1: Please extend the closing date to 30 April 2031.\n\nA1: No.",
        "Q1: Can bids be due on 30 April 2031?\n\nA1: The closing date will not be extended to 30 April 2031.",
    ],
)
def test_no_date_moves_unless_the_buyer_states_a_new_one(pack, text):
    assert {change.action for change in amend(pack, text)} <= {Action.NOTE}


def test_a_second_extension_starts_from_the_first(pack):
    first = file_of("# Addendum 1\n\nThe closing date is extended to 11 April 2031.", "first.md")
    assert amend([*pack, first], "The closing date is extended to 25 April 2031.", 2)[0].old == "11 April 2031"


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("1. Clause 2.4 is deleted in its entirety.", "bicycle"),
        ("1. Delete Section 2.4.", "bicycle"),
        ("Q1: Is R-02 needed?\n\nA1: Requirement R-02 has been removed.", "paper"),
    ],
)
def test_a_named_row_or_clause_is_withdrawn(pack, text, words):
    (change,) = amend(pack, text)
    assert (change.action, change.affects) == (Action.WITHDRAW, (version(pack, words),))


@pytest.mark.parametrize(
    "text",
    [
        "1. Clause 2.4 is not deleted.",
        "1. The colour in clause 2.4 is removed.",
        "1. We are removing the shelter from scope.",
    ],
)
def test_anything_less_is_a_note_on_the_likely_rows(pack, text):
    (change,) = amend(pack, text)
    assert (change.action, change.affects) == (Action.NOTE, (version(pack, "bicycle"),))


@pytest.mark.parametrize(
    "text",
    [
        "1. Clause 2.3 is amended to read: “The supplier must erase passenger records after 30 days.”",
        "1. Delete clause 2.3 and replace it with the following:"
        "\n\nThe supplier must erase passenger records after 30 days.",
        '1. In clause 2.3, replace "90 days" with "30 days".',
        "1. The period in Section 2.3 is reduced from 90 days to 30 days.",
        table(
            "Clause | Existing wording | Revised wording",
            "2.3 | The supplier must erase passenger records after 90 days. "
            "| The supplier must erase passenger records after 30 days.",
        ),
    ],
)
def test_new_wording_replaces_just_its_row(pack, text):
    (change,) = amend(pack, text)
    assert (change.action, change.affects) == (Action.REWORD, (version(pack, "90 days"),))
    assert change.row.text == "The supplier must erase passenger records after 30 days."


@pytest.mark.parametrize(
    "layout",
    [
        "1. Question: {}\n\n   Answer: {}",
        "Q1. {}\n\nA1. {}",
        "Question 1\n\n{}\n\nResponse:\n\n{}",
        "1.1 {}\n\n{}",
        "Q: {} A: {}",
        table("No | Query | Reply", "1 | {} | {}"),
    ],
)
def test_an_answer_adds_a_row_and_a_question_never_does(pack, layout):
    question = "We think the supplier must supply kiosks. Is that so?"
    (change,) = amend(pack, layout.format(question, "The supplier must supply two printers."))
    assert (change.action, change.row.text) == (Action.ADD, "The supplier must supply two printers.")


def test_a_note_on_a_cited_clause_lists_that_clauses_rows_alone(pack):
    (change,) = amend(pack, "Change 1: Section 2.2, on ticket gates at every pier, is updated.")
    assert (change.action, change.affects) == (Action.NOTE, (version(pack, "help desk"),))


def test_a_bare_yes_binds_to_its_question(pack):
    (change,) = amend(pack, "Q1: Are we to price spare gates?\n\nA1: Yes.")
    assert (change.action, change.row.lead_in) == (Action.ADD, "Are we to price spare gates?")


@pytest.mark.parametrize(
    "text",
    [
        table("Clause | For | Read", "2.3 | 90 days | 30 days"),
        "At section 2.3:\n\nDELETE:\n\nThe supplier must erase passenger records after 90 days.\n\n"
        "INSERT:\n\nThe supplier must erase passenger records after 30 days.\n\nAll other terms remain the same.",
    ],
)
def test_old_and_new_wording_side_by_side_reword_the_row(pack, text):
    (change,) = amend(pack, text)
    assert (change.action, change.new) == (Action.REWORD, "The supplier must erase passenger records after 30 days.")


def test_removing_one_condition_does_not_withdraw_its_clause(pack):
    (change,) = amend(pack, "1. Clause 2.4: the requirement that it be blue is removed.")
    assert change.action is Action.NOTE


def test_a_new_clause_is_added_without_the_order_to_add_it(pack):
    (change,) = amend(pack, "1. Add new clause 2.5: The supplier must recycle all removed gates.")
    assert change.row.text == "The supplier must recycle all removed gates."


@pytest.mark.parametrize("title", ["Notice to Tenderers No. 2", "Modification 2", "Extension of Closing Date"])
def test_an_addendum_by_another_name_moves_the_date_and_rewords_its_row_once(pack, title):
    notice = file_of(f"# {title}\n\nThe closing date has been changed from 28 March 2031 to 4 April 2031.", "n.md")
    changes = propose(pack, notice).changes
    assert [(change.action, change.date) for change in changes] == [
        (Action.DATE, date(2031, 4, 4)),
        (Action.REWORD, None),
    ]


def test_answers_that_only_inform_share_one_note(pack):
    answers = table(
        "No. | Question | Answer",
        "1 | How many piers are there? | Nine.",
        "2 | Why the long term? | It spreads the cost when suppliers must buy new gates.",
        "3 | Will you lower the cover? | No. That condition is unchanged.",
        "4 | Are other languages used? | The Board does not expect that the gates will need to show any.",
    )
    (note,) = amend(pack, answers)
    assert (note.action, note.summary) == (Action.NOTE, "Read 4 answers that seem to change no row: 1, 2, 3, 4")
    assert "Nine." in note.new


def test_the_printed_text_of_a_cover_form_proposes_nothing(pack):
    form = (
        "AMENDMENT OF SOLICITATION\n\n13. The contractor must sign this order and return two copies.\n\n"
        "14. DESCRIPTION OF AMENDMENT\n\nThe supplier must light every gate at night."
    )
    assert [change.new for change in amend(pack, form)] == ["The supplier must light every gate at night."]


def test_an_addendum_that_the_rules_cannot_read_is_still_put_to_a_person(pack):
    (change,) = amend(pack, table("Pier | Gates", "North | 4"))
    assert (change.action, "North" in change.new) == (Action.NOTE, True)


def test_a_changed_sentence_is_not_hidden_by_a_reworded_row_in_its_clause(pack):
    text = TEXT.replace("from 6 am.", "from 5 am. Calls averaged ninety a day last winter.")
    reword, note = propose(pack, file_of(text)).changes
    assert (reword.action, note.action) == (Action.REWORD, Action.NOTE)
    assert note.new == "Calls averaged ninety a day last winter."


def test_a_reissue_moves_a_closing_date_that_was_told_from_its_wording():
    first = TEXT.replace("Bids must be received by 2 pm on 28 March 2031.", "Tender hand-in: 28 March 2031 12:00")
    amendment = propose([file_of(first)], file_of(first.replace("28 March", "11 April")))
    assert [change.date for change in amendment.changes if change.action is Action.DATE] == [date(2031, 4, 11)]


def test_a_workbook_that_only_renumbers_and_refiles_its_rows_proposes_nothing():
    cut, paper, coins = (
        "The gate must open in a power cut.",
        "The gate must read paper tickets.",
        "Coins must be taken.",
    )
    old = f"Category,ID,Requirement\nGates,R-01,{cut}\n,R-02,{paper}\nMoney,R-03,{coins}\n"
    new = f"Category,ID,Requirement\nMoney,M-01,{coins}\n,M-02,{paper}\nGates,G-01,{cut}\n"
    amendment = propose([file_of(old, "needs.csv")], file_of(new, "needs.csv"))
    assert (amendment.style, amendment.changes) == (Style.REISSUE, ())


def test_a_renumbered_workbook_row_with_a_new_priority_gets_one_note():
    old = "ID,Requirement,Priority\nR-01,The gate must open in a power cut.,Could\nR-02,Coins must be taken.,Must\n"
    new = old.replace("R-0", "G-0").replace("Could", "Must")
    changes = propose([file_of(old, "needs.csv")], file_of(new, "needs.csv")).changes
    assert [(change.ref, "now mandatory" in change.summary) for change in changes] == [("G-01", True)]


def test_a_covering_note_on_further_questions_adds_no_row(pack):
    cover = "Further questions must be sent to the harbour office. Bidders must acknowledge this addendum."
    assert [change.new for change in amend(pack, cover)] == ["Bidders must acknowledge this addendum."]


def test_an_answer_whose_second_sentence_leans_on_its_first_adds_one_row(pack):
    answer = "Bidders must list every licence. All such costs must be shown in the bid."
    assert [change.new for change in amend(pack, f"Q1: What of licences?\n\nAnswer: {answer}")] == [answer]


def test_a_no_that_only_points_at_the_tender_is_folded_with_the_other_idle_answers(pack):
    asked = ["Do we have to staff the piers? Answer: No. See clause 2.2.", *["Who runs it now? Answer: The town."] * 2]
    (note,) = amend(pack, "\n\n".join(f"Q{number}: {text}" for number, text in enumerate(asked, 1)))
    assert note.summary.startswith("Read 3 answers")


def test_a_row_that_is_not_read_again_stays_while_the_reissue_has_its_words(pack):
    new = file_of(TEXT.replace("90 days", "30 days"), "second issue.md")
    overlooked = new.model_copy(update={"rows": new.rows[:-1]})
    (arrival,), _ = plan_arrivals(Received(pack=tuple(pack)), {"hash": overlooked})
    assert [change.action for change in arrival.amendment.changes] == [Action.REWORD]
    assert arrival.file.rows[-1].text == "The supplier must paint the bicycle shelter blue."
