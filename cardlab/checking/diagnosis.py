"""Naming the known mistake that a function makes, when the evidence leaves no doubt."""

from collections.abc import Collection, Iterator
from enum import Enum
from functools import cache

from cardlab.checking.common_mistakes import SWAPPED_PARAMETERS
from cardlab.checking.examining import Found, is_sound
from cardlab.checking.exercise import Exercise, Mistake
from cardlab.checking.faults import Attempt, Case, Severity, Sign, same
from cardlab.running.source import Function

_CASES_FOR_SWAPPED = 50


def diagnose(
    exercise: Exercise, function: Function, lead: Found, in_source: Collection[Enum], rerun: bool
) -> Mistake | None:
    """Return the first of the exercise's mistakes that fits the leading failure, or None.

    `in_source` are the signs that the code itself shows. Without `rerun` no other case is tried.
    """
    fault, case = lead
    if not exercise.mistakes:
        return None
    signs = {*fault.signs, *in_source}
    by_itself = case is not None and fault.severity is Severity.RESULT
    compared = [case, *probes(exercise)] if by_itself and Sign.REMEMBERS not in signs else []
    attempts: list[Attempt] = []
    examiner = exercise.examiner(function)

    def tried() -> Iterator[Attempt | None]:
        """Yield the attempt at each compared case, made when first needed. None for a runaway."""
        for i, probe in enumerate(compared):
            if i == len(attempts):
                with examiner.program:
                    attempts.append(examiner.attempt(probe))
            problem = attempts[i].outcome.problem
            yield None if problem and problem.runaway else attempts[i]

    def behaves_like(wrong: Function) -> bool:
        twin = exercise.examiner(exercise.model.as_written(wrong))
        with twin.program:
            return bool(compared) and all(
                attempt and same(attempt.behaviour, twin.attempt(probe).behaviour)
                for probe, attempt in zip(compared, tried(), strict=True)
            )

    def always_shows(sign: Enum) -> bool:
        return all(each and (not each.wrong or sign in each.wrong.signs) for each in tried())

    if rerun and by_itself and _right_if_swapped(exercise, function):
        return SWAPPED_PARAMETERS
    for mistake in exercise.mistakes:
        if mistake.sign in signs and mistake.sign is not None:
            if not mistake.always or (rerun and always_shows(mistake.sign)):
                return mistake
        if rerun and any(map(behaves_like, mistake.like)):
            return mistake
    return None


@cache
def probes(exercise: Exercise) -> list[Case]:
    """Return the smallest cases of each group, and an even spread of the rest."""
    found = []
    examiner = exercise.examiner(exercise.model.as_written())
    with examiner.program:
        for group in examiner.groups(False).values():
            cases = [case for case in group if case != []]  # no cards is a case apart
            found += cases[:20] + cases[20 :: len(cases) // 60 + 1]
    return found


def _right_if_swapped(exercise: Exercise, function: Function) -> bool:
    if len(exercise.parameters) != 2:
        return False
    return is_sound(exercise.with_parameters_swapped().examiner(function), _CASES_FOR_SWAPPED)
