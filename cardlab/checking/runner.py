"""Calling one function on an exercise's cases."""

import pickle
from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any, Self

from cardlab.checking.cases import Case
from cardlab.checking.exercise import Exercise
from cardlab.checking.faults import Fault, same
from cardlab.running.budget import STEPS
from cardlab.running.console import Answers
from cardlab.running.program import Outcome, Program
from cardlab.running.recording import Recording, record_call
from cardlab.running.source import Function

# Is called in place of each helper, with its role, the helper itself, and its arguments.
Watcher = Callable[[str, Function, tuple[Any, ...], dict[str, Any]], Any]

_STEPS_IN_BULK = 200  # for each call


class Runner:
    """Runs a function with correct helpers in place of the learner's, but for those in `own`.

    Calls are made inside `with runner`. Only a `recorded` runner can record, and only a `watched`
    one tells its `watcher` of each call of a helper. Both are slower.
    """

    def __init__(
        self,
        exercise: Exercise,
        function: Function,
        own: Collection[str] = (),
        *,
        recorded: bool = False,
        watched: bool = False,
    ) -> None:
        self.exercise, self.function, self.own = exercise, function, own
        self.watcher: Watcher | None = None
        self.memo: dict[object, Any] = {}  # what the exercise has found out about this function
        self.steps_taken = 0  # by all the calls that finished
        helpers: dict[str, Function | None] = dict(exercise.correct_helpers(function))
        if watched or exercise.watched:
            given = {name: self._watched(name, helpers) for name in helpers}
        else:
            given = {name: f for name, f in helpers.items() if f and name not in own}
        steps = STEPS if own else exercise.steps
        self.program = Program(function, given, steps=steps, recorded=recorded)
        self.program.budget.most_rounds = exercise.rounds
        helpers.update((name, self.program.own(name)) for name in own)

    def __enter__(self) -> Self:
        self.program.__enter__()
        return self

    def __exit__(self, *error: object) -> None:
        self.program.__exit__(*error)

    def run(self, case: Case, answers: Answers | None = None) -> tuple[Outcome, tuple[Any, ...]]:
        """Return what came of one call, and the arguments as it left them."""
        args = self.exercise.copy(case.args)
        outcome = self.program.call(
            *self.exercise.arranged(args), answers=answers or case.answers, seed=case.seed
        )
        self.steps_taken += 0 if outcome.problem else outcome.steps
        return outcome, args

    def record(self, case: Case, answers: Answers | None = None) -> Recording:
        """Return each step of one call."""
        args = self.exercise.arranged(self.exercise.copy(case.args))
        return record_call(self.program, args, answers=answers or case.answers, seed=case.seed or 0)

    def faults(self, case: Case) -> list[Fault]:
        """Return all that is wrong with one call."""
        found = self.exercise.faults_in_case(self, case)
        return [fault if fault.case else replace(fault, case=case) for fault in found]

    def failure(self, case: Case) -> Fault | None:
        """Return the worst fault of one call, if any fails it."""
        failing = [fault for fault in self.faults(case) if fault.fails]
        return min(failing, key=lambda fault: fault.severity.value, default=None)

    def all_exact(self, cases: Sequence[Case]) -> bool:
        """Return True if one quick run through cases shows no fault. False proves nothing."""
        pickled, returns, leaves = _in_bulk(tuple(cases))
        args = pickle.loads(pickled)
        columns = self.exercise.arranged(list(zip(*args, strict=True)))
        outcome = self.program.call_each(*columns, steps=_STEPS_IN_BULK * (len(cases) + 20))
        return (
            not (outcome.problem or outcome.written)
            and same(outcome.value, returns)
            and set(map(type, outcome.value)) == {type(returns[0])}
            and (leaves[0] is None or same(args, leaves))
        )

    def _watched(self, name: str, helpers: dict[str, Function | None]) -> Function:
        role = self.exercise.helpers[name].role

        def watched(*args: Any, **named: Any) -> Any:
            helper = helpers[name]
            if helper is None:
                raise NameError(f"name {name!r} is not defined", name=name)
            if self.watcher is None:
                return helper(*args, **named)
            return self.watcher(role, helper, args, named)

        return watched


@lru_cache(maxsize=200)
def _in_bulk(cases: tuple[Case, ...]) -> tuple[bytes, list[Any], list[Any]]:
    args = pickle.dumps([case.args for case in cases])
    return args, [case.returns for case in cases], [case.leaves for case in cases]
