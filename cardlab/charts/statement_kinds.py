"""What can be told of statements by reading: which share a symbol, may raise, or can never run."""

import ast
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from cardlab.charts.input_output import uses_in
from cardlab.charts.labels import Wording, parameters_of
from cardlab.charts.symbols import SymbolKind
from cardlab.running.source import Source

_MOST_IN_A_SYMBOL = 8
_BLOCKS = ("body", "cases", "handlers", "orelse", "finalbody")
_NESTING = (ast.If, ast.While, ast.For, ast.AsyncFor, ast.Try, ast.Match, ast.With, ast.AsyncWith)
_CONTROL = (*_NESTING, ast.TryStar, ast.Return, ast.Raise, ast.Break, ast.Continue)


@dataclass
class SymbolStatements:
    """Simple statements that share a symbol, or with no kind, one that steers the flow."""

    statements: list[ast.stmt]
    kind: SymbolKind | None
    comment: str

    def takes(self, new: "SymbolStatements", words: Wording, *, in_try: bool) -> bool:
        if not self.kind or new.comment:
            return False
        both_print = words.is_print(self.statements[-1]) and words.is_print(new.statements[0])
        if self.comment or both_print:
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
            # Unless the learner has a function of their own by that name.
            return name not in uses_in(source.text) and name not in parameters_of(source.node)
    return isinstance(node, _CONTROL)


def may_raise(nodes: Iterable[ast.AST]) -> bool:
    """Return whether nodes get an error arrow: whether they call, index, divide, assert or raise.

    Almost any code can raise something, and an arrow from all of it would hide the one that the
    try is there for. So other operators, and print, input and len, do not count.

    >>> [may_raise([ast.parse(code)]) for code in ('int(text)', 'print(low <= n)', 'hand[n]')]
    [True, False, True]
    """
    for node in (part for outer in nodes for part in ast.walk(outer)):
        match node:
            case ast.Call(ast.Name("print" | "input" | "len")):
                pass
            case ast.Call() | ast.Subscript() | ast.Div() | ast.FloorDiv() | ast.Mod():
                return True
            case ast.Assert() | ast.Raise() | ast.Import() | ast.ImportFrom():
                return True
    return False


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
        if isinstance(part, ast.stmt) and part is not node:
            # A heading ends with its last expression, and any other statement where it ends.
            own = [e for e in ast.iter_child_nodes(part) if isinstance(e, ast.expr)]
            ends = [
                each.end_lineno or 0 for each in (own if isinstance(part, _NESTING) else [part])
            ]
            if line in (lines := range(part.lineno, max(ends, default=part.lineno) + 1)):
                return lines
    return range(line, line + 1)


def _does_nothing(node: ast.stmt) -> bool:
    match node:
        case ast.Expr(ast.Constant(str())) | ast.AnnAssign(value=None):
            return True
    return False
