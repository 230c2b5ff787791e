"""Setting the demo up as a firm would: people, the tender, the evidence and the facts. Nothing is approved yet."""

from datetime import timedelta
from pathlib import Path

from workbench import clock
from workbench.decisions.entries import Role
from workbench.decisions.log import Signer
from workbench.demo.drafting import decide_to_bid
from workbench.demo.facts import raise_facts
from workbench.demo.files import write_demo_files
from workbench.demo.hand_in import set_up_hand_in
from workbench.demo.knowledge import load_knowledge, set_milestones
from workbench.demo.people import DEMO_PASSPHRASE
from workbench.demo.pricing import load_packages, price_the_bid
from workbench.demo.story import Story, load_story
from workbench.errors import BadInput
from workbench.progress import Progress
from workbench.workspace import Workspace

BID = "demo"
FILES = "demo-files"
KEPT_FOR = timedelta(days=7)  # after that its dates no longer tell the story


def start_demo(folder: Path, progress: Progress) -> Workspace:
    """Carries on from wherever an earlier start got to, and keeps what people have done in it since."""
    workspace = _demo_workspace(folder, progress)
    day = workspace.demo_day or clock.today()
    story = load_story(day)
    added = _add_people(workspace, story)
    known = [*workspace.bids(), *workspace.portfolio.archived()]
    if all(one.bid != BID for one in known) or not workspace.facts.current(bid=BID):
        progress("Writing the demo's tender and evidence")
        files = write_demo_files(workspace.folder / FILES, day)
        workspace.evidence.name_firm(story.firm)
        holders = _holders(workspace, story, added)
        load_knowledge(workspace, holders, day)
        workspace.run([files.tender, files.workbook], bid=BID, evidence=files.evidence)
        load_packages(workspace.bid(BID), holders[Role.DELIVERY], day)
        set_up_hand_in(workspace, workspace.bid(BID), files, holders[Role.ANALYST])
        decide_to_bid(workspace.bid(BID), holders[Role.BID_LEAD])
        for fact in story.facts:
            workspace.facts.set(fact.label, fact.value, bid=BID, owner=fact.owner)
        set_milestones(workspace.bid(BID), holders[Role.DELIVERY])
        price_the_bid(workspace.bid(BID), holders[Role.COMMERCIAL])
        raise_facts(workspace, BID, holders[Role.ANALYST])
    return workspace


def _demo_workspace(folder: Path, progress: Progress) -> Workspace:
    workspace, today = Workspace(folder, progress=progress), clock.today()
    if workspace.exists and workspace.demo_day is None:
        raise BadInput(f"{folder} holds real work, so the demo cannot go there. Name another folder with --workspace.")
    if workspace.demo_day and today - workspace.demo_day > KEPT_FOR:
        progress(f"The demo made on {workspace.demo_day} is out of date. It is kept as {_put_aside(workspace)}.")
        workspace = Workspace(folder, progress=progress)
    if not workspace.exists:
        workspace.mark_as_demo(today)
    return workspace


def _put_aside(workspace: Workspace) -> Path:
    return workspace.folder.rename(workspace.folder.with_name(f"{workspace.folder.name}-{workspace.demo_day}"))


def _add_people(workspace: Workspace, story: Story) -> dict[str, Signer]:
    """Returns those who were added now, whose keys need no unlocking."""
    lead, *others = story.people
    people, signer, added = workspace.people, None, {}
    if not people.roster().people:
        signer = added[lead.name] = people.add(lead.name, lead.roles, DEMO_PASSPHRASE)
    for person in others:
        if people.roster().find(person.name) is None:
            signer = signer or people.unlock(lead.name, DEMO_PASSPHRASE)
            added[person.name] = people.add(person.name, person.roles, DEMO_PASSPHRASE, by=signer)
    return added


def _holders(workspace: Workspace, story: Story, added: dict[str, Signer]) -> dict[Role, Signer]:
    signers = [added.get(one.name) or workspace.people.unlock(one.name, DEMO_PASSPHRASE) for one in story.people]
    return {Role(role): signer for one, signer in zip(story.people, signers, strict=True) for role in one.roles}
