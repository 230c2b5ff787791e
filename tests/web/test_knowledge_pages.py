"""The pages of the firm's knowledge, the plan and research."""

from tests.small_firm import in_days


def shown(app):
    tables = " ".join(frame.value.to_csv() for frame in app.dataframe)
    return " ".join((tables, *(str(one.value) for one in (*app.text, *app.info, *app.error, *app.caption))))


def test_pages_keep_restricted_rows_from_a_reviewer_without_the_right_and_save_for_one_with_it(firm, open_page):
    workspace, task = firm.workspace, {"name": "Build", "role": "Developer", "low": 50, "likely": 50, "high": 50}
    free = {"person": "Zebedee", "role": "Developer", "month": in_days(60), "share": "13%"}
    deal = {"client": "Ashby", "title": "Permits", "date": in_days(-9), "outcome": "won", "price": "£77123"}
    workspace.knowledge.save("resourcing", [free], by=firm.ana)
    workspace.knowledge.save("deals", [deal], by=firm.lee)
    firm.bid.estimates.save(name="Portal", start=in_days(60).replace(day=2), weeks=2, tasks=[task], by=firm.ana)

    assert "Zebedee" in shown(open_page("knowledge", workspace, firm.ana, table="resourcing"))
    assert "Zebedee" not in shown(open_page("knowledge", workspace, firm.sam, table="resourcing"))
    deals = shown(open_page("knowledge", workspace, firm.sam, table="deals"))
    assert "Ashby" in deals
    assert "77123" not in deals
    assert "cannot meet" in shown(open_page("plan", workspace, firm.sam))

    app = open_page("research", workspace, firm.lee)
    app.radio[0].set_value("lost")
    app.text_area[0].set_value("Too dear.")
    app.text_input[1].set_value("Ashby")
    app.button[0].click().run()
    assert firm.bid.outcome.get().reason == "Too dear."
