"""The firm's knowledge, the plan and the outcome, through a real workspace."""

import io
import json

import pytest

from tests.small_firm import PASSPHRASE, in_days
from workbench.cli.main import run
from workbench.errors import BadInput, ChangedMeanwhile, NotAllowed, WorkspaceUnusable

RATE = {"role": "Developer", "unit": "day", "rate": "£817", "cost": "£431.77", "valid_to": in_days(400)}
BUILD = {"name": "Build", "role": "Developer", "low": 60, "likely": 60, "high": 60}


@pytest.fixture
def command(firm, capsys, monkeypatch):
    def ran(*arguments, by=None):
        monkeypatch.setattr("sys.stdin", io.StringIO(f"{PASSPHRASE}\n"))
        signing = ("--by", by, "--passphrase-stdin") if by else ()
        code = run([*map(str, arguments), *signing, "--workspace", str(firm.workspace.folder)])
        return code, "".join(capsys.readouterr())

    return ran


def free(share):
    return [
        {"person": "Zebedee Marker", "role": "Senior Developer", "month": in_days(n), "share": share}
        for n in range(0, 400, 20)
    ]


def test_a_table_keeps_signed_versions_that_only_its_keepers_change_and_only_some_see(firm, command):
    known, file = firm.workspace.knowledge, firm.folder / "rates.csv"
    file.write_text("Role;Day rate;Cost\nDeveloper;817,50 €;431,77 €\nTester;300 €;450 €\n")
    assert command("knowledge", "import", "rates", file, by="Ana")[0] == 2
    code, said = command("knowledge", "import", "rate-card", file, "--note", "Cost is 431.77", by="Lee")
    assert code == 0
    assert "Row 2 costs more than it sells for" in said
    assert command("knowledge", "show", "rates")[0] == 2
    assert json.loads(command("knowledge", "show", "rates", "--json", by="Lee")[1])[0]["rate"] == "817.5"
    assert "431.77" not in f"{known.history('rates')} {known.tables()} {firm.workspace.sql('FROM decisions').rows()}"

    first = known.history("rates")[0].version
    known.edit("rates", {"Sell rate": "500"}, row=2, by=firm.lee)
    assert [row["rate"] for row in known.difference("rates", 2, by=firm.lee).added] == ["500"]
    with pytest.raises(ChangedMeanwhile):
        known.save("rates", [RATE], by=firm.lee, seen=first)
    with pytest.raises(BadInput, match="Row 2: “lots” is not a number"):
        known.save("rates", [RATE, RATE | {"rate": "lots"}], by=firm.lee)
    assert known.restore("rates", 1, by=firm.lee).changed
    assert not known.import_file("rates", file, by=firm.lee, add=True).changed

    firm.tamper("UPDATE knowledge SET content = replace(content, '431.77', '1')")
    with pytest.raises(WorkspaceUnusable, match="not the version that was saved"):
        known.rows("rates", by=firm.lee)
    assert known.import_file("rates", file, by=firm.lee).changed


def test_a_bid_is_planned_against_resourcing_and_ends_as_a_past_deal(firm, command):
    workspace, bid = firm.workspace, firm.bid
    workspace.knowledge.save("rates", [RATE], by=firm.lee)
    workspace.knowledge.save("resourcing", free("13%"), by=firm.ana)
    bid.estimates.save_all([{"name": "Portal", "kind": "portal", "weeks": 16, "tasks": [BUILD]}], by=firm.ana)
    bid.price.set(currency="GBP", by=firm.lee)
    assert [finding.check for finding in bid.plan.findings()] == ["no_plan"]
    with pytest.raises(NotAllowed):
        bid.plan.set(start=in_days(60), by=firm.sam)
    assert command("plan", "set", "--bid", "city", "--start", in_days(60), by="Ana")[0] == 0

    workspace.knowledge.edit("rates", {"valid_to": in_days(29)}, row=1, by=firm.lee)
    blockers = {finding.check: finding for finding in bid.check().blockers}
    assert blockers["price_out_of_date"].remedy == "fix"
    assert blockers["milestone_unresourced"].remedy == "accept_risk"
    assert "Zebedee" not in f"{blockers} {command('plan', 'show', '--bid', 'city', '--json')}"
    assert {fact.key: fact.value for fact in workspace.facts.current(bid="city")}["team-size"] == "1 person"
    bid.signing.waive(blockers["milestone_unresourced"].id, by=firm.lee, note="We will hire.")
    assert "Accepted by Lee" in command("plan", "show", "--bid", "city")[1]
    assert command("plan", "load", "--bid", "city", by="Sam")[0] == 2
    workspace.knowledge.save("resourcing", free("100%"), by=firm.ana)
    assert bid.plan.findings() == []

    workspace.run(firm.pack[1], bid="town")
    town = workspace.bid("town")
    town.estimates.save_all([{"name": "Portal", "start": in_days(60), "weeks": 16, "tasks": [BUILD]}], by=firm.ana)
    assert [finding.check for finding in town.plan.findings()] == ["bids_compete"]
    bid.outcome.record("won", "Best quality.", client="Ashby Council", by=firm.lee)
    assert [finding.check for finding in town.plan.findings()] == ["milestone_unresourced"]
    with pytest.raises(BadInput, match="not a currency code"):
        bid.outcome.record("lost", "Too dear.", currency="pounds", by=firm.lee)
    lost = ("outcome", "lost", "--bid", "city", "--why", "They bid £41,234.", "--winning-price", "41234")
    assert command(*lost, by="Lee")[0] == 0
    assert town.plan.findings() == []

    (deal,) = workspace.knowledge.deals(by=firm.lee)
    assert (deal.client, deal.price, deal.winning_price, deal.effort_days) == ("Ashby Council", 49020, 41234, 60)
    found = command("research", "--bid", "town", "--client", "Ashby Council", "--json")[1]
    assert json.loads(found)["comparable"][0]["deal"]["reason"] == "They bid £[figure]."
    assert not any(marker in f"{found} {bid.outcome.get()}" for marker in ("41234", "49020"))


def test_no_change_of_size_or_of_past_deals_ends_a_disagreement_unsigned(firm):
    estimates, people = firm.bid.estimates, firm.workspace.people
    deal = {"client": "Oakby", "title": "Forms", "closed_on": in_days(-90), "outcome": "won", "kind": "portal"}
    firm.workspace.knowledge.save("deals", [deal | {"size": 1, "size_unit": "forms", "effort_days": 10}], by=firm.lee)
    assert people.decisions()[-1].action == "set_knowledge"
    estimates.save(name="Portal", size=9, unit="forms", tasks=[BUILD])
    assert estimates.set("portal", size=None).standing == "needs_second"

    for by in (None, firm.sam):
        with pytest.raises(NotAllowed, match="delivery reviewer"):
            estimates.set("WP1", size=6, tasks=[BUILD | {"name": "Make"}], by=by)

    assert estimates.set("WP1", size=6, by=firm.ana).settlement.person == "Ana"
    assert estimates.set("WP1", size=7).standing == "agree"
