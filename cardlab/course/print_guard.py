"""Stopping a notebook's cell that prints for ever, before it takes the browser's tab down.

A cell is stopped when it prints much and fast, from a loop that has no set number of rounds and
gets nowhere. Printing that will end is left alone, unless it is far too much for a lesson.
A cell that is interrupted at input() is stopped too, even inside a bare `except:`.
"""

import builtins
import linecache
import sys
import threading
from contextlib import ExitStack, suppress
from itertools import dropwhile
from pathlib import Path
from time import perf_counter
from types import FrameType
from typing import Any, NoReturn

from cardlab.course import record
from cardlab.course.loop_progress import LoopProgress
from cardlab.course.shipped import FIRST_LESSON
from cardlab.running.budget import Budget
from cardlab.running.loops import EnclosingLoop, catches_everything, loops_around
from cardlab.running.problems import ProblemKind, Stop
from cardlab.running.source import Function
from cardlab.running.tracing import Tracer

MOST_LINES_IN_THE_COURSE = 200_000
_FIRST_LOOK = 1_024  # lines
_LINE = 200  # characters that weigh on a browser as much as a line does
_PICTURE = 20  # lines
_KEPT = 2_000  # characters
_KEPT_LINES = 15
_SLOW = 50  # lines a second: a log that goes on for hours is meant to


class EndlessPrinting(Stop):
    """Ends a cell. IPython shows its message in place of a traceback."""

    def __init__(self, code: str) -> None:
        super().__init__(ProblemKind.FLOOD)
        self.code = code

    def __str__(self) -> str:
        return "This cell printed far too much, so it was stopped."

    def _render_traceback_(self) -> list[str]:
        advice = "Nothing is lost. Fix the loop, and run the cell again."
        question = f"What would make this loop end?\n    {self.code}\n" if self.code else ""
        return [f"cardlab: {self}\n{question}{advice}"]


class Interrupted(Stop):
    """Ends a cell whose bare `except:` would catch the KeyboardInterrupt, and ask again."""

    def __init__(self) -> None:
        super().__init__(ProblemKind.INPUT)

    def _render_traceback_(self) -> list[str]:
        return ["cardlab: You stopped this cell. Nothing is lost."]


class CellGuard:
    """Counts what the cell that is running shows."""

    def __init__(self, shell: Any) -> None:
        self._shell, self._undo = shell, ExitStack()
        self._budget = Budget(shell.user_global_ns)
        self._forget()

    def begin(self, cell: object = None) -> None:
        self.end()
        self._before(sys.stdout, "write", self._text)
        self._before(sys.stderr, "write", self._text)
        self._before(self._shell.display_pub, "publish", lambda *_, **__: self._count(_PICTURE))
        self._before(self._shell.display_pub, "clear_output", lambda *_, **__: self._forget())
        self._watch_input()

    def end(self, result: object = None) -> None:
        self._undo.close()
        self._budget.stopped = None
        self._forget()

    def _forget(self) -> None:
        self._lines, self._next_look, self._began = 0.0, float(_FIRST_LOOK), perf_counter()
        self._start = ""  # of what has been printed
        self._loops: dict[tuple[int, EnclosingLoop], LoopProgress] = {}

    def _before(self, owner: Any, name: str, first: Function) -> None:
        """Have a method of owner call `first` with its arguments, until the cell ends."""
        method, thread = getattr(owner, name), threading.get_ident()
        active = True

        def watched(*args: object, **options: object) -> Any:
            if active and threading.get_ident() == thread:
                first(*args, **options)
            return method(*args, **options)

        def put_back() -> None:
            nonlocal active
            # IPython wraps write for a cell too, so `watched` may be under that, or gone.
            active = False
            if getattr(owner, name) is watched:
                setattr(owner, name, method)

        with suppress(AttributeError):  # a stream that is written in C
            setattr(owner, name, watched)
            self._undo.callback(put_back)

    def _watch_input(self) -> None:
        """The kernel puts its own input() in place for each cell, and takes it away afterwards."""
        ask = builtins.input

        def watched(prompt: object = "") -> str:
            try:
                return ask(prompt)
            except KeyboardInterrupt:
                frames = self._frames()
                if not any(catches_everything(f.f_code, f.f_lineno) for f in frames):
                    raise
            self._end_cell(frames, Interrupted())

        def put_back() -> None:
            if builtins.input is watched:
                builtins.input = ask

        builtins.input = watched
        self._undo.callback(put_back)

    def _text(self, text: object = "") -> None:
        if isinstance(text, str):
            self._start += text[: _KEPT - len(self._start)]
            self._count(max(text.count("\n") + len(text) / _LINE, 0.1))

    def _count(self, lines: float) -> None:
        self._lines += lines
        if self._lines < self._next_look:
            return
        self._next_look = min(2 * self._lines, self._lines + MOST_LINES_IN_THE_COURSE / 8)
        frames = self._frames()
        if (
            not frames
            or self._budget.stopped
            or self._lines < _SLOW * (perf_counter() - self._began)
        ):
            return
        loops = [
            (frame, loop) for frame in frames for loop in loops_around(frame.f_code, frame.f_lineno)
        ]
        for frame, loop in reversed(loops):
            if loop.open_ended:
                progress = self._loops.setdefault((id(frame), loop), LoopProgress())
                if progress.gets_nowhere(frames):
                    self._stop(frames, linecache.getline(frame.f_code.co_filename, loop.line))
        in_the_course = Path(FIRST_LESSON).exists() or Path(record.NAME).exists()
        if self._lines > MOST_LINES_IN_THE_COURSE and in_the_course:
            self._stop(frames, "")

    def _frames(self) -> list[FrameType]:
        """Return the frames of the cell and of the learner's functions, from the outermost in."""
        frames = self._budget.frames(sys._getframe())[:-1]
        # Whatever started the kernel is no part of the cell.
        return list(dropwhile(lambda f: f.f_globals is not self._budget.namespace, frames))

    def _stop(self, frames: list[FrameType], loop: str) -> NoReturn:
        # The message must be in sight, and not under thousands of lines.
        start = self._start.splitlines()[:_KEPT_LINES]
        self._shell.display_pub.clear_output()
        print(*start, "… and so on.", sep="\n")
        self._end_cell(frames, EndlessPrinting(loop.strip()))

    def _end_cell(self, frames: list[FrameType], stop: Stop) -> NoReturn:
        self._budget.stopped = stop
        # From here on each line of these frames raises again, so a bare except cannot carry on.
        self._undo.enter_context(Tracer(self._budget, frames.__contains__).tracing(frames))
        self._budget.stop(stop.kind)
