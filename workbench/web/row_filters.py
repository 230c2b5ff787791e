"""Searching and filtering a bid's rows. The choices live in the URL, so a view can be bookmarked or sent."""

from collections.abc import Callable, Collection, Mapping, Sequence
from typing import NamedTuple

import streamlit as st

from workbench.phrases import in_words
from workbench.response.rows.heat import Worth
from workbench.response.rows.standing import RegisterRow, Status
from workbench.response.sections.questions import NO_SECTION
from workbench.tender.rows import Kind, Strength
from workbench.web.links import put_in_url
from workbench.web.look import fill, plain

SEARCH = "q"
CRITERION = "criterion"  # a facet that comes from the outline, and not from the row


class Facet(NamedTuple):
    label: str
    of: Callable[[RegisterRow], str]
    always: Sequence[str] = ()  # offered even when no row has them, in this order


# A knock-out is a strength of its own here, as it is in the readiness score.
STRENGTHS = [in_words(name) for name in (Kind.KNOCKOUT, Strength.MANDATORY, Strength.SCORED, Strength.DESIRABLE)]
FACETS = {
    "status": Facet("Status", lambda row: row.status.label, [status.label for status in Status]),
    "section": Facet("Section", lambda row: row.section or NO_SECTION),
    "owner": Facet("Owner", lambda row: row.assignee or in_words(row.owner)),
    "kind": Facet("Kind", lambda row: in_words(row.kind)),
    "strength": Facet(
        "Strength", lambda row: in_words(row.kind if row.kind is Kind.KNOCKOUT else row.strength), STRENGTHS
    ),
    "topic": Facet("Topic", lambda row: in_words(row.topic)),
    "next": Facet("Next action", lambda row: row.next_action or "None"),
}
_IN_VIEW = ("status", "section", "owner")


class Filters(NamedTuple):
    search: str
    chosen: Mapping[str, Sequence[str]]  # by facet; only those in use
    facets: Mapping[str, Facet]

    def apply(self, rows: Sequence[RegisterRow], *, but: Collection[str] = ()) -> Sequence[RegisterRow]:
        for name, values in self.chosen.items():
            if name not in but:
                rows = [row for row in rows if self.facets[name].of(row) in values]
        words = self.search.casefold().split()
        return [row for row in rows if _mentions(row, words)] if words else rows

    def allows(self, facet: str, value: str | None) -> bool:
        return facet not in self.chosen or value in self.chosen[facet]

    @property
    def said(self) -> str:
        """As Markdown."""
        parts = [f"“{self.search}”"] if self.search else []
        return plain(" · ".join([*parts, *(" or ".join(values) for values in self.chosen.values())]))


def choose_filters(rows: Sequence[RegisterRow], worth: Mapping[str, Worth], on_change: Callable[[], None]) -> Filters:
    facets = FACETS | {CRITERION: Facet("Criterion", lambda row: worth.get(row.id, Worth()).criterion)}

    # The widgets follow the URL. Bound ones would add their old choices to those of a link from another page.
    def changed(name: str) -> None:
        put_in_url(name, st.session_state[f"filter {name}"])
        on_change()

    search, *columns, more = st.columns([3, 2, 2, 2, 1.3], gap="xsmall")
    fill(f"filter {SEARCH}", st.query_params.get(SEARCH, ""))
    typed = search.text_input(
        "Search",
        placeholder="Search words, clauses and records",
        icon=":material/search:",
        label_visibility="collapsed",
        key=f"filter {SEARCH}",
        on_change=changed,
        args=(SEARCH,),
    )
    places, menu = dict(zip(_IN_VIEW, columns, strict=True)), more.popover("More", width="stretch")
    chosen = {name: list(dict.fromkeys(filter(None, st.query_params.get_all(name)))) for name in facets}
    for name, facet in facets.items():
        fill(f"filter {name}", chosen[name])
        places.get(name, menu).multiselect(
            facet.label,
            # A choice stays on offer after its last row is dealt with, or the list would jump to every row.
            list(dict.fromkeys([*facet.always, *map(facet.of, rows), *chosen[name]])),
            placeholder=facet.label if name in places else "Any",
            label_visibility="collapsed" if name in places else "visible",
            select_all=False,
            key=f"filter {name}",
            on_change=changed,
            args=(name,),
        )
    return Filters(typed.strip(), {name: values for name, values in chosen.items() if values}, facets)


def clear_filters() -> None:
    for name in (SEARCH, CRITERION, *FACETS):
        put_in_url(name, None)


def _mentions(row: RegisterRow, words: Sequence[str]) -> bool:
    cited = (f"{link.evidence_id} {link.title}" for link in row.citations)
    text = " ".join([row.id, row.ref, row.section, row.wording, row.answer or "", *cited]).casefold()
    return all(word in text for word in words)
