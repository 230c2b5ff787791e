"""`bid.documents`: the questions for the buyer, the gate's report, and a section's trip through Word."""

from collections.abc import Collection
from pathlib import Path
from typing import TYPE_CHECKING

from workbench.api.bid_desk import BidDesk
from workbench.api.gate import Gate
from workbench.api.given import one_file
from workbench.api.pack import Pack
from workbench.api.sections import Sections
from workbench.checks.section_states import SectionState
from workbench.decisions.log import Signer
from workbench.documents.files import File
from workbench.errors import BadInput, ChangedMeanwhile, NotFound
from workbench.library.firm import firm_name
from workbench.phrases import counted, shorten
from workbench.response.sections.returns import return_of
from workbench.tender.bids import timetable

if TYPE_CHECKING:
    from workbench.exports.round_trip.incoming import Returned


class Documents:
    def __init__(self, desk: BidDesk) -> None:
        self._desk = desk
        self._sections = Sections(desk)

    def questions(self) -> bytes | None:
        """The questions for the buyer as a Word file, or None if there are none."""
        from workbench.exports.questions import questions_document

        brief = Pack(self._desk).brief()
        return questions_document(brief, self._title(), self._desk.desk.read(firm_name)) if brief.questions else None

    def gate_report(self) -> bytes:
        """What the five checks found in the latest build, as HTML. It is for the team."""
        from workbench.exports.report_page import report_page

        gate, firm, day = Gate(self._desk).report(), self._desk.desk.read(firm_name), self._desk.stored(timetable).as_of
        return report_page("gate_report.html", gate=gate, title=self._title(), firm=firm, day=day)

    def send(self, section: str) -> bytes:
        """A Word file for the section's writer, with its brief and its text."""
        from workbench.exports.round_trip.outgoing import section_file

        text, saves = self._sections.text(section), self._sections.history(section)
        revision = next((save.revision for save in saves if text and save.text == text), 0)
        return section_file(self._sections.brief(section), self._title(), text, revision)

    def read(self, file: str | Path | File, *, section: str | None = None, decline: Collection[int] = ()) -> "Returned":
        """What a writer's file holds, with all its tracked changes but those numbered in `decline`. Nothing is saved.

        The file says which section it is for. Give `section` to have any other refused.
        """
        from workbench.documents.word.revisions import Revised
        from workbench.exports.round_trip.incoming import Standing, returned
        from workbench.exports.round_trip.ticket import digest, parted

        file, sections = one_file(file), self._sections
        revised = Revised(file.name, file.data)
        ticket, _, _ = parted(file.name, revised.text(set(decline)))
        if ticket.bid != digest(self._desk.bid):
            raise BadInput(f"{file.name} went out from another bid, not '{self._desk.bid}'. Take it back there.")
        titles = {planned.key: planned.title for planned in sections.outline()}
        if (key := ticket.section) not in titles:
            raise NotFound(
                f"{file.name} is for the section '{key}', which the outline no longer has. "
                "Download the section that took its place, and paste the text into that file."
            )
        if section and sections.key(section) != key:
            raise BadInput(f"{file.name} is for “{titles[key]}”, not “{titles[sections.key(section)]}”. Take it there.")
        now = Standing(sections.brief(key), sections.get(key).version, sections.text(key), sections.history(key))
        return returned(file.name, revised, decline, now)

    def take(
        self,
        file: str | Path | File,
        *,
        by: Signer | None = None,
        section: str | None = None,
        decline: Collection[int] | None = None,
        seen: str | None = None,
    ) -> SectionState:
        """Save a writer's file as the section's new text, and run the checks. Its comments become open questions.

        Tracked changes need a choice: `decline=()` takes them all. To replace text that has changed since the file
        went out, pass the `version` that `read` gave as `seen`. The replaced text stays in the history.
        """
        back = self.read(file, section=section, decline=decline or ())
        _require_fit(back, chosen=decline is not None, seen=seen)
        before = self._sections.get(back.section).text
        asked = [shorten(one.in_words, 1_900) for one in back.comments]
        questions = list(dict.fromkeys([*(before.origin.questions if before else ()), *asked]))
        typed = return_of(back.text, questions=questions, assumptions=before.origin.assumptions if before else ())
        return self._sections.submit(back.section, typed, by=by, seen=back.version if seen is None else seen)

    def _title(self) -> str:
        return self._desk.stored(timetable).title or self._desk.bid


def _require_fit(back: "Returned", *, chosen: bool, seen: str | None) -> None:
    if not back.text:
        raise BadInput("The file has no text between its two lines, so nothing was saved.")
    if back.changes and not chosen:
        raise BadInput(
            f"The file has {counted(len(back.changes), 'tracked change')}, so nothing was saved. Say which to take."
        )
    if back.broken:
        raise BadInput(
            f"These marks are broken, so nothing was saved: {', '.join(back.broken[:10])}\n"
            "Mend them as [evidence:ID] or [fact:KEY], in the file or in the editor."
        )
    if back.overtaken_by and seen is None:
        raise ChangedMeanwhile(
            f"{back.overtaken_by} changed the section after this file went out, so nothing was saved.\n"
            f"To replace their text, which stays in the history, give --seen '{back.version}'."
        )
