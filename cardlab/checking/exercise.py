"""One function that learners write, as data and a few functions."""

import inspect
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property
from typing import TYPE_CHECKING, Any

from cardlab.checking.adapter import taking
from cardlab.checking.cases import Case, Groups, copy_of_cards
from cardlab.checking.edition import Edition, Header
from cardlab.checking.evidence.syntax_trees import Edit
from cardlab.checking.faults import Fault, Mistake
from cardlab.checking.report import Row, cards_row
from cardlab.running.budget import MOST_ROUNDS, STEPS
from cardlab.running.source import (
    Definition,
    Function,
    plain_function,
    source_of,
    without_annotations,
)

if TYPE_CHECKING:
    from cardlab.checking.runner import Runner


@dataclass(frozen=True, eq=False)
class Model:
    """A function that is right in one edition. `run` takes arguments in the standard order."""

    role: str
    header: Header
    run: Function
    write: Callable[[], str] = str  # gives the code, and is called only when that is shown
    returns_value: bool = True

    @cached_property
    def code(self) -> str:
        """The source, as a beginner would write it."""
        return self.write()

    def in_place_of(self, own: object) -> Function:
        """Return this model as a learner's code calls it, by the parameters of their `own`."""
        header, run = self.header, self.run
        names = header.parameters
        if inspect.isfunction(own):
            names = tuple(inspect.signature(own).parameters)
        if not header.reordered and names == tuple(inspect.signature(run).parameters):
            return run
        bind = inspect.Signature(
            [inspect.Parameter(name, inspect.Parameter.POSITIONAL_OR_KEYWORD) for name in names]
        ).bind
        reordered = header.reordered

        def helper(*args: object, **named: object) -> object:
            args = bind(*args, **named).args if named else args
            return run(*header.restored(args)) if reordered else run(*args)

        return helper

    def as_written(self, run: Function | None = None) -> Function:
        """Return this model, or `run`, as a function to check: it has the edition's header."""
        return taking(self.header, run or self.run)


def model_of(edition: Edition, function: Function) -> Model:
    """Return a standard model answer as the model of an edition that leaves its rules alone."""
    role, returns_value = function.__name__, function.__annotations__["return"] is not None

    def write() -> str:
        return edition.renamed(plain_code(function))

    return Model(role, edition.headers[role], function, write, returns_value)


@cache
def plain_code(function: Function) -> str:
    """Return the source of one of our functions as a beginner would write it."""
    return without_annotations(source_of(function).code)


@dataclass(frozen=True, eq=False, kw_only=True)
class Exercise:
    """All that the checker knows about one function, in one edition."""

    model: Model
    edition: Edition | None = None  # None for a function that is no part of an assignment
    helpers: Mapping[str, Model] = field(default_factory=dict)  # by the learner's names

    # How it is judged. `cases` is told whether the check is to be thorough.
    cases: Callable[[bool], Groups]
    faults_in_case: "Callable[[Runner, Case], Iterable[Fault]]"
    faults_over_all: "Callable[[Runner], Iterable[Fault]] | None" = None  # after the last case
    # Returns the one failure that the report shows, put more clearly. This may take its time.
    clarify: "Callable[[Runner, Fault], Fault] | None" = None
    # Yields the small edits of a function that suit this exercise, beside the usual ones.
    more_edits: Callable[[Definition], Iterable[Edit]] | None = None

    ordinary: str = ""  # the group that is like real use. It is tried to its end, and counted.
    luck: float = 0.0  # the share of those cases that a function gets right without doing its job
    exact: bool = False  # whether a silent call that gives `returns` and `leaves` is right
    watched: bool = False  # whether judging a case needs to see the calls of helpers
    steps: int = STEPS  # that one call may take
    rounds: int = MOST_ROUNDS  # that one of its while loops may take
    sample_size: int = 60  # how many cases of each group are enough to tell that an edit works
    copy: Callable[[Any], Any] = copy_of_cards  # of a case's arguments

    # What the learner is told.
    labels: Sequence[str] = ()  # for each argument of a case, and then for its typed answers
    row: Callable[[str, Any], Row] = cards_row  # shows an argument
    contract: str = ""  # all that is asked for, beside the result
    mistakes: Sequence[Mistake] = ()
    idea: str = ""  # how the job is done, in brief, for code that no small change makes right
    stub: str = ""
    lesson: str = ""
    hints: Sequence[str] = ()
    parts: Sequence[str] = ()  # the jobs that the function does, in order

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

    def arranged(self, args: Sequence[Any]) -> Sequence[Any]:
        """Return arguments that are in the standard order, in the order of this edition."""
        return self.header.arranged(args) if self.header.reordered else args

    def helper(self, role: str) -> Model:
        return next(model for model in self.helpers.values() if model.role == role)

    def correct_helpers(self, function: Function) -> dict[str, Function]:
        """Return the helpers that a check gives function in place of the learner's, by name."""
        home = plain_function(function).__globals__
        return {name: model.in_place_of(home.get(name)) for name, model in self.helpers.items()}
