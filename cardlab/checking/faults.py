"""What can be seen to be amiss in one call, and the faults that any function can have."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any, NamedTuple

from cardlab.checking.report import Row, cards_row, value_row
from cardlab.running.problems import Problem, ProblemKind
from cardlab.running.program import Outcome

Case = Any  # each examiner has its own kind


class Severity(Enum):
    RESULT = auto()  # fails the case's group
    CONTRACT = auto()  # the result is right, and another part of the contract is broken
    REMARK = auto()  # fails nothing
    UNSURE = auto()  # fails nothing, and is flagged for the instructor


class Sign(Enum):
    """What a mistake of any function can be known by. An exercise adds an enum of its own."""

    PRINT_FOR_RETURN = auto()
    NO_RETURN = auto()
    PRINTS = auto()
    ASKS = auto()
    RETURN_IN_LOOP = auto()
    REMOVES_WHILE_LOOPING = auto()
    CHANGES_ARGUMENT = auto()
    REMEMBERS = auto()
    STILL_TEXT = auto()
    WRONG_TYPE = auto()
    HELPER_UNUSED = auto()
    INCOMPARABLE = auto()


@dataclass(frozen=True)
class Fault:
    """One thing that was seen to be amiss."""

    says: str
    rows: Sequence[Row] = ()
    signs: Sequence[Enum] = ()
    severity: Severity = Severity.RESULT
    cause: object = None  # equal for failures of one kind, so that the commonest can lead
    line: int = 0  # where the run was seen to go wrong
    problem: Problem | None = None
    # For a fault that only many cases show: one of them, and the share of games that it spoils.
    example: Case = None
    share: float | None = None

    @property
    def fails(self) -> bool:
        return self.severity in (Severity.RESULT, Severity.CONTRACT)

    @property
    def runaway(self) -> bool:
        return bool(self.problem and self.problem.runaway)


class Attempt(NamedTuple):
    behaviour: object  # equal for two functions that make the same mistake
    faults: Sequence[Fault]
    outcome: Outcome

    @property
    def ran_away(self) -> bool:
        return bool(self.outcome.problem and self.outcome.problem.runaway)

    @property
    def wrong(self) -> Fault | None:
        """The first fault in the result."""
        return next((f for f in self.faults if f.severity is Severity.RESULT), None)


def same(one: object, other: object) -> bool:
    """Return whether two values are equal. Values that refuse to be compared are not."""
    try:
        return bool(one == other)
    except Exception:
        return False


def remark(says: str) -> Fault:
    return Fault(says, severity=Severity.REMARK)


def stopped(outcome: Outcome, *rows: Row, signs: Sequence[Enum] = ()) -> Attempt:
    """Return the attempt of a call that did not finish, and had no answers to read."""
    problem = outcome.problem
    assert problem
    behaviour, says = problem.error_type or problem.kind, str(problem)
    if problem.kind is ProblemKind.INPUT:
        place = f" at {problem.place}" if problem.place else ""
        says = f"It calls input(){place}. This function must not ask for anything."
        signs = [*signs, Sign.ASKS]
    cause = (behaviour, problem.line)
    fault = Fault(says, rows, signs, cause=cause, line=problem.line, problem=problem)
    return Attempt(behaviour, [fault], outcome)


def no_result(outcome: Outcome, answer: Sequence[object], *expected: Row) -> Attempt:
    """Return the attempt of a call that returned None, in place of the parts of answer."""
    rows, sign = [*expected, value_row("Yours returned", None)], Sign.NO_RETURN
    if outcome.written:
        rows.append(Row("Yours printed", outcome.printed.strip()[:300]))
        if all(str(part).lower() in outcome.printed.lower() for part in answer):
            sign = Sign.PRINT_FOR_RETURN
    return Attempt(None, [Fault("It returns None.", rows, [sign], cause=Sign.NO_RETURN)], outcome)


def unexpected_output(outcome: Outcome, allowed: bool = False) -> Iterator[Fault]:
    """Yield a fault if the call printed."""
    if outcome.written and allowed:
        yield remark("It prints. The game will show that to Human too.")
    elif outcome.written:
        says = "It prints, and the handout allows no print in this function."
        row = Row("Yours printed", outcome.printed.strip()[:300])
        yield Fault(says, [row], [Sign.PRINTS], Severity.CONTRACT)


def changed(name: str, after: object) -> Fault:
    """Return the fault of changing an argument that should stay as it is."""
    says, row = f"It changes the list {name} that it was given.", cards_row("… afterwards", after)
    return Fault(says, [row], [Sign.CHANGES_ARGUMENT], Severity.CONTRACT)


def wrong_type(value: object, wanted: str) -> Fault:
    """Return the fault of returning the wrong kind of thing."""
    says = f"It should return {wanted}, and returns a value of type {type(value).__name__}."
    return Fault(says, [value_row("Yours returned", value)], [Sign.WRONG_TYPE], Severity.CONTRACT)
