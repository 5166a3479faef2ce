"""Which calls print or ask for input, be it themselves or through the functions that they call."""

import ast
import inspect
from collections.abc import Mapping
from contextlib import suppress
from functools import lru_cache
from types import CodeType, FunctionType

from cardlab.running.source import Definition, codes_in, compiled

_STREAMS = frozenset({"stdin", "stdout", "stderr"})
_BUILT_IN = frozenset({"print", "input"})
_RUN_NOTHING = ast.Name | ast.Constant | Definition | ast.ClassDef | ast.Lambda

Uses = Mapping[str, frozenset[str]]  # for each function, the names that its code uses


def io_names(*uses: Uses) -> frozenset[str]:
    """Return print, input, the streams, and each of those functions that leads to one of them.

    >>> sorted(io_names(uses_in('def a(): b()\\ndef b(): print()\\ndef c(): pass')))
    ['a', 'b', 'input', 'print', 'stderr', 'stdin', 'stdout']
    """
    merged = {name: used for part in uses for name, used in part.items()}
    found = set(_BUILT_IN | _STREAMS)
    while more := {name for name, used in merged.items() if name not in found and used & found}:
        found |= more
    return frozenset(found)


@lru_cache(maxsize=64)
def uses_in(text: str) -> Uses:
    """Return the names that each function and method in a file or cell uses."""
    with suppress(SyntaxError, ValueError):
        return _uses(compiled(text, "<text>"))
    return {}


def uses_from(function: FunctionType) -> Uses:
    """Return the names that a live function uses, and those of each function that it can reach."""
    uses = dict(_uses(function.__code__))
    waiting, seen = [function], {function}
    for user in waiting:
        for name in _names(user.__code__):
            value = user.__globals__.get(name)
            value = inspect.unwrap(value) if callable(value) else value
            if isinstance(value, FunctionType) and value not in seen:
                uses.setdefault(name, _names(value.__code__))
                seen.add(value)
                # A library's depths hold warnings and logs, which are not the program's output.
                if value.__globals__ is user.__globals__ or user is function:
                    waiting.append(value)
    return uses


def io_calls(node: ast.AST, names: frozenset[str]) -> list[ast.Call]:
    """Return the outermost calls that print or ask for input when node runs."""
    calls, waiting = [], [node]
    for part in waiting:
        if isinstance(part, ast.Call) and _called(part.func) in names:
            calls.append(part)
        elif not isinstance(part, _RUN_NOTHING):
            waiting += ast.iter_child_nodes(part)
    return calls


def _called(function: ast.expr) -> str:
    """Return the name of what is called: that of the stream, for sys.stdout.write and the like."""
    if isinstance(function, ast.Attribute):
        owner = getattr(function.value, "attr", "")
        return owner if owner in _STREAMS else function.attr
    return getattr(function, "id", "")


def _uses(outer: CodeType) -> Uses:
    functions = (code for code in codes_in(outer) if code.co_flags & inspect.CO_OPTIMIZED)
    return {code.co_name: _names(code) for code in functions}


def _names(code: CodeType) -> frozenset[str]:
    return frozenset(name for part in codes_in(code) for name in part.co_names + part.co_freevars)
