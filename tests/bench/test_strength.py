import pytest

pytest.importorskip("resource")

from workbench.bench.strength import Job, Strength, Task


def test_a_write_that_was_acknowledged_and_is_not_there_is_a_fault(tmp_path):
    strength = Strength(tmp_path, scale=1)
    imported = strength._task(Job.APPROVE).number
    strength._acknowledged += [Task(Job.IMPORT, imported), Task(Job.APPROVE, imported), Task(Job.EXPORT, 0)]

    assert list(strength._faults()) == [
        "An acknowledged approval was lost or is not whole.",
        "An acknowledged export was lost or is not whole.",
    ]
