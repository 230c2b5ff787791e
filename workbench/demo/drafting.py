"""The demo's writing: the decision to bid, the scored answers, a return that is sent back, and the summary."""

import tomllib
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from typing import Any

from workbench.api.bid import Bid
from workbench.decisions.log import Signer
from workbench.resources import DATA
from workbench.response.outline import ASSUMPTIONS, SUMMARY


@cache
def _script() -> dict[str, Any]:
    return tomllib.loads((DATA / "demo" / "drafting.toml").read_text(encoding="utf-8"))


def decide_to_bid(bid: Bid, lead: Signer) -> None:
    if bid.qualification.current() is None:
        bid.qualification.decide(to_bid=True, why=_script()["why"], win_themes=_script()["win_themes"], by=lead)


def write_sections(bid: Bid, answers: Mapping[str, str], writer: Signer) -> Iterator[str]:
    """`answers` are keyed by the opening words of each scored question."""
    texts = {
        bid.sections.key(row.id): text
        for row in bid.rows.all()
        for opening, text in answers.items()
        if row.text.startswith(opening)
    }
    slip = _script()["sent_back"]
    key = next(key for key, text in texts.items() if slip["right"] in text)
    first_try = bid.sections.submit(key, texts[key].replace(slip["right"], slip["wrong"]), by=writer)
    faults = " ".join(finding.message for finding in first_try.blockers)
    yield f"{writer.name} hands in “{first_try.title}”, and the merge sends it back. {faults}"
    bid.sections.submit_all(texts, by=writer)
    yield f"{writer.name} mends it and writes the rest of the {len(texts)} scored answers, citing the bid's facts."


def write_summary(bid: Bid, lead: Signer, team: Sequence[Signer]) -> Iterator[str]:
    """Last, once every other section says what it will."""
    bid.sections.draft(ASSUMPTIONS)
    bid.sections.submit(SUMMARY, _script()["summary"], by=lead)
    for state in [state for state in bid.sections.all() if state.text and not state.text.covers]:
        reader = next((person for person in team if not bid.sections.obstacle(state.key, by=person)), None)
        if reader:
            bid.sections.accept(state.key, by=reader)
    yield f"{lead.name} writes the executive summary last, and a colleague accepts it."
