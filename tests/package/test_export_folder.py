"""An export is whole or not there, whenever it is stopped."""

import errno
import os
import shutil
from pathlib import Path

import pytest

from workbench.errors import BadInput
from workbench.exports.folder import hashes_in, write_folder

OLD = {"submission/DRAFT-a": b"old a", "submission/b": b"old b", "internal/c": b"old c"}
NEW = {"submission/a": b"new a", "submission/b": b"new b", "internal/c": b"new c"}


def held(folder):
    return {f"{p.parent.name}/{p.name}": p.read_bytes() for p in folder.glob("[si]*/*")}


def test_killed_before_any_rename_it_leaves_a_whole_submission_or_none_and_the_next_export_mends_it(
    tmp_path, monkeypatch
):
    out, moments, rename = tmp_path / "out", [], Path.rename
    write_folder(out, "a bid", OLD)

    def watched(source, target):
        moments.append(shutil.copytree(out, tmp_path / str(len(moments))))
        return rename(source, target)

    with monkeypatch.context() as patch:
        patch.setattr(Path, "rename", watched)
        write_folder(out, "a bid", NEW)

    assert len(moments) == 4
    for moment in moments:
        assert held(moment) == OLD or not (moment / "submission").exists()
        write_folder(moment, "a bid", NEW)
        assert held(moment) == NEW
        assert len(list(moment.iterdir())) == 3


@pytest.mark.parametrize(("step", "fails_at"), [("fsync", 2), ("rename", 1), ("rename", 4)])
@pytest.mark.parametrize("notes", [False, True])
def test_a_full_disk_leaves_the_last_export_and_peoples_own_files(tmp_path, monkeypatch, step, fails_at, notes):
    write_folder(tmp_path, "a bid", OLD)
    if notes:
        (tmp_path / "submission" / "notes").write_bytes(b"mine")
    before, calls, real = hashes_in(tmp_path), [], getattr(os, step)

    def failing(*arguments):
        calls.append(arguments)
        if len(calls) == fails_at:
            raise OSError(errno.ENOSPC, "No space left on device")
        return real(*arguments)

    monkeypatch.setattr(os, step, failing)
    with pytest.raises(BadInput, match="No space left"):
        write_folder(tmp_path, "a bid", NEW)

    assert hashes_in(tmp_path) == before
    write_folder(tmp_path, "a bid", NEW)
    assert held(tmp_path) == NEW | ({"submission/notes": b"mine"} if notes else {})


def test_neither_an_edited_file_nor_another_bids_export_is_overwritten(tmp_path):
    write_folder(tmp_path, "a bid", OLD)
    with pytest.raises(BadInput, match="export of a bid"):
        write_folder(tmp_path, "another", NEW)
    (tmp_path / "internal" / "c").write_bytes(b"my own notes")
    with pytest.raises(BadInput, match="c is in the way"):
        write_folder(tmp_path, "a bid", NEW)
    assert held(tmp_path) == OLD | {"internal/c": b"my own notes"}
