"""Every table of the firm's knowledge, in the order that pages and commands list them."""

from typing import Any

from workbench.commercial.contract.playbook import PLAYBOOK
from workbench.commercial.knowledge.table import Table
from workbench.commercial.knowledge.tables import DEALS, PATTERNS, POLICY, RATES, RESOURCING, STYLE
from workbench.errors import NotFound

TABLES: tuple[Table[Any], ...] = (RATES, POLICY, RESOURCING, DEALS, PATTERNS, STYLE, PLAYBOOK)


def table_named(name: str) -> Table[Any]:
    for table in TABLES:
        if name.strip().casefold().replace("-", " ").replace("_", " ") in (table.name, table.title):
            return table
    raise NotFound(f"There is no table named '{name}'. The tables are: {', '.join(table.name for table in TABLES)}.")
