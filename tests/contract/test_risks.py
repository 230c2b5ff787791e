"""The risk register in a workspace, through the API, the command line and the page."""

import io
import json

import docx
import pytest

from tests.small_firm import PASSPHRASE
from tests.web.conftest import open_page  # noqa: F401
from workbench.cli.main import run
from workbench.documents.files import File
from workbench.errors import BadInput, Blocked, ChangedMeanwhile, NotAllowed

CONTRACT = """\
# Conditions of contract

7.1 The Supplier's liability under the Contract shall be unlimited.

7.2 The Supplier shall give a warranty of 24 months on each deliverable.

7.3 The Supplier shall not assign the Contract without the Council's consent.

7.4 Mishaps of every sort are for the Supplier to make up.
"""
ADDENDUM = """\
# Addendum 1

1. Clause 7.2 is deleted and replaced with: "The Supplier shall give a warranty of 6 months on each deliverable."
"""


def give(firm, name, text):
    firm.workspace.run(File(name=name, data=text.encode(), named=True), bid="city")


def adopt(firm, by, warranty="90 days,12 months"):
    text = f"Term,Standard,Fallback,Walk-away,Wording\nwarranty period,{warranty},,We warrant for 90 days.\n"
    firm.workspace.knowledge.import_file("playbook", File(name="p.csv", data=text.encode(), named=True), by=by)


def risk_on(firm, topic):
    return next(risk for risk in firm.bid.risks.all() if risk.topic == topic)


def blockers(firm):
    mine = ("contract", "beyond", "accepted_despite")
    return {(found.check, found.subject) for found in firm.bid.check().blockers if found.check.startswith(mine)}


@pytest.fixture
def lou(firm):
    give(firm, "contract.md", CONTRACT)
    return firm.workspace.people.add("Lou", ["legal"], PASSPHRASE, by=firm.lee)


def test_a_clause_beyond_the_playbook_is_never_accepted_unread(firm, lou):
    bid = firm.bid
    assert [risk.title for risk in bid.risks.all() if risk.blocks] == ["Unlimited liability"]
    adopt(firm, lou)
    row, warranty = next(row for row in bid.rows.all() if row.ref == "7.2"), risk_on(firm, "warranties")
    assert row not in bid.rows.waiting_for("Lou")
    with pytest.raises(Blocked, match=warranty.id):
        bid.rows.accept(row.id, by=lou)
    with pytest.raises(NotAllowed):
        bid.risks.decide(warranty.id, "exception", by=firm.ana)
    with pytest.raises(BadInput, match="reason"):
        bid.risks.decide(warranty.id, "accept", by=lou)
    with pytest.raises(ChangedMeanwhile):
        bid.risks.decide(warranty.id, "exception", by=lou, seen={warranty.id: "an older one"})

    bid.risks.decide(warranty.id, "exception", by=lou, note="Too long to price.")
    bid.rows.accept(row.id, by=next(who for who in (lou, firm.ana) if not bid.rows.obstacles([row], by=who)))
    bid.risks.decide(risk_on(firm, "uncapped_liability").id, "accept", by=lou, note="Insured.")
    bid.rows.answer("2.1", "We accept the conditions of contract. All work is guaranteed for five years.", by=firm.ana)
    bid.risks.decide(risk_on(firm, "anti_assignment").id, "veto", by=lou, note="We are being sold.")
    assert blockers(firm) == {
        ("contract_veto", "Assignment"),
        ("contract_risk", "Liability"),
        ("beyond_playbook", "Warranty period"),
        ("accepted_despite_exception", "Warranties"),
    }
    (said,) = next(answer.sentences for answer in bid.build().draft.answers() if row.id in answer.rows)
    assert said.text == "We take exception to this term, and propose in its place: We warrant for 90 days."
    paper = docx.Document(io.BytesIO(bid.exports.files()["submission/DRAFT-exceptions.docx"]()))
    text = " ".join(paragraph.text for paragraph in paper.paragraphs)
    assert "We warrant for 90 days." in text
    assert "Too long" not in text

    adopt(firm, lou, "90 days,36 months")
    assert risk_on(firm, "warranties").lapsed
    assert ("contract_term", "Warranties") in blockers(firm)


def test_an_addendum_counts_once_accepted_and_people_correct_the_reading(firm, lou, capsys, open_page):  # noqa: F811
    risks = firm.bid.risks
    give(firm, "addendum-1.md", ADDENDUM)
    assert [risk.title for risk in risks.all() if risk.topic == "warranties"] == ["Warranty period: 24 months"]
    firm.bid.pack.accept_changes([change.id for change in firm.bid.pack.changes()], by=firm.lee)
    assert [risk.title for risk in risks.all() if risk.topic == "warranties"] == ["Warranty period: 6 months"]

    with pytest.raises(BadInput, match="does not have those words"):
        risks.add("contract.md", "words that are not there", "indemnity", by=firm.ana)
    added = risks.add("contract.md", "mishaps of every sort are for the supplier", "indemnity", by=firm.ana)
    assert added.id in [task.name for task in firm.workspace.waiting_for("Lou")]
    risks.decide(added.id, "ask", by=lou, wording="Which mishaps?")
    assert "Which mishaps?" in firm.bid.pack.brief().questions

    app = open_page("contract", firm.workspace, lou)
    app.button_group[0].set_value("exception").run()
    app.text_area[0].set_value("Our liability is capped at the charges.")
    next(button for button in app.button if button.label == "Sign the decision").click().run()
    assert run(["risks", "list", "--bid", "city", "--json", "--workspace", str(firm.workspace.folder)]) == 0
    first = json.loads(capsys.readouterr().out)[0]
    assert (first["state"], first["ruling"]["wording"]) == (
        "Exception taken",
        "Our liability is capped at the charges.",
    )

    risks.decide(first["id"], "misread", by=lou, note="It is a heading.")
    assert [risk.title for risk in risks.all() if risk.blocks] == ["No cap on our liability"]


def test_a_submitted_bid_keeps_its_playbook(ready):
    adopt(ready, ready.lee)
    ready.sign()
    ready.bid.signing.submit(by=ready.lee)
    adopt(ready, ready.lee, "1 day,2 days")
    assert "12 months" in str(ready.bid.risks.register().playbook[0])
