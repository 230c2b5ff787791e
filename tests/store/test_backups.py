import shutil
import zipfile

import pytest

from tests.small_firm import PASSPHRASE
from workbench.cli.main import run
from workbench.errors import BadInput, Blocked
from workbench.store.store import DATABASE
from workbench.workspace import Workspace


def claims(workspace):
    return {record.id: record.claim for record in workspace.evidence.records()}


def test_a_backup_goes_back_under_an_open_workspace_and_into_a_new_one(firm, tmp_path):
    backup, before = tmp_path / "kept" / "monday.zip", claims(firm.workspace)
    assert run(["backup", str(backup), "--workspace", str(firm.workspace.folder)]) == 0
    firm.change_record("desk", claim="The help desk has closed.")
    after = claims(firm.workspace)

    aside = Workspace(firm.workspace.folder).restore(backup)
    assert run(["restore", str(backup), "--workspace", str(tmp_path / "new")]) == 0

    assert claims(firm.workspace) == claims(Workspace(tmp_path / "new")) == before != after
    assert claims(Workspace(aside)) == after
    assert Workspace(tmp_path / "new").people.unlock("Sam", PASSPHRASE).name == "Sam"
    with pytest.raises(BadInput, match="there already"):
        firm.workspace.back_up(backup)


def test_a_backup_that_was_unzipped_and_zipped_again_is_taken(firm, tmp_path):
    (firm.workspace.explore.notebooks() / "my own.py").write_text("# mine")
    firm.workspace.back_up(tmp_path / "monday.zip")
    shutil.unpack_archive(tmp_path / "monday.zip", tmp_path / "monday")
    again = shutil.make_archive(tmp_path / "again", "zip", tmp_path, "monday")

    Workspace(tmp_path / "new").restore(again)

    assert claims(Workspace(tmp_path / "new")) == claims(firm.workspace)
    assert (tmp_path / "new" / "notebooks" / "my own.py").read_text() == "# mine"


def test_a_damaged_or_altered_backup_changes_nothing(firm, tmp_path):
    good, cut, other, forged = (tmp_path / f"{name}.zip" for name in ("good", "cut", "other", "forged"))
    firm.workspace.back_up(good)
    cut.write_bytes(good.read_bytes()[:-200])
    with zipfile.ZipFile(other, "w") as archive:
        archive.writestr("../notes.csv", "not a workspace")
    firm.tamper("UPDATE decisions SET note = 'edited' WHERE seq = 1")
    firm.workspace.back_up(forged)
    target = Workspace(tmp_path / "target")

    for backup, error, message in (
        (cut, BadInput, "damaged"),
        (other, BadInput, "not a backup"),
        (forged, Blocked, ""),
    ):
        with pytest.raises(error, match=f"{backup.name}.*{message}"):
            target.restore(backup)

    assert not (target.folder / DATABASE).exists()


def test_a_backup_of_another_workspace_or_without_its_keys_is_refused(firm, tmp_path):
    whole, keyless = tmp_path / "whole.zip", tmp_path / "keyless.zip"
    firm.workspace.back_up(whole)
    with zipfile.ZipFile(whole) as source, zipfile.ZipFile(keyless, "w") as copy:
        for name in (name for name in source.namelist() if not name.startswith("keys/")):
            copy.writestr(name, source.read(name))
    other = Workspace(tmp_path / "other")
    other.people.add("Noor", ["bid_lead"], PASSPHRASE)

    with pytest.raises(BadInput, match="another workspace"):
        other.restore(whole)
    with pytest.raises(BadInput, match="nobody could sign"):
        Workspace(tmp_path / "new").restore(keyless)

    assert list(other.people.roster().people) == ["Noor"]
