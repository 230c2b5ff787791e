"""Two estimates of a package, and what comes of setting them against each other."""

from decimal import Decimal

import pytest

from tests.priced import estimated, package, past, task
from workbench.commercial.estimating.methods import (
    Method,
    SubEstimate,
    estimate_package,
    estimator_context,
    validated,
)
from workbench.commercial.estimating.reconciling import Settlement, Standing, by_role
from workbench.commercial.estimating.sheet import read_packages
from workbench.errors import BadInput

MIGRATION = {"kind": "Migration of data", "size": 20, "unit": "Table"}


def test_estimates_within_the_threshold_are_averaged_and_keep_their_range():
    estimate = estimated(package(task(30, 39, 60), **MIGRATION), [past(20), past(23), past(90, kind="training")])

    assert (estimate.bottom_up.days, estimate.check.days, estimate.standing) == (41, 43, Standing.AGREE)
    assert (estimate.low, estimate.days, estimate.high) == (30, 42, 60)
    assert estimate.drivers[0].days == 19


def test_a_disagreement_counts_the_higher_estimate_and_says_why():
    estimate = estimated(package(task(45, 50, 55), **MIGRATION), [past(34), past(36)])

    assert (estimate.standing, estimate.apart, estimate.days) == (Standing.DISAGREE, 40, 70)
    assert "reach only 55 days" in estimate.explanation[1]
    assert "All 2 past deals took more" in " ".join(estimate.explanation)


def test_a_settlement_lapses_when_either_estimate_changes():
    one, history = package(task(50), **MIGRATION), [past(35)]
    settled = [Settlement(version=estimated(one, history).version, days=66, person="Ana", reason="Dirty data.")]

    assert estimated(one, history, settlements=settled).days == 66
    assert estimated(package(task(50), name="Renamed", **MIGRATION), history, settlements=settled).days == 66
    for changed in (
        estimated(package(task(51), **MIGRATION), history, settlements=settled),
        estimated(one, [past(35), past(37)], settlements=settled),
    ):
        assert (changed.standing, changed.lapsed) == (Standing.DISAGREE, settled[0])


@pytest.mark.parametrize(
    ("history", "why"),
    [([], "No past deal"), ([past(30, unit="records")], "sized in records"), ([past(3, size=1)], "over 10 times")],
)
def test_with_no_usable_history_a_person_is_asked(history, why):
    one = package(task(50), **MIGRATION)
    second = SubEstimate(method=Method.SECOND_OPINION, low=90, days=90, high=90, how="I did one.", person="Sam")

    estimate = estimated(one, history)
    assert (estimate.standing, estimate.check) == (Standing.NEEDS_SECOND, None)
    assert why in estimate.explanation[0]
    assert estimated(one, history, second=second).standing is Standing.DISAGREE


def test_what_was_only_bid_counts_when_nothing_like_it_was_delivered():
    one, bid = package(task(50), **MIGRATION), past(10, delivered=False)

    assert estimated(one, [bid, past(25)]).check.days == 50
    assert "was bid at 10 days" in estimated(one, [bid]).check.analogues[0].why


def test_an_analogy_that_its_deals_do_not_support_is_refused():
    context = estimator_context(package(task(50), **MIGRATION), [past(25)])
    returned = estimate_package(context)
    invented = returned.model_copy(update={"analogy": returned.analogy.model_copy(update={"days": Decimal(80)})})

    assert validated(context, returned) == returned
    with pytest.raises(BadInput, match="does not follow"):
        validated(context, invented)


def test_days_by_role_add_up_to_the_reconciled_days():
    one = package(task(1, role="A"), task(1, role="B"), task(1, role="C"), task(4, role="a"))

    for tenths in range(1, 200):
        efforts = by_role(one, Decimal(tenths) / 10)
        assert sum(effort.days for effort in efforts) * 10 == tenths
    assert [effort.role for effort in efforts] == ["A", "B", "C"]


def test_a_sheet_reads_the_same_however_it_was_saved():
    clean = "Package,Size,Task,Role,Low,Likely,High\nPermits,1200,Build,Developer,1.5,2,3\nPermits,,Test,Tester,1,1,1\n"
    other = (
        "Our estimate\n\nWORK PACKAGE;Volume;Activity;Resource;Best case;Most likely;Worst case\n"
        "Permits;1200;Bu\x07ild;Developer;1,5;2;3\n\n;;Test;Tester;;1;\nTotal;;;;;3;\n"
    )

    assert read_packages("a.csv", other.encode())[0] == read_packages("b.csv", clean.encode())[0]
    with pytest.raises(BadInput, match="Row 2: the days must rise"):
        read_packages("c.csv", clean.replace("1.5", "9").encode())
