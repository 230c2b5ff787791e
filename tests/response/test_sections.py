"""Whole stories of writing sections, through a real workspace."""

import docx
import pytest

from workbench.errors import BadInput, ChangedMeanwhile, NotAllowed
from workbench.response.returns import Author, Claim, SectionReturn

SCOPE, SUMMARY = "scope-of-services", "executive-summary"
ENCRYPTED = "All customer data is encrypted at rest with AES-256."


def checks(state):
    return sorted(finding.check for finding in state.blockers)


def test_a_return_is_sent_back_whole_then_mended_accepted_and_printed_once(ready, tmp_path):
    sections = ready.bid.sections
    ready.workspace.facts.set("Team size", "6 people", bid="city", by=ready.ana)
    draft = f"We will provide a team of 9 people. {ENCRYPTED}\nWe assume that the city lends us a training room."
    returned = SectionReturn(
        draft=draft,
        rows=("2.1", "2.2"),
        claims=(Claim(text=ENCRYPTED, evidence=("encryption", "invented")),),
        assumptions=("Permit data arrives as CSV files.",),
        author=Author(agent="architect"),
    )
    state = sections.submit(SCOPE, returned)
    assert state.stage == "sent_back"
    assert checks(state) == ["contradiction", "new_assumption", "new_assumption", "outside_brief", "outside_brief"]
    assert "training room" in sections.text(SCOPE)

    with pytest.raises(NotAllowed, match="add evidence"):
        sections.add_evidence(SCOPE, "encryption", by=ready.sam)
    sections.add_evidence(SCOPE, "encryption", by=ready.ana)
    mended = f"We will provide a team of [fact:team-size]. {ENCRYPTED} [evidence:encryption]"
    with pytest.raises(ChangedMeanwhile, match="architect"):
        sections.submit(SCOPE, mended, by=ready.sam, seen="")
    assert sections.submit(SCOPE, mended, by=ready.sam, seen=state.version).stage == "written"
    with pytest.raises(ChangedMeanwhile, match="Sam has written"):
        sections.submit(SCOPE, returned)
    with pytest.raises(BadInput, match="with other rows"):
        ready.bid.rows.answer("2.2", "We will train them.", by=ready.sam)

    ready.bid.rows.accept("2.1", by=ready.ana)
    assert "unaccepted_text" in {finding.check for finding in ready.bid.check().blockers}
    sections.accept(SCOPE, by=ready.ana, seen=sections.proposal(SCOPE))
    sections.submit(SUMMARY, f"We will run your permits. {ENCRYPTED} [evidence:encryption]", by=ready.lee)
    sections.accept(SUMMARY, by=ready.ana)
    ready.sign()
    assert ready.workspace.verify().ok
    response = next(p for p in ready.bid.exports.write(tmp_path / "out") if p.match("submission/*.docx"))
    printed = "\n".join(paragraph.text for paragraph in docx.Document(response).paragraphs)
    assert printed.count("a team of 6 people") == 1
    assert printed.index("We will run your permits.") < printed.index("a team of 6 people")
    assert [written.author for written in sections.history(SCOPE)] == ["Sam", "the architect agent"]
