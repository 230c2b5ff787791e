"""What changed between two drafts, as far as a signature is concerned."""

from collections.abc import Iterator

from workbench.decisions.entries import Role
from workbench.phrases import quoted
from workbench.response.builds.draft import Answer, Draft, Sentence


def sealed_differences(before: Draft, now: Draft, part: Role | None = None) -> list[str]:
    """One plain line for each requirement or sentence that differs."""
    old = {answer.requirement: answer for answer in before.answers(part)}
    new = {answer.requirement: answer for answer in now.answers(part)}
    lines = []
    for version, answer in (old | new).items():
        if version not in new:
            lines.append(f"{answer.rows[0]} is no longer in the register: {quoted(answer.wording, 120)}")
        elif version not in old:
            lines.append(f"{answer.rows[0]} is new in the register: {quoted(answer.wording, 120)}")
        elif old[version].seal != answer.seal:
            lines.extend(f"{answer.rows[0]}: {line}" for line in _changed(old[version], answer))
    return lines


def _changed(before: Answer, now: Answer) -> Iterator[str]:
    if not before.accepted_by:
        yield "it was open, and has been answered since."
        return
    kept = {sentence.hash for sentence in now.sentences}
    lost = [sentence for sentence in before.sentences if sentence.hash not in kept]
    for sentence in lost:
        yield f"“{sentence.text}” {_cause(sentence, now)}."
    if not lost:
        yield "its answer has changed." if now.accepted_by else "it is no longer accepted."


def _cause(sentence: Sentence, now: Answer) -> str:
    facts = {key: version for later in now.sentences for key, version in later.facts}
    if moved := [key for key, version in sentence.facts if facts.get(key, version) != version]:
        return f"rests on the fact '{moved[0]}', which has changed"
    still_cited = {cited for later in now.sentences for cited in later.evidence}
    if now.accepted_by and (gone := [cited for cited in sentence.evidence if cited not in still_cited]):
        return f"rests on the record '{gone[0].evidence_id}', which has changed or is no longer cited"
    return "has been changed or dropped"
