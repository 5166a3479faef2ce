"""Judging a table of variables against a recorded run."""

import ast
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import pairwise

from cardlab.practice.activities import Trace, tidy
from cardlab.practice.snippets import LINES_BEFORE_SCRIPT, as_function
from cardlab.practice.typed_values import matching, why_unreadable
from cardlab.practice.verdict import Verdict, no_answer
from cardlab.running.recording import Step, record
from cardlab.running.source import parse


@dataclass(frozen=True)
class Pass:
    """One pass of the loop, which one row of the table stands for."""

    label: str  # such as "pass 2"
    before: Step
    steps: list[Step]

    def value(self, variable: str) -> str:
        """Return the variable as it is at the end."""
        return _value(self.steps[-1], variable)


@cache
def passes_of(activity: Trace) -> list[Pass]:
    """Return each pass of the code's first loop."""
    run = record(as_function(activity.code, activity.setup), [], seed=0)
    body = parse(tidy(activity.code)).body
    loop = next(node for node in body if isinstance(node, ast.For | ast.While))
    passes: list[Pass] = []
    for before, step in pairwise(run.steps):
        if _line(step) == loop.lineno:
            passes.append(Pass(f"pass {len(passes) + 1}", before, [step]))
        elif loop.lineno < _line(step) <= (loop.body[-1].end_lineno or 0):
            passes[-1].steps.append(step)
    return [each for each in passes if len(each.steps) > 1]  # the last test starts no pass


def right_table(activity: Trace) -> list[list[str]]:
    """Return the cells that are to be filled in, row by row."""
    return [[row.value(name) for name in activity.variables] for row in passes_of(activity)]


def judge_table(activity: Trace, table: Sequence[Sequence[str]]) -> Verdict:
    """Return the verdict on a table, which names its first wrong cell."""
    if not any(cell.strip() for cells in table for cell in cells):
        return no_answer("Fill in the table from the top. You can check it before it is full.")
    for row, (span, cells) in enumerate(zip(passes_of(activity), table, strict=True)):
        for column, (name, cell) in enumerate(zip(activity.variables, cells, strict=True)):
            value, place = span.value(name), f"`{name}` after {span.label}"
            known_wrong = {
                s.value: s.why for s in activity.wrong if (s.row, s.variable) == (row + 1, name)
            }
            if not cell.strip():
                start = "Right so far. " if row or column else ""
                return no_answer(f"{start}Now fill in {place}.")
            known = matching(cell, [value, *known_wrong])
            if known == value:
                continue
            if known is None and (why := why_unreadable(cell, value)):
                return no_answer(f"Look at {place}. {why}")
            why = known_wrong[known] if known else _what_happened(activity, span, name)
            return Verdict(False, f"The first wrong cell is {place}. {why}", cell=(row, column))
    return Verdict(True)


def _what_happened(activity: Trace, span: Pass, name: str) -> str:
    """Return what the run did to a variable in one pass, short of the value it ends with."""
    lines, value = tidy(activity.code).split("\n"), _value(span.before, name)
    said = [f"Before {span.label} it is `{value}`."] if value else []
    changed = False
    for step in span.steps:
        place = f"Line {_line(step)}"
        if (now := _value(step, name)) != value:
            said.append(f"{place}, `{lines[_line(step) - 1].strip()}`, gives it a new value.")
            value, changed = now, True
        elif step.detail:
            said.append(f"{place} asks `{step.detail}`, and the answer is {step.way}.")
    return " ".join(said[:7] + ([] if changed else ["Nothing that runs here changes it."]))


def _line(step: Step) -> int:
    return step.key.line - LINES_BEFORE_SCRIPT


def _value(step: Step, variable: str) -> str:
    return step.variables[variable].text if variable in step.variables else ""
