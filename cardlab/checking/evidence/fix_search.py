"""Searching for the lines where one small edit makes a function right.

The search is bounded by counts and never by time, so it ends the same way on any machine.
"""

import ast
import dataclasses
from collections import defaultdict
from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from cardlab.checking.cases import Case
from cardlab.checking.evidence.small_edits import edits_of
from cardlab.checking.evidence.syntax_trees import SWITCH, Edit, with_edit, with_switch
from cardlab.checking.faults import Fault, Severity
from cardlab.checking.runner import Runner
from cardlab.checking.trials import Results, run_sample
from cardlab.running.recording import Recording
from cardlab.running.source import Source, plain_function

_MOST_EDITS = 600
_MOST_EDITS_OF_A_RUNAWAY = 150
_MOST_SAMPLED = 12  # edits that are taken beyond the cases that have failed
_STEPS_FOR_OTHER_CASES = 5_000


class Fix(NamedTuple):
    name: str  # of the function that is edited, as Program.guarded has it
    source: Source
    edit: Edit


def find_fixes(
    runner: Runner, sources: Mapping[str, Source], failure: Fault, results: Results, run: Recording
) -> list[Fix]:
    """Return an edit for each line at which one leaves no fault as bad as failure.

    An edit goes through three sieves: the case of the failure, other cases that failed, and a
    sample of every group.
    """
    assert failure.case
    hard = [fault.case for fault in results.failures if fault.case][:4]
    # Many edited functions never end, so each gets little more than a right one would need.
    used = 0 if failure.runaway else min(run.outcome.steps, len(run.every_step))
    steps = max(min(80 + failure.case.size**2, 400), 3 * used)

    def is_right(runner: Runner, case: Case, steps: int = _STEPS_FOR_OTHER_CASES) -> bool:
        runner.program.budget.steps = steps
        runner.memo.clear()
        return not any(map(is_as_bad, runner.faults(case)))

    def is_as_bad(fault: Fault) -> bool:
        # With a doubt about this very case, the edit may only have hidden the failure.
        return fault.severity in (Severity.RESULT, Severity.DOUBT, failure.severity)

    def hopeful(name: str, fixes: list[Fix]) -> Iterator[Fix]:
        assert failure.case
        program = runner.program
        together = with_switch(sources[name].node, [fix.edit for fix in fixes])
        with suppress(SyntaxError, RecursionError), program.swapped(name, together), runner:
            for number, fix in enumerate(fixes):
                program.namespace[SWITCH] = number
                if is_right(runner, failure.case, steps):
                    if all(is_right(runner, case) for case in hard):
                        yield fix

    candidates = _candidates(runner, sources, failure, run)
    found: dict[tuple[str, int], Fix] = {}
    sampled, counterexamples = 0, list[Case]()
    for name in dict.fromkeys(fix.name for fix in candidates):
        for fix in list(hopeful(name, [fix for fix in candidates if fix.name == name])):
            if (name, fix.edit.line) in found or sampled == _MOST_SAMPLED:
                continue
            if fix.edit.adds and found:  # a new line only shows that the mistake is small
                continue
            edited = Runner(runner.exercise, runner.function)
            with edited.program.swapped(name, with_edit(fix.source.node, fix.edit)):
                with edited:
                    if not all(is_right(edited, case) for case in counterexamples):
                        continue
                sampled += 1
                edited.program.budget.steps = max(steps, _STEPS_FOR_OTHER_CASES)
                left = list(filter(is_as_bad, run_sample(edited).failures))
            counterexamples += [fault.case for fault in left[:1] if fault.case]
            if not left:
                found[name, fix.edit.line] = fix
    return list(found.values())


def _candidates(
    runner: Runner, sources: Mapping[str, Source], failure: Fault, run: Recording
) -> list[Fix]:
    """Return the edits that could change the failing run, the likeliest first."""
    main, rules = plain_function(runner.function).__code__.co_qualname, runner.exercise.rules
    numbers = [n for n in (dataclasses.astuple(rules) if rules else ()) if type(n) is int]
    near = failure.line or (failure.problem.line if failure.problem else 0)
    if failure.step is not None:
        near = next((step.line for step in run.every_step if step.number == failure.step), near)
    kinds: dict[str, set[str]] = defaultdict(set)
    for step in run.steps:
        for variable, value in step.variables.items():
            kinds[variable].add(_kind_of(value.text))
    ran = {(step.source.filename, step.line) for step in run.every_step}
    found = [
        Fix(name, source, edit)
        for name, source in sources.items()
        for edit in edits_of(source.node, dict(kinds) if name == main else {}, numbers, near)
        if run.cut or _can_matter(edit, source, ran)
    ]
    if more_edits := runner.exercise.more_edits:
        found += [
            Fix(n, each, edit) for n, each in sources.items() for edit in more_edits(each.node)
        ]
    found.sort(key=lambda f: (f.edit.adds, f.edit.larger, abs(f.edit.line - near) if near else 0))
    return found[: _MOST_EDITS_OF_A_RUNAWAY if failure.runaway else _MOST_EDITS]


def _can_matter(edit: Edit, source: Source, ran: set[tuple[str, int]]) -> bool:
    """Return False for an edit inside a simple statement that never ran."""
    if any(isinstance(node, ast.If | ast.For | ast.While) for node in edit.changes):
        return True  # a line that never ran may be the one that is indented too far
    return edit.line not in _simple_lines(source.node) or (source.filename, edit.line) in ran


@lru_cache(maxsize=8)
def _simple_lines(node: ast.AST) -> set[int]:
    simple = (ast.Assign, ast.AugAssign, ast.Expr, ast.Return)
    return {part.lineno for part in ast.walk(node) if isinstance(part, simple)}


def _kind_of(text: str) -> str:
    """Return a mark that is the same for all numbers, all containers, and so on."""
    marks = ("-0123456789", "TF", "[({")
    return next((each for each in marks if text[:1] in each), text[:1])
