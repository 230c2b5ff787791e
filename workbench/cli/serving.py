"""Commands that open the pages: serve and demo."""

import sys
from typing import TYPE_CHECKING

import click

from workbench.cli.bids import status_text
from workbench.cli.options import DEMO_WORKSPACE, Call, on_workspace
from workbench.cli.terminal import ProgressLine, say, warn

if TYPE_CHECKING:
    from workbench.workspace import Workspace

port_option = click.option(
    "--port", default=8501, show_default=True, type=click.IntRange(1, 65535), help="The port on this machine."
)
browser_option = click.option("--no-browser", is_flag=True, help="Do not open a browser.")


@click.command()
@port_option
@click.option("--public-url", metavar="URL", help="The https address of a proxy that serves the team.")
@browser_option
@on_workspace
def serve(call: Call, port: int, public_url: str | None, no_browser: bool) -> None:
    """Serve the pages on this machine."""
    _serve(call.workspace(for_real_work=bool(public_url)), port, public_url, no_browser=no_browser)


@click.command()
@click.option("--full", is_flag=True, help="Replay the people's part too, through to a signed package.")
@click.option("--no-serve", is_flag=True, help="Build it, and do not open the pages.")
@port_option
@browser_option
@on_workspace
def demo(call: Call, full: bool, no_serve: bool, port: int, no_browser: bool) -> None:
    """Build a made-up firm's bid in ./demo-workspace, and open it."""
    from workbench.demo.people import DEMO_PASSPHRASE
    from workbench.demo.replay import replay_demo
    from workbench.demo.start import BID, start_demo

    workspace = start_demo(call.folder or DEMO_WORKSPACE, ProgressLine())
    before, tell = workspace.bid(BID).status(), warn if call.as_json else say
    told: dict[str, object] = {"workspace": workspace.folder, "before": before}
    tell(status_text(before))
    if full:
        tell("\nThe people do their part:")
        for line in replay_demo(workspace.folder):
            tell(f"  - {line}")
        told["after"] = after = workspace.bid(BID).status()
        tell(f"\n{status_text(after)}")
    call.report(told, f"\nThe demo is in {workspace.folder}. Everyone's passphrase is '{DEMO_PASSPHRASE}'.")
    if not no_serve:
        _serve(workspace, port, None, no_browser=no_browser)


def _serve(workspace: "Workspace", port: int, public_url: str | None, *, no_browser: bool) -> None:
    from workbench.web.server import require_free, serve
    from workbench.web.site import Site
    from workbench.web.working import show_progress
    from workbench.workspace import Workspace

    site = Site(Workspace(workspace.folder, progress=show_progress), port, public_url)
    require_free(port)
    opening = "Set yourself up with this link, which works once:" if site.awaits_first_person else "The pages are at"
    warn(f"Serving {workspace.folder}. Ctrl+C stops it.\n{opening} {site.opening_url}")
    serve(site, open_browser=sys.stderr.isatty() and not no_browser)
