"""The exceptions to the contract, as a document for the buyer, and the risk register, as a sheet for the team."""

from collections.abc import Iterator
from io import BytesIO

from workbench.commercial.contract.register import RiskRegister
from workbench.exports.proposal.content import Style
from workbench.exports.sheets import add_table, new_workbook
from workbench.exports.word.paper import Paper

_COLUMNS = {
    "Risk": 10, "Topic": 16, "Term": 32, "Whose": 11, "Stands": 14, "Playbook": 28, "Owner": 14, "State": 16,
    "Decided by": 16, "Reason": 28, "Exception or question": 44, "Conflict": 30, "Source": 30, "The buyer's words": 80,
}  # fmt: skip


def exceptions_document(title: str, firm: str, mark: str, register: RiskRegister, smallest_type: float = 0) -> bytes:
    """It has the buyer's words and the signed wording. The playbook and people's reasons stay out."""
    paper = Paper("Exceptions to the contract terms", title, firm, mark, smallest_type)
    paper.add("Our offer is subject to the exceptions below." if register.exceptions else "No exception is taken.")
    for number, risk in enumerate(register.exceptions, 1):
        assert risk.ruling
        paper.add(f"{number}. {risk.topic.label}", Style.SUBHEADING)
        for clause in risk.clauses:
            paper.add(f"{clause.where}: “{clause.text}”", Style.QUESTION)
        if not risk.clauses:
            paper.add("The contract terms set no limit on our liability.", Style.QUESTION)
        paper.add(f"We propose: {risk.ruling.wording}")
    return paper.saved()


def register_workbook(register: RiskRegister) -> bytes:
    file = BytesIO()
    with new_workbook(file) as book:
        add_table(book, "Risk register", _COLUMNS, _rows(register), "Not for the buyer")
    return file.getvalue()


def _rows(register: RiskRegister) -> Iterator[tuple[str, ...]]:
    for risk in register.risks:
        ruling = risk.ruling
        proposed = risk.exception or risk.question if risk.waits else ""
        yield (
            risk.id, risk.topic.label, risk.title, risk.party.capitalize(), risk.stance.label,
            "\n".join(map(str, risk.positions)), risk.owner_role.label, risk.state,
            ruling.person if ruling else "", ruling.note if ruling else "", ruling.wording if ruling else proposed,
            "\n".join(map(str, risk.conflicts)), "\n".join(dict.fromkeys(clause.where for clause in risk.clauses)),
            "\n".join(clause.text for clause in risk.clauses),
        )  # fmt: skip
