"""What a change to a fact would do to one bid: the draft and the findings as they are, against what they would be."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from workbench.checks.feasibility import BREAKS
from workbench.checks.findings import Finding, Remedy, Severity
from workbench.checks.signatures import SignOff, part_of
from workbench.decisions.chain import Verdict
from workbench.decisions.entries import Role
from workbench.response.builds.draft import Draft
from workbench.values import Frozen


class Checked(NamedTuple):
    draft: Draft
    findings: Sequence[Finding]


class Use(Frozen):
    """An answer that cites a fact."""

    section: str
    row: str
    accepted_by: str | None
    sentences: tuple[str, ...]


class Impact(Frozen):
    bid: str
    cited_in: tuple[Use, ...]
    acceptances: tuple[Use, ...]  # those that would lapse
    signatures: tuple[str, ...]  # those that would go stale, each as its role and its signer
    breaks: tuple[Finding, ...]  # requirements that the new value would not meet
    appear: tuple[Finding, ...]  # other findings that the change would bring
    go: tuple[Finding, ...]

    @property
    def cleared(self) -> list[Finding]:
        return [finding for finding in self.go if finding.severity is Severity.BLOCK]

    @property
    def touches_nothing(self) -> bool:
        return not (self.cited_in or self.signatures or self.breaks or self.appear or self.go)


def uses(draft: Draft) -> dict[str, list[Use]]:
    """By the fact's key."""
    found: dict[str, list[Use]] = {}
    for section in draft.sections:
        for answer in section.answers:
            for key in {key for sentence in answer.sentences for key, _ in sentence.facts}:
                citing = tuple(sentence.text for sentence in answer.sentences if key in dict(sentence.facts))
                use = Use(section=section.title, row=answer.rows[0], accepted_by=answer.accepted_by, sentences=citing)
                found.setdefault(key, []).append(use)
    return found


def impact(bid: str, key: str, now: SignOff, unchanged: Checked, changed: Checked) -> Impact:
    before, after, findings = unchanged.draft, changed.draft, changed.findings
    waived = {finding.version for finding in now.report.waived}
    standing = [finding for finding in unchanged.findings if finding.version not in waived]
    cited_in = uses(before).get(key, [])
    still_accepted = {answer.rows[0] for answer in after.answers() if answer.accepted_by}
    new = _not_among(findings, unchanged.findings)
    blocked = any(finding.severity is Severity.BLOCK for finding in new)
    stale = [
        f"{signature.role.label}, {signature.person}"
        for signature in (*now.parts, now.lead)
        for part in [part_of(signature.role)]
        if signature.verdict is Verdict.VALID
        and (before.seal(part) != after.seal(part) or (blocked and signature.role is Role.BID_LEAD))
    ]
    return Impact(
        bid=bid,
        cited_in=tuple(cited_in),
        acceptances=tuple(use for use in cited_in if use.accepted_by and use.row not in still_accepted),
        signatures=tuple(stale),
        breaks=tuple(finding for finding in findings if finding.check == BREAKS and finding.subject == key),
        appear=tuple(finding for finding in _not_among(new, standing, by_place=True) if finding.check != BREAKS),
        go=tuple(_not_among(standing, findings, by_place=True)),
    )


def _not_among(findings: Sequence[Finding], others: Sequence[Finding], *, by_place: bool = False) -> list[Finding]:
    """A finding's version moves with the fact's, so `by_place` takes one in the same place to be the same one.

    Open rows are left out: the acceptances that lapse tell of those.
    """

    def identity(finding: Finding) -> object:
        return (finding.check, finding.subject, finding.rows, finding.severity) if by_place else finding.version

    left, found = Counter(map(identity, others)), []
    for finding in findings:
        left[identity(finding)] -= 1
        if left[identity(finding)] < 0 and finding.remedy is not Remedy.ACCEPT_GAPS:
            found.append(finding)
    return found
