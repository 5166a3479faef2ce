"""A scripted keyboard and a captured screen."""

import builtins
import io
import os
import random
import sys
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

from cardlab.errors import CardlabError
from cardlab.running.budget import Budget
from cardlab.running.problems import ProblemKind

# The lines to type, or a function from a prompt to the next line. None means no more.
Answers = Iterable[object] | Callable[[str], object]

MOST_PRINTED = 200_000
MOST_QUESTIONS = 2_000
_SCREEN_COMMANDS = {"cls", "clear", "pause", "color", "chcp", "title"}

# sys.stdout, input and random are shared by all threads, and widgets call from any of them.
_one_at_a_time = threading.RLock()


class Console(io.TextIOBase):
    """Stands in for the screen and the keyboard during one call."""

    def __init__(self, budget: Budget) -> None:
        self._budget = budget
        self.reset(())

    def reset(self, answers: Answers) -> None:
        self.written: list[str] = []
        self.prompts: list[str] = []
        self._size = 0
        self._answers = answers if callable(answers) else iter(answers)

    def write(self, text: str) -> int:
        if not isinstance(text, str):
            raise TypeError(f"write() argument must be str, not {type(text).__name__}")
        self._size += len(text) or 1
        if self._size > MOST_PRINTED:
            self._budget.stop(ProblemKind.FLOOD)
        self.written.append(text)
        return len(text)

    def input(self, prompt: object = "", /) -> str:
        """Return the next answer, and echo it so that the transcript reads as typed."""
        self.prompts.append(str(prompt))
        self.write(str(prompt))
        answers = self._answers
        answer = answers(str(prompt)) if callable(answers) else next(answers, None)
        if answer is None or len(self.prompts) > MOST_QUESTIONS:
            self._budget.stop(ProblemKind.INPUT)
        self.write(f"{answer}\n")
        return str(answer)

    def readline(self, size: int = -1, /) -> str:  # type: ignore[override]
        return self.input() + "\n"

    def reconfigure(self, **settings: object) -> None:
        """Do nothing. Programs for Windows call this, so that the suits can be printed."""

    def close(self) -> None:
        """Stay open: exit() closes standard input."""


class _ByThread:
    """Is one thing to the thread that made it, and another to all other threads."""

    def __init__(self, ours: Any, theirs: Any) -> None:
        self._owner, self._ours, self._theirs = threading.get_ident(), ours, theirs

    def _chosen(self) -> Any:
        return self._ours if threading.get_ident() == self._owner else self._theirs

    def __getattr__(self, name: str) -> Any:
        return getattr(self._chosen(), name)

    def write(self, text: str) -> Any:
        # Spelt out, as print calls it for every word, and __getattr__ is slow.
        return self._chosen().write(text)

    def __call__(self, *args: object, **kwargs: object) -> Any:
        return self._chosen()(*args, **kwargs)


def no_pause(seconds: float) -> None:
    """Stands in for time.sleep."""


def no_clearing(wait: bool = False) -> None:
    """Stands in for IPython's clear_output."""


_seed, _system = random.seed, os.system


def quiet_system(command: str) -> int:
    """Stands in for os.system, and skips the commands that only work the real screen."""
    words = str(command).lower().split()
    return 0 if words and words[0] in _SCREEN_COMMANDS else _system(command)


def repeatable_seed(a: Any = None, version: int = 2) -> None:
    """Stands in for random.seed, which with no argument, or the time, makes each run different."""
    if a is not None and not (isinstance(a, float) and abs(a - time.time()) < 60):
        _seed(a, version)


@contextmanager
def attached(console: Console, seed: int | None) -> Iterator[None]:
    """Give this thread the console and a seeded random. Put everything back afterwards."""
    stand_ins = [
        (sys, "stdout", console),
        (sys, "stderr", console),
        (sys, "stdin", console),
        (builtins, "input", console.input),
        (time, "sleep", no_pause),
        (os, "system", quiet_system),
        (random, "seed", repeatable_seed),
    ]
    with _one_at_a_time, ExitStack() as undo:
        undo.callback(random.setstate, random.getstate())
        repeatable_seed(seed)
        for module, name, ours in stand_ins:
            theirs = getattr(module, name)
            undo.callback(setattr, module, name, theirs)
            setattr(module, name, _ByThread(ours, theirs))
        yield


@contextmanager
def typed(*answers: object) -> Iterator[None]:
    """Answer input() from a script, and print each answer as if it had been typed.

    >>> with typed("Ada"):
    ...     name = input("Who are you? ")
    Who are you? Ada
    """
    left = iter(answers)

    def scripted(prompt: object = "", /) -> str:
        answer = next(left, None)
        if answer is None:
            print(prompt)
            raise _NoAnswerLeft
        print(f"{prompt}{answer}")
        return str(answer)

    # IPython puts a fresh input() into builtins for every cell, so look it up now.
    keyboard, builtins.input = builtins.input, scripted
    try:
        yield
    except _NoAnswerLeft:
        raise CardlabError(
            f"input() asked for answer number {len(answers) + 1}, "
            f"and typed(...) was given {len(answers)}."
        ) from None
    finally:
        builtins.input = keyboard


class _NoAnswerLeft(BaseException):
    """Not an Exception, so that a loop which retries on bad answers does not catch it."""
