"""Match requirements to evidence: find the likely passages, then judge what they prove."""

from collections.abc import Collection, Iterator, Sequence
from copy import copy
from functools import cache, partial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from workbench.language.conditions import check_conditions
from workbench.language.standards import Standards
from workbench.library.analysis import Analysis, opens_section
from workbench.library.evidence import Evidence
from workbench.library.index import Index, Scores, Vectorise
from workbench.library.matches import Candidate, Hit, Match, MatchStatus, Precedent
from workbench.library.pairing import Pairing, Requirement
from workbench.library.parties import firm_of
from workbench.library.precedents import Precedents
from workbench.library.proof import HELPS, fit_of, prove
from workbench.library.quotes import quote_from
from workbench.library.standing import SETBACKS, card_objections, passage_objection
from workbench.library.terms import asked_terms, gloss_of
from workbench.library.verdicts import RELATED, Verdict, judge
from workbench.progress import Progress, silent

_CANDIDATES = 5
_SHORTLIST = 24  # passages read closely for each requirement
_ROWS_A_REPORT = 32
_LONGEST = 4000  # characters of a requirement that are read
_PROOF_LIFT = 0.1
_GLOSS_FIT = 0.8
_SEARCH_FIT = 0.22


class _Row(NamedTuple):
    """Every passage of the library against one requirement."""

    in_context: Scores | None
    fit: Scores
    scores: Scores


class Matcher:
    """`vectors` turns texts into unit vectors; without it, matching goes by words alone.

    `ignore` holds the names of the buyer and its systems, which no evidence can be expected to mention.
    """

    def __init__(
        self,
        evidence: Sequence[Evidence],
        *,
        vectors: Vectorise | None,
        firm: str = "",
        standards: Standards | None = None,
        precedents: Sequence[Precedent] = (),
        ignore: Collection[str] = (),
        analyses: Sequence[Analysis] | None = None,
    ) -> None:
        self.firm = firm or firm_of(evidence)
        self._index = Index(evidence, vectors, analyses)
        self._objections = card_objections(self._index.cards, self.firm)
        of_cards = self._index.spread(
            np.array([SETBACKS[one.best] if one else 0 for one in self._objections], np.float32)
        )
        self._setbacks = np.where(of_cards, of_cards, self._index.setbacks)
        self._precedents = Precedents(precedents, self._index.cards)
        self._check = partial(check_conditions, firm=self.firm, standards=standards, ignore=ignore)

    def for_bid(self, precedents: Sequence[Precedent], *, ignore: Collection[str]) -> "Matcher":
        """The same library and index, with one bid's precedents and its buyer's names."""
        other = copy(self)
        other._precedents = Precedents(precedents, self._index.cards)
        other._check = partial(self._check, ignore=ignore)
        return other

    def match(self, requirements: Sequence[str], progress: Progress = silent) -> list[Match]:
        """One match for each requirement. None depends on the others."""
        if not self._index.cards:
            return [Match(status=MatchStatus.GAP, reason="The library is empty.", floor=0) for _ in requirements]
        distinct = list(dict.fromkeys(requirements))
        matches = {}
        for text, row in zip(distinct, self._scored(distinct), strict=True):
            matches[text] = self._match(text, row)
            if len(matches) % _ROWS_A_REPORT == 0 or len(matches) == len(distinct):
                progress("Matching requirements", len(matches), len(distinct))
        return [matches[text] for text in requirements]

    def affects(self, requirements: Sequence[str], floors: Sequence[float]) -> list[bool]:
        """Which requirements this matcher's records could change, given each one's stored `Match.floor`.

        Build the matcher on the new or changed records alone. A requirement whose stored candidates name a changed
        or retired record must be matched again too.
        """
        if not self._index.cards:
            return [False] * len(requirements)
        scored = self._scored(requirements)
        return [bool(row.fit.max() >= floor) for row, floor in zip(scored, floors, strict=True)]

    def search(self, query: str, limit: int = 20) -> list[Hit]:
        """The records that speak of the query, best first, whether or not they could prove anything."""
        if not self._index.cards or not query.strip():
            return []
        _, fit, scores = next(self._scored([query]))
        weights = {item.term: item.weight for item in asked_terms(query)}
        wanted = query.strip().casefold()
        labelled = self._index.spread(np.array([_is_labelled(card, wanted) for card in self._index.cards]))
        scores = np.where(labelled | (fit >= _SEARCH_FIT), scores + labelled, -np.inf)
        hits = []
        for number in self._best_of_each_record(scores, limit):
            card, passage = self._index.cards[self._index.owners[number]], self._index.passages[number]
            if np.isfinite(scores[number]):
                quote = quote_from(passage.text, weights).text
                hits.append(Hit(evidence_id=card.id, passage=passage.hash, quote=quote, score=float(scores[number])))
        return hits

    def _scored(self, requirements: Sequence[str]) -> Iterator[_Row]:
        texts = [text[:_LONGEST] for text in requirements]
        glosses = [gloss_of(text) for text in texts]
        scored = self._index.score(
            [query for text, gloss in zip(texts, glosses, strict=True) for query in _queries(text, gloss)]
        )
        for gloss in glosses:
            closeness, in_context, coverage, scores = next(scored)
            fit = fit_of(closeness, coverage)
            if gloss:  # Backups speak to a recovery point, however much else the requirement goes on to say.
                alone = next(scored)
                fit = np.maximum(fit, _GLOSS_FIT * fit_of(alone.closeness, alone.coverage))
            yield _Row(in_context, fit, scores)

    def _match(self, text: str, row: _Row) -> Match:
        index = self._index
        requirement = Requirement(text[:_LONGEST], self._check)
        lifts, choices = self._precedents.sway(requirement.asked)
        sway = index.spread(lifts) - self._setbacks
        scores = row.scores + sway

        @cache
        def pairing(number: int) -> Pairing:
            owner = index.owners[number]
            card, passage = index.cards[owner], index.passages[number]
            return Pairing(
                requirement,
                card,
                passage,
                in_context=None if row.in_context is None else float(row.in_context[number]),
                fit=float(row.fit[number]),
                score=float(scores[number]),
                sway=float(sway[number]),
                opens_section=opens_section(card, number - index.starts[owner]),
                objection=self._objections[owner] or passage_objection(card, passage) or choices.get(owner),
            )

        # By fit rather than score, so that an unrelated addition cannot push a passage off the list.
        helpful = np.flatnonzero(row.fit >= HELPS)
        merit = row.fit[helpful] + sway[helpful] / 2
        shortlist = _best(merit, _SHORTLIST)
        verdict = prove(sorted(map(pairing, helpful[shortlist].tolist()), key=lambda pair: -pair.score))
        leaders = [pairing(number) for number in self._best_of_each_record(scores, _CANDIDATES)]
        is_full = len(shortlist) == _SHORTLIST
        return Match(
            status=verdict.status,
            reason=verdict.reason,
            candidates=_candidates(verdict, leaders),
            proof=tuple(_candidate(pair, pair.score, needed=True) for pair in verdict.proof),
            floor=max(HELPS, float(merit[shortlist[-1]]) if is_full else 0),
        )

    def _best_of_each_record(self, scores: Scores, count: int) -> list[int]:
        """The best passage of each of the best records."""
        starts, cards = self._index.starts, self._index.cards
        records = _best(np.maximum.reduceat(scores, starts), count)
        return [int(starts[n] + scores[starts[n] : starts[n] + len(cards[n].passages)].argmax()) for n in records]


def _queries(text: str, gloss: str) -> list[str]:
    return [f"{text} {gloss}", gloss] if gloss else [text]


def _candidates(verdict: Verdict, leaders: Sequence[Pairing]) -> tuple[Candidate, ...]:
    """The best records, each by its best passage. The proof's records always have a place."""
    scores = {pair.card.id: pair.score for pair in (*reversed(verdict.proof), *leaders)}
    needed = {pair.card.id: pair for pair in reversed(verdict.proof)}
    others = [pair for pair in leaders if pair.card.id not in needed][: _CANDIDATES - len(needed)]
    lift = _PROOF_LIFT if verdict.status is MatchStatus.NEEDS_APPROVAL else 0
    candidates = [_candidate(pair, scores[id] + lift, needed=True) for id, pair in needed.items()]
    candidates += [_candidate(pair, pair.score, needed=False) for pair in others]
    return tuple(sorted(candidates, key=lambda candidate: -candidate.score))


def _candidate(pair: Pairing, score: float, *, needed: bool) -> Candidate:
    status, reason, _ = judge([pair])
    quote, conditions = (pair.answer, pair.checked[1]) if needed or pair.fit >= RELATED else (pair.quote.text, ())
    if needed and status is MatchStatus.GAP:
        status, reason = MatchStatus.PARTIAL, "It states one part of what is asked."
    return Candidate(
        evidence_id=pair.card.id,
        passage=pair.passage.hash,
        quote=quote,
        score=round(score, 4),
        status=status,
        reason=reason,
        conditions=conditions,
        needed=needed,
    )


def _best(scores: NDArray[np.floating], count: int) -> list[int]:
    """The positions of the highest scores, best first, and the earlier first on a tie."""
    threshold = np.partition(scores, -count)[-count] if len(scores) > count else -np.inf
    above, level = np.flatnonzero(scores > threshold), np.flatnonzero(scores == threshold)
    top = np.concatenate([above, level[: count - len(above)]])
    return [int(position) for position in top[np.argsort(-scores[top], kind="stable")]]


def _is_labelled(card: Evidence, wanted: str) -> bool:
    labels = (card.id, card.title, card.owner, card.issuer, card.subject, *card.tags, *card.standards)
    return any(wanted in label.casefold() for label in labels)
