"""Which line a report points at, and what is earned, when one slip is put in right code."""

import random
import sys
from importlib import import_module
from pathlib import Path
from time import process_time
from typing import NamedTuple

from cardlab.assignments.catalogue import ASSIGNMENTS
from cardlab.checking.judging import judge

_SAMPLE = 400


class Pointed(NamedTuple):
    slip: str
    line_made: int
    line_named: int | None
    credit: float
    seconds: float


def failing_slips() -> list[Pointed]:
    """Return what is reported of each slip in a seeded sample, if it makes its function fail."""
    sys.path.append(str(Path(__file__).parents[1] / "tests"))
    mutants, cell = import_module("mutants"), import_module("learner").cell
    every = [
        (game.exercises[mutant.function], mutant)
        for game in ASSIGNMENTS.values()
        for path in sorted(mutants.SOLUTIONS.glob(f"{game.name.replace('-', '_')}_*.py"))
        for mutant in mutants.mutants_of(path, game.exercises)
    ]
    found = []
    for exercise, mutant in random.Random(1).sample(every, _SAMPLE):
        function, start = cell(mutant.text)[mutant.function], process_time()
        report = judge(exercise, function)
        if report.status == "failed":
            slip, seconds = " ".join(mutant.slip.split()), process_time() - start
            found.append(Pointed(slip, mutant.line, report.line, report.credit, seconds))
    return found
