"""Naming a known mistake, when a function behaves just like one that makes it."""

from collections.abc import Sequence
from functools import cache, lru_cache

from cardlab.checking.cases import Case, sample
from cardlab.checking.exercise import Exercise
from cardlab.checking.faults import Fault, Mistake, Severity, same
from cardlab.checking.runner import Runner
from cardlab.running.source import Function

_CASES_OF_A_GROUP = 60


def known_mistake(
    exercise: Exercise, function: Function, failures: Sequence[Fault]
) -> Mistake | None:
    """Return the first mistake whose wrong function does what this one does, on every case tried.

    Those are the cases of the failures, and a sample of each group.
    """
    if not exercise.mistakes or any(fault.runaway for fault in failures):
        return None  # all endless loops behave alike
    cases = [*(fault.case for fault in failures[:20] if fault.case), *_sample(exercise)]
    twins = [(mistake, twin) for mistake in exercise.mistakes for twin in mistake.like]
    went_wrong = False
    with Runner(exercise, function) as runner:
        for case in cases:
            fault = runner.failure(case)
            theirs = _behaviour(fault)
            twins = [pair for pair in twins if same(theirs, _of_twin(exercise, pair[1], case))]
            if not twins or (fault and fault.runaway):
                return None
            went_wrong |= theirs is not None
    return twins[0][0] if went_wrong else None


def prepare_mistakes(exercise: Exercise) -> None:
    """Make now what every call of known_mistake needs, for processes that will share it."""
    for twin in (twin for mistake in exercise.mistakes for twin in mistake.like):
        with _runner(exercise, twin):  # entering it again for each case is then much quicker
            for case in _sample(exercise):
                _of_twin(exercise, twin, case)


def _behaviour(fault: Fault | None) -> object:
    """Return the wrong result of a call, or None. A print that is left in makes no difference."""
    if fault and (fault.severity is Severity.RESULT or fault.got is not None):
        return fault.rule, fault.got
    return None


@lru_cache(maxsize=20_000)
def _of_twin(exercise: Exercise, twin: Function, case: Case) -> object:
    with _runner(exercise, twin) as runner:
        return _behaviour(runner.failure(case))


@cache
def _runner(exercise: Exercise, twin: Function) -> Runner:
    return Runner(exercise, exercise.model.as_written(twin) if exercise.edition else twin)


@cache
def _sample(exercise: Exercise) -> list[Case]:
    groups = exercise.cases(False).values()
    # No cards at all is a case apart, on which two versions of one mistake often differ.
    return [c for cases in groups for c in sample(cases, _CASES_OF_A_GROUP) if c.args != ([],)]
