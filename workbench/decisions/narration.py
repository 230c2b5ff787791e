"""An entry of the log in plain words."""

from datetime import date

from workbench.decisions.entries import Action, Entry, Item, Role
from workbench.phrases import in_words, short_date, some_of

# {these} is what the entry covers. The other names come from its first item.
_WORDS: dict[str, str] = {
    Action.ADD_PERSON: "Added {these} as {roles}",
    Action.INVITE: "Invited {these} as {roles}, with a new key",
    Action.JOIN: "Joined, and chose a passphrase",
    Action.CHANGE_ROLES: "Made {these} {roles}",
    Action.REMOVE_PERSON: "Recorded that {these} has left",
    Action.SET_RULE: "Turned {rule} {on}",
    Action.SET_MODEL: "Put {these} on {engines}",
    Action.SET_BUDGET: "Set each bid's budget for models to ${budget}",
    Action.SET_KNOWLEDGE: "Put a new version of the {these} in force",
    Action.APPROVE_EVIDENCE: "Approved {records}: {these}",
    Action.REJECT_EVIDENCE: "Rejected {records}: {these}",
    Action.RETIRE_EVIDENCE: "Retired {records}: {these}",
    Action.ACCEPT_ROWS: "Accepted {these}",
    Action.REJECT_ROWS: "Rejected {these}",
    Action.ASSIGN_ROWS: "Assigned {these} to {person}",
    Action.QUALIFY: "Decided to {these}",
    Action.PERMIT_EVIDENCE: "Added {these} to a section's brief",
    Action.DISMISS_ROWS: "Dismissed {these}",
    Action.RESTORE_ROWS: "Restored {these}",
    Action.RECLASSIFY_ROWS: "Reclassified {these}",
    Action.ACCEPT_CHANGES: "Accepted the buyer's changes {these}",
    Action.REJECT_CHANGES: "Rejected the buyer's changes {these}",
    Action.CORRECT_FILE: "Corrected what kind of file {these} is",
    Action.CHANGE_FACT: "Changed the fact {these}",
    Action.ACCEPT_FACT_REQUEST: "Accepted the request {these} to change a fact",
    Action.REJECT_FACT_REQUEST: "Rejected the request {these} to change a fact",
    Action.CONFIRM_ASSUMPTION: "Confirmed the assumption {these}",
    Action.CONFIRM_FORM: "Settled how {these} is filled in",
    Action.FILL_FORM: "Chose what goes in {these}",
    Action.MOVE_DATE: "Moved the {these} date to {date}",
    Action.SECOND_ESTIMATE: "Gave a second estimate of {these}",
    Action.SET_PLAN: "Changed {these}",
    Action.RECORD_OUTCOME: "Recorded the bid as {these}",
    Action.SETTLE_ESTIMATE: "Settled the estimate of {these}",
    Action.APPROVE_DEVIATION: "Approved a departure from the pricing policy",
    Action.SET_DELIVERABLE: "Set out the deliverable {these}",
    Action.EXCUSE_DELIVERABLE: "Ruled on whether the deliverable {these} applies",
    Action.CONFIRM_SIGNED: "Confirmed that the file for {these} is signed",
    Action.SET_PACKAGE_RULE: "Set the package's rule on {rule}",
    Action.ADD_TICK: "Added {these} to the rules that are ticked before the package goes",
    Action.TICK: "Ticked off, for the sealed package: {these}",
    Action.NAME_CLIENT: "Named the bid's client as {these}",
    Action.REMOVE_PAST_PROPOSAL: "Removed the past proposal {these}",
    Action.DECIDE_CLAUSE: "Decided {these} in the contract: {clause_outcome}",
    Action.ADD_CLAUSE: "Added a clause of {these} to the risk register",
    Action.INTERVENE: "In the meeting, {move}: {these}",
    Action.ACCEPT_RISK: "Accepted the risk in {rows}",
    Action.OVERRULE: "Overruled the checker on {rows}",
    Action.ACCEPT_GAPS: "Accepted the gaps in {rows}",
    Action.SET_SIGNERS: "Chose who signs before the bid lead: {roles}",
    Action.SIGN_PART: "Signed the {these} part of build {build}",
    Action.SIGN_BUILD: "Signed build {build}",
    Action.SUBMIT: "Marked build {build} as submitted",
    Action.ARCHIVE_BID: "Archived the bid {these}",
    Action.RESTORE_BID: "Restored the bid {these} from the archive",
}
_TITLED = (Action.DECIDE_CLAUSE, Action.EXCUSE_DELIVERABLE, Action.REMOVE_PAST_PROPOSAL)  # the item holds a title
# The subject is a name in lower case, with dashes for spaces.
_KEYED = (Action.CHANGE_FACT, Action.CONFIRM_ASSUMPTION, Action.SET_DELIVERABLE, Action.CONFIRM_SIGNED)


def narrated(entry: Entry) -> str:
    """For an entry that verifies."""
    subjects, details = [item.subject for item in entry.items], [item.details for item in entry.items]
    first = details[0]
    words = _WORDS[entry.action]
    if entry.action == Action.DISMISS_ROWS and first.get("into"):
        words = "Regrouped {these} as {into}"
    return words.format(
        into=some_of(list(dict.fromkeys(row for detail in details for row in detail.get("into", ())))),
        these=some_of([_name(entry, item) for item in entry.items]),
        records=f"{len(subjects):,} records" if subjects[1:] else "a record",
        rows=some_of([row for detail in details for row in detail.get("rows") or ()] or subjects),
        roles=", ".join(Role(role).label for role in first.get("roles", ())) or "nobody",
        rule=subjects[0].replace("_", "-"),
        on="on" if first.get("on") else "off",
        person=first.get("person") or "nobody",
        date=short_date(date.fromisoformat(first["date"])) if entry.action == Action.MOVE_DATE else "",
        clause_outcome=first.get("outcome"),
        engines=" and ".join(dict.fromkeys(detail.get("using", "rules") for detail in details)),
        move=first.get("move"),
        budget=first.get("budget"),
        build=first.get("build"),
    )


def _name(entry: Entry, item: Item) -> str:
    if entry.action in _TITLED and (title := item.details.get("title")):
        return f"“{title}”"
    return f"“{in_words(item.subject.replace('-', ' '))}”" if entry.action in _KEYED else item.subject
