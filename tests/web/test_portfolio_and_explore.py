"""A manager's and an analyst's stories, through the API, the commands and the pages."""

import io
import json
import re
from datetime import timedelta
from zipfile import ZipFile

import duckdb
import polars as pl
import pytest

from tests.small_firm import in_days
from tests.web.reading import click, field, words
from workbench import clock
from workbench.cli.main import run
from workbench.errors import BadInput, NotAllowed
from workbench.resources import QUERIES
from workbench.store.public import catalogue, public_views


@pytest.fixture
def command(firm, monkeypatch, capsys):
    monkeypatch.setattr("workbench.cli.options.Call.workspace", lambda *_, **__: firm.workspace)

    def called(*arguments):
        assert run([*map(str, arguments), "--json"]) == 0, capsys.readouterr().err
        return json.loads(capsys.readouterr().out)

    return called


def test_the_portfolio_says_what_is_out_of_date_and_a_bid_says_what_changed(firm, command, open_page, monkeypatch):
    portfolio = firm.workspace.portfolio
    assert not portfolio.overview().behind
    tomorrow = clock.now() + timedelta(days=1)
    monkeypatch.setattr(clock, "now", lambda: tomorrow)
    firm.bid.rows.accept(["2.1", "2.2"], by=firm.ana)
    firm.change_record("cyber", expiry=in_days(5), title="<script>Cyber</script>")

    (stale,) = command("portfolio")["bids"]
    assert (stale["behind"], stale["readiness"], stale["days_left"]) == ("bid_changed", 0, 29)
    app = open_page("portfolio", firm.workspace, firm.lee, view="lapses")
    click(app, "Bring up to date")
    (hit,) = app.dataframe[1].value.to_dict("records")
    assert (hit["Bid"], hit["Rows"], list(hit["It lapses"])) == ("city", 1, ["Before it closes"])
    (fresh,) = portfolio.overview().bids
    assert (fresh.behind, fresh.confirmed, fresh.open_knockouts) == (None, 2, 1)
    assert fresh.readiness == fresh.week == firm.bid.status().readiness > 0

    moved = command("movement", "--bid", "city")
    assert (moved["confirmed"], moved["slipped"], moved["decided_by"]) == (["R2", "R3"], ["R1"], {"Ana": 1})
    assert not moved["from_the_start"]
    command("report", "--bid", "city", "--out", firm.folder / "status.html")
    report = (firm.folder / "status.html").read_text()
    assert "Renew “&lt;script&gt;Cyber" in report
    assert "2 rows confirmed" in report
    assert not re.search("<script|http", report.replace("http-equiv", ""))


def test_an_archived_bid_is_hidden_and_frozen_until_a_leader_restores_it(firm, command, open_page):
    workspace = firm.workspace
    with pytest.raises(NotAllowed, match="can archive a bid"):
        workspace.portfolio.archive("city", by=firm.ana)

    workspace.portfolio.archive("CITY", by=firm.lee)

    assert [workspace.bids(), command("portfolio")["bids"], workspace.waiting_for("Lee")] == [[], [], []]
    assert not any(lapse.rows for lapse in workspace.evidence.expiring().lapses)
    with pytest.raises(NotAllowed, match="is archived"):
        firm.bid.rows.answer("T3", "We will buy a printer.")
    click(open_page("portfolio", workspace, firm.lee, view="archive"), "Restore")
    assert [(one.bid, one.behind) for one in workspace.portfolio.overview().bids] == [("city", None)]


def test_an_export_of_everything_holds_the_originals_and_restricted_tables_only_with_the_right(firm, command):
    rate = {"role": "Developer", "unit": "day", "currency": "GBP", "rate": "613.17"}
    firm.workspace.knowledge.save("rates", [rate], by=firm.lee)
    firm.tamper("CREATE TABLE added_later AS SELECT '613.17' AS secret")

    done = command("export-all", firm.folder / "all.zip", "--format", "csv")
    firm.workspace.export_all(whole := io.BytesIO(), by=firm.lee)

    open_part, whole = ZipFile(firm.folder / "all.zip"), ZipFile(whole)
    assert {"knowledge/rates", "tables/knowledge", "tables/added_later"} <= set(done["withheld"])
    assert not any(b"613.17" in open_part.read(name) for name in open_part.namelist())
    assert pl.read_parquet(whole.read("knowledge/rates.parquet"))["rate"].to_list() == ["613.17"]
    (tender,) = pl.read_csv(open_part.read("files.csv")).filter(name="tender.md")["path"]
    assert open_part.read(tender) == firm.pack[0].read_bytes()
    for name, view in catalogue().items():
        assert pl.read_parquet(whole.read(f"views/{name}.parquet")).schema == view.frame_schema()
    assert public_views().keys() <= catalogue().keys()


def test_an_analyst_saves_a_query_charts_it_and_ranks_what_to_do(firm, command, open_page):
    explore, sql = firm.workspace.explore, "SELECT title, len(rows) AS size FROM sections WHERE size > 0"
    command("queries", "save", "Section sizes", sql)
    with pytest.raises(BadInput, match="comes with the workbench"):
        explore.remove("coverage")

    app = open_page("explore", firm.workspace, firm.ana, query="Section sizes", show="chart")
    (bars,) = json.loads(app.get("plotly_chart")[0].proto.spec)["data"]
    assert bars["x"] == [1, 2, 4]
    field(app, "SQL").set_value("DELETE FROM facts").run()
    assert "read-only" in words(app)
    explore.remove("section-sizes")
    assert "Section sizes" not in [query.name for query in explore.queries()]
    assert sum(row["rows"] for row in command("query", "coverage", "--bid", "city")) == 7

    (best,) = command("next", "--bid", "city", "--limit", 1)
    app = open_page("coverage", firm.workspace, firm.ana, section=best["subject"], next=best["row_action"])
    assert list(app.dataframe[0].value["Row"]) == best["rows"] == ["R2", "R3"]
    assert "Accept the commitments in" in words(open_page("coverage", firm.workspace, firm.ana, view="next"))
    app = open_page("coverage", firm.workspace, firm.ana, view="heat", down="kind", across="status")
    (cells,) = json.loads(app.get("plotly_chart")[0].proto.spec)["data"]
    opened = [row["open"] for row in command("heat-map", "--bid", "city", "--down", "kind", "--across", "status")]
    assert cells["text"] == [f"{number} / {number}" for number in opened]


def test_every_example_query_fits_the_views_and_the_docs_list_every_column():
    connection, docs = duckdb.connect(), (QUERIES.parent / "docs" / "tables.md").read_text()
    for name, view in catalogue().items():
        connection.register(name, pl.DataFrame(schema=view.frame_schema()).to_arrow())
        (line,) = re.findall(rf"^\| `{name}` \|.*", docs, re.MULTILINE)
        assert re.findall(r"`(\w+)`", line.split("|")[3]) == list(view.columns)
    for path in (QUERIES / "examples").glob("*.sql"):
        assert connection.sql(path.read_text()).fetchall() == []
