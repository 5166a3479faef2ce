"""What an exercise is made of: its cases, its known mistakes and its hints."""

import inspect
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from textwrap import dedent
from types import ModuleType
from typing import Any, Literal, NamedTuple

from cardlab.checking.report import Row, cards_row, value_row
from cardlab.running.program import Outcome, Program
from cardlab.running.source import (
    Function,
    compiled,
    plain_function,
    remember,
    source_of,
    without_annotations,
)

Case = Any  # each examiner has its own kind
Groups = Mapping[str, Iterable[Case]]  # by name; each runs from its smallest case upwards


@dataclass(frozen=True)
class Fault:
    """One thing that was seen to be amiss.

    A wrong "result" fails the case's group, a breach of the rest of the "contract" fails a group
    of its own, and a "remark" fails nothing. `signs` are what a Mistake can be known by.
    """

    says: str
    rows: Sequence[Row] = ()
    signs: Sequence[str] = ()
    kind: Literal["result", "contract", "remark"] = "result"
    example: Case = None  # a case to show, for a fault that it took many cases to find


class Attempt(NamedTuple):
    behaviour: object  # equal for two functions that make the same mistake
    faults: Sequence[Fault]
    outcome: Outcome


@dataclass(frozen=True)
class Mistake:
    """A known mistake, with runnable wrong solutions that make it.

    With no sign, a function makes this mistake if it behaves just like one of `wrong`. With a
    sign, it does if its smallest failure shows that sign, or if `always`, every failure does.
    """

    title: str
    question: str
    wrong: Sequence[str]
    sign: str = ""
    always: bool = False


class Examiner:
    """Runs one function on cases of one exercise. Attempts are made inside `with self.program`."""

    def __init__(self, function: Function, own_helpers: bool = False) -> None:
        self.program = Program(function)

    def groups(self, thorough: bool) -> Groups:
        raise NotImplementedError

    def attempt(self, case: Case) -> Attempt:
        """Return how the function did on one case."""
        try:
            return self._attempt(case)
        except Exception as error:  # from the == or the iterator of a value, such as an array
            says = (
                "It gives a value that cannot be compared with the right answer "
                f"({type(error).__name__}). Use plain lists, numbers and strings."
            )
            return Attempt(says, [Fault(says, signs=["incomparable"])], Outcome(None, None, [], []))

    def _attempt(self, case: Case) -> Attempt:
        raise NotImplementedError

    def clearest(self, case: Case, fault: Fault) -> tuple[Case, Fault]:
        """Return the failure to show, given the smallest."""
        return case, fault

    def all_right(self, cases: Sequence[Case]) -> bool:
        """Return True if one quick run through cases shows no fault. False proves nothing."""
        return False

    def given(self, case: Case) -> tuple[Sequence[Row], str]:
        """Return a case as cards, and as a call to paste."""
        raise NotImplementedError

    def explained(self, case: Case, fault: Fault) -> str:
        """Return what to say about the one fault that the report shows."""
        return fault.says

    def size(self, case: Case) -> int:
        return len(case)

    def overall(self) -> Iterable[Fault]:
        """Return the faults that only show over all the attempts together."""
        return ()

    def chart(self, case: Case) -> str:
        """Return the function's flowchart, as DOT, with the path of this case marked."""
        return ""


@dataclass(frozen=True, eq=False)
class Exercise:
    """One function that learners write."""

    model: Function
    lesson: str
    stub: str
    examiner: type[Examiner]
    contract: str  # names the group for everything but the result
    hints: Sequence[str]
    mistakes: Sequence[Mistake]
    helpers: tuple[str, ...] = ()

    @property
    def name(self) -> str:
        return self.model.__name__

    @property
    def parameters(self) -> tuple[str, ...]:
        return tuple(inspect.signature(self.model).parameters)

    @property
    def game(self) -> ModuleType:
        module = inspect.getmodule(self.model)
        assert module
        return module


@cache
def plain_code(function: Function) -> str:
    """Return the source of one of our functions as a beginner would write it."""
    return without_annotations(source_of(function).code)


def edited(model: Function, *edits: tuple[str, str]) -> str:
    """Return the source of a model answer, with each old text replaced by the new."""
    code = plain_code(model)
    for old, new in edits:
        if old not in code:
            raise LookupError(f"{model.__name__} has no {old!r}")
        code = code.replace(old, new)
    return code


@cache
def defined(exercise: Exercise, code: str) -> Function:
    """Return the exercise's function as code defines it, among the model's other functions."""
    code, filename = dedent(code).lstrip("\n"), f"<{exercise.name} {hash(code)}>"
    remember(code, filename)
    game = exercise.game
    namespace = {name: getattr(game, name) for name in [*game.__all__, "random"]}
    exec(compiled(code, filename), namespace)
    function: Function = namespace[exercise.name]
    return function


def as_named_in(function: Function, helpers: Mapping[str, Function]) -> dict[str, Function]:
    """Return helpers that also take keyword arguments as function's own helpers name them."""

    def adapted(helper: Function, own: Function) -> Function:
        bind = inspect.signature(own).bind
        return lambda *args, **named: helper(*(bind(*args, **named).args if named else args))

    home, result = plain_function(function).__globals__, dict(helpers)
    for name, helper in helpers.items():
        own = home.get(name)
        if inspect.isfunction(own):
            if list(inspect.signature(own).parameters) != list(
                inspect.signature(helper).parameters
            ):
                result[name] = adapted(helper, own)
    return result


def same(one: object, other: object) -> bool:
    """Return whether two values are equal. Values that refuse to be compared are not."""
    try:
        return bool(one == other)
    except Exception:
        return False


def stopped(outcome: Outcome, *rows: Row, signs: Sequence[str] = ()) -> Attempt:
    """Return the attempt of a call that did not finish."""
    assert outcome.problem
    behaviour: Hashable = outcome.problem.error.split(":")[0] or outcome.problem.kind
    return Attempt(behaviour, [Fault(str(outcome.problem), rows, signs)], outcome)


def no_result(outcome: Outcome, *expected: Row) -> Attempt:
    """Return the attempt of a call that should have returned something, and returned None."""
    rows = [*expected, value_row("Yours returned", None)]
    if outcome.written:
        rows.append(Row("Yours printed", outcome.printed.strip()[:300]))
    sign = "print for return" if outcome.written else "no return"
    return Attempt(None, [Fault("It returns None.", rows, [sign])], outcome)


def noise(outcome: Outcome, allowed: bool = False) -> Iterator[Fault]:
    """Yield a fault if the call printed or asked."""
    if outcome.written:
        printed = outcome.printed.strip()[:300]
        if allowed:
            yield Fault("It prints. The game will show that to Human too.", kind="remark")
        else:
            says = "It prints, and the handout allows no print in this function."
            yield Fault(says, [Row("Yours printed", printed)], ["prints"], "contract")


def changed(name: str, after: object) -> Fault:
    """Return the fault of changing an argument that should stay as it is."""
    says = f"It changes the list {name} that it was given."
    return Fault(says, [cards_row(f"{name} afterwards", after)], ["changes"], "contract")


def wrong_type(value: object, wanted: str) -> Fault:
    """Return the fault of returning the wrong kind of thing."""
    says = f"It should return {wanted}, and returns a value of type {type(value).__name__}."
    return Fault(says, [value_row("Yours returned", value)], ["type"], "contract")
