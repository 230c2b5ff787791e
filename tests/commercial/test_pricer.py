"""The price's arithmetic, its refusals, its derivation and its departures from policy."""

from datetime import date
from decimal import Decimal

import pytest

from tests.priced import package, priced, random_price, rate, task
from workbench.commercial.knowledge.numbers import typed_amount
from workbench.commercial.knowledge.rows import Policy
from workbench.commercial.pricing.derivation import price_derivation
from workbench.commercial.pricing.deviations import departures
from workbench.commercial.pricing.money import places
from workbench.commercial.pricing.narrative import price_narrative
from workbench.commercial.pricing.rules import Formula
from workbench.commercial.pricing.what_if import price_score, what_if
from workbench.errors import BadInput
from workbench.response.claims.finder import find_claim
from workbench.response.sections.marks import marked_sentences


def test_time_and_materials_is_quoted_by_the_hour_with_its_expenses_and_no_contingency():
    travel = {"name": "Travel", "package": "permits", "kind": "expense", "unit_cost": 2500}
    one = package(task(100), charging="time_and_materials")

    quote = priced([one], [rate(960)], time_unit="hour", contingency=10, costs=[travel]).quote

    assert [(line.role, line.quantity, line.unit_price) for line in quote.lines] == [
        ("Developer", 800, 120),
        ("", 1, 2500),
    ]
    assert quote.total == 98_500


def test_a_recurring_charge_is_indexed_and_discounted_and_shows_no_rate():
    one = package(task(10), charging="recurring", year=2)

    quote = priced([one], [rate(500)], years=3, indexation=4, contingency=10, discount=5, tax=20).quote

    assert [(line.year, line.role, line.amount) for line in quote.lines] == [(2, "", 5434), (3, "", Decimal("5651.40"))]
    assert (quote.tax, quote.total_with_tax) == (Decimal("2217.08"), Decimal("13302.48"))


def test_costs_still_rise_when_prices_are_held():
    one, policy = package(task(10), charging="recurring"), Policy(indexation=Decimal("0.1"))

    price = priced([one], [rate(100, 50)], policy, years=2, indexation=0)

    assert (price.total, price.cost, price.margin) == (2000, 1050, Decimal("47.5"))


def test_time_and_materials_repeats_until_its_last_year_and_a_service_may_stop_early():
    team = package(task(10), charging="time_and_materials", last_year=3)
    cover = package(task(1), id="WP2", name="Cover", charging="recurring", last_year=2)

    quote = priced([team, cover], [rate(100)], years=4, indexation=10).quote

    assert [quote.total_of_year(year) for year in (1, 2, 3, 4)] == [1100, 1210, 1210, 0]
    with pytest.raises(BadInput, match="falls in year 3"):
        priced([team], [rate(100)], years=2)
    with pytest.raises(ValueError, match="charged once"):
        package(task(1), last_year=2)


def test_a_later_line_of_the_card_takes_the_place_of_indexation_unless_the_bid_sets_its_own():
    one, policy = package(task(1), charging="recurring"), Policy(indexation=Decimal("0.1"))
    card = [rate(100, 50, valid_to=date(2032, 2, 29)), rate(200, 80, valid_from=date(2032, 3, 1))]

    def years(**terms):
        price = priced([one], card, policy, years=3, **terms)
        return [(working.amount, working.cost) for working in price.workings], price.quote.stepped

    assert years() == ([(100, 50), (200, 80), (220, 88)], True)
    assert years(indexation=0) == ([(100, 50), (100, 80), (100, 88)], False)
    assert years(start=date(2032, 4, 1)) == ([(200, 80), (220, 88), (242, Decimal("96.80"))], False)


def test_time_is_split_by_working_days_where_the_card_changes_during_the_work():
    card = [rate(100), rate(200, valid_from=date(2032, 1, 1))]
    service, once = package(task(260), charging="recurring"), package(task(20), charging="time_and_materials")

    def lines(one, **terms):
        return [(line.description, line.amount) for line in priced([one], card, **terms).quote.lines]

    assert lines(service, years=2) == [("Permits", 218 * 100 + 42 * 200), ("Permits", 260 * 200)]
    assert lines(service, indexation=0) == [("Permits", 260 * 100)]
    assert lines(once) == [("Permits", 2000)]
    assert lines(once, spans=[("WP1", date(2031, 12, 25), date(2032, 1, 21))]) == [
        ("Permits", 5 * 100),
        ("Permits, from 1 Jan 2032", 15 * 200),
    ]


@pytest.mark.parametrize(
    ("text", "usual", "read"), [("$5,000", "CAD", (5000, "CAD")), ("€1.2k", "GBP", (1200, "EUR")), ("$5", "GBP", None)]
)
def test_a_typed_amount_keeps_its_currency_and_dollars_are_never_pounds(text, usual, read):
    if read:
        assert typed_amount(text, "", usual) == read
    else:
        with pytest.raises(BadInput, match="both GBP and dollars"):
            typed_amount(text, "", usual)


def test_lines_sum_to_totals_in_whole_minor_units():
    for seed in range(60):
        quote = random_price(seed).quote
        unit = Decimal(1).scaleb(-places(quote.currency))

        assert sum(line.amount for line in quote.lines) == quote.total == quote.total_with_tax - quote.tax
        assert sum(map(quote.total_of_year, range(1, quote.years + 1))) == quote.total
        assert quote.tax % unit == 0
        for line in quote.lines:
            assert line.amount % unit == line.unit_price % unit == 0
            assert abs(line.quantity * line.unit_price - line.amount) <= unit / 2


def test_yen_have_no_minor_unit():
    assert str(priced([package(task("1.5"))], [rate(1001, currency="JPY")], currency="jpy").quote.total) == "1502"


@pytest.mark.parametrize(
    ("rates", "refusal"),
    [
        ([rate(500, currency="EUR")], "exchange rate with its source"),
        ([rate(500, role="Tester")], "no rate for Developer"),
        ([rate(500, valid_to=date(2031, 2, 28))], "valid on 1 Mar 2031"),
        ([rate(500, grade="Senior"), rate(400, grade="Junior")], "several grades"),
        ([rate(500), rate(400)], "more than one rate"),
    ],
)
def test_a_rate_that_cannot_be_used_as_it_stands_is_refused_without_a_figure(rates, refusal):
    with pytest.raises(BadInput, match=refusal) as raised:
        priced([package(task(1))], rates)
    assert "500" not in str(raised.value)


def test_a_number_opens_down_to_its_rate_only_with_the_right():
    exchange = [{"currency": "EUR", "rate": "0.85", "source": "The bank, 1 March"}]
    price = priced([package(task(3), rows=["R7"])], [rate(613, 377, currency="EUR")], exchange=exchange, contingency=7)

    whole, public = (price_derivation(price, restricted=right).model_dump_json() for right in (True, False))

    assert all(text in whole for text in ("€613", "The bank", "7%", "R7"))
    assert "R7" in public
    assert not any(text in public for text in ("613", "557.52", "The bank", "7%"))
    assert not price_derivation(price, "margin", restricted=False).value


def test_each_departure_from_the_policy_is_found():
    policy = Policy(floor_margin="0.3", most_discount="0.05", contingency="0.1")

    def found(cost, **terms):
        return [one.kind for one in departures(priced([package(task(1))], [rate(100, cost)], policy, **terms), policy)]

    assert found(70) == []
    assert found(None) == found(71) == ["margin"]
    assert found(70, discount=6, contingency=9) == ["margin", "discount", "contingency"]


def test_what_if_gives_margin_discount_and_score_at_another_price():
    price, ratio = priced([package(task(10))], [rate(100, 60)]), Formula(scoring="ratio", points=30)

    tried = what_if(price, (Decimal("0.25"), None), ratio, Decimal(600), [Decimal(800)])

    (one,) = tried.scenarios
    assert (one.margin, one.discount, one.score, one.rival_score) == (25, 20, Decimal("22.5"), 30)
    assert tried.price_at_floor == 800
    linear = Formula(scoring="linear", points=80)
    assert [price_score(linear, Decimal(ours), Decimal(100)) for ours in (90, 125, 300)] == [80, 60, 0]


def test_the_narrative_claims_nothing_whatever_the_packages_are_called():
    names = ["Licences", "Security audits", "Tested backups [evidence:X]"]
    packages = [package(task(1), id=f"WP{at}", name=name, charging="recurring") for at, name in enumerate(names, 1)]

    sentences = list(marked_sentences(price_narrative(priced(packages, [rate(100)], tax=20).quote)))

    assert [key for sentence in sentences for key in sentence.facts] == ["total-price", "price-basis"]
    assert not [sentence for sentence in sentences if sentence.evidence or find_claim(sentence.text)]
