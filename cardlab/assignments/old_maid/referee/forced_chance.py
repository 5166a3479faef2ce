"""Seeing, and deciding, the random numbers that a play asks for.

All of `random` and `secrets` rests on two methods: a whole number below a bound, and a fraction.
"""

import random
import sys
from collections.abc import Callable, Iterator, MutableMapping
from contextlib import ExitStack, contextmanager
from types import FrameType
from typing import Any

# Is given the number of equally likely outcomes (None for a fraction), and returns where among
# them this number is to fall, from 0 up to 1; or None to leave it to chance.
Decide = Callable[[int | None], float | None]

_SHUFFLE = random.Random.shuffle.__code__


@contextmanager
def forced(decide: Decide, variables: MutableMapping[str, Any]) -> Iterator[None]:
    """Let `decide` settle each random number. `variables` may hold random.random by any name.

    A shuffle of n cards counts as one number, among their n rotations. Each card then has the same
    chance of each place as in a real shuffle.
    """
    swaps: list[int] = []
    shuffling: FrameType | None = None

    def whole(real: Callable[[Any, int], int]) -> Callable[[Any, int], int]:
        def below(self: Any, bound: int) -> int:
            nonlocal swaps, shuffling
            natural, caller = real(self, bound), sys._getframe(1)
            if caller is not shuffling:
                place = decide(bound)
                if caller.f_code is not _SHUFFLE:
                    return natural if place is None else int(place * bound)
                shuffling = caller
                swaps = [] if place is None else _swaps(bound, int(place * bound))
            return swaps.pop() if swaps else natural

        return below

    def fraction(real: Callable[..., float]) -> Callable[..., float]:
        def drawn(*self: object) -> float:
            natural, place = real(*self), decide(None)
            return natural if place is None else place

        return drawn

    with ExitStack() as undo:
        plain = random.random
        for scope in (variables, vars(random)):
            for name in [name for name, value in scope.items() if value is plain]:
                undo.callback(scope.__setitem__, name, plain)
                scope[name] = fraction(plain)
        kinds = [random.Random, *random.Random.__subclasses__()]
        for kind in kinds:
            for name, wrap in (("_randbelow", whole), ("random", fraction)):
                if name in vars(kind):
                    undo.callback(setattr, kind, name, vars(kind)[name])
                elif kind is random.Random:
                    undo.callback(delattr, kind, name)
                else:
                    continue
                setattr(kind, name, wrap(getattr(kind, name)))
        yield


def _swaps(size: int, rotation: int) -> list[int]:
    """Return the numbers that make random.shuffle rotate a list, the first one last."""
    order, swaps = list(range(size)), []
    for place in range(size - 1, 0, -1):
        other = order.index((place + rotation) % size)
        order[place], order[other] = order[other], order[place]
        swaps.append(other)
    return swaps[::-1]
