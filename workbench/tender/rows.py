"""A row of the register: one thing to do or prove, in the buyer's own words."""

import re
import unicodedata
from enum import StrEnum

from workbench.documents.blocks import Place
from workbench.values import Frozen, content_hash


class Kind(StrEnum):
    KNOCKOUT = "knockout"
    QUESTION = "question"
    WORKBOOK_ROW = "workbook_row"
    DUTY = "duty"
    CONTRACT_TERM = "contract_term"
    DECLARATION = "declaration"
    SUBMISSION_RULE = "submission_rule"


class Strength(StrEnum):
    MANDATORY = "mandatory"
    DESIRABLE = "desirable"
    SCORED = "scored"


class Row(Frozen):
    text: str
    lead_in: str = ""  # the words that introduce a list item or table row
    ref: str = ""  # the buyer's clause number or requirement id
    section: str = ""  # the buyer's heading, with its number, under which the row is answered
    kind: Kind
    strength: Strength
    topic: str = "general"
    needs_proof: bool  # answered by evidence of what the firm has or has done, not by a promise or a tick
    withdrawn: bool = False  # the buyer's own file marks it as removed
    place: Place

    @property
    def wording(self) -> str:
        return f"{self.lead_in} {self.text}".strip()

    @property
    def version(self) -> str:
        """Names the wording. Repeats share it, and renumbering or re-typesetting leaves it alone."""
        return content_hash(plain_wording(self.lead_in), plain_wording(self.text))


def plain_wording(text: str) -> str:
    """Words, numbers and the signs that change their meaning; not case, spacing or other punctuation."""
    return " ".join(re.findall(r"\d+(?:[.,]\d+)*|\w+|[<>≤≥%$£€₹+]", unicodedata.normalize("NFKC", text).casefold()))
