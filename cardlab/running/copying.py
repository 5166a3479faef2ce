"""Making a guarded copy of a function, and of everything of the learner's that it can reach."""

import copy
from collections import deque
from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from functools import lru_cache
from importlib import import_module
from types import (
    BuiltinMethodType,
    CellType,
    CodeType,
    FunctionType,
    MethodType,
    ModuleType,
    SimpleNamespace,
)
from typing import Any

from cardlab.running import source
from cardlab.running.fakes import fake_for, shared_generator
from cardlab.running.instrumenting import report_steps
from cardlab.running.source import in_library, is_library_class
from cardlab.running.step_counting import count_steps
from cardlab.running.values import fields_of

_CACHED = type(lru_cache(len))

# The learner's own members of each class that is lent to a Copy just now.
_lent: dict[type, dict[str, Any]] = {}


class Copy:
    """A copy of the globals `home`, filled in as far as the functions asked for can reach.

    A class is not copied, as its objects and subclasses would not follow. It holds copies of its
    members during `classes_lent`, and gets its own back afterwards.
    """

    def __init__(self, home: dict[str, Any], replace: Mapping[str, Any], recorded: bool) -> None:
        self._recorded = recorded
        self.home, self.namespace = home, home | dict(replace)
        self.names: set[str] = set()  # every global or attribute name that the code mentions
        self.texts: set[str] = set()  # every string that is written in the code
        self.functions: dict[str, FunctionType] = {}  # by qualified name
        self.needs_tracing = False  # some of the learner's code cannot count its own steps
        self._copies: dict[int, Any] = {}
        self._originals: list[object] = []  # kept alive, so that their ids are not used again
        # Replacing by identity also reaches a helper under an alias or in a default argument.
        self._replaced = {
            id(home[name]): new for name, new in replace.items() if callable(home.get(name))
        }
        self._members: dict[type, dict[str, Any]] = {}
        self._lending: ExitStack | None = None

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
            self.texts.update(text for text in part.co_consts if isinstance(text, str))
            for name in part.co_names:
                if name not in self.names:
                    self.names.add(name)
                    if name in self.home and self.namespace.get(name) is self.home[name]:
                        self.namespace[name] = self._part(self.home[name])
                    if name.partition(".")[0] == "numpy":
                        _load_numpy_random()

    @contextmanager
    def classes_lent(self) -> Iterator[None]:
        """Give the learner's classes the copies of their members for a while."""
        before = self._lending
        with ExitStack() as self._lending:
            for kind, members in self._members.items():
                self._lending.enter_context(_lending(kind, members))
            try:
                yield
            finally:
                self._lending = before

    def _part(self, value: Any) -> Any:
        return self._replaced.get(id(value)) or self.of(value)

    def _parts(self, named: Mapping[str, Any]) -> dict[str, Any]:
        return {name: self._part(value) for name, value in named.items()}

    def _made(self, value: Any) -> Any:
        kind = type(value)
        if ours := (callable(value) and fake_for(value)) or shared_generator(value):
            return ours
        if kind is FunctionType:
            return self._function(value)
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
        if kind in (MethodType, BuiltinMethodType):
            return self._method(value)
        if kind in (staticmethod, classmethod):
            return kind(self._part(value.__func__))
        if kind is property:
            return property(*map(self._part, (value.fget, value.fset, value.fdel)))
        if kind is _CACHED:
            return lru_cache(**value.cache_parameters())(self._part(value.__wrapped__))
        if isinstance(value, ModuleType):
            if value.__name__ == "numpy":
                _load_numpy_random()
            self.needs_tracing |= not in_library(getattr(value, "__file__", None) or "<frozen")
            return value
        return self._class(value) if isinstance(value, type) else self._object(value)

    def _function(self, function: FunctionType) -> FunctionType:
        code = function.__code__
        if function.__globals__ is not self.home:
            inner = getattr(function, "__wrapped__", function)
            filename = getattr(inner, "__code__", code).co_filename
            self.needs_tracing |= not in_library(filename)
            return function
        if (text := source.text_behind(function)) is not None:
            code = source.namesakes(_guarded(text, code.co_filename, self._recorded), code)[0]
        elif not code.co_qualname.startswith("__create_fn__"):  # which dataclass wrote
            self.needs_tracing = True
        return self._rebuilt(function, code)

    def _method(self, method: Any) -> Any:
        owner = method.__self__
        if owner is None or isinstance(owner, ModuleType):
            return method
        new = self._part(owner)
        if type(method) is MethodType and not shared_generator(owner):
            return MethodType(self._part(method.__func__), new)
        return method if new is owner else getattr(new, method.__name__)

    def _class(self, kind: type) -> type:
        self._copies[id(kind)] = kind
        if not is_library_class(kind):
            for base in kind.__bases__:
                self.of(base)
            own = _lent.get(kind, vars(kind))
            # Names such as _member_map_ and __slots__ are Python's own records.
            members = self._parts(
                {n: x for n, x in own.items() if callable(x) or not n[0] == n[-1] == "_"}
            )
            self._members[kind] = {name: x for name, x in members.items() if x is not own[name]}
            if self._lending:
                self._lending.enter_context(_lending(kind, self._members[kind]))
        return kind

    def _object(self, value: Any) -> Any:
        self.of(type(value))
        with suppress(Exception):  # what cannot be copied is shared
            if isinstance(value, list | dict | set | tuple | deque):
                return copy.deepcopy(value, self._copies)
            if type(value) is SimpleNamespace or not is_library_class(type(value)):
                twin = self._copies[id(value)] = copy.copy(value)
                for name, field in fields_of(value).items() if twin is not value else ():
                    object.__setattr__(twin, name, self._part(field))
                return twin
        return value


@contextmanager
def _lending(kind: type, members: dict[str, Any]) -> Iterator[None]:
    before, first = dict(vars(kind)), kind not in _lent
    own = _lent.setdefault(kind, before)
    _set_members(kind, own | members)
    try:
        yield
    finally:
        _set_members(kind, before)
        if first:
            del _lent[kind]


def _set_members(kind: type, members: dict[str, Any]) -> None:
    for name in vars(kind).keys() - members.keys():
        type.__delattr__(kind, name)
    for name, member in members.items():
        if name not in vars(kind) or vars(kind)[name] is not member:
            type.__setattr__(kind, name, member)


@lru_cache(maxsize=64)
def _guarded(text: str, filename: str, recorded: bool) -> CodeType:
    tree = source.parse(text)
    return source.compiled(count_steps(report_steps(tree, text) if recorded else tree), filename)


def _load_numpy_random() -> None:
    """numpy loads this on first use, and it cannot be seeded until then."""
    with suppress(ImportError):
        import_module("numpy.random")
