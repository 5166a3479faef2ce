"""Rewriting code so that it reports to a Budget, and does nothing else new."""

import ast
from itertools import count
from typing import Any, TypeVar

from cardlab.running.loops import is_open_ended

# The globals under which rewritten code finds its Budget, and the method that it calls most.
BUDGET = "_cardlab_budget_"
TICK = "_cardlab_tick_"

_loop_numbers = count()

Node = TypeVar("Node", bound=ast.AST)


def count_steps(tree: ast.Module) -> ast.Module:
    """Put calls of the Budget into tree, and return it."""
    nodes: list[ast.AST] = [tree]
    for parent in nodes:  # as ast.walk does, but in half the time
        for field in parent._fields:
            value = getattr(parent, field, None)
            if type(value) is list:
                nodes += [child for child in value if isinstance(child, ast.AST)]
            elif isinstance(value, ast.AST) and type(value) not in (ast.Name, ast.Constant):
                nodes.append(value)
    for node in reversed(nodes):
        if isinstance(node, ast.stmt | ast.Module | ast.ExceptHandler | ast.match_case):
            _count_in_statement(node)
        elif isinstance(node, ast.Lambda):
            node.body = _at(node, ast.BoolOp(ast.And(), [_tick(node), node.body]))
        elif isinstance(node, ast.comprehension):
            node.ifs.insert(0, _tick(node.iter))
    return tree


def _count_in_statement(node: ast.AST) -> None:
    for field in ("body", "orelse", "finalbody"):
        if block := getattr(node, field, None):
            block[:] = [new for old in block for new in _counted(old)]
    if isinstance(node, ast.ExceptHandler):
        node.body.insert(0, _tell("caught", node))


def _counted(node: ast.stmt) -> list[ast.stmt]:
    """Return what takes the place of a statement."""
    if isinstance(node, ast.While | ast.For) and is_open_ended(node):
        number = next(_loop_numbers)
        node.body.insert(0, _tell("round", node, number))
        return [_tell("enter", node, number), node]
    if isinstance(node, ast.For | ast.FunctionDef | ast.AsyncFunctionDef):
        place = node if isinstance(node, ast.For) else node.body[0]
        node.body.insert(0, _at(place, ast.Expr(_tick(place))))
    return [node]


def _at(place: Any, node: Node) -> Node:
    """Return node, placed where another starts. So a stop is always shown at a first line."""
    vars(node).update(lineno=place.lineno, end_lineno=place.lineno)
    vars(node).update(col_offset=place.col_offset, end_col_offset=place.col_offset)
    return node


def _tick(at: ast.AST) -> ast.expr:
    return _at(at, ast.Call(_at(at, ast.Name(TICK, ast.Load())), [], []))


def _tell(method: str, at: ast.AST, *args: int) -> ast.stmt:
    function = _at(at, ast.Attribute(_at(at, ast.Name(BUDGET, ast.Load())), method, ast.Load()))
    call = _at(at, ast.Call(function, [_at(at, ast.Constant(arg)) for arg in args], []))
    return _at(at, ast.Expr(call))
