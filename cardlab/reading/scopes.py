"""Which names a statement gives a value to."""

import ast
from collections.abc import Iterator

from cardlab.running.source import Definition

_SCOPES = (Definition, ast.ClassDef, ast.Lambda, ast.comprehension)


def in_scope(node: ast.AST) -> Iterator[ast.AST]:
    """Yield node and its parts, without looking inside a function, class or comprehension."""
    waiting = [node]
    while waiting:
        yield (node := waiting.pop())
        if not isinstance(node, _SCOPES):
            waiting += ast.iter_child_nodes(node)


def names_bound(node: ast.AST) -> Iterator[str]:
    """Yield the names that running node may give a value, in its own scope."""
    for part in in_scope(node):
        if isinstance(part, Definition | ast.ClassDef):
            yield part.name
        elif isinstance(part, ast.alias):
            yield part.asname or part.name.partition(".")[0]
        elif isinstance(part, ast.Name) and isinstance(part.ctx, ast.Store):
            yield part.id
