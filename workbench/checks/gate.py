"""The gate: every check, over one dossier. It cannot approve, rewrite or accept anything."""

from collections.abc import Callable, Iterable

from workbench.checks import claims, completeness, contradictions, evidence_quality, integrity, model_notes
from workbench.checks.dossier import Dossier
from workbench.checks.findings import Finding, Remedy, Severity
from workbench.values import content_hash

Check = Callable[[Dossier], Iterable[Finding]]

CHECKS: tuple[Check, ...] = (
    integrity.integrity,
    evidence_quality.evidence_quality,
    evidence_quality.citations_resolve,
    claims.claims_hold,
    model_notes.doubted_claims,
    model_notes.fallbacks,
    contradictions.facts_agree,
    completeness.pack,
    completeness.dates,
    completeness.open_rows,
)
CHECK_FAILED = "check_failed"


def run_gate(dossier: Dossier) -> list[Finding]:
    """Blockers first, those that nothing can waive at the top."""
    found: dict[str, Finding] = {}
    for check in CHECKS:
        for finding in _findings_of(check, dossier):
            found.setdefault(finding.version, finding)
    severities, remedies = list(Severity), list(Remedy)
    return sorted(found.values(), key=lambda f: (severities.index(f.severity), remedies.index(f.remedy)))


def _findings_of(check: Check, dossier: Dossier) -> list[Finding]:
    try:
        return list(check(dossier))
    except Exception as error:  # noqa: BLE001 - whatever stopped it, a check that cannot run blocks
        return [
            Finding(
                check=CHECK_FAILED,
                version=content_hash(CHECK_FAILED, check.__name__),
                subject=check.__name__,
                message=f"The check {check.__name__} could not run: {error}",
                owner="bid quality lead",
                next_action="Fix the cause and check again.",
            )
        ]
