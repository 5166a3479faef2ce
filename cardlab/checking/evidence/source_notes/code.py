"""One def, and the questions that the notes ask about it."""

import ast
import builtins
import inspect
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from cardlab.checking.exercise import Exercise
from cardlab.running.recording import Recording
from cardlab.running.source import Definition, Source

CHANGE_A_LIST = {"append", "extend", "insert", "remove", "sort", "reverse", "clear"}  # give None
GIVE_A_VALUE = {"strip", "lower", "upper", "split", "replace", "join", "index", "count", "copy"}


Finding = tuple[ast.expr | ast.stmt, str]


class Surroundings(NamedTuple):
    """What is known around the functions that are read."""

    exercise: Exercise
    namespace: Mapping[str, Any]
    main: Source | None  # the function that was checked. The others are its helpers.
    procedures: set[str]  # the learner's functions that return nothing
    run: Recording | None  # the one that failed
    must_change: bool  # whether it failed for not changing a list of the caller's


@dataclass(frozen=True)
class Code:
    """One def."""

    node: Definition
    around: Surroundings
    is_main: bool

    @cached_property
    def nodes(self) -> list[ast.AST]:
        return [node for statement in self.node.body for node in ast.walk(statement)]

    @cached_property
    def parents(self) -> dict[ast.AST, ast.AST]:
        everything = [self.node, *self.nodes]
        return {child: node for node in everything for child in ast.iter_child_nodes(node)}

    @cached_property
    def variables(self) -> set[str]:
        """The names that get a value inside it."""
        found = {node.arg for node in ast.walk(self.node) if isinstance(node, ast.arg)}
        for node in self.nodes:
            if isinstance(node, ast.Name) and not isinstance(node.ctx, ast.Load):
                found.add(node.id)
            elif isinstance(node, ast.alias):
                found.add((node.asname or node.name).partition(".")[0])
            elif isinstance(name := getattr(node, "name", None), str):  # def, class, except as
                found.add(name)
        return found

    @property
    def parameters(self) -> list[str]:
        """Those that a check gives a value."""
        given = len(self.around.exercise.parameters) if self.is_main else 0
        return [each.arg for each in self.node.args.args[:given]]

    def is_function(self, name: str) -> bool:
        value = self.around.namespace.get(name, getattr(builtins, name, None))
        known = name in self.around.exercise.helpers or inspect.isroutine(value)
        return known and name not in self.variables

    def is_inside(self, node: ast.AST, kind: type) -> bool:
        parent = self.parents.get(node)
        return parent is not None and (isinstance(parent, kind) or self.is_inside(parent, kind))


def quoted(node: ast.AST) -> str:
    return f"`{ast.unparse(node)}`"


def reads(node: ast.AST, name: str) -> bool:
    return any(
        isinstance(part, ast.Name)
        and part.id == name
        and isinstance(part.ctx, ast.Load)
        or (isinstance(part, ast.AugAssign) and ast.unparse(part.target) == name)
        for part in ast.walk(node)
    )
