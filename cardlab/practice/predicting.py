"""Judging a prediction against what the code really shows."""

from functools import cache

from cardlab.practice.activities import Predict
from cardlab.practice.snippets import as_function
from cardlab.practice.typed_values import matching, number_in, why_unreadable
from cardlab.practice.verdict import Verdict, no_answer
from cardlab.running.program import Program


@cache
def result_of(activity: Predict) -> str:
    """Return what the activity's code shows: what it prints, and then its value or its error."""
    with Program(as_function(activity.code, activity.setup)) as program:
        outcome = program.call(answers=activity.typed)
    if problem := outcome.problem:
        return (outcome.printed + (problem.error or problem.explanation))[-1_000:]
    return (outcome.printed + ("" if outcome.value is None else repr(outcome.value))).rstrip()


def right_answer(activity: Predict) -> str:
    """Return the right choice, or the right thing to type."""
    return activity.in_words or result_of(activity)


def judge_prediction(activity: Predict, answer: str) -> Verdict:
    """Return the verdict on a choice, or on what was typed."""
    right = right_answer(activity)
    if activity.choices:
        if answer not in activity.choices:
            return no_answer("Choose one of the answers first.")
        return Verdict(answer == right, activity.wrong.get(answer, ""))
    if not answer.strip():
        return no_answer("Type your prediction first. A guess is fine.")
    if activity.within:
        return _judge_estimate(activity, answer, float(right))
    if known := matching(answer, [right, *activity.wrong]):
        return Verdict(known == right, activity.wrong.get(known, ""))
    if "error" in answer.lower():
        return Verdict(False, "There is no error.")
    if why := why_unreadable(answer, right):
        return no_answer(why)
    yours, real = len(answer.strip().splitlines()), len(right.splitlines())
    lines = f"It shows {real} line{'' if real == 1 else 's'}, not {yours}."
    return Verdict(False, "" if yours == real else lines)


def _judge_estimate(activity: Predict, typed: str, real: float) -> Verdict:
    guess = number_in(typed)
    if guess is None:
        return no_answer("That is not a number. Type only your estimate, in digits.")
    if round(abs(guess - real), 9) <= activity.within:
        return Verdict(True)
    near = [
        why
        for known, why in activity.wrong.items()
        if abs(guess - float(known)) <= activity.within and (float(known) > real) == (guess > real)
    ]
    return Verdict(False, " ".join([f"That is too {'high' if guess > real else 'low'}.", *near]))
