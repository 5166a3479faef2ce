"""A recorded run as a short table, and what stands out in it."""

import ast
from collections.abc import Iterator, Mapping, Sequence

from cardlab.checking.report import Mark, Note, TraceRow
from cardlab.running.recording import Recording, Step
from cardlab.running.source import Source
from cardlab.running.values import Value

_MOST_ROWS = 13
_MOST_LEFT_OUT = 3  # lines that never ran
_WIDEST = 60  # characters of a value
_PASSES_OF_A_STUCK_LOOP = 3


def trace_table(run: Recording, failed: Step | None) -> list[TraceRow]:
    """Return the steps up to the one that failed, or to the end, and the lines that never ran."""
    steps = run.every_step[: failed.number + 1] if failed else run.every_step
    rows = []
    if len(steps) > _MOST_ROWS:
        left_out = len(steps) - _MOST_ROWS + 1
        rows, steps = [TraceRow(0, "…", f"{left_out} earlier steps")], steps[left_out:]
    for step in steps:
        indent = min(step.key.column // 4 + 2 * step.depth, 8) * "  "
        mark: Mark = "idle" if step.changed_nothing else ""
        rows.append(TraceRow(step.line, indent + step.code, _what_it_did(step), mark))
    if failed and rows:
        rows[-1] = rows[-1]._replace(mark="failed")
    if run.cut or run.outcome.problem or steps[-1] is not run.every_step[-1]:
        return rows
    return [*rows, *list(_never_ran(run))[:_MOST_LEFT_OUT]]


def _what_it_did(step: Step) -> str:
    if step.way in ("error", "stopped"):
        return "stops with an error" if step.way == "error" else "was stopped here"
    if step.changed_nothing:
        return "changes nothing"
    parts = [
        f"{change.name} is {'now ' if change.before else ''}{_short(change.after.brief)}"
        for change in step.changes
    ]
    if step.printed:
        parts.append(f"shows {_short(repr(step.printed.strip(chr(10))))}")
    if step.condition is not None:
        detail = "" if step.detail in ("", str(step.condition)) else f"{_short(step.detail)} is "
        parts.append(f"{detail}{step.condition}")
    elif step.way == "no" and isinstance(step.node, ast.For):
        parts.append("no more items")
    if step.returned:
        parts.append(f"returns {_short(step.returned.brief)}")
    return "; ".join(parts)


def _short(text: str) -> str:
    return text if len(text) <= _WIDEST else f"{text[: _WIDEST - 1]}…"


def _statements(node: ast.AST) -> Iterator[ast.stmt]:
    return (part for part in ast.walk(node) if isinstance(part, ast.stmt))


def _never_ran(run: Recording) -> Iterator[TraceRow]:
    """Yield the first line of each block that was not entered, with the reason."""
    lines, ran = run.source.text.split("\n"), {step.line for step in run.steps}
    for node in sorted(_statements(run.source.node), key=lambda node: node.lineno):
        if isinstance(node, ast.If | ast.While | ast.For) and node.lineno in ran:
            if ran.isdisjoint(part.lineno for first in node.body for part in _statements(first)):
                why = "had no items" if isinstance(node, ast.For) else "was never true"
                line = node.body[0].lineno
                what = f"never ran: line {node.lineno} {why}"
                yield TraceRow(line, lines[line - 1].strip(), what, "idle")


def run_notes(run: Recording, sources: Mapping[str, Source]) -> Iterator[Note]:
    """Yield what the values of a run make certain about a line."""
    seen = set()
    for step in run.every_step:
        if step.unlike and (step.function, step.line) not in seen:
            seen.add((step.function, step.line))
            yield Note(_never_equal(*step.unlike), step.line, step.function, step.code)
    for source in sources.values() if run.outcome.problem else ():
        steps = [step for step in run.every_step if step.function == source.node.name]
        for node in _statements(source.node):
            if isinstance(node, ast.While):
                yield from _stuck(node, [step for step in steps if step.line == node.lineno])


def _never_equal(left: str, one: Value, right: str, other: Value) -> str:
    sides = [
        f"`{code}` is `{_short(value.text)}`"
        for code, value in ((left, one), (right, other))
        if code != value.text
    ]
    says = "The two sides of this comparison can never match, because their types differ."
    return f"{says} Here, {' and '.join(sides)}." if sides else says


def _stuck(loop: ast.While, tests: Sequence[Step]) -> Iterator[Note]:
    """Yield a note if a loop went on to the end of the run, while a name in it never changed."""
    if len(tests) < _PASSES_OF_A_STUCK_LOOP or not all(step.condition for step in tests):
        return
    names = dict.fromkeys(n.id for n in ast.walk(loop.test) if isinstance(n, ast.Name))
    values = {name: [step.variables.get(name) for step in tests] for name in names}
    same = [
        f"`{name}` was {_short(first.brief)}"
        for name, (first, *rest) in values.items()
        if first and all(value and value.text == first.text for value in rest)
    ]
    if same:
        says = f"This condition was true every time, and {' and '.join(same)} every time. "
        says += "Which line inside the loop should change that?"
        yield Note(says, loop.lineno, tests[0].function, tests[0].code)
