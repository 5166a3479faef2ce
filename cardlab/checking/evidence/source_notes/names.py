"""What is certain about the names that a function uses."""

import ast
import builtins
import inspect
from collections.abc import Iterator

from cardlab.checking.evidence.source_notes.code import (
    CHANGE_A_LIST,
    GIVE_A_VALUE,
    Code,
    Finding,
    quoted,
    reads,
)
from cardlab.checking.spelling import listed

_METHODS = {"pop", "shuffle", "randint", "choice", *CHANGE_A_LIST, *GIVE_A_VALUE}


def swapped_parameters(code: Code) -> Iterator[Finding]:
    names, header = tuple(each.arg for each in code.node.args.args), code.around.exercise.header
    if code.is_main and names != header.parameters and sorted(names) == sorted(header.parameters):
        says = f"The parameters are not in the order of `{header}`. Arguments go to parameters by"
        yield code.node, f"{says} position, so `{names[0]}` gets the first argument."


def parameters_replaced(code: Code) -> Iterator[Finding]:
    for name in code.parameters:
        for statement in code.node.body:
            if reads(statement, name):
                break
            if isinstance(statement, ast.Assign) and name in map(ast.unparse, statement.targets):
                says = f"This replaces the parameter `{name}` before it is read, so the caller's"
                yield statement, f"{says} value is lost. Remove this line, or use another name."
                break


def parameters_not_read(code: Code) -> Iterator[Finding]:
    used = {node.id for node in code.nodes if isinstance(node, ast.Name)}
    if unread := [f"`{name}`" for name in code.parameters if name not in used]:
        says = f"No line reads the parameter {listed(unread, 'or')}, so what the caller gives is"
        yield code.node, f"{says} never used. Work with {listed(unread)}."


def parameters_assigned(code: Code) -> Iterator[Finding]:
    """Yield the lines that make a new list from a parameter, where the caller never gets it."""
    if code.is_main and not code.around.must_change:
        return
    returns = [node for node in code.nodes if isinstance(node, ast.Return)]
    for node in code.nodes:
        match node:
            case ast.Assign(
                [ast.Name(name)],
                ast.Call(ast.Name())
                | ast.Subscript(slice=ast.Slice())
                | ast.BinOp(right=ast.List()),
            ) if name in (each.arg for each in code.node.args.args) and reads(node.value, name):
                if not any(reads(each, name) for each in returns) or code.is_main:
                    says = f"This assignment changes `{name}` only inside {code.node.name}."
                    how = "" if code.is_main else ", or return the new one and assign it there"
                    yield node, f"{says} The caller does not see it. Change the list in place{how}."


def functions_not_called(code: Code) -> Iterator[Finding]:
    called = {ast.unparse(node.func) for node in code.nodes if isinstance(node, ast.Call)}
    for node in code.nodes:
        is_method = isinstance(node, ast.Attribute) and node.attr in _METHODS
        if not (is_method or (isinstance(node, ast.Name) and code.is_function(node.id))):
            continue
        assert isinstance(node, ast.expr)
        says = f"{quoted(node)} is named here, but it is not called. A call needs round brackets"
        match code.parents[node]:
            case ast.Subscript(value) if value is node:
                yield node, f"{says}, not square ones."
            case ast.Assign(targets, value) if value is node:
                if called.isdisjoint(map(ast.unparse, targets)):
                    yield node, f"{says}, with its arguments inside."
            case ast.Expr() | ast.Compare() | ast.BinOp() | ast.Return() | ast.If() | ast.While():
                yield node, f"{says}, with its arguments inside."
            case ast.Call(ast.Name("print" | "int" | "len") as outer) if outer is not node:
                yield node, f"{says}, with its arguments inside."


def names_with_no_value(code: Code) -> Iterator[Finding]:
    known = {*code.variables, *code.around.namespace, *code.around.exercise.helpers, *dir(builtins)}
    for node in sorted(
        (node for node in code.nodes if isinstance(node, ast.Name)), key=lambda node: node.lineno
    ):
        if node.id not in known:
            known.add(node.id)
            homes = [
                name
                for name, other in code.around.namespace.items()
                if inspect.isfunction(other) and node.id in other.__code__.co_varnames
                if other.__globals__ is code.around.namespace
                or name in code.around.exercise.helpers
            ]
            says = f"No line of {code.node.name} gives `{node.id}` a value."
            if homes:
                says += f" The `{node.id}` in {homes[0]} exists only inside {homes[0]}."
            if code.parameters:
                says += f" What the caller gives is in `{'` and `'.join(code.parameters)}`."
            yield node, says
