"""The commands that the design fixes: their exit codes, their JSON and their refusals."""

import json

import pytest

from tests.small_firm import PASSPHRASE, in_days
from workbench.cli.main import run


def test_records_and_rows_are_approved_by_name_or_all_at_once(workbench):
    assert workbench("evidence", "approve", "cyber", "ENCRYPTION", by="sam")[:2] == (0, "Approved 2 records.\n")
    assert workbench("evidence", "approve", "--all", by="Ana")[0] == 0
    assert workbench("accept", "R1", "T1", "--bid", "city", by="Ana")[:2] == (0, "Accepted 2 rows.\n")
    assert workbench("accept", "--section", "SCOPE", "--bid", "city", by="Ana")[1] == "Accepted 2 rows.\n"


def test_the_exit_code_tells_blocked_from_bad_usage_on_the_way_to_sign_off(commands_on, ready):
    workbench = commands_on(ready)
    assert workbench("check", "--bid", "city", "--json")[0] == 1
    assert workbench("signoff", "--bid", "city", by="Lee")[0] == 1
    assert workbench("signoff", "--bid", "city", "--accept-gaps", by="Lee")[0] == 2
    code, out, _ = workbench("signoff", "--bid", "city", "--accept-gaps", "--note", "Lightly scored.", by="Lee")

    assert code == 0
    assert all(ready.row(ref).id in out for ref in ("T2", "T3"))
    code, report, _ = workbench("check", "--bid", "city", "--json")
    assert (code, report["outcome"]) == (0, "pass_with_accepted_risk")


def test_status_gives_the_documented_fields(reading):
    code, status, _ = reading("status", "--bid", "city", "--json")

    assert code == 0
    assert (status["requirements"], status["coverage"], status["readiness"]) == (7, 0, 0)
    assert status["statuses"] == {"gap": 1, "partial": 1, "needs_approval": 5, "compliant": 0}
    assert status["closing_date"] == str(in_days(30))
    assert [blocker["check"] for blocker in status["blockers"]] == ["knockout", "gap"]


def test_run_prints_only_json_when_asked_and_takes_a_date_in_words(firm, capsys):
    options = ["--as-of", f"{in_days(2):%d %B %Y}", "--json", "--workspace", str(firm.workspace.folder)]
    code = run(["run", str(firm.pack[0]), "--bid", "county", *options])
    out, progress = capsys.readouterr()

    assert (code, json.loads(out)["requirements"], json.loads(out)["days_left"]) == (0, 3, 28)
    assert "Reading tender.md" in progress


def test_facts_are_set_and_listed(workbench):
    assert workbench("facts", "set", "Go-live date", "1 June 2031", "--bid", "city", "--owner", "Ana")[0] == 0

    (fact,) = workbench("facts", "--bid", "city", "--json")[1]

    assert (fact["key"], fact["value"], fact["owner"]) == ("go-live-date", "1 June 2031", "Ana")


def test_sql_gives_a_list_of_row_objects(reading):
    rows = reading("sql", "SELECT id, expiry FROM evidence WHERE id = 'cyber'", "--json")[1]
    assert rows == [{"id": "cyber", "expiry": str(in_days(300))}]


def test_a_choice_is_taken_as_a_table_prints_it_and_a_group_with_no_verb_lists(reading):
    table = reading("rows", "--bid", "city", "--kind", "Knock-out", "--status", "needs approval")[1]
    assert table.splitlines()[1].split("  ")[:4] == ["R1", "1.1", "Knock-out", "Needs approval"]
    assert reading("evidence", "--json") == reading("evidence", "list", "--json")


def test_rows_are_assigned_by_filter(workbench):
    assigned = workbench("assign", "--section", "scope", "--to", "Ana", "--bid", "city", by="Lee")
    assert assigned[:2] == (0, "Assigned 2 rows to Ana.\n")


def test_nobody_joins_without_a_signature(workbench, firm):
    assert workbench("people", "add", "Max", "--role", "bid_lead", "--passphrase-stdin")[0] == 2
    both = f"{PASSPHRASE}\nanother passphrase"
    assert workbench("people", "add", "Max", "--role", "legal", by="Sam", typed=both)[0] == 2
    assert firm.workspace.people.roster().find("Max") is None

    assert workbench("people", "add", "Max", "--role", "legal", "commercial", by="Lee", typed=both)[0] == 0

    assert firm.workspace.people.unlock("Max", "another passphrase").name == "Max"


@pytest.mark.parametrize(
    ("words", "named"),
    [
        (["status", "--bid", "nowhere"], "nowhere"),
        (["status"], "--bid"),
        (["status", "--bid", "city", "--as-of", "01/02/2031"], "two ways"),
        (["run", "missing.pdf", "--bid", "city"], "missing.pdf"),
        (["quick", "extract", "missing.pdf"], "missing.pdf"),
        (["sql", "SELECT nothing FROM facts"], "nothing"),
        (["accept", "R1", "--bid", "city", "--by", "Ana"], "--passphrase-stdin"),
        (["accept", "R99", "--bid", "city", "--by", "Ana", "--passphrase-stdin"], "R99"),
        (["facts", "set", "Team size"], "VALUE"),
        (["rows", "--bid", "city", "--kind", "nock"], "knockout"),
        (["reviews", "open", "--bid", "city"], "pink, red, gold"),
        (["report", "--bid", "city", "--out", "status.pdf"], ".html"),
        (["meeting", "show", "--bid", "city", "--out", __file__], "there already"),
        (["report", "--bid", "city", "--out", f"{__file__}/status.html"], "Cannot write"),
        (["assign", "--to", "Sam", "--bid", "city", "--by", "Lee"], "--section"),
        (["correct", "dismiss", "--words", " ", "--bid", "city", "--by", "Lee"], "--section"),
        (["correct", "dismiss", "--words", "zeppelin", "--bid", "city", "--by", "Lee"], "No row matches"),
    ],
)
def test_bad_input_exits_2_with_a_line_or_two_that_name_it(reading, words, named):
    code, out, err = reading(*words)

    assert (code, out) == (2, "")
    assert named in err
    assert len(err.splitlines()) <= 2


def test_a_wrong_passphrase_signs_nothing(workbench, firm):
    code, _, err = workbench("evidence", "approve", "cyber", by="Sam", typed="a wrong guess")

    assert (code, err) == (2, "That is not Sam's passphrase.\n")
    assert firm.workspace.evidence.waiting_for("Sam")[0].id == "cyber"


def test_control_codes_in_users_text_do_not_reach_the_terminal(workbench):
    out = workbench("facts", "set", "Title", "\x1b]0;owned\x07")[1]
    assert "owned" in out
    assert out.strip().isprintable()


def test_quick_extract_and_match_need_no_workspace(workbench, firm):
    found = workbench("quick", "extract", firm.pack[0], "--json")[1]
    assert [row["ref"] for row in found["requirements"]] == ["1.1", "2.1", "2.2"]
    assert found["closing_date"] == str(firm.closing)

    asked, held = firm.folder / "asked.csv", firm.folder / "held.csv"
    asked.write_text("id,text\na,Backups must be encrypted.\nb,Bricks must be laid in English bond.\n")
    held.write_text("id,title,text\nx,Leave,Staff book leave online.\ny,Backups,We encrypt all backups.\n")
    first, second = workbench("quick", "match", asked, held, "--json")[1]

    assert (first["status"], first["candidates"][0]["evidence_id"]) == ("needs_approval", "y")
    assert (second["status"], len(second["candidates"])) == ("gap", 2)


@pytest.mark.parametrize(
    ("damage", "code", "said"),
    [
        ("DROP TABLE passages", 2, "Restore the workspace"),
        ("UPDATE evidence SET categories = ['nobody']", 2, "Restore the workspace"),
        (
            "INSERT INTO decisions SELECT * REPLACE ('sign_build' AS action, [] AS items) FROM decisions",
            1,
            "not verify",
        ),
    ],
)
def test_a_damaged_workspace_gets_a_plain_message(ready, capsys, damage, code, said):
    ready.tamper(damage)

    assert run(["status", "--bid", "city", "--workspace", str(ready.workspace.folder)]) == code
    assert said in capsys.readouterr().err


def test_text_that_is_not_utf8_is_refused(capsys):
    assert run(["facts", "set", "Price", "\udca3" + "5"]) == 2
    assert "UTF-8" in capsys.readouterr().err
