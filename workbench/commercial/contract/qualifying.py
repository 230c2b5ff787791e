"""Keep the draft from accepting a term to which the firm has taken exception."""

from collections.abc import Mapping, Sequence

from workbench.commercial.contract.register import Choice, RegisterRisk, RiskRegister
from workbench.response.builds.draft import Answer, Draft, Sentence, Voice
from workbench.response.rows.standing import Basis, RegisterRow

EXCEPTION = "We take exception to this term, and propose in its place:"
REFUSAL = "We do not accept this term."


def qualified(draft: Draft, rows: Sequence[RegisterRow], register: RiskRegister) -> Draft:
    """Only the sentence that is made from an accepted row is replaced. A person's words are checked instead."""
    if not any(risk.choice in (Choice.EXCEPTION, Choice.VETO) for risk in register.risks):
        return draft
    risks = register.on_rows([row for row in rows if row.basis is Basis.COMMITMENT])
    sections = [
        section.model_validate(dict(section) | {"answers": tuple(_answer(one, risks) for one in section.answers)})
        for section in draft.sections
    ]
    return draft.model_copy(update={"sections": tuple(sections)})


def _answer(answer: Answer, risks: Mapping[str, Sequence[RegisterRisk]]) -> Answer:
    rulings = [risk.ruling for risk in risks.get(answer.requirement, ()) if risk.ruling]
    proposed = dict.fromkeys(ruling.wording for ruling in rulings if ruling.choice is Choice.EXCEPTION)
    vetoed = any(ruling.choice is Choice.VETO for ruling in rulings)
    if answer.written or not answer.sentences or not (proposed or vetoed):
        return answer
    text = REFUSAL if vetoed else f"{EXCEPTION} {' '.join(proposed)}"
    return answer.model_copy(update={"sentences": (Sentence(text=text, voice=Voice.COMMITMENT),)})
