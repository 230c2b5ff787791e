"""What the home page tells each person to do next."""

from tests.small_firm import PASSPHRASE
from tests.web.reading import words
from workbench.web.next_step import next_step
from workbench.web.site import Site
from workbench.web.visit import Visit
from workbench.workspace import Workspace


def step_for(firm, signer):
    site = Site(firm.workspace, port=8501)
    step = next_step(Visit(site, site.sessions.start(signer)), firm.bid)
    return step.title, step.page


def test_an_empty_workspace_asks_for_a_bid(tmp_path, open_page):
    workspace = Workspace(tmp_path)
    lee = workspace.people.add("Lee", ["bid_lead"], PASSPHRASE)
    assert "Next: start a bid" in words(open_page("readiness", workspace, lee))
    assert [title.value for title in open_page("coverage", workspace, lee).title] == ["Coverage"]


def test_a_fresh_bid_sends_a_reviewer_to_their_decisions(firm):
    assert step_for(firm, firm.sam) == ("decide what waits for you", "waiting")


def test_a_knockout_that_waits_for_its_reviewer_is_not_the_analysts_next_step(ready):
    ready.bid.rows.answer("1.1", "We will comply with this condition.", by=ready.ana)

    assert [finding.rows for finding in ready.bid.check().blockers if finding.check == "knockout"]
    assert step_for(ready, ready.ana) == ("close the gaps", "coverage")
    assert step_for(ready, ready.sam) == ("decide what waits for you", "waiting")


def test_a_bid_that_is_ready_leads_each_person_on_to_handing_it_in(ready):
    assert [step_for(ready, person) for person in (ready.lee, ready.ana, ready.sam)] == [
        ("seal the package", "package"),
        ("close the gaps", "coverage"),
        ("nothing on this bid waits for you", "sign_off"),
    ]
    ready.bid.package.seal(by=ready.lee)
    assert step_for(ready, ready.lee) == ("sign it off", "sign_off")
    ready.sign()
    assert step_for(ready, ready.sam) == ("hand it in", "sign_off")
