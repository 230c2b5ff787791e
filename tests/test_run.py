"""`Workspace.run`: what it records, what a second run leaves alone, and bad files."""

from itertools import product

import pytest

from tests.small_firm import in_days
from workbench.errors import BadInput, UnreadableFile
from workbench.workspace import Workspace


def everything(workspace):
    with workspace._desk.store.reading() as db:
        tables = db.execute("SELECT table_name FROM duckdb_tables() WHERE database_name = 'workspace'")
        rows = {table["table_name"]: db.select(table["table_name"]) for table in tables}
    return rows, sorted((workspace.folder / "files").iterdir())


def test_every_stage_is_a_recorded_run_that_wrote_rows_and_every_row_has_a_source(firm):
    runs = firm.workspace.explore.view("agent_runs").select("role", "rows_written")

    wrote = [role for role, rows in runs.iter_rows() if rows and role not in ("risk", "compliance_reviewer")]
    assert wrote == ["scoper", "clerk", "matcher", "drafter", "chair", "critic"]
    assert {"risk", "compliance_reviewer"} <= set(runs["role"])

    sources = firm.bid.register()["source"].to_list()
    assert (sources[0], sources[-1].rpartition("!")[2][-2:]) == ("tender.md, line 7", "B5")


@pytest.mark.parametrize("as_of", [None, in_days(3)])
def test_running_again_changes_nothing(ready, as_of):
    ready.run(as_of=as_of)
    before = everything(ready.workspace)

    again = Workspace(ready.workspace.folder).run(ready.pack, bid=" CITY ", evidence=ready.evidence, as_of=as_of)

    assert (again.read, again.evidence.unchanged) == ((), 4)
    assert everything(ready.workspace) == before


BAD_FILES = {"gone.pdf": None, "empty.docx": b"", "cut.pdf": b"%PDF-1.7 and no more", "slides.pptx": b"PK\x03\x04"}


def test_a_bad_file_is_named_and_leaves_the_workspace_as_it_was(firm):
    good = firm.folder / "more.md"
    good.write_text("The Supplier must paint the ticket machines green.")
    before, fresh = everything(firm.workspace), Workspace(firm.folder / "fresh")

    for (name, data), workspace in product(BAD_FILES.items(), (firm.workspace, fresh)):
        bad = firm.folder / name
        if data is not None:
            bad.write_bytes(data)
        for files, evidence in (([good, bad], None), ([good], bad)):
            with pytest.raises(UnreadableFile, match=name):
                workspace.run(files, bid="city", evidence=evidence)

    assert everything(firm.workspace) == before
    assert not fresh.folder.exists()


def test_a_bad_file_in_a_folder_is_listed_and_the_rest_is_read_step_by_step(firm):
    pack = firm.folder / "pack"
    pack.mkdir()
    (pack / "scope.md").write_text("The Supplier must hold ISO 9001 certification.")
    for folder in (pack, firm.evidence):
        (folder / "cut.pdf").write_bytes(BAD_FILES["cut.pdf"])

    steps = []
    ran = firm.workspace.run(
        pack, bid="county", evidence=firm.evidence, progress=lambda step, done=0, total=0: steps.append(step)
    )

    assert steps.index("Reading scope.md") < steps.index("Matching requirements") < steps.index("Checking the build")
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
