"""Running a Great Expectations suite over a table, to learn which rows fail which expectation."""

import json
import os
import pickle
import subprocess
import sys
import threading
from base64 import b64decode, b64encode
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from importlib import import_module
from pathlib import Path
from typing import Any

from workbench.store.files import write_whole
from workbench.values import Frozen, content_hash

Failures = dict[str, list[int]]

_ONE_AT_A_TIME = threading.RLock()  # a context that is shared between threads gives wrong results
_REMEMBERED = 64
_results: dict[str, Failures] = {}  # only those that this process worked out
_aside: list[subprocess.Popen[bytes]] = []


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
            _results[key] = _ask(_aside[0], suite, columns) if _aside else _validate(suite, columns)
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


@contextmanager
def library_aside() -> Iterator[None]:
    """For a program with long work to do before its first check: another process loads the library meanwhile."""
    if "great_expectations" in sys.modules:
        yield
        return
    command = [sys.executable, "-P", "-c", f"from {__name__} import answer_all; answer_all()"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
        _aside.append(process)
        try:
            yield
        finally:
            _aside.pop().kill()


def answer_all() -> None:
    """The other process. It ends when its input does, and so never outlives a parent that is killed."""
    replies, sys.stdout = sys.stdout.buffer, sys.stderr
    load_library()
    for line in sys.stdin.buffer:
        suite, columns = pickle.loads(b64decode(line))
        replies.write(f"{json.dumps(_validate(suite, columns))}\n".encode())
        replies.flush()


def _ask(
    process: subprocess.Popen[bytes], suite: Mapping[str, Expect], columns: Mapping[str, Sequence[object]]
) -> Failures:
    assert process.stdin
    assert process.stdout
    process.stdin.write(b64encode(pickle.dumps((suite, columns))) + b"\n")
    process.stdin.flush()
    failed: Failures = json.loads(process.stdout.readline())
    return failed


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
