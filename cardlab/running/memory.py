"""Finding a variable that has grown too large, in a way that a browser's Python has too."""

import sys
from collections.abc import Iterable, Iterator
from itertools import islice
from types import FrameType, FunctionType, MethodType, ModuleType
from typing import Any, NamedTuple

from cardlab.running.values import fields_of

# One more step may take a few times as much again before it can be weighed.
MOST_BYTES = 32_000_000
_MOST_BITS = 500_000  # multiplying numbers that are any longer takes seconds
_NEWEST = 8  # items of a list, which are looked at too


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


def too_large(value: Any, depth: int = 2) -> bool:
    """Return whether value takes too much memory by itself, or one of its newest parts does."""
    if type(value) is int:
        return value.bit_length() > _MOST_BITS
    if sys.getsizeof(value, 0) > MOST_BYTES:
        return True
    if not depth or type(value) is str:
        return False
    if type(value) not in (list, tuple):
        value = (value if type(value) is dict else fields_of(value)).values()
    return any(too_large(part, depth - 1) for part in islice(reversed(value), _NEWEST))
