"""A section's trip through Word, and the other single documents, through a real workspace."""

import io
import json

import docx
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls

from tests.exports.test_proposal import template, words_of
from tests.small_firm import PASSPHRASE
from workbench.cli.main import run
from workbench.documents.files import File
from workbench.documents.word.revisions import Revised
from workbench.errors import BadInput, ChangedMeanwhile, UnreadableFile
from workbench.exports.questions import questions_document
from workbench.exports.round_trip.incoming import Standing, returned
from workbench.exports.round_trip.outgoing import section_file
from workbench.exports.round_trip.ticket import CLOSING
from workbench.response.sections.briefs import SectionBrief, Stated
from workbench.tender.brief.items import Brief, BriefItem, Topic

SCOPE = "scope-of-services"
CITED = "All customer data is encrypted at rest with AES-256. [evidence:encryption]"
TEXT = f"We will provide a team of [fact:team-size].\n\n{CITED}\n- =1+1 {{{{ x }}}} <b> خدمة 服务\tसेवा"
TEAM = Stated(key="team-size", label="Team size", value="6 people", kind="team_size", version="1")
BRIEF = SectionBrief(
    key="q1", title="Q1", bid="city", firm="", client="", requirements=(), evidence=(), facts=(TEAM,), win_themes=()
)


def edited(data, edit):
    document, file = docx.Document(io.BytesIO(data)), io.BytesIO()
    edit(document)
    document.save(file)
    return file.getvalue()


def line(document, words):
    return next(paragraph for paragraph in document.paragraphs if words in paragraph.text)


def retyped(old, new):
    def edit(document):
        paragraph = line(document, old)
        paragraph.text = paragraph.text.replace(old, new)

    return edit


def tracked(kind, who, words):
    tag = "delText" if kind == "del" else "t"
    run = f'<w:r><w:{tag} xml:space="preserve">{words}</w:{tag}></w:r>'
    return parse_xml(f'<w:{kind} {nsdecls("w")} w:id="9" w:author="{who}">{run}</w:{kind}>')


def reviewed(document):
    first = line(document, "We will provide")
    document.add_comment(first.runs[0], "Is that enough?", author="Wes")
    first.runs[0].text = "We will "
    for change in (tracked("ins", "Wes", "field a team of "), tracked("del", "Wes", "provide a team of ")):
        first.runs[0]._r.addnext(change)
    first._p.append(tracked("ins", "Vik", " We are the best."))


def back(edit, decline=()):
    data = edited(section_file(BRIEF, "Permits", TEXT, 0), edit)
    return returned("q1.docx", Revised("q1.docx", data), decline, Standing(BRIEF, "", TEXT, ()))


def test_an_untouched_file_comes_back_as_it_went():
    came = back(lambda _: None)
    assert (came.text, came.changes, came.warnings, came.broken, came.overtaken_by) == (TEXT, (), (), (), None)


def test_each_tracked_change_can_be_taken_or_declined():
    came = back(reviewed)
    assert [(c.who, c.removed, c.added) for c in came.changes] == [
        ("Wes", "provide a team of ", "field a team of "),
        ("Vik", "", " We are the best."),
    ]
    assert came.text.startswith("We will field a team of [fact:team-size]. We are the best.\n")
    assert back(reviewed, [2]).text.startswith("We will field a team of [fact:team-size].\n")
    assert back(reviewed, [1, 2]).text == TEXT


def test_lists_and_tables_made_in_word_come_back_as_typed_ones():
    def edit(document):
        table = document.add_table(2, 2)
        for cell, words in zip(table._cells, ("Role", "Days", "Lead", "12"), strict=True):
            cell.text = words
        line(document, CLOSING)._p.addprevious(table._tbl)
        line(document, CLOSING).insert_paragraph_before("Next steps", "Heading 2")

    assert back(edit).text.endswith("\n| Role | Days |\n| Lead | 12 |\n## Next steps")


@pytest.mark.parametrize(
    ("old", "new", "broken", "warning"),
    [
        ("[evidence:encryption]", "", False, "[evidence:encryption] is gone"),
        ("[evidence:encryption]", "[evidence:encryption", True, "is gone"),
        ("[evidence:encryption]", "[evdence:encryption]", True, "is gone"),
        ("[fact:team-size", "team-size", True, "is gone"),
        ("[fact:team-size", "[fact:team-siz", True, "is gone"),
        ("= 6 people", "= 9 people", False, "the fact is “6 people”"),
        ("[evidence:", "[Evidence :", False, ""),
        ("Your text", "Your text, and a stray answer", False, "outside the two lines"),
    ],
)
def test_a_lost_or_mangled_mark_is_reported(old, new, broken, warning):
    came = back(retyped(old, new))
    assert bool(came.broken) == broken
    assert warning in came.warnings[0] if warning else not came.warnings


def test_a_file_without_its_lines_is_refused():
    with pytest.raises(UnreadableFile, match="line below"):
        back(retyped(CLOSING, ""))
    with pytest.raises(UnreadableFile, match="which section"):
        back(retyped("[section:", ""))


def test_the_questions_for_the_buyer_leave_out_why_they_are_asked():
    item = BriefItem(topic=Topic.CLARIFY, label="Cap", value="Our playbook says no", sources=(), question="Is <b> ok?")
    said = words_of(questions_document(Brief(client="The city", items=(item,)), "Permits", "Kerb Systems"))
    assert "Is <b> ok?" in said
    assert "playbook" not in said


def test_a_section_goes_to_word_and_comes_back_checked(ready, tmp_path, capsys, monkeypatch):
    bid, path = ready.bid, tmp_path / "scope.docx"
    options = ["--bid", "city", "--workspace", str(ready.workspace.folder)]
    ready.workspace.facts.set("Team size", "6 people", bid="city", by=ready.ana)
    bid.sections.submit(SCOPE, TEXT, by=ready.sam)
    assert run(["documents", "send", SCOPE, "--out", str(path), *options]) == 0
    path.write_bytes(edited(path.read_bytes(), reviewed))

    with pytest.raises(BadInput, match="2 tracked changes"):
        bid.documents.take(path, by=ready.ana)
    with pytest.raises(BadInput, match="is for “2 Scope of services”"):
        bid.documents.read(path, section="executive-summary")
    elsewhere = section_file(BRIEF.model_copy(update={"bid": "county", "key": SCOPE}), "Permits", TEXT, 0)
    with pytest.raises(BadInput, match="another bid"):
        bid.documents.read(File(name="scope.docx", data=elsewhere, named=True))
    newer = bid.sections.submit(SCOPE, "We will count the permits.", by=ready.lee)
    with pytest.raises(ChangedMeanwhile, match="Lee changed"):
        bid.documents.take(path, by=ready.ana, decline=())

    monkeypatch.setattr("sys.stdin", io.StringIO(f"{PASSPHRASE}\n"))
    capsys.readouterr()
    signing = ["--by", "Ana", "--passphrase-stdin", "--json"]
    # The record is outside the section's brief, so the checks send the text back.
    assert run(["documents", "take", str(path), "--changes", "1", "--seen", newer.version, *signing, *options]) == 1
    assert json.loads(capsys.readouterr().out)["stage"] == "sent_back"
    now, replaced, _ = bid.sections.history(SCOPE)
    assert (now.text, replaced.text) == (TEXT.replace("provide", "field"), "We will count the permits.")
    assert now.origin.questions[0].endswith(": Is that enough?")
    assert "Blocked" in bid.documents.gate_report().decode()

    (tmp_path / "firm.dotx").write_bytes(template(dotx=True))
    assert run(["template", "set", str(tmp_path / "firm.dotx"), *options[2:]]) == 0
    assert "Letterhead of {{ firm }}" in ready.workspace.template.get().fixed_words
    ready.workspace.template.remove()
    assert ready.workspace.template.get() is None
