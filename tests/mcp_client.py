"""Calling the MCP server through the SDK's own client."""

from contextlib import ExitStack, contextmanager

from anyio.from_thread import start_blocking_portal
from mcp import Client

# What each tool needs, in the small firm's bid. A new tool that needs anything fails the tests until it is here.
ARGUMENTS = {
    "file": "tender.md",
    "query": "encrypted customer data",
    "row": "T1",
    "record": "encryption",
    "section": "R6",
    "name": "coverage",
    "claim": "We print permits on holographic foil.",
    "source": "The print room's order book",
    "draft": "We will print every permit on foil.",
    "fact": "go-live-date",
    "value": "9 May 2040",
    "reason": "The buyer has moved it.",
}


class Caller:
    def __init__(self, portal, client):
        self._portal, self._client = portal, client
        self.tools = {tool.name: tool for tool in portal.call(client.list_tools).tools}

    def result(self, tool, /, **arguments):
        return self._portal.call(self._client.call_tool, tool, arguments)

    def __call__(self, tool, /, **arguments):
        result = self.result(tool, **arguments)
        assert not result.is_error, result.content
        return result.structured_content

    def refusal(self, tool, /, **arguments):
        result = self.result(tool, **arguments)
        assert result.is_error
        return result.content[0].text


def usual(tool):
    needed = {name: ARGUMENTS[name] for name in tool.input_schema.get("required", ())}
    return needed | ({"query": "DROP VIEW facts"} if tool.name == "run_sql" else {})  # a SELECT starts a process


@contextmanager
def connected(server):
    """`server` is one in this process, or the parameters of one to start."""
    with start_blocking_portal() as portal, ExitStack() as stack:
        connection = portal.wrap_async_context_manager(Client(server))
        client = connection.__enter__()
        stack.callback(connection.__exit__, None, None, None)  # or a failed assertion is buried in exception groups
        yield Caller(portal, client)
