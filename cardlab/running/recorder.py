"""What code that instrumenting.py has rewritten calls as it runs, so that its steps are kept."""

import ast
import dis
import sys
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from types import CodeType, FrameType, FunctionType
from typing import Any, Literal, Self, TypeVar

from cardlab.running.budget import Budget
from cardlab.running.console import Console
from cardlab.running.instrumenting import Key, key_of
from cardlab.running.problems import describe, error_text, passes_errors_on
from cardlab.running.source import Source, definition_in, shared_tree
from cardlab.running.steps import Call, Frame, Step, Way
from cardlab.running.values import Snapshots, Value, snapshot

MOST_STEPS = 2_000  # of one call
# Beyond these, a call of a helper is a single step.
_MOST_STEPS_IN_ALL = 6_000
_DEEPEST = 6

_NOTHING = object()

T = TypeVar("T")


@dataclass
class _RunningCall:
    """A call that is being recorded, and its step that has begun and not finished, if any."""

    frame: FrameType
    source: Source
    statements: dict[Key, ast.stmt]
    state: tuple[Frame, ...] = ()  # after its latest step
    steps: list[Step] = field(default_factory=list)
    cut: bool = False
    returned: Value = snapshot(None)
    open: Key | None = None
    written: int = 0
    calls: list[Call] = field(default_factory=list)
    operands: dict[tuple[int, int], Value] = field(default_factory=dict)


class Recorder:
    """Keeps the steps of the next call, once `start` has been called."""

    truth = bool

    def __init__(
        self, budget: Budget, console: Console, functions: Mapping[str, FunctionType]
    ) -> None:
        self._budget, self._console, self._functions = budget, console, functions
        self._stack: list[_RunningCall | None] = []  # None for a call that is not recorded
        self._arguments: dict[str, object] | None = None
        self.finished: Call | None = None

    def start(self, arguments: dict[str, object]) -> None:
        """Record the next call, whose caller has these values."""
        self._arguments, self.finished = arguments, None
        self._snapshots, self._count = Snapshots(), 0
        home, self._globals = self._budget.namespace, set[str]()
        for function in self._functions.values():
            self._globals |= _globals_set_by(function.__code__)
            names = function.__code__.co_names
            self._globals |= {name for name in names if type(home.get(name)) in (list, dict, set)}

    # Each function's body is inside `with recorder.begin(text)`.

    def begin(self, text: str) -> Self:
        if self._stack:
            caller = self._running()
            room = caller and len(self._stack) < _DEEPEST and self._count < _MOST_STEPS_IN_ALL
        else:
            room = self._arguments is not None and not self.finished
        if not room:
            self._stack.append(None)
            return self
        frame = sys._getframe(1)
        call = _RunningCall(frame, *_read(text, frame.f_code))
        self._stack.append(call)
        self.open(*key_of(call.source.node))
        self.close()
        return self

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        try:
            self._abandon(error)
        finally:
            call = self._stack.pop()
        if call:
            error = self._budget.stopped or error
            problem = describe(error, self._budget.is_learners) if error else None
            returned = None if error else call.returned
            finished = Call(call.source, tuple(call.steps), call.cut, returned, problem)
            if caller := self._running():
                caller.calls.append(finished)
            else:
                self.finished = finished

    # A step is opened before its code runs, and closed after it.

    def open(self, line: int, column: int) -> Literal[True]:
        if call := self._stack[-1]:
            self._abandon(sys.exception())
            call.cut = len(call.steps) >= MOST_STEPS
            if not (call.cut or self._budget.stopped):
                call.open, call.written = Key(line, column), len(self._console.written)
                call.calls, call.operands = [], {}
        return True

    def close(self, way: Way = "next", error: str = "", returned: object = _NOTHING) -> None:
        if not ((call := self._running()) and call.open):
            return
        after = self._state()
        before = call.state or (*after[:-1], Frame(after[-1].title, {}))
        call.state = after
        if returned is not _NOTHING:
            call.returned = self._snapshots.of(returned)
            after = (*after[:-1], after[-1]._replace(returned=call.returned))
        screen = self._console.written
        step = Step(
            self._count,
            call.source,
            call.open,
            call.statements.get(call.open),
            way,
            before,
            after,
            "".join(screen[call.written :]),
            len(screen),
            tuple(call.calls),
            error,
            call.operands,
        )
        call.steps.append(step)
        call.open = None
        self._count += 1

    def returns(self, value: T) -> T:
        if (call := self._stack[-1]) and call.cut:
            call.returned = snapshot(value)
        self.close(returned=value)
        return value

    def subject(self, value: T) -> T:
        self.close()
        return value

    def see(self, value: T, line: int, column: int) -> T:
        if call := self._running():
            call.operands[line, column] = snapshot(value)
        return value

    def decide(self, answer: bool) -> bool:
        self.close("yes" if answer else "no")
        return answer

    @passes_errors_on
    def items(self, iterable: Iterable[T], line: int, column: int) -> Iterator[T]:
        for item in iterable:
            yield item
            self.open(line, column)
        self.close("no")

    def expect(self, wanted: Any) -> Any:
        """An except clause that fits closes its own step. Close that of one that does not."""
        kinds = wanted if isinstance(wanted, tuple) else (wanted,)
        valid = all(isinstance(kind, type) and issubclass(kind, BaseException) for kind in kinds)
        if valid and not isinstance(sys.exception(), kinds):
            self.close("no")
        return wanted

    def _running(self) -> _RunningCall | None:
        """Return the innermost call, if it is in the middle of a step that is being recorded."""
        call = self._stack[-1] if self._stack else None
        return call if call and call.open else None

    def _abandon(self, error: BaseException | None) -> None:
        """Close the step, if any, that never came to its end."""
        if self._budget.stopped:
            self.close("stopped")
        elif self._running():
            self.close("error", error_text(error) if error else "")

    def _state(self) -> tuple[Frame, ...]:
        home = self._budget.namespace
        live = [
            ("global", {name: home[name] for name in sorted(self._globals) if name in home}),
            ("caller", self._arguments or {}),
            *((call.source.node.name, call.frame.f_locals) for call in self._stack if call),
        ]
        self._snapshots.next_moment()
        of = self._snapshots.of
        return tuple(Frame(title, {n: of(x) for n, x in names.items()}) for title, names in live)


@lru_cache(maxsize=64)
def _read(text: str, code: CodeType) -> tuple[Source, dict[Key, ast.stmt]]:
    node = definition_in(shared_tree(text), code)
    statements = {key_of(part): part for part in ast.walk(node) if isinstance(part, ast.stmt)}
    return Source(text, code.co_filename, node), statements


def _globals_set_by(code: CodeType) -> set[str]:
    if dis.opmap["STORE_GLOBAL"] not in code.co_code[::2]:
        return set()  # as it nearly always is, and reading the instructions is slow
    return {op.argval for op in dis.get_instructions(code) if op.opname == "STORE_GLOBAL"}
