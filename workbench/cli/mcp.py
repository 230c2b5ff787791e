"""The command that serves an outside agent."""

from pathlib import Path

import click

from workbench.cli.options import Call, workspace_option


@click.command()
@click.option("--role", default="analyst", show_default=True, help="The one role whose tools the agent gets.")
@click.option("--bid", metavar="NAME", help="Confine it to this bid.")
@click.option("--for", "prompter", metavar="NAME", help="Who prompts the agent. Someone else must accept its words.")
@workspace_option
def mcp(role: str, bid: str | None, prompter: str | None, folder: Path | None) -> None:
    """Serve an outside agent over MCP, on standard input and output. It can propose, and never sign."""
    agent = Call(folder).workspace().agent(role, bid=bid, prompter=prompter)
    from workbench.mcp.server import server_for

    server_for(agent).run("stdio")
