"""The notebooks run on a real workspace and find what is in it."""

from runpy import run_path
from types import SimpleNamespace

import pytest

from tests.small_firm import PASSPHRASE, in_days
from workbench.cli.main import run
from workbench.documents.files import File
from workbench.resources import NOTEBOOKS


@pytest.fixture
def run_notebook(monkeypatch):
    def ran(name, folder, signing_in=None):
        monkeypatch.setenv("WORKBENCH_WORKSPACE", str(folder))
        typed = {"sign_in": SimpleNamespace(value={"name": signing_in, "passphrase": PASSPHRASE})}
        _, results = run_path(str(NOTEBOOKS / f"{name}.py"))["app"].run(defs=typed if signing_in else None)
        return results

    return ran


def test_the_coverage_notebook_finds_the_open_knock_out_and_the_approvals_that_would_help(run_notebook, firm):
    results = run_notebook("coverage", firm.workspace.folder)

    assert results["open_knockouts"]["ref"].to_list() == ["1.1"]
    assert results["to_approve"].select("id", "rows_waiting").rows() == [("cyber", 1), ("desk", 1), ("encryption", 1)]
    assert sum(sum(bars.x) for bars in results["chart"].data) == len(firm.bid.rows.all())


def test_the_coverage_notebook_puts_the_section_with_most_left_to_answer_first(run_notebook, ready):
    results = run_notebook("coverage", ready.workspace.folder)

    weakest = results["weakest"].row(0, named=True)
    assert weakest == {"section": ready.row("T2").section, "rows": 4, "confirmed": 2, "suggested": 0, "unanswered": 2}
    assert results["open_knockouts"].is_empty()
    assert results["to_approve"].is_empty()


def test_the_evidence_notebook_puts_first_the_lapse_that_a_knock_out_rests_on(run_notebook, firm):
    firm.change_record("cyber", expiry=in_days(40))

    results = run_notebook("evidence_health", firm.workspace.folder)

    assert results["to_mend"].select("id", "health", "knockouts").row(0) == ("cyber", "Lapses soon", 1)
    assert results["by_owner"].select("owner", "records", "unsound").rows() == [("Olu", 4, 4)]


def test_the_commercial_notebooks_are_useful_to_anyone_and_show_margins_only_after_a_sign_in(run_notebook, firm):
    tables = {
        "rates": "Role,Unit,Currency,Rate,Cost\nDeveloper,day,GBP,500,300\n",
        "deals": "Client,Title,Date,Outcome,Reason,Currency,Price,Winning price,Margin\n"
        "Oakby,Permits,2020-01-31,lost,We asked £120k.,GBP,120000,100000,25%\nElmby,Fines,2020-03-31,won,,GBP,,,\n",
    }
    for name, text in tables.items():
        firm.workspace.knowledge.import_file(name, File(name="t.csv", data=text.encode(), named=True), by=firm.lee)
    task = {"name": "Build", "role": "Developer", "low": 10, "likely": 10, "high": 10}
    firm.bid.estimates.save(name="Permits", tasks=[task], by=firm.ana)
    firm.bid.price.set(contingency=0, by=firm.lee)
    folder = firm.workspace.folder

    prices, deals = run_notebook("price_sensitivity", folder), run_notebook("wins_and_losses", folder, "Ana")
    assert prices["scores"].filter(change_percent=0).row(0) == (0, 5000, 90, 100)
    assert deals["win_rates"]["win_percent"].to_list() == [50]
    assert "120" not in deals["losses"]["reason"][0]
    assert not {"margins", "priced"} & {*prices, *deals}

    prices, deals = run_notebook("price_sensitivity", folder, "Lee"), run_notebook("wins_and_losses", folder, "Lee")
    assert prices["overruns"].filter(change_percent=0).row(0) == (0, 40, 34, 28, 22)
    assert deals["price_gaps"].select("above_winner_percent", "margin_at_their_price").rows() == [(20, 10)]


def test_the_command_opens_editable_copies_on_loopback_with_a_token(firm, monkeypatch, capsys):
    started, words = [], ["notebook", "--workspace", str(firm.workspace.folder)]
    monkeypatch.setattr("os.execve", lambda _, command, environment: started.append((command, environment)))
    monkeypatch.setattr("workbench.web.notebook_server.require_free", lambda _: None)
    mine = firm.workspace.explore.notebooks() / "coverage.py"
    mine.write_text("# mine")

    assert run(words) == 0

    ((command, environment),) = started
    assert "--host 127.0.0.1 --port 2718 --token" in " ".join(command)
    assert environment["WORKBENCH_WORKSPACE"] == str(firm.workspace.folder)
    assert (mine.read_text(), len(list(mine.parent.glob("*.py")))) == ("# mine", 4)
    monkeypatch.setattr("workbench.web.notebook_server.find_spec", lambda _: None)
    assert run(words) == 2
    assert "bid-workbench[notebooks]" in capsys.readouterr().err
