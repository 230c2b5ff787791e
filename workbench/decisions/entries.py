"""An entry of the signed log, and the exact bytes that its signature covers."""

import json
from datetime import datetime
from enum import StrEnum
from typing import Any, Self

from workbench.values import Frozen, bytes_hash, canonical_json

PAYLOAD_TYPE = b"application/vnd.bid-workbench.decision.v1+json"
STANDING_IN = "(Standing in for the "  # opens the end of a stand-in's note


class Role(StrEnum):
    ANALYST = "analyst"
    MANAGER = "manager"
    SECURITY = "security"
    COMMERCIAL = "commercial"
    DELIVERY = "delivery"
    LEGAL = "legal"
    QUALITY = "quality"
    BID_LEAD = "bid_lead"

    @property
    def label(self) -> str:
        if self in REVIEWERS:
            return f"{self} reviewer"
        return "bid quality lead" if self is Role.QUALITY else self.replace("_", " ")


REVIEWERS = (Role.SECURITY, Role.COMMERCIAL, Role.DELIVERY, Role.LEGAL)
LEADERS = (Role.BID_LEAD, Role.MANAGER)
ANYONE = tuple(Role)


class Action(StrEnum):
    ADD_PERSON = "add_person"
    INVITE = "invite"
    JOIN = "join"
    CHANGE_ROLES = "change_roles"
    REMOVE_PERSON = "remove_person"
    SET_RULE = "set_rule"
    SET_MODEL = "set_model"
    SET_BUDGET = "set_budget"
    SET_KNOWLEDGE = "set_knowledge"

    APPROVE_EVIDENCE = "approve_evidence"
    REJECT_EVIDENCE = "reject_evidence"
    RETIRE_EVIDENCE = "retire_evidence"

    ACCEPT_ROWS = "accept_rows"
    REJECT_ROWS = "reject_rows"
    ASSIGN_ROWS = "assign_rows"
    QUALIFY = "qualify"
    PERMIT_EVIDENCE = "add_to_brief"
    DISMISS_ROWS = "dismiss_rows"
    RESTORE_ROWS = "restore_rows"
    RECLASSIFY_ROWS = "reclassify_rows"
    ACCEPT_CHANGES = "accept_changes"
    REJECT_CHANGES = "reject_changes"
    MOVE_DATE = "move_date"
    CORRECT_FILE = "correct_file"
    CONFIRM_FORM = "confirm_form"
    FILL_FORM = "fill_form"

    CHANGE_FACT = "change_fact"
    ACCEPT_FACT_REQUEST = "accept_fact_request"
    REJECT_FACT_REQUEST = "reject_fact_request"
    CONFIRM_ASSUMPTION = "confirm_assumption"

    SECOND_ESTIMATE = "second_estimate"
    SETTLE_ESTIMATE = "settle_estimate"
    SET_PLAN = "set_plan"
    RECORD_OUTCOME = "record_outcome"
    APPROVE_DEVIATION = "approve_deviation"

    SET_DELIVERABLE = "set_deliverable"
    EXCUSE_DELIVERABLE = "excuse_deliverable"
    CONFIRM_SIGNED = "confirm_signed"
    SET_PACKAGE_RULE = "set_package_rule"
    ADD_TICK = "add_tick"
    TICK = "tick"
    NAME_CLIENT = "name_client"
    REMOVE_PAST_PROPOSAL = "remove_past_proposal"

    DECIDE_CLAUSE = "decide_clause"
    ADD_CLAUSE = "add_clause"

    INTERVENE = "intervene"

    ACCEPT_RISK = "accept_risk"
    OVERRULE = "overrule"
    ACCEPT_GAPS = "accept_gaps"
    SET_SIGNERS = "set_signers"
    SIGN_PART = "sign_part"
    SIGN_BUILD = "sign_build"
    SUBMIT = "submit"
    ARCHIVE_BID = "archive_bid"
    RESTORE_BID = "restore_bid"


# The roles that can ever sign each action. The API narrows some, as when a record's category names its approver.
AUTHORITY: dict[Action, tuple[Role, ...]] = {
    Action.ADD_PERSON: LEADERS,
    Action.INVITE: LEADERS,
    Action.JOIN: ANYONE,
    Action.CHANGE_ROLES: LEADERS,
    Action.REMOVE_PERSON: LEADERS,
    Action.SET_RULE: (Role.QUALITY,),
    Action.SET_MODEL: LEADERS,
    Action.SET_BUDGET: LEADERS,
    Action.SET_KNOWLEDGE: (Role.COMMERCIAL, Role.DELIVERY, Role.LEGAL, *LEADERS),
    Action.APPROVE_EVIDENCE: REVIEWERS,
    Action.REJECT_EVIDENCE: REVIEWERS,
    Action.RETIRE_EVIDENCE: REVIEWERS + LEADERS,
    Action.ACCEPT_ROWS: ANYONE,
    Action.REJECT_ROWS: ANYONE,
    Action.ASSIGN_ROWS: ANYONE,
    Action.QUALIFY: LEADERS,
    Action.PERMIT_EVIDENCE: ANYONE,
    Action.DISMISS_ROWS: ANYONE,
    Action.RESTORE_ROWS: ANYONE,
    Action.RECLASSIFY_ROWS: ANYONE,
    Action.ACCEPT_CHANGES: ANYONE,
    Action.REJECT_CHANGES: ANYONE,
    Action.MOVE_DATE: LEADERS,
    Action.CORRECT_FILE: ANYONE,
    Action.CONFIRM_FORM: ANYONE,
    Action.FILL_FORM: ANYONE,
    Action.CHANGE_FACT: ANYONE,
    Action.ACCEPT_FACT_REQUEST: ANYONE,
    Action.REJECT_FACT_REQUEST: ANYONE,
    Action.CONFIRM_ASSUMPTION: ANYONE,
    Action.SECOND_ESTIMATE: ANYONE,
    Action.SETTLE_ESTIMATE: (Role.DELIVERY,),
    Action.SET_PLAN: (Role.DELIVERY, *LEADERS),
    Action.RECORD_OUTCOME: (*LEADERS, Role.COMMERCIAL),
    Action.APPROVE_DEVIATION: (Role.COMMERCIAL,),
    Action.SET_DELIVERABLE: ANYONE,
    Action.EXCUSE_DELIVERABLE: LEADERS,
    Action.CONFIRM_SIGNED: ANYONE,
    Action.SET_PACKAGE_RULE: ANYONE,
    Action.ADD_TICK: ANYONE,
    Action.TICK: ANYONE,
    Action.NAME_CLIENT: (*LEADERS, Role.QUALITY),
    Action.REMOVE_PAST_PROPOSAL: (*LEADERS, Role.QUALITY),
    Action.DECIDE_CLAUSE: REVIEWERS,
    Action.ADD_CLAUSE: ANYONE,
    Action.INTERVENE: ANYONE,
    Action.ACCEPT_RISK: LEADERS,
    Action.OVERRULE: (Role.QUALITY,),
    Action.ACCEPT_GAPS: LEADERS,
    Action.SET_SIGNERS: LEADERS,
    Action.SIGN_PART: REVIEWERS,
    Action.SIGN_BUILD: (Role.BID_LEAD,),
    Action.SUBMIT: LEADERS,
    Action.ARCHIVE_BID: LEADERS,
    Action.RESTORE_BID: LEADERS,
}


class Item(Frozen):
    """One thing that a decision covers: its name, the content hash that the person saw, and what they said of it."""

    subject: str
    version: str = ""
    detail: str = "{}"  # JSON, held as the text that was signed

    @classmethod
    def about(cls, subject: str, version: str = "", /, **detail: object) -> Self:
        return cls(subject=subject, version=version, detail=canonical_json(detail))

    @property
    def details(self) -> dict[str, Any]:
        return dict(json.loads(self.detail))


class Entry(Frozen):
    """Its words are plain strings, so that an altered entry can still be loaded and reported."""

    seq: int
    previous: str  # the hash of the entry before; in the first, a random value that sets this workspace apart
    signed_at: datetime
    person: str
    role: str
    stands_in_for: str | None = None
    action: str
    bid: str | None = None
    note: str = ""
    items: tuple[Item, ...]
    signature: str = ""

    @property
    def acting_as(self) -> str:
        """The role whose decision it is, whether its holder or a stand-in signed."""
        return self.stands_in_for or self.role

    @property
    def stand_in_reason(self) -> str:
        return self.note.rpartition(STANDING_IN)[2].partition(": ")[2].removesuffix(")") if self.stands_in_for else ""

    def envelope(self) -> bytes:
        """The signed bytes, framed as DSSE's pre-authentication encoding is."""
        payload = canonical_json(self.model_dump(mode="json", exclude={"signature"})).encode()
        return b"DSSEv1 %d %b %d %b" % (len(PAYLOAD_TYPE), PAYLOAD_TYPE, len(payload), payload)

    @property
    def hash(self) -> str:
        return bytes_hash(self.envelope())
