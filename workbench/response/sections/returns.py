"""What a writer hands back for a section, whether a person or an agent."""

from typing import Annotated, Self

from pydantic import Field, StringConstraints, ValidationError, model_validator

from workbench.errors import BadInput
from workbench.response.sections.marks import marked_sentences, one_a_line
from workbench.values import Frozen

LONGEST_TEXT = 200_000
MOST_LISTED = 2_000
_PROMPTED = ", prompted by "

Line = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=2_000)]
Lines = Annotated[tuple[Line, ...], Field(max_length=MOST_LISTED)]


class Author(Frozen):
    person: Line | None = None
    agent: Line | None = None  # the name of a role, such as "architect"
    model: Line | None = None  # the language model behind that role
    prompter: Line | None = None  # the person who runs an outside agent, where that is known

    @model_validator(mode="after")
    def _is_one_or_the_other(self) -> Self:
        if self.person and self.agent:
            raise ValueError("name a person or an agent role, not both")
        return self

    @property
    def agent_in_words(self) -> str | None:
        model = f" ({self.model})" if self.model else ""
        prompted = f"{_PROMPTED}{self.prompter}" if self.prompter else ""
        return self.agent and f"the {self.agent.replace('_', ' ')} agent{model}{prompted}"


def writer_of(author: str | None) -> str | None:
    """Whose own work some words are: their author's or, where an agent's prompter is known, that person's."""
    return author.partition(_PROMPTED)[2] or author if author else None


class Claim(Frozen):
    text: Line  # one or more whole sentences of the draft, without their citations
    evidence: Annotated[Lines, Field(min_length=1)]


class SectionReturn(Frozen):
    """Evidence may be cited in the draft, as [evidence:ID], or under `claims`. [fact:KEY] stands for a fact's value."""

    draft: Annotated[str, StringConstraints(max_length=LONGEST_TEXT)]  # one paragraph a line
    rows: Lines | None = None  # those that it answers; by default the same as before, or the section's questions
    claims: Annotated[tuple[Claim, ...], Field(max_length=MOST_LISTED)] = ()
    facts: Lines = ()
    assumptions: Lines = ()  # new ones, which the facts register does not hold
    questions: Lines = ()
    author: Author = Author()

    def marked(self) -> str:
        """The draft with each claim's citations after its sentences."""
        sentences = list(marked_sentences(self.draft))
        cited = {sentence.text: dict.fromkeys(sentence.evidence) for sentence in sentences}
        claimed: dict[str, dict[str, None]] = {}
        for claim in self.claims:
            for said in marked_sentences(claim.text):
                holding = [said.text] if said.text in cited else [t for t in cited if said.text.rstrip(".") in t]
                if not holding:
                    raise BadInput(f"The return lists a claim that its draft does not make: “{said.text}”")
                for text in holding:
                    claimed.setdefault(text, {}).update(dict.fromkeys(claim.evidence))
        if all(records.keys() <= cited[text].keys() for text, records in claimed.items()):
            return self.draft
        return one_a_line(
            s.model_copy(update={"evidence": tuple(dict.fromkeys(s.evidence) | claimed.get(s.text, {}))})
            for s in sentences
        )


def return_of(draft: str, **others: object) -> SectionReturn:
    """A return whose claims and facts are those that its draft marks."""
    if len(draft) > LONGEST_TEXT:
        raise BadInput(f"A section may have {LONGEST_TEXT:,} characters, and this has {len(draft):,}.")
    sentences = list(marked_sentences(draft))
    claims = [{"text": s.text, "evidence": s.evidence} for s in sentences if s.evidence and len(s.text) <= 2_000]
    facts = list(dict.fromkeys(key for sentence in sentences for key in sentence.facts))
    return read_return({"draft": draft, "claims": claims, "facts": facts} | others)


def read_submission(data: bytes) -> SectionReturn:
    """A file of marked text, or of a return as JSON."""
    from workbench.documents.decoding import decode

    try:
        text = decode(data)
    except UnicodeError as error:
        raise BadInput("That file is not plain text. Save its words as text, and submit that.") from error
    return read_return(text) if text.lstrip().startswith("{") else return_of(text)


def read_return(given: str | dict[str, object]) -> SectionReturn:
    """From JSON text, or from plain values."""
    try:
        if isinstance(given, str):
            return SectionReturn.model_validate_json(given)
        return SectionReturn.model_validate(given)
    except ValidationError as error:
        first = error.errors()[0]
        where = ".".join(map(str, first["loc"])) or "its form"
        raise BadInput(f"That is not a valid return ({where}): {first['msg']}.") from error
