"""The proposal as a Word file and a PDF, from values."""

import re
from datetime import date
from io import BytesIO
from zipfile import ZipFile

import docx
import pypdfium2
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from docx.shared import Pt, RGBColor
from PIL import Image

from workbench.documents.blocks import Place
from workbench.errors import UnreadableFile
from workbench.exports.proposal import parts, pdf
from workbench.exports.proposal.branding import brand_of
from workbench.exports.proposal.composing import proposal_of
from workbench.exports.proposal.content import Chapter, Mention, PageRules, PageSize, Paragraph, Proposal, Style, Table
from workbench.exports.proposal.page_rules import page_rules
from workbench.exports.proposal.pdf import MissingFont, page_spans, portable_pages, proposal_pdf
from workbench.exports.proposal.typed import typed_blocks
from workbench.exports.proposal.word import proposal_docx, starter_template
from workbench.exports.submission import subject_of
from workbench.exports.word.paper import Paper
from workbench.exports.word.template import described
from workbench.response.builds.draft import Answer, Draft, Section, Sentence
from workbench.response.rows.standing import Basis, RegisterRow
from workbench.tender.brief.items import Brief, BriefItem, Limit, Source, Topic
from workbench.tender.rows import Kind

AWKWARD = ["=1+1", "{{ x }}", "<b>&amp;</b>", '#include "a.typ"', "*_$@\\ // -- 'q'", "Καλημέρα"]
FILLER = "We will inspect each meter every week, and report what we find to the parking office. " * 5


def proposal(*texts, **fields):
    chapters = [Chapter(key=f"s{at}", title=f"Part {at}", blocks=tuple(typed_blocks(t))) for at, t in enumerate(texts)]
    usual = {"title": "Parking permits", "firm": "Kerb Systems", "date": date(2027, 3, 1), "sections": tuple(chapters)}
    return Proposal(**usual | fields)


def pages_of(data):
    return [page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(data)]


def words_of(data):
    body = docx.Document(BytesIO(data)).element.body
    return "\n".join("".join(line.xpath(".//w:t/text()")) for line in body.xpath(".//w:p"))


def everything_in(data):
    with ZipFile(BytesIO(data)) as archive:
        return "".join(name + archive.read(name).decode(errors="replace") for name in archive.namelist())


def test_awkward_text_comes_out_as_typed_in_both_formats():
    made = proposal("\n".join([*AWKWARD, "bell\x07rings"]), title="{{ firm }} #x")
    for said in (words_of(proposal_docx(made)), "\n".join(pages_of(proposal_pdf(made)))):
        assert all(text in said for text in [*AWKWARD, "bell rings", "{{ firm }} #x"])


def test_a_character_that_no_font_has_stops_the_pdf_but_not_the_word_file():
    text = "خدمة 服务 सेवा \U0010fffd"
    with pytest.raises(MissingFont, match=r"No font on this machine has U\+\w+, in “خدمة"):
        proposal_pdf(proposal(text))
    assert text in words_of(proposal_docx(proposal(text)))


def test_page_numbers_point_at_the_pages_that_hold_the_words():
    answer = Paragraph(text="The needle is here.", answers=(Mention(ref="7.3", wording="Find the needle"),))
    long = (*typed_blocks("\n".join([FILLER] * 14)), answer)
    chapters = (Chapter(key="long", title="Long", blocks=long), *proposal(FILLER).sections)
    made = proposal(sections=chapters)
    pages = pages_of(proposal_pdf(made))
    needle = next(number for number, page in enumerate(pages, 1) if answer.text in page)
    assert needle > 2
    assert re.search(rf"7\.3\s+Find the needle\s+{needle}\b", pages[-1])
    part = next(number for number, page in enumerate(pages[2:], 3) if "Part 0" in page)
    assert re.search(rf"Part 0\s+{part}\b", pages[1])
    assert page_spans(made)["long"].model_dump() == {"first": 2, "last": needle}

    word = proposal_docx(made)
    if portable_pages(made):  # it needs a font with Arial's widths
        assert f"Find the needle{needle}" in words_of(word)
        assert everything_in(word).count("<w:pageBreakBefore/>") == len(pages) - 1
        assert "updateFields" not in everything_in(word)


def test_a_paragraph_longer_than_a_page_loses_nothing_and_leaves_word_to_count():
    made = proposal(FILLER * 20 + "The end.", "Name | Says\nLong | " + FILLER * 12 + "Last words.")
    said = " ".join(" ".join(pages_of(proposal_pdf(made))).split())
    assert "The end." in said
    assert "Last words." in said
    assert page_spans(made)["s0"].pages > 1
    assert "updateFields" in everything_in(proposal_docx(made))


def test_the_same_proposal_gives_the_same_bytes_and_no_author():
    made = proposal("Some words.")
    first = proposal_docx(made), proposal_pdf(made)
    pdf._typeset.cache_clear()
    assert (proposal_docx(made), proposal_pdf(made)) == first
    assert not pypdfium2.PdfDocument(first[1]).get_metadata_dict()["Author"]
    assert not re.search("creator|lastModifiedBy|python-docx|thumbnail", everything_in(first[0]))


def test_typed_lists_tables_and_subheadings_are_set_as_such():
    text = "## Team\n- Ana\n2. Lee\n| Role | Days |\n|---|---|\n| Lead | 12 |\n#include this | or | that"
    heading, bullet, numbered, table, prose = typed_blocks(text)
    assert (heading.style, heading.text) == (Style.MINOR_HEADING, "Team")
    assert [(item.label, item.text) for item in (bullet, numbered)] == [("•", "Ana"), ("2.", "Lee")]
    assert isinstance(table, Table)
    assert ([column.figures for column in table.columns], table.lines[0].cells) == ([False, True], ("Lead", "12"))
    assert prose == Paragraph(text="#include this | or | that")


@pytest.mark.parametrize(
    ("rule", "size"),
    [
        ("Use A4 paper and Arial 11pt.", "A4"),
        ('Pages must be 8.5" x 11", with a font no smaller than 12-point.', "Letter"),
        ("The text of answer A4 is worth 10 points.", None),
    ],
)
def test_the_tenders_page_size_is_read(rule, size):
    source = Source(file="tender.md", place=Place(block=0, start=0, end=1), quote=rule)
    brief = Brief(items=(BriefItem(topic=Topic.SUBMISSION, label="Format", value=rule, sources=(source,)),))
    assert page_rules(brief, [], 11) == PageRules(size=size, smallest_type=11)


def test_scored_answers_keep_to_their_question_count_and_page_and_the_price_stays_apart():
    rule = row("R1", "Start each answer on a new page.", kind="submission_rule")
    asked, unproved = row("R2", "How will you train us?", kind="question"), row("R3", "Be certified.")
    limits = (Limit(most=100, unit="words"),)
    draft = Draft(
        sections=(
            Section(key="q1", title="Q1", kind="question", limits=limits, answers=(answer(asked, "We teach weekly."),)),
            Section(key="rest", title="Rest", answers=(answer(unproved, "We are certified."), answer(rule, ""))),
            Section(key="price", title="Price", kind="price", answers=(answer(asked, "It costs £9."),)),
        )
    )
    given = {"title": "Permits", "firm": "Kerb Systems", "day": date(2027, 3, 1), "anonymous": True}
    made = proposal_of(draft, [rule, asked, unproved], {"R3"}, Brief(), **given)
    scored, rest = made.sections
    assert [one.text for one in scored.blocks] == [asked.text, "We teach weekly.", "Length: 3 of 100 words"]
    assert [one.text for one in rest.blocks] == [unproved.text, "Response held back from this draft."]
    assert (scored.new_page, rest.new_page, made.firm) == (True, False, "")


def test_a_tables_lines_are_answered_as_a_table_an_exception_is_said_once_and_a_gap_is_owned():
    texts = ["Burst pipe | 2 hours", "Slow drain | 3 days", "Pay fines.", "Pay costs.", "Mow weekly.", "Be certified."]
    rows = [row(f"R{at}", text).model_copy(update={"basis": Basis.COMMITMENT}) for at, text in enumerate(texts)]
    said = [*["We will meet this requirement: it."] * 2, *["We do not accept this term."] * 2, "We will mow.", ""]
    draft = Draft(sections=(Section(key="all", title="All", answers=tuple(map(answer, rows, said))),))
    title = subject_of("Request for Proposals: Drains")
    made = proposal_of(draft, rows, (), Brief(), title=title, firm="Kerb", day=date(2027, 3, 1), reference="DR/17")
    table, refusal, _, _, gap = made.sections[0].blocks
    assert table.lines[1].cells == ("Slow drain; 3 days", "We will meet this requirement.")
    assert (len(refusal.answers), gap.text) == (2, "We do not claim to meet this requirement.")
    assert words_of(proposal_docx(made)).startswith("Technical proposal\nDrains\nSubmitted byKerb\nReferenceDR/17")


def test_the_pdf_takes_the_templates_colour_and_logo_unless_it_is_anonymous():
    document, logo, file = docx.Document(), BytesIO(), BytesIO()
    Image.new("RGB", (90, 30), (0, 200, 0)).save(logo, "JPEG")
    document.sections[0].header.paragraphs[0].add_run().add_picture(logo, height=Pt(30))
    document.styles["Heading 1"].font.color.rgb = RGBColor(128, 0, 0)
    document.save(file)
    for anonymous in (False, True):
        made = proposal("Words.", brand=brand_of(file.getvalue(), {}), anonymous=anonymous)
        cover = pypdfium2.PdfDocument(proposal_pdf(made))[0].render().to_pil().convert("RGB")
        colours = {colour for _, colour in cover.getcolors(100_000)}
        assert ((128, 0, 0) in colours, cover.getpixel((150, 100))[0] < 9) == (not anonymous, not anonymous)


def test_the_pdf_takes_the_templates_page_font_cover_and_header_and_none_of_its_history():
    made = proposal("Some words.", client="Newtown")
    brand = brand_of(template(), made.particulars)
    data = proposal_pdf(made.model_copy(update={"brand": brand}))
    cover, body = pages_of(data)
    assert (brand.font, brand.margins) == ("Cambria", (72, 90, 72, 90))
    assert pypdfium2.PdfDocument(data)[1].get_size() == PageSize.LETTER.points
    assert cover == "Our offer: Parking permits for NewtownKerb Systems"
    assert "Letterhead of Kerb Systems" in body


def test_a_proposal_that_is_set_in_parts_loses_no_row_and_numbers_its_pages_through(monkeypatch):
    monkeypatch.setattr(pdf, "MOST_AT_ONCE", 10)
    monkeypatch.setattr(parts, "PIECES_A_PART", 4)
    answer = Paragraph(text="The needle is here.", answers=(Mention(ref="7.3", wording="Find the needle"),))
    table = "\n".join(["Name | Says", *(f"N{number} | Yes" for number in range(13))])
    made = proposal(sections=(*proposal(table).sections, Chapter(key="last", title="Last", blocks=(answer,))))
    pages = pages_of(proposal_pdf(made))
    needle = next(number for number, page in enumerate(pages, 1) if answer.text in page)
    assert re.findall(r"N(\d+) Yes", " ".join(pages)) == [str(number) for number in range(13)]
    assert re.findall(r"Page (\d+)", " ".join(pages)) == [str(number) for number in range(2, len(pages) + 1)]
    assert re.search(rf"Last\s+{needle}\b", pages[1])
    assert re.search(rf"Find the needle\s+{needle}\b", pages[-1])
    assert page_spans(made)["last"].first == needle > 3


def row(name, text, kind="duty"):
    fields = {"id": name, "version": name, "ref": "", "lead_in": "", "text": text, "topic": "", "basis": "answer"}
    return RegisterRow.model_construct(kind=Kind(kind), **fields)


def answer(asked, text):
    said = (Sentence(text=text, voice="narrative"),) if text else ()
    named = {"rows": (asked.id,), "requirement": asked.id, "ref": "", "wording": asked.text}
    return Answer(part="delivery", accepted_by="Ana", sentences=said, **named)


def template(dotx=False):
    document = docx.Document()
    document.core_properties.author = "Olga Oldhand"
    document.styles["Heading 1"].font.name, document.styles["Normal"].font.size = "Georgia", Pt(9)
    cover = document.add_paragraph()
    for piece in ("Our offer: {", "{ ti", "tle }} for {{client", "}}"):
        cover.add_run(piece)
    document.add_comment(cover.runs[0], "Oldtown hated this", author="Olga Oldhand")
    for markup in (
        '<w:del {} w:author="Olga Oldhand" w:id="1"><w:r><w:delText>Oldtown</w:delText></w:r></w:del>',
        '<w:fldSimple {} w:instr="FILENAME"><w:r><w:t>Oldtown.docx</w:t></w:r></w:fldSimple>',
        "<w:r {}><w:rPr><w:vanish/></w:rPr><w:t>Oldtown</w:t></w:r>",
        '<w:sdt {}><w:sdtPr><w:alias w:val="Company"/><w:dataBinding w:xpath="/a" w:storeItemID="b"/></w:sdtPr>'
        "<w:sdtContent><w:r><w:t>Oldtown Ltd</w:t></w:r></w:sdtContent></w:sdt>",
    ):
        cover._p.append(parse_xml(markup.format(nsdecls("w"))))
    document.add_page_break().add_run("Dear Oldtown")
    document.add_paragraph("Sample text about Oldtown.")
    document.sections[0].header.paragraphs[0].text = "Letterhead of {{ firm }}"
    file, converted = BytesIO(), BytesIO()
    document.save(file)
    with ZipFile(file) as old, ZipFile(converted, "w") as new:
        for name in old.namelist():
            new.writestr(name, old.read(name).replace(b"ml.document.main", b"ml.template.main"))
    return (converted if dotx else file).getvalue()


def test_a_template_keeps_its_look_and_leaks_nothing():
    made = proposal("Some words.", client="Newtown", mark="DRAFT", rules=PageRules(size="A4", smallest_type=11))
    word = proposal_docx(made, template(dotx=True))
    document = docx.Document(BytesIO(word))
    assert words_of(word).startswith("Our offer: Parking permits for NewtownKerb Systems\n")
    assert [line.text for line in document.sections[0].header.paragraphs] == ["Letterhead of Kerb Systems", "DRAFT"]
    assert document.styles["Heading 1"].font.name == "Georgia"
    assert document.styles["Normal"].font.size == Pt(11)
    assert round(document.sections[0].page_width.pt) == round(PageSize.A4.points[0])
    assert not re.search("Oldtown|Oldhand|comments", everything_in(word))
    assert word == proposal_docx(made, template(dotx=True))


def test_a_short_paper_keeps_to_the_smallest_type_too():
    sizes = re.findall(r'<w:sz w:val="(\d+)"', everything_in(Paper("Exceptions", "Permits", "", "", 11).saved()))
    assert min(map(int, sizes)) == 22


def test_an_anonymous_volume_never_takes_the_template():
    assert "Letterhead" not in everything_in(proposal_docx(proposal("Words.", firm="", anonymous=True), template()))


def test_a_template_that_cannot_be_filled_is_refused():
    assert set(described("house.docx", starter_template()).placeholders) >= {"title", "firm", "date"}
    odd, file = docx.Document(), BytesIO()
    odd.sections[0].footer.paragraphs[0].text = "{{ lot }}"
    odd.save(file)
    with pytest.raises(UnreadableFile, match=r"nothing would fill \{\{ lot \}\}"):
        described("odd.docx", file.getvalue())
    with pytest.raises(UnreadableFile, match="damaged"):
        described("cut.docx", file.getvalue()[:900])
