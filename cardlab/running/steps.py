"""The steps of a recorded run: what each did, and how the variables stood before and after."""

import ast
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

from cardlab.running.instrumenting import Key
from cardlab.running.problems import Problem
from cardlab.running.source import Source
from cardlab.running.values import Value, shortened

Way = Literal["next", "yes", "no", "error", "stopped"]

# Values from two of these groups are never equal.
_GROUPS = {"int": "number", "float": "number", "bool": "number"}
_GROUPS |= {kind: kind for kind in ("str", "list", "tuple", "dict")}


class Frame(NamedTuple):
    """The variables of one call, at one moment."""

    title: str
    variables: dict[str, Value]
    returned: Value | None = None


class Change(NamedTuple):
    name: str
    before: Value | None  # None if the name is new
    after: Value

    @property
    def in_place(self) -> bool:
        """Whether the name still has the same list, and it is the list that changed."""
        return self.before is not None and self.before.identity == self.after.identity != 0


@dataclass(frozen=True, eq=False)
class Step:
    """One statement or decision that ran."""

    number: int  # its place among all the steps of the run, in the order that they finished
    source: Source  # of its function
    key: Key
    node: ast.stmt | None  # None for a part of a statement, such as an except clause
    way: Way  # how it was left; "stopped" if the whole run was stopped here
    # The globals, the caller of the recorded function, that function, and each call inside it.
    before: tuple[Frame, ...]
    after: tuple[Frame, ...]
    printed: str
    written: int  # how many of the pieces in Outcome.written had been printed by its end
    calls: tuple["Call", ...]  # of the learner's own functions
    error: str  # Python's words, if it raised one
    operands: dict[tuple[int, int], Value]  # those of a condition, by line and column

    @property
    def function(self) -> str:
        return self.source.node.name

    @property
    def depth(self) -> int:
        """0 in the recorded function, 1 in a helper that it called, and so on."""
        return len(self.after) - 3

    @property
    def line(self) -> int:
        return self.key.line

    @property
    def code(self) -> str:
        """Its first line."""
        return self.source.text.split("\n")[self.line - 1].strip()

    @property
    def variables(self) -> dict[str, Value]:
        """What its function can see afterwards: its own variables, and the globals in use."""
        return self.after[0].variables | self.after[-1].variables

    @property
    def returned(self) -> Value | None:
        return self.after[-1].returned

    @property
    def changes(self) -> list[Change]:
        """Each of `variables` that is new, has another value, or whose list changed."""
        old = self.before[0].variables | self.before[-1].variables
        return [Change(n, old.get(n), x) for n, x in self.variables.items() if old.get(n) != x]

    @property
    def changed_nothing(self) -> bool:
        """Whether it is an assignment or a call that changed no variable and printed nothing."""
        simple = isinstance(self.node, ast.Expr | ast.Assign | ast.AugAssign | ast.Delete)
        return simple and self.way == "next" and self.before == self.after and not self.printed

    @property
    def condition(self) -> bool | None:
        """The result of an if or a while. None for any other step."""
        decided = isinstance(self.node, ast.If | ast.While) and self.way in ("yes", "no")
        return self.way == "yes" if decided else None

    @cached_property
    def detail(self) -> str:
        """A condition with its values, such as "12 < 15", or an error's message."""
        if isinstance(self.node, ast.If | ast.While) and self.condition is not None:
            return ast.unparse(self._with_values(self.node.test))
        return self.error

    @property
    def unlike(self) -> tuple[str, Value, str, Value] | None:
        """The code and value of both sides of its first ==, != or `in` that could never match."""
        test = self.node.test if isinstance(self.node, ast.If | ast.While) else None
        for left, operator, right in _comparisons(test):
            if (one := self._value(left)) and (other := self._value(right)):
                rivals = other.items if isinstance(operator, ast.In | ast.NotIn) else (other,)
                groups = {_GROUPS.get(rival.kind) for rival in rivals}
                if groups and one.kind in _GROUPS and groups.isdisjoint({None, _GROUPS[one.kind]}):
                    return ast.unparse(left), one, ast.unparse(right), other
        return None

    def _value(self, operand: ast.expr) -> Value | None:
        return self.operands.get((operand.lineno, operand.col_offset))

    def _with_values(self, test: ast.expr) -> ast.expr:
        """Return a condition with values for its operands, and … for what was not worked out."""

        def shown(operand: ast.expr) -> ast.expr:
            value = self._value(operand)
            return ast.Name(shortened(value.text, 60) if value else "…")

        match test:
            case ast.BoolOp(operator, values):
                return ast.BoolOp(operator, [self._with_values(value) for value in values])
            case ast.UnaryOp(ast.Not(), operand):
                return ast.UnaryOp(ast.Not(), self._with_values(operand))
            case ast.Compare(left, operators, others):
                compared = ast.Compare(shown(left), operators, [shown(other) for other in others])
                return compared if self._value(left) else shown(left)
        return shown(test)


@dataclass(frozen=True, eq=False)
class Call:
    """One call of a function of the learner's. Its first step is the def line."""

    source: Source
    steps: tuple[Step, ...]
    cut: bool  # whether it went on after its last step
    returned: Value | None
    problem: Problem | None  # if it did not return

    @cached_property
    def every_step(self) -> tuple[Step, ...]:
        """Its steps and those of the calls inside it, in the order that they finished."""
        steps: list[Step] = []
        for step in self.steps:
            steps += [*(inner for call in step.calls for inner in call.every_step), step]
        return tuple(steps)


def _comparisons(test: ast.expr | None) -> Iterator[tuple[ast.expr, ast.cmpop, ast.expr]]:
    match test:
        case ast.BoolOp(values=values):
            for value in values:
                yield from _comparisons(value)
        case ast.UnaryOp(ast.Not(), operand):
            yield from _comparisons(operand)
        case ast.Compare(left, [ast.Eq() | ast.NotEq() | ast.In() | ast.NotIn() as op], [right]):
            yield left, op, right
