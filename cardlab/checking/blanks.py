"""Whether a function has been started at all."""

from collections.abc import Iterable
from functools import cache
from types import CodeType

from cardlab.checking.exercise import Exercise
from cardlab.running.source import Function, codes_in, compiled, fingerprint, plain_function


def not_attempted(exercise: Exercise, function: Function) -> bool:
    """Return whether function is still the stub, or as good as empty."""
    code, blanks = plain_function(function).__code__, _blanks(exercise)
    # A fingerprint is slow to make, and a function that has been begun mostly uses other names.
    return code.co_names in (blank.co_names for blank in blanks) and _shape(code) in map(
        _shape, blanks
    )


def _shape(code: CodeType) -> list[tuple[str, object]]:
    marks: Iterable[tuple[str, object]] = fingerprint(code)
    # The wording of the given opening is free.
    return [(op, "" if op == "LOAD_CONST" and isinstance(x, str) else x) for op, x in marks]


@cache
def _blanks(exercise: Exercise) -> list[CodeType]:
    parameters = ", ".join(exercise.parameters)
    bodies = ["pass", *(f"raise NotImplementedError{end}" for end in ("", "()", "('todo')"))]
    blanks = [exercise.stub, *(f"def blank({parameters}): {body}" for body in bodies)]
    codes = [code for blank in blanks for code in codes_in(compiled(blank, "<blank>"))]
    return [code for code in codes if code.co_name in (exercise.name, "blank")]
