"""What a learner's code gets in place of chance, the clock and the terminal, during a run.

All chance comes from the one generator of `random`, so one seed repeats a whole run. Libraries
go on getting the real things.
"""

import os
import random
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import cache
from subprocess import CompletedProcess
from typing import Any, NoReturn

from cardlab.running.problems import passes_errors_on
from cardlab.running.source import Function, in_library

GENERATOR: random.Random = random.seed.__self__  # type: ignore[attr-defined]

# A seed is taken to be meant as a fresh one, if the code that sets it uses one of these.
_VARYING = {"time_ns", "perf_counter", "now", "today", "getpid"}
_START_OF_TIME = 1.7e9
_SECONDS_A_READING = 0.005

_real_seed = random.Random.seed
_readings = 0  # of the clock, since chance was last started


def reseed(seed: int | None) -> None:
    """Start all chance again from seed, and the clock too. None changes nothing."""
    global _readings
    if seed is not None:
        _readings = 0
        _real_seed(GENERATOR, seed)
        if numpy := sys.modules.get("numpy"):
            numpy.random.seed(seed % 2**32)


def _seed(a: Any = None, version: int = 2) -> None:
    """Obey a fixed seed, and ignore one that would differ from run to run."""
    names = sys._getframe(2).f_code.co_names
    if not (a is None or _readings or _VARYING.intersection(names)):
        _real_seed(GENERATOR, a, version)


def _seed_own(generator: random.Random, a: Any = None, version: int = 2) -> None:
    """Start a generator that has no fixed seed, such as random.Random(), from the seeded one."""
    _real_seed(generator, GENERATOR.getrandbits(64) if a is None or _readings else a, version)


def _now() -> float:
    """Return the time by a clock that moves only when it is read."""
    global _readings
    _readings += 1
    return _START_OF_TIME + _readings * _SECONDS_A_READING


def exit_instead(*args: object) -> NoReturn:
    """Stands in for the ways of leaving that would shut a notebook's kernel down."""
    raise SystemExit


def _giving(value: object) -> Function:
    return lambda *args, **options: value


# What the learner's own calls get, by module and name.
_FAKES: dict[tuple[str, str], Function] = {
    ("random", "seed"): _seed,
    ("time", "time"): _now,
    ("time", "sleep"): _giving(None),
    # A game runs a shell command only to clear the screen, or to pause.
    ("os", "system"): _giving(0),
    ("subprocess", "call"): _giving(0),
    ("subprocess", "check_call"): _giving(0),
    ("subprocess", "run"): _giving(CompletedProcess("", 0, "", "")),
    ("os", "get_terminal_size"): _giving(os.terminal_size((80, 24))),
    ("IPython.display", "clear_output"): _giving(None),
    ("sys", "setrecursionlimit"): _giving(None),
    ("os", "_exit"): exit_instead,
}
# By the id of the real function, for a learner who imported that by name.
fake_by_id: dict[int, Function] = {}


@cache
def _fake(module: str, name: str) -> Function:
    """Return a function that is the fake to the learner's code, and the real one to a library."""
    real = getattr(sys.modules[module], name)

    @passes_errors_on
    def either(*args: object, **options: object) -> Any:
        from_library = in_library(sys._getframe(1).f_code.co_filename)
        return (real if from_library else _FAKES[module, name])(*args, **options)

    fake_by_id[id(real)] = either
    return either


def patches() -> list[tuple[Any, str, Function]]:
    """Return each fake for a module that has been imported, after its owner and its name."""
    found: list[tuple[Any, str, Function]] = [
        (random.Random, "seed", _seed_own),
        (random, "_urandom", GENERATOR.randbytes),  # the source of SystemRandom and secrets
    ]
    return found + [(sys.modules[m], n, _fake(m, n)) for m, n in _FAKES if m in sys.modules]


@contextmanager
def faking(seed: int | None) -> Iterator[None]:
    """Seed all chance and put the fakes in place. Put everything back afterwards."""
    with ExitStack() as undo:
        undo.callback(random.setstate, random.getstate())
        if numpy := sys.modules.get("numpy"):
            undo.callback(numpy.random.set_state, numpy.random.get_state())
        for owner, name, fake in patches():
            undo.callback(setattr, owner, name, getattr(owner, name))
            setattr(owner, name, fake)
        reseed(seed)
        yield
