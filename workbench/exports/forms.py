"""A buyer's form with the bid's entries written in, and compared with the original before it is handed over."""

from decimal import Decimal

from workbench.documents.forms.comparison import Comparison, compare_csv, compare_word, compare_workbooks
from workbench.documents.forms.controls import let_rows_grow
from workbench.documents.forms.workbook import fill_csv, fill_workbook
from workbench.documents.word.styles import W
from workbench.errors import Blocked
from workbench.response.forms.entries import Entry, FilledForm, Form, Why
from workbench.response.forms.listing import cell_contents
from workbench.response.forms.slots import PricePart
from workbench.response.forms.survey import FormKind, Survey, word_body
from workbench.response.forms.word_blanks import Walk


def filled_form(original: bytes, survey: Survey, form: Form) -> FilledForm:
    """The same form and entries always give the same bytes."""
    contents = cell_contents(form.entries)
    if survey.book is None:
        data, comparison = _word(original, form)
    elif form.kind is FormKind.CSV:
        data = fill_csv(original, contents)
        comparison = compare_csv(original, data, contents)
    else:
        data = fill_workbook(original, survey.book, contents, form.names_left)
        comparison = compare_workbooks(original, data, survey.book, contents, form.names_left)
    if comparison.faults:
        raise Blocked(
            f"{form.name} could not be filled without harm: {'; '.join(comparison.faults[:3])}.\n"
            "Set the form aside, fill it in yourself and attach it."
        )
    return FilledForm(form=form, data=data, changed_parts=comparison.changed_parts)


def _as_printed(entry: Entry) -> str:
    """A Word cell has no number format, so money is written out in full. Nothing is rounded."""
    price = entry.slot.price
    money = entry.why is Why.ADDED_UP or (price and price.part in (PricePart.RATE, PricePart.AMOUNT))
    if not (money and entry.value) or entry.slot.options:
        return entry.value
    return f"{Decimal(entry.value):,.{max(2, len(entry.value.partition('.')[2].rstrip('0')))}f}"


def _word(original: bytes, form: Form) -> tuple[bytes, Comparison]:
    parts, main, root = word_body(original)
    blanks, positions = Walk(root).blanks, {paragraph: at for at, paragraph in enumerate(root.iter(f"{W}p"))}
    writes = [(blanks[int(e.slot.id) - 1].control, _as_printed(e)) for e in form.entries if e.value or e.clears]
    written = {positions[paragraph] for control, _ in writes for paragraph in control.paragraphs}
    for control, value in reversed(writes):  # from the end, so that places earlier in a line stay where they were
        let_rows_grow(control.paragraphs[0])
        control.write(value)
    if writes:
        parts.put(main, root)
    parts.remove_names(form.names_left)
    data = parts.packed()
    answers = [value for control, value in writes if not control.options]
    return data, compare_word(original, data, main, written, answers, form.names_left)
