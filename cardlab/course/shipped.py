"""The notebooks that come with cardlab, and how a copy of one is recognised later."""

import json
import zlib
from pathlib import Path
from typing import Any

from cardlab.errors import CardlabError
from cardlab.reading.notebook import notebooks

FIRST_LESSON = "00_start_here.ipynb"
# For each notebook, its digest in each version of cardlab. scripts/refresh_notebooks.py keeps it.
DIGESTS = Path(__file__).with_name("digests.json")

Notebook = dict[str, Any]  # as its JSON has it


def cleared(path: Path) -> str:
    """Return the JSON text of a notebook as it was before any cell ran."""
    notebook = read_notebook(path)
    notebook["metadata"].pop("widgets", None)
    for cell in notebook["cells"]:
        if cell["cell_type"] == "code":
            cell.update(outputs=[], execution_count=None)
            cell["metadata"].pop("execution", None)
    return as_text(notebook)


def read_notebook(path: Path) -> Notebook:
    """Return a notebook's JSON, or raise CardlabError if the file is not a notebook."""
    try:
        notebook: Notebook = json.loads(path.read_bytes())
    except json.JSONDecodeError as error:
        cause = f"line {error.lineno} is not JSON" if error.doc.strip() else "it is empty"
        raise CardlabError(f"{path} is not a notebook: {cause}.") from None
    except UnicodeDecodeError:
        raise CardlabError(f"{path} is not a notebook: it is not UTF-8 text.") from None
    match notebook:
        case {"metadata": dict(), "cells": list(cells)} if all(map(_is_cell, cells)):
            return notebook
    raise CardlabError(f"{path} is not a notebook: its cells or its metadata cannot be found.")


def _is_cell(cell: object) -> bool:
    match cell:
        case {"cell_type": str(), "metadata": dict(), "source": str() | list() as source}:
            return all(isinstance(line, str) for line in source)
    return False


def as_text(notebook: Notebook) -> str:
    """Return a notebook as Jupyter writes it."""
    return json.dumps(notebook, indent=1, ensure_ascii=False) + "\n"


def digest(notebook: Notebook) -> str:
    """Return the length and checksum of the cells' sources. web/extension/updates.js has its twin.

    Blank cells are left out, since running the last cell adds one.

    >>> digest({"cells": [{"source": ["a\\n", "♠"]}, {"source": " "}, {"source": "b"}]})
    '7-f9aedccc'
    """
    sources = ("".join(cell["source"]) for cell in notebook["cells"])
    data = "\0".join(filter(str.strip, sources)).encode(errors="replace")
    return f"{len(data)}-{zlib.crc32(data):08x}"


def stamped(notebook: Notebook, **more: str) -> Notebook:
    """Return a notebook whose metadata holds its digest, which tells later what it began as."""
    stamp = notebook["metadata"].get("cardlab", {}) | {"digest": digest(notebook), **more}
    return notebook | {"metadata": notebook["metadata"] | {"cardlab": stamp}}


def fresh_copies() -> dict[str, Notebook]:
    """Return every notebook as a learner is given it, by its file's name."""
    paths = sorted(notebooks().glob("*.ipynb"))
    copies = {path.name: stamped(json.loads(cleared(path))) for path in paths}
    if FIRST_LESSON not in copies:
        raise CardlabError(f"The lessons are missing from {notebooks()}. Install cardlab again.")
    return copies


def shipped_digests() -> dict[str, dict[str, str]]:
    """Return the digest of every version of every notebook: by name, and then by version."""
    digests: dict[str, dict[str, str]] = json.loads(DIGESTS.read_text(encoding="utf-8"))
    return digests
