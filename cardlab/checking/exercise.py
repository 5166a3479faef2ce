"""What an exercise is made of: its model answer, its examiner, its known mistakes and its hints."""

import inspect
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum
from functools import cache, cached_property
from typing import Any, NamedTuple

from cardlab.checking.adapter import taking
from cardlab.checking.edition import Edition, Header
from cardlab.checking.faults import Attempt, Case, Fault, Sign
from cardlab.checking.report import Row
from cardlab.running.budget import STEPS
from cardlab.running.program import Outcome, Program
from cardlab.running.source import Function, plain_function, source_of, without_annotations

Groups = Mapping[str, Iterable[Case]]  # by name, in the order to try; each from its smallest case

_STEPS_IN_BULK = 200  # for each call


@dataclass(frozen=True, eq=False)
class Model:
    """A function that is right in one edition. `run` takes arguments in the standard order."""

    role: str
    header: Header
    run: Function
    write: Callable[[], str]  # called only when the code is shown

    @cached_property
    def code(self) -> str:
        """The source, as a beginner would write it."""
        return self.write()

    def stand_in(self, own: object = None, run: Function | None = None) -> Function:
        """Return this model, or `run`, as a learner's code calls it in place of their `own`."""
        header, run = self.header, run or self.run
        names = header.parameters
        if inspect.isfunction(own):
            names = tuple(inspect.signature(own).parameters)
        if not header.reordered and names == tuple(inspect.signature(run).parameters):
            return run
        bind = inspect.Signature(
            [inspect.Parameter(name, inspect.Parameter.POSITIONAL_OR_KEYWORD) for name in names]
        ).bind
        reordered = header.reordered

        def stand_in(*args: object, **named: object) -> object:
            args = bind(*args, **named).args if named else args
            return run(*header.restored(args)) if reordered else run(*args)

        return stand_in

    def as_written(self, run: Function | None = None) -> Function:
        """Return this model, or `run`, as a function to examine: it has the edition's header."""
        return taking(self.header, run or self.run)


def model_of(edition: Edition, function: Function) -> Model:
    """Return a standard model answer as the model of an edition that leaves its rules alone."""
    role = function.__name__
    return Model(
        role, edition.headers[role], function, lambda: edition.renamed(plain_code(function))
    )


@cache
def plain_code(function: Function) -> str:
    """Return the source of one of our functions as a beginner would write it."""
    return without_annotations(source_of(function).code)


@dataclass(frozen=True)
class Mistake:
    """A known mistake, and the evidence on which it is named.

    A function makes it if it behaves just `like` one of these functions; or if its failure shows
    the `sign`, as do all its other failures unless `always` is off.
    """

    title: str
    question: str
    like: Sequence[Function] = ()  # each takes its arguments in the standard order, and ends
    sign: Enum | None = None
    always: bool = True


class Call(NamedTuple):
    """All that decides one run. The arguments are in the standard order."""

    args: Sequence[object]
    answers: Sequence[object] = ()
    seed: int = 0


class Progress(NamedTuple):
    """The parts of an unfinished function, each with whether it is written."""

    says: str
    parts: Sequence[tuple[str, bool]]


class Examiner:
    """Runs one function on cases of one exercise. Attempts are made inside `with self.program`.

    Correct helpers stand in for the learner's, but for those that are named in `own`.
    """

    # The group that is like real use. It is tried to its end, to tell how often a function fails.
    ordinary = ""
    steps = STEPS  # for one call with correct helpers
    spread = 150  # how many cases of each group an edited function must pass, to count as mended

    def __init__(self, exercise: "Exercise", function: Function, own: Collection[str] = ()) -> None:
        self.exercise, self.function, self.own = exercise, function, own
        helpers = {n: f for n, f in exercise.stand_ins(function).items() if n not in own}
        self.program = Program(function, helpers, steps=STEPS if own else self.steps)

    def groups(self, thorough: bool) -> Groups:
        raise NotImplementedError

    def call_for(self, case: Case) -> Call:
        """Return the call that tries a case, with arguments of its own."""
        raise NotImplementedError

    def shown(self, case: Case) -> Sequence[Row]:
        """Return a case as the report shows it."""
        raise NotImplementedError

    def _attempt(self, case: Case) -> Attempt:
        raise NotImplementedError

    def run(self, call: Call) -> Outcome:
        args = self.exercise.header.arranged(call.args)
        return self.program.call(*args, answers=call.answers, seed=call.seed)

    def run_each(self, *arguments: Sequence[object]) -> Outcome:
        """Return the outcome of calls made as by map. A slow function is soon stopped."""
        steps = _STEPS_IN_BULK * (len(arguments[0]) + 20)
        return self.program.call_each(*self.exercise.header.arranged(arguments), steps=steps)

    def attempt(self, case: Case) -> Attempt:
        """Return how the function did on one case."""
        try:
            return self._attempt(case)
        except Exception as error:  # from the == or the iterator of a value, such as an array
            says = (
                "It gives a value that cannot be compared with the right answer "
                f"({type(error).__name__}). Use plain lists, numbers and strings."
            )
            fault = Fault(says, signs=[Sign.INCOMPARABLE])
            return Attempt(says, [fault], Outcome(None, None, [], []))

    def all_right(self, cases: Sequence[Case]) -> bool:
        """Return True if one quick run through cases shows no new fault. False proves nothing."""
        return False

    def overall(self) -> Iterable[Fault]:
        """Return the faults that only show over all the attempts together."""
        return ()

    def size(self, case: Case) -> int:
        return len(case)

    def clearest(self, case: Case, fault: Fault) -> tuple[Case, Fault]:
        """Return the failure as it is to be shown, given the smallest."""
        return case, fault

    def suspects(self, fault: Fault) -> Collection[int]:
        """Return the lines that a failure points to, at which the search for a mend begins."""
        return [fault.line]

    def progress(self) -> Progress | None:
        """Return how far a failing function has got, if it is right so far and only unfinished."""
        return None


@dataclass(frozen=True, eq=False)
class Exercise:
    """One function that learners write, in one edition."""

    model: Model
    lesson: str
    stub: str
    examiner_type: Callable[["Exercise", Function, Collection[str]], Examiner]
    contract: str  # names the group for everything but the result
    hints: Sequence[str] = ()
    parts: Sequence[str] = ()  # the jobs that the function does, in order
    mistakes: Sequence[Mistake] = ()
    helpers: Mapping[str, Model] = field(default_factory=dict)  # by the learner's names
    edition: Edition | None = None  # None for practice that is no part of an assignment

    @property
    def rules(self) -> Any:
        return self.edition.rules if self.edition else None

    @property
    def role(self) -> str:
        return self.model.role

    @property
    def header(self) -> Header:
        return self.model.header

    @property
    def name(self) -> str:
        return self.header.name

    @property
    def parameters(self) -> tuple[str, ...]:
        return self.header.parameters

    def helper(self, role: str) -> Model:
        return next(model for model in self.helpers.values() if model.role == role)

    def with_parameters_swapped(self) -> "Exercise":
        header = replace(self.header, order=self.header.order[::-1])
        return replace(self, model=replace(self.model, header=header))

    def examiner(self, function: Function, own: Collection[str] = ()) -> Examiner:
        return self.examiner_type(self, function, own)

    def stand_ins(self, function: Function) -> dict[str, Function]:
        """Return the correct helpers that a check gives function, by name."""
        home = plain_function(function).__globals__
        return {name: model.stand_in(home.get(name)) for name, model in self.helpers.items()}
