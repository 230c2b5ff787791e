"""Signing a part or a build, and marking a bid submitted. The caller has just run the gate in this transaction."""

from collections.abc import Sequence

from workbench import clock
from workbench.checks.dossier import Dossier
from workbench.checks.findings import Listed, Remedy, report
from workbench.checks.package.last_checks import TICKS
from workbench.checks.package.reading import PACKAGE
from workbench.checks.signatures import SIGN_THE_PRICE, SignOff, in_the_way, part_of, required_signers, sign_off_state
from workbench.checks.verification import altered_rows
from workbench.checks.waivers import allowances, waive
from workbench.decisions.authority import Duty
from workbench.decisions.chain import Verdict
from workbench.decisions.entries import LEADERS, REVIEWERS, Action, Entry, Item, Role
from workbench.decisions.log import Pen, require_reason
from workbench.errors import BadInput, Blocked, ChangedMeanwhile, NotAllowed
from workbench.response.builds.differences import sealed_differences
from workbench.response.builds.stored import load_build
from workbench.response.deliverables.board import sealed
from workbench.response.forms.choices import forms_hash
from workbench.response.rows.standing import freeze_statuses
from workbench.store.database import Database

LISTED_IN_A_REFUSAL = 12


def set_signers(
    db: Database, pen: Pen, bid: str, roles: Sequence[Role], note: str, seen: Sequence[str] | None
) -> Entry:
    capacity = pen.capacity(Duty(roles=LEADERS, doing="choose who signs"))
    required = required_signers(db, bid)
    if seen is not None and set(seen) != set(required):
        now = ", ".join(role.label for role in required) or "the bid lead alone"
        raise ChangedMeanwhile(f"Someone changed the signers while you were choosing. They are now: {now}.")
    if wrong := [role for role in roles if role not in REVIEWERS]:
        raise BadInput(f"The {wrong[0].label} has no part to sign. Choose among {', '.join(REVIEWERS)}.")
    if dropped := [role for role in required if role not in roles]:
        require_reason(note, f"do without the {dropped[0].label}'s signature")
    return pen.sign(Action.SET_SIGNERS, [Item.about("signers", roles=roles)], capacity=capacity, bid=bid, note=note)


def sign_off(
    db: Database, pen: Pen, dossier: Dossier, *, part: Role | None, accept_gaps: bool, note: str, seen: str | None
) -> list[Entry]:
    """A reviewer signs their parts. The bid lead signs any parts that fall to them, and then the build."""
    state = _as_seen(db, dossier, seen)
    if part is None and pen.person.holds(Role.BID_LEAD):
        return _sign_build(db, pen, dossier, state, accept_gaps=accept_gaps, note=note)

    required = [signature.role for signature in state.parts]
    if part and part not in required:
        raise BadInput(f"This bid needs no signature from the {part.label}. A manager or the bid lead can require one.")
    roles = [part] if part else [role for role in required if pen.person.holds(role)]
    if accept_gaps or not roles:
        leads = " or ".join(pen.roster.holders(Role.BID_LEAD)) or "a manager to give someone that role"
        raise NotAllowed(
            f"Only the bid lead can sign the build or accept its gaps. Ask {leads}.\n"
            "A reviewer signs just their own part, where the bid requires it."
        )
    for role in roles:
        _refuse(in_the_way(state.report, dossier.draft, role))
    return [_sign_part(pen, dossier, state, role, note) for role in roles]


def submit(db: Database, pen: Pen, dossier: Dossier, note: str, seen: str | None) -> Entry:
    bid = dossier.timetable.bid
    capacity = pen.capacity(Duty(roles=LEADERS, doing="mark a bid submitted"))
    state = _as_seen(db, dossier, seen)
    for signature in (state.lead, *state.parts):
        if signature.verdict is not Verdict.VALID:
            stands = "has not signed" if signature.person is None else f"signed, but that is {signature.verdict}"
            heading = f"The bid cannot be marked submitted: the {signature.role.label} {stands}."
            raise Blocked("\n".join([heading, *_listed(signature.changes)]))
    statuses = freeze_statuses(db, bid)
    item = Item.about(bid, dossier.draft.seal(), build=state.build, judged_on=clock.today(), statuses=statuses)
    return pen.sign(Action.SUBMIT, [item], capacity=capacity, bid=bid, note=note)


def part_duty(role: Role) -> Duty:
    return Duty(roles=(role,), doing=f"sign the {role} part")


def _as_seen(db: Database, dossier: Dossier, seen: str | None) -> SignOff:
    bid = dossier.timetable.bid
    if altered := list(altered_rows(db, bid)):
        raise Blocked("\n".join(["Sign-off refused. Restore the workspace from a backup.", *_listed(altered)]))
    state = sign_off_state(db, bid)
    number, shown, manifest = _parts_of(seen or "")
    if seen is None or (shown == _parts_of(state.version)[1] and manifest in ("", state.manifest)):
        return state
    known = number.isdecimal() and int(number) <= state.build
    changes = sealed_differences(load_build(db, bid, int(number)).draft, dossier.draft) if known else []
    lines = _listed(changes or ["The package, price, accepted gaps and risks, or signers are not as they were."])
    raise ChangedMeanwhile("\n".join(["The bid changed while you were looking at it, so nothing was signed.", *lines]))


def shows_a_package(seen: str | None) -> bool:
    return bool(_parts_of(seen or "")[2])


def _parts_of(version: str) -> list[str]:
    return [*version.split(" "), "", ""][:3]


def _sign_build(
    db: Database, pen: Pen, dossier: Dossier, state: SignOff, *, accept_gaps: bool, note: str
) -> list[Entry]:
    dates = dossier.timetable
    gaps = [finding for finding in state.report.blockers if finding.remedy is Remedy.ACCEPT_GAPS]
    _refuse([f for f in state.report.blockers if not (accept_gaps and f.remedy is Remedy.ACCEPT_GAPS)])
    if not (candidate := dossier.package.candidate):
        raise ChangedMeanwhile("The bid changed while its package was being sealed, so nothing was signed. Try again.")

    signed = waive(pen, dates.bid, gaps, dossier.rows, note) if gaps else []
    for part in state.parts:
        if part.verdict is not Verdict.VALID:
            try:
                signed.append(_sign_part(pen, dossier, state, part.role, note=""))
            except NotAllowed as error:
                raise Blocked(f"Sign-off refused: the {part.role} part is {part.verdict}. {error}") from error

    item = Item.about(
        Role.BID_LEAD,
        dossier.draft.seal(),
        build=state.build,
        deliverables=sealed(dossier.hand_in.deliverables),
        files=[file.model_dump(exclude_defaults=True) for file in candidate.files],
        forms=forms_hash(db, dates.bid),
        signers=[part.role for part in state.parts],
        terms=dates.model_dump(include={"title", "closing_date", "horizon"}) | {"firm": dossier.firm},
        waived=[allowance.model_dump() for allowance in allowances(db, dates.bid, report(db, dates.bid))],
        **_price(dossier, Role.BID_LEAD),
    )
    return [*signed, pen.sign(Action.SIGN_BUILD, [item], bid=dates.bid, note=note)]


def _sign_part(pen: Pen, dossier: Dossier, state: SignOff, role: Role, note: str) -> Entry:
    capacity = pen.capacity(part_duty(role))
    item = Item.about(role, dossier.draft.seal(part_of(role)), build=state.build, **_price(dossier, role))
    return pen.sign(Action.SIGN_PART, [item], capacity=capacity, bid=dossier.timetable.bid, note=note)


def _price(dossier: Dossier, role: Role) -> dict[str, str]:
    price = dossier.costing.price
    return {"price": price.version} if price and role in SIGN_THE_PRICE else {}


def _refuse(blockers: Sequence[Listed]) -> None:
    """Everything that no waiver can clear is named in full, and so are the ticks that wait."""
    if not blockers:
        return
    in_full = [finding for finding in blockers if finding.remedy is Remedy.FIX or _is_a_tick(finding)]
    waivable = [finding for finding in blockers if finding.remedy in (Remedy.OVERRULE, Remedy.ACCEPT_RISK)]
    lines = [f"- {finding.message} {finding.next_action}" for finding in in_full]
    lines += _listed([f"{finding.message} (in a command, waive {finding.id})" for finding in waivable])
    if gaps := len(blockers) - len(in_full) - len(waivable):
        remedy = "Close them, or accept the gaps with a reason (in a command, --accept-gaps --note)."
        lines.append(f"- Open gaps: {gaps:,}. {remedy}")
    raise Blocked("\n".join(["Sign-off refused.", *lines]))


def _is_a_tick(finding: Listed) -> bool:
    return finding.check == PACKAGE + TICKS and finding.remedy is Remedy.ACCEPT_GAPS


def _listed(lines: Sequence[str]) -> list[str]:
    more = len(lines) - LISTED_IN_A_REFUSAL
    return [f"- {line}" for line in lines[:LISTED_IN_A_REFUSAL]] + ([f"- And {more} more."] if more > 0 else [])
