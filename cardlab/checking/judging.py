"""From a function and its exercise to a report."""

import inspect
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cache
from itertools import combinations
from types import CodeType

from cardlab.checking.common_mistakes import SWAPPED_PARAMETERS
from cardlab.checking.diagnosis import diagnose
from cardlab.checking.examining import (
    FAULTY_CREDIT,
    Examination,
    Found,
    examine,
    frequency,
    leading,
)
from cardlab.checking.exercise import Examiner, Exercise
from cardlab.checking.faults import Case, Fault, Severity, Sign
from cardlab.checking.locating import Clues, locate
from cardlab.checking.replaying import marked_chart, recorded, stepper_call
from cardlab.checking.report import Group, Report
from cardlab.running.problems import ProblemKind
from cardlab.running.source import (
    Function,
    codes_in,
    compiled,
    fingerprint,
    fingerprint_length,
    plain_function,
)


def judge(
    exercise: Exercise, function: Function, thorough: bool = False, *, search: bool = True
) -> Report:
    """Return the report on function alone: correct helpers stand in for the learner's.

    Without `search`, no edits are tried to find the line to look at.
    """
    if not_attempted(exercise, function):
        reason = f"Write your code in {exercise.name}, run it, and check again."
        return Report.unrunnable(exercise, "not_attempted", reason)
    signature = inspect.signature(function)
    try:
        signature.bind(*exercise.parameters)
    except TypeError:
        report = Report.unrunnable(exercise, "failed", _wrong_header(exercise, function))
        return _pointing(report, Clues.at_header(function))

    examiner = exercise.examiner(function)
    findings = examine(examiner, thorough)
    report = Report(
        exercise.name,
        "passed",
        exercise.lesson,
        "It was right in every case tried:",
        (*findings.groups, _contract_group(exercise, findings)),
        remarks=tuple(findings.said(Severity.REMARK)),
        doubts=tuple(findings.said(Severity.UNSURE)),
        credit=findings.credit,
    )
    if len(signature.parameters) != len(exercise.parameters):
        report = report.noting(_wrong_header(exercise, function))
    if findings.thinned:
        report = report.noting("It takes many steps for each call, so fewer cases were tried.")
    return _failed(report, examiner, findings, search) if findings.failures else report


def _wrong_header(exercise: Exercise, function: Function) -> str:
    own = ", ".join(inspect.signature(function).parameters)
    return f"The handout's header is {exercise.header}, and yours is {exercise.name}({own})."


def _contract_group(exercise: Exercise, findings: Examination) -> Group:
    if any(found.fault.fails for found in findings.others.values()):
        return Group(exercise.contract, 0, False)
    if findings.results:
        return Group(f"{exercise.contract} (not judged yet)", 0, None)
    return Group(exercise.contract, sum(group.tried for group in findings.groups), True)


def _failed(report: Report, examiner: Examiner, findings: Examination, search: bool) -> Report:
    exercise, function, runaway = examiner.exercise, examiner.function, findings.runaway
    report = replace(report, status="failed")
    if runaway and runaway.problem:
        report = replace(report, runaway=runaway.problem.kind.value)
    elif findings.results and (progress := exercise.examiner(function).progress()):
        groups = tuple(Group(part, 0, done or None) for part, done in progress.parts)
        return replace(report, says=progress.says, groups=groups, unfinished=True)

    lead = leading(examiner, findings)
    fault, often = lead.fault, frequency(examiner, findings, lead)
    case = fault.example if lead.case is None else lead.case
    also = [found.fault for found in findings.others.values() if found.fault.fails]
    if runaway and not fault.runaway:
        also.append(runaway)
    report = report.noting(*(f"Also: {f.says}" for f in also if f.says != fault.says))

    times = 1
    if lead.case is not None and not runaway:
        times = _first_wrong_call(exercise.examiner(function), case)
    if times > 1:
        says = "It is right the first time, and wrong when it is called again."
        fault, often = Fault(says, fault.rows, [Sign.REMEMBERS]), ""
    fresh = exercise.examiner(function)
    if case is not None:
        with fresh.program:
            if times == 1 and lead.case is not None:
                case, fault = fresh.clearest(case, fault)
            rows = tuple(fresh.shown(case))
            call = fresh.call_for(case)
        report = replace(report, rows=rows, call=stepper_call(fresh, call, times))
    # A run that filled the memory would take as long to do so again.
    repeatable = case is not None and times == 1 and report.runaway != ProblemKind.MEMORY
    run = recorded(fresh, call, fault.runaway) if repeatable else None

    clues = locate(exercise, function, Found(fault, case), findings, run) if search else Clues()
    lead = Found(fault, None if lead.case is None else case)
    if mistake := diagnose(exercise, function, lead, findings, clues.signs):
        report = replace(report, mistake=mistake.title, question=mistake.question)
    if mistake is SWAPPED_PARAMETERS:
        clues, report = Clues.at_header(function), report.noting(_wrong_header(exercise, function))
    if case is not None and (clues.line or exercise.helpers):
        lit = clues.line if clues.function == function.__name__ else None
        report = replace(report, chart=marked_chart(fresh, run, lit))
    report = replace(report, says=fault.says, rows=(*report.rows, *fault.rows), frequency=often)
    return _pointing(report, clues)


def _pointing(report: Report, clues: Clues) -> Report:
    return replace(report, line=clues.line, line_in=clues.function, code=clues.code)


def _first_wrong_call(examiner: Examiner, case: Case) -> int:
    """Return which of several equal calls in a row is the first to fail, or 1 if none is."""
    with examiner.program:
        for number in range(1, 21):
            if any(fault.fails for fault in examiner.attempt(case).faults):
                return number
    return 1


def with_helpers(
    report: Report, exercise: Exercise, function: Function, faulty: Sequence[str]
) -> Report:
    """Return report with a remark on what the learner's faulty helpers mean for function."""
    name, names = exercise.name, listed(faulty)
    if not faulty or not report.groups or report.unfinished:
        return report
    if report.status == "passed":
        checks = "its check" if len(faulty) == 1 else "their checks"
        return report.noting(
            f"{name} was tried with correct helpers. Your own {names} did not pass {checks}, "
            f"so real games can still go wrong. Look there, and leave {name} as it is."
        )
    for size in range(1, len(faulty) + 1):
        for own in combinations(faulty, size):
            if _covers(exercise.examiner(function, own), report):
                if all(_only_swapped(exercise, function, helper) for helper in own):
                    return replace(report, credit=1.0).noting(
                        f"Your {name} is right for your own {listed(own)}, whose parameters are "
                        "in the other order. That is one mistake: mend its header and its calls."
                    )
                are = "is" if size == 1 else "are"
                return replace(report, credit=FAULTY_CREDIT).noting(
                    f"Two mistakes cover for each other. Your {name} works with your own "
                    f"{listed(own)}, which {are} wrong, and goes wrong with correct helpers. "
                    f"So mending {listed(own)} will seem to break {name}: mend both."
                )
    need = "needs" if len(faulty) == 1 else "need"
    return report.noting(
        f"{name} was tried with correct helpers, so the fault above is in {name} itself. "
        f"Your own {names} {need} mending too."
    )


def _covers(examiner: Examiner, report: Report) -> bool:
    """Return whether the function works with the examiner's helpers, where report says it fails."""
    findings = examine(examiner, hasty=True)
    in_common_use = any(g.name == examiner.ordinary and not g.passed for g in report.groups)
    if in_common_use:  # then a rare failure, or a breach of the contract, is another matter
        return not findings.ordinary and not any(fault.share for fault, _ in findings.failures)
    return not findings.failures


def _only_swapped(exercise: Exercise, function: Function, helper: str) -> bool:
    own, header = plain_function(function).__globals__[helper], exercise.helpers[helper].header
    written = tuple(inspect.signature(own).parameters)
    return written != header.parameters and written[::-1] == header.parameters


def listed(names: Sequence[str], last: str = "and") -> str:
    """Return names as a sentence lists them.

    >>> listed(['a', 'b', 'c'])
    'a, b and c'
    """
    return f" {last} ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))


def not_attempted(exercise: Exercise, function: Function) -> bool:
    """Return whether function is still the stub, or as good as empty."""
    code, blanks = plain_function(function).__code__, _blank_shapes(exercise)
    return fingerprint_length(code) in map(len, blanks) and _shape(code) in blanks


def _shape(code: CodeType) -> list[tuple[str, object]]:
    marks: Iterable[tuple[str, object]] = fingerprint(code)
    # The wording of the given opening is free.
    return [(op, "" if op == "LOAD_CONST" and isinstance(x, str) else x) for op, x in marks]


@cache
def _blank_shapes(exercise: Exercise) -> list[list[tuple[str, object]]]:
    bodies = ["pass", *(f"raise NotImplementedError{end}" for end in ("", "()", "('todo')"))]
    blanks = [exercise.stub, *(f"def {exercise.header}: {body}" for body in bodies)]
    codes = [code for blank in blanks for code in codes_in(compiled(blank, "<blank>"))]
    return [_shape(code) for code in codes if code.co_name == exercise.name]
