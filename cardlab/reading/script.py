"""Reading a .py file or a notebook, however it was saved, without running any of it."""

import ast
import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from cardlab.errors import CardlabError
from cardlab.reading.repairs import Finding, decode
from cardlab.reading.salvage import Broken, salvage
from cardlab.running import source
from cardlab.running.source import Definition, Source

MOST_BYTES = 20_000_000  # a notebook holds its pictures too
TOO_LARGE = f"It is larger than the limit of {MOST_BYTES // 10**6} MB."
MOST_CODE = 300_000

# Cell magics whose body is ordinary Python. Other cell magics hold another language.
_PYTHON_CELL = re.compile(r"%%(time|capture|prun|writefile|file)\b.*")
_AUTOMAGIC = re.compile(r"(pip|conda|cd|ls|run|load|matplotlib) +[^\s=(].*")


@dataclass(frozen=True)
class Cell:
    """Code that compiles: a notebook's cell, or all of a .py file, which is number 0."""

    number: int
    text: str
    broken: tuple[Broken, ...]

    @property
    def filename(self) -> str:
        return f"<cell {self.number}>" if self.number else "<file>"

    def place(self, line: int) -> str:
        """Return words such as 'line 4' or 'cell 2, line 4'."""
        return f"cell {self.number}, line {line}" if self.number else f"line {line}"


@dataclass(frozen=True, eq=False)
class Statement:
    """A top-level statement, or one directly under `if __name__ == "__main__":`."""

    cell: Cell
    node: ast.stmt | Broken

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
            nodes: list[ast.stmt | Broken] = [*_top_level(source.parse(cell.text)), *cell.broken]
            found += sorted((Statement(cell, node) for node in nodes), key=lambda s: s.line)
        return found

    @cached_property
    def functions(self) -> dict[str, Statement]:
        """The last definition of each function, even if it is broken."""
        found: dict[str, Statement] = {}
        for statement in self.statements:
            match statement.node:
                case ast.Assign([ast.Name(alias)], ast.Name(name)) if name in found:
                    found[alias] = found[name]
                case _ if statement.defines:
                    found[statement.defines] = statement
        return found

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
    text, findings = decode(data)
    is_notebook = re.match(r'\s*\{\s*"(cells|metadata|nbformat\w*|worksheets)"', text)
    texts = dict(_code_cells(text)) if is_notebook else {0: text}
    if sum(map(len, texts.values())) > MOST_CODE:
        raise CardlabError(f"It holds more than the limit of {MOST_CODE:,} characters of code.")
    places: dict[str, list[str]] = {}

    def note(cell: Cell, found: list[Finding]) -> None:
        for line, cause in dict.fromkeys(found):
            places.setdefault(cause, []).append(cell.place(line))

    note(Cell(0, "", ()), findings)
    cells = []
    for number, code in texts.items():
        code, findings, broken = salvage(code, in_notebook=number > 0)
        cells.append(Cell(number, code, tuple(broken)))
        note(cells[-1], findings)
    return Script(tuple(cells), tuple(f"At {_listed(at)}: {why}" for why, at in places.items()))


def _listed(places: list[str]) -> str:
    more = f" and {len(places) - 4} more lines" if len(places) > 5 else ""
    between = "; " if "," in places[0] else ", "
    return between.join(places[:4] if more else places) + more


def _code_cells(text: str) -> Iterator[tuple[int, str]]:
    """Yield each cell of Python in a notebook, numbered among all its cells from 1."""
    try:
        book = json.loads(text)
        cells = book["worksheets"][0]["cells"] if "worksheets" in book else book["cells"]
        codes = [
            "".join(c.get("source", c.get("input")) or "") if c["cell_type"] == "code" else ""
            for c in cells
        ]
    except json.JSONDecodeError as error:
        raise CardlabError(f"It is a damaged notebook: line {error.lineno} is not JSON.") from None
    except (LookupError, TypeError, AttributeError, ValueError, RecursionError):
        raise CardlabError("It is a damaged notebook: its cells cannot be found.") from None
    for number, code in enumerate(codes, 1):
        code = re.sub("\r\n?", "\n", code).encode(errors="replace").decode()
        if _PYTHON_CELL.match(code.lstrip()):
            code = _PYTHON_CELL.sub("", code, count=1)
        if code.strip() and not (code.lstrip()[:2] == "%%" or _AUTOMAGIC.fullmatch(code.strip())):
            yield number, code


def _top_level(block: ast.Module | ast.If) -> Iterator[ast.stmt]:
    for node in block.body:
        match node:
            case ast.If(ast.Compare(ast.Name("__name__"), [ast.Eq()])):
                yield from _top_level(node)
            case _:
                yield node
