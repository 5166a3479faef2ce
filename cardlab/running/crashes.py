"""Finding the part of a line that raised an error, and the values that it worked on.

The part comes from the positions in the code object, which rewriting keeps. pure_eval works the
values out again, without running any of the learner's code.
"""

import ast
import builtins
import inspect
import linecache
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from itertools import islice
from types import FrameType, TracebackType
from typing import Any, Self

from pure_eval import CannotEval, Evaluator

from cardlab.running.source import Definition, shared_tree
from cardlab.running.values import shortened, snapshot

UNKNOWN: Any = object()  # the value of what cannot be worked out again, such as a call
KINDS: dict[type, str] = {
    int: "a number",
    float: "a number",
    str: "text",
    list: "a list",
    tuple: "a tuple",
    dict: "a dictionary",
    set: "a set",
    range: "a range",
    bool: "True or False",
}
_COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
_WHY_NONE = "A function with no `return` gives `None`, and so do `append`, `sort` and `shuffle`."

Path = tuple[ast.AST, ...]  # from the module down to one node


@dataclass
class Crash:
    """An error, with the node of the syntax tree that raised it and the frame that ran it."""

    error: BaseException
    frame: FrameType
    line: int
    path: Path
    stated_parts: set[str] = field(
        default_factory=set
    )  # the parts whose values the explanation gives

    @classmethod
    def at(cls, entry: TracebackType, error: BaseException) -> Self | None:
        """Return the crash at one entry of a traceback, or None if its source is not known."""
        code = entry.tb_frame.f_code
        position = next(islice(code.co_positions(), entry.tb_lasti // 2, None), None)
        path = _path_to("".join(linecache.getlines(code.co_filename)), position)
        return cls(error, entry.tb_frame, entry.tb_lineno, path) if path else None

    @property
    def node(self) -> Any:
        """What failed. For a loop that is what it goes through, as newer Pythons have it."""
        last = self.path[-1]
        return last.iter if isinstance(last, ast.For) else last

    def span_in(self, line: str) -> tuple[int, int] | None:
        """Return where the failing part is in its first line, once that is stripped."""
        if self.node.lineno != self.line:
            return None
        data, margin = line.rstrip().encode(), len(line) - len(line.lstrip())
        end = self.node.end_col_offset if self.node.end_lineno == self.line else len(data)
        start, end = (len(data[:at].decode(errors="ignore")) for at in (self.node.col_offset, end))
        return start - margin, end - margin

    def other_values(self) -> tuple[tuple[str, str], ...]:
        """Return the code and value of each operand that has not been stated."""
        values = {
            code_of(part): snapshot(value).brief
            for part in _operands(self.node)
            if not _is_literal(part) and code_of(part) not in self.stated_parts
            if type(value := self.value(part)) in (*KINDS, type(None))
        }
        return tuple(values.items())

    def value(self, node: ast.AST) -> Any:
        """Return the value that node had when the error was raised, or UNKNOWN."""
        value = self._evaluated(node)
        # A call that ran later may have changed what is inside a list.
        later = (part for part in _operands(self.node) if _start(part) > _start(node))
        if not isinstance(node, ast.Name | ast.Constant):
            if any(self._evaluated(part) is UNKNOWN and _has_call(part) for part in later):
                return UNKNOWN
        return value

    def _evaluated(self, node: ast.AST) -> Any:
        try:
            return self._evaluator[node] if isinstance(node, ast.expr) else UNKNOWN
        except CannotEval:
            return UNKNOWN

    @cached_property
    def _evaluator(self) -> Evaluator:
        if any(isinstance(node, ast.Try) and node.finalbody for node in self.path):
            return Evaluator({})  # more code has run since, so the values may have changed
        frame = self.frame
        hidden = {*frame.f_code.co_varnames, *frame.f_code.co_cellvars}
        outer = {name: x for name, x in frame.f_globals.items() if name not in hidden}
        names = vars(builtins) | outer | dict(frame.f_locals)
        # Since Python 3.12, the variables of a comprehension are gone when an error leaves it.
        for node in self.path:
            for clause in node.generators if isinstance(node, _COMPREHENSIONS) else ():
                for part in ast.walk(clause.target):
                    names.pop(getattr(part, "id", ""), None)
        return Evaluator(names)

    def stated(self, node: ast.AST, *, kind: bool = False) -> str:
        """Return such words as "`hand` is `[]`", or with `kind`, "`hand` is a list, `[]`"."""
        self.stated_parts.add(code := code_of(node))
        value = self.value(node)
        if callable(value):
            return f"`{code}` is a function"
        noun = KINDS.get(type(value)) if kind and type(value) is not bool else None
        if noun and _is_literal(node):
            return f"`{code}` is {noun}"
        text = snapshot(value).text if snapshot(value).card else snapshot(value).brief
        return f"`{code}` is {noun} (`{text}`)" if noun else f"`{code}` is `{text}`"

    def wrong_kind(self, node: ast.expr, so: str) -> str:
        """Return that node is the wrong kind of value, what follows, and the usual cause."""
        value = self.value(node)
        cause = _WHY_NONE if value is None else ""
        if callable(value):
            cause = f"To call it, write `{code_of(node)}(...)`, with round brackets."
        return f"{self.stated(node, kind=True)}, so {so}. {cause}".rstrip()

    def is_plain(self, node: ast.AST, *, but: tuple[type, ...] = ()) -> bool:
        """Return whether node is None, a function or one of Python's usual kinds, but those."""
        value = self.value(node)
        known = type(value) in KINDS or value is None or inspect.isroutine(value)
        return known and type(value) not in but

    def has_no_items(self, node: ast.expr) -> bool:
        return self.is_plain(node, but=(list, tuple, str, dict, set, range))


def _operands(node: ast.AST) -> list[ast.expr]:
    """Return the parts whose values node works on. For a method, one is the list that has it."""
    if isinstance(node, ast.Call):
        owner = [node.func.value] if isinstance(node.func, ast.Attribute) else []
        return [*owner, *node.args]
    if isinstance(node, ast.Subscript | ast.Attribute | ast.BinOp | ast.AugAssign | ast.Compare):
        return [part for part in ast.iter_child_nodes(node) if isinstance(part, ast.expr)]
    return []


@lru_cache(maxsize=256)
def code_of(node: ast.AST) -> str:
    return shortened(ast.unparse(node), 60)


def _start(node: Any) -> tuple[int, int]:
    return node.lineno, node.col_offset


def _has_call(node: ast.AST) -> bool:
    return any(isinstance(part, ast.Call) for part in ast.walk(node))


def _is_literal(node: ast.AST) -> bool:
    return not any(isinstance(part, ast.Name) for part in ast.walk(node))


@lru_cache(maxsize=256)
def _path_to(text: str, position: tuple[int | None, ...] | None) -> Path:
    """Return the way down to the innermost node at a position of co_positions, if there is one."""
    try:
        paths: list[Path] = [(shared_tree(text),)]
    except (SyntaxError, ValueError):
        return ()
    found: Path = ()
    for path in paths:
        node: Any = path[-1]
        if hasattr(node, "lineno"):
            if not (position and position[0] and node.lineno <= position[0] <= node.end_lineno):
                continue
            if (node.lineno, node.end_lineno, node.col_offset, node.end_col_offset) == position:
                found = path
        paths += [(*path, child) for child in ast.iter_child_nodes(node)]
    return found if found and not isinstance(found[-1], Definition) else ()
