"""What is certain from a function's source, whatever else is wrong with it.

These notes only add to the report on a function that has failed. Each says what a line does, and
none says what its writer meant.
"""

import ast
import builtins
import inspect
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import Any, NamedTuple

from cardlab.checking.exercise import Exercise
from cardlab.checking.report import Note
from cardlab.checking.spelling import listed
from cardlab.running.recording import Recording
from cardlab.running.source import Definition, Source

_CHANGE_A_LIST = {"append", "extend", "insert", "remove", "sort", "reverse", "clear"}  # give None
_GIVE_A_VALUE = {"strip", "lower", "upper", "split", "replace", "join", "index", "count", "copy"}
_METHODS = {"pop", "shuffle", "randint", "choice", *_CHANGE_A_LIST, *_GIVE_A_VALUE}
_PURE_FUNCTIONS = {"sorted", "reversed", "len", "int", "str", "list", "sum", "min", "max", "range"}

Finding = tuple[ast.expr | ast.stmt, str]


class Surroundings(NamedTuple):
    """What is known around the functions that are read."""

    exercise: Exercise
    namespace: Mapping[str, Any]
    main: Source | None  # the function that was checked. The others are its helpers.
    procedures: set[str]  # the learner's functions that return nothing
    run: Recording | None  # the one that failed


@dataclass(frozen=True)
class _Code:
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


def source_notes(source: Source, around: Surroundings) -> list[Note]:
    """Return the notes on one function, those that matter most first."""
    code = _Code(source.node, around, source is around.main)
    readers = (
        _swapped_parameters,
        _parameters_replaced,
        _parameters_not_read,
        _functions_not_called,
        _names_with_no_value,
        _none_kept,
        _values_thrown_away,
        _parameters_assigned,
        _conditions,
        _random_positions,
        _early_returns,
        _lists_changed_in_loops,
    )
    notes = (
        note_at(source, node.lineno, says)._replace(leads=_may_harm(reader, node.lineno, around))
        for reader in readers
        for node, says in sorted(dict(reader(code)).items(), key=lambda found: found[0].lineno)
    )
    return list(dict.fromkeys(notes))


def _may_harm(reader: object, line: int, around: Surroundings) -> bool:
    """Return False if the failing run shows that what reader found at a line did no harm."""
    if (run := around.run) is None:
        return True
    if reader is _none_kept:
        returns_none = run.outcome.value is None and around.exercise.model.returns_value
        return bool(run.problem or returns_none or around.exercise.helpers)
    if reader is _lists_changed_in_loops:
        changes = (
            change for step in run.every_step if step.line == line for change in step.changes
        )
        return any(change.in_place and change.after.items for change in changes)
    return True


def _text(node: ast.AST) -> str:
    return f"`{ast.unparse(node)}`"


def _reads(node: ast.AST, name: str) -> bool:
    return any(
        isinstance(part, ast.Name)
        and part.id == name
        and isinstance(part.ctx, ast.Load)
        or (isinstance(part, ast.AugAssign) and ast.unparse(part.target) == name)
        for part in ast.walk(node)
    )


def _swapped_parameters(code: _Code) -> Iterator[Finding]:
    names, header = tuple(each.arg for each in code.node.args.args), code.around.exercise.header
    if code.is_main and names != header.parameters and sorted(names) == sorted(header.parameters):
        says = f"The parameters are not in the order of `{header}`. Arguments go to parameters by"
        yield code.node, f"{says} position, so `{names[0]}` gets the first argument."


def _parameters_replaced(code: _Code) -> Iterator[Finding]:
    for name in code.parameters:
        for statement in code.node.body:
            if _reads(statement, name):
                break
            if isinstance(statement, ast.Assign) and name in map(ast.unparse, statement.targets):
                says = f"This replaces the parameter `{name}` before it is read, so the caller's"
                yield statement, f"{says} value is lost. Remove this line, or use another name."
                break


def _parameters_not_read(code: _Code) -> Iterator[Finding]:
    used = {node.id for node in code.nodes if isinstance(node, ast.Name)}
    if unread := [f"`{name}`" for name in code.parameters if name not in used]:
        says = f"No line reads the parameter {listed(unread, 'or')}, so what the caller gives is"
        yield code.node, f"{says} never used. Work with {listed(unread)}."


def _functions_not_called(code: _Code) -> Iterator[Finding]:
    called = {ast.unparse(node.func) for node in code.nodes if isinstance(node, ast.Call)}
    for node in code.nodes:
        is_method = isinstance(node, ast.Attribute) and node.attr in _METHODS
        if not (is_method or (isinstance(node, ast.Name) and code.is_function(node.id))):
            continue
        assert isinstance(node, ast.expr)
        says = f"{_text(node)} is named here, but it is not called. A call needs round brackets"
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


def _names_with_no_value(code: _Code) -> Iterator[Finding]:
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


def _none_kept(code: _Code) -> Iterator[Finding]:
    for node in code.nodes:
        match node:
            case ast.Call(ast.Attribute(attr=name)) if name in {*_CHANGE_A_LIST, "shuffle"}:
                says = f"`{name}` changes the list in place, and returns None."
            case ast.Call(ast.Name("print")):
                says = "`print` shows text, and returns None."
            case ast.Call(ast.Name(name)) if name in code.around.procedures - code.variables:
                says = f"`{name}` has no `return` with a value, so it returns None."
            case ast.Call(ast.Name(name)) if name in code.around.exercise.helpers:
                if code.around.exercise.helpers[name].returns_value:
                    continue
                says = f"`{name}` does its work, and returns None."
            case _:
                continue
        match code.parents[node]:
            case ast.Assign([target]):
                yield node, f"{says} So assigning its result makes {_text(target)} None."
            case ast.Return() if code.around.exercise.model.returns_value:
                yield node, f"{says} So this line returns None."
            case ast.Call(outer) if outer is not node:
                yield node, f"{says} So {_text(outer)} is given None."


def _values_thrown_away(code: _Code) -> Iterator[Finding]:
    helpers = code.around.exercise.helpers
    give_values = {*_PURE_FUNCTIONS, *(name for name in helpers if helpers[name].returns_value)}
    if code.is_main and code.around.exercise.model.returns_value:
        give_values.add(code.node.name)
    keep = "To keep a value, assign it to a name with `=`."
    for node in code.nodes:
        match node:
            case ast.Expr() if code.is_inside(node, ast.Try):
                pass  # it may be there to see whether it stops with an error
            case ast.Expr(ast.Compare(ops=[ast.Eq()])):
                yield node, "`==` only compares, so this line changes nothing. One `=` assigns."
            case ast.Expr(ast.Subscript(ast.Attribute())):
                pass  # a call with square brackets
            case ast.Expr(ast.BinOp() | ast.Subscript() | ast.Compare() | ast.List() as value):
                yield node, f"This works out {_text(value)}, but does not keep the result. {keep}"
            case ast.Expr(ast.Call(ast.Name(code.node.name))) if code.node.name in give_values:
                yield node, "This calls the function again, but does not return that call's result."
            case ast.Expr(ast.Call(ast.Name(name))) if name in give_values:
                yield node, f"`{name}` returns a value, but this line does not keep it. {keep}"
            case ast.Expr(ast.Call(ast.Attribute(attr=name))) if name in _GIVE_A_VALUE:
                yield node, f"`{name}` returns a value, but this line does not keep it. {keep}"
            case ast.Assign([target], ast.UnaryOp(ast.UAdd(), value)):
                says = f"`=+` is not `+=`. This line sets {_text(target)} to {_text(value)}"
                yield node, f"{says}, and adds nothing."


def _parameters_assigned(code: _Code) -> Iterator[Finding]:
    """Yield the lines that make a new list from a parameter, where the caller never gets it."""
    if code.is_main and code.around.exercise.model.returns_value:
        return
    returns = [node for node in code.nodes if isinstance(node, ast.Return)]
    for node in code.nodes:
        match node:
            case ast.Assign(
                [ast.Name(name)],
                ast.Call(ast.Name())
                | ast.Subscript(slice=ast.Slice())
                | ast.BinOp(right=ast.List()),
            ) if name in (each.arg for each in code.node.args.args) and _reads(node.value, name):
                if not any(_reads(each, name) for each in returns) or code.is_main:
                    says = f"This assignment changes `{name}` only inside {code.node.name}."
                    how = "" if code.is_main else ", or return the new one and assign it there"
                    yield node, f"{says} The caller does not see it. Change the list in place{how}."


def _random_positions(code: _Code) -> Iterator[Finding]:
    for node in code.nodes:
        match node:
            case ast.Call(
                ast.Attribute(attr="randint"), [ast.Constant(0), ast.Call(ast.Name("len")) as size]
            ):
                says = f"`randint` can give its second argument too, here {_text(size)}."
                yield node, f"{says} The last position in a list is one less than its length."


def _conditions(code: _Code) -> Iterator[Finding]:
    for node in code.nodes:
        match node:
            case ast.BoolOp(op, values):
                word = "or" if isinstance(op, ast.Or) else "and"
                alone = [v for v in values if isinstance(v, ast.Constant) and v.value is not True]
                alone = [v for v in alone if v.value]
                if alone and isinstance(code.parents[node], ast.Compare):
                    says = f"Python works out {_text(node)} first, which gives just one value."
                    yield node, f"{says} Write a whole comparison on each side of `{word}`."
                elif alone and any(isinstance(value, ast.Compare) for value in values):
                    says = f"{_text(alone[0])} is not compared with anything, so it counts as true."
                    if word == "or":
                        says += f" That makes {_text(node)} always true."
                    yield node, f"{says} Write a whole comparison on each side of `{word}`."
            case ast.Compare(comparators=[*middle, _]):
                for part in middle:
                    if isinstance(part, ast.BinOp) and isinstance(part.op, ast.BitAnd | ast.BitOr):
                        sign, word = (
                            ("&", "and") if isinstance(part.op, ast.BitAnd) else ("|", "or")
                        )
                        says = f"`{sign}` is not `{word}`. Python works out {_text(part)} first"
                        yield node, f"{says}, and then compares. Join conditions with `{word}`."


def _early_returns(code: _Code) -> Iterator[Finding]:
    for node in [code.node, *code.nodes]:
        for block in (getattr(node, "body", None), getattr(node, "orelse", None)):
            for first, second in pairwise(block if isinstance(block, list) else ()):
                if isinstance(first, ast.Return):
                    says = f"This line can never run: the `return` on line {first.lineno} ends"
                    yield second, f"{says} the function first."
        if isinstance(node, ast.For | ast.While):
            skips = any(isinstance(part, ast.Continue | ast.Break) for part in ast.walk(node))
            if not skips and not code.is_inside(node, ast.Try) and (last := _return_in(node.body)):
                says = f"This `return` is inside the loop of line {node.lineno}. `return` ends the"
                yield last, f"{says} function, so the loop never gets to a second pass."


def _lists_changed_in_loops(code: _Code) -> Iterator[Finding]:
    for node in code.nodes:
        if isinstance(node, ast.For):
            yield from _changes_in(node, code)


def _return_in(block: list[ast.stmt]) -> ast.Return | None:
    """Return the last return of a block, if every way through the block ends at one."""
    for statement in block:
        if isinstance(statement, ast.Return):
            return statement
        if isinstance(statement, ast.If) and _return_in(statement.body):
            if last := _return_in(statement.orelse):
                return last
    return None


def _changes_in(loop: ast.For, code: _Code) -> Iterator[Finding]:
    """Yield the first line that takes items out of the list that a loop goes through."""
    match loop.iter:
        case ast.Name(name) | ast.Call(ast.Name("enumerate"), [ast.Name(name)]):
            effect = "The items after it move up one position, so the loop can skip one."
        case ast.Call(ast.Name("range"), [*_, end] as bounds) if len(bounds) < 3:
            lengths = [n.args[0] for n in ast.walk(end) if isinstance(n, ast.Call) and n.args]
            name = ast.unparse(lengths[0]) if lengths else ""
            if not any(
                isinstance(part, ast.Subscript) and ast.unparse(part.value) == name
                and _reads(part.slice, ast.unparse(loop.target))
                for part in ast.walk(loop)
            ):  # fmt: skip
                return
            effect = "The list gets shorter, but the loop still counts up to its old length."
        case _:
            return
    for node in ast.walk(loop):
        match node:
            case ast.Call(ast.Attribute(ast.Name(owner), "remove" | "pop")) | ast.Delete(
                [ast.Subscript(ast.Name(owner))]
            ) if owner == name and not _leaves_loop_after(node, code):
                says = f"This takes an item out of `{name}`, while the loop of line {loop.lineno}"
                yield node, f"{says} is going through `{name}`. {effect} Fill a new list instead."
                return


def _leaves_loop_after(node: ast.AST, code: _Code) -> bool:
    while not isinstance(node, ast.stmt):
        node = code.parents[node]
    parent = code.parents[node]
    block = next(b for _, b in ast.iter_fields(parent) if isinstance(b, list) and node in b)
    return isinstance(block[-1], ast.Break | ast.Return)


def returns_value(definition: Definition) -> bool:
    gives = (node for node in ast.walk(definition) if isinstance(node, ast.Return | ast.Yield))
    return any(node.value for node in gives)


def missing_return(source: Source, ran: set[int]) -> Iterator[Note]:
    """Yield a note if no line of a function returns a value."""
    nodes = list(ast.walk(source.node))
    if returns_value(source.node):
        return
    prints = [n for n in nodes if isinstance(n, ast.Call) and ast.unparse(n.func) == "print"]
    says = "No line returns a value, so the caller gets None."
    if prints:
        says += " `print` only shows a value on the screen. `return` gives it back to the caller."
    else:
        says += " Give the result back with `return`."
    lines = sorted((node.lineno in ran, node.lineno) for node in prints)
    yield note_at(source, lines[-1][1] if lines else source.node.lineno, says)


def note_at(source: Source, line: int, says: str = "") -> Note:
    return Note(says, line, source.node.name, source.text.split("\n")[line - 1].strip())
