"""The proposal as a Word file, on the firm's template or on the house one."""

from collections.abc import Mapping

from docx.document import Document
from docx.enum.section import WD_SECTION_START
from docx.shared import Pt

from workbench.documents.word.styles import W
from workbench.exports.proposal import layout
from workbench.exports.proposal.content import PageRules, PageSize, Paragraph, Proposal, Style
from workbench.exports.proposal.pdf import portable_pages
from workbench.exports.word import file, markup
from workbench.exports.word.blocks import Setter
from workbench.exports.word.margins import mark_pages, number_pages, text_width
from workbench.exports.word.styles import accent_of, complete_styles, enlarge
from workbench.exports.word.template import BODY, PLACEHOLDERS, breaks_page, fill, has_cover, opened, shown_parts

_LABELS = {"client": "Prepared for", "firm": "Submitted by", "reference": "Reference", "date": "Date"}


def proposal_docx(proposal: Proposal, template: bytes | None = None) -> bytes:
    """The same input always gives the same bytes. An anonymous volume never takes the template, which names the firm.

    Without a template, its pages break where the PDF's do, so its page numbers are right before any field is updated.
    """
    theirs = None if proposal.anonymous else template
    document = opened("The template", theirs) if theirs else file.blank(proposal.rules.size or PageSize.A4)
    pages = None if theirs else portable_pages(proposal)
    fill(document, proposal.particulars)
    styles = complete_styles(document, proposal.rules.smallest_type, exact=not theirs)
    if not has_cover(document):
        _add_cover(document, styles, proposal.particulars)
        if not theirs:
            document.sections[0].different_first_page_header_footer = True

    contents, *blocks = layout.laid_out(proposal).blocks
    assert isinstance(contents, Paragraph)
    opening = contents.model_copy(update={"new_page": not _ends_page(document)})
    setter = Setter(styles, _follow(document, proposal.rules), accent_of(document), proposal.rules.smallest_type, pages)
    number_pages(document, styles, layout.running_foot(proposal), pages[-1].last if pages else None)
    mark_pages(document, styles, proposal.mark)
    file.strip(document)
    file.append(document, setter.markup([opening, *blocks]))
    if not pages:
        file.update_fields_on_opening(document)
    return file.saved(document, proposal.title)


def starter_template() -> bytes:
    """The house template, for a firm to make its own."""
    document = file.blank()
    styles = complete_styles(document, 0, exact=False)
    _add_cover(document, styles, {name: f"{{{{ {name} }}}}" for name in PLACEHOLDERS})
    document.sections[0].different_first_page_header_footer = True
    file.append(document, markup.paragraph(styles[Style.BODY], markup.run(f"{{{{ {BODY} }}}}"), "<w:pageBreakBefore/>"))
    number_pages(document, styles, "{{ firm }}  ·  {{ volume }}")
    file.strip(document)
    return file.saved(document, "Proposal template")


def _add_cover(document: Document, styles: Mapping[str, str], said: Mapping[str, str]) -> None:
    lines = [
        markup.paragraph(styles["Subtitle"], markup.run(said["volume"]), '<w:spacing w:before="2900"/>'),
        markup.paragraph(styles["Title"], markup.run(said["title"]), markup.direction(said["title"])),
    ]
    placing = '<w:spacing w:before="120" w:line="320" w:lineRule="atLeast"/><w:ind w:left="2000" w:hanging="2000"/>'
    for name, label in _LABELS.items():
        runs = markup.run(f"{label}\t", markup.coloured(layout.GREY) + markup.sized(12))
        if said[name]:
            lines.append(markup.paragraph(styles[Style.BODY], runs + markup.run(said[name], markup.sized(12)), placing))
    file.append(document, "".join(lines))


def _ends_page(document: Document) -> bool:
    last = document.element.body[-2]
    runs_on = last.find(f".//{W}sectPr") is not None and document.sections[-1].start_type == WD_SECTION_START.CONTINUOUS
    return breaks_page(last) and not runs_on


def _follow(document: Document, rules: PageRules) -> float:
    """The tender's rules come before the template's. Returns the width that is left for text."""
    for section in document.sections if rules.size else ():
        assert rules.size
        section.page_width, section.page_height = map(Pt, rules.size.points)
    for root in shown_parts(document):
        enlarge(root, rules.smallest_type)
    return text_width(document)
