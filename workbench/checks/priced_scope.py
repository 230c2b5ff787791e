"""Scope against price: all that is asked or promised is priced, and all that is priced is in the solution."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from workbench.checks.dossier import Dossier
from workbench.checks.findings import Finding, Remedy, Severity, Side
from workbench.commercial.estimating.methods import gist
from workbench.commercial.estimating.scope import describes_work, unpackaged
from workbench.commercial.estimating.suggestions import telling
from workbench.commercial.packages import WorkPackage
from workbench.commercial.pricing.cues import cues_in
from workbench.commercial.pricing.terms import CostKind, OtherCost
from workbench.decisions.entries import Role
from workbench.decisions.narration import some_of
from workbench.language.times import find_hours
from workbench.language.typed import Bound, ConditionKind, Value
from workbench.language.words import Line, keys
from workbench.phrases import counted
from workbench.response.draft import Answer, SectionKind, Sentence, Voice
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
    if price := dossier.costing.price:
        priced, known = {one.package for one in price.workings if one.amount}, {one.id for one in price.packages}
        for package in packages:
            if package.id in known - priced:
                message = f"{package.title} is priced at nothing."
                action = "Give it tasks or a cost, or accept that there is no charge."
                yield _finding("unpriced_scope", package.id, package.version, message, action)


def promises_are_priced(dossier: Dossier) -> Iterator[Finding]:
    packages = _packages(dossier)
    promised = [
        (component, answer, sentence)
        for answer, sentence in (_solution(dossier) if packages else ())
        if sentence.voice is Voice.COMMITMENT
        for component in sorted(cues_in("components", keys(sentence.text)))
        if "not_promised" not in cues_in("service", keys(sentence.text))
    ]
    if not promised:
        return
    names = [name for one in packages for name in (one.name, one.kind, *(task.name for task in one.tasks))]
    names += [cost.name for cost in _costs(dossier)]
    # Work that the buyer asks for is priced through its row, or reported with it.
    ids = {key for package in packages for key in package.rows}
    words = keys(" ; ".join([*names, *(row.wording for row in dossier.rows if row.id in ids or describes_work(row))]))
    priced = cues_in("components", words) | cues_in("priced_as", words)
    for component, answer, sentence in promised:
        if component not in priced:
            message = f"The answer to {answer.rows[0]} promises {component}, and no package prices it."
            action = "Add it to the estimate, or take the promise out."
            side = Side(label=answer.rows[0], text=sentence.text)
            yield _finding("unpriced_promise", component, sentence.hash, message, action, [side], answer.rows)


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
    offered = {row.id for row in dossier.rows if not row.refusal}
    loose = [one for one in _packages(dossier) if offered.isdisjoint(one.rows) and not _is_overhead(one.name)]
    bought = [cost for cost in _costs(dossier) if cost.kind is CostKind.THIRD_PARTY]
    if not loose and not bought:
        return
    said = [gist(sentence.text) for _, sentence in _solution(dossier)]
    for package in loose:
        if not _named_in(package.name, said):
            message = (
                f"{package.title} is in the estimate, but it covers no row that we offer and no answer describes it."
            )
            action = "Describe it in the response, give it the rows that it covers, or take it out."
            yield _finding("priced_not_offered", package.id, package.name, message, action)
    # What is bought is restricted, so the finding names only its package.
    for key in dict.fromkeys(cost.package for cost in bought if not _named_in(cost.name, said, in_part=True)):
        message = f"{key} is priced with a third party's product or service that no answer mentions."
        finding = _finding("priced_not_offered", key, "bought", message, "Describe it in the response, or take it out.")
        yield finding.model_copy(update={"severity": Severity.WARNING})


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
) -> Finding:
    return Finding(
        check=check,
        version=content_hash(check, subject, about),
        subject=subject,
        message=message,
        owner=Role.COMMERCIAL.label,
        next_action=action,
        remedy=Remedy.ACCEPT_RISK,
        rows=rows,
        sides=tuple(sides),
    )
