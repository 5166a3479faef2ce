"""What can be told of statements by reading: which share a symbol, and which can never run."""

import ast
import re
from collections.abc import Iterator
from dataclasses import dataclass

from cardlab.charts.labels import Wording
from cardlab.charts.structure import SymbolKind
from cardlab.running.source import Source

_MOST_IN_A_SYMBOL = 8
_BLOCKS = ("body", "cases", "handlers", "orelse", "finalbody")
_COMPOUND = (ast.If, ast.While, ast.For, ast.AsyncFor, ast.Try, ast.TryStar, ast.Match)
_CONTROL = (*_COMPOUND, ast.With, ast.AsyncWith, ast.Return, ast.Raise, ast.Break, ast.Continue)


@dataclass
class SymbolStatements:
    """Simple statements that share a symbol, or with no kind, one that steers the flow."""

    statements: list[ast.stmt]
    kind: SymbolKind | None
    comment: str

    def takes(self, new: "SymbolStatements", words: Wording, *, in_try: bool) -> bool:
        if not self.kind or new.comment:
            return False
        if (
            self.comment
            or words.is_print(self.statements[-1])
            and words.is_print(new.statements[0])
        ):
            return True
        return self.kind == new.kind and not in_try and len(self.statements) < _MOST_IN_A_SYMBOL


def by_symbol(
    statements: list[ast.stmt], source: Source, words: Wording, in_try: bool
) -> list[SymbolStatements]:
    """Return statements in runs that share a symbol."""
    groups: list[SymbolStatements] = []
    for node in statements:
        if _does_nothing(node):
            continue
        if _steers(node, source):
            groups.append(SymbolStatements([node], None, ""))
            continue
        new = SymbolStatements([node], words.kind(node), words.comment(node))
        if groups and groups[-1].takes(new, words, in_try=in_try):
            groups[-1].statements.append(node)
            if new.kind == SymbolKind.INPUT_OUTPUT:
                groups[-1].kind = new.kind
        else:
            groups.append(new)
    return groups


def _steers(node: ast.stmt, source: Source) -> bool:
    """Return whether a run may go anywhere but straight on from node."""
    match node:
        case ast.Expr(ast.Call(ast.Attribute(ast.Name("sys"), "exit"))):
            return True
        case ast.Expr(ast.Call(ast.Name("exit" | "quit" as name))):
            # Unless the learner has given that name a meaning of their own.
            own = rf"\bdef {name}\b|\b{name}\b(?![ (]*\()\s*[=,):]"
            return not re.search(own, source.text)
    return isinstance(node, _CONTROL)


def unreached(node: ast.AST, reached: set[ast.stmt]) -> Iterator[ast.stmt]:
    """Yield the outermost statements inside node that are not among those reached."""
    for child in (part for name in _BLOCKS for part in getattr(node, name, ())):
        if isinstance(child, ast.stmt) and child not in reached and not _does_nothing(child):
            yield child
        elif isinstance(child, (*_CONTROL, ast.ExceptHandler, ast.match_case)):
            yield from unreached(child, reached)


def lines_around(node: ast.AST, line: int) -> range:
    """Return the lines of the simple statement in node, or of the heading, that holds line."""
    for part in ast.walk(node):
        if isinstance(part, ast.match_case):
            first, last = part.pattern.lineno, (part.guard or part.pattern).end_lineno
        elif isinstance(part, (*_COMPOUND, ast.With, ast.AsyncWith, ast.ExceptHandler)):
            heading = [value for name, value in ast.iter_fields(part) if name not in _BLOCKS]
            first, last = part.lineno, max(_last_lines(heading), default=None)
        elif isinstance(part, ast.stmt) and part is not node:
            first, last = part.lineno, part.end_lineno
        else:
            continue
        if first <= line <= (last or first):
            return range(first, (last or first) + 1)
    return range(line, line + 1)


def _last_lines(values: list[object]) -> Iterator[int]:
    for value in values:
        if isinstance(value, list):
            yield from _last_lines(value)
        elif isinstance(value, ast.AST):
            yield from (getattr(part, "end_lineno", 0) for part in ast.walk(value))


def _does_nothing(node: ast.stmt) -> bool:
    match node:
        case ast.Expr(ast.Constant(str())) | ast.AnnAssign(value=None):
            return True
    return False
