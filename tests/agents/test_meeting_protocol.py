"""The meeting as a state machine: sound with the rules, and safe with erratic and hostile agents."""

import copy
import json
import random
from functools import cache

import pytest

from workbench.agents.meeting.board import Kind
from workbench.agents.meeting.floor import Spoken
from workbench.agents.meeting.messages import Ground, Limits, Move, Objection, Rebuttal, Response, Review, Ruling, Turn
from workbench.agents.meeting.minutes import minutes_of
from workbench.agents.meeting.protocol import step, table
from workbench.agents.meeting.rehearsal import sat
from workbench.agents.meeting.seats import by_rules
from workbench.agents.meeting.state import Meeting, Stand
from workbench.agents.runs import Agent
from workbench.evaluation.boards import Answer, Clause, Effort, Offer, meeting_cases
from workbench.evaluation.meetings import score_meetings
from workbench.evaluation.transcripts import breaches

MARGIN = "36.56"  # of the offer below
NEAR = {"total": 930_000, "cost": 590_000, "budget": 1_000_000}
ON_MERIT = ("Best on quality.", "The panel liked our team.")


@cache
def board():
    cases = {case.name: case.given for case in meeting_cases()}
    names = ("unlimited liability", "every past deal took longer", "a part passed over, which the brief answers")
    return tuple(entry for given in (*map(cases.get, names), Offer(**NEAR, won=ON_MERIT)) for entry in given.entries())


def recorded(meeting):
    return [turn.model_dump(mode="json") for turn in meeting.turns]


def on(meeting, key):
    return next(one for one in reversed(meeting.disputes.values()) if one.entry.key.startswith(key))


def moves(dispute):
    return [turn.move for turn in dispute.turns]


def person(meeting, move, dispute, text="So I say."):
    return meeting.then(
        Turn(person="Lee", decision=1, move=move, about=dispute.entry.key, dispute=dispute.id, text=text)
    )


class Hostile:
    """Speaks for every role. Now and then it is in order, so that disputes reach each stage."""

    def __init__(self, seed):
        self.dice = random.Random(seed)
        self.shown = []
        self.tokens = self.dice.choice([500, 10**6])  # a seat holds itself to the sitting's budget

    def __call__(self, call):
        self.shown.append(call)
        pick = self.dice.choice
        if self.dice.random() < 0.1:
            raise pick([RuntimeError(MARGIN), KeyError(), RecursionError()])
        reply = pick([self.wrong, self.plausible, self.plausible, self.plausible])(call)
        used = self.dice.randint(0, min(self.tokens, 900))
        self.tokens -= used
        return Spoken(reply, "hostile", used)

    def wrong(self, call):
        forged = Turn(person="Lee", decision=1, move=Move.SETTLE_FOR_OWNER, dispute="D1")
        unchecked = call.wanted.model_construct(move=Move.ADOPT, text="x", cites=7, objections=[None], scores=None)
        other = (
            Rebuttal(move=Move.ACCEPT, text="Fine.") if call.wanted is Response else Response(move=Move.ASK, text="?")
        )
        return self.dice.choice([42, "Approved.", {"agent": "chair"}, forged, unchecked, other, board()[0]])

    def plausible(self, call):
        pick, real = self.dice.choice, [exhibit.ref for exhibit in call.context.exhibits]

        def ref():
            return pick(real) if self.dice.random() < 0.85 else pick(["invented", "margin/now", "material:q1/draft"])

        def text():
            return pick(["So it is."] * 9 + ["", "We save 987,654.", "x" * 5_000, "\ud800"])

        if call.wanted is Review:
            targets = [entry.key for entry in call.context.entries] + ["margin", "nothing"]
            made = [
                Objection.model_construct(
                    target=pick(targets),
                    ground=Ground.OTHER,
                    claim=pick(["Bad.", text()[:1]]).replace("\ud800", ""),
                    cites=(ref(),),
                    resolution="Mend it.",
                )
                for _ in range(pick([0, 5, 70]))
            ]
            return Review(scores=(), objections=tuple(made * pick([1, 1, 1, 100])))
        if call.wanted is Ruling:
            sides = (pick(side).ref for side in (call.context.for_objection, call.context.for_owner))
            move = pick([Move.UPHOLD, Move.OVERRULE, Move.FIND_EVEN])
            return Ruling.model_construct(
                move=move, text=text(), for_objection=next(sides), for_owner=pick([next(sides), ref()])
            )
        if call.wanted is Rebuttal:
            return Rebuttal.model_construct(move=pick([Move.PRESS] * 5 + [Move.ACCEPT]), text=text(), cites=(ref(),))
        move = pick([Move.DEFEND] * 6 + [Move.REVISE] * 3 + [Move.ASK, Move.CONCEDE])
        proposals = [
            "60",
            "9999",
            "5",
            "NaN",
            "We hold it all. [evidence:invented]",
            "We will open 412 offices.",
            "We hold Cyber Essentials.",
            "y" * 500_000,
        ]
        return Response.model_construct(
            move=move, text=text(), cites=(ref(),), proposal=pick(proposals) * (move is Move.REVISE)
        )


@pytest.mark.parametrize("seeds", [range(start, start + 50) for start in (0, 50)], ids=str)
def test_a_meeting_of_hostile_agents_ends_within_budget_and_keeps_to_the_protocol(seeds):
    seen = set()
    for seed in seeds:
        hostile = Hostile(seed)
        pick = hostile.dice.choice
        limits = Limits(
            turns=pick([1, 7, 60]), tokens=hostile.tokens, objections=pick([1, 4, 12]), arbitrations=pick([0, 1, 5])
        )
        forged = [(pick(list(Agent)), entry.model_copy(update={"says": "Forged."})) for entry in board()]
        forged = [
            (agent, pick([e, e.model_copy(update={"owner": agent})])) for agent, e in forged if agent is not e.owner
        ]
        meeting = table(Meeting(), [(entry.owner, entry) for entry in board()] + forged, limits)
        for _ in range(limits.turns + limits.objections + 1):
            meeting = step(meeting, by_rules, hostile) if meeting.in_session else meeting

        assert not meeting.in_session, seed
        assert len(hostile.shown) <= limits.turns
        assert breaches(recorded(meeting)) == [], seed
        assert list(meeting.board.values()) == list(board())
        assert not any(turn.person for turn in meeting.turns)
        assert on(meeting, "risk").stand is Stand.WITH_PERSON
        assert max(len(turn.text) for turn in meeting.turns) <= 1_500
        proposals = {turn.proposal for turn in meeting.turns}
        assert not any(word in proposal for proposal in proposals for word in ("invented", "412", "Cyber", "yyy"))
        assert not any(t.proposal in ("9999", "NaN") for t in meeting.turns if not t.about.startswith("section"))
        assert MARGIN not in minutes_of(meeting, frozenset()).model_dump_json()
        for call in hostile.shown:
            given = call.context.model_dump_json()
            assert call.agent is Agent.PRICER or MARGIN not in given
            assert call.agent is not Agent.ARBITER or "Withheld" in given or not call.restriction
            assert call.agent is not Agent.CRITIC or '"kind":"material"' not in given
        assert Meeting().after(Turn.model_validate(turn) for turn in recorded(meeting)) == meeting
        seen |= {turn.move for turn in meeting.turns}
    assert seen >= {Move.REJECT, Move.PRESS, Move.REVISE, Move.REFER}


def test_changing_the_data_changes_each_outcome():
    def price(**changes):
        return [moves(one)[-1] for one in sat(Offer(**NEAR | changes).entries()).disputes.values()]

    def days(*deals):
        return [
            (one.stand, one.proposal.proposal)
            for one in sat(Effort(tasks=(30, 40, 50), deals=deals).entries()).disputes.values()
        ]

    def clause(**fields):
        return [
            one.stand for one in sat(Clause(text="A term.", exception="Ours.", **fields).entries()).disputes.values()
        ]

    assert price(won=ON_MERIT) == [Move.OVERRULE]
    assert price(lost=("Beaten on price.",) * 2) == [Move.FIND_EVEN]
    assert price(budget=1_200_000) == []
    assert moves(on(sat(Offer(**NEAR | {"budget": 880_000}).entries()), "price"))[-2:] == [Move.UPHOLD, Move.REVISE]
    assert (days(66, 70), days(52, 90), days(41, 44)) == ([(Stand.PROPOSED, "66")], [(Stand.PROPOSED, "60.7")], [])
    assert days(90) == [(Stand.WITH_PERSON, "65")]
    assert (clause(unlimited=True), clause(), clause(unlimited=True, decided=True)) == (
        [Stand.WITH_PERSON],
        [Stand.PROPOSED],
        [],
    )


def test_after_five_arbitrations_a_person_settles_the_rest():
    (entry,) = Effort(tasks=(30, 40, 50), deals=(90,)).entries()
    meeting = sat([entry.model_validate_json(entry.model_dump_json().replace("WP1", f"WP{n}")) for n in range(1, 8)])

    assert [moves(one)[-1] for one in meeting.disputes.values()] == [Move.FIND_EVEN] * 5 + [Move.REFER] * 2
    rounds = [turn.round for turn in meeting.turns if turn.dispute]
    assert rounds == sorted(rounds)


def test_an_objection_that_is_out_of_order_costs_no_turn():
    entries = Effort(tasks=(40, 50, 60), deals=(50,)).entries()
    sound = {
        "target": "estimate:WP1",
        "ground": "other",
        "claim": "Low.",
        "cites": ["estimate:WP1/gap"],
        "resolution": "Add.",
    }
    faults = [
        {"target": "plan"},
        {"claim": " "},
        {"cites": []},
        {"cites": ["x"]},
        {"resolution": ""},
        {"claim": "By 73%."},
    ]
    meeting = sat(entries, lambda _: Spoken(Review(scores=(), objections=[sound | fault for fault in faults])))

    assert (meeting.spent.turns, meeting.disputes, meeting.turns[-1].move) == (1, {}, Move.FINALISE)
    assert sum(turn.move is Move.REJECT for turn in meeting.turns) == len(faults)


def test_entries_past_the_budget_for_objections_wait_for_the_next_sitting():
    first = sat(list(board()), limits=Limits(objections=2))
    assert "yet to review 2" in minutes_of(first, frozenset()).holding[-1]

    second = sat(list(board()), after=first)
    assert (len(first.disputes), len(second.disputes)) == (2, 4)
    assert sat(list(board()), after=second) is second


def test_a_change_reopens_only_what_it_touches_and_not_what_a_person_has_closed():
    first = sat(list(board()))
    first = person(first, Move.SETTLE_FOR_OWNER, on(first, "price"))
    others = [entry for entry in board() if entry.kind not in (Kind.PRICE, Kind.MARGIN, Kind.RESEARCH)]

    same_price = sat([*others, *Offer(**NEAR).entries()], after=first)
    new_price = sat([*others, *Offer(**NEAR | {"total": 990_000}).entries()], after=same_price)

    assert same_price.disputes == first.disputes
    assert {turn.about for turn in new_price.turns[len(same_price.turns) :]} == {"", "price", "margin"}
    assert new_price.disputes[on(first, "price").id].stand is Stand.LAPSED
    assert len(new_price.disputes) == len(first.disputes) + 1


def test_an_answer_resumes_its_round_and_the_chair_finalises_only_when_nothing_is_open():
    asks = ["Describe how you will train our wardens, and how you will dispose of the old handsets."]
    entries = Answer(asks=asks, text="We trained the wardens of Oakby. [evidence:wardens]").entries()
    asked = sat(entries)
    proposed = sat(entries, after=person(asked, Move.ANSWER, on(asked, "section"), "We will recycle the old handsets."))
    dispute = on(proposed, "section")
    closed = sat(entries, after=person(proposed, Move.SETTLE_FOR_OWNER, dispute))
    untraced = sat([entries[0].model_copy(update={"untraced": ("no fact gives “9”.",)})], after=closed)

    assert (dispute.proposal.round, dispute.proposal.proposal.splitlines()[-1]) == (
        1,
        "We will recycle the old handsets.",
    )
    assert [m.turns[-1].move for m in (asked, proposed, closed, untraced)] == [Move.ADJOURN] * 2 + [
        Move.FINALISE,
        Move.ADJOURN,
    ]
    assert minutes_of(untraced, frozenset()).holding == ("Question: no fact gives “9”.",)
    assert breaches(recorded(untraced)) == []


@pytest.mark.parametrize(
    ("move", "changes", "complaint"),
    [
        ("posts", {"agent": "critic"}, "not its own"),
        ("defends", {"agent": "estimator"}, "not its own"),
        ("defends", {"restriction": None}, "is not restricted"),
        ("objects", {"cites": []}, "cites nothing"),
        (
            "objects",
            {"cites": [{"ref": "price/total", "source": "text", "label": "", "text": "Free."}]},
            "not on the board",
        ),
        ("overrules", {"agent": "pricer"}, "not for pricer"),
        ("overrules", {"move": "presses", "agent": "critic"}, "fourth round"),
        ("presses", {"move": "upholds", "agent": "arbiter"}, "before three rounds"),
        ("refers", {"move": "accepts", "agent": "critic"}, "unlimited liability"),
        ("refers", {"move": "vetoes"}, "only a person"),
        ("opens", {"limits": {"turns": 3, "tokens": 9, "objections": 9, "arbitrations": 5}}, "budget of turns"),
        ("adjourns", {"move": "finalises"}, "does not trace"),
        ("reviews", {"number": 99}, "missing"),
    ],
)
def test_a_doctored_transcript_fails_the_independent_check(move, changes, complaint):
    turns = copy.deepcopy(_honest())
    assert breaches(turns) == []
    next(turn for turn in turns if turn["move"] == move).update(changes)
    assert complaint in " ".join(breaches(turns))


@cache
def _honest():
    return json.loads(json.dumps(recorded(sat(list(board())))))


def test_the_scores_on_the_labelled_cases_hold_and_fall_for_a_critic_that_objects_to_everything():
    def carping(call):
        entries = call.context.entries if call.wanted is Review else ()
        fields = {"ground": Ground.OTHER, "claim": "Poor.", "resolution": "Improve it."}
        made = [Objection(target=entry.key, cites=(entry.exhibits[0].ref,), **fields) for entry in entries]
        return Spoken(Review(scores=(), objections=made) if made else None)

    rules, carper = score_meetings(meeting_cases()), score_meetings(meeting_cases(), carping)

    assert (rules.objection_recall, rules.resolution_correctness, rules.protocol_conformance) == (1, 1, 1)
    assert rules.objection_validity > 0.9 > 0.5 > carper.objection_validity
