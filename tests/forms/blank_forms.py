"""Forms as buyers lay them out, and filling one from plain values with no workspace."""

from io import BytesIO
from zipfile import ZipFile

import xlsxwriter

from workbench.documents.sheets.reader import read_workbook
from workbench.documents.word.reader import read_word
from workbench.exports.forms import filled_form
from workbench.response.forms.entries import Entry, Form
from workbench.response.forms.survey import Survey, names_left

AWKWARD = "=1+1 {{ x }} <b> #include _x0041_ & 日本語 عربي"
NAMESPACES = (
    'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main" '
    'xmlns:w14="http://schemas.microsoft.com/office/word/2010/wordml"'
)


def workbook(draw):
    file = BytesIO()
    with xlsxwriter.Workbook(file, {"in_memory": True}) as book:
        draw(book)
    return file.getvalue()


def requirements(*texts, codes=("Standard", "Configured", "Partly", "Not offered"), further=()):
    def draw(book):
        sheet = book.add_worksheet("Needs")
        sheet.write("A1", "Supplier name:")
        sheet.write_row("A3", ["Ref", "Requirement", "Response", "Comments (max 12 words)", *further])
        for number, text in enumerate(texts, 1):
            sheet.write_row(2 + number, 0, [f"N{number}", text])
        sheet.data_validation(3, 2, 2 + len(texts), 2, {"validate": "list", "source": list(codes)})
        book.add_worksheet("Instructions").write("A1", "A comment is required if you choose Not offered.")

    return workbook(draw)


def price_form(book):
    sheet, unlocked = book.add_worksheet("Fees"), book.add_format({"locked": False})
    sheet.protect()
    sheet.write_row("B2", ["Grade", "Days", "Day rate", "Fee"])
    for row in range(3, 6):
        sheet.write_row(row - 1, 1, ["Example: Partner", 10, 900] if row == 3 else [None] * 3, unlocked)
        sheet.write_formula(f"E{row}", f"=ROUND(C{row}*D{row},2)", value=9000 if row == 3 else 0)
    sheet.write("B6", "Expenses")
    sheet.write_blank("E6", None, unlocked)
    sheet.write("B7", "Total (not to exceed 50,000)")
    sheet.write_formula("E7", "=SUM(E3:E6)", value=9000)
    sheet.write_formula("E9", '=IF(E7>0,"Priced","Empty")', value="Priced")


def with_part(data, name, change):
    file = BytesIO()
    with ZipFile(BytesIO(data)) as old, ZipFile(file, "w") as new:
        for part in old.namelist():
            new.writestr(part, change(old.read(part).decode()) if part == name else old.read(part))
    return file.getvalue()


def all_text(data):
    with ZipFile(BytesIO(data)) as archive:
        return b"".join(map(archive.read, archive.namelist())).decode(errors="ignore")


def run(text):
    return f'<w:r><w:t xml:space="preserve">{text}</w:t></w:r>' if text and text[0] != "<" else text


def line(*pieces):
    return f"<w:p>{''.join(map(run, pieces))}</w:p>"


def table(*rows):
    cells = ("".join(f"<w:tc>{line(cell)}</w:tc>" for cell in row) for row in rows)
    return f"<w:tbl>{''.join(f'<w:tr>{row}</w:tr>' for row in cells)}</w:tbl>"


def field(settings, held=""):
    begin = f'<w:r><w:fldChar w:fldCharType="begin"><w:ffData>{settings}</w:ffData></w:fldChar></w:r>'
    result = f'<w:r><w:fldChar w:fldCharType="separate"/></w:r>{run(held)}' if held else ""
    return f'{begin}{result}<w:r><w:fldChar w:fldCharType="end"/></w:r>'


def control(settings, held):
    return f"<w:sdt><w:sdtPr>{settings}</w:sdtPr><w:sdtContent>{run(held)}</w:sdtContent></w:sdt>"


def word(*body, author=""):
    link = "http://schemas.openxmlformats.org/officeDocument/2006/relationships/officeDocument"
    file = BytesIO()
    with ZipFile(file, "w") as archive:
        archive.writestr(
            "_rels/.rels",
            f'<Relationships><Relationship Id="r1" Type="{link}" Target="word/document.xml"/></Relationships>',
        )
        archive.writestr("word/document.xml", f"<w:document {NAMESPACES}><w:body>{''.join(body)}</w:body></w:document>")
        archive.writestr("docProps/app.xml", f"<Properties><Company>{author}</Company></Properties>")
    return file.getvalue()


def surveyed(data, name="form.xlsx"):
    return Survey(data, (read_word if name.endswith(".docx") else read_workbook)(name, data))


def as_form(survey, values):
    slots = survey.places().slots
    return Form(
        **dict.fromkeys(("name", "first_issue", "file_hash", "version", "shape", "note"), "form"),
        kind=survey.kind,
        state="confirmed",
        mapping=survey.places().proposal,
        entries=[Entry(slot=slot, key=slot.id, why="chosen", value=values.get(slot.id, "")) for slot in slots],
        names_left=names_left(slots, "Harbour Ltd"),
    )


def filled(data, values, name="form.xlsx"):
    survey = surveyed(data, name)
    return filled_form(data, survey, as_form(survey, values)).data
