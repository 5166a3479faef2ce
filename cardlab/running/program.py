"""Running a learner's function on a guarded copy of everything that it uses."""

import ast
import copy
import os
import pickle
import random
import sys
import sysconfig
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from types import CellType, CodeType, FrameType, FunctionType, ModuleType
from typing import Any, NoReturn, Self

from cardlab.running import source
from cardlab.running.budget import STEPS, TICK, Budget, Tracer, add_ticks
from cardlab.running.console import (
    Answers,
    Console,
    attached,
    no_clearing,
    no_pause,
    quiet_system,
    repeatable_seed,
)
from cardlab.running.problems import Problem, describe
from cardlab.running.source import Definition, Function

_LIBRARIES = (
    "<frozen",
    str(Path(__file__).parent.parent) + os.sep,
    *(sysconfig.get_path(name) for name in ("stdlib", "purelib", "platlib")),
)
_STAND_INS: dict[int, Function] = {
    id(time.sleep): no_pause,
    id(random.seed): repeatable_seed,
    id(os.system): quiet_system,
}


@dataclass(slots=True)
class Outcome:
    """What came of one call."""

    value: Any
    problem: Problem | None
    written: list[str]  # each piece that went to the screen, prompts and echoed answers too
    prompts: list[str]
    steps: int = 0  # rounds of loops and calls of the learner's functions

    @property
    def printed(self) -> str:
        return "".join(self.written)


class Program:
    """A function, ready to be called without harm to the notebook that it came from.

    The function and its helpers run in a copy of their globals, where `replace` puts other
    helpers in place by name. Calls are made inside `with`, which seeds `random` (unless the
    seed is None), captures the screen, and puts both back.

    >>> from cardlab.old_maid import get_valid_input
    >>> with Program(get_valid_input) as program:
    ...     outcome = program.call(5, answers=[9, 2])
    >>> outcome.value
    2
    """

    def __init__(
        self,
        function: Function,
        replace: Mapping[str, Function] | None = None,
        *,
        seed: int | None = 0,
        steps: int = STEPS,
    ) -> None:
        self.budget = Budget(steps)
        self.console = Console(self.budget)
        self.names: set[str] = set()  # every global or attribute name that the code mentions
        self.texts: set[str] = set()  # every string that is written in the code
        # The copy of each of the learner's functions that has been reached, by qualified name.
        self.guarded: dict[str, FunctionType] = {}
        self._seed = seed
        self._original = source.plain_function(function)
        self._home = home = self._original.__globals__
        self._replace = dict(replace or {})
        self._copies: dict[int, Any] = {}
        # Replacing by identity also reaches a helper under an alias or in a default argument.
        self._replaced = {
            id(home[name]): new for name, new in self._replace.items() if callable(home.get(name))
        }
        self._needs_tracing = False
        self.namespace = home | self._replace
        self.namespace.update(
            {TICK: self.budget.tick, "input": self.console.input, "exit": _exit, "quit": _exit}
        )
        self.function: Function = self._guarded(function)

    def own(self, name: str) -> Function | None:
        """Return the learner's own helper of that name, guarded, even if it is replaced."""
        helper = self._home.get(name)
        return self._guarded(helper) if callable(helper) else None

    def rewritten(self, rewrite: Callable[[Definition], None]) -> Function:
        """Return the function as `rewrite` changes its syntax tree. Calls of it by name do not
        see the change. Raises CardlabError if it has no source."""
        code, found = self._original.__code__, source.source_of(self._original)
        tree = source.parse(found.text)
        rewrite(source.definition_in(tree, code))
        module = source.compiled(add_ticks(ast.fix_missing_locations(tree)), found.filename)
        return self._rebuilt(self._original, source.namesakes(module, code)[0])

    @contextmanager
    def swapped(self, name: str, definition: Definition) -> Iterator[None]:
        """Let definition be the body of `guarded[name]` for a while, whoever calls it.

        Only that def is compiled, and its tree is left as it is. Defaults and decorators stay
        those of the original. Raises SyntaxError if the tree is not valid Python.
        """
        function = self.guarded[name]
        before = function.__code__
        function.__code__ = _compiled_like(before, definition)
        try:
            self._copy_globals_of(function.__code__)
            yield
        finally:
            function.__code__ = before

    def __enter__(self) -> Self:
        self._attached = attached(self.console, self._seed)
        self._attached.__enter__()
        return self

    def __exit__(self, *error: object) -> None:
        self._attached.__exit__(None, None, None)

    def call(
        self,
        *args: object,
        answers: Answers = (),
        seed: int | None = None,
        steps: int | None = None,
    ) -> Outcome:
        """Call self.function. Whatever it does, this comes back, unless it loops inside C.

        With a seed, the call draws the random numbers that it would as the first call of a
        Program with that seed. `steps` is the budget of this call alone.
        """
        repeatable_seed(seed)
        return self._run(self.function, args, answers, steps)

    def call_each(self, arguments: Iterable[object], *, steps: int | None = None) -> Outcome:
        """Call self.function on each argument, all on one budget. The value lists the results."""
        return self._run(list, [map(self.function, arguments)], (), steps)

    def _run(
        self, function: Function, args: Iterable[object], answers: Answers, steps: int | None
    ) -> Outcome:
        budget, console = self.budget, self.console
        budget.reset(steps)
        console.reset(answers)
        value = error = None
        try:
            if self._needs_tracing:
                value = Tracer(budget, self.is_learners).run(function, *args)
            else:
                value = function(*args)
        except KeyboardInterrupt:
            raise
        except BaseException as raised:
            error = raised
        error = budget.stopped or error
        problem = None if error is None else describe(error, self.is_learners)
        return Outcome(value, problem, console.written, console.prompts, budget.used)

    def is_learners(self, frame: FrameType) -> bool:
        """Return whether frame runs the learner's code, and not a library's or a stand-in's."""
        in_library = frame.f_code.co_filename.startswith(_LIBRARIES)
        return frame.f_globals is self.namespace or not in_library

    def frames(self) -> Iterator[FrameType]:
        """Yield the learner's frames that are running now, innermost first."""
        frame: FrameType | None = sys._getframe(1)
        while frame and frame.f_code is not Program.call.__code__:
            if frame.f_globals is self.namespace or frame.f_globals is self._home:
                yield frame
            frame = frame.f_back

    def _copied(self, value: Any) -> Any:
        if isinstance(value, FunctionType) and value.__name__ == "clear_output":
            if str(value.__module__).startswith("IPython"):
                return no_clearing
        return self._replaced.get(id(value)) or _STAND_INS.get(id(value)) or self._guarded(value)

    def _guarded(self, value: Any) -> Any:
        if id(value) in self._copies:
            return self._copies[id(value)]
        if isinstance(value, FunctionType) and value.__globals__ is self._home:
            text = source.text_behind(value)
            code = value.__code__
            if text is None:
                self._needs_tracing = True
            else:
                code = source.namesakes(_with_ticks(text, code.co_filename), code)[0]
            return self._rebuilt(value, code)
        # deepcopy would leave the functions in a table as they are, unguarded.
        if type(value) is list:
            self._copies[id(value)] = items = list[Any]()
            items.extend(map(self._copied, value))
            return items
        if type(value) is dict:
            self._copies[id(value)] = table = dict[Any, Any]()
            table.update((key, self._copied(item)) for key, item in value.items())
            return table
        if type(value) is tuple:
            return tuple(map(self._copied, value))
        if isinstance(value, list | dict | set | tuple | deque | random.Random):
            with suppress(Exception):  # what cannot be copied is shared
                return copy.deepcopy(value, self._copies)
        elif isinstance(value, str):
            self.texts.add(value)
        elif _hides_code(value):
            self._needs_tracing = True
        return value

    def _rebuilt(self, function: FunctionType, code: CodeType) -> FunctionType:
        cells = tuple(CellType() for _ in function.__closure__ or ())
        new = FunctionType(code, self.namespace, function.__name__, None, cells)
        self._copies.setdefault(id(function), new)
        self.guarded.setdefault(function.__code__.co_qualname, new)
        for cell, old in zip(cells, function.__closure__ or (), strict=True):
            with suppress(ValueError):  # a cell that is still empty
                cell.cell_contents = self._copied(old.cell_contents)
        new.__defaults__ = tuple(map(self._copied, function.__defaults__ or ()))
        keywords = function.__kwdefaults__ or {}
        new.__kwdefaults__ = {name: self._copied(value) for name, value in keywords.items()}
        new.__dict__.update(function.__dict__)
        self._copy_globals_of(function.__code__)
        return new

    def _copy_globals_of(self, code: CodeType) -> None:
        for part in source.codes_in(code):
            self.texts.update(text for text in part.co_consts if isinstance(text, str))
            for name in part.co_names:
                if name not in self.names:
                    self.names.add(name)
                    if name in self._home and self.namespace[name] is self._home[name]:
                        self.namespace[name] = self._copied(self._home[name])


def _compiled_like(code: CodeType, definition: Definition) -> CodeType:
    """Return the guarded code of definition, fit to take the place of code."""
    body = pickle.loads(pickle.dumps(definition))
    if code.co_freevars:
        # It must share the same variables with the function around it, used or not.
        shared = ", ".join(code.co_freevars)
        around = source.parse(f"def _({shared}):\n def _():\n  if 0: {shared}").body[0]
        assert isinstance(around, Definition) and isinstance(around.body[0], Definition)
        body.body += around.body[0].body
        around.body, body = [body], around
    tree = ast.fix_missing_locations(ast.Module([body], []))
    module = source.compiled(add_ticks(tree), code.co_filename)
    found = next(c for c in source.codes_in(module) if c.co_name == definition.name)
    return found.replace(co_qualname=code.co_qualname)


@lru_cache(maxsize=64)
def _with_ticks(text: str, filename: str) -> CodeType:
    return source.compiled(add_ticks(source.parse(text)), filename)


def _hides_code(value: object) -> bool:
    """Return whether value may run code of the learner's that has been given no ticks."""
    value = getattr(value, "__wrapped__", None) or getattr(value, "func", None) or value
    if isinstance(value, FunctionType):
        return not value.__code__.co_filename.startswith(_LIBRARIES)
    if isinstance(value, ModuleType):
        return not (getattr(value, "__file__", None) or "<frozen").startswith(_LIBRARIES)
    members = vars(value if isinstance(value, type) else type(value)).values()
    return any(_hides_code(m) for m in members if isinstance(m, FunctionType | staticmethod))


def _exit(code: object = None) -> NoReturn:
    # In a notebook, the real exit() shuts the kernel down.
    raise SystemExit
