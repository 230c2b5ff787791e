"""A bid is estimated, priced and signed through the API, the commands and the pages."""

import io
import json
from zipfile import ZipFile

import pytest

from tests.small_firm import PASSPHRASE, in_days
from workbench.cli.main import run
from workbench.documents.files import File
from workbench.errors import BadInput, ChangedMeanwhile, NotAllowed

TABLES = {
    "rates": f"Role,Unit,Currency,Rate,Cost,Valid to\nDeveloper,day,GBP,613.17,377.31,{in_days(400)}\n",
    "policy": "Floor margin,Maximum discount,Contingency\n21.37%,4.41%,10%\n",
    "deals": (
        "Client,Title,Date,Outcome,Kind,Size,Size unit,Effort days,Currency,Price,Discount\n"
        f"Oakby,Permits,{in_days(-400)},won,portal,5,forms,35,GBP,918273,12%\n"
    ),
}
VOLUMES = ("response", "price-narrative")
BUILD = {"name": "Build", "role": "Developer", "low": 45, "likely": 50, "high": 55}


def command(firm, monkeypatch, capsys, *words):
    monkeypatch.setattr("sys.stdin", io.StringIO(f"{PASSPHRASE}\n"))
    shared = ["--bid", "city", "--json", "--workspace", str(firm.workspace.folder)]
    assert run([*words, *shared, *["--passphrase-stdin"] * ("--by" in words)]) == 0, capsys.readouterr()
    return json.loads(capsys.readouterr().out)


def blockers(bid):
    return {finding.check for finding in bid.check().blockers} - {"gap"}


def press(app, label):
    next(button for button in app.button if button.label == label).click().run()
    assert not app.exception
    assert not [error.value for error in app.error if "policy" not in error.value]


def test_a_bid_is_estimated_priced_and_signed(ready, open_page, monkeypatch, capsys):
    workspace, bid, lee = ready.workspace, ready.bid, ready.lee
    for name, text in TABLES.items():
        workspace.knowledge.import_file(name, File(name=f"{name}.csv", data=text.encode(), named=True), by=lee)
    sections = list(bid.estimates.uncovered())
    bid.estimates.save(name="Permits", kind="portal", size=10, unit="forms", rows=sections, tasks=[BUILD], by=ready.sam)
    with pytest.raises(NotAllowed, match="delivery reviewer"):
        bid.estimates.settle("WP1", 60, by=ready.sam, note="A guess.")
    with pytest.raises(NotAllowed, match="delivery reviewer"):
        bid.estimates.save(id="WP1", size=7, by=ready.sam)
    with pytest.raises(NotAllowed, match="can see rates"):
        bid.price.set(by=ready.ana)

    quoted = command(ready, monkeypatch, capsys, "price", "set", "--discount", "6.83", "--by", "Lee")
    assert quoted["quote"]["total"] == "43989.40"
    assert blockers(bid) >= {"estimates_disagree", "price_deviation"}

    app = open_page("estimate", workspace, ready.ana)
    next(box for box in app.number_input if box.label == "Days").set_value(65)
    next(box for box in app.text_input if box.label == "Why this figure stands").set_value("Old forms are messy.")
    press(app, "Settle")
    assert bid.price.status().out_of_date == "The estimate has changed since the bid was priced."
    press(open_page("price", workspace, lee), "Price it again")
    with pytest.raises(ChangedMeanwhile):
        bid.price.approve("discount", deal="Oakby", by=lee, note="Why not.", seen=quoted["quote"]["version"])
    bid.price.approve("discount", deal="Oakby", by=lee, note="We got it back in changes.")
    assert workspace.facts.current(bid="city")[-1].value == "£40,847.30"
    assert "£40,847.30" in bid.build().draft.model_dump_json()
    bid.sections.accept("price-narrative", by=lee)
    ready.sign()

    files = bid.exports.files()
    words = {
        name: ZipFile(io.BytesIO(files[f"submission/{name}.docx"]())).read("word/document.xml") for name in VOLUMES
    }
    assert [b"40,847.30" in words[name] for name in VOLUMES] == [False, True]
    assert "submission/pricing-schedule.xlsx" in files

    # The total stays the same, so only the price's own version can tell.
    bid.price.set(by=lee, tax_name="tax", exchange=[{"currency": "EUR", "rate": 1, "source": "The bank"}])
    clause = bid.risks.add(ready.pack[0].name, bid.rows.all()[0].text, "exclusivity", by=lee)
    bid.risks.decide(clause.id, "accept", by=lee)
    changes = bid.signing.state().lead.changes
    assert "The price has changed." in changes
    assert any(clause.title in change for change in changes)
    assert blockers(bid) == {"price_deviation"}


def test_packages_are_suggested_linked_and_given_a_second_estimate_by_someone_else(
    firm, open_page, monkeypatch, capsys
):
    estimates = firm.bid.estimates
    first, *_ = estimates.take_suggestions(by=firm.ana)
    assert not estimates.uncovered()
    estimates.save(id=first.id, tasks=[BUILD], by=firm.ana, seen=first.version)
    with pytest.raises(ChangedMeanwhile):
        estimates.save(id=first.id, size=3, seen=first.version)

    added = command(
        firm, monkeypatch, capsys, "estimate", "set", "Launch", "--after", first.name, "--task", "Go;Tester;1;2;9"
    )
    assert (added["package"]["after"], added["days"]) == ([first.id], "3.0")
    with pytest.raises(BadInput, match="wait for each other"):
        estimates.save(id=first.id, after="Launch")
    with pytest.raises(NotAllowed, match="their own work"):
        estimates.second(first.id, 52, by=firm.ana, note="It looks right.")
    estimates.save(name="Unowned", tasks=[BUILD])
    with pytest.raises(NotAllowed, match="no named author"):
        estimates.second("Unowned", 52, by=firm.sam, note="I may have written them.")
    estimates.remove("Unowned")
    estimates.second(first.id, 52, by=firm.sam, note="I built the last one.")
    assert (estimates.get(first.id).standing, estimates.get(first.id).days) == ("agree", 51)

    # The page opens on the one estimate that is still open.
    app = open_page("estimate", firm.workspace, firm.ana)
    assert app.dataframe[0].value["Days"].isna().tolist()[-1]
    app.toggle[0].set_value(True).run()
    next(box for box in app.number_input if box.label == "Size").set_value(4.5)
    press(app, "Save")
    saved = estimates.get("Launch").package
    assert saved.model_dump(mode="json") == added["package"] | {"size": "4.5"}
    estimates.save(id=saved.id, weeks=2)
    next(button for button in app.button if button.label == "Save").click().run()
    assert "Someone saved" in app.error[0].value
