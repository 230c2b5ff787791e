"""Collect the files of a pack from paths, folders and zips. Nothing is unpacked to disk."""

import zlib
from collections.abc import Iterator, Sequence
from io import BytesIO
from pathlib import Path
from zipfile import BadZipFile, ZipFile, ZipInfo

from workbench.documents import limits
from workbench.documents.office import SAFE_METHODS
from workbench.documents.refusals import EMPTY, refusing
from workbench.errors import UnreadableFile
from workbench.values import Frozen

_CLUTTER = {"__macosx", "thumbs.db", "desktop.ini", "icon\r"}
_ENCRYPTED = 0x1


class File(Frozen):
    name: str  # relative to the folder or zip given, with forward slashes
    data: bytes
    named: bool  # given directly, rather than found in a folder or zip


def read_file(path: Path) -> File:
    return File(name=_printable(path.name), data=_contents(path, _printable(str(path))), named=True)


def gather(paths: Sequence[Path]) -> Iterator[File | UnreadableFile]:
    """Every file in or under these paths. A bad member is yielded as an error; a bad path is raised."""
    for path in paths:
        if path.is_dir():
            yield from _at_least_one(str(path), _folder(path, "", set()))
        else:
            file = read_file(path)
            yield from unpack(file.name, file.data)


def unpack(name: str, data: bytes) -> Iterator[File | UnreadableFile]:
    """An uploaded file, or the files in it if it is a zip."""
    if not data:
        raise UnreadableFile(name, EMPTY)
    if _is_zip(name):
        return _at_least_one(name, _Unzipping().members(name, data, prefix="", depth=1))
    return iter([File(name=name, data=data, named=True)])


def _at_least_one(name: str, found: Iterator[File | UnreadableFile]) -> Iterator[File | UnreadableFile]:
    first = next(found, None)
    if first is None:
        raise UnreadableFile(name, "there are no files in it. Check that it is the right one.")
    yield first
    yield from found


def _is_zip(name: str) -> bool:
    return name.lower().endswith(".zip")


def is_clutter(name: str) -> bool:
    return name.startswith((".", "~$")) or name.lower() in _CLUTTER


def _printable(name: str) -> str:
    return name.encode(errors="replace").decode()


def _contents(path: Path, name: str) -> bytes:
    try:
        if path.stat().st_size > limits.FILE_BYTES:
            raise UnreadableFile(name, limits.too_large(limits.FILE_BYTES))
        if not path.is_file():
            raise UnreadableFile(name, "it is not an ordinary file. Give the path of a document.")
        data = path.read_bytes()
    except FileNotFoundError as error:
        raise UnreadableFile(name, "there is no such file or folder. Check the path.") from error
    except OSError as error:
        raise _unopened(name, error) from error
    if not data:
        raise UnreadableFile(name, EMPTY)
    return data


def _unopened(name: str, error: OSError) -> UnreadableFile:
    return UnreadableFile(name, f"it cannot be opened ({error.strerror}). Check the path and its permissions.")


def _folder(folder: Path, prefix: str, seen: set[Path]) -> Iterator[File | UnreadableFile]:
    """`seen` holds the folders walked so far, so that a link back to one is not followed."""
    if folder.resolve() in seen:
        return
    seen.add(folder.resolve())
    try:
        paths = sorted(path for path in folder.iterdir() if not is_clutter(path.name))
    except OSError as error:
        raise _unopened(prefix or str(folder), error) from error
    for path in paths:
        name = prefix + _printable(path.name)
        try:
            if path.is_dir():
                yield from _folder(path, f"{name}/", seen)
            elif _is_zip(name):
                yield from _Unzipping().members(name, _contents(path, name), prefix=f"{name}/", depth=1)
            else:
                yield File(name=name, data=_contents(path, name), named=False)
        except UnreadableFile as error:
            yield error
        except OSError as error:
            yield _unopened(name, error)


class _Unzipping:
    """One zip and the zips inside it, which share one allowance."""

    def __init__(self) -> None:
        self._bytes = 0
        self._members = 0

    def members(self, name: str, data: bytes, *, prefix: str, depth: int) -> Iterator[File | UnreadableFile]:
        if depth > limits.ZIP_DEPTH:
            raise UnreadableFile(name, f"zips are opened only {limits.ZIP_DEPTH} deep. Unpack it and add its files.")
        with refusing(name, data):
            archive = ZipFile(BytesIO(data))
        members = [member for member in archive.infolist() if _is_document(member)]
        self._charge(name, members)
        for member in sorted(members, key=_parts):
            path = prefix + "/".join(_parts(member))
            try:
                contents = _member(archive, member, path)
                if _is_zip(path):
                    yield from self.members(path, contents, prefix=f"{path}/", depth=depth + 1)
                else:
                    yield File(name=path, data=contents, named=False)
            except UnreadableFile as error:
                yield error

    def _charge(self, name: str, members: list[ZipInfo]) -> None:
        count, size = self._members + len(members), self._bytes + sum(member.file_size for member in members)
        if count > limits.ZIP_MEMBERS:
            raise UnreadableFile(name, f"it is over the limit of {limits.ZIP_MEMBERS:,} files. Zip fewer at a time.")
        if size > limits.ZIP_BYTES:
            raise UnreadableFile(name, f"unpacked, {limits.too_large(limits.ZIP_BYTES)}")
        self._members, self._bytes = count, size


def _parts(member: ZipInfo) -> list[str]:
    return [part for part in member.filename.replace("\\", "/").split("/") if part not in ("", ".", "..")]


def _is_document(member: ZipInfo) -> bool:
    parts = _parts(member)
    return bool(parts) and not member.filename.endswith(("/", "\\")) and not any(map(is_clutter, parts))


def _member(archive: ZipFile, member: ZipInfo, name: str) -> bytes:
    if member.flag_bits & _ENCRYPTED:
        raise UnreadableFile(name, "the zip locks it with a password. Unpack the zip and add its files.")
    if member.compress_type not in SAFE_METHODS:
        raise UnreadableFile(name, "it is compressed in an unusual way. Unpack the zip and add its files.")
    if member.file_size > limits.FILE_BYTES:
        raise UnreadableFile(name, limits.too_large(limits.FILE_BYTES))
    try:
        with archive.open(member) as stream:
            data = stream.read(member.file_size + 1)
    except (BadZipFile, EOFError, NotImplementedError, OverflowError, ValueError, zlib.error) as error:
        raise UnreadableFile(name, "it is damaged inside the zip. Download the zip again.") from error
    if not data:
        raise UnreadableFile(name, EMPTY)
    return data
