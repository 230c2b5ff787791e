import io
from concurrent.futures import ThreadPoolExecutor

import pypdfium2 as pdfium
import pytest
from PIL import Image
from reportlab.lib.pdfencrypt import StandardEncryption

from workbench.documents.pdf.picture import BLUE, YELLOW, page_picture
from workbench.documents.pdf.reader import read_pdf
from workbench.errors import NotFound, UnreadableFile

TEXT = "Bids close at noon."


def one_line(sheet):
    sheet.write(150, 300, TEXT)
    return sheet.getpdfdata()


def saved(pdf):
    file = io.BytesIO()
    pdf.save(file)
    return file.getvalue()


@pytest.mark.parametrize(
    ("data", "cause"),
    [(b"", "empty"), (b"<html>Sign in</html>", "web page"), (b"%PDF-1.7\n1 0 obj", "damaged"), (b"PK", "not a PDF")],
)
def test_an_unreadable_file_is_refused_with_its_name_and_the_cause(data, cause):
    with pytest.raises(UnreadableFile, match=f"tender.pdf: .*{cause}"):
        read_pdf("tender.pdf", data)


def test_only_a_password_for_opening_is_an_obstacle(new_sheet):
    with pytest.raises(UnreadableFile, match="password"):
        read_pdf("tender.pdf", one_line(new_sheet(encrypt=StandardEncryption("open"))))
    restricted = one_line(new_sheet(encrypt=StandardEncryption("", "owner", canCopy=0)))
    assert read_pdf("tender.pdf", restricted).blocks[0].text == TEXT


def test_too_many_pages_are_refused_before_any_is_read(sheet, monkeypatch):
    monkeypatch.setattr("workbench.documents.pdf.reader.MOST_PAGES", 3)
    for _ in range(4):
        sheet.showPage()
    steps = []
    with pytest.raises(UnreadableFile, match="has 4 pages and the limit is 3"):
        read_pdf("tender.pdf", sheet.getpdfdata(), progress=lambda *step: steps.append(step))
    assert not steps


def test_a_blank_pdf_says_that_it_has_no_text(sheet):
    sheet.showPage()
    assert read_pdf("tender.pdf", sheet.getpdfdata()).notes == ("No text was found in this PDF.",)


@pytest.mark.parametrize("drawn_at", [0, 90, 180, 270])
@pytest.mark.parametrize("rotation", [0, 90, 180, 270])
def test_a_highlight_covers_its_text_on_turned_and_cropped_pages(sheet, rotation, drawn_at):
    sheet.translate(280, 420)
    sheet.rotate(drawn_at)
    sheet.drawString(20, 30, TEXT)
    with pdfium.PdfDocument(sheet.getpdfdata()) as pdf:
        pdf[0].set_rotation(rotation)
        pdf[0].set_cropbox(40, 90, 560, 700)
        data = saved(pdf)
    document = read_pdf("tender.pdf", data)
    assert [block.text for block in document.blocks] == [TEXT]

    red, _, blue = Image.open(io.BytesIO(page_picture(data, 1, document.place(0).boxes))).split()
    ink, marked = red.point(lambda shade: shade < 128).getbbox(), blue.point(lambda shade: shade < 128).getbbox()
    assert all(
        0 < inset < 9 for inset in (ink[0] - marked[0], ink[1] - marked[1], marked[2] - ink[2], marked[3] - ink[3])
    )


def test_shading_has_its_own_colour_and_stays_on_its_page(sheet):
    data = one_line(sheet)
    box = read_pdf("tender.pdf", data).blocks[0].lines[0].box
    picture = Image.open(io.BytesIO(page_picture(data, 1, [box._replace(page=2)], [box])))
    colours = {colour for _, colour in picture.getcolors(10_000)}
    assert BLUE in colours
    assert YELLOW not in colours


def test_a_page_that_is_not_there_is_refused(sheet):
    with pytest.raises(NotFound, match="no page 2"):
        page_picture(one_line(sheet), 2)


def test_threads_read_and_draw_at_once(sheet):
    data = one_line(sheet)

    def work(_):
        return read_pdf("tender.pdf", data), page_picture(data, 1, scale=0.3)

    with ThreadPoolExecutor(8) as pool:
        assert set(pool.map(work, range(48))) == {work(0)}
