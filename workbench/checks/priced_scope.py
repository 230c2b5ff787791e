"""Scope against price: all that is asked or promised is priced, and all that is priced is in the solution."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from workbench.checks.dossier import Dossier
from workbench.checks.findings import Finding, Remedy, Severity, Side
from workbench.commercial.estimating.methods import gist
from workbench.commercial.estimating.priced_words import PricedWords
from workbench.commercial.estimating.scope import describes_work, may_be_work, unpackaged
from workbench.commercial.estimating.suggestions import telling
from workbench.commercial.estimating.supplies import SURE, supplies_in
from workbench.commercial.packages import WorkPackage
from workbench.commercial.pricing.cues import cues_in
from workbench.commercial.pricing.terms import CostKind, OtherCost
from workbench.decisions.entries import Role
from workbench.language.times import find_hours
from workbench.language.typed import Bound, ConditionKind, Value
from workbench.language.words import Line, keys
from workbench.phrases import counted, some_of
from workbench.response.builds.draft import Answer, SectionKind, Sentence, Voice
from workbench.values import content_hash

VAGUE_HOURS = 2  # "business hours" may start or end this much either way
_MAY_GIVE_HOURS = re.compile(r"24|\d ?[ap]\.?m|\d[:.][03]0|clock|weekend|saturday|sunday|night|days a week", re.I)


class _Said(NamedTuple):
    where: str
    text: str
    rows: tuple[str, ...]


def work_is_priced(dossier: Dossier) -> Iterator[Finding]:
    packages = _packages(dossier)
    if not packages:
        return
    for title, rows in unpackaged([row for row in dossier.rows if not row.refusal], packages).items():
        ids = tuple(row.id for row in rows)
        message = f"{title} has {counted(len(ids), 'row')} of work that no package prices: {some_of(ids)}."
        action = "Add them to a work package on the Estimate page."
        yield _finding("unpriced_scope", title, [row.version for row in rows], message, action)
    covered = {key for package in packages for key in package.rows}
    terms = [row for row in dossier.rows if row.id not in covered and not row.refusal and may_be_work(row)]
    for file in dict.fromkeys(row.file for row in terms):
        held = [row for row in terms if row.file == file]
        message = f"{file} has {counted(len(held), 'row')} taken as contract terms, which no package prices: "
        message += f"{some_of([row.id for row in held])}."
        action = "If any takes effort of its own, add it to a work package on the Estimate page."
        yield _finding("unpriced_scope", file, [row.version for row in held], message, action, blocks=False)
    if price := dossier.costing.price:
        priced, known = {one.package for one in price.workings if one.amount}, {one.id for one in price.packages}
        for package in packages:
            if package.id in known - priced:
                message = f"{package.title} is priced at nothing."
                action = "Give it tasks or a cost, or accept that there is no charge."
                yield _finding("unpriced_scope", package.id, package.version, message, action)


def promises_are_priced(dossier: Dossier) -> Iterator[Finding]:
    packages = _packages(dossier)
    if not packages:
        return
    covered = {key for package in packages for key in package.rows}
    # Work that the buyer asks for is priced through its row, or reported with it.
    texts = [row.wording for row in dossier.rows if row.id in covered or describes_work(row)]
    texts += [*map(_described, packages), *(cost.name for cost in _costs(dossier))]
    priced = PricedWords(texts)
    giving = {row.id for row in dossier.rows if row.topic == "social value"}
    for answer, sentence in _solution(dossier):
        # The answer to priced work mostly says how it will be done, and a firm may give social value from its margin.
        doubt = 1 if covered.intersection(answer.rows) else 0
        for thing, sure in _unpriced(answer, sentence, priced, dossier.firm, doubt).items():
            message = f"The answer to {answer.rows[0]} promises {thing}, and no package prices it."
            action = "Add it to the estimate, or take the promise out."
            side = Side(label=f"The answer to {answer.rows[0]}", text=sentence.text)
            finding = _finding("unpriced_promise", thing, sentence.hash, message, action, [side], answer.rows)
            yield finding.blocking_if(sure and giving.isdisjoint(answer.rows))


def _unpriced(answer: Answer, sentence: Sentence, priced: PricedWords, firm: str, doubt: int) -> dict[str, bool]:
    """Each thing that is promised and not priced, and whether that is sure. The draft's own text repeats a row."""
    promises = sentence.voice is Voice.COMMITMENT or sentence.text.startswith("We will ")
    if promises and (components := priced.lacks_components(sentence.text)):
        return dict.fromkeys(components, True)
    if not answer.written or (sentence.evidence and sentence.voice is Voice.CLAIM):
        return {}
    weights = {f"“{name}”": weight - doubt for name, weight in priced.weigh(supplies_in(sentence.text, firm)).items()}
    heaviest = max(weights, key=weights.__getitem__, default=None)
    return {heaviest: weights[heaviest] >= SURE} if heaviest and weights[heaviest] > 0 else {}


def _described(package: WorkPackage) -> str:
    tasks = (f"{task.name} ; {task.role}" for task in package.tasks)
    return " ; ".join([package.name, package.kind, package.unit, *tasks])


def hours_are_priced(dossier: Dossier) -> Iterator[Finding]:
    packages = _packages(dossier)
    priced = [(package, _hours(package.hours)) for package in packages if package.hours]
    reported: set[str] = set()
    for said in _on_service_hours(dossier) if packages else ():
        wanted = _hours(said.text)
        if not wanted or reported.intersection(said.rows) or any(_within(wanted, cover) for _, cover in priced):
            continue
        if not priced and _within(wanted, _hours("07:00 to 19:00, Monday to Friday")):
            continue
        reported.update(said.rows)
        allowed = "; ".join(f"{package.title} is priced for {package.hours}" for package, _ in priced)
        allowed = allowed or "no package says that it is priced for more than office hours"
        message = f"{said.where} needs longer service hours than are priced: {allowed}."
        sides = [Side(label=said.where, text=said.text), Side(label="Priced", text=allowed)]
        action = "Estimate the longer hours and state them on the package, or offer the shorter ones."
        yield _finding("hours_not_priced", said.where, (said.text, allowed), message, action, sides, said.rows)


def priced_is_offered(dossier: Dossier) -> Iterator[Finding]:
    packages = _packages(dossier)
    offered = {row.id: f"{row.section} {row.wording}" for row in dossier.rows if packages and not row.refusal}
    covering = Counter(key for package in packages for key in package.rows)
    loose = [one for one in packages if not _is_overhead(one.name) and _answers_no_row(one, covering, offered)]
    bought = [cost for cost in _costs(dossier) if cost.kind is CostKind.THIRD_PARTY]
    if not loose and not bought:
        return
    said = [gist(sentence.text) for _, sentence in _solution(dossier)]
    for package in loose:
        if not _named_in(package.name, said):
            message = f"{package.title} is in the estimate, but no row that we offer and no answer describes it."
            action = "Describe it in the response, give it the rows that it covers, or take it out."
            yield _finding("priced_not_offered", package.id, package.name, message, action)
    # What is bought is restricted, so the finding names only its package.
    titles = {package.id: package.title for package in packages}
    for key in dict.fromkeys(cost.package for cost in bought if not _named_in(cost.name, said, in_part=True)):
        message = f"{titles.get(key, key)} is priced with a third party's product or service that no answer mentions."
        action = "Describe it in the response, or take it out."
        yield _finding("priced_not_offered", key, "bought", message, action, blocks=False)


def _answers_no_row(package: WorkPackage, covering: Counter[str], offered: Mapping[str, str]) -> bool:
    """It covers none, or only rows that another package covers too and that say nothing of it."""
    rows = [key for key in package.rows if key in offered]
    if not rows or any(covering[key] == 1 for key in rows):
        return not rows
    named = " ; ".join([package.name, package.kind, *(task.name for task in package.tasks)])
    if "stage" in cues_in("service", keys(package.name)) or not telling(package.name):
        return False
    return all(telling(named).isdisjoint(gist(offered[key])) for key in rows)


def _packages(dossier: Dossier) -> list[WorkPackage]:
    return [estimate.package for estimate in dossier.costing.estimates]


def _costs(dossier: Dossier) -> Sequence[OtherCost]:
    return dossier.costing.price.terms.costs if dossier.costing.price else ()


def _solution(dossier: Dossier) -> Iterator[tuple[Answer, Sentence]]:
    """The price narrative names every package, so it is no proof that one is in the solution."""
    sections = (section for section in dossier.draft.sections if section.kind is not SectionKind.PRICE)
    return ((answer, one) for section in sections for answer in section.answers for one in answer.sentences)


def _is_overhead(name: str) -> bool:
    return "overhead" in cues_in("service", keys(name))


def _named_in(name: str, sentences: Sequence[frozenset[str]], *, in_part: bool = False) -> bool:
    """Whether one sentence has most of the name's telling words or, with `in_part`, any of them."""
    wanted = telling(name) or gist(name)
    return any(2 * len(wanted & said) > (0 if in_part else len(wanted)) for said in sentences)


def _on_service_hours(dossier: Dossier) -> Iterator[_Said]:
    asked = [row for row in dossier.rows if describes_work(row) and not row.refusal]
    everything = [_Said(row.name, row.wording, (row.id,)) for row in asked]
    everything += [_Said(f"The fact “{fact.label}”", f"{fact.label}: {fact.value}", ()) for fact in dossier.facts]
    everything += [
        _Said(f"The answer to {answer.rows[0]}", sentence.text, answer.rows)
        for answer, sentence in _solution(dossier)
        if sentence.voice is not Voice.CLAIM
    ]
    for said in everything:
        if _MAY_GIVE_HOURS.search(said.text):
            cues = cues_in("service", keys(said.text))
            if "staffed" in cues and "not_promised" not in cues:
                yield said


def _hours(text: str) -> list[Value]:
    return [value for value in find_hours(Line(text)) if value.kind is ConditionKind.HOURS]


def _within(wanted: Sequence[Value], cover: Sequence[Value]) -> bool:
    """Cover that names no days is for weekdays, and cover that names no hours is for office hours."""
    usual = _hours("business hours, Monday to Friday")
    for need in wanted:
        given = [one for one in cover if one.measure == need.measure]
        given = given or [one for one in usual if one.measure == need.measure]
        slack = VAGUE_HOURS if any(one.bound is Bound.ABOUT for one in (need, *given)) else 0
        if need.low < min(one.low for one in given) - slack or need.high > max(one.high for one in given) + slack:
            return False
    return True


def _finding(
    check: str,
    subject: str,
    about: object,
    message: str,
    action: str,
    sides: Sequence[Side] = (),
    rows: tuple[str, ...] = (),
    *,
    blocks: bool = True,
) -> Finding:
    return Finding(
        check=check,
        version=content_hash(check, subject, about),
        severity=Severity.BLOCK if blocks else Severity.WARNING,
        subject=subject,
        message=message,
        owner=Role.COMMERCIAL.label,
        next_action=action,
        remedy=Remedy.ACCEPT_RISK,
        rows=rows,
        sides=tuple(sides),
    )
