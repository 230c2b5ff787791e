"""Markers planted in rates, margins, past prices and resourcing reach those with the right, and nobody else."""

import re
from contextlib import suppress
from decimal import Decimal
from functools import cache

import pytest

from tests import sweeping
from tests.agents.conftest import service  # noqa: F401
from tests.agents.stand_in import OURS
from tests.small_firm import PASSPHRASE, in_days
from tests.web.conftest import open_page  # noqa: F401
from workbench.agents.boundaries import BOUNDARIES, Reach
from workbench.agents.engines.roles import SEATS
from workbench.checks.findings import Remedy
from workbench.decisions.rights import Restriction
from workbench.documents.files import File
from workbench.errors import NotAllowed
from workbench.values import content_hash
from workbench.web.frame import NAVIGATION

RATES = "Role,Unit,Currency,Rate,Cost\nDeveloper,day,GBP,{}\nTester,day,GBP,541.79,319.53\n"
TABLES = [
    ("rates", RATES.format("588.41,352.93")),
    ("rates", RATES.format("613.17,377.31")),
    ("policy", "Target margin,Floor margin,Maximum discount,Contingency\n48.47%,45.37%,4.413%,11.29%\n"),
    (
        "deals",
        "Client,Title,Date,Outcome,Reason,Kind,Size,Size unit,Effort days,"
        "Currency,Price,Winning price,Margin,Discount\n"
        f'Oakby,Parking permits,{in_days(-400)},lost,"We asked £918,273 at 27.19%.",portal,10,forms,67,'
        "GBP,918273,864209,27.19%,12.73%\n",
    ),
    (
        "resourcing",
        "Person,Role,Month,Days\n"
        + "".join(f"Zebedee Quill,Developer,{in_days(31 * n):%B %Y},13.37\n" for n in range(1, 8)),
    ),
]
PRICES = "588.41 352.93 613.17 377.31 541.79 319.53 918273 864209 39517.63 1873.57"
PERCENTAGES = "48.47 45.37 4.413 11.29 27.19 12.73 6.837 17.43"
OWN_CONTEXT = {"PricerContext": Restriction.PRICING, "PlannerContext": Restriction.RESOURCING}
EVERY_PAGE = [name for group in NAVIGATION.values() for name, *_ in group]
COMMERCIAL_PAGES = ["waiting", *(name for name, *_ in NAVIGATION["Commercial"])]

_NUMBER = re.compile(
    r"(?:(?P<sign>[£$€]|GBP) ?|(?<![\w.]))(?P<digits>\d{1,3}(?:[ ,.']\d{3})+(?:[.,]\d+)?|\d+(?:[.,]\d+)?)"
    r"(?P<unit> ?%|[km]\b)?(?!\w)"
)


def _figures(text):
    """Each reading of each number that is precise enough to be no accident, with the size of its last digit."""
    text = re.sub(r"\d\d:\d\d:\d\d[.\d]*|[\\\u2060*]", "", text.replace("\xa0", " ").replace("\u202f", " "))
    for sign, digits, unit in set(_NUMBER.findall(text)):
        spellings = {re.sub(r"[ ,']", "", digits), re.sub(r"[ .']", "", digits).replace(",", ".")}
        for spelling in {*spellings, *re.split("[ ,]", digits)}:
            if spelling.count(".") < 2:
                figure = (Decimal(spelling) * {"k": 10**3, "m": 10**6}.get(unit, 1)).normalize()
                _, significant, exponent = figure.as_tuple()
                if len(significant) >= (3 if sign or unit else 4):
                    yield figure, Decimal(10) ** max(exponent, -6)


@cache
def figures_in(text):
    return set(_figures(text))


class Markers:
    def __init__(self, figures, words):
        self.figures, self.words = {Decimal(str(figure)) for figure in figures}, words

    def found_in(self, text):
        """A figure counts however it is spelled, and when it is rounded or cut short."""
        figures = {
            str(marker)
            for figure, step in figures_in(text)
            for marker in self.figures
            if -step / 2 <= marker - figure < step
        }
        return figures | {word for word in self.words if word.casefold() in text.casefold()}


@pytest.mark.parametrize(
    "text", ["£918,273.00", "918.273,00", "918 273", "GBP918273", '"a":918273', "£918k", "0.2719", "27,19 %", "27.2%"]
)
def test_a_marker_is_found_in_each_spelling(text):
    markers = Markers(["918273", "27.19", "0.2719"], [])
    assert markers.found_in(text)
    assert not markers.found_in("918 rows, 27%, £918,373 and a918273f at 10:15:27.19")


def plant_and_price(firm, cora):
    workspace, bid, lee = firm.workspace, firm.bid, firm.lee
    budget = "The estimated value of the contract is £42,000.".encode()  # so that the price is argued to a ruling
    workspace.run(File(name="budget.md", data=budget, named=True), bid="city")
    for name, text in TABLES:
        word, keeper = ("Quagga", firm.ana) if name == "resourcing" else ("Okapi", cora)
        file = File(name=f"{word}.csv", data=text.encode(), named=True)
        workspace.knowledge.import_file(name, file, by=keeper, note=f"From the {word} book")
    tasks = [
        {"name": "Build", "role": role, "low": days, "likely": days, "high": days}
        for role, days in (("Developer", 53), ("Tester", 14))
    ]
    rows = list(bid.estimates.uncovered())
    bid.estimates.save(name="Permits", kind="portal", size=10, unit="forms", rows=rows, tasks=tasks, by=firm.sam)
    bid.plan.set(start=in_days(62), team_size=6, by=lee)
    licence = {"name": "Licence", "package": "WP1", "unit_cost": "1873.57", "markup": "17.43"}
    bid.price.set(discount="6.837", years=2, tax=20, costs=[licence], by=lee)


def sign_and_lose(firm, cora):
    bid, lee = firm.bid, firm.lee
    for kind in ("margin", "discount"):
        bid.price.approve(kind, deal="Oakby", by=cora, note="We will get it back from Okapi.")
    bid.sections.accept("price-narrative", by=cora)
    for finding in bid.check().blockers:
        if finding.remedy is Remedy.ACCEPT_RISK:
            bid.signing.waive(finding.id, by=lee, note="We will hire.")
    firm.sign()
    files = {name: make() for name, make in bid.exports.files().items()}
    bid.outcome.record("lost", "The winner asked £39,517.63.", client="Elmby", winning_price="39517.63", by=lee)
    return files


def planted(firm):
    """With the figures that give a marker away when divided by, or taken from, an open one."""
    bid, lee = firm.bid, firm.lee
    margin, quote, staffing = bid.price.margin(by=lee), bid.price.quote(), bid.plan.staffing(by=lee)
    shares = [*map(Decimal, PERCENTAGES.split()), margin.margin]
    pricing = [*PRICES.split(), *shares, *(share / 100 for share in shares), *(1 - share / 100 for share in shares)]
    pricing += [margin.cost, quote.total - margin.cost, quote.total / (1 - Decimal("0.06837")), Decimal(918273) / 67]
    for one in margin.workings:
        pricing += [one.amount, one.cost, one.unit_price, one.quantity * one.rate, one.quantity * one.cost_rate]
    # A hash of open values and one limit gives the limit away to whoever tries each in turn.
    limits = {"margin": Decimal("0.4537"), "discount": Decimal("0.04413")}
    guesses = [content_hash(quote.version, kind, limit) for kind, limit in limits.items()]
    short = [one.days for one in staffing.shortfalls if one.role == "Developer"]
    return {
        Restriction.PRICING: Markers(pricing, ["Okapi", *guesses]),
        Restriction.RESOURCING: Markers(["13.37", Decimal("13.37") / 20, *short], ["Zebedee", "Quagga"]),
    }


def addresses(pages, firm):
    """The meeting's page shows one dispute and one entry at a time, so it is opened on each restricted pair."""
    minutes = firm.bid.meeting.minutes(by=firm.lee)
    disputes = [next(one.id for one in minutes.disputes if one.kind == kind) for kind in ("price", "plan")]
    entries = [one.entry.key for one in minutes.board if one.entry.restriction]
    meetings = [("meeting", {"dispute": one, "entry": key}) for one, key in zip(disputes, entries, strict=True)]
    return [(name, {}) for name in pages if name != "meeting"] + meetings


def traces(bid, by):
    for run in bid.agents.runs():
        with suppress(NotAllowed):
            yield f"trace of the {run.role}", sweeping.flat(bid.agents.trace(run.id, by=by))


def test_restricted_figures_reach_only_those_with_the_right(ready, service, open_page, monkeypatch, capsys):  # noqa: F811
    workspace, bid = ready.workspace, ready.bid
    ida, cora = (
        workspace.people.add(name, [role], PASSPHRASE, by=ready.lee)
        for name, role in (("Ida", "analyst"), ("Cora", "commercial"))
    )
    # Every rule of a table's suite fails, so that each fault is worded.
    monkeypatch.setattr("workbench.checks.knowledge_quality.failures", lambda suite, _: dict.fromkeys(suite, (0,)))
    monkeypatch.setattr("workbench.agents.engines.wire._BYTES_A_TOKEN", 10**9)  # or a count may equal a marker
    contexts = sweeping.watch_contexts(monkeypatch)
    plant_and_price(ready, cora)
    markers = planted(ready)
    assert {"price_deviation", "milestone_unresourced"} <= {finding.check for finding in bid.check().blockers}
    workspace.models.use_in_house(OURS, "ours", list(SEATS), by=ready.lee)
    bid.agents.run(list(SEATS))
    speakers = {(dispute.kind, turn.agent) for dispute in bid.meeting.run().disputes for turn in dispute.turns}
    assert {("price", "arbiter"), ("plan", "planner")} <= speakers
    bid.meeting.override("price", by=cora, note="Okapi paid the same.", resume=False)
    public = [("findings before sign-off", sweeping.flat(bid.check()))]
    files = sign_and_lose(ready, cora)

    public += [(f"export {name}", sweeping.text_of(data)) for name, data in files.items()]
    exported = {name.rpartition("/")[2] for name in files}
    public += [*sweeping.stored(ready), *traces(bid, None)]
    public += sweeping.pages(addresses(EVERY_PAGE, ready), ready, ida, open_page, monkeypatch, exported)
    public += sweeping.commands(ready, None, monkeypatch, capsys)
    seen = {None: public}
    for right, person in ((Restriction.PRICING, cora), (Restriction.RESOURCING, ready.ana)):
        seen[right] = [
            *sweeping.pages(addresses(COMMERCIAL_PAGES, ready), ready, person, open_page, monkeypatch, exported),
            *sweeping.commands(ready, person.name, monkeypatch, capsys),
            *traces(bid, person),
        ]
    public += (replies := list(sweeping.tools(ready, monkeypatch)))
    for name, built in contexts.items():
        seen[OWN_CONTEXT.get(name)].append((f"context {name}", sweeping.flat(built)))
    with workspace._desk.store.reading() as db:
        for call in db.select("model_calls"):
            seen[SEATS[call["role"]].restriction].append((f"request of the {call['role']}", call["request"]))

    leaks = {
        (right, place): found
        for right, swept in seen.items()
        for place, text in swept
        for restriction in Restriction
        if restriction is not right and (found := markers[restriction].found_in(text))
    }
    assert not leaks, "\n".join(map(str, leaks.items()))

    # The same sweeps do find the markers for those with the right, and the quoted price for everyone.

    def places(marked, swept):
        return " | ".join(place for place, text in swept if marked.found_in(text))

    expected = {
        Restriction.PRICING: "page price|page knowledge|page research|download|price what-if|price margin --json"
        "|page meeting|meeting show|knowledge show deals|knowledge history rates|file of price sheet"
        "|command outcome|context PricerContext",
        Restriction.RESOURCING: "page plan|page knowledge|plan load|file of knowledge export resourcing"
        "|context PlannerContext",
    }
    for right, wanted in expected.items():
        shown = places(markers[right], seen[right])
        assert [place for place in wanted.split("|") if place not in shown] == []
    total = Markers([bid.price.quote().total], [])
    shown = places(total, public)
    wanted = "export submission/|export internal/audit|view facts|page price|price show|tool get_quote|of the critic"
    assert [place for place in wanted.split("|") if place not in shown] == []
    assert {"pricer", "defence_pricer"} <= {run.contract for run in bid.agents.runs()}
    assert {
        "EstimatorContext",
        "ResearcherContext",
        "RiskContext",
        "SectionBrief",
        "Reading",
        "Case",
    } <= contexts.keys()

    told_the_price = {place.split()[-1] for place, text in replies if total.found_in(text)}
    assert told_the_price == {role for role, reaches in BOUNDARIES.items() if Reach.QUOTE in reaches}
