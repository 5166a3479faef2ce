"""Stopping code that would never stop by itself, or would take all the memory.

Code with source is rewritten to call a Budget (step_counting.py); other code is traced. Limits
are counts and sizes, so a slow or busy machine gives the same result as a quick one.
"""

import gc
import sys
from collections.abc import Callable, Iterable
from itertools import chain, repeat
from time import perf_counter
from types import FrameType
from typing import Any, NoReturn

from cardlab.errors import InternalError
from cardlab.running import memory
from cardlab.running.loops import loops_around
from cardlab.running.problems import (
    Problem,
    ProblemKind,
    Stop,
    describe,
    is_cardlabs_fault,
    passes_errors_on,
)
from cardlab.running.source import Function, in_library

STEPS = 500_000
MOST_ROUNDS = 2_048  # of a loop that has no set number of rounds
# The last steps of a budget are watched, to tell the long loop from the helpers that it calls.
_WATCHED = 500
# The clock only says when to weigh: no machine fills the allowed memory within this time.
_SECONDS_UNWEIGHED = 0.008
_KEPT = 100  # items of a list that outgrew the memory
_LONG = 500  # items: far more than any hand or deck
_NOUNS = {str: "string", int: "number", dict: "dictionary", set: "set"}


class Budget:
    """Counts the steps of one call at a time, of code whose globals are `namespace`."""

    # Set in a process that the system allows only so much memory.
    memory_is_capped = False

    def __init__(self, namespace: dict[str, Any], steps: int = STEPS) -> None:
        self.namespace, self.steps = namespace, steps
        self.most_rounds = MOST_ROUNDS
        self.stopped: Stop | None = None
        self.explains = True  # whether a crash is looked up in the source
        self._bug: BaseException | None = None
        self._left = self._allowed = steps
        self._next_weighing = perf_counter() + _SECONDS_UNWEIGHED
        self._rounds: dict[object, int] = {}  # of each open-ended loop, since it was entered
        self._watched: dict[FrameType, list[int]] = {}  # where each frame took the last steps

    @property
    def used(self) -> int:
        """The steps of the latest call. All that were allowed, if it was stopped."""
        return self._allowed - max(self._left, 0)

    def is_learners(self, frame: FrameType) -> bool:
        """Return whether frame runs the learner's code, and not a library's or cardlab's."""
        return frame.f_globals is self.namespace or not in_library(frame.f_code.co_filename)

    @passes_errors_on
    def run(
        self, function: Function, args: Iterable[object], steps: int | None = None
    ) -> tuple[Any, Problem | None]:
        """Call function on a fresh budget. Return its value, or why there is none.

        Raises InternalError if cardlab's own code failed during the call.
        """
        self._left = self._allowed = self.steps if steps is None else steps
        self.stopped = self._bug = value = problem = None
        try:
            value = function(*args)
        except (KeyboardInterrupt, InternalError):
            raise
        except BaseException as error:
            if is_cardlabs_fault(error, self.is_learners):
                raise InternalError(error) from error
            problem = describe(self.stopped or error, self.is_learners, explained=self.explains)
        finally:
            self._watched.clear()
        if stop := self.stopped:
            if self._bug:
                raise InternalError(self._bug) from self._bug
            problem = problem or describe(stop, self.is_learners)
            # Let go of the run's variables now, and not at some later collection.
            stop.frame = stop.__traceback__ = stop.__context__ = None
        return value, problem

    def stop(
        self, kind: ProblemKind, frame: FrameType | None = None, line: int = 0, seen: str = ""
    ) -> NoReturn:
        """End the run, for good. `seen` is a sentence on what the run was doing."""
        self._left = -1
        self.stopped = self.stopped or Stop(kind, frame, line, seen)
        raise self.stopped

    def fail(self, bug: BaseException) -> NoReturn:
        """End the run for an error of cardlab's, in a way that the learner's code cannot catch."""
        self._bug = self._bug or bug
        self.stop(ProblemKind.ERROR)

    # What rewritten code and the tracer call.

    def tick(self, frame: FrameType | None = None) -> bool:
        """Take a step: a call, or a round of a for loop."""
        self._left -= 1
        if self._left < _WATCHED or perf_counter() > self._next_weighing:
            self._inspect(frame or sys._getframe(1))
        return True

    def quick_tick(self, steps: int | None) -> Callable[[], bool]:
        """Return a tick for one run that is expected to go well. It tells less if it does not.

        Where memory needs no watching it only counts, and in C, which is four times as quick.
        Its steps are then apart from those of `round`, and are not among the `used`.
        """
        if not self.memory_is_capped:
            return self.tick
        overdrawn = iter(lambda: self.stop(ProblemKind.ENDLESS), False)
        return chain(repeat(True, self.steps if steps is None else steps), overdrawn).__next__

    def caught(self) -> None:
        """Take a step into an except clause, which may catch only the learner's own errors."""
        if (error := sys.exception()) and is_cardlabs_fault(error, self.is_learners):
            self.fail(error)
        self.tick(sys._getframe(1))

    def enter(self, loop: object) -> None:
        """Begin a loop that has no set number of rounds."""
        self._rounds[loop] = 0

    def round(self, loop: object, frame: FrameType | None = None) -> None:
        """Take a step in such a loop."""
        self._left -= 1
        if self._left < _WATCHED or perf_counter() > self._next_weighing:
            self._inspect(frame or sys._getframe(1))
        rounds = self._rounds[loop] = self._rounds[loop] + 1
        if rounds > self.most_rounds:
            frame = frame or sys._getframe(1)
            self._stop_loop(frame, frame.f_lineno)

    def watch_memory(self, frame: FrameType) -> None:
        """Weigh the run's variables, unless that has only just been done."""
        if perf_counter() > self._next_weighing:
            for variable in memory.variables_of(self.frames(frame)):
                if memory.too_large(variable.value):
                    self._stop_for_memory(variable)
            self._next_weighing = perf_counter() + _SECONDS_UNWEIGHED

    def _inspect(self, frame: FrameType) -> None:
        if self.stopped:
            raise self.stopped
        self.watch_memory(frame)
        if self._left < _WATCHED:
            self._watched.setdefault(frame, []).append(frame.f_lasti)  # f_lineno is slow
            if self._left < 0:
                self._stop_for_steps(self.frames(frame))

    def _stop_for_steps(self, frames: list[FrameType]) -> NoReturn:
        looping = next((each for each in frames if len(self._watched.get(each, ())) > 2), None)
        inner = frames[-1]
        if looping is None and sum(each.f_code is inner.f_code for each in frames) > 2:
            self.stop(ProblemKind.RECURSION, inner, inner.f_code.co_firstlineno)
        looping = looping or inner
        places = self._watched[looping]
        first = min(places[len(places) // 2 :])  # the outermost loop that is still going round
        line = next(line for _, end, line in looping.f_code.co_lines() if first < end)
        self._stop_loop(looping, line or looping.f_lineno)

    def _stop_loop(self, frame: FrameType, line: int) -> NoReturn:
        lists = [each for each in memory.variables_of([frame]) if type(each.value) is list]
        longest = max(lists, key=lambda each: len(each.value), default=None)
        seen = ""
        if longest and len(longest.value) >= _LONG:
            seen = f"By then `{longest.name}` had {len(longest.value):,} items."
        self.stop(ProblemKind.ENDLESS, frame, line, seen)

    def _stop_for_memory(self, large: memory.Variable) -> NoReturn:
        name, value, frame = large
        if type(value) is list:
            del value[_KEPT:]  # whoever passed the list in will want to show it
        else:
            gc.collect()  # what earlier runs left in their globals
        # The loop is named, since the line at which the weighing fell may vary.
        loops = loops_around(frame.f_code, frame.f_lineno)
        loops = [loop for loop in reversed(loops) if loop.open_ended] or loops
        seen = f"The {_NOUNS.get(type(value), 'list')} `{name}` became far too large."
        self.stop(ProblemKind.MEMORY, frame, loops[0].line if loops else frame.f_lineno, seen)

    def frames(self, innermost: FrameType) -> list[FrameType]:
        """Return the learner's frames in this run, from the outermost to `innermost`."""
        frames, frame = [innermost], innermost.f_back
        while frame and frame.f_code is not Budget.run.__code__:
            if self.is_learners(frame):
                frames.append(frame)
            frame = frame.f_back
        return frames[::-1]
