"""A function's syntax tree with edits made."""

import ast
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from cardlab.running.source import Definition

# The global variable that says which edit is in force, in a function that holds them all.
SWITCH = "_cardlab_edit_"

Replacement = ast.expr | list[ast.stmt]


@dataclass(frozen=True, eq=False)
class Edit:
    line: int
    changes: Mapping[ast.AST, Replacement]
    indents: bool = False  # whether it only moves a line in or out
    larger: bool = False  # than a change of one word or sign, or of one line's indentation
    adds: bool = False  # whether it is a new line after `line`, which itself is right


def altered(node: Any, **fields: object) -> Any:
    """Return a copy of one node, with some fields changed."""
    new = ast.AST.__new__(type(node))
    new.__dict__ = vars(node) | fields
    return new


def with_edit(definition: Definition, edit: Edit) -> Definition:
    """Return a function with one edit made."""
    made: Definition = _rebuilt(definition, lambda old, new: edit.changes.get(old, new))
    return made


def with_switch(definition: Definition, edits: Sequence[Edit]) -> Definition:
    """Return a function that holds all the edits, of which SWITCH numbers the one in force.

    Compiling this once takes far less time than compiling a function for each edit.
    """
    choices: dict[ast.AST, list[tuple[int, Replacement]]] = {}
    for number, edit in enumerate(edits):
        for node, replacement in edit.changes.items():
            choices.setdefault(node, []).append((number, replacement))

    def switched(old: ast.AST, new: Any) -> Any:
        for number, replacement in choices.get(old, ()):
            chosen = ast.Compare(ast.Name(SWITCH, ast.Load()), [ast.Eq()], [ast.Constant(number)])
            if isinstance(replacement, list):
                new = ast.copy_location(ast.If(chosen, replacement, [new]), old)
            else:
                new = ast.copy_location(ast.IfExp(chosen, replacement, new), old)
        return new

    made: Definition = _rebuilt(definition, switched)
    return made


def _rebuilt(node: ast.AST, change: Callable[[ast.AST, Any], Any]) -> Any:
    """Return a copy of a tree, in which change(old, copied) gives what takes each node's place."""
    fields: dict[str, object] = {}
    for name, value in ast.iter_fields(node):
        if isinstance(value, ast.AST):
            fields[name] = _rebuilt(value, change)
        elif isinstance(value, list):
            made = [_rebuilt(item, change) if isinstance(item, ast.AST) else item for item in value]
            fields[name] = [new for m in made for new in (m if isinstance(m, list) else [m])]
    return change(node, altered(node, **fields) if fields else node)
