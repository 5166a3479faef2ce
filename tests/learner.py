"""Defining functions as a learner would, for the tests."""

from itertools import count
from textwrap import dedent

from cardlab.running.source import compiled, remember

_cells = count(1)


def cell(code, namespace=None, *, readable=True):
    """Run code as a notebook cell, and return its variables."""
    namespace = {"__name__": "notebook"} if namespace is None else namespace
    code, filename = dedent(code).lstrip("\n"), f"<test cell {next(_cells)}>"
    if readable:
        remember(code, filename)
    exec(compiled(code, filename), namespace)
    return namespace
