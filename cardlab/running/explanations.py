"""Explaining a crash from its values, with one function for each kind of syntax.

Python's message is never read. A sentence is given only when the error's type, the syntax tree
and the values together show that it is true.
"""

import ast
import inspect
import random
from difflib import get_close_matches
from types import FunctionType

from cardlab.cards import face
from cardlab.running.crashes import KINDS, UNKNOWN, Crash, code_of
from cardlab.running.source import in_library
from cardlab.running.values import written

_NUMBERS = (int, float, bool)
_SEQUENCES: dict[type, str] = {list: "item", tuple: "item", str: "character"}
_ORDERS = (ast.Lt, ast.LtE, ast.Gt, ast.GtE)


def explain(crash: Crash) -> str | None:
    """Return why the crash happened, or None if its values do not show that."""
    node, wrong_type = crash.node, type(crash.error) is TypeError
    above = crash.path[-1] if node is not crash.path[-1] else crash.path[-2]
    if wrong_type and isinstance(above, ast.For) and node is above.iter:
        if crash.has_no_items(node):
            said = crash.wrong_kind(node, "a `for` loop cannot go through it")
            counts = f" To count, write `range({code_of(node)})`."
            return said + (counts if type(crash.value(node)) is int else "")
    match node:
        case ast.Name(name) if isinstance(crash.error, NameError):
            return _no_value(crash, name)
        case ast.Attribute(owner, name, ast.Load()) if type(crash.error) is AttributeError:
            if crash.is_plain(owner) and not hasattr(crash.value(owner), name):
                return crash.wrong_kind(owner, f"it has no `.{name}`")
        case ast.Subscript(owner, index):
            return _subscript(crash, owner, index)
        case ast.BinOp(left, op, right) | ast.AugAssign(left, op, right):
            return _arithmetic(crash, left, op, right)
        case ast.Compare(left, [op], [right]) if wrong_type:
            return _comparison(crash, left, op, right)
        case ast.Call():
            return _call(crash, node)
        case ast.Tuple(names, ast.Store()) if isinstance(above, ast.Assign):
            return _unpacking(crash, names, above.value)
    return None


def _no_value(crash: Crash, name: str) -> str:
    code = crash.frame.f_code
    if type(crash.error) is UnboundLocalError:
        said = f"`{name}` has no value yet. `{code.co_name}` sets it, but has not done so yet."
        outside = f" The `{name}` outside the function is a different variable."
        return said + (outside if name in crash.frame.f_globals else "")
    if name in ("random", "time", "math") and isinstance(crash.path[-2], ast.Attribute):
        return f"`{name}` has no value here. To use that module, first write `import {name}`."
    for other in crash.frame.f_globals.values():
        if isinstance(other, FunctionType) and not in_library(other.__code__.co_filename):
            if name in other.__code__.co_varnames and other.__name__ != code.co_name:
                return (
                    f"`{name}` has no value here. There is a `{name}` in `{other.__name__}`, "
                    "but it exists only inside that function."
                )
    known = [*crash.frame.f_locals, *crash.frame.f_globals, "True", "False", "None", "print"]
    similar = get_close_matches(name, [n for n in known if n[0] != "_"], 1, 0.75)
    return f"`{name}` has no value here. " + (
        f"There is a similar name: `{similar[0]}`."
        if similar
        else "Check its spelling, and that the line that sets it has run."
    )


def _subscript(crash: Crash, owner: ast.expr, index: ast.expr) -> str | None:
    items, at = crash.value(owner), crash.value(index)
    if type(crash.error) is IndexError:
        said = _no_position(crash, owner, at)
        adds = " Assigning cannot add a new item to a list. `append` does that."
        return said + adds if said and isinstance(crash.node.ctx, ast.Store) else said
    if type(crash.error) is KeyError and type(items) is dict and type(at) in (str, int):
        if at not in items:
            said = f"The dictionary `{code_of(owner)}` has no key `{at!r}`."
            return said + (f" Its key `'{at}'` is text, not a number." if str(at) in items else "")
    if type(crash.error) is not TypeError:
        return None
    if crash.is_plain(owner, but=(list, tuple, str, dict, range)):
        return crash.wrong_kind(owner, "`[ ]` cannot take an item from it")
    if type(items) in (str, tuple) and not isinstance(crash.node.ctx, ast.Load):
        return crash.wrong_kind(owner, f"its {_SEQUENCES[type(items)]}s cannot be changed")
    is_slice = isinstance(index, ast.Slice)
    for position in ast.iter_child_nodes(index) if is_slice else [index]:
        if type(items) in _SEQUENCES and crash.is_plain(position, but=(int, bool)):
            return f"A position must be a whole number, but {crash.stated(position, kind=True)}."
    return None


def _no_position(crash: Crash, owner: ast.expr, at: object) -> str | None:
    items = crash.value(owner)
    if type(items) not in _SEQUENCES:
        return None
    part, size = _SEQUENCES[type(items)], len(items)
    if not items:
        which = {0: f"first {part}", -1: f"last {part}"}.get(at) if type(at) is int else None
        return f"{crash.stated(owner)}, so it has no {which or part + 's'}."
    if type(at) is not int or -size <= at < size:
        return None
    positions = f"positions are 0 to {size - 1}" if size > 1 else "only position is 0"
    return f"{crash.stated(owner)}, so its {positions}. It has no position {at}."


def _arithmetic(crash: Crash, left: ast.expr, op: ast.operator, right: ast.expr) -> str | None:
    if type(crash.error) is ZeroDivisionError and not isinstance(op, ast.Pow):
        if type(divisor := crash.value(right)) in _NUMBERS and divisor == 0:
            return f"{crash.stated(right)}, and nothing can be divided by zero."
    if type(crash.error) is not TypeError:
        return None
    kinds = type(crash.value(left)), type(crash.value(right))
    adds = isinstance(op, ast.Add)
    if kinds[0] is str and isinstance(op, ast.Mod):
        return crash.wrong_kind(left, "`%` does not give a remainder here")
    if said := _neither_none_nor_function(crash, [left, right], "it cannot be used here"):
        return said
    if crash.is_plain(left) and crash.is_plain(right):
        both = f"{crash.stated(left, kind=True)}, and {crash.stated(right, kind=True)}."
        if card := set(kinds) == {int, list} and _card_among(crash, left, right):
            return f"{both} {card}"
        if adds and kinds[0] is list:
            return (
                f"{both} `+` joins a list only to a list. For a new list, put the item in square "
                "brackets. To change the list in place, use `append`."
            )
        if adds and str in kinds and not set(kinds).isdisjoint(_NUMBERS):
            return f"{both} `+` cannot join text and a number. Use `str(...)` or `int(...)`."
        return f"{both} Python cannot calculate this with these kinds of value."
    if adds and kinds[0] is str and kinds[1] is object:
        return f"`+` joins text only to text, and `{code_of(right)}` is not text."
    return None


def _comparison(crash: Crash, left: ast.expr, op: ast.cmpop, right: ast.expr) -> str | None:
    if isinstance(op, ast.In | ast.NotIn) and crash.has_no_items(right):
        return crash.wrong_kind(right, "`in` cannot look inside it")
    if not isinstance(op, _ORDERS):
        return None
    if said := _neither_none_nor_function(
        crash, [left, right], "it is not more or less than anything"
    ):
        return said
    nouns = {KINDS.get(type(crash.value(side))) for side in (left, right)}
    if None in nouns or len(nouns) == 1:
        return None
    said = f"{crash.stated(left, kind=True)}, and {crash.stated(right, kind=True)}."
    if nouns == {"a list", "a number"} and (card := _card_among(crash, left, right)):
        return f"{said} They cannot be compared. {card}"
    if nouns == {"a list", "a number"}:
        return f"{said} They cannot be compared. Do you need one item, the length, or a score?"
    if nouns == {"text", "a number"} and any(_is_digits(crash.value(x)) for x in (left, right)):
        return f"{said} They cannot be compared. `int(...)` makes a number from digits."
    return f"{said} They cannot be compared."


def _is_digits(value: object) -> bool:
    return type(value) is str and value.strip().lstrip("-").isdecimal()


def _card_among(crash: Crash, *sides: ast.expr) -> str:
    """Return how to get the number of a side that is a card of twenty-one, or ''."""
    cards = [side for side in sides if type(crash.value(side)) is list and face(crash.value(side))]
    return f"The number of that card is `{code_of(cards[0])}[1]`." if cards else ""


def _neither_none_nor_function(crash: Crash, sides: list[ast.expr], so: str) -> str | None:
    odd = (side for side in sides if crash.is_plain(side, but=tuple(KINDS)))
    return next((crash.wrong_kind(side, so) for side in odd), None)


def _unpacking(crash: Crash, names: list[ast.expr], source: ast.expr) -> str | None:
    if type(crash.error) is TypeError and crash.has_no_items(source):
        return crash.wrong_kind(source, f"it cannot give values to {len(names)} names")
    items = crash.value(source)
    if type(items) in _SEQUENCES and len(items) != len(names):
        if not any(isinstance(name, ast.Starred) for name in names):
            has = _many(len(items), _SEQUENCES[type(items)])
            return f"There are {len(names)} names on the left, but `{code_of(source)}` has {has}."
    return None


def _call(crash: Crash, call: ast.Call) -> str | None:
    kind, args = type(crash.error), call.args
    if call.keywords or any(isinstance(arg, ast.Starred) for arg in args):
        return None
    function, first = crash.value(call.func), crash.value(args[0]) if args else UNKNOWN
    if kind is TypeError and crash.is_plain(call.func) and not callable(function):
        said = crash.wrong_kind(call.func, "it cannot be called with `( )`")
        return said + (" To take an item, use `[ ]`." if type(function) is list else "")
    if kind is TypeError and code_of(call.func) == "input" and len(args) > 1:
        return "`input` takes one string, unlike `print`. Join the parts with `+` and `str(...)`."
    if kind is TypeError and isinstance(function, FunctionType):
        return _wrong_count(code_of(call.func), function, len(args))
    if isinstance(call.func, ast.Attribute) and type(crash.value(call.func.value)) is list:
        return _list_method(crash, call.func.value, call.func.attr, args)
    if not callable(function):
        return None
    if len(args) == 2 and kind is ValueError and function == random.randint:
        last = crash.value(args[1])
        if type(first) is int and type(last) is int and last < first:
            return f"There is no number from {first} up to {last} to choose."
    if len(args) != 1:
        return None
    if kind is ValueError and function is int and type(first) is str:
        return f"{crash.stated(args[0], kind=True)} that is not a whole number."
    if kind is TypeError and function is sum and type(first) is list and first:
        if type(first[0]) in (list, str):
            return f"`sum` adds numbers, but the first item here is {KINDS[type(first[0])]}."
    if kind is TypeError and function is range and type(first) is float:
        return (
            f"`range` needs a whole number, but {crash.stated(args[0])}. `//` gives whole numbers."
        )
    if kind is TypeError and function in (int, range) and crash.is_plain(args[0], but=(int,)):
        needs = "a number or text" if function is int else "a whole number"
        return f"`{function.__name__}` needs {needs}, but {crash.stated(args[0], kind=True)}."
    if kind is TypeError and function is len and crash.has_no_items(args[0]):
        return crash.wrong_kind(args[0], "it has no length")
    if kind in (IndexError, ValueError) and function in (random.choice, min, max):
        if type(first) is list and not first:
            return f"{crash.stated(args[0])}, so it has no item to choose."
    if kind is ValueError and function is int and first is UNKNOWN:
        return f"`{code_of(args[0])}` gave text that is not a whole number."
    return None


def _list_method(crash: Crash, owner: ast.expr, name: str, args: list[ast.expr]) -> str | None:
    kind = type(crash.error)
    if name == "pop" and kind is IndexError:
        return _no_position(crash, owner, crash.value(args[0]) if args else -1)
    if name in ("append", "remove", "extend") and kind is TypeError and len(args) != 1:
        return f"`{name}` takes 1 argument, but this call gives {len(args)}."
    if len(args) != 1:
        return None
    if name == "pop" and kind is TypeError and crash.is_plain(args[0], but=(int, bool)):
        return f"`pop` needs a position, but {crash.stated(args[0], kind=True)}."
    if name in ("remove", "index") and kind is ValueError:
        crash.stated_parts.add(code_of(args[0]))
        item = crash.value(args[0])
        what = f"what `{code_of(args[0])}` gave" if item is UNKNOWN else f"`{written(item, 60)}`"
        said = f"{crash.stated(owner)}, and {what} is not in it."
        return said + (f" `{name}` looks for a value, not a position." if type(item) is int else "")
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
