import shutil
import threading
import weakref
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import duckdb
import pytest

from workbench.errors import BadInput
from workbench.store import journal
from workbench.store.store import DATABASE, Store


class Asker:
    """Counts how often a remembered question is really asked."""

    def __init__(self, store, question):
        self.store, self.question, self.times = store, question, 0

    def __call__(self):
        return self.store.remember(id(self), self._ask)

    def _ask(self):
        self.times += 1
        with self.store.reading() as db:
            return self.question(db)


@pytest.fixture
def store(tmp_path):
    store = Store(tmp_path)
    store.create()
    comment(store, "city")
    return store


def comment(store, bid):
    row = {"number": 1, "bid": bid, "subject": "", "author": "Ana", "text": "", "asked": [], "written_at": "2030-01-01"}
    with store.writing() as db:
        db.insert("comments", [row])


def comments(store, sql="FROM comments WHERE bid = $bid OR bid IS NULL", **values):
    return Asker(store, lambda db: len(db.execute(sql, **(values or {"bid": "city"}))))


@pytest.mark.parametrize("elsewhere", [False, True], ids=["in this process", "in another"])
def test_a_result_outlasts_writes_to_other_bids_and_tables_but_not_to_its_own_or_the_firms(store, elsewhere):
    writer = Store(store.folder) if elsewhere else store
    own, others = comments(store), comments(store, "FROM comments WHERE bid <> $own", own="city")
    assert (own(), others()) == (1, 0)

    comment(writer, "county")
    with writer.writing() as db:
        db.put_setting("colour", "red")
    assert (own(), own.times, others()) == (1, 1, 1)

    comment(writer, "city")
    assert own() == 2
    comment(writer, None)
    assert own() == 3


def test_a_result_rests_on_the_remembered_results_that_it_used(store):
    inner = comments(store)
    inner()

    def outer():
        return store.remember("outer", lambda: 10 * inner())

    assert outer() == 10
    comment(store, "city")
    assert outer() == 20


def test_an_edit_by_hand_outdates_everything_even_once_another_process_has_written_over_it(store):
    asked = comments(store)
    asked()
    with duckdb.connect(store.folder / DATABASE) as db:
        db.execute("DELETE FROM comments")
    comment(Store(store.folder), "county")

    assert asked() == 0


@pytest.mark.parametrize("before", ["another's write", "a crash", "losing the journal"])
def test_an_edit_by_hand_is_noticed_at_the_next_asking_whatever_came_before(store, before):
    asked = comments(store)
    asked()
    if before == "another's write":
        comment(Store(store.folder), "county")
    else:
        (store.folder / "journal").write_text("heading\n[]\n")
        if before == "losing the journal":
            (store.folder / "journal").unlink()
        assert (asked(), asked()) == (1, 1)
    with duckdb.connect(store.folder / DATABASE) as db:
        db.execute("DELETE FROM comments")

    assert asked() == 0


def test_an_edit_by_hand_is_noticed_while_it_is_still_in_the_write_ahead_log(store):
    asked = comments(store)
    asked()
    with duckdb.connect(store.folder / DATABASE) as db:
        db.execute("PRAGMA disable_checkpoint_on_shutdown; DELETE FROM comments")

    assert asked() == 0


def test_an_earlier_copy_of_the_folder_is_noticed_even_once_its_journal_is_as_long_again(store, tmp_path_factory):
    asked, copy = comments(store), tmp_path_factory.mktemp("copy")
    shutil.copytree(store.folder, copy, dirs_exist_ok=True)
    comment(store, "city")
    assert asked() == 2
    shutil.copytree(copy, store.folder, dirs_exist_ok=True)
    comment(Store(store.folder), "port")
    comment(Store(store.folder), "port")

    assert asked() == 1


def test_a_refused_write_outdates_nothing_and_leaves_nothing_behind(store):
    asked = comments(store)
    asked()
    with suppress(BadInput), store.writing() as db:
        db.delete("comments", bid="city")
        assert db.select("comments", bid="city") == []
        raise BadInput("No.")

    assert (asked(), asked.times) == (1, 1)
    with store.reading() as db:
        assert len(db.select("comments", bid="city")) == 1


@pytest.mark.parametrize("mishap", ["full", "lost", "cut short"])
def test_no_write_is_missed_whatever_becomes_of_the_journal(store, monkeypatch, mishap):
    asked, path = comments(store), store.folder / "journal"
    asked()
    if mishap == "full":
        monkeypatch.setattr(journal, "MOST_BYTES", 0)
    elif mishap == "lost":
        path.unlink()
    else:
        path.write_text(path.read_text() + '[["comm')
    comment(Store(store.folder), "city")

    assert asked() == 2


def test_a_table_kept_beside_the_database_counts_as_read(store):
    asked = comments(store)
    asked()
    (store.folder / "standards.csv").write_text("name\n")
    asked()

    assert asked.times == 2


def test_a_table_that_is_gone_as_it_is_looked_at_stops_nothing(store):
    (store.folder / "standards.csv").symlink_to(store.folder / "elsewhere")

    assert comments(store)() == 1


def test_results_are_let_go_once_everything_is_out_of_date(store):
    kept = weakref.ref(store.remember("yesterday's", set))
    assert kept() is not None
    (store.folder / "standards.csv").write_text("name\n")
    store.remember("today's", set)

    assert kept() is None


def test_people_who_ask_at_once_share_one_working_out(store):
    together = threading.Barrier(4)
    asked = comments(store)

    with ThreadPoolExecutor(4) as pool:
        answers = list(pool.map(lambda _: (together.wait(), asked())[1], range(4)))

    assert (answers, asked.times) == ([1] * 4, 1)


def test_a_shared_result_is_read_once_and_follows_writes_within_a_transaction(store):
    def shared(db):
        return db.shared("comments", lambda: db.select("comments", bid="city"))

    asked = Asker(store, lambda db: len(shared(db)))
    with store.trial() as db:
        assert shared(db) is shared(db)
        db.delete("comments", bid="city")
        assert shared(db) == []
    with store.reading() as db:
        shared(db)

    assert asked() == 1
    comment(store, "city")
    assert asked() == 2
