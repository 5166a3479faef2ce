"""Naming the known mistake that a function makes, when the evidence leaves no doubt."""

from collections.abc import Callable, Collection
from enum import Enum
from functools import cache
from itertools import pairwise

from cardlab.checking.common_mistakes import SWAPPED_PARAMETERS
from cardlab.checking.examining import Examination, Found, is_sound
from cardlab.checking.exercise import Exercise, Mistake
from cardlab.checking.faults import Attempt, Case, Severity, Sign, same
from cardlab.running.source import Function

_CASES_FOR_SWAPPED = 50


def diagnose(
    exercise: Exercise,
    function: Function,
    lead: Found,
    findings: Examination,
    in_source: Collection[Enum],
) -> Mistake | None:
    """Return the first of the exercise's mistakes that fits the leading failure, or None.

    `in_source` are the signs that the code itself shows. After a runaway no other case is tried.
    """
    (fault, case), rerun = lead, not findings.runaway
    if not exercise.mistakes:
        return None
    signs = {*fault.signs, *in_source}
    by_itself = case is not None and fault.severity is Severity.RESULT
    failing = [each.case for each in (*findings.results, *findings.ordinary[:20]) if each.case]
    compared = (
        [case, *failing, *probes(exercise)] if by_itself and Sign.REMEMBERS not in signs else []
    )
    attempts: list[Attempt] = []
    examiner = exercise.examiner(function)

    def tried(count: int) -> list[Attempt]:
        """Return the attempts at so many compared cases. After a runaway there are no more."""
        if len(attempts) < count:
            with examiner.program:
                for probe in compared[len(attempts) : count]:
                    if attempts and attempts[-1].ran_away:
                        break
                    with examiner.program:  # each starts afresh
                        attempts.append(examiner.attempt(probe))
        return attempts[:count]

    def always(holds: Callable[[Attempt, Case], bool]) -> bool:
        """Return whether something holds of every attempt. Most guesses fail on the first few."""
        for start, count in pairwise([0, 1, 20, max(20, len(compared))]):
            pairs = zip(tried(count)[start:], compared[start:count], strict=False)
            if not all(not attempt.ran_away and holds(attempt, probe) for attempt, probe in pairs):
                return False
        return True

    def behaves_like(wrong: Function) -> bool:
        twin = exercise.examiner(exercise.model.as_written(wrong))
        with twin.program:
            return bool(compared) and always(
                lambda attempt, probe: same(attempt.behaviour, twin.attempt(probe).behaviour)
            )

    def always_shows(sign: Enum) -> bool:
        return always(lambda attempt, _: not attempt.wrong or sign in attempt.wrong.signs)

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
