"""The commands and the code in the docs are run here, on the small firm's tender as a PDF and a workbook."""

import csv
import io
import re
import shlex
import shutil
from functools import cache
from pathlib import Path

import click
import openpyxl
import pytest

from tests.small_firm import PASSPHRASE
from workbench.cli.main import run, workbench
from workbench.demo.manuscript import read_manuscript
from workbench.demo.pdf import make_pdf
from workbench.resources import PAGES
from workbench.workspace import Workspace

ROOT = PAGES.parent
PAGES_OF_DOCS = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]
# The examples of the other pages need a priced bid, a dispute or a model, and so are parsed and not run.
ONE_STORY = ["README.md", "docs/cli.md", "docs/tables.md", "docs/analysts.md", "docs/knowledge.md", "docs/managers.md"]
TESTED_ELSEWHERE = {"demo", "notebook"}


def examples(page, *languages):
    blocks = re.findall(r"^```(\w*)\n(.*?)^```", (ROOT / page).read_text(), re.MULTILINE | re.DOTALL)
    return "".join(code for language, code in blocks if language in languages)


def commands(page):
    lines = re.findall(r"(?:^|uv run )workbench (.+)", examples(page, "sh", ""), re.MULTILINE)
    return [shlex.split(line.partition(" > ")[0], comments=True) for line in lines]


def anchors(page):
    headings = re.findall(r"^#+ (.+)", page.read_text(), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.casefold()).replace(" ", "-") for heading in headings}


@pytest.fixture
def desk(firm, monkeypatch):
    monkeypatch.chdir(firm.folder)
    shutil.rmtree("workspace")
    tender = firm.pack[0].read_text().replace("The closing", "Exeby City Council invites tenders. The closing")
    manuscript = read_manuscript(f"---\nheader: Permits\n---\n{tender}")
    (firm.folder / "tender.pdf").write_bytes(make_pdf(manuscript))
    book = openpyxl.Workbook()
    for row in csv.reader(firm.pack[1].read_text().splitlines()):
        book.active.append(row)
    book.save("requirements.xlsx")
    return firm.folder


def test_the_commands_of_the_readme_and_the_guides_take_a_tender_to_a_submitted_bid(desk, monkeypatch, capsys):
    opened, served = cache(Workspace), []
    monkeypatch.setattr("workbench.workspace.Workspace", lambda folder, **_: opened(Path(folder).absolute()))
    monkeypatch.setattr("workbench.web.server.require_free", lambda _: None)
    monkeypatch.setattr("workbench.web.server.serve", lambda site, **_: served.append(site))

    for words in (words for page in ONE_STORY for words in commands(page) if words[0] not in TESTED_ELSEWHERE):
        monkeypatch.setattr("sys.stdin", io.StringIO(f"{PASSPHRASE}\n" * 2))
        signs = "--by" in words or words[0] == "people"
        assert run(words + ["--passphrase-stdin"] * signs) == 0, (words, capsys.readouterr().err)

    assert served
    assert "submitted and frozen" in capsys.readouterr().out


def test_the_examples_of_reading_a_tender_in_python_run(desk, capsys):
    exec(examples("docs/register.md", "python") + examples("docs/brief.md", "python"), {})
    assert "Closing date" in capsys.readouterr().out


def test_the_worked_example_in_python_ends_signed_and_the_table_of_objects_is_true(desk, capsys):
    made = {}
    exec(examples("docs/api.md", "python"), made)
    assert capsys.readouterr().out.startswith("valid ['T3']")

    rows = re.findall(r"^\| (`(?:workspace|bid)\b.*?) \| (.*)", (ROOT / "docs/api.md").read_text(), re.MULTILINE)
    assert rows
    for objects, offers in rows:
        owners = [eval(name, made) for name in re.findall(r"`([\w.]+)", objects)]
        assert [name for name in re.findall(r"`(\w+)`", offers) if not any(name in dir(one) for one in owners)] == []


@pytest.mark.parametrize("page", PAGES_OF_DOCS, ids=lambda page: page.name)
def test_every_command_in_the_docs_parses_and_every_link_leads_somewhere(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(click.File, "convert", lambda _, name, *__: name)
    monkeypatch.setattr(click.Path, "convert", lambda _, name, *__: name)
    for words in commands(page):
        command, rest = workbench, words
        while isinstance(command, click.Group):
            command, rest = command.commands[rest[0]], rest[1:]
        command.make_context(" ".join(words), rest)

    for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text()):
        linked = page.parent / target if target else page
        assert linked.exists(), target
        assert not anchor or anchor in anchors(linked), f"{target}#{anchor}"
