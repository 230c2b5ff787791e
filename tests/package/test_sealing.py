"""Whole stories of sealing, ticking, signing and verifying, through the API, the commands and the page."""

import io
import json

import pytest

from tests.small_firm import PASSPHRASE
from tests.web.conftest import open_page  # noqa: F401 - a fixture
from workbench.cli.main import run
from workbench.documents.files import File
from workbench.errors import BadInput, Blocked, ChangedMeanwhile, NotAllowed, WorkbenchError
from workbench.exports.audit_package import AUDIT_PACKAGE, AuditPackage
from workbench.exports.submission import Press

GAPS = {"accept_gaps": True, "note": "They are scored lightly."}


def letter(text):
    return File(name="letter.md", data=text.encode(), named=True)


def test_a_fault_in_the_bytes_stops_the_signature_and_a_tick_lapses_with_the_package(ready, open_page):  # noqa: F811
    bid, lee, ana = ready.bid, ready.lee, ready.ana
    bid.deliverables.add("Letter", needs_signature=True, volume="technical", by=ana)
    bid.deliverables.attach("letter", letter("Our fee is £900."))
    bid.package.set_rule("no-price", "yes", by=ana)
    with pytest.raises(NotAllowed):
        bid.package.set_rule("no-price", "no", by=ana, note="It suits me.")
    with pytest.raises(Blocked, match=r"letter\.md is in the technical volume"):
        bid.signing.sign(by=lee, **GAPS)
    shown = bid.signing.state()
    bid.package.tick("signing", by=ana, seen=shown.manifest)

    bid.deliverables.attach("letter", letter("We are glad to bid."))
    with pytest.raises(ChangedMeanwhile):
        bid.package.tick(by=ana, seen=shown.manifest)
    page = open_page("package", ready.workspace, lee, tab="ticks")
    assert "has changed since" in page.info[0].value
    page.button(key="seal city").click().run()
    assert "tick 1 rule" in page.warning[0].value
    next(button for button in page.button if button.label == "Tick them all").click().run()

    assert [tick.ticked_by for tick in bid.package.state().ticks] == ["Lee"]
    assert [file.name for file in bid.package.sealed_files()] == ["DRAFT-letter.md", "DRAFT-response.docx"]
    bid.signing.sign(by=lee, seen=bid.signing.state().version, **GAPS)
    assert bid.signing.state().lead.files == bid.package.state().candidate.files


def test_the_signed_bytes_outlast_a_new_name_and_new_code_and_any_changed_byte_shows(ready, monkeypatch, capsys):
    bid, out, where = ready.bid, ready.folder / "out", ["--workspace", str(ready.workspace.folder)]
    monkeypatch.setattr("sys.stdin", io.StringIO(f"{PASSPHRASE}\n"))
    assert (
        run(["package", "ask", "It is sent by noon.", "--bid", "city", "--by", "Ana", "--passphrase-stdin", *where])
        == 0
    )
    capsys.readouterr()
    assert run(["package", "seal", "--bid", "city", "--json", *where]) == 1
    (sealed,) = json.loads(capsys.readouterr().out)["candidate"]["files"]
    with pytest.raises(Blocked, match="sent by noon"):
        ready.sign()
    with pytest.raises(BadInput, match="Added"):
        bid.package.tick("copies", by=ready.ana)
    bid.package.tick(by=ready.ana)
    ready.sign()

    ready.workspace.evidence.name_firm("Kerb Systems")
    monkeypatch.setattr(Press, "make", lambda *_: b"made by newer code")
    bid.exports.write(out)

    response, stored = out / "submission" / "response.docx", ready.workspace.folder / "files" / sealed["file_hash"]
    signed = response.read_bytes()
    assert signed == stored.read_bytes()
    assert AuditPackage(out).verify().ok
    for path, data, says in (
        (response, signed + b"\0", "was changed"),
        (response, None, "is missing"),
        (response.with_name("extra.txt"), b"", "was added"),
        (out / "internal" / "cited-draft.docx", b"", "not as it was exported"),
    ):
        before = path.read_bytes() if path.exists() else None
        put(path, data)
        assert says in AuditPackage(out).verify().problems[0].message
        put(path, before)

    whole, copy = (out / AUDIT_PACKAGE).read_bytes(), ready.folder / "copy.zip"
    for at in (10, 200, whole.index(signed) + 50, len(whole) - 120, len(whole) - 87, len(whole) - 80, len(whole) - 1):
        for middle in (bytes([whole[at] ^ 1]), b"", whole[at : at + 1] * 2):
            copy.write_bytes(whole[:at] + middle + whole[at + 1 :])
            assert not verifies(copy)
    stored.write_bytes(signed[:-1])
    assert "response.docx" in ready.workspace.verify().problems[0].message


def put(path, data):
    path.unlink() if data is None else path.write_bytes(data)


def verifies(path):
    try:
        return AuditPackage(path).verify().ok
    except WorkbenchError:
        return False


def test_a_promise_is_no_tick_and_a_signed_bid_shows_what_was_let_through(ready):
    bid, lee, rules = ready.bid, ready.lee, ready.folder / "instructions.md"
    rules.write_text("# Instructions\n\nTenders must be submitted by email to bids@example.org.\n")
    ready.workspace.run(rules, bid="city")
    bid.rows.accept([row.id for row in bid.rows.all() if "by email" in row.text], by=ready.ana)
    bid.package.seal()

    with pytest.raises(Blocked, match="1 rule must be ticked"):
        bid.signing.sign(by=lee, seen=bid.signing.state().version, **GAPS)
    assert not ready.workspace.portfolio.update().bids[0].signed
    bid.signing.sign(by=lee, **GAPS)

    (unticked,) = [finding for finding in bid.check().findings if finding.check == "package_ticks"]
    assert (unticked.severity, "Ana accepted it" in unticked.message) == ("warning", True)
    assert "Let through with a reason: 0 findings and" in bid.status_report()
    overview = ready.workspace.portfolio.update()
    assert (overview.bids[0].signed, overview.loads) == (True, ())
