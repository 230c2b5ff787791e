"""The contract's part of the demo: each owner decides the terms that the product has set against the playbook."""

from collections.abc import Iterator, Sequence

from workbench.api.bid import Bid
from workbench.commercial.contract.register import Choice
from workbench.decisions.log import Signer


def decide_contract(bid: Bid, team: Sequence[Signer]) -> Iterator[str]:
    """They take the playbook's exception to what goes beyond it, and accept the rest."""
    for person in team:
        waiting = bid.risks.waiting_for(person.name)
        if beyond := [risk for risk in waiting if risk.matters]:
            bid.risks.decide([risk.id for risk in beyond], Choice.EXCEPTION, by=person)
            yield f"{person.name} takes exception to: {'; '.join(risk.title for risk in beyond)}."
        if within := [risk.id for risk in waiting if not risk.matters]:
            bid.risks.decide(within, Choice.ACCEPT, by=person)
