"""Trying a function on its exercise's cases, and reporting the smallest that fails."""

import dataclasses
import inspect
import random
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import chain, islice
from typing import NamedTuple

from cardlab.assignments.catalogue import ASSIGNMENTS, assignment_of, exercise_for
from cardlab.checking.diagnosis import diagnose, prepare
from cardlab.checking.exercise import Case, Examiner, Exercise, Fault, defined
from cardlab.checking.report import Group, Report
from cardlab.running.source import Function, fingerprint, plain_function

# Enough of each group to tell whether a helper is sound, and quick enough to do on the side.
_CASES_FOR_A_HELPER = 1_000
_BATCH = 100


class _Found(NamedTuple):
    fault: Fault
    case: Case  # None for a fault that only shows over many cases


def check(function: Function, thorough: bool = False) -> Report:
    """Try one of the assignments' functions, known by its name, and return a report.

    With thorough=True, twenty-one's play is tried on every ending that a game can have.

    >>> from cardlab.twenty_one import deal_card
    >>> check(deal_card).status
    'passed'
    """
    exercise = exercise_for(function)
    report = judge(exercise, function, thorough)
    if report.status == "not_attempted":
        return report
    home, faulty, missing = plain_function(function).__globals__, [], []
    for name, helper in assignment_of(exercise).exercises.items():
        if name in exercise.helpers:
            own = home.get(name)
            if not inspect.isfunction(own) or not_attempted(helper, own):
                missing.append(name)
            elif not _sound(helper.examiner(own), _CASES_FOR_A_HELPER):
                faulty.append(name)
    if missing:
        report = _noting(
            report,
            f"You have not written {' or '.join(missing)} yet. This check used correct helpers; "
            "a real game needs yours.",
        )
    return with_helpers(report, exercise, function, faulty)


def judge(exercise: Exercise, function: Function, thorough: bool = False) -> Report:
    """Return the report on function alone: correct helpers stand in for the learner's."""
    if not_attempted(exercise, function):
        reason = f"Write your code in {exercise.name}, run it, and check again."
        return Report.unrunnable(exercise, "not_attempted", reason)
    header, count = _header(exercise), len(inspect.signature(function).parameters)
    wrong_header = f"The handout's header is {header}, and yours has {count} parameter(s)."
    try:
        inspect.signature(function).bind(*exercise.parameters)
    except TypeError:
        return Report.unrunnable(exercise, "failed", wrong_header)

    examiner = exercise.examiner(function)
    groups, found = _examine(examiner, thorough)
    if count != len(exercise.parameters):
        found.append(_Found(Fault(wrong_header, kind="remark"), None))
    remarks = [fault.says for fault, _ in found if fault.kind == "remark"]
    failures = [each for each in found if each.fault.kind != "remark"]
    kept = all(fault.kind == "result" and case is not None for fault, case in failures)
    tried = sum(group.tried for group in groups) if all(g.passed for g in groups) else 0
    groups.append(Group(exercise.contract, tried, kept))
    report = Report(exercise.name, "passed", exercise.lesson, groups=tuple(groups))
    if not failures:
        return _noting(
            dataclasses.replace(report, says="It was right in every case tried:"), *remarks
        )

    def urgency(each: _Found) -> tuple[bool, bool, int]:
        fault, case = each
        return fault.kind != "result", case is None, 0 if case is None else examiner.size(case)

    fault, case = min(failures, key=urgency)
    remarks += [f.says for f, _ in failures if f.kind == "contract" and f.says != fault.says]
    rows, call, chart = [], "", ""
    case = fault.example if case is None else case
    if case is not None:
        fresh = exercise.examiner(function)
        with fresh.program:
            case, fault = fresh.clearest(case, fault)
            shown, call = fresh.given(case)
        rows, chart = list(shown), fresh.chart(case)
        if _remembers(exercise, function, case):
            says = "It is right the first time, and wrong when it is called again."
            fault, call = Fault(says, fault.rows, ["remembers"]), f"{call}\n{call}"
        else:
            fault = dataclasses.replace(fault, says=fresh.explained(case, fault))
    mistake = diagnose(exercise, function, fault, case)
    return dataclasses.replace(
        report,
        status="failed",
        says=fault.says,
        rows=(*rows, *fault.rows),
        call=call,
        mistake=mistake.title if mistake else "",
        question=mistake.question if mistake else "",
        remarks=tuple(remarks),
        chart=chart,
    )


def with_helpers(
    report: Report, exercise: Exercise, function: Function, faulty: Sequence[str]
) -> Report:
    """Return report with a remark on what the learner's faulty helpers mean for function."""
    if not faulty or not report.groups:
        return report
    names = " and ".join(faulty)
    if report.status == "passed":
        return _noting(
            report,
            f"play was tried with correct helpers. Your own {names} did not pass its check, "
            "so real games can still go wrong. Mend that, and leave play as it is.",
        )
    if _sound(exercise.examiner(function, own_helpers=True)):
        return _noting(
            report,
            f"Two mistakes cover for each other. Your play works with your own {names}, but "
            f"{names} is wrong, and play goes wrong with a right one. So mending {names} will "
            "seem to break play: mend both.",
        )
    return _noting(
        report,
        f"play was tried with correct helpers, so the fault above is in play itself. "
        f"Your own {names} needs mending too.",
    )


def not_attempted(exercise: Exercise, function: Function) -> bool:
    """Return whether function is still the stub, or as good as empty."""
    return _shape(function) in _blank_shapes(exercise)


def warm_up() -> None:
    """Build everything that checks share, so that no one check pays for it."""
    for assignment in ASSIGNMENTS.values():
        for exercise in assignment.exercises.values():
            judge(exercise, exercise.model)
            prepare(exercise)


def _examine(
    examiner: Examiner, thorough: bool = False, most: int | None = None, until_failure: bool = False
) -> tuple[list[Group], list[_Found]]:
    """Return how each group went, its first wrong result, and each other kind of fault once."""
    groups, results = [], []
    others: dict[str, _Found] = {}
    attempt = examiner.attempt
    with examiner.program:
        for name, cases in examiner.groups(thorough).items():
            tried, left = _skim(examiner, islice(cases, most))
            passed = True
            for case in left:
                tried += 1
                for fault in attempt(case).faults:
                    if fault.kind == "result":
                        results.append(_Found(fault, case))
                        passed = False
                    elif (first := others.get(fault.says)) is None or (
                        examiner.size(case) < examiner.size(first.case)
                    ):
                        others[fault.says] = _Found(fault, case)
                if not passed:
                    break
            groups.append(Group(name, tried, passed))
            if until_failure and not passed:
                break
        overall = [] if results else [_Found(fault, None) for fault in examiner.overall()]
    return groups, [*results, *others.values(), *overall]


def _skim(examiner: Examiner, cases: Iterator[Case]) -> tuple[int, Iterable[Case]]:
    """Return how many cases pass in bulk, which is much quicker, and those left to try singly."""
    count = 0
    # The first is tried alone, so that a function that never works is found out at once.
    while (batch := list(islice(cases, _BATCH if count else 1))) and examiner.all_right(batch):
        count += len(batch)
    return count, chain(batch, cases)


def _sound(examiner: Examiner, most: int | None = None) -> bool:
    _, found = _examine(examiner, most=most, until_failure=True)
    return all(fault.kind == "remark" for fault, _ in found)


def _remembers(exercise: Exercise, function: Function, case: Case) -> bool:
    """Return whether case only fails because an earlier call left something behind."""
    examiner = exercise.examiner(function)
    right: list[bool] = []
    with examiner.program:
        while len(right) < 3 and all(right):
            random.seed(0)
            right.append(all(f.kind == "remark" for f in examiner.attempt(case).faults))
    return right[0] and not right[-1]


def _noting(report: Report, *remarks: str) -> Report:
    return dataclasses.replace(report, remarks=(*report.remarks, *remarks))


def _header(exercise: Exercise) -> str:
    return f"{exercise.name}({', '.join(exercise.parameters)})"


def _shape(function: Function) -> list[tuple[str, object]]:
    marks: Iterable[tuple[str, object]] = fingerprint(plain_function(function).__code__)
    # The wording of the given opening is free.
    return [(op, "" if op == "LOAD_CONST" and isinstance(x, str) else x) for op, x in marks]


@cache
def _blank_shapes(exercise: Exercise) -> list[list[tuple[str, object]]]:
    bodies = ["pass", *(f"raise NotImplementedError{end}" for end in ("", "()", "('todo')"))]
    blanks = [exercise.stub, *(f"def {_header(exercise)}: {body}" for body in bodies)]
    return [_shape(defined(exercise, code)) for code in blanks]
