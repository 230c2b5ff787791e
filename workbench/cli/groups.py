"""Groups of commands: how their help is set out, and what a group does when it is given no verb."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import click

_WHOLE_SENTENCE = 1000  # characters; the help wraps a summary, and never cuts it


class Tasks(click.Group):
    """Its help lists the commands under the tasks that they serve."""

    def __init__(self, *, tasks: Mapping[str, Sequence[click.Command]], **settings: Any) -> None:
        super().__init__(commands=[command for commands in tasks.values() for command in commands], **settings)
        self.tasks = tasks

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        for task, commands in self.tasks.items():
            _list_commands(formatter, task, commands, width=max(map(len, self.commands)))


class Verbs(click.Group):
    """With options and no verb it lists, so `risks --bid city` is `risks list --bid city`."""

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        _list_commands(formatter, "Commands", self.commands.values())

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        usual = self.commands.get("list") or self.commands.get("show")
        verbless = args[0].startswith("-") and args[0] not in ctx.help_option_names if args else False
        if usual and (verbless or not (args or self.no_args_is_help)):
            args = self._verb_first(args, usual)
        return super().parse_args(ctx, args)

    def _verb_first(self, args: list[str], usual: click.Command) -> list[str]:
        take_values = {
            name for one in usual.params if isinstance(one, click.Option) and not one.is_flag for name in one.opts
        }
        for at, word in enumerate(args):
            if word in self.commands and args[at - 1] not in take_values:
                return [word, *args[:at], *args[at + 1 :]]
        return [str(usual.name), *args]


def _list_commands(
    formatter: click.HelpFormatter, heading: str, commands: Iterable[click.Command], width: int = 0
) -> None:
    with formatter.section(heading):
        formatter.write_dl([(str(one.name).ljust(width), one.get_short_help_str(_WHOLE_SENTENCE)) for one in commands])
