from datetime import date

import pytest

from workbench.store.statements import ANYTHING, LOG, THE_DAY, Write, reads_of, write_of
from workbench.store.store import Store


@pytest.fixture
def store(tmp_path):
    store = Store(tmp_path)
    store.create()
    return store


def test_a_write_outdates_what_reads_its_table_through_any_view():
    register = reads_of("FROM register")

    assert register.outdated_by(write_of("UPDATE passages SET text = ''"))
    assert register.outdated_by(THE_DAY)
    assert not register.outdated_by(write_of("DELETE FROM agent_runs"))
    assert write_of("DELETE FROM agent_runs; DELETE FROM passages") == write_of("DROP TABLE passages") == ANYTHING


def test_a_decision_outdates_only_what_reads_its_kind():
    library = reads_of("FROM library")

    assert library.outdated_by(Write(LOG, {"accept_rows", "retire_evidence"}))
    assert not library.outdated_by(Write(LOG, {"accept_rows"}))
    assert library.outdated_by(write_of("UPDATE decisions SET note = ''"))


@pytest.mark.parametrize(
    "sql",
    [
        "FROM decisions",
        "FROM library, decided",
        "FROM decided WHERE action = 'submit' OR bid = 'city'",
        "FROM decided WHERE action = $action",
        "FROM decided WHERE action NOT IN ('submit')",
    ],
)
def test_a_statement_that_does_not_plainly_list_its_decisions_reads_them_all(sql):
    assert reads_of(sql).given({}).outdated_by(Write(LOG, {"accept_rows"}))


def test_a_remembered_result_follows_own_writes_undone_writes_and_those_of_others(store):
    def colour():
        with store.reading() as db:
            return db.setting("colour")

    seen = [colour()]
    with store.writing() as db:
        db.put_setting("colour", "red")
    seen.append(colour())
    with store.trial() as db:
        db.put_setting("colour", "blue")
        seen.append(db.setting("colour"))
    seen.append(colour())
    with Store(store.folder).writing() as db:
        db.put_setting("colour", "green")

    assert [*seen, colour()] == ["", "red", "blue", "red", "green"]


def test_a_remembered_result_follows_the_day_and_is_the_callers_own(store):
    def days(as_of):
        with store.reading(as_of) as db:
            return db.execute("SELECT [getvariable('as_of')] AS days")[0]["days"]

    days(date(2030, 1, 1)).clear()

    assert [days(date(2030, 1, 1)), days(None)] == [[date(2030, 1, 1)], [None]]
