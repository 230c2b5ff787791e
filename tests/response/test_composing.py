"""The rule drafter, typed returns and worded assumptions, as functions of values."""

import pytest

from workbench.checks.compliance import placeholder_in
from workbench.errors import BadInput, NotAllowed
from workbench.library.evidence import Evidence, Passage
from workbench.response.drafter.composing import compose
from workbench.response.drafter.phrasing import as_a_statement, direct_answer, in_our_voice, whole_sentences
from workbench.response.drafter.reuse import sheet_answers
from workbench.response.facts.assumptions import assuming_words, is_registered
from workbench.response.sections.briefs import Permitted, Promise, Requirement, SectionBrief, Stated
from workbench.response.sections.marks import broken_mark, marked_sentences, unmarked
from workbench.response.sections.returns import Author, Claim, SectionReturn, read_submission, writer_of
from workbench.tender.brief.items import Limit

ENCRYPTS = "Brambling Ltd encrypts backups of client data with AES-256."


def passage(record, text, usable=True):
    where = {"heading": "", "passage": text, "rows": ("R1",)}
    return Permitted(evidence_id=record, title=record, type="policy", text=text, usable=usable, **where)


def brief(**changes):
    question = Requirement(
        id="R1", clause="Q1", lead_in="", text="How will you encrypt and restore backups of our data?",
        kind="question", strength="scored", needs_proof=True, topic="security",
    )  # fmt: skip
    given = {
        "requirements": (question,),
        "evidence": (
            passage("keys", f"Backups\n{ENCRYPTS} It is described in the table below."),
            passage("copy", "Backups of client data are encrypted by Brambling with AES-256."),
            passage("lapsed", "We restore encrypted backups in a drill every month.", usable=False),
            passage("fruit", "We give the staff free fruit on Fridays."),
        ),
        "facts": (Stated(key="region", label="Hosting region", value="Ireland", kind="region", version="1"),),
        "commitments": (Promise(row="R7", section="Hosting", text="We will keep backups for 35 days."),),
    }
    about = {"key": "q1", "title": "Q1 Security", "kind": "question", "bid": "b", "firm": "Brambling Ltd", "client": ""}
    return SectionBrief(**about | given | {"win_themes": ()} | changes)


def test_a_starting_draft_opens_directly_says_each_thing_once_and_cites_it():
    returned = compose(brief())
    assert [sentence.as_typed for sentence in marked_sentences(returned.draft)] == [
        "We will encrypt and restore backups of your data.",
        "The hosting region will be [fact:region].",
        "We will keep backups for 35 days.",
        "We encrypt backups of client data with AES-256. [evidence:keys]",
    ]
    assert (returned.facts, [claim.evidence for claim in returned.claims]) == (("region",), [("keys",)])
    assert "lapsed" in returned.questions[0]


def test_each_point_that_nothing_answers_gets_a_gap_that_the_gate_knows():
    (question,) = brief().requirements
    asked = ["Your answer should cover:", "how you will rehearse a flood;", "Who signs? " + "Say why. " * 30]
    points = [question.model_copy(update={"id": f"R{n}", "text": text}) for n, text in enumerate(asked, 2)]
    given = brief(requirements=(question, *points))
    said, flood, signs = compose(given, gaps=True).draft.rsplit("\n\n", 2)
    assert (said, flood) == (compose(given).draft, "We will rehearse a flood. [Write how.]")
    assert signs.startswith("[Write: Who signs; ")
    assert (placeholder_in(flood), placeholder_in(signs)) == ("[Write how.]", signs)


def test_a_step_of_a_procedure_needs_more_than_the_questions_words():
    def quoted(text):
        return bool(compose(brief(evidence=(passage("steps", text),))).claims)

    assert quoted("We send the backups to a clerk to restore.")
    assert not quoted("Backups are sent to a clerk to restore.")


def test_a_long_document_is_quoted_only_on_its_own_subject_and_closes_no_point_by_chance():
    def drafted(title):
        part = passage("manual", "We send the backups to a clerk.")
        part = part.model_copy(update={"title": title, "heading": "Duties"})
        return compose(brief(title="Backups", kind="requirements", evidence=(part,), commitments=(), facts=()))

    assert not drafted("Canteen manual").claims
    assert drafted("Backups manual").claims
    assert drafted("Backups manual").rows == ()
    assert "Backups manual" in drafted("Backups manual").questions[0]


def test_under_a_heading_only_promises_that_stand_alone_are_drafted_and_only_open_points_noted():
    (question,) = brief().requirements
    promises = ["We will seal each tape.", "This rota will be shared.", "We will meet this requirement: Tapes, daily."]
    duty = {"kind": "duty", "needs_proof": False}
    duties = [question.model_copy(update=duty | {"id": f"D{n}", "commitment": p}) for n, p in enumerate(promises)]
    asked = question.model_copy(update={"text": "The Bidder's proposal shall describe the night shift."})
    borrowed = (Promise(row="R7", section="Hosting", text="We will test these backups."),)
    given = brief(kind="requirements", requirements=(*duties, asked), evidence=(), facts=(), commitments=borrowed)

    returned = compose(given, gaps=True)

    assert returned.draft == "We will seal each tape.\n\n[Write: the night shift]"
    assert (returned.rows, len(returned.questions)) == (("D0", "R1"), 1)


def test_an_order_to_staff_is_quoted_as_a_procedure_and_a_noun_is_no_order():
    assert as_a_statement("Securely store all tapes.") == "Our procedure is to securely store all tapes."
    statement = "Audit log data is kept for a year."
    assert [*whole_sentences(as_a_statement(statement))] == [statement]


def test_dates_are_told_in_the_order_that_they_fall():
    days = {"launch": "3 May 2031", "start": "9 June 2030"}
    facts = [Stated(key=key, label=f"{key} date", value=day, kind="date", version="1") for key, day in days.items()]
    assert compose(brief(title="Q1 Implementation", facts=facts)).facts == ("start", "launch")


@pytest.mark.parametrize(
    ("typed", "broken"),
    [
        ("We open at [fact:hours and close late.", "[fact:hours and close late."),
        ("We hold it [evidence keys].", "[evidence keys]"),
        ("We hold it evidence:keys].", "evidence:keys]"),
        ("In fact: we open at [fact:hours], as the evidence shows [1].", ""),
    ],
)
def test_a_mistyped_mark_is_found(typed, broken):
    assert broken_mark(typed) == broken


def test_one_mark_can_cite_several_records():
    assert next(marked_sentences("We hold keys. [evidence:keys, vault]")).evidence == ("keys", "vault")


@pytest.mark.parametrize(
    "layout",
    [
        "{q}? Yes. {a}",
        "{q}?\n{a}",
        "Q: {q}.\nA: {a}",
        "{q}: Answer {a}",
        "B7: Question {q}? Answer {a}",
        "B7: Question {q}; Response {a}",
    ],
)
def test_an_answer_sheet_gives_each_question_its_own_words_and_no_citation(layout):
    pairs = [("Do you test backups", "We restore one every month."), ("Who holds the keys", "Our lead holds them.")]
    text = "\n".join(layout.format(q=question, a=answer) for question, answer in pairs)
    sheet = Evidence(id="faq", title="Questions", type="answer_sheet", passages=(Passage(text=text),))
    assert [(earlier.question.rstrip("?."), earlier.text) for earlier in sheet_answers(sheet)] == pairs


@pytest.mark.parametrize("most", [60, 100, 140])
def test_a_draft_keeps_its_limit_in_whole_sentences(most):
    given = brief(limits=(Limit(most=most, unit="characters"),))
    text = unmarked(compose(given).draft, {fact.key: fact for fact in given.facts})
    assert len(text) <= most
    assert text.endswith(".") if most > 60 else not text


@pytest.mark.parametrize(("kind", "why"), [("summary", "A person writes"), ("price", "when the bid is priced")])
def test_the_rules_never_write_the_summary_or_the_price_narrative(kind, why):
    with pytest.raises(NotAllowed, match=why):
        compose(brief(kind=kind))


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("Explain how the Bidder will train our staff, including at night.", "We will train your staff"),
        ("Describe your help desk and how you will staff it.", "We will staff our help desk"),
        ("What savings will you bring to the town?", "We will bring savings to the town"),
        ("If you use agents, how will you manage each one?", ""),
        ("List your offices.", ""),
        ("Say how you would propose to cut waste whilst including schools.", "We will cut waste"),
        ("How will they guide pupils through their studies?", ""),
    ],
)
def test_a_question_is_turned_into_its_answer_only_where_that_is_safe(question, answer):
    assert direct_answer(question) == answer


def test_only_whole_sentences_are_quoted_and_only_safe_ones_reworded():
    text = "Access control\nRole | Owner | Review is yearly.\n• Keys are rotated every year.\nReport any loss at once."
    assert list(whole_sentences(text)) == ["Keys are rotated every year."]
    two_verbs = "Brambling holds keys and reviews them."
    assert in_our_voice(two_verbs, "Brambling Ltd") == two_verbs
    assert in_our_voice("Brambling's desk is open.", "Brambling Ltd") == "Our desk is open."
    assert in_our_voice("Keys are held by Brambling.", "Brambling Ltd") == "Keys are held by us."


@pytest.mark.parametrize(
    "sentence",
    [
        "We assume that the data is clean.",
        "We will launch in May, provided that the city signs off the design.",
        "All dates are subject to change.",
        "We will start in June, subject to access to the depot.",
        "The plan is predicated on two officers being free.",
    ],
)
def test_an_assumption_is_known_by_its_wording(sentence):
    assert assuming_words(sentence, "", cited=False)


@pytest.mark.parametrize(
    "sentence",
    [
        "All staff are subject to background checks.",
        "We assume full responsibility for our agents.",
        "We have provided the same service for years.",
        "We will refer each data subject to the city.",
        "We will pay credits, subject to the monthly cap.",
        "We will test it rather than assuming that it works.",
    ],
)
def test_a_rule_or_the_buyers_own_condition_is_no_assumption(sentence):
    assert not assuming_words(sentence, "Credits are due, subject to the monthly cap.", cited=False)


def test_an_assumption_is_registered_only_in_the_same_sense():
    held = ["The city provides 4 test accounts."]
    assert is_registered("We assume that the city will provide 4 test accounts.", held)
    assert not is_registered("We assume that the city will provide 9 test accounts.", held)
    assert not is_registered("We assume that the city will not provide 4 test accounts.", held)


def test_an_agents_words_are_the_work_of_whoever_is_known_to_have_prompted_it():
    prompted, alone = Author(agent="architect", prompter="Sam"), Author(agent="architect")
    authors = (prompted.agent_in_words, alone.agent_in_words, "Ana", None)
    assert list(map(writer_of, authors)) == ["Sam", "the architect agent", "Ana", None]


def test_a_return_must_make_the_claims_that_it_lists():
    claims = (Claim(text="We hold keys.", evidence=("keys",)),)
    assert (
        SectionReturn(draft="Hello.\nWe hold keys.", claims=claims).marked().endswith("\nWe hold keys. [evidence:keys]")
    )
    with pytest.raises(BadInput, match="does not make"):
        SectionReturn(draft="Hello.", claims=claims).marked()


@pytest.mark.parametrize("data", [b'{"text": "x"}', b'{"draft": "x", "claims": [{"text": "x", "evidence": []}]}', b"{"])
def test_a_malformed_return_is_refused_in_plain_words(data):
    with pytest.raises(BadInput, match="not a valid return"):
        read_submission(data)


@pytest.mark.parametrize(
    ("title", "asked", "cited"),
    [
        ("Q1 Track record", "Give an example of similar work.", ["ferry"]),
        ("Q2 Security", "Describe your safeguards.", ["vault"]),
        ("Q3 Products", "Describe the kiosks, the signs and the gates.", ["kiosk"]),
        ("Q4 Pricing", "Describe your discounts.", []),
    ],
)
def test_a_broad_question_takes_the_proof_that_it_calls_for_in_other_words(title, asked, cited):
    claims = {
        "ferry": "We rebuilt the ticket hall for Tarn Ferries.",
        "vault": "Every laptop is encrypted before it is issued.",
        "kiosk": "Our kiosks are made of recycled steel.",
    }
    evidence = [passage(record, text).model_copy(update={"headline": True}) for record, text in claims.items()]
    question = brief().requirements[0].model_copy(update={"text": asked})
    returned = compose(brief(title=title, requirements=(question,), evidence=evidence, facts=(), commitments=()))
    assert [record for claim in returned.claims for record in claim.evidence] == cited
