"""What users can rely on in the cardlab that is imported, as plain data.

To record a release, run this from the root of a checkout of it:

    PYTHONPATH=. python path/to/interface.py > path/to/RELEASE.json
    PYTHONPATH=. python path/to/learners_folder.py path/to/RELEASE.zip
"""

import inspect
import json
from importlib import import_module
from pathlib import Path

import typer

from cardlab.cli import app
from cardlab.practice.activities import Write, tidy
from cardlab.practice.lessons import LESSONS

PUBLIC = ["cardlab", "cardlab.widgets", "cardlab.odds", "cardlab.twenty_one", "cardlab.old_maid"]


def parameters(function):
    """Return the name, the kind and the default (or None) of each parameter."""
    return [
        [each.name, each.kind.name, None if each.default is each.empty else repr(each.default)]
        for each in inspect.signature(function).parameters.values()
    ]


def names():
    """Return every public name, with its parameters if it is a function."""
    return {
        f"{module.__name__}.{name}": parameters(value) if inspect.isfunction(value) else None
        for module in map(import_module, PUBLIC)
        for name in module.__all__
        for value in [getattr(module, name)]
    }


def commands():
    """Return the flags of each command."""
    return {
        name: [flag for each in command.params for flag in each.opts if flag.startswith("-")]
        for name, command in typer.main.get_command(app).commands.items()
    }


def activities():
    """Return each activity's name, with a right answer if that is a function."""
    return {
        each.name: tidy(each.model) if isinstance(each, Write) else None
        for lesson in LESSONS.values()
        for each in lesson
    }


def code_cells(path):
    """Return the code of each cell of a notebook, and what it printed."""
    return [
        {
            "code": "".join(cell["source"]),
            "printed": "".join("".join(output.get("text", "")) for output in cell["outputs"]),
        }
        for cell in json.loads(path.read_text(encoding="utf-8"))["cells"]
        if cell["cell_type"] == "code"
    ]


if __name__ == "__main__":
    notebooks = {path.stem: code_cells(path) for path in sorted(Path("notebooks").glob("*.ipynb"))}
    parts = {"names": names(), "commands": commands(), "activities": activities()}
    print(json.dumps(parts | {"notebooks": notebooks}, indent=1))
