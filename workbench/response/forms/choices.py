"""What people have signed about a bid's forms: each form's mapping, and what goes in single places."""

from dataclasses import dataclass
from json import loads

from workbench.decisions.entries import Action
from workbench.library.firm import firm_name
from workbench.response.facts.register import bid_facts
from workbench.response.forms.slots import Mapping
from workbench.store.database import Database
from workbench.values import Frozen, content_hash


class Confirmation(Frozen):
    bid: str
    file: str  # the name of its first issue
    shape: str
    person: str
    in_force: bool  # in this bid: its own, or signed before it began
    mapping: Mapping
    aside: bool = False  # the file is not handed in as a form
    facts: tuple[str, ...] = ()  # the keys of those that its fields draw on


class Choice(Frozen):
    """What a person put in a place. With nothing set, the place goes back to what is proposed."""

    value: str = ""
    fact: str = ""
    rows: tuple[str, ...] = ()  # the versions of the wordings whose answers go there
    section: str = ""  # or the key of the section that does
    keep: bool = False  # leave it as it arrived
    priced: str = ""  # the version of the bid's price that a figure was taken from


@dataclass(frozen=True)
class Choices:
    bid: str
    confirmations: tuple[Confirmation, ...]  # oldest first
    chosen: dict[str, Choice]

    def about(self, file: str, shape: str) -> Confirmation | None:
        """The bid's own word on a form; or else the latest on the same layout, one that is in force if any is."""
        same = [one for one in self.confirmations if one.shape == shape]
        own = [one for one in same if (one.bid, one.file) == (self.bid, file)]
        others = [one for one in same if not one.aside]
        return next(reversed(own or [one for one in others if one.in_force] or others), None)


def form_choices(db: Database, bid: str) -> Choices:
    decided = db.execute(
        """
        WITH own AS (FROM bids WHERE name = $own)
        SELECT action, bid, person, unnest(items, recursive := true), bid = $own OR (
            signed_at <= (SELECT created_at FROM own)
            AND bid IN (SELECT name FROM bids WHERE number < (SELECT number FROM own))
        ) AS in_force
        FROM decisions WHERE action IN ('confirm_form', 'fill_form') AND (action = 'confirm_form' OR bid = $own)
        ORDER BY seq
        """,
        own=bid,  # not $bid, which marks a statement that reads no other bid
    )
    confirmations, chosen = [], {}
    for row in decided:
        if row["action"] == Action.FILL_FORM:
            chosen[row["version"]] = Choice.model_validate_json(row["detail"])
        else:
            signed = {key: row[key] for key in ("bid", "person", "in_force")} | loads(row["detail"])
            confirmations.append(Confirmation(file=row["subject"], shape=row["version"], **signed))
    return Choices(bid, tuple(confirmations), {key: one for key, one in chosen.items() if one != Choice()})


def forms_hash(db: Database, bid: str) -> str:
    """Names all that goes into a bid's forms besides its answers. It is "" until someone has confirmed a form."""
    choices = form_choices(db, bid)
    standing = {(one.bid, one.file, one.shape): one for one in choices.confirmations if one.in_force}
    if not standing and not choices.chosen:
        return ""
    drawn_on = {key for one in standing.values() for key in one.facts} | {c.fact for c in choices.chosen.values()}
    return content_hash(
        [one.model_dump(exclude={"person"}) for one in standing.values()],
        {key: choice.model_dump(exclude_defaults=True) for key, choice in choices.chosen.items()},
        {fact.key: fact.value for fact in bid_facts(db, bid) if fact.key in drawn_on},
        firm_name(db),
    )
