"""The brief as values: short statements about a pack, each with the words it rests on."""

import datetime
from collections.abc import Iterable
from enum import StrEnum

from workbench.documents.blocks import Place
from workbench.values import Frozen

MARKED_ALONE = "Each answer is marked alone"  # the label of that rule


class Topic(StrEnum):
    """In the order that the brief shows them."""

    CLOSING = "closing"
    QUESTIONS = "questions"
    BRIEFING = "briefing"
    VALIDITY = "validity"
    CONFLICT = "conflict"
    MISSING_ADDENDUM = "missing_addendum"
    MISSING_ATTACHMENT = "missing_attachment"
    KNOCKOUT = "knockout"
    CRITERION = "criterion"
    POINTS_ONLY = "points_only"
    SUBMISSION = "submission"
    LIMIT = "limit"
    DELIVERABLE = "deliverable"
    HARDEST = "hardest"
    CLARIFY = "clarify"

    @property
    def heading(self) -> str:
        return _HEADINGS[self]


_HEADINGS = {
    Topic.CLOSING: "Closing date",
    Topic.QUESTIONS: "Deadline for questions",
    Topic.BRIEFING: "Briefings and site visits",
    Topic.VALIDITY: "Validity",
    Topic.CONFLICT: "Where the pack contradicts itself",
    Topic.MISSING_ADDENDUM: "Missing addenda",
    Topic.MISSING_ATTACHMENT: "Named, but not in the pack",
    Topic.KNOCKOUT: "Knock-outs",
    Topic.CRITERION: "Criteria and weights",
    Topic.POINTS_ONLY: "Costs points, not the bid",
    Topic.SUBMISSION: "How to submit",
    Topic.LIMIT: "Limits",
    Topic.DELIVERABLE: "What to hand in",
    Topic.HARDEST: "The hardest mandatory rows",
    Topic.CLARIFY: "To clarify with the buyer",
}


class Unit(StrEnum):
    """What a limit counts."""

    PAGES = "pages"
    WORDS = "words"
    CHARACTERS = "characters"
    MEGABYTES = "MB"


class Limit(Frozen):
    most: float
    unit: Unit


def tightest(limits: Iterable[Limit]) -> tuple[Limit, ...]:
    """One for each unit."""
    return tuple({limit.unit: limit for limit in sorted(limits, key=lambda limit: -limit.most)}.values())


class Source(Frozen):
    file: str
    place: Place
    quote: str

    @property
    def where(self) -> str:
        return f"{self.file}, {self.place}"


class BriefItem(Frozen):
    topic: Topic
    label: str
    value: str
    date: datetime.date | None = None
    weight: float | None = None  # a criterion's percentage or points, as `value` says
    limit: Limit | None = None
    file_name: str | None = None  # the name that a deliverable must have
    formats: tuple[str, ...] = ()  # the file endings that a deliverable may have
    signed: bool = False  # a deliverable must carry a signature
    sources: tuple[Source, ...]
    question: str | None = None  # drafted for the buyer


def by_topic(items: Iterable[BriefItem]) -> tuple[BriefItem, ...]:
    return tuple(sorted(items, key=lambda item: list(Topic).index(item.topic)))


class RuleKind(StrEnum):
    """What a tender may ask of the files handed in, that code can check."""

    TYPE_SIZE = "type_size"
    FILE_SIZE = "file_size"
    EMAIL_SIZE = "email_size"
    SEVERAL_EMAILS = "several_emails"
    NO_PRICE = "no_price"
    ANONYMOUS = "anonymous"
    LISTED_ONLY = "listed_only"


class Rule(Frozen):
    kind: RuleKind
    value: float = 1  # points or megabytes, or else 1. A rule that is off has 0
    sources: tuple[Source, ...] = ()
    set_by: str = ""
    reason: str = ""


class Chore(Frozen):
    """A rule on handing in that only a person can see to."""

    group: str
    source: Source
    text: str = ""  # where the source's own words do not say it all


class HandingIn(Frozen):
    rules: tuple[Rule, ...] = ()
    chores: tuple[Chore, ...] = ()


class Brief(Frozen):
    title: str = ""
    client: str = ""  # the buyer's name, where the pack makes it plain
    closing_date: datetime.date | None = None
    questions_date: datetime.date | None = None
    items: tuple[BriefItem, ...] = ()
    handing_in: HandingIn = HandingIn()

    @property
    def questions(self) -> list[str]:
        """Those drafted for the buyer."""
        return list(dict.fromkeys(item.question for item in self.items if item.question))

    @property
    def numbered_questions(self) -> str:
        return "\n".join(f"{number}. {question}" for number, question in enumerate(self.questions, 1))

    def about(self, topic: Topic) -> list[BriefItem]:
        return [item for item in self.items if item.topic is topic]
