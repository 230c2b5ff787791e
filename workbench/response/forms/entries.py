"""A form as it stands for one bid: what goes in each place, or why nothing does."""

from enum import StrEnum
from pathlib import PureWindowsPath

from workbench.response.builds.handed_in import Count
from workbench.response.forms.choices import Choice
from workbench.response.forms.slots import Holds, Mapping, Slot, Total
from workbench.response.forms.survey import FormKind
from workbench.response.rows.standing import Status
from workbench.values import Frozen


class Why(StrEnum):
    """Why a place is filled, blank, or left as it arrived."""

    ANSWERED = "answered"
    CHOSEN = "chosen"
    FROM_FACT = "from_fact"
    ADDED_UP = "added_up"

    UNAPPROVED = "unapproved"
    NO_WORDS = "no_words"
    CODE_NEEDED = "code_needed"
    BEYOND_STATUS = "beyond_status"
    EXPLANATION_NEEDED = "explanation_needed"
    TOO_LONG = "too_long"
    NOT_GIVEN = "not_given"
    TO_SIGN = "to_sign"

    BARRED = "barred"
    KEPT = "kept"
    UNUSED = "unused"
    NO_ROW = "no_row"


REASONS = {
    Why.ANSWERED: "From the accepted answer.",
    Why.CHOSEN: "A person chose or typed it.",
    Why.FROM_FACT: "From a fact.",
    Why.ADDED_UP: "The sum of the amounts above it.",
    Why.UNAPPROVED: "Its row has no approved answer.",
    Why.NO_WORDS: "Its row was accepted with no words to hand in.",
    Why.CODE_NEEDED: "The row's status cannot tell which value applies. A person must choose.",
    Why.BEYOND_STATUS: "The value that was chosen claims more than the row's status now allows.",
    Why.EXPLANATION_NEEDED: "The buyer requires an explanation with this response.",
    Why.TOO_LONG: "The answer is longer than a cell can hold.",
    Why.NOT_GIVEN: "Nobody has typed it, and no fact gives it.",
    Why.TO_SIGN: "For a person to sign.",
    Why.KEPT: "It stays as the buyer sent it.",
    Why.UNUSED: "A further column. Type in it where it applies.",
    Why.NO_ROW: "Its row is withdrawn, dismissed or not in the register.",
}
_LEFT_ALONE = (Why.BARRED, Why.KEPT, Why.UNUSED, Why.NO_ROW)


class Entry(Frozen):
    slot: Slot
    key: str  # names what is asked. Repeats share it, and so share a person's choice
    why: Why
    value: str = ""
    rows: tuple[str, ...] = ()
    section: str = ""  # the key of the section that a whole box takes
    status: Status | None = None  # the weakest of its rows'
    allowed: tuple[str, ...] = ()  # the dropdown's values that claim no more than that
    counts: tuple[Count, ...] = ()
    choice: Choice | None = None

    @property
    def left_alone(self) -> bool:
        return self.why in _LEFT_ALONE

    @property
    def blank(self) -> bool:
        return not (self.value or self.left_alone)

    @property
    def clears(self) -> bool:
        """Whether filling takes out a sample, or an answer that someone left."""
        return not self.left_alone and self.slot.holds in (Holds.SAMPLE, Holds.STRANGERS)

    @property
    def reason(self) -> str:
        return self.slot.barred if self.why is Why.BARRED else REASONS[self.why]


class FormState(StrEnum):
    PROPOSED = "proposed"
    CONFIRMED = "confirmed"
    SET_ASIDE = "set_aside"
    UNFILLABLE = "unfillable"


class Form(Frozen):
    name: str
    first_issue: str
    file_hash: str
    kind: FormKind
    state: FormState
    version: str  # names the file and its mapping, for `seen`
    shape: str
    note: str  # where its mapping comes from, or what to do with a file that cannot be filled
    mapping: Mapping
    entries: tuple[Entry, ...] = ()
    names_left: tuple[str, ...] = ()  # of other bidders
    still_named: tuple[str, ...] = ()  # where filling cannot take those names out
    totals: tuple[Total, ...] = ()

    @property
    def file_name(self) -> str:
        """The buyer's name for it, without any folder or archive that it came in."""
        return PureWindowsPath(self.name).name

    @property
    def filled(self) -> list[Entry]:
        return [entry for entry in self.entries if entry.value]

    @property
    def blanks(self) -> list[Entry]:
        return [entry for entry in self.entries if entry.blank]

    @property
    def strangers(self) -> list[Entry]:
        """The places that arrived with someone else's answers in them."""
        left = (entry for entry in self.entries if entry.clears and entry.slot.holds is Holds.STRANGERS)
        return [entry for entry in left if entry.slot.held != entry.value or not entry.slot.facts]


class FilledForm(Frozen):
    """A form's bytes, with the report of what went where."""

    form: Form
    data: bytes
    changed_parts: tuple[str, ...]
