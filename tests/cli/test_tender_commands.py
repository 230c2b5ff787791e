"""The commands on the pack, the brief, corrections and addenda."""

import pytest

from tests.small_firm import in_days


@pytest.fixture
def command(workbench):
    def ran(*words, by=None, code=0):
        exited, out, err = workbench(*words, "--bid", "city", by=by)
        assert exited == code
        return err if code else out

    return ran


def test_the_pack_and_the_brief_are_listed_with_their_sources(command):
    files = command("pack", "--json")
    assert [(file["name"], file["role"]) for file in files] == [
        ("tender.md", "tender"),
        ("requirements.csv", "workbook"),
    ]
    assert "Cyber Essentials Plus certificate. [tender.md, line 7]" in command("brief")
    command("move-date", "questions", in_days(5), "--time", "noon", "--note", "By phone.", by="Lee")
    assert "noon. Set by Lee: By phone." in command("brief")


def test_rows_are_corrected_and_restored(command):
    assert command("correct", "split", "T4", "--before", "and log", by="Ana").count("(T4)") == 2
    assert "bid lead or manager" in command("correct", "dismiss", "1.1", "--note", "Advice.", by="Ana", code=2)
    (aside,) = command("correct", "set-aside", "--json")
    assert command("correct", "restore", aside["id"], by="Ana") == "Restored 1 row.\n"


def test_changes_are_listed_as_a_redline_and_accepted_all_at_once(command, firm):
    firm.pack[0].write_text(firm.pack[0].read_text().replace("every month", "every week"))
    command("run", firm.pack[0])
    assert "every[- month-]{+ week+}." in command("changes")
    assert command("changes", "redline", "tender (2).md").startswith("2.1, changed")
    assert "--all" in command("changes", "accept", by="Ana", code=2)
    assert command("changes", "accept", "--all", by="Ana") == "Accepted 1 change.\n"
