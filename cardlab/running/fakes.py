"""What a learner's code gets in place of chance, the clock and the terminal, during a run.

All chance comes from the one generator of `random`, so one seed repeats a whole run. Libraries
and other threads go on getting the real things.
"""

import os
import random
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from types import FrameType
from typing import Any, NoReturn

from cardlab.running.problems import passes_errors_on
from cardlab.running.source import Function

# A call that comes through one of these is the learner's, if they called the module.
_GO_BETWEENS = {"random", "secrets", "shutil", "subprocess", "numpy"}
# A seed is taken to be meant as a fresh one, if the code that sets it uses one of these.
_VARYING = {"now", "utcnow", "today", "getpid", "id", "hash"}
_SECONDS_A_READING = 0.005

_real_seed = random.Random.seed
_shared_generator: random.Random = random.seed.__self__  # type: ignore[attr-defined]


@dataclass
class _Run:
    thread: int
    is_learners: Callable[[FrameType], bool]
    clock: float | None = None  # until it is first read


_runs: list[_Run] = []


def reseed(seed: Any) -> None:
    """Start all chance again from seed. None changes nothing."""
    if seed is None:
        return
    if numpy := sys.modules.get("numpy.random"):
        numpy.seed(random.Random(seed).getrandbits(32))
    _real_seed(_shared_generator, seed)
    if _runs:
        _runs[-1].clock = None


def shared_generator(value: Any) -> Any:
    """Return the seeded generator that stands for value, or None if value is no generator."""
    if type(value) in (random.Random, random.SystemRandom):
        return _shared_generator
    numpy = sys.modules.get("numpy.random")
    if numpy and type(value) in (numpy.Generator, numpy.RandomState):
        return type(value)(numpy.get_bit_generator())
    return None


def _seed(real: Function, generator: random.Random, a: Any = None, version: int = 2) -> None:
    """A seed that would differ from run to run is replaced by a draw from the seeded stream."""
    caller = _caller()
    if a is None or _runs[-1].clock or (caller and not _VARYING.isdisjoint(caller.f_code.co_names)):
        if generator is _shared_generator:
            return
        a = _shared_generator.getrandbits(64)
    _real_seed(generator, a, version)


def _now(real: Function) -> float:
    """Return the time by a clock that moves only when it is read, or by a sleep."""
    run = _runs[-1]
    # The start depends on the seed, without using up a draw.
    start = run.clock or 1.7e9 + hash(_shared_generator.getstate()[1]) % 10**12 / 10**6
    run.clock = start + _SECONDS_A_READING
    return run.clock


def _sleep(real: Function, seconds: float) -> None:
    if _runs[-1].clock:
        _runs[-1].clock += seconds


def _completed(real: Function, args: object, *more: object, **options: object) -> Any:
    return sys.modules["subprocess"].CompletedProcess(args, 0, "", "")


def exit_instead(*args: object) -> NoReturn:
    """Stands in for the ways of leaving that would shut a notebook's kernel down."""
    raise SystemExit


def _giving(value: object) -> Function:
    return lambda *args, **options: value


_CLOCKS = ("time", "monotonic", "perf_counter")
# By module and name. Each is called with the real function, and then the learner's arguments.
_BEHAVIOURS: dict[tuple[str, str], Function] = {
    ("random", "seed"): lambda real, *args, **more: _seed(real, _shared_generator, *args, **more),
    ("random", "_urandom"): lambda real, size: _shared_generator.randbytes(size),
    **{("time", name): _now for name in _CLOCKS},
    ("time", "time_ns"): lambda real: int(_now(real) * 10**9),
    ("time", "sleep"): _sleep,
    # A game runs a shell command only to clear the screen, or to pause.
    ("os", "system"): _giving(0),
    ("subprocess", "call"): _giving(0),
    ("subprocess", "run"): _completed,
    ("os", "get_terminal_size"): _giving(os.terminal_size((80, 24))),
    ("shutil", "get_terminal_size"): _giving(os.terminal_size((80, 24))),
    ("IPython.display", "clear_output"): _giving(None),
    ("sys", "setrecursionlimit"): _giving(None),
    ("os", "_exit"): exit_instead,
}


def _caller() -> FrameType | None:
    """Return the frame on whose behalf a fake is called."""
    frame: FrameType | None = sys._getframe(1)
    while frame:
        module = str(frame.f_globals.get("__name__"))
        if module != __name__ and module.partition(".")[0] not in _GO_BETWEENS:
            break
        frame = frame.f_back
    return frame


def _fake(real: Function, behaviour: Function) -> Function:
    @passes_errors_on
    def fake(*args: object, **options: object) -> Any:
        run = _runs[-1] if _runs else None
        if run and run.thread == threading.get_ident():
            if (caller := _caller()) and run.is_learners(caller):
                return behaviour(real, *args, **options)
        return real(*args, **options)

    return fake


# Each module that has been imported, a name in it, the real function, and its fake.
_patches: list[tuple[Any, str, Function, Function]] = [
    (random.Random, "seed", _real_seed, _fake(_real_seed, _seed))
]
_by_identity: dict[int, Function] = {}
_not_imported = dict(_BEHAVIOURS)


def _catch_up() -> None:
    """Make the fakes for the modules that have been imported since the last time."""
    for module, name in [key for key in _not_imported if key[0] in sys.modules]:
        behaviour = _not_imported.pop((module, name))
        if real := getattr(sys.modules[module], name, None):
            ours = _by_identity[id(real)] = _fake(real, behaviour)
            _patches.append((sys.modules[module], name, real, ours))


def fake_for(function: object) -> Function | None:
    """Return the fake for a function that was imported by name, if it has one."""
    _catch_up()
    return _by_identity.get(id(function))


@contextmanager
def faking(is_learners: Callable[[FrameType], bool], seed: int | None) -> Iterator[None]:
    """Seed all chance and put the fakes in place. Put everything back afterwards."""
    with ExitStack() as undo:
        undo.callback(random.setstate, random.getstate())
        if numpy := sys.modules.get("numpy.random"):
            undo.callback(numpy.set_state, numpy.get_state(legacy=False))
        _catch_up()
        before = [getattr(owner, name) for owner, name, _, _ in _patches]
        undo.callback(_put, before)
        _put([ours for *_, ours in _patches])
        _runs.append(_Run(threading.get_ident(), is_learners))
        undo.callback(_runs.pop)
        reseed(seed)
        yield


def _put(functions: list[Function]) -> None:
    for (owner, name, _, _), function in zip(_patches, functions, strict=False):
        setattr(owner, name, function)
