"""Roles on a model in a real workspace: who may turn one on, what is sent, what is kept, and what it costs."""

import io
import json
from decimal import Decimal

import pytest

from tests.agents.stand_in import CLAUDE_KEY, OURS, error
from tests.small_firm import PASSPHRASE
from tests.web.conftest import open_page  # noqa: F401
from workbench.agents.engines.budget import Budget
from workbench.agents.engines.contract import Contract
from workbench.agents.engines.prices import Price
from workbench.agents.engines.session import Session, open_session
from workbench.agents.meeting.rehearsal import sat
from workbench.agents.runs import Agent, Run
from workbench.cli.main import run
from workbench.decisions.narration import narrated
from workbench.errors import BadInput, ChangedMeanwhile, NotAllowed, WorkspaceUnusable
from workbench.evaluation.boards import meeting_cases
from workbench.evaluation.with_models import meeting_seat
from workbench.values import Frozen

MISSED = "Old permits are ours to keep, and go back to the depot in sealed crates."
ANNEX = f"# Annex on the depot\n\nThe Supplier shall sweep the depot.\n\n{MISSED}\n"


class Figure(Frozen):
    figure: int


def scoper(data):
    passage = next((one for one in data["passages"] if one["text"] == MISSED), None)
    if passage is None:
        return {"rows": [], "brief_items": []}
    row = {"passage": passage["id"], "kind": "duty", "strength": "mandatory", "needs_proof": False}
    item = {"passage": passage["id"], "quote": "sealed crates", "topic": "submission", "label": "Packing"}
    return {"rows": [row | {"quote": MISSED.upper()}, row | {"quote": "Pay us a million."}], "brief_items": [item]}


def command(capsys, monkeypatch, firm, *words):
    monkeypatch.setattr("sys.stdin", io.StringIO(PASSPHRASE))
    code = run([*words, "--workspace", str(firm.workspace.folder)])
    return code, capsys.readouterr().out


def test_nothing_is_sent_until_a_leader_signs_and_someone_runs_the_agents(firm, service, capsys, monkeypatch):
    models = firm.workspace.models
    assert (firm.bid.agents.run(), models.test()) == ([], [])
    with pytest.raises(NotAllowed):
        models.use_claude(by=firm.sam)
    with pytest.raises(BadInput, match="holds a key"):
        models.use_claude(by=firm.lee, note=f"The key is {CLAUDE_KEY}")
    before = models.settings().version
    assert command(capsys, monkeypatch, firm, "models", "claude", "--by", "Lee", "--passphrase-stdin")[0] == 0
    with pytest.raises(ChangedMeanwhile):
        models.use_rules(by=firm.lee, seen=before)

    engines = {role: engine.model for role, engine in models.settings().engines.items()}
    assert (engines["critic"], engines["drafter"]) == ("claude-opus-5-5", "claude-sonnet-5-6")
    assert all(one.does for one in models.roles())
    assert not {"pricer", "planner"} & set(engines)
    assert "https://api.anthropic.com" in narrated(firm.workspace.people.decisions()[-1])
    assert firm.bid.agents.estimate("scoper").cost > 0
    assert not service.requests

    service.script = [error(401, message=f"{CLAUDE_KEY} is not valid")]
    code, said = command(capsys, monkeypatch, firm, "models", "test", "--json")
    assert (code, [tried["works"] for tried in json.loads(said)]) == (1, [False, True])
    files = [path for path in firm.workspace.folder.rglob("*") if path.is_file()]
    assert not any(CLAUDE_KEY.encode() in path.read_bytes() for path in files)

    firm.tamper("UPDATE decisions SET note = 'Edited' WHERE action = 'set_model'")
    assert not models.settings().engines


def test_an_evaluation_seats_the_models_at_the_workspaces_prices_once_the_cost_is_agreed(firm, service):
    (firm.workspace.folder / "models.csv").write_text(f"{','.join(Price.model_fields)}\nours,,900,900,0,0,\n")
    firm.workspace.models.use_in_house(OURS, "ours", "critic", by=firm.lee)
    cases, shown = meeting_cases()[:1], []
    with pytest.raises(BadInput, match="not agreed"), meeting_seat(cases, firm.workspace, shown.append):
        pass
    assert (service.requests, "cost $0.00" in shown[0]) == ([], False)

    service.answer = lambda _: {"scores": [], "objections": []}
    with meeting_seat(cases, firm.workspace, lambda _: True) as seat:
        assert "ours" in {turn.engine for turn in sat(cases[0].given.entries(), seat).turns}


def test_the_scoper_resumes_adds_only_the_buyers_words_and_says_what_failed(firm, service, open_page):  # noqa: F811
    (annex := firm.folder / "annex.md").write_text(ANNEX)
    firm.pack.append(annex)
    firm.workspace.models.use_claude("scoper", by=firm.lee)
    firm.workspace.models.set_budget(5, calls_at_once=1, by=firm.lee)
    service.answer = lambda data: KeyboardInterrupt() if data["file"] == "annex.md" else scoper(data)
    with pytest.raises(KeyboardInterrupt):
        firm.run()
    lost = firm.bid.agents.spent() - Decimal("0.006")
    assert lost > Decimal("0.04"), "the call that was cut short counts as the most that it could cost"

    service.answer, service.requests = scoper, []
    (ran,) = firm.bid.agents.run()
    assert (ran.cases, ran.reused, len(service.requests), ran.cost) == (3, 2, 2, Decimal("0.006"))
    assert firm.bid.agents.spent() == lost + Decimal("0.012")
    assert "AES-256" not in service.sent
    added = firm.bid.rows.get("R9")
    assert (added.text, added.location) == (MISSED, "line 5, found by claude-sonnet-5-6")
    assert "“sealed crates” (found by claude-sonnet-5-6)" in [item.value for item in firm.bid.pack.brief().items]
    (finding,) = [finding for finding in firm.bid.check().findings if finding.check == "model_fallback"]
    assert "1 of 3 cases" in finding.message
    assert not finding.blocks

    page = open_page("agents", firm.workspace, firm.ana)
    assert "Fell back to rules" in page.warning[0].value
    assert "Pay us a million" in page.warning[-1].value
    page.button[0].click().run()
    page.button[1].click().run()
    again = next(run for run in firm.bid.agents.runs() if run.contract)
    assert (again.reused, again.rows_written, len(service.requests)) == (3, 0, 2)


def test_the_matcher_only_suggests_and_the_critic_only_adds(ready, service, open_page):  # noqa: F811
    def judge(data):
        if "claim" in data:
            return {"reason": "It names only calls.", "verdict": "unsupported", "unproved_words": "telephone calls"}
        best = data["candidates"][0]
        return {"reason": "It will do.", "verdict": "proves", "record": best["record"], "quote": best["passage"]}

    service.answer = judge
    ready.bid.rows.answer("T4", "Our help desk answers telephone calls. [evidence:desk]", by=ready.ana)
    page = open_page("settings", ready.workspace, ready.lee)
    page.radio[0].set_value("Our own server").run()
    page.multiselect[0].set_value(["matcher", "critic"])
    page.text_input[0].set_value(OURS), page.text_input[1].set_value("ours")
    page.button[0].click().run()

    assert [ran.fallback for ran in ready.bid.agents.run()] == ["", ""]
    assert (ready.row("T3").status, ready.row("T3").reason) == ("needs_approval", "Judged by ours: It will do.")
    assert ready.row("T2").status == "partial", "99.5% is not 99.9%, whatever a model thinks"

    ready.workspace.models.use_rules(by=ready.lee)
    assert ready.row("T3").status == "gap"
    (doubt,) = [finding for finding in ready.bid.check().blockers if finding.check == "doubted_claim"]
    assert doubt.remedy == "overrule"


def test_a_restricted_role_is_named_to_be_turned_on_and_its_trace_and_faults_stay_restricted(firm, service):
    desk, models = firm.workspace._desk, firm.workspace.models
    margin = Contract("connection", Agent.PRICER, Figure, Figure, lambda _, reply: [f"{reply.figure}% is wrong"])
    service.answer = lambda _: {"figure": 37}
    models.use_in_house(OURS, "ours", by=firm.lee)
    with open_session(desk.store, desk.log, "city") as session:
        assert session.ask(margin, [Figure(figure=37)]) is None
        models.use_in_house(OURS, "ours", "pricer", by=firm.lee)
        consulted = session.ask(margin, [Figure(figure=37)]).consulted
        with pytest.raises(WorkspaceUnusable, match="already running"), open_session(desk.store, desk.log, "city"):
            pass
    with desk.store.writing() as db:
        number = Run(Agent.PRICER, "city").record(db, "", 0, "Priced", "ours", consulted)
    assert "37" not in consulted.fallback
    with pytest.raises(NotAllowed):
        firm.bid.agents.trace(number, by=firm.ana)
    assert [call.faults for call in firm.bid.agents.trace(number, by=firm.lee)] == [("37% is wrong",)] * 2

    # Turned off while it runs, or left without a budget: the call in flight is the last.
    service.answer = lambda _: models.use_rules("pricer", by=firm.lee) and {"figure": 1}
    again = Session(desk.store, desk.log, "city", Budget(Decimal(1)), again=True)
    assert "turned off" in again.ask(margin, [Figure(figure=n) for n in (37, 2, 3)]).consulted.fallback
    assert len(service.requests) == 3

    models.use_claude("pricer", by=firm.lee)
    service.answer = lambda _: models.set_budget(0, by=firm.lee) and {"figure": 1}
    assert "budget" in again.ask(margin, [Figure(figure=n) for n in (4, 5)]).consulted.fallback
    assert len(service.requests) == 4


def test_the_drafter_writes_from_the_brief_and_never_over_a_person(ready, service):
    questions = ("how your help desk answers telephone calls", "your training", "your handover", "your reporting")
    asked = "\n\n".join(
        f"3.{number} Describe {subject}. (10 points, 200 words maximum)" for number, subject in enumerate(questions, 1)
    )
    (annex := ready.folder / "annex.md").write_text(f"# Questions\n\n## 3 Quality questions\n\n{asked}\n")
    ready.pack.append(annex)
    ready.run()
    sections = ready.bid.sections
    desk, training, handover, reporting = (row.id for row in ready.bid.rows.all() if "Describe" in row.text)
    sections.submit(handover, "We will hand over in person.", by=ready.ana)
    sections.add_evidence(desk, "desk", by=ready.lee)

    def write(data):
        (ask,) = data["requirements"]
        if ask["id"] == training:
            sections.submit(training, "We will train you ourselves.", by=ready.ana)
        quoted = " ".join(f"{one['passage']} [evidence:desk]" for one in ask["evidence"] if one["record"] == "desk")
        opening = "We will send 17 reports." if ask["id"] == reporting else "We will look after you."
        return {"draft": f"{opening} {quoted if ask['id'] == desk else ''}", "questions": []}

    service.answer = write
    ready.workspace.models.use_claude("drafter", by=ready.lee)
    (ran,) = ready.bid.agents.run()
    assert "1 of 3 cases" in ran.fallback
    assert "handover" not in service.sent
    assert sections.text(training) == "We will train you ourselves."
    assert "17" not in sections.text(reporting)
    written = ready.bid.rows.get(desk)
    assert (written.status, written.author) == ("needs_approval", "the drafter agent (claude-sonnet-5-6)")
    assert [link.evidence_id for link in written.citations] == ["desk"]

    sections.accept(desk, by=ready.ana)
    assert [(job.cases, job.reused) for job in ready.bid.agents.estimate().jobs] == [(1, 1)]
