"""The demo's files: repeatable, dated from today, and holding what the story rests on."""

import re
import time
from datetime import date, datetime, timedelta

import docx
import openpyxl
import pypdfium2
import pytest
import yaml

from workbench.demo.dates import read_dated
from workbench.demo.files import TEXTS, _make, write_demo_files
from workbench.demo.story import load_story

TODAY = date(2031, 3, 8)  # a Saturday


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    return write_demo_files(tmp_path_factory.mktemp("demo"), TODAY)


def pages(path):
    with pypdfium2.PdfDocument(path) as document:
        return [" ".join(page.get_textpage().get_text_range().split()) for page in document]


def valid_until(certificate):
    return datetime.strptime(re.search(r"Valid until: (\d+ \w+ \d+)", pages(certificate)[0])[1], "%d %B %Y").date()


def test_the_same_day_gives_the_same_bytes_whatever_the_clock_says(files, monkeypatch):
    later = time.time() + 100_000
    monkeypatch.setattr(time, "time", lambda: later)
    for path in (files.addendum, files.workbook, next(files.evidence.rglob("*.docx"))):
        (source,) = TEXTS.rglob(f"{path.name}.*")
        assert _make(source, read_dated(source, TODAY))[1] == path.read_bytes()


def test_every_document_opens_with_its_dates_filled_in(files):
    readers = {
        ".md": lambda path: path.read_text(encoding="utf-8"),
        ".pdf": lambda path: " ".join(pages(path)),
        ".docx": lambda path: "".join(docx.Document(path).element.itertext()),
        ".xlsx": lambda path: str([list(sheet.values) for sheet in openpyxl.load_workbook(path)]),
    }
    for path in files.evidence.parent.rglob("*.*"):
        text = readers[path.suffix](path)
        assert len(text) > 100, path.name
        assert "{{" not in text, path.name
    assert 55 <= len(list(files.evidence.rglob("*.*"))) <= 65


def test_the_contents_page_gives_the_page_of_each_section(files):
    tender = pages(files.tender)
    listed = re.findall(r"((?:\d+\.|Appendix) [^.]+?) ?\.{5,} ?(\d+)", tender[1])
    assert 32 <= len(tender) <= 36
    assert len(listed) == 14
    assert [title for title, page in listed if title not in tender[int(page) - 1]] == []


def test_the_tender_and_addendum_agree_with_the_story_on_the_closing_date(files):
    closing = load_story(TODAY).closing
    spelt = f"{closing:%A} {closing.day} {closing:%B %Y}"
    assert spelt in pages(files.tender)[0]
    assert spelt in pages(files.addendum)[0]


def test_working_days_avoid_weekends_and_christmas(tmp_path):
    source = tmp_path / "dates.md"
    source.write_text("{{date +1 full}}; {{workday +1 full}}; {{date -2 ordinal}}")
    assert read_dated(source, date(2031, 12, 24)) == (
        "Thursday 25 December 2031; Monday 29 December 2031; 22nd December 2031"
    )


def test_the_certificate_lapses_before_closing_and_its_renewal_does_not(files):
    closing = load_story(TODAY).closing
    (current,) = files.evidence.rglob(files.renewal.name)
    assert TODAY < valid_until(current) < closing
    assert valid_until(files.renewal) > closing + timedelta(days=300)


def test_the_workbook_has_dropdowns_sections_and_a_hidden_sheet(files):
    instructions, *requirements, notes = openpyxl.load_workbook(files.workbook)
    assert (instructions.sheet_state, notes.sheet_state) == ("visible", "hidden")
    assert all(sheet.data_validations.dataValidation and sheet.merged_cells.ranges for sheet in requirements)
    refs = [row[0] for sheet in requirements for row in sheet.values if re.fullmatch(r"[FN]\d+", row[0] or "")]
    assert 70 <= len(set(refs)) == len(refs) <= 90


def test_owners_are_the_firms_people_and_one_record_has_none(files):
    story = load_story(TODAY)
    people = {person.name for person in story.people}
    texts = [path.read_text(encoding="utf-8") for path in files.evidence.rglob("*.md")]
    owners = [yaml.safe_load(text.split("---")[1]).get("owner") for text in texts if text.startswith("---")]
    assert "bid_lead" in story.people[0].roles
    assert {fact.owner for fact in story.facts} <= people
    assert [owner for owner in owners if owner not in people] == [None]


def test_every_scored_question_has_a_written_answer(files):
    asked = re.findall(r"Q\d [A-Za-z -]+ \(Weighting[^)]+\) (\w+ \w+)", " ".join(pages(files.tender)))
    answers = load_story(TODAY).answers
    assert asked == [" ".join(opening.split()[:2]) for opening in answers]
    assert all(60 <= len(answer.split()) <= 120 for answer in answers.values())
