"""What the stepper shows at each moment of a run. There is no widget here."""

import ast
from collections.abc import Sequence
from dataclasses import dataclass

from cardlab.charts.chart import Visit, chart_of
from cardlab.charts.dot import Arrow
from cardlab.charts.labels import Wording
from cardlab.charts.structure import Symbol, SymbolKind
from cardlab.running.probes import key_of
from cardlab.running.recording import MOST_STEPS, Step, record
from cardlab.running.source import Function, source_of
from cardlab.running.values import Value, snapshot


@dataclass(frozen=True)
class Decision:
    """Such as "score < 15", "12 < 15" and "yes". Only an if or a while has values."""

    question: str
    values: str
    answer: str


@dataclass(frozen=True)
class Moment:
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


class Run:
    """One call of a function, on its chart. run[n] is its nth Moment."""

    def __init__(
        self,
        function: Function,
        args: Sequence[object],
        answers: Sequence[object],
        seed: int | None,
    ) -> None:
        source = source_of(function)
        self.chart = chart_of(source)
        recording = record(function, args, answers=answers, seed=seed)
        self._outcome, self._cut = recording.outcome, recording.cut
        self._source, self._words = source, Wording(source, "code")
        self._nodes = {key_of(n): n for n in ast.walk(source.node) if isinstance(n, ast.stmt)}
        self._visits = self.chart.visits(recording)
        self._loop: frozenset[Arrow] = frozenset()
        self.problem = self._problem(len(answers))
        self.result = None if self.problem else snapshot(self._outcome.value)
        if self._cut:
            self._add_ending()

    def __len__(self) -> int:
        return len(self._visits)

    def __getitem__(self, number: int) -> Moment:
        visit, so_far = self._visits[number], self._visits[: number % len(self) + 1]
        last = len(so_far) == len(self)
        steps = [v.step for v in so_far if v.step]
        arrows = [v.arrow for v in so_far if v.arrow]
        step = visit.step
        return Moment(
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
            problem=self.problem if last else "",
        )

    def _problem(self, answers: int) -> str:
        problem = self._outcome.problem
        if problem and problem.kind == "input" and len(self._outcome.prompts) > answers:
            return (
                f"It asks for answer number {answers + 1}, and was given {answers}. To go further, "
                "list what you would type, as in answers=['', 3]. The answer '' is Enter alone."
            )
        return str(problem or "")

    def _add_ending(self) -> None:
        """Add a moment for the end of a run whose later steps were not kept."""
        symbol, problem, node = self._visits[-1].symbol, self._outcome.problem, self._source.node
        if problem and node.name in problem.function.split(".") and problem.line >= node.lineno:
            boxes = self.chart.boxes
            later = [(k, b.symbol) for b in boxes for k in b.symbol.keys if k.line >= problem.line]
            symbol = min(later, key=lambda pair: pair[0])[1] if later else symbol
        if problem and problem.kind in ("endless", "flood"):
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
            return f"Only the first {MOST_STEPS:,} steps were kept. The run went on, unseen."
        if visit.step and visit.step.way == "error" and not last:
            return f"This raises an error. {visit.step.detail}"
        if visit is self._visits[0] and self.problem:
            return "This run does not finish. Its last step says why."
        return ""
