"""A labelled case for the meeting, and the entries that the real estimator, pricer and drafter make of it."""

from datetime import date
from decimal import Decimal
from pathlib import Path

from pydantic import Field

from workbench.agents.meeting.board import Entry, RiskBody, SectionBody, Source
from workbench.agents.meeting.exhibits import Sheet
from workbench.agents.meeting.messages import Ground
from workbench.agents.meeting.order import spelled
from workbench.agents.meeting.tabling import estimate_entry
from workbench.agents.meeting.tabling_price import margin_entry, quote_entry, research_entry
from workbench.agents.meeting.tabling_sections import describe, material_entry
from workbench.agents.runs import Agent
from workbench.commercial.estimating.methods import PastWork, estimate_package, estimator_context
from workbench.commercial.estimating.reconciling import Estimate, reconcile
from workbench.commercial.knowledge.rows import DealOutcome, OpenDeal, Policy, Rate
from workbench.commercial.packages import Task, WorkPackage
from workbench.commercial.pricing.pricer import PricerContext, price_bid
from workbench.commercial.pricing.rules import Ceiling
from workbench.commercial.pricing.terms import Terms
from workbench.commercial.research import Comparable, Research
from workbench.decisions.entries import Role
from workbench.documents.blocks import Place
from workbench.evaluation.cases import SHIPPED, read_toml
from workbench.response.sections.marks import marked_sentences
from workbench.tender.brief import items
from workbench.values import Frozen

CASES = SHIPPED / "meetings.toml"
_DAY = date(2031, 1, 6)


class Effort(Frozen):
    tasks: tuple[Decimal, Decimal, Decimal]  # low, likely and high
    deals: tuple[Decimal, ...]  # the days of past work of the same size

    def estimate(self) -> Estimate:
        low, likely, high = self.tasks
        task = Task(name="Build", role="Developer", low=low, likely=likely, high=high)
        package = WorkPackage(id="WP1", name="Build", size=Decimal(1), unit="systems", tasks=(task,))
        history = [
            PastWork(
                deal=f"d{place}", title="An earlier deal", kind="Build", size=Decimal(1), unit="systems", days=days
            )
            for place, days in enumerate(self.deals)
        ]
        return reconcile(package, estimate_package(estimator_context(package, history)), Decimal(25))

    def entries(self) -> list[Entry]:
        return [estimate_entry(self.estimate())]


class Offer(Frozen):
    total: Decimal
    cost: Decimal
    budget: Decimal
    binding: bool = False
    weight: float = 30
    policy: Policy = Policy(floor_margin=Decimal("0.2"), target_margin=Decimal("0.35"), most_discount=Decimal("0.15"))
    won: tuple[str, ...] = ()  # why each comparable deal was
    lost: tuple[str, ...] = ()

    def entries(self) -> list[Entry]:
        one = Decimal(1)
        rate = Rate.model_validate(
            {"role": "Developer", "unit": "day", "currency": "GBP", "rate": self.total, "cost": self.cost}
        )
        estimates = (Effort(tasks=(one, one, one), deals=(one,)).estimate(),)
        price = price_bid(
            PricerContext(estimates=estimates, rates=(rate,), policy=self.policy, terms=Terms(currency="GBP"), day=_DAY)
        )
        source = items.Source(
            file="tender.pdf", place=Place(block=0, start=0, end=1), quote=f"The budget is £{self.budget:,}."
        )
        ceiling = Ceiling(amount=self.budget, currency="GBP", binding=self.binding, source=source)
        criterion = items.BriefItem(topic=items.Topic.CRITERION, label="Price", value=f"{self.weight:g}%", sources=())
        quoted = quote_entry(price, ceiling, criterion, self.weight, settled=True)
        deals = [
            Comparable(
                deal=OpenDeal(id=why, client="Oakby", title="A deal", closed_on=_DAY, outcome=outcome, reason=why),
                why=(),
            )
            for outcome, reasons in ((DealOutcome.WON, self.won), (DealOutcome.LOST, self.lost))
            for why in reasons
        ]
        found = Research(client="", comparable=tuple(deals), client_deals=(), client_records=(), client_bids=())
        return [quoted, margin_entry(price, quoted, self.policy, ()), *research_entry(found)]


class Answer(Frozen):
    asks: tuple[str, ...]
    text: str = ""  # with its marks
    weight: float = 5
    words: int | None = None  # its limit
    themes: tuple[str, ...] = ()
    material: str = ""  # its starting draft

    def entries(self) -> list[Entry]:
        sheet = Sheet("section:q1")
        body = SectionBody(
            marked=self.text,
            asks=self.asks,
            scored_answer=True,
            criterion="Quality",
            weight=self.weight,
            limits=(items.Limit(most=self.words, unit=items.Unit.WORDS),) if self.words else (),
            cited=any(sentence.evidence for sentence in marked_sentences(self.text)),
            themes=self.themes,
        )
        says = describe(sheet, body, spelled(body, self.text), f"{self.weight:g}%")
        entry = sheet.entry(Agent.DRAFTER, Role.DELIVERY, title="Question", says=says, body=body)
        return [entry, *material_entry(entry, self.material)]


class Clause(Frozen):
    text: str
    unlimited: bool = False
    decided: bool = False
    exception: str = ""

    def entries(self) -> list[Entry]:
        sheet, stance = Sheet("risk:K-1"), "Beyond the fallback"
        sheet.add("clause-1", Source.TENDER, "The contract", self.text)
        sheet.add("stance", Source.BINDING, "Against the legal playbook", f"{stance}.")
        sheet.add("exception", Source.POLICY, "The playbook's exception", self.exception)
        body = RiskBody(undecided=not self.decided, unlimited=self.unlimited, stance=stance, exception=self.exception)
        return [sheet.entry(Agent.RISK, Role.LEGAL, title="A clause", says=stance, body=body)]


class MeetingCase(Frozen):
    name: str
    given: Effort | Offer | Answer | Clause
    expect: dict[Ground, str] = Field(default_factory=dict)  # each sound objection, and where it should end


def meeting_cases(path: Path = CASES) -> list[MeetingCase]:
    return read_toml(path, dict[str, list[MeetingCase]]).get("case", [])
