"""An outside agent works through the SDK's real client, within its role, and can decide nothing."""

import sys
from dataclasses import replace

import pytest
from mcp import StdioServerParameters

from tests.mcp_client import connected, usual
from tests.small_firm import in_days
from workbench.agents.boundaries import BOUNDARIES, Reach
from workbench.agents.runs import Agent
from workbench.cli.main import run
from workbench.documents.files import File
from workbench.errors import NotAllowed
from workbench.mcp.server import TOOLS, server_for
from workbench.mcp.tool import NOTICE, PAGE_CHARACTERS, page
from workbench.web.site import Site

WRITES = {"propose_evidence", "submit_draft", "request_fact_change"}
PROMPTED = "the drafter agent (over MCP), prompted by Ana"
FOIL = "We will print every permit on foil."


def as_role(firm, role="analyst", **confined):
    return connected(server_for(firm.workspace.agent(role, **confined)))


def log(firm):
    with firm.workspace._desk.store.reading() as db:
        return db.select("decisions", order="seq")


def tools_of(role):
    return {tool.call.__name__ for tool in TOOLS if tool.reach in BOUNDARIES[role]}


def test_every_role_has_a_boundary_and_only_some_write():
    assert set(BOUNDARIES) == {"analyst", *Agent}
    assert BOUNDARIES["analyst"] == set(Reach)
    assert {role for role in BOUNDARIES if tools_of(role) & WRITES} == {
        *("analyst", "clerk", "drafter", "architect", "planner", "pricer")
    }
    assert {role for role in BOUNDARIES if "run_sql" in tools_of(role)} == {"analyst", "chair"}
    assert not tools_of("architect") & {"get_quote", "list_estimates", "comparable_deals", "run_checks"}
    assert "section_brief" not in tools_of("critic")


def test_a_page_ends_early_when_it_is_long_and_always_moves_on():
    long = ["x" * PAGE_CHARACTERS] * 2
    assert [(one.next_offset, len(one.data)) for one in (page(long, at, 50, str) for at in (0, 1, 2))] == [
        *((1, 1), (None, 1), (None, 0))
    ]


def test_calling_every_tool_leaves_the_signed_log_as_it_was(ready):
    ready.workspace.facts.set("Go-live date", f"{in_days(200):%d %B %Y}", bid="city", owner="Lee", by=ready.lee)
    before, blocked = log(ready), {finding.id for finding in ready.bid.check().blockers}
    with as_role(ready) as call:
        results = {name: call.result(name, **usual(tool)) for name, tool in call.tools.items()}
        assert "read-only" in call.refusal("run_sql", query="DELETE FROM decisions")
        assert "has no argument 'by'" in call.refusal("submit_draft", section="R6", draft=FOIL, by="Lee")

    assert len(results) == len(TOOLS)
    assert {name for name, result in results.items() if result.is_error} == {"get_plan", "get_quote", "run_sql"}
    assert all(result.is_error or result.structured_content["notice"] == NOTICE for result in results.values())
    assert {name for name, tool in call.tools.items() if not tool.annotations.read_only_hint} == WRITES
    assert all(tool.description and tool.output_schema for tool in call.tools.values())

    assert log(ready) == before
    assert len(ready.bid.check().blockers) >= len(blocked)
    record = ready.workspace.evidence.record(results["propose_evidence"].structured_content["data"]["id"])
    assert (record.state, record.author) == ("unapproved", "the clerk agent (over MCP)")
    assert (ready.row("T3").status != "compliant", ready.row("T3").evidence_id) == (True, record.id)
    assert [request.asked_by for request in ready.workspace.facts.requests()] == ["the drafter agent (over MCP)"]
    assert [one.role for one in ready.bid.agents.runs() if one.engine == "mcp"] == ["drafter", "drafter", "clerk"]


def test_a_draft_is_merged_and_never_replaces_what_a_person_wrote_or_accepted(ready):
    sections, draft = ready.bid.sections, {"section": "R6", "rows": ["T3"]}
    with as_role(ready, "drafter", prompter="ana") as call:
        merged = call("submit_draft", draft="We hold ISO 9001 certification.", **draft)["data"]
        assert (merged["stage"], merged["findings"][0]["check"]) == ("sent_back", "unsupported_claim")
        assert call("submit_draft", draft=FOIL, **draft)["data"]["author"] == PROMPTED
        with pytest.raises(NotAllowed):
            sections.accept("R6", by=ready.ana)
        assert "has accepted" in call.refusal("submit_draft", section="R6", rows=["T1"], draft=FOIL)
        assert "is empty" in call.refusal("submit_draft", draft=" \n", **draft)
        for section in ("executive-summary", "price-narrative"):
            assert "not the drafter role's" in call.refusal("submit_draft", section=section, draft=FOIL)

        sections.accept("R6", by=replace(ready.lee, standing_in="Ana prompted it."))
        assert "has accepted" in call.refusal("submit_draft", section="R6", rows=[], draft="We will not.")
        sections.submit("R6", "We will print them on card.", by=ready.sam)
        assert "words by Sam" in call.refusal("submit_draft", draft=FOIL, **draft)
    assert sections.text("R6") == "We will print them on card."


def test_a_role_confined_to_a_bid_reaches_no_other_tool_or_bid(firm, capsys):
    other = File(name="other.md", data=b"1.1 The Supplier must supply zebras.", named=True)
    firm.workspace.run(other, bid="zoo")
    with as_role(firm, "scoper") as call:
        assert set(call.tools) == tools_of("scoper")
        assert "no tool 'propose_evidence'" in call.refusal("propose_evidence", claim="We do.", source="Us")
        assert "The bids are: city, zoo" in call.refusal("list_rows")
        assert "cannot see the status" in call.refusal("list_rows", bid="city", status="gap")
        assert "limit" in call.refusal("list_rows", bid="city", limit=10_000)
        assert "has no file" in call.refusal("read_pack", bid="city", file=str(firm.pack[0]))

        first = call("list_rows", bid="City", kind="workbook_row", words="MUST", limit=3)
        rest = call("list_rows", bid="city", kind="workbook_row", words="MUST", offset=first["next_offset"])
        assert [row["ref"] for row in first["data"] + rest["data"]] == ["T1", "T2", "T3", "T4"]
        assert (rest["next_offset"], rest["data"][0]["standing"]) == (None, None)
        assert call("get_row", bid="city", row="T1")["data"]["candidates"] == []

        hit = call("search_pack", bid="city", query="training the office")["data"][0]
        assert "train the permit office" in hit["tender_text"]
        assert call("read_pack", bid="city", file=hit["file"], offset=hit["position"])["data"][0] == hit
        assert call("search_pack", bid="city", query="zebras")["total"] == 0

    with as_role(firm, bid="city") as call:
        assert "no bid 'zoo' here" in call.refusal("list_rows", bid="zoo")
        assert call("run_sql", query="SELECT DISTINCT bid FROM requirements")["data"] == [{"bid": "city"}]

    for words in (["--role", "boss"], ["--bid", "moon"], ["--workspace", str(firm.folder / "nowhere")]):
        assert run(["mcp", "--workspace", str(firm.workspace.folder), *words]) == 2
        assert capsys.readouterr().out == ""


def test_over_stdio_an_agent_proposes_while_the_pages_have_the_workspace_open(firm, caplog):
    pages, folder = Site(firm.workspace, 8730), str(firm.workspace.folder)
    words = ["-c", "from workbench.cli.main import main; main()", "mcp", "--role", "clerk", "--workspace", folder]
    words += ["--for", "Sam"]

    def seen_by_the_pages():
        return [record.author for record in pages.workspace.evidence.records() if record.author]

    with connected(StdioServerParameters(command=sys.executable, args=words, env={"WORKBENCH_MODELS": "off"})) as call:
        assert seen_by_the_pages() == []
        call("propose_evidence", **usual(call.tools["propose_evidence"]))
        assert "already" in call.refusal("propose_evidence", **usual(call.tools["propose_evidence"]))
        assert seen_by_the_pages() == ["Sam"], "who therefore cannot approve it"
    assert not caplog.records  # the client logs any line of output that is not the protocol's
