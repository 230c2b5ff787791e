"""The response as a Word document: the buyer's copy, and the team's copy with its citations and open rows."""

import re
from collections.abc import Container, Sequence
from io import BytesIO

import docx
from docx.enum.style import WD_STYLE_TYPE
from docx.shared import Pt, RGBColor
from docx.text.paragraph import Paragraph

from workbench import clock
from workbench.response.draft import Answer, Draft
from workbench.response.standing import Basis, RegisterRow
from workbench.response.voice import is_spoken_to

_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_GREY, _RED = RGBColor(0x55, 0x62, 0x70), RGBColor(0xB3, 0x26, 0x1E)


def buyers_copy(
    title: str, firm: str, mark: str, draft: Draft, rows: Sequence[RegisterRow], unproved: Container[str]
) -> bytes:
    """Only what is accepted and proved. `mark` heads every page of a draft, and is empty once the build is signed."""
    paper, by_id = Paper(title, firm, mark), {row.id: row for row in rows}
    for section in draft.sections:
        answers = [a for a in section.answers if a.written or a.sentences or is_spoken_to(by_id[a.rows[0]])]
        if answers:
            paper.add(section.title, "Heading 1")
        for answer in answers:
            answered = answer.accepted_by and answer.sentences
            if answered and answer.rows[0] not in unproved:
                paper.answer(answer, by_id.get(answer.rows[0]), cited=False)
            else:
                paper.requirement(answer)
                paper.add("Response held back from this draft." if answered else "No response.")
    return paper.saved()


def teams_copy(title: str, firm: str, mark: str, draft: Draft, rows: Sequence[RegisterRow]) -> bytes:
    """Every sentence with what it rests on, and every open row with its owner and next action."""
    paper, by_id = Paper(title, firm, mark), {row.id: row for row in rows}
    for section in draft.sections:
        paper.add(section.title, "Heading 1")
        for answer in section.answers:
            row = by_id.get(answer.rows[0])
            if answer.sentences:
                paper.answer(answer, row, cited=True)
            else:
                paper.requirement(answer)
            if row is None:
                paper.add(f"Accepted by {answer.accepted_by}." if answer.accepted_by else "Not accepted yet.", "Note")
                continue
            todo = f" {row.owner.capitalize() if row.owner.islower() else row.owner}: {row.next_action}"
            if row.next_action:
                paper.add(f"{row.id}, {row.status.label.lower()}. {row.reason}{todo}", "Open row")
            else:
                paper.add(f"{row.id}. {row.reason}", "Note")
    return paper.saved()


class Paper:
    def __init__(self, title: str, firm: str, mark: str) -> None:
        self._document = document = docx.Document()
        document.styles["Normal"].font.name = "Calibri"
        document.styles["Normal"].paragraph_format.space_after = Pt(6)
        for name, colour in (("Requirement", _GREY), ("Note", _GREY), ("Open row", _RED)):
            style = document.styles.add_style(name, WD_STYLE_TYPE.PARAGRAPH)
            style.base_style = document.styles["Normal"]
            style.font.size, style.font.color.rgb = Pt(9.5), colour
        requirement = document.styles["Requirement"].paragraph_format
        requirement.keep_with_next, requirement.space_before, requirement.space_after = True, Pt(10), Pt(2)
        self._style_ids = {style.name: style.style_id for style in document.styles}
        # Inserting before a last paragraph takes constant time, where appending searches the whole body.
        self._end = document.add_paragraph()
        self._lead_in = ""  # of the list that the last paragraph belongs to

        about = document.core_properties
        about.title, about.author, about.comments = _legal(title)[:255], _legal(firm)[:255], ""
        about.created = about.modified = clock.now()
        header = document.sections[0].header.paragraphs[0].add_run(_legal(mark))
        header.bold, header.font.color.rgb = True, _RED
        self.add(title, "Title")
        self.add(f"Response from {firm}" if firm else "Response", "Subtitle")

    def add(self, text: str, style: str | None = None) -> Paragraph:
        paragraph, self._lead_in = self._end.insert_paragraph_before(_legal(text)), ""
        if style:
            paragraph._p.style = self._style_ids[style]  # setting it by name searches every style each time
        return paragraph

    def requirement(self, answer: Answer) -> None:
        if answer.rows != (answer.wording,):  # a text that answers no row has only its heading
            self.add(f"{answer.ref}  {answer.wording}".strip(), "Requirement")

    def answer(self, answer: Answer, row: RegisterRow | None, *, cited: bool) -> None:
        if row and row.basis is Basis.COMMITMENT:
            self._commitment(answer, listed=row.lead_in.endswith(":"))
            return
        self.requirement(answer)
        paragraph = self.add("")
        for position, sentence in enumerate(answer.sentences):
            if position and sentence.starts_paragraph:
                paragraph = self.add("")
            paragraph.add_run(_legal(f"{sentence.text} "))
            sources = [*(record.evidence_id for record in sentence.evidence), *(key for key, _ in sentence.facts)]
            if cited and sources:
                paragraph.add_run(_legal(f"[{', '.join(sources)}] ")).font.color.rgb = _GREY

    def _commitment(self, answer: Answer, *, listed: bool) -> None:
        """It repeats the buyer's words, so it needs only its clause number. A list says its lead-in once."""
        text, clause = answer.sentences[0].text, f" ({answer.ref})" if answer.ref else ""
        lead_in, _, item = text.rpartition(": ")
        if listed and lead_in:
            if lead_in != self._lead_in:
                self.add(f"{lead_in}:").paragraph_format.keep_with_next = True
            paragraph, self._lead_in = self.add(item.removesuffix("."), "List Bullet"), lead_in
        else:
            paragraph = self.add(text)
        paragraph.add_run(_legal(clause)).font.color.rgb = _GREY

    def saved(self) -> bytes:
        file = BytesIO()
        self._document.save(file)
        return file.getvalue()


def _legal(text: str) -> str:
    return _NOT_IN_XML.sub(" ", text)
