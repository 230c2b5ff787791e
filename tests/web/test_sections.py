"""Whole stories of writing sections, through a real workspace."""

import io
import json
from dataclasses import replace

import docx
import pytest

from tests.small_firm import PASSPHRASE
from workbench.cli.main import run
from workbench.errors import BadInput, ChangedMeanwhile, NotAllowed
from workbench.response.sections.returns import Author, Claim, SectionReturn

SCOPE, SUMMARY = "scope-of-services", "executive-summary"
DUTIES = "We will send a permit count every month, and train the permit office before launch."
ENCRYPTED = "All customer data is encrypted at rest with AES-256."


def checks(state):
    return sorted(finding.check for finding in state.blockers)


def test_a_return_is_sent_back_whole_then_mended_accepted_and_printed_once(ready, tmp_path):
    sections = ready.bid.sections
    ready.workspace.facts.set("Team size", "6 people", bid="city", by=ready.ana)
    draft = (
        f"{DUTIES} We will provide a team of 9 people. {ENCRYPTED}\nWe assume that the city lends us a training room."
    )
    returned = SectionReturn(
        draft=draft,
        rows=("2.1", "2.2"),
        claims=(Claim(text=ENCRYPTED, evidence=("encryption", "invented")),),
        assumptions=("Permit data arrives as CSV files.",),
        author=Author(agent="architect"),
    )
    with pytest.raises(NotAllowed, match="nobody has signed in"):
        sections.submit(SCOPE, returned)
    state = sections.submit(SCOPE, returned, by=ready.lee)
    assert state.stage == "sent_back"
    assert checks(state) == ["contradiction", "new_assumption", "new_assumption", "outside_brief", "outside_brief"]
    assert "training room" in sections.text(SCOPE)

    with pytest.raises(NotAllowed, match="add evidence"):
        sections.add_evidence(SCOPE, "encryption", by=ready.sam)
    sections.add_evidence(SCOPE, "encryption", by=ready.ana)
    mended = f"{DUTIES} We will provide a team of [fact:team-size]. {ENCRYPTED} [evidence:encryption]"
    with pytest.raises(ChangedMeanwhile, match="Lee changed"):
        sections.submit(SCOPE, mended, by=ready.sam, seen="")
    state = sections.submit(SCOPE, mended, by=ready.sam, seen=state.version)
    assert (checks(state), state.stage) == ([], "written")
    with pytest.raises(BadInput, match="with other rows"):
        ready.bid.rows.answer("2.2", "We will train them.", by=ready.sam)

    ready.bid.rows.accept("2.1", by=ready.ana)
    assert "unaccepted_text" in {finding.check for finding in ready.bid.check().blockers}
    sections.accept(SCOPE, by=ready.ana, seen=sections.proposal(SCOPE))
    sections.submit_all({SUMMARY: f"We will run your permits. {ENCRYPTED} [evidence:encryption]"}, by=ready.lee)
    assert [section.key for section in sections.waiting_for("Ana")] == [SUMMARY]
    sections.accept(SUMMARY, by=ready.ana)
    ready.sign()
    assert ready.workspace.verify().ok
    response = next(p for p in ready.bid.exports.write(tmp_path / "out") if p.match("submission/*.docx"))
    printed = "\n".join(paragraph.text for paragraph in docx.Document(response).paragraphs)
    assert printed.count("provide a team of 6") == 1
    assert printed.index("We will run your permits.") < printed.index("provide a team of 6")
    assert [written.author for written in sections.history(SCOPE)] == ["Sam", "Lee"]

    ready.workspace.evidence.retire("encryption", by=ready.sam, note="It is out of date.")
    assert "citation_to_nothing" in checks(sections.get(SUMMARY))


def test_a_changed_fact_redoes_only_its_sections_and_the_summary_is_looked_at_again(ready, open_page):
    bid, facts = ready.bid, ready.workspace.facts
    facts.set("Trainer", "Ines Holm", bid="city", by=ready.ana)
    with pytest.raises(NotAllowed, match="A person writes"):
        bid.sections.submit(SUMMARY, SectionReturn(draft="Choose us.", author=Author(agent="architect")), by=ready.lee)
    bid.rows.answer("2.2", "The permit office will be trained by [fact:trainer].")
    with pytest.raises(NotAllowed, match="no author"):
        bid.rows.accept("2.2", by=ready.ana)
    bid.rows.answer("2.2", "The permit office will be trained by [fact:trainer].", by=ready.sam)

    returned = SectionReturn(draft="We will.", rows=("2.2",), author=Author(agent="architect"))
    with pytest.raises(ChangedMeanwhile, match="Sam has written"):
        bid.sections.submit(SCOPE, returned, by=ready.lee)

    editor = open_page("editor", ready.workspace, ready.lee, section=SUMMARY)
    assert "Write this last" in editor.info[0].value
    editor.text_area[0].set_value("We will run your permits well.").run()
    next(button for button in editor.button if button.label == "Save and check").click().run()
    written = bid.build().number

    facts.set("Trainer", "Omar Reed", bid="city", by=ready.ana)
    assert [state.key for state in bid.sections.all() if state.stage == "redraft"] == [SUMMARY, SCOPE]
    assert bid.builds.all()[0].redone == 1
    ((change,),) = (section.sentences for section in bid.builds.compare(written))
    assert change.note == "The fact 'trainer' has changed."
    (paragraph,) = bid.builds.provenance(SUMMARY).paragraphs
    assert (paragraph.author, paragraph.entered, bool(paragraph.brief)) == ("Lee", written, True)
    page = open_page("draft", ready.workspace, ready.lee)
    assert any("Trainer is now Omar Reed" in caption.value for caption in page.caption)


def test_a_later_bid_reuses_an_answer_without_its_client_and_gets_its_win_themes(firm, capsys, monkeypatch):
    question = "## 1 Quality questions\n\nQ1 Describe how you will train our wardens. (Weighting 40%, maximum 90 words)"
    for name in ("Ashwick", "Birchley"):
        (firm.folder / f"{name}.md").write_text(f"# {name} Borough Council: tender for permits\n\n{question}\n")
    earlier = "We will train each warden on the street. Ashwick has steep hills. We will visit Cobb Lane weekly."
    firm.workspace.run(firm.folder / "Ashwick.md", bid="ashwick")
    first = firm.workspace.bid("ashwick").sections
    first.submit_all({first.outline()[1].key: earlier}, by=firm.sam)
    first.accept(first.outline()[1].key, by=firm.ana)
    firm.workspace.run(firm.folder / "Birchley.md", bid="birchley")
    later = firm.workspace.bid("birchley")

    def command(*words):
        monkeypatch.setattr("sys.stdin", io.StringIO(f"{PASSPHRASE}\n"))
        capsys.readouterr()
        assert run([*words, "--bid", "birchley", "--workspace", str(firm.workspace.folder), "--json"]) == 0
        return json.loads(capsys.readouterr().out)

    command("qualify", "bid", "--why", "It fits.", "--theme", "Local trainers", "--by", "Lee", "--passphrase-stdin")
    key = later.sections.outline()[1].key
    brief = command("sections", "brief", key)
    assert (brief["win_themes"], brief["weight"], brief["limits"][0]["most"]) == (["Local trainers"], 40, 90)
    assert "Ashwick" not in json.dumps(brief)
    assert later.sections.suggest(key).draft == "We will train each warden on the street."


def test_a_question_needs_words_and_nobody_gains_or_loses_a_say_over_them_by_a_fix(firm):
    tender = firm.folder / "wardens.md"
    tender.write_text(
        "# Tender for wardens\n\n## 1 Quality questions\n\nQ1 Describe your wardens. (Weighting 40%, maximum 90 words)"
        "\n\nYour answer should cover:\n\n- how you will plan their routes; and\n- how they will be trained.\n"
    )
    firm.workspace.run(tender, bid="wardens")
    bid, facts = firm.workspace.bid("wardens"), firm.workspace.facts
    points = [row.id for row in bid.rows.all() if row.lead_in]
    bid.corrections.reclassify(points, needs_proof=False, by=firm.lee, note="They are points to cover.")
    bid.rows.accept(points, by=replace(firm.lee, standing_in="Away."))
    assert {"empty_criterion", "unwritten"} <= {finding.check for finding in bid.check().blockers}
    assert (bid.sections.words("q1"), bid.sections.due()) == ("", ["q1"])

    facts.set("Team size", "6 people", bid="wardens", by=firm.lee)
    bid.gate.name_client("Eastby Council", by=firm.lee)
    text = (
        "We will plan routes with a team of 9 people.\x00\n\nWe assume that the town lends us bicycles. [evidence map]"
    )
    state = bid.sections.submit("q1", text, by=firm.sam)
    assert {"broken_mark", "contradiction", "new_assumption"} <= set(checks(state))
    with pytest.raises(NotAllowed, match="would clear a blocker"):
        bid.sections.register_assumption("The town lends us bicycles.")
    facts.use(next(f.id for f in state.blockers if f.check == "contradiction"), bid="wardens", by=firm.ana)
    fixed = bid.sections.history("q1")[0]
    assert (fixed.author, fixed.origin.saved_by) == ("Sam", "Ana")
    assert "[fact:team-size].\n\nWe assume" in fixed.text
    assert bid.sections.brief("q1").client == "Eastby Council"

    bid.qualification.decide(to_bid=True, why="It suits us.", by=firm.lee)
    with pytest.raises(BadInput, match="opposite decision"):
        bid.qualification.decide(to_bid=False, why="It suits us.", by=firm.lee)


def test_a_linked_passage_is_handed_in_in_the_firms_voice(firm):
    firm.workspace.evidence.name_firm("Brambling Ltd")
    firm.change_record("encryption", claim="Brambling Ltd encrypts all customer data at rest with AES-256.")
    firm.approve_everything()
    row = firm.row("T1").id
    ((sentence,),) = (answer.sentences for answer in firm.bid.build().draft.answers() if row in answer.rows)
    assert sentence.text == "We encrypt all customer data at rest with AES-256."
    assert "unsupported_claim" not in {finding.check for finding in firm.bid.check().findings}
