"""Saying, in plain words and at the learner's own line, why a run did not finish."""

import linecache
import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from enum import StrEnum
from html import escape
from types import CodeType, FrameType, TracebackType
from typing import TypeVar

from cardlab.running.crashes import Crash
from cardlab.running.explanations import explain
from cardlab.running.source import Function

IsLearners = Callable[[FrameType], bool]
F = TypeVar("F", bound=Function)


class ProblemKind(StrEnum):
    """The ways in which a run can fail to finish."""

    ERROR = "error"  # an exception
    EXIT = "exit"
    INPUT = "input"  # it asked, and no answer was left
    ENDLESS = "endless"  # a loop was stopped before it had ended
    FLOOD = "flood"  # of printing
    MEMORY = "memory"
    RECURSION = "recursion"


class Stop(BaseException):
    """Ends a run. Once raised, it is raised again at every step, so no except can hide it."""

    def __init__(
        self, kind: ProblemKind, frame: FrameType | None = None, line: int = 0, seen: str = ""
    ) -> None:
        self.kind, self.frame, self.line, self.seen = kind, frame, line, seen


_RUNAWAYS = {ProblemKind.ENDLESS, ProblemKind.FLOOD, ProblemKind.MEMORY, ProblemKind.RECURSION}
_KIND_OF_ERROR: dict[type, ProblemKind] = {
    SystemExit: ProblemKind.EXIT,
    RecursionError: ProblemKind.RECURSION,
    MemoryError: ProblemKind.MEMORY,
}
_STOPS = {
    ProblemKind.ENDLESS: "This loop was still going after very many passes, so it was stopped.",
    ProblemKind.FLOOD: "It printed far too much, so it was stopped.",
    ProblemKind.MEMORY: "It used far too much memory, so it was stopped.",
    ProblemKind.RECURSION: "The function keeps calling itself, so it was stopped.",
    ProblemKind.INPUT: "It asked for input when no answer was left, so it was stopped.",
    ProblemKind.EXIT: "exit() ends the whole program, not only this function.",
}


@dataclass(frozen=True)
class Problem:
    """Why a run did not finish. str() says it all."""

    kind: ProblemKind
    explanation: str  # with code between backticks; "" if the values do not show the cause
    error: str = ""  # Python's own words, such as "IndexError: pop from empty list"
    function: str = ""
    line: int = 0
    code: str = ""  # that line, without its indentation
    error_type: type[BaseException] | None = None
    span: tuple[int, int] | None = None  # code[start:end] is the part that failed
    values: tuple[tuple[str, str], ...] = ()  # pieces of that part, each with its value

    @property
    def runaway(self) -> bool:
        """Whether the run was stopped for taking too many steps, or too much of anything else."""
        return self.kind in _RUNAWAYS

    @property
    def place(self) -> str:
        """Such as 'line 4, in score_hand'."""
        inside = f", in {self.function}" if self.function else ""
        return f"line {self.line}{inside}" if self.line else ""

    @property
    def marked_code(self) -> str:
        """The line, with ^^^ under the part that failed."""
        start, end = self.span or (0, 0)
        return f"{self.code}\n{' ' * start}{'^' * (end - start)}".rstrip()

    @property
    def help(self) -> str:
        """The explanation, and the values that it does not give itself."""
        values = [f"`{code}` is `{value}`." for code, value in self.values]
        return " ".join([self.explanation, *values]).strip()

    def html(self) -> str:
        """Return the line with its failing part marked, and the help. It needs no style sheet."""
        start, end = self.span or (0, 0)
        before, part, after = map(
            escape, (self.code[:start], self.code[start:end], self.code[end:])
        )
        line = f'<pre style="margin:4px 0">{before}<mark>{part}</mark>{after}</pre>'
        said = re.sub("`(.+?)`", r"<code>\1</code>", escape(self.help))
        return f"{line if self.code else ''}<div>{said}</div>"

    def __str__(self) -> str:
        code = ["    " + line for line in self.marked_code.splitlines()]
        where = [f"At {self.place}{':' if code else '.'}", *code] if self.line else []
        return "\n".join(filter(None, [*where, self.error, self.help]))


def describe(error: BaseException, is_learners: IsLearners, *, explained: bool = True) -> Problem:
    """Return the Problem for an exception, placed at the innermost of the learner's lines."""
    entry = next((e for e in reversed(_entries(error)) if is_learners(e.tb_frame)), None)
    frame, line = (entry.tb_frame, entry.tb_lineno or 0) if entry else (None, 0)
    if isinstance(error, Stop) and error.frame:
        frame, line = error.frame, error.line
    function, text = "", ""
    if frame:
        function = frame.f_code.co_qualname.split(".<locals>")[0]
        function = "" if function.startswith("<") else function  # outside any function
        text = linecache.getline(frame.f_code.co_filename, line)
    place = function, line, text.strip()
    if isinstance(error, Stop):
        return Problem(error.kind, f"{_STOPS.get(error.kind, '')} {error.seen}".strip(), "", *place)
    kind = _KIND_OF_ERROR.get(type(error), ProblemKind.ERROR)
    if kind is ProblemKind.EXIT:
        return Problem(kind, _STOPS[kind], "", *place)
    if explained and kind is ProblemKind.ERROR and entry and (crash := Crash.at(entry, error)):
        explanation, values = explain(crash) or "", crash.other_values()
        span = crash.span_in(text)
        return Problem(kind, explanation, error_text(error), *place, type(error), span, values)
    return Problem(kind, _STOPS.get(kind, ""), error_text(error), *place, type(error))


def error_text(error: BaseException) -> str:
    """Return an error as Python writes it, without anything that differs from run to run."""
    said = ""
    if not isinstance(error, RecursionError):
        with suppress(Exception):  # the learner's own class of error may have a broken __str__
            said = re.sub(r" at 0x\w+", "", str(error))
    return f"{type(error).__name__}: {said[:300]}".removesuffix(": ")


# What a correct helper, or print, raises when the learner's code gives it the wrong values.
_FROM_WRONG_VALUES = (
    TypeError,
    ValueError,
    LookupError,
    AttributeError,
    NameError,
    ArithmeticError,
)
# These modules only watch a run. They must work whatever its values are.
_WATCHERS = {f"cardlab.running.{name}" for name in ("budget", "memory", "recorder", "values")}
_passing_errors_on = set[CodeType]()


def passes_errors_on(function: F) -> F:
    """Mark a function of cardlab's that runs the learner's code, so its errors are theirs."""
    _passing_errors_on.add(function.__code__)
    return function


def is_cardlabs_fault(error: BaseException, is_learners: IsLearners) -> bool:
    """Return whether an error in a run comes from a bug in cardlab, and not from the learner."""
    if not isinstance(error, Exception) or type(error) in _KIND_OF_ERROR:
        return False
    for entry in reversed(_entries(error)):
        frame = entry.tb_frame
        if is_learners(frame) or frame.f_code in _passing_errors_on:
            break
        module = str(frame.f_globals.get("__name__"))
        if module.startswith("cardlab."):
            if module in _WATCHERS or not isinstance(error, _FROM_WRONG_VALUES):
                return True
    return False


def _entries(error: BaseException) -> list[TracebackType]:
    entries, entry = [], error.__traceback__
    while entry:
        entries.append(entry)
        entry = entry.tb_next
    return entries
