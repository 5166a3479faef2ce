"""Telling a long loop from one that gets nowhere, by its variables and never by the clock.

A loop that will end after thousands of rounds is counting: some number or length is closing in
on another, or on a constant in the code. Such a loop may use the whole budget of steps. Any other
is stopped much sooner, which matters when each round is slow.
"""

import gc
from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from types import FrameType, FunctionType
from typing import Any

from cardlab.running.memory import COLLECTIONS
from cardlab.running.problems import Growth
from cardlab.running.variables import Variable, codes_of, fields_of, variables_of

# A loop is looked at in this round, and again whenever the number of its rounds has doubled.
FIRST_LOOK = 128
MOST_ROUNDS = 4_096
# While a list grows, each round tends to be slower than the last.
MOST_ROUNDS_GROWING = 2_048
_TREND = 4  # looks
_FEW = 3  # items, as in a list that is only there to hold a counter
_LONG = 500  # items
_FAR = 10**15


@dataclass(frozen=True)
class Look:
    """The numbers and lengths that a run held at one moment, by where they were found."""

    numbers: dict[str, float]
    lengths: dict[str, tuple[int, str, type]]  # each with its variable's name, and its type
    has_iterator: bool  # which counts out of sight


def look_at(frames: Sequence[FrameType]) -> Look:
    """Return what frames hold now."""
    numbers: dict[str, float] = {"0": 0}
    lengths, has_iterator = {}, False
    for _, code in codes_of(frames):
        numbers |= {str(number): number for number in code.co_consts if _is_near(number)}
    for variable in variables_of(frames):
        for path, name, value in _parts(variable):
            if _is_near(value):
                numbers[path] = value
            elif type(value) in (*COLLECTIONS, str):
                numbers[path] = len(value)
                lengths[path] = len(value), name, type(value)
            has_iterator |= hasattr(type(value), "__next__")
    return Look(numbers, lengths, has_iterator)


def _is_near(value: Any) -> bool:
    return type(value) in (int, float) and abs(value) < _FAR


def _parts(variable: Variable) -> Iterator[tuple[str, str, Any]]:
    """Yield a path, a name and a value for a variable, and for what it holds directly."""
    name, value, frame = variable
    path = f"{frame.f_code.co_qualname}: {name}"
    yield path, name, value
    if type(value) is list and len(value) <= _FEW:
        yield from ((f"{path}[{at}]", name, item) for at, item in enumerate(value))
    elif type(value) is dict and len(value) <= FIRST_LOOK:
        yield from ((f"{path}[{at}]", name, item) for at, item in enumerate(value.values()))
    elif isinstance(value, FunctionType) and value.__globals__ is frame.f_globals:
        for inner, cell in zip(value.__code__.co_freevars, value.__closure__ or (), strict=True):
            yield from ((f"{path}.{inner}", inner, item) for item in gc.get_referents(cell))
    else:
        for field, item in fields_of(value).items():
            yield f"{path}.{field}", f"{name}.{field}", item


def growth_in(looks: Sequence[Look]) -> Growth | None:
    """Return what was longer at each look, and ended far longer than any hand or deck."""
    for path, (last, name, kind) in sorted(looks[-1].lengths.items(), key=lambda each: -each[1][0]):
        lengths = [look.lengths[path][0] for look in looks if path in look.lengths]
        rises = len(lengths) == len(looks) and all(a < b for a, b in pairwise(lengths))
        if rises and last >= _LONG:
            return Growth(name, kind)
    return None


class Headway:
    """Follows one loop, from the round of its first look."""

    def __init__(self) -> None:
        self._looks = deque[Look](maxlen=_TREND)
        self._trusted_until = 0
        self.growth: Growth | None = None

    def is_lost(self, rounds: int, look: Look) -> bool:
        """Take one more look, and return whether the loop shows no sign of ever ending."""
        self._looks.append(look)
        if len(self._looks) < _TREND:
            return False
        if look.has_iterator or self._closes_in():
            # It may pass what it closes in on, as with `while i < 10 * limit`.
            self._trusted_until = 64 * rounds
        self.growth = growth_in(self._looks)
        most = MOST_ROUNDS_GROWING if self.growth else MOST_ROUNDS
        return rounds >= max(most, self._trusted_until)

    def _closes_in(self) -> bool:
        series = {
            tuple(look.numbers[path] for look in self._looks)
            for path in self._looks[-1].numbers
            if all(path in look.numbers for look in self._looks)
        }
        limits = [each[0] for each in series if len(set(each)) == 1]
        rising = [each for each in series if all(a < b for a, b in pairwise(each))]
        falling = [each for each in series if all(a > b for a, b in pairwise(each))]
        ceiling = max([*limits, *(each[-1] for each in falling)])
        return any(each[-1] < ceiling for each in rising) or any(
            each[-1] > min(limits) for each in falling
        )
