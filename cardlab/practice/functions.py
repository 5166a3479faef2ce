"""Judging a function that is the answer to an activity, with the checker's own reports."""

import ast
from collections.abc import Collection, Mapping, Sequence
from copy import deepcopy
from dataclasses import replace
from functools import cache, partial
from itertools import chain

from cardlab.checking import common_mistakes as common
from cardlab.checking.edition import Header
from cardlab.checking.exercise import Call, Examiner, Exercise, Groups, Model
from cardlab.checking.faults import Attempt
from cardlab.checking.judging import judge
from cardlab.checking.report import Report, Row
from cardlab.errors import CardlabError
from cardlab.practice.activities import Example, FunctionActivity, Kind, Write
from cardlab.practice.comparing import Observed, differences, given_rows, run_alone
from cardlab.practice.snippets import function_in
from cardlab.practice.verdict import Verdict
from cardlab.running.source import Function, fingerprint, parse, plain_function, source_of

# The steps that a call may take. The fewer they are, the sooner an endless loop is reported.
_SPARE_STEPS, _TIMES_THE_MODEL = 5_000, 50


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
        says = f"This is still the draft. Mend it, and run the cell again.\n{failure.says}"
        report = replace(report, says=says, rows=failure.rows, call=failure.call)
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
    exercise = _exercise(activity, model)
    # What is inside a block is not the learner's to edit.
    report = judge(exercise, function, search=activity.kind is not Kind.ORDER)
    if report.status == "failed" and report.groups:
        for wrong in activity.wrong:
            twin = function_in(wrong.code, activity.setup)
            if _alike(exercise, function, twin, bool(report.runaway)):
                return replace(report, mistake=wrong.title, question=wrong.question)
    return report


def _alike(exercise: Exercise, function: Function, twin: Function, runaway: bool) -> bool:
    """Return whether two functions make the same mistake."""
    if runaway:  # all endless loops behave alike, so only the code can tell
        return _operations(function) == _operations(twin)
    ours, theirs = exercise.examiner(function), exercise.examiner(twin)
    for case in chain.from_iterable(ours.groups(False).values()):
        with ours.program:
            attempt = ours.attempt(case)
        with theirs.program:
            if attempt.behaviour != theirs.attempt(case).behaviour:
                return False
    return True


def _operations(function: Function) -> list[tuple[str, object]]:
    """Return what a function does, whatever it calls its variables and however it words things."""
    marks = fingerprint(plain_function(function).__code__)
    return [(name, None if isinstance(value, str | tuple) else value) for name, value in marks]


class _LikeTheModel(Examiner):
    def __init__(
        self,
        due: Mapping[Example, Observed],
        any_wording: bool,
        exercise: Exercise,
        function: Function,
        own: Collection[str] = (),
    ) -> None:
        self.steps = _SPARE_STEPS + _TIMES_THE_MODEL * max(
            each.outcome.steps for each in due.values()
        )
        super().__init__(exercise, function, own)
        self._due, self._any_wording = due, any_wording

    def groups(self, thorough: bool) -> Groups:
        return {"the examples": list(self._due)}

    def call_for(self, case: Example) -> Call:
        return Call(deepcopy(case.args), case.typed)

    def shown(self, case: Example) -> Sequence[Row]:
        return given_rows(self.exercise.model.run, case)

    def size(self, case: Example) -> int:
        return list(self._due).index(case)

    def _attempt(self, case: Example) -> Attempt:
        call = self.call_for(case)
        got = Observed(self.run(call), call.args)
        faults = differences(
            self.exercise.model.run, self._due[case], got, "Yours", self._any_wording
        )
        if problem := got.outcome.problem:
            return Attempt((problem.kind, problem.error), list(faults), got.outcome)
        screen = "" if self._any_wording else got.screen
        behaviour = got.returned, got.left, len(got.outcome.prompts), screen
        return Attempt(behaviour, list(faults), got.outcome)


@cache
def _exercise(activity: FunctionActivity, code: str) -> Exercise:
    model = function_in(code, activity.setup)
    due = {case: run_alone(model, case) for case in activity.cases}
    return Exercise(
        Model(model.__name__, Header.of(model), model, lambda: code),
        lesson="",
        stub="",
        examiner_type=partial(_LikeTheModel, due, activity.any_wording),
        contract="nothing else changed or printed",
        mistakes=[common.PRINT_FOR_RETURN, common.NO_RETURN, common.RETURN_IN_LOOP],
    )
