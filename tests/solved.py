"""A notebook that holds a solved game, with one thing changed, for the checker's tests."""

import sys

from learner import cell

from cardlab.assignments.catalogue import exercise_for
from cardlab.checking.exercise import plain_code


def edited(model, *edits):
    """Return the source of a model answer, with each old text replaced by the new."""
    code = plain_code(model)
    for old, new in edits:
        assert old in code, f"{model.__name__} has no {old!r}"
        code = code.replace(old, new)
    return code


def notebook(game, *cells, readable=True):
    """Return a notebook that holds a whole solved game, and then these cells."""
    solved = ["import random", *(plain_code(getattr(game, name)) for name in game.__all__)]
    variables = None
    for code in [*solved, *cells]:
        variables = cell(code, variables, readable=readable)
    return variables


def changed(model, *edits, before="", readable=True):
    game = sys.modules[model.__module__]
    return notebook(game, before, edited(model, *edits), readable=readable)[model.__name__]


def with_body(model, body, before="", readable=True):
    exercise = exercise_for(model)
    code = f"def {exercise.name}({', '.join(exercise.parameters)}):\n    {body}"
    return notebook(sys.modules[model.__module__], before, code, readable=readable)[exercise.name]
