"""The Library, Missing evidence and Expiring evidence pages."""

from tests.library.test_import import certificate
from tests.small_firm import in_days
from tests.web.reading import button, click, field
from workbench.documents.files import File
from workbench.web import visit


def test_a_reviewer_cannot_approve_a_change_that_appeared_only_an_instant_before_the_click(
    firm, open_page, monkeypatch
):
    monkeypatch.setattr(visit, "GLANCE_SECONDS", 3600)
    app = open_page("library", firm.workspace, firm.sam, record="cyber")
    firm.change_record("cyber", body="It covers one laptop.")
    field(app, "Reason").set_value("I have checked it.").run()
    click(app, "Approve")
    assert "changed while you were looking" in app.error[0].value

    click(app, "Approve")

    assert firm.workspace.evidence.record("cyber").state == "approved"


def test_a_certificate_without_a_date_asks_for_one(firm, open_page):
    library = firm.workspace.evidence
    undated = certificate("ISO 27001").replace("Expiry date: 4 March 2031", "")
    library.import_files(File(name="iso.md", data=undated.encode(), named=True))
    library.edit("iso", categories=["security"])
    app = open_page("library", firm.workspace, firm.sam, record="iso")
    assert "No expiry date was found" in app.info[0].value
    click(app, "Approve")
    assert "Give the date" in app.error[0].value
    app.checkbox[0].check()
    button(app, "Approve").click().run()
    assert library.record("iso").never_expires
    assert not app.info


def test_an_editor_is_shown_what_another_changed_and_undoes_none_of_it(firm, open_page):
    library = firm.workspace.evidence
    app = open_page("library", firm.workspace, firm.ana, record="desk")

    def on_the_edit_tab():
        app.session_state["record desk tab"] = "Edit"
        app.run()

    on_the_edit_tab()
    library.edit("desk", by=firm.sam, source="The rota")
    field(app, "Owner").set_value("Kim")
    button(app, "Save as a new version").click()
    on_the_edit_tab()
    assert "The rota" in app.warning[0].value
    assert library.record("desk").owner == "Olu"
    field(app, "Owner").set_value("Kim")
    button(app, "Save my changes over theirs").click()
    on_the_edit_tab()
    assert (library.card("desk").owner, library.card("desk").source) == ("Kim", "The rota")


def test_search_narrows_the_list_and_the_page_says_that_it_went_by_words(firm, open_page):
    app = open_page("library", firm.workspace, firm.ana)
    assert len(app.dataframe[0].value) == 4
    app.text_input(key="library search").set_value("telephone").run()
    assert [title[:13] for title in app.dataframe[0].value["Record"]] == ["Our help desk"]
    assert "words alone" in app.warning[0].value


def test_a_proposed_record_opens_with_no_claim_and_closes_its_row_once_written(firm, open_page):
    app = open_page("missing_evidence", firm.workspace, firm.ana)
    assert app.text_area[0].value == ""
    app.text_area[0].set_value("Our service achieves availability of 99.99% each month.")
    button(app, "Save the record").click().run()
    assert firm.row("T2").status == "needs_approval"


def test_the_timeline_opens_on_the_lapse_that_blocks(firm, open_page):
    firm.change_record("cyber", expiry=in_days(10))
    firm.change_record("desk", expiry=None, last_verified=None)
    app = open_page("expiring", firm.workspace, firm.ana)
    assert any("It blocks 1 row" in text.value for text in app.markdown)
    assert app.subheader[0].value == "1 record without a date"
