"""The gate: every check, over one dossier. It cannot approve, rewrite or accept anything."""

from collections.abc import Callable, Iterable

from workbench.checks import (
    claims,
    completeness,
    contract,
    contradictions,
    disputes,
    evidence_quality,
    feasibility,
    forms,
    integrity,
    merge,
    model_notes,
    other_clients,
    personal_data,
    plan,
    priced_scope,
    pricing,
    scoring,
)
from workbench.checks.dossier import Dossier
from workbench.checks.findings import CHECK_FAILED, Finding, Remedy, Severity
from workbench.checks.package import last_checks
from workbench.phrases import in_words
from workbench.values import content_hash

Check = Callable[[Dossier], Iterable[Finding]]

CHECKS: tuple[Check, ...] = (
    integrity.integrity,
    evidence_quality.evidence_quality,
    evidence_quality.citations_resolve,
    claims.claims_hold,
    claims.certificates_current,
    claims.attached_certificates_current,
    claims.people_known,
    other_clients.borrowed_text,
    other_clients.other_names,
    personal_data.personal_data,
    scoring.limits_kept,
    scoring.criteria_answered,
    scoring.descriptions_written,
    scoring.answers_stand_alone,
    model_notes.doubted_claims,
    model_notes.fallbacks,
    contradictions.facts_agree,
    contradictions.derived_values_agree,
    feasibility.facts_meet_requirements,
    feasibility.deadline_is_met,
    feasibility.plan_is_grounded,
    merge.merge,
    merge.decided_to_bid,
    pricing.estimates_settled,
    pricing.price_stands,
    pricing.within_ceiling,
    priced_scope.work_is_priced,
    priced_scope.promises_are_priced,
    priced_scope.hours_are_priced,
    priced_scope.priced_is_offered,
    plan.plan_holds,
    contract.contract_terms,
    contract.promises_within_playbook,
    forms.forms_are_filled,
    forms.one_tender,
    disputes.disputes_settled,
    last_checks.everything_is_made,
    last_checks.sealed_files_pass,
    last_checks.all_is_ticked,
    completeness.pack,
    completeness.dates,
    completeness.open_rows,
)


def run_gate(dossier: Dossier, *reviewers: Check) -> list[Finding]:
    """Blockers first, those that nothing can waive at the top. `reviewers` are agents who check the bid too."""
    found: dict[str, Finding] = {}
    for check in (*CHECKS, *reviewers):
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
                message=f"The check “{in_words(check.__name__)}” could not run: {error}",
                owner="bid quality lead",
                next_action="Put right what it names. If it names nothing of yours, report it as a fault.",
            )
        ]
