"""Sharing out what is left to do, and telling who is overloaded."""

from workbench.checks.workload import Work, loads
from workbench.decisions.roster import Person, Roster


def roster(**roles):
    return Roster(people={name: Person(name=name, roles=(role,), key=name) for name, role in roles.items()})


def by_person(bids, people):
    return {load.person: load for load in loads(bids, people)}


def test_a_roles_work_is_shared_among_its_holders_and_assigned_work_is_not():
    work = [Work(role="delivery", rows=8), Work(role="delivery", assignee="Ana", rows=4, sections=1)]

    found = by_person([("city", 30, work)], roster(Ana="delivery", Dev="delivery", Sam="security"))

    assert {name: (load.rows, load.sections, load.hours) for name, load in found.items()} == {
        "Ana": (8, 1, 5),
        "Dev": (4, 0, 1),
    }


def test_two_bids_that_each_fit_overload_someone_when_they_close_together():
    work, people = [Work(role="delivery", rows=80)], roster(Ana="delivery")

    apart = by_person([("late", 60, work), ("soon", 6, work)], people)["Ana"]
    together = by_person([("late", 6, work), ("soon", 5, work)], people)["Ana"]

    assert (apart.hours_a_day, apart.tightest, apart.overloaded) == (4, "soon", False)
    assert (together.hours_a_day, together.tightest, together.overloaded) == (8, "late", True)


def test_a_bid_with_no_date_ahead_counts_as_work_and_sets_no_pace():
    work = [Work(role="delivery", rows=400)]

    (load,) = loads([("closed", -3, work), ("undated", None, work)], roster(Ana="delivery"))

    assert (load.rows, load.hours_a_day, load.overloaded) == (800, 0, False)


def test_a_record_that_two_bids_wait_for_is_one_decision_and_falls_to_the_lead_if_nobody_holds_the_role():
    work = [Work(role="security", records=("cyber",))]

    (load,) = loads([("one", 9, work), ("other", 9, work)], roster(Lee="bid_lead"))

    assert (load.person, load.decisions, load.bids) == ("Lee", 1, ("one", "other"))
