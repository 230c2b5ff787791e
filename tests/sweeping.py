"""All that the product shows, surface by surface. Each sweep yields places and their text, by enumeration."""

import io
import json
import re
from itertools import product
from zipfile import ZipFile, is_zipfile

import anyio
import click
import polars as pl
import pypdfium2
import streamlit as st
from google.protobuf.json_format import MessageToDict
from mcp.server.mcpserver.exceptions import ToolError, UnexpectedToolError
from mcp.server.mcpserver.utilities.func_metadata import func_metadata
from pydantic_core import to_jsonable_python
from streamlit.delta_generator import DeltaGenerator
from streamlit.elements.lib.mutable_tab_container import TabContainer

from tests.mcp_client import usual
from tests.small_firm import PASSPHRASE
from workbench.agents.boundaries import BOUNDARIES
from workbench.agents.meeting.messages import Case, Reading
from workbench.cli.main import run, workbench
from workbench.commercial.knowledge.catalogue import TABLES
from workbench.mcp.server import server_for
from workbench.resources import QUERIES
from workbench.response.sections.briefs import SectionBrief
from workbench.store.public import public_views
from workbench.values import Frozen

# These change things or never end. Every other command on a workspace is run, so a new one is swept unless it is here.
NOT_READS = re.compile(
    r"run|demo|serve|eval|backup|restore|export|answer"
    r"|people (add|join)|models test|package seal|sections draft|evidence export"
    r"|\w+ (add|import|set|write|edit|renew|remove|request|withdraw|adopt|use|attach|detach|run|stop|save)"
)
ACTS = {"as_json", "passphrase_stdin", "take", "again"}  # every other flag is tried
SIGNED_READS = {"price margin", "price what-if", "plan load"}
VALUES = {
    "table": [table.name for table in TABLES],
    "query": ["DROP VIEW facts"],  # SQL starts a process, and reaches only the views, which are swept whole
    "section": ["price-narrative"],
    "record": ["encryption"],
    "package": ["WP1"],
    "name": ["total-price"],
    "about": ["R1"],
    "file": ["tender.md"],
    ("waiting", "name"): ["Lee"],
    ("meeting show", "dispute"): ["", "D1", "D2"],
    ("price why", "number"): ["total", "tax", "margin", "WP1", "year 2"],
}


def flat(value):
    """Every key and value in it, one a line."""
    value = value if isinstance(value, dict | list | str) else to_jsonable_python(value, fallback=str)
    if isinstance(value, dict | list):
        return "\n".join(map(flat, [*value, *value.values()] if isinstance(value, dict) else value))
    return str(value)


def text_of(data):
    if isinstance(data, str):
        return data
    if data.startswith(b"%PDF"):
        return "\n".join(page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(data))
    if data.startswith(b"PAR1"):
        return flat(pl.read_parquet(data).rows())
    if is_zipfile(io.BytesIO(data)):
        archive = ZipFile(io.BytesIO(data))
        return "\n".join(f"{name}\n{text_of(archive.read(name))}" for name in archive.namelist())
    text = data.decode(errors="ignore")
    # Word may split a number between two runs.
    return re.sub(r"<[^<>]*>", "\n", re.sub(r"</?w:[rt]\b[^<>]*>", "", text)) if text.startswith("<?xml") else text


def watch_contexts(patch):
    """From now on, each value of a class named as a role's context is kept, under the name of its class."""
    built, classes = {}, [Frozen]
    for known in classes:
        classes += known.__subclasses__()

    def init(self, **fields):
        Frozen.__init__(self, **fields)
        built.setdefault(type(self).__name__, []).append(self)

    for known in classes:
        if known.__name__.endswith("Context") or known in (SectionBrief, Reading, Case):
            patch.setattr(known, "__init__", init)
    return built


def stored(firm):
    """The public views, the named queries, and the findings, runs and decisions in full."""
    firm.bid.check()
    given = {"bid": "city", "bids": ["city"], "id": "encryption", "own": "city", "after": 0, "key": "firm"}
    with firm.workspace._desk.store.reading() as db:
        found = {f"view {name}": db.execute(sql) for name, sql in public_views().items()}
        for path in QUERIES.glob("*.sql"):
            for at, sql in enumerate(filter(str.strip, path.read_text().split(";\n"))):
                needed = {name: given[name] for name in re.findall(r"\$(\w+)", sql)}
                found[f"query {path.stem} {at}"] = db.execute(sql, **needed)
        found |= {f"table {name}": db.select(name) for name in ("findings", "agent_runs", "decisions")}
    return [(place, flat(rows)) for place, rows in found.items()]


def pages(addresses, firm, signer, open_page, patch, downloaded):
    """With every tab open, each view in turn, and every download whose name is not in `downloaded`."""
    offered, views = {}, []

    def offer(label, data, file_name=None, *_, **__):
        offered[file_name or label] = data

    def choose(label, options, **_):
        views.extend(range(len(views), len(options)))
        return list(options)[min(view, len(options) - 1)]

    patch.setattr(TabContainer, "open", property(lambda _: True, lambda *_: None))
    patch.setattr("streamlit.elements.lib.utils._register_element_id", lambda *_: None)  # two tabs may share a widget
    for widget, stand_in in (("download_button", offer), ("segmented_control", choose)):
        patch.setattr(st, widget, stand_in)
        patch.setattr(DeltaGenerator, widget, staticmethod(stand_in))
    for name, parameters in addresses:
        views[:] = [0]
        for view in views:  # drawing the first adds the others
            yield f"page {name}, view {view}", _drawn(open_page(name, firm.workspace, signer, bid="city", **parameters))
            for file in offered.keys() - downloaded:
                yield f"download {file}", text_of(offered[file]() if callable(offered[file]) else offered[file])
            offered.clear()


def _drawn(app):
    nodes = [node for node in (*app.main, *app.sidebar) if getattr(node, "proto", None) is not None]
    return "\n".join(
        node.value.to_csv(sep="\n") if node.type in ("dataframe", "table") else flat(MessageToDict(node.proto))
        for node in nodes
    )


def leaves(group, path=()):
    for name, command in group.commands.items():
        if isinstance(command, click.Group):
            yield from leaves(command, (*path, name))
        else:
            yield " ".join((*path, name)), command


def commands(firm, person, patch, capsys):
    """Each read as text and as JSON, with what it says on refusing. With a `person`, those that take a name."""
    patch.setattr("workbench.cli.options.Call.workspace", lambda *_, **__: firm.workspace)
    for name, command in leaves(workbench):
        taken = {parameter.name: parameter for parameter in command.params}
        signs = "by" in taken and taken["by"].required
        if not {"folder", "as_json"} <= taken.keys() or NOT_READS.fullmatch(name) or (person and "by" not in taken):
            continue
        if signs and not (person and name in SIGNED_READS):
            continue
        endings = getattr(taken["out"].type, "endings", [""]) if "out" in taken else [""]
        out = firm.folder / f"written{endings[0]}"
        shared = ["--bid", "city"] * ("bid_name" in taken) + ["--by", person, "--passphrase-stdin"] * bool(person)
        flags = [
            [],
            *(one.opts[:1] for one in taken.values() if getattr(one, "is_flag", False) and one.name not in ACTS),
        ]
        flags += [["--out", str(out)]] if "out" in taken and not taken["out"].required else []
        forms = [["--json"]] if "out" in taken and taken["out"].required else [[], ["--json"]]  # a file is made once
        for *given, flag, form in product(*_arguments(name, command, out), flags, forms):
            words = [*name.split(), *(word for one in given for word in one), *flag, *form]
            patch.setattr("sys.stdin", io.StringIO(f"{PASSPHRASE}\n"))
            run(words + shared)
            printed = capsys.readouterr()
            if form and printed.out:
                json.loads(printed.out)  # with --json, nothing else may be there
            yield f"command {' '.join(words)}", "\n".join(printed)
            if out.is_file():
                yield f"file of {' '.join(words)}", text_of(out.read_bytes())
                out.unlink()


def _arguments(name, command, out):
    for one in command.params:
        if (name, one.name) in VALUES or (one.required and one.name not in ("by", "bid_name")):
            values = [str(out)] if one.name == "out" else VALUES.get((name, one.name)) or VALUES.get(one.name, ["1"])
            yield [
                [value] * bool(value) if isinstance(one, click.Argument) else [one.opts[0], value] for value in values
            ]


def tools(firm, patch):
    """Every tool in every role. Those that write come last, since a write makes every read start afresh."""
    aimed = {"section": "price-narrative", "fact": "total-price", "query": "price rate margin Developer"}
    aimed |= {"claim": firm.workspace.evidence.record("cyber").claim}
    schemas = {}  # a tool's are the same in every role, and take longer to make than all the calls

    def schemas_once(tool, **options):
        if tool.__name__ not in schemas:
            schemas[tool.__name__] = func_metadata(tool, **options)
        return schemas[tool.__name__]

    patch.setattr("mcp.server.mcpserver.tools.base.func_metadata", schemas_once)
    servers = {role: server_for(firm.workspace.agent(role)) for role in BOUNDARIES}
    listed = [(role, tool) for role, server in servers.items() for tool in anyio.run(server.list_tools)]
    for role, tool in sorted(listed, key=lambda one: not one[1].annotations.read_only_hint):
        taken = tool.input_schema["properties"]
        arguments = {name: aimed.get(name, value) for name, value in usual(tool).items()}
        for choice in [{"name": query} for query in taken.get("name", {}).get("enum", ())] or [{}]:
            yield f"tool {tool.name} of the {role}", anyio.run(_reply, servers[role], tool.name, arguments | choice)


async def _reply(server, tool, arguments):
    try:
        return flat((await server.call_tool(tool, arguments)).structured_content)
    except UnexpectedToolError:
        raise
    except ToolError as refusal:
        return str(refusal)
