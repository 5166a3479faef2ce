"""Reading a .py file or a notebook, however it was saved, without running any of it."""

import ast
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from cardlab.errors import CardlabError
from cardlab.reading.notebook import SavedCell, opening_of_notebook, saved_cells
from cardlab.reading.repairs import repair_suits
from cardlab.reading.salvage import Broken, salvage
from cardlab.reading.scopes import in_scope, names_bound, names_read
from cardlab.reading.text import MOST_BYTES, NOT_TEXT, TOO_LARGE, decode, encoding_fault, read_bytes
from cardlab.running import source
from cardlab.running.source import Definition, Source

MOST_CODE = 300_000


@dataclass(frozen=True)
class Cell:
    """Code that compiles: a notebook's cell, or all of a .py file, which is number 0."""

    number: int
    text: str
    broken: tuple[Broken, ...] = ()  # the statements that were cut out of text
    execution_count: int = 0
    file: str = ""  # the name of a helper file
    not_run: frozenset[int] = frozenset()  # the lines of statements that do not count

    @property
    def filename(self) -> str:
        return f"<cell {self.number}>" if self.number else f"<{self.file or 'file'}>"

    @cached_property
    def lines(self) -> list[str]:
        return self.text.split("\n")

    def place(self, line: int) -> str:
        """Return words such as 'line 4', 'cell 2, line 4' or 'helpers.py, line 4'."""
        within = f"cell {self.number}" if self.number else self.file
        return f"{within}, line {line}" if within else f"line {line}"


@dataclass(frozen=True, eq=False)
class Statement:
    """A top-level statement, or one directly under `if __name__ == "__main__":`."""

    cell: Cell
    node: ast.stmt | Broken
    only_as_main: bool = False
    # Its own lines and the comments around them. None if it is indented or shares a line.
    room: range | None = None

    @property
    def line(self) -> int:
        return self.node.line if isinstance(self.node, Broken) else self.node.lineno

    @property
    def span(self) -> range:
        """The numbers of its lines, with any decorators."""
        node = self.node
        if isinstance(node, Broken):
            return range(node.first, node.last + 1)
        return range(_start(node), (node.end_lineno or node.lineno) + 1)

    @property
    def place(self) -> str:
        return self.cell.place(self.line)

    @property
    def first_line(self) -> str:
        if isinstance(self.node, Broken):
            return self.node.text.strip().split("\n")[0]
        return self.cell.lines[self.line - 1].strip()

    @property
    def code(self) -> str:
        """The statement by itself, at the left margin; or '' if it is broken."""
        if self.room:
            return "".join(self.cell.lines[number - 1] + "\n" for number in self.span)
        return "" if isinstance(self.node, Broken) else ast.unparse(self.node) + "\n"

    @cached_property
    def binds(self) -> list[str]:
        """The names that this may give a value to."""
        return [self.node.name] if isinstance(self.node, Broken) else list(names_bound(self.node))

    @cached_property
    def reads(self) -> tuple[list[str], list[str]]:
        """The global names that this reads as it runs, and those that its functions use."""
        now, later = names_read(self.code)
        parts = in_scope(self.node) if now and isinstance(self.node, ast.AST) else ()
        loops = (part for part in parts if isinstance(part, ast.For | ast.comprehension))
        counters = {name for loop in loops for name in names_bound(loop.target)}
        return [name for name in now if name not in counters], later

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

    def resets(self, name: str) -> bool:
        """Return whether this always gives name a value that does not depend on its earlier one."""
        match self.node:
            case ast.Assign() | ast.AnnAssign(value=ast.expr()):
                return name in self.binds and name not in self.reads[0]
        whole = Definition | ast.ClassDef | ast.Import | ast.ImportFrom | Broken
        return isinstance(self.node, whole) and name in self.binds


@dataclass(frozen=True)
class Script:
    """The code in a file."""

    cells: tuple[Cell, ...]
    repairs: tuple[str, ...] = ()  # what Python would refuse or misread, and where
    text_cells: tuple[SavedCell, ...] = ()

    @cached_property
    def statements(self) -> list[Statement]:
        found = []
        for cell in self.cells:
            own = [*_top_level(cell), *(Statement(cell, node) for node in cell.broken)]
            found += sorted((s for s in own if s.line not in cell.not_run), key=lambda s: s.line)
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
        return [each for each in self.statements if name in each.binds and self.counts(each, name)]

    def counts(self, statement: Statement, name: str) -> bool:
        """Return whether what statement does to name is part of the program.

        A file is taken as imported, unless only its `__main__` part gives name a real value.
        """
        if not statement.only_as_main or self.is_notebook:
            return True
        others = (s for s in self.statements if not s.only_as_main and name in s.binds)
        return all(_is_placeholder(each.node) for each in others if each.resets(name))

    @cached_property
    def by_execution_count(self) -> "Script":
        """The notebook with its cells sorted by their counts, which restart with each kernel."""
        cells = tuple(sorted(self.cells, key=lambda cell: cell.execution_count))
        return self if cells == self.cells else replace(self, cells=cells)

    @property
    def is_notebook(self) -> bool:
        return any(cell.number for cell in self.cells) or bool(self.text_cells)

    @property
    def faults(self) -> list[str]:
        """Every reason why Python would not run the file as it was meant."""
        return [*self.repairs, *(s.syntax_error for s in self.statements if s.syntax_error)]

    def text_cell_with(self, name: str) -> SavedCell | None:
        """Return the last Markdown or Raw cell that holds a def of name."""
        header = re.compile(rf"^\s*def\s+{re.escape(name)}\s*\(", re.MULTILINE)
        return next((cell for cell in reversed(self.text_cells) if header.search(cell.text)), None)

    def source_of(self, name: str) -> Source:
        """Return the source of one of the script's functions, or raise CardlabError."""
        found = self.functions[name]
        if not isinstance(found.node, Definition):
            why = found.syntax_error or "It is a lambda, which has no statements."
            raise CardlabError(f"{name} cannot be read. {why}")
        return Source(found.cell.text, found.cell.filename, found.node)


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
    if data.startswith(b"{\\rtf"):
        raise CardlabError(NOT_TEXT)
    text = decode(data)
    faults, start = [encoding_fault(data, text)], opening_of_notebook(text)
    saved = [SavedCell(0, text)] if start is None else list(saved_cells(text, start))
    if start:
        faults.append("There is text above the notebook's first {, so Jupyter cannot open it.")
    code = [cell for cell in saved if cell.kind == "code"]
    if sum(len(cell.text) for cell in code) > MOST_CODE:
        raise CardlabError(f"It holds more than the limit of {MOST_CODE:,} characters of code.")
    cells, places = [], dict[str, list[str]]()
    for number, text, count, _ in code:
        text, repairs, broken = salvage(text, in_notebook=number > 0)
        text, suits = repair_suits(text)
        cells.append(Cell(number, text, tuple(broken), count))
        for line, cause in dict.fromkeys([*repairs, *suits]):
            places.setdefault(cause, []).append(cells[-1].place(line))
    faults += [f"At {_listed(at)}: {why}" for why, at in places.items()]
    others = tuple(cell for cell in saved if cell.kind != "code")
    return Script(tuple(cells), tuple(filter(None, faults)), others)


def _listed(places: list[str]) -> str:
    more = f" and {len(places) - 4} more lines" if len(places) > 5 else ""
    between = "; " if "," in places[0] else ", "
    return between.join(places[:4] if more else places) + more


def _top_level(cell: Cell) -> Iterator[Statement]:
    body = source.shared_tree(cell.text).body
    ends = [0, *(node.end_lineno or node.lineno for node in body)]
    starts = [*map(_start, body), len(cell.lines) + 1]
    for index, node in enumerate(body):
        match node:
            case ast.If(ast.Compare(ast.Name("__name__"), [ast.Eq()]), inside):
                yield from (Statement(cell, inner, only_as_main=True) for inner in inside)
            case _:
                alone = ends[index] < starts[index] and ends[index + 1] < starts[index + 1]
                room = range(ends[index] + 1, starts[index + 1]) if alone else None
                yield Statement(cell, node, room=room)


def _start(node: ast.stmt) -> int:
    return source.first_line(node) if isinstance(node, Definition | ast.ClassDef) else node.lineno


def _is_placeholder(node: ast.stmt | Broken) -> bool:
    match node:
        case ast.Assign(value=ast.Constant(None | "") | ast.List([]) | ast.Dict([])):
            return True
    return False
