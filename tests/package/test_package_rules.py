"""Reading what a tender asks of the files, and which files then go."""

import pytest

from tests.tender.brief.packs import brief_of, file_of
from workbench.errors import BadInput
from workbench.response.builds.draft import Answer, Draft, Section, Sentence
from workbench.response.deliverables.board import Deliverable, Made, listed_in
from workbench.response.forms.entries import Entry, Form, FormState
from workbench.response.forms.slots import Slot
from workbench.response.package.contents import Stock, contents_of, limits_on_the_proposal
from workbench.response.package.rules import value_of
from workbench.tender.brief.items import RuleKind


def rules(text, *others):
    return {str(rule.kind): rule.value for rule in brief_of(text, *others).handing_in.rules}


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("Responses must be typed in Arial, no smaller than 11 point.", {"type_size": 11}),
        ("Proposals shall use a font size of at least 10.5, on A4 paper.", {"type_size": 10.5}),
        ("Tables in the proposal may use an 8 point font.", {}),
        ("The system must show ticket prices in a 14 point font.", {}),
        ("A response that uses the right font earns 10 points.", {}),
        ("Do not mention fees anywhere in your quality response.", {"no_price": 1}),
        ("Prices must not appear in the technical bid.", {"no_price": 1}),
        ("The technical offer and the prices must be uploaded as separate files.", {"no_price": 1}),
        ("The technical proposal must include labour costs, but should not show totals.", {}),
        ("We will not pay the costs of preparing a technical proposal.", {}),
        ("Tenders are marked anonymously.", {"anonymous": 1}),
        ("The technical response must not contain your company name or logo.", {"anonymous": 1}),
        ("Questions about the tender will be published anonymously.", {}),
        ("Your proposal must explain how patient data is anonymised.", {}),
        ("A bid that does not give the company name will be rejected.", {}),
        ("An email with a proposal must not exceed 20 MB.", {"email_size": 20}),
        ("A large proposal may be split over several emails.", {"several_emails": 1}),
        ("No other documents may be sent with the tender.", {"listed_only": 1}),
        ("If a form is missing, the entire proposal may be rejected.", {}),
    ],
)
def test_a_rule_is_found_only_where_the_tender_states_it(text, found):
    assert rules(text) == found


def test_an_addendum_replaces_a_rule_and_is_then_its_source():
    addendum = file_of("# Addendum 1\n\nProposals may now use a 10 point font.", "addendum-1.md")
    (rule,) = brief_of("Proposals must use a 12 point font.", addendum).handing_in.rules
    assert (rule.value, rule.sources[0].file) == (10, "addendum-1.md")


def test_a_limit_on_the_whole_proposal_is_told_from_one_on_a_part():
    brief = brief_of("The technical proposal must not exceed 20 pages.\n\nThe cover letter must not exceed 2 pages.")
    assert [limit.most for limit in limits_on_the_proposal(brief)] == [20]


def test_a_tender_that_names_no_files_still_lists_its_proposal_forms_and_named_documents():
    brief = brief_of(
        "Bidders shall submit their proposal in PDF format.\n\nEach proposal must include a Bid Bond.\n\n"
        "Each proposal must include a Description of the ferries.\n\nBidders must complete Appendix C.\n\n"
        "## Appendix C: Price Schedule\n\nOne line for each route."
    )
    proposal, prices, bond = listed_in(brief)
    assert (proposal["formats"], proposal["made"].product) == (("pdf",), "proposal")
    assert (prices["title"], prices["volume"], bond["title"]) == ("Appendix C: Price Schedule", "price", "Bid Bond")


def test_a_rule_takes_its_value_as_people_type_it():
    assert [value_of(RuleKind.TYPE_SIZE, typed) for typed in ("11", "11 pt", "11 Points", "No")] == [11, 11, 11, 0]
    for kind, typed in ((RuleKind.FILE_SIZE, "nan"), (RuleKind.FILE_SIZE, "-2"), (RuleKind.ANONYMOUS, "12")):
        with pytest.raises(BadInput):
            value_of(kind, typed)


def section(key, kind="requirements"):
    answer = Answer(rows=(key,), requirement=key, ref="", wording="", part="delivery", accepted_by=None, sentences=())
    return Section(key=key, title=key, kind=kind, answers=(answer,))


def item(name, product=None, sections=(), **terms):
    made = product and Made(product=product, sections=sections, form="gone.docx" if product == "form" else "")
    return Deliverable(id=name, title=name, made=made, file_name=terms.get("required_name", ""), **terms)


def contents(*board, priced=True, listed_only=False):
    draft = Draft(sections=(section("method"), section("team"), section("price", "price")))
    return contents_of(Stock(board, (), draft, priced=priced, excepted=False, listed_only=listed_only))


def test_what_a_confirmed_form_hands_in_is_not_sent_again_in_a_proposal():
    def spoken(key):
        (answer,) = section(key).answers
        said = answer.model_copy(update={"sentences": (Sentence(text="We will.", voice="commitment"),)})
        return section(key).model_copy(update={"answers": (said,)})

    def sent(state, *sections):
        box = Entry(slot=Slot(id="1", takes="answer", label="How?"), key="1", why="answered", rows=("method",))
        form = Form.model_construct(name="form.docx", state=FormState(state), entries=(box,))
        stock = Stock((), [form], Draft(sections=sections), priced=False, excepted=False)
        return [(file.name, file.sections) for file in contents_of(stock).files]

    assert sent("proposed", spoken("method")) == [("response.docx", ("method",))]
    assert sent("confirmed", spoken("method"), section("team")) == [("form.docx", ())]
    assert sent("confirmed", spoken("method"), spoken("team")) == [("response.docx", ("team",)), ("form.docx", ())]


def names(files):
    return [file.name for file in files]


def test_an_empty_board_still_gets_the_proposal_and_the_price_apart_from_it():
    files = contents(listed_only=True).files
    assert [(file.name, file.volume, file.sections) for file in files] == [
        ("response.docx", "technical", ("method", "team")),
        ("price-narrative.docx", "price", ("price",)),
        ("pricing-schedule.xlsx", "price", ()),
    ]


def test_items_take_their_sections_names_and_formats_and_the_price_goes_only_where_it_is_asked_for():
    made = contents(
        item("staff", "proposal", ("team",), required_name="2: Staff.pdf"),
        item("rest", "proposal", formats=("pdf", "docx"), required_name="1 Quality.docx"),
        item("fees", "pricing_sheet", formats=("pdf",)),
    )
    assert [(file.name, file.sections, file.priced) for file in made.files] == [
        ("2- Staff.pdf", ("team",), False),
        ("1 Quality.docx", ("method",), False),
        ("price-proposal.pdf", ("price",), True),
    ]
    only_listed = contents(item("fees", "pricing_sheet"), listed_only=True)
    assert names(only_listed.files) == ["pricing-schedule.xlsx"]
    assert names(only_listed.left_out) == ["response.docx", "price-narrative.docx"]


def test_an_item_that_cannot_be_made_is_reported_and_has_no_file():
    made = contents(
        item("fees", "pricing_sheet"), item("deck", "proposal", formats=("pptx",)), item("a", "form"), priced=False
    )
    assert [one.item.id for one in made.unmade] == ["fees", "deck", "a"]
    assert not any(file.deliverables for file in made.files)
