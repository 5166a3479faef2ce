"""Making live functions from a script, by running only the statements that they need."""

import ast
import builtins
from collections.abc import Collection
from contextlib import nullcontext
from dataclasses import dataclass
from functools import lru_cache
from types import CodeType, FrameType
from typing import Any

from cardlab.reading.needs import IMPORTS, Needed, Needs
from cardlab.reading.salvage import Broken
from cardlab.reading.script import Script, Statement
from cardlab.running import source
from cardlab.running.budget import Budget
from cardlab.running.console import Console, attached
from cardlab.running.source import Definition
from cardlab.running.tracing import Tracer


@dataclass(frozen=True)
class Loaded:
    """The variables that the needed statements made, and what went wrong."""

    namespace: dict[str, Any]
    needed: Needed
    failures: list[str]  # the statements that raised an error, in words
    syntax_errors: list[Statement]  # that are needed, and that Python cannot read


def load(
    script: Script, name: str, *, exercises: Collection[str] = (), replaced: Collection[str] = ()
) -> Loaded:
    """Run what the function called name needs. Needs explains `exercises` and `replaced`."""
    needed = Needs(script, exercises).of([name], replaced)
    texts = {statement.cell.filename: statement.cell.text for statement in needed.statements}
    for filename, text in texts.items():
        source.remember(text, filename)
    namespace: dict[str, Any] = {"__name__": "submission", "input": _input, source.TEXTS: texts}
    failures, errors, made, futures = [], [], {}, list[ast.stmt]()
    for statement in script.statements:
        node = statement.node
        if isinstance(node, ast.ImportFrom) and node.module == "__future__":
            futures.append(node)
        elif statement not in needed.statements:
            continue
        elif isinstance(node, Broken):
            if node.name not in replaced:
                errors.append(statement)
        elif problem := _run(statement, _code(statement.cell.filename, *futures, node), namespace):
            failures.append(f"{statement.place.capitalize()} did not run: {problem}")
        elif statement.defines:
            made[statement] = namespace[statement.defines]
    namespace.update({n: made[s] for n, s in script.functions.items() if s in made})
    return Loaded(namespace, needed, failures, errors)


def fixed_seed(script: Script, game: str) -> Statement | None:
    """Return the top-level statement that leaves `random` with the same seed on every run."""
    found = None
    for statement in script.statements:
        if isinstance(statement.node, Broken) or statement.defines:
            continue
        run = [statement]
        if called := next(filter(None, map(script.functions.get, statement.reads[0])), None):
            # Such as main(), which seeds and then plays.
            body = called.node.body if isinstance(called.node, Definition) else []
            run += [Statement(called.cell, node) for node in body if game in called.reads[1]]
        for each in run:
            match each.node:
                case ast.Expr(ast.Call(ast.Attribute(ast.Name(), "seed") | ast.Name("seed"), args)):
                    found = each if args and _is_fixed(args[0], script) else None
    return found


def _is_fixed(value: ast.expr, script: Script) -> bool:
    if isinstance(value, ast.Name):
        last = [statement.node for statement in script.setters(value.id)[-1:]]
        value = last[0].value if last and isinstance(last[0], ast.Assign) else value
    return isinstance(value, ast.Constant) and value.value is not None


def _input(*prompt: object) -> str:
    # A name for input that the file keeps must follow the keyboard of whichever run is on.
    return builtins.input(*prompt)


def _run(statement: Statement, code: CodeType, namespace: dict[str, Any]) -> str:
    """Run one statement, and return what went wrong, or ''."""
    if _only_defines(statement.node):
        exec(code, namespace)
        return ""
    budget = Budget(namespace)
    console = Console(budget)
    console.reset(lambda prompt: "1")

    def is_learners(frame: FrameType) -> bool:
        return frame.f_globals is namespace

    # An import must get the real sys.stdout and time.sleep, not this run's stand-ins.
    with nullcontext() if isinstance(statement.node, IMPORTS) else attached(console, 0):
        _, problem = budget.run(Tracer(budget, is_learners).run, [exec, code, namespace])
    return problem.error or problem.explanation if problem else ""


def _only_defines(node: object) -> bool:
    """Return whether node is a def with no decorator, default or annotation to work out."""
    return (
        isinstance(node, ast.FunctionDef)
        and not (node.decorator_list or node.returns)
        and not any(isinstance(part, ast.expr) for part in ast.walk(node.args))
    )


@lru_cache(maxsize=512)
def _code(filename: str, *body: ast.stmt) -> CodeType:
    return source.compiled(ast.Module(list(body), []), filename)
