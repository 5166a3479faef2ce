"""Stopping code that would never stop by itself, or would take all the memory.

Code with source is rewritten to call a Budget (step_counting.py); other code is traced. Limits
are counts and sizes, so a slow or busy machine gives the same result as a quick one.
"""

import gc
import sys
from collections import Counter
from collections.abc import Callable, Iterable
from itertools import chain, repeat
from time import perf_counter
from types import FrameType
from typing import Any, NoReturn, TypeVar

from cardlab.running import memory
from cardlab.running.headway import FIRST_LOOK, Headway, Look, growth_in, look_at
from cardlab.running.loops import loops_around
from cardlab.running.problems import Growth, Problem, ProblemKind, Stop, describe
from cardlab.running.source import Function, in_library
from cardlab.running.variables import variables_of

STEPS = 500_000
# The last steps of a budget are watched, to tell the endless loop from the helpers that it calls.
_WATCHED = 500
# The clock only says when to weigh: no machine fills the allowed memory within this time.
_SECONDS_UNWEIGHED = 0.008
_KEPT = 100  # items of a list that outgrew the memory

T = TypeVar("T")


class Budget:
    """Counts the steps of one call at a time, of code whose globals are `namespace`."""

    # Set in a process that the system allows only so much memory.
    memory_is_capped = False

    def __init__(self, namespace: dict[str, Any], steps: int = STEPS) -> None:
        self.namespace, self.steps = namespace, steps
        self.stopped: Stop | None = None
        self._left = self._allowed = steps
        self._next_weighing = perf_counter() + _SECONDS_UNWEIGHED
        self._rounds: dict[object, int] = {}  # of each open-ended loop, since it was entered
        self._headways: dict[object, Headway] = {}
        self._watched: dict[FrameType, list[int]] = {}  # the lines of the last steps
        self._lines: dict[tuple[FrameType, int], int] = {}  # f_lineno is slow in long code
        self._first_look: Look | None = None
        self._built, self._weigh_built = 0, False

    @property
    def used(self) -> int:
        """The steps of the latest call. All that were allowed, if it was stopped."""
        return self._allowed - max(self._left, 0)

    def is_learners(self, frame: FrameType) -> bool:
        """Return whether frame runs the learner's code, and not a library's or a stand-in's."""
        return frame.f_globals is self.namespace or not in_library(frame.f_code.co_filename)

    def run(
        self, function: Function, args: Iterable[object], steps: int | None = None
    ) -> tuple[Any, Problem | None]:
        """Call function on a fresh budget. Return its value, or why there is none."""
        self._left = self._allowed = self.steps if steps is None else steps
        self.stopped = value = problem = None
        try:
            value = function(*args)
        except KeyboardInterrupt:
            raise
        except BaseException as error:
            problem = describe(self.stopped or error, self.is_learners)
        finally:
            if self._watched:
                self._watched, self._lines = {}, {}
        if stop := self.stopped:
            problem = problem or describe(stop, self.is_learners)
            # Let go of the run's variables now, and not at some later collection.
            stop.frame = stop.__traceback__ = stop.__context__ = None
        return value, problem

    def stop(
        self,
        kind: ProblemKind,
        frame: FrameType | None = None,
        line: int = 0,
        growth: Growth | None = None,
    ) -> NoReturn:
        """End the run, for good."""
        self._left = -1
        self.stopped = self.stopped or Stop(kind, frame, line, growth)
        raise self.stopped

    # What rewritten code and the tracer call.

    def tick(self, frame: FrameType | None = None) -> bool:
        """Take a step: a call, a round of a for loop, or an except clause."""
        self._left -= 1
        if self._left < _WATCHED or perf_counter() > self._next_weighing:
            self._inspect(frame or sys._getframe(1))
        return True

    def quick_tick(self, steps: int | None) -> Callable[[], bool]:
        """Return a tick for one run that is expected to go well. It tells less if it does not.

        Where memory needs no minding it only counts, and in C, which is four times as quick.
        Its steps are then apart from those of `round`, and are not among the `used`.
        """
        if not self.memory_is_capped:
            return self.tick
        overdrawn = iter(lambda: self.stop(ProblemKind.ENDLESS), False)
        return chain(repeat(True, self.steps if steps is None else steps), overdrawn).__next__

    def enter(self, loop: object) -> None:
        """Begin a loop that has no set number of rounds."""
        self._rounds[loop] = 0

    def round(self, loop: object, frame: FrameType | None = None) -> None:
        """Take a step in such a loop."""
        self._left -= 1
        if self._left < _WATCHED or perf_counter() > self._next_weighing:
            self._inspect(frame or sys._getframe(1))
        rounds = self._rounds[loop] = self._rounds[loop] + 1
        if rounds >= FIRST_LOOK and not rounds & (rounds - 1):
            frame = frame or sys._getframe(1)
            if rounds == FIRST_LOOK:
                self._headways[loop] = Headway()
            headway = self._headways[loop]
            if headway.is_lost(rounds, look_at(self._frames(frame))):
                self.stop(ProblemKind.ENDLESS, frame, frame.f_lineno, headway.growth)

    def operate(self, operator: str, left: Any, right: Any) -> Any:
        """Return the result of *, ** or <<, if there is room for it."""
        if kind := memory.too_large(operator, left, right):
            frame = sys._getframe(1)
            large = left if type(left) is kind else right
            names = (each.name for each in variables_of([frame]) if each.value is large)
            self._stop_for_memory(frame, Growth(next(names, ""), kind), large)
        return memory.OPERATORS[operator](left, right)

    def collect(self, items: Any) -> Any:
        """Return items, if there is room to put them all in a list."""
        if (fitting := memory.collectable(items)) is None and items is not None:
            self._stop_for_memory(sys._getframe(1), Growth("", list))
        return fitting

    def build_from(self, items: T) -> T:
        """Begin a comprehension. No variable holds what it has built so far."""
        self._built = 0
        return items

    def built(self, item: T) -> T:
        """Count an item of a comprehension."""
        self._built += 1
        if self._weigh_built:
            self._weigh_built = False
            if not memory.is_shared(item) and memory.weight(item) * self._built > memory.MOST_BYTES:
                self._stop_for_memory(sys._getframe(1), Growth("", list))
        return item

    def mind_memory(self, frame: FrameType) -> None:
        """Weigh the run's variables, unless that has only just been done."""
        if perf_counter() > self._next_weighing:
            small = self.memory_is_capped and memory.process_is_small()
            if heavy := not small and memory.overweight(variables_of(self._frames(frame))):
                name, value, holder = heavy
                self._stop_for_memory(holder, Growth(name, type(value)), value)
            self._weigh_built = True
            self._next_weighing = perf_counter() + _SECONDS_UNWEIGHED

    def _inspect(self, frame: FrameType) -> None:
        if self.stopped:
            raise self.stopped
        self.mind_memory(frame)
        if self._left < _WATCHED:
            if not self._watched:
                # A small budget is watched from its first step, and nothing gets large in it.
                self._first_look = look_at(self._frames(frame)) if self.used > _WATCHED else None
            if (place := (frame, frame.f_lasti)) not in self._lines:
                self._lines[place] = frame.f_lineno
            self._watched.setdefault(frame, []).append(self._lines[place])
            if self._left < 0:
                self._stop_for_steps(self._frames(frame))

    def _stop_for_steps(self, frames: list[FrameType]) -> NoReturn:
        looping = next((each for each in frames if len(self._watched.get(each, ())) > 2), None)
        calls = Counter(id(each.f_code) for each in frames)
        if looping is None and calls[id(frames[-1].f_code)] > 2:
            self.stop(ProblemKind.RECURSION, frames[-1], frames[-1].f_code.co_firstlineno)
        looping = looping or frames[-1]
        lines = self._watched[looping]
        growth = growth_in([self._first_look, look_at(frames)]) if self._first_look else None
        self.stop(ProblemKind.ENDLESS, looping, min(lines[len(lines) // 2 :]), growth)

    def _stop_for_memory(self, frame: FrameType, growth: Growth, value: object = None) -> NoReturn:
        # Whoever passed the list in will want to show it, and must be able to.
        if type(value) is list:
            del value[_KEPT:]
        else:
            gc.collect()  # what earlier runs left in their globals
        # The loop is named, since the line at which the weighing fell may vary.
        loops = loops_around(frame.f_code, frame.f_lineno)
        loops = [loop for loop in reversed(loops) if loop.open_ended] or loops
        self.stop(ProblemKind.MEMORY, frame, loops[0].line if loops else frame.f_lineno, growth)

    def _frames(self, innermost: FrameType) -> list[FrameType]:
        """Return the learner's frames in this run, from the outermost in."""
        frames, frame = [innermost], innermost.f_back
        while frame and frame.f_code is not Budget.run.__code__:
            if self.is_learners(frame):
                frames.append(frame)
            frame = frame.f_back
        return frames[::-1]
