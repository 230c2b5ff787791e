"""The matcher suggests evidence for the rows that need proof. It sees the register and the library."""

from collections import Counter
from typing import TYPE_CHECKING, NamedTuple

from workbench.agents.runs import RULES, Agent, Run
from workbench.library.firm import INFERRED_NAME, NAME, standards_text, workspace_standards
from workbench.library.links import WORDS_ALONE, Matching, keep_matches, last_matching, precedents, wordings_naming
from workbench.library.matches import Match
from workbench.library.shelf import versions_in_use
from workbench.phrases import counted, in_words
from workbench.progress import Progress
from workbench.store.database import Database
from workbench.store.store import Store
from workbench.tender.bids import timetable
from workbench.values import bytes_hash, content_hash

if TYPE_CHECKING:
    from workbench.library.stacks import Stacks


class _Inputs(NamedTuple):
    wordings: dict[str, str]  # by version
    versions: dict[str, str]  # by record
    choices: object  # on earlier bids, for the same wordings; those for like wordings wait for the next run
    firm: str
    standards: str
    title: str


def match_bid(store: Store, bid: str, progress: Progress, *, retry_model: bool = False) -> str | None:
    """Returns the engine used. With the same inputs it does nothing.

    `retry_model` looks again for a model that was not to be had, and for choices made on earlier bids since.
    """
    with store.lock(f"match-{content_hash(bid)[:16]}"):
        run = Run(Agent.MATCHER, bid)
        with store.reading() as db:
            if timetable(db, bid).submitted_at:
                return None
            inputs = _inputs(store, db, bid)
            digest = content_hash(inputs)
            before = run.done_by(db, digest)
            if retry_model and before and precedents(db, bid, last_matching(db, bid).decisions):
                before = None
        if before and not (retry_model and before == WORDS_ALONE):
            return before

        from workbench.library.stacks import open_stacks

        with open_stacks(store) as stacks:
            engine = stacks.find_model(progress) if inputs.versions and inputs.wordings else RULES
            if engine != before:
                inferred = stacks.inferred_firm(inputs.versions)
                matching, matches = _match(store, stacks, bid, inputs, inputs.firm or inferred, engine, progress)
                with store.writing() as db:
                    stacks.save(db)
                    db.put_setting(INFERRED_NAME, inferred)
                    written = keep_matches(db, bid, matching, matches)
                    run.record(db, digest, written, _summary(matching, matches), engine)
        return engine


def is_matched(store: Store, db: Database, bid: str) -> bool:
    return Run(Agent.MATCHER, bid).done_by(db, content_hash(_inputs(store, db, bid))) is not None


def _inputs(store: Store, db: Database, bid: str) -> _Inputs:
    return _Inputs(
        wordings={row["version"]: row["wording"] for row in db.query("needing_proof", bid=bid)},
        versions=versions_in_use(db),
        choices=db.query("choices_on_same_wordings", bid=bid),
        firm=db.setting(NAME),
        standards=bytes_hash(standards_text(store)),
        title=timetable(db, bid).title,
    )


def _match(
    store: Store, stacks: "Stacks", bid: str, inputs: _Inputs, firm: str, engine: str, progress: Progress
) -> tuple[Matching, dict[str, Match]]:
    """Only the wordings that are new, or that a change since the last matching could touch."""
    from workbench.library.buyers import buyers_names
    from workbench.library.rematching import Choices, changed_records, untouched
    from workbench.library.standing import card_objections

    cards = stacks.cards(list(inputs.versions.values()))
    objections = zip(cards, card_objections(cards, firm), strict=True)
    now = Matching(
        engine=engine,
        setting=content_hash(firm, inputs.standards),
        versions=inputs.versions,
        objections={card.id: objection.reason for card, objection in objections if objection},
    )
    with store.reading() as db:
        before = last_matching(db, bid)
        decisions = db.next_number("decisions", "seq") - 1
        chosen, newly_chosen = precedents(db, bid), precedents(db, bid, before.decisions) if before.floors else ()
        naming = wordings_naming(db, bid, changed_records(before, now))
        rows = [row["text"] for row in db.execute("SELECT DISTINCT text FROM requirements WHERE bid = $bid", bid=bid)]
    buyer = buyers_names(inputs.title, sorted(rows), workspace_standards(store))
    now = now.model_copy(update={"buyer": buyer, "decisions": decisions})

    others = {version: text for version, text in inputs.wordings.items() if version not in naming}
    floors = untouched(stacks, before, now, Choices(chosen, newly_chosen), others, firm, progress)
    wanted = {version: text for version, text in inputs.wordings.items() if version not in floors}
    matches: dict[str, Match] = {}
    if wanted:
        matcher = stacks.whole(inputs.versions, firm, progress).for_bid(chosen, ignore=now.buyer)
        matches = dict(zip(wanted, matcher.match(list(wanted.values()), progress), strict=True))
    floors |= {version: match.floor for version, match in matches.items()}
    return now.model_copy(update={"floors": floors}), matches


def _summary(matching: Matching, matches: dict[str, Match]) -> str:
    counts = Counter(match.status for match in matches.values())
    said = ", ".join(f"{number} {in_words(status).lower()}" for status, number in counts.most_common())
    rows, records = counted(len(matching.floors), "row"), counted(len(matching.versions), "record")
    done = f"Matched {len(matches):,} of {rows} against {records}"
    return f"{done}: {said}" if said else done
