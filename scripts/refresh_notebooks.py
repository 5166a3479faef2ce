"""Run notebooks and store their outputs. With no arguments, all of the course's.

The two workbooks are written anew from their templates in cardlab/assignments/.
The notebooks' digests are recorded too, so that a later version can update a learner's copies.

python scripts/refresh_notebooks.py [NOTEBOOK ...]
"""

import json
import sys
import tomllib
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import nbformat
from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient

from cardlab.assignments.catalogue import ASSIGNMENTS
from cardlab.course.shipped import DIGESTS, digest, shipped_digests
from cardlab.course.workbook import METADATA, workbook, workbook_name

COURSE = Path(__file__).parent.parent / "notebooks"
# A stored view has no kernel behind it, and would be shown as "Error displaying widget".
WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"

formats: Any = nbformat  # it has no type annotations


def refreshed(text: str) -> str:
    """Return a notebook's text with fresh outputs, and nothing that varies from run to run."""
    notebook = formats.reads(text, as_version=4)
    # With no folders to search, "python3" is this interpreter.
    kernel = AsyncKernelManager(kernel_spec_manager=KernelSpecManager(kernel_dirs=[]))
    client = NotebookClient(notebook, kernel, record_timing=False, coalesce_streams=True)
    with TemporaryDirectory() as scratch:
        client.execute(cwd=scratch, cleanup_kc=True)
    notebook.metadata = formats.from_dict(METADATA)
    for cell in notebook.cells:
        for output in cell.get("outputs", []):
            output.get("data", {}).pop(WIDGET_VIEW, None)
    return f"{formats.writes(notebook)}\n"


def record_digests() -> None:
    """Set the digests of the version in pyproject.toml. Those of earlier versions stay."""
    project = tomllib.loads((COURSE.parent / "pyproject.toml").read_text(encoding="utf-8"))
    digests = shipped_digests()
    for path in COURSE.glob("*.ipynb"):
        notebook = json.loads(path.read_text(encoding="utf-8"))
        digests.setdefault(path.name, {})[project["project"]["version"]] = digest(notebook)
    text = json.dumps(digests, indent=1, sort_keys=True) + "\n"
    DIGESTS.write_text(text, encoding="utf-8", newline="\n")


def main() -> None:
    workbooks = {workbook_name(each): each for each in ASSIGNMENTS.values()}
    for path in [Path(name) for name in sys.argv[1:]] or sorted(COURSE.glob("*.ipynb")):
        before = source = path.read_text(encoding="utf-8")
        if path.name in workbooks:
            source = json.dumps(workbook(workbooks[path.name], beside_lessons=True))
        after = refreshed(source)
        if after != before:
            path.write_text(after, encoding="utf-8", newline="\n")
        print(f"{path.name}: {'unchanged' if after == before else 'refreshed'}")
    record_digests()


if __name__ == "__main__":
    main()
