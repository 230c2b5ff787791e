"""Original files, kept under their content hash, and writing a file whole or not at all."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from workbench.errors import WorkspaceUnusable
from workbench.values import bytes_hash


@contextmanager
def whole_file(path: Path, *, private: bool = True) -> Iterator[IO[bytes]]:
    """After a crash the path holds what it held before or all that was written. A private one is only its owner's."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        scratch = tempfile.TemporaryDirectory(dir=path.parent, prefix=".writing-")
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from error
    with scratch:
        draft = Path(scratch.name, path.name)
        draft.touch(mode=0o600 if private else 0o666)
        with draft.open("wb") as handle:
            yield handle
            handle.flush()
            os.fsync(handle.fileno())
        draft.replace(path)


def write_whole(path: Path, data: bytes, *, private: bool = True) -> None:
    with whole_file(path, private=private) as handle:
        handle.write(data)


class Files:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._whole: set[tuple[str, int, int, int]] = set()  # each file found intact, with its size and times then

    def put(self, data: bytes) -> str:
        """Keep a file, mending a stored copy that was damaged. Do it before the rows that name it commit."""
        digest = bytes_hash(data)
        if not self.intact(digest):
            write_whole(self._folder / digest, data)
        return digest

    def get(self, digest: str) -> bytes:
        if not self.intact(digest):
            raise WorkspaceUnusable(
                f"The stored file {self._folder / digest} is missing or altered. Import the original again."
            )
        return (self._folder / digest).read_bytes()

    def intact(self, digest: str) -> bool:
        path = self._folder / digest
        if not (digest.isalnum() and path.is_file()):
            return False
        stat = path.stat()
        state = digest, stat.st_size, stat.st_mtime_ns, stat.st_ctime_ns
        if state not in self._whole and bytes_hash(path.read_bytes()) == digest:
            self._whole.add(state)
        return state in self._whole
