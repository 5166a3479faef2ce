"""What the stepper shows at each step of a run, and the ways between steps. No widget is here."""

import ast
import random
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from cardlab.assignments.catalogue import exercise_for
from cardlab.charts.chart import Flowchart, Visit, narrow_chart
from cardlab.charts.dot import Arrow
from cardlab.charts.labels import Wording
from cardlab.charts.symbols import Symbol, SymbolKind
from cardlab.running.budget import STEPS
from cardlab.running.console import MOST_QUESTIONS
from cardlab.running.problems import Problem, ProblemKind
from cardlab.running.recording import Call, Frame, Recording, Step, record
from cardlab.running.source import Function
from cardlab.running.values import Value

_CHART_WIDTH = 580  # points that half of a small laptop holds, with the words still legible


@dataclass(frozen=True)
class Decision:
    """Such as "score < 15", "12 < 15" and "yes". Only an if or a while has values."""

    question: str
    values: str
    answer: str


@dataclass(frozen=True)
class StepView:
    """How things stand just after one step."""

    symbol: Symbol
    path: frozenset[Arrow]
    latest: frozenset[Arrow]  # the arrow just taken, or all those of a loop that was stopped
    line: int  # 0 where no code runs
    code: str
    decision: Decision | None
    remark: str
    frames: tuple[Frame, ...]
    before: tuple[Frame, ...]
    written: int | None  # pieces of output so far; None for all
    result: Value | None
    problem: Problem | None


@dataclass(frozen=True)
class Replay:
    """All that decides a run, so that it can be made again with one more answer."""

    function: Function
    args: Sequence[object]
    answers: tuple[object, ...] = ()
    seed: int | None = None
    correct_helpers: bool = False
    call: int = 1  # which of several equal calls in a row
    failed_at: int | None = None  # the number of the step that a report points at
    random_state: tuple[Any, ...] = field(default_factory=random.getstate)  # if there is no seed

    def answering(self, answer: str) -> "Replay":
        return replace(self, answers=(*self.answers, answer))

    def record(self) -> Recording:
        helpers, steps = {}, STEPS
        if self.correct_helpers:
            exercise = exercise_for(self.function)
            helpers = exercise.correct_helpers(self.function)
            steps = exercise.steps
        present = random.getstate()
        random.setstate(self.random_state)
        try:
            return record(
                self.function,
                self.args,
                answers=self.answers,
                replace=helpers,
                seed=self.seed,
                steps=steps,
                call=self.call,
            )
        finally:
            random.setstate(present)


class CallOnChart:
    """One call, on the chart of its function. call[n] is the view of its nth step there."""

    def __init__(self, call: Call, chart: Flowchart) -> None:
        self.call, self.chart = call, chart
        self.visits = chart.visits(call)
        self._words = Wording(call.source, "code")
        self._loop: frozenset[Arrow] = frozenset()
        if call.cut:
            self._add_ending()

    def __len__(self) -> int:
        return len(self.visits)

    def __getitem__(self, number: int) -> StepView:
        visit, so_far = self.visits[number], self.visits[: number % len(self) + 1]
        last = len(so_far) == len(self)
        step, latest = visit.step, next(v.step for v in reversed(so_far) if v.step)
        arrows = [v.arrow for v in so_far if v.arrow]
        remark = ""
        if last and self.call.cut:
            remark = f"Only the first {len(self) - 1:,} steps were kept. The run went on."
        elif step and step.way == "error" and not last:
            remark = f"This raises an error. {step.error}"
        return StepView(
            symbol=visit.symbol,
            path=frozenset(arrows),
            latest=last and self._loop or frozenset(arrows[-1:]),
            line=step.line if step else 0,
            code=self._code(step) if step else "",
            decision=self._decision(visit),
            remark=remark,
            frames=latest.after,
            before=step.before if step else latest.after,
            written=None if last and self.call.cut else latest.written,
            result=self.call.returned if last else None,
            problem=self.call.problem if last else None,
        )

    def place_of(self, step: Step) -> int:
        """Return where one of the call's steps is shown. A break is shown with the one before."""
        shown = [at for at, v in enumerate(self.visits) if v.step and v.step.number <= step.number]
        return shown[-1]

    def _add_ending(self) -> None:
        """Add a step for the end of a call whose later steps were not kept."""
        symbol, problem, node = self.visits[-1].symbol, self.call.problem, self.call.source.node
        if problem and node.name in problem.function.split(".") and problem.line >= node.lineno:
            boxes = self.chart.boxes
            later = [(k, b.symbol) for b in boxes for k in b.symbol.keys if k.line >= problem.line]
            symbol = min(later, key=lambda pair: pair[0])[1] if later else symbol
        if problem and problem.runaway:
            recent = [visit.arrow for visit in self.visits[len(self) // 2 :] if visit.arrow]
            self._loop = frozenset(recent if any(a.head == symbol for a in recent) else ())
        self.visits.append(Visit(symbol, None, None))

    def _code(self, step: Step) -> str:
        node = step.node
        if node and node is step.source.node:
            return self._words.code(node).replace("define", "def", 1) + ":"
        if node and not hasattr(node, "body") and not isinstance(node, ast.Match):
            return self._words.code(node)
        last = node.test.end_lineno if isinstance(node, ast.If | ast.While) else step.line
        return "\n".join(row.strip() for row in step.source.text.split("\n")[step.line - 1 : last])

    def _decision(self, visit: Visit) -> Decision | None:
        step = visit.step
        if not step or step.way not in ("yes", "no") or visit.symbol.kind != SymbolKind.DECISION:
            return None
        if isinstance(step.node, ast.If | ast.While):
            return Decision(self._words.phrase(step.node.test), step.detail, step.way)
        return Decision(visit.symbol.text, "", step.way)


@dataclass(frozen=True)
class Position:
    """One step of one call. `caller` is the step that made the call."""

    call: CallOnChart
    at: int
    caller: "Position | None" = None

    @property
    def step(self) -> Step | None:
        return self.call.visits[self.at].step

    @property
    def calls(self) -> tuple[Call, ...]:
        """The calls of the learner's own functions that this step made."""
        return self.step.calls if self.step else ()

    def moved_to(self, at: int) -> "Position":
        return replace(self, at=max(0, min(at, len(self.call) - 1)))


class SteppedRun:
    """A recorded run, and the positions in it."""

    def __init__(self, replay: Replay) -> None:
        self.replay, self.recording = replay, replay.record()
        chart = narrow_chart(replay.function, _CHART_WIDTH)
        self._charts = {self.recording.source.node: chart}
        self.start = Position(CallOnChart(self.recording, chart), 0)
        problem, prompts = self.recording.problem, self.recording.outcome.prompts
        # Whether it stopped only because no answer was left.
        self.waiting = bool(
            problem
            and problem.kind is ProblemKind.INPUT
            and len(replay.answers) < len(prompts) <= MOST_QUESTIONS
        )

    def into(self, caller: Position, which: int = 0) -> Position:
        """Return the start of one of the calls that a step made."""
        call = caller.calls[which]
        if call.source.node not in self._charts:
            self._charts[call.source.node] = narrow_chart(call.source, _CHART_WIDTH)
        return Position(CallOnChart(call, self._charts[call.source.node]), 0, caller)

    def forward(self, position: Position) -> Position:
        """Return the next step. After a helper's last come the next call, and then its caller."""
        if position.at + 1 < len(position.call) or not (caller := position.caller):
            return position.moved_to(position.at + 1)
        following = caller.calls.index(position.call.call) + 1
        return self.into(caller, following) if following < len(caller.calls) else caller

    def back(self, position: Position) -> Position:
        if position.at == 0 and position.caller:
            return position.caller
        return position.moved_to(position.at - 1)

    def at_step(self, number: int) -> Position:
        """Return where the step with this number is shown."""
        position = self.start
        while True:
            # A step finishes after the calls that it makes, so its number is above all of theirs.
            step = next(step for step in position.call.call.steps if step.number >= number)
            position = position.moved_to(position.call.place_of(step))
            inside = [call.steps[-1].number >= number for call in position.calls]
            if True not in inside:
                return position
            position = self.into(position, inside.index(True))

    @cached_property
    def failure(self) -> Position | None:
        """The step that a report points at, or else that at which the run stopped."""
        number, problem = self.replay.failed_at, self.recording.problem
        if number is not None and number < len(self.recording.every_step):
            position = self.at_step(number)
        elif problem and not self.waiting:
            position = self.start.moved_to(len(self.start.call))
        else:
            return None
        # An error that came out of a helper is shown where it was raised.
        while position.calls and position.step and position.step.way == "error":
            if not position.calls[-1].problem:
                break
            position = self.into(position, -1)
            position = position.moved_to(len(position.call))
        return position

    def failure_in(self, call: CallOnChart) -> int | None:
        """Return the step of a call that is the failure, or that leads to it."""
        position = self.failure
        while position and position.call.call is not call.call:
            position = position.caller
        return position.at if position else None
