"""Finding the source of a live function, and making sure that it is the code that runs."""

import ast
import dis
import inspect
import linecache
import os
import sys
import sysconfig
import warnings
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from types import CodeType, FunctionType, ModuleType
from typing import Any

from cardlab.errors import CardlabError

Function = Callable[..., Any]
Definition = ast.FunctionDef | ast.AsyncFunctionDef

# Globals that hold this were filled from texts that cannot change: a dict of them, by file name.
TEXTS = "_cardlab_texts_"

# These vary with the Python version, or with what else was compiled alongside the function.
_INCIDENTAL = {"NOP", "PUSH_NULL", "EXTENDED_ARG", "NOT_TAKEN"}
_MAGIC_CELL = "get_ipython().run_cell_magic("  # how IPython rewrites a cell that starts with %%
_JUMPS = frozenset(dis.hasjrel + dis.hasjabs)
_HEAP_TYPE = 1 << 9  # the flag of a class that was made while Python ran
_LIBRARIES = (
    "<frozen",
    "<string>",  # such as the methods that dataclass and NamedTuple write
    "<decorator-gen",
    str(Path(__file__).parent.parent) + os.sep,
    os.path.dirname(os.__file__) + os.sep,  # in a browser, a zip file
    *(sysconfig.get_path(name) for name in ("stdlib", "purelib", "platlib")),
)


@dataclass(frozen=True)
class Source:
    """A function's definition. Its line numbers count in text: the whole file or cell.

    The node is shared with other Sources, so it must stay as it is.
    """

    text: str
    filename: str
    node: Definition

    @property
    def code(self) -> str:
        """The definition as written, with its decorators, moved to the left margin."""
        lines = self.text.split("\n")[first_line(self.node) - 1 : self.node.end_lineno]
        margin = lines[0][: self.node.col_offset]
        return "".join(line.removeprefix(margin) + "\n" for line in lines)


@lru_cache(maxsize=1024)
def in_library(filename: str) -> bool:
    """Return whether a file belongs to Python, to cardlab or to an installed package."""
    return filename.startswith(_LIBRARIES) or "site-packages" in filename


def is_library_class(kind: type) -> bool:
    """Return whether a class is Python's own or a library's, and not the learner's."""
    module = sys.modules.get(kind.__module__)
    if module is None or kind.__module__ == "__main__":
        return not kind.__flags__ & _HEAP_TYPE
    return in_library(getattr(module, "__file__", None) or "<frozen")


def first_line(node: Definition | ast.ClassDef) -> int:
    """Return the line on which a definition starts: that of its first decorator, if any."""
    return min(part.lineno for part in [node, *node.decorator_list])


def remember(text: str, filename: str) -> None:
    """Make text the source of code that is compiled under filename, as a notebook does."""
    linecache.cache[filename] = (len(text), None, [f"{x}\n" for x in text.split("\n")], filename)


def parse(text: str, filename: str = "<text>") -> ast.Module:
    """Return the syntax tree of text, without printing Python's warnings about it."""
    with warnings.catch_warnings(action="ignore"):
        return ast.parse(text, filename)


def compiled(source: str | ast.Module, filename: str) -> CodeType:
    """Return the code of a file or cell, without printing Python's warnings about it."""
    with warnings.catch_warnings(action="ignore"):
        code: CodeType = compile(
            source, filename, "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT, dont_inherit=True
        )
    return code


def codes_in(code: CodeType) -> Iterator[CodeType]:
    """Yield code, and then every piece of code that is defined inside it."""
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from codes_in(constant)


@lru_cache(maxsize=256)
def fingerprint(code: CodeType) -> list[tuple[str, object]]:
    """Return what code does, without its docstring or its place in the file."""
    marks: list[tuple[str, object]] = []
    for op in dis.get_instructions(code):
        if op.opname not in _INCIDENTAL:
            value = op.argval
            if op.opcode in _JUMPS:
                value = None
            elif isinstance(value, CodeType):
                value = fingerprint(value)
            marks.append((op.opname.replace("LOAD_METHOD", "LOAD_ATTR"), value))
    return marks


def namesakes(module: CodeType, code: CodeType) -> list[CodeType]:
    """Return the pieces of module that have the name and the first line of code."""
    place = (code.co_name, code.co_firstlineno)
    return [c for c in codes_in(module) if (c.co_name, c.co_firstlineno) == place]


_compiled_once = lru_cache(maxsize=64)(compiled)
shared_tree = lru_cache(maxsize=8)(parse)  # for those who will not change it


def text_behind(function: FunctionType) -> str | None:
    """Return the file or cell that function was compiled from, or None if it is gone or edited."""
    code = function.__code__
    known: str | None = function.__globals__.get(TEXTS, {}).get(code.co_filename)
    if known is not None and code.co_name != "<lambda>":  # of which one line can have several
        return known
    for text in _candidate_texts(function):
        try:
            found = namesakes(_compiled_once(text, code.co_filename), code)
        except (SyntaxError, ValueError):
            found = []
        if len(found) == 1 and _does_the_same(found[0], code):
            return text
    return None


def _candidate_texts(function: FunctionType) -> Iterator[str]:
    filename, home = function.__code__.co_filename, function.__globals__
    yield "".join(linecache.getlines(filename, home))
    # The file may have been edited and imported again since it was cached.
    linecache.checkcache(filename)
    yield "".join(linecache.getlines(filename, home))
    # Python keeps no text for what a magic such as %%time ran.
    cells = [*map(_cached_text, list(linecache.cache)), *home.get("_ih", ())]
    yield from (inside_magic(cell) for cell in reversed(cells) if cell.startswith(_MAGIC_CELL))


def _cached_text(filename: str) -> str:
    entry = linecache.cache[filename]
    return "".join(entry[2]) if len(entry) == 4 and entry[1] is None else ""


def inside_magic(cell: str) -> str:
    """Return the body of a %%time, %%prun or %%capture cell, and any other cell as it is."""
    if cell.startswith(_MAGIC_CELL):
        from IPython.core.inputtransformer2 import TransformerManager

        match parse(cell).body:
            case [ast.Expr(ast.Call(args=[ast.Constant("time" | "prun" | "capture"), _, body]))]:
                transformer = TransformerManager()  # type: ignore[no-untyped-call]
                return transformer.transform_cell(ast.literal_eval(body))
    return cell


def _does_the_same(one: CodeType, other: CodeType) -> bool:
    return one == other or fingerprint(one) == fingerprint(other)


def plain_function(function: object) -> FunctionType:
    """Return the Python function behind function, or raise CardlabError."""
    inner = inspect.unwrap(function) if callable(function) else function
    inner = getattr(inner, "__func__", inner)
    if isinstance(inner, FunctionType):
        return inner
    if callable(function):
        name = getattr(function, "__name__", type(function).__name__)
        raise CardlabError(f"{name} was not made with def, so it has no source to read.")
    raise CardlabError(
        f"This needs a function, and was given a value of type {type(function).__name__}. "
        "Write the function's name with no quotes and no brackets after it: play, not play()."
    )


def source_of(function: object) -> Source:
    """Return the source of a function that was made with def, or raise CardlabError."""
    inner = plain_function(function)
    code = inner.__code__
    if code.co_name == "<lambda>":
        raise CardlabError("A lambda has no statements to read. Write the function with def.")
    if source := _top_level_source(inner):
        return source
    text = text_behind(inner)
    if text is None:
        raise CardlabError(
            f"The source of {code.co_name} cannot be read: it was not defined in a notebook or "
            "a file, or its file has changed since. Define it again, in a cell or a file."
        )
    return Source(text, code.co_filename, definition_in(shared_tree(text), code))


def _top_level_source(function: FunctionType) -> Source | None:
    """Return a function's source if its own lines prove it. A whole file takes far longer."""
    code, home = function.__code__, function.__globals__
    if code.co_qualname != code.co_name or TEXTS in home:
        return None
    lines, above = linecache.getlines(code.co_filename, home), code.co_firstlineno - 1
    end = max(line or 0 for _, _, line in code.co_lines())
    while end < len(lines) and lines[end][0] in " \t\f\r\n#":  # what never runs has no code
        end += 1
    # Python compiles a call in another way if it is on a name that the file imports.
    imports = [f"\nimport {n}" for n in code.co_names if isinstance(home.get(n), ModuleType)]
    try:
        tree = shared_tree("".join(["\n" * above, *lines[above:end], *imports]))
        found = namesakes(_compiled_once(tree, code.co_filename), code)
    except (SyntaxError, ValueError, RecursionError):
        return None
    if len(found) == 1 and _does_the_same(found[0], code):
        return Source("".join(lines), code.co_filename, definition_in(tree, code))
    return None


def definition_in(tree: ast.Module, code: CodeType) -> Definition:
    """Return the def in tree that code was compiled from."""
    return next(
        node
        for node in ast.walk(tree)
        if isinstance(node, Definition)
        and (node.name, first_line(node)) == (code.co_name, code.co_firstlineno)
    )


def without_annotations(code: str) -> str:
    """Return code with its type annotations cut out, and its comments and layout kept.

    >>> without_annotations('def f(n: int) -> int: return n')
    'def f(n): return n'
    """
    data = code.encode()
    starts = [0]
    for line in data.split(b"\n"):
        starts.append(starts[-1] + len(line) + 1)
    cuts = []
    for node in ast.walk(parse(code)):
        for field, sign in (("annotation", b":"), ("returns", b" ->")):
            if note := getattr(node, field, None):
                begin = data.rindex(sign, 0, starts[note.lineno - 1] + note.col_offset)
                cuts.append((begin, starts[note.end_lineno - 1] + note.end_col_offset))
    for begin, end in sorted(cuts, reverse=True):
        data = data[:begin] + data[end:]
    return data.decode()
