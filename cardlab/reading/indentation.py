"""Finding the body of a function that was typed at the left margin, and so is outside it."""

import ast
from collections.abc import Sequence
from typing import NamedTuple

from cardlab.reading.salvage import Broken
from cardlab.reading.scopes import in_scope, names_bound
from cardlab.reading.script import Script, Statement
from cardlab.running import source
from cardlab.running.source import Definition


class Notice(NamedTuple):
    """Why the function that Python has is not the one that the learner sees."""

    name: str  # of the function
    says: str
    line: int
    code: str  # that line's text


def unindented_body(script: Script, name: str) -> Notice | None:
    """Return a notice if the lines under a def use its variables, or return.

    A right function can be followed by such a line, so ask only about one that has not passed.
    """
    own = script.functions.get(name)
    if not own or not isinstance(own.node, Definition):
        return None
    in_cell = [statement for statement in script.statements if statement.cell is own.cell]
    above, below = in_cell[: in_cell.index(own)], in_cell[in_cell.index(own) + 1 :]
    inside = {each.arg for each in own.node.args.args}
    inside.update(*map(names_bound, own.node.body))
    inside.difference_update(*(statement.binds for statement in above))
    for statement in below:
        parts = [part for node in _nodes(statement) for part in in_scope(node)]
        read = [p.id for p in parts if isinstance(p, ast.Name) and isinstance(p.ctx, ast.Load)]
        if statement.defines or statement.only_as_main or name in read:
            break  # another function, or a test of this one
        if used := sorted(inside.intersection(read)):
            sign = f"uses {used[0]}, which is a variable of {name}"
        elif any(isinstance(part, ast.Return) for part in parts):
            sign = "has a return, which works only inside a function"
        else:
            inside.difference_update(statement.binds)
            continue
        first, line = below[0], below[0].span[0]
        subject = "It" if statement is first else f"The code at line {statement.span[0]}"
        says = (
            f"{own.cell.place(line).capitalize()} is not indented, so it is outside {name}. "
            f"{subject} {sign}. Put 4 more spaces at the start of each line that belongs to {name}."
        )
        return Notice(name, says, line, first.first_line)
    return None


def _nodes(statement: Statement) -> Sequence[ast.AST]:
    if not isinstance(statement.node, Broken):
        return [statement.node]
    try:
        return source.parse(statement.node.text).body  # a stray return parses, and does not compile
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return []
