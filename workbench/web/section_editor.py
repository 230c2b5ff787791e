"""The box in which a section is written, without losing typed words or overwriting someone else's unawares."""

from pathlib import Path

import streamlit as st

from workbench.api.bid import Bid
from workbench.checks.section_states import SectionState
from workbench.phrases import counted, shorten
from workbench.response.builds.draft import SectionKind
from workbench.response.builds.handed_in import CHARACTERS_A_LINE, LINES_A_PAGE, PAGE_ESTIMATE
from workbench.response.sections.briefs import SectionBrief
from workbench.response.sections.returns import return_of
from workbench.web.look import fill, plain
from workbench.web.redlines import show_redline
from workbench.web.unsaved import Unsaved, my_unsaved
from workbench.web.visit import as_shown, attempt, current_visit

_SCRIPT = Path(__file__).with_name("live_count.js")


class SectionEditor:
    def __init__(self, bid: Bid, state: SectionState, brief: SectionBrief) -> None:
        self._bid, self._state, self._brief = bid, state, brief
        self._mine, self._name = my_unsaved(), (bid.name, state.key)
        self._box = f"text of {bid.name} {state.key}"
        self._saved = bid.sections.text(state.key)
        held = self._mine.get(self._name)
        self.unsaved = held is not None and held.text.strip() != self._saved
        self._text, self._started_from = held if held and self.unsaved else Unsaved(self._saved, state.version)

    def insert(self, words: str) -> None:
        """Where the cursor was, or else at the end."""
        text, count = st.session_state.get(self._box, self._text), st.session_state.get(f"count {self._box}")
        cursor = count.get("cursor") if count else None
        at = cursor if isinstance(cursor, int) else len(text)
        before, after = text[:at], text[at:]
        space = " " if before[-1:].strip() else ""
        self._hold(f"{before}{space}{words}{' ' if after[:1].isalnum() else ''}{after}")

    def add_paragraphs(self, text: str) -> None:
        self._hold(f"{st.session_state.get(self._box, self._text).rstrip()}\n\n{text}".strip())

    def replace(self, text: str) -> None:
        self._hold(text)

    def draw(self) -> None:
        fill(self._box, self._text)
        on_screen, overtaken = as_shown(self._box, self._state.version), self._started_from != self._state.version
        with st.container(key="section-text"):
            st.text_area(
                "Text",
                key=self._box,
                height=380,
                placeholder="One paragraph a line. Put a citation after each claim, and a fact where its value goes.",
                label_visibility="collapsed",
                on_change=lambda: self._hold(st.session_state[self._box]),
            )
        if overtaken:
            who = self._state.text.author if self._state.text and self._state.text.author else "Someone"
            st.warning(
                plain(f"{who} changed this section while you were writing. Yours would change theirs like this:")
            )
            show_redline(self._saved, self._text)
        with st.container(horizontal=True, vertical_alignment="center"):
            # Each label has its own key, so a click on Save cannot count as a click on Replace.
            label = "Replace theirs with mine" if overtaken else "Save and check"
            saving = st.button(label, key=f"{label} {self._box}", type="primary")
            self._offer_a_start()
            if self.unsaved:
                st.button("Discard mine", type="tertiary", on_click=self._forget)
                st.badge("Not saved yet", color="orange")
            self._live_count()
        if any(length.estimated for length in self._state.counts):
            st.caption(PAGE_ESTIMATE)
        rows = self._choose_rows()
        if saving:
            attempt(lambda: self._save(rows, on_screen if overtaken else self._started_from), "The text is saved.")

    def _offer_a_start(self) -> None:
        if self._text.strip() or self._state.kind in (SectionKind.SUMMARY, SectionKind.PRICE):
            return
        start = self._bid.sections.suggest(self._state.key)
        if start.draft:
            hint = "What approved evidence, commitments and earlier answers say, and a gap for each point that is left."
            st.button("Take the starting draft", on_click=self._take, args=(start.draft, start.rows), help=hint)

    def _take(self, draft: str, rows: tuple[str, ...] | None) -> None:
        self.add_paragraphs(draft)
        if rows is not None:
            st.session_state[self._rows_key] = list(rows)

    def _choose_rows(self) -> list[str]:
        asked = {row.id: f"{row.id} {shorten(row.text, 60)}" for row in self._brief.requirements}
        if not asked:
            return []
        st.session_state.setdefault(self._rows_key, self._bid.sections.covers(self._state.key))
        with st.expander(
            f"It answers {len(st.session_state[self._rows_key])} of the section's {counted(len(asked), 'row')}",
            type="compact",
        ):
            st.caption("Each row's owner accepts the text for it. The other rows keep their own answers.")
            return st.multiselect(
                "Rows", list(asked), format_func=asked.__getitem__, key=self._rows_key, label_visibility="collapsed"
            )

    @property
    def _rows_key(self) -> str:
        return f"rows of {self._box} {self._state.text.revision if self._state.text else 0}"

    def _live_count(self) -> None:
        counter = st.components.v2.component(
            "live_count",
            html='<span style="display: block; text-align: right; font-size: .9rem"></span>',
            js=_SCRIPT.read_text(encoding="utf-8"),
        )
        data = {
            "limits": [limit.model_dump(mode="json") for limit in self._state.limits],
            "facts": {fact.key: fact.value for fact in self._brief.facts},
            "line": CHARACTERS_A_LINE,
            "page": LINES_A_PAGE,
        }
        counter(key=f"count {self._box}", data=data, on_cursor_change=lambda: None)

    def _save(self, rows: list[str], seen: str) -> None:
        # What the last writer declared stays on the record until someone deals with it.
        declared = self._state.text.origin.assumptions if self._state.text else ()
        returned = return_of(self._text, rows=rows, assumptions=declared)
        self._bid.sections.submit(self._state.key, returned, by=current_visit().signer, seen=seen)
        self._forget()

    def _hold(self, text: str) -> None:
        self._mine[self._name] = Unsaved(text, self._started_from)
        st.session_state[self._box] = text

    def _forget(self) -> None:
        self._mine.pop(self._name, None)
