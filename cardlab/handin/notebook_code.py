"""What the learner wrote in the cells that ran: the statements behind a name, with comments."""

import ast
import builtins
import re
from collections.abc import Collection

from cardlab.reading.history import Home, script_that_ran
from cardlab.reading.loading import globals_read, makers_in
from cardlab.reading.scopes import names_bound
from cardlab.reading.script import Statement
from cardlab.running import source
from cardlab.running.source import Definition


class NotebookCode:
    """The top-level statements that made a notebook's variables, in the order in which they ran.

    A statement that calls one of `exercises` is trying it out, and is no part of the program.
    """

    def __init__(self, home: Home, exercises: Collection[str]) -> None:
        self.home, self._exercises = home, set(exercises)
        script = script_that_ran(home)
        self._makers = makers_in(script, exercises)
        self.order = {statement: n for n, statement in enumerate(script.statements)}

    def makers(self, name: str, before: Statement | None = None) -> list[Statement]:
        """Return the statement that last set name, and those that changed its value after that."""
        found: list[Statement] = []
        for statement in reversed(self._makers.get(name, [])):
            if before and self.order[statement] >= self.order[before]:
                continue
            node = node_of(statement)
            binds = name in names_bound(node)
            if not self._could_run(node) or not binds and self._is_trial(node):
                continue
            if binds and not before and not found and self._never_took_effect(node, name):
                continue
            found.insert(0, statement)
            if binds and _always_sets(node, name):
                return found
        return found if any(name in names_bound(node_of(s)) for s in found) else []

    def attributes_set(self, name: str) -> list[Statement]:
        """Return the statements, such as `play.games = 0`, that follow a function's last def."""
        return [s for s in self.makers(name)[1:] if isinstance(s.node, ast.Assign)]

    def _could_run(self, node: ast.stmt) -> bool:
        if not isinstance(node, ast.Assign | ast.AnnAssign | ast.AugAssign | ast.Expr):
            return True
        known = {*self.home, *self._makers, *dir(builtins)}
        return known.issuperset(names_read(node, nested=False))

    def _is_trial(self, node: ast.stmt) -> bool:
        names = names_read(node)
        return any(n in self._exercises or is_cardlab_tool(self.home.get(n)) for n in names)

    def _never_took_effect(self, node: ast.stmt, name: str) -> bool:
        """Return whether node's cell failed before it, so that an earlier constant still holds."""
        constants = [
            maker.node.value.value
            for maker in self._makers[name]
            if isinstance(maker.node, ast.Assign) and isinstance(maker.node.value, ast.Constant)
        ]
        value = self.home.get(name)
        reassigned = any(re.search(rf"\bglobal\b.*\b{name}\b", s.cell.text) for s in self.order)
        match node:
            case ast.Assign(value=ast.Constant(written)) if type(value) in (int, float, str, bool):
                return not reassigned and written != value and value in constants
        return False


def is_cardlab_tool(value: object) -> bool:
    """Return whether value is cardlab, or a part of it other than the two games."""
    module = getattr(value, "__module__", None) or getattr(value, "__name__", None)
    games = ("cardlab.twenty_one", "cardlab.old_maid")
    return isinstance(module, str) and module.split(".")[0] == "cardlab" and module not in games


def names_read(node: ast.stmt, nested: bool = True) -> list[str]:
    """Return the global names that a statement reads, with or without the functions inside it."""
    names = globals_read(source.compiled(ast.Module([node], []), "<statement>"), nested)
    counters = set(names_bound(node.target)) if isinstance(node, ast.For) else set()
    return [name for name in names if name not in counters]


def with_comments(text: str, node: ast.stmt) -> str:
    """Return a statement of text as it was written, with the comments above, beside and below it.

    >>> text = 'import random\\n# Ada, 101\\ndef f():\\n    pass\\n    # the end\\n# Try it\\nf()'
    >>> print(with_comments(text, source.parse(text).body[1]), end='')
    # Ada, 101
    def f():
        pass
        # the end
    """
    lines = text.split("\n")
    first, last = first_line(node), node.end_lineno or node.lineno
    top, margin = first, lines[first - 1][: node.col_offset]
    end = node.end_col_offset or 0
    others = [part for part in ast.walk(source.parse(text)) if isinstance(part, ast.stmt)]
    if margin.strip() or any(o.lineno == last and o.col_offset >= end for o in others):
        return f"{ast.get_source_segment(text, node)}\n"  # it shares its line
    floor = max((o.end_lineno or 0 for o in others if (o.end_lineno or 0) < first), default=0)
    for number in range(first - 1, floor, -1):
        if lines[number - 1].startswith(f"{margin}#"):
            top = number
        elif lines[number - 1].strip():
            break
    is_last = all(other.lineno <= last for other in others)
    last = last_comment(lines, last, "" if is_last else margin + r"\s")
    return "".join(line.removeprefix(margin) + "\n" for line in lines[top - 1 : last])


def first_line(node: ast.stmt) -> int:
    """Return the line on which a statement starts: that of its first decorator, if it has one."""
    return source.first_line(node) if isinstance(node, Definition | ast.ClassDef) else node.lineno


def last_comment(lines: list[str], last: int, margin: str = r"\s") -> int:
    """Return the number of the last of the comment lines, at that margin, that follow line last."""
    for number, line in enumerate(lines[last:], last + 1):
        if re.match(rf"{margin}\s*#", line):
            last = number
        elif line.strip():
            break
    return last


def opening_comment(text: str) -> str:
    """Return the comments or the string with which a cell starts, such as its author's name."""
    lines, body = text.split("\n"), source.parse(text).body
    last = body[0].end_lineno if body and is_remark(body[0]) else last_comment(lines, 0, "")
    return "".join(f"{line}\n" for line in lines[:last]).lstrip("\n")


def is_remark(node: ast.stmt) -> bool:
    """Return whether a statement is only a string, which stands there as a comment does."""
    return isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)


def node_of(statement: Statement) -> ast.stmt:
    """Return the syntax tree of one of the statements of a NotebookCode."""
    assert isinstance(statement.node, ast.stmt), "only cells that compile are kept"
    return statement.node


def _always_sets(node: ast.stmt, name: str) -> bool:
    """Return whether node gives name a value that owes nothing to the one it had."""
    if isinstance(node, Definition | ast.ClassDef | ast.Import | ast.ImportFrom):
        return True
    return isinstance(node, ast.Assign | ast.AnnAssign) and name not in names_read(node, False)
