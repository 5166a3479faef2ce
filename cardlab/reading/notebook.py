"""Saved notebooks: where the course's own are, and the cells of Python in one."""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from cardlab.errors import CardlabError

# Cell magics whose body is ordinary Python. Other cell magics hold another language.
_PYTHON_CELL = re.compile(r"%%(time|capture|prun|writefile|file)\b.*")
_AUTOMAGIC = re.compile(r"(pip|conda|cd|ls|run|load|matplotlib) +[^\s=(].*")


class SavedCell(NamedTuple):
    number: int
    code: str
    run: int | None  # the number in its margin


def notebooks() -> Path:
    """Return the folder of the shipped notebooks: inside the package, or beside it."""
    package = Path(__file__).resolve().parent.parent
    inside = package / "notebooks"
    return inside if inside.is_dir() else package.parent / "notebooks"


def code_cells(text: str) -> Iterator[SavedCell]:
    """Yield each cell of Python in a notebook, numbered among all its cells from 1."""
    try:
        book = json.loads(text)
        cells = book["worksheets"][0]["cells"] if "worksheets" in book else book["cells"]
        codes = [
            "".join(c.get("source", c.get("input")) or "") if c["cell_type"] == "code" else ""
            for c in cells
        ]
        runs = [c.get("execution_count") for c in cells]
    except json.JSONDecodeError as error:
        raise CardlabError(f"It is a damaged notebook: line {error.lineno} is not JSON.") from None
    except (LookupError, TypeError, AttributeError, ValueError, RecursionError):
        raise CardlabError("It is a damaged notebook: its cells cannot be found.") from None
    for number, (code, run) in enumerate(zip(codes, runs, strict=True), 1):
        code = re.sub("\r\n?", "\n", code).encode(errors="replace").decode()
        if _PYTHON_CELL.match(code.lstrip()):
            code = _PYTHON_CELL.sub("", code, count=1)
        if code.strip() and not (code.lstrip()[:2] == "%%" or _AUTOMAGIC.fullmatch(code.strip())):
            yield SavedCell(number, code, run if isinstance(run, int) else None)
