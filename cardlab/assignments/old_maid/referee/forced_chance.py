"""Seeing, and deciding, the random numbers that a play asks for.

All of `random` and `secrets` rests on two methods: a whole number below a bound, and a fraction.
"""

import random
from collections.abc import Callable, Iterator, MutableMapping
from contextlib import ExitStack, contextmanager
from typing import Any

# Is given the number of equally likely outcomes (None for a fraction), and returns where among
# them this number is to fall, from 0 up to 1; or None to leave it to chance.
Decide = Callable[[int | None], float | None]


@contextmanager
def forced(decide: Decide, variables: MutableMapping[str, Any]) -> Iterator[None]:
    """Let `decide` settle each random number. `variables` may hold random.random by any name."""

    def whole(real: Callable[[Any, int], int]) -> Callable[[Any, int], int]:
        def below(self: Any, bound: int) -> int:
            natural, place = real(self, bound), decide(bound)
            return natural if place is None else int(place * bound)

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
