"""People's signed decisions on the risk register: ruling on a risk, and adding a clause that was missed."""

import re
from collections.abc import Mapping, Sequence

from workbench.commercial.contract.register import Choice, RegisterRisk, RiskRegister
from workbench.decisions.authority import Duty
from workbench.decisions.entries import Action, Entry, Item, Role
from workbench.decisions.log import Pen, require_as_seen, require_reason, require_short
from workbench.documents.blocks import Document
from workbench.errors import BadInput, Blocked
from workbench.response.rows.standing import RegisterRow
from workbench.tender.contract.clauses import LONGEST_SENTENCE, Clause, pack_wording, reading
from workbench.tender.contract.terms import Measure, Term
from workbench.tender.contract.topics import ClauseTopic
from workbench.tender.listing import ListedFile

_FEWEST_WORDS = 4
_OWN_GROUPS = 10**7  # past any block, so that an added clause never joins a paragraph that was read


def risk_duty(risk: RegisterRisk) -> Duty:
    """The legal reviewer may decide any clause, and the playbook may name one more role for a term."""
    return Duty(roles=tuple(dict.fromkeys((risk.owner_role, Role.LEGAL))), doing=f"decide the clause {risk.id}")


def decide(
    pen: Pen,
    bid: str,
    risks: Sequence[RegisterRisk],
    choice: Choice,
    *,
    wording: str,
    note: str,
    seen: Mapping[str, str] | None,
) -> list[Entry]:
    if not risks:
        raise BadInput("Name at least one risk.")
    lets_through = choice in (Choice.ACCEPT, Choice.MISREAD) and any(risk.matters for risk in risks)
    if len(risks) > 1 and (wording or lets_through):
        raise BadInput("Decide these one at a time: each has its own wording, or goes beyond the playbook.")
    work = []
    for risk in risks:
        require_as_seen(seen, risk.id, risk.version, f"{risk.title}. {risk.stance.label}.")
        if choice in (Choice.VETO, Choice.MISREAD) or (choice is Choice.ACCEPT and risk.matters):
            require_reason(note, f"{'rule out' if choice is Choice.MISREAD else choice} “{risk.title}”")
        # Lifting a veto is the legal reviewer's alone.
        duty = risk_duty(risk) if risk.choice is not Choice.VETO else Duty(roles=(Role.LEGAL,), doing="lift a veto")
        version = risk.reading if choice is Choice.MISREAD else risk.version
        said = {"key": risk.key, "title": risk.title, "choice": choice, "wording": _wording(risk, choice, wording)}
        work.append((duty, Item.about(risk.id, version, **said, outcome=choice.label.lower())))
    return pen.sign_each(Action.DECIDE_CLAUSE, work, bid=bid, note=note)


def _wording(risk: RegisterRisk, choice: Choice, given: str) -> str:
    if choice not in (Choice.EXCEPTION, Choice.ASK):
        return ""
    wording = " ".join(given.split()) or (risk.question if choice is Choice.ASK else risk.exception)
    if not wording:
        raise BadInput(
            f"The playbook has no wording for “{risk.title}”. Write what you propose (in a command, --wording)."
        )
    require_short(wording, "The wording")
    return wording


def require_not_held(register: RiskRegister, rows: Sequence[RegisterRow], chosen: Sequence[RegisterRow]) -> None:
    """Accepting a row says "we accept" to the buyer, so it waits for the decision on its clause."""
    held = register.held(rows)
    for row in chosen:
        if risk := held.get(row.version):
            raise Blocked(
                f"{row.name} cannot be accepted, so nothing was signed. Its clause is {risk.id}: {risk.title}.\n"
                f"The {risk.owner_role.label} must decide that first, on the Contract page."
            )


def quoted_clause(document: Document, quote: str, topic: ClauseTopic) -> Clause:
    """The words must be in the file, whatever their case, spacing and punctuation."""
    words = re.findall(r"\w+", quote)
    if len(words) < _FEWEST_WORDS or len(quote) > LONGEST_SENTENCE:
        raise BadInput(f"Quote from {_FEWEST_WORDS} words to {LONGEST_SENTENCE:,} characters of the clause.")
    pattern = re.compile(r"[^\w\s]?" + r"\W{1,12}".join(map(re.escape, words)) + r"\b%?", re.IGNORECASE)
    for index, block in enumerate(document.blocks):
        if found := pattern.search(block.text):
            _, party, terms = reading(topic, pack_wording(found[0]))
            if topic is ClauseTopic.UNCAPPED:
                terms = [Term(measure=Measure.UNLIMITED)]
            place = document.place(index, *found.span())
            return Clause(
                topic=topic, party=party, terms=tuple(terms), text=found[0], place=place, group=_OWN_GROUPS + index
            )
    raise BadInput(f"{document.name} does not have those words in one paragraph. Copy them as they stand.")


def add_clause(pen: Pen, bid: str, file: ListedFile, clause: Clause, note: str) -> Entry:
    """Anyone may add a burden. A cap lifts one, so adding it is for the legal reviewer."""
    duty = Duty(roles=(Role.LEGAL,), doing="add a cap on liability")
    capacity = pen.capacity(duty) if clause.topic is ClauseTopic.CAP else None
    item = Item.about(file.name, str(file.file_hash), clause=clause.model_dump(mode="json"))
    return pen.sign(Action.ADD_CLAUSE, [item], capacity=capacity, bid=bid, note=note)
