"""Checking a function that a learner has made, whichever assignment it belongs to."""

import inspect
from functools import cache, partial

from cardlab.assignments.catalogue import assignment_of, exercise_for
from cardlab.checking.assignment import Assignment
from cardlab.checking.diagnosis import probes
from cardlab.checking.examining import is_sound
from cardlab.checking.exercise import Exercise
from cardlab.checking.given import as_given
from cardlab.checking.judging import judge, listed, not_attempted, with_helpers
from cardlab.checking.notices import report_of, with_unindented_body
from cardlab.checking.report import Report
from cardlab.checking.spelling import spelt_like
from cardlab.checking.surroundings import with_reused_name
from cardlab.reading.history import outdated, script_that_ran, unindented_body
from cardlab.running.source import Function, plain_function

# Enough of each group to tell whether a helper is sound, and quick enough to do on the side.
_CASES_FOR_A_HELPER = 1_000
_CASES_TO_WARM_UP = 20


def check(function: Function, thorough: bool = False) -> Report:
    """Try one of the assignments' functions, known by its name, and return a report.

    With thorough=True, twenty-one's play is tried on every ending that a game can have.

    >>> from cardlab.twenty_one import deal_card
    >>> check(deal_card).status
    'passed'
    """
    exercise = exercise_for(function)
    if notice := outdated(function, exercise.helpers):
        return report_of(notice, exercise)
    report = judge(exercise, function, thorough)
    if report.status != "passed":
        report = with_unindented_body(report, exercise, unindented_body(function))
    if report.status == "not_attempted":
        return report
    home, faulty, missing = plain_function(function).__globals__, [], []
    report = with_reused_name(report, exercise, function, cache(partial(script_that_ran, home)))
    for name, helper in assignment_of(exercise).exercises.items():
        if name in exercise.helpers:
            own = home.get(name)
            if not inspect.isfunction(own) or not_attempted(helper, own):
                missing.append(name)
            elif not is_sound(helper.examiner(own), _CASES_FOR_A_HELPER):
                faulty.append(name)
    for name in exercise.helpers if report.status == "failed" else ():
        if name not in home and (other := spelt_like(name, _extra_helpers(exercise, function))):
            says = (
                f"It calls {other}, and there is no function called {name}. The handout's names "
                f"must stay. If {other} is your {name}, rename it everywhere and check again."
            )
            return Report.unrunnable(exercise, "failed", says)
    if missing:
        report = report.noting(
            f"You have not written {listed(missing, 'or')} yet. This check used correct helpers; "
            "a real game needs yours."
        )
    return with_helpers(report, exercise, function, faulty)


def _extra_helpers(exercise: Exercise, function: Function) -> set[str]:
    """Return the names of the learner's other functions that function can reach."""
    return set(exercise.examiner(function).program.guarded) - {exercise.name}


def warm_up(assignment: Assignment) -> None:
    """Build the cases that all checks of an assignment share, so that none pays for them."""
    for exercise in assignment.exercises.values():
        is_sound(exercise.examiner(exercise.model.as_written()), _CASES_TO_WARM_UP)
        not_attempted(exercise, exercise.model.run)
        probes(exercise)
    for name in assignment.given:
        as_given(assignment, name)
