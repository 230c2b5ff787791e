import pytest

from tests.tender.brief.packs import brief_of, file_of, table, values
from workbench.tender.brief.items import Brief, Topic
from workbench.tender.brief.reader import read_brief
from workbench.tender.pack import FileRole

SCORING = "## Evaluation criteria\n\n"


def weights(brief):
    return {item.label: item.weight for item in brief.about(Topic.CRITERION)}


@pytest.mark.parametrize(
    "text",
    [
        table("Criterion | Weight", "Quality | 70%", "Price | 30%", "Total | 100%"),
        table("No | Criterion | Maximum marks", "1 | Quality | 70", "2 | Price | 30"),
        "- Quality (70 points)\n- Price (30 points)",
        "Tenders are evaluated on 70% quality and 30% price.",
        "Quality is worth 70% of the score. Price carries 30%.",
        "### Quality: 70%\n\nWe read the method.\n\n### Price: 30%\n\nThe lowest wins.",
    ],
)
def test_weights_are_read_from_tables_lists_and_sentences(text):
    assert weights(brief_of(SCORING + text)) == {"Quality": 70, "Price": 30}


def test_rating_scales_and_payment_stages_are_not_criteria():
    scale = table("Rating | Points", "Excellent | 5", "Good | 3", "Poor | 1")
    assert not weights(brief_of(SCORING + scale + "## Payment\n\n" + table("Milestone | Weight", "Go-live | 40%")))


def test_a_table_without_a_header_is_not_criteria_for_a_word_in_its_first_row():
    stages = table("Survey | A full assessment of every pier and gangway, with drawings | 40%", "Build | Gates | 60%")
    assert not weights(brief_of("## Stages\n\n" + stages))


def test_a_criterion_with_two_weights_is_a_conflict():
    scoring = table("Criterion | Weight", "Live demonstration | 25%", "Price | 75%")
    (conflict,) = brief_of(SCORING + scoring + "The demonstration is worth 35%.").about(Topic.CONFLICT)
    assert "25%" in conflict.question
    assert "35%" in conflict.question


def test_lots_may_be_weighted_differently():
    lots = [table("Criterion | Weight", f"Quality | {share}%", f"Price | {100 - share}%") for share in (60, 80)]
    assert not brief_of(SCORING + "Lot 1\n\n" + lots[0] + "Lot 2\n\n" + lots[1]).about(Topic.CONFLICT)


def test_ranked_criteria_are_listed_without_weights():
    brief = brief_of(SCORING + "The factors, in order of importance, are:\n\n1. Safety record\n2. Price")
    assert values(brief, Topic.CRITERION)[1:] == ["Safety record", "Price"]


def test_a_pass_mark_is_a_knockout():
    brief = brief_of(SCORING + "Bids must score at least 65 points on quality to proceed.")
    assert [item.label for item in brief.about(Topic.KNOCKOUT)] == ["Pass mark"]


@pytest.mark.parametrize(
    ("text", "label", "value"),
    [
        ("The cover letter must not exceed two (2) pages.", "Cover letter", "2 pages"),
        ("Attach a safety plan of no more than 1,500 words.", "Safety plan", "1,500 words"),
        ("Question 2 Staffing\n\nMaximum characters 4,000", "Question 2 Staffing", "4,000 characters"),
        ("The largest email that we can take from any bidder is limited to 20MB.", "Email size", "20 MB"),
        (table("Part | Page limit", "Method | 12", "Price | None"), "Method", "12 pages"),
    ],
)
def test_a_limit_names_what_it_limits(text, label, value):
    assert [(item.label, item.value) for item in brief_of(text).about(Topic.LIMIT)] == [(label, value)]


def test_one_part_with_two_limits_is_a_conflict_and_the_lower_leads():
    brief = brief_of("The method statement must not exceed 12 pages.\n\nThe method statement is limited to 10 pages.")
    assert values(brief, Topic.LIMIT) == ["10 pages"]
    assert len(brief.about(Topic.CONFLICT)) == 1


def test_how_to_submit_leaves_out_how_to_ask():
    brief = brief_of("Send questions on your bid by email.\n\nBids must be uploaded to the portal.")
    assert values(brief, Topic.SUBMISSION) == ["Bids must be uploaded to the portal."]


def test_a_file_name_with_a_placeholder_is_needed_once_for_each_lot():
    brief = brief_of("Lot 1 - North\n\nLot 2 - South\n\nName your files:\n\n- Firm_Letter.pdf\n- Firm_[lot name].xlsx")
    names = [item.file_name for item in brief.about(Topic.DELIVERABLE)]
    assert names == ["Firm_Letter.pdf", "Firm_[North].xlsx", "Firm_[South].xlsx"]


def test_an_example_of_a_file_name_is_not_a_required_name():
    names = "Name your files as follows{}:\n\n- Firm_Letter.pdf\n- Firm_Price.xlsx"
    required = brief_of("Describe your fleet, for example its age.\n\n" + names.format(""))
    examples = brief_of(names.format(", for example"))
    assert [item.file_name for item in required.about(Topic.DELIVERABLE)] == ["Firm_Letter.pdf", "Firm_Price.xlsx"]
    assert [item.file_name for item in examples.about(Topic.DELIVERABLE)] == [None, None]


def test_the_list_of_a_bids_contents_gives_the_deliverables():
    brief = brief_of("Each bid must include the following:\n\n1. Cover letter\n2. Safety plan: see section 4")
    assert [item.label for item in brief.about(Topic.DELIVERABLE)] == ["Cover letter", "Safety plan"]


def test_the_hardest_rows_say_why():
    brief = brief_of("The supplier must keep minutes.\n\nThe supplier must hold ISO 27001 certification.")
    (item,) = brief.about(Topic.HARDEST)
    assert "ISO 27001" in item.value
    assert "certificate" in item.label


def test_a_target_left_open_prompts_a_question():
    brief = brief_of("The system must serve TBD users.\n\nThe system must let fares be determined by distance.")
    (item,) = brief.about(Topic.CLARIFY)
    assert "TBD users" in item.question


def test_only_attachments_that_are_nowhere_are_missing():
    listing = "## Attachments\n\n- Annex A: Route map\n- Annex B: Fare table\n- Annex C: Vessel list\n\n"
    inside = "## Annex A: Route map\n\nThe ferry calls at three piers on the north shore."
    brief = brief_of(listing + inside, file_of("# Vessel list\n\nThere are two boats.", "boats.md"))
    assert [item.label for item in brief.about(Topic.MISSING_ATTACHMENT)] == ["Annex B"]


def test_a_gap_in_the_addenda_is_reported_until_it_is_filled():
    addenda = [file_of(f"# Addendum No. {number}\n\nThe pier is shut.", f"{number}.md") for number in (1, 3, 2)]
    rule = "Failure to acknowledge every addendum may disqualify a bid."
    (gap,) = brief_of(rule, *addenda[:2]).about(Topic.MISSING_ADDENDUM)
    assert gap.label == "Addendum 2"
    assert rule in gap.value
    assert not brief_of(rule, *addenda).about(Topic.MISSING_ADDENDUM)


def test_every_source_quotes_the_words_at_its_place():
    file = file_of("# Tender\n\nWelcome. Bids close on 28 March 2031. Email your bid, of at most 9 pages, to be sent.")
    sources = [source for item in read_brief([file]).items for source in item.sources]
    assert len(sources) > 1
    for source in sources:
        assert file.document.blocks[source.place.block].text[source.place.start : source.place.end] == source.quote


def test_an_empty_pack_has_an_empty_brief():
    assert read_brief([]) == Brief()


@pytest.mark.parametrize(
    ("name", "text", "role", "number"),
    [
        ("a.md", "# Corrigendum-II\n\nThe pier is shut.", FileRole.ADDENDUM, 2),
        ("a.md", "# RFP 31-7\n\nAmendment # 04\n\nThis amendment follows Amendment 3.", FileRole.ADDENDUM, 4),
        ("a.md", "# Questions and Answers\n\nQ1: Why?\n\nA1: For safety.", FileRole.ADDENDUM, None),
        ("addendum-2.md", "# Notice\n\nThe closing date is extended.", FileRole.ADDENDUM, 2),
        ("addendum.md", "# Invitation to Tender\n\nBidders must acknowledge any addendum.", FileRole.TENDER, None),
        ("a.md", "# Services Agreement\n\nThe parties agree that either party may end it.", FileRole.CONTRACT, None),
        ("a.md", "# Data Protection Addendum\n\nThe parties agree. Either party may audit.", FileRole.CONTRACT, None),
        ("a.md", "# Form of Offer\n\nCompany name:\n\nSignature:", FileRole.FORM, None),
        ("a.csv", "ID,Requirement\nR1,The gate must open.", FileRole.WORKBOOK, None),
    ],
)
def test_a_files_role_comes_from_its_content(name, text, role, number):
    file = file_of(text, name)
    assert (file.role, file.addendum_number) == (role, number)


def test_a_reissue_with_an_amendment_number_on_its_cover_is_still_the_tender():
    clauses = "\n\n".join(f"The supplier must serve pier {number}." for number in range(150))
    assert file_of(f"# Request for Proposals\n\nAmendment 2\n\n{clauses}").role is FileRole.TENDER


@pytest.mark.parametrize(
    ("rule", "points"),
    [
        ("Use A4 paper and Arial 11pt.", [11]),
        ('Pages must be 8.5" x 11", with a font no smaller than 12-point.', [12]),
        ("The minimum font size is 10.", [10]),
        ("Text must be Arial size 12, on no more than 10 pages.", [12]),
        ("The text of answer A4 is worth 10 points.", []),
    ],
)
def test_the_smallest_type_is_read_from_the_rules_on_format(rule, points):
    assert [rule.value for rule in brief_of(f"## Format\n\n{rule}").handing_in.rules] == points


def test_the_count_of_a_bids_parts_is_not_one_of_them():
    brief = brief_of("A proposal must consist of two parts, a Technical Proposal and a Cost Proposal.")
    assert [item.label for item in brief.about(Topic.DELIVERABLE)] == ["Technical Proposal", "Cost Proposal"]


def test_a_buyers_name_in_capitals_is_read_whole():
    brief = brief_of("## MINISTRY OF PORTS AND INLAND WATERWAYS")
    assert brief.client == "Ministry of Ports and Inland Waterways"


def test_a_recent_letter_from_an_accredited_body_is_not_among_the_hardest_rows():
    brief = brief_of("Bidders must provide a letter from an accredited bank, dated within the last three months.")
    assert not brief.about(Topic.HARDEST)
