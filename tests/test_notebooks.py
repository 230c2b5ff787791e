"""The notebooks run on a real workspace and find what is in it."""

from runpy import run_path
from types import SimpleNamespace

import pytest

from tests.small_firm import PASSPHRASE, in_days
from workbench.cli.main import run
from workbench.documents.files import File
from workbench.resources import NOTEBOOKS
from workbench.values import Frozen


@pytest.fixture
def run_notebook(monkeypatch):
    def ran(name, folder, signing_in=None):
        monkeypatch.setenv("WORKBENCH_WORKSPACE", str(folder))
        typed = {"sign_in": SimpleNamespace(value={"name": signing_in, "passphrase": PASSPHRASE})}
        _, results = run_path(str(NOTEBOOKS / f"{name}.py"))["app"].run(defs=typed if signing_in else None)
        return results

    return ran


def test_the_coverage_and_evidence_notebooks_put_first_what_most_needs_work(run_notebook, firm):
    firm.change_record("cyber", expiry=in_days(40))

    coverage, health = (run_notebook(name, firm.workspace.folder) for name in ("coverage", "evidence_health"))

    assert coverage["weakest"].row(0) == (firm.row("T2").section, 4, 1, 1, 2, 0)
    assert sum(sum(bars.x) for bars in coverage["chart"].data) == len(firm.bid.rows.all())
    assert [bars.name for bars in coverage["chart"].data] == ["Gap", "Partial", "Needs approval", "Compliant"]
    assert coverage["open_knockouts"]["ref"].to_list() == ["1.1"]
    assert coverage["to_approve"].select("id", "rows_waiting").rows() == [("cyber", 1), ("desk", 1), ("encryption", 1)]
    assert health["to_mend"].select("id", "health", "knockouts").row(0) == ("cyber", "Lapses soon", 1)
    assert health["by_owner"].select("owner", "records", "unsound").rows() == [("Olu", 4, 4)]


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


def test_jupyter_shows_a_value_at_a_glance():
    class Page(Frozen):
        title: str
        lines: tuple[str, ...]

    def shown(depth):
        printer = SimpleNamespace(stack=[None] * depth, text=(said := []).append)
        Page(title="Terms", lines=("A long line of the contract.",) * 2_000)._repr_pretty_(printer, False)
        return "".join(said)

    assert "2,000" in shown(1)
    assert len(shown(1)) < 100
    assert shown(2) == "Page(title='Terms')"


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
