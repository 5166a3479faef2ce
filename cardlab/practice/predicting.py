"""Judging a prediction against what the code really shows."""

import re
from dataclasses import dataclass
from functools import cache

from cardlab.practice.activities import Predict
from cardlab.practice.snippets import as_function
from cardlab.practice.typed_values import cleaned, matching, number_in, same_text, why_unreadable
from cardlab.practice.verdict import Verdict, no_answer
from cardlab.running.program import Program

_AN_ERROR = re.compile(r"(an? )?(\w*error)\b.*", re.IGNORECASE)


@dataclass(frozen=True)
class CellOutput:
    """What some code shows."""

    shown: str
    answer: str  # the same, but with only the name of an error
    error: str = ""


@cache
def result_of(activity: Predict) -> CellOutput:
    """Return the result of running the activity's code."""
    with Program(as_function(activity.code, activity.setup)) as program:
        outcome = program.call(answers=activity.typed)
    if problem := outcome.problem:
        name = problem.error_type.__name__ if problem.error_type else ""
        shown = outcome.printed + (problem.error or problem.explanation)
        return CellOutput(shown[-1_000:], outcome.printed + name, name)
    shown = (outcome.printed + ("" if outcome.value is None else repr(outcome.value))).rstrip()
    return CellOutput(shown, shown)


def right_answer(activity: Predict) -> str:
    """Return the right choice, or the right thing to type."""
    answer = activity.in_words or result_of(activity).answer
    return next((choice for choice in activity.choices if same_text(choice, answer)), answer)


def judge_prediction(activity: Predict, answer: str) -> Verdict:
    """Return the verdict on a choice, or on what was typed."""
    if activity.choices:
        if answer not in activity.choices:
            return no_answer("Choose one of the answers first.")
        return Verdict(answer == right_answer(activity), activity.wrong.get(answer, ""))
    typed, result = cleaned(answer), result_of(activity)
    if not typed:
        return no_answer("Type your prediction first. A guess is fine.")
    if activity.within:
        return _judge_estimate(activity, typed, result)
    if error := _AN_ERROR.fullmatch(typed):
        typed = result.answer if result.error and error[2].lower() == "error" else error[2]
    known = matching(typed, result.answer, activity.wrong)
    if known is not None:
        return Verdict(known == result.answer, activity.wrong.get(known, ""))
    if error:
        return Verdict(False, "It is a different error." if result.error else "There is no error.")
    if why := why_unreadable(typed, result.answer):
        return no_answer(why)
    return Verdict(False, _first_difference(typed, result.answer))


def _judge_estimate(activity: Predict, typed: str, result: CellOutput) -> Verdict:
    guess, real = number_in(typed), number_in(result.answer)
    if guess is None or real is None:
        return no_answer("That is not a number. Type only your estimate, in digits.")
    if round(abs(guess - real), 9) <= activity.within:
        return Verdict(True)
    side = f"That is too {'high' if guess > real else 'low'}."
    near = [
        why
        for known, why in activity.wrong.items()
        if (number := number_in(known)) is not None
        and abs(guess - number) <= activity.within
        and (number > real) == (guess > real)
    ]
    return Verdict(False, " ".join([side, *near[:1]]))


def _first_difference(typed: str, result: str) -> str:
    yours, real = typed.split("\n"), result.split("\n")
    if len(yours) != len(real):
        return f"It shows {len(real)} line{'' if len(real) == 1 else 's'}, not {len(yours)}."
    if len(real) == 1:
        return ""
    pairs = enumerate(zip(yours, real, strict=True), 1)
    return next(
        (f"Line {n} is the first that is different." for n, p in pairs if not same_text(*p)), ""
    )
