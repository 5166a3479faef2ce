"""What the learner's own helpers mean for a function that was judged with correct ones."""

import inspect
from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations

from cardlab.checking.credit import MOST_WITH_A_FAULT
from cardlab.checking.exercise import Exercise
from cardlab.checking.report import Report
from cardlab.checking.runner import Runner
from cardlab.checking.spelling import listed
from cardlab.checking.trials import run_cases
from cardlab.running.source import Function, plain_function


def with_helpers(
    report: Report, exercise: Exercise, function: Function, faulty: Sequence[str]
) -> Report:
    """Return report with a remark on the faulty helpers."""
    name, names = exercise.name, listed(faulty)
    if not faulty or not report.groups or report.unfinished:
        return report
    if report:
        return report.noting(
            f"{name} was tried with correct helpers. Your own {names} did not pass, so real games "
            f"can still go wrong. Fix {names}, and then check {name} again."
        )
    for size in range(1, len(faulty) + 1):
        for own in combinations(faulty, size):
            if not _works(Runner(exercise, function, own), report):
                continue
            if all(_only_swapped(exercise, function, helper) for helper in own):
                says = (
                    f"It is right for your own {listed(own)}, whose parameters are in the other "
                    f"order. When you fix that def line, change the order in each call too."
                )
                return Report(name, "passed", report.lesson, says, credit=1.0)
            why = f"It works with your own {listed(own)}, and goes wrong with correct helpers."
            return replace(report, credit=MOST_WITH_A_FAULT, why=why).noting(
                f"Two mistakes hide each other. {why} So fix both {listed([*own, name])}."
            )
    return report.noting(
        f"{name} was tried with correct helpers, so the fault above is in {name} itself. "
        f"You also need to fix your own {names}."
    )


def _works(runner: Runner, report: Report) -> bool:
    """Return whether the function works with the runner's helpers, where report says it fails."""
    exercise = runner.exercise
    results = run_cases(runner, exercise.cases(False), hasty=True)
    if any(group.name == exercise.ordinary and not group.passed for group in report.groups):
        # Then a failure in a special case, or of the contract, is another matter.
        return not results.ordinary_wrong and not any(each.share for each in results.failures)
    # With another deal, a special case is not the same case any more. So it proves nothing.
    return not results.failures and all(group.passed for group in report.groups[:-1])


def _only_swapped(exercise: Exercise, function: Function, helper: str) -> bool:
    own, header = plain_function(function).__globals__[helper], exercise.helpers[helper].header
    written = tuple(inspect.signature(own).parameters)
    return written != header.parameters and written[::-1] == header.parameters
