"""Going back to a backup, once it is known to be sound and to be this workspace's."""

import secrets
from collections.abc import Callable
from pathlib import Path

from workbench import clock
from workbench.api.desk import Desk
from workbench.checks.verification import Verification
from workbench.decisions.chain import Verdict
from workbench.errors import BadInput, Blocked, WorkspaceUnusable
from workbench.store.backups import put_back, unpacked


def restore(desk: Desk, backup: Path, verify: Callable[[Path], Verification]) -> Path | None:
    """`verify` takes a workspace's folder."""
    folder = desk.store.folder
    aside = folder / "replaced" / f"{clock.now():%Y-%m-%d %H%M%S} {secrets.token_hex(2)}"
    with unpacked(backup, folder) as restored:
        try:
            found = verify(restored.folder)
        except WorkspaceUnusable as error:
            cause = str(error).replace(str(restored.folder), backup.name).splitlines()[0]
            raise BadInput(f"{backup.name} cannot be restored, so nothing was changed.\n{cause}") from error
        if grave := [one for one in found.problems if one.verdict not in (Verdict.STALE, Verdict.UNSIGNED)]:
            raise Blocked(
                f"{backup.name} does not verify, so nothing was restored. {grave[0].message}\n"
                "Use an earlier backup. To look into this one, unzip it: it is a workspace folder."
            )
        if _fingerprint(desk) not in ("", found.fingerprint) and found.fingerprint:
            raise BadInput(
                f"{backup.name} is a backup of another workspace, so nothing was restored.\n"
                "Restore it into an empty folder (in a command, name one with --workspace)."
            )
        if found.decisions and not any(any(one.glob("keys/*.json")) for one in (restored.folder, folder)):
            raise BadInput(f"{backup.name} has lost its keys folder, so nobody could sign. Use another backup.")
        put_back(desk.store, restored, aside)
    return aside if aside.exists() else None


def _fingerprint(desk: Desk) -> str:
    """Empty for a workspace that has none, or is too damaged to tell, which is when a backup is most needed."""
    try:
        return desk.read(desk.log.chain).fingerprint
    except WorkspaceUnusable:
        return ""
