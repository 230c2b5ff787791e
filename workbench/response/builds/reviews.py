"""Pink, red and gold reviews: people score one build against the tender's criteria, and comment on its sections."""

from collections.abc import Sequence
from datetime import datetime
from enum import StrEnum
from statistics import fmean

from workbench import clock
from workbench.decisions.entries import LEADERS, Role
from workbench.decisions.roster import Person, Roster
from workbench.errors import BadInput, NotAllowed, NotFound
from workbench.response.builds.draft import Draft
from workbench.response.builds.stored import load_build
from workbench.response.deliverables.board import board, sealed
from workbench.response.sections.outline import tender_brief
from workbench.store.database import Database
from workbench.tender.brief.items import Topic
from workbench.values import Frozen, Selected, content_hash

TOP_SCORE = 5
SCALE = ("No answer", "Poor", "Weak", "Adequate", "Good", "Excellent")
OVERALL = "Overall"
LONGEST_REMARK = 4_000


class Colour(StrEnum):
    PINK = "pink"
    RED = "red"
    GOLD = "gold"

    @property
    def purpose(self) -> str:
        return _PURPOSES[self]


_PURPOSES = {
    Colour.PINK: "An early look at the story and the approach. It may read a blocked build.",
    Colour.RED: "Scoring the whole bid as the buyer will. It waits for the gate.",
    Colour.GOLD: "The last read before sign-off. It waits for the gate.",
}


class Kind(StrEnum):
    SCORE = "score"
    COMMENT = "comment"
    CLOSE = "close"


class Criterion(Frozen):
    name: str
    weight: float | None = None


class Remark(Selected):
    kind: Kind
    author: str
    subject: str  # a criterion's name or a section's title
    score: int | None
    text: str
    made_at: datetime


class Round(Selected):
    number: int
    colour: Colour
    build: int
    reviewers: tuple[str, ...]
    criteria: tuple[Criterion, ...]
    opened_by: str
    opened_at: datetime
    scores: tuple[Remark, ...]  # each reviewer's latest on each criterion
    comments: tuple[Remark, ...]
    closed: Remark | None
    means: dict[str, float]  # by criterion
    percent: float | None  # of the marks for the criteria that have been scored
    outdated: str  # why it no longer speaks of the bid as it stands, or empty

    @property
    def name(self) -> str:
        return f"{self.colour.capitalize()} review {self.number}"

    @property
    def awaited(self) -> list[str]:
        """The reviewers who have neither scored nor commented."""
        spoke = {remark.author for remark in (*self.scores, *self.comments)}
        return [] if self.closed else [name for name in self.reviewers if name not in spoke]


def rounds(db: Database, bid: str) -> list[Round]:
    opened = db.select("review_rounds", bid=bid, order="number")
    if not opened:
        return []
    said = db.select("review_remarks", bid=bid, order="number")
    latest, attached = db.next_number("builds", "number", bid=bid) - 1, _attached(db, bid)
    found = []
    for row in opened:
        remarks = [Remark.model_validate(remark) for remark in said if remark["round"] == row["number"]]
        scores = {(remark.author, remark.subject): remark for remark in remarks if remark.kind is Kind.SCORE}
        means = _means(list(scores.values()))
        outdated = f"It read build {row['build']}, and the latest is build {latest}." * (row["build"] != latest)
        outdated = outdated or "The deliverables have changed since it opened." * (row["attachments"] != attached)
        worked_out = {
            "scores": tuple(scores.values()),
            "comments": [remark for remark in remarks if remark.kind is Kind.COMMENT],
            "closed": next((remark for remark in remarks if remark.kind is Kind.CLOSE), None),
            "means": means,
            "percent": _percent(means, {criterion["name"]: criterion["weight"] for criterion in row["criteria"]}),
            "outdated": outdated,
        }
        found.append(Round.model_validate(row | worked_out))
    return found


def _means(scores: Sequence[Remark]) -> dict[str, float]:
    return {
        name: fmean(s.score or 0 for s in scores if s.subject == name)
        for name in dict.fromkeys(s.subject for s in scores)
    }


def _percent(means: dict[str, float], weights: dict[str, float | None]) -> float | None:
    """Criteria count alike unless all that were scored have weights."""
    stated = [weights[name] or 0 for name in means]
    return round(100 * fmean(means.values(), stated if all(stated) else None) / TOP_SCORE, 1) if means else None


def _attached(db: Database, bid: str) -> str:
    return content_hash(sealed(board(db, bid)))


def open_round(db: Database, bid: str, colour: Colour, reviewers: Sequence[str], roster: Roster, by: str) -> int:
    """On the latest build. The caller has asked the gate."""
    named = list(dict.fromkeys(roster.present(name).name for name in reviewers))
    if not named:
        raise BadInput("Name at least one reviewer.")
    build, number = load_build(db, bid), db.next_number("review_rounds", "number", bid=bid)
    opened = {"bid": bid, "number": number, "colour": colour, "build": build.number, "reviewers": named}
    criteria = [criterion.model_dump() for criterion in _criteria(db, bid, build.draft)]
    standing = {"criteria": criteria, "attachments": _attached(db, bid), "opened_by": by, "opened_at": clock.now()}
    db.insert("review_rounds", [opened | standing])
    return number


def _criteria(db: Database, bid: str, draft: Draft) -> list[Criterion]:
    """Those that sections are marked on; or else all that the tender weighs; or else one for the whole."""
    weights = {section.criterion: section.weight for section in draft.sections if section.criterion}
    weights = weights or {
        item.label: item.weight for item in tender_brief(db, bid).about(Topic.CRITERION) if item.weight
    }
    return [Criterion(name=name, weight=weight) for name, weight in weights.items()] or [Criterion(name=OVERALL)]


def pick_round(found: Sequence[Round], number: int) -> Round:
    if not 1 <= number <= len(found):
        raise NotFound(f"There is no review {number}. This bid has had {len(found) or 'none'}.")
    return found[number - 1]


def score(db: Database, bid: str, round: Round, by: Person, criterion: str, mark: int, text: str) -> None:
    if by.name not in round.reviewers:
        raise NotAllowed(f"Only its reviewers score this round: {', '.join(round.reviewers)}. Anyone may comment.")
    if type(mark) is not int or not 0 <= mark <= TOP_SCORE:
        raise BadInput(f"A score is a whole number from 0 to {TOP_SCORE}.")
    name = _one_of([criterion.name for criterion in round.criteria], criterion, "criterion")
    _remark(db, bid, round, Kind.SCORE, by, name, text, mark)


def comment(db: Database, bid: str, round: Round, by: Person, section: str, text: str) -> None:
    if not text.strip():
        raise BadInput("Write the comment first.")
    sections = load_build(db, bid, round.build).draft.sections
    titles = {one.key: one.title for one in sections}
    title = titles.get(section) or _one_of(list(titles.values()), section, "section")
    _remark(db, bid, round, Kind.COMMENT, by, title, text)


def close_round(db: Database, bid: str, round: Round, by: Person, text: str) -> None:
    if by.name != round.opened_by and not by.holds(*LEADERS, Role.QUALITY):
        raise NotAllowed(
            f"Only {round.opened_by}, a manager, the bid lead or the bid quality lead can close this round."
        )
    _remark(db, bid, round, Kind.CLOSE, by, "", text)


def _remark(
    db: Database, bid: str, round: Round, kind: Kind, by: Person, subject: str, text: str, mark: int | None = None
) -> None:
    if round.closed:
        raise BadInput(f"{round.closed.author} has closed this round. Open another.")
    if len(text) > LONGEST_REMARK:
        raise BadInput(f"A comment may have {LONGEST_REMARK:,} characters. Shorten it, or make it two.")
    remark = Remark(kind=kind, author=by.name, subject=subject, score=mark, text=text.strip(), made_at=clock.now())
    where = {"bid": bid, "round": round.number, "number": db.next_number("review_remarks", "number", bid=bid)}
    db.insert("review_remarks", [remark.model_dump() | where])


def _one_of(names: Sequence[str], typed: str, what: str) -> str:
    """The name itself, or a part that only one has."""
    wanted = typed.strip().casefold()
    found = [name for name in names if name.casefold() == wanted] or [n for n in names if wanted in n.casefold()]
    if len(set(found)) != 1:
        raise NotFound(f"'{typed}' does not name one {what}. Choose among: {'; '.join((found or names)[:20])}.")
    return found[0]
