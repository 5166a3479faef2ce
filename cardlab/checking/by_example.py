"""An exercise made from a model and some examples, for a function on any topic.

On each example the function must return what the model returns, leave its arguments as the model
leaves them, ask as often, and print the same.
"""

from collections.abc import Iterator, Sequence
from copy import deepcopy
from dataclasses import replace
from functools import partial
from math import isclose
from typing import Any

from cardlab.cards import hand_text, is_hand
from cardlab.checking.cases import Case
from cardlab.checking.edition import Header
from cardlab.checking.exercise import Exercise, Model
from cardlab.checking.faults import Fault, did_not_finish, same
from cardlab.checking.report import Row, cards_row, value_row
from cardlab.checking.runner import Runner
from cardlab.errors import CardlabError
from cardlab.running.budget import STEPS
from cardlab.running.problems import ProblemKind
from cardlab.running.program import Outcome, Program
from cardlab.running.source import Function, plain_function
from cardlab.running.values import written

# The steps that a call may take. The fewer they are, the sooner an endless loop is reported.
_SPARE_STEPS, _TIMES_THE_MODEL = 5_000, 50
_LONGEST_WITH_SHORT_NAMES = 400
_LONGEST_AS_PYTHON = 70  # characters: about one line of a report


def exercise_from(model: Function, examples: Sequence[Case], any_wording: bool = False) -> Exercise:
    """Return the exercise of doing what model does. The examples come smallest first.

    With `any_wording`, what the function prints is left to the learner. Raises CardlabError if the
    model itself does not finish on an example.
    """
    cases = [_with_results(model, example, size) for size, example in enumerate(examples)]
    header = Header.of(plain_function(model))
    returns_value = any(case.returns is not None for case in cases)
    steps = _SPARE_STEPS + _TIMES_THE_MODEL * max(case.detail.steps for case in cases)
    return Exercise(
        model=Model(header.name, header, model, returns_value=returns_value),
        cases=lambda thorough: {"the examples": cases},
        faults_in_case=partial(_differences, any_wording=any_wording),
        steps=steps,
        rounds=steps,
        copy=deepcopy,
        labels=(*header.parameters, "Typed"),
        row=_row,
        contract="nothing else changed or printed",
    )


def _with_results(model: Function, example: Case, size: int) -> Case:
    args = deepcopy(example.args)
    with Program(model) as program:
        program.budget.most_rounds = STEPS
        outcome = program.call(*args, answers=example.answers, seed=0)
    call = f"{model.__name__}({', '.join(written(arg, 80) for arg in example.args)})"
    if outcome.problem:
        raise CardlabError(f"The model does not finish on the example {call}.\n{outcome.problem}")
    if isinstance(outcome.value, Iterator):
        raise CardlabError(f"{call} returns an iterator, which cannot be compared. Return a list.")
    return replace(example, size=size, returns=outcome.value, leaves=args, seed=0, detail=outcome)


def _differences(runner: Runner, case: Case, any_wording: bool) -> Iterator[Fault]:
    """Yield each way in which a run is not the model's."""
    outcome, args = runner.run(case)
    due: Outcome = case.detail
    value, screen, due_screen = outcome.value, _screen(outcome), _screen(due)
    expected = _row("Should return", due.value)
    printed = Row("It printed", screen.rstrip()[:300] or "(nothing)")
    asked, asks = len(outcome.prompts), len(due.prompts)
    got = written([value, args], 5_000), asked, "" if any_wording else screen

    def fault(rule: str, says: str, *rows: Row, about_sharing: bool = False) -> Fault:
        return Fault(says, rows, rule=rule, got=got, about_sharing=about_sharing)

    if outcome.problem:
        if asks and outcome.problem.kind is ProblemKind.INPUT:
            yield fault(
                "it asks too often", f"It should ask {_times(asks)}. It asks again.", printed
            )
        else:
            yield did_not_finish(outcome.problem, *([] if due.value is None else [expected]))
        return
    if not _equal(value, due.value):
        says = "It returns the wrong value."
        if value is None:
            says = "It returns None."
        elif due.value is None:
            says = "It should return nothing."
        elif type(value) is not type(due.value):
            says = f"It should return a value of type {type(due.value).__name__}. "
            says += f"It returns a value of type {type(value).__name__}."
        shown = [printed] if screen and not due_screen else []
        yield fault(
            "it returns the wrong value", says, expected, _row("It returned", value), *shown
        )
    for name, now, then in zip(runner.exercise.parameters, args, case.leaves or (), strict=False):
        if not _equal(now, then):
            says = f"After the call, the caller's `{name}` is not as it should be."
            rows = _row("Should then be", then), _row("Is then", now)
            yield fault("an argument is left wrong", says, *rows, about_sharing=True)
    if asked != asks:
        says = f"It asks {_times(asked)}, and should ask {_times(asks)}."
        yield fault("it asks too seldom", says, printed)
    elif screen != due_screen and not any_wording:
        should = Row("Should print", due_screen.rstrip()[:300] or "(nothing)")
        yield fault("it prints the wrong text", _misprinted(screen, due_screen), should, printed)


def _equal(one: Any, other: Any) -> bool:
    """Return whether two values are of one type and equal. Floats may differ by rounding."""
    if type(one).__qualname__ != type(other).__qualname__:
        return False
    if isinstance(one, list | tuple):
        return len(one) == len(other) and all(map(_equal, one, other))
    if isinstance(one, dict):
        return one.keys() == other.keys() and all(_equal(one[key], other[key]) for key in one)
    if isinstance(one, float):
        return isclose(one, other, abs_tol=1e-12) or repr(one) == repr(other)
    if hasattr(one, "__dict__") and not same(one, other):
        return bool(vars(one)) and _equal(vars(one), vars(other))  # its class has no ==
    return same(one, other) or repr(one) == repr(other)


def _screen(outcome: Outcome) -> str:
    """Return what was printed, without the spaces at the ends of lines, which cannot be seen."""
    return "\n".join(line.rstrip() for line in outcome.printed.split("\n"))


def _misprinted(screen: str, due: str) -> str:
    if not due:
        return "It prints, and should not."
    if screen.rstrip() == due.rstrip():
        ended, ends = (_times(each.count("\n")) for each in (screen, due))
        return f"It ends a line {ended}, and should do so {ends}."
    if screen.split() == due.split():
        return "It prints the right words, but the spaces or the line breaks are not the same."
    return "What it prints is not right."


def _row(label: str, value: Any) -> Row:
    """Return a value as Python writes it, unless that is long and its cards have short names."""
    row = value_row(label, value)
    if len(row.text) <= _LONGEST_AS_PYTHON:
        return row
    if is_hand(value):
        return cards_row(label, value)
    return Row(label, _with_short_names(value, depth=3)[:_LONGEST_WITH_SHORT_NAMES])


def _with_short_names(value: Any, depth: int) -> str:
    if is_hand(value):
        return f"[{hand_text(value)}]"
    if type(value) is list and depth and len(value) <= _LONGEST_AS_PYTHON:
        return f"[{', '.join(_with_short_names(item, depth - 1) for item in value)}]"
    return value_row("", value).text


def _times(count: int) -> str:
    return {1: "once", 2: "twice"}.get(count, f"{count} times")
