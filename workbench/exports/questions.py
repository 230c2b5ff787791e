"""The questions for the buyer, as a Word document to send."""

from workbench.exports.proposal.content import Column, Line, Style, Table
from workbench.exports.word.paper import Paper
from workbench.tender.brief.items import Brief

_COLUMNS = (Column(heading="No.", share=7), Column(heading="Reference", share=28), Column(heading="Question", share=65))


def questions_document(brief: Brief, title: str, firm: str) -> bytes:
    """Only each question and the place in the pack that it is about. Why the team asks stays out."""
    places: dict[str, dict[str, None]] = {question: {} for question in brief.questions}
    for item in brief.items:
        if item.question:
            places[item.question] |= {source.where: None for source in item.sources}
    paper = Paper("Clarification questions", title, firm, "")
    for label, said in (("To", brief.client), ("From", firm)):
        if said:
            paper.add(said, Style.CLAUSE, label)
    paper.add("We would be grateful for your answers to these questions." if places else "We have no questions.")
    lines = [Line(cells=(str(at), "\n".join(where), asked)) for at, (asked, where) in enumerate(places.items(), 1)]
    if lines:
        paper.add_block(Table(columns=_COLUMNS, lines=tuple(lines)))
    return paper.saved()
