"""What a function is tried on."""

import pickle
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

T = TypeVar("T")


@dataclass(frozen=True, slots=True, eq=False)
class Case:
    """One call. The arguments are in the standard order, and each run gets a copy of them."""

    args: tuple[Any, ...]
    size: int = 0  # of several cases that fail, the smallest is shown
    returns: Any = None  # the right result, where there is only one
    leaves: tuple[Any, ...] | None = None  # the arguments afterwards, where that matters
    answers: Sequence[object] = ()  # to input()
    seed: int | None = None  # None leaves `random` as the case before left it, which is quicker
    detail: Any = None  # whatever else the exercise needs to know


# By name, in the order to try. Each group begins with its smallest case.
Groups = Mapping[str, Sequence[Case]]


def sample(cases: Sequence[Case], count: int) -> Sequence[Case]:
    """Return about so many cases: half are the smallest, and half are spread over the rest."""
    half = count // 2 + 1
    return [*cases[:half], *cases[half :: len(cases) // half + 1]]


def copy_of_cards(value: T) -> T:
    """Return a deep copy of lists, strings and numbers, ten times as quickly as deepcopy."""
    copied: T = pickle.loads(pickle.dumps(value))
    return copied
