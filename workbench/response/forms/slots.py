"""A form as values: the places to write in it, and what a person confirms about them."""

from enum import StrEnum

from workbench.documents.forms.references import Spot
from workbench.phrases import in_words
from workbench.tender.brief.items import Limit
from workbench.values import Frozen


class Takes(StrEnum):
    CODE = "code"  # one of the buyer's values, in answer to a row
    ANSWER = "answer"
    EXPLANATION = "explanation"  # the answer, beside a code
    FIELD = "field"  # something that no row asks for, such as an address
    PRICE = "price"
    SIGNATURE = "signature"


class Holds(StrEnum):
    """What stood in a place when the form arrived."""

    NOTHING = "nothing"
    PROMPT = "prompt"
    SAMPLE = "sample"
    BUYERS = "buyers"  # the buyer's own entry, which stays
    STRANGERS = "strangers"  # an answer that someone left


class PricePart(StrEnum):
    DESCRIPTION = "description"
    RATE = "rate"
    QUANTITY = "quantity"
    AMOUNT = "amount"
    OTHER = "other"


FIGURES = (PricePart.RATE, PricePart.QUANTITY, PricePart.AMOUNT)


class PriceCell(Frozen):
    sheet: str = ""
    table: str  # where its table's header begins
    line: int
    part: PricePart
    heading: str
    item: str = ""  # what the buyer wrote on its line


class Slot(Frozen):
    """One place to write."""

    id: str  # "Prices!E10", or in a Word form its number
    takes: Takes
    label: str
    spot: Spot | None = None
    blocks: tuple[int, ...] = ()  # the document's blocks that ask for it
    options: tuple[str, ...] = ()
    marks: tuple[Spot, ...] = ()  # the cell to mark for each option, where the code itself is not written
    limits: tuple[Limit, ...] = ()
    held: str = ""
    holds: Holds = Holds.NOTHING
    barred: str = ""  # why it cannot be written in
    facts: tuple[str, ...] = ()  # the keys of the facts that would fill it
    explains: str = ""  # the id of the code that it explains
    required: bool = False  # an explanation, whatever the code
    prefix: str = ""  # the label that shares its cell
    heading: str = ""  # of a further column beside a row's answer, such as a reference or a date
    under: tuple[str, ...] = ()  # in Word, the headings since the place before
    price: PriceCell | None = None
    adds: tuple[str, ...] = ()  # for a total in Word, the ids of the amounts above it


class Meaning(StrEnum):
    """What a code claims."""

    MET = "met"
    PARTLY = "partly"
    NOT_MET = "not_met"
    NOT_APPLICABLE = "not_applicable"
    STATES = "states"  # a fact with no better or worse, such as where a service is hosted

    @property
    def label(self) -> str:
        return {"partly": "Partly met", "states": "States a fact"}.get(self, in_words(self))


class Code(Frozen):
    value: str
    meaning: Meaning
    explained: bool = False  # the buyer wants an explanation with it


class Columns(Frozen):
    """Which columns of a sheet take what, by letter."""

    sheet: str
    requirement: str
    answer: str = ""
    comment: str = ""
    values: tuple[str, ...] = ()  # the codes for cells that have no dropdown
    marks: tuple[str, ...] = ()  # where each of those codes has a column of its own, to be marked with an X


class Mapping(Frozen):
    """What a person confirms about a form."""

    columns: tuple[Columns, ...] = ()
    codes: tuple[Code, ...] = ()


class Total(Frozen):
    """A formula that adds up a price form."""

    label: str
    spot: Spot
    ceiling: float | None = None
    amount: float | None = None
