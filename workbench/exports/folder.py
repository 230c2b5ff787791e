"""Writing exported files into a folder that may hold someone's own files too."""

import json
import shutil
import tempfile
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from filelock import FileLock

from workbench.errors import BadInput
from workbench.store.files import write_whole
from workbench.values import bytes_hash, content_hash

LEDGER = ".workbench-export.json"
SUBMISSION = "submission"
_SCRATCH = ".workbench-writing"


def write_folder(folder: Path, owner: str, files: Mapping[str, bytes]) -> list[Path]:
    """Replace `owner`'s last export. A file that it did not write, or that was edited since, is never touched.

    All is written to one side first, and then takes the old export's place by renaming.
    """
    lock = FileLock(Path(tempfile.gettempdir(), f"workbench-export-{content_hash(str(folder.resolve()))[:16]}.lock"))
    try:
        with lock:
            _write(folder, owner, files)
    except OSError as error:
        raise BadInput(
            f"Cannot export to {folder}: {error.strerror or error}. The last export is as it was.\n"
            "Make room, close any of its files that are open, or export to another folder."
        ) from error
    return [folder / name for name in files]


def _write(folder: Path, owner: str, files: Mapping[str, bytes]) -> None:
    ours, scratch = _written_before(folder, owner), folder / _SCRATCH
    for name in files:
        if name not in ours and ((folder / name).exists() or (folder / name).is_symlink()):
            raise BadInput(
                f"{folder / name} is in the way: this export did not write it, or it has been edited since. "
                "Move it, or export to another folder. Nothing was written."
            )
    shutil.rmtree(scratch, ignore_errors=True)  # what a killed export left
    try:
        for name, data in files.items():
            write_whole(scratch / "new" / name, data, private=False)
        # The ledger goes first and names the old files too, so the next export knows both, wherever this one stops.
        ledger = {"owner": owner, "files": {name: bytes_hash(data) for name, data in files.items()}, "before": ours}
        write_whole(scratch / "new" / LEDGER, json.dumps(ledger, indent=2).encode(), private=False)
        going, coming = _units(folder, ours, ours), _units(folder, files, ours)
        if (folder / LEDGER).exists():
            shutil.copyfile(folder / LEDGER, scratch / LEDGER)
        (scratch / "new" / LEDGER).replace(folder / LEDGER)
        _swap(folder, going, coming)
    finally:
        shutil.rmtree(scratch, ignore_errors=True)


def _units(folder: Path, names: Iterable[str], ours: Mapping[str, str]) -> list[str]:
    """What to rename, the submission last. A folder goes whole, unless someone else's file is in it."""
    mixed: dict[str, bool] = {}
    units = []
    for name in names:
        top = name.partition("/")[0]
        if top not in mixed:
            held = (path.relative_to(folder).as_posix() for path in (folder / top).rglob("*"))
            mixed[top] = (folder / top).is_symlink() or any(one not in ours for one in held)
        units.append(name if mixed[top] else top)
    return sorted(dict.fromkeys(units), key=lambda unit: unit.startswith(SUBMISSION))


def _swap(folder: Path, going: Sequence[str], coming: Sequence[str]) -> None:
    """The old files all leave before a new one comes, so the two are never mixed. A failure puts them back."""
    scratch, done = folder / _SCRATCH, []
    moves = [(folder / unit, scratch / "old" / unit) for unit in reversed(going)]
    moves += [(scratch / "new" / unit, folder / unit) for unit in coming]
    try:
        for source, target in moves:
            target.parent.mkdir(parents=True, exist_ok=True)
            if target.is_dir():
                target.rmdir()
            source.rename(target)
            done.append((source, target))
    except BaseException:
        for source, target in reversed(done):
            target.rename(source)
        if (scratch / LEDGER).exists():
            (scratch / LEDGER).replace(folder / LEDGER)
        else:
            (folder / LEDGER).unlink()
        raise


def _ledger(folder: Path) -> tuple[str, dict[str, str], dict[str, str]]:
    """Whose export it is, its files' hashes, and those of the export before."""
    path = folder / LEDGER
    try:
        ledger = json.loads(path.read_bytes())
        return ledger["owner"], dict(ledger["files"]), dict(ledger.get("before", {}))
    except (ValueError, KeyError, TypeError) as error:
        raise BadInput(f"{path} is damaged. Export to another folder.") from error


def _hash_of(folder: Path, name: str) -> str | None:
    path = folder / name
    inside = path.is_file() and path.resolve().is_relative_to(folder.resolve())
    return bytes_hash(path.read_bytes()) if inside else None


def _written_before(folder: Path, owner: str) -> dict[str, str]:
    """The files of the last export that are still as it wrote them."""
    if not (folder / LEDGER).exists():
        return {}
    theirs, last, before = _ledger(folder)
    if theirs != owner:
        raise BadInput(f"{folder} holds the export of {theirs}. Export to another folder.")
    found = {name: _hash_of(folder, name) for name in last | before}
    return {name: now for name, now in found.items() if now and now in (last.get(name), before.get(name))}


def changed_since(folder: Path, within: str) -> list[str]:
    """The exported files under `within` that are gone or edited. A copy without the ledger tells nothing."""
    written = _ledger(folder)[1] if (folder / LEDGER).exists() else {}
    return [name for name, digest in written.items() if name.startswith(within) and _hash_of(folder, name) != digest]


def hashes_in(folder: Path) -> dict[str, str]:
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): bytes_hash(path.read_bytes()) for path in files}
