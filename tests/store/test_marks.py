import pytest

from workbench.checks.marks import marks_of_bids
from workbench.store.store import Store

DAY = "2030-01-01"
WORK = {"number": 1, "revision": 1, "saved_at": DAY}
SIGNED = {"seq": 1, "signed_at": DAY, "items": []} | dict.fromkeys(
    ("previous", "person", "role", "note", "signature"), ""
)
FACT = {"revision": 1, "set_at": DAY} | dict.fromkeys(
    ("key", "version", "label", "kind", "value", "owner", "source", "note"), ""
)


@pytest.fixture(scope="module")
def store(tmp_path_factory):
    """Two bids, each with work of its own."""
    store = Store(tmp_path_factory.mktemp("marks"))
    store.create()
    with store.writing() as db:
        for number, bid in enumerate(("city", "county")):
            db.insert("bids", [{"name": bid, "number": number, "created_at": DAY, "title": ""}])
            db.insert("work_packages", [WORK | {"bid": bid}])
    return store


@pytest.mark.parametrize(
    ("table", "row"),
    [
        ("decisions", SIGNED | {"action": "remove_person"}),
        ("decisions", SIGNED | {"action": "confirm_form", "bid": "county"}),
        ("decisions", SIGNED | {"action": "move_date", "bid": "county"}),
        ("facts", FACT | {"bid": "county"}),
        ("prices", {"bid": "county", "revision": 1, "price": {}, "author": "", "priced_at": DAY}),
        ("matchings", {"bid": "city", "matching": {}}),
    ],
    ids=["a leaver", "a layout", "a rival's date", "a rival's fact", "a rival's term", "its matching"],
)
def test_a_bid_is_checked_again_after_a_change_to_what_its_checks_read(store, table, row):
    with store.trial() as db:
        before = marks_of_bids(db, "city")["city"]
        db.insert(table, [row])
        after = marks_of_bids(db, "city")["city"]

    assert (after.own, after.firm, after.others) != (before.own, before.firm, before.others)


def test_a_plan_is_due_again_once_another_bid_has_an_outcome(store):
    with store.trial() as db:
        before = db.query("plan_inputs", bid="city")
        db.insert("outcomes", [{"number": 1, "bid": "county", "deal": "", "author": "", "recorded_at": DAY}])

        assert db.query("plan_inputs", bid="city") != before


def test_a_lost_file_is_reported_with_no_write_since_and_a_damaged_bookmark_changes_nothing(ready):
    folder, before = ready.workspace.folder, ready.bid.check()
    ready.workspace.evidence.name_firm("Acme")
    ready.bid.check(), ready.bid.check()
    (bookmark,) = folder.glob("cache/log/*.json")
    bookmark.write_text("{")
    (folder / "files" / ready.workspace.evidence.record("cyber").file_hash).unlink()

    assert len(ready.bid.check().blockers) == len(before.blockers) + 1
