"""A run repeats, whatever it draws on, and leaves the real things as they were."""

import random
import subprocess
import time

import pytest
from learner import cell

from cardlab.running.program import Program

IMPORTS = """
import datetime, os, random, secrets, subprocess, sys, time
from os import get_terminal_size, system
from random import seed
from sys import stdout
from time import time as now
own, system_own = random.Random(), random.SystemRandom()
"""
CHANCES = [
    "random.Random().random()",
    "random.SystemRandom().random()",
    "secrets.randbelow(10**9)",
    "secrets.token_hex()",
    "own.random()",
    "system_own.random()",
    "random.Random(time.time()).random()",
    "own.seed() or own.random()",
    "seed() or random.random()",
    "seed(int(now()) % 100) or random.random()",
    "random.seed(os.getpid()) or random.random()",
    "random.seed(datetime.datetime.now().microsecond) or random.random()",
]


def outcome_of(expression, above="", **options):
    with Program(cell(f"{IMPORTS}{above}\ndef f(): return {expression}")["f"]) as program:
        outcome = program.call(**options)
    assert outcome.problem is None
    return outcome


@pytest.mark.parametrize("expression", CHANCES)
def test_the_seed_decides_all_chance(expression):
    before = random.getstate()
    first, again, other = (outcome_of(expression, seed=seed).value for seed in (1, 1, 2))
    assert first == again != other
    assert random.getstate() == before


def test_the_seed_decides_numpys_chance():
    numpy = pytest.importorskip("numpy")
    expression, above = "np.random.random()", "import numpy as np"
    numpy.random.seed(5)
    first, again, other = (outcome_of(expression, above, seed=seed).value for seed in (1, 1, 2))
    assert first == again != other
    assert numpy.random.random() == numpy.random.RandomState(5).random()


def test_a_fixed_seed_is_obeyed():
    assert outcome_of("seed(4) or random.random()").value == random.Random(4).random()
    assert outcome_of("random.Random(4).random()").value == random.Random(4).random()


def test_libraries_keep_the_real_things():
    before = time.time, random.Random.seed, subprocess.run
    logged = outcome_of("logging.makeLogRecord({}).created", "import logging").value
    assert abs(logged - time.time()) < 3_600
    assert (time.time, random.Random.seed, subprocess.run) == before


@pytest.mark.parametrize(
    ("expression", "value"),
    [
        ("get_terminal_size().columns", 80),
        ("system('cls' if os.name == 'nt' else 'clear')", 0),
        ("os.system('cls||clear')", 0),
        ("subprocess.run(['cls'], check=True).returncode", 0),
        ("subprocess.check_call('cls', shell=True)", 0),
        ("time.sleep(10**6)", None),
        ("sys.stdout.encoding", "utf-8"),
    ],
)
def test_there_seems_to_be_a_terminal(expression, value):
    assert outcome_of(expression).value == value


def test_a_stream_that_was_imported_by_name_is_captured():
    assert outcome_of("stdout.write('hi')").printed == "hi"
