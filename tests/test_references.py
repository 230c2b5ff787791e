"""Each reference in docs/ names all that the program has."""

import ast
import re
import runpy
from functools import cache

from workbench.language.vocabulary import section
from workbench.resources import PAGES
from workbench.store.public import catalogue

ROOT = PAGES.parent
_VARIABLE = re.compile(
    r"""(?:environ(?:\.get\(|\[| \| \{)|getenv\(|envvar=)"(\w+)"|"((?:WORKBENCH|ANTHROPIC)_[A-Z_]+)\""""
)


def page(name):
    return (ROOT / "docs" / f"{name}.md").read_text()


def named_in(text):
    return set(re.findall(r"`([\w.]+)`", text))


@cache
def sources():
    return [
        path.read_text() for folder in ("workbench", "pages", "notebooks") for path in (ROOT / folder).rglob("*.py")
    ]


def checks_named_in(source):
    """What is given as `check` to a finding, or to a function of the module that takes one."""
    nodes = list(ast.walk(ast.parse(source)))
    assigned = {ast.unparse(node.targets[0]): node.value for node in nodes if isinstance(node, ast.Assign)}
    takes = {node.name: [one.arg for one in node.args.args] for node in nodes if isinstance(node, ast.FunctionDef)}

    def spellings(value):
        match value:
            case ast.Constant(str(text)):
                return [text]
            case ast.Name(name) if name in assigned:
                return spellings(assigned[name])
            case ast.IfExp():
                return spellings(value.body) + spellings(value.orelse)
        return []

    for call in (node for node in nodes if isinstance(node, ast.Call)):
        given = dict(zip(takes.get(ast.unparse(call.func), ()), call.args, strict=False))
        yield from spellings((given | {one.arg: one.value for one in call.keywords}).get("check"))


def test_the_list_of_commands_is_what_the_commands_say():
    script = runpy.run_path(str(ROOT / "scripts" / "command_reference.py"))
    assert page("cli").endswith(script["MARK"] + script["reference"]()), "Run scripts/command_reference.py."


def test_every_public_view_is_listed_with_its_columns():
    rows = {line.split("`")[1]: line for line in page("tables").splitlines() if line.startswith("| `")}
    for view in catalogue().values():
        assert re.findall(r"`(\w+)`", rows[view.name].split(" | ")[-1]) == list(view.columns)


def test_every_query_that_comes_with_the_program_is_listed(firm):
    assert {query.name for query in firm.workspace.explore.queries()} - named_in(page("tables")) == set()


def test_every_check_is_listed():
    raised = {check for source in sources() if "Finding(" in source for check in checks_named_in(source)}
    staged = {check for checks in section("stages", "gate").values() for check in checks}
    listed = named_in(page("checks") + page("package"))

    assert {"gap", "over_limit", "expired"} <= raised | staged
    assert {check for check in raised | staged if not {check, f"package_{check}"} & listed} == set()


def test_every_environment_variable_is_listed():
    read = {"".join(match) for source in sources() for match in _VARIABLE.findall(source)}

    assert {"WORKBENCH_MODELS", "GX_ANALYTICS_ENABLED"} <= read
    assert read - named_in(page("settings")) == set()


def test_the_readme_leads_to_every_page():
    linked = set(re.findall(r"\(docs/([\w-]+\.md)", (ROOT / "README.md").read_text()))
    assert {path.name for path in (ROOT / "docs").glob("*.md")} - linked == set()
