"""Making a guarded copy of a function, and of everything of the learner's that it can reach."""

import ast
import copy
import inspect
import random
from collections import deque
from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import lru_cache, partial
from types import CellType, CodeType, FunctionType, ModuleType
from typing import Any

from cardlab.running import fakes, source
from cardlab.running.instrumenting import report_steps
from cardlab.running.source import in_library, is_library_class
from cardlab.running.step_counting import count_steps

_CACHED = type(lru_cache(len))


class Copy:
    """A copy of the globals `home`, filled in as far as the functions asked for can reach.

    What cannot be copied is shared with the notebook, and its code is traced.
    """

    def __init__(self, home: dict[str, Any], replace: Mapping[str, Any], recorded: bool) -> None:
        self._recorded = recorded
        self.home, self.namespace = home, home | dict(replace)
        self.names: set[str] = set()  # every global or attribute name that the code mentions
        self.texts: set[str] = set()  # every string that is written in the code
        self.functions: dict[str, FunctionType] = {}  # by qualified name
        self.needs_tracing = False  # some of the learner's code cannot count its own steps
        fakes.patches()  # which makes those of newly imported modules
        self._copies: dict[int, Any] = dict(fakes.fake_by_id)  # by the id of the original
        self._originals: list[object] = []  # kept alive, so that their ids are not used again
        # Replacing by identity also reaches a helper under an alias or in a default argument.
        self._replaced = {
            id(home[name]): new for name, new in replace.items() if callable(home.get(name))
        }

    def of(self, value: Any) -> Any:
        """Return the copy of value, even if it is one of the functions that are replaced."""
        if isinstance(value, str):
            self.texts.add(value)
        if type(value) in (str, int, float, bool, type(None)):
            return value
        if id(value) not in self._copies:
            self._originals.append(value)
            self._copies[id(value)] = self._made(value)
        return self._copies[id(value)]

    def substitute(self, originals: Iterable[object], new: object) -> None:
        """Let new be the copy of each of originals."""
        for original in originals:
            self._originals.append(original)
            self._copies[id(original)] = new

    def _rebuilt(self, function: FunctionType, code: CodeType) -> FunctionType:
        """Return function with other code, and with copies of all that it uses."""
        # Functions that share a variable of the function around them must go on sharing it.
        closure = function.__closure__ or ()
        fresh = [cell for cell in closure if id(cell) not in self._copies]
        cells = tuple(self._copies.setdefault(id(cell), CellType()) for cell in closure)
        new = FunctionType(code, self.namespace, function.__name__, None, cells)
        self._copies.setdefault(id(function), new)
        self.functions.setdefault(function.__code__.co_qualname, new)
        for cell in fresh:
            with suppress(ValueError):  # a cell that is still empty
                self._copies[id(cell)].cell_contents = self._part(cell.cell_contents)
        new.__defaults__ = tuple(map(self._part, function.__defaults__ or ()))
        new.__kwdefaults__ = self._parts(function.__kwdefaults__ or {})
        new.__dict__.update(self._parts(function.__dict__))
        self.reach(function.__code__)
        return new

    def reach(self, code: CodeType) -> None:
        """Copy the globals that code mentions."""
        for part in source.codes_in(code):
            for constant in part.co_consts:
                texts = constant if isinstance(constant, tuple | frozenset) else [constant]
                self.texts.update(text for text in texts if isinstance(text, str))
            for name in part.co_names:
                if name not in self.names:
                    self.names.add(name)
                    if name in self.home and self.namespace.get(name) is self.home[name]:
                        self.namespace[name] = self._part(self.home[name])

    def _part(self, value: Any) -> Any:
        return self._replaced.get(id(value)) or self.of(value)

    def _parts(self, named: Mapping[str, Any]) -> dict[str, Any]:
        return {name: self._part(value) for name, value in named.items()}

    def _made(self, value: Any) -> Any:
        kind = type(value)
        if kind is FunctionType and value.__globals__ is self.home:
            return self._function(value)
        if kind is random.Random:
            return fakes.GENERATOR
        # deepcopy would leave the functions in a table as they are, unguarded.
        if kind is list:
            self._copies[id(value)] = items = list[Any]()
            items.extend(map(self._part, value))
            return items
        if kind is dict:
            self._copies[id(value)] = table = dict[Any, Any]()
            table.update(self._parts(value))
            return table
        if kind is tuple:
            return tuple(map(self._part, value))
        if kind in (staticmethod, classmethod):
            return kind(self._part(value.__func__))
        if kind is _CACHED:
            return lru_cache(**value.cache_parameters())(self._part(value.__wrapped__))
        return self._class(value) if isinstance(value, type) else self._object(value)

    def _function(self, function: FunctionType) -> FunctionType:
        code = function.__code__
        if (text := source.text_behind(function)) is not None:
            code = _guarded(text, code.co_filename, code, self._recorded)
        elif not code.co_qualname.startswith("__create_fn__"):  # which dataclass wrote
            self.needs_tracing = True
        return self._rebuilt(function, code)

    def _class(self, kind: type) -> type:
        if is_library_class(kind):
            return kind
        if type(kind) is not type or "__slots__" in vars(kind):  # such as an Enum
            self.needs_tracing = True
            return kind
        twin = type(kind.__name__, tuple(map(self.of, kind.__bases__)), {})
        self._copies[id(kind)] = twin
        for name, member in vars(kind).items():
            if name not in ("__dict__", "__weakref__"):
                setattr(twin, name, self._part(member))
        return twin

    def _object(self, value: Any) -> Any:
        kind = self.of(type(value))
        if isinstance(value, list | dict | set | deque):
            with suppress(TypeError):  # what cannot be copied is shared
                return copy.deepcopy(value, self._copies)
        elif kind is not type(value) and kind.__new__ is object.__new__:
            twin = self._copies[id(value)] = object.__new__(kind)
            vars(twin).update(self._parts(vars(value)))
            return twin
        self.needs_tracing |= kind is not type(value) or _may_hold_learners_code(value)
        return value


def _may_hold_learners_code(value: Any) -> bool:
    if isinstance(value, ModuleType):
        return not in_library(getattr(value, "__file__", None) or "<frozen")
    if callable(value) and (code := getattr(inspect.unwrap(value), "__code__", None)):
        return not in_library(code.co_filename)
    return isinstance(value, partial | property)


@lru_cache(maxsize=256)
def _guarded(text: str, filename: str, code: CodeType, recorded: bool) -> CodeType:
    """Return code, compiled again so that it counts its steps, and reports them if recorded."""
    part = text
    for node in source.shared_tree(text).body:
        if isinstance(node, ast.FunctionDef) and source.first_line(node) == code.co_firstlineno:
            above = code.co_firstlineno - 1  # the rest of the file need not be compiled
            part = "\n" * above + "\n".join(text.split("\n")[above : node.end_lineno])
    tree = source.parse(part)
    tree = count_steps(report_steps(tree, text) if recorded else tree)
    return source.namesakes(source.compiled(tree, filename), code)[0]
