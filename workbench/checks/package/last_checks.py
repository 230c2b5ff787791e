"""The last checks, as the gate runs them. Those on a file's bytes wait until a candidate is sealed."""

from collections.abc import Callable, Iterable, Iterator

from workbench.checks.dossier import Dossier
from workbench.checks.findings import Finding, Remedy
from workbench.checks.package import leaks, limits, tidiness, unsealed
from workbench.checks.package.reading import Opened, package_finding
from workbench.phrases import quoted
from workbench.response.deliverables.board import Volume
from workbench.response.deliverables.enclosures import unlisted_enclosures
from workbench.response.deliverables.file_names import format_of
from workbench.response.package.contents import Origin

TICKS = "ticks"
ON_EACH_FILE: tuple[Callable[[Dossier, Opened], Iterable[Finding]], ...] = (
    limits.named_and_readable,
    limits.within_size,
    limits.within_length,
    limits.large_enough_type,
    tidiness.no_placeholders,
    tidiness.no_marks_of_ours,
    tidiness.nothing_left_in,
    leaks.no_price,
    leaks.anonymous,
    leaks.no_costs,
    leaks.no_other_client,
)


def everything_is_made(dossier: Dossier) -> Iterator[Finding]:
    contents = dossier.package.contents
    for unmade in contents.unmade:
        item = unmade.item
        message = f"The deliverable “{item.title}” has no file: {unmade.cause}."
        yield package_finding("missing", item.id, message, unmade.fix, (item.version, unmade.cause), owner=item.owner)
    for paper in unlisted_enclosures(dossier.rows, dossier.hand_in.deliverables):
        message = f"The board has no “{paper.title}”, and {paper.rows[0]} asks: {quoted(paper.asked, 200)}"
        action = "Add it on the Deliverables page, unless it goes inside another file."
        yield package_finding("enclosure", paper.title, message, action, paper.title, warning=True)


def sealed_files_pass(dossier: Dossier) -> Iterator[Finding]:
    package = dossier.package
    if not (candidate := package.candidate):
        yield from unsealed.forms_within_length(dossier)
        return
    for planned, file in zip(package.contents.files, candidate.files, strict=True):
        opened = Opened(dossier, planned, file)
        yield from (finding for check in ON_EACH_FILE for finding in check(dossier, opened))
    yield from limits.fits_the_email(dossier, candidate.files)
    yield from _not_as_listed(dossier)


def _not_as_listed(dossier: Dossier) -> Iterator[Finding]:
    contents = dossier.package.contents
    for file in contents.left_out:
        if file.origin is Origin.PROPOSAL and file.volume is Volume.PRICE:
            message = "The price narrative is not handed in, since the price goes in a file that the buyer asks for."
            action = "If the buyer takes it, add a deliverable in the price volume and have it made as the proposal."
            yield package_finding("left_out", file.name, message, action, warning=True)
    firsts: dict[object, str] = {}
    for file in (file for file in contents.files if file.origin is Origin.PROPOSAL):
        if (first := firsts.setdefault((file.sections, format_of(file.name)), file.name)) != file.name:
            action = "Choose the sections of each on the deliverables board."
            yield package_finding("twice", file.name, f"{file.name} says the same as {first}.", action)
    if any(item.source and item.volume is Volume.TECHNICAL for item in dossier.hand_in.deliverables):
        for file in contents.files:
            if file.origin is Origin.PROPOSAL and not file.deliverables:
                message = f"{file.name} is handed in, and is not on the tender's list."
                action = "Have a deliverable made as the proposal, or set the rule that only listed files go."
                yield package_finding("unlisted", file.name, message, action, warning=True)


def all_is_ticked(dossier: Dossier) -> Iterator[Finding]:
    """One finding for each rule, so that the signed report names every one that was let through."""
    package = dossier.package
    for tick in package.ticks if package.candidate else ():
        if not tick.ticked_by:
            message = f"Nobody has ticked the rule “{tick.text}”"
            message += f" ({tick.promised}.)" if tick.promised else ""
            action = "Tick it on the Package page."
            remedy = Remedy.ACCEPT_RISK if tick.grave else Remedy.ACCEPT_GAPS
            about = package.manifest, tick.id
            yield package_finding(TICKS, "package", message, action, about, remedy, warning=bool(tick.promised))
