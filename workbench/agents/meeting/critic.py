"""The rule critic: it marks sections as the buyer would, objects, and answers the owners' defences."""

from collections.abc import Iterator, Sequence
from decimal import Decimal

from workbench.agents.meeting.board import Entry, EstimateBody, PriceBody, RiskBody, SectionBody
from workbench.agents.meeting.exhibits import has_cue
from workbench.agents.meeting.messages import (
    BEST_MARK,
    Ground,
    Hearing,
    Move,
    Objection,
    Reading,
    Rebuttal,
    Review,
    Score,
)
from workbench.agents.meeting.order import MOST_CITED, spelled
from workbench.checks.compliance import parts_passed_over, shares_nothing
from workbench.language.sentences import sentences
from workbench.library.terms import terms
from workbench.phrases import quoted, shorten
from workbench.response.builds.handed_in import count
from workbench.response.drafter.relevance import Subject
from workbench.response.sections.marks import marked_sentences
from workbench.tender.brief.items import Unit

HEAVY = 10  # percent of the marks
SUSPICIOUS = 50  # percent of the buyer's figure
THIN = 0.4  # of a limit
FEW_WORDS = 150  # where there is no limit
LONGEST_QUOTE = 600


def review(reading: Reading) -> Review:
    made = {entry.key: list(objections_to(entry)) for entry in reading.entries}
    scores = (_score(e, made[e.key]) for e in reading.entries if isinstance(e.body, SectionBody) and e.body.criterion)
    return Review(scores=tuple(scores), objections=tuple(one for found in made.values() for one in found))


def objections_to(entry: Entry) -> Iterator[Objection]:
    body = entry.body
    if isinstance(body, RiskBody) and body.undecided:
        claim = "The contract leaves our liability unlimited." if body.unlimited else entry.text("stance")
        resolution = "Take an exception, or have its owner accept it with a reason."
        yield _objection(entry, Ground.CLAUSE, f"{claim} Nobody has decided it.", resolution, "stance", "clause-")
    if isinstance(body, PriceBody):
        yield from _to_price(entry, body)
    if isinstance(body, EstimateBody) and body.disagree:
        resolution = "Reconcile them to a figure that the evidence bears out."
        yield _objection(entry, Ground.ESTIMATES, shorten(entry.text("gap"), LONGEST_QUOTE), resolution, "gap")
    for flag in entry.flags:
        name = f"gate-{flag.check}"
        yield _objection(entry, Ground.FINDING, shorten(entry.text(name), LONGEST_QUOTE), flag.next_action, name)
    if isinstance(body, SectionBody):
        yield from _to_text(entry, body, entry.text("text"), cited=body.cited)


def passed_over(body: SectionBody, text: str) -> list[str]:
    """The parts of the question, and the points that it lists, that the text has no word for."""
    parts = [part for ask in body.asks for part in parts_passed_over(ask, text)]
    return list(dict.fromkeys([*parts, *(ask for ask in body.asks[1:] if shares_nothing(ask, text))]))


def named_parts(body: SectionBody, text: str) -> str:
    """The same in words. A part of a word or two comes with the buyer's sentence."""
    asked = [ask[start:end] for ask in body.asks for start, end in sentences(ask)]

    def named(part: str) -> str:
        whole = next((one for one in asked if part in one), "") if len(part.split()) < 4 else ""
        return quoted(part, 200) + (f", in {quoted(whole.rstrip('.'), 200)}" if whole else "")

    return "; ".join(map(named, passed_over(body, text)))


def missing_theme(entry: Entry, body: SectionBody, text: str) -> str:
    """The theme nearest to the question, if the text has none. A theme on another subject is not asked for."""
    said = set(terms(text))
    if any(2 * len(said & set(terms(theme))) >= len(set(terms(theme))) for theme in body.themes):
        return ""
    subject = Subject(entry.title, *body.asks)
    return max((t for t in body.themes if body.summary or subject.is_met_by(t)), key=subject.nearness, default="")


def wants_proof(body: SectionBody) -> bool:
    return has_cue("wants_proof", " ".join(body.asks))


def is_thin(body: SectionBody, text: str) -> bool:
    lengths = [count(text, limit) for limit in body.limits if limit.unit is not Unit.MEGABYTES]
    short = all(one.used < THIN * one.limit.most for one in lengths) if lengths else len(text.split()) < FEW_WORDS
    return short and body.weight >= HEAVY


def _objection(entry: Entry, ground: Ground, claim: str, resolution: str, *names: str) -> Objection:
    return Objection(target=entry.key, ground=ground, claim=claim, cites=entry.refs(*names), resolution=resolution)


def _to_price(entry: Entry, body: PriceBody) -> Iterator[Objection]:
    if body.share is None:
        return
    if body.aim:
        over = "The buyer may reject it." if body.binding else "The buyer may not be able to afford it."
        near = "Rivals know that figure, and have room to undercut us."
        claim = f"{entry.text('share')} {over if body.share > 100 else near}"
        yield _objection(entry, Ground.PRICE, claim, f"Bring it down to {entry.text('aim')}.", "share", "over", "aim")
    elif body.share < SUSPICIOUS:
        claim = f"{entry.text('share')} Either work is missing, or the buyer may query it as abnormally low."
        yield _objection(entry, Ground.PRICE, claim, "Check the scope against the specification.", "share", "within")


def _to_text(entry: Entry, body: SectionBody, text: str, *, cited: bool) -> Iterator[Objection]:
    if not text:
        if body.scored_answer or body.criterion:
            claim = "Nothing is written, so the evaluators have nothing to mark."
            yield _objection(entry, Ground.UNWRITTEN, claim, "Write the answer.", "length", "marks", "asks")
        return
    if parts := named_parts(body, text):
        claim = shorten(f"The answer says nothing to {parts}.", LONGEST_QUOTE)
        yield _objection(entry, Ground.PART, claim, "Answer each part, in the buyer's own terms.", "asks", "text")
    if body.scored_answer and is_thin(body, text):
        marks = shorten(entry.text("marks"), LONGEST_QUOTE)
        claim = f"It is thin for so heavy a criterion ({marks}). {entry.text('length')}"
        yield _objection(entry, Ground.THIN, claim, "Use the room to say how, and with what result.", "marks", "length")
    if body.scored_answer and not cited and (body.criterion or wants_proof(body)):
        claim = "It cites no evidence, so the evaluators have only our word."
        yield _objection(
            entry, Ground.NO_EVIDENCE, claim, "Cite an approved record that shows we can do it.", "text", "asks"
        )
    if theme := missing_theme(entry, body, text):
        resolution, name = f"Work in: {quoted(theme, LONGEST_QUOTE)}", f"theme-{body.themes.index(theme) + 1}"
        yield _objection(entry, Ground.THEME, "None of the win themes is in it.", resolution, name, "text")


def _score(entry: Entry, objections: Sequence[Objection]) -> Score:
    grounds = list(dict.fromkeys(one.ground for one in objections))
    lost = sum(2 if ground in (Ground.FINDING, Ground.PART) else 1 for ground in grounds)
    mark = 0 if Ground.UNWRITTEN in grounds else max(1, BEST_MARK - lost)
    reason = ". ".join(ground.label for ground in grounds) or "The rules find no fault"
    return Score(target=entry.key, mark=mark, reason=f"{reason}.")


def rebut(hearing: Hearing) -> Rebuttal:
    if because := _satisfied(hearing):
        return Rebuttal(move=Move.ACCEPT, text=because)
    used = {ref for said in hearing.said if said.speaker == "critic" for ref in said.cites}
    for text, refs in _further_points(hearing):
        if refs and not used.issuperset(refs):
            return Rebuttal(move=Move.PRESS, text=shorten(text, LONGEST_QUOTE), cites=refs[:MOST_CITED])
    return Rebuttal(
        move=Move.PRESS, text="That does not meet the objection, which stands.", cites=hearing.objection.cites
    )


def _satisfied(hearing: Hearing) -> str:
    """Why the critic accepts the owner's last turn. Empty if it does not."""
    body, ground = hearing.entry.body, hearing.objection.ground
    proposal = next((said.proposal for said in reversed(hearing.said) if said.proposal), "")
    match body:
        case EstimateBody() if proposal and _bears_out(body, Decimal(proposal)):
            return "That figure is borne out. It is for the delivery reviewer to sign."
        case SectionBody() if proposal:
            return _on_a_new_text(hearing.entry, body, ground, proposal)
        case SectionBody() if ground is Ground.NO_EVIDENCE and not wants_proof(body):
            return "The question does not ask for proof, so I withdraw."
        case RiskBody() if proposal:
            return "That exception would meet the objection."
    return ""


def _bears_out(body: EstimateBody, days: Decimal) -> bool:
    """One deal, or a person's figure, may have no range to speak of, so a tenth either way will do."""
    if (check := body.check) is None:
        return False
    return check.low <= days <= check.high or (body.deals <= 1 and abs(days - check.days) <= check.days / 10)


def _on_a_new_text(entry: Entry, body: SectionBody, ground: Ground, proposal: str) -> str:
    cited = any(sentence.evidence for sentence in marked_sentences(proposal))
    left = {one.ground for one in _to_text(entry, body, spelled(body, proposal), cited=cited)}
    if ground in left:
        return "That is better, though it still falls short. It is worth adopting." if ground is Ground.THIN else ""
    still = f" I would still object: {', '.join(one.label.lower() for one in sorted(left))}." if left else ""
    return f"That would meet this objection, and the gate will check it once a person adopts it.{still}"


def _further_points(hearing: Hearing) -> Iterator[tuple[str, tuple[str, ...]]]:
    entry, ground = hearing.entry, hearing.objection.ground
    if ground is Ground.PRICE:
        yield (
            f"Price is a heavy part of the score ({entry.text('marks')}), so a keener rival gains marks.",
            entry.refs("marks"),
        )
        lost = hearing.behind("undercut-")
        yield f"We have lost on price before. {' '.join(one.text for one in lost)}", tuple(one.ref for one in lost)
    if ground is Ground.ESTIMATES:
        yield f"That is outside what the other estimate supports: {entry.text('check')}", entry.refs("check", "deal-")
    if ground in (Ground.PART, Ground.NO_EVIDENCE, Ground.THEME):
        yield f"The evaluators mark what they asked for ({entry.text('marks')}).", entry.refs("marks")
