"""Put a need into words: a request to its owner, or the skeleton of a record for a person to complete."""

import json

from workbench.library.missing import Need, OpenRow, Remedy
from workbench.phrases import long_date

_ASKS = {
    Remedy.RENEW: "The one that we hold does not last until the closing date. Please send its renewal.",
    Remedy.REQUEST: "Please send the current document. It must name our firm, and show who issued it and its dates.",
    Remedy.RECORD: "Please send a document that covers this, or say what we do today and where that can be checked.",
}


def request_text(need: Need) -> str:
    when = [f"The first bid that needs it closes on {long_date(need.needed_by)}."] if need.needed_by else []
    paragraphs = [
        f"To: {need.owner}\nSubject: Evidence needed: {need.title}",
        " ".join([_ASKS[need.remedy], *when]),
        "If we do not have it or do not do it, please say so: we will not claim it.",
        "What the buyer asks:",
        *(f"- {_asked(row)}" + f"\n  Our nearest evidence: {row.reason}" * row.partial for row in _once(need)),
    ]
    return "\n\n".join(paragraphs) + "\n"


def skeleton(need: Need) -> str:
    """The buyer's words stand only in comments and the claim is empty, so it cannot be imported as it is."""
    lines = [
        "---",
        "# Write the claim: in one sentence, what is true of the firm today. Put any detail below the last line.",
        "# The buyer asks:",
        *(f"#   {_asked(row)}" for row in _once(need)),
        f"title: {json.dumps(need.title, ensure_ascii=False)}",
        "claim:",
        f"categories: [{need.category}]",
        "owner:",
        "source:",
        "expiry:",
        "---",
    ]
    return "\n".join(lines) + "\n"


def _once(need: Need) -> list[OpenRow]:
    first: dict[str, OpenRow] = {}
    return [row for row in need.rows if first.setdefault(row.version, row) is row]


def _asked(row: OpenRow) -> str:
    name = " ".join(filter(None, [row.bid, row.ref or row.id, "(knock-out)" if row.knockout else ""]))
    return " ".join(f"{name}: {row.wording}".split())
