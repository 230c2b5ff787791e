"""Checks on the buyer's forms as they would be handed in."""

from collections.abc import Iterator, Sequence
from decimal import Decimal

from workbench.checks.dossier import Dossier
from workbench.checks.findings import Finding, Remedy, Severity, Side
from workbench.phrases import counted, quoted, some_of
from workbench.response.builds.draft import Section
from workbench.response.forms.cues import AMENDMENTS, FIRM
from workbench.response.forms.deciding import place_name
from workbench.response.forms.entries import Entry, Form, FormState, Why
from workbench.response.forms.slots import Meaning, Takes
from workbench.response.forms.survey import names_left
from workbench.response.rows.standing import Status
from workbench.tender.rows import Kind
from workbench.values import content_hash

# For each reason that a place is blank: the check, what is wrong, the fix, and what else clears it.
_BLANKS = {
    Why.CODE_NEEDED: ("form_code", "a response must be chosen for", "Choose it on the Forms page.", Remedy.ACCEPT_RISK),
    Why.BEYOND_STATUS: (
        "form_overclaim",
        "the response claims more than the status of",
        "Choose a response that the status allows, or have the row's answer accepted.",
        Remedy.FIX,
    ),
    Why.EXPLANATION_NEEDED: (
        "form_explanation",
        "the buyer requires an explanation for",
        "Answer the row, or type the explanation on the Forms page.",
        Remedy.ACCEPT_RISK,
    ),
    Why.TOO_LONG: ("form_limit", "a cell cannot hold the answer to", "Shorten it to 32,767 characters.", Remedy.FIX),
}


def forms_are_filled(dossier: Dossier) -> Iterator[Finding]:
    for form in dossier.buyers_files.forms:
        if form.state is FormState.SET_ASIDE:
            continue
        if form.state is FormState.UNFILLABLE:
            yield _finding("form_unfillable", form, (), "the workbench cannot fill it.", form.note, warning=True)
            continue
        yield from _strangers(form)
        yield from _kept(form, dossier.firm)
        yield from _limits(form, dossier)
        if form.state is FormState.CONFIRMED:
            yield from _blanks(form)
            yield from _withheld(form, dossier)
            yield from _declarations(form, dossier)
            yield from _prices(form, dossier)
        elif any(
            entry.why in (Why.ANSWERED, Why.CODE_NEEDED) or (entry.slot.price and entry.slot.spot)
            for entry in form.entries
        ):
            action = "Confirm it on the Forms page, or set it aside if it is not handed in."
            yield _finding("form_unconfirmed", form, (), "nobody has confirmed where its answers go.", action)


def one_tender(dossier: Dossier) -> Iterator[Finding]:
    for stray in dossier.buyers_files.strays:
        yield Finding(
            check="other_tender",
            version=content_hash("other_tender", stray),
            severity=Severity.WARNING,
            subject=stray.file,
            message=f"{stray.file} may belong to a different tender than {stray.other}: {stray.cause}.",
            owner="analyst",
            next_action="Compare the passages. If it does, dismiss its rows and ask the buyer for the right file.",
            sides=(Side(label=stray.file, text=stray.passage), Side(label=stray.other, text=stray.others_passage)),
        )


def _finding(
    check: str,
    form: Form,
    entries: Sequence[Entry],
    message: str,
    action: str,
    remedy: Remedy = Remedy.ACCEPT_RISK,
    *,
    warning: bool = False,
) -> Finding:
    return Finding(
        check=check,
        version=content_hash(check, form.file_hash, message, [(entry.key, entry.value) for entry in entries]),
        severity=Severity.WARNING if warning else Severity.BLOCK,
        subject=form.name,
        message=f"{form.name}: {message}",
        owner="analyst",
        next_action=action,
        remedy=remedy,
        rows=tuple(dict.fromkeys(row for entry in entries for row in entry.rows)),
    )


def _places(entries: Sequence[Entry]) -> str:
    return some_of([f"{e.rows[0]} ({place_name(e)})" if e.rows else place_name(e) for e in entries])


def _blanks(form: Form) -> Iterator[Finding]:
    for why, (check, fault, action, remedy) in _BLANKS.items():
        if blank := [entry for entry in form.entries if entry.why is why]:
            yield _finding(check, form, blank, f"{fault} {_places(blank)}.", action, remedy)
    naming = [entry for entry in form.entries if FIRM in entry.slot.facts]
    if form.names_left and naming and all(entry.blank for entry in naming):
        action = "Give the firm's name under Settings, or type it on the Forms page."
        yield _finding("form_nameless", form, naming, "it would be handed in with no bidder's name.", action)
    if fields := list(filter(_is_missed, form.entries)):
        message = f"nothing is given for {some_of([quoted(entry.slot.label, 40) for entry in fields])}."
        yield _finding("form_blank", form, fields, message, "Type them on the Forms page, if they apply.", warning=True)


def _is_missed(entry: Entry) -> bool:
    """The lines of a table, such as one of subcontractors, may well stay empty."""
    slot = entry.slot
    if entry.why is not Why.NOT_GIVEN or AMENDMENTS in slot.facts:
        return False
    return bool(slot.facts) if slot.takes is Takes.FIELD else slot.takes not in (Takes.PRICE, Takes.EXPLANATION)


def _withheld(form: Form, dossier: Dossier) -> Iterator[Finding]:
    """Whoever accepted a text expects it to go in, and would not look for it among the gaps."""
    accepted = {
        name
        for section in dossier.draft.sections
        for answer in section.answers
        if answer.written and answer.accepted_by
        for name in (section.key, *answer.rows)
    }
    boxes = (entry for entry in form.entries if entry.why is Why.UNAPPROVED and entry.slot.takes is Takes.ANSWER)
    if empty := [entry for entry in boxes if not accepted.isdisjoint((entry.section, *entry.rows))]:
        message = f"{_places(empty)} would be blank. Its text was accepted, but a row that it answers is still open."
        yield _finding("form_withheld", form, empty, message, "Mend the text in the editor, and have it accepted.")


def _declarations(form: Form, dossier: Dossier) -> Iterator[Finding]:
    addenda = dossier.buyers_files.addenda
    if addenda and (silent := [entry for entry in form.blanks if AMENDMENTS in entry.slot.facts]):
        message = f"{_places(silent)} does not acknowledge {some_of(addenda)}."
        yield _finding("form_amendments", form, silent, message, "Type their numbers on the Forms page.")
    # An open knock-out has a finding of its own.
    passed = {row.id for row in dossier.rows if row.kind is Kind.KNOCKOUT and row.status is Status.COMPLIANT}
    failing = {code.value for code in form.mapping.codes if code.meaning in (Meaning.NOT_MET, Meaning.PARTLY)}
    coded = (entry for entry in form.filled if entry.slot.takes is Takes.CODE and "?" not in entry.slot.label)
    if failed := [entry for entry in coded if entry.value in failing and not passed.isdisjoint(entry.rows)]:
        message = f"the response to the knock-out {_places(failed)} says that it is not fully met."
        yield _finding("form_knockout", form, failed, message, "Correct the response, or do not bid.")
    if unsigned := [entry for entry in form.entries if entry.why is Why.TO_SIGN]:
        message = f"it has {counted(len(unsigned), 'place')} for a signature or initials."
        yield _finding("form_signature", form, unsigned, message, "Have it signed before it is sent.", warning=True)


def _strangers(form: Form) -> Iterator[Finding]:
    if form.still_named:
        message = f"another bidder, {form.names_left[0]}, is still named in {some_of(form.still_named)}."
        yield _finding("form_stranger", form, (), message, "Ask the buyer for a clean copy, and add it as a reissue.")
    if left := form.strangers:
        named = f", with the name {some_of(form.names_left)}" if form.names_left else ""
        message = f"it arrived already filled in at {_places(left)}{named}."
        confirmed = form.state is FormState.CONFIRMED
        action = "Filling takes that out. Keep anything that is the buyer's own, and tell the buyer."
        action = action if confirmed else f"Confirm the form. {action}"
        yield _finding("form_stranger", form, (), message, action, warning=confirmed or not form.names_left)


def _kept(form: Form, firm: str) -> Iterator[Finding]:
    """What stays as it arrived is handed in too."""
    kept = [entry for entry in form.entries if entry.why is Why.KEPT and entry.slot.held]
    if names := names_left([entry.slot for entry in kept], firm):
        message = f"it would be handed in with the name {some_of(names)}."
        yield _finding("form_stranger", form, (), message, "Take back the choice to keep it.")
    claims = [e for e in kept if e.slot.held in e.slot.options and e.slot.held not in e.allowed]
    if claims and form.state is FormState.CONFIRMED:
        message = f"the response that it arrived with claims more than the status of {_places(claims)}."
        yield _finding("form_overclaim", form, claims, message, "Choose a response that the status allows.")


def _limits(form: Form, dossier: Dossier) -> Iterator[Finding]:
    """A limit that the text's section has too is reported there."""
    for entry in {entry.key: entry for entry in form.entries if entry.value and entry.counts}.values():
        for count in entry.counts:
            if count.over and not any(count.limit in one.limits for one in _sections_of(entry, dossier)):
                message = f"the text for {_places([entry])} has {count}. It is never cut."
                yield _finding("form_limit", form, [entry], message, "Shorten it.")


def _sections_of(entry: Entry, dossier: Dossier) -> Iterator[Section]:
    """Those that hold all of its words."""
    for section in dossier.draft.sections if entry.why is Why.ANSWERED else ():
        rows = {row for answer in section.answers for row in answer.rows}
        if section.key == entry.section or (entry.rows and rows.issuperset(entry.rows)):
            yield section


def _prices(form: Form, dossier: Dossier) -> Iterator[Finding]:
    cells = [entry for entry in form.entries if entry.slot.price]
    filled, price = [entry for entry in cells if entry.value], dossier.costing.price
    action = "Fill its prices on the Forms page."
    if cells and not filled:
        yield _finding("form_price", form, (), "it has no prices.", action)
    taken = [entry for entry in filled if entry.choice and entry.choice.priced]
    if old := [entry for entry in taken if entry.choice and (not price or entry.choice.priced != price.version)]:
        message = f"{counted(len(old), 'cell')} came from a price that has changed since."
        yield _finding("form_price", form, old, message, "Fill it from the price again.", Remedy.FIX)
    amounts = [Decimal(f"{total.amount:.2f}") for total in form.totals if total.amount is not None]
    if price and filled and amounts and not old:
        quoted = {price.quote.total, price.quote.total_with_tax}
        if quoted.isdisjoint([*amounts, sum(amounts)]):
            message = f"its total is {max(amounts):,}, and the bid's price is {price.quote.total:,}."
            yield _finding("form_price", form, filled, message, "Make them agree.")
    for total in form.totals:
        if total.ceiling and total.amount and total.amount > total.ceiling:
            message = f"{total.spot} comes to {total.amount:,.2f}, over the buyer's ceiling of {total.ceiling:,.2f}."
            yield _finding("form_ceiling", form, filled, message, "Lower the price.")
