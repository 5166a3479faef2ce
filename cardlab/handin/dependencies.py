"""Turning live functions back into code, with the helpers, constants and imports they use."""

import ast
import builtins
import inspect
import sys
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from types import FunctionType, ModuleType
from typing import Any

from cardlab.errors import CardlabError
from cardlab.reading.loading import globals_read
from cardlab.running import source

IMPORT, CONSTANT, GIVEN, HELPER, EXERCISE = range(5)  # in the order of a file
_WIDTH = 88

Home = Mapping[str, Any]


@dataclass(frozen=True)
class Piece:
    """The code that gives one name its value."""

    name: str
    kind: int
    code: str
    is_model: bool = False  # it is one of cardlab's own answers

    def reads(self, nested: bool = True) -> list[str]:
        """Return the names that it needs: ever, or else at the moment that it is defined."""
        code = source.compiled(self.code, "<piece>")
        is_def = isinstance(source.parse(self.code).body[0], source.Definition)
        return globals_read(code, nested or not is_def)


def function_piece(function: FunctionType, kind: int) -> Piece:
    """Return a function's def, or raise CardlabError."""
    found, inner = source.source_of(function), source.plain_function(function)
    name = found.node.name
    if set(inner.__code__.co_freevars) - {name}:
        raise CardlabError(
            f"{name} was made inside another function, whose variables it uses, so it cannot "
            "be written to a file. Define it at the left margin of a cell."
        )
    is_model = _is_ours(inner.__module__)
    code = source.without_annotations(found.code) if is_model else found.code
    return Piece(name, kind, code, is_model)


def gather(starts: Iterable[tuple[Piece, Home]], standard: Mapping[str, Piece]) -> list[Piece]:
    """Return those pieces and all that they need, in an order in which they can run.

    `standard` has a piece for each name that is in the file whether or not it is needed.
    """
    waiting = list(starts)
    pieces = {piece.name: piece for piece, _ in waiting}
    pieces |= {name: piece for name, piece in standard.items() if piece.kind == GIVEN}
    for user, home in waiting:
        for name in user.reads():
            if name not in pieces and name in home and not _is_built_in(name, home[name]):
                kind = standard[name].kind if name in standard else HELPER
                pieces[name], its_home = _piece(name, home, kind, user.name)
                waiting.append((pieces[name], its_home))
    pieces = dict(standard) | pieces
    ordered: dict[str, Piece] = {}

    def place(piece: Piece, after: tuple[str, ...] = ()) -> None:
        # A value that is worked out may call a function, which then needs all that it reads.
        for name in piece.reads(nested=bool(after)):
            if name in pieces and name not in ordered and name not in (*after, piece.name):
                place(pieces[name], (*after, piece.name))
        ordered.setdefault(piece.name, piece)

    for piece in sorted(pieces.values(), key=lambda piece: piece.kind):
        place(piece)
    return list(ordered.values())


def joined(pieces: Iterable[Piece]) -> str:
    """Return the code of pieces, with the usual blank lines between them."""
    text, last = "", None
    for piece in pieces:
        if last is not None:
            text += "\n\n" if max(last, piece.kind) > CONSTANT else "\n" * (last != piece.kind)
        text, last = text + piece.code, piece.kind
    return text


def _is_ours(module: object) -> bool:
    return isinstance(module, str) and module.partition(".")[0] == "cardlab"


def _is_built_in(name: str, value: object) -> bool:
    # A notebook has an exit, a quit and an open of its own.
    of_notebook = name in ("exit", "quit", "open") and (
        not inspect.isfunction(value) or value.__code__.co_name != name
    )
    return name.startswith("__") or of_notebook or getattr(builtins, name, ...) is value


def _piece(name: str, home: Home, kind: int, user: str) -> tuple[Piece, Home]:
    """Return the piece for a variable of home, and the home of the names in that piece."""
    value = home[name]
    inner = inspect.unwrap(value) if callable(value) else value
    if isinstance(inner, FunctionType) and inner.__name__ != "<lambda>":
        is_answer = inner.__module__ in ("cardlab.twenty_one", "cardlab.old_maid")
        if inner.__globals__ is home or is_answer:
            if inner.__name__ == name:
                return function_piece(value, kind), inner.__globals__
            if inner.__globals__.get(inner.__name__) is value:
                return Piece(name, kind, f"{name} = {inner.__name__}\n"), inner.__globals__
    if found := _import_of(name, value):
        module, code = found
        if module.partition(".")[0] not in sys.stdlib_module_names:
            raise CardlabError(
                f"{user} uses {name}, which comes from {module}. The file that you hand in has "
                f"to run with Python alone, so take {name} out of {user}, and run its cell again."
            )
        return Piece(name, IMPORT, code), home
    try:
        return Piece(name, CONSTANT, _assignment(name, value, home)), home
    except (TypeError, RecursionError):
        pass
    if written := _as_written(name, value, home):
        return Piece(name, HELPER if callable(value) else CONSTANT, written), home
    raise CardlabError(
        f"{user} uses {name}, whose value (of type {type(value).__name__}) cannot be written to "
        f"a file. Make {name} inside {user}, and run its cell again."
    )


def _import_of(name: str, value: object) -> tuple[str, str] | None:
    """Return the module that value comes from, and the statement that imports it as name."""
    if isinstance(value, ModuleType):
        module = "os.path" if value is sys.modules["os.path"] else value.__name__
        return module, f"import {module}" + (f" as {name}\n" if name != module else "\n")
    own = getattr(value, "__name__", None) or name
    # random.randint is a method of an object that the module keeps.
    owner = getattr(value, "__module__", None) or type(getattr(value, "__self__", 0)).__module__
    for module in (str(owner).lstrip("_"), str(owner)):
        library = sys.modules.get(module)
        if module != "__main__" and callable(value) and getattr(library, own, None) is value:
            return module, f"from {module} import {own}" + (f" as {name}\n" * (name != own) or "\n")
    return None


def _assignment(name: str, value: object, home: Home) -> str:
    """Return a statement that gives name an equal value, or raise TypeError."""

    def items(value: Any) -> list[str]:
        if type(value) is dict:
            return [f"{written(key)}: {written(item)}" for key, item in value.items()]
        texts = [written(item) for item in value]
        return sorted(texts) if isinstance(value, set | frozenset) else texts

    def written(value: Any, long: bool = False) -> str:
        kind = type(value)
        if value is None or kind in (bool, int, str, bytes, range):
            return repr(value)
        if kind is float:
            return f"float('{value}')" if str(value)[-1] in "fn" else repr(value)
        if kind in (set, frozenset) and not value:
            return f"{kind.__name__}()"
        if kind in _BRACKETS:
            inside = ", ".join(items(value)) + "," * (kind is tuple and len(value) == 1)
            if long:
                inside = "\n" + "".join(f"    {item},\n" for item in items(value))
            return _BRACKETS[kind].replace("…", inside)
        name = str(getattr(value, "__name__", ""))
        if kind is FunctionType and home.get(name) is value:
            return name
        raise TypeError

    line = f"{name} = {written(value)}"
    return (line if len(line) <= _WIDTH else f"{name} = {written(value, long=True)}") + "\n"


_BRACKETS: dict[type, str] = {
    list: "[…]",
    tuple: "(…)",
    set: "{…}",
    dict: "{…}",
    frozenset: "frozenset({…})",
}


def _as_written(name: str, value: object, home: Home) -> str:
    """Return the last class statement or assignment that made name, or '' if none is known."""
    for text in reversed(list(_texts(value, home))):
        try:
            body = source.parse(text).body if name in text else []
        except (SyntaxError, ValueError):
            continue
        for node in reversed(body):
            match node:
                case ast.ClassDef(found) if found == name:
                    lines = text.split("\n")[source.first_line(node) - 1 : node.end_lineno]
                    return "\n".join(lines) + "\n"
                case ast.Assign([ast.Name(found)]) | ast.AnnAssign(ast.Name(found)) if (
                    found == name
                ):
                    return f"{ast.get_source_segment(text, node)}\n"
    return ""


def _texts(value: object, home: Home) -> Iterator[str]:
    """Yield cells or files that may have made value, the likeliest last."""

    def behind(things: Iterable[object]) -> Iterator[str]:
        for thing in things:
            if isinstance(thing, FunctionType) and thing.__globals__ is home:
                yield source.text_behind(thing) or ""

    yield from behind(home.values())
    yield from home.get("_ih", ())  # each cell that IPython has run
    yield from behind(vars(value).values() if isinstance(value, type) else [value])
