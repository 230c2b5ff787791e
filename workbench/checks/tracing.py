"""Tracing each signed claim to its passage, its record, that record's approval and its original file."""

from collections.abc import Callable, Iterator
from datetime import date
from functools import cache

from workbench.checks.audit import Audit, draft_sentences
from workbench.checks.wording import record_name
from workbench.decisions.chain import Fault, Verdict
from workbench.decisions.entries import Action, Entry, Item, Role
from workbench.phrases import short_date
from workbench.response.builds.draft import Answer, Cited, Covered, Sentence
from workbench.response.sections.answers import text_name
from workbench.values import Frozen

Intact = Callable[[str], bool]  # whether the original file with this hash is there, unaltered
Ruling = tuple[Entry, Item]

_ON_RECORDS = (Action.APPROVE_EVIDENCE, Action.REJECT_EVIDENCE, Action.RETIRE_EVIDENCE)


class Claim(Frozen):
    bid: str
    row: str
    text: str
    hash: str
    records: tuple[str, ...]
    verdict: Verdict


class Tracer:
    """Goes by the log as it stood when the bid was submitted, and by all of it until then."""

    def __init__(self, audit: Audit, intact: Intact) -> None:
        self._audit = audit
        self._intact = cache(intact)
        self._listed = set(audit.manifest.sentences)
        self._current = {sentence.hash for sentence in draft_sentences(audit.latest)}
        self._passages = {
            cited_as: {passage.hash for passage in record.evidence.passages}
            for cited_as, record in audit.records.items()
        }
        signed_until = date.fromisoformat(audit.lead.terms.get("horizon") or date.min.isoformat())
        self._horizon = max(signed_until, audit.manifest.horizon)

        self._rulings: dict[tuple[str, str | None], Ruling] = {}
        self._acceptances: dict[tuple[str, str], Ruling] = {}
        for entry in audit.entries[: audit.submission.seq if audit.submission else None]:
            if entry.action in _ON_RECORDS:
                self._rulings |= {(item.subject, item.version): (entry, item) for item in entry.items}
            elif entry.action == Action.ACCEPT_ROWS:
                self._note_acceptances(entry)

    def ruling(self, cited: Cited) -> Ruling | None:
        """The last decision on the version of the record that is cited."""
        return self._rulings.get((cited.evidence_id, cited.evidence_version))

    def acceptance(self, answer: Answer | Covered) -> Ruling | None:
        return self._acceptances.get((answer.requirement, answer.accepted_by or ""))

    def trace(self) -> tuple[list[Claim], list[Fault]]:
        claims, faults = [], list(self._row_faults())
        for answer in self._audit.draft.answers():
            for sentence in answer.sentences if answer.accepted_by else ():
                found = list(self._sentence_faults(answer, sentence))
                faults += found
                if sentence.evidence:
                    claims.append(self._claim(answer, sentence, found))
        return claims, faults

    def _note_acceptances(self, entry: Entry) -> None:
        """One from another bid stands in only until this bid has its own: a link carries over."""
        for item in entry.items:
            held = self._acceptances.get((item.version, entry.person))
            if entry.bid == self._audit.manifest.bid or (held is None and item.details["basis"] == "link"):
                self._acceptances[item.version, entry.person] = entry, item

    def _claim(self, answer: Answer, sentence: Sentence, faults: list[Fault]) -> Claim:
        verdict = self._audit.lead.verdict
        if faults:
            verdict = faults[0].verdict
        elif verdict is Verdict.STALE and sentence.hash in self._current:
            verdict = Verdict.VALID
        return Claim(
            bid=self._audit.manifest.bid,
            row=answer.rows[0],
            text=sentence.text,
            hash=sentence.hash,
            records=tuple(cited.evidence_id for cited in sentence.evidence),
            verdict=verdict,
        )

    def _row_faults(self) -> Iterator[Fault]:
        known = {(wording.version, f"{wording.lead_in} {wording.text}".strip()) for wording in self._audit.wordings}
        known |= {(text_name(section.key), section.title) for section in self._audit.draft.sections}
        for answer in self._audit.draft.answers():
            wordings: list[tuple[str, Answer | Covered]] = [
                (answer.rows[0], answer),
                *((c.row, c) for c in answer.also),
            ]
            for row, asked in wordings:
                if (asked.requirement, asked.wording) not in known:
                    message = f"{row}: the buyer's words are not those that were signed."
                    yield Fault(verdict=Verdict.ALTERED, message=message)
                if answer.accepted_by and self.acceptance(asked) is None:
                    message = f"{row}: the log does not show that {asked.accepted_by} accepted it."
                    yield Fault(verdict=Verdict.UNSIGNED, message=message)

    def _sentence_faults(self, answer: Answer, sentence: Sentence) -> Iterator[Fault]:
        said = f"{answer.rows[0]}: “{sentence.text}”"
        if sentence.hash not in self._listed:
            yield Fault(verdict=Verdict.ALTERED, message=f"{said} is not the sentence that was signed.")
        for cited in sentence.evidence:
            if problem := self._broken(cited) or self._unapproved(cited):
                (verdict, cause), record = problem, record_name(cited.evidence_id, cited.title)
                yield Fault(verdict=verdict, message=f"{said} cites the record {record}, {cause}.")

    def _broken(self, cited: Cited) -> tuple[Verdict, str] | None:
        cited_as = cited.evidence_version or ""
        record = self._audit.records.get(cited_as)
        if record is None or record.hash != cited_as:
            return Verdict.ALTERED, "which is missing or altered"
        if cited.passage not in self._passages[cited_as]:
            return Verdict.ALTERED, "which does not hold the cited passage"
        if not self._intact(record.file_hash):
            return Verdict.ALTERED, f"whose file {record.file_name} is missing or altered"
        return None

    def _unapproved(self, cited: Cited) -> tuple[Verdict, str] | None:
        ruling = self.ruling(cited)
        if ruling is None:
            return Verdict.UNSIGNED, "which nobody approved"
        entry, item = ruling
        if entry.action != Action.APPROVE_EVIDENCE:
            return Verdict.STALE, f"which {entry.person} withdrew on {short_date(entry.signed_at)}"
        categories = self._audit.records[item.version].evidence.categories
        role = Role(categories[0]) if categories else Role.DELIVERY
        if entry.acting_as != role:
            return Verdict.UNKNOWN_SIGNER, f"which {entry.person} approved, but not as the {role.label}"
        lapses = min(date.fromisoformat(day) for day in (item.details["expiry"], item.details["review_due"]) if day)
        if lapses < self._horizon:
            until, needed = short_date(lapses), short_date(self._horizon)
            return Verdict.STALE, f"whose approval holds until {until}, and had to until {needed}"
        return None
