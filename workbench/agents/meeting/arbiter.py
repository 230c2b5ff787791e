"""The rule arbiter weighs what each side cited by where it comes from. It clears no finding."""

from collections.abc import Sequence

from workbench.agents.meeting.board import Exhibit
from workbench.agents.meeting.messages import Case, Move, Ruling
from workbench.phrases import quoted

MOST_WEIGHED = 4  # of a side, so that citing everything gains nothing
CLEAR_LEAD = 1.25
_CONCLUSIONS = {
    Move.UPHOLD: "The critic's evidence weighs more, so the objection is upheld.",
    Move.OVERRULE: "The owner's evidence weighs more, so the objection is overruled.",
    Move.FIND_EVEN: "Neither side's evidence clearly outweighs the other's, so a person must settle it.",
}


def rule(case: Case) -> Ruling:
    against, defence = _strongest(case.for_objection, case.for_owner), _strongest(case.for_owner, case.for_objection)
    pull, hold = (sum(one.source.weight for one in side) for side in (against, defence))
    move = Move.UPHOLD if pull > CLEAR_LEAD * hold else Move.OVERRULE if hold > CLEAR_LEAD * pull else Move.FIND_EVEN
    return Ruling(
        move=move,
        text=f"{_CONCLUSIONS[move]}\nFor the objection: {_set_out(against)}\nFor the owner: {_set_out(defence)}",
        for_objection=(against or case.for_objection)[0].ref,
        for_owner=next((one.ref for one in (*defence, *case.for_owner)), ""),
    )


def _strongest(side: Sequence[Exhibit], other: Sequence[Exhibit]) -> list[Exhibit]:
    """What both sides cite tells for neither."""
    own = (one for one in side if one.source.weight and one not in other)
    return sorted(own, key=lambda one: -one.source.weight)[:MOST_WEIGHED]


def _set_out(side: Sequence[Exhibit]) -> str:
    return " ".join(quoted(one.text, 150) for one in side) or "nothing that the other side does not cite too."
