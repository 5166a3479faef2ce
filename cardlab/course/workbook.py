"""An assignment as a notebook. The course's two workbooks and every edition's are made here."""

import re
from pprint import pformat
from typing import Any

from cardlab.assignments.templates import template_of
from cardlab.checking.assignment import Assignment

METADATA = {
    "kernelspec": {"display_name": "Python 3 (ipykernel)", "language": "python", "name": "python3"},
    "language_info": {"name": "python"},
}

_CELL = re.compile(r"^%% (text|code)\n", re.MULTILINE)
_WIDTH = 72


def workbook_name(assignment: Assignment) -> str:
    """Return the name of the game's workbook among the lessons."""
    return f"workbook_{assignment.name.replace('-', '_')}.ipynb"


def workbook(
    assignment: Assignment,
    *,
    beside_lessons: bool = False,
    challenge: bool = False,
    handout: bool = False,
) -> dict[str, Any]:
    """Return the JSON of a blank workbook, with no outputs. It links only to lessons beside it.

    A challenge is practice under other rules, and is not handed in. For a handout, the text on
    each function leaves out what makes sense only in a notebook.
    """

    def lesson(filename: str) -> str:
        words = f"lesson {filename.partition('_')[0].removeprefix('0')}"
        return f"[{words}]({filename})" if beside_lessons else words

    text = template_of(assignment, "workbook.md.jinja").render(
        assignment=assignment,
        edition=assignment.edition,
        name=assignment.edition.name,
        lesson=lesson,
        challenge=challenge,
        handout=handout,
        as_python=lambda value: pformat(value, width=_WIDTH),
        **assignment.examples(),
    )
    _, *cuts = _CELL.split(text)
    cells = list(map(_cell, range(1, len(cuts)), cuts[::2], cuts[1::2]))
    return {"cells": cells, "metadata": dict(METADATA), "nbformat": 4, "nbformat_minor": 5}


def _cell(number: int, kind: str, source: str) -> dict[str, Any]:
    cell = {"id": f"cell-{number}", "metadata": {}, "source": source.strip().splitlines(True)}
    if kind == "code":
        return {"cell_type": "code", "execution_count": None, **cell, "outputs": []}
    return {"cell_type": "markdown", **cell}
