"""A fault outside a function: a name that it uses was given another value later."""

import ast
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from types import ModuleType

from cardlab.checking.exercise import Exercise
from cardlab.checking.faults import same
from cardlab.checking.report import Report
from cardlab.checking.runner import Runner
from cardlab.checking.trials import run_sample
from cardlab.reading.script import Script, Statement
from cardlab.running.source import Function, plain_function

_MOST_VALUES = 3  # earlier values of one name that are tried


def with_reused_name(
    report: Report, exercise: Exercise, function: Function, script: Callable[[], Script]
) -> Report:
    """Return report, pointing at a variable's second value if function is right with its first."""
    if report.status != "failed" or not report.groups:
        return report
    home = plain_function(function).__globals__
    names = sorted(Runner(exercise, function).program.names & home.keys())
    for name in (n for n in names if not (callable(home[n]) or isinstance(home[n], ModuleType))):
        setters = script().setters(name)
        for first, value in list(_written_values(setters[:-1], name))[:_MOST_VALUES]:
            runner = Runner(exercise, function)
            runner.program.namespace[name] = value
            if not same(value, home[name]) and not run_sample(runner).failures:
                return _pointing(report, name, first, setters[-1])
    return report


def _written_values(setters: Sequence[Statement], name: str) -> Iterator[tuple[Statement, object]]:
    """Yield the values that are written out in full in assignments to name."""
    for statement in setters:
        if isinstance(node := statement.node, ast.Assign):
            with suppress(ValueError, TypeError):
                value = ast.literal_eval(node.value)
                match node.targets[0]:
                    case ast.Tuple(names):
                        yield statement, value[[ast.unparse(n) for n in names].index(name)]
                    case _:
                        yield statement, value


def _pointing(report: Report, name: str, first: Statement, last: Statement) -> Report:
    within = f"the cell that last set {name}" if last.cell.number else ""
    says = (
        f"{report.function} is right with the value from `{first.first_line}`, but this line gives "
        f"`{name}` another value. Use a new name here."
    )
    title = f"the name {name} is used for two things"
    report = replace(report, mistake=f"{title}.", rule=title, chart="")
    return report.pointing(last.line, within, last.first_line, says)
