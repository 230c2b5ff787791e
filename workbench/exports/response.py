"""The team's copy of the response, with its citations and open rows."""

from collections.abc import Sequence

from workbench.exports.proposal.content import Style
from workbench.exports.proposal.layout import GREY
from workbench.exports.word import markup
from workbench.exports.word.paper import Paper
from workbench.response.builds.draft import Answer, Draft, Sentence
from workbench.response.builds.handed_in import as_paragraphs
from workbench.response.rows.standing import RegisterRow


def teams_copy(title: str, firm: str, mark: str, draft: Draft, rows: Sequence[RegisterRow]) -> bytes:
    """Every sentence with what it rests on, and every open row with its owner and next action."""
    paper, by_id = Paper("Cited draft", title, firm, mark), {row.id: row for row in rows}
    for section in draft.sections:
        paper.add(section.title, Style.HEADING)
        for answer in section.answers:
            if answer.rows != (answer.wording,):  # a text that answers no row has only its heading
                paper.add(f"{answer.ref}  {answer.wording}".strip(), Style.QUESTION)
            for paragraph in as_paragraphs(answer.sentences):
                paper.add_runs("".join(map(_cited, paragraph)))
            paper.add(*_standing(answer, by_id.get(answer.rows[0])))
    return paper.saved()


def _cited(sentence: Sentence) -> str:
    sources = [*(record.evidence_id for record in sentence.evidence), *(key for key, _ in sentence.facts)]
    return markup.run(f"{sentence.text} ") + markup.run(
        f"[{', '.join(sources)}] " * bool(sources), markup.coloured(GREY)
    )


def _standing(answer: Answer, row: RegisterRow | None) -> tuple[str, Style]:
    if row is None:
        return f"Accepted by {answer.accepted_by}." if answer.accepted_by else "Not accepted yet.", Style.NOTE
    if not row.next_action:
        return f"{row.id}. {row.reason}", Style.NOTE
    owner = row.owner.capitalize() if row.owner.islower() else row.owner
    return f"{row.id}, {row.status.label.lower()}. {row.reason} {owner}: {row.next_action}", Style.OPEN_ROW
