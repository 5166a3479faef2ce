"""The five steps of a check: make the cases, run them, pick a failure, explain it, report."""

import inspect
from dataclasses import replace

from cardlab.checking.blanks import not_attempted
from cardlab.checking.credit import credit_for
from cardlab.checking.exercise import Exercise
from cardlab.checking.explaining import Explanation, explain
from cardlab.checking.faults import Severity
from cardlab.checking.picking import how_often, pick_failure
from cardlab.checking.report import Doubt, Group, Report
from cardlab.checking.runner import Runner
from cardlab.checking.trials import Results, run_cases
from cardlab.errors import CardlabError, InternalError
from cardlab.running.source import Function, plain_function, source_of


def judge(
    exercise: Exercise, function: Function, thorough: bool = False, *, search: bool = True
) -> Report:
    """Return the report on function alone: it is given correct helpers.

    Without `search`, no edits are tried to find the line to look at. Raises InternalError for a
    bug in cardlab, which must never look like a verdict on the function.
    """
    if (refusal := _cannot_be_tried(exercise, function)) is not None:
        return refusal
    try:
        cases = exercise.cases(thorough)
        runner = Runner(exercise, function)
        results = run_cases(runner, cases)
        if not results.failures:
            return _passed(exercise, function, results)
        failure = pick_failure(runner, results)
        explanation = explain(runner, failure, results, search)
        return _failed(exercise, function, results, explanation)
    except (CardlabError, InternalError):
        raise
    except Exception as error:
        raise InternalError(error) from error


def _passed(exercise: Exercise, function: Function, results: Results) -> Report:
    contract = Group(exercise.contract, sum(group.tried for group in results.groups), True)
    return Report(
        function=exercise.name,
        status="passed",
        lesson=exercise.lesson,
        says="It was right in every case tried:",
        groups=(*results.groups, contract),
        remarks=_remarks(exercise, function, results),
        doubts=_doubts(results),
        credit=1.0,
    )


def _failed(exercise: Exercise, function: Function, results: Results, why: Explanation) -> Report:
    fault, mistake = why.fault, why.mistake
    breaches = [each for each in results.others.values() if each.fails]
    also = [
        each.says if each.case is why.picked.case else f"{each.says} (That was on another example.)"
        for each in breaches
        if each.kind != why.picked.kind and not each.parts
    ]
    if results.runaway and not why.picked.runaway:
        also.append("On another example it does not finish.")
    # A wrong result that only many cases show is a failure of the ordinary group too.
    spoilt = exercise.ordinary if any(each.share for each in breaches) else None
    groups = [g._replace(passed=False) if g.name == spoilt else g for g in results.groups]
    contract = Group(exercise.contract, 0, False)
    if not breaches:
        contract = Group(f"{exercise.contract} (not judged yet)", 0, None)
    credit, reason = credit_for(exercise, results, why.is_slip)
    return Report(
        function=exercise.name,
        status="failed",
        lesson=mistake and mistake.lesson or exercise.lesson,
        says=fault.says,
        rule=mistake.title.rstrip(".") if mistake else fault.rule,
        rows=why.rows,
        frequency="" if fault.parts else how_often(exercise.ordinary, results, why.picked),
        mistake=mistake.title if mistake else "",
        stop=why.stop,
        advice=why.advice,
        line=why.sure_line,
        certain=why.certain,
        trace=why.trace,
        call=why.call,
        chart=why.chart,
        diagram=why.diagram,
        groups=tuple(fault.parts or (*groups, contract)),
        unfinished=bool(fault.parts),
        also=() if fault.parts else tuple(also),
        remarks=_remarks(exercise, function, results),
        doubts=() if why.picked.severity is Severity.RESULT else _doubts(results),
        runaway=results.runaway.problem.kind if results.runaway and results.runaway.problem else "",
        credit=credit,
        why=reason,
    )


def _remarks(exercise: Exercise, function: Function, results: Results) -> tuple[str, ...]:
    # What is said in passing of a function that is wrong anyway may be true only by chance.
    remarks = [] if results.wrong else [fault.says for fault in results.of(Severity.REMARK)]
    if len(inspect.signature(function).parameters) != len(exercise.parameters):
        remarks.append(_wrong_header(exercise, function))
    if results.thinned:
        remarks.append("It takes many steps for each call, so fewer cases were tried.")
    return tuple(remarks)


def _doubts(results: Results) -> tuple[Doubt, ...]:
    return tuple(Doubt(fault.rule, fault.says) for fault in results.of(Severity.DOUBT))


def _cannot_be_tried(exercise: Exercise, function: Function) -> Report | None:
    if not_attempted(exercise, function):
        reason = f"Write your code in {exercise.name}, run it, and check again."
        return Report.unrunnable(exercise, "not_attempted", reason)
    try:
        inspect.signature(function).bind(*exercise.parameters)
    except TypeError:
        report = Report.unrunnable(exercise, "failed", _wrong_header(exercise, function))
        report = replace(report, rule="its def line has other parameters")
        try:
            source = source_of(function)
        except CardlabError:
            return report
        line, name = source.node.lineno, plain_function(function).__name__
        code = source.text.split("\n")[line - 1].strip()
        return report.pointing(line, name, code, "Change it, so that it has the same parameters.")
    return None


def _wrong_header(exercise: Exercise, function: Function) -> str:
    own = ", ".join(inspect.signature(function).parameters)
    return f"The def line should be `{exercise.header}`. Yours is `{exercise.name}({own})`."
