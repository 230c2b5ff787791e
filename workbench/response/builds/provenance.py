"""Where each paragraph of a build came from: its brief, its evidence, its author and the build that it entered."""

from itertools import takewhile

from pydantic_core import to_json

from workbench.errors import NotFound
from workbench.response.builds.draft import Cited, Section
from workbench.response.builds.handed_in import as_paragraphs
from workbench.response.builds.stored import load_build
from workbench.response.sections.answers import Origin
from workbench.response.sections.briefs import SectionBrief, stored_brief
from workbench.store.database import Database
from workbench.values import Frozen


class Paragraph(Frozen):
    text: str
    rows: tuple[str, ...]
    evidence: tuple[Cited, ...]
    facts: tuple[str, ...]
    author: str | None  # None where the rules took it from a record or a requirement, or its writer gave no name
    written: bool
    accepted_by: str | None
    entered: int  # the first of the builds that have held these words without a break
    brief: str | None  # the version of the brief that its writer was given

    @property
    def story(self) -> str:
        made = "Taken from a record" if self.evidence else "Made from the buyer's words"
        source = f"Written by {self.author or 'someone who gave no name'}" if self.written else made
        accepted = f"accepted by {self.accepted_by}" if self.accepted_by else "not accepted yet"
        return f"{source}, and {accepted}. It entered in build {self.entered}."


class Provenance(Frozen):
    build: int
    key: str
    title: str
    paragraphs: tuple[Paragraph, ...]
    brief: SectionBrief | None  # as it was when the section's text was written


def provenance(db: Database, bid: str, name: str, number: int | None) -> Provenance:
    build = load_build(db, bid, number)
    wanted = name.strip().casefold()
    section = next((s for s in build.draft.sections if wanted in (s.key, s.title.casefold())), None)
    if section is None:
        raise NotFound(f"Build {build.number} has no section '{name}'. `workbench sections list` shows the keys.")
    earlier = _earlier(db, bid, section.key, build.number)
    saves = db.select("answers", bid=bid, section=section.key, order="revision")
    briefs = {
        row["version"]: Origin.model_validate_json(row["origin"]).brief
        for row in saves
        if row["written_at"] <= build.built_at
    }
    paragraphs = [
        Paragraph(
            text=text,
            rows=answer.rows,
            evidence=tuple(dict.fromkeys(cited for sentence in sentences for cited in sentence.evidence)),
            facts=tuple(dict.fromkeys(key for sentence in sentences for key, _ in sentence.facts)),
            author=answer.author,
            written=bool(answer.written),
            accepted_by=answer.accepted_by,
            entered=build.number - _held_by(earlier, text),
            brief=briefs.get(answer.written),
        )
        for answer in section.answers
        for sentences in as_paragraphs(answer.sentences)
        for text in [" ".join(sentence.text for sentence in sentences)]
    ]
    brief = next((stored_brief(db, paragraph.brief) for paragraph in paragraphs if paragraph.brief), None)
    return Provenance(
        build=build.number, key=section.key, title=section.title, paragraphs=tuple(paragraphs), brief=brief
    )


def _held_by(builds: list[set[str]], text: str) -> int:
    return len(list(takewhile(lambda paragraphs: text in paragraphs, builds)))


def _earlier(db: Database, bid: str, key: str, number: int) -> list[set[str]]:
    """The section's paragraphs in each build before this one, the latest first. Each version is read once."""
    versions = db.execute(
        """
        SELECT section, list(number) AS numbers
        FROM (SELECT number, unnest(sections) AS version FROM builds WHERE bid = $bid AND number < $number)
        JOIN (FROM sections WHERE starts_with(section, $opening)) USING (version)
        GROUP BY section
        """,
        bid=bid,
        number=number,
        opening=f'{{"key":{to_json(key).decode()},',
    )
    held: dict[int, set[str]] = {}
    for row in versions:
        answers = Section.model_validate_json(row["section"]).answers
        texts = {" ".join(s.text for s in paragraph) for a in answers for paragraph in as_paragraphs(a.sentences)}
        held |= dict.fromkeys(row["numbers"], texts)
    return [held.get(earlier, set()) for earlier in range(number - 1, 0, -1)]
