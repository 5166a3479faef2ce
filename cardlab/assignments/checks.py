"""`check`: finding a function's exercise, judging it, and looking at what lies around it."""

import inspect
from collections.abc import Iterable
from dataclasses import replace
from functools import cache, partial

from cardlab.assignments.catalogue import assignment_of, exercise_for
from cardlab.checking.assignment import Assignment
from cardlab.checking.blanks import not_attempted
from cardlab.checking.by_example import exercise_from
from cardlab.checking.cases import Case
from cardlab.checking.evidence.known_mistakes import prepare_mistakes
from cardlab.checking.exercise import Exercise
from cardlab.checking.given import as_given
from cardlab.checking.judging import judge
from cardlab.checking.notices import report_of, with_unindented_body
from cardlab.checking.own_helpers import with_helpers
from cardlab.checking.report import Report
from cardlab.checking.reused_names import with_reused_name
from cardlab.checking.runner import Runner
from cardlab.checking.spelling import listed, spelt_like
from cardlab.checking.trials import passes
from cardlab.errors import CardlabError
from cardlab.reading.history import outdated, script_that_ran, unindented_body
from cardlab.running.source import Function, plain_function
from cardlab.running.values import written


def check(
    function: Function,
    thorough: bool = False,
    *,
    model: Function | None = None,
    examples: Iterable[tuple[object, ...]] | None = None,
) -> Report:
    """Try a function, and return a report. The report is true only if the function passed.

    One of the assignments' functions is known by its name. With thorough=True it is tried on many
    more cases. Any other function needs a `model` that is right, and `examples` of arguments.

    >>> from cardlab.twenty_one import deal_card
    >>> check(deal_card).status
    'passed'
    >>> bool(check(lambda a, b: a, model=lambda a, b: max(a, b), examples=[(2, 1), (1, 2)]))
    False
    """
    if model is None and examples is None:
        exercise = exercise_for(function)
    else:
        exercise = _by_example(function, model, examples)
    if notice := outdated(function, exercise.helpers):
        return report_of(notice, exercise)
    report = judge(exercise, function, thorough)
    if report.status != "passed":
        report = with_unindented_body(report, exercise, unindented_body(function))
    if report.status == "not_attempted":
        return report
    home = plain_function(function).__globals__
    report = with_reused_name(report, exercise, function, cache(partial(script_that_ran, home)))
    return _with_own_helpers(report, exercise, function) if exercise.helpers else report


def _by_example(
    function: Function, model: Function | None, examples: Iterable[tuple[object, ...]] | None
) -> Exercise:
    examples = list(examples or ())
    if model is None or not examples:
        raise CardlabError(
            "Give both a model and some examples: check(f, model=g, examples=[(1, 2), (3, 4)])."
        )
    for example in examples:
        if not isinstance(example, tuple):
            shown = written(example, 80)
            raise CardlabError(
                f"Each example is a tuple of arguments, and {shown} is not a tuple. "
                f"For a function with one parameter, write ({shown},) with the comma."
            )
    examples.sort(key=lambda example: len(written(example, 5_000)))
    exercise = exercise_from(model, list(map(Case, examples)))
    header = replace(exercise.header, name=plain_function(function).__name__)
    return replace(exercise, model=replace(exercise.model, header=header))


def _with_own_helpers(report: Report, exercise: Exercise, function: Function) -> Report:
    """Return report, with what the learner's helpers mean for it: misnamed, missing or faulty."""
    home, faulty, missing = plain_function(function).__globals__, [], []
    reached = set(Runner(exercise, function).program.guarded) - {exercise.name}
    for name in () if report else exercise.helpers:
        if name not in home and (other := spelt_like(name, reached)):
            says = (
                f"It calls {other}, and there is no function called {name}. The handout's names "
                f"must stay. If {other} is your {name}, rename it everywhere and check again."
            )
            return Report.unrunnable(exercise, "failed", says)
    for name, helper in assignment_of(exercise).exercises.items():
        if name in exercise.helpers:
            own = home.get(name)
            if not inspect.isfunction(own) or not_attempted(helper, own):
                missing.append(name)
            elif not passes(helper, own):
                faulty.append(name)
    if missing:
        report = report.noting(
            f"You have not written {listed(missing, 'or')} yet. This check used correct helpers. "
            "A real game needs yours."
        )
    return with_helpers(report, exercise, function, faulty)


def warm_up(assignment: Assignment) -> None:
    """Build the cases that all checks of an assignment share, so that none pays for them."""
    for exercise in assignment.exercises.values():
        passes(exercise, exercise.model.as_written())
        not_attempted(exercise, exercise.model.run)
        prepare_mistakes(exercise)
    for name in assignment.given:
        as_given(assignment, name)
