"""What the demo's firm knows before the bid starts, imported from its own files, and its plan for the bid."""

from collections.abc import Iterator, Mapping
from datetime import date

from workbench.api.bid import Bid
from workbench.decisions.entries import Role
from workbench.decisions.log import Signer
from workbench.demo.files import dated_table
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
            file = dated_table(f"knowledge/{name}", day)
            workspace.knowledge.import_file(name.partition(".")[0], file, by=holders[role])


def set_milestones(bid: Bid, delivery: Signer) -> None:
    milestones = [
        {"name": "Alpha", "after": ["Discovery and alpha"]},
        {"name": "Private beta", "after": ["Portal build"]},
    ]
    bid.plan.set(milestones=milestones, by=delivery)


def staff_the_plan(workspace: Workspace, bid: Bid, delivery: Signer) -> Iterator[str]:
    staffing = bid.plan.staffing(by=delivery)
    if staffing and (roles := sorted({short.role for short in staffing.shortfalls})):
        hired = [
            {"person": f"Associate {load.role.lower()}", "role": load.role, "month": load.month, "share": "100%"}
            for load in staffing.loads
            if load.role in roles and load.free is not None
        ]
        plan: list[Mapping[str, object]] = [*workspace.knowledge.cells("resourcing", by=delivery), *hired]
        workspace.knowledge.save("resourcing", plan, by=delivery, note="Associates confirmed for the bid.")
        yield f"Resourcing cannot meet go-live. {delivery.name} books an associate as {' and '.join(roles).lower()}."
