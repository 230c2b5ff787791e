"""People's decisions on rows: accepting or rejecting a link, a commitment or a written answer."""

from collections.abc import Mapping, Sequence
from json import loads

from workbench.decisions.authority import Duty
from workbench.decisions.entries import ANYONE, Action, Entry, Item, Role
from workbench.decisions.log import Pen, Signer, require_as_seen, require_reason
from workbench.decisions.roster import Person, Roster
from workbench.errors import BadInput, NotAllowed
from workbench.library.matches import Candidate, MatchStatus
from workbench.library.shelf import standings
from workbench.response.rows.standing import Basis, Link, OwnText, RegisterRow, Status
from workbench.response.sections.answers import citable, nearest_passage
from workbench.store.database import Database

Acceptable = RegisterRow | OwnText
ALREADY = "accepted already"


def candidates(db: Database, bid: str, wording: str) -> list[Candidate]:
    """The matcher's passages for one wording that nobody has ruled out, best first."""
    found = db.select("suggestions", bid=bid, requirement=wording, order="preference")
    return [
        Candidate(**{name: row[name] for name in Candidate.model_fields} | {"conditions": loads(row["conditions"])})
        for row in found
    ]


def row_duty(row: Acceptable, person: str, verb: str = "accept") -> Duty:
    """Anyone may judge whether approved evidence fits. A promise is made by the row's owner."""
    anyone = row.basis is Basis.LINK or row.owner_role is Role.ANALYST or row.assignee == person
    # The bid lead often writes the summary, and then nobody else may hold the role.
    anyone |= isinstance(row, OwnText) and row.owner_role is Role.BID_LEAD
    roles = ANYONE if anyone else (row.owner_role,)
    return Duty(roles=roles, doing=f"{verb} {row.name}", not_by=(row.author, row.writer) if verb == "accept" else ())


def can_be_accepted(row: Acceptable) -> bool:
    return row.basis is not Basis.LINK or (bool(row.citations) and all(link.resolves for link in row.citations))


def is_nameless(row: Acceptable, roster: Roster) -> bool:
    """Whoever accepts an answer without an author may have written it."""
    return row.basis is Basis.ANSWER and row.author is None and not roster.self_approval


def can_be_rejected(row: Acceptable) -> bool:
    return row.evidence_id is not None if row.basis is Basis.LINK else not row.refusal


def waits_for(row: Acceptable, roster: Roster, person: Person) -> bool:
    """It needs only this person's acceptance: any evidence that it cites is approved."""
    return (
        row.status is Status.NEEDS_APPROVAL
        and not (row.accepted_by or is_nameless(row, roster))
        and all(link.approved for link in row.citations)
        and row_duty(row, person.name).falls_to(roster, person)
    )


def obstacle(row: Acceptable, roster: Roster, by: Signer) -> str:
    """In a few words, what keeps this person from accepting a row; "" if nothing does."""
    if row.accepted_by:
        return ALREADY
    if not can_be_accepted(row):
        return "nothing to accept"
    if is_nameless(row, roster):
        return "its writer has not put their name to it"
    try:
        row_duty(row, by.name).capacity(roster, roster.person(by.name), by.standing_in)
    except NotAllowed:
        return (
            "your own answer, for someone else to accept"
            if row.writer == by.name
            else f"for the {row.owner_role.label} to accept"
        )
    return ""


def falling_to(rows: Sequence[Acceptable], roster: Roster, by: Signer, *, accepting: bool) -> Sequence[Acceptable]:
    """Those that this person can decide. If there are none, all that are open, so that the refusal says why."""
    if accepting:
        return [row for row in rows if not obstacle(row, roster, by)] or [r for r in rows if not r.accepted_by] or rows
    person = roster.person(by.name)
    return [row for row in rows if row_duty(row, by.name, "reject").falls_to(roster, person)] or rows


def accept(pen: Pen, bid: str, rows: Sequence[Acceptable], note: str, seen: Mapping[str, str] | None) -> list[Entry]:
    for row in rows:
        _require_as_seen(row, seen)
        if not can_be_accepted(row):
            raise BadInput(f"{row.name} has nothing to accept. {row.reason}\nLink a record, or write an answer.")
        if is_nameless(row, pen.roster):
            raise NotAllowed(
                f"The answer to {row.name} has no author, so it could be your own work.\n"
                "Its writer must save it again under their name (in a command, with --by)."
            )
    work = [(row_duty(row, pen.person.name), _acceptance(row, row.citations)) for row in rows]
    return pen.sign_each(Action.ACCEPT_ROWS, work, bid=bid, note=note)


def accept_link(
    db: Database,
    pen: Pen,
    bid: str,
    row: RegisterRow,
    evidence_id: str,
    passage: str | None,
    note: str,
    seen: Mapping[str, str] | None,
) -> list[Entry]:
    """Link a record of the person's own choosing. Going against the matcher takes a reason."""
    _require_as_seen(row, seen)
    if row.basis is Basis.ANSWER:
        raise BadInput(f"{row.name} has a written answer. Cite the record in it with [evidence:{evidence_id}].")
    evidence = citable(db, evidence_id)
    where = {"passage": passage} if passage else {}
    offered = db.first("candidates", bid=bid, requirement=row.version, evidence_id=evidence.id, order="rank", **where)
    if offered is None or offered["status_alone"] != MatchStatus.NEEDS_APPROVAL:
        doubt = offered["reason_alone"] if offered else "The matcher does not suggest it."
        require_reason(note, f"link '{evidence.id}' to {row.name} ({doubt.rstrip('.')})")
    wanted = passage or (offered["passage"] if offered else None)
    chosen = evidence.passage(wanted) if wanted else nearest_passage(evidence, row.wording)
    if chosen is None:
        raise BadInput(f"'{evidence.id}' no longer has that passage. Look at the record again.")
    (record,) = standings(db, [evidence.id])
    link = Link(
        evidence_id=evidence.id,
        evidence_version=record.version,
        title=evidence.title,
        passage=chosen.hash,
        quote=offered["quote"] if offered else chosen.text,
        resolves=True,
        approved=record.state == "approved",
    )
    linked = row.model_copy(update={"basis": Basis.LINK})
    work = [(row_duty(linked, pen.person.name), _acceptance(linked, [link]))]
    return pen.sign_each(Action.ACCEPT_ROWS, work, bid=bid, note=note)


def reject(pen: Pen, bid: str, rows: Sequence[Acceptable], note: str, seen: Mapping[str, str] | None) -> list[Entry]:
    """Drop a claim, so that its records are not offered for the row again, or say no to a commitment or an answer."""
    if len(rows) > 1:
        require_reason(note, f"reject {len(rows)} rows at once")
    work = []
    for row in rows:
        _require_as_seen(row, seen)
        if row.basis is not Basis.LINK:
            require_reason(note, f"say no to {row.name}")
        elif row.evidence_id is None:
            raise BadInput(f"{row.name} has no link to reject.")
        ruled_out = {row.evidence_id, *(link.evidence_id for link in row.citations)} if row.basis is Basis.LINK else ()
        item = Item.about(
            row.id, row.version, basis=row.basis, answer=row.answer_version, evidence=sorted(map(str, ruled_out))
        )
        work.append((row_duty(row, pen.person.name, "reject"), item))
    return pen.sign_each(Action.REJECT_ROWS, work, bid=bid, note=note)


def _require_as_seen(row: Acceptable, seen: Mapping[str, str] | None) -> None:
    facts = f" ({'; '.join(row.answer_facts)})" if row.answer_facts else ""
    require_as_seen(seen, row.id, row.proposal, (row.answer or row.quote or row.reason) + facts)


def _acceptance(row: Acceptable, links: Sequence[Link]) -> Item:
    return Item.about(
        row.id,
        row.version,
        basis=row.basis,
        answer=row.answer_version,
        facts=row.answer_facts,
        author=row.author,
        evidence=sorted({link.evidence_id for link in links}),
        citations=[link.model_dump(include={"evidence_id", "evidence_version", "passage", "quote"}) for link in links],
    )
