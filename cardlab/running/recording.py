"""Running a function once, and keeping each step: its answer, its variables, what it printed."""

import ast
import copy
import inspect
import re
import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from types import FrameType
from typing import Any, Literal, TypeVar

from cardlab.errors import CardlabError
from cardlab.running.budget import STEPS
from cardlab.running.console import Answers
from cardlab.running.instrumenting import RECORDER, Key, add_probes, key_of
from cardlab.running.program import Outcome, Program
from cardlab.running.source import Function, plain_function, source_of
from cardlab.running.values import Value, snapshot, written

MOST_STEPS = 2_000

_BLANK = re.compile(r"{(\d+)}")  # in the wording of a decision, for one of its values
_SKIPPED_COMPARISON = re.compile(r"…( ([<>=!]+|not in|in|is not|is) …)+")

Way = Literal["next", "yes", "no", "error", "stopped"]
T = TypeVar("T")


@dataclass(frozen=True)
class Step:
    """One statement or decision, and how things stood just after it."""

    key: Key
    way: Way  # how it was left; "stopped" if the whole run was stopped here
    variables: dict[str, Value]
    written: int  # how many of the pieces in Outcome.written had been printed
    detail: str = ""  # a decision with its values, such as "12 < 15", or an error's message


@dataclass(frozen=True)
class Recording:
    """A run. Its first step is the def line. If it is `cut`, it went on after its last step."""

    steps: tuple[Step, ...]
    outcome: Outcome
    cut: bool


def record(
    function: Function,
    args: Sequence[object],
    *,
    answers: Answers = (),
    replace: Mapping[str, Function] | None = None,
    seed: int | None = None,
    steps: int = STEPS,
    call: int = 1,
) -> Recording:
    """Return the recording of one call, made on copies of args. Helpers are single steps.

    With `call`, that many equal calls are made in a row, and the last is recorded.

    >>> from cardlab.twenty_one import score_hand
    >>> run = record(score_hand, [[['spades', 1]]])
    >>> [(step.detail, step.way) for step in run.steps if step.detail], run.outcome.value
    ([('1 > 10', 'no'), ('1 == 1', 'yes'), ('True and 11 <= 21', 'yes')], 11)
    """
    node, inner = source_of(function).node, plain_function(function)
    if inspect.isgeneratorfunction(inner) or isinstance(node, ast.AsyncFunctionDef):
        raise CardlabError(f"{node.name} uses yield or async, so a call does not run its steps.")
    given = args
    args = [function.__self__, *args] if inspect.ismethod(function) else list(args)
    try:
        inspect.signature(inner).bind(*args)
    except TypeError as error:
        wanted = ", ".join(inspect.signature(inner).parameters)
        raise CardlabError(
            f"{node.name}({wanted}) cannot be called with these values: {error}."
        ) from None
    try:
        args = copy.deepcopy(args)
    except Exception as error:
        raise CardlabError(
            f"The values for {node.name} cannot be copied, so the run might change them: {error}."
        ) from None
    program = Program(function, replace, seed=seed, steps=steps)
    shared = [n for part in ast.walk(node) if isinstance(part, ast.Global) for n in part.names]
    recorder = program.namespace[RECORDER] = _Recorder(program, key_of(node), shared)
    probed = program.rewritten(add_probes)
    with program:
        for _ in range(call - 1):
            program.call(*copy.deepcopy(given), answers=answers, seed=seed)
        program.function = probed
        outcome = program.call(*args, answers=answers, seed=seed)
    recorder.abandon(outcome.problem.error if outcome.problem else "")
    return Recording(tuple(recorder.steps), outcome, recorder.cut)


class _Recorder:
    """What the probes call."""

    truth = bool

    def __init__(self, program: Program, first: Key, shared: list[str]) -> None:
        self.steps: list[Step] = []
        self.cut = False
        self._program, self._first, self._shared = program, first, shared
        self._frame: FrameType | None = None
        self._open: Key | None = None
        self._seen: dict[int, str] = {}

    def start(self) -> None:
        self._frame = sys._getframe(1)
        self.open(*self._first)
        self.close()

    def open(self, line: int, column: int, part: str = "") -> Literal[True]:
        if self._open:
            error = sys.exception()
            said = f"{type(error).__name__}: {str(error)[:300]}"
            self.abandon(said.removesuffix(": ") if error else "")
        if not (self.cut or self._program.budget.stopped):
            self.cut = len(self.steps) >= MOST_STEPS
            self._open = None if self.cut else Key(line, column, part)
            self._seen = {}
        return True

    def close(self, way: Way = "next", detail: str = "") -> None:
        if not (self._open and self._frame):
            return
        home = self._program.namespace
        live = {name: home[name] for name in self._shared if name in home}
        before = self.steps[-1].variables if self.steps else {}
        variables = {}
        for name, value in (live | dict(self._frame.f_locals)).items():
            now = snapshot(value)
            variables[name] = before[name] if before.get(name) == now else now
        printed = len(self._program.console.written)
        self.steps.append(Step(self._open, way, variables, printed, detail))
        self._open = None

    def abandon(self, error: str) -> None:
        """Close the step, if any, that never came to its end."""
        self.close("stopped" if self._program.budget.stopped else "error", error)

    def finish(self, value: T) -> T:
        self.close()
        return value

    def see(self, number: int, value: T) -> T:
        if self._open:
            self._seen[number] = written(value, 60)
        return value

    def decide(self, answer: bool, wording: str) -> bool:
        if self._open:
            # What a short circuit skipped is shown as one ellipsis for each comparison.
            skipped = _BLANK.sub(lambda m: m[0] if int(m[1]) in self._seen else "…", wording)
            skipped = _SKIPPED_COMPARISON.sub("…", skipped)
            detail = _BLANK.sub(lambda m: self._seen[int(m[1])], skipped)
            self.close("yes" if answer else "no", detail)
        return answer

    def items(self, iterable: Iterable[T], line: int, column: int, part: str) -> Iterator[T]:
        for item in iterable:
            yield item
            self.open(line, column, part)
        self.close("no")

    def expect(self, wanted: Any) -> Any:
        """An except clause that fits closes its own step. Close that of one that does not."""
        kinds = wanted if isinstance(wanted, tuple) else (wanted,)
        valid = all(isinstance(kind, type) and issubclass(kind, BaseException) for kind in kinds)
        if valid and not isinstance(sys.exception(), kinds):
            self.close("no")
        return wanted

    def managed(self, manager: Any, line: int, column: int) -> Any:
        kind = type(manager)
        if hasattr(kind, "__enter__") and hasattr(kind, "__exit__"):
            return _Managed(self, manager, line, column)
        return manager  # for Python to refuse in its own words


@dataclass(frozen=True)
class _Managed:
    """Stands between a with statement and its manager, to report how the block is left."""

    recorder: _Recorder
    manager: Any
    line: int
    column: int

    def __enter__(self) -> Any:
        entered = self.manager.__enter__()
        self.recorder.close()
        self.recorder.open(self.line, self.column, "as")
        return entered

    def __exit__(self, *error: Any) -> bool:
        failed = error[0] is not None
        self.recorder.open(self.line, self.column, "silence" if failed else "leave")
        silenced = bool(self.manager.__exit__(*error))
        self.recorder.close("next" if not failed else "yes" if silenced else "no")
        return silenced
