"""Running commands in this process."""

import io
import json

import pytest

from tests.small_firm import PASSPHRASE
from workbench.cli.main import run


@pytest.fixture
def commands_on(capsys, monkeypatch):
    """`commands_on(firm)` runs commands on that firm's workspace. Each returns its exit code, output and errors."""

    def on(firm):
        # One open workspace serves every command, since opening one and planning its views is most of the cost.
        monkeypatch.setattr("workbench.workspace.Workspace", lambda *_, **__: firm.workspace)

        def command(*words, by=None, typed=PASSPHRASE):
            monkeypatch.setattr("sys.stdin", io.StringIO(f"{typed}\n"))
            code = run([str(word) for word in (*words, *(["--by", by, "--passphrase-stdin"] if by else []))])
            out, err = capsys.readouterr()
            return code, json.loads(out) if out and "--json" in words else out, err

        return command

    return on


@pytest.fixture
def workbench(commands_on, firm):
    return commands_on(firm)


@pytest.fixture(scope="module")
def _unchanged_firm(_new_firm, tmp_path_factory):
    return _new_firm.copied(tmp_path_factory.mktemp("unchanged"))


@pytest.fixture
def reading(commands_on, _unchanged_firm):
    """For commands that change nothing, on a workspace that the module's tests share."""
    return commands_on(_unchanged_firm)
