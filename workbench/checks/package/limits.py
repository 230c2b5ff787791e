"""The sealed files against the tender's limits: names, formats, sizes, lengths and type."""

from collections.abc import Iterator, Sequence
from math import ceil
from statistics import median

from workbench.checks.dossier import Dossier
from workbench.checks.findings import Finding, Remedy
from workbench.checks.package.reading import Opened, Said, package_finding
from workbench.documents.leftovers import Setting, Trace, word_text_area
from workbench.documents.limits import MEGABYTE
from workbench.phrases import counted, quoted
from workbench.response.builds.handed_in import count
from workbench.response.deliverables.board import Deliverable, Volume
from workbench.response.deliverables.file_names import format_of, has_required_name
from workbench.response.deliverables.links import part_label
from workbench.response.package.candidates import SealedFile
from workbench.response.package.contents import Origin
from workbench.tender.brief.items import Limit, RuleKind, Unit
from workbench.tender.brief.passages import telling_words

ENCODED = 1.37  # how much larger a file is inside an email, in base64 with its line breaks
NEAR = 0.85  # of a page limit, from where an estimate cannot be trusted to be under it
FEW_CHARACTERS = 40  # in small type, such as the marks of footnotes
_ESTIMATED_IN = 11  # points
_ESTIMATED_ON = 6.5 * 9  # inches


def named_and_readable(dossier: Dossier, opened: Opened) -> Iterator[Finding]:
    """The board has said all this of an attached file, unless it is a zip."""
    name, said_already = opened.name, any(item.file and item.file.unread for item in opened.items)
    if opened.reading.unread and not (opened.attached and said_already):
        fault = f"cannot be opened, so it was not checked: {opened.reading.unread}"
        yield opened.finding("unreadable", fault, "Hand in a file that opens.", remedy=Remedy.ACCEPT_RISK)
    for item in opened.items:
        if not opened.attached and (formats := item.endings) and format_of(name) not in formats:
            fault = f"must be {' or '.join(formats).upper()}, for “{item.title}”."
            yield opened.finding("format", fault, "Save it in that format and attach it.", remedy=Remedy.ACCEPT_RISK)
        given = item.handed_in.name if item.handed_in else None
        if item.required_name and name != given and not has_required_name(name, item.required_name):
            fault, action = f"must be named {item.file_name}.", "Write the whole name on the deliverables board."
            yield opened.finding("name", fault, action, remedy=Remedy.ACCEPT_RISK)


def within_size(dossier: Dossier, opened: Opened) -> Iterator[Finding]:
    size = opened.file.size / MEGABYTE
    if opened.attached and any(" MB" in fault for item in opened.items for fault in item.faults):
        return
    for kind, sent in ((RuleKind.FILE_SIZE, size), (RuleKind.EMAIL_SIZE, size * ENCODED)):
        rule = dossier.package.rules[kind]
        if rule.value and sent > rule.value:
            how = " once it is encoded for email" if kind is RuleKind.EMAIL_SIZE else ""
            fault = f"is {sent:,.1f} MB{how}, and the limit is {rule.value:,g} MB."
            yield opened.finding("size", fault, "Make it smaller, or split it.", remedy=Remedy.ACCEPT_RISK, rule=rule)
            return


def emails(files: Sequence[SealedFile], megabytes: float) -> list[list[SealedFile]]:
    """Few emails that each keep to the limit: the largest file first, into the first that has room."""
    packed: list[list[SealedFile]] = []
    for file in sorted(files, key=lambda file: -file.size):
        room = megabytes * MEGABYTE / ENCODED - file.size
        if fits := next((email for email in packed if sum(one.size for one in email) <= room), None):
            fits.append(file)
        else:
            packed.append([file])
    return packed


def fits_the_email(dossier: Dossier, files: Sequence[SealedFile]) -> Iterator[Finding]:
    rule = dossier.package.rules[RuleKind.EMAIL_SIZE]
    if not rule.value or len(split := emails(files, rule.value)) < 2:
        return
    several = bool(dossier.package.rule(RuleKind.SEVERAL_EMAILS))
    total = sum(file.size for file in files) * ENCODED / MEGABYTE
    message = f"Encoded for email, the package is {total:,.1f} MB, and the limit is {rule.value:,g} MB."
    listed = "; ".join(f"({number}) {', '.join(file.name for file in one)}" for number, one in enumerate(split, 1))
    action = f"Send {len(split)} emails: {listed}." if several else "Make it smaller, or ask to send several emails."
    yield package_finding("email", "package", message, action, rule=rule, warning=several)


def within_length(dossier: Dossier, opened: Opened) -> Iterator[Finding]:
    limited = [(item, limit) for item in opened.items for limit in item.limits if limit.unit is not Unit.MEGABYTES]
    for item, limit in [*limited, *((None, limit) for limit in opened.planned.limits)]:
        if item and opened.attached and opened.reading.pages and limit.unit is Unit.PAGES:
            continue  # the board has counted them
        part = _part(opened, item, dossier.hand_in.deliverables) if item and opened.items[1:] else None
        used, exact = _used(opened, part, limit)
        if used > limit.most * (1 if exact else NEAR):
            subject = f"gives “{item.title}”" if item and part else "has"
            fault = f"{subject} {'' if exact else 'about '}{used:,g} {limit.unit}, and the limit is {limit.most:,g}."
            action = "Shorten it." if exact else "Open it and count the pages. Shorten it if it is over."
            yield opened.finding("length", fault, action, remedy=Remedy.ACCEPT_RISK, warning=used <= limit.most)
    yield from _long_sections(dossier, opened)


def _long_sections(dossier: Dossier, opened: Opened) -> Iterator[Finding]:
    """A section may start and end in the middle of a page, so one page more than its limit is only a doubt."""
    pages = dict(opened.file.section_pages)
    for section in dossier.draft.sections:
        for limit in section.limits:
            if limit.unit is Unit.PAGES and (used := pages.get(section.key, 0)) > limit.most:
                fault = f"has “{section.title}” on {counted(used, 'page')}, and the limit is {limit.most:,g}."
                doubt = used <= ceil(limit.most) + 1
                yield opened.finding("length", fault, "Shorten it.", remedy=Remedy.ACCEPT_RISK, warning=doubt)


def _used(opened: Opened, part: Sequence[Said] | None, limit: Limit) -> tuple[float, bool]:
    """How much of the limit is used, and whether that is a count rather than an estimate."""
    if limit.unit is not Unit.PAGES:
        within = set(part) if part else None
        return count("\n".join(line.text for line in opened.lines if not within or line in within), limit).used, True
    if not part:
        saved = [found.text for found in opened.reading.leftovers if found.trace is Trace.PAGES and opened.attached]
        if known := opened.file.pages or opened.reading.pages or int(next(iter(saved), 0)):
            return known, True
    if opened.reading.unread or not opened.name.lower().endswith(".docx"):
        return 0, True
    text = "\n".join(line.text for line in part or opened.reading.lines)
    return estimated_pages(text, limit, opened.settings, opened.data), False


def estimated_pages(text: str, limit: Limit, settings: Sequence[Setting], word_file: bytes) -> float:
    """The pages that a text takes in this type, between that file's margins."""
    sizes = [one.size for one in settings for _ in range(1 + len(one.text) // 50)] or [_ESTIMATED_IN]
    room = (word_text_area(word_file) or _ESTIMATED_ON) / _ESTIMATED_ON
    return round(count(text, limit).used * (median(sizes) / _ESTIMATED_IN) ** 2 / room, 1)


def _part(opened: Opened, item: Deliverable, board: Sequence[Deliverable]) -> Sequence[Said] | None:
    """Where one document is several deliverables: from this one's heading to the next one's."""
    lines = opened.reading.lines
    starts = [(at, headed_item(line.text, board)) for at, line in enumerate(lines) if line.heading]
    start = next((at for at, headed in starts if headed == item.id), None)
    if start is None:
        return None
    return lines[start : next((at for at, headed in starts if at > start and headed not in ("", item.id)), None)]


def headed_item(heading: str, board: Sequence[Deliverable]) -> str:
    """The deliverable with the same label, such as "Form B", or else much the same words."""
    label, words = part_label(heading), telling_words(heading)
    for item in board:
        named = telling_words(item.title)
        if label == part_label(item.title) if label else len(words & named) > 0.7 * len(words | named):
            return item.id
    return ""


def large_enough_type(dossier: Dossier, opened: Opened) -> Iterator[Finding]:
    """A certificate is set by its issuer, so an attached file counts only in the technical or the price volume."""
    rule = dossier.package.rules[RuleKind.TYPE_SIZE]
    if not rule.value or (opened.file.origin is Origin.ATTACHED and opened.file.volume is Volume.OTHER):
        return
    small = [one for one in opened.settings if one.size < rule.value - 0.2]
    if sum(len(one.text) for one in small) > FEW_CHARACTERS:
        example = max(small, key=lambda one: len(one.text))
        fault = f"has text in {example.size:g}-point type, and the least is {rule.value:g}: "
        fault += quoted(example.text, 100)
        yield opened.finding("type_size", fault, "Set it in larger type.", remedy=Remedy.ACCEPT_RISK, rule=rule)
