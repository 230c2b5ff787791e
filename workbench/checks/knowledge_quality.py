"""The Great Expectations suite of each table of the firm's knowledge."""

from collections.abc import Sequence
from datetime import date

from workbench.checks.expectations import Expect, failures
from workbench.commercial.knowledge.table import Row, Table
from workbench.phrases import some_of
from workbench.values import Frozen


class Fault(Frozen):
    problem: str
    rows: tuple[int, ...]  # from 1, as the table lists them


class Quality(Frozen):
    """What a table's suite found in one version on one day."""

    version: str
    day: date
    expectations: int
    faults: tuple[Fault, ...]


def run_suite(table: Table[Row], rows: Sequence[Row], version: str, day: date) -> Quality:
    rules = {f"rule {number}": rule for number, rule in enumerate(table.suite)}
    suite = {
        name: Expect(type=rule.expectation, arguments={"column": name, **rule.arguments})
        for name, rule in rules.items()
    }
    failed = failures(suite, {name: rule.values(rows, day) for name, rule in rules.items()})
    faults = tuple(
        Fault(problem=rules[name].problem, rows=tuple(at + 1 for at in places))
        for name, places in failed.items()
        if places
    )
    return Quality(version=version, day=day, expectations=len(rules), faults=faults)


def fault_in_words(table: Table[Row], fault: Fault) -> str:
    if table.single:
        return f"The {table.title} {fault.problem}."
    named = some_of([str(row) for row in fault.rows])
    return f"{'Each of rows' if fault.rows[1:] else 'Row'} {named} {fault.problem}."
