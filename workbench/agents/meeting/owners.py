"""The rule owners: each defends its entry with what it holds, proposes a revision, asks a person, or concedes."""

from collections.abc import Iterable, Sequence
from decimal import Decimal

from workbench.agents.meeting.board import EstimateBody, Exhibit, MarginBody, PriceBody, RiskBody, SectionBody, Source
from workbench.agents.meeting.critic import LONGEST_QUOTE, missing_theme, named_parts, passed_over, wants_proof
from workbench.agents.meeting.messages import Ground, Hearing, Move, Response
from workbench.agents.meeting.order import MOST_CITED, spelled
from workbench.commercial.estimating.methods import tenths
from workbench.library.terms import terms
from workbench.phrases import shorten
from workbench.response.builds.handed_in import count
from workbench.response.drafter.composing import REPEATED, ROOM
from workbench.response.sections.marks import marked_sentences, one_a_line

MOST_DEALS_COUNTED = 3
MOST_PROOFS = 2
FEWEST_WORDS = 60


def respond(hearing: Hearing) -> Response:
    body, ground = hearing.entry.body, hearing.objection.ground
    if isinstance(body, SectionBody) and body.scored_answer:
        return _writer(hearing, body)
    if isinstance(body, RiskBody) and body.exception:
        text = "I cannot defend it. I propose the playbook's exception."
        return Response(move=Move.REVISE, text=text, cites=hearing.entry.refs("exception"), proposal=body.exception)
    if isinstance(body, RiskBody):
        return _concede("The playbook has no wording for an exception, so its owner must write one or accept the term.")
    if isinstance(body, EstimateBody) and ground is Ground.ESTIMATES:
        return _estimator(hearing, body)
    if isinstance(body, PriceBody) and ground is Ground.PRICE:
        return _pricer(hearing, body)
    short = hearing.behind("short")
    if short and any(ref.endswith("unresourced") for ref in hearing.objection.cites):
        return _concede(shorten(f"The resourcing plan lacks: {short[0].text}", LONGEST_QUOTE), short[0].ref)
    return _concede(
        "No argument clears a finding of the gate."
        if ground is Ground.FINDING
        else "I have nothing that meets it, so a person must put it right."
    )


def _concede(text: str, *cites: str) -> Response:
    return Response(move=Move.CONCEDE, text=text, cites=cites)


def _defend(hearing: Hearing, points: Iterable[tuple[str, Sequence[str]]]) -> Response:
    """Its best point that it has not yet made."""
    used = [ref for said in hearing.said if said.speaker == hearing.entry.owner for ref in said.cites]
    for text, refs in points:
        if not set(used).issuperset(refs):
            return Response(move=Move.DEFEND, text=shorten(text, LONGEST_QUOTE), cites=tuple(refs[:MOST_CITED]))
    if not used:
        return _concede("I have no evidence against that.")
    return Response(move=Move.DEFEND, text="I have nothing to add, and I hold to that.", cites=(used[-1],))


def _estimator(hearing: Hearing, body: EstimateBody) -> Response:
    entry, tasks, check = hearing.entry, body.tasks, body.check
    assert tasks
    assert check
    if hearing.upheld or (hearing.round > 1 and body.deals > 1):
        days, cites = min(max(tasks.days, check.low), check.high), entry.refs("check", "deal-")
        why = "It is the nearest figure to the tasks that the other estimate bears out."
    elif hearing.round == 1:
        weight = min(max(body.deals, 1), MOST_DEALS_COUNTED)
        days, cites = tenths((tasks.days + weight * check.days) / (1 + weight)), entry.refs("tasks")
        why = "It is their mean" + (", with each past deal counting as much as the tasks." if body.deals else ".")
    else:
        doubt = "A single past deal is weak evidence" if body.deals else "The other estimate lists no tasks"
        return _defend(
            hearing, [(f"{doubt}, and ours allow for slipping: {entry.text('drivers')}", entry.refs("drivers"))]
        )
    figure = f"{Decimal(days).normalize():f}"
    return Response(move=Move.REVISE, text=f"I reconcile them at {figure} days. {why}", cites=cites, proposal=figure)


def _pricer(hearing: Hearing, body: PriceBody) -> Response:
    entry = hearing.entry
    held = next((other for other in hearing.background if isinstance(other.body, MarginBody)), None)
    if body.aim is None:
        return _concede("The price follows from the packages, so a person should check that they cover the work.")
    if held is None or not isinstance(margin := held.body, MarginBody) or margin.discount_needed is None:
        return _concede("No margin can be worked out, so I cannot say how far the price could fall.")
    most, barred = margin.most_discount or Decimal(0), body.binding and bool(entry.refs("over"))
    reaches = margin.discount_needed <= most
    if hearing.upheld or barred or (margin.keeps_target and reaches):
        if most <= margin.discount or (barred and not reaches):
            return _concede(
                "No discount that the policy allows would do it, so the scope must be cut.", *held.refs("cut")
            )
        discount = f"{min(margin.discount_needed, most).normalize():f}"
        capped = "" if reaches else ", the most that the policy allows"
        text = f"I propose a discount of {discount}%{capped}. {held.text('cut')}"
        return Response(move=Move.REVISE, text=text, cites=held.refs("cut"), proposal=discount)
    won = [*hearing.behind("won-"), *hearing.behind("merit-")][:MOST_PROOFS]
    return _defend(
        hearing,
        [
            (f"We cannot afford it. {held.text('floor')}", held.refs("floor")),
            (f"It would cost too much. {held.text('target')}", held.refs("target")),
            ("The price is within what the buyer expects to pay.", entry.refs("within")),
            (f"We have won without undercutting. {' '.join(one.text for one in won)}", [one.ref for one in won]),
            (f"There is no slack in the effort. {entry.text('basis')}", entry.refs("basis")),
        ],
    )


def _writer(hearing: Hearing, body: SectionBody) -> Response:
    entry, ground = hearing.entry, hearing.objection.ground
    revision = _revision(hearing, body)
    asked = any(said.move is Move.ASK for said in hearing.said)
    if revision and (hearing.upheld or all(said.proposal != revision.proposal for said in hearing.said)):
        return revision
    if ground is Ground.PART and not asked:
        parts = named_parts(body, entry.text("text"))
        text = shorten(
            f"Nothing in the brief answers {parts or 'that'}. What should we say? I will add your words as they are.",
            LONGEST_QUOTE,
        )
        return Response(move=Move.ASK, text=text, cites=entry.refs("asks"))
    if revision and not hearing.upheld:
        return _defend(hearing, [("My revision says all that we have.", revision.cites)])
    if ground is Ground.NO_EVIDENCE and not hearing.upheld and not wants_proof(body):
        return _defend(
            hearing, [("The buyer asks what we will do, and no approved record speaks to it.", entry.refs("asks"))]
        )
    return _concede("Its brief has nothing approved or accepted that would meet that, so a person must write it.")


def _revision(hearing: Hearing, body: SectionBody) -> Response | None:
    """It adds sentences of the brief or a person's words, or cuts what the gate blocks. It writes nothing new."""
    entry, ground = hearing.entry, hearing.objection.ground
    if ground is Ground.UNWRITTEN:
        draft = next((one for one in hearing.behind("draft") if _has_substance(one.text)), None)
        return _revised("I propose the starting draft from its brief.", draft.text, [draft.ref]) if draft else None
    if ground is Ground.FINDING:
        return _without_the_fault(hearing, body)
    if ground is Ground.THEME and (theme := missing_theme(entry, body, entry.text("text"))):
        opened = f"{theme.rstrip('.')}. {body.marked}"
        if not _fits(body, opened):
            return None
        return _revised("I propose to open with the theme.", opened, hearing.objection.cites)
    if ground is Ground.OTHER:  # a model's objection, which the rules cannot read
        return None
    offers = hearing.behind("offer-")
    if ground is Ground.NO_EVIDENCE:
        offers = [one for one in offers if one.source is Source.RECORD]
    answers = {said.text for said in hearing.said if said.move is Move.ANSWER}
    text, taken = _added(body, [*(note for note in hearing.notes if note.text in answers), *offers], ground)
    if not taken:
        return None
    whose = "a person's answer" if taken[0].source is Source.PERSON else "sentences from its brief"
    return _revised(f"I propose to add {whose}.", text, [one.ref for one in taken])


def _added(body: SectionBody, offers: Sequence[Exhibit], ground: Ground) -> tuple[str, list[Exhibit]]:
    text, taken = body.marked, list[Exhibit]()
    for offer in offers:
        longer = text + (" " if taken else "\n") + offer.text
        before, after, words = spelled(body, text), spelled(body, longer), set(terms(spelled(body, offer.text)))
        new = len(words.intersection(terms(before))) < REPEATED * len(words)
        helps = len(passed_over(body, after)) < len(passed_over(body, before)) if ground is Ground.PART else new
        if (helps or offer.source is Source.PERSON) and _fits(body, longer):
            text, taken = longer, [*taken, offer]
        if ground is Ground.NO_EVIDENCE and len(taken) == MOST_PROOFS:
            break
    return text, taken


def _without_the_fault(hearing: Hearing, body: SectionBody) -> Response | None:
    entry, cites = hearing.entry, hearing.objection.cites
    faults = [
        text for flag in entry.flags if set(entry.refs(f"gate-{flag.check}")) & set(cites) for text in flag.quotes
    ]
    sentences = list(marked_sentences(body.marked))
    kept = [s for s in sentences if not any(spelled(body, s.text) in fault for fault in faults)]
    if not kept or len(kept) == len(sentences):
        return None
    return _revised("I cannot bear it out, so I propose to cut it.", one_a_line(kept), cites)


def _has_substance(draft: str) -> bool:
    """One that only repeats the question and some facts would earn no mark."""
    return any(sentence.evidence for sentence in marked_sentences(draft)) or len(draft.split()) >= FEWEST_WORDS


def _fits(body: SectionBody, text: str) -> bool:
    return all(count(spelled(body, text), limit).used <= ROOM * limit.most for limit in body.limits)


def _revised(text: str, proposal: str, cites: Sequence[str]) -> Response:
    return Response(move=Move.REVISE, text=text, cites=tuple(cites[:MOST_CITED]), proposal=proposal)
