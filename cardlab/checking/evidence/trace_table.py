"""A recorded run as a short table: the lines that ran, and what each changed."""

import ast
from collections.abc import Iterator

from cardlab.checking.report import Mark, TraceRow
from cardlab.running.recording import Call, Change, Recording, Step

_MOST_ROWS = 26
_MOST_LEFT_OUT = 4  # lines that never ran
_SHORT_CALL = 12  # steps
_WIDEST = 60  # characters of a value


def trace_table(run: Recording, failed: Step | None) -> list[TraceRow]:
    """Return the steps up to the one that failed, or to the end, and the lines that never ran."""
    last = failed or run.every_step[-1]
    steps = [step for step in _shown(run, last) if step.number <= last.number]
    rows = []
    if len(steps) > _MOST_ROWS:
        left_out = len(steps) - _MOST_ROWS + 1
        rows, steps = [TraceRow(0, "…", f"{left_out} earlier steps")], steps[left_out:]
    for step in steps:
        indent = min(step.key.column // 4 + 2 * step.depth, 8) * "  "
        mark: Mark = "idle" if step.changed_nothing and not _reorders(step) else ""
        rows.append(TraceRow(step.line, indent + step.code, _what_it_did(step), mark))
    is_whole = not (run.cut or run.outcome.problem) and steps[-1] is run.every_step[-1]
    falls_off = is_whole and not isinstance(steps[-1].node, ast.Return)
    if falls_off:
        rows.append(TraceRow(0, "", "the function ends, and returns None"))
    elif failed:
        rows[-1] = rows[-1]._replace(mark="failed")
    return [*rows, *list(_never_ran(run, falls_off))[:_MOST_LEFT_OUT]] if is_whole else rows


def _shown(call: Call, last: Step) -> Iterator[Step]:
    """Yield the steps of a call. A long call inside it is one step, unless the table ends there."""
    for step in call.steps:
        for inner in step.calls:
            if len(inner.every_step) <= _SHORT_CALL or last in inner.every_step:
                yield from _shown(inner, last)
        yield step


def _what_it_did(step: Step) -> str:
    if step.way in ("error", "stopped"):
        return "stops with an error" if step.way == "error" else "the check stops the run here"
    match step.node:
        case ast.Assign([ast.Name(name)]) if step.changed_nothing and name in step.variables:
            return f"{name} is still {_short(step.variables[name].brief)}"
    if step.changed_nothing:
        return "the order stays the same" if _reorders(step) else "changes nothing"
    changes = step.changes
    parts = [
        _changed(change, is_alone=sum(each.in_place for each in changes) < 2) for change in changes
    ]
    if step.printed:
        text = step.printed.strip("\n")
        parts.append(f"shows {_short(repr(text))}" if text else "starts a new line")
    if step.condition is not None:
        detail = "" if step.detail in ("", str(step.condition)) else f"{_short(step.detail)} is "
        parts.append(f"{detail}{step.condition}")
    elif step.way == "no" and isinstance(step.node, ast.For):
        parts.append("no more items")
    if step.returned and isinstance(step.node, ast.Return):
        parts.append(f"returns {_short(step.returned.brief)}")
    return "; ".join(parts)


def _reorders(step: Step) -> bool:
    """Return whether a step sorts or shuffles, which often leaves a short list as it is."""
    match step.node:
        case ast.Expr(ast.Call(ast.Attribute(attr="shuffle" | "sort" | "reverse"))):
            return True
    return False


def _changed(change: Change, is_alone: bool) -> str:
    """Return a variable's new value. Of two lists that change, one may only say what it lost."""
    before, after = change.before.items if change.before else (), change.after.items
    if change.in_place and not is_alone and len(after) == len(before) - 1:
        lost = next(
            (old for old, new in zip(before, after, strict=False) if old != new), before[-1]
        )
        return f"{change.name} loses {lost.brief}"
    # A hand that has been given a suit and a number looks just like a card.
    text = change.after.text if change.in_place and change.after.card else change.after.brief
    return f"{change.name} is {'now ' if change.before else ''}{_short(text)}"


def _short(text: str) -> str:
    return text if len(text) <= _WIDEST else f"{text[: _WIDEST - 1]}…"


def _statements(node: ast.AST) -> Iterator[ast.stmt]:
    return (part for part in ast.walk(node) if isinstance(part, ast.stmt))


def _never_ran(run: Recording, returns_matter: bool) -> Iterator[TraceRow]:
    """Yield the return or the first line of each block that was not entered, with the reason."""
    lines = run.source.text.split("\n")
    ran = {step.line for step in run.every_step if step.source.filename == run.source.filename}
    for node in sorted(_statements(run.source.node), key=lambda node: node.lineno):
        if isinstance(node, ast.If | ast.While | ast.For) and node.lineno in ran:
            why = "had no items" if isinstance(node, ast.For) else "was never true"
            blocks = [(node.body, why)]
            if isinstance(node, ast.If) and node.orelse:
                blocks.append((node.orelse, "was always true"))
            for block, why in blocks:
                if ran.isdisjoint(part.lineno for first in block for part in _statements(first)):
                    last = (
                        block[-1] if returns_matter and isinstance(block[-1], ast.Return) else None
                    )
                    line, what = (last or block[0]).lineno, f"never ran: line {node.lineno} {why}"
                    yield TraceRow(line, lines[line - 1].strip(), what, "idle")
