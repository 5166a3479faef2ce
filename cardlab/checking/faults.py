"""What can be wrong with a call, and the faults that any function can have."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, auto

from cardlab.checking.cases import Case
from cardlab.checking.report import Group, Row, cards_row, value_row
from cardlab.running.problems import Problem, ProblemKind
from cardlab.running.program import Outcome
from cardlab.running.source import Function


class Severity(Enum):
    RESULT = auto()  # the result is wrong
    CONTRACT = auto()  # the result is right, but something else that is asked for is not
    REMARK = auto()  # fails nothing
    DOUBT = auto()  # fails nothing, and a person should look


@dataclass(frozen=True)
class Mistake:
    """A known mistake. A function makes it if it behaves just `like` one of these functions."""

    title: str  # follows "Likely mistake: "
    question: str
    like: Sequence[Function] = ()  # each takes its arguments in the standard order
    lesson: str = ""  # if another than the function's own lesson teaches it


@dataclass(frozen=True, eq=False)
class Fault:
    """One thing that a run showed to be wrong."""

    says: str
    rows: Sequence[Row] = ()
    severity: Severity = Severity.RESULT
    rule: str = ""  # a few words that are the same for all faults of this kind
    got: object = None  # what the function did. Two that make one mistake do the same.
    mistake: Mistake | None = None  # only if the run itself proves it
    advice: str = ""  # what to do next, if nothing more is known
    problem: Problem | None = None  # if the run did not finish
    case: Case | None = None  # the Runner fills this in for a fault of one case
    share: float | None = None  # of the ordinary cases, for a wrong result that only many show
    line: int = 0  # only if the run proves that this line is wrong
    step: int | None = None  # the number of the recorded step at which it went wrong
    about_sharing: bool = False  # whether it matters which names share a list
    parts: Sequence[Group] = ()  # for a function that is right so far: what is done, and what not

    @property
    def fails(self) -> bool:
        return self.severity in (Severity.RESULT, Severity.CONTRACT)

    @property
    def runaway(self) -> bool:
        return bool(self.problem and self.problem.runaway)

    @property
    def kind(self) -> tuple[str, int]:
        """Equal for failures that are likely to have one cause."""
        return self.rule or self.says, self.problem.line if self.problem else 0


def same(one: object, other: object) -> bool:
    """Return whether two values are equal. Values that refuse to be compared are not."""
    try:
        return bool(one == other)
    except Exception:  # from the learner's own __eq__, or an array's
        return False


def remark(says: str) -> Fault:
    return Fault(says, severity=Severity.REMARK)


def doubt(topic: str, says: str) -> Fault:
    return Fault(says, severity=Severity.DOUBT, rule=topic)


def did_not_finish(problem: Problem, *expected: Row) -> Fault:
    """Return the fault of a call that crashed or was stopped."""
    if problem.kind is ProblemKind.INPUT:
        says, rule = "It calls input(). This function must not ask for anything.", "it asks"
    elif problem.error_type:
        says, rule = "It stops with an error.", f"it stops with {problem.error_type.__name__}"
    elif problem.kind is ProblemKind.EXIT:
        says, rule = "It ends the whole program.", "it calls exit()"
    else:
        says, rule = "It does not finish.", "it does not finish"
    return Fault(says, expected, rule=rule, problem=problem)


def returns_none(outcome: Outcome, *expected: Row) -> Fault:
    rows = [*expected, value_row("Yours returned", None)]
    if outcome.printed.strip():
        rows.append(printed_row(outcome))
    advice = (
        "This example ends at no `return` with a result. See in the table how it ends. Add a "
        "`return` for this case, or move one out of its `if` or its loop."
    )
    return Fault("It returns None.", rows, rule="it returns None", advice=advice)


def wrong_type(value: object, wanted: str) -> Fault:
    says = f"It should return {wanted}. It returns a value of type {type(value).__name__}."
    rows, advice = [value_row("Yours returned", value)], "Look at each of your `return` lines."
    return Fault(says, rows, Severity.CONTRACT, f"it does not return {wanted}", advice=advice)


def changes_argument(name: str, after: object) -> Fault:
    says = f"It changes the list `{name}`. That is the caller's own list, so it must stay as it is."
    rows, rule = [cards_row("… after the call", after)], "it changes the caller's list"
    advice = f"Find the line in the table that changes `{name}`. Do the job without that change."
    return Fault(says, rows, Severity.CONTRACT, rule, advice=advice, about_sharing=True)


def unexpected_output(outcome: Outcome, allowed: bool = False) -> Iterator[Fault]:
    """Yield a fault if the call printed."""
    if outcome.written and allowed:
        yield remark("It prints. Human will see that during a game.")
    elif outcome.written:
        says = "It prints. The handout allows no print in this function, so remove each one."
        yield Fault(says, [printed_row(outcome)], Severity.CONTRACT, "a print is left in")


def printed_row(outcome: Outcome) -> Row:
    return Row("Yours printed", outcome.printed.strip()[:300] or "(nothing)")
