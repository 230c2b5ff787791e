from tests.web.reading import click, labelled, words
from workbench.decisions.entries import Role


def test_the_bid_lead_accepts_one_gap_signs_and_submits(ready, open_page):
    app = open_page("sign_off", ready.workspace, ready.lee)
    click(app, "Sign the build")
    assert "accept the gaps with a reason." in words(app)  # and no word of a command's flags
    app.query_params["finding"] = ready.bid.check().blockers[0].id
    app.run()
    labelled(app.text_input, "Your reason").set_value("They asked for more than anyone offers.")
    click(app, "Accept this gap")
    labelled(app.checkbox, "Accept 1 open row").check()
    labelled(app.text_input, "Why the gaps").set_value("It scores little.")
    click(app, "Sign the build")
    assert app.success[0].value.startswith("Signed off")

    click(app, "It is handed in")

    assert ready.bid.status().submitted
    assert [allowance.reason for allowance in ready.bid.signing.state().lead.accepted] == [
        "They asked for more than anyone offers.",
        "It scores little.",
    ]


def test_a_reviewers_click_on_a_changed_part_is_refused_and_a_stale_signature_names_the_sentence(ready, open_page):
    choosing = open_page("sign_off", ready.workspace, ready.lee)
    labelled(choosing.multiselect, "Reviewers who sign").select(Role.DELIVERY)
    click(choosing, "Save the signers")
    app = open_page("sign_off", ready.workspace, ready.ana)
    assert "Sign the build" not in [button.label for button in app.button]
    ready.bid.rows.reject("2.2", by=ready.ana, note="We have no trainer.")
    click(app, "Sign the delivery part")
    assert "train the permit office" in app.error[0].value

    click(app, "Sign the delivery part")
    ready.bid.rows.reject("T4", by=ready.ana)
    app.run()

    assert any("“Our help desk answers" in text.value and "dropped" in text.value for text in app.text)


def test_a_leader_changes_roles_replaces_a_passphrase_and_records_a_leaver(firm, open_page):
    people = firm.workspace.people
    app = open_page("people", firm.workspace, firm.lee)
    labelled(app.selectbox, "Who").select("Sam").run()
    labelled(app.multiselect, "Roles").select(Role.LEGAL)
    click(app, "Save roles")
    click(app, "Make a new link")
    assert people.invited(app.code[0].value.partition("secret=")[2]).roles == ("security", "legal")

    click(app, "Record that they have left")

    assert people.roster().person("Sam").left
    assert app.dataframe[1].value["Decision"][0] == "Recorded that Sam has left"


def test_a_reviewer_sees_the_roster_and_is_told_whom_to_ask(firm, open_page):
    app = open_page("people", firm.workspace, firm.sam)

    assert list(app.dataframe[0].value["Name"]) == ["Lee", "Sam", "Ana"]
    assert [button.label for button in app.button] == ["Change my passphrase"]
