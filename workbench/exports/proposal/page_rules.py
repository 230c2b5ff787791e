"""The page size, smallest type and page breaks that a tender asks of a response."""

import re
from collections.abc import Sequence

from workbench.exports.proposal.content import PageRules, PageSize
from workbench.tender.brief.items import Brief, Topic
from workbench.tender.register import PackRow
from workbench.tender.rows import Kind

TYPE_SIZES = (8, 14)  # outside these, a number of points is a score or a heading's size
_SIZES = {
    PageSize.A4: re.compile(r"(?i)\bA4[ -](?:size|paper|page|side|sheet|format|portrait)|\b(?:of|on|be|size:?) A4\b"),
    PageSize.LETTER: re.compile(r"(?i)\b8(?:\.5| ?½| 1/2)\D{1,12}11\b|\bletter[ -]siz|\bUS letter\b"),
}
_APART = re.compile(r"(?i)\b(?:each|every)\b[^.;]{0,80}\b(?:new|separate|fresh) (?:page|sheet of)")
_OF_TYPE = re.compile(r"(?i)\b(?:fonts?|type(?:face)?|text|arial|calibri|times|verdana)\b")
_POINTS = re.compile(
    r"(?i)(?<![\d.])(\d\d?(?:\.5)?)\)?[ -]?(?:pt|point)(?!s)"
    r"|\b(?:(?:font|type|text)[ -]size|arial|calibri|roman|verdana|font|size)\b[a-z :,(]{1,30}?(\d\d?(?:\.5)?)\b"
    r"(?! ?(?:pages?|sides?|words?|MB|x)\b|\.\d)"
)


def page_rules(brief: Brief, rows: Sequence[PackRow]) -> PageRules:
    """From the brief's words on submitting and on limits, and the rules of the competition. The strictest holds."""
    items = [*brief.about(Topic.SUBMISSION), *brief.about(Topic.LIMIT)]
    said = [source.quote for item in items for source in item.sources]
    said += [row.wording for row in rows if row.kind is Kind.SUBMISSION_RULE]
    size = next((size for text in said for size, pattern in _SIZES.items() if pattern.search(text)), None)
    stated = [float(a or b) for text in said if _OF_TYPE.search(text) for a, b in _POINTS.findall(text)]
    least, most = TYPE_SIZES
    smallest = max((one for one in stated if least <= one <= most), default=0)
    return PageRules(size=size, smallest_type=smallest, answers_apart=any(map(_APART.search, said)))
