"""How to submit."""

from collections.abc import Iterator, Sequence

from workbench.documents.blocks import BlockKind
from workbench.phrases import shorten
from workbench.tender.brief.items import MARKED_ALONE, BriefItem, Topic
from workbench.tender.brief.labels import event_cues
from workbench.tender.brief.passages import Passage

# Each line of "How to submit": its label, the cues that a passage must have, and how many passages to show.
_ASPECTS = (
    ("Not accepted", {"channel", "refused", "bid"}, 1),
    ("Send", {"channel", "sends", "bid"}, 2),
    ("Address", {"address"}, 1),
    ("Keep apart", {"apart", "pricing"}, 1),
    ("Copies", {"copies", "obliges"}, 2),
    ("Marking", {"marking"}, 1),
    ("Signing", {"signing", "bid"}, 2),
    ("Format", {"layout", "obliges"}, 2),
    ("Late bids", {"late"}, 1),
)


def submission_items(passages: Sequence[Passage]) -> Iterator[BriefItem]:
    eligible = [p for p in passages if p.cues and not p.cues & {"contractor", "asking"} and len(p.words) < 70]
    shown: set[tuple[str, ...]] = set()
    items = []
    for label, cues, most in _ASPECTS:
        found = [p for p in eligible if cues <= p.cues and _about_submitting(p) and tuple(p.words) not in shown]
        best = sorted(found, key=_directness, reverse=True)
        for passage in list({tuple(passage.words): passage for passage in best}.values())[:most]:
            shown.add(tuple(passage.words))
            items.append(
                BriefItem(topic=Topic.SUBMISSION, label=label, value=_completed(passage), sources=(passage.source(),))
            )
    yield from sorted(items, key=lambda item: item.label not in ("Send", "Address"))


def marked_alone_items(passages: Sequence[Passage]) -> Iterator[BriefItem]:
    """The rule that evaluators read each answer by itself, so that pointing at another one earns nothing."""
    for passage in passages:
        cues = passage.cues
        if {"cross_reference", "ignored"} <= cues or {"alone", "answers"} <= cues:
            value = shorten(passage.text)
            yield BriefItem(topic=Topic.SUBMISSION, label=MARKED_ALONE, value=value, sources=(passage.source(),))
            return


def _about_submitting(passage: Passage) -> bool:
    if passage.block.kind is BlockKind.HEADING or passage.under("asking"):
        return False
    if "after_award" in event_cues(passage.text) or ("signing" in passage.cues and "contract" in passage.words):
        return False
    return bool(passage.cues & {"bid", "address"}) or passage.under("submitting")


def _directness(passage: Passage) -> int:
    opens_with_bid = any(
        word.startswith(("proposal", "bid", "tender", "quot", "offer", "submi")) for word in passage.words[:5]
    )
    return 2 * passage.under("submitting") + ("obliges" in passage.cues) + opens_with_bid


def _completed(passage: Passage) -> str:
    """A label, or a sentence that ends in a colon, with the lines that it introduces."""
    lines = [passage.text]
    following = passage.following
    introduces = passage.text.endswith(":") or (passage.row and len(passage.words) < 6)
    while introduces and following and following.row is passage.row and len(lines) < 6 and len(following.words) < 14:
        lines.append(following.text)
        following = following.following
    return shorten(f"{lines[0].rstrip(':')}: {', '.join(lines[1:])}" if lines[1:] else lines[0], 300)
