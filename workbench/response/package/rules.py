"""The rules that a bid's package is held to: as read from the tender, and as people have set them."""

import json
from collections.abc import Mapping, Sequence
from math import isfinite

from workbench.decisions.authority import Duty
from workbench.decisions.entries import ANYONE, LEADERS, Action, Entry, Item, Role
from workbench.decisions.log import Pen, require_reason
from workbench.errors import BadInput
from workbench.response.sections.outline import tender_brief
from workbench.store.database import Database, Record
from workbench.tender.brief.items import Brief, Rule, RuleKind

Rules = Mapping[RuleKind, Rule]

# Each rule's name for people, and for one that takes a number, its unit and its largest value.
LABELS = {
    RuleKind.TYPE_SIZE: "Smallest type",
    RuleKind.FILE_SIZE: "Largest file",
    RuleKind.EMAIL_SIZE: "Largest email",
    RuleKind.SEVERAL_EMAILS: "Several emails may be sent",
    RuleKind.NO_PRICE: "No price in the technical volume",
    RuleKind.ANONYMOUS: "The technical volume is anonymous",
    RuleKind.LISTED_ONLY: "Nothing but the listed deliverables",
}
UNITS = {RuleKind.TYPE_SIZE: ("point", 24), RuleKind.FILE_SIZE: ("MB", 100_000), RuleKind.EMAIL_SIZE: ("MB", 100_000)}


def rules_in_force(brief: Brief, rulings: Sequence[Record]) -> dict[RuleKind, Rule]:
    """Every kind of rule. One that nothing states is off. `rulings` are signed decisions, oldest first."""
    rules = {kind: Rule(kind=kind, value=0) for kind in RuleKind} | {r.kind: r for r in brief.handing_in.rules}
    for ruling in rulings:
        if ruling["action"] == Action.SET_PACKAGE_RULE:
            rule, value = rules[RuleKind(ruling["subject"])], json.loads(ruling["detail"])["value"]
            rules[rule.kind] = rule.model_copy(
                update={"value": value, "set_by": ruling["person"], "reason": ruling["note"]}
            )
    return rules


def bid_rules(db: Database, bid: str) -> dict[RuleKind, Rule]:
    return rules_in_force(
        tender_brief(db, bid), db.select("decided", bid=bid, action=Action.SET_PACKAGE_RULE, order="seq")
    )


def worded(rule: Rule) -> str:
    if rule.kind in UNITS:
        return f"{rule.value:,g} {UNITS[rule.kind][0]}" if rule.value else "no limit"
    return "yes" if rule.value else "no"


def origin_of(rule: Rule) -> str:
    if rule.set_by:
        return f"Set by {rule.set_by}. {rule.reason}".strip()
    source = next(iter(rule.sources), None)
    return f"{source.where}: “{source.quote}”" if source else "Nothing was found in the tender."


def value_of(kind: RuleKind, typed: str | float) -> float:
    """A number, with or without its unit, or yes or no."""
    text = str(typed).strip().casefold()
    if text in ("no", "off", "false", "none", "0", "0.0"):
        return 0
    if kind not in UNITS:
        if text in ("yes", "on", "true", "1", "1.0"):
            return 1
        raise BadInput(f"“{LABELS[kind]}” is either yes or no.")
    unit, most = UNITS[kind]
    refusal = BadInput(f"“{LABELS[kind]}” takes a number up to {most:,} ({unit}), or `no`.")
    try:
        number = float(text.removesuffix("s").removesuffix(unit.casefold()).removesuffix("pt"))
    except ValueError as error:
        raise refusal from error
    if not (isfinite(number) and 0 < number <= most):
        raise refusal
    return number


def set_rule(pen: Pen, bid: str, rule: Rule, value: float, note: str) -> Entry:
    """Anyone may tighten a rule. Loosening one can clear a blocker, so it takes a leader and a reason."""
    if value == rule.value:
        raise BadInput(f"“{LABELS[rule.kind]}” is {worded(rule)} already.")
    loosens = _strictness(rule.kind, value) < _strictness(rule.kind, rule.value)
    roles = (*LEADERS, Role.QUALITY) if loosens else ANYONE
    capacity = pen.capacity(Duty(roles=roles, doing="loosen a rule on the package"))
    if loosens:
        require_reason(note, "loosen a rule on the package")
    item = Item.about(rule.kind, value=value, was=rule.value, loosens=loosens)
    return pen.sign(Action.SET_PACKAGE_RULE, [item], capacity=capacity, bid=bid, note=note)


def _strictness(kind: RuleKind, value: float) -> float:
    if kind in (RuleKind.FILE_SIZE, RuleKind.EMAIL_SIZE):
        return 1 / value if value else 0
    return -value if kind is RuleKind.SEVERAL_EMAILS else value
