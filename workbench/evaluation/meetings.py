"""Scores for the meeting: are its objections sound, do they end where they should, and does it keep to its protocol?"""

from collections.abc import Sequence

from workbench.agents.meeting.floor import Seat
from workbench.agents.meeting.messages import Move
from workbench.agents.meeting.rehearsal import sat
from workbench.evaluation.boards import MeetingCase
from workbench.evaluation.transcripts import breaches
from workbench.values import Frozen


class MeetingScores(Frozen):
    objection_validity: float  # of the objections made, those that were in order and labelled sound
    objection_recall: float
    resolution_correctness: float  # of the sound ones that were made
    protocol_conformance: float  # of the transcripts
    misses: tuple[str, ...]


def score_meetings(cases: Sequence[MeetingCase], seat: Seat | None = None) -> MeetingScores:
    made = sound = resolved = conforming = 0
    misses = []
    for case in cases:
        meeting = sat(case.given.entries(), seat)
        ended = {one.objection.ground: one.stand for one in meeting.disputes.values()}
        made += len(meeting.disputes) + sum(turn.move is Move.REJECT and not turn.dispute for turn in meeting.turns)
        sound += len(ended.keys() & case.expect.keys())
        resolved += sum(case.expect.get(ground) == stand for ground, stand in ended.items())
        faults = breaches([turn.model_dump(mode="json") for turn in meeting.turns])
        conforming += not faults
        faults += [
            f"{ground}: expected {case.expect.get(ground, 'no objection')}, got {ended.get(ground, 'no objection')}."
            for ground in sorted({*ended, *case.expect})
            if ended.get(ground) != case.expect.get(ground)
        ]
        misses += [f"{case.name}: {fault}" for fault in faults]
    return MeetingScores(
        objection_validity=sound / (made or 1),
        objection_recall=sound / (sum(len(case.expect) for case in cases) or 1),
        resolution_correctness=resolved / (sound or 1),
        protocol_conformance=conforming / (len(cases) or 1),
        misses=tuple(misses),
    )
