"""Running a function once, and keeping each of its steps."""

import copy
import inspect
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from cardlab.errors import CardlabError
from cardlab.running.budget import STEPS
from cardlab.running.console import Answers
from cardlab.running.instrumenting import RECORDER
from cardlab.running.program import Outcome, Program
from cardlab.running.source import Function, plain_function, source_of
from cardlab.running.steps import Call, Change, Frame, Step, Way

__all__ = ["Call", "Change", "Frame", "Recording", "Step", "Way", "record", "record_call"]


@dataclass(frozen=True, eq=False)
class Recording(Call):
    """A whole run: the outermost call, and what came of it."""

    outcome: Outcome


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
    """Return the recording of one call, made on copies of args. Raises CardlabError if it cannot.

    The learner's own helpers are recorded too. Those in `replace` are single steps. With `call`,
    that many equal calls are made in a row, and the last is recorded.

    >>> from cardlab.twenty_one import score_hand
    >>> run = record(score_hand, [[['spades', 1]]])
    >>> [(step.detail, step.way) for step in run.steps if step.detail], run.outcome.value
    ([('1 > 10', 'no'), ('1 == 1', 'yes'), ('True and 11 <= 21', 'yes')], 11)
    """
    name, inner = source_of(function).node.name, plain_function(function)
    args = [function.__self__, *args] if inspect.ismethod(function) else args
    try:
        copies = [copy.deepcopy(args) for _ in range(call)]
    except TypeError as error:
        raise CardlabError(f"The arguments of {name} cannot be copied: {error}.") from None
    with Program(inner, replace, seed=seed, steps=steps, recorded=True) as program:
        for earlier in copies[:-1]:
            program.call(*earlier, answers=answers, seed=seed)
        return record_call(program, copies[-1], answers=answers, seed=seed)


def record_call(
    program: Program, args: Sequence[object] = (), *, answers: Answers = (), seed: int | None = None
) -> Recording:
    """Return the recording of `program.call`, for a Program made with recorded=True."""
    name, signature = program.function.__name__, inspect.signature(program.function)
    try:
        arguments = signature.bind(*args).arguments
    except TypeError as error:
        wanted = ", ".join(signature.parameters)
        raise CardlabError(
            f"{name}({wanted}) cannot be called with these arguments: {error}."
        ) from None
    recorder = program.namespace[RECORDER]
    recorder.start(arguments)
    outcome = program.call(*args, answers=answers, seed=seed)
    if not (call := recorder.finished):
        raise CardlabError(f"The steps of {name} cannot be shown. It may use yield or async.")
    return Recording(call.source, call.steps, call.cut, call.returned, outcome.problem, outcome)
