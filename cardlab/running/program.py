"""Running a learner's function on a guarded copy of everything that it uses."""

import ast
import sys
from collections.abc import Iterable, Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager, nullcontext
from dataclasses import dataclass
from types import CodeType, FrameType
from typing import Any, Self

from cardlab.running import source
from cardlab.running.budget import STEPS, Budget
from cardlab.running.console import Answers, Console, attached
from cardlab.running.copying import Copy
from cardlab.running.fakes import exit_instead, reseed
from cardlab.running.instrumenting import RECORDER
from cardlab.running.problems import Problem
from cardlab.running.recorder import Recorder
from cardlab.running.source import Definition, Function
from cardlab.running.step_counting import BUDGET, TICK, count_steps
from cardlab.running.tracing import Tracer


@dataclass(slots=True)
class Outcome:
    """What came of one call."""

    value: Any
    problem: Problem | None
    written: list[str]  # each piece that went to the screen, prompts and echoed answers too
    prompts: list[str]
    steps: int = 0  # rounds of loops and calls of the learner's functions

    @property
    def printed(self) -> str:
        return "".join(self.written)


class Program:
    """A function, ready to be called without harm to the notebook that it came from.

    The function and its helpers run in a copy of their globals, where `replace` puts other
    helpers in place by name. Calls are made inside `with`, which seeds all chance (unless the
    seed is None), captures the screen, and puts both back. A `with` inside another does nothing.
    A `recorded` program is slower, and recording.record_call can keep its steps.

    >>> from cardlab.old_maid import get_valid_input
    >>> with Program(get_valid_input) as program:
    ...     outcome = program.call(5, answers=[9, 2])
    >>> outcome.value
    2
    """

    def __init__(
        self,
        function: Function,
        replace: Mapping[str, Function] | None = None,
        *,
        seed: int | None = 0,
        steps: int = STEPS,
        recorded: bool = False,
    ) -> None:
        self._seed = seed
        self._home = source.plain_function(function).__globals__
        self._copy = Copy(self._home, replace or {}, recorded)
        self.namespace = self._copy.namespace
        self.names, self.texts = self._copy.names, self._copy.texts
        # The copy of each of the learner's functions that has been reached, by qualified name.
        self.guarded = self._copy.functions
        self.budget = Budget(self.namespace, steps)
        self.console = Console(self.budget)
        self.namespace |= {BUDGET: self.budget, TICK: self.budget.tick, "input": self.console.input}
        self.namespace |= {"exit": exit_instead, "quit": exit_instead}
        if recorded:
            self.namespace[RECORDER] = Recorder(self.budget, self.console, self.guarded)
        self._copy.substitute([sys.stdin, sys.stdout, sys.stderr], self.console)
        self._entered: list[AbstractContextManager[None]] = []
        self._screen: object = None
        self.function = self.copy_of(function)

    def own(self, name: str) -> Function | None:
        """Return the learner's own helper of that name, guarded, even if it is replaced."""
        helper = self._home.get(name)
        return self.copy_of(helper) if callable(helper) else None

    def copy_of(self, function: Function) -> Function:
        """Return the guarded copy of one of the learner's functions."""
        copied: Function = self._copy.of(function)
        return copied

    def reseed(self) -> None:
        """Start all chance again, so that the next call draws what the first did."""
        reseed(self._seed)

    @contextmanager
    def swapped(self, name: str, definition: Definition) -> Iterator[None]:
        """Let definition be the body of `guarded[name]` for a while, whoever calls it.

        Only that def is compiled, and its tree is left as it is. Defaults and decorators stay
        those of the original. Raises SyntaxError if the tree is not valid Python by itself.
        """
        function = self.guarded[name]
        before = function.__code__
        function.__code__ = _compiled_like(before, definition)
        self.budget.explains = False  # the source is no longer that of the code
        try:
            self._copy.reach(function.__code__)
            yield
        finally:
            function.__code__, self.budget.explains = before, True

    def __enter__(self) -> Self:
        inside = self._entered and sys.stdout is self._screen
        entered = nullcontext() if inside else attached(self.console, self._seed)
        entered.__enter__()
        self._screen = sys.stdout
        self._entered.append(entered)
        return self

    def __exit__(self, *error: object) -> None:
        self._entered.pop().__exit__(None, None, None)

    def call(
        self,
        *args: object,
        answers: Answers = (),
        seed: int | None = None,
        steps: int | None = None,
    ) -> Outcome:
        """Call self.function. Whatever it does, this comes back, unless it loops inside C.

        With a seed, the call draws the random numbers that it would as the first call of a
        Program with that seed. `steps` is the budget of this call alone.
        """
        reseed(seed)
        return self._run(self.function, args, answers, steps)

    def call_each(self, *arguments: Iterable[object], steps: int | None = None) -> Outcome:
        """Call self.function as map does, all on one budget. The value lists the results."""
        self.namespace[TICK] = self.budget.quick_tick(steps)
        try:
            return self._run(list, [map(self.function, *arguments)], (), steps)
        finally:
            self.namespace[TICK] = self.budget.tick

    def _run(
        self, function: Function, args: Iterable[object], answers: Answers, steps: int | None
    ) -> Outcome:
        budget, console = self.budget, self.console
        console.reset(answers)
        if self._copy.needs_tracing:
            function, args = Tracer(budget, budget.is_learners).run, [function, *args]
        value, problem = budget.run(function, args, steps)
        return Outcome(value, problem, console.written, console.prompts, budget.used)

    def frames(self) -> list[FrameType]:
        """Return the learner's frames that are running now, innermost first."""
        running = []
        frame: FrameType | None = sys._getframe(1)
        outermost, namespace, home = Program.call.__code__, self.namespace, self._home
        while frame and frame.f_code is not outermost:
            if (own := frame.f_globals) is namespace or own is home:
                running.append(frame)
            frame = frame.f_back
        return running


def _tree_copy(node: ast.AST, above: dict[str, Any]) -> Any:
    """Return a copy of a syntax tree. A node that it holds in two places becomes two nodes.

    A node that has no place in the text is given that of the fields `above` it.
    """
    new = ast.AST.__new__(type(node))
    fields = new.__dict__ = vars(node).copy()
    if "lineno" not in fields:
        for name in ("lineno", "col_offset", "end_lineno", "end_col_offset"):
            fields[name] = above[name]
    for name in node._fields:
        if type(value := fields.get(name)) is list:
            fields[name] = [_tree_copy(x, fields) if isinstance(x, ast.AST) else x for x in value]
        elif isinstance(value, ast.AST) and value._fields:
            fields[name] = _tree_copy(value, fields)
    return new


def _compiled_like(code: CodeType, definition: Definition) -> CodeType:
    """Return the guarded code of definition, fit to take the place of code."""
    if code.co_freevars:
        raise SyntaxError("it uses a variable of the function around it")
    tree = count_steps(ast.Module([_tree_copy(definition, {})], []))
    module = source.compiled(tree, code.co_filename)
    found = next(c for c in source.codes_in(module) if c.co_name == definition.name)
    return found.replace(co_qualname=code.co_qualname)
