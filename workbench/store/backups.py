"""A workspace as one zip file, made and put back while other processes use it."""

import re
import shutil
import tempfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

from workbench.errors import BadInput, UnreadableFile
from workbench.store.files import whole_file, write_whole
from workbench.store.store import DATABASE, Store

# Beside the database: originals and keys, which are named by their contents, and the firm's own tables and notebooks.
_PATTERNS = ("files/*", "keys/*.json", "*.csv", "notebooks/*.py")
_KEPT = re.compile(r"files/[0-9a-f]{64}|keys/[\w=-]+\.json|\w[\w -]*\.csv|notebooks/\w[\w .-]*\.py")
_GIVE_A_BACKUP = "Give a file that `workbench backup` wrote."


def back_up(store: Store, target: Path) -> None:
    """The file appears whole or not at all, and only its owner can read it."""
    store.require()
    if target.exists():
        raise BadInput(f"{target} is there already. Name a new file, so that no backup is lost.")
    with (
        whole_file(target) as handle,
        tempfile.TemporaryDirectory(dir=target.parent, prefix=".writing-") as scratch,
        ZipFile(handle, "w", ZIP_DEFLATED, compresslevel=1, strict_timestamps=False) as archive,
    ):
        store.copy_database(Path(scratch))
        for path in Path(scratch).glob(f"{DATABASE}*"):
            archive.write(path, path.name)
        # A file is stored before the rows that name it and is never removed, so none can be missing by now.
        for name in _kept(store.folder):
            archive.write(store.folder / name, name)


@contextmanager
def unpacked(backup: Path, beside: Path) -> Iterator[Store]:
    """A backup as a workspace of its own, on the same disk as the one that it may replace."""
    if beside.is_file():
        raise BadInput(f"{beside} is a file. Name a folder for the workspace.")
    beside.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=beside if beside.is_dir() else beside.parent, prefix=".restoring-") as scratch:
        try:
            with ZipFile(backup) as archive:
                top = _top_folder(backup, archive)
                wanted = [member for member in archive.infolist() if _is_wanted(member.filename.removeprefix(top))]
                if 2 * sum(member.file_size for member in wanted) > shutil.disk_usage(scratch).free:
                    raise BadInput(f"The disk has no room to restore {backup.name}. Nothing was changed.")
                for member in wanted:
                    member.filename = member.filename.removeprefix(top)
                archive.extractall(scratch, wanted)
        except (BadZipFile, zlib.error, EOFError) as error:
            raise UnreadableFile(backup.name, f"it is damaged, or is not a backup. {_GIVE_A_BACKUP}") from error
        yield Store(Path(scratch))


def _top_folder(backup: Path, archive: ZipFile) -> str:
    """A backup that was unzipped and zipped again has one."""
    tops = [name.removesuffix(DATABASE) for name in archive.namelist() if name.rpartition("/")[2] == DATABASE]
    if not tops:
        raise UnreadableFile(backup.name, f"it is not a backup of a workspace. {_GIVE_A_BACKUP}")
    return min(tops, key=len)


def _is_wanted(name: str) -> bool:
    return name in (DATABASE, f"{DATABASE}.wal") or _is_kept(name)


def put_back(store: Store, restored: Store, aside: Path) -> None:
    """Make `store` what `restored` is. Its database goes to the folder `aside`; its files and keys all stay."""
    store.folder.mkdir(mode=0o700, exist_ok=True)
    for name in _kept(restored.folder):
        ours, data = store.folder / name, (restored.folder / name).read_bytes()
        if ours.is_file() and ours.read_bytes() == data:
            continue
        if ours.is_file():
            write_whole(aside / name, ours.read_bytes())
        write_whole(ours, data)
    store.replace_database(restored, aside)


def _kept(folder: Path) -> list[str]:
    names = (path.relative_to(folder).as_posix() for pattern in _PATTERNS for path in folder.glob(pattern))
    return sorted(filter(_is_kept, names))


def _is_kept(name: str) -> bool:
    return bool(_KEPT.fullmatch(name))
