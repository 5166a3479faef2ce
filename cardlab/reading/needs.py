"""Which statements of a script a function needs.

A check of a file runs only these, so the file's own tests and its last call never run. hand_in
writes only these, out of all the cells that have run.
"""

import ast
import builtins
import sys
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field

from cardlab.reading.salvage import Broken
from cardlab.reading.scopes import in_scope, names_bound
from cardlab.reading.script import Script, Statement
from cardlab.running.source import Definition

IMPORTS = ast.Import | ast.ImportFrom


@dataclass
class Needed:
    # Each statement comes after those that it needs, with the names for which it is there.
    statements: dict[Statement, set[str]] = field(default_factory=dict)
    users: dict[str, str] = field(default_factory=dict)  # for each name, the first that needs it
    # Variables that were left out, because they hide a built-in function that is called.
    hiding: dict[str, Statement] = field(default_factory=dict)


class Needs:
    """What the names of one script depend on.

    A top-level call of one of `exercises` is a test, and not a step of setting up. The last of
    them plays a whole game, and no statement that leads to it is ever needed.
    """

    def __init__(self, script: Script, exercises: Collection[str] = ()) -> None:
        self._script, self._exercises = script, list(exercises)
        self._order = {statement: n for n, statement in enumerate(script.statements)}
        imports = [s.node for s in script.statements if isinstance(s.node, ast.Import)]
        self._modules = {a.asname or a.name: a.name for node in imports for a in node.names}
        self._changers: dict[str, list[Statement]] = {}
        for statement in script.statements:
            for name in {*statement.binds, *self._changed_by(statement)}:
                self._changers.setdefault(name, []).append(statement)

    def of(self, names: Iterable[str], replaced: Collection[str] = ()) -> Needed:
        """Return what names need. Of a function in `replaced`, that is its def and its modules."""
        needed, seen = Needed(), set[tuple[str, Statement | None]]()

        def add(name: str, before: Statement | None, user: Statement | None) -> None:
            """Add what gives name its value at the time when `before` runs, or else in the end."""
            makers = self.makers(name, before)
            if user and (hiding := _hiding(name, makers, user)):
                needed.hiding.setdefault(name, hiding)
                return
            if (name, before) in seen:
                return
            seen.add((name, before))
            needed.users.setdefault(name, (user.binds or [name])[0] if user else name)
            for maker in makers:
                now, later = maker.reads
                if name in replaced and not before:
                    later = [each for each in later if each in self._modules]
                for read in now:
                    add(read, maker, maker)
                for time in dict.fromkeys([before, None if maker.defines else maker, None]):
                    for read in later:
                        add(read, time, maker)
                needed.statements.setdefault(maker, set()).add(name)

        for name in names:
            add(name, None, None)
        return needed

    def makers(self, name: str, before: Statement | None = None) -> list[Statement]:
        """Return the statement that last set name, and those that changed its value after that."""
        limit = self._order[before] if before else len(self._order)
        changers = [s for s in self._changers.get(name, []) if self._order[s] < limit]
        if definition := self._script.functions.get(name):
            # The last def counts, though a test or an import may have used its name since.
            later = [s for s in changers if self._order[s] > self._order[definition]]
            return [definition, *(s for s in later if _adds_to_function(s.node))]
        found: list[Statement] = []
        for statement in reversed(changers):
            if self._script.counts(statement, name) and not self._plays(statement):
                found.insert(0, statement)
                if statement.resets(name):
                    return found
        return found if hasattr(builtins, name) else [*self._changers.get("*", []), *found]

    def _plays(self, statement: Statement) -> bool:
        if isinstance(statement.node, ast.ClassDef):
            return False
        reached = [statement]
        for each in reached:
            for name in (*each.reads[0], *each.reads[1]):
                if name in self._exercises[-1:]:
                    return True
                if (function := self._script.functions.get(name)) and function not in reached:
                    reached.append(function)
        return False

    def _changed_by(self, statement: Statement) -> Iterator[str]:
        """Yield the names whose values running statement may change, without assigning to them."""
        for part in () if isinstance(statement.node, Broken) else in_scope(statement.node):
            if isinstance(part, ast.Expr) and _names_in(part).intersection(self._exercises):
                continue
            yield from self._mutated(part)
            match part:
                case ast.Expr(ast.Call(ast.Name(name), args)) if name in self._script.functions:
                    if isinstance(helper := self._script.functions[name].node, Definition):
                        yield from self._changed_in_call(helper, args)

    def _changed_in_call(self, helper: Definition, args: list[ast.expr]) -> Iterator[str]:
        local = {name for child in helper.body for name in names_bound(child)}
        passed = {p.arg: _root(arg) for p, arg in zip(helper.args.args, args, strict=False)}
        for part in ast.walk(helper):
            yield from part.names if isinstance(part, ast.Global) else ()
            yield from (passed.get(n, n) for n in self._mutated(part) if n not in local)

    def _mutated(self, node: ast.AST) -> list[str]:
        match node:
            case ast.Subscript(ctx=ast.Store() | ast.Del()) | ast.Attribute(ctx=ast.Store()):
                changed = [_root(node)]
            case ast.Expr(ast.Call(ast.Attribute(owner), args)):
                # A function of Python's library may change its first argument, such as a deck.
                in_library = self._modules.get(_root(owner)) in sys.stdlib_module_names
                changed = [_root(arg) for arg in args[:1]] if in_library else [_root(owner)]
            case _:
                changed = []
        return [name for name in changed if name and name not in self._modules]


def _hiding(name: str, makers: list[Statement], user: Statement) -> Statement | None:
    """Return a statement such as `sum = 0`, if user calls sum(...) and so means the built-in."""
    if not makers or not hasattr(builtins, name) or isinstance(user.node, Broken):
        return None
    last = makers[-1]
    if makers[0].defines or isinstance(last.node, IMPORTS | ast.ClassDef) or _is_alias(last.node):
        return None
    calls = (part.func for part in ast.walk(user.node) if isinstance(part, ast.Call))
    return makers[0] if any(isinstance(f, ast.Name) and f.id == name for f in calls) else None


def _names_in(node: ast.AST) -> set[str]:
    return {part.id for part in ast.walk(node) if isinstance(part, ast.Name)}


def _root(node: ast.AST) -> str:
    """Return 'a' for a.b[c], or '' if node starts with no name."""
    while isinstance(node, ast.Attribute | ast.Subscript):
        node = node.value
    return node.id if isinstance(node, ast.Name) else ""


def _is_alias(node: object) -> bool:
    return isinstance(node, ast.Assign) and isinstance(node.value, ast.Name)


def _adds_to_function(node: object) -> bool:
    """Return whether node gives a function another name, or an attribute."""
    sets_attribute = isinstance(node, ast.Assign) and isinstance(node.targets[0], ast.Attribute)
    return sets_attribute or _is_alias(node)
