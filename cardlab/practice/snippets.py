"""Running the code that activities are written in, always under the guard."""

import ast
from hashlib import sha256
from textwrap import indent
from typing import Any

from cardlab.practice.activities import INDENT, tidy
from cardlab.running.source import Function, compiled, parse, remember

LINES_BEFORE_SCRIPT = 2


def function_in(code: str, setup: str = "") -> Function:
    """Return the last function that code defines. Its lines are numbered as in code."""
    code = tidy(code)
    namespace: dict[str, Any] = {"__name__": "activity"}
    _execute(tidy(setup), namespace)
    _execute(code, namespace)
    names = [node.name for node in parse(code).body if isinstance(node, ast.FunctionDef)]
    function: Function = namespace[names[-1]]
    return function


def as_function(script: str, setup: str = "") -> Function:
    """Return a function that runs script as a cell would, and returns its last line's value."""
    script = tidy(script)
    lines, last = script.split("\n"), parse(script).body[-1]
    if isinstance(last, ast.Expr):
        lines[last.lineno - 1] = f"return {lines[last.lineno - 1]}"
    names = ", ".join(compiled(script, "<script>").co_names) or "_"
    body = indent("\n".join([f"global {names}", *lines]), INDENT)
    return function_in(f"def cell():\n{body}", setup)


def _execute(code: str, namespace: dict[str, Any]) -> None:
    filename = f"<activity {sha256(code.encode()).hexdigest()[:12]}>"
    remember(code, filename)
    exec(compiled(code, filename), namespace)
