"""A meeting in a real workspace: through the API, the commands and the page, on rules and on models."""

import io

import pytest

from tests.small_firm import PASSPHRASE, in_days
from tests.web.conftest import open_page  # noqa: F401
from workbench.agents.meeting.holding import take_the_chair
from workbench.cli.main import run
from workbench.documents.files import File
from workbench.errors import BadInput, Blocked, ChangedMeanwhile, NotAllowed, WorkspaceUnusable
from workbench.evaluation.transcripts import breaches
from workbench.response.sections.returns import return_of

ANNEX = """\
# Annex

The estimated value of the contract is £34,000.

The Supplier's liability under the contract shall be unlimited.

## Quality questions

Q1 Describe how you will train our wardens, and how you will dispose of the old handsets. (Weighting 5%)
"""
TABLES = {
    "rates": f"Role,Unit,Currency,Rate,Cost,Valid to\nDeveloper,day,GBP,500,311.11,{in_days(400)}\n",
    "policy": "Floor margin,Target margin,Maximum discount\n20%,37%,10%\n",
    "deals": "Client,Title,Date,Outcome,Kind,Size,Size unit,Effort days\n"
    + "".join(f"Oakby,Job {days},{in_days(-400)},won,portal,5,forms,{days}\n" for days in (70, 74)),
}
MARGIN = "37.78"
TEXT = "We will train the wardens in pairs. All customer data is encrypted at rest. [evidence:encryption]"
BOAST = f"{TEXT} We are certified to Cyber Essentials Plus. [evidence:encryption]"


@pytest.fixture(scope="module")
def _priced(_ready_firm, tmp_path_factory):
    firm = _ready_firm.copied(tmp_path_factory.mktemp("meeting"))
    for name, text in TABLES.items():
        firm.workspace.knowledge.import_file(
            name, File(name=f"{name}.csv", data=text.encode(), named=True), by=firm.lee
        )
    firm.workspace.run(File(name="annex.md", data=ANNEX.encode(), named=True), bid="city")
    task = {"name": "Build", "role": "Developer", "low": 30, "likely": 40, "high": 50}
    firm.bid.estimates.save(
        name="Portal", size=5, unit="forms", tasks=[task], rows=["2.1", "2.2", "T1", "T2", "T3", "T4"]
    )
    firm.bid.price.set(by=firm.lee)
    firm.bid.sections.add_evidence("q1", "encryption", by=firm.lee)
    firm.bid.sections.submit("q1", return_of(TEXT, questions=["Is a pilot wanted?"]), by=firm.ana)
    firm.bid.check()
    return firm


@pytest.fixture
def priced(_priced, tmp_path):
    return _priced.copied(tmp_path)


def matter(firm, ground):
    return next(one for one in reversed(firm.bid.meeting.minutes(by=firm.lee).disputes) if one.ground == ground)


def command(firm, monkeypatch, capsys, *words):
    monkeypatch.setattr("sys.stdin", io.StringIO(f"{PASSPHRASE}\n"))
    shared = ["--bid", "city", "--workspace", str(firm.workspace.folder), *["--passphrase-stdin"] * ("--by" in words)]
    assert run(["meeting", *words, *shared]) == 0, capsys.readouterr()
    return capsys.readouterr().out


def test_people_step_in_and_nothing_changes_until_they_do(priced, open_page, monkeypatch, capsys):  # noqa: F811
    bid, meeting, lee, ana = priced.bid, priced.bid.meeting, priced.lee, priced.ana
    blockers, signed = bid.check().blockers, priced.workspace.people.chain().length
    chair = take_the_chair(priced.workspace._desk.store, "city")
    with pytest.raises(WorkspaceUnusable, match="running already"):
        meeting.run()
    chair.release()
    meeting.run(tokens=5_000)

    clause, estimate, part = (matter(priced, ground) for ground in ("clause", "estimates", "part"))
    assert (clause.stand, estimate.proposal, part.stand) == ("with_person", "70", "asked")
    assert (bid.check().blockers, priced.workspace.people.chain().length) == (blockers, signed)
    assert [f.subject for f in bid.check().findings if f.check == "open_dispute"] == [clause.id]
    assert {estimate.id, part.id} < {task.name for task in priced.workspace.waiting_for("Ana")}
    assert clause.id in dict(meeting.waiting_for("Lee"))
    assert MARGIN in meeting.document(by=lee).decode()
    assert MARGIN not in meeting.document().decode() + command(priced, monkeypatch, capsys, "show", "--transcript")

    with pytest.raises(NotAllowed):
        meeting.adopt(estimate.id, by=priced.sam)
    with pytest.raises(ChangedMeanwhile):
        meeting.adopt(estimate.id, by=ana, seen="1")
    with pytest.raises(BadInput, match="risk register"):
        meeting.settle(clause.id, "owner", by=lee, note="Fine.")
    meeting.veto(clause.id, by=lee, note="We never sign that.", resume=False)
    meeting.answer(meeting.minutes().questions[-1].id, "No pilot.", by=ana, resume=False)
    meeting.adopt(estimate.id, by=ana, resume=False)
    meeting.override("price", 3, by=lee, note=f"The margin of {MARGIN}% allows it.", resume=False)
    command(priced, monkeypatch, capsys, "answer", part.id, "We will recycle the old handsets.", "--by", "Ana")

    assert meeting.start().result(timeout=100) is None
    assert (meeting.minutes().sitting, meeting.minutes().limits.tokens) == (2, 5_000), "resuming loosens no budget"
    assert (bid.estimates.get("Portal").settlement.person, bid.price.quote().total) == ("Ana", 33_950)
    assert bid.risks.get(clause.entry.removeprefix("risk:")).choice == "veto"
    assert MARGIN not in repr(priced.workspace.people.decisions()) + meeting.minutes().model_dump_json()
    assert bid.sections.text("q1") == TEXT

    monkeypatch.setattr("workbench.api.meeting.BidMeeting.start", lambda _: None)
    app = open_page("meeting", priced.workspace, ana, dispute=part.id)
    next(button for button in app.button if button.label == "Adopt this text").click().run()
    assert not app.exception
    assert bid.sections.text("q1") == f"{TEXT}\nWe will recycle the old handsets."
    assert breaches([turn.model_dump(mode="json") for turn in meeting.minutes(by=lee).turns]) == []

    priced.tamper("UPDATE meeting_turns SET turn = replace(turn, 'No pilot.', 'Two pilots.')")
    assert "Nobody has answered: Is a pilot wanted?" in meeting.minutes().holding


def test_a_bid_that_is_signed_off_has_nothing_more_to_argue(ready):
    ready.bid.meeting.run()
    ready.sign()
    assert ready.bid.meeting.changed() == []


def answer(data):
    if "earlier_words" in data:
        reworded = f"Here is our price. {data['earlier_words'][0]}" if "faults" in data else "It costs £9."
        return {"draft": reworded, "questions": []}
    if "disputes" in data:
        named = data["disputes"][0]["id"] if "faults" in data else "D99"
        return {"points": [{"dispute": named, "why": "It could bind the firm."}]}
    if "entries" in data:
        text = {"target": "section:q1", "ground": "other", "claim": "It is bland.", "resolution": "Say more."}
        objections = [text | {"cites": [ref]} for ref in ("section:q1/text", "invented")]
        return {"scores": [{"target": "section:q1", "reason": "Bland.", "mark": 2}], "objections": objections}
    if "for_owner" in data:
        sides = {side: data[side][0]["ref"] for side in ("for_objection", "for_owner")}
        return sides | {"text": "The boast helps.", "move": "overrules"}
    if data["entry"]["key"] == "estimate:WP1":
        return {"text": "By 999 days.", "move": "presses", "cites": []}
    cites = [data["entry"]["exhibits"][0]["ref"]]
    if data["said"][-1]["speaker"] != "critic":
        return {"text": "It will not do.", "move": "presses", "cites": cites}
    return {"text": "Try this.", "move": "revises", "cites": cites, "proposal": BOAST}


def test_models_argue_under_the_same_checks_and_a_stopped_meeting_pays_once(priced, service):
    bid, meeting = priced.bid, priced.bid.meeting

    def stop(*_):
        if len(service.requests) > 6:
            assert meeting.stop()

    service.answer = answer
    priced.workspace.models.use_claude(["critic", "arbiter", "drafter", "chair"], by=priced.lee)
    expected = meeting.estimate()
    assert ({job.role for job in expected.jobs}, service.requests, meeting.held()) == ({"critic", "drafter"}, [], False)
    assert expected.cost > meeting.estimate(turns=1).cost > 0
    assert (meeting.run(progress=stop).phase, meeting.running(), meeting.stop()) == ("in_session", False, False)
    spoken = []

    def step_in(*_):
        if len(service.requests) > 8 and not spoken:
            spoken.append(meeting.answer(meeting.minutes().questions[-1].id, "No pilot.", by=priced.ana))

    minutes = meeting.run(by=priced.lee, progress=step_in)
    assert minutes.questions[-1].answer.decision == spoken[0].seq

    sent = [request.content for request in service.requests]
    assert (minutes.sitting, len(set(sent))) == (1, len(sent))
    assert MARGIN not in service.sent
    assert breaches([turn.model_dump(mode="json") for turn in minutes.turns]) == []
    assert [one.cites[0].ref for one in minutes.turns if one.objection and one.engine != "rules"] == ["section:q1/text"]
    assert "Fell back to rules" in matter(priced, "estimates").turns[2].fallback
    assert "may not be sent" in next(turn for turn in matter(priced, "price").turns if turn.agent == "arbiter").fallback
    runs = [one for one in bid.agents.runs() if one.contract]
    assert sum(one.tokens for one in runs) >= minutes.spent.tokens > 0
    assert "model_fallback" in {finding.check for finding in bid.check().findings}

    priced.workspace.models.use_claude("pricer", by=priced.lee)
    assert [one.rows_written for one in bid.agents.run(["pricer", "chair"])] == [1, 1]
    assert bid.sections.text("price-narrative").startswith("Here is our price.")
    assert "[fact:total-price]" in bid.sections.text("price-narrative")
    assert MARGIN not in service.sent
    assert [one.subject for one in bid.agents.advice()] == [matter(priced, "clause").id]

    # The arbiter has let the boast through, and a person adopts it. The gate still refuses the claim.
    bland = matter(priced, "other")
    assert (bland.turns[-1].move, bland.proposal) == ("overrules", BOAST)
    meeting.adopt(bland.id, by=priced.ana, resume=False)
    with pytest.raises(Blocked, match="certified to Cyber Essentials Plus"):
        priced.sign()
    priced.workspace.models.use_rules(by=priced.lee)
    assert "model_fallback" not in {finding.check for finding in bid.check().findings}
