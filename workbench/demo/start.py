"""Setting the demo up as a firm would have it, part-way through a bid. None of its evidence is approved yet."""

from concurrent.futures import ThreadPoolExecutor
from datetime import date, timedelta
from pathlib import Path

from workbench import clock
from workbench.checks.expectations import load_library
from workbench.decisions.entries import Role
from workbench.decisions.log import Signer
from workbench.demo.drafting import decide_to_bid, write_first_drafts
from workbench.demo.facts import raise_facts
from workbench.demo.files import DemoFiles, write_demo_files
from workbench.demo.hand_in import add_past_proposal, set_up_hand_in
from workbench.demo.knowledge import load_knowledge, set_milestones
from workbench.demo.other_bids import start_other_bids
from workbench.demo.people import DEMO_PASSPHRASE
from workbench.demo.pricing import load_packages, price_the_bid
from workbench.demo.story import Story, load_story
from workbench.errors import BadInput
from workbench.phrases import short_date
from workbench.progress import Progress
from workbench.workspace import Workspace

BID = "demo"
FILES = "demo-files"
KEPT_FOR = timedelta(days=7)  # after that its dates no longer tell the story
_UNFINISHED = "unfinished-demo"

Holders = dict[Role, Signer]


def start_demo(folder: Path, progress: Progress) -> Workspace:
    """Finishes a start that was cut short, and otherwise keeps what people have done in it since."""
    workspace = _demo_workspace(folder, progress)
    unfinished = workspace.folder / _UNFINISHED
    if unfinished.exists() or not workspace.people.roster().people:
        unfinished.touch()
        _set_up(workspace, workspace.demo_day or clock.today(), progress)
        unfinished.unlink()
    return workspace


def _demo_workspace(folder: Path, progress: Progress) -> Workspace:
    workspace, today = Workspace(folder, progress=progress), clock.today()
    made = workspace.demo_day
    if workspace.exists and made is None:
        raise BadInput(f"{folder} holds real work, so the demo cannot go there. Name another folder with --workspace.")
    if made and today - made > KEPT_FOR:
        aside = workspace.folder.rename(workspace.folder.with_name(f"{workspace.folder.name}-{made}"))
        progress(f"The demo made on {short_date(made)} is out of date. It is kept as {aside}.")
        workspace = Workspace(folder, progress=progress)
    if not workspace.exists:
        workspace.mark_as_demo(today)
    return workspace


def _set_up(workspace: Workspace, day: date, progress: Progress) -> None:
    """Every step can be taken twice. The main bid comes last, since the pages open on the newest."""
    story = load_story(day)
    progress("Writing the demo's tender and evidence")
    with ThreadPoolExecutor(1) as pool:  # sealing a key is slow by design, and can use another core meanwhile
        adding = pool.submit(_add_people, workspace, story)
        files = write_demo_files(workspace.folder / FILES, day)
        load_library()
    team = adding.result()
    holders = {role: signer for one, signer in zip(story.people, team, strict=True) for role in one.roles}

    workspace.evidence.name_firm(story.firm)
    load_knowledge(workspace, holders, day)
    workspace.evidence.import_files(files.evidence)
    add_past_proposal(workspace, files, holders[Role.ANALYST])
    start_other_bids(workspace, files.other_bids, team)
    _start_the_bid(workspace, story, files, holders, day)


def _add_people(workspace: Workspace, story: Story) -> list[Signer]:
    people = workspace.people
    team: list[Signer] = []
    for person in story.people:
        if people.roster().find(person.name):
            team.append(people.unlock(person.name, DEMO_PASSPHRASE))
        else:
            team.append(people.add(person.name, person.roles, DEMO_PASSPHRASE, by=team[0] if team else None))
    return team


def _start_the_bid(workspace: Workspace, story: Story, files: DemoFiles, holders: Holders, day: date) -> None:
    workspace.run([files.tender, files.workbook, files.addendum], bid=BID)
    bid, analyst, delivery = workspace.bid(BID), holders[Role.ANALYST], holders[Role.DELIVERY]
    load_packages(bid, delivery, day)
    set_up_hand_in(bid, files, analyst)
    decide_to_bid(bid, holders[Role.BID_LEAD])
    for fact in story.facts:
        workspace.facts.set(fact.label, fact.value, bid=BID, owner=fact.owner)
    set_milestones(bid, delivery)
    price_the_bid(bid, holders[Role.COMMERCIAL])
    raise_facts(workspace, BID, analyst)
    write_first_drafts(bid, story.answers, analyst)
