"""A case's clean bid, made in a scratch workspace through the ordinary API."""

import json
import secrets
from collections.abc import Mapping
from pathlib import Path

from dateutil.relativedelta import relativedelta

from workbench import clock
from workbench.api.bid import Bid
from workbench.decisions.entries import REVIEWERS, Role
from workbench.demo.dates import read_dated
from workbench.evaluation.cases import CleanBid
from workbench.response.sections.outline import PRICE_NARRATIVE
from workbench.workspace import Workspace

_MONTHS_STAFFED = 30


class Stage:
    """One person holds every role, and approves their own work."""

    def __init__(self, name: str, case: CleanBid, source: Path, scratch: Path) -> None:
        self.name, self.case, self.scratch = name, case, scratch
        self._source = source
        self.workspace = Workspace(scratch / "workspace")
        self.by = self.workspace.people.add("Evaluator", [Role.BID_LEAD, *REVIEWERS], secrets.token_hex(), solo=True)

    @property
    def bid(self) -> Bid:
        return self.workspace.bid(self.name)

    def write(self, name: str, text: str) -> Path:
        path = self.scratch / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")
        return path

    def prepare(self) -> None:
        """All but the written answers."""
        workspace, case = self.workspace, self.case
        workspace.evidence.name_firm(case.firm)
        self._shelve()
        for path in self._dated("knowledge"):
            workspace.knowledge.import_file(path.stem, path, by=self.by)
        if case.staff:
            self.staff(case.staff)
        for past in case.past:
            file = self._source / past.file
            workspace.proposals.add(file, client=past.client, title=past.title, short_names=past.short_names)
        workspace.run(self._dated("pack"), bid=self.name, rules_only=True)
        self.bid.gate.name_client(case.client, by=self.by)
        for fact in case.facts:
            workspace.facts.set(fact.name, fact.value, bid=self.name, kind=fact.kind, by=self.by)
        for title in case.deliverables:
            item = self.bid.deliverables.add(title, by=self.by)
            self.bid.deliverables.attach(item.id, self.write(f"{item.id}.txt", f"{title} of {case.firm}"))
        for row, record in case.links.items():
            self.bid.rows.link(row, record, by=self.by)
        if case.packages:
            self.bid.estimates.save_all(case.packages, by=self.by)
            self.bid.plan.set(start=case.start, by=self.by)
            self.bid.price.set(by=self.by)

    def answer(self) -> None:
        bid = self.bid
        for section, text in self.case.answers.items():
            if cited := [record for record in self.case.records if f"[evidence:{record}]" in text]:
                bid.sections.add_evidence(section, cited, by=self.by)
        bid.sections.submit_all(self.case.answers, by=self.by)
        if waiting := bid.rows.waiting_for(self.by.name):
            bid.rows.accept([row.id for row in waiting], by=self.by)
        if self.case.packages:
            bid.sections.accept(PRICE_NARRATIVE, by=self.by)

    def staff(self, free: Mapping[str, float]) -> None:
        """So many people of each role are free in every month. The last may be free in part."""
        months = [clock.today() + relativedelta(months=ahead, day=1) for ahead in range(_MONTHS_STAFFED)]
        lines = [",".join(["Name", "Role", *(f"{month:%B %Y}" for month in months)])]
        for role, people in free.items():
            for number in range(int(people) + 1):
                lines.append(",".join([f"{role} {number}", role, *[f"{min(people - number, 1):.0%}"] * len(months)]))
        self.workspace.knowledge.import_file("resourcing", self.write("resourcing.csv", "\n".join(lines)), by=self.by)

    def _shelve(self) -> None:
        files = []
        for name, record in self.case.records.items():
            fields = record.model_dump(mode="json", exclude={"text"}, exclude_defaults=True) | {"id": name}
            front = [f"{key}: {json.dumps(value, ensure_ascii=False)}" for key, value in fields.items()]
            files.append(self.write(f"evidence/{name}.md", "\n".join(["---", *front, "---", "", record.text])))
        if files:
            self.workspace.evidence.import_files(files)
            today = clock.today()
            current = [name for name, record in self.case.records.items() if (record.expiry or today) >= today]
            self.workspace.evidence.approve(current, by=self.by)

    def _dated(self, folder: str) -> list[Path]:
        return [
            self.write(f"{folder}/{path.name}", read_dated(path, clock.today()))
            if path.suffix in (".md", ".csv")
            else path
            for path in sorted((self._source / folder).glob("[!.]*"))
        ]
