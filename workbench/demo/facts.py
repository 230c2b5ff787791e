"""The demo's facts at work: an assumption to confirm, what the client must do, and a request that is turned down."""

from collections.abc import Iterator, Sequence

from workbench.decisions.log import Signer
from workbench.demo.story import read_script
from workbench.phrases import counted
from workbench.response.facts.kinds import FactKind
from workbench.values import Frozen
from workbench.workspace import Workspace


class Statement(Frozen):
    label: str
    kind: FactKind
    value: str
    owner: str
    confirmed_because: str = ""


class Request(Frozen):
    label: str
    value: str
    reason: str
    answer: str


class FactStory(Frozen):
    statements: tuple[Statement, ...]
    request: Request


def raise_facts(workspace: Workspace, bid: str, analyst: Signer) -> None:
    story, facts = read_script("facts.toml", FactStory), workspace.facts
    for one in story.statements:
        facts.set(one.label, one.value, bid=bid, owner=one.owner, kind=one.kind, by=analyst)
    if not facts.requests(bid=bid):
        facts.request(story.request.label, story.request.value, bid=bid, note=story.request.reason, by=analyst)


def settle_facts(workspace: Workspace, bid: str, team: Sequence[Signer]) -> Iterator[str]:
    """The last of the `team` is the bid lead, who signs for an owner who is not in it."""
    story, facts = read_script("facts.toml", FactStory), workspace.facts
    signers = {signer.name: signer for signer in team}
    for request in facts.requests(bid=bid):
        if request.fact and (request.fact.label, request.value) == (story.request.label, story.request.value):
            owner = signers.get(request.fact.owner, team[-1])
            broken = [row for one in facts.impact(request.key, request.value, bid=bid) for row in one.breaks]
            facts.reject(request.id, by=owner, note=story.request.answer)
            yield (
                f"{request.asked_by} asks: {request.summary}. That would break {counted(len(broken), 'requirement')}, "
                f"so its owner, {owner.name}, says no."
            )
    reasons = {one.label: one.confirmed_because for one in story.statements}
    for fact in facts.current(bid=bid):
        if fact.unconfirmed and fact.label in reasons:
            owner = signers.get(fact.owner, team[-1])
            facts.confirm(fact.key, bid=bid, by=owner, note=reasons[fact.label])
            yield f"Go-live rests on an assumption: {fact.value} {owner.name} confirms it."
