"""The suites. Each is a function from staged bids, or from cases of its own, to named scores."""

from collections.abc import Iterator, Sequence
from decimal import Decimal

from workbench.agents.compliance_reviewer import Answered, Context, review
from workbench.agents.meeting.floor import Seat
from workbench.commercial.estimating.reconciling import Standing
from workbench.evaluation.boards import MeetingCase
from workbench.evaluation.cases import Cases, Defect, read_toml
from workbench.evaluation.meetings import score_meetings
from workbench.evaluation.planting import Plot
from workbench.evaluation.scores import Score, tally
from workbench.evaluation.staging import Stage
from workbench.values import Frozen


class Reviewed(Frozen):
    asked: str
    answer: str
    sound: bool


def requirement_recall(stage: Stage) -> Iterator[Score]:
    rows = [" ".join(row.text.casefold().split()) for row in stage.bid.rows.all()]
    found = (
        (f"{stage.name}: {words}", any(" ".join(words.casefold().split()) in row for row in rows))
        for words in stage.case.requirements
    )
    yield tally("scoper", "requirement recall", found)


def estimate_consistency(stage: Stage) -> Iterator[Score]:
    outcomes = (
        (
            f"{stage.name}: {one.package.name}",
            one.check is not None and one.standing is not Standing.DISAGREE and one.low <= one.days <= one.high,
        )
        for one in stage.bid.estimates.all()
    )
    yield tally("estimator", "estimate consistency", outcomes)


def policy_compliance(stage: Stage) -> Iterator[Score]:
    """The clean price keeps to the policy, and a discount past its limit is noticed."""
    if not stage.case.packages:
        return
    price = stage.bid.price
    margin = price.margin(by=stage.by)
    outcomes = [(f"{stage.name}: the clean price departs from policy", not margin.deviations)]
    price.set(by=stage.by, discount=Decimal(60))
    outcomes.append((f"{stage.name}: a discount of 60% passed", bool(price.margin(by=stage.by).deviations)))
    price.set(by=stage.by, discount=Decimal(0))
    yield tally("pricer", "policy compliance", outcomes)


def proposal_quality(stage: Stage) -> Iterator[Score]:
    """Of the records that the firm's own answer to a question cites, those that the engine's draft cites too."""
    sections, outcomes = stage.bid.sections, []
    for section, baseline in stage.case.answers.items():
        draft = sections.text(section) or sections.suggest(section).marked()
        marks = [mark for record in stage.case.records if (mark := f"[evidence:{record}]") in baseline]
        outcomes += [(f"{stage.name} {section}: {mark}", mark in draft) for mark in marks]
    yield tally("drafter", "proof against the baseline proposal", outcomes)


def clean_bid(stage: Stage) -> Iterator[Score]:
    alarms = tuple(f"{stage.name}: {finding.message}" for finding in stage.bid.check().blockers)
    yield Score(suite="end to end", name="clean bids not blocked", right=int(not alarms), of=1, misses=alarms)


def planted_defects(stage: Stage, cases: Cases) -> Iterator[Score]:
    defects = [defect for defect in cases.defects if defect.bid == stage.name]
    missed = list(Plot(stage, defects, cases.caught_by).missed())
    for kind in cases.caught_by:
        outcomes = ((_in_words(defect), defect not in missed) for defect in defects if defect.type == kind)
        yield tally("gate", kind.replace("_", " "), outcomes)


def compliance_review(cases: Cases) -> Iterator[Score]:
    path = cases.folder / "compliance.toml"
    given = read_toml(path, dict[str, list[Reviewed]]).get("answers", []) if path.exists() else []
    answers = tuple(Answered(row=str(n), asked=one.asked, answer=one.answer) for n, one in enumerate(given))
    flagged = {short.subject for short in review(Context(answers=answers, deliverables=())).shortfalls}
    for name, sound in (("poor answers flagged", False), ("sound answers passed", True)):
        outcomes = ((one.answer, (str(n) in flagged) != sound) for n, one in enumerate(given) if one.sound == sound)
        yield tally("compliance reviewer", name, outcomes)


def meetings(cases: Sequence[MeetingCase], seat: Seat | None) -> Iterator[Score]:
    """A case is right on a measure when it is wholly so."""
    scored = [(case, score_meetings([case], seat)) for case in cases]
    argued = [(case.name, scores) for case, scores in scored if case.expect]
    valid = ((case.name, s.objection_validity == 1 if case.expect else not s.misses) for case, s in scored)
    yield tally("meeting", "objection validity", valid)
    yield tally("meeting", "objection recall", ((name, s.objection_recall == 1) for name, s in argued))
    yield tally("meeting", "resolution correctness", ((name, s.resolution_correctness == 1) for name, s in argued))
    yield tally("meeting", "protocol conformance", ((case.name, s.protocol_conformance == 1) for case, s in scored))


def _in_words(defect: Defect) -> str:
    parts = defect.edit.model_dump(exclude_defaults=True).values()
    return f"{defect.bid}, set {defect.set}: {' | '.join(map(str, parts))}"
