"""Keeping code that has no source to its Budget, which is ten times slower than rewriting it."""

import dis
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from types import CodeType, FrameType
from typing import Any

from cardlab.running.budget import Budget
from cardlab.running.problems import Stop, passes_errors_on
from cardlab.running.source import Function
from cardlab.running.step_counting import BUDGET, TICK

_FOR_ITER = dis.opmap["FOR_ITER"]


class Tracer:
    """Takes a step at every call and every jump back in the wanted frames."""

    def __init__(self, budget: Budget, wanted: Callable[[FrameType], bool]) -> None:
        self.budget, self.wanted, self.active = budget, wanted, False

    @passes_errors_on
    def run(self, function: Function, *args: object) -> Any:
        with self.tracing():
            return function(*args)

    @contextmanager
    def tracing(self, running: Iterable[FrameType] = ()) -> Iterator[None]:
        """Trace the frames that begin from now on, and some that are running already."""
        before, self.active = sys.gettrace(), True
        for frame in running:
            frame.f_trace = self(frame, "call", None)
        sys.settrace(self)
        try:
            yield
        finally:
            self.active = False
            sys.settrace(before)

    def __call__(self, frame: FrameType, event: str, arg: object) -> Any:
        names = frame.f_code.co_names
        if TICK in names or BUDGET in names or not self.wanted(frame):
            return None
        frame.f_trace_opcodes = _spins(frame.f_code)
        return _Lines(self, _too_deep())


@lru_cache(maxsize=256)
def _spins(code: CodeType) -> bool:
    """Return whether code has a jump to itself, as in `while True: pass`. That is no new line."""
    return any(
        op.opcode in dis.hasjrel and op.argval == op.offset for op in dis.get_instructions(code)
    )


def _too_deep() -> bool:
    """Return whether Python's own limit is near. There, the trace function itself would fail."""
    try:
        return bool(sys._getframe(sys.getrecursionlimit() * 4 // 5))
    except ValueError:
        return False


class _Jumps:
    """Finds the rounds of one frame's loops, from the order of its instructions.

    It is apart from _Lines, which must not be kept alive by the traceback of a stop.
    """

    def __init__(self, budget: Budget) -> None:
        self.budget = budget
        self.last: int | None = None  # the offset of the last instruction seen
        self.loops: set[int] = set()  # the offsets to which the open loops jump back

    def reach(self, frame: FrameType) -> None:
        budget, last, offset = self.budget, self.last, frame.f_lasti
        self.last = offset
        if last is None or budget.stopped:
            budget.tick(frame)
        elif offset <= last:
            # Going round a loop leaves those inside it.
            self.loops = {start for start in self.loops if start <= offset}
            if frame.f_code.co_code[offset] == _FOR_ITER:
                budget.tick(frame)
                return
            loop = id(frame.f_code), offset
            if offset not in self.loops:
                self.loops.add(offset)
                budget.enter(loop)
            budget.round(loop, frame)
        else:
            budget.watch_memory(frame)


class _Lines:
    """The trace function of one frame.

    When it raises, Python switches tracing off and drops this object. Switching tracing on
    again at that moment is what stops a loop under a bare `except:`.
    """

    def __init__(self, tracer: Tracer, too_deep: bool = False) -> None:
        self.tracer, self.too_deep = tracer, too_deep
        self.raised_in: FrameType | None = None
        self.jumps = _Jumps(tracer.budget)

    def __call__(self, frame: FrameType, event: str, arg: object) -> Any:
        if event in ("line", "opcode"):
            try:
                if self.too_deep:
                    raise RecursionError
                self.jumps.reach(frame)
            except (Stop, RecursionError):
                self.raised_in = frame
                del self  # or the traceback would keep it alive
                raise

    def __del__(self) -> None:
        if self.tracer.active and self.raised_in:
            sys.settrace(self.tracer)
            self.raised_in.f_trace = _Lines(self.tracer)
