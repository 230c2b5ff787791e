import json
import re
import zipfile

import pytest

from tests.small_firm import PASSPHRASE, SmallFirm
from workbench.cli.main import run
from workbench.errors import Blocked, UnreadableFile
from workbench.exports.audit_package import AuditPackage


@pytest.fixture(scope="module")
def signed(_ready_firm, tmp_path_factory):
    """A signed bid that no test changes."""
    firm = _ready_firm.copied(tmp_path_factory.mktemp("signed"))
    firm.bid.signing.require(["security", "legal"], by=firm.lee)
    firm.bid.signing.sign(by=firm.sam, note="<script>alert(1)</script>")
    firm.sign()
    firm.package, firm.report = firm.folder / "audit.zip", firm.bid.signing.report().decode()
    firm.package.write_bytes(firm.bid.signing.audit_package())
    return firm


def repacked(firm, folder, prefix, change):
    """The package with `change` applied to each member whose name starts so. None leaves the member out."""
    with zipfile.ZipFile(firm.package) as old, zipfile.ZipFile(folder / "changed.zip", "w") as new:
        for name in old.namelist():
            data = change(old.read(name)) if name.startswith(prefix) else old.read(name)
            if data is not None:
                new.writestr(name, data)
    return AuditPackage(folder / "changed.zip")


def swap(old, new):
    return lambda data: data.replace(old.encode(), new.encode())


def test_a_package_verifies_with_no_workspace_down_to_each_claim(signed, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "kept.html").write_text(signed.report)

    assert run(["verify", str(signed.package), "--receipt", "kept.html", "--report", "new.html", "--json"]) == 0

    result = json.loads(capsys.readouterr().out)
    assert {(claim["records"][0], claim["verdict"]) for claim in result["claims"]} == {
        ("cyber", "valid"),
        ("encryption", "valid"),
        ("desk", "valid"),
    }
    assert (tmp_path / "new.html").read_text() == signed.report
    assert sorted(path.name for path in tmp_path.iterdir()) == ["kept.html", "new.html"]


@pytest.mark.parametrize(
    ("prefix", "change", "verdict", "named"),
    [
        ("builds/", swap("team of 6", "team of 60"), "altered", "team of 60 people.” is not the sentence"),
        ("builds/", swap("every month", "every year"), "altered", "the buyer's words are not those"),
        ("builds/", swap('"accepted_by": "Ana"', '"accepted_by": "Sam"'), "unsigned", "that Sam accepted"),
        ("builds/", lambda _: None, "altered", "is not the build that was signed"),
        ("records/", swap("AES-256", "AES-128"), "altered", "(encryption), which is missing or altered"),
        ("records/", lambda _: None, "altered", "missing or altered"),
        ("files/", swap("AES-256", "AES-128"), "altered", "encryption.md is missing or altered"),
        ("decisions", swap("scores these two lightly", "said we may"), "altered", "does not match its signature"),
        ("decisions", swap('"person":"Sam"', '"person":"Eve"'), "unknown signer", "not on the roster"),
        ("decisions", lambda data: b"\n".join(data.splitlines()[:-1]), "altered", "another ending"),
        ("manifest", lambda data: re.sub(rb'"horizon": "\d+', b'"horizon": "2999', data), "stale", "holds until"),
    ],
)
def test_a_change_to_a_package_is_found_and_named(signed, tmp_path, prefix, change, verdict, named):
    result = repacked(signed, tmp_path, prefix, change).verify()

    assert (result.ok, result.verdict) == (False, verdict)
    assert any(named in problem.message for problem in result.problems)


def test_what_is_not_a_whole_package_is_refused_in_words(signed, tmp_path):
    with pytest.raises(UnreadableFile, match="not a zip"):
        AuditPackage(signed.pack[0])
    with pytest.raises(UnreadableFile, match="cannot be opened"):
        AuditPackage(tmp_path / "nothing.zip")
    with pytest.raises(UnreadableFile, match="not an audit package"):
        repacked(signed, tmp_path, "manifest", lambda _: None)
    with pytest.raises(Blocked, match="missing or altered"):
        repacked(signed, tmp_path, "decisions", lambda data: data[:-40])


def test_the_package_of_an_unsigned_or_stale_bid_says_so(ready, tmp_path):
    def verified():
        (tmp_path / "audit.zip").write_bytes(ready.bid.signing.audit_package())
        return AuditPackage(tmp_path / "audit.zip").verify()

    assert verified().verdict == "unsigned"
    ready.sign()
    ready.change_record("desk", body="We are open on Saturdays.")

    result = verified()
    assert result.verdict == "stale"
    assert [claim.records for claim in result.claims if claim.verdict == "stale"] == [("desk",)]
    assert "Not signed off: stale" in ready.bid.signing.report().decode()


def test_the_report_names_each_gap_and_stand_in_and_keeps_text_as_text(signed):
    report = " ".join(signed.report.split())

    assert "Signed and valid" in report
    assert "Accepted gaps, by Lee" in report
    assert "Reason: The buyer scores these two lightly." in report
    assert all(allowance.id in report for allowance in signed.bid.signing.state().accepted)
    assert "Lee, the bid lead, stood in for the legal reviewer on the legal part" in report
    assert signed.workspace.verify().fingerprint in report
    assert "One person did both" not in report
    assert "<script>" not in report
    assert not re.search(r"(?:src|href)=", report)


def test_a_one_person_firms_report_says_that_one_person_did_both(firm, tmp_path):
    solo = SmallFirm(firm.folder)
    solo.workspace = type(firm.workspace)(tmp_path / "solo")
    solo.lee = solo.workspace.people.add("Lee", ["bid_lead"], PASSPHRASE, solo=True)
    solo.run()
    solo.workspace.evidence.approve("cyber", by=solo.lee)
    solo.bid.rows.answer("2.1", "We will send it on the first working day.", by=solo.lee)
    solo.bid.rows.accept(["1.1", "2.1"], by=solo.lee)
    solo.sign()

    report = solo.bid.signing.report().decode()

    assert "One person did both: Lee prepared this bid and approved it" in report
    assert f"Lee approved their own work on {solo.row('2.1').id}" in report
