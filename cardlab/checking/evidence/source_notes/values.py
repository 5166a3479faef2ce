"""What is certain about the values that a function works out."""

import ast
from collections.abc import Iterator

from cardlab.checking.evidence.source_notes.code import (
    CHANGE_A_LIST,
    GIVE_A_VALUE,
    Code,
    Finding,
    quoted,
)

_PURE_FUNCTIONS = {"sorted", "reversed", "len", "int", "str", "list", "sum", "min", "max", "range"}


def none_kept(code: Code) -> Iterator[Finding]:
    for node in code.nodes:
        match node:
            case ast.Call(ast.Attribute(attr=name)) if name in {*CHANGE_A_LIST, "shuffle"}:
                says = f"`{name}` changes the list in place, and returns None."
            case ast.Call(ast.Name("print")):
                says = "`print` shows text, and returns None."
            case ast.Call(ast.Name(name)) if name in code.around.procedures - code.variables:
                says = f"`{name}` has no `return` with a value, so it returns None."
            case ast.Call(ast.Name(name)) if name in code.around.exercise.helpers:
                if code.around.exercise.helpers[name].returns_value:
                    continue
                says = f"`{name}` does its work, and returns None."
            case _:
                continue
        match code.parents[node]:
            case ast.Assign([target]):
                yield node, f"{says} So assigning its result makes {quoted(target)} None."
            case ast.Return() if code.around.exercise.model.returns_value:
                yield node, f"{says} So this line returns None."
            case ast.Call(outer) if outer is not node:
                yield node, f"{says} So {quoted(outer)} is given None."


def values_thrown_away(code: Code) -> Iterator[Finding]:
    helpers = code.around.exercise.helpers
    give_values = {*_PURE_FUNCTIONS, *(name for name in helpers if helpers[name].returns_value)}
    if code.is_main and code.around.exercise.model.returns_value:
        give_values.add(code.node.name)
    keep = "To keep a value, assign it to a name with `=`."
    for node in code.nodes:
        match node:
            case ast.Expr() if code.is_inside(node, ast.Try):
                pass  # it may be there to see whether it stops with an error
            case ast.Expr(ast.Compare(ops=[ast.Eq()])):
                yield node, "`==` only compares, so this line changes nothing. One `=` assigns."
            case ast.Expr(ast.Subscript(ast.Attribute())):
                pass  # a call with square brackets
            case ast.Expr(ast.BinOp() | ast.Subscript() | ast.Compare() | ast.List() as value):
                yield node, f"This works out {quoted(value)}, but does not keep the result. {keep}"
            case ast.Expr(ast.Call(ast.Name(code.node.name))) if code.node.name in give_values:
                yield node, "This calls the function again, but does not return that call's result."
            case ast.Expr(ast.Call(ast.Name(name))) if name in give_values:
                yield node, f"`{name}` returns a value, but this line does not keep it. {keep}"
            case ast.Expr(ast.Call(ast.Attribute(attr=name))) if name in GIVE_A_VALUE:
                yield node, f"`{name}` returns a value, but this line does not keep it. {keep}"
            case ast.Assign([target], ast.UnaryOp(ast.UAdd(), value)):
                says = f"`=+` is not `+=`. This line sets {quoted(target)} to {quoted(value)}"
                yield node, f"{says}, and adds nothing."


def conditions(code: Code) -> Iterator[Finding]:
    for node in code.nodes:
        match node:
            case ast.BoolOp(op, values):
                word = "or" if isinstance(op, ast.Or) else "and"
                alone = [v for v in values if isinstance(v, ast.Constant) and v.value is not True]
                alone = [v for v in alone if v.value]
                if alone and isinstance(code.parents[node], ast.Compare):
                    says = f"Python works out {quoted(node)} first, which gives just one value."
                    yield node, f"{says} Write a whole comparison on each side of `{word}`."
                elif alone and any(isinstance(value, ast.Compare) for value in values):
                    says = (
                        f"{quoted(alone[0])} is not compared with anything, so it counts as true."
                    )
                    if word == "or":
                        says += f" That makes {quoted(node)} always true."
                    yield node, f"{says} Write a whole comparison on each side of `{word}`."
            case ast.Compare(comparators=[*middle, _]):
                for part in middle:
                    if isinstance(part, ast.BinOp) and isinstance(part.op, ast.BitAnd | ast.BitOr):
                        sign, word = (
                            ("&", "and") if isinstance(part.op, ast.BitAnd) else ("|", "or")
                        )
                        says = f"`{sign}` is not `{word}`. Python works out {quoted(part)} first"
                        yield node, f"{says}, and then compares. Join conditions with `{word}`."


def random_positions(code: Code) -> Iterator[Finding]:
    for node in code.nodes:
        match node:
            case ast.Call(
                ast.Attribute(attr="randint"), [ast.Constant(0), ast.Call(ast.Name("len")) as size]
            ):
                says = f"`randint` can give its second argument too, here {quoted(size)}."
                yield node, f"{says} The last position in a list is one less than its length."
