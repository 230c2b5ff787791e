"""Reading Markdown, plain text and saved web pages."""

import pytest

from workbench.documents.reader import read_document
from workbench.errors import UnreadableFile


def blocks(name, text):
    return read_document(name, text.encode()).blocks


def texts(name, text):
    return [block.text for block in blocks(name, text)]


def test_markdown_blocks_know_their_line_and_front_matter_is_not_text():
    source = "---\nid: x\n---\n# 2 Scope\n\nGates must\n**open**.\n\n3. First\n   - Inner\n5. Second\n"
    assert [(b.kind, b.label, b.text, b.level, b.line) for b in blocks("a.md", source)][1:] == [
        ("paragraph", "", "Gates must open.", 0, 6),
        ("item", "3.", "First", 1, 9),
        ("item", "•", "Inner", 2, 10),
        ("item", "5.", "Second", 1, 11),
    ]


def test_markdown_tables_keep_cells_and_lines():
    found = blocks("a.md", "|Ref|Need|\n|-|-|\n|1|Print.<br>Scan.|\n\n<table><tr><td>Raw</td></tr></table>")
    assert [(b.text, b.cell, b.line) for b in found][2:] == [
        ("1", (0, 1, 0), 3),
        ("Print.", (0, 1, 1), 3),
        ("Scan.", (0, 1, 1), 3),
        ("Raw", (1, 0, 0), 5),
    ]


def test_converters_clutter_is_left_out_and_blanks_to_fill_stay():
    source = (
        "# Scope {#scope}\n\n- [One](#a)\n- [Two](#b)\n- [Three](#c)\n\n<!-- x -->\n![logo](a.png)\n\nPage 2 of 9\n\n"
        "    <firm name> must [sign]{.underline} ~~twice~~ within thirty\n(30) days:\n(a) the form;\n(b) the bond."
    )
    assert texts("a.md", source) == [
        "Scope",
        "<firm name> must sign within thirty (30) days:",
        "the form;",
        "the bond.",
    ]


def test_a_sentence_cut_by_a_page_break_is_whole():
    assert texts("a.md", "The gates at each quay must stay open during the\n\nPage 2\n\nwinter months.") == [
        "The gates at each quay must stay open during the winter months."
    ]


def test_wrapped_text_is_rejoined_and_its_lists_are_split():
    source = (
        "SCOPE\nThe supplier must keep the gates open at each of the\nHarbour Trust quays, and must within thirty\n"
        "(30) days supply:\n  a) spare readers;\n  b) a manual for\n     each gate.\n\nPayment\n-------\nMonthly."
    )
    assert [(b.kind, b.label, b.text[-22:], b.line) for b in blocks("a.txt", source)] == [
        ("heading", "", "SCOPE", 1),
        ("paragraph", "", "irty (30) days supply:", 2),
        ("item", "a)", "spare readers;", 5),
        ("item", "b)", "a manual for each gate."[-22:], 6),
        ("heading", "", "Payment", 9),
        ("paragraph", "", "Monthly.", 11),
    ]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_text_reads_the_same_in_each_common_encoding(encoding):
    line = "The café’s bid must be under £5,000 – or €6,000."
    assert [block.text for block in read_document("a.txt", f"{line}\r\n".encode(encoding)).blocks] == [line]


def test_a_portal_page_gives_only_its_visible_content():
    page = """<html><head><style>.off{display:none} @media print{.on{display:none}}</style></head><body>
        <nav>Home</nav><div class="cookie-banner">Accept</div><script>go()</script><form><h1>Gates</h1>
        <p class="on">Bids must be <del>faxed</del> sealed.</p><p hidden>One</p><p class="off">Two</p>
        <p style="display: none">Three</p><ol type="a" start="2"><li><p>Print</p></li></ol></form>
        <footer>Terms</footer></body></html>"""
    document = read_document("a.html", page.encode())
    assert [(b.label, b.text) for b in document.blocks] == [
        ("", "Gates"),
        ("", "Bids must be sealed."),
        ("b.", "Print"),
    ]
    assert document.notes == ("Left out 4 hidden or struck passages.",)


def test_spanned_html_cells_keep_their_columns():
    page = "<table><tr><td rowspan=2>A<td colspan=2>B<td>C<tr><td>D</table>"
    assert [block.cell[1:] for block in blocks("a.html", page)] == [(0, 0), (0, 1), (0, 3), (1, 1)]


def test_a_page_too_deep_to_read_whole_is_refused():
    with pytest.raises(UnreadableFile, match="nested too deeply"):
        blocks("a.html", "<p>Top</p>" + "<div>" * 3000 + "Lost")


def test_contents_that_hold_headings_of_their_own_are_left_out():
    source = "# Contents\n\n## Terms\n\nPayment\n\nLaw\n\n# Terms\n\n## Payment\n\nMonthly.\n\n## Law\n"
    assert texts("a.md", source) == ["Terms", "Payment", "Monthly.", "Law"]


def test_fenced_text_knows_its_lines():
    found = blocks("a.md", "Notes.\n\n```\nGates must open.\nRamps must lower.\n```")
    assert [(block.text, block.line) for block in found[1:]] == [("Gates must open.", 4), ("Ramps must lower.", 5)]


@pytest.mark.parametrize("newlines", [0, 1, 2, 29])
@pytest.mark.parametrize("text", ["Go", "£5", "Oars ≥ 2, at −£5"])
def test_short_text_after_many_newlines_keeps_its_encoding(newlines, text):
    assert texts("a.txt", "\n" * newlines + text) == [text]


def test_a_short_line_between_paragraphs_of_plain_text_is_a_heading():
    found = blocks("a.txt", "Boats sail daily.\n\nWhat you must bring\n\n− Oars\n− Rope")
    assert [block.kind for block in found] == ["paragraph", "heading", "item", "item"]


def test_a_lettered_title_in_a_top_style_stays_under_its_clause():
    found = blocks("a.md", "## 4.1 Crew\n\n# **(a) Hours**\n\nCrews must rest.")
    assert found[1].level > found[0].level
