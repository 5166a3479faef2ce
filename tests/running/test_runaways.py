"""The guard ends every runaway. They run in a child, where a broken guard can do no harm."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from running import runaways
from running.runaways import ENDLESS, GROWING, OTHERS, each_way

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def results():
    tests = Path(__file__).parents[1]
    environment = os.environ | {"PYTHONPATH": f"{tests}{os.pathsep}{tests.parent}"}
    command = [sys.executable, runaways.__file__]
    done = subprocess.run(command, env=environment, capture_output=True, timeout=280)
    assert done.returncode == 0, done.stderr[-2000:]
    return json.loads(done.stdout)


@pytest.mark.parametrize(("name", "way"), each_way(ENDLESS))
def test_an_endless_loop_is_stopped(results, name, way):
    kind, explanation, _ = results[f"{name}, {way}"]
    assert kind == "endless" and explanation.startswith("This loop")


@pytest.mark.parametrize(("name", "way"), each_way(GROWING))
def test_growth_is_named_before_the_memory_runs_out(results, name, way):
    kind, explanation, error = results[f"{name}, {way}"]
    assert kind in ("endless", "memory") and not error
    assert GROWING[name][1] in explanation


@pytest.mark.parametrize(("name", "way"), each_way(OTHERS))
def test_other_runs_that_do_not_return_are_told_apart(results, name, way):
    assert results[f"{name}, {way}"][0] == OTHERS[name][1]
