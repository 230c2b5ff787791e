"""The audit package: one zip from which a signed bid can be verified on a machine with no workspace."""

import io
import zipfile
import zlib
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path, PurePosixPath

from pydantic import TypeAdapter

from workbench.checks.audit import Audit, Manifest, Wording
from workbench.checks.verification import Verification, verify_audit
from workbench.decisions.entries import Entry
from workbench.decisions.receipts import Receipt
from workbench.documents import limits
from workbench.errors import Blocked, UnreadableFile
from workbench.exports.folder import SUBMISSION, changed_since, hashes_in
from workbench.library.shelf import Version
from workbench.response.builds.draft import Draft
from workbench.response.package.candidates import SealedFile
from workbench.store.files import Files
from workbench.values import bytes_hash

AUDIT_PACKAGE = "internal/audit-package.zip"  # within an export
README = """\
This is the audit package of one bid, made by Bid Workbench. It is for the firm and its auditors, not for the buyer:
it holds the firm's whole decision log.

To check it, on any machine:

    workbench verify audit-package.zip --receipt RECEIPT --report report.html

RECEIPT is the line at the foot of the signed report, taken from a copy that was kept apart from this package.
--report writes a readable report from what was verified.

manifest.json      the bid, and what the workspace said of it
decisions.jsonl    the signed log, one decision a line
builds/            the signed builds and the latest, sentence by sentence
requirements.json  the buyer's words
records/           each cited record, named by its hash
files/             each record's original file, named by its hash
submission/        the files for the buyer, which the bid lead's signature lists by hash
"""
_CHECKSUM = b"sha256 of all before: "  # opens the zip's comment
_HASH_DIGITS = 64
_WORDINGS = TypeAdapter(list[Wording])


def package_bytes(audit: Audit, files: Files) -> bytes:
    """A stored file that is lost or altered is left out, and verifying the package then says so."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as package:
        package.writestr("README.txt", README)
        package.writestr("manifest.json", audit.manifest.model_dump_json(indent=1))
        package.writestr("decisions.jsonl", "".join(f"{entry.model_dump_json()}\n" for entry in audit.entries))
        package.writestr("requirements.json", _WORDINGS.dump_json(list(audit.wordings), indent=1))
        for number, draft in audit.builds.items():
            package.writestr(f"builds/{number}.json", draft.model_dump_json(indent=1))
        for cited_as, record in audit.records.items():
            package.writestr(f"records/{cited_as}.json", record.model_dump_json(indent=1))
        originals = {record.file_hash: record.file_name for record in audit.records.values()}
        for file_hash, name in originals.items():
            if files.intact(file_hash):
                package.writestr(f"files/{file_hash}{PurePosixPath(name).suffix}", files.get(file_hash))
        for file in audit.lead.files:
            if files.intact(file.file_hash):
                package.writestr(f"{SUBMISSION}/{file.name}", files.get(file.file_hash), zipfile.ZIP_STORED)
        package.comment = _CHECKSUM + bytes(_HASH_DIGITS)
    body = buffer.getvalue()[:-_HASH_DIGITS]
    return body + bytes_hash(body).encode()


def submission_faults(signed: Sequence[SealedFile], found: Mapping[str, str], where: str) -> Iterator[str]:
    """`found` is the hash of each file that is there, by its name."""
    hashes = {file.name: file.file_hash for file in signed}
    for name in sorted(hashes.keys() | found.keys()) if signed else ():
        if hashes.get(name) != found.get(name):
            fault = "is missing from" if name not in found else "was changed in" if name in hashes else "was added to"
            yield f"{SUBMISSION}/{name} {fault} {where}, so that is not the package that was signed."


class AuditPackage:
    """A package read into memory. Nothing in it is trusted or written to disk.

    Given an export's folder, it takes the package in that, and holds the folder's files to it.
    """

    def __init__(self, path: str | Path) -> None:
        self._folder = Path(path) if Path(path).is_dir() else None
        path = self._folder / AUDIT_PACKAGE if self._folder else Path(path)
        if self._folder and not path.exists():
            raise Blocked(f"{self._folder} has no {AUDIT_PACKAGE}, so it is not the export of a signed bid.")
        self._name = str(path)
        self._damage: list[str] = []
        try:
            with zipfile.ZipFile(path) as package:
                self._read(package)
                self._check_bytes(path.read_bytes(), package.comment)
        except OSError as error:
            raise UnreadableFile(self._name, f"it cannot be opened ({error.strerror}). Give the zip's path.") from error
        except (zipfile.BadZipFile, zlib.error, RuntimeError, EOFError) as error:
            if _CHECKSUM in path.read_bytes()[-1000:]:
                raise self._malformed() from error
            raise UnreadableFile(self._name, "it is not a zip that can be read. Give the audit package.") from error
        except (KeyError, ValueError) as error:
            raise self._malformed() from error

    def verify(self, receipt: str | None = None) -> Verification:
        kept = None if receipt is None else Receipt.found_in(receipt)
        try:
            return verify_audit(self._audit, self._intact, kept, list(self._altered()))
        except (LookupError, TypeError, ValueError) as error:
            raise self._malformed() from error

    def report(self, receipt: str | None = None) -> bytes:
        """The signed report, written afresh from what verifying finds."""
        from workbench.exports.signed_report import signed_report

        return signed_report(self._audit, self.verify(receipt), self._intact)

    def _read(self, package: zipfile.ZipFile) -> None:
        names = [member.filename for member in package.infolist() if not member.is_dir()]
        if "manifest.json" not in names:
            raise UnreadableFile(self._name, "it has no manifest.json, so it is not an audit package.")
        if sum(member.file_size for member in package.infolist()) > limits.ZIP_BYTES:
            raise UnreadableFile(self._name, f"it unpacks to over {limits.ZIP_BYTES // limits.MEGABYTE} MB.")
        if len(set(names)) < len(names):  # a reader could be shown one copy while the other is checked
            raise self._malformed()

        def within(folder: str) -> dict[str, str]:
            return {name: PurePosixPath(name).stem for name in names if name.startswith(f"{folder}/")}

        self._audit = Audit(
            manifest=Manifest.model_validate_json(package.read("manifest.json")),
            entries=[Entry.model_validate_json(line) for line in package.read("decisions.jsonl").splitlines()],
            builds={int(n): Draft.model_validate_json(package.read(name)) for name, n in within("builds").items()},
            wordings=_WORDINGS.validate_json(package.read("requirements.json")),
            records={h: Version.model_validate_json(package.read(name)) for name, h in within("records").items()},
        )
        files = [(named, bytes_hash(package.read(name))) for name, named in within("files").items()]
        whole = {named for named, _ in files} - {named for named, found in files if named != found}
        self._handed_in = {n.partition("/")[2]: bytes_hash(package.read(n)) for n in within(SUBMISSION)}
        self._intact: Callable[[str], bool] = (whole | set(self._handed_in.values())).__contains__

    def _check_bytes(self, data: bytes, comment: bytes) -> None:
        """The checksum shows damage to what no signature covers. A package that was zipped afresh has none."""
        if (comment or _CHECKSUM in data[-1000:]) and data[-_HASH_DIGITS:] != bytes_hash(data[:-_HASH_DIGITS]).encode():
            self._damage.append(f"{self._name} was changed after it was exported.")

    def _altered(self) -> Iterator[str]:
        signed = self._audit.lead.files
        yield from self._damage
        yield from submission_faults(signed, self._handed_in, "the audit package")
        if self._folder:
            yield from submission_faults(signed, hashes_in(self._folder / SUBMISSION), str(self._folder))
            yield from (f"{name} is not as it was exported." for name in changed_since(self._folder, "internal/"))

    def _malformed(self) -> Blocked:
        return Blocked(
            f"{self._name} does not verify: a part of it is missing or altered, or it is from a newer Bid Workbench."
        )
