"""Estimating how much memory values take, in a way that every Python has, a browser's included."""

import itertools
import operator
import sys
from collections import deque
from collections.abc import Callable, Iterable
from types import FunctionType, MethodType, ModuleType
from typing import Any

from cardlab.running.variables import Variable, fields_of

# One more step may take a few times as much again before it can be weighed.
MOST_BYTES = 64_000_000
# Multiplying numbers that are any longer takes seconds.
_MOST_BITS = 500_000
_SAMPLE = 8
_SHARED = 12  # references, with room for those that looking at it makes
_POINTER = 8
_NUMBER = 32
_HOLD_NOTHING = (str, int, bool, FunctionType, MethodType, ModuleType)  # that is the learner's

COLLECTIONS = (list, tuple, set, frozenset, dict, deque)

# The operators that can make a huge value from small ones, in a single step.
OPERATORS: dict[str, Callable[[Any, Any], Any]] = {
    name: getattr(operator, name) for name in ("mul", "imul", "pow", "ipow", "lshift", "ilshift")
}


def weight(value: object, seen: set[int] | None = None) -> float:
    """Return about how many bytes value and all inside it take, leaving out what is in `seen`.

    A few items stand for all those of a long collection.

    >>> 80 < weight([[n, n] for n in range(1_000, 101_000)]) / 100_000 < 160
    True
    """
    seen = set() if seen is None else seen
    total, waiting = 0.0, [(value, 1.0)]
    while waiting:
        value, times = waiting.pop()
        if id(value) in seen:
            continue
        seen.add(id(value))
        total += times * sys.getsizeof(value, 0)
        if type(value) not in _HOLD_NOTHING:
            items, stands_for = _sample(value)
            waiting += [(item, 1 if is_shared(item) else times * stands_for) for item in items]
    return total


def is_shared(item: object) -> bool:
    """Return whether item is in many places, as one card may be, and so takes room only once."""
    return sys.getrefcount(item) > _SHARED


def _sample(value: Any) -> tuple[Iterable[object], float]:
    """Return some of the values that value holds, and how many each of them stands for."""
    base: Any = next((base for base in COLLECTIONS if issubclass(type(value), base)), None)
    if base is None:
        return fields_of(value).values(), 1
    length = base.__len__(value)
    # Every item of a short collection is weighed, as they may differ widely.
    stride = length // _SAMPLE if length > 8 * _SAMPLE else 1
    count = length // stride
    if base in (list, tuple):
        return base.__getitem__(value, slice(stride // 2, None, stride)), stride
    items = list(itertools.islice(base.__iter__(value), count))
    if base is dict:
        items += itertools.islice(reversed(dict.values(value)), count)
    return items, stride


def process_is_small() -> bool:
    """Return whether this whole process has never held too much. Then no variable does."""
    if sys.platform != "linux":
        return False
    import resource

    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024 < MOST_BYTES


def overweight(variables: Iterable[Variable]) -> Variable | None:
    """Return the heaviest of variables, if together they hold too much."""
    seen = set[int]()
    weighed = [(weight(variable.value, seen), variable) for variable in variables]
    if sum(size for size, _ in weighed) <= MOST_BYTES:
        return None
    return max(weighed, key=operator.itemgetter(0))[1]


def too_large(operator_name: str, left: Any, right: Any) -> type | None:
    """Return the type of an operator's result, if it would be too large to make.

    >>> too_large("mul", [0], 10**9), too_large("pow", 2, 10**9), too_large("mul", "-", 40)
    (<class 'list'>, <class 'int'>, None)
    """
    if type(left) is int and type(right) is int:
        if "mul" in operator_name:
            bits = left.bit_length() + right.bit_length()
        elif "pow" in operator_name:
            bits = max(left.bit_length() - 1, 0) * right
        else:
            bits = left.bit_length() + right
        return int if bits > _MOST_BITS else None
    items, times = (right, left) if type(left) is int else (left, right)
    if type(times) is int and type(items) in (list, tuple, deque, str, bytes):
        each = 1 if isinstance(items, str | bytes) else _POINTER
        return type(items) if len(items) * times * each > MOST_BYTES else None
    return None


def collectable(items: Any) -> Any | None:
    """Return the items of a range or of itertools, or None if a list could not hold them all.

    >>> collectable(itertools.repeat(0, 3)), collectable(itertools.count())
    ([0, 0, 0], None)
    """
    if type(items) is range:
        return None if items[MOST_BYTES // (_POINTER + _NUMBER) :] else items
    if type(items).__module__ != "itertools":
        return items
    made = list(itertools.islice(items, 1))
    most = MOST_BYTES // (_POINTER + _NUMBER + sys.getsizeof(made[0], 0)) if made else 1
    made += itertools.islice(items, most)
    return None if len(made) > most else made
