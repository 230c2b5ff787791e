"""Forms: the buyer's own workbooks and Word forms, from the proposed mapping to the filled file."""

from collections.abc import Collection, Sequence

import streamlit as st

from workbench.checks.findings import Listed
from workbench.phrases import counted, some_of
from workbench.response.forms.deciding import place_name
from workbench.response.forms.entries import Form, FormState, Why
from workbench.response.forms.slots import Takes
from workbench.web.form_entries import choose_codes, list_entries, type_fields, type_prices
from workbench.web.form_mapping import show_mapping
from workbench.web.links import choose_in_url, put_in_url
from workbench.web.look import plain
from workbench.web.visit import as_shown, current_visit
from workbench.web.working import working

LAYOUT, CODES, FIELDS, PRICES, REPORT = "Layout", "Responses", "Fields and boxes", "Prices", "Filled and blank"
MENDED_UNDER = {"form_price": PRICES, "form_ceiling": PRICES, "form_amendments": FIELDS, "form_nameless": FIELDS}
BADGES = {
    FormState.PROPOSED: ":blue-badge[Not confirmed]",
    FormState.CONFIRMED: ":green-badge[Confirmed]",
    FormState.SET_ASIDE: ":gray-badge[Set aside]",
    FormState.UNFILLABLE: ":orange-badge[Cannot be filled here]",
}

visit = current_visit()
bid = visit.bid(page_title="Forms")
forms = {form.name: form for form in bid.forms.all()}


def offer_download(form: Form) -> None:
    final = form.state is FormState.CONFIRMED and bid.signing.state().signed
    name = f"{'' if final else 'DRAFT-'}{form.file_name}"
    label = "Download" if final else "Download a draft"
    st.download_button(label, lambda: bid.forms.filled(form).data, name, icon=":material/download:", on_click="ignore")


def show_notices(form: Form, faults: Sequence[Listed]) -> None:
    if left := form.strangers:
        named = f", with the name {some_of(form.names_left)}" if form.names_left else ""
        places = some_of([place_name(entry) for entry in left])
        st.warning(plain(f"It arrived already filled in at {places}{named}. Filling takes that out."))
    for finding in faults:
        if finding.check != "form_code":
            message = finding.message.removeprefix(f"{form.name}: ")
            action = finding.next_action.replace(" on the Forms page", " below")
            st.error(plain(f"{message[:1].upper()}{message[1:]} {action}"))


def choose_form(blocked: Collection[str]) -> Form:
    """It starts on the first that needs work, and then stays put."""
    needing_work = [name for name, form in forms.items() if form.state is FormState.PROPOSED or name in blocked]
    name = choose_in_url(
        "form", {name: name for name in forms}, st.selectbox, "", next(iter(needing_work), ""), width=380
    )
    put_in_url("form", name)
    if others := sorted((other for other in needing_work if other != name), key=lambda other: (other < name, other)):
        st.button(f"{counted(len(others), 'other form')} to finish", on_click=put_in_url, args=("form", others[0]))
    return forms[name]


def views_of(form: Form) -> list[str]:
    taken = {entry.slot.takes for entry in form.entries if not entry.left_alone}
    typed = taken & {Takes.FIELD, Takes.ANSWER} or form.strangers
    offered = {LAYOUT: True, CODES: Takes.CODE in taken, FIELDS: typed, PRICES: Takes.PRICE in taken, REPORT: True}
    return [view for view, wanted in offered.items() if wanted]


st.title("Forms")
if not forms:
    st.info("The pack has no workbook or Word form to fill in. Add one on the Pack page, and it appears here.")
    st.stop()

with working("Checking the latest changes"):
    blockers = bid.check().blockers
with st.container(horizontal=True, vertical_alignment="center"):
    form = choose_form({finding.subject for finding in blockers})
    waiting = sum(entry.why is Why.CODE_NEEDED for entry in form.entries)
    figures = f"{len(form.filled):,} filled · {len(form.blanks):,} blank" if form.entries else ""
    figures += f" · {counted(waiting, 'response')} to choose" if waiting else ""
    st.markdown(f"{BADGES[form.state]} {figures}", width="stretch")
    if form.entries:
        offer_download(form)
if form.state is FormState.UNFILLABLE:
    st.info(plain(form.note))
    st.stop()

seen = as_shown(f"form {bid.name} {form.name}", form.version)
faults = [one for one in blockers if one.subject == form.name and form.state is FormState.CONFIRMED]
show_notices(form, faults)
views = views_of(form)
at_fault = [MENDED_UNDER[one.check] for one in faults if MENDED_UNDER.get(one.check) in views]
opening = [*at_fault, views[1]][0] if form.state is FormState.CONFIRMED else LAYOUT
key = f"view of {bid.name} {form.name} {form.state}"
view = st.segmented_control("View", views, default=opening, key=key, required=True, label_visibility="collapsed")

if view == CODES:
    choose_codes(bid, form, seen)
elif view == FIELDS:
    type_fields(bid, form, seen)
elif view == PRICES:
    type_prices(bid, form, seen)
elif view == REPORT:
    list_entries(form)
else:
    show_mapping(bid, form, seen)
