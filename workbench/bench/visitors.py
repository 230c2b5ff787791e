"""A real server, and people who ask it for pages over its websocket as a browser does."""

import socket
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlencode

import httpx2
import psutil
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.sync.client import ClientConnection, connect

from workbench.bench.timing import PASSPHRASE, WORKBENCH
from workbench.errors import WorkbenchError
from workbench.web.frame import WENT_WRONG
from workbench.web.site import LOOPBACK
from workbench.web.visit import BID

_PATIENCE_SECONDS = 600


class Visitor:
    def __init__(self, connection: ClientConnection, bid: str) -> None:
        self._connection = connection
        self.bid = bid

    def ask(self, page: str) -> float:
        """The seconds until the last of the page has arrived."""
        request = BackMsg()
        request.rerun_script.page_name = page.replace("_", "-")
        request.rerun_script.query_string = urlencode({BID: self.bid})
        started = time.perf_counter()
        self._connection.send(request.SerializeToString())
        while True:
            reply = ForwardMsg.FromString(self._connection.recv(_PATIENCE_SECONDS, decode=False))
            if reply.delta.new_element.alert.body == WENT_WRONG:
                raise WorkbenchError(f"The page '{page}' failed.")
            if reply.HasField("script_finished") and reply.script_finished == ForwardMsg.FINISHED_SUCCESSFULLY:
                return time.perf_counter() - started


class Server:
    def __init__(self, process: psutil.Popen, address: str) -> None:
        self._process = process
        self._address = address

    @property
    def megabytes(self) -> int:
        return round(int(self._process.memory_info().rss) / 2**20)

    @contextmanager
    def visitor(self, name: str, bid: str) -> Iterator[Visitor]:
        form = {"name": name, "passphrase": PASSPHRASE}
        signed_in = httpx2.post(
            f"http://{self._address}/sign-in", data=form, timeout=_PATIENCE_SECONDS, trust_env=False
        )
        cookie = {"Cookie": "; ".join(f"{key}={value}" for key, value in signed_in.cookies.items())}
        stream = f"ws://{self._address}/_stcore/stream"
        with connect(stream, additional_headers=cookie, proxy=None, max_size=None, ping_interval=None) as connection:
            yield Visitor(connection, bid)


@contextmanager
def serving(workspace: Path) -> Iterator[Server]:
    with socket.create_server((LOOPBACK[0], 0)) as free:
        port = free.getsockname()[1]
    words = [*WORKBENCH, "serve", "--no-browser", "--port", str(port), "--workspace", str(workspace)]
    with psutil.Popen(words, stdout=subprocess.DEVNULL) as process:
        try:
            while not any(one.status == psutil.CONN_LISTEN for one in process.net_connections()):
                if process.poll() is not None:
                    raise WorkbenchError("The bench's server did not start.")
                time.sleep(0.1)
            yield Server(process, f"{LOOPBACK[0]}:{port}")
        finally:
            process.terminate()
