"""Judging an input that is meant to make a draft go wrong."""

from inspect import signature
from typing import Any

from cardlab.cards import face
from cardlab.checking.by_example import exercise_from
from cardlab.checking.cases import Case
from cardlab.checking.explaining import case_rows
from cardlab.checking.report import value_row
from cardlab.checking.runner import Runner
from cardlab.errors import CardlabError
from cardlab.practice.activities import Break, Example, Notation
from cardlab.practice.snippets import function_in
from cardlab.practice.typed_cards import read_deck
from cardlab.practice.typed_values import NOT_A_VALUE, cleaned, is_literal, literal
from cardlab.practice.verdict import Verdict, no_answer

_LARGEST_NUMBER = 100_000


def judge_input(activity: Break, answer: str) -> Verdict:
    """Return whether the draft goes wrong on an input, with what it and the model give."""
    model = function_in(activity.model, activity.setup)
    arguments = _arguments(activity, cleaned(answer))
    if isinstance(arguments, Verdict):
        return arguments
    case = Example(*arguments)
    if refusal := _refusal(activity, case):
        return no_answer(refusal)
    try:
        exercise = exercise_from(model, [Case(case.args)])
    except CardlabError:
        return no_answer(
            "Even a right function cannot work with that, so it shows nothing about the draft. "
            "Try an input of the kind that the function is for."
        )
    ((tried,),) = exercise.cases(False).values()
    with Runner(exercise, function_in(activity.draft, activity.setup)) as runner:
        fault = runner.failure(tried)
    rows = list(case_rows(exercise, tried))
    if fault:
        return Verdict(
            True,
            f"The draft fails on this input. {fault.problem or fault.says}",
            [*rows, *fault.rows],
        )
    why = activity.why_not(*case.args) if activity.why_not else ""
    if tried.returns is not None:
        rows.append(value_row("Draft returned", tried.returns))
    return Verdict(False, f"The draft is right on this input. {why}".strip(), rows)


def parameters(activity: Break) -> list[str]:
    return list(signature(function_in(activity.draft, activity.setup)).parameters)


def _arguments(activity: Break, typed: str) -> list[Any] | Verdict:
    """Return the arguments that were typed, or a verdict that says why they cannot be read."""
    if not typed:
        return no_answer("Type an input to try first.")
    if activity.notation is not Notation.PYTHON:
        try:
            deck = read_deck(typed)
        except CardlabError as error:
            return no_answer(str(error))
        as_strings = activity.notation is Notation.OLD_MAID_CARDS
        return [[str(face(card)) for card in deck] if as_strings else deck]
    if not is_literal(f"[{typed}\n]"):
        return no_answer(NOT_A_VALUE)
    names, arguments = parameters(activity), list(literal(f"[{typed}\n]"))
    if len(arguments) != len(names):
        return no_answer(f"Give exactly one value for each of these: {', '.join(names)}.")
    for name, given, usual in zip(names, arguments, literal(f"[{activity.breaks}]"), strict=True):
        if type(given) is not type(usual):
            kind, other = type(usual).__name__, type(given).__name__
            return no_answer(f"`{name}` must be of type {kind}, and this is of type {other}.")
        if isinstance(given, int | float) and abs(given) > _LARGEST_NUMBER:
            return no_answer(f"Use a much smaller number for `{name}`.")
    return arguments


def _refusal(activity: Break, case: Example) -> str:
    try:
        return activity.refuse(*case.args) if activity.refuse else ""
    except (TypeError, ValueError, LookupError, AttributeError):
        return "That is not the kind of input that the function is for."
