"""Facts: the values that every section must agree on, requests to change them, and those that are still missing."""

from collections import Counter
from collections.abc import Sequence

import streamlit as st

from workbench.api.bid import Bid
from workbench.checks.fact_impact import Use
from workbench.errors import BadInput
from workbench.phrases import counted, quoted, shorten, some_of
from workbench.response.facts.kinds import FactKind
from workbench.response.facts.register import Fact, fact_key
from workbench.response.facts.requests import FactRequest, RequestState
from workbench.response.facts.suggestions import Suggestion
from workbench.web.fact_decisions import confirm_assumption, show_request
from workbench.web.fact_editor import edit_fact, kind_in_words, owners
from workbench.web.finding_list import PAGES
from workbench.web.links import choose_in_url, put_in_url, row_link
from workbench.web.look import day, paged, plain
from workbench.web.visit import attempt, current_visit, fresh_key, page
from workbench.web.working import working

THIS_BID, WHOLE_FIRM = "This bid", "The whole firm"
REGISTER, REQUESTS, SUGGESTIONS = "Register", "Requests", "Suggestions"
GROUPS = {
    "Dates": (FactKind.DATE,),
    "Service": (FactKind.REGION, FactKind.HOURS, FactKind.SERVICE_LEVEL),
    "Team": (FactKind.TEAM_SIZE, FactKind.PERSON),
    "Price": (FactKind.PRICE_BASIS, FactKind.VALIDITY, FactKind.MONEY),
    "Assumptions": (FactKind.ASSUMPTION,),
    "Exclusions": (FactKind.EXCLUSION,),
    "What the client must do": (FactKind.CLIENT_DEPENDENCY,),
    "Other": (FactKind.OTHER,),
}


def owner_box(label: str, key: str) -> str:
    people = owners()
    return st.selectbox(label, people, people.index(visit.signer.name), key=key)


def add_fact() -> None:
    key = f"new fact of {name}"
    with st.form(fresh_key(key), border=False):
        label = st.text_input("New fact", placeholder="Go-live date")
        value = st.text_input("Its value", placeholder="As the response should say it")
        owner = owner_box("Its owner", fresh_key(key) + " owner")
        kind = st.selectbox(
            "Its kind", list(FactKind), None, format_func=kind_in_words, placeholder="Tell from the name"
        )
        scope = st.selectbox("Holds for", [THIS_BID, WHOLE_FIRM] if bid and not frozen else [WHOLE_FIRM])
        submitted = st.form_submit_button("Add", type="primary")
    where = name if scope == THIS_BID else None

    def add() -> None:
        if any((fact.bid, fact.key) == (where, fact_key(label)) for fact in register.current()):
            raise BadInput(f"There is a fact named “{label}” already. Open it in the list.")
        register.set(label, value, bid=where, owner=owner, kind=kind, by=visit.signer, seen="")

    if submitted:
        attempt(add, f"Added {label}.", renewing=key)


def badges(fact: Fact) -> str:
    marks = {
        f":red-badge[{counted(against[fact.key], 'finding')}]": against[fact.key],
        ":orange-badge[Unconfirmed]": fact.unconfirmed,
        ":blue-badge[Change asked for]": any(request.key == fact.key for request in asked),
        ":gray-badge[Whole firm]": fact.bid is None,
    }
    return " ".join(mark for mark, shown in marks.items() if shown)


def owner_of(fact: Fact) -> str:
    return f"The {fact.owner}" if fact.derived else fact.owner or "No owner"


def listing(facts: Sequence[Fact], chosen: Fact) -> None:
    for title, kinds in GROUPS.items():
        if group := [fact for fact in facts if fact.kind in kinds]:
            st.caption(f"**{title}**")
            for fact in group:
                label, value, owner = st.columns([3, 5, 2.4], vertical_alignment="center", gap="xsmall")
                shown = f"**{plain(fact.label)}**" if fact is chosen else f":primary[{plain(fact.label)}]"
                label.button(
                    shown, type="tertiary", key=f"open {fact.key}", on_click=put_in_url, args=("fact", fact.key)
                )
                value.markdown(f"{plain(shorten(fact.value, 110))} {badges(fact)}")
                owner.caption(plain(owner_of(fact)))


def show_uses(fact: Fact, uses: Sequence[Use]) -> None:
    if not (bid and uses):
        st.caption("No answer cites it yet. Every sentence is checked against it all the same.")
        return
    rows = {row.id for row in bid.rows.all()}
    for use in paged(uses, 8, key=f"uses {fact.key}"):
        with st.container(gap=None):
            if use.row in rows:
                row_link(bid, use.row, f"{use.row} · {shorten(use.section, 50)}")
            else:
                st.caption(plain(use.section))
            st.text(" ".join(use.sentences))


def details(fact: Fact) -> None:
    with st.container(gap=None):
        st.subheader(plain(fact.label))
        about = [kind_in_words(fact.kind), owner_of(fact), f"cite it as [fact:{fact.key}]"]
        st.caption(plain(" · ".join([*about, *[f"from {fact.source}"] * bool(fact.source)])))
    if fact.kind.is_statement or fact.derived or (frozen and fact.bid):
        st.text(fact.value)
    if fact.bid and (usual := next((f for f in register.current() if (f.bid, f.key) == (None, fact.key)), None)):
        st.caption(plain(f"In other bids it is {usual.value}."))
    if fact.confirmed_by:
        st.caption(f":green-badge[Confirmed] by {plain(fact.confirmed_by)}")
    if bid and against[fact.key]:
        label = f":red[See {counted(against[fact.key], 'finding')}]"
        st.page_link(page("contradictions"), label=label, query_params={"bid": bid.name, "fact": fact.key})
    uses, history = cited.get(fact.key, ()), register.history(fact.key, bid=fact.bid)
    change, where, past = st.tabs(["Change", f"Cited in {len(uses):,}", f"History {len(history):,}"])
    with change:
        if frozen and fact.bid:
            st.caption("The bid is submitted, so its facts are frozen.")
        else:
            edit_fact(fact, key=f"fact {fact.bid} {fact.key}", whole=True, bid=None if frozen else name)
            if fact.unconfirmed:
                confirm_assumption(fact, key="facts")
    with where:
        show_uses(fact, uses)
    with past:
        for revision in paged(history, 8, key=f"history {fact.key}"):
            with st.container(gap=None):
                st.text(revision.value or "Removed")
                said = [day(revision.set_at), revision.author and f"by {revision.author}", revision.note]
                st.caption(plain(" · ".join(filter(None, [*said, revision.owner and f"owner {revision.owner}"]))))


def show_register(facts: Sequence[Fact]) -> None:
    if not facts:
        st.info("There are no facts yet. Adopt those that the tender sets, under Suggestions, or add your own.")
        return
    order = [kind for kinds in GROUPS.values() for kind in kinds]
    facts = sorted(facts, key=lambda fact: order.index(fact.kind))
    chosen = next((fact for fact in facts if fact.key == st.query_params.get("fact")), facts[0])
    left, right = st.columns([3, 2])
    with left.container(border=True, gap="xxsmall"):
        listing(paged(facts, 50, key="facts"), chosen)
    with right.container(border=True):
        details(chosen)


def show_requests(closed: Sequence[FactRequest]) -> None:
    if not asked:
        st.info("No request is open. To ask for a change, open a fact that someone else owns.")
    for request in paged(asked, 3, key="requests"):
        with st.container(border=True):
            st.markdown(f"**{plain(request.id)} · {plain(shorten(request.summary, 120))}**")
            show_request(request, key="facts")
    if closed:
        with st.expander(f"Earlier requests · **{len(closed):,}**"):
            for request in paged(closed[::-1], 10, key="closed requests"):
                answer = f" by {request.answered_by}. {request.answer}" if request.answered_by else "."
                st.text(f"{request.id}: {request.summary}. {request.state.capitalize()}{answer}")


def show_suggestions(bid: Bid) -> None:
    with working("Reading the tender for facts"):
        offers = register.suggestions(bid=bid.name)
    if not offers:
        st.info("Nothing to suggest. The register has all that was found in the tender and in the answers.")
    for offer in offers:
        with st.container(border=True):
            suggestion(bid, offer)


def suggestion(bid: Bid, offer: Suggestion) -> None:
    words, who, button = st.columns([6, 2, 1], vertical_alignment="bottom")
    with words.container(gap=None):
        st.markdown(f"**{plain(offer.label)}**: {plain(offer.value)}")
        source = f"{some_of(offer.rows)} speak of it. " * bool(offer.rows) + f"From {offer.source}"
        st.caption(plain(source if offer.quote == offer.value else f"{source}: {quoted(offer.quote, 300)}"))
    with who:
        owner = owner_box("Owner", f"owner of {offer.key}")
    if button.button("Adopt", key=f"adopt {offer.key}", type="primary", width="stretch"):
        attempt(
            lambda: register.adopt(offer.key, bid=bid.name, owner=owner, by=visit.signer),
            f"{offer.label} is now a fact.",
        )


visit = current_visit()
register, bid = visit.workspace.facts, visit.bid(page_title="Facts") if visit.workspace.bids() else None
name, frozen = bid.name if bid else None, bool(bid and bid.timetable().submitted_at)
in_force = [fact for fact in register.current(bid=name) if bid or fact.bid is None]
requests = register.requests(bid=name, open_only=False)
asked = [r for r in requests if r.state is RequestState.OPEN and not (frozen and r.bid)]
st.title("Facts")
st.caption("A value held here once can be cited in any answer, and every sentence of the draft is checked against it.")
with working("Checking the latest changes"):
    cited = register.uses(bid=bid.name) if bid and in_force else {}
    found = bid.check().findings if bid and in_force else ()
against = Counter(f.subject for f in found if PAGES.get(f.check) == "contradictions" and not f.waived_by)

with st.container(horizontal=True, vertical_alignment="center", horizontal_alignment="distribute"):
    views = [REGISTER, REQUESTS, *[SUGGESTIONS] * bool(bid and not frozen)]
    view = choose_in_url("view", {view: view for view in views}, st.segmented_control, "", required=True)
    if asked:
        st.caption(f"{counted(len(asked), 'request')} open", width="stretch")
    with st.popover("Add a fact", icon=":material/add:", key=fresh_key(f"new fact of {name}") + " box"):
        add_fact()
if view == REQUESTS:
    show_requests([request for request in requests if request.state is not RequestState.OPEN])
elif view == SUGGESTIONS and bid:
    show_suggestions(bid)
else:
    show_register(in_force)
