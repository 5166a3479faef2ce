"""Rewriting code so that it reports to a Budget, and does nothing else new."""

import ast
import copy
from itertools import count
from typing import Any, TypeVar

from cardlab.running.loops import is_open_ended

# The globals under which rewritten code finds its Budget, and the method that it calls most.
BUDGET = "_cardlab_budget_"
TICK = "_cardlab_tick_"

_OPERATORS: dict[type, str] = {ast.Mult: "mul", ast.Pow: "pow", ast.LShift: "lshift"}
_COLLECTORS = {"list", "tuple", "set", "sorted", "extend"}
# The commonest nodes that stay as they are: those with no parts, and those with some.
_LEAVES = {ast.Name, ast.Constant}
_INERT = {ast.Assign, ast.Attribute, ast.Compare, ast.Expr, ast.If, ast.IfExp, ast.Subscript}
_loop_numbers = count()

Node = TypeVar("Node", bound=ast.AST)


def add_ticks(tree: ast.Module) -> ast.Module:
    """Put calls of the Budget into tree, and return it."""
    nodes: list[ast.AST] = [tree]
    places: list[tuple[ast.AST, str, ast.AST]] = []
    for parent in nodes:
        for field in parent._fields:
            value = getattr(parent, field, None)
            for child in value if isinstance(value, list) else (value,):
                if isinstance(child, ast.AST) and child._fields and type(child) not in _LEAVES:
                    nodes.append(child)
                    if type(child) not in _INERT:
                        places.append((parent, field, child))
    for parent, field, child in reversed(places):
        if (new := _rewritten(child)) != [child]:
            if isinstance(old := getattr(parent, field), list):
                old[old.index(child) : old.index(child) + 1] = new
            else:
                setattr(parent, field, *new)
    return tree


def _rewritten(node: ast.AST) -> list[ast.AST]:
    """Return what takes the place of a node whose own parts have been rewritten."""
    match node:
        case ast.While() | ast.For() if is_open_ended(node):
            number = next(_loop_numbers)
            node.body.insert(0, _statement(_call("round", node, number)))
            return [_statement(_call("enter", node, number)), node]
        case ast.For() | ast.AsyncFor() | ast.ExceptHandler():
            node.body.insert(0, _statement(_tick(node)))
        case ast.FunctionDef() | ast.AsyncFunctionDef():
            node.body.insert(0, _statement(_tick(node.body[0])))
        case ast.Lambda():
            node.body = _at(node, ast.BoolOp(ast.And(), [_tick(node), node.body]))
        case ast.comprehension():
            node.ifs.insert(0, _tick(node.iter))
        case ast.ListComp(item) | ast.GeneratorExp(item) | ast.DictComp(value=item):
            if any(isinstance(part, ast.Call | ast.BinOp | ast.Slice) for part in ast.walk(item)):
                first = node.generators[0]
                first.iter = _call("build_from", first.iter, first.iter)
                field = "value" if isinstance(node, ast.DictComp) else "elt"
                setattr(node, field, _call("built", item, item))
        case ast.BinOp(left, op, right) if type(op) in _OPERATORS:
            return [_call("operate", node, _OPERATORS[type(op)], left, right)]
        case ast.AugAssign(target, op, right) if type(op) in _OPERATORS:
            # The target is evaluated twice, so it must call nothing.
            if not any(isinstance(part, ast.Call | ast.NamedExpr) for part in ast.walk(target)):
                left = copy.copy(target)
                left.ctx = ast.Load()
                value = _call("operate", node, f"i{_OPERATORS[type(op)]}", left, right)
                return [_at(node, ast.Assign([target], value))]
        case ast.Call(ast.Name(name) | ast.Attribute(attr=name), [ast.Call() as items]):
            if name in _COLLECTORS:
                node.args = [_call("collect", items, items)]
    return [node]


def _at(place: Any, node: Node) -> Node:
    """Return node, placed where another starts. So an error is always shown at a first line."""
    vars(node).update(lineno=place.lineno, end_lineno=place.lineno)
    vars(node).update(col_offset=place.col_offset, end_col_offset=place.col_offset)
    return node


def _tick(at: ast.AST) -> ast.expr:
    return _at(at, ast.Call(_at(at, ast.Name(TICK, ast.Load())), [], []))


def _call(method: str, at: ast.AST, *args: ast.expr | str | int) -> ast.expr:
    budget = _at(at, ast.Name(BUDGET, ast.Load()))
    nodes = [arg if isinstance(arg, ast.expr) else _at(at, ast.Constant(arg)) for arg in args]
    return _at(at, ast.Call(_at(at, ast.Attribute(budget, method, ast.Load())), nodes, []))


def _statement(value: ast.expr) -> ast.stmt:
    return _at(value, ast.Expr(value))
