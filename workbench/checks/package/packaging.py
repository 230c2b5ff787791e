"""A bid's package as the checks see it: what should be in it, and the sealed candidate that is current."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from workbench.decisions.entries import Action
from workbench.library.template import template_on_file
from workbench.response.forms.entries import Form
from workbench.response.package.candidates import Candidate, MadeFrom, SealedFile, candidates, manifest_hash
from workbench.response.package.contents import Contents, Stock, contents_of, limits_on_the_proposal
from workbench.response.package.rules import Rules, rules_in_force
from workbench.response.package.ticks import Tick, added_by_people, asked_of_people, signatures_wanted, with_rulings
from workbench.response.sections.outline import tender_brief
from workbench.store.database import Database, Record
from workbench.store.files import Files
from workbench.store.store import Store
from workbench.tender.brief.items import Brief, Chore, RuleKind, Topic, Unit
from workbench.values import content_hash

if TYPE_CHECKING:
    from workbench.checks.dossier import Dossier

_RULINGS = [Action.SET_PACKAGE_RULE, Action.ADD_TICK, Action.TICK, Action.SIGN_BUILD]
_RENDERED_BY = (RuleKind.TYPE_SIZE, RuleKind.ANONYMOUS)


@dataclass(frozen=True)
class Shelved:
    """What the workspace holds of a bid's package."""

    brief: Brief
    template: str  # its hash, if the firm has one
    rulings: Sequence[Record]
    candidates: Sequence[Candidate]
    files: Files
    cache: Path


def shelved(store: Store, db: Database, bid: str) -> Shelved:
    return Shelved(
        brief=tender_brief(db, bid),
        template=template_on_file(db)[0],
        rulings=db.select("decided", bid=bid, action=_RULINGS, order="seq"),
        candidates=candidates(db, bid),
        files=store.files,
        cache=store.cache,
    )


class Packaging:
    def __init__(self, dossier: "Dossier") -> None:
        self._dossier, self._held = dossier, dossier.shelved
        self.rules: Rules = rules_in_force(self._held.brief, self._held.rulings)

    def rule(self, kind: RuleKind) -> float:
        return self.rules[kind].value

    @cached_property
    def contents(self) -> Contents:
        dossier = self._dossier
        stock = Stock(
            board=dossier.hand_in.deliverables,
            forms=dossier.buyers_files.forms,
            draft=dossier.draft,
            priced=dossier.costing.price is not None,
            excepted=bool(dossier.contract.exceptions),
            listed_only=bool(self.rule(RuleKind.LISTED_ONLY)),
            limits=limits_on_the_proposal(self._held.brief),
        )
        return contents_of(stock)

    @cached_property
    def made_from(self) -> MadeFrom:
        """What the files say is kept apart from how they are dressed, since only the first unsettles a signature."""
        dossier, files = self._dossier, self.contents.files
        sources, price = {file.source for file in files}, dossier.costing.price
        content = content_hash(
            [file.model_dump(exclude={"name"}) for file in files],
            [(s.key, s.title, [answer.seal for answer in s.answers]) for s in dossier.draft.sections if s.answers],
            [(form.file_hash, _written(form)) for form in dossier.buyers_files.forms if form.name in sources],
            price and price.version,
            [(risk.key, risk.ruling and risk.ruling.wording) for risk in dossier.contract.exceptions],
            [self.rule(kind) for kind in _RENDERED_BY],
        )
        dress = dossier.timetable.title, dossier.firm, dossier.hand_in.client, self._held.template
        return MadeFrom(content=content, look=content_hash(*dress, [file.name for file in files]))

    @cached_property
    def fresh(self) -> Candidate | None:
        """The candidate that sealing would make again."""
        return next((one for one in self._saying_the_same if one.look == self.made_from.look), None)

    @cached_property
    def candidate(self) -> Candidate | None:
        """The one that counts. A signed one outlasts a new template or name, until another is sealed."""
        if self._dossier.timetable.submitted_at:
            return next((one for one in self._held.candidates if one.manifest == self._signed), None)
        latest = next(iter(self._saying_the_same), None)
        return latest if latest and latest.manifest == self._signed else self.fresh

    @property
    def manifest(self) -> str:
        return self.candidate.manifest if self.candidate else ""

    @cached_property
    def ticks(self) -> list[Tick]:
        dossier = self._dossier
        asked = [
            *asked_of_people([*self._held.brief.handing_in.chores, *self._loose_limits()], dossier.rows),
            *signatures_wanted(self.contents.files, dossier.hand_in.deliverables),
            *added_by_people(self._held.rulings),
        ]
        return with_rulings(asked, self._held.rulings, self.manifest)

    def _loose_limits(self) -> Iterator[Chore]:
        """Page limits on something that is no file and no section, such as a letter within a file."""
        dossier = self._dossier
        held = {limit for item in dossier.hand_in.deliverables for limit in item.limits}
        held |= {limit for file in self.contents.files for limit in file.limits}
        held |= {limit for one in dossier.draft.sections for limit in (*one.limits, *one.limits_each)}
        for item in self._held.brief.about(Topic.LIMIT):
            if item.limit and item.limit.unit is Unit.PAGES and item.limit not in held:
                yield Chore(group="Length", source=item.sources[0], text=f"{item.label}: at most {item.value}.")

    @cached_property
    def _saying_the_same(self) -> list[Candidate]:
        same = (one for one in self._held.candidates if one.content == self.made_from.content)
        whole = (one for one in same if len(one.files) == len(self.contents.files))
        return [one for one in whole if all(self._held.files.intact(file.file_hash) for file in one.files)]

    @property
    def _signed(self) -> str:
        signed = [ruling for ruling in self._held.rulings if ruling["action"] == Action.SIGN_BUILD]
        listed = json.loads(signed[-1]["detail"]).get("files", ()) if signed else ()
        return manifest_hash([SealedFile.model_validate(file) for file in listed])


def _written(form: Form) -> list[tuple[str, str]]:
    return [(entry.slot.id, entry.value) for entry in form.entries if entry.value or entry.clears]
