"""Package: the files for the buyer, the last checks on their bytes, the ticks and the tender's rules."""

from collections.abc import Callable
from functools import partial
from itertools import groupby

import streamlit as st

from workbench.api.package import DRAFT
from workbench.checks.package.last_checks import TICKS
from workbench.checks.package.reading import PACKAGE
from workbench.decisions.entries import LEADERS, Role
from workbench.phrases import counted, file_size, shorten
from workbench.response.deliverables.board import Volume
from workbench.response.package.candidates import SealedFile
from workbench.response.package.contents import Planned
from workbench.response.package.rules import LABELS, UNITS, origin_of, worded
from workbench.web.allowances import offer_waiver
from workbench.web.downloads import show_downloads
from workbench.web.finding_list import show_findings
from workbench.web.links import page_link
from workbench.web.look import day, plain
from workbench.web.visit import as_shown, attempt, current_visit, fresh_key
from workbench.web.working import working

VOLUMES = {Volume.TECHNICAL: "Technical volume", Volume.PRICE: "Price volume", Volume.OTHER: "Other documents"}

visit = current_visit()
st.title("Package")
bid = visit.bid()
with working("Running the last checks"):
    state = bid.package.state()
candidate, frozen = state.candidate, bool(bid.timetable().submitted_at)
seen = as_shown(f"package {bid.name}", state.manifest)
findings = [finding for finding in state.findings if finding.check != PACKAGE + TICKS]
faults = [finding for finding in findings if finding.blocks]
opening = "" if state.signed else DRAFT


def seal() -> None:
    with working("Sealing the package"):
        bid.package.seal(by=visit.signer)


def show_standing() -> None:
    if state.signed:
        st.success("Signed off. These are the very files that the bid lead's signature covers.")
    elif not candidate:
        changed = "The bid has changed since it was sealed. " * state.stale
        st.info(f"{changed}Sealing makes the final files, with no draft mark, and runs the last checks on them.")
    elif faults:
        st.error(f"The last checks found {counted(len(faults), 'fault')} to clear.")
    elif state.waiting:
        st.warning(f"The last checks pass. Open each file, and tick {counted(len(state.waiting), 'rule')}.")
    else:
        st.success("The last checks pass. Open each file, and then go on to sign-off.")
    with st.container(horizontal=True, vertical_alignment="center"):
        if not frozen and (not candidate or state.redressed):
            label = "Seal again, with the new title, name or template" if candidate else "Seal the package"
            if st.button(label, type="secondary" if candidate else "primary", key=f"seal {bid.name}"):
                attempt(seal, "The package is sealed.")
        if candidate:
            offer_zip("Download all as a zip", None)
            by = f" by {candidate.sealed_by}" if candidate.sealed_by else ""
            size = file_size(sum(file.size for file in candidate.files))
            st.caption(plain(f"{size}. Sealed{by} on {day(candidate.sealed_at)}, from build {candidate.build}."))
            page_link(bid, "sign_off", "Go on to sign-off")


def offer_zip(label: str, volume: Volume | None) -> None:
    name, make = f"{opening}{bid.name}-{volume or 'submission'}.zip", partial(bid.package.zip, volume)
    st.download_button(label, make, name, icon=":material/folder_zip:", on_click="ignore", key=name)


def show_file(file: SealedFile | Planned) -> None:
    name, origin, measures, marks = st.columns([5, 2, 2, 1.3], vertical_alignment="center")
    origin.caption(file.origin.label)
    if isinstance(file, Planned):
        name.text(file.name)
        return
    read, key = partial(bid.package.read, file), f"open {bid.name} {file.name}"
    name.download_button(
        plain(file.name),
        read,
        opening + file.name,
        icon=":material/download:",
        on_click="ignore",
        key=key,
        type="tertiary",
    )
    measures.caption(file_size(file.size) + (f" · {counted(file.pages, 'page')}" if file.pages else ""))
    if own := sum(fault.subject in (file.name, *file.deliverables) for fault in faults):
        marks.badge(counted(own, "fault"), color="red")
    else:
        marks.badge("Passes", color="green")


def show_files() -> None:
    files: tuple[SealedFile | Planned, ...] = candidate.files if candidate else state.planned
    for volume, title in VOLUMES.items():
        if held := [file for file in files if file.volume is volume]:
            with st.container(border=True, gap=None):
                with st.container(horizontal=True, vertical_alignment="center"):
                    st.markdown(f"**{title}**", width="stretch")
                    if candidate and 1 < len(held) < len(files):
                        offer_zip("As a zip", volume)
                for file in held:
                    show_file(file)
    if state.missing:
        st.caption(plain(f"Still without a file: {shorten('; '.join(state.missing), 600)}."))
    if state.left_out:
        names = ", ".join(file.name for file in state.left_out)
        st.caption(plain(f"The buyer does not ask for these, so they are kept with the team's files: {names}."))
    page_link(bid, "deliverables", "Attach files, or change what is handed in")


def show_checks() -> None:
    if not candidate:
        st.caption("The checks on the files themselves run once the package is sealed.")
    elif not findings:
        st.caption("Nothing was found in the files' names, formats, sizes, lengths, words, comments or properties.")
    if findings:
        show_findings(bid, findings, key="last checks", expanded=True)
    if faults and not frozen and visit.person.holds(*LEADERS, Role.QUALITY):
        offer_waiver(bid, faults)


def show_ticks() -> None:
    if state.ticks:
        list_ticks()
    else:
        st.caption("No rule on handing in was found that needs a person's word.")
    if not frozen:
        with st.popover("Add a rule to tick", key=fresh_key("new tick")), st.form(f"ask {bid.name}", border=False):
            text = st.text_input("What must be true of the package", key=fresh_key("new tick") + " text")
            if st.form_submit_button("Add it"):
                attempt(lambda: bid.package.ask(text, by=visit.signer), "It is added.", renewing="new tick")


def list_ticks() -> None:
    st.caption("No code can check these. Your tick is signed, and lapses when the package changes.")
    able, chosen = bool(candidate) and not frozen, []
    with st.form(f"ticks {bid.name} {state.manifest}", border=False):
        for group, ticks in groupby(state.ticks, key=lambda tick: tick.group):
            st.markdown(f"**{group}**")
            for tick in ticks:
                where = tick.source.where if tick.source else ""
                label = f"{plain(tick.text)} :gray[{plain(tick.ticked_by or where)}]"
                key, done = f"{bid.name} {state.manifest} {tick.id} {tick.ticked_by}", bool(tick.ticked_by)
                if st.checkbox(label, done, key=key, disabled=done or not able) and not done:
                    chosen.append(tick.id)
        line, idle = st.container(horizontal=True), not (able and state.waiting)
        everything = line.form_submit_button("Tick them all", type="primary", disabled=idle)
        some = line.form_submit_button("Tick those chosen", disabled=idle)
        if some and not chosen:
            st.error("Choose at least one rule.")
        elif everything or some:
            ids = [] if everything else chosen
            attempt(lambda: bid.package.tick(ids, by=visit.signer, seen=seen), "Your ticks are on the record.")


def show_rules() -> None:
    with st.container(gap="xsmall"):
        for rule in state.rules:
            label, value, origin = st.columns([3, 1.2, 7])
            said = worded(rule)
            label.markdown(LABELS[rule.kind])
            value.markdown(f"**{said[:1].upper()}{said[1:]}**")
            origin.caption(plain(shorten(origin_of(rule), 300)))
    if frozen:
        return
    with st.popover("Set or correct a rule", key=fresh_key("package rule")):
        now = {rule.kind: rule.value for rule in state.rules}
        kind = st.selectbox("Rule", list(LABELS), format_func=LABELS.__getitem__, key=f"rule of {bid.name}")
        with st.form(f"rule {bid.name} {kind}", border=False):
            if kind in UNITS:
                value_typed = st.text_input(
                    f"A number ({UNITS[kind][0]}), or “no”", f"{now[kind]:g}" if now[kind] else ""
                )
            else:
                value_typed = st.radio("It applies", ["Yes", "No"], int(not now[kind]), horizontal=True)
            note = st.text_input("Why, if it loosens the rule")
            if st.form_submit_button("Save the rule"):
                save = partial(bid.package.set_rule, kind, value_typed, by=visit.signer, note=note)
                attempt(save, "The rule is saved.", renewing="package rule")


show_standing()
views: dict[str, Callable[[], None]] = {
    "Files": show_files,
    "Last checks": show_checks,
    "Ticks": show_ticks,
    "Rules": show_rules,
    "Export": partial(show_downloads, bid),
}
counts = {"Last checks": len(faults), "Ticks": len(state.waiting)}
asked = st.query_params.get("tab", "").capitalize()
view = st.segmented_control(
    "View",
    list(views),
    format_func=lambda name: f"{name} · {counts[name]}" if counts.get(name) else name,
    default=asked if asked in views else "Files",
    key=f"package view {bid.name}",
    required=True,
    label_visibility="collapsed",
)
views[view]()
