"""Files arriving in a bid, without the rest of a run."""

from workbench.agents.scoper import Scoper
from workbench.documents.files import gather
from workbench.progress import silent


def receive(firm, *paths, bid="city"):
    """The scoper's part of a run. Matching follows when a test reads the rows, and few need a build."""
    scoper = Scoper(firm.workspace._desk.store, bid, silent)
    scoper.read(gather(paths))
    return scoper.write()
