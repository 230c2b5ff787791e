"""Whole stories of the board, the gate and reviews, through the API, the commands and the pages."""

import json

import pytest

from tests.web.conftest import open_page  # noqa: F401 - a fixture
from workbench.cli.main import run
from workbench.documents.files import File
from workbench.errors import BadInput, Blocked, ChangedMeanwhile, NotAllowed
from workbench.workspace import Workspace

PAST = (
    "We will spend the first fortnight riding with your repair crews, noting each point at which a job stalls. "
    "The simplest repairs will be released first, and further trades added as the diary rules are proved."
)
TENDER = """\
# Ashby Town Council: invitation to tender for tree care

Ashby Town Council invites tenders. Cross-references to other answers will be ignored.

## Questions

Question 1: Describe how you will prune the trees. Weighting 60%. Maximum 3,500 characters.

Question 2: Describe how you will train our staff. Weighting 40%. Maximum 3,000 characters.

## What to send

Your tender must contain these files, named as shown.

| Document | Format | File name |
|---|---|---|
| Form of tender, signed by a director | PDF | Tenderer_Form.pdf |
| Price list | Excel | Tenderer_Prices.xlsx |
"""


def text_file(name, text):
    return File(name=name, data=text.encode(), named=True)


def blocking(bid):
    return {finding.check: finding for finding in bid.check().blockers}


def test_a_swapped_attachment_makes_the_signature_stale(ready, open_page, capsys):  # noqa: F811
    bid, board = ready.bid, ready.bid.deliverables
    shown = board.add("Safety plan", required_name="Bidder_Safety.txt", owner="Sam", by=ready.ana).version
    board.add("Parent guarantee", by=ready.ana)
    with pytest.raises(NotAllowed):
        board.excuse("guarantee", by=ready.ana, note="We have no parent.")
    with pytest.raises(BadInput, match="reason"):
        board.excuse("guarantee", by=ready.lee, note="")
    board.excuse("guarantee", by=ready.lee, note="We have no parent.")
    assert blocking(bid)["missing_deliverable"].owner == "Sam"
    assert [task.job for task in ready.workspace.waiting_for("Sam")] == ["blockers"]

    board.attach("safety", text_file("Acme_Safety.txt", "Ladders are footed."), by=ready.sam)
    with pytest.raises(ChangedMeanwhile):
        board.detach("safety", seen=shown)
    ready.sign()
    assert bid.signing.state().lead.accepted[0].id == "parent-guarantee"

    (ready.folder / "Acme_Safety.txt").write_text("Ladders are tied.")
    where = ["--bid", "city", "--workspace", str(ready.workspace.folder), "--json"]
    assert run(["deliverables", "attach", "safety", str(ready.folder / "Acme_Safety.txt"), *where]) == 0
    assert json.loads(capsys.readouterr().out)["state"] == "attached"
    lead = bid.signing.state().lead
    assert (lead.verdict, "Safety plan" in lead.changes[0]) == ("stale", True)
    assert board.file("safety", 1).data == b"Ladders are footed."
    assert "Bidder_Safety" in open_page("deliverables", ready.workspace, ready.lee).text[0].value.replace(
        "Acme", "Bidder"
    )


def test_the_gate_finds_planted_defects_and_reviews_wait_for_it(tmp_path, open_page):  # noqa: F811
    workspace = Workspace(tmp_path)
    lee = workspace.people.add("Lee", ["bid_lead"], "a long passphrase")
    workspace.proposals.add(text_file("old.txt", PAST), client="Thornby Vale Housing", title="Repairs", outcome="won")
    workspace.run(text_file("tender.md", TENDER), bid="trees")
    bid = workspace.bid("trees")
    assert [(item.title, item.needs_signature, item.volume) for item in bid.deliverables.all()] == [
        ("Form of tender", True, "other"),
        ("Price list", False, "price"),
    ]

    first, second = (row.id for row in bid.rows.all() if row.kind == "question")
    bid.rows.answer(first, ("We will prune the trees. " * 140)[:3499] + "..")
    bid.rows.answer(
        second,
        f"{PAST} We will train Thornby staff as set out in our answer to Question 1. "
        "With 40 certified trainers we will be quick. Marta Kowalczyk will lead. Her personal mobile is 07700 900123.",
    )
    found = blocking(bid)
    planted = {
        "borrowed_text",
        "other_client",
        "cross_reference",
        "unsupported_claim",
        "unknown_person",
        "personal_data",
    }
    assert planted | {"over_limit", "empty_criterion"} <= found.keys()
    assert "3,501 of 3,500 characters" in found["over_limit"].message
    assert len(bid.rows.get(first).answer) == 3501
    assert "900123" not in found["personal_data"].message
    assert "compliance_reviewer" in workspace.sql("SELECT role FROM agent_runs")["role"]

    with pytest.raises(Blocked, match="waits for the gate"):
        bid.reviews.open("red", "Lee", by=lee)
    one, two = (criterion.name for criterion in bid.reviews.open("pink", "Lee", by=lee).criteria)
    assert bid.reviews.score(1, {one: 5, two: 0}, by=lee).percent == 60
    assert not bid.reviews.comment(1, "train", "Too much of this is old.", by=lee).outdated

    bid.rows.answer(first, ("We will prune the trees. " * 140)[:3499] + ".")
    bid.gate.name_client("Thornby Vale Housing", by=lee)
    assert not {"over_limit", "borrowed_text", "other_client"} & blocking(bid).keys()
    assert "is blocked" in open_page("gate", workspace, lee).error[0].value
    assert "the latest is build" in open_page("gate", workspace, lee, review="1").warning[0].value
    assert open_page("past_proposals", workspace, lee).dataframe[0].value["Client"][0] == "Thornby Vale Housing"


def test_an_earlier_bid_is_a_past_proposal_and_a_lapsed_certificate_is_not_current(tmp_path):
    workspace = Workspace(tmp_path / "workspace")
    lee = workspace.people.add("Lee", ["bid_lead"], "a long passphrase")
    (evidence := tmp_path / "evidence").mkdir()
    (evidence / "profile.md").write_text("---\nid: profile\nclaim: We hold ISO 9001 certification.\n---\n")
    (evidence / "iso.md").write_text(
        "---\nid: iso\ntype: certificate\nclaim: ISO 9001.\nstandards: [ISO 9001]\nexpiry: 2020-01-31\n---\n"
    )
    for name, town in (("first", "Thornby"), ("second", "Ashby")):
        workspace.run(text_file("tender.md", TENDER.replace("Ashby", town)), bid=name, evidence=evidence)
        rows = workspace.bid(name).rows
        question = next(row.id for row in rows.all() if row.kind == "question")
        rows.answer(question, f"{PAST} Thornby will gain. We hold ISO 9001 certification [evidence:profile].", by=lee)
        found = blocking(workspace.bid(name))
        assert "31 Jan 2020" in found["lapsed_certificate"].message
        assert ("borrowed_text" in found, "other_client" in found) == (name == "second",) * 2
