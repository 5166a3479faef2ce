"""Which statements inside a try get an error arrow.

Almost any statement can raise something, and an arrow from each would hide the one that the try
is there for. So a slip, such as comparing a number with a string, counts only where it is named.
"""

import ast
import builtins
from collections.abc import Iterable, Iterator

Errors = frozenset[type[BaseException]]

ANY: Errors = frozenset({BaseException})
_SLIPS: Errors = frozenset({TypeError, NameError, UnboundLocalError, AttributeError})
_QUIET = (
    "abs append bool clear copy count endswith extend get insert isalpha isdigit isinstance items "
    "join keys len lower print range replace repr reverse round sort sorted split startswith str "
    "strip sum type upper values"
)
# What a call of a well-known function or method raises. Any other call may raise anything.
_CALLS: dict[str, tuple[type[BaseException], ...]] = {
    **dict.fromkeys(_QUIET.split(), ()),
    "input": (EOFError, KeyboardInterrupt),
    "int": (ValueError,),
    "float": (ValueError,),
}


def caught_by(handlers: Iterable[ast.ExceptHandler]) -> Errors:
    """Return the built-in errors that handlers name. A bare except names BaseException."""
    caught: set[type[BaseException]] = set()
    for handler in handlers:
        if handler.type is None:
            return ANY
        for part in ast.walk(handler.type):
            named = getattr(builtins, part.id, None) if isinstance(part, ast.Name) else None
            if isinstance(named, type) and issubclass(named, BaseException):
                caught.add(named)
    return frozenset(caught)


def may_raise(nodes: Iterable[ast.AST], caught: Errors) -> bool:
    """Return whether running nodes is apt to raise one of those errors.

    >>> [may_raise([ast.parse(code)], ANY) for code in ('int(text)', 'low <= n', 'hand[n]')]
    [True, False, True]
    >>> may_raise([ast.parse('low <= n')], frozenset({TypeError}))
    True
    """
    for error in (error for node in nodes for error in _errors(node)):
        if error in _SLIPS:
            if error in caught:
                return True
        elif error is BaseException or issubclass(error, tuple(caught)):
            return True
    return False


def is_trivial(node: ast.AST) -> bool:
    """Return whether node cannot raise anything at all."""
    return next(_errors(node), None) is None


def _errors(node: ast.AST) -> Iterator[type[BaseException]]:
    """Yield what running node may raise. BaseException stands for anything."""
    match node:
        case ast.FunctionDef() | ast.AsyncFunctionDef() | ast.Lambda():
            return
        case ast.Call(ast.Name(name) | ast.Attribute(attr=name)) if name in _CALLS:
            yield TypeError
            yield from _CALLS[name]
        case ast.Call() | ast.Raise() | ast.Await() | ast.Yield() | ast.YieldFrom():
            yield BaseException
        case ast.Subscript(slice=ast.Slice()):
            yield TypeError
        case ast.Subscript():
            yield from (TypeError, IndexError, KeyError)
        case ast.Div() | ast.FloorDiv() | ast.Mod():
            yield from (TypeError, ZeroDivisionError)
        case ast.operator() | ast.cmpop() | ast.USub() | ast.comprehension():
            yield TypeError
        case ast.Tuple(ctx=ast.Store()) | ast.List(ctx=ast.Store()):
            yield from (TypeError, ValueError)
        case ast.Assert():
            yield AssertionError
        case ast.Import() | ast.ImportFrom():
            yield ModuleNotFoundError
        case ast.Attribute():
            yield AttributeError
        case ast.Name(ctx=ast.Load() | ast.Del()):
            yield from (NameError, UnboundLocalError)
    for child in ast.iter_child_nodes(node):
        yield from _errors(child)
