"""Rewriting functions so that each reports its steps to a recorder, and does nothing else new.

A step is opened before its code runs and closed after it. One that is never closed has failed.
"""

import ast
from collections.abc import Iterator
from typing import NamedTuple

RECORDER = "_cardlab_recorder_"


class Key(NamedTuple):
    """Which piece of a function a step runs. Charts and recordings meet here."""

    line: int
    column: int


def key_of(node: ast.stmt | ast.expr | ast.ExceptHandler | ast.pattern) -> Key:
    """Return the key of the step that runs node."""
    return Key(node.lineno, node.col_offset)


def always_matches(case: ast.match_case) -> bool:
    """Return whether a case, such as `case _`, takes every value."""
    pattern: ast.pattern | None = case.pattern
    while isinstance(pattern, ast.MatchAs | ast.MatchOr):
        pattern = pattern.pattern if isinstance(pattern, ast.MatchAs) else pattern.patterns[-1]
    return pattern is None and case.guard is None


def report_steps(tree: ast.Module, text: str) -> ast.Module:
    """Make each function in tree, which is that of text, report its steps. Return the tree."""
    for node in [node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef)]:
        # A generator runs in pieces, among the steps of its caller.
        if not any(isinstance(part, ast.Yield | ast.YieldFrom) for part in ast.walk(node)):
            steps = _block(node.body[ast.get_docstring(node) is not None :])
            call = ast.withitem(_call("begin", node, text))
            node.body = [ast.copy_location(ast.With([call], steps or [ast.Pass()]), node)]
    return ast.fix_missing_locations(tree)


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
            node.test = _call("decide", node.test, _opened(key, _watched(node.test)))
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
                item.context_expr = _opened(key_of(item.context_expr), item.context_expr)
                body = [ast.copy_location(ast.With([item], [_say("close", node), *body]), node)]
            node = body[0]
        case ast.Match():
            node.subject = _call("subject", node, _opened(key, node.subject))
            node.cases = list(_cases(node.cases))
        case ast.Return():
            value = node.value or ast.copy_location(ast.Constant(None), node)
            node.value = _call("returns", node, _opened(key, value))
        case ast.Break() | ast.Continue():
            yield from (_say("open", node, *key), _say("close", node))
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


def _watched(test: ast.expr) -> ast.expr:
    """Return a condition that reports each of its operands, and takes each truth value once."""
    match test:
        case ast.BoolOp():
            test.values = [_watched(value) for value in test.values]
            return test
        case ast.UnaryOp(ast.Not()):
            test.operand = _watched(test.operand)
            return test
        case ast.Compare():
            test.left, *test.comparators = map(_seen, [test.left, *test.comparators])
            return _call("truth", test, test)
    return _call("truth", test, _seen(test))


def _seen(operand: ast.expr) -> ast.expr:
    return _call("see", operand, operand, operand.lineno, operand.col_offset)
