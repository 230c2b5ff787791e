"""Packs and evidence that are read in the background."""

import io
import subprocess
import sys
from contextlib import suppress
from datetime import timedelta
from zipfile import ZipFile

import pytest
from streamlit.testing.v1 import AppTest

from tests.small_firm import TENDER, in_days
from tests.web.offscreen import offscreen
from tests.web.reading import click, words
from workbench import clock, upload_reader
from workbench.api import uploads as api
from workbench.api.upload_folder import Phase
from workbench.documents.files import File
from workbench.errors import BadInput, Blocked, NotAllowed, NotFound
from workbench.web.visit import VISIT
from workbench.workspace import Workspace

PACK = File(name="tender.md", data=TENDER.format(closing=in_days(30)).encode(), named=True)
BROKEN = File(name="terms.pdf", data=b"%PDF-1.7 and then nothing", named=True)
RECORD = File(name="backups.md", data=b"# Backups\n\nWe back up all customer data every night.\n", named=True)


@pytest.fixture
def readers(monkeypatch):
    """The uploads that would have had a process, which is as if each process had died at once."""
    started = []
    monkeypatch.setattr(api, "start_reader", started.append)
    return started


def read(folder):
    with suppress(SystemExit):
        upload_reader.read_upload(folder)
    return folder.upload()


def test_an_upload_is_read_to_its_end_after_the_process_that_started_it_has_gone(tmp_path):
    (tmp_path / RECORD.name).write_bytes(RECORD.data)
    program = """
import time
from workbench.workspace import Workspace

uploads = Workspace("workspace").uploads
upload = uploads.import_evidence("backups.md")
print(upload.state)
while not uploads.get(upload.id).headway.step:
    time.sleep(0.02)
"""
    said = subprocess.run([sys.executable, "-c", program], cwd=tmp_path, capture_output=True, text=True, timeout=120)
    workspace = Workspace(tmp_path / "workspace")

    ended = workspace.uploads.wait(workspace.uploads.all()[0].id)

    assert (said.stdout.strip(), ended.state, ended.ending.evidence.added) == ("reading", "done", ("backups",))
    assert [record.state for record in workspace.evidence.records()] == ["unapproved"]


def test_a_new_bid_that_stops_midway_keeps_its_name_shows_no_figures_and_carries_on(
    firm, readers, open_page, monkeypatch
):
    zipped, uploads = io.BytesIO(), firm.workspace.uploads
    with ZipFile(zipped, "w") as archive:
        archive.writestr(f"pack/{PACK.name}", PACK.data)
    dropped = [File(name=name, data=data, named=True) for name, data in (("a.zip", zipped.getvalue()), ("~$a", b"x"))]
    upload = uploads.start_bid(" County  fair", [*dropped, BROKEN], evidence=RECORD, by=firm.ana)
    with pytest.raises(BadInput, match="Ana has already uploaded files for “County fair”"):
        uploads.start_bid("county FAIR", PACK)
    with pytest.raises(BadInput, match="a bid named “city” already"):
        uploads.start_bid("City", PACK)

    report, seen = readers[0].report, []

    def stop_after_the_pack(headway):
        report(headway)
        seen.append(uploads.get(upload.id))
        if headway.phase is Phase.EVIDENCE:
            uploads.stop(upload.id)

    monkeypatch.setattr(readers[0], "report", stop_after_the_pack)
    assert read(readers[0]).state == "interrupted"
    assert ({one.state for one in seen}, seen[-1].share) == ({"reading"}, 0.25)
    home = open_page("readiness", firm.workspace, firm.ana)
    assert "“County fair” opens here once" in words(home)
    assert not home.metric
    assert "County fair" not in {task.bid for task in firm.workspace.waiting_for("Ana")}

    uploads.resume(upload.id)
    ended = read(readers[1])
    assert (ended.state, ended.ending.evidence.added) == ("done", ("backups",))
    assert [problem.partition(":")[0] for problem in ended.unread] == ["terms.pdf"]
    assert [file.name for file in firm.workspace.bid("county fair").pack.files() if file.rows] == ["pack/tender.md"]
    assert not uploads.unfinished_bids()
    assert not (readers[1].path / "files").exists()
    assert [path.name for path in (firm.workspace.folder / "uploads").iterdir()] == [upload.id]

    next_month = clock.now() + timedelta(days=30)
    monkeypatch.setattr(clock, "now", lambda: next_month)
    later = uploads.import_evidence(RECORD)
    assert [one.id for one in uploads.all()] == [later.id]


def test_a_failed_addendum_says_why_holds_back_the_signature_and_takes_another_file(ready, readers, open_page):
    uploads = ready.workspace.uploads
    ready.workspace.view_as_of("city", in_days(-1))
    upload = uploads.add_files("city", BROKEN, by=ready.ana)

    failed = read(readers[0])
    assert failed.state == "failed"
    assert "damaged or was cut off" in failed.ending.problem
    assert [file.data for file in readers[0].files(failed.order.pack)] == [BROKEN.data]
    page = open_page("sign_off", ready.workspace, ready.lee)
    assert [button.disabled for button in page.button if button.label == "Sign the build"] == [True]
    with pytest.raises(Blocked, match="uploaded and not yet read"):
        ready.bid.signing.sign(by=ready.lee, accept_gaps=True, note="They are minor.")
    for change in (uploads.stop, uploads.resume, uploads.dismiss):
        with pytest.raises(NotAllowed, match="Only Ana, a manager or the bid lead"):
            change(upload.id, by=ready.sam)

    uploads.resume(upload.id, pack=ready.pack[0], by=ready.ana)
    again = read(readers[1])
    assert (again.state, again.ending.read, ready.bid.timetable().pinned_to) == ("done", (), in_days(-1))


def test_a_fault_in_the_reader_is_shown_on_any_page_until_the_upload_is_discarded(firm, readers, monkeypatch):
    def top_of_a_page():
        from workbench.web.upload_progress import show_uploads

        show_uploads("Coverage")

    def run(_, files, **options):
        assert options["rules_only"]
        raise ZeroDivisionError

    monkeypatch.setattr(Workspace, "run", run)
    upload = firm.workspace.uploads.start_bid("County", PACK, by=firm.ana)
    with pytest.raises(ZeroDivisionError):
        read(readers[0])
    app = AppTest.from_function(top_of_a_page, default_timeout=60)
    app.session_state[VISIT] = offscreen("coverage", firm.workspace, firm.sam).session_state[VISIT]

    said = words(app.run())
    assert "the new bid “County”, from Ana" in said
    assert "Something went wrong in the workbench" in said
    assert not app.button
    app.session_state[VISIT] = offscreen("coverage", firm.workspace, firm.lee).session_state[VISIT]
    click(app.run(), "Discard the upload")
    with pytest.raises(NotFound, match="is gone"):
        firm.workspace.uploads.get(upload.id)


@pytest.mark.parametrize(
    ("name", "data", "cause"), [("a.zip", b"no zip", "a.zip: "), ("a.md", b"", "empty"), (".DS_Store", b"x", "no doc")]
)
def test_files_with_nothing_to_read_are_refused_at_once_and_leave_nothing(firm, name, data, cause):
    with pytest.raises(BadInput, match=cause):
        firm.workspace.uploads.start_bid("County", File(name=name, data=data, named=True))
    assert not any((firm.workspace.folder / "uploads").iterdir())
