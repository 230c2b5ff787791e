"""A bid's forms from proposal to sign-off, through the API, the commands and the page."""

import json
from io import BytesIO

import openpyxl
import pytest

from tests.forms.blank_forms import field, line, price_form, requirements, word, workbook
from tests.small_firm import PASSPHRASE
from tests.web.conftest import open_page  # noqa: F401
from workbench.cli.main import run
from workbench.documents.files import File
from workbench.errors import BadInput
from workbench.response.forms.price_lines import PriceLine

ENCRYPTED = "Customer data must be encrypted at rest with AES-256."
FOIL = "The system must print windscreen permits on holographic foil."


def needs(*texts):
    return requirements(*texts, further=["Where in your bid"])


def add(firm, name, data, **options):
    (firm.folder / name).write_bytes(data)
    firm.workspace.run([firm.folder / name], **{"bid": "city"} | options)


def blockers(bid):
    return sorted(finding.check for finding in bid.check().blockers if finding.check.startswith("form"))


def test_a_workbook_is_confirmed_filled_within_status_signed_and_remembered(ready, open_page):  # noqa: F811
    add(ready, "needs.xlsx", needs(ENCRYPTED, FOIL, ENCRYPTED))
    bid, forms = ready.bid, ready.bid.forms
    assert blockers(bid) == ["form_unconfirmed"]

    page = open_page("forms", ready.workspace, ready.ana)
    page.selectbox[0].select("needs.xlsx").run()
    next(button for button in page.button if button.label == "Confirm").click().run()
    assert not page.exception
    assert blockers(bid) == ["form_code"]

    with pytest.raises(BadInput, match="not on the buyer's list"):
        forms.set("needs.xlsx", {"N1": "Yes"}, by=ready.ana)
    with pytest.raises(BadInput, match=r"claims more than R\d+'s status \(gap\)"):
        forms.set("needs.xlsx", {"N2": "Partly"}, by=ready.ana)
    forms.set("needs.xlsx", {"N1": "standard", "N2": "Not offered"}, by=ready.ana)
    assert blockers(bid) == ["form_explanation"]
    forms.set("needs.xlsx", {"D5": "We print on paper.", "N1 Where in your bid": "Annex 2"}, by=ready.ana)

    ready.sign()
    sheet = openpyxl.load_workbook(BytesIO(bid.exports.files()["submission/needs.xlsx"]())).active
    assert [cell.value for cell in sheet["C"][3:]] == ["Standard", "Not offered", "Standard"]
    assert [cell.value for cell in sheet["E"][3:]] == ["Annex 2", None, "Annex 2"]
    assert sheet["D4"].value == sheet["D6"].value == "All customer data is encrypted at rest with AES-256."

    forms.set("needs.xlsx", {"B1": "Harbour Ltd"}, by=ready.ana)
    assert bid.signing.state().lead.changes == ("What is chosen or typed for the buyer's forms has changed.",)
    bid.rows.answer("N1", "We will look into it.")
    assert blockers(bid) == ["form_overclaim"]
    assert [entry.value for entry in forms.get("needs.xlsx").filled if entry.slot.options] == ["Not offered"]

    add(ready, "needs v2.xlsx", needs("Permits must be sent by post.", ENCRYPTED, FOIL))
    bid.pack.accept_changes([change.id for change in bid.pack.waiting()], by=ready.lee)
    (reissue,) = forms.handed_in()
    assert [(e.slot.id, e.value) for e in reissue.filled if e.slot.takes == "code"] == [("Needs!C6", "Not offered")]

    add(ready, "later.xlsx", needs(FOIL, "Users must sign in once."), bid="later")
    (later,) = ready.workspace.bid("later").forms.handed_in()
    assert "Remembered from the bid city" in later.note


def test_a_word_form_and_a_price_form_are_held_to_their_limits(firm, capsys, monkeypatch):
    questions = word(
        line("Response form"),
        line("Company name: ", field("<w:textInput/>", "Rival Systems plc")),
        line("Each answer must be self-contained."),
        line("How will you train our staff?"),
        line(field("<w:textInput><w:maxLength w:val='30'/></w:textInput>")),
    )
    (firm.folder / "fees.xlsx").write_bytes(workbook(price_form))
    (firm.folder / "form.docx").write_bytes(questions)
    firm.workspace.run([firm.folder / "fees.xlsx", firm.folder / "form.docx"], bid="city")
    bid, forms = firm.bid, firm.bid.forms
    assert blockers(bid) == ["form_stranger", "form_unconfirmed"]

    row, answer = forms.get("form.docx").entries[1].rows[-1], "We will teach. See question 2.."
    with pytest.raises(BadInput, match="Write it there"):
        forms.set("form.docx", {"2": answer}, by=firm.ana)
    bid.rows.answer(row, answer, by=firm.sam)
    bid.rows.accept(row, by=firm.ana)
    forms.confirm("form.docx", by=firm.ana)
    assert "form_nameless" in blockers(bid)
    forms.keep("form.docx", ["1"], by=firm.ana)
    where = ["--bid", "city", "--workspace", str(firm.folder / "workspace")]
    monkeypatch.setattr("sys.stdin.readline", lambda: PASSPHRASE)
    assert run(["forms", "confirm", "fees.xlsx", *where, "--by", "Ana", "--passphrase-stdin"]) == 0
    forms.set_prices("fees.xlsx", [PriceLine(description="Analyst", quantity=100, rate=501)], by=firm.ana)
    assert blockers(bid) == ["form_ceiling", "form_limit", "form_stranger"]
    assert "cross_reference" in [finding.check for finding in bid.check().findings]

    rates = File(name="rates.csv", data=b"Role,Unit,Currency,Rate,Cost\nAnalyst,day,GBP,500,300\n", named=True)
    firm.workspace.knowledge.import_file("rates", rates, by=firm.lee)
    task = {"name": "Teach", "role": "Analyst", "low": 10, "likely": 10, "high": 10}
    bid.estimates.save(name="Training", tasks=[task], charging="time_and_materials", by=firm.ana)
    bid.price.set(contingency=0, by=firm.lee)
    forms.take_price("fees.xlsx", by=firm.ana)
    assert [float(entry.value) for entry in forms.get("fees.xlsx").filled[1:]] == [10, 500]
    assert "form_price" not in blockers(bid)
    bid.price.set(discount=5, by=firm.lee)
    assert "form_price" in blockers(bid)

    capsys.readouterr()
    assert run(["forms", "fill", "form.docx", *where, "--out", str(firm.folder / "out"), "--json"]) == 0
    report = json.loads(capsys.readouterr().out)
    assert [(place["why"], place["value"]) for place in report["places"]] == [("kept", ""), ("answered", answer)]
