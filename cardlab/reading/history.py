"""The cells that have run in a live notebook, and whether a function is the newest version."""

import ast
import builtins
import inspect
import linecache
import os
import re
import traceback
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import replace
from functools import lru_cache
from types import FunctionType
from typing import Any

from cardlab.errors import CardlabError
from cardlab.reading import indentation
from cardlab.reading.indentation import Notice
from cardlab.reading.salvage import Broken, error_in, salvage
from cardlab.reading.script import Cell, Script, Statement
from cardlab.running import source
from cardlab.running.source import Definition, Function, Source

Home = Mapping[str, Any]  # the variables of a notebook or a module


def outdated(function: Function, ignoring: Collection[str] = ()) -> Notice | None:
    """Return a notice if the newest cell for function, or for a helper of it, did not define it."""
    for own in functions_used(source.plain_function(function), ignoring):
        home, name = own.__globals__, own.__name__
        text = next((t for t in reversed(_latest_cells(home)) if name in _read(t).functions), "")
        if not text or _own_function(home, name) is not own:
            continue
        newest, error = _read(text).functions[name], error_in(text)
        older = f"Python still has the older {name}. Fix that cell and run it again."
        if error and (isinstance(newest.node, Broken) or not _parses(text)):
            lines = text.rstrip().split("\n")
            line = min(error.lineno or 1, len(lines))
            said = f"{type(error).__name__}: {error.msg.rstrip('.')}."
            says = f"Your newest {name} did not run, because Python could not read its cell:"
            return Notice(name, f"{says}\n{said}\n{older}", line, lines[line - 1].strip())
        stack = traceback.walk_stack(inspect.currentframe())
        is_running = any(frame.f_globals is home for frame, _ in stack)
        if is_running and text == _latest_cells(home)[-1] or _made(newest, own):
            continue
        earlier = (s for each in _cell_texts(home) for s in _read(each).statements)
        if any(s.defines == name and _made(s, own) for s in earlier):
            says = f"Your newest {name} did not run, because its cell stopped above the def."
            return Notice(name, f"{says}\n{older}", newest.line, newest.first_line)
    return None


def unindented_body(function: Function) -> Notice | None:
    """Return a notice if function's cell has its body at the left margin. See `indentation`."""
    own = source.plain_function(function)
    name = own.__name__
    for text in reversed(_cell_texts(own.__globals__)):
        if (found := _read(text).functions.get(name)) and _made(found, own):
            return indentation.unindented_body(_read(text), name)
    return None


def functions_used(function: FunctionType, ignoring: Collection[str] = ()) -> list[FunctionType]:
    """Return function, and the functions of its notebook or module that it can reach."""
    used = [function]
    for each in used:
        for name in (name for code in source.codes_in(each.__code__) for name in code.co_names):
            helper = _own_function(function.__globals__, name)
            if helper and helper not in used and name not in ignoring:
                used.append(helper)
    return used


def script_that_ran(home: Home, functions: Iterable[FunctionType] = ()) -> Script:
    """Return the statements that made home's variables as they are, and then `functions`."""
    is_file = "__file__" in home and "_ih" not in home
    texts = filter(_parses, _cell_texts(home))
    scripts = [Script(_read(text).cells) for text in texts]  # a cell may have run twice
    everything = [statement for script in scripts for statement in script.statements]
    cells, defined = [], set()
    for number, script in enumerate(scripts, 0 if is_file else 1):
        lost = {s.line for s in script.statements if not _took_effect(s, home, everything)}
        cells.append(replace(script.cells[0], number=number, not_run=frozenset(lost)))
        defined |= {_own_function(home, s.defines) for s in script.statements if s.line not in lost}
    # A def can also have run inside an `if`, another function, or a control.
    for used in dict.fromkeys(each for f in functions for each in functions_used(f)):
        stands_alone = set(used.__code__.co_freevars) <= {used.__name__}
        if used not in defined and stands_alone and used.__name__ != "<lambda>":
            cells.append(Cell(len(cells) + 1, source.source_of(used).code))
    return Script(tuple(cells))


def _took_effect(statement: Statement, home: Home, everything: list[Statement]) -> bool:
    """Return whether a statement can have run. Its cell may have stopped above it, or at it."""
    match statement.node:
        case Broken():
            return False
        case ast.FunctionDef(name=name, decorator_list=decorators):
            own = _own_function(home, name)
            return _made(statement, own) if own and own.__name__ == name else bool(decorators)
        case ast.Assign([ast.Name(name)], ast.Constant()):
            matching = [each for each in everything if _sets_to(each, name, home.get(name))]
            if not matching or everything.index(matching[-1]) >= everything.index(statement):
                return True
            # The variable still has the value from an earlier line, unless a function set it.
            parts = [p for s in everything if isinstance(s.node, ast.AST) for p in ast.walk(s.node)]
            return any(isinstance(part, ast.Global) and name in part.names for part in parts)
        case ast.Assign() | ast.AugAssign() | ast.Expr():
            unknown = [n for n in statement.reads[0] if n not in home and not hasattr(builtins, n)]
            return all(any(name in each.binds for each in everything) for name in unknown)
    return True


def _sets_to(statement: Statement, name: str, value: object) -> bool:
    match statement.node:
        case ast.Assign([ast.Name(target)], ast.Constant(written)) if target == name:
            return type(written) is type(value) and written == value
    return False


def _own_function(home: Home, name: str) -> FunctionType | None:
    """Return the function that name stands for, without decorators, if it was defined in home."""
    value = home.get(name)
    inner = inspect.unwrap(value) if callable(value) else None
    return inner if isinstance(inner, FunctionType) and inner.__globals__ is home else None


def _made(statement: Statement, function: FunctionType) -> bool:
    """Return whether a def is the one that made function, as far as can be told."""
    live = _source(function)
    if not isinstance(statement.node, Definition):
        return False
    return live is None or _meaning(statement.node) == _meaning(live.node)


_meaning = lru_cache(maxsize=256)(ast.dump)


@lru_cache(maxsize=256)
def _source(function: FunctionType) -> Source | None:
    try:
        return source.source_of(function)
    except CardlabError:
        return None


@lru_cache(maxsize=2048)
def _read(text: str) -> Script:
    code, _, broken = salvage(text, in_notebook=True)
    return Script((Cell(0, code, tuple(broken)),))


@lru_cache(maxsize=2048)
def _parses(text: str) -> bool:
    """Return whether IPython begins to run a cell. It compiles one statement at a time."""
    try:
        return bool(source.parse(text))
    except (SyntaxError, ValueError):
        return False


def _latest_cells(home: Home) -> list[str]:
    """Return as many of the latest cells as are known for sure, in the order in which they ran."""
    if any(home.get("_ih", ())):
        return _cell_texts(home)
    last = home["get_ipython"]().last_execution_result if "_ih" in home else None
    return [last.info.raw_cell, ""] if last and not last.success else []


def _cell_texts(home: Home) -> list[str]:
    """Return the cells that have run in home, oldest first, or else the text of its file."""
    if any(history := home.get("_ih", ())):  # IPython keeps each cell there
        return [source.inside_magic(cell) for cell in history if cell]
    if "__file__" in home:
        return ["".join(linecache.getlines(home["__file__"], dict(home)))]
    return list(_remembered_cells(home))


def _remembered_cells(home: Home) -> Iterator[str]:
    """Yield the cells that ran with no history, as under nbval. Python has them for tracebacks."""
    functions = filter(None, (_own_function(home, name) for name in list(home)))
    filenames = {function.__code__.co_filename for function in functions}
    # One shell's cells have names that differ only from their number on.
    starts = {re.split(r"\d", name)[0] for name in filenames if not os.path.exists(name)}
    for name in list(linecache.cache):
        if name in filenames or re.split(r"\d", name)[0] in starts:
            yield source.inside_magic("".join(linecache.getlines(name)))
