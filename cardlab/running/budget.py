"""Stopping code that would never stop by itself.

Code with source gets a call of Budget.tick in every loop, function and except clause. Code
without source is traced instead, which is ten times slower.
"""

import ast
import dis
import sys
from collections.abc import Callable
from functools import lru_cache
from time import monotonic, thread_time
from types import CodeType, FrameType
from typing import Any, NoReturn

from cardlab.running.problems import ProblemKind, Stop

TICK = "_cardlab_tick_"
STEPS = 500_000
# For loops whose steps grow dearer, such as one that doubles a list: after this long on the
# clock, a call may use this much processor time again. A busy machine cannot trip that.
SECONDS = 0.5
# The last steps of the budget are watched, to tell the endless loop from the helpers it calls.
_WATCHED = 2_000


class Budget:
    """Counts the steps of one call."""

    __slots__ = ("allowed", "deadline", "left", "processor_deadline", "steps", "stopped", "watched")

    def __init__(self, steps: int = STEPS) -> None:
        self.steps = steps
        self.reset()

    @property
    def used(self) -> int:
        """The steps taken since the last reset. All of them, if the run was stopped."""
        return self.allowed - max(self.left, 0)

    def reset(self, steps: int | None = None) -> None:
        self.left = self.allowed = self.steps if steps is None else steps
        self.deadline = monotonic() + SECONDS
        self.processor_deadline = 0.0
        self.stopped: Stop | None = None
        self.watched: dict[FrameType, list[int]] | None = None

    def tick(self, frame: FrameType | None = None) -> bool:
        self.left -= 1
        if self.left < _WATCHED or monotonic() > self.deadline:
            self._overdrawn(frame or sys._getframe(1))
        return True

    def stop(self, kind: ProblemKind, frame: FrameType | None = None, line: int = 0) -> NoReturn:
        """End the run, for good."""
        self.left = -1
        self.stopped = self.stopped or Stop(kind, frame, line)
        raise self.stopped

    def _overdrawn(self, frame: FrameType) -> None:
        if self.stopped:
            raise self.stopped
        now = thread_time()
        self.processor_deadline = self.processor_deadline or now + SECONDS
        if self.watched is None:
            self.watched = {}
        self.watched.setdefault(frame, []).append(frame.f_lineno)
        if self.left < 0 or now > self.processor_deadline:
            looping, caller = frame, frame.f_back
            while caller:
                if len(self.watched.get(caller, ())) > 2:
                    looping = caller
                caller = caller.f_back
            lines = self.watched[looping]
            self.stop(ProblemKind.ENDLESS, looping, min(lines[len(lines) // 2 :]))


def add_ticks(tree: ast.Module) -> ast.Module:
    """Put ticks into tree, and return it."""
    for node in list(ast.walk(tree)):
        if isinstance(node, ast.comprehension):
            node.ifs.insert(0, _tick(node.iter))
        elif isinstance(node, ast.For | ast.While | ast.ExceptHandler):
            node.body.insert(0, ast.Expr(_tick(node)))
        elif isinstance(node, ast.FunctionDef):
            node.body.insert(0, ast.Expr(_tick(node.body[0])))
    for node in ast.walk(tree):
        if isinstance(node, ast.Expr) and not hasattr(node, "lineno"):
            ast.copy_location(node, node.value)
    return ast.fix_missing_locations(tree)


def _tick(at: ast.expr | ast.stmt | ast.ExceptHandler) -> ast.expr:
    call = ast.Call(ast.Name(TICK, ast.Load()), [], [])
    call.lineno = call.end_lineno = at.lineno
    call.col_offset = call.end_col_offset = at.col_offset
    return call


class Tracer:
    """Ticks on every line of the wanted frames, while a function runs."""

    def __init__(self, budget: Budget, wanted: Callable[[FrameType], bool]) -> None:
        self.budget, self.wanted, self.active = budget, wanted, False

    def run(self, function: Callable[..., Any], *args: object) -> Any:
        before, self.active = sys.gettrace(), True
        sys.settrace(self)
        try:
            return function(*args)
        finally:
            self.active = False
            sys.settrace(before)

    def __call__(self, frame: FrameType, event: str, arg: object) -> Any:
        if not self.wanted(frame):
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


class _Lines:
    """The trace function of one frame.

    When it raises, Python switches tracing off and drops this object. Switching tracing on
    again at that moment is what stops a loop under a bare `except:`.
    """

    def __init__(self, tracer: Tracer, too_deep: bool = False) -> None:
        self.tracer, self.too_deep = tracer, too_deep
        self.raised_in: FrameType | None = None

    def __call__(self, frame: FrameType, event: str, arg: object) -> Any:
        if event in ("line", "opcode"):
            try:
                if self.too_deep:
                    raise RecursionError
                self.tracer.budget.tick(frame)
            except (Stop, RecursionError):
                self.raised_in = frame
                del self  # or the traceback would keep it alive
                raise

    def __del__(self) -> None:
        if self.tracer.active and self.raised_in:
            sys.settrace(self.tracer)
            self.raised_in.f_trace = _Lines(self.tracer)
