"""The page size and page breaks that a tender asks of a response."""

import re
from collections.abc import Sequence

from workbench.exports.proposal.content import PageRules, PageSize
from workbench.tender.brief.items import Brief, Topic
from workbench.tender.register import PackRow
from workbench.tender.rows import Kind

_SIZES = {
    PageSize.A4: re.compile(r"(?i)\bA4[ -](?:size|paper|page|side|sheet|format|portrait)|\b(?:of|on|be|size:?) A4\b"),
    PageSize.LETTER: re.compile(r"(?i)\b8(?:\.5| ?½| 1/2)\D{1,12}11\b|\bletter[ -]siz|\bUS letter\b"),
}
_APART = re.compile(r"(?i)\b(?:each|every)\b[^.;]{0,80}\b(?:new|separate|fresh) (?:page|sheet of)")


def page_rules(brief: Brief, rows: Sequence[PackRow], smallest_type: float) -> PageRules:
    """From the brief's words on submitting and on limits, and the rules of the competition."""
    items = [*brief.about(Topic.SUBMISSION), *brief.about(Topic.LIMIT)]
    said = [source.quote for item in items for source in item.sources]
    said += [row.wording for row in rows if row.kind is Kind.SUBMISSION_RULE]
    size = next((size for text in said for size, pattern in _SIZES.items() if pattern.search(text)), None)
    return PageRules(size=size, smallest_type=smallest_type, answers_apart=any(map(_APART.search, said)))
