"""What is certain from a function's source, whatever else is wrong with it.

These notes only add to the report on a function that has failed. Each says what a line does, and
none says what its writer meant.
"""

import ast
from collections.abc import Iterator

from cardlab.checking.evidence.source_notes import loops, names, values
from cardlab.checking.evidence.source_notes.code import Code, Surroundings
from cardlab.checking.report import Note
from cardlab.running.source import Definition, Source


def source_notes(source: Source, around: Surroundings) -> list[Note]:
    """Return the notes on one function, those that matter most first."""
    code = Code(source.node, around, source is around.main)
    readers = (
        names.swapped_parameters,
        names.parameters_replaced,
        names.parameters_not_read,
        names.functions_not_called,
        names.names_with_no_value,
        values.none_kept,
        values.values_thrown_away,
        names.parameters_assigned,
        values.conditions,
        values.random_positions,
        loops.early_returns,
        loops.lists_changed_in_loops,
    )
    notes = (
        note_at(source, node.lineno, says)._replace(leads=_may_harm(reader, node.lineno, around))
        for reader in readers
        for node, says in sorted(dict(reader(code)).items(), key=lambda found: found[0].lineno)
    )
    return list(dict.fromkeys(notes))


def _may_harm(reader: object, line: int, around: Surroundings) -> bool:
    """Return False if the failing run shows that what reader found at a line did no harm."""
    if (run := around.run) is None:
        return True
    if reader is values.none_kept:
        returns_none = run.outcome.value is None and around.exercise.model.returns_value
        left = run.steps[-1].after[1].variables.values()  # the arguments, as the caller has them
        stores_none = any(item.kind == "NoneType" for value in left for item in value.items)
        return bool(run.problem or returns_none or stores_none)
    if reader is loops.lists_changed_in_loops:
        changes = (
            change for step in run.every_step if step.line == line for change in step.changes
        )
        return any(change.in_place and change.after.items for change in changes)
    return True


def returns_value(definition: Definition) -> bool:
    gives = (node for node in ast.walk(definition) if isinstance(node, ast.Return | ast.Yield))
    return any(node.value for node in gives)


def missing_return(source: Source, ran: set[int]) -> Iterator[Note]:
    """Yield a note if no line of a function returns a value."""
    nodes = list(ast.walk(source.node))
    if returns_value(source.node):
        return
    prints = [n for n in nodes if isinstance(n, ast.Call) and ast.unparse(n.func) == "print"]
    says = "No line returns a value, so the caller gets None."
    if prints:
        says += " `print` only shows a value on the screen. `return` gives it back to the caller."
    else:
        says += " Give the result back with `return`."
    lines = sorted((node.lineno in ran, node.lineno) for node in prints)
    yield note_at(source, lines[-1][1] if lines else source.node.lineno, says)


def note_at(source: Source, line: int, says: str = "") -> Note:
    return Note(says, line, source.node.name, source.text.split("\n")[line - 1].strip())
