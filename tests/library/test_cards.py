from datetime import date

import pytest

from workbench.errors import UnreadableFile
from workbench.library.cards import evidence_from_text, read_evidence
from workbench.library.parties import firm_of

CERTIFICATE = """\
# Norvik Certification Ltd

# Certificate of Registration

This is to certify that the management system of

Larch Digital Ltd

meets ISO/IEC 27001:2022.

{dates}
"""


def card(text, name="file.md"):
    return read_evidence(name, text.encode())


def certificate(dates):
    return card(CERTIFICATE.format(dates=dates))


def test_a_certificate_gives_its_parties_standard_and_dates():
    read = certificate("Original certification date: 2 May 2019\n\nIssued: 3 May 2030\n\nValid until 2 May 2033")
    assert (read.type, read.issuer, read.subject) == ("certificate", "Norvik Certification Ltd", "Larch Digital Ltd")
    assert read.standards == ("ISO 27001:2022",)
    assert read.title == "ISO 27001:2022 Certificate of Registration"
    assert (read.issued, read.expiry, read.questions) == (date(2030, 5, 3), date(2033, 5, 2), ())
    assert read.categories == ("security",)
    assert len(read.passages) == 1


def test_each_field_can_be_shown_in_place():
    text = CERTIFICATE.format(dates="Expiry date: 2 May 2033")
    readings = card(text).readings
    assert {reading.field for reading in readings} == {"issuer", "subject", "standards", "expiry"}
    for reading in readings:
        assert reading.words in text.splitlines()[reading.place.line - 1]


@pytest.mark.parametrize(
    "dates",
    [
        "This certificate is valid from 3 May 2030 until 2 May 2033.",
        "Period of cover: 3 May 2030 - 2 May 2033",
        "Date of issue: 03/05/2030. Expires: 02/05/2033. Next audit: 30/04/2031",
        "| Issue date | Expiry date |\n|-|-|\n| May 3, 2030 | May 2, 2033 |",
        "| | |\n|-|-|\n| Issue date | 3 May 2030 |\n| Expiry date | 2033-05-02 |",
        "Issued\n\n3 May 2030\n\nExpires\n\n2 May 2033",
    ],
)
def test_dates_are_read_however_they_are_laid_out(dates):
    read = certificate(dates)
    assert (read.issued, read.expiry) == (date(2030, 5, 3), date(2033, 5, 2))


@pytest.mark.parametrize(
    ("dates", "asked"),
    [
        ("Issued: 3 May 2030. Valid for three years.", "No expiry date"),
        ("Expires: 02/05/2033", "2 May 2033"),
        ("Expires: 2 May 2033\n\nValid until: 2 June 2033", "2 May 2033 or 2 June 2033"),
    ],
)
def test_an_expiry_that_is_absent_or_unclear_is_asked_for(dates, asked):
    read = certificate(dates)
    assert read.expiry is None
    assert [question.field for question in read.questions] == ["expiry"]
    assert asked in read.questions[0].text


def test_a_policy_does_not_expire_with_a_certificate_that_it_mentions():
    read = card(
        "# Backup policy\n\nOwner: Ida Moss\n\nOur certificate expires on 2 May 2033.\n\nNext review: 1 May 2031"
    )
    assert (read.type, read.owner, read.expiry, read.issued) == ("policy", "Ida Moss", None, None)


def test_the_period_that_an_audit_examined_is_not_its_life():
    read = card(
        "# SOC 2 report\n\nReport on the controls of Larch Ltd\n\nValid for the period 1 May 2030 to 1 May 2031"
    )
    assert (read.type, read.subject, read.expiry) == ("audit_report", "Larch Ltd", None)


@pytest.mark.parametrize(
    ("name", "text", "kind"),
    [
        ("a.md", "# Certificate renewal procedure\n\nWe renew early.", "policy"),
        ("a.md", "# Case study: a new retention policy\n\nWe wrote it.", "case_study"),
        ("CV_Ida_Moss.md", "# Ida Moss\n\nIda leads projects.", "cv"),
        ("a.md", "# Insurance policy\n\nInsurer: Tern plc\n\nPolicy number: 12\n\nInsured: Larch Ltd", "certificate"),
        (
            "a.md",
            "# Visitors\n\n" + "".join(f"{label}: ______\n\n" for label in ["Name", "Firm", "Host", "Car", "Badge"]),
            "form",
        ),
        ("a.csv", "Question,Reply\n" + "Do you lock doors?,Yes\n" * 5, "answer_sheet"),
        ("a.md", "# Response to the harbour tender: delivery plan\n\nWe propose a ferry.", "proposal"),
        ("a.md", "# Lunch\n\nSoup is at noon.", "other"),
    ],
)
def test_a_document_is_typed_by_what_it_calls_itself(name, text, kind):
    assert card(text, name).type == kind


def test_an_id_is_readable_and_follows_the_path():
    read = card("Soup is at noon.", "Policies/Café Rules (v2).md")
    assert (read.id, read.source) == ("policies-cafe-rules-v2", "Policies/Café Rules (v2).md")


def test_an_edit_leaves_the_other_passages_as_they_were():
    rules = [
        f"Rule {number} is that every door on floor {number} stays locked through the whole night."
        for number in range(9)
    ]
    before = card("# 4 Doors\n\n" + "\n\n".join(rules))
    after = card("# 5 Doors\n\n" + "\n\n".join([rules[0].replace("locked", "shut and bolted"), *rules[1:]]))
    assert [p.hash for p in before.passages[1:]] == [p.hash for p in after.passages[1:]]
    assert before.passages[0].hash != after.passages[0].hash
    assert (before.passages[1].ref, before.passages[1].heading) == ("4", "Doors")


def test_every_piece_of_a_long_list_keeps_its_lead_in():
    items = "".join(
        f"- copy **client files** of kind {n} to a private disk, even for a short while or a good cause\n"
        for n in range(12)
    )
    passages = card(f"# Rules\n\nStaff must never:\n\n{items}").passages
    assert len(passages) > 1
    assert all(passage.text.startswith("Staff must never:\ncopy client files") for passage in passages)


def test_a_table_row_carries_its_headers():
    table = "| Year | Turnover | Staff |\n|-|-|-|\n| 2030 | £2m | 25 |"
    assert [passage.text for passage in card(table).passages] == ["2030: Turnover £2m; Staff 25"]


def test_a_file_with_nothing_to_cite_is_refused_by_name():
    with pytest.raises(UnreadableFile, match=r"empty\.md: has no text to cite"):
        card("# Only a title", "empty.md")


def test_a_row_of_a_table_of_evidence_is_a_card_even_when_half_empty():
    assert [p.text for p in evidence_from_text("a/1", "We lock doors", "").passages] == ["We lock doors"]
    assert evidence_from_text("a/2", "", "").passages == ()


def test_the_firm_is_the_name_that_most_documents_speak_for():
    ours = [
        card(f"# {topic} policy\n\nLarch maintains its {topic} rules. Tern provides racks. Larch is careful.")
        for topic in ("Door", "Key")
    ]
    theirs = card(CERTIFICATE.format(dates="").replace("Larch Digital", "Tern Hosting"))
    assert firm_of([*ours, theirs]) == "Larch"
    assert firm_of([theirs]) == ""


@pytest.mark.parametrize(
    "dates",
    [
        "| Cover | Start | Renewal |\n|-|-|-|\n| Van | 3 May 2030 | 2 May 2033 |\n| Sheds | 3 May 2030 | 2 May 2033 |",
        "| 3 May 2030 | 2 May 2033 |\n|-|-|\n| Issue date | Certificate expiry |",
        "3 May 2030\n\nIssued\n\n2 May 2033\n\nExpires",
        "From: 3 May 2030 at 4.00pm\n\nTo: 2 May 2033 at 4.00pm",
        "Period: 3 May 2030 at 4.00pm local time to 2 May 2033",
        "Cover starts: 3 May 2030\n\nCover ends: 2 May 2033\n\nRenewal date: 3 May 2033",
    ],
)
def test_a_label_may_head_a_column_follow_its_date_or_be_one_word(dates):
    read = certificate(dates)
    assert (read.issued, read.expiry) == (date(2030, 5, 3), date(2033, 5, 2))


def test_an_expiry_before_the_issue_date_is_asked_about():
    read = certificate("Issued: 3 May 2030\n\nExpires: 2 May 2029")
    assert (read.expiry, [question.field for question in read.questions]) == (None, ["expiry"])


@pytest.mark.parametrize(
    ("line", "expiry"),
    [
        ("Our lease expires on 2 May 2033.", None),
        ("End date: 2 May 2033", None),
        ("## Fire permit\n\nExpiry date: 2 May 2033", None),
        ("Expiry date: 2 May 2033", date(2033, 5, 2)),
        ("This policy is valid until 2 May 2033.", date(2033, 5, 2)),
    ],
)
def test_only_its_own_expiry_ends_a_policy(line, expiry):
    assert card(f"# Door policy\n\n{line}").expiry == expiry


@pytest.mark.parametrize(
    ("headings", "kind"),
    [
        (["Experience", "Education", "Skills"], "cv"),
        (["Challenge", "Solution", "Results"], "case_study"),
        (["1 Purpose", "2 Scope", "3 Responsibilities"], "policy"),
    ],
)
def test_a_document_with_no_telling_title_is_typed_by_its_sections(headings, kind):
    assert card("# Ida Moss\n\n" + "".join(f"## {heading}\n\nSome words.\n\n" for heading in headings)).type == kind


def test_an_audit_letter_is_from_its_letterhead_and_about_whoever_ordered_it():
    read = card("# Tern Ltd\n\n3 May 2030\n\n## Letter of attestation\n\nLarch Ltd engaged us to test Gull Ltd's app.")
    assert (read.type, read.issuer, read.subject) == ("audit_report", "Tern Ltd", "Larch Ltd")
    assert read.issued == date(2030, 5, 3)
