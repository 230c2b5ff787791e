"""Running a Great Expectations suite over a table, to learn which rows fail which expectation."""

import json
import os
import threading
from collections.abc import Mapping, Sequence
from importlib import import_module
from pathlib import Path
from typing import Any

from workbench.store.files import write_whole
from workbench.values import Frozen, content_hash

Failures = dict[str, list[int]]

_ONE_AT_A_TIME = threading.RLock()  # a context that is shared between threads gives wrong results
_REMEMBERED = 64
_results: dict[str, Failures] = {}  # only those that this process worked out


class Expect(Frozen):
    """An expectation of the library's, by class name, with its arguments."""

    type: str
    arguments: dict[str, object]


def failures(
    suite: Mapping[str, Expect], columns: Mapping[str, Sequence[object]], kept_in: Path | None = None
) -> Failures:
    """For each named expectation, the positions of the rows that fail it. An expectation that errs raises.

    The file `kept_in` holds the last result, which spares a new process the seconds that the library takes to load.
    """
    if not any(columns.values()):
        return {name: [] for name in suite}
    key = content_hash({name: expect.model_dump() for name, expect in suite.items()}, columns)
    if kept_in and (kept := _kept(kept_in, key)):
        return kept
    with _ONE_AT_A_TIME:
        if key not in _results:
            if len(_results) >= _REMEMBERED:
                del _results[next(iter(_results))]
            _results[key] = _validate(suite, columns)
        failed = _results[key]
    if kept_in:
        result = json.dumps(failed)
        write_whole(kept_in, f"{content_hash(key, result)}\n{result}".encode())
    return failed


def load_library() -> Any:
    """It takes seconds, so call this before taking a lock that others wait for."""
    os.environ["GX_ANALYTICS_ENABLED"] = "false"
    with _ONE_AT_A_TIME:
        return import_module("great_expectations")


def _kept(path: Path, key: str) -> Failures | None:
    """The first line is the hash of the question and the answer, so a damaged file counts as none."""
    digest, _, result = path.read_text(errors="replace").partition("\n") if path.is_file() else ("", "", "")
    return json.loads(result) if digest == content_hash(key, result) else None


def _validate(suite: Mapping[str, Expect], columns: Mapping[str, Sequence[object]]) -> Failures:
    gx = load_library()
    import pandas as pd
    from great_expectations.data_context.types.base import ProgressBarsConfig

    context = gx.get_context(mode="ephemeral")
    context.variables.progress_bars = ProgressBarsConfig(globally=False)
    asset = context.data_sources.add_pandas("workspace").add_dataframe_asset("table")
    batch = asset.add_batch_definition_whole_dataframe("all").get_batch({"dataframe": pd.DataFrame(columns)})
    expectations = [
        getattr(gx.expectations, expect.type)(**expect.arguments, meta={"name": name}) for name, expect in suite.items()
    ]
    validation = batch.validate(gx.ExpectationSuite(name="suite", expectations=expectations), result_format="COMPLETE")
    failed = {}
    for outcome in validation.results:
        name = outcome.expectation_config.meta["name"]
        if "unexpected_index_list" not in outcome.result:
            raise RuntimeError(f"the expectation '{name}' gave no result")
        failed[name] = list(map(int, outcome.result["unexpected_index_list"]))
    return {name: failed[name] for name in suite}
