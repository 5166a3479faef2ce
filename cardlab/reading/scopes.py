"""Which names a statement gives a value to, and which it reads."""

import ast
import symtable
import warnings
from collections.abc import Iterator

from cardlab.running.source import Definition

_SCOPES = (Definition, ast.ClassDef, ast.Lambda)


def in_scope(node: ast.AST) -> Iterator[ast.AST]:
    """Yield node and its parts, without looking inside a function or a class."""
    waiting = [node]
    while waiting:
        yield (node := waiting.pop())
        if isinstance(node, ast.comprehension):
            waiting += [node.iter, *node.ifs]  # its variable is its own
        elif not isinstance(node, _SCOPES):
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


def names_read(code: str) -> tuple[list[str], list[str]]:
    """Return the global names that code reads as it runs, and those that its functions use.

    >>> names_read("def f(hand, most=LIMIT): return len(hand) < most")
    (['LIMIT'], ['len'])
    """
    with warnings.catch_warnings(action="ignore"):
        top = symtable.symtable(code, "<statement>", "exec")
    inner = top.get_children()
    for table in inner:
        inner += table.get_children()
    now = [each.get_name() for each in top.get_symbols() if each.is_referenced()]
    later = [each.get_name() for table in inner for each in table.get_symbols() if each.is_global()]
    return now, list(dict.fromkeys(later))
