"""A scripted keyboard and a captured screen."""

import builtins
import io
import sys
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

from cardlab.errors import CardlabError
from cardlab.running.budget import Budget
from cardlab.running.fakes import faking
from cardlab.running.problems import ProblemKind

# The lines to type, or a function from a prompt to the next line. None means no more.
Answers = Iterable[object] | Callable[[str], object]

MOST_PRINTED = 200_000
MOST_QUESTIONS = 2_000

# sys.stdout, input and random are shared by all threads, and widgets call from any of them.
_one_at_a_time = threading.RLock()


class Console(io.TextIOBase):
    """Stands in for the screen and the keyboard during one call."""

    __slots__ = ("_size", "written")  # print uses these for every word, and slots are quicker
    encoding = "utf-8"

    def __init__(self, budget: Budget) -> None:
        self.budget = budget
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
            self.budget.stop(ProblemKind.FLOOD)
        self.written.append(text)
        return len(text)

    def input(self, prompt: object = "", /, *more: object) -> str:
        """Return the next answer, and echo it so that the transcript reads as typed."""
        if more:
            raise TypeError(f"input expected at most 1 argument, got {len(more) + 1}")
        self.prompts.append(question := str(prompt))
        self.write(question)
        answers = self._answers
        try:
            answer = answers(question) if callable(answers) else next(answers, None)
        except (RecursionError, MemoryError):
            raise
        except Exception as bug:
            self.budget.fail(bug)
        if answer is None or len(self.prompts) > MOST_QUESTIONS:
            self.budget.stop(ProblemKind.INPUT)
        self.write(f"{answer}\n")
        return str(answer)

    def readline(self, size: int = -1, /) -> str:  # type: ignore[override]
        return self.input() + "\n"

    def reconfigure(self, **settings: object) -> None:
        """Do nothing. Programs for Windows call this, so that the suits can be printed."""

    def close(self) -> None:
        """Stay open: exit() closes standard input."""


class _ByThread(threading.local):
    """Is `usual` to every thread, but for one that has asked for something else."""

    def __init__(self, usual: Any) -> None:
        self.become(usual)

    def become(self, chosen: Any) -> None:
        vars(self).clear()
        self._chosen = chosen
        if isinstance(chosen, Console):
            self.write = chosen.write  # print calls it for every word, and __getattr__ is slow

    def __getattr__(self, name: str) -> Any:
        return getattr(self._chosen, name)

    def __call__(self, *args: object, **kwargs: object) -> Any:
        return self._chosen(*args, **kwargs)


@contextmanager
def attached(console: Console, seed: int | None) -> Iterator[None]:
    """Give this thread the console, and the fakes. Put everything back afterwards."""
    replaced = [
        (sys, "stdout", console),
        (sys, "stderr", console),
        (sys, "stdin", console),
        (builtins, "input", console.input),
    ]
    with _one_at_a_time, faking(seed), ExitStack() as undo:
        for module, name, ours in replaced:
            theirs = getattr(module, name)
            setattr(module, name, either := _ByThread(theirs))
            undo.callback(setattr, module, name, theirs)
            undo.callback(either.become, theirs)  # a module imported meanwhile may have kept it
            either.become(ours)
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
