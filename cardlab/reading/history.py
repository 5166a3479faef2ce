"""The cells that have run in a live notebook."""

import linecache
import os
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from types import FunctionType
from typing import Any, NamedTuple

from cardlab.reading.salvage import error_in
from cardlab.reading.script import Cell, Script
from cardlab.running import source

Home = Mapping[str, Any]  # the variables of a notebook or a module


class FailedCell(NamedTuple):
    """A cell that Python could not read, so that nothing in it was run."""

    error: str
    line: int
    code: str


def script_that_ran(home: Home) -> Script:
    """Return the cells that made home's variables. Of equal cells, the last to run counts."""
    texts = reversed(dict.fromkeys(reversed(_cell_texts(home))))
    is_file = "__file__" in home and "_ih" not in home
    numbered = enumerate(filter(_compiles, texts), 0 if is_file else 1)
    return Script(tuple(Cell(number, text, ()) for number, text in numbered), ())


def failed_redefinition(function: FunctionType) -> FailedCell | None:
    """Return the last cell that had a def of function's name, if it came later and did not run."""
    home, name = function.__globals__, function.__name__
    if home.get(name) is not function:
        return None
    defines = re.compile(rf"(?m)^[ \t]*(?i:def)[ \t]*{name}\b")
    cell = next(filter(defines.search, reversed(_latest_cells(home))), "")
    if not (cell and (error := error_in(cell))):
        return None
    lines = cell.rstrip().split("\n")
    line = min(error.lineno or 1, len(lines))
    return FailedCell(f"{type(error).__name__}: {error.msg}", line, lines[line - 1].strip())


def _latest_cells(home: Home) -> list[str]:
    """Return as many of the latest cells as are known for sure, in the order in which they ran."""
    if any(history := home.get("_ih", ())):
        return list(history)
    last = home["get_ipython"]().last_execution_result if "_ih" in home else None
    return [last.info.raw_cell] if last and last.error_before_exec else []


def _compiles(text: str) -> bool:
    with suppress(SyntaxError, ValueError):
        return bool(source.compiled(text, "<cell>"))
    return False


def _cell_texts(home: Home) -> list[str]:
    """Return the cells that have run in home, oldest first, or else the text of its file."""
    if any(history := home.get("_ih", ())):  # IPython keeps each cell there
        return [source.inside_magic(cell) for cell in history]
    if "__file__" in home:
        return ["".join(linecache.getlines(home["__file__"], dict(home)))]
    return list(_remembered_cells(home))


def _remembered_cells(home: Home) -> Iterator[str]:
    """Yield the cells of a shell that keeps no history. Python has their text, for tracebacks."""
    functions = (value for value in home.values() if isinstance(value, FunctionType))
    filenames = {f.__code__.co_filename for f in functions if f.__globals__ is home}
    # One shell's cells have names that differ only from their number on.
    starts = {re.split(r"\d", name)[0] for name in filenames if not os.path.exists(name)}
    for name in list(linecache.cache):
        if name in filenames or re.split(r"\d", name)[0] in starts:
            yield source.inside_magic("".join(linecache.getlines(name)))
