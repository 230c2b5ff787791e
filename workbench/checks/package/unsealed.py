"""Before a Word form is sealed, what goes into it against the limits of the deliverables that it stands for."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from workbench.checks.dossier import Dossier
from workbench.checks.findings import Finding
from workbench.checks.package.limits import estimated_pages, headed_item
from workbench.checks.package.reading import package_finding, settings_in
from workbench.response.builds.handed_in import Count, count
from workbench.response.deliverables.board import Deliverable
from workbench.response.forms.entries import Entry, Form
from workbench.response.forms.survey import FormKind
from workbench.response.package.contents import Origin
from workbench.store.files import Files
from workbench.tender.brief.items import Limit, Unit


def forms_within_length(dossier: Dossier) -> Iterator[Finding]:
    board, forms = dossier.hand_in.deliverables, {form.name: form for form in dossier.buyers_files.forms}
    for file in dossier.package.contents.files:
        items = [item for item in board if item.id in file.deliverables]
        if not items or file.origin is not Origin.FORM or (form := forms[file.source]).kind is not FormKind.WORD:
            continue
        filled = _by_deliverable(form, board) if items[1:] else {items[0].id: form.filled}
        for item in items:
            for length in _overruns(form, filled[item.id], item.limits, dossier.shelved.files):
                message = f"{file.name} gives “{item.title}” {length}."
                yield package_finding("length", file.name, message, "Shorten it.", owner=item.owner)


def _by_deliverable(form: Form, board: Sequence[Deliverable]) -> Mapping[str, Sequence[Entry]]:
    """Where one document is several, each has the places under its heading."""
    filled: dict[str, list[Entry]] = defaultdict(list)
    within = ""
    for entry in form.entries:
        for heading in entry.slot.under:
            within = headed_item(heading, board) or within
        if entry.value:
            filled[within].append(entry)
    return filled


def _overruns(form: Form, entries: Sequence[Entry], limits: Sequence[Limit], files: Files) -> Iterator[Count]:
    """One box that is over a limit by itself has its own finding."""
    text = "\n".join(entry.value for entry in entries)
    reported = {one.limit for entry in entries for one in entry.counts if one.over}
    for limit in limits:
        length = count(text, limit)
        if length.estimated and length.used > limit.most / 2:  # under that, no type or margin takes it over
            blank = form.file_hash
            pages = estimated_pages(text, limit, settings_in(files, blank, form.name), files.get(blank))
            length = Count(used=pages, limit=limit)
        if length.over and limit not in reported and limit.unit is not Unit.MEGABYTES:
            yield length
