"""Putting an entry together from its exhibits and the gate's blockers on it."""

from collections.abc import Sequence
from typing import Any

from workbench.agents.meeting.board import Entry, Exhibit, Flag, Source
from workbench.agents.runs import Agent
from workbench.checks.findings import Listed
from workbench.checks.stages import Stage, stage_of
from workbench.decisions.entries import Role
from workbench.language.vocabulary import phrases, section
from workbench.language.words import keys
from workbench.tender.brief.items import Brief, Topic

MOST_QUOTED = 3
LONGEST_EXHIBIT = 40_000


def checks_of(name: str) -> Sequence[str]:
    return section("checks", "meeting")[name]


def has_cue(label: str, text: str) -> bool:
    line = keys(text)
    singular = [key.removesuffix("s") for key in line]
    return any(any(phrases("cues", label, file="meeting").find(words)) for words in (line, singular))


def share_of_marks(tender: Brief, weight: float | None, weighting: str) -> float:
    """A criterion's weight as a percentage, whether the buyer gives percentages or points."""
    if not weight or "%" in weighting:
        return weight or 0
    return round(100 * weight / max(weight, sum(item.weight or 0 for item in tender.about(Topic.CRITERION))), 1)


class Sheet:
    def __init__(self, key: str, blockers: Sequence[Listed] = ()) -> None:
        self._key = key
        self._exhibits: list[Exhibit] = []
        self._flags: list[Flag] = []
        self._untraced: list[str] = []
        for check in dict.fromkeys(finding.check for finding in blockers):
            self._flag(check, [finding for finding in blockers if finding.check == check])

    def add(self, name: str, source: Source, label: str, text: str) -> None:
        if text:
            self._exhibits.append(
                Exhibit(ref=f"{self._key}/{name}", source=source, label=label, text=text[:LONGEST_EXHIBIT])
            )

    def entry(self, owner: Agent, answerable: Role, untraced: Sequence[str] = (), **fields: Any) -> Entry:
        return Entry(
            key=self._key,
            owner=owner,
            answerable=answerable,
            exhibits=tuple(self._exhibits),
            flags=tuple(self._flags),
            untraced=(*self._untraced, *untraced),
            **fields,
        )

    def _flag(self, check: str, findings: Sequence[Listed]) -> None:
        more = f"\nThere are {len(findings) - MOST_QUOTED:,} more." if len(findings) > MOST_QUOTED else ""
        said = "\n".join(finding.message for finding in findings[:MOST_QUOTED]) + more
        self.add(f"gate-{check}", Source.BINDING, "The gate", said)
        quoted = tuple(text for f in findings for text in (f.message, *(side.text for side in f.sides[:1])))
        cut = check in checks_of("cured_by_cutting")
        self._flags.append(Flag(check=check, next_action=findings[0].next_action, quotes=quoted if cut else ()))
        if stage_of(check) in (Stage.CLAIMS, Stage.CONTRADICTIONS) or check in checks_of("untraced"):
            self._untraced.append(said.replace("\n", " "))
