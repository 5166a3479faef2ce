"""Finding the part of a line that raised an error, and explaining the error from its values.

Python's message is never read. A sentence is given only when the error's type, the syntax tree
and the values together show that it is true. Nothing of the learner's is run to get a value.
"""

import ast
import builtins
import inspect
import linecache
import random
from dataclasses import dataclass, field
from difflib import get_close_matches
from functools import cached_property, lru_cache
from itertools import islice
from types import FrameType, FunctionType, TracebackType
from typing import Any, Self

from cardlab.running.source import Definition, in_library, shared_tree
from cardlab.running.values import shortened, snapshot

_UNKNOWN: Any = object()  # the value of what cannot be worked out again, such as a call
_NUMBERS = (int, float, bool)
_SEQUENCES: dict[type, str] = {list: "item", tuple: "item", str: "character"}
_KINDS: dict[type, str] = {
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
_ORDERS = (ast.Lt, ast.LtE, ast.Gt, ast.GtE)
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
    _shown: set[str] = field(default_factory=set)  # the parts whose values the explanation gives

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

    def explained(self) -> tuple[str, tuple[tuple[str, str], ...]]:
        """Return why it failed, or "", and the values of the parts that this does not give."""
        if any(isinstance(node, ast.Try) and node.finalbody for node in self.path):
            return "", ()  # more code has run since, so the values may have changed
        explanation = self._explanation() or ""
        values = {
            _code(part): snapshot(value).brief
            for part in _operands(self.node)
            if not _is_literal(part) and _code(part) not in self._shown
            if type(value := self._value(part)) in (*_KINDS, type(None))
        }
        return explanation, tuple(values.items())

    # Values, and words for them.

    def _value(self, node: ast.AST) -> Any:
        """Return the value that node had when the error was raised, or _UNKNOWN."""
        value = self._evaluated(node)
        # A call that ran later may have changed what is inside a list.
        later = (part for part in _operands(self.node) if _start(part) > _start(node))
        if not isinstance(node, ast.Name | ast.Constant):
            if any(self._evaluated(part) is _UNKNOWN and _has_call(part) for part in later):
                return _UNKNOWN
        return value

    def _evaluated(self, node: ast.AST) -> Any:
        from pure_eval import CannotEval

        try:
            return self._evaluator[node]
        except CannotEval:
            return _UNKNOWN

    @cached_property
    def _evaluator(self) -> Any:
        from pure_eval import Evaluator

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

    def _is(self, node: ast.AST, *, kind: bool = False) -> str:
        """Return such words as "`hand` is `[]`", or with `kind`, "`hand` is a list, `[]`"."""
        self._shown.add(code := _code(node))
        value = self._value(node)
        if callable(value):
            return f"`{code}` is a function"
        noun = _KINDS.get(type(value)) if kind and type(value) is not bool else None
        if noun and _is_literal(node):
            return f"`{code}` is {noun}"
        text = snapshot(value).text if snapshot(value).card else snapshot(value).brief
        return f"`{code}` is {noun} (`{text}`)" if noun else f"`{code}` is `{text}`"

    def _cannot(self, node: ast.expr, so: str) -> str:
        """Return that node is the wrong kind of value, what follows, and the usual cause."""
        value = self._value(node)
        cause = _WHY_NONE if value is None else ""
        if callable(value):
            cause = f"To call it, write `{_code(node)}(...)`, with round brackets."
        return f"{self._is(node, kind=True)}, so {so}. {cause}".rstrip()

    def _is_plain(self, node: ast.AST, *, but: tuple[type, ...] = ()) -> bool:
        """Return whether node is None, a function or one of Python's usual kinds, but those."""
        value = self._value(node)
        known = type(value) in _KINDS or value is None or inspect.isroutine(value)
        return known and type(value) not in but

    def _cannot_be_gone_through(self, node: ast.expr) -> bool:
        return self._is_plain(node, but=(list, tuple, str, dict, set, range))

    # One function for each kind of syntax.

    def _explanation(self) -> str | None:
        node, wrong_type = self.node, type(self.error) is TypeError
        above = self.path[-1] if node is not self.path[-1] else self.path[-2]
        if wrong_type and isinstance(above, ast.For) and node is above.iter:
            if self._cannot_be_gone_through(node):
                said = self._cannot(node, "a `for` loop cannot go through it")
                counts = f" To count, write `range({_code(node)})`."
                return said + (counts if type(self._value(node)) is int else "")
        match node:
            case ast.Name(name) if isinstance(self.error, NameError):
                return self._no_value(name)
            case ast.Attribute(owner, name, ast.Load()) if type(self.error) is AttributeError:
                if self._is_plain(owner) and not hasattr(self._value(owner), name):
                    return self._cannot(owner, f"it has no `.{name}`")
            case ast.Subscript(owner, index):
                return self._subscript(owner, index)
            case ast.BinOp(left, op, right) | ast.AugAssign(left, op, right):
                return self._arithmetic(left, op, right)
            case ast.Compare(left, [op], [right]) if wrong_type:
                return self._comparison(left, op, right)
            case ast.Call():
                return self._call(node)
            case ast.Tuple(names, ast.Store()) if isinstance(above, ast.Assign):
                return self._unpacking(names, above.value)
        return None

    def _no_value(self, name: str) -> str:
        code = self.frame.f_code
        if type(self.error) is UnboundLocalError:
            said = f"`{name}` has no value yet. `{code.co_name}` sets it, but has not done so yet."
            outside = f" The `{name}` outside the function is a different variable."
            return said + (outside if name in self.frame.f_globals else "")
        if name in ("random", "time", "math") and isinstance(self.path[-2], ast.Attribute):
            return f"`{name}` has no value here. To use that module, first write `import {name}`."
        for other in self.frame.f_globals.values():
            if isinstance(other, FunctionType) and not in_library(other.__code__.co_filename):
                if name in other.__code__.co_varnames and other.__name__ != code.co_name:
                    return (
                        f"`{name}` has no value here. There is a `{name}` in `{other.__name__}`, "
                        "but it exists only inside that function."
                    )
        known = [*self.frame.f_locals, *self.frame.f_globals, "True", "False", "None", "print"]
        similar = get_close_matches(name, [n for n in known if n[0] != "_"], 1, 0.75)
        return f"`{name}` has no value here. " + (
            f"There is a similar name: `{similar[0]}`."
            if similar
            else "Check its spelling, and that the line that sets it has run."
        )

    def _subscript(self, owner: ast.expr, index: ast.expr) -> str | None:
        items, at = self._value(owner), self._value(index)
        if type(self.error) is IndexError:
            return self._no_position(owner, at)
        if type(self.error) is KeyError and type(items) is dict and type(at) in (str, int):
            if at not in items:
                return f"The dictionary `{_code(owner)}` has no key `{at!r}`."
        if type(self.error) is not TypeError:
            return None
        if self._is_plain(owner, but=(list, tuple, str, dict, range)):
            return self._cannot(owner, "`[ ]` cannot take an item from it")
        if type(items) in (str, tuple) and not isinstance(self.node.ctx, ast.Load):
            return self._cannot(owner, f"its {_SEQUENCES[type(items)]}s cannot be changed")
        is_slice = isinstance(index, ast.Slice)
        for position in ast.iter_child_nodes(index) if is_slice else [index]:
            if type(items) in _SEQUENCES and self._is_plain(position, but=(int, bool)):
                return f"A position must be a whole number, but {self._is(position, kind=True)}."
        return None

    def _no_position(self, owner: ast.expr, at: object) -> str | None:
        items = self._value(owner)
        if type(items) not in _SEQUENCES:
            return None
        part, size = _SEQUENCES[type(items)], len(items)
        if not items:
            which = {0: f"first {part}", -1: f"last {part}"}.get(at) if type(at) is int else None
            return f"{self._is(owner)}, so it has no {which or part + 's'}."
        if type(at) is not int or -size <= at < size:
            return None
        positions = f"positions are 0 to {size - 1}" if size > 1 else "only position is 0"
        return f"{self._is(owner)}, so its {positions}. It has no position {at}."

    def _arithmetic(self, left: ast.expr, op: ast.operator, right: ast.expr) -> str | None:
        if type(self.error) is ZeroDivisionError and not isinstance(op, ast.Pow):
            if type(divisor := self._value(right)) in _NUMBERS and divisor == 0:
                return f"{self._is(right)}, and nothing can be divided by zero."
        if type(self.error) is not TypeError:
            return None
        kinds = type(self._value(left)), type(self._value(right))
        adds = isinstance(op, ast.Add)
        if kinds[0] is str and isinstance(op, ast.Mod):
            return self._cannot(left, "`%` does not give a remainder here")
        if said := self._neither_none_nor_function([left, right], "it cannot be used here"):
            return said
        if self._is_plain(left) and self._is_plain(right):
            both = f"{self._is(left, kind=True)}, and {self._is(right, kind=True)}."
            if adds and kinds[0] is list:
                return f"{both} `+` joins a list only to a list. To add one item, use `append`."
            if adds and str in kinds and not set(kinds).isdisjoint(_NUMBERS):
                return f"{both} `+` cannot join text and a number. Use `str(...)` or `int(...)`."
            return f"{both} Python cannot calculate this with these kinds of value."
        if adds and kinds[0] is str and kinds[1] is object:
            return f"`+` joins text only to text, and `{_code(right)}` is not text."
        return None

    def _comparison(self, left: ast.expr, op: ast.cmpop, right: ast.expr) -> str | None:
        if isinstance(op, ast.In | ast.NotIn) and self._cannot_be_gone_through(right):
            return self._cannot(right, "`in` cannot look inside it")
        if not isinstance(op, _ORDERS):
            return None
        if said := self._neither_none_nor_function(
            [left, right], "it is not more or less than anything"
        ):
            return said
        nouns = {_KINDS.get(type(self._value(side))) for side in (left, right)}
        if None in nouns or len(nouns) == 1:
            return None
        said = f"{self._is(left, kind=True)}, and {self._is(right, kind=True)}."
        if nouns == {"a list", "a number"}:
            return f"{said} They cannot be compared. Do you need one item, the length, or a score?"
        if nouns == {"text", "a number"}:
            return f"{said} They cannot be compared. `int(...)` makes a number from digits."
        return f"{said} They cannot be compared."

    def _neither_none_nor_function(self, sides: list[ast.expr], so: str) -> str | None:
        odd = (side for side in sides if self._is_plain(side, but=tuple(_KINDS)))
        return next((self._cannot(side, so) for side in odd), None)

    def _unpacking(self, names: list[ast.expr], source: ast.expr) -> str | None:
        if type(self.error) is TypeError and self._cannot_be_gone_through(source):
            return self._cannot(source, f"it cannot give values to {len(names)} names")
        items = self._value(source)
        if type(items) in _SEQUENCES and len(items) != len(names):
            if not any(isinstance(name, ast.Starred) for name in names):
                has = _many(len(items), _SEQUENCES[type(items)])
                return f"There are {len(names)} names on the left, but `{_code(source)}` has {has}."
        return None

    def _call(self, call: ast.Call) -> str | None:
        kind, args = type(self.error), call.args
        if call.keywords or any(isinstance(arg, ast.Starred) for arg in args):
            return None
        function, first = self._value(call.func), self._value(args[0]) if args else _UNKNOWN
        if kind is TypeError and self._is_plain(call.func) and not callable(function):
            said = self._cannot(call.func, "it cannot be called with `( )`")
            return said + (" To take an item, use `[ ]`." if type(function) is list else "")
        if kind is TypeError and isinstance(function, FunctionType):
            return _wrong_count(_code(call.func), function, len(args))
        if isinstance(call.func, ast.Attribute) and type(self._value(call.func.value)) is list:
            return self._list_method(call.func.value, call.func.attr, args)
        if not callable(function):
            return None
        if len(args) == 2 and kind is ValueError and function == random.randint:
            last = self._value(args[1])
            if type(first) is int and type(last) is int and last < first:
                return f"There is no number from {first} up to {last} to choose."
        if len(args) != 1:
            return None
        if kind is ValueError and function is int and type(first) is str:
            return f"{self._is(args[0], kind=True)} that is not a whole number."
        if kind is TypeError and function in (int, range) and self._is_plain(args[0], but=(int,)):
            needs = "a number or text" if function is int else "a whole number"
            return f"`{function.__name__}` needs {needs}, but {self._is(args[0], kind=True)}."
        if kind is TypeError and function is len and self._cannot_be_gone_through(args[0]):
            return self._cannot(args[0], "it has no length")
        if kind in (IndexError, ValueError) and function in (random.choice, min, max):
            if type(first) is list and not first:
                return f"{self._is(args[0])}, so it has no item to choose."
        if kind is ValueError and function is int and first is _UNKNOWN:
            return f"`{_code(args[0])}` gave text that is not a whole number."
        return None

    def _list_method(self, owner: ast.expr, name: str, args: list[ast.expr]) -> str | None:
        kind = type(self.error)
        if name == "pop" and kind is IndexError:
            return self._no_position(owner, self._value(args[0]) if args else -1)
        if name in ("append", "remove", "extend") and kind is TypeError and len(args) != 1:
            return f"`{name}` takes 1 argument, but this call gives {len(args)}."
        if len(args) != 1:
            return None
        if name == "pop" and kind is TypeError and self._is_plain(args[0], but=(int, bool)):
            return f"`pop` needs a position, but {self._is(args[0], kind=True)}."
        if name in ("remove", "index") and kind is ValueError:
            self._shown.add(_code(args[0]))
            item = self._value(args[0])
            what = (
                f"what `{_code(args[0])}` gave" if item is _UNKNOWN else f"`{snapshot(item).brief}`"
            )
            return f"{self._is(owner)}, and {what} is not in it."
        return None


def _wrong_count(name: str, function: FunctionType, given: int) -> str | None:
    signature = inspect.signature(function, follow_wrapped=False)
    parameters = signature.parameters.values()
    if any(p.default is not p.empty or p.kind != p.POSITIONAL_OR_KEYWORD for p in parameters):
        return None
    if len(parameters) == given:
        return None
    takes, names = _many(len(parameters), "argument"), ", ".join(signature.parameters)
    return f"`{name}({names})` takes {takes}, but this call gives {given}."


def _many(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


def _operands(node: ast.AST) -> list[ast.expr]:
    """Return the parts whose values node works on. For a method, one is the list that has it."""
    if isinstance(node, ast.Call):
        owner = [node.func.value] if isinstance(node.func, ast.Attribute) else []
        return [*owner, *node.args]
    if isinstance(node, ast.Subscript | ast.Attribute | ast.BinOp | ast.AugAssign | ast.Compare):
        return [part for part in ast.iter_child_nodes(node) if isinstance(part, ast.expr)]
    return []


@lru_cache(maxsize=256)
def _code(node: ast.AST) -> str:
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
