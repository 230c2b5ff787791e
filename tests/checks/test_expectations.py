import sys

from workbench.checks import expectations
from workbench.checks.expectations import Expect, failures, library_aside


def test_a_suite_is_run_by_the_process_that_loaded_the_library_aside(monkeypatch):
    monkeypatch.delitem(sys.modules, "great_expectations", raising=False)
    monkeypatch.setattr(expectations, "_validate", None)
    suite = {"owned": Expect(type="ExpectColumnValuesToNotBeNull", arguments={"column": "keeper"})}

    with library_aside():
        assert failures(suite, {"keeper": ["Ana", None, "Sam"]}) == {"owned": [1]}
