"""Missing deliverables are offered the forms that they name."""

import pytest

from tests.forms.blank_forms import as_form, price_form, requirements, surveyed, workbook
from tests.small_firm import PASSPHRASE
from tests.web.conftest import open_page  # noqa: F401
from workbench.cli.main import run
from workbench.documents.blocks import Block
from workbench.errors import ChangedMeanwhile
from workbench.response.deliverables.board import Deliverable, deliverable_id
from workbench.response.deliverables.enclosures import unlisted_enclosures
from workbench.response.deliverables.links import proposed_links
from workbench.tender.register import PackRow
from workbench.tender.rows import Kind

NEEDS = requirements("Permits must be sent by post.")
SURVEY = surveyed(NEEDS)


def form(name, *texts):
    blocks = [Block(text=text.lstrip("#"), kind="heading" if text[0] == "#" else "paragraph") for text in texts]
    return as_form(SURVEY, {}).model_copy(update={"name": name}), SURVEY.document.model_copy(update={"blocks": blocks})


PACK = [
    form("returns.docx", "#Form A: Bidder details", "Name:", "#Form B: Hosting needs", "Fill in Annex 4 instead."),
    form("book.xlsx", "This workbook lists our hosting needs. Send it with the staffing plan."),
    form("Annex_2_Referees.xlsx", "Send this with your price schedule."),
    form("sheet.xlsx", "Use the delivery plan below."),
    form("Site survey north.xlsx"),
    form("Site survey south.xlsx"),
]


@pytest.mark.parametrize(
    ("title", "terms", "expected"),
    [
        ("Bidder details (Form A)", {}, ["returns.docx"]),
        ("Hosting needs (Form B)", {}, ["book.xlsx"]),
        ("Delivery plan (Form C)", {}, ["sheet.xlsx"]),
        ("Annex 2", {}, ["Annex_2_Referees.xlsx"]),
        ("Referees", {}, ["Annex_2_Referees.xlsx"]),
        ("Annex 3 Referees", {}, []),
        ("Annex 2 Insurance certificate", {}, []),
        ("Staffing plan", {}, []),
        ("Site survey", {}, []),
        ("Price schedule", {"volume": "price"}, []),
        ("Referees", {"formats": ["pdf"]}, []),
        ("Referees", {"state": "attached"}, []),
    ],
)
def test_only_a_form_that_is_plainly_named_is_offered(title, terms, expected):
    assert [link.form for link in proposed_links([Deliverable(id="item", title=title, **terms)], PACK)] == expected


def test_links_are_confirmed_together_on_the_page_or_by_command(firm, open_page, monkeypatch):  # noqa: F811
    files = {firm.folder / "Service needs.xlsx": NEEDS, firm.folder / "Fee table.xlsx": workbook(price_form)}
    for path, data in files.items():
        path.write_bytes(data)
    firm.workspace.run(list(files), bid="city")
    board = firm.bid.deliverables
    for title in ("Service needs", "Fee table"):
        board.add(title, by=firm.ana)
    with pytest.raises(ChangedMeanwhile):
        board.link(by=firm.ana, seen="an earlier list")

    page = open_page("deliverables", firm.workspace, firm.ana)
    next(button for button in page.button if button.label == "Use these forms").click().run()
    assert [board.get(title).made.form for title in ("Service needs", "Fee table")] == [path.name for path in files]

    board.make("Fee table", None, by=firm.ana)
    monkeypatch.setattr("sys.stdin.readline", lambda: PASSPHRASE)
    where = ["--bid", "city", "--workspace", str(firm.folder / "workspace")]
    assert run(["deliverables", "link", *where, "--by", "Ana", "--passphrase-stdin"]) == 0
    assert board.get("Fee table").made.form == "Fee table.xlsx"


@pytest.mark.parametrize(
    ("text", "board", "suggested"),
    [
        ("Send us your CVs and include an organogram.", [], ["CVs", "Organisation chart"]),
        ("Please attach your fire plan.", [], ["Attachment for 4.1"]),
        ("Please attach your fire plan.", ["Attachment for 4.1"], []),
        ("Provide a certificate of insurance.", ["Proof of insurance"], []),
        ("The successful bidder shall provide a certificate of insurance.", [], []),
        ("Users must be able to attach a photograph.", [], []),
    ],
)
def test_papers_that_a_row_asks_for_are_suggested_until_the_board_has_them(text, board, suggested):
    row = PackRow.model_construct(id="R1", ref="4.1", version="v", kind=Kind.QUESTION, lead_in="", text=text)
    items = [Deliverable(id=deliverable_id(title), title=title) for title in board]
    assert [paper.title for paper in unlisted_enclosures([row], items)] == suggested
