"""Write the list of commands in docs/cli.md from the commands themselves."""

from collections.abc import Iterator
from pathlib import Path

import click

from workbench.cli.main import workbench

PAGE = Path(__file__).parents[1] / "docs" / "cli.md"
MARK = "<!-- scripts/command_reference.py writes the rest of this page. -->\n"
EVERYWHERE = {"--json", "--workspace", "--passphrase-stdin", "--stand-in"}
GUIDES = {
    "Start": "[analysts](analysts.md), [reviewers](reviewers.md)",
    "Read the tender": "[the pack](tender.md), [research](knowledge.md#research), [the decision to bid](drafting.md)",
    "Prove and write": "[library](library.md), [facts](facts.md), [drafting](drafting.md), [Word](documents.md)",
    "Estimate and price": "[pricing](pricing.md), [plan](plan.md), [contract](contract.md)",
    "Check": "[checks](checks.md), [reviews](reviewers.md), [the meeting](meeting.md)",
    "Hand in": "[forms](forms.md), [deliverables](deliverables.md), [package](package.md), [verifying](security.md)",
    "Explore": "[views and queries](tables.md), [analysts](analysts.md)",
    "Watch every bid": "[managers](managers.md)",
    "Look after the workspace": "[settings](settings.md), [knowledge](knowledge.md), [backups](architecture.md)",
    "Language models and agents": "[models](models.md), [MCP](mcp.md)",
    "Without a workspace": "[JSON of `quick`](#quick---json), [evaluation](evaluation.md), [speed](speed.md)",
}


def reference() -> str:
    lines = []
    for task, commands in workbench.tasks.items():
        lines += [f"\n### {task}\n", f"See {GUIDES[task]}.\n", "| Command | Options | Does |", "|---|---|---|"]
        lines += [row for command in commands for row in _rows(command, "")]
    return "\n".join(lines) + "\n"


def _rows(command: click.Command, group: str) -> Iterator[str]:
    name = f"{group} {command.name}".strip()
    if isinstance(command, click.Group):
        for verb in command.commands.values():
            yield from _rows(verb, name)
        return
    context = click.Context(command)
    arguments = [one.make_metavar(context) for one in command.params if isinstance(one, click.Argument)]
    options = [one for one in command.params if isinstance(one, click.Option) and one.opts[0] not in EVERYWHERE]
    summary = " ".join(str(command.help).partition("\n\n")[0].split())
    cells = (f"`{' '.join([name, *arguments]).strip()}`", " ".join(map(_option, options)), summary)
    yield "| " + " | ".join(cell.replace("|", "\\|") for cell in cells) + " |"


def _option(option: click.Option) -> str:
    names = f"`{'/'.join([option.opts[0], *option.secondary_opts])}`"
    return f"**{names}**" if option.required else names


if __name__ == "__main__":
    PAGE.write_text(PAGE.read_text(encoding="utf-8").partition(MARK)[0] + MARK + reference(), encoding="utf-8")
