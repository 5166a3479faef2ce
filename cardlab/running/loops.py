"""What the source says about the loops around a line, and whether their rounds are set."""

import ast
import linecache
from collections.abc import Iterator
from types import CodeType
from typing import NamedTuple

from cardlab.running.source import shared_tree

_GROWERS = {"append", "extend", "insert"}
_ENDLESS = {"count", "cycle"}  # of itertools


class EnclosingLoop(NamedTuple):
    line: int
    open_ended: bool


def is_open_ended(loop: ast.While | ast.For) -> bool:
    """Return whether loop is a while, or goes through something endless or a list it adds to."""
    match loop:
        case ast.While():
            return True
        case ast.For(iter=ast.Call(ast.Name(name) | ast.Attribute(attr=name))) if name in _ENDLESS:
            return True
    names = {part.id for part in ast.walk(loop.iter) if isinstance(part, ast.Name)}
    return names.isdisjoint({"range", "len"}) and not names.isdisjoint(_added_to(loop))


def _added_to(loop: ast.AST) -> Iterator[str]:
    for part in ast.walk(loop):
        match part:
            case ast.Attribute(ast.Name(name), method) if method in _GROWERS:
                yield name
            case ast.AugAssign(ast.Name(name), ast.Add()):
                yield name


def loops_around(code: CodeType, line: int) -> list[EnclosingLoop]:
    """Return the loops of code that repeat line, from the outermost in. None, with no source."""
    loops = [node for node in _around(code, line) if isinstance(node, ast.While | ast.For)]
    return [EnclosingLoop(loop.lineno, is_open_ended(loop)) for loop in loops]


def catches_everything(code: CodeType, line: int) -> bool:
    """Return whether line is inside a try with a bare `except:`."""
    tries = [node for node in _around(code, line) if isinstance(node, ast.Try)]
    return any(handler.type is None for node in tries for handler in node.handlers)


def _around(code: CodeType, line: int) -> list[ast.stmt]:
    try:
        tree = shared_tree("".join(linecache.getlines(code.co_filename)))
    except (SyntaxError, ValueError):
        return []
    return [
        node
        for node in ast.walk(tree)
        if isinstance(node, ast.stmt)
        and code.co_firstlineno <= node.lineno <= line <= (node.end_lineno or line)
    ]
