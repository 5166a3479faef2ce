"""Rewriting a function so that it reports each step to a recorder, and does nothing else new.

A step is opened before its code runs and closed after it. One that is never closed has failed.
"""

import ast
from collections.abc import Iterator
from typing import NamedTuple

from cardlab.running.source import Definition

RECORDER = "_cardlab_recorder_"


class Key(NamedTuple):
    """Which piece of a function a step runs. Charts and recordings meet here."""

    line: int
    column: int
    part: str = ""  # of a with: "as", then "leave" if all went well or "silence" after an error


def key_of(node: ast.stmt | ast.expr | ast.ExceptHandler | ast.pattern, part: str = "") -> Key:
    """Return the key of the step that runs node."""
    return Key(node.lineno, node.col_offset, part)


def always_matches(case: ast.match_case) -> bool:
    """Return whether a case, such as `case _`, takes every value."""
    pattern: ast.pattern | None = case.pattern
    while isinstance(pattern, ast.MatchAs | ast.MatchOr):
        pattern = pattern.pattern if isinstance(pattern, ast.MatchAs) else pattern.patterns[-1]
    return pattern is None and case.guard is None


def add_probes(definition: Definition) -> None:
    """Make definition report its steps. Functions that are defined inside it stay as they are."""
    start = ast.Expr(_call("start", definition))
    definition.body = [start, *_block(definition.body)]


def _call(method: str, at: ast.AST, *args: ast.expr | str | int) -> ast.expr:
    nodes = [a if isinstance(a, ast.expr) else ast.Constant(a) for a in args]
    function = ast.Attribute(ast.Name(RECORDER, ast.Load()), method, ast.Load())
    return ast.copy_location(ast.Call(function, nodes, []), at)


def _say(method: str, at: ast.AST, *args: ast.expr | str | int) -> ast.stmt:
    return ast.copy_location(ast.Expr(_call(method, at, *args)), at)


def _opened(key: Key, value: ast.expr) -> ast.expr:
    """Return an expression that opens a step, and then has the given value."""
    return ast.copy_location(ast.BoolOp(ast.And(), [_call("open", value, *key), value]), value)


def _block(statements: list[ast.stmt]) -> list[ast.stmt]:
    return [new for old in statements for new in _statement(old)]


def _statement(node: ast.stmt) -> Iterator[ast.stmt]:
    key = key_of(node)
    yes = _say("close", node, "yes")
    match node:
        case ast.If() | ast.While():
            test, wording = _watched(node.test)
            node.test = _call("decide", test, _opened(key, test), wording)
            node.body, node.orelse = _block(node.body), _block(node.orelse)
        case ast.For():
            node.iter = _call("items", node.iter, _opened(key, node.iter), *key)
            node.body, node.orelse = [yes, *_block(node.body)], _block(node.orelse)
        case ast.Try() | ast.TryStar():
            node.body, node.orelse = _block(node.body), _block(node.orelse)
            node.finalbody = _block(node.finalbody)
            for handler in node.handlers:
                handler.body = [_say("close", handler, "yes"), *_block(handler.body)]
                if handler.type:
                    handler.type = _call("expect", handler, _opened(key_of(handler), handler.type))
                else:
                    handler.body.insert(0, _say("open", handler, *key_of(handler)))
        case ast.With():
            body = _block(node.body)
            for item in reversed(node.items):
                manager, key = item.context_expr, key_of(item.context_expr)
                item.context_expr = _call("managed", manager, _opened(key, manager), *key[:2])
                body = [ast.copy_location(ast.With([item], [_say("close", node), *body]), node)]
            node = body[0]
        case ast.Match():
            node.subject = _call("finish", node, _opened(key, node.subject))
            node.cases = list(_cases(node.cases))
        case ast.Return():
            value = node.value or ast.copy_location(ast.Constant(None), node)
            node.value = _call("finish", node, _opened(key, value))
        case ast.Break() | ast.Continue():
            pass
        case _:
            yield from (_say("open", node, *key), node)
            node = _say("close", node)
    yield node


def _cases(cases: list[ast.match_case]) -> Iterator[ast.match_case]:
    # A pattern cannot call anything, so guards that are never true speak between the cases.
    def between(guard: ast.expr) -> ast.match_case:
        return ast.match_case(ast.MatchAs(), guard, [ast.Pass()])

    for case in cases:
        at = case.pattern
        yield between(ast.UnaryOp(ast.Not(), _call("open", at, *key_of(at))))
        case.body = [_say("close", at, "yes"), *_block(case.body)]
        yield case
        if not always_matches(case):
            yield between(_call("close", at, "no"))


def _watched(test: ast.expr) -> tuple[ast.expr, str]:
    """Return test with its operands reported, and its wording, such as '{0} < {1} or {2}'."""
    count = 0

    def operand(node: ast.expr) -> tuple[ast.expr, ast.expr]:
        nonlocal count
        count += 1
        return _call("see", node, count - 1, node), ast.Name(f"{{{count - 1}}}")

    def visit(node: ast.expr) -> tuple[ast.expr, ast.expr]:
        run: ast.expr
        said: ast.expr
        if isinstance(node, ast.BoolOp):
            pairs = [visit(value) for value in node.values]
            run, said = (ast.BoolOp(node.op, list(p)) for p in zip(*pairs, strict=True))
        elif isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.Not):
            run, said = (ast.UnaryOp(node.op, part) for part in visit(node.operand))
        elif isinstance(node, ast.Compare):
            pairs = [operand(part) for part in [node.left, *node.comparators]]
            run, said = (ast.Compare(p[0], node.ops, list(p[1:])) for p in zip(*pairs, strict=True))
            run = _call("truth", node, ast.copy_location(run, node))
        else:
            run, said = operand(node)
            run = _call("truth", node, run)
        return ast.copy_location(run, node), said

    watched, wording = visit(test)
    return watched, ast.unparse(wording)
