"""The outputs that are stored in a notebook: making them, and saying them in words.

Storing and testing run a notebook in the same way, so that the two cannot disagree.
"""

import json
import os
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from html.parser import HTMLParser
from pathlib import Path
from subprocess import DEVNULL
from tempfile import TemporaryDirectory
from typing import Any

from cardlab.course import record
from cardlab.course.contents import files_of
from cardlab.course.folder import write_whole
from cardlab.course.shipped import as_text, read_notebook
from cardlab.errors import CardlabError

Output = dict[str, Any]  # as a notebook's JSON has it

SECONDS_FOR_A_CELL = 120
# With the seed, a set of strings has the order that it has in `cardlab lab`.
KERNEL_VARIABLES = {"PYTHONHASHSEED": "0"}
# A stored view has no kernel behind it, and would be shown as "Error displaying widget".
_WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"


class NotRefreshed(CardlabError):
    """A notebook did not run to its end."""


def is_generated(folder: Path) -> bool:
    """Return whether a folder holds copies of notebooks: a site, an environment or a learner's."""
    if any((folder / name).exists() for name in ("jupyter-lite.json", "pyvenv.cfg", "conda-meta")):
        return True
    found = record.read(folder)
    return folder.name == "cardlab-course" if found is None else found.source != record.HERE


def notebooks_under(folder: Path) -> Iterator[Path]:
    """Yield the notebooks that pytest would run in a folder."""
    for path in sorted(folder.glob("[!.]*")):
        if path.is_dir() and not is_generated(path):
            yield from notebooks_under(path)
        elif path.suffix == ".ipynb":
            yield path


@contextmanager
def scratch_folder(files: dict[str, bytes]) -> Iterator[Path]:
    """Yield a folder to run a notebook in, where it neither finds nor leaves saved answers."""
    with TemporaryDirectory(prefix="cardlab-", ignore_cleanup_errors=True) as scratch:
        for name, data in files.items():
            Path(scratch, name).parent.mkdir(parents=True, exist_ok=True)
            Path(scratch, name).write_bytes(data)
        yield Path(scratch)


def refresh(path: Path) -> bool:
    """Run a notebook and store its outputs. Return whether that changed the file."""
    before = path.read_bytes()
    after = refreshed(as_text(read_notebook(path)), files_of(path.parent)).encode()
    if path.read_bytes() != before:
        raise NotRefreshed("It was saved while it ran. Try again.")
    if after != before:
        write_whole(path.resolve(), after)
    return after != before


def refreshed(text: str, files: dict[str, bytes] | None = None) -> str:
    """Return a notebook's text with new outputs, and nothing that varies from run to run."""
    # Imported late: they take seconds, and every run of pytest imports this module.
    import nbformat
    from jupyter_client.kernelspec import KernelSpecManager
    from jupyter_client.manager import AsyncKernelManager
    from nbclient import NotebookClient
    from nbclient.exceptions import CellExecutionError, CellTimeoutError, DeadKernelError

    from cardlab.course.workbook import METADATA

    notebook = nbformat.reads(text, as_version=4)
    metadata = json.loads(text)["metadata"] | METADATA
    metadata.pop("widgets", None)
    started: list[int] = []
    client = NotebookClient(
        notebook,
        # With no folders to search, "python3" is this interpreter.
        AsyncKernelManager(kernel_spec_manager=KernelSpecManager(kernel_dirs=[])),
        timeout=SECONDS_FOR_A_CELL,
        record_timing=False,
        coalesce_streams=True,
        skip_cells_with_tag="nbval-skip",
        on_cell_start=lambda cell, cell_index: started.append(cell_index),
    )
    try:
        with scratch_folder(files or {}) as folder:
            variables = os.environ | KERNEL_VARIABLES
            client.execute(cwd=folder, env=variables, stderr=DEVNULL, cleanup_kc=True)
    except CellExecutionError as error:
        cause = f"raised {error.ename}: {error.evalue}"
    except CellTimeoutError:
        cause = f"took more than {SECONDS_FOR_A_CELL} seconds"
    except DeadKernelError:
        cause = "ended the kernel"
    else:
        notebook.metadata = nbformat.from_dict(metadata)
        for cell in notebook.cells:
            for output in cell.get("outputs", []):
                output.get("data", {}).pop(_WIDGET_VIEW, None)
        return f"{nbformat.writes(notebook)}\n"
    raise NotRefreshed(f"This cell {cause}\n\n{notebook.cells[started[-1]].source}\n")


def in_words(output: Output) -> str:
    """Return what is compared of an output.

    That is its text, where the text says what it shows, as it does for all of cardlab's pictures.
    Their HTML differs by a pixel from one machine's fonts to another's.

    >>> in_words({"data": {"text/plain": "<HTML object>", "text/html": "<b>7</b> cards"}})
    '7\\ncards'
    """
    match output:
        case {"name": "stderr", "text": text}:
            return f"On stderr: {text}"
        case {"text": text}:
            return str(text)
        case {"ename": name, "evalue": value}:
            return f"{name}: {value}"
    data = output["data"]
    text = str(data.get("text/plain", "<>"))
    if text.startswith("<") and text.endswith(">"):  # Python's way to give no value
        for kind in ("image/png", "image/jpeg"):
            if kind in data:
                return f"A picture with the checksum {_checksum(data[kind])}"
        for kind in ("image/svg+xml", "text/html"):
            if kind in data:
                return _Words(data[kind]).text
        for kind in ("text/markdown", "text/latex"):
            if kind in data:
                return str(data[kind])
    return text


def _checksum(text: str) -> str:
    return f"{zlib.crc32(''.join(text.split()).encode()):08x}"


class _Words(HTMLParser):
    """The text in HTML or SVG, a piece to a line, with a checksum for each image in it."""

    def __init__(self, markup: str) -> None:
        super().__init__()
        self._pieces: list[str] = []
        self.feed(markup)
        self.close()
        self.text = "\n".join(filter(None, self._pieces))

    def handle_data(self, data: str) -> None:
        self._pieces.append(data.strip())

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag == "img" and (image := dict(attrs).get("src")):
            self._pieces.append(f"A picture with the checksum {_checksum(image)}")
