"""`workspace.uploads`: packs and evidence that are read in the background, each by a process of its own."""

import secrets
import subprocess
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

from workbench import clock
from workbench.api.desk import Desk
from workbench.api.given import Given, dropped_files
from workbench.api.upload_folder import Held, Order, Purpose, Upload, UploadFolder, UploadState
from workbench.decisions.entries import LEADERS
from workbench.decisions.log import Signer
from workbench.errors import BadInput, NotAllowed, NotFound, WorkspaceUnusable
from workbench.progress import Progress
from workbench.tender.bids import bid_name, find_bid, require_open, tidy_bid_name

_KEPT_WHEN_DONE = timedelta(days=7)
_LOCK = "uploads"
_SECONDS_BETWEEN_LOOKS = 0.2


class Uploads:
    """Files are taken as a folder's are: one that cannot be read is listed, and the rest go in. No model is asked."""

    def __init__(self, desk: Desk) -> None:
        self._desk = desk
        self._folder = desk.store.folder / "uploads"

    def start_bid(self, name: str, files: Given, *, evidence: Given | None = None, by: Signer | None = None) -> Upload:
        """Returns once the files are safely kept. The name must be free."""
        self._desk.store.create()
        return self._start(Purpose.NEW_BID, tidy_bid_name(name), files, evidence, by)

    def add_files(self, bid: str, files: Given, *, by: Signer | None = None) -> Upload:
        name = self._desk.read(bid_name, bid)
        self._desk.read(require_open, name)
        return self._start(Purpose.MORE_FILES, name, files, None, by)

    def import_evidence(self, files: Given, *, by: Signer | None = None) -> Upload:
        self._desk.store.create()
        return self._start(Purpose.EVIDENCE, None, None, files, by)

    def all(self) -> list[Upload]:
        """Oldest first. Each stays until it is dismissed, or for a week or so if it is done."""
        if not any(self._folder.glob("*")):
            return []
        with self._desk.store.lock(_LOCK):
            return self._all()

    def get(self, upload: str) -> Upload:
        with self._desk.store.lock(_LOCK):
            return self._named(upload).upload()

    def unfinished_bids(self) -> set[str]:
        """New bids whose first reading has not ended, so that what they show would be incomplete."""
        new = (upload for upload in self.all() if upload.order.purpose is Purpose.NEW_BID)
        return {str(upload.order.bid) for upload in new if upload.state is not UploadState.DONE}

    def unread_for(self, bid: str) -> bool:
        """Whether files of the buyer's have been uploaded for this bid, and not read to the end."""
        return any(upload.order.bid == bid and upload.state is not UploadState.DONE for upload in self.all())

    def may_change(self, upload: Upload, by: Signer | None) -> bool:
        """Its owner, a manager and the bid lead may. So may a caller who has not signed in: they hold the folder."""
        return by is None or by.name == upload.order.by or by.name in self._desk.roster().holders(*LEADERS)

    def wait(self, upload: str, *, progress: Progress | None = None) -> Upload:
        """Until it is no longer being read, for whatever reason."""
        while (now := self.get(upload)).state is UploadState.READING:
            (progress or self._desk.progress)(now.headway.step or "Starting", now.headway.done, now.headway.total)
            time.sleep(_SECONDS_BETWEEN_LOOKS)
        return now

    def stop(self, upload: str, *, by: Signer | None = None) -> None:
        """It is interrupted at its next step."""
        self._require_right(upload, by, "stop")
        with self._desk.store.lock(_LOCK):
            self._named(upload).stop_sign.touch()

    def resume(self, upload: str, *, pack: Given | None = None, by: Signer | None = None) -> Upload:
        """Go on with one that failed or was interrupted. `pack` takes the place of the buyer's files."""
        self._require_right(upload, by, "carry on with")
        with self._desk.store.lock(_LOCK):
            folder = self._named(upload)
            now = folder.upload()
            if now.state in (UploadState.READING, UploadState.DONE):
                return now
            if pack is not None and now.order.bid is None:
                raise BadInput("This upload is of evidence alone, so it takes none of the buyer's files.")
            anew = {"pack": _hold(folder, pack) or now.order.pack, "started_at": clock.now()}
            return self._launch(folder, now.order.model_copy(update=anew))

    def dismiss(self, upload: str, *, by: Signer | None = None) -> None:
        """Forget it, with the files that it has not read. What it has put in the workspace stays."""
        self._require_right(upload, by, "discard")
        with self._desk.store.lock(_LOCK):
            folder = self._named(upload)
            if folder.upload().state is UploadState.READING:
                raise BadInput("These files are being read. Stop that first.")
            folder.remove()

    def _require_right(self, upload: str, by: Signer | None, verb: str) -> None:
        if not self.may_change(found := self.get(upload), by):
            raise NotAllowed(f"Only {found.order.by or 'its owner'}, a manager or the bid lead can {verb} this upload.")

    def _start(
        self, purpose: Purpose, bid: str | None, pack: Given | None, evidence: Given | None, by: Signer | None
    ) -> Upload:
        with self._new_folder() as folder:
            order = Order(
                purpose=purpose,
                bid=bid,
                by=by.name if by else None,
                started_at=clock.now(),
                pack=_hold(folder, pack),
                evidence=_hold(folder, evidence),
            )
            with self._desk.store.lock(_LOCK):
                if bid and purpose is Purpose.NEW_BID:
                    self._require_free(bid)
                self._forget_old_ones()
                return self._launch(folder, order)

    @contextmanager
    def _new_folder(self) -> Iterator[UploadFolder]:
        folder = UploadFolder(self._folder / secrets.token_hex(8))
        try:
            folder.path.mkdir(parents=True)
            yield folder
        except OSError as error:
            raise WorkspaceUnusable(f"The files cannot be kept in the workspace: {error.strerror}.") from error
        finally:
            if folder.path.exists() and not folder.is_placed:
                folder.remove()

    def _forget_old_ones(self) -> None:
        for upload in self._all():
            if upload.state is UploadState.DONE and clock.now() - upload.order.started_at > _KEPT_WHEN_DONE:
                self._named(upload.id).remove()

    def _require_free(self, name: str) -> None:
        for other in self._all():
            if other.state is not UploadState.DONE and (other.order.bid or "").casefold() == name.casefold():
                raise BadInput(
                    f"{other.order.by or 'Someone'} has already uploaded files for “{other.order.bid}”. "
                    "Choose another name, or discard that upload."
                )
        if known := self._desk.read(find_bid, name):
            way = "restore it on Portfolio" if known.archived_at else "add these files on its Pack page"
            raise BadInput(f"There is a bid named “{known.bid}” already. Choose another name, or {way}.")

    def _launch(self, folder: UploadFolder, order: Order) -> Upload:
        folder.place(order)
        start_reader(folder)
        return folder.upload()

    def _all(self) -> list[Upload]:
        folders = (UploadFolder(path) for path in self._folder.glob("*"))
        return sorted((one.upload() for one in folders if one.is_placed), key=lambda one: one.order.started_at)

    def _named(self, upload: str) -> UploadFolder:
        folder = UploadFolder(self._folder / upload)
        if not (upload.isalnum() and folder.is_placed):
            raise NotFound("That upload is gone: someone has dismissed or discarded it.")
        return folder


def _hold(folder: UploadFolder, given: Given | None) -> tuple[Held, ...]:
    if given is None:
        return ()
    held = folder.hold(dropped_files(given))
    if all(one.cause for one in held):
        raise BadInput(f"{held[0].name}: {held[0].cause}" if held else "There is no document among these files.")
    return held


def start_reader(folder: UploadFolder) -> None:
    """A process of its own outlasts the server, leaves the pages their speed, and takes a crash with it."""
    command = [sys.executable, "-P", "-m", "workbench.upload_reader", str(folder.path)]
    with folder.log.open("ab") as log:
        reader = subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=log, stderr=log, start_new_session=True)
    folder.starter.acquire()

    def see_out() -> None:
        reader.wait()
        folder.starter.release()

    threading.Thread(target=see_out, daemon=True).start()
