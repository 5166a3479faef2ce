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


def by_symbol(
    statements: list[ast.stmt], source: Source, words: Wording, in_try: bool
) -> list[SymbolStatements]:
    """Return statements in runs that share a symbol."""
    groups: list[SymbolStatements] = []
    last = SymbolStatements([], None, "")
    for node in statements:
        if _does_nothing(node):
            continue
        steers = isinstance(node, _CONTROL) or isinstance(node, ast.Expr) and _exits(node, source)
        kind, comment = (None, "") if steers else (words.kind(node), words.comment(node))
        has_room = kind == last.kind and not in_try and len(last.statements) < _MOST_IN_A_SYMBOL
        may_join = kind and last.kind and not comment
        if may_join and (
            last.comment or has_room or words.is_print(last.statements[-1]) and words.is_print(node)
        ):
            last.statements.append(node)
            if kind == SymbolKind.INPUT_OUTPUT:
                last.kind = kind
        else:
            groups.append(last := SymbolStatements([node], kind, comment))
    return groups


def _exits(node: ast.Expr, source: Source) -> bool:
    """Return whether a statement ends the program."""
    called = getattr(node.value, "func", None)
    if isinstance(called, ast.Name) and called.id in ("exit", "quit"):
        # Unless the learner has a function of their own by that name.
        return called.id not in [*uses_in(source.text), *parameters_of(source.node)]
    return (
        isinstance(called, ast.Attribute)
        and called.attr == "exit"
        and ast.unparse(called.value) == "sys"
    )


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
    if isinstance(node, ast.Expr):
        return isinstance(node.value, ast.Constant) and isinstance(node.value.value, str)
    return isinstance(node, ast.AnnAssign) and not node.value
