"""The demo's writing: the decision to bid, the scored answers, a return that is sent back, and the summary."""

from collections.abc import Iterator, Mapping, Sequence

from workbench.api.bid import Bid
from workbench.checks.section_states import Stage
from workbench.decisions.log import Signer
from workbench.demo.story import read_script
from workbench.response.sections.outline import ASSUMPTIONS, SUMMARY
from workbench.values import Frozen


class Slip(Frozen):
    right: str
    wrong: str


class Script(Frozen):
    why: str
    win_themes: tuple[str, ...]
    summary: str
    sent_back: Slip


def decide_to_bid(bid: Bid, lead: Signer) -> None:
    script = read_script("drafting.toml", Script)
    if bid.qualification.current() is None:
        bid.qualification.decide(to_bid=True, why=script.why, win_themes=script.win_themes, by=lead)


def write_first_drafts(bid: Bid, answers: Mapping[str, str], writer: Signer) -> None:
    """One of them contradicts a fact."""
    slip = read_script("drafting.toml", Script).sent_back
    texts = {key: text.replace(slip.right, slip.wrong) for key, text in _by_section(bid, answers).items()}
    bid.sections.submit_all(texts, by=writer)


def mend_the_drafts(bid: Bid, answers: Mapping[str, str], writer: Signer) -> Iterator[str]:
    texts = _by_section(bid, answers)
    for state in bid.sections.all():
        if state.stage is Stage.SENT_BACK and state.key in texts:
            faults = " ".join(finding.message for finding in state.blockers)
            yield f"The merge has sent back “{state.title}”. {faults}"
    bid.sections.submit_all(texts, by=writer)
    yield f"{writer.name} cites the bid's facts in place of the words that contradict them."


def write_summary(bid: Bid, lead: Signer, team: Sequence[Signer]) -> Iterator[str]:
    """Last, once every other section says what it will."""
    bid.sections.draft(ASSUMPTIONS)
    bid.sections.submit_all({SUMMARY: read_script("drafting.toml", Script).summary}, by=lead)
    for key in (ASSUMPTIONS, SUMMARY):
        if reader := next((person for person in team if not bid.sections.obstacle(key, by=person)), None):
            bid.sections.accept(key, by=reader)
    yield f"{lead.name} writes the executive summary last, and a colleague accepts it."


def _by_section(bid: Bid, answers: Mapping[str, str]) -> dict[str, str]:
    """`answers` are keyed by the opening words of each scored question."""
    return {
        bid.sections.key(row.id): text
        for row in bid.rows.all()
        for opening, text in answers.items()
        if row.text.startswith(opening)
    }
