"""Calling a function and its model on the same case, and saying how they differ."""

from collections.abc import Iterator, Sequence
from copy import deepcopy
from dataclasses import dataclass
from inspect import signature
from typing import Any

from cardlab.cards import hand_text, is_hand
from cardlab.checking.faults import Fault, Sign
from cardlab.checking.report import Row, cards_row, value_row
from cardlab.practice.activities import Example
from cardlab.running.program import Outcome, Program
from cardlab.running.source import Function
from cardlab.running.values import written

_LONGEST = 5_000
_LONGEST_WITH_SHORT_NAMES = 400
_LONGEST_AS_PYTHON = 70  # characters: about one line of a report


@dataclass(frozen=True)
class Observed:
    """One call, and how it left its arguments."""

    outcome: Outcome
    args: Sequence[object]

    @property
    def returned(self) -> str:
        return written(self.outcome.value, _LONGEST)

    @property
    def left(self) -> list[str]:
        return [written(arg, _LONGEST) for arg in self.args]

    @property
    def screen(self) -> str:
        """What was printed, without the spaces at the ends of lines, which cannot be seen."""
        return "\n".join(line.rstrip() for line in self.outcome.printed.split("\n"))


def run_alone(function: Function, case: Example) -> Observed:
    """Return one call, on a copy of the case."""
    args = deepcopy(case.args)
    with Program(function) as program:
        return Observed(program.call(*args, answers=case.typed, seed=0), args)


def given_rows(model: Function, case: Example) -> list[Row]:
    """Return the case, labelled with the names of the model's parameters."""
    rows = list(map(_row, signature(model).parameters, case.args))
    return [*rows, Row("Typed", ", ".join(map(repr, case.typed)))] if case.typed else rows


def differences(
    model: Function, due: Observed, got: Observed, whose: str, any_wording: bool = False
) -> Iterator[Fault]:
    """Yield each way in which a run is not the one that is due."""
    expected, value = _row("Should return", due.outcome.value), got.outcome.value
    if problem := got.outcome.problem:
        rows = [] if due.outcome.value is None else [expected]
        yield Fault(str(problem), rows, line=problem.line, problem=problem)
        return
    printed = Row(f"{whose} printed", got.screen.rstrip()[:300] or "nothing")
    if got.returned != due.returned:
        rows = [expected, _row(f"{whose} returned", value)]
        if value is None:
            if not due.screen and got.screen.strip() == str(due.outcome.value):
                yield Fault("It returns None.", [*rows, printed], [Sign.PRINT_FOR_RETURN])
            else:
                yield Fault("It returns None.", rows, [Sign.NO_RETURN])
        elif due.outcome.value is None:
            yield Fault("It should return nothing.", rows)
        elif type(value) is not type(due.outcome.value):
            kinds = f"{type(value).__name__}, not {type(due.outcome.value).__name__}"
            yield Fault(f"It returns a value of type {kinds}.", rows)
        else:
            yield Fault("It returns the wrong value.", rows)
    for at, name in enumerate(list(signature(model).parameters)[: len(due.args)]):
        if got.left[at] != due.left[at]:
            rows = [_row("Should then be", due.args[at]), _row("Is then", got.args[at])]
            yield Fault(f"After the call, {name} is not as it should be.", rows)
    asked, asks = len(got.outcome.prompts), len(due.outcome.prompts)
    if asked != asks:
        yield Fault(f"It asks {_times(asked)}, and should ask {_times(asks)}.", [printed])
    elif got.screen != due.screen and not any_wording:
        says = "What it prints is not right." if due.screen else "It prints, and should not."
        if due.screen and got.screen.rstrip() == due.screen.rstrip():
            ended, ends = (_times(each.screen.count("\n")) for each in (got, due))
            says = f"It ends a line {ended}, and should do so {ends}."
        yield Fault(says, [Row("Should print", due.screen.rstrip()[:300] or "nothing"), printed])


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
