"""Estimating how much memory a run holds, in a way that every Python has, a browser's included."""

import sys
from collections import deque
from collections.abc import Iterable, Iterator
from itertools import islice
from types import FrameType, FunctionType, MethodType, ModuleType
from typing import Any, NamedTuple

from cardlab.running.values import fields_of

# One more step may take a few times as much again before it can be weighed.
MOST_BYTES = 64_000_000
_MOST_BITS = 500_000  # multiplying numbers that are any longer takes seconds
_SAMPLE = 8  # items, which stand for all those of a long list
_SHARED = 12  # references, with room for those that looking at it makes

COLLECTIONS = (list, tuple, set, frozenset, dict, deque)


class Variable(NamedTuple):
    name: str
    value: Any
    frame: FrameType


def variables_of(frames: Iterable[FrameType]) -> Iterator[Variable]:
    """Yield the local variables of frames, and the globals that they or their helpers use."""
    for frame in frames:
        own = {} if frame.f_locals is frame.f_globals else dict(frame.f_locals)
        for name, value in (_globals_used(frame) | own).items():
            # A comprehension has one called ".0".
            if name.isidentifier() and type(value) not in (FunctionType, MethodType, ModuleType):
                yield Variable(name, value, frame)


def _globals_used(frame: FrameType) -> dict[str, Any]:
    home, used, names = frame.f_globals, {}, list(frame.f_code.co_names)
    for name in names:
        if name in home and name not in used:
            used[name] = value = home[name]
            if type(value) is FunctionType and value.__globals__ is home:
                names += value.__code__.co_names
    return used


def weight(value: object, seen: set[int]) -> float:
    """Return about how many bytes value and all inside it take, leaving out what is in `seen`.

    >>> 80 < weight([[n, n] for n in range(1_000, 101_000)], set()) / 100_000 < 160
    True
    """
    total, waiting = 0.0, [(value, 1.0)]
    while waiting:
        value, times = waiting.pop()
        if id(value) not in seen:
            seen.add(id(value))
            total += times * sys.getsizeof(value, 0)
            items, stands_for = _sample(value)
            # An item that is in many places, as one card may be, takes room only once.
            waiting += [
                (item, 1 if sys.getrefcount(item) > _SHARED else times * stands_for)
                for item in items
            ]
    return total


def _sample(value: Any) -> tuple[Iterable[object], float]:
    """Return some of the values that value holds, and how many each of them stands for."""
    if type(value) not in COLLECTIONS:
        return () if type(value) in (str, int) else fields_of(value).values(), 1
    stride = len(value) // _SAMPLE if len(value) > 8 * _SAMPLE else 1
    if type(value) in (list, tuple):
        return value[stride // 2 :: stride], stride
    items = value.values() if type(value) is dict else value
    return list(islice(items, len(value) // stride)), stride


def process_is_small() -> bool:
    """Return whether this whole process has never held too much. Then no variable does."""
    if sys.platform != "linux":
        return False
    import resource

    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024 < MOST_BYTES


def too_large(variables: Iterable[Variable]) -> Variable | None:
    """Return the largest of variables, if together they hold too much."""
    seen = set[int]()
    weighed = [(weight(each.value, seen), each) for each in variables]
    if sum(size for size, _ in weighed) > MOST_BYTES:
        return max(weighed, key=lambda pair: pair[0])[1]
    numbers = (each for _, each in weighed if type(each.value) is int)
    return next((each for each in numbers if each.value.bit_length() > _MOST_BITS), None)
