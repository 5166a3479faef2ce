"""Saying, in plain words and at the learner's own line, why a run did not finish."""

import linecache
import re
import traceback
from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum
from types import FrameType
from typing import NamedTuple


class ProblemKind(StrEnum):
    """The ways in which a run can fail to finish."""

    ERROR = "error"  # an exception
    EXIT = "exit"
    INPUT = "input"  # it asked, and no answer was left
    ENDLESS = "endless"
    FLOOD = "flood"  # of printing
    MEMORY = "memory"
    RECURSION = "recursion"


class Growth(NamedTuple):
    """A value that keeps growing."""

    name: str  # of its variable, or ""
    kind: type

    def __str__(self) -> str:
        noun = {str: "string", int: "number", dict: "dictionary", set: "set"}.get(self.kind, "list")
        return f"A {noun} keeps growing: {self.name}." if self.name else f"A {noun} keeps growing."


class Stop(BaseException):
    """Ends a run. Once raised, it is raised again at every tick, so no except can swallow it."""

    def __init__(
        self, kind: ProblemKind, frame: FrameType | None, line: int, growth: Growth | None
    ) -> None:
        self.kind, self.frame, self.line, self.growth = kind, frame, line, growth


_RUNAWAYS = {ProblemKind.ENDLESS, ProblemKind.FLOOD, ProblemKind.MEMORY, ProblemKind.RECURSION}
_KIND_OF_ERROR: dict[type, ProblemKind] = {
    RecursionError: ProblemKind.RECURSION,
    MemoryError: ProblemKind.MEMORY,
}

_STOPS = {
    ProblemKind.ENDLESS: "This loop was still going after far more steps than it should need, "
    "so it was stopped.",
    ProblemKind.FLOOD: "The printing went on and on, so it was stopped.",
    ProblemKind.MEMORY: "It was stopped before it could fill the computer's memory.",
    ProblemKind.RECURSION: "The function went on and on calling itself, so it was stopped.",
    ProblemKind.INPUT: "It asked for input when there was no answer left to give, "
    "so it was stopped.",
    ProblemKind.EXIT: "exit() ends the whole program, not only this function.",
}

_LIST_AS_NUMBER = "It uses a whole list as a number. Do you need one item, its length, or a score?"

# The first match counts: the kind of error, some words in its message, and what it means.
_MEANINGS: list[tuple[type[BaseException], str, str]] = [
    (RecursionError, "", "The function keeps calling itself, and never comes back."),
    (MemoryError, "", "It used up all the memory that it was allowed."),
    (IndexError, "empty", "It takes something from a list that is empty."),
    (IndexError, "", "It uses a position that is not there. Positions run from 0 to len - 1."),
    (KeyError, "", "It looks up a key that the dictionary does not have."),
    (UnboundLocalError, "", "It uses a variable before giving it a value."),
    (NameError, "", "It uses a name that is not defined. Is it misspelt, or not yet run?"),
    (
        Exception,
        "NoneType",
        "A value here is None. A function that has no return gives None, and so does append.",
    ),
    (TypeError, "'list' and 'int'", _LIST_AS_NUMBER),
    (TypeError, "'int' and 'list'", _LIST_AS_NUMBER),
    (TypeError, "not callable", "It puts ( ) after something that is not a function."),
    (TypeError, "string formatting", "It uses % on text. Only a number has a remainder."),
    (TypeError, "concatenate list", "+ joins a list only to a list. Put one item in [ ] first."),
    (TypeError, "argument", "A call here has the wrong number or kind of arguments."),
    (TypeError, "", "It mixes kinds of value that do not go together, such as text and a number."),
    (ValueError, "int()", "int() was given text that is not a whole number."),
    (ValueError, "not in list", "It looks for something that is not in the list."),
    (ValueError, "empty range", "It asks for a random number from a range with nothing in it."),
    (ValueError, "unpack", "The names on the left do not match the number of values."),
    (AttributeError, "", "This kind of value has no method or attribute of that name."),
    (ZeroDivisionError, "", "It divides by zero."),
    (AssertionError, "", "The condition of an assert was false."),
]


@dataclass(frozen=True)
class Problem:
    """Why a run did not finish. str() says it all."""

    kind: ProblemKind
    meaning: str
    error: str = ""  # Python's own words, such as "IndexError: pop from empty list"
    function: str = ""
    line: int = 0
    code: str = ""
    error_type: type[BaseException] | None = None

    @property
    def runaway(self) -> bool:
        """Whether the run would never have ended, or would have taken all the memory."""
        return self.kind in _RUNAWAYS

    @property
    def place(self) -> str:
        """Such as 'line 4, in score_hand'."""
        return f"line {self.line}, in {self.function}" if self.line else ""

    def __str__(self) -> str:
        where = ":  ".join(filter(None, [f"At {self.place}", self.code])) if self.line else ""
        return "\n".join(part for part in (where, self.error, self.meaning) if part)


def describe(error: BaseException, is_learners: Callable[[FrameType], bool]) -> Problem:
    """Return the Problem for an exception, placed at the innermost of the learner's lines."""
    frames = [pair for pair in traceback.walk_tb(error.__traceback__) if is_learners(pair[0])]
    if isinstance(error, Stop) and error.frame:
        frames = [(error.frame, error.line)]
    function, line, code = "", 0, ""
    if frames:
        frame, line = frames[-1]
        function = frame.f_code.co_qualname.split(".<locals>")[0]
        code = linecache.getline(frame.f_code.co_filename, line).strip()
    if isinstance(error, SystemExit):
        return Problem(ProblemKind.EXIT, _STOPS[ProblemKind.EXIT], "", function, line, code)
    if isinstance(error, Stop):
        meaning = f"{error.growth or ''} {_STOPS[error.kind]}".lstrip()
        return Problem(error.kind, meaning, "", function, line, code)
    said = _message(error)
    meaning = next((m for kind, w, m in _MEANINGS if isinstance(error, kind) and w in said), "")
    words = f"{type(error).__name__}: {said}".removesuffix(": ")
    kind = _KIND_OF_ERROR.get(type(error), ProblemKind.ERROR)
    return Problem(kind, meaning, words, function, line, code, type(error))


def _message(error: BaseException) -> str:
    """Return an error's message, without anything that differs from run to run."""
    if type(error) is RecursionError:
        return "too many calls inside each other"
    try:
        return re.sub(r" at 0x\w+", "", str(error))[:300]
    except Exception:
        return ""
