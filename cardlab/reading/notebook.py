"""Saved notebooks: where the course's own are, and the cells in one."""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from cardlab.errors import CardlabError

_OPENING = re.compile(r'(\A\s*|^)\{\s*"(cells|metadata|nbformat\w*|worksheets)"', re.MULTILINE)
# Cell magics whose body is ordinary Python. Other cell magics hold another language.
_PYTHON_CELL = re.compile(r"%%(time|capture|prun|writefile|file)\b.*")
_AUTOMAGIC = re.compile(r"(pip|conda|cd|ls|run|load|matplotlib) +[^\s=(].*")


class SavedCell(NamedTuple):
    number: int
    text: str
    execution_count: int = 0  # 0 if it has not been run
    kind: str = "code"  # or "markdown", or "raw"


def notebooks() -> Path:
    """Return the folder of the shipped notebooks: inside the package, or beside it."""
    package = Path(__file__).resolve().parent.parent
    inside = package / "notebooks"
    return inside if inside.is_dir() else package.parent / "notebooks"


def opening_of_notebook(text: str) -> int | None:
    """Return where a notebook's JSON begins in text, or None if text is not a notebook."""
    found = _OPENING.search(text)
    return found.start() if found else None


def saved_cells(text: str, start: int) -> Iterator[SavedCell]:
    """Yield a notebook's cells of Python and of text, numbered among all its cells from 1."""
    try:
        book = json.loads("\n" * text.count("\n", 0, start) + text[start:])
        cells = book["worksheets"][0]["cells"] if "worksheets" in book else book["cells"]
        sources = ["".join(cell.get("source", cell.get("input")) or "") for cell in cells]
        kinds = [str(cell["cell_type"]) for cell in cells]
    except json.JSONDecodeError as error:
        raise CardlabError(f"It is a damaged notebook: line {error.lineno} is not JSON.") from None
    except (LookupError, TypeError, AttributeError, ValueError, RecursionError):
        raise CardlabError("It is a damaged notebook: its cells cannot be found.") from None
    for number, (cell, code, kind) in enumerate(zip(cells, sources, kinds, strict=True), 1):
        code = re.sub("\r\n?", "\n", code).encode(errors="replace").decode()
        if _PYTHON_CELL.match(code.lstrip()):
            code = _PYTHON_CELL.sub("", code, count=1)
        if code.strip() and not (code.lstrip()[:2] == "%%" or _AUTOMAGIC.fullmatch(code.strip())):
            count = cell.get("execution_count")
            yield SavedCell(number, code, count if isinstance(count, int) else 0, kind)
