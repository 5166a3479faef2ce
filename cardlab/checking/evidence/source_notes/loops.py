"""What is certain about a function's loops and returns."""

import ast
from collections.abc import Iterator
from itertools import pairwise

from cardlab.checking.evidence.source_notes.code import (
    Code,
    Finding,
    reads,
)


def early_returns(code: Code) -> Iterator[Finding]:
    for node in [code.node, *code.nodes]:
        for block in (getattr(node, "body", None), getattr(node, "orelse", None)):
            for first, second in pairwise(block if isinstance(block, list) else ()):
                if isinstance(first, ast.Return):
                    says = f"This line can never run: the `return` on line {first.lineno} ends"
                    yield second, f"{says} the function first."
        if isinstance(node, ast.For | ast.While):
            skips = any(isinstance(part, ast.Continue | ast.Break) for part in ast.walk(node))
            if not skips and not code.is_inside(node, ast.Try) and (last := _return_in(node.body)):
                says = f"This `return` is inside the loop of line {node.lineno}. `return` ends the"
                yield last, f"{says} function, so the loop never gets to a second pass."


def lists_changed_in_loops(code: Code) -> Iterator[Finding]:
    for node in code.nodes:
        if isinstance(node, ast.For):
            yield from _changes_in(node, code)


def _return_in(block: list[ast.stmt]) -> ast.Return | None:
    """Return the last return of a block, if every way through the block ends at one."""
    for statement in block:
        if isinstance(statement, ast.Return):
            return statement
        if isinstance(statement, ast.If) and _return_in(statement.body):
            if last := _return_in(statement.orelse):
                return last
    return None


def _changes_in(loop: ast.For, code: Code) -> Iterator[Finding]:
    """Yield the first line that takes items out of the list that a loop goes through."""
    match loop.iter:
        case ast.Name(name) | ast.Call(ast.Name("enumerate"), [ast.Name(name)]):
            effect = "The items after it move up one position, so the loop can skip one."
        case ast.Call(ast.Name("range"), [*_, end] as bounds) if len(bounds) < 3:
            lengths = [n.args[0] for n in ast.walk(end) if isinstance(n, ast.Call) and n.args]
            name = ast.unparse(lengths[0]) if lengths else ""
            if not any(
                isinstance(part, ast.Subscript) and ast.unparse(part.value) == name
                and reads(part.slice, ast.unparse(loop.target))
                for part in ast.walk(loop)
            ):  # fmt: skip
                return
            effect = "The list gets shorter, but the loop still counts up to its old length."
        case _:
            return
    if code.around.exercise.model.returns_value:
        effect += " Fill a new list instead."
    for node in ast.walk(loop):
        match node:
            case ast.Call(ast.Attribute(ast.Name(owner), "remove" | "pop")) | ast.Delete(
                [ast.Subscript(ast.Name(owner))]
            ) if owner == name and not _leaves_loop_after(node, code):
                says = f"This takes an item out of `{name}`, while the loop of line {loop.lineno}"
                yield node, f"{says} is going through `{name}`. {effect}"
                return


def _leaves_loop_after(node: ast.AST, code: Code) -> bool:
    while not isinstance(node, ast.stmt):
        node = code.parents[node]
    parent = code.parents[node]
    block = next(b for _, b in ast.iter_fields(parent) if isinstance(b, list) and node in b)
    return isinstance(block[-1], ast.Break | ast.Return)
