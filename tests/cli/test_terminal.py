"""What every command shares: help, tables, wrapping, and ending badly."""

import json
import os
import sys
from datetime import date
from pathlib import Path

import click
import pytest

from tests.sweeping import leaves
from workbench.cli import main
from workbench.cli.tables import say_table
from workbench.cli.terminal import say, say_json
from workbench.errors import WorkspaceUnusable
from workbench.tender.rows import Kind

LONG_KEY = "certificates-cyber-essentials-plus-renewed"
PROSE = "The supplier must keep every record for seven years after the contract ends."


@pytest.fixture
def narrow(monkeypatch, capsys):
    for module in ("terminal", "tables"):
        monkeypatch.setattr(f"workbench.cli.{module}.line_width", lambda: 60)
    return lambda: capsys.readouterr().out.splitlines()


def test_every_command_and_option_says_what_it_is_for(capsys):
    for name, command in leaves(main.workbench):
        assert command.help, name
        assert [one.name for one in command.params if isinstance(one, click.Option) and not one.help] == [], name

    assert main.run(["--help"]) == 0
    assert "...\n" not in capsys.readouterr().out.partition("\n")[2]


def test_a_shared_option_has_one_shape_wherever_it_is():
    for name, command in leaves(main.workbench):
        taken = {option for one in command.params for option in one.opts}
        assert "--json" in taken or name in ("mcp", "notebook"), name
        assert "--workspace" in taken or name.split()[0] in ("quick", "bench"), name
        assert "--by" not in taken or {"--passphrase-stdin", "--stand-in"} <= taken, name


def test_a_table_fits_the_terminal_and_keeps_its_keys_figures_and_prose_whole(narrow):
    rows = [(key, Kind.KNOCKOUT, date(2031, 6, 1), None, 1250000, PROSE) for key in ("R1", LONG_KEY)]
    say_table(("id", "kind", "due", "unused", "price", "text"), rows)

    lines = narrow()
    assert max(map(len, lines)) <= 60
    assert lines[1].split("  ") == ["R1", "Knock-out", "1 Jun 2031", "1250000"]
    assert LONG_KEY in lines
    assert " ".join(" ".join(lines).split()).count(PROSE) == 2


def test_more_columns_than_a_line_holds_are_listed_one_under_another(narrow):
    say_table("abcdefgh", [["North Riding", *["Resident portal"] * 7]])
    assert narrow() == ["a: North Riding", *(f"  {name}: Resident portal" for name in "bcdefgh")]


def test_a_table_in_a_pipe_has_one_whole_line_a_row(capsys):
    say_table(("id", "text"), [(LONG_KEY, PROSE * 3)])
    assert capsys.readouterr().out.splitlines()[1] == f"{LONG_KEY}  {PROSE * 3}"


def test_a_long_line_wraps_under_its_bullet_and_json_never_does(narrow):
    say(f"  - {PROSE}")
    assert narrow()[1] == "    after the contract ends."
    say_json(f"{PROSE}\x7f")
    assert [json.loads(line) for line in narrow()] == [f"{PROSE}\x7f"]


def test_a_closed_pipe_ends_the_output_and_not_the_command(monkeypatch):
    reader, writer = os.pipe()
    os.close(reader)
    with open(writer, "w") as pipe:  # noqa: PTH123
        monkeypatch.setattr(sys, "stdout", pipe)
        monkeypatch.setattr(main.workbench, "invoke", lambda _: say("One.") or say("Two.") or 0)
        assert main.run(["status"]) == 0


def failing(monkeypatch, error, cause=None):
    def invoke(_):
        raise error from cause

    monkeypatch.setattr(main.workbench, "invoke", invoke)
    monkeypatch.setattr(sys, "argv", ["workbench", "status"])
    with pytest.raises(SystemExit) as exited:
        main.main()
    return exited.value.code


@pytest.mark.parametrize("error", [KeyboardInterrupt(), RuntimeError("Query interrupted"), WorkspaceUnusable("Bad.")])
def test_ctrl_c_says_stopped_whatever_a_library_makes_of_it(monkeypatch, capsys, error):
    assert failing(monkeypatch, error, KeyboardInterrupt()) == 130
    assert capsys.readouterr().err.strip() == "Stopped."


def test_a_fault_of_our_own_is_one_line_that_names_its_traceback(monkeypatch, capsys, tmp_path):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    assert failing(monkeypatch, KeyError("lost")) == 2

    (line,) = capsys.readouterr().err.splitlines()
    assert "KeyError: 'lost'" in Path(line.split()[-1].rstrip(".")).read_text()
