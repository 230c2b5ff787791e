"""Does a recorded meeting keep to the protocol? It reads plain JSON, and shares no code with the chair."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

Turn = Mapping[str, Any]

_WRITERS = ("drafter", "architect", "pricer")
_OWNERS = {
    "risk": ("risk",),
    "price": ("pricer",),
    "margin": ("pricer",),
    "estimate": ("estimator",),
    "plan": ("planner",),
    "staffing": ("planner",),
    "register": ("compliance_reviewer",),
    "research": ("researcher",),
    "section": _WRITERS,
    "question": _WRITERS,
    "material": _WRITERS,
}
_RESTRICTED = {"margin": "pricing", "staffing": "resourcing"}
_ANSWERS = ("defends", "revises", "concedes", "asks")
_RULINGS = ("upholds", "overrules", "finds the evidence even")
_MOST_RULINGS = 5
_PEOPLES = ("answers", "overrides", "vetoes", "adopts", "settles for the owner", "settles for the critic")
_SPEAKER = {
    **dict.fromkeys(("opens", "rejects", "refers", "adjourns", "finalises"), "chair"),
    **dict.fromkeys(("reviews", "objects", "presses", "accepts"), "critic"),
    **dict.fromkeys(_RULINGS, "arbiter"),
}
_CALLS = ("reviews", "presses", "accepts", *_ANSWERS, *_RULINGS)
# The moves that may come just before each, in one dispute.
_FOLLOWS = {
    **dict.fromkeys(_ANSWERS, ("objects", "presses", "upholds", "answers", "settles for the critic")),
    **dict.fromkeys(("presses", "accepts", *_RULINGS), ("defends", "revises")),
    "answers": ("asks",),
}


def breaches(turns: Sequence[Turn]) -> list[str]:
    """Of a transcript with nothing withheld, as `meeting show --transcript --json` gives it to the bid lead."""
    audit = _Audit()
    return [f"Turn {place}: {fault}" for place, turn in enumerate(turns, 1) for fault in audit.hear(place, turn)]


class _Audit:
    def __init__(self) -> None:
        self._board: dict[str, Turn] = {}
        self._disputes: dict[str, list[Turn]] = defaultdict(list)
        self._limits: Turn | None = None  # while a sitting is open
        self._spent: Counter[str] = Counter()
        self._answered: set[str] = set()

    def hear(self, place: int, turn: Turn) -> Iterator[str]:
        move = turn["move"]
        if turn["number"] != place:
            yield "a turn is missing or out of order."
        yield from self._speaker(turn)
        yield from self._budget(turn)
        yield from self._citations(turn)
        if move in ("posts", "removes"):
            yield from self._writing(turn)
        elif move in ("adjourns", "finalises"):
            yield from self._ending(turn)
        elif turn["dispute"] and move != "rejects":
            yield from self._argument(turn, self._disputes[turn["dispute"]])
            self._disputes[turn["dispute"]].append(turn)
        elif move in ("overrides", "vetoes"):
            for said in self._disputes.values():
                if said[0]["about"] == turn["about"]:
                    said.append(turn)
        elif move == "answers":
            self._answered.add(turn["about"])

    def _speaker(self, turn: Turn) -> Iterator[str]:
        move = turn["move"]
        if move in _PEOPLES:
            if turn["agent"] or not (turn["person"] and turn["decision"]):
                yield f"only a person {move}, with a signed decision."
        elif not turn["agent"] or turn["agent"] != _SPEAKER.get(move, turn["agent"]):
            yield f"it is not for {turn['agent'] or turn['person']} to make this move."
        elif move in (*_ANSWERS, "removes") and turn["agent"] != self._board.get(turn["about"], {}).get("owner"):
            yield f"the {turn['agent']} speaks for an entry that is not its own."

    def _budget(self, turn: Turn) -> Iterator[str]:
        move = turn["move"]
        if move == "opens":
            if self._limits:
                yield "a sitting opens inside another, which would renew its budgets."
            self._limits, self._spent = turn["limits"], Counter()
        if self._limits is None:
            if move not in (*_PEOPLES, "rejects"):
                yield "a role speaks outside a sitting."
            return
        cost = {"turns": move in _CALLS, "objections": move == "objects", "arbitrations": move in _RULINGS}
        for what, amount in (cost | {"tokens": turn["tokens"]}).items():
            self._spent[what] += amount
            most = min(self._limits[what], _MOST_RULINGS) if what == "arbitrations" else self._limits[what]
            if amount and self._spent[what] > most:
                yield f"the sitting is over its budget of {what}."

    def _citations(self, turn: Turn) -> Iterator[str]:
        if not turn["cites"] and turn["move"] in ("objects", "presses", "defends", "revises", *_RULINGS):
            yield "it cites nothing."
        for cited in turn["cites"]:
            entry = self._board.get(cited["ref"].rpartition("/")[0])
            if cited["source"] == "person" and "/note-" in cited["ref"]:
                continue
            if entry is None or cited not in entry["exhibits"]:
                yield f"{cited['ref']} is not on the board in those words."
                continue
            kind = entry["body"]["kind"]
            if turn["agent"] == "critic" and kind in ("material", *_RESTRICTED):
                yield "the critic cites what it may not see."
            elif kind in _RESTRICTED and turn["restriction"] != _RESTRICTED[kind]:
                yield "it cites restricted data, and is not restricted."

    def _writing(self, turn: Turn) -> Iterator[str]:
        before, entry = self._board.pop(turn["about"], None), turn["entry"]
        for name in turn["reopens"]:
            self._disputes.pop(name, None)
        if entry:
            self._board[turn["about"]], kind = entry, entry["body"]["kind"]
            if turn["agent"] not in _OWNERS[kind] or {entry["owner"], (before or entry)["owner"]} != {turn["agent"]}:
                yield f"the {turn['agent']} writes an entry that is not its own."
            if turn["restriction"] != _RESTRICTED.get(kind):
                yield "the posting does not have its entry's restriction."

    def _argument(self, turn: Turn, said: Sequence[Turn]) -> Iterator[str]:
        move, moves = turn["move"], [one["move"] for one in said]
        body = self._board.get(turn["about"], {}).get("body", {})
        if move == "objects":
            if said or not (body and turn["text"].strip() and turn["objection"]["resolution"].strip()):
                yield "an objection needs a number of its own, a target, a claim and a proposed resolution."
        elif not said or moves[-1] not in _FOLLOWS.get(move, moves):
            yield f"“{move}” is out of turn."
        if move == "presses" and moves.count("presses") == 2:
            yield "there is a fourth round."
        if move in ("accepts", *_RULINGS) and body.get("unlimited") and body.get("undecided"):
            yield "an agent closes an objection to unlimited liability."
        if move in _RULINGS:
            if moves.count("presses") < 2 or not turn["text"].strip():
                yield "the arbiter rules before three rounds, or with no reason."
            sides = (
                [c for one in said if (one["agent"] == "critic") is critic for c in one["cites"]]
                for critic in (True, False)
            )
            if not all(any(cited in side for cited in turn["cites"]) for side in sides):
                yield "the ruling does not cite the evidence of each side."
            if not turn["restriction"] and any(one["restriction"] for one in said):
                yield "the ruling draws on restricted words, and is not restricted."

    def _ending(self, turn: Turn) -> Iterator[str]:
        self._limits = None
        last = {name: said[-1] for name, said in self._disputes.items() if said}
        for name, one in last.items():
            if one["move"] in ("objects", "presses", "defends", "upholds", "answers", "settles for the critic"):
                yield f"the sitting ends with {name} still being argued."
        if turn["move"] == "adjourns":
            return
        for name, one in last.items():
            offers = [said["move"] for said in self._disputes[name] if said["move"] in ("revises", "asks", "concedes")]
            dropped = one["move"] in ("accepts", "overrules") and offers[-1:] != ["revises"]
            if not (dropped or one["person"]):
                yield f"the chair finalises with {name} open."
        for key, entry in self._board.items():
            if entry["untraced"] or (entry["body"]["kind"] == "question" and key not in self._answered):
                yield f"the chair finalises while {key} does not trace."
