"""Planting defects in a clean bid, many at once, and telling which of them the gate catches."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import count

from workbench.checks.findings import Listed
from workbench.evaluation.cases import Defect
from workbench.evaluation.staging import Stage
from workbench.values import Frozen

_SPARE_QUESTION = "Describe anything else that you wish to add under item {}."


class Mark(Frozen):
    """What a finding must be about to count: all of these rows, and these words in its message."""

    rows: frozenset[str] = frozenset()
    words: str = ""
    section: tuple[str, ...] = ()  # or else it is about a whole section, by its key or its title

    def fits(self, finding: Listed) -> bool:
        if finding.subject in self.section:
            return True
        return self.rows <= {*finding.rows, finding.subject} and self.words.casefold() in finding.message.casefold()


class Plot:
    """A clean bid with a spare section for each planted text, so that a finding points to one defect."""

    def __init__(self, stage: Stage, defects: Sequence[Defect], caught_by: Mapping[str, Sequence[str]]) -> None:
        self._stage, self._defects, self._caught_by = stage, defects, caught_by
        self._numbers = count(1)
        self._texts: dict[str, str] = {}
        self._rows: dict[str, str] = {}

    def missed(self) -> Iterator[Defect]:
        """Changes to the bid's own parts come first, since a planted text could mend them by chance."""
        worded = [d for d in self._defects if d.edit.requirement or (d.edit.text and not d.edit.section)]
        extra = [d for d in self._defects if d.edit.package]  # apart, or one could price a row that was unpriced
        for name in ("A", "B"):
            yield from self._round([d for d in self._defects if d.set == name and d not in worded + extra])
        yield from self._round(extra)
        if worded:
            self._add_annex(worded)
        yield from self._round([d for d in worded if d.edit.against])
        yield from self._round([d for d in worded if not (d.edit.against or d.edit.fact or d.edit.assumption)])
        yield from self._round([d for d in worded if d.edit.fact or d.edit.assumption])

    def _round(self, defects: Sequence[Defect]) -> list[Defect]:
        if not defects:
            return []
        stage = self._stage
        before = {finding.id for finding in stage.bid.check().blockers}
        self._texts = {section: stage.case.answers.get(section, "") for section in self._texts}
        self._numbers = count(1)
        marks = [self._plant(defect) for defect in defects]
        self._price_again(defects)
        stage.bid.sections.submit_all(self._texts, by=stage.by)
        new = [finding for finding in stage.bid.check().blockers if finding.id not in before]
        missed = [
            defect
            for defect, mark in zip(defects, marks, strict=True)
            if not any(finding.check in self._caught_by[defect.type] and mark.fits(finding) for finding in new)
        ]
        self._mend_plan_and_text(defects)
        return missed

    def _mend_plan_and_text(self, defects: Sequence[Defect]) -> None:
        """A finding that stood from one round to the next would not be new."""
        stage = self._stage
        if any(defect.edit.section for defect in defects):
            stage.bid.sections.submit_all(stage.case.answers, by=stage.by)
        for package in filter(None, (defect.edit.package for defect in defects)):
            stage.bid.estimates.remove(package.name, by=stage.by)
        if any(defect.edit.unprice for defect in defects):
            stage.bid.estimates.save_all(stage.case.packages, by=stage.by)
        self._price_again(defects)
        if any(defect.edit.staff for defect in defects):
            stage.staff(stage.case.staff)

    def _price_again(self, defects: Sequence[Defect]) -> None:
        if any(defect.edit.package or defect.edit.unprice for defect in defects):
            self._stage.bid.price.set(by=self._stage.by)

    def _add_annex(self, defects: Sequence[Defect]) -> None:
        stage = self._stage
        lines = ["# Annex", "## Further requirements", *filter(None, (d.edit.requirement for d in defects))]
        pairs, single = sum(bool(d.edit.against) for d in defects), sum(bool(d.edit.text) for d in defects)
        for number in range(1, max(2 * pairs, single - pairs) + 1):
            lines += [f"## Further information {number}x", _SPARE_QUESTION.format(number)]
        stage.workspace.run(stage.write("annex.md", "\n\n".join(lines)), bid=stage.name, rules_only=True)
        self._rows = {row.text: row.id for row in stage.bid.rows.all()}

    def _spare(self, text: str) -> str:
        row = self._rows[_SPARE_QUESTION.format(next(self._numbers))]
        self._texts[row] = text
        return row

    def _plant(self, defect: Defect) -> Mark:
        stage, edit = self._stage, defect.edit
        if edit.requirement:
            stage.workspace.facts.set(edit.fact, edit.value, bid=stage.name, by=stage.by)
            return Mark(rows=frozenset({self._rows.get(edit.requirement, "not in the register")}), words=edit.fact)
        if edit.text is None:
            return self._damage(defect)
        if edit.section:
            padded = stage.case.answers.get(edit.section, "") + f" {edit.text}" * edit.times
            self._texts[edit.section] = padded if edit.times else edit.text
            sections = stage.bid.sections
            planned = next(one for one in sections.outline() if one.key == sections.key(edit.section))
            return Mark(rows=frozenset(sections.covers(edit.section)[:1]), section=(planned.key, planned.title))
        rows = frozenset(self._spare(text) for text in (edit.text, edit.against) if text)
        if edit.assumption:
            name = f"Premise {min(rows)}"
            stage.workspace.facts.set(name, edit.assumption, bid=stage.name, kind="assumption", by=stage.by)
        return Mark(rows=rows, words=edit.assumption.rstrip("."))

    def _damage(self, defect: Defect) -> Mark:
        bid, by, edit = self._stage.bid, self._stage.by, defect.edit
        if edit.reject:
            bid.rows.reject(edit.reject, by=by, note="Planted.")
            return Mark(rows=frozenset({bid.rows.get(edit.reject).id}))
        if edit.detach:
            return Mark(rows=frozenset({bid.deliverables.detach(edit.detach).id}))
        if edit.package:
            task = {"name": edit.package.name, "role": edit.package.role, "low": 8, "likely": 10, "high": 12}
            bid.estimates.save(name=edit.package.name, rows=edit.package.rows, tasks=[task], by=by)
            return Mark(words=edit.package.name)
        if edit.unprice:
            rows = bid.estimates.get(edit.unprice).package.rows
            bid.estimates.remove(edit.unprice, by=by)
            return Mark(words=rows[0])
        self._stage.staff(self._stage.case.staff | edit.staff)
        return Mark(words=next(iter(edit.staff), ""))
