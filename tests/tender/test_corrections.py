"""People's corrections to the register."""

from functools import partial

import pytest

from tests.tender.receiving import receive
from workbench.errors import BadInput, NotAllowed


def texts(firm):
    return [row.text for row in firm.bid.rows.all()]


def test_a_rerun_keeps_what_was_dismissed_split_and_added_from_no_file(firm):
    fix, dismissed, whole = firm.bid.corrections, firm.row("T3"), firm.row("T4")
    fix.dismiss("T3", by=firm.ana)
    fix.split("T4", "and log", by=firm.ana)
    added = fix.add("Bring a working kiosk to the interview.")
    firm.run()
    assert {dismissed.text, whole.text}.isdisjoint(texts(firm))
    assert [(row.id, row.state) for row in fix.set_aside()] == [(dismissed.id, "dismissed"), (whole.id, "regrouped")]
    assert "added by a person" in firm.row(added).location

    fix.restore(dismissed.id, by=firm.sam)
    assert firm.row("T3").id == dismissed.id


def test_reclassifying_changes_only_what_is_named(firm):
    firm.bid.corrections.reclassify("T3", by=firm.ana, strength="desirable")
    firm.bid.corrections.reclassify("T3", by=firm.ana, needs_proof=False)
    row = firm.row("T3")
    assert (row.kind, row.strength, row.needs_proof, row.basis) == ("workbook_row", "desirable", False, "commitment")
    with pytest.raises(BadInput, match="change nothing"):
        firm.bid.corrections.reclassify("T3", by=firm.ana, strength="desirable")
    with pytest.raises(BadInput, match="not one of"):
        firm.bid.corrections.reclassify("T3", by=firm.ana, kind="wish")


def test_changing_a_knockout_takes_a_leader_and_a_reason_and_goes_on_the_record(firm):
    fix, before, row = firm.bid.corrections, texts(firm), firm.row("1.1")
    ways = [
        partial(fix.reclassify, row.id, needs_proof=False),
        partial(fix.dismiss, row.id),
        partial(fix.split, row.id, "Cyber"),
        partial(fix.merge, ["2.1", row.id]),
        partial(fix.reclassify, row.id, kind="duty"),
    ]
    for correct in ways:
        with pytest.raises(NotAllowed, match="bid lead or manager"):
            correct(by=firm.ana, note="It is advice.")
        with pytest.raises(BadInput, match="reason"):
            correct(by=firm.lee)
    assert texts(firm) == before

    for correct in ways:
        correct(by=firm.lee, note="It is advice.")
        if aside := fix.set_aside():
            fix.restore([one.id for one in aside], by=firm.lee, note="To try the next way.")
    with firm.workspace._desk.store.reading() as db:
        recorded = db.execute(
            "SELECT detail ->> 'wording' AS wording FROM decided "
            "WHERE (detail ->> 'knockout') = 'true' AND note = 'It is advice.'"
        )
    assert recorded == [{"wording": row.wording}] * len(ways)


def test_a_split_keeps_every_word_and_restoring_the_row_undoes_it(firm):
    row, before = firm.row("T4"), texts(firm)
    first, second = map(firm.bid.rows.get, firm.bid.corrections.split("T4", "and log", by=firm.ana))
    assert f"{first.text} {second.text}" == row.text
    assert firm.workspace.sources.excerpt(second.file_hash, second.place).marked[1] == "and log support tickets."

    firm.bid.corrections.restore(row.id, by=firm.ana)
    assert texts(firm) == before


def test_merging_the_parts_of_a_split_gives_one_live_row(firm):
    before = sorted(texts(firm))
    firm.bid.corrections.merge(firm.bid.corrections.split("T4", "and log", by=firm.ana), by=firm.ana)
    assert sorted(texts(firm)) == before


def test_a_row_merged_with_a_knockout_is_a_knockout(firm):
    merged = firm.row(firm.bid.corrections.merge(["2.1", "1.1"], by=firm.lee, note="One condition."))
    assert merged.kind == "knockout"
    assert merged.text.index("Cyber") < merged.text.index("permit count")


def test_undoing_a_split_cannot_slip_a_knockout_out(firm):
    row = firm.row("T4")
    part, _ = firm.bid.corrections.split("T4", "and log", by=firm.ana)
    firm.bid.corrections.reclassify(part, by=firm.ana, kind="knockout")
    with pytest.raises(NotAllowed):
        firm.bid.corrections.restore(row.id, by=firm.ana, note="Tidier.")


def test_an_added_row_opens_where_its_words_stand_and_shows_in_the_brief(firm):
    added = firm.row(firm.bid.corrections.add("parking  PERMITS service", kind="knockout", by=firm.ana))
    assert (added.file, added.added_by) == ("tender.md", "Ana")
    assert firm.workspace.sources.excerpt(added.file_hash, added.place).marked[1] == "parking permits service"
    assert any("PERMITS" in item.value for item in firm.bid.pack.brief().items if item.topic == "knockout")
    with pytest.raises(BadInput, match="already"):
        firm.bid.corrections.add("parking permits service")


def test_the_text_that_produced_no_row_is_listed_until_it_is_added(firm):
    firm.pack[0].write_text(f"{firm.pack[0].read_text()}\nThe council has nine car parks.\n")
    receive(firm, firm.pack[0], bid="parks")
    bid = firm.workspace.bid("parks")
    (page,) = bid.pack.pages("tender.md")
    assert not any("Supplier" in stretch.text for stretch in page.left_out)
    missed = page.left_out[-1]
    assert missed.text == "The council has nine car parks."

    bid.corrections.add(missed.text, file="tender.md", near=missed.place.block)
    assert missed not in bid.pack.pages("tender.md")[0].left_out
