import io
import json
from datetime import timedelta

import pytest

from tests.small_firm import PASSPHRASE
from workbench import clock
from workbench.cli.main import run
from workbench.decisions.log import Signer
from workbench.errors import BadInput, ChangedMeanwhile, NotAllowed


def test_an_invitation_works_once_and_its_holder_chooses_the_passphrase(firm):
    people = firm.workspace.people
    secret = people.invite("Zoë", ["Legal reviewer"], by=firm.lee)
    with pytest.raises(NotAllowed, match="not used their invitation"):
        people.unlock("Zoë", PASSPHRASE)
    with pytest.raises(BadInput, match="at least 8"):
        people.join(secret, "short")

    people.join(secret, "her own words")

    assert people.unlock("zoe\u0308", "her own words").name == "Zoë"
    with pytest.raises(NotAllowed, match="not valid"):
        people.join(secret, "someone else's words")


def test_an_invitation_runs_out(firm, monkeypatch):
    secret, later = firm.workspace.people.invite("Zoe", ["legal"], by=firm.lee), clock.now() + timedelta(days=8)
    monkeypatch.setattr(clock, "now", lambda: later)

    with pytest.raises(NotAllowed, match="ran out"):
        firm.workspace.people.join(secret, PASSPHRASE)


def test_inviting_a_namesake_does_not_end_anyones_key(firm):
    with pytest.raises(BadInput, match="Sam is on the roster already"):
        firm.workspace.people.invite("sam", ["legal"], by=firm.lee)


def test_only_a_leader_changes_the_roster_and_one_always_remains(firm):
    people = firm.workspace.people
    for change in (
        lambda: people.invite("Eve", ["manager"], by=firm.sam),
        lambda: people.add("Eve", ["manager"], PASSPHRASE),
        lambda: people.set_roles("Sam", ["bid_lead"], by=firm.sam),
        lambda: people.replace_passphrase("Lee", by=firm.sam),
        lambda: people.remove("Ana", by=firm.sam),
        lambda: people.allow_self_approval(True, by=firm.sam, note="It is quicker."),
        lambda: people.remove("Lee", by=firm.lee),
        lambda: people.set_roles("Lee", ["legal"], by=firm.lee),
    ):
        with pytest.raises(NotAllowed):
            change()

    assert people.chain().length == 3


def test_a_manager_cannot_promote_themselves_or_overwrite_roles_unawares(firm):
    people = firm.workspace.people
    people.set_roles("Sam", ["manager"], by=firm.lee)

    with pytest.raises(NotAllowed, match="Ask Lee"):
        people.set_roles("Sam", ["manager", "bid_lead"], by=firm.sam)
    with pytest.raises(ChangedMeanwhile, match="now manager"):
        people.set_roles("Sam", ["legal"], by=firm.lee, seen=["security"])


@pytest.mark.parametrize("change", ["remove", "replace_passphrase"])
def test_an_ended_key_signs_nothing_more_and_what_it_signed_stays_valid(firm, change):
    firm.workspace.evidence.approve("cyber", by=firm.sam)
    getattr(firm.workspace.people, change)("Sam", by=firm.lee)

    with pytest.raises(NotAllowed, match="no longer on the roster"):
        firm.workspace.evidence.approve("encryption", by=firm.sam)
    with pytest.raises(NotAllowed):
        firm.workspace.people.unlock("Sam", PASSPHRASE)
    assert firm.workspace.verify().ok
    assert [record.id for record in firm.workspace.evidence.records() if record.state == "approved"] == ["cyber"]


def test_a_record_is_approved_by_its_own_role_or_by_the_bid_lead_with_a_reason(firm):
    library = firm.workspace.evidence
    with pytest.raises(NotAllowed, match="Only a security reviewer"):
        library.approve(["desk", "cyber"], by=firm.ana)
    with pytest.raises(NotAllowed, match="Ask Sam"):
        library.approve("cyber", by=firm.lee)
    with pytest.raises(NotAllowed):
        library.approve("cyber", by=Signer("Sam", firm.ana.key))
    assert all(record.state == "unapproved" for record in library.records())

    (entry,) = library.approve("cyber", by=firm.workspace.people.unlock("Lee", PASSPHRASE, standing_in="On leave"))

    assert (entry.role, entry.stands_in_for, entry.stand_in_reason) == ("bid_lead", "security", "On leave.")


def test_nobody_accepts_what_they_wrote_until_the_rule_is_changed_with_a_reason(firm):
    firm.bid.rows.answer("2.1", "We will send it on the first working day.", by=firm.ana)
    with pytest.raises(NotAllowed, match="their own work"):
        firm.bid.rows.accept("2.1", by=firm.ana)
    with pytest.raises(BadInput, match="Give a reason"):
        firm.workspace.people.allow_self_approval(True, by=firm.lee)

    firm.workspace.people.allow_self_approval(True, by=firm.lee, note="Everyone else is away.")
    (entry,) = firm.bid.rows.accept("2.1", by=firm.ana)

    assert (entry.action, entry.person) == ("accept_rows", "Ana")


def test_people_work_together_from_the_command_line(firm, monkeypatch, capsys):
    def call(*arguments, typed=(PASSPHRASE,), by=None):
        monkeypatch.setattr("sys.stdin", io.StringIO("\n".join(typed)))
        signing = ["--by", by, "--passphrase-stdin"] if by else []
        assert run([*arguments, *signing, "--json", "--workspace", str(firm.workspace.folder)]) == 0
        return json.loads(capsys.readouterr().out)

    secret = call("people", "lost-passphrase", "Sam", by="Lee")["invitation"]
    call("people", "join", secret, "--passphrase-stdin", typed=["a second passphrase"])
    call("people", "passphrase", by="Sam", typed=["a second passphrase", PASSPHRASE])
    call("assign", "2.1", "--to", "Sam", "--bid", "city", by="Ana")
    call("ask", "2.1", "Can you?", "--bid", "city", by="Lee")
    assert call("waiting", "Sam")[0]["title"] == "Lee asks: Can you?"
    call("comment", "2.1", "I can.", "--bid", "city", by="Sam")

    assert [said["text"] for said in call("comments", "2.1", "--bid", "city")] == ["Can you?", "I can."]
    assert [entry["action"] for entry in call("log", "--last", "3")] == ["invite", "join", "assign_rows"]
