"""Making live functions from a script, by running only the statements that they need.

So a file's own tests, and the play() at its end, never run.
"""

import ast
import builtins
import dis
from collections.abc import Collection, Iterator
from contextlib import nullcontext
from dataclasses import dataclass
from functools import lru_cache
from types import CodeType, FrameType
from typing import Any

from cardlab.reading.salvage import Broken
from cardlab.reading.scopes import in_scope, names_bound
from cardlab.reading.script import Script, Statement
from cardlab.running import source
from cardlab.running.budget import Budget
from cardlab.running.console import Console, attached
from cardlab.running.source import Definition
from cardlab.running.tracing import Tracer

_IMPORTS = ast.Import | ast.ImportFrom
# The instructions that read a global, each with how many low bits of its argument are flags.
_FLAG_BITS = {"LOAD_GLOBAL": 1, "LOAD_NAME": 0, "LOAD_FROM_DICT_OR_GLOBALS": 0}
_LOADS = {dis.opmap[name]: bits for name, bits in _FLAG_BITS.items() if name in dis.opmap}


@dataclass(frozen=True)
class Loaded:
    """The variables that the needed statements made, and those that failed, in words."""

    namespace: dict[str, Any]
    failures: list[str]
    syntax_errors: dict[str, str]  # by the name that is needed and could not be defined
    doubts: list[str]  # where another version of something might have been meant


def globals_read(code: CodeType, nested: bool = True) -> list[str]:
    """Return the global names that code reads, with or without the functions inside it."""
    parts = source.codes_in(code) if nested else [code]
    return list(dict.fromkeys(name for part in parts for name in _names_loaded(part)))


def _names_loaded(code: CodeType) -> Iterator[str]:
    """Read the bytes themselves, as dis.get_instructions takes twenty times as long."""
    high = 0
    for op, low in zip(code.co_code[::2], code.co_code[1::2], strict=True):
        if op in _LOADS:
            yield code.co_names[(high | low) >> _LOADS[op]]
        high = (high | low) << 8 if op == dis.EXTENDED_ARG else 0


def load(
    script: Script, name: str, *, tested: Collection[str] = (), replaced: Collection[str] = ()
) -> Loaded:
    """Run what the function called name needs.

    A top-level call of a function in `tested` is a test, not a step of setting up. What only
    the functions in `replaced` need is left out.
    """
    needs = _Needs(script, tested)
    needed = needs.of(name, replaced)
    texts = {statement.cell.filename: statement.cell.text for statement in needed}
    for filename, text in texts.items():
        source.remember(text, filename)
    namespace: dict[str, Any] = {"__name__": "submission", "input": _input, source.TEXTS: texts}
    failures = [
        f"{place.capitalize()} makes a variable called {hidden}. After that, Python's own "
        f"{hidden}() no longer works. Give the variable another name."
        for hidden, place in needs.hidden.items()
    ]
    errors, made = {}, {}
    for statement in needed:
        if isinstance(statement.node, Broken):
            errors[statement.node.name] = statement.syntax_error
            continue
        if problem := _run(statement, _code(statement), namespace):
            failures.append(f"{statement.place.capitalize()} did not run: {problem}")
            continue
        if statement.defines:
            made[statement] = namespace[statement.defines]
        for bound in names_bound(statement.node):
            errors.pop(bound, None)
    # The last definition counts, though a test or an import may have used its name since.
    namespace.update({n: made[s] for n, s in script.functions.items() if s in made})
    errors = {name: error for name, error in errors.items() if name not in replaced}
    names = dict.fromkeys(n for s in needed for n in s.binds if n not in replaced)
    return Loaded(namespace, failures, errors, list(filter(None, map(script.doubt_about, names))))


def fixed_seed(script: Script, game: str) -> Statement | None:
    """Return the top-level statement that leaves `random` with the same seed on every run."""
    found = None
    for statement in script.statements:
        if isinstance(statement.node, Broken) or statement.defines:
            continue
        run = [statement]
        if called := next(filter(None, map(script.functions.get, _reads(statement))), None):
            # Such as main(), which seeds and then plays.
            body = called.node.body if isinstance(called.node, Definition) else []
            run += [Statement(called.cell, node) for node in body if game in _reads(called)]
        for each in run:
            match each.node:
                case ast.Expr(ast.Call(ast.Attribute(ast.Name(), "seed") | ast.Name("seed"), args)):
                    found = each if args and _is_fixed(args[0], script) else None
    return found


def _is_fixed(value: ast.expr, script: Script) -> bool:
    if isinstance(value, ast.Name):
        last = [statement.node for statement in script.setters(value.id)[-1:]]
        value = last[0].value if last and isinstance(last[0], ast.Assign) else value
    return isinstance(value, ast.Constant) and value.value is not None


def makers_in(script: Script, tested: Collection[str]) -> dict[str, list[Statement]]:
    """Return, for each name, the statements that may bind it or change its value, in order."""
    return _Needs(script, tested).makers


def _input(*prompt: object) -> str:
    # A name for input that the file keeps must follow the keyboard of whichever run is on.
    return builtins.input(*prompt)


def _run(statement: Statement, code: CodeType, namespace: dict[str, Any]) -> str:
    """Run one statement, and return what went wrong, or ''."""
    if _only_defines(statement.node):
        exec(code, namespace)
        return ""
    budget = Budget(namespace)
    console = Console(budget)
    console.reset(lambda prompt: "1")

    def is_learners(frame: FrameType) -> bool:
        return frame.f_globals is namespace

    # An import must get the real sys.stdout and time.sleep, not this run's stand-ins.
    with nullcontext() if isinstance(statement.node, _IMPORTS) else attached(console, 0):
        _, problem = budget.run(Tracer(budget, is_learners).run, [exec, code, namespace])
    return problem.error or problem.meaning if problem else ""


def _only_defines(node: object) -> bool:
    """Return whether node is a def with no decorator, default or annotation to work out."""
    return (
        isinstance(node, ast.FunctionDef)
        and not (node.decorator_list or node.returns)
        and not any(isinstance(part, ast.expr) for part in ast.walk(node.args))
    )


@lru_cache(maxsize=512)
def _code(statement: Statement) -> CodeType:
    assert not isinstance(statement.node, Broken)
    body = [statement.node]
    if "from __future__ import annotations" in statement.cell.text:
        body.insert(0, source.parse("from __future__ import annotations").body[0])
    return source.compiled(ast.Module(body, []), statement.cell.filename)


@lru_cache(maxsize=512)
def _reads(statement: Statement, nested: bool = True) -> list[str]:
    return [] if isinstance(statement.node, Broken) else globals_read(_code(statement), nested)


class _Needs:
    """Which statements of a script give a name its value."""

    def __init__(self, script: Script, tested: Collection[str]) -> None:
        self.script, self.tested = script, tested
        imports = [s.node for s in script.statements if isinstance(s.node, ast.Import)]
        self.modules = {name for node in imports for name in names_bound(node)}
        self.hidden: dict[str, str] = {}  # where each needed built-in name is given away
        self.makers: dict[str, list[Statement]] = {}
        for statement in script.statements:
            for name in set(self._changed(statement)):
                self.makers.setdefault(name, []).append(statement)

    def of(self, name: str, replaced: Collection[str]) -> list[Statement]:
        """Return the statements that name needs, in the file's order."""
        needed: set[Statement] = set()
        # Each name comes with whether the file's own version of it may really be called.
        waiting, seen = [(name, True), ("*", True)], set()
        while waiting:
            name, called = item = waiting.pop()
            if item in seen:
                continue
            seen.add(item)
            for statement in self._makers_of(name):
                needed.add(statement)
                setup = not statement.defines
                reads = _reads(statement, called or setup)
                waiting += [(read, setup or read not in replaced) for read in reads]
        return [statement for statement in self.script.statements if statement in needed]

    def _makers_of(self, name: str) -> list[Statement]:
        makers = [s for s in self.makers.get(name, []) if self.script.counts(s, name)]
        if last := self.script.functions.get(name):
            return [last, *(s for s in makers if _sets_attribute(s.node) or _is_alias(s.node))]
        if hasattr(builtins, name) and self._is_called(name):
            # `sum = 0` among the tests at the end is not what a function means by sum(...).
            hiding = [s for s in makers if not isinstance(s.node, _IMPORTS | ast.ClassDef)]
            for statement in hiding:
                if isinstance(statement.node, ast.AST) and name in names_bound(statement.node):
                    self.hidden.setdefault(name, statement.place)
            makers = [s for s in makers if s not in hiding]
        return [s for s in makers if isinstance(s.node, ast.ClassDef) or not self._plays(s, set())]

    def _is_called(self, name: str) -> bool:
        return any(f"{name}(" in cell.text for cell in self.script.cells)

    def _plays(self, statement: Statement, seen: set[str]) -> bool:
        fresh = set(_reads(statement)) - seen
        seen |= fresh
        inner = [self.script.functions[n] for n in fresh if n in self.script.functions]
        return "play" in fresh or any(self._plays(s, seen) for s in inner)

    def _changed(self, statement: Statement) -> Iterator[str]:
        """Yield the names that running statement may bind, or whose values it may change."""
        node = statement.node
        if isinstance(node, Broken):
            yield node.name
            return
        yield from names_bound(node)
        for part in in_scope(node):
            yield from self._mutated(part)
            match part:
                case ast.Expr(ast.Call(ast.Name(name), args)) if name not in self.tested:
                    helper = self.script.functions.get(name)
                    if helper and isinstance(helper.node, Definition):
                        yield from self._changed_by(helper.node, args)

    def _changed_by(self, helper: Definition, args: list[ast.expr]) -> Iterator[str]:
        parts = list(ast.walk(helper))
        local = {name for child in helper.body for name in names_bound(child)}
        passed = {p.arg: _root(arg) for p, arg in zip(helper.args.args, args, strict=False)}
        for part in parts:
            yield from part.names if isinstance(part, ast.Global) else ()
            yield from (passed.get(n, n) for n in self._mutated(part) if n not in local)

    def _mutated(self, node: ast.AST) -> Iterator[str]:
        match node:
            case ast.Subscript(ctx=ast.Store() | ast.Del()) | ast.Attribute(ctx=ast.Store()):
                changed = [_root(node)]
            case ast.Expr(ast.Call(ast.Attribute(owner), args)):
                is_library = _root(owner) in self.modules  # as in random.shuffle(DECK)
                changed = [_root(arg) for arg in args[:1]] if is_library else [_root(owner)]
            case _:
                changed = []
        yield from (name for name in changed if name and name not in self.modules)


def _root(node: ast.AST) -> str:
    """Return 'a' for a.b[c], or '' if node starts with no name."""
    while isinstance(node, ast.Attribute | ast.Subscript):
        node = node.value
    return node.id if isinstance(node, ast.Name) else ""


def _sets_attribute(node: object) -> bool:
    return isinstance(node, ast.Assign) and isinstance(node.targets[0], ast.Attribute)


def _is_alias(node: object) -> bool:
    return isinstance(node, ast.Assign) and isinstance(node.value, ast.Name)
