"""What someone who holds the folder could do to the log and the stored contents, and that each is found."""

import re
import shutil
from datetime import date

import pytest

from tests.small_firm import PASSPHRASE
from workbench import clock
from workbench.cli.main import run
from workbench.decisions import chain, narration
from workbench.decisions.chain import Chain
from workbench.decisions.entries import AUTHORITY, Action, Entry, Item
from workbench.decisions.keys import Key
from workbench.decisions.narration import narrated
from workbench.errors import BadInput, Blocked
from workbench.workspace import Workspace


def insert(workspace, entry):
    with workspace._desk.store.writing() as db:
        db.insert("decisions", [entry.model_dump()])
        db.put_setting("log_head", entry.hash)


def approval(workspace, key, person, role):
    """A well-formed next entry that does not come through the API."""
    log = workspace.people.chain()
    entry = Entry(
        seq=log.length + 1,
        previous=log.head,
        signed_at=clock.now(),
        person=person,
        role=role,
        action=Action.APPROVE_EVIDENCE,
        items=(Item.about("cyber", "0" * 64),),
    )
    return entry.model_copy(update={"signature": key.sign(entry.envelope()) if key else ""})


@pytest.mark.parametrize(
    ("sql", "cause"),
    [
        ("UPDATE decisions SET note = 'edited' WHERE seq = 2", "does not match its signature"),
        ("UPDATE decisions SET signed_at = signed_at - INTERVAL 1 YEAR WHERE seq = 3", "does not match"),
        ("UPDATE decisions SET items = [NULL] WHERE seq = 3", "does not match"),
        ("UPDATE decisions SET seq = 5 - seq WHERE seq IN (2, 3)", "it was moved"),
        ("DELETE FROM decisions WHERE seq = 2", "removed or inserted"),
        ("DELETE FROM decisions WHERE seq = 3", "they were removed"),
        ("DELETE FROM decisions", "they were removed"),
        ("INSERT INTO decisions FROM decisions WHERE seq = 3", "removed or inserted"),
    ],
    ids=["edited", "back-dated", "emptied", "reordered", "removed", "tail cut", "all removed", "repeated"],
)
def test_a_changed_log_does_not_verify_and_nothing_more_can_be_signed(firm, sql, cause):
    assert firm.workspace.people.log_fault() is None
    firm.tamper(sql)

    result = firm.workspace.verify()

    assert (result.ok, result.verdict) == (False, "altered")
    assert cause in result.problems[0].message
    with pytest.raises(Blocked, match="does not verify"):
        firm.workspace.evidence.approve("cyber", by=firm.sam)


def test_an_inserted_decision_is_unsigned_forged_or_from_the_wrong_role(firm):
    log = firm.workspace.people.chain()

    def verdict(*signer):
        return log.extended([approval(firm.workspace, *signer)]).fault.verdict

    assert verdict(None, "Sam", "security") == "unsigned"
    assert verdict(Key(), "Sam", "security") == "altered"
    assert verdict(Key(), "Eve", "security") == "unknown signer"
    assert verdict(firm.ana.key, "Ana", "security") == "unknown signer"
    assert verdict(firm.ana.key, "Ana", "analyst") == "unknown signer"

    insert(firm.workspace, approval(firm.workspace, None, "Sam", "security"))
    assert run(["verify", "--workspace", str(firm.workspace.folder)]) == 1
    assert "altered" in [finding.check for finding in firm.bid.check().blockers]


def test_an_entry_signed_with_a_leavers_key_does_not_verify(firm):
    firm.workspace.people.remove("Sam", by=firm.lee)
    insert(firm.workspace, approval(firm.workspace, firm.sam.key, "Sam", "security"))

    assert firm.workspace.verify().verdict == "unknown signer"


def another_workspace(folder):
    people = Workspace(folder).people
    lee = people.add("Lee", ["bid_lead"], PASSPHRASE)
    for name in ("Sam", "Ana", "Eve"):
        people.add(name, ["security"], PASSPHRASE, by=lee)
    return Workspace(folder)


def test_a_decision_replayed_from_another_workspace_does_not_verify(firm, tmp_path):
    insert(firm.workspace, another_workspace(tmp_path / "other").people.decisions()[3])

    assert "copied from another workspace" in firm.workspace.verify().problems[0].message


def test_only_a_receipt_exposes_a_log_that_was_rolled_back_rewritten_or_replaced(firm, tmp_path):
    shutil.copytree(firm.workspace.folder, tmp_path / "older")
    firm.workspace.evidence.reject("cyber", by=firm.sam, note="It is a draft.")
    receipt = firm.workspace.verify().receipt
    firm.workspace.evidence.approve("desk", by=firm.ana)
    older = Workspace(tmp_path / "older")

    assert firm.workspace.verify(f" {receipt.upper()[:40]}\n{receipt[40:]}").ok
    assert older.verify().ok
    assert "it was cut" in older.verify(receipt).problems[0].message
    older.evidence.approve("cyber", by=firm.sam)
    assert "written again" in older.verify(receipt).problems[0].message
    assert "another workspace" in another_workspace(tmp_path / "other").verify(receipt).problems[0].message
    with pytest.raises(BadInput, match="not a receipt"):
        older.verify(receipt[:-1])


def test_each_altered_record_or_file_is_named_by_verify_and_stops_sign_off(ready):
    (ready.workspace.folder / "files" / ready.workspace.evidence.record("encryption").file_hash).write_text("Other")
    ready.tamper("UPDATE evidence SET expiry = '2099-01-01' WHERE id = 'cyber'")
    ready.tamper("UPDATE passages SET text = replace(text, 'team of 6', 'team of 60')")
    ready.tamper("DELETE FROM evidence WHERE id = 'uptime'")

    problems = " ".join(problem.message for problem in ready.workspace.verify().problems)

    for fault in ("'cyber' was altered", "'desk' was altered", "'uptime' was removed", "encryption.md is missing"):
        assert fault in problems
    with pytest.raises(Blocked) as refusal:
        ready.sign()
    for fault in ("(cyber) was altered", "(desk) was altered", "(encryption) is missing or altered"):
        assert fault in str(refusal.value)


def test_a_row_or_an_answer_that_is_altered_or_removed_does_not_verify_and_stops_sign_off(ready):
    ready.bid.rows.answer("2.1", "We will send it monthly.", by=ready.sam)
    ready.tamper("UPDATE answers SET text = replace(text, 'monthly', 'yearly')")
    ready.tamper("UPDATE requirements SET lead_in = 'Optionally' WHERE ref = 'T1'")
    ready.tamper("UPDATE requirements SET kind = 'duty' WHERE ref = '1.1'")
    ready.tamper("DELETE FROM requirements WHERE ref = 'T3'")

    assert ready.workspace.verify().verdict == "altered"
    with pytest.raises(Blocked) as refusal:
        ready.bid.signing.sign(by=ready.lee)
    for fault in (r"- R\d+ of 'city' was altered", r"answer to R\d+ .* altered", "removed .* foil", "in kind.* Cyber"):
        assert re.search(fault, str(refusal.value))


def test_each_signature_is_checked_once_in_a_process(firm, monkeypatch):
    firm.workspace.people.roster()
    checked, signed_by = [], chain.signed_by
    monkeypatch.setattr(chain, "signed_by", lambda *arguments: checked.append(1) or signed_by(*arguments))

    Workspace(firm.workspace.folder).evidence.name_firm("Another name")
    firm.workspace.people.roster()
    assert not checked
    assert Chain().extended(firm.workspace.people.decisions()).length == len(checked) == 3


@pytest.mark.parametrize(
    ("action", "item", "words"),
    [
        (Action.MOVE_DATE, Item.about("closing", date=date(2031, 3, 4)), "Moved the closing date to 4 Mar 2031"),
        (Action.CHANGE_FACT, Item.about("team-size"), "Changed the fact “Team size”"),
        (Action.DECIDE_CLAUSE, Item.about("K-1", title="Fines", outcome="vetoed"), "Decided “Fines” in the contract"),
    ],
)
def test_a_decision_is_told_with_names_and_not_keys(action, item, words):
    entry = Entry(seq=1, previous="", signed_at=clock.now(), person="Lee", role="bid_lead", action=action, items=[item])

    assert narrated(entry).startswith(words)


def test_every_action_has_its_roles_and_its_words():
    assert set(Action) == AUTHORITY.keys() == narration._WORDS.keys()


def test_the_log_reads_in_plain_words(ready):
    lines = [narrated(entry) for entry in ready.workspace.people.decisions()]

    assert lines[2:4] == ["Added Ana as analyst, delivery reviewer", "Approved 2 records: cyber, encryption"]
