import pytest

from tests.small_firm import in_days
from workbench.errors import BadInput, UnreadableFile
from workbench.workspace import Workspace


def everything(workspace):
    with workspace._desk.store.reading() as db:
        tables = db.execute("SELECT table_name FROM duckdb_tables() WHERE database_name = 'workspace'")
        rows = {table["table_name"]: db.select(table["table_name"]) for table in tables}
    return rows, sorted((workspace.folder / "files").iterdir())


def test_every_stage_is_a_recorded_run_that_wrote_rows(firm):
    runs = firm.workspace.sql("SELECT role, rows_written FROM agent_runs")

    wrote = [role for role, rows in runs.iter_rows() if rows and role not in ("risk", "compliance_reviewer")]
    assert wrote == ["scoper", "clerk", "matcher", "drafter", "chair", "critic"]
    assert {"risk", "compliance_reviewer"} <= set(runs["role"])


def test_every_row_has_a_source(firm):
    sources = firm.bid.register()["source"].to_list()
    assert (sources[0], sources[-1].rpartition("!")[2][-2:]) == ("tender.md, line 7", "B5")


@pytest.mark.parametrize("as_of", [None, in_days(3)])
def test_running_again_changes_nothing(ready, as_of):
    ready.run(as_of=as_of)
    before = everything(ready.workspace)

    again = Workspace(ready.workspace.folder).run(ready.pack, bid=" CITY ", evidence=ready.evidence, as_of=as_of)

    assert (again.read, again.evidence.unchanged) == ((), 4)
    assert everything(ready.workspace) == before


def test_a_run_reports_its_steps(firm):
    steps = []
    firm.run(bid="county", progress=lambda step, done=0, total=0: steps.append(step))
    assert steps.index("Reading tender.md") < steps.index("Matching requirements") < steps.index("Checking the build")


BAD_FILES = {"gone.pdf": None, "empty.docx": b"", "cut.pdf": b"%PDF-1.7 and no more", "slides.pptx": b"PK\x03\x04"}


@pytest.mark.parametrize("name", BAD_FILES)
@pytest.mark.parametrize("given_as", ["tender", "evidence"])
def test_a_bad_file_is_named_and_leaves_the_workspace_as_it_was(firm, name, given_as):
    bad, good = firm.folder / name, firm.folder / "more.md"
    good.write_text("The Supplier must paint the ticket machines green.")
    if BAD_FILES[name] is not None:
        bad.write_bytes(BAD_FILES[name])
    files, evidence = ([good, bad], None) if given_as == "tender" else ([good], bad)
    before, fresh = everything(firm.workspace), Workspace(firm.folder / "fresh")

    for workspace in (firm.workspace, fresh):
        with pytest.raises(UnreadableFile, match=name):
            workspace.run(files, bid="city", evidence=evidence)

    assert everything(firm.workspace) == before
    assert not fresh.folder.exists()


def test_a_bad_file_in_a_folder_is_listed_and_the_rest_is_read(firm):
    pack = firm.folder / "pack"
    pack.mkdir()
    (pack / "scope.md").write_text("The Supplier must paint the ticket machines green.")
    for folder in (pack, firm.evidence):
        (folder / "cut.pdf").write_bytes(BAD_FILES["cut.pdf"])

    ran = firm.workspace.run(pack, bid="county", evidence=firm.evidence)

    assert (ran.read, ran.status.requirements) == (("scope.md",), 1)
    assert [line.partition(":")[0] for line in (*ran.unread, *ran.evidence.unread)] == ["cut.pdf", "cut.pdf"]
    assert any("cut.pdf" in finding.message for finding in firm.workspace.bid("county").check().findings)


def test_a_bid_needs_a_name(firm):
    with pytest.raises(BadInput, match="name"):
        firm.run(bid="  ")


def test_another_day_is_only_a_view(ready):
    before = everything(ready.workspace)

    later = ready.workspace.bid("city", as_of=in_days(301))

    assert {finding.subject for finding in later.check().blockers if finding.check == "expired"} == {
        "cyber",
        "encryption",
        "desk",
    }
    assert later.status().days_left == -271
    assert everything(ready.workspace) == before
