"""Which of a buyer's codes a row may be given, and which follows from its status alone."""

from collections.abc import Mapping, Sequence

from workbench.documents.forms.wording import phrases
from workbench.response.forms.cues import meaning_of, says
from workbench.response.forms.slots import Code, Meaning
from workbench.response.rows.standing import Status
from workbench.tender.prose.cues import words_of

_CLAIMS_NOTHING = {Meaning.NOT_MET, Meaning.NOT_APPLICABLE}
_PERMITTED = {
    Status.GAP: _CLAIMS_NOTHING,
    Status.NEEDS_APPROVAL: _CLAIMS_NOTHING,
    Status.PARTIAL: {*_CLAIMS_NOTHING, Meaning.PARTLY},
    Status.COMPLIANT: set(Meaning),
}


def weakest(statuses: Sequence[Status]) -> Status:
    return min(statuses, key=list(_PERMITTED).index)


def meanings_for(options: Sequence[str], codes: Mapping[str, Code], wording: str) -> dict[str, Meaning]:
    """Asked "Have you had a breach?", it is No that makes the claim."""
    meanings = {value: codes[value].meaning if value in codes else Meaning.STATES for value in options}
    if "?" in wording and "adverse" in says(wording):
        # The cue may mislead, as in "Do you report breaches?", so neither answer is given without approval.
        return {value: Meaning.MET if _is_bare(value) else meaning for value, meaning in meanings.items()}
    return meanings


def allowed(meanings: Mapping[str, Meaning], status: Status) -> tuple[str, ...]:
    return tuple(value for value, meaning in meanings.items() if meaning in _PERMITTED[status])


def allowed_beside(options: Sequence[str], status: Status) -> tuple[str, ...]:
    """In a further column. A quarter or a module claims nothing by itself, but a second Yes does."""
    return tuple(value for value in options if meaning_of(value) in {Meaning.STATES, *_PERMITTED[status]})


def implied(meanings: Mapping[str, Meaning], wording: str, answer: str) -> str:
    """The code of a compliant row; "" where that is a judgement."""
    opening = words_of(answer[:40].partition(",")[0].partition(".")[0])
    if opening in (["yes"], ["no"]):
        spoken = [value for value in meanings if value.strip().casefold() in (opening[0], opening[0][0])]
        if spoken:
            return spoken[0]
    met = [value for value, meaning in meanings.items() if meaning is Meaning.MET]
    if len(met) != 1 or opening == ["no"] or ("?" in wording and _is_bare(met[0])):
        return ""
    # An answer may repeat the buyer's own "must not", which is no hedge.
    hedged = "hedge" in says(answer) and not ("hedge" in says(wording) or "not" in words_of(wording))
    return "" if hedged else met[0]


def _is_bare(value: str) -> bool:
    return value.strip().casefold() in phrases("bare")
