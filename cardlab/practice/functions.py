"""Judging a function that is the answer to an activity, with the checker's own reports."""

import ast
from dataclasses import replace
from functools import cache

from cardlab.checking.by_example import exercise_from
from cardlab.checking.cases import Case
from cardlab.checking.exercise import Exercise
from cardlab.checking.judging import judge
from cardlab.checking.report import Report
from cardlab.errors import CardlabError
from cardlab.practice.activities import FunctionActivity, Kind, Write
from cardlab.practice.snippets import function_in
from cardlab.practice.verdict import Verdict
from cardlab.running.source import Function, fingerprint, parse, plain_function, source_of


def judge_function(activity: Write, function: Function) -> Verdict:
    """Return the verdict on the function in a learner's cell."""
    start = function_in(activity.start, activity.setup)
    if fingerprint(plain_function(function).__code__) != fingerprint(start.__code__):
        report = report_on(activity, activity.model, function)
        if report.status == "failed" and _has_a_gap(function):
            says = "A gap is still open. Put your code in place of every ..., and run it again."
            report = Report(report.function, "failed", "", says)
        return Verdict(report.status == "passed", report=report)
    says = f"Write your code in {start.__name__}, and run the cell again."
    report = Report(start.__name__, "not_attempted", "", says)
    if activity.kind is Kind.MEND:
        failure = report_on(activity, activity.model, function)
        # What the draft does is shown, and finding its bug is left to the learner.
        report = replace(
            report,
            says=f"This is still the draft. Fix it, and run the cell again.\n{failure.says}",
            rows=failure.rows,
            stop=failure.stop,
            trace=failure.trace,
            diagram=failure.diagram,
            call=failure.call,
        )
    return Verdict(False, report=report)


def _has_a_gap(function: Function) -> bool:
    try:
        nodes = ast.walk(parse(source_of(function).code))
    except CardlabError:
        return False
    return any(isinstance(node, ast.Constant) and node.value is ... for node in nodes)


def report_on(activity: FunctionActivity, model: str, function: Function) -> Report:
    """Return the report on a function that should do what the model's code does."""
    if activity.judge:
        return activity.judge(function)
    # What is inside a block is not the learner's to edit.
    return judge(_exercise(activity, model), function, search=activity.kind is not Kind.ORDER)


@cache
def _exercise(activity: FunctionActivity, code: str) -> Exercise:
    cases = [Case(example.args, answers=example.typed) for example in activity.cases]
    exercise = exercise_from(function_in(code, activity.setup), cases, activity.any_wording)
    return replace(exercise, mistakes=activity.wrong)
