"""The risk role: from the pack's clauses and the playbook to a register of risks. It sees nothing else."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from workbench.commercial.contract.playbook import Position, Stance, comparable, judged, no_worse
from workbench.decisions.entries import Role
from workbench.tender.contract.in_force import PackClause
from workbench.tender.contract.terms import CAPS, COVERS, Measure, Party, Term
from workbench.tender.contract.topics import ClauseTopic
from workbench.values import Frozen, content_hash

NO_CAP = "No cap on our liability"
_FEWEST_TOPICS = 5  # a tender that speaks of fewer states a few conditions, and not the contract
_SET_APART = 12  # two amounts within this many blocks of one file are meant to differ
_STATED_ONCE = frozenset({*COVERS.values(), *CAPS, Measure.PAYMENT})


class RiskContext(Frozen):
    clauses: tuple[PackClause, ...]
    playbook: tuple[Position, ...]
    misread: frozenset[str] = frozenset()  # the keys of risks that a person has ruled out


class Conflict(Frozen):
    """One term, given two values."""

    measure: Measure
    sides: tuple[tuple[str, PackClause], ...]  # each value as it is written, and where

    def __str__(self) -> str:
        return " and as ".join(f"{value} ({clause.where})" for value, clause in self.sides)

    @property
    def question(self) -> str:
        return f"{self.measure.label} is given as {self}. Please confirm which applies."


class Risk(Frozen):
    """One thing that the contract asks, with every place in the pack that asks it."""

    key: str
    topic: ClauseTopic
    party: Party
    title: str
    terms: tuple[Term, ...]
    clauses: tuple[PackClause, ...]  # none, where the risk is that a cap is absent
    stance: Stance
    positions: tuple[Position, ...]
    owner_role: Role
    exception: str  # the playbook's wording; empty where the firm has given none
    question: str
    conflicts: tuple[Conflict, ...] = ()

    @property
    def id(self) -> str:
        return f"K-{self.key[:6]}"

    @property
    def unlimited(self) -> bool:
        return self.party is not Party.BUYERS and any(term.measure is Measure.UNLIMITED for term in self.terms)

    @property
    def reading(self) -> str:
        """The hash of its words and terms. Moving the clause to another page or file leaves it alone."""
        return content_hash(self.key, sorted({" ".join(clause.text.casefold().split()) for clause in self.clauses}))

    @property
    def version(self) -> str:
        """What a decision covers: the reading, the playbook's position, and any value that contradicts it."""
        positions = [position.model_dump(exclude={"wording", "owner"}) for position in self.positions]
        rivals = sorted(value for conflict in self.conflicts for value, _ in conflict.sides)
        return content_hash(self.reading, self.stance, positions, rivals)


class RiskReturn(Frozen):
    risks: tuple[Risk, ...]  # by topic, and within one the gravest first


def assess(context: RiskContext) -> RiskReturn:
    risks = [_risk(key, clauses, context.playbook) for key, clauses in _gathered(context.clauses).items()]
    binding = [risk for risk in risks if risk.key not in context.misread and risk.party is not Party.BUYERS]
    conflicts = list(_conflicts(binding))
    risks = [_with_conflicts(risk, conflicts) for risk in risks]
    if not _is_capped(binding):
        risks = [_uncapped(risk) for risk in risks]
    if _lacks_a_cap(binding):
        risks.append(_no_cap(context.playbook))
    order = list(dict.fromkeys(topic.label for topic in ClauseTopic))
    return RiskReturn(risks=tuple(sorted(risks, key=lambda risk: (order.index(risk.topic.label), risk.stance.rank))))


def _gathered(clauses: Sequence[PackClause]) -> dict[str, list[PackClause]]:
    """Paragraphs that ask the same thing are one risk, so that a person decides it once."""
    paragraphs: dict[object, list[PackClause]] = {}
    for clause in sorted(clauses, key=lambda clause: not clause.in_contract):
        covers = [term.measure for term in clause.terms if term.measure in COVERS.values()]
        paragraphs.setdefault((clause.file, clause.group, clause.topic, clause.party, *covers), []).append(clause)
    risks: dict[str, list[PackClause]] = {}
    for first, *others in paragraphs.values():
        terms = sorted(repr(_identity(term)) for term in _terms([first, *others]))
        added = first.text if first.added_by else ""
        risks.setdefault(content_hash(first.topic, first.party, terms, added), []).extend([first, *others])
    return risks


def _identity(term: Term) -> tuple[str, float | None, str, str]:
    return term.measure.name, term.amount, term.currency, term.when


def _terms(clauses: Sequence[PackClause]) -> tuple[Term, ...]:
    distinct: dict[object, Term] = {}
    for term in (term for clause in clauses for term in clause.terms):
        distinct.setdefault(_identity(term), term)
    return tuple(distinct.values())


def _risk(key: str, clauses: Sequence[PackClause], playbook: Sequence[Position]) -> Risk:
    first, terms = clauses[0], _terms(clauses)
    theirs = first.party is Party.BUYERS
    stances = [] if theirs else sorted((judged(term, playbook) for term in terms), key=lambda pair: pair[0].rank)
    placed = [(stance, position) for stance, position in stances if position]
    stance = Stance.BUYERS if theirs else (placed or stances or [(Stance.NO_POSITION, None)])[0][0]
    amiss = [position for each, position in placed if each is stance and stance is not Stance.STANDARD]
    title = _title(first.topic, terms)
    return Risk(
        key=key,
        topic=first.topic,
        party=first.party,
        title=f"The buyer's side. {title}" if theirs else title,
        terms=terms,
        clauses=tuple(clauses),
        stance=stance,
        positions=tuple(dict.fromkeys(position for _, position in placed)),
        owner_role=placed[0][1].role if placed and first.topic is not ClauseTopic.UNCAPPED else Role.LEGAL,
        exception=" ".join(dict.fromkeys(p.wording for p in amiss if stance is not Stance.UNCLEAR)).strip(),
        question=_question(first, terms),
    )


def _title(topic: ClauseTopic, terms: Sequence[Term]) -> str:
    """Each measure at its worst. A measure that another spells out, as "Indemnity for fines" does, is left to it."""
    measures = dict.fromkeys(term.measure for term in terms)
    worst = [_worst([term for term in terms if term.measure is measure]) for measure in measures]
    shown = [term for term in worst if term.measure is not Measure.INDEMNITY or len(worst) == 1]
    return "; ".join(map(str, shown)) or f"{topic.label}: other conditions"


def _worst(terms: Sequence[Term]) -> Term:
    return max(terms, key=lambda term: (term.amount or 0) * (1 if term.measure.more_is_worse else -1))


def _question(clause: PackClause, terms: Sequence[Term]) -> str:
    """It gives away no position of the playbook."""
    if any(term.measure is Measure.UNLIMITED for term in terms):
        return f"{clause.where} leaves the supplier's liability unlimited. Will you agree a financial cap?"
    figures = " and ".join(dict.fromkeys(term.said for term in terms if term.said and not term.when))
    about = f"{clause.topic.label.lower()}{f' ({figures})' if figures else ''}"
    return f"Will you consider a change to the term on {about} in {clause.where}?"


def _conflicts(risks: Sequence[Risk]) -> Iterator[Conflict]:
    stated: list[tuple[Term, PackClause]] = []
    for risk in risks:
        for measure in _STATED_ONCE.intersection(term.measure for term in risk.terms):
            term = _worst([term for term in risk.terms if term.measure is measure])
            clause = next(c for c in risk.clauses if _identity(term) in map(_identity, c.terms))
            if not clause.text.casefold().startswith(("if ", "where ")):
                stated.append((term, clause))
    stated.sort(key=lambda pair: (pair[0].measure, pair[0].amount))
    for measure, group in groupby(stated, key=lambda pair: pair[0].measure):
        (low, here), *others = group
        rivals = [(term, there) for term, there in others if _disagree(low, here, term, there)]
        if rivals:
            sides = [(f"{t.said}{f' for {t.when}' if t.when else ''}", c) for t, c in [(low, here), *rivals]]
            yield Conflict(measure=measure, sides=tuple(sides))


def _disagree(one: Term, here: PackClause, other: Term, there: PackClause) -> bool:
    same = comparable(one, other) and no_worse(one, other) and no_worse(other, one)
    beside = here.file == there.file and abs(here.place.block - there.place.block) <= _SET_APART
    return not same and (not beside or bool(one.when) != bool(other.when))


def _with_conflicts(risk: Risk, conflicts: Sequence[Conflict]) -> Risk:
    own = tuple(conflict for conflict in conflicts if any(clause in risk.clauses for _, clause in conflict.sides))
    return risk.model_copy(update={"conflicts": own, "question": own[0].question}) if own else risk


def _is_capped(risks: Sequence[Risk]) -> bool:
    return any(term.measure in CAPS for risk in risks for term in risk.terms)


def _uncapped(risk: Risk) -> Risk:
    ours = risk.topic is ClauseTopic.INDEMNITY and risk.party is not Party.BUYERS
    return risk.model_copy(update={"title": f"{risk.title}, uncapped"}) if ours else risk


def _lacks_a_cap(risks: Sequence[Risk]) -> bool:
    """A clause that says liability is unlimited is the finding already, and one that bars some losses is no cap."""
    topics = {risk.topic for risk in risks}
    in_contract = any(clause.in_contract for risk in risks for clause in risk.clauses)
    has_terms = in_contract or ClauseTopic.INDEMNITY in topics or len(topics) >= _FEWEST_TOPICS
    said = any(risk.unlimited and any("unlimited" in c.text.casefold() for c in risk.clauses) for risk in risks)
    return has_terms and not _is_capped(risks) and not said


def _no_cap(playbook: Sequence[Position]) -> Risk:
    term = Term(measure=Measure.UNLIMITED)
    stance, position = judged(term, playbook)
    return Risk(
        key=content_hash(NO_CAP),
        topic=ClauseTopic.UNCAPPED,
        party=Party.OURS,
        title=NO_CAP,
        terms=(term,),
        clauses=(),
        stance=stance,
        positions=(position,) if position else (),
        owner_role=Role.LEGAL,
        exception=position.wording if position else "",
        question="We find no limit on the supplier's liability in the contract terms. Will you agree a financial cap?",
    )
