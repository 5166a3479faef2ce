"""What the stepper shows at each step of a run. There is no widget here."""

import ast
import random
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from cardlab.assignments.catalogue import exercise_for
from cardlab.charts.chart import Flowchart, Visit
from cardlab.charts.dot import Arrow
from cardlab.charts.labels import Wording
from cardlab.charts.structure import Symbol, SymbolKind
from cardlab.running.budget import STEPS
from cardlab.running.console import MOST_QUESTIONS
from cardlab.running.instrumenting import key_of
from cardlab.running.problems import ProblemKind
from cardlab.running.recording import Recording, Step, record
from cardlab.running.source import Function, source_of
from cardlab.running.values import Value, snapshot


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
    latest: frozenset[Arrow]  # the arrow just taken, or all those of a loop that never ends
    line: int  # 0 where no code runs
    code: str
    decision: Decision | None
    remark: str
    variables: dict[str, Value]
    before: dict[str, Value]
    printed: str
    result: Value | None
    problem: str
    waiting: bool  # for the learner to type an answer


@dataclass(frozen=True)
class Replay:
    """All that decides a run, so that it can be made again with one more answer."""

    function: Function
    args: Sequence[object]
    answers: tuple[object, ...] = ()
    seed: int | None = None
    correct_helpers: bool = False
    call: int = 1  # which of several equal calls in a row
    random_state: tuple[Any, ...] = field(default_factory=random.getstate)  # if there is no seed

    def answering(self, answer: str) -> "Replay":
        return replace(self, answers=(*self.answers, answer))

    def record(self) -> Recording:
        helpers, steps = {}, STEPS
        if self.correct_helpers:
            exercise = exercise_for(self.function)
            helpers = exercise.stand_ins(self.function)
            steps = exercise.examiner(self.function).steps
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


class SteppedRun:
    """One call of a function, on its chart. run[n] is the view of its nth step."""

    def __init__(self, replay: Replay, chart: Flowchart) -> None:
        self.replay, self.chart = replay, chart
        source, recording = source_of(replay.function), replay.record()
        self._outcome, self._cut = recording.outcome, recording.cut
        self._source, self._words = source, Wording(source, "code")
        self._nodes = {key_of(n): n for n in ast.walk(source.node) if isinstance(n, ast.stmt)}
        self._visits = self.chart.visits(recording)
        self._loop: frozenset[Arrow] = frozenset()
        problem, given = self._outcome.problem, len(replay.answers)
        # Whether it stopped only for want of an answer.
        self.waiting = bool(
            problem
            and problem.kind is ProblemKind.INPUT
            and given < len(self._outcome.prompts) <= MOST_QUESTIONS
        )
        self.problem = str(problem or "")
        if self.waiting:
            self.problem = (
                f"It is waiting for answer number {given + 1}. Type it at the "
                "last step, or list all that you would type, as in answers=['', 3]."
            )
        self.result = None if self.problem else snapshot(self._outcome.value)
        if self._cut:
            self._add_ending()

    def __len__(self) -> int:
        return len(self._visits)

    def __getitem__(self, number: int) -> StepView:
        visit, so_far = self._visits[number], self._visits[: number % len(self) + 1]
        last = len(so_far) == len(self)
        steps = [v.step for v in so_far if v.step]
        arrows = [v.arrow for v in so_far if v.arrow]
        step = visit.step
        return StepView(
            symbol=visit.symbol,
            path=frozenset(arrows),
            latest=last and self._loop or frozenset(arrows[-1:]),
            line=step.key.line if step else 0,
            code=self._code(step) if step else "",
            decision=self._decision(visit),
            remark=self._remark(visit),
            variables=steps[-1].variables,
            before=steps[-2 if step and len(steps) > 1 else -1].variables,
            printed="".join(self._outcome.written[: None if last else steps[-1].written]),
            result=self.result if last else None,
            problem=self.problem if last and not self.waiting else "",
            waiting=last and self.waiting,
        )

    def _add_ending(self) -> None:
        """Add a step for the end of a run whose later steps were not kept."""
        symbol, problem, node = self._visits[-1].symbol, self._outcome.problem, self._source.node
        if problem and node.name in problem.function.split(".") and problem.line >= node.lineno:
            boxes = self.chart.boxes
            later = [(k, b.symbol) for b in boxes for k in b.symbol.keys if k.line >= problem.line]
            symbol = min(later, key=lambda pair: pair[0])[1] if later else symbol
        if problem and problem.runaway:
            recent = [visit.arrow for visit in self._visits[len(self) // 2 :] if visit.arrow]
            self._loop = frozenset(recent if any(a.head == symbol for a in recent) else ())
        self._visits.append(Visit(symbol, None, None))

    def _code(self, step: Step) -> str:
        node = self._nodes.get(step.key)
        if node is self._source.node:
            return self._words.code(node).replace("define", "def", 1) + ":"
        if node and not hasattr(node, "body") and not isinstance(node, ast.Match):
            return self._words.code(node)
        rows = self._source.text.split("\n")
        last = node.test.end_lineno if isinstance(node, ast.If | ast.While) else None
        return "\n".join(row.strip() for row in rows[step.key.line - 1 : last or step.key.line])

    def _decision(self, visit: Visit) -> Decision | None:
        step = visit.step
        if not step or step.way not in ("yes", "no") or visit.symbol.kind != SymbolKind.DECISION:
            return None
        node = self._nodes.get(step.key)
        if isinstance(node, ast.If | ast.While):
            return Decision(self._words.phrase(node.test), step.detail, step.way)
        return Decision(visit.symbol.text, "", step.way)

    def _remark(self, visit: Visit) -> str:
        last = visit is self._visits[-1]
        if last and self._cut:
            return f"Only the first {len(self) - 1:,} steps were kept. The run went on, unseen."
        if visit.step and visit.step.way == "error" and not last:
            return f"This raises an error. {visit.step.detail}"
        if last and self.waiting:
            return (
                f"It is waiting for answer number {len(self.replay.answers) + 1}. Type it below. "
                "To press Enter alone, leave the box empty."
            )
        if visit is self._visits[0] and self.waiting:
            return "This run stops where it needs an answer. You can type it at the last step."
        if visit is self._visits[0] and self.problem:
            return "This run does not finish. Its last step says why."
        return ""
