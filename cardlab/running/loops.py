"""What the source says about a loop: where it is, and whether its number of rounds is set."""

import ast
import linecache
from collections.abc import Iterator
from types import CodeType
from typing import NamedTuple

from cardlab.running.source import parse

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
    try:
        tree = parse("".join(linecache.getlines(code.co_filename)))
    except (SyntaxError, ValueError):
        return []
    return [
        EnclosingLoop(node.lineno, is_open_ended(node))
        for node in ast.walk(tree)
        if isinstance(node, ast.While | ast.For)
        and code.co_firstlineno <= node.lineno <= line <= (node.end_lineno or line)
    ]
