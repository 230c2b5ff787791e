"""The outline, the text that is handed in, and its count."""

import pytest

from workbench.decisions.entries import Role
from workbench.documents.blocks import Place
from workbench.response.builds.comparison import compare
from workbench.response.builds.draft import Answer, Draft, Section, Sentence, Voice
from workbench.response.builds.handed_in import count, handed_in
from workbench.response.rows.standing import RegisterRow
from workbench.response.sections.outline import outline
from workbench.tender.brief.items import Brief, BriefItem, Limit, Source, Topic, Unit
from workbench.tender.rows import Kind, Strength


def place(block):
    return Place(block=block, start=0, end=1)


def row(block, text, section="5 Quality", ref="", kind="question", strength="scored", lead_in=""):
    return RegisterRow.model_construct(
        id=f"R{block}", version=text, text=text, lead_in=lead_in, ref=ref, section=section, kind=Kind(kind),
        strength=Strength(strength), file="itt.docx", place=place(block), owner="Ana", owner_role=Role.DELIVERY,
    )  # fmt: skip


def item(block, label, *, weight=None, words=None, quote="", scope=""):
    return BriefItem(
        topic=Topic.LIMIT if words else Topic.CRITERION,
        label=label,
        value=f"{words} words {scope}".strip() if words else f"{weight}%",
        weight=weight,
        limit=Limit(most=words, unit=Unit.WORDS) if words else None,
        sources=(Source(file="itt.docx", place=place(block), quote=quote),),
    )


def ties(rows, *items):
    sections = outline(rows, Brief(items=items))[1:-2]
    return [(section.rows, section.weight, [limit.most for limit in section.limits]) for section in sections]


def test_each_scored_question_is_a_section_tied_by_its_number():
    rows = [
        row(1, "Send a report.", "4 Scope", kind="duty", strength="mandatory"),
        row(10, "Describe your plan.", ref="Q1"),
        row(11, "its risks", ref="Q1", lead_in="Cover:"),
        row(13, "Describe your team.", ref="Q2"),
    ]
    items = [item(40, "Question 2 People", weight=30), item(41, "Q1 Plan", weight=70), item(12, "Q2 People", words=300)]
    assert ties(rows, *items) == [(("R1",), None, []), (("R10", "R11"), 70, []), (("R13",), 30, [300])]


def test_a_question_headed_by_a_row_runs_to_the_next_heading():
    rows = [
        row(1, "Question 1 Outreach", strength="mandatory"),
        row(2, "How will you find learners?"),
        row(3, "Name your venues.", strength="desirable"),
        row(8, "Question 2 Tutors", strength="mandatory"),
    ]
    items = [item(6, "Question 1 Outreach", words=400), item(9, "Question 2 Tutors", weight=10)]
    assert ties(rows, *items) == [(("R1", "R2", "R3"), None, [400]), (("R8",), 10, [])]


def test_an_unnumbered_limit_belongs_to_the_question_that_it_follows():
    rows = [row(1, "How will you start?"), row(3, "How will you finish?")]
    found = ties(rows, item(2, "Limit", words=200), item(4, "Limit", words=500))
    assert found == [(("R1",), None, [200]), (("R3",), None, [500])]


def test_a_limit_on_something_else_is_tied_to_no_section():
    rows = [row(1, "Manage the product.", "3 Product management", kind="duty", strength="mandatory"), row(5, "Who?")]
    items = [item(30, "Form E - Product management approach", words=900), item(6, "CVs", words=50, scope="per person")]
    assert ties(rows, *items) == [(("R1",), None, []), (("R5",), None, [])]


def test_a_limit_on_each_answer_holds_for_every_question():
    limit = item(20, "Limit", words=250, quote="Keep each answer within 250 words.")
    sections = outline([row(1, "How?"), row(3, "Who?")], Brief(items=(limit,)))[1:-2]
    assert [(section.limits, section.limits_each) for section in sections] == [((), (limit.limit,))] * 2


def test_keys_are_distinct_and_outlast_renumbering():
    def keys(*headings):
        return [s.key for s in outline([row(n, h, h, kind="duty") for n, h in enumerate(headings)], Brief())][1:-2]

    assert keys("4.1 Hosting") == keys("Section 5 Hosting") == ["hosting"]
    assert keys("1 Hosting", "2 Hosting", "Executive summary") == ["hosting", "hosting-2", "executive-summary-2"]


def answer(name, *texts, voice=Voice.CLAIM, accepted_by="Lee"):
    sentences = tuple(Sentence(text=text, voice=voice) for text in texts)
    asked = {"rows": (name,), "requirement": name, "ref": "", "wording": name, "part": Role.DELIVERY}
    return Answer(**asked, accepted_by=accepted_by, sentences=sentences)


def section(*answers, key="scope"):
    return Section(key=key, title=key, answers=answers)


def test_what_is_handed_in_is_accepted_said_once_and_grouped():
    promises = ["We will send.", "We will send: a bill.", "We will send: a count."]
    scope = section(
        answer("R1", "We encrypt data."),
        answer("R2", "We encrypt data.", "We back it up."),
        answer("R3", "We own a press.", accepted_by=None),
        *(answer(text, text, voice=Voice.COMMITMENT) for text in promises),
    )
    assert handed_in(scope) == "We encrypt data.\nWe back it up.\nWe will send:\n• a bill.\n• a count."
    assert "We own a press." in handed_in(scope, pending=True)


@pytest.mark.parametrize(
    ("text", "most", "unit", "said", "over"),
    [
        ("ab c\nd", 6, "characters", "6 of 6 characters", False),
        ("ab c\nde", 6, "characters", "7 of 6 characters", True),
        ("a well-run\ndesk", 2, "words", "3 of 2 words", True),
        ("word " * 1000, 1, "pages", "about 1.2 of 1 pages", True),
    ],
)
def test_text_is_counted_as_the_buyer_would(text, most, unit, said, over):
    counted = count(text, Limit(most=most, unit=unit))
    assert (str(counted), counted.over) == (said, over)


def test_two_drafts_differ_by_sections_and_sentences():
    same = section(answer("R9", "We stay."), key="same")
    before = section(answer("R1", "We start in May.", "Our desk is in Leeds.", "We end."))
    after = section(answer("R1", "Prices hold.", "We start in June.", "We end."))
    changes = compare(
        Draft(sections=(same, before, section(answer("R2"), key="old"))),
        Draft(sections=(same, after, section(answer("R3"), key="new"))),
    )
    assert [(c.key, c.change) for c in changes] == [("scope", "changed"), ("new", "added"), ("old", "removed")]
    assert [(s.change, s.old, s.new) for s in changes[0].sentences] == [
        ("added", "", "Prices hold."),
        ("changed", "We start in May.", "We start in June."),
        ("removed", "Our desk is in Leeds.", ""),
    ]
