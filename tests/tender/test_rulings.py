"""Addenda and reissues arriving in a bid, and people's rulings on them."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.small_firm import in_days
from tests.tender.receiving import receive
from workbench.checks.findings import report
from workbench.checks.waivers import allowances
from workbench.errors import BadInput, NotAllowed, UnreadableFile
from workbench.workspace import Workspace

WEEKLY = 'Clause 2.1 is amended to read: "The Supplier shall send a permit count every week."'


def addendum(firm, number, *items, bid="city"):
    path = firm.folder / f"addendum-{number}.md"
    lines = [f"{at}. {item}" for at, item in enumerate(items, 1)]
    path.write_text("\n\n".join([f"# Addendum {number}", *lines]))
    receive(firm, path, bid=bid)


def reissue(firm, *swaps, name="tender.md"):
    text = firm.pack[0].read_text()
    for old, new in swaps:
        text = text.replace(old, new)
    path = firm.folder / "later" / name
    path.parent.mkdir(exist_ok=True)
    path.write_text(text)
    return path


def accept_all(firm, bid="city"):
    pack = firm.workspace.bid(bid).pack
    pack.accept_changes([change.id for change in pack.waiting()], by=firm.lee)


def accepted(firm):
    return {row.text for row in firm.bid.rows.all() if row.accepted_by}


def reports(firm, bid="city"):
    return [row.text.split()[-1] for row in firm.workspace.bid(bid).rows.all() if "permit count" in row.text]


def extended_to(day):
    return f"The closing date for tenders is extended to {day:%d %B %Y} at 12:00."


def test_accepting_a_change_reopens_only_the_work_that_rested_on_it(ready):
    before, old = accepted(ready), ready.row("2.1")
    addendum(ready, 1, WEEKLY)
    (change,) = ready.bid.pack.waiting()
    assert accepted(ready) == before
    assert [(row.id, row.accepted_by) for row in ready.bid.pack.touched()[change.id]] == [(old.id, "Ana")]

    ready.bid.pack.accept_changes(change.id, by=ready.ana)
    assert accepted(ready) == before - {old.text}
    assert reports(ready) == ["week."]


@pytest.mark.parametrize("order", [(1, 2), (2, 1)])
def test_the_higher_addendum_has_the_last_word_on_a_row(firm, order):
    for number in order:
        addendum(firm, number, WEEKLY if number == 1 else WEEKLY.replace("week", "day"))
    accept_all(firm)
    assert reports(firm) == ["day."]


def test_rewording_a_merged_row_brings_back_the_other_half(firm):
    firm.bid.corrections.merge(["2.1", "2.2"], by=firm.ana)
    addendum(firm, 1, WEEKLY)
    accept_all(firm)
    assert reports(firm) == ["week."]
    assert firm.row("2.2").text == "The Supplier shall train the permit office before launch."


def test_a_withdrawn_row_is_restored_with_a_reason_and_a_withdrawn_knockout_is_listed_at_sign_off(firm):
    row, pack = firm.row("T3"), firm.bid.pack
    addendum(firm, 1, "Requirement T3 is deleted.", "Question: Who runs the office? Answer: The council runs it.")
    deletion, note = pack.waiting()
    pack.accept_changes(deletion.id, by=firm.lee)
    assert [aside.id for aside in firm.bid.corrections.set_aside()] == [row.id]
    with pytest.raises(BadInput, match="reason"):
        firm.bid.corrections.restore(row.id, by=firm.ana)
    firm.bid.corrections.restore(row.id, by=firm.ana, note="The buyer took it back by phone.")
    pack.settle_note(note.id, by=firm.lee, withdraw="1.1", note="The council holds the data.")
    assert firm.row("T3").id == row.id

    with firm.workspace._desk.store.reading() as db:
        (listed,) = allowances(db, "city", report(db, "city"))
    assert ("Cyber Essentials" in listed.message, listed.person) == (True, "Lee")


def test_a_person_says_what_a_note_does_to_its_rows(ready):
    before = accepted(ready)
    training, usage, desk = (ready.row(ref) for ref in ("2.2", "2.1", "T4"))
    addendum(ready, 1, "Question: Who runs the permit office? Answer: The council runs it from the town hall.")
    (note,) = ready.bid.pack.waiting()
    with pytest.raises(NotAllowed):
        ready.bid.pack.settle_note(note.id, by=ready.ana, withdraw="1.1", note="Not needed.")

    ready.bid.pack.settle_note(
        note.id, by=ready.ana, withdraw=training.id, reword={usage.id: "Send a permit count daily."}, reopen=desk.id
    )
    assert accepted(ready) == before - {training.text, usage.text, desk.text}
    assert reports(ready) == ["daily."]
    assert (ready.row("T4").status, ready.row("T4").evidence_id) == ("needs_approval", desk.evidence_id)


def test_after_a_reissue_unchanged_rows_keep_their_acceptance_under_new_numbers(ready):
    added = ready.bid.corrections.add("parking permits service")
    before, training = accepted(ready), ready.row("2.2")
    path = reissue(ready, ("2.2", "2.7"), ("every month", "every week"))
    assert receive(ready, path) == ["tender (2).md"]
    assert ready.row(training.id).ref == "2.2"

    accept_all(ready)
    now = ready.row(training.id)
    assert (now.ref, now.file, ready.row(added).file) == ("2.7", "tender (2).md", "tender (2).md")
    assert ready.workspace.sources.excerpt(now.file_hash, now.place).marked[0].startswith("2.7")
    assert before - accepted(ready) == {"The Supplier shall send a permit count every month."}
    assert [difference.ref for difference in ready.bid.pack.redline("tender (2).md")] == ["2.1"]

    assert receive(ready, *ready.pack) == []
    assert receive(ready, reissue(ready, ("\n", "\r\n"), name="saved again.md")) == []
    assert reports(ready) == ["week."]


def test_two_issues_given_together_count_in_the_order_of_their_dates(firm):
    later = reissue(firm, (f"{firm.closing:%d %B %Y}", f"{in_days(40):%d %B %Y}"), name="a.md")
    receive(firm, later, firm.pack[0], bid="both")
    assert [(file.name, file.replaces) for file in firm.workspace.bid("both").pack.files()] == [
        ("tender.md", None),
        ("a.md", "tender.md"),
    ]


def test_a_reissue_that_is_turned_down_changes_nothing(firm):
    receive(firm, reissue(firm, (f"{firm.closing:%d %B %Y}", f"{in_days(9):%d %B %Y}")))
    pack = firm.bid.pack
    assert "earlier issue" in pack.files()[-1].notes[0]
    pack.reject_changes([change.id for change in pack.waiting()], by=firm.lee, note="An old copy.")
    assert [file.state for file in pack.files()] == ["in_force", "in_force", "turned_down"]
    assert (pack.brief().closing_date, firm.row("2.1").file) == (firm.closing, "tender.md")


def test_an_addendum_loaded_before_its_tender_still_changes_it(firm):
    addendum(firm, 1, WEEKLY, extended_to(in_days(45)), bid="early")
    receive(firm, *firm.pack, bid="early")
    assert firm.workspace.bid("early").timetable().closing_date == firm.closing
    accept_all(firm, "early")
    assert reports(firm, "early") == ["week."]
    assert firm.workspace.bid("early").timetable().closing_date == in_days(45)


def test_the_highest_addendum_has_the_last_word_on_a_date(firm):
    addendum(firm, 2, extended_to(in_days(50)))
    accept_all(firm)
    addendum(firm, 1, extended_to(in_days(40)))
    accept_all(firm)
    closing = firm.bid.pack.brief().items[0]
    assert (closing.date, closing.sources[0].file) == (in_days(50), "addendum-2.md")


def test_the_brief_shows_a_date_that_a_leader_moved(firm):
    with pytest.raises(NotAllowed):
        firm.bid.pack.move_date("closing", in_days(60), by=firm.ana, note="Portal notice.")
    firm.bid.pack.move_date("closing", in_days(60), by=firm.lee, note="Portal notice.", time="noon GMT")
    brief = firm.bid.pack.brief()
    assert brief.closing_date == brief.items[0].date == in_days(60)
    assert "noon GMT. Set by Lee: Portal notice. The pack says" in brief.items[0].value


def test_the_brief_tells_a_missed_compulsory_briefing_from_an_omission_that_only_costs_points(firm):
    rules = [
        f"A compulsory briefing will be held on {in_days(3):%d %B %Y} at 10:00.",
        "A firm that fails to attach its diversity report will get no points for social value.",
    ]
    receive(firm, reissue(firm, ("## 1", "\n\n".join([*rules, "## 1"]))), bid="briefed")

    def labels(day):
        return {item.topic: item.label for item in firm.workspace.bid("briefed", as_of=day).pack.brief().items}

    assert "points_only" in labels(in_days(3))
    assert "do not bid" not in labels(in_days(3))["briefing"]
    assert "do not bid" in labels(in_days(4))["briefing"]


def test_a_gap_in_the_addenda_is_reported_until_it_is_filled(firm):
    def reported():
        in_brief = [item.label for item in firm.bid.pack.brief().items if item.topic == "missing_addendum"]
        return in_brief, [found.severity for found in firm.bid.check().findings if found.check == "missing_addendum"]

    addendum(firm, 2, WEEKLY)
    assert reported() == (["Addendum 1"], ["warning"])
    addendum(firm, 1, "Requirement T3 is deleted.")
    assert reported() == ([], [])


def test_a_file_given_the_role_of_addendum_proposes_its_changes(firm):
    letter = firm.folder / "letter.md"
    letter.write_text("# A letter to firms\n\n1. Requirement T3 no longer applies.\n")
    receive(firm, letter)
    firm.bid.pack.set_role("letter.md", "addendum", number=1, by=firm.ana)
    (change,) = firm.bid.pack.waiting()
    assert [row.ref for row in firm.bid.pack.touched()[change.id]] == ["T3"]
    with pytest.raises(NotAllowed):
        firm.bid.pack.set_role("letter.md", "form", by=firm.ana, note="Only a letter.")
    firm.bid.pack.set_role("letter.md", "form", by=firm.lee, note="Only a letter.")
    assert not firm.bid.pack.changes()


def test_two_runs_of_one_bid_at_once_store_each_file_once(firm):
    with ThreadPoolExecutor() as pool:
        list(pool.map(lambda _: Workspace(firm.workspace.folder).run(firm.pack, bid="twice"), range(2)))
    assert len(firm.workspace.bid("twice").rows.all()) == len(firm.bid.rows.all())


def test_a_bad_file_among_good_ones_is_named_and_leaves_the_workspace_as_it_was(firm):
    bad = firm.folder / "drawings.pdf"
    bad.write_bytes(b"not a PDF")
    stored = set(firm.workspace.folder.glob("files/**/*"))
    with pytest.raises(UnreadableFile, match=r"drawings\.pdf"):
        firm.workspace.run([reissue(firm, ("month", "week")), bad], bid="city")
    assert len(firm.bid.pack.files()) == 2
    assert set(firm.workspace.folder.glob("files/**/*")) == stored


def test_an_unread_file_in_a_folder_is_listed_until_it_is_converted(firm):
    folder = reissue(firm).parent
    (folder / "annex.doc").write_bytes(b"old")
    for _ in range(2):
        receive(firm, folder)
    assert [file.name for file in firm.bid.pack.files() if file.unread] == ["annex.doc"]
    (folder / "annex.md").write_text("The Supplier shall paint the bays.")
    receive(firm, folder)
    assert not any(file.unread for file in firm.bid.pack.files())


def test_a_reworded_row_and_its_parts_stand_where_the_original_stood(firm):
    before = [row.text for row in firm.bid.rows.all()]
    at = before.index(firm.row("2.1").text)
    addendum(firm, 1, WEEKLY)
    accept_all(firm)
    reworded = firm.bid.rows.all()[at]
    assert reworded.text.endswith("every week.")

    first, _ = firm.bid.corrections.split(reworded.id, before=["every"], by=firm.lee)
    firm.bid.corrections.split(first, before=["a permit"], by=firm.lee)
    parts = ["The Supplier shall send", "a permit count", "every week."]
    assert [row.text for row in firm.bid.rows.all()] == [*before[:at], *parts, *before[at + 1 :]]


def test_a_clause_that_changes_around_a_row_reopens_it(ready):
    before, row = accepted(ready), ready.row("2.1")
    receive(ready, reissue(ready, (row.text, f"{row.text} Usage is now counted by the hour.")))
    (change,) = ready.bid.pack.waiting()
    assert (change.bearing, accepted(ready)) == ("Reopens", before)
    accept_all(ready)
    assert accepted(ready) == before - {row.text}
