"""The small edits that could be made to a function."""

import ast
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

from cardlab.checking.evidence.syntax_trees import Edit, Replacement, altered
from cardlab.running.source import Definition

_ORDERINGS = (ast.Lt, ast.LtE, ast.Gt, ast.GtE, ast.Eq, ast.NotEq)
_OPERATORS: dict[type, Sequence[type]] = {
    **{kind: [other for other in _ORDERINGS if other is not kind] for kind in _ORDERINGS},
    ast.In: [ast.NotIn],
    ast.NotIn: [ast.In],
    ast.Is: [ast.IsNot, ast.Eq],
    ast.IsNot: [ast.Is, ast.NotEq],
    ast.And: [ast.Or],
    ast.Or: [ast.And],
    ast.Add: [ast.Sub, ast.Mult],
    ast.Sub: [ast.Add],
    ast.Mult: [ast.Add, ast.FloorDiv],
    ast.Div: [ast.FloorDiv, ast.Mod],
    ast.FloorDiv: [ast.Mod, ast.Mult],
    ast.Mod: [ast.FloorDiv],
}
_MISTAKEN_FOR = {"min": "max", "max": "min", "any": "all", "all": "any"}
_MISTAKEN_FOR |= {"append": "extend", "extend": "append", "randint": "randrange"}
_TAKE_POSITIONS = {"pop", "insert", "range", "randint", "randrange"}


def edits_of(
    definition: Definition, kinds: Mapping[str, set[str]], numbers: Sequence[int], suspect: int
) -> list[Edit]:
    """Return the edits of a function's body.

    A variable may stand for another of the same kind, or for any in a return or on the `suspect`
    line. A number may stand for its neighbours, one of `numbers`, or another in the function.
    """
    nodes = list(_editable(definition))
    constants = {node.value for node in nodes if isinstance(node, ast.Constant)}
    variables = {node.arg for node in ast.walk(definition) if isinstance(node, ast.arg)}
    variables |= {n.id for n in nodes if isinstance(n, ast.Name) and type(n.ctx) is ast.Store}

    measures = {"len", *_compared_calls(nodes)}  # such as score_hand
    open_lines = {suspect, *(node.lineno for node in nodes if isinstance(node, ast.Return))}

    def others_like(node: ast.Name) -> list[str]:
        name = node.id
        if name in measures:
            return sorted(measures - {name})
        if name not in variables:
            return [_MISTAKEN_FOR[name]] if name in _MISTAKEN_FOR else []
        return [
            other
            for other in sorted(variables - {name})
            if node.lineno in open_lines
            or not {name, other} <= kinds.keys()
            or kinds[name] & kinds[other]
        ]

    found = [*_of_blocks(definition, in_loop=False), *_parameters_swapped(definition)]
    for node in nodes:
        if isinstance(node, ast.expr):
            changed = _changed_expressions(node, others_like, constants | set(numbers))
            found += (Edit(node.lineno, {node: new}) for new in changed)
        elif isinstance(node, ast.stmt):
            changed_statements = _changed_statements(node, others_like)
            found += (Edit(node.lineno, {node: new}) for new in changed_statements)
        found += _edits_around(node)
        found += (Edit(line, {node: new}, larger=True) for line, new in _rewritten(node, variables))
    return found


def _editable(node: ast.AST) -> Iterator[ast.AST]:
    """Yield what is inside node, but for headers, patterns, docstrings and f-strings' text."""
    children = node.body if isinstance(node, Definition) else ast.iter_child_nodes(node)
    for child in children:
        is_text = isinstance(node, ast.JoinedStr | ast.Expr) and isinstance(child, ast.Constant)
        if not (is_text or isinstance(child, ast.pattern | ast.arguments)):
            yield child
            yield from _editable(child)


def _compared_calls(nodes: Sequence[ast.AST]) -> Iterator[str]:
    """Yield the names of the functions of one argument whose results are compared."""
    for node in nodes:
        match node:
            case ast.Compare(left=ast.Call(ast.Name(name), [ast.Name()])):
                yield name


def _parameters_swapped(definition: Definition) -> Iterator[Edit]:
    if len(names := [parameter.arg for parameter in definition.args.args]) == 2:
        targets = ast.Tuple([ast.Name(name, ast.Store()) for name in names], ast.Store())
        values = ast.Tuple([ast.Name(name, ast.Load()) for name in names[::-1]], ast.Load())
        first = definition.body[0]
        yield Edit(definition.lineno, {first: [ast.Assign([targets], values), first]})


def _changed_expressions(
    node: ast.expr, others_like: Callable[[ast.Name], list[str]], constants: set[Any]
) -> Iterator[ast.expr]:
    match node:
        case ast.Compare(a, [one, other], [ast.BinOp(b, ast.BitAnd() | ast.BitOr() as bit, c), d]):
            joined = ast.And() if isinstance(bit, ast.BitAnd) else ast.Or()
            yield ast.BoolOp(joined, [ast.Compare(a, [one], [b]), ast.Compare(c, [other], [d])])
        case ast.Compare(ops=ops):
            for at, op in enumerate(ops):
                for kind in _OPERATORS.get(type(op), ()):
                    yield altered(node, ops=[*ops[:at], kind(), *ops[at + 1 :]])
            if isinstance(node.left, ast.Name) and isinstance(node.comparators[0], ast.Constant):
                yield altered(node, left=ast.Call(ast.Name("len", ast.Load()), [node.left], []))
        case ast.BoolOp(op=op) | ast.BinOp(op=op):
            yield from (altered(node, op=kind()) for kind in _OPERATORS.get(type(op), ()))
            if isinstance(node, ast.BinOp) and isinstance(node.right, ast.Constant):
                yield node.left
        case ast.UnaryOp(operand=operand):
            yield operand
        case ast.Constant(bool(value)):
            yield ast.Constant(not value)
        case ast.Constant(int(value)):
            others = {0, 1, *(n for n in constants if type(n) is int)}
            near = [n for _, n in sorted((abs(n - value), n) for n in others)[:6]]
            values = dict.fromkeys([value - 1, value + 1, *near, value - 2, value + 2])
            yield from (ast.Constant(other) for other in values if other != value)
        case ast.Constant(str(value)) if len(value.split()) < 2:
            words = sorted(t for t in constants if type(t) is str and len(t.split()) < 2)
            texts = dict.fromkeys([value.lower(), " ", *words[:6]])
            yield from (ast.Constant(text) for text in texts if text != value)
            if value.isdecimal():
                yield ast.Constant(int(value))
        case ast.Name(ctx=ast.Load()):
            yield from (ast.Name(other, ast.Load()) for other in others_like(node))
        case ast.Attribute(attr=name, ctx=ast.Load()) if name in _MISTAKEN_FOR:
            yield altered(node, attr=_MISTAKEN_FOR[name])
        case ast.Call(ast.Attribute(attr="pop"), []):
            yield altered(node, args=[ast.Constant(0)])
        case ast.Subscript(ast.Attribute() as method, argument, ast.Load()):
            if not isinstance(argument, ast.Slice | ast.Tuple):
                yield ast.Call(method, [argument], [])
        case ast.Subscript(slice=ast.Constant(0), ctx=ast.Load()):
            yield altered(node, slice=ast.Slice(None, ast.Constant(-1), None))


def _changed_statements(
    node: ast.stmt, others_like: Callable[[ast.Name], list[str]]
) -> Iterator[list[ast.stmt]]:
    match node:
        case ast.Assign([ast.Name() as target], value):
            for other in others_like(target):
                yield [altered(node, targets=[altered(target, id=other)])]
            yield [ast.AugAssign(target, ast.Add(), value)]
            if isinstance(value, ast.Call):
                yield [ast.Expr(value)]
        case ast.Expr(ast.Attribute() | ast.Name() as uncalled):
            yield [ast.Expr(ast.Call(uncalled, [], []))]
        case ast.Expr(ast.BinOp(ast.Name(name), op, value)):
            yield [ast.AugAssign(ast.Name(name, ast.Store()), op, value)]
        case ast.Expr(ast.Compare(ast.Name(name), [ast.Eq()], [value])):
            yield [ast.Assign([ast.Name(name, ast.Store())], value)]
        case ast.AugAssign(target, op, value):
            yield from ([altered(node, op=kind())] for kind in _OPERATORS.get(type(op), ()))
            yield [ast.Assign([target], value)]
            for other in others_like(target) if isinstance(target, ast.Name) else ():
                yield [altered(node, target=altered(target, id=other))]
        case ast.Break():
            yield [ast.Continue()]
        case ast.Continue():
            yield [ast.Break()]
        case ast.If(test, body, []):
            yield [ast.While(test, body, [])]
        case ast.While(test, body, []) if not _leaves_loop(body):
            yield [ast.If(test, body, [])]


def _rewritten(node: ast.AST, variables: set[str]) -> Iterator[tuple[int, Replacement]]:
    """Yield the larger changes that beginners' code often needs, each with its line."""
    meant: list[Replacement] = []
    match node:
        case ast.List([*first, one, other], ast.Load()) | ast.Tuple(
            [*first, one, other], ast.Load()
        ):
            meant = [altered(node, elts=[*first, other, one])]
        case ast.BoolOp(op, [ast.Compare(left, [kind], [_]) as first, *rest]) if all(
            isinstance(each, ast.Constant) for each in rest
        ):
            meant = [ast.BoolOp(op, [first, *(ast.Compare(left, [kind], [each]) for each in rest)])]
        case ast.Call(args=[one, other]):
            meant = [altered(node, args=[other, one])]
        case ast.Subscript(ast.Name() as cards, ast.Name() | ast.BinOp() as index, ast.Load()):
            meant = [ast.Call(ast.Attribute(cards, "pop", ast.Load()), [index], [])]
        case ast.Return(ast.Name() | ast.Tuple()):
            meant = [[ast.Return(None)]]
        case ast.Return(ast.Call(args=[ast.Name() as changed]) as call):
            meant = [[ast.Expr(call), ast.Return(changed)]]
        case ast.Assign([ast.Name() as target], ast.BinOp(ast.Name(name), op, value)):
            meant = [[ast.AugAssign(target, op, value)]] if name == target.id else []
        case ast.Expr(ast.Call(ast.Name("print"), args)):
            meant = [[ast.Pass()]]
            if len(args) == 1 and not isinstance(args[0], ast.Constant | ast.Starred):
                meant.append([ast.Return(args[0])])
        case ast.Expr(ast.Call(ast.Name()) as call):
            meant = [[ast.Return(call)]]
        case ast.Expr(ast.Call(ast.Attribute(attr="sort" | "reverse"))):
            meant = [[ast.Pass()]]
    match node:
        case ast.Expr(ast.Call(ast.Name(name), [ast.Name(given)]) as call) if given in variables:
            if name != "print":  # its result is dropped
                meant.append([ast.Assign([ast.Name(given, ast.Store())], call)])
    return ((getattr(node, "lineno", 0), each) for each in meant)


def _edits_around(node: ast.AST) -> Iterator[Edit]:
    positions: list[ast.expr] = []
    match node:
        case ast.Subscript(slice=ast.Slice(lower, upper)):
            positions = [bound for bound in (lower, upper) if bound]
        case ast.Subscript(slice=index):
            positions = [index]
        case ast.Call(ast.Name(name) | ast.Attribute(attr=name), args) if name in _TAKE_POSITIONS:
            positions = args
        case ast.If(test) | ast.While(test) | ast.IfExp(test):
            yield Edit(test.lineno, {test: ast.UnaryOp(ast.Not(), test)})
        case ast.Assign(value=ast.Name() as value):
            yield Edit(value.lineno, {value: ast.UnaryOp(ast.Not(), value)}, larger=True)
        case ast.Assign(value=ast.Call(ast.Name("input")) as text):
            number = ast.Call(ast.Name("int", ast.Load()), [text], [])
            yield Edit(text.lineno, {text: number}, larger=True)
        case ast.For(iter=cards) if _shrinks(node):
            copied = ast.Call(ast.Name("list", ast.Load()), [cards], [])
            yield Edit(node.lineno, {cards: copied}, larger=True)
    for position in positions:
        if not isinstance(position, ast.Constant | ast.Starred | ast.Tuple):
            for op in (ast.Sub(), ast.Add()):
                moved = ast.BinOp(position, op, ast.Constant(1))
                yield Edit(position.lineno, {position: moved})


def _shrinks(loop: ast.For) -> bool:
    calls = {ast.unparse(node.func) for node in ast.walk(loop) if isinstance(node, ast.Call)}
    return any(f"{ast.unparse(loop.iter)}.{method}" in calls for method in ("remove", "pop"))


def _leaves_loop(statements: Sequence[ast.AST]) -> bool:
    """Return whether statements hold a break or a continue of a loop around them."""
    return any(
        isinstance(node, ast.Break | ast.Continue)
        or (
            not isinstance(node, ast.For | ast.While)
            and _leaves_loop([*ast.iter_child_nodes(node)])
        )
        for node in statements
    )


def _of_blocks(parent: ast.AST, in_loop: bool) -> Iterator[Edit]:
    """Yield the changes of one statement's indentation."""
    for name in ("body", "orelse", "handlers"):
        block = getattr(parent, name, [])
        looping = in_loop or (name == "body" and isinstance(parent, ast.For | ast.While))
        for node, following in zip(block, [*block[1:], None], strict=False):
            if isinstance(node, ast.If | ast.For | ast.While):
                if following:
                    for deeper in _ending_with(node, following):
                        yield Edit(
                            following.lineno,
                            {node: [deeper], following: [ast.Pass()]},
                            indents=True,
                        )
                for shorter, last in _without_last(node):
                    if looping or not _leaves_loop([last]):
                        yield Edit(last.lineno, {node: [shorter, last]}, indents=True)
                if _returns_at_once(node):
                    last = node.body[-1]
                    yield Edit(last.lineno, {last: [ast.Pass()]}, larger=True)
            if not isinstance(node, ast.expr):
                yield from _of_blocks(node, looping and not isinstance(node, Definition))


def _last_block(node: ast.If | ast.For | ast.While) -> tuple[str, list[ast.stmt]]:
    return ("orelse", node.orelse) if node.orelse else ("body", node.body)


def _ending_with(node: ast.stmt, statement: ast.stmt) -> Iterator[ast.stmt]:
    """Yield node with statement indented into it, to each depth."""
    if isinstance(node, ast.If | ast.For | ast.While):
        name, block = _last_block(node)
        yield altered(node, **{name: [*block, statement]})
        for deeper in _ending_with(block[-1], statement):
            yield altered(node, **{name: [*block[:-1], deeper]})


def _without_last(node: ast.stmt) -> Iterator[tuple[ast.stmt, ast.stmt]]:
    """Yield node without its last statement at each depth, and that statement."""
    if isinstance(node, ast.If | ast.For | ast.While):
        name, block = _last_block(node)
        if len(block) > 1:
            yield altered(node, **{name: block[:-1]}), block[-1]
        for shorter, last in _without_last(block[-1]):
            yield altered(node, **{name: [*block[:-1], shorter]}), last


def _returns_at_once(loop: ast.If | ast.For | ast.While) -> bool:
    returns = not isinstance(loop, ast.If) and isinstance(loop.body[-1], ast.Return)
    return returns and not _leaves_loop(loop.body)
