"""Reading workbooks and CSV files, as blocks and as records."""

import datetime
import io
import zipfile

import pytest
import xlsxwriter
import xlwt

from workbench.documents import limits
from workbench.documents.reader import read_document
from workbench.documents.records import read_table
from workbench.documents.sheets.cells import STRUCK
from workbench.errors import UnreadableFile


def xlsx():
    data = io.BytesIO()
    with xlsxwriter.Workbook(data) as book:
        sheet, struck = book.add_worksheet("Needs"), book.add_format({"font_strikeout": True})
        sheet.write("A1", 1.1, book.add_format({"num_format": "0.00"}))
        sheet.write_rich_string("B1", "Within ", struck, "ten ", "five days")
        sheet.write("C1", "Hidden column")
        sheet.write("A2", "Hidden row")
        sheet.write("A3", "Dropped", struck)
        sheet.set_row(1, options={"hidden": True})
        sheet.set_column("C:C", options={"hidden": True})
        old = book.add_worksheet("Old")
        old.write("A1", "Hidden sheet")
        old.hide()
    return data.getvalue()


def xls():
    book, data = xlwt.Workbook(), io.BytesIO()
    sheet = book.add_sheet("Needs")
    sheet.write(0, 0, 1.1, xlwt.easyxf(num_format_str="0.00"))
    sheet.write_rich_text(0, 1, ["Within ", ("ten ", xlwt.easyfont("struck_out on")), ("five days", xlwt.Font())])
    sheet.write(0, 2, "Hidden column")
    sheet.write(1, 0, "Hidden row")
    sheet.write(2, 0, "Dropped", xlwt.easyxf("font: struck_out on"))
    sheet.row(1).hidden = sheet.col(2).hidden = True
    old = book.add_sheet("Old")
    old.write(0, 0, "Hidden sheet")
    old.visibility = 1
    book.save(data)
    return data.getvalue()


def ods(last_row=""):
    def cell(text, style=""):
        return f'<table:table-cell table:style-name="{style}"><text:p>{text}</text:p></table:table-cell>'

    names = ("office", "table", "text", "style")
    spaces = " ".join(f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"' for name in names)
    redline = cell('Within <text:span text:style-name="s">ten </text:span>five<text:s/>days')
    content = f"""<office:document-content {spaces}>
        <style:style style:name="s"><style:text-properties style:text-line-through-style="solid"/></style:style>
        <style:style style:name="h"><style:table-properties table:display="false"/></style:style>
        <office:body><office:spreadsheet><table:table table:name="Needs">
        <table:table-column table:number-columns-repeated="2"/><table:table-column table:visibility="collapse"/>
        <table:table-row>{cell("1.10")}{redline}{cell("Hidden column")}</table:table-row>
        <table:table-row table:visibility="filter">{cell("Hidden row")}</table:table-row>
        <table:table-row>{cell("Dropped", "s")}</table:table-row>
        <table:table-row table:number-rows-repeated="1000000">{last_row and cell(last_row)}</table:table-row>
        </table:table><table:table table:name="Old" table:style-name="h">
        <table:table-row>{cell("Hidden sheet")}</table:table-row>
        </table:table></office:spreadsheet></office:body></office:document-content>"""
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as package:
        package.writestr("content.xml", content)
    return data.getvalue()


@pytest.mark.parametrize("make", [xlsx, xls, ods])
def test_each_kind_of_workbook_shows_what_a_reader_sees_and_says_what_it_skipped(make):
    document = read_document(f"a.{make.__name__}", make())
    assert [(block.sheet, block.address, block.label, block.text) for block in document.blocks] == [
        ("Needs", "A1", "", "1.10"),
        ("Needs", "B1", "", "Within five days"),
        ("Needs", "A3", STRUCK, "Dropped"),
    ]
    assert document.notes == (
        "Skipped 1 hidden row on “Needs”.",
        "Skipped 1 hidden column on “Needs”.",
        "Skipped the hidden sheet “Old” (1 filled row).",
    )


def test_words_outside_the_cells_are_reported():
    data = io.BytesIO()
    with xlsxwriter.Workbook(data) as book:
        sheet = book.add_worksheet("Needs")
        sheet.write("A1", "Top")
        sheet.write_formula("A2", "=A1", value="")
        sheet.write_comment("A1", "Ask legal")
        sheet.insert_textbox("C3", "Fill in every row")
    skipped = ("uncalculated formula", "comment", "text frame")
    assert read_document("a.xlsx", data.getvalue()).notes == tuple(f"Skipped 1 {what} on “Needs”." for what in skipped)


def one_cell(address, value, format=""):
    data = io.BytesIO()
    with xlsxwriter.Workbook(data) as book:
        sheet = book.add_worksheet()
        sheet.write("A1", "Top")
        sheet.write(address, value, book.add_format({"num_format": format}))
    return read_document("a.xlsx", data.getvalue()).blocks[-1]


@pytest.mark.parametrize(
    ("value", "format", "shown"),
    [
        (7, "000", "007"),
        (7, '"REQ-"00', "REQ-07"),
        (1.1 + 0.1, "General", "1.2"),
        (0.15, "0%", "15%"),
        (datetime.datetime(2031, 3, 4, 12), "dd/mm/yy hh:mm", "2031-03-04 12:00"),
    ],
)
def test_numbers_keep_their_spelling(value, format, shown):
    assert one_cell("A2", value, format).text == shown


def test_a_stray_cell_in_the_far_corner_costs_nothing():
    assert one_cell("XFD1048576", "Stray").address == "XFD1048576"


def test_too_many_cells_are_refused_before_they_are_built():
    with pytest.raises(UnreadableFile, match=f"{limits.CELLS:,} filled cells"):
        read_document("a.ods", ods(last_row="Again"))


LONG = 'One, two; "three"\n\n' + "four\t| " * 30_000 + "five"


@pytest.mark.parametrize("separator", ",;\t|")
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_table_reads_the_same_however_it_was_saved(separator, encoding):
    quoted = '"' + LONG.replace('"', '""') + '"'
    lines = ["Export of 4 March, final", "", " TEXT ¦Extra¦Id", f"{quoted}¦¦1", "¦¦", "Café, £5¦x¦2".replace(",", "")]
    data = "\n".join(lines).replace("¦", separator).replace("\n", "\r\n").encode(encoding)
    assert read_table("a.csv", data, ["id", "text"]) == [{"id": "1", "text": LONG}, {"id": "2", "text": "Café £5"}]


def test_commas_in_a_single_column_do_not_split_it():
    data = b"Requirement\nGates must open, close and lock.\nGates must beep.\n"
    assert read_document("a.csv", data).blocks[1].text == "Gates must open, close and lock."


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"id,words\n1,a\n", "no column named “text”"),
        (b"id,text,Text\n1,a,b\n", "more than one column named “text”"),
        (b'id,text\n1,"open\n2,b\n', "row 2 is never closed"),
        (b"id,text\n1,a\n2,one, two\n3,c\n", "row 3 has more cells"),
    ],
)
def test_a_table_that_would_be_misread_is_refused_with_the_cause(data, cause):
    with pytest.raises(UnreadableFile, match=cause):
        read_table("a.csv", data, ["id", "text"])


def test_an_optional_column_reads_as_empty_where_the_header_lacks_it():
    assert read_table("a.csv", b"Id,Note\n1,Hi\n", ["id"], ["note", "owner"]) == [
        {"id": "1", "note": "Hi", "owner": ""}
    ]
