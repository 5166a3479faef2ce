"""Reading a .py file or a notebook, however it was saved, without running any of it."""

import ast
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from cardlab.errors import CardlabError
from cardlab.reading.notebook import SavedCell, code_cells
from cardlab.reading.repairs import Flaw, decode
from cardlab.reading.salvage import Broken, salvage
from cardlab.reading.scopes import names_bound
from cardlab.running import source
from cardlab.running.source import Definition, Source

MOST_BYTES = 20_000_000  # a notebook holds its pictures too
TOO_LARGE = f"It is larger than the limit of {MOST_BYTES // 10**6} MB."
MOST_CODE = 300_000


@dataclass(frozen=True)
class Cell:
    """Code that compiles: a notebook's cell, or all of a .py file, which is number 0."""

    number: int
    text: str
    broken: tuple[Broken, ...]
    run: int | None = None  # the number in the margin of a cell that has been run
    file: str = ""  # the name of a helper file, in a solution that has several

    @property
    def filename(self) -> str:
        return f"<cell {self.number}>" if self.number else f"<{self.file or 'file'}>"

    def place(self, line: int) -> str:
        """Return words such as 'line 4' or 'cell 2, line 4'."""
        within = f"cell {self.number}" if self.number else self.file
        return f"{within}, line {line}" if within else f"line {line}"


@dataclass(frozen=True, eq=False)
class Statement:
    """A top-level statement, or one directly under `if __name__ == "__main__":`."""

    cell: Cell
    node: ast.stmt | Broken
    only_as_main: bool = False

    @cached_property
    def binds(self) -> list[str]:
        """The names that this may give a value to."""
        return [self.node.name] if isinstance(self.node, Broken) else list(names_bound(self.node))

    @property
    def first_line(self) -> str:
        return self.cell.text.split("\n")[self.line - 1].strip()

    @property
    def line(self) -> int:
        return self.node.line if isinstance(self.node, Broken) else self.node.lineno

    @property
    def place(self) -> str:
        return self.cell.place(self.line)

    @property
    def defines(self) -> str:
        """The name that this gives to a function, or ''."""
        match self.node:
            case Broken(is_definition=True) | ast.FunctionDef() | ast.AsyncFunctionDef():
                return self.node.name
            case ast.Assign([ast.Name(name)], ast.Lambda()):
                return name
        return ""

    @property
    def syntax_error(self) -> str:
        """The error in words, with its place, or ''."""
        broken = isinstance(self.node, Broken) and self.node
        return f"Syntax error at {self.place}: {broken.error}" if broken else ""


@dataclass(frozen=True)
class Script:
    """The code in a file."""

    cells: tuple[Cell, ...]
    repairs: tuple[str, ...]  # what Python would refuse or misread, and where

    @cached_property
    def statements(self) -> list[Statement]:
        found = []
        for cell in self.cells:
            own = [*_top_level(cell), *(Statement(cell, node) for node in cell.broken)]
            found += sorted(own, key=lambda statement: statement.line)
        return found

    @cached_property
    def functions(self) -> dict[str, Statement]:
        """The last definition of each function that counts, even if it is broken."""
        found: dict[str, Statement] = {}
        for statement in self.statements:
            match statement.node:
                case ast.Assign([ast.Name(alias)], ast.Name(name)) if name in found:
                    found[alias] = found[name]
                case _ if statement.defines and self.counts(statement, statement.defines):
                    found[statement.defines] = statement
        return found

    def setters(self, name: str) -> list[Statement]:
        """Return the statements that give name a value, and count."""
        return [each for each in self._binders.get(name, ()) if self.counts(each, name)]

    def counts(self, statement: Statement, name: str) -> bool:
        """Return whether what statement does to name is part of the program that was meant.

        A notebook is taken as it was run: an older cell lower down does not undo a newer one. A
        file is taken as imported, unless only its `__main__` part gives name a real value.
        """
        fresh, cell = self._fresh_binders.get(name, []), statement.cell
        if statement.only_as_main and not self.is_notebook:
            return all(each.only_as_main or _is_placeholder(each.node) for each in fresh)
        if not cell.run:
            return True
        cells = [each.cell for each in fresh]
        newer = (each.number < cell.number and (each.run or 0) > cell.run for each in cells)
        return not (any(newer) and cell in cells)

    def doubt_about(self, name: str) -> str:
        """Return, in words, how Run All and the order in which cells ran differ on name; or ''."""
        fresh = self._fresh_binders.get(name)
        if not fresh or not self.is_notebook:
            return ""
        lowest, newest = fresh[-1], max(reversed(fresh), key=lambda each: each.cell.run or 0)
        if _meaning(lowest) == _meaning(newest):
            return ""
        judged = lowest if self.counts(lowest, name) else newest
        return (
            f"There are two versions of {name}. The one in cell {newest.cell.number} was run last, "
            f"and Run All would end with the one in cell {lowest.cell.number}. "
            f"Cell {judged.cell.number} was used. Delete the one that you do not mean."
        )

    @cached_property
    def _binders(self) -> dict[str, list[Statement]]:
        found: dict[str, list[Statement]] = {}
        for statement in self.statements:
            for name in dict.fromkeys(statement.binds):
                found.setdefault(name, []).append(statement)
        return found

    @cached_property
    def _fresh_binders(self) -> dict[str, list[Statement]]:
        binders = self._binders.items()
        return {name: [s for s in found if _sets_afresh(s, name)] for name, found in binders}

    @property
    def is_notebook(self) -> bool:
        return any(cell.number for cell in self.cells)

    @property
    def faults(self) -> list[str]:
        """Every reason why Python would not run the file as it was meant."""
        errors = [s.syntax_error for s in self.statements if s.syntax_error]
        more = [f"There are {len(errors) - 10} more syntax errors."] if len(errors) > 11 else []
        return [*self.repairs, *(errors[:10] if more else errors), *more]

    def source_of(self, name: str) -> Source:
        """Return the source of a function, or raise CardlabError."""
        found = self.functions.get(name)
        if found is None:
            there = ", ".join(self.functions)
            there = f"The functions there are: {there}." if there else "It defines no functions."
            raise CardlabError(f"The file has no function called {name}. {there}")
        if not isinstance(found.node, Definition):
            why = found.syntax_error or "It is a lambda, which has no statements."
            raise CardlabError(f"{name} cannot be read. {why}")
        return Source(found.cell.text, found.cell.filename, found.node)


def _sets_afresh(statement: Statement, name: str) -> bool:
    """Return whether a statement that binds name always does, with no use of its earlier value."""
    node = statement.node
    if isinstance(node, ast.Assign | ast.AnnAssign) and node.value:
        return not any(
            isinstance(part, ast.Name) and part.id == name for part in ast.walk(node.value)
        )
    return isinstance(node, Definition | ast.ClassDef | Broken)


def _is_placeholder(node: ast.stmt | Broken) -> bool:
    value = node.value if isinstance(node, ast.Assign | ast.AnnAssign) else None
    return value is not None and ast.unparse(value) in ("None", "[]", "{}", "()", "''", "set()")


def _meaning(statement: Statement) -> object:
    return statement.node if isinstance(statement.node, Broken) else ast.dump(statement.node)


def read_bytes(path: Path) -> bytes:
    """Return as much of a file as script_of needs, or raise CardlabError."""
    if path.is_dir():
        raise CardlabError(f"{path} is a folder, and a .py or .ipynb file is needed.")
    try:
        with path.open("rb") as file:
            return file.read(MOST_BYTES + 1)
    except OSError as error:
        raise CardlabError(f"{path} cannot be opened: {error.strerror}.") from None


def read_script(path: Path) -> Script:
    """Return the code in the file at path, or raise CardlabError."""
    data = read_bytes(path)
    try:
        return script_of(data)
    except CardlabError as error:
        raise CardlabError(f"{path} cannot be read. {error}") from None


def script_of(data: bytes) -> Script:
    """Return the code in a .py file or a notebook, told apart by content.

    >>> script = script_of(b"def f(x)\\n    return x\\ndef g(): pass")
    >>> list(script.functions), script.faults
    (['f', 'g'], ["Syntax error at line 1: expected ':':  def f(x)"])
    """
    if len(data) > MOST_BYTES:
        raise CardlabError(TOO_LARGE)
    text, flaws = decode(data)
    is_notebook = re.match(r'\s*\{\s*"(cells|metadata|nbformat\w*|worksheets)"', text)
    saved = list(code_cells(text)) if is_notebook else [SavedCell(0, text, None)]
    if sum(len(cell.code) for cell in saved) > MOST_CODE:
        raise CardlabError(f"It holds more than the limit of {MOST_CODE:,} characters of code.")
    places: dict[str, list[str]] = {}

    def note(cell: Cell, found: list[Flaw]) -> None:
        for line, cause in dict.fromkeys(found):
            places.setdefault(cause, []).append(cell.place(line))

    note(Cell(0, "", ()), flaws)
    cells = []
    for number, code, run in saved:
        code, flaws, broken = salvage(code, in_notebook=number > 0)
        cells.append(Cell(number, code, tuple(broken), run))
        note(cells[-1], flaws)
    return Script(tuple(cells), tuple(f"At {_listed(at)}: {why}" for why, at in places.items()))


def _listed(places: list[str]) -> str:
    more = f" and {len(places) - 4} more lines" if len(places) > 5 else ""
    between = "; " if "," in places[0] else ", "
    return between.join(places[:4] if more else places) + more


def _top_level(cell: Cell) -> Iterator[Statement]:
    for node in source.shared_tree(cell.text).body:
        match node:
            case ast.If(ast.Compare(ast.Name("__name__"), [ast.Eq()]), body):
                yield from (Statement(cell, inner, only_as_main=True) for inner in body)
            case _:
                yield Statement(cell, node)
