"""Judging a function that is the answer to an activity, with the checker's own reports."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache

from cardlab.checking import exercise as checking
from cardlab.checking.edition import Header
from cardlab.checking.exercise import Examiner, Exercise, Groups, Model
from cardlab.checking.faults import Attempt, Fault
from cardlab.checking.judging import judge
from cardlab.checking.report import Report, Row
from cardlab.practice.activities import Call, FunctionActivity, Kind, Write
from cardlab.practice.comparing import differences, given_rows, run, run_alone
from cardlab.practice.snippets import function_in
from cardlab.practice.verdict import Verdict
from cardlab.running.source import Function, fingerprint, plain_function


def judge_function(activity: Write, function: Function) -> Verdict:
    """Return the verdict on the function in a learner's cell."""
    start = function_in(activity.start, activity.setup)
    if fingerprint(plain_function(function).__code__) != fingerprint(start.__code__):
        report = report_on(activity, activity.model, function)
        return Verdict(report.status == "passed", report=report)
    says = f"Write your code in {start.__name__}, and run the cell again."
    report = Report(start.__name__, "not_attempted", "", says)
    if activity.kind is Kind.MEND:
        failure = report_on(activity, activity.model, function)
        says = f"This is still the draft. Mend it, and run the cell again.\n{failure.says}"
        report = replace(report, says=says, rows=failure.rows, call=failure.call)
    return Verdict(False, report=report)


def report_on(activity: FunctionActivity, model: str, function: Function) -> Report:
    """Return the report on a function that should do what the model's code does."""
    if activity.judge:
        return activity.judge(function)
    exercise = _exercise(activity, model)
    report = judge(exercise, function)
    if report.status == "failed" and report.groups:
        seen = _behaviours(exercise, activity, function)
        for wrong in activity.wrong:
            if seen == _behaviours(exercise, activity, function_in(wrong.code, activity.setup)):
                return replace(report, mistake=wrong.title, question=wrong.question)
    return report


def _behaviours(exercise: Exercise, activity: FunctionActivity, function: Function) -> object:
    examiner, seen = exercise.examiner(function), []
    with examiner.program:
        for case in activity.cases:
            attempt = examiner.attempt(case)
            seen.append(attempt.behaviour)
            if attempt.outcome.problem and not attempt.outcome.problem.error:
                break
    return seen


@cache
def _exercise(activity: FunctionActivity, code: str) -> Exercise:
    model = function_in(code, activity.setup)
    due = {case: run_alone(model, case) for case in activity.cases}

    class LikeTheModel(Examiner):
        def groups(self, thorough: bool) -> Groups:
            return {"the examples": activity.cases}

        def _attempt(self, case: Call) -> Attempt:
            got = run(self.program, case)
            found = differences(model, due[case], got, "Yours", activity.any_wording)
            problem = got.outcome.problem
            behaviour = (
                (problem.kind, problem.error.partition(":")[0])
                if problem
                else (got.returned, got.left, len(got.outcome.prompts))
                + (() if activity.any_wording else (got.screen,))
            )
            return Attempt(behaviour, [Fault(*each) for each in found], got.outcome)

        def shown(self, case: Call) -> Sequence[Row]:
            return given_rows(model, case)

        def call_for(self, case: Call) -> checking.Call:
            return checking.Call(case.args, case.typed)

        def size(self, case: Call) -> int:
            return activity.cases.index(case)

    stub = f"def {model.__name__}(): pass"
    return Exercise(
        Model(model.__name__, Header.of(model), model, lambda: code),
        "",
        stub,
        LikeTheModel,
        "does nothing else",
        activity.hints,
    )
