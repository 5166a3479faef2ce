"""Judging a table of variables against a recorded run."""

import ast
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

from cardlab.practice.activities import Trace, tidy
from cardlab.practice.snippets import LINES_BEFORE_SCRIPT, as_function
from cardlab.practice.typed_values import cleaned, matching, why_unreadable
from cardlab.practice.verdict import Verdict, no_answer
from cardlab.running.recording import Step, record
from cardlab.running.source import parse


@dataclass(frozen=True)
class RowSpan:
    """The part of a run that one row of the table stands for."""

    label: str  # such as "pass 2" or "line 3"
    before: Step
    steps: Sequence[Step]

    def value(self, variable: str) -> str:
        """Return the variable as it is at the end, or "" if it has no value yet."""
        return _value(self.steps[-1], variable)


@cache
def rows_of(activity: Trace) -> list[RowSpan]:
    """Return each pass of the code's first loop, or else each of its statements."""
    run = record(as_function(activity.code, activity.setup), [], answers=activity.typed, seed=0)
    body = parse(tidy(activity.code)).body
    loop = next((node for node in body if isinstance(node, ast.For | ast.While)), None)
    found: list[tuple[str, Step, list[Step]]] = []
    for before, step in zip(run.steps, run.steps[1:], strict=False):
        line = _line(step)
        if loop is None:
            if any(line == node.lineno for node in body):
                found.append((f"line {line}", before, []))
            if found:
                found[-1][2].append(step)
        elif line == loop.lineno:
            found.append((f"pass {len(found) + 1}", before, [step]))
        elif loop.lineno < line <= (loop.body[-1].end_lineno or 0):
            found[-1][2].append(step)
    # The test that ends a loop starts no pass.
    return [RowSpan(*each) for each in found if loop is None or len(each[2]) > 1]


def right_table(activity: Trace) -> list[list[str]]:
    """Return the cells that are to be filled in, row by row."""
    return [[row.value(name) for name in activity.variables] for row in rows_of(activity)]


def judge_table(activity: Trace, table: Sequence[Sequence[str]]) -> Verdict:
    """Return the verdict on a table, which names its first wrong cell."""
    if not any(cell.strip() for cells in table for cell in cells):
        return no_answer("Fill in the table from the top. You can check it before it is full.")
    for row, (span, cells) in enumerate(zip(rows_of(activity), table, strict=True)):
        for column, (name, cell) in enumerate(zip(activity.variables, cells, strict=True)):
            value, place = span.value(name), f"`{name}` after {span.label}"
            if not value:
                continue
            known_wrong = {
                s.value: s.why for s in activity.wrong if (s.row, s.variable) == (row + 1, name)
            }
            if not (typed := cleaned(cell)):
                start = "Right so far. " if row or column else ""
                return no_answer(f"{start}Now fill in {place}.")
            known = matching(typed, value, known_wrong)
            if known == value:
                continue
            if known is None:
                if value.startswith("[") and not typed.startswith("["):
                    return no_answer(f"Look at {place}. It is a list, so put it inside [ ].")
                if why := why_unreadable(typed, value):
                    return no_answer(f"Look at {place}. {why}")
            why = known_wrong[known] if known else _what_happened(activity, span, name)
            return Verdict(False, f"The first wrong cell is {place}. {why}", cell=(row, column))
    return Verdict(True)


def _what_happened(activity: Trace, span: RowSpan, name: str) -> str:
    """Return what the run did to a variable in one span, short of the value it ends with."""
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
