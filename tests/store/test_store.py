import multiprocessing
import random
import shutil
import threading
import time

import duckdb
import pytest

from tests.store.counting import count_up
from workbench.errors import WorkspaceUnusable
from workbench.store import migrate
from workbench.store.store import DATABASE, Store


@pytest.fixture
def store(tmp_path):
    store = Store(tmp_path / "it's a workspace")
    store.create()
    return store


def counts(store):
    with store.reading() as db:
        return int(db.setting("first") or 0), int(db.setting("second") or 0)


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file() and path.parent.name != "locks"}


def test_processes_and_threads_writing_at_once_lose_nothing(store):
    workers = [multiprocessing.get_context("spawn").Process(target=count_up, args=(store.folder, 10)) for _ in range(2)]
    workers += [threading.Thread(target=count_up, args=(store.folder, 10)) for _ in range(2)]
    for worker in workers:
        worker.start()
    for worker in workers:
        worker.join()

    assert counts(store) == (40, 40)


def test_a_killed_writer_leaves_every_acknowledged_write_and_no_half_of_one(store):
    spawn, moments = multiprocessing.get_context("spawn"), random.Random(7)
    for _ in range(3):
        acknowledged = spawn.RawValue("i", 0)
        writer = spawn.Process(target=count_up, args=(store.folder, 10**6, acknowledged))
        writer.start()
        while not acknowledged.value and writer.is_alive():
            time.sleep(0.01)
        time.sleep(moments.uniform(0, 0.1))
        writer.kill()
        writer.join()

        first, second = counts(store)
        assert first == second >= acknowledged.value > 0


def test_an_error_undoes_the_whole_transaction(store):
    def write_and_fail():
        with store.writing() as db:
            db.put_setting("first", "1")
            raise KeyError

    with pytest.raises(KeyError):
        write_and_fail()
    assert counts(store) == (0, 0)


def test_a_trial_keeps_nothing(store):
    with store.trial() as db:
        db.put_setting("first", "1")
        assert db.setting("first") == "1"
    assert counts(store) == (0, 0)


def test_a_workspace_from_a_newer_version_is_refused_untouched(store):
    with store.writing() as db:
        db.put_setting("format_version", "99")
    before = contents(store.folder)

    for already_open in (store, Store(store.folder)):
        with pytest.raises(WorkspaceUnusable, match="newer Bid Workbench"), already_open.writing():
            pass
    assert contents(store.folder) == before


def test_an_older_workspace_is_migrated_whole_or_not_at_all(store, tmp_path, monkeypatch):
    count_up(store.folder, 1)
    steps = shutil.copytree(migrate.MIGRATIONS, tmp_path / "migrations")
    step = steps / str(migrate.current_version() + 1)
    step.mkdir()
    monkeypatch.setattr(migrate, "MIGRATIONS", steps)

    (step / "step.sql").write_text("UPDATE settings SET value = '5' WHERE key = 'first'; SELECT error('half way')")
    with pytest.raises(WorkspaceUnusable, match="half way"):
        counts(Store(store.folder))
    (step / "step.sql").write_text("UPDATE settings SET value = '7' WHERE key = 'second'")

    assert counts(Store(store.folder)) == (1, 7)
    with store.reading() as db:
        assert db.setting("format_version") == step.name


def test_a_missing_workspace_is_named_and_not_made(tmp_path):
    with pytest.raises(WorkspaceUnusable, match=r"no workspace at .*nowhere"):
        counts(Store(tmp_path / "nowhere"))
    assert not (tmp_path / "nowhere").exists()


def test_a_damaged_database_is_named(tmp_path):
    (tmp_path / DATABASE).write_bytes(b"not a database" * 1000)
    with pytest.raises(WorkspaceUnusable, match=DATABASE):
        counts(Store(tmp_path))


def test_an_altered_file_is_noticed_and_mended_by_storing_it_again(store):
    digest = store.files.put(b"the original")
    (store.folder / "files" / digest).write_bytes(b"a forgery")
    with pytest.raises(WorkspaceUnusable, match="altered"):
        store.files.get(digest)

    store.files.put(b"the original")
    assert store.files.get(digest) == b"the original"


def test_kept_views_follow_every_write_whoever_makes_it(firm):
    mine, theirs = Store(firm.workspace.folder), Store(firm.workspace.folder)

    def rows(db):
        return len(db.select("register", bid="city"))

    with mine.trial() as db:
        assert rows(db) == 7
        db.delete("requirements", number=1)
        assert rows(db) == 6
    with mine.reading() as db:
        assert (rows(db), db.select("register", bid="another"), len(db.select("register"))) == (7, [], 7)

    with theirs.writing() as db:
        db.delete("requirements", number=1)
    with mine.reading() as db:
        assert rows(db) == 6

    with duckdb.connect(firm.workspace.folder / DATABASE) as outsider:
        outsider.execute("DELETE FROM requirements")
    with mine.reading() as db:
        assert rows(db) == 0


def test_a_full_disk_is_a_clear_error_and_the_workspace_works_again_once_there_is_room(store):
    resource = pytest.importorskip("resource")
    count_up(store.folder, 1)
    usual = resource.getrlimit(resource.RLIMIT_FSIZE)

    resource.setrlimit(resource.RLIMIT_FSIZE, (64, usual[1]))
    try:
        with pytest.raises(WorkspaceUnusable, match="disk is full"), store.writing() as db:
            db.put_setting("first", "7")
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, usual)

    with store.writing() as db:
        db.put_setting("second", "2")
    assert counts(store) == (1, 2)
