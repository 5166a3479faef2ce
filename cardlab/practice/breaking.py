"""Judging an input that is meant to make a draft go wrong."""

from inspect import signature

from cardlab.cards import face
from cardlab.checking.report import value_row
from cardlab.errors import CardlabError
from cardlab.practice.activities import Break, Example, Notation
from cardlab.practice.comparing import differences, given_rows, run_alone
from cardlab.practice.snippets import function_in
from cardlab.practice.typed_cards import read_deck
from cardlab.practice.typed_values import cleaned, literal
from cardlab.practice.verdict import Verdict

_LARGEST_NUMBER = 100_000


def judge_input(activity: Break, answer: str) -> Verdict:
    """Return whether the draft goes wrong on an input, with what it and the model give."""
    model = function_in(activity.model, activity.setup)
    case = Example(*_arguments(activity, answer))
    if refusal := _refusal(activity, case):
        raise CardlabError(refusal)
    due = run_alone(model, case)
    if due.outcome.problem:
        raise CardlabError(
            "Even a right function cannot work with that, so it shows nothing about the draft. "
            "Try an input of the kind that the function is for."
        )
    got = run_alone(function_in(activity.draft, activity.setup), case)
    rows = given_rows(model, case)
    for fault in differences(model, due, got, "Draft"):
        return Verdict(True, f"The draft goes wrong on this. {fault.says}", [*rows, *fault.rows])
    why = activity.why_not(*case.args) if activity.why_not else ""
    if got.outcome.value is not None:
        rows.append(value_row("Draft returned", got.outcome.value))
    return Verdict(False, f"The draft gets this one right. {why}".strip(), rows)


def parameters(activity: Break) -> list[str]:
    return list(signature(function_in(activity.draft, activity.setup)).parameters)


def _arguments(activity: Break, answer: str) -> list[object]:
    """Return the arguments that were typed, or raise CardlabError."""
    typed = cleaned(answer)
    if not typed:
        raise CardlabError("Type an input to try first.")
    if activity.notation is Notation.TWENTY_ONE_CARDS:
        return [read_deck(typed)]
    if activity.notation is Notation.OLD_MAID_CARDS:
        return [[str(face(card)) for card in read_deck(typed)]]
    names, args = parameters(activity), _values(typed)
    if len(args) != len(names):
        raise CardlabError(f"Give one value for each of these, and no more: {', '.join(names)}.")
    for name, arg, usual in zip(names, args, _values(activity.breaks), strict=True):
        if type(arg) is not type(usual):
            kind, typed_kind = type(usual).__name__, type(arg).__name__
            raise CardlabError(
                f"`{name}` must be of type {kind}, and this is of type {typed_kind}."
            )
        if isinstance(arg, int | float) and abs(arg) > _LARGEST_NUMBER:
            raise CardlabError(f"A far smaller number will do for `{name}`.")
    return args


def _values(typed: str) -> list[object]:
    values = literal(f"[{typed}\n]")
    return values if isinstance(values, list) else [values]


def _refusal(activity: Break, case: Example) -> str:
    try:
        return activity.refuse(*case.args) if activity.refuse else ""
    except (TypeError, ValueError, LookupError, AttributeError):
        return "That is not the kind of input that the function is for."
