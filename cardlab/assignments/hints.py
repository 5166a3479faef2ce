"""Hints, one at a time, and the model answers."""

from collections import Counter
from html import escape

from cardlab.assignments.catalogue import assignment_of, exercise_for
from cardlab.cards import Picture
from cardlab.checking.exercise import Exercise
from cardlab.running.source import Function

MODEL_ADVICE = "One right answer of many. Read it, put it away, and write your own."

_asked: Counter[Exercise] = Counter()


def hint(function: Function) -> Picture:
    """Return the hints for function so far. Each call reveals one more."""
    exercise = exercise_for(function)
    _asked[exercise] += 1
    hints = exercise.hints
    lines = [
        (f"Hint {number} of {len(hints)}.", text)
        for number, text in enumerate(hints[: _asked[exercise]], 1)
    ]
    if len(lines) < len(hints):
        after = "Try that first. Run this again for the next hint."
    elif assignment_of(exercise).edition.solutions:
        after = f"That was the last hint. solution({exercise.name}) shows a model answer."
    else:
        after = "That was the last hint."
    html = "".join(f"<p><b>{label}</b> {escape(text)}</p>" for label, text in lines)
    text = "".join(f"{label} {text}\n" for label, text in lines)
    return Picture(f"{html}<p><em>{after}</em></p>", text + after)


def solution(function: Function) -> Picture:
    """Return the model answer for function, unless its edition withholds that."""
    exercise = exercise_for(function)
    if not assignment_of(exercise).edition.solutions:
        text = (
            "Your instructor has withheld the solutions of this assignment. "
            f"hint({exercise.name}) and check({exercise.name}) can still help."
        )
        return Picture(f"<p>{escape(text)}</p>", text)
    code = exercise.model.code
    return Picture(f"<p><em>{MODEL_ADVICE}</em></p><pre>{escape(code)}</pre>", code)
