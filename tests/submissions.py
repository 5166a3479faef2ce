"""Learners' files, for the tests of marking."""

import io
import json
import zipfile

from cardlab.assignments.catalogue import ASSIGNMENTS

ALWAYS_ONE = "def score_hand(hand):\n    return sum(min(card[1], 10) for card in hand)\n"


def solved(game="twenty-one", **instead):
    """Return the text of a right solution, with other code in place of the named functions."""
    assignment = ASSIGNMENTS[game]
    names = [*assignment.given, *assignment.exercises]
    parts = [instead.get(name, assignment.models[name].code) for name in names]
    return "\n\n".join(["import random\n", *parts, assignment.ending])


def scoring(*lines):
    """Return a solution whose score_hand is those lines."""
    return solved(score_hand="def score_hand(hand):\n" + "".join(f"    {x}\n" for x in lines))


def as_notebook(*codes):
    cells = [
        {"cell_type": "code", "source": code, "metadata": {}, "outputs": [], "execution_count": 1}
        for code in codes
    ]
    return json.dumps({"cells": cells, "metadata": {}, "nbformat": 4, "nbformat_minor": 4})


def zipped(files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def folder(root, files):
    for name, content in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return root
