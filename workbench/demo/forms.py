"""The demo's part about the buyer's own workbook."""

from collections.abc import Iterator

from workbench.api.bid import Bid
from workbench.decisions.log import Signer
from workbench.response.forms.entries import FormState, Why
from workbench.response.forms.slots import Meaning


def fill_the_forms(bid: Bid, analyst: Signer) -> Iterator[str]:
    for proposed in bid.forms.all():
        if proposed.state is not FormState.PROPOSED:
            continue
        bid.forms.confirm(proposed.name, by=analyst)
        form = bid.forms.get(proposed.name)
        # Where an accepted answer hedges, the analyst claims the lesser thing.
        partly = next((code.value for code in form.mapping.codes if code.meaning is Meaning.PARTLY), "")
        if partly and any(entry.why is Why.CODE_NEEDED for entry in form.entries):
            bid.forms.set_waiting(form.name, partly, by=analyst)
            form = bid.forms.get(form.name)
        yield (
            f"{analyst.name} confirms the columns and codes of {form.name}. "
            f"{len(form.filled)} cells are filled, and {len(form.blanks)} stay blank."
        )
