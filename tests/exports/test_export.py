import docx
import openpyxl
import pytest

from tests.small_firm import in_days
from workbench.errors import BadInput


def text_of(path):
    document = docx.Document(path)
    lines = (*document.sections[0].header.paragraphs, *document.element.body.xpath(".//w:p"))
    return "\n".join(line.text for line in lines)


def matrix(out):
    headings, *rows = openpyxl.load_workbook(out / "internal" / "compliance-matrix.xlsx")["Matrix"].iter_rows()
    return {row[1].value: {heading.value: cell for heading, cell in zip(headings, row, strict=True)} for row in rows}


def test_the_matrix_has_every_row_with_its_status_source_and_owner(ready, tmp_path):
    ready.bid.exports.write(tmp_path / "out")

    rows = matrix(tmp_path / "out")

    assert list(rows) == ["1.1", "2.1", "2.2", "T1", "T2", "T3", "T4"]
    assert [rows["1.1"][name].value for name in ("Status", "Evidence", "Source")] == [
        "Compliant",
        "cyber",
        "tender.md, line 7",
    ]
    assert [rows["T3"][name].value for name in ("Status", "Owner")] == ["Gap", "delivery reviewer"]


@pytest.mark.parametrize("text", ["=1+1", "{=SUM(A1)}", "https://example.com/<b>{{ x }}</b>", "सेवा 服务"])
def test_users_text_comes_out_as_typed(ready, tmp_path, text):
    ready.bid.rows.answer("T3", text, by=ready.sam)
    ready.bid.rows.accept("T3", by=ready.ana)

    ready.bid.exports.write(tmp_path / "out")

    cell = matrix(tmp_path / "out")["T3"]["Response"]
    assert (cell.value, cell.data_type, cell.hyperlink) == (text, "s", None)
    assert text in text_of(tmp_path / "out" / "submission" / "DRAFT-response.docx")


def test_the_buyer_sees_neither_suggestions_nor_internal_marks(firm, tmp_path):
    firm.approve_everything()
    firm.bid.rows.accept("T1", by=firm.ana)

    firm.bid.exports.write(tmp_path / "out")

    buyers = text_of(tmp_path / "out" / "submission" / "DRAFT-response.docx")
    teams = text_of(tmp_path / "out" / "internal" / "cited-draft.docx")
    assert "DRAFT" in buyers
    assert "All customer data is encrypted" in buyers
    for internal in ("team of 6 people", "[encryption]", "Delivery reviewer", "99.5%"):
        assert internal in teams
        assert internal not in buyers


def test_the_draft_mark_goes_at_sign_off_and_returns_when_the_signature_is_stale(ready, tmp_path):
    submission = tmp_path / "out" / "submission"
    ready.sign()
    ready.bid.exports.write(tmp_path / "out")
    assert [path.name for path in submission.iterdir()] == ["response.docx"]
    assert "DRAFT" not in text_of(submission / "response.docx")

    ready.change_record("cyber", body="It covers the whole company.")
    ready.bid.exports.write(tmp_path / "out")

    assert [path.name for path in submission.iterdir()] == ["DRAFT-response.docx"]


def test_a_file_edited_since_the_last_export_is_never_overwritten(firm, tmp_path):
    written = firm.bid.exports.write(tmp_path / "out")
    written[1].write_bytes(b"my own notes")
    before = [path.read_bytes() for path in written]

    with pytest.raises(BadInput, match=written[1].name):
        firm.bid.exports.write(tmp_path / "out")

    assert [path.read_bytes() for path in written] == before


def test_one_bids_export_does_not_replace_anothers(firm, tmp_path):
    firm.run(bid="county")
    firm.bid.exports.write(tmp_path / "out")
    with pytest.raises(BadInput, match="city"):
        firm.workspace.bid("county").exports.write(tmp_path / "out")


def test_a_draft_holds_back_accepted_claims_that_lack_approved_current_evidence(ready, tmp_path):
    ready.bid.rows.answer("T3", "We own a foil press.", by=ready.sam)
    ready.bid.rows.accept("T3", by=ready.ana)
    ready.change_record("cyber", expiry=in_days(5))
    ready.workspace.evidence.approve("cyber", by=ready.sam)

    ready.bid.exports.write(tmp_path / "out")

    buyers = text_of(tmp_path / "out" / "submission" / "DRAFT-response.docx")
    teams = text_of(tmp_path / "out" / "internal" / "cited-draft.docx")
    assert buyers.count("held back") == 2
    for claim in ("We own a foil press", "We hold a current Cyber"):
        assert claim in teams
        assert claim not in buyers


def test_a_signed_export_is_what_was_signed_whatever_the_views_day_or_the_firms_new_name(ready, tmp_path):
    ready.workspace.evidence.name_firm("Kerb Systems")
    ready.sign()
    ready.workspace.evidence.name_firm("Kerb Systems Ltd")
    ready.workspace.view_as_of("city", in_days(500))

    ready.bid.exports.write(tmp_path / "out")

    assert ready.bid.status().signature == "valid"
    assert "Submitted by\tKerb Systems\n" in text_of(tmp_path / "out" / "submission" / "response.docx")
