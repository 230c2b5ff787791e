"""What the demo's firm knows before the bid starts, imported from its own files by those who keep them."""

from collections.abc import Mapping
from datetime import date

from workbench.decisions.entries import Role
from workbench.decisions.log import Signer
from workbench.demo.dates import read_dated
from workbench.documents.files import File
from workbench.resources import DATA
from workbench.workspace import Workspace

# Each file is named after its table.
_KEPT_BY = {
    Role.COMMERCIAL: ("rates.csv", "policy.csv", "deals.csv"),
    Role.DELIVERY: ("resourcing.csv", "patterns.md", "style.md"),
    Role.LEGAL: ("playbook.csv",),
}


def load_knowledge(workspace: Workspace, holders: Mapping[Role, Signer], day: date) -> None:
    for role, names in _KEPT_BY.items():
        for name in names:
            file = File(name=name, data=read_dated(DATA / "demo" / "knowledge" / name, day).encode(), named=True)
            workspace.knowledge.import_file(name.partition(".")[0], file, by=holders[role])
