"""The options that many commands share, and opening the workspace and the key that they name."""

import sys
from collections.abc import Callable
from dataclasses import dataclass, fields
from datetime import date
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from workbench.cli.arguments import PATH, Day, NewFile
from workbench.cli.terminal import ProgressLine, say, say_json
from workbench.errors import BadInput
from workbench.phrases import counted

if TYPE_CHECKING:
    from workbench.api.bid import Bid
    from workbench.decisions.entries import Entry
    from workbench.decisions.log import Signer
    from workbench.workspace import Workspace

WORKSPACE = Path("workspace")
DEMO_WORKSPACE = Path("demo-workspace")

Command = Callable[..., Any]


workspace_option = click.option(
    "--workspace",
    "folder",
    type=PATH,
    envvar="WORKBENCH_WORKSPACE",
    metavar="DIR",
    help="The workspace folder. By default ./workspace, or ./demo-workspace while only that exists.",
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print only JSON on standard output.")
note_option = click.option("--note", default="", help="A reason, kept with the decision.")
bid_option = click.option("--bid", "bid_name", required=True, metavar="NAME", help="The bid's name.")
as_of_option = click.option("--as-of", type=Day(), help="Count from this day, not today. It never moves sign-off.")
seen_option = click.option("--seen", metavar="VERSION", help="Refuse if it has moved on from this version.")
stdin_option = click.option(
    "--passphrase-stdin", is_flag=True, help="Read passphrases from standard input, one a line."
)


@dataclass
class Call:
    """The shared options of one call."""

    folder: Path | None = None
    as_json: bool = False
    bid_name: str | None = None
    as_of: date | None = None
    by: str | None = None
    stand_in: str = ""
    passphrase_stdin: bool = False
    _workspace: "Workspace | None" = None

    def workspace(self, *, for_real_work: bool = False) -> "Workspace":
        """Real work never falls into the demo's workspace by default."""
        from workbench.workspace import Workspace

        if self._workspace is None:
            only_demo = DEMO_WORKSPACE.is_dir() and not WORKSPACE.is_dir() and not for_real_work
            folder = self.folder or (DEMO_WORKSPACE if only_demo else WORKSPACE)
            self._workspace = Workspace(folder, progress=ProgressLine())
        return self._workspace

    def bid(self) -> "Bid":
        return self.workspace().bid(self.bid_name or "", as_of=self.as_of)

    def signer(self) -> "Signer":
        people = self.workspace().people
        name = people.able_to_sign(self.by or "").name
        return people.unlock(name, self.passphrase(f"{name}'s passphrase"), standing_in=self.stand_in)

    def author(self) -> "Signer | None":
        return self.signer() if self.by else None

    def passphrase(self, asking: str, *, new: bool = False) -> str:
        if self.passphrase_stdin:
            if line := sys.stdin.readline().rstrip("\r\n"):
                return line
            raise BadInput(f"Standard input has no line for: {asking}.")
        if not sys.stdin.isatty():
            raise BadInput("There is no terminal to ask for a passphrase. Use --passphrase-stdin.")
        return str(click.prompt(asking, hide_input=True, confirmation_prompt=new, err=True))

    def report(self, value: object, text: str | Callable[[], None]) -> None:
        if self.as_json:
            say_json(value)
        elif isinstance(text, str):
            say(text)
        else:
            text()

    def save(self, path: Path, data: bytes) -> None:
        """What a named person asked for may hold restricted figures, so only the file's owner can read it."""
        from workbench.store.files import write_whole

        if path.exists():
            raise BadInput(f"{path} is there already. Move it, or write somewhere else.")
        try:
            write_whole(path, data, private=self.by is not None)
        except OSError as error:
            raise BadInput(f"Cannot write {path}: {error.strerror}. Name a file in another folder.") from error

    def report_file(self, path: Path, data: bytes) -> None:
        self.save(path, data)
        self.report({"file": path}, f"Wrote {path}.")

    def report_signed(self, entries: "list[Entry]", text: str) -> None:
        signed = [
            entry.model_dump(include={"seq", "action", "person", "role", "stands_in_for"})
            | {"subjects": [item.subject for item in entry.items]}
            for entry in entries
        ]
        stood_in = dict.fromkeys(entry.stands_in_for for entry in entries if entry.stands_in_for)
        self.report(signed, text + (f" The bid lead stood in for: {', '.join(stood_in)}." if stood_in else ""))


def covered(entries: "list[Entry]", thing: str) -> str:
    """How many things some decisions cover, such as "3 rows"."""
    return counted(sum(len(entry.items) for entry in entries), thing)


def some_bid_option(meaning: str) -> Callable[[Command], Command]:
    return click.option("--bid", "bid_name", metavar="NAME", help=meaning)


def out_option(*endings: str, required: bool = True) -> Callable[[Command], Command]:
    return click.option("--out", required=required, type=NewFile(*endings), help=f"A new {' or '.join(endings)} file.")


def on_workspace(command: Command) -> Command:
    """Adds --workspace and --json, and hands the command every shared option as one `Call`."""

    @wraps(command)
    def with_call(**options: Any) -> Any:
        shared = {field.name: options.pop(field.name) for field in fields(Call) if field.name in options}
        return command(Call(**shared), **options)

    return workspace_option(json_option(with_call))


def signed(*, required: bool = True) -> Callable[[Command], Command]:
    meaning = "Who signs." if required else "Who you are, where that matters. It asks for your passphrase."
    by = click.option("--by", required=required, metavar="NAME", help=meaning)
    stand_in = click.option("--stand-in", default="", metavar="REASON", help="As bid lead, sign for an absent role.")
    return lambda command: by(stdin_option(stand_in(command)))
