from io import BytesIO

import docx
import openpyxl

from tests.small_firm import in_days
from workbench.exports.sheets import add_table, new_workbook


def text_of(path):
    document = docx.Document(path)
    lines = (*document.sections[0].header.paragraphs, *document.element.body.xpath(".//w:p"))
    return "\n".join(line.text for line in lines)


def matrix(out):
    headings, *rows = openpyxl.load_workbook(out / "internal" / "compliance-matrix.xlsx")["Matrix"].iter_rows()
    return {row[1].value: {heading.value: cell for heading, cell in zip(headings, row, strict=True)} for row in rows}


def test_a_draft_has_every_row_in_its_matrix_and_users_text_as_typed_and_holds_back_unproved_claims(ready, tmp_path):
    text, out = "https://example.com/<b>{{ x }}</b> सेवा 服务", tmp_path / "out"
    ready.bid.rows.answer("T2", text, by=ready.sam)
    ready.bid.rows.answer("T3", "We own a foil press.", by=ready.sam)
    ready.bid.rows.accept(["T2", "T3"], by=ready.ana)
    ready.change_record("cyber", expiry=in_days(5))
    ready.workspace.evidence.approve("cyber", by=ready.sam)

    ready.bid.exports.write(out)

    rows = matrix(out)
    assert list(rows) == ["1.1", "2.1", "2.2", "T1", "T2", "T3", "T4"]
    assert [rows["T1"][name].value for name in ("Status", "Evidence")] == ["Compliant", "encryption"]
    assert [rows["1.1"][name].value for name in ("Source", "Owner")] == ["tender.md, line 7", "security reviewer"]
    assert (rows["T2"]["Response"].value, rows["T2"]["Response"].hyperlink) == (text, None)
    buyers, teams = text_of(out / "submission" / "DRAFT-response.docx"), text_of(out / "internal" / "cited-draft.docx")
    assert text in buyers
    assert buyers.count("held back") == 2
    for claim in ("We own a foil press", "We hold a current Cyber"):
        assert claim in teams
        assert claim not in buyers


def test_text_that_looks_like_a_formula_stays_text_in_a_sheet():
    texts = ["=1+1", "{=SUM(A1)}"]
    with new_workbook(file := BytesIO()) as book:
        add_table(book, "Said", {"One": 9, "Two": 9}, [texts], "")
    assert [(cell.value, cell.data_type) for cell in openpyxl.load_workbook(file).active[2]] == [
        (t, "s") for t in texts
    ]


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


def test_a_signed_export_is_what_was_signed_until_the_signature_is_stale(ready):
    ready.workspace.evidence.name_firm("Kerb Systems")
    ready.sign()
    ready.workspace.evidence.name_firm("Kerb Systems Ltd")
    ready.workspace.view_as_of("city", in_days(500))
    assert ready.bid.status().signature == "valid"
    signed = text_of(BytesIO(ready.bid.exports.files()["submission/response.docx"]()))
    assert "DRAFT" not in signed
    assert "Submitted by\tKerb Systems\n" in signed

    ready.change_record("cyber", body="It covers the whole company.")
    assert [name for name in ready.bid.exports.files() if "submission" in name] == ["submission/DRAFT-response.docx"]
