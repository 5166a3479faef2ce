"""Marking a made-up class, with cardlab and with nbgrader."""

import csv
import json
import os
import subprocess
import sys
from contextlib import suppress
from functools import cache
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter, sleep

import psutil

from cardlab.checking.assignment import Assignment

_NBGRADER = "nbgrader==0.9.6"
_ASSERTS = {
    "twenty-one": [
        "hand = []\ndeal_card([['clubs', 2]], hand)\nassert hand == [['clubs', 2]]",
        "assert score_hand([['clubs', 1], ['clubs', 13]]) == 21",
        "assert play([['clubs', 10], ['clubs', 2]] * 26)[0] == 'player'",
    ],
    "old-maid": [
        "assert sorted(map(len, deal_cards(make_deck()))) == [25, 26]",
        "assert remove_pairs(['2♠', '2♣', '3♠']) == ['3♠']",
        "assert display_cards(['2♠']) is None",
    ],
}
_LOOP = "len(human) > 0 and len(dealer) > 0"
_OLD_MAID_EDITS = [
    (_LOOP, "len(human if not humans_turn else dealer) > 0"),
    (_LOOP, "len(human) > 0 or len(dealer) > 0"),
    (_LOOP, "len(human) > 0 and (len(dealer) > 0 or not humans_turn)"),
    (_LOOP, "len(human) > 1 and len(dealer) > 1"),
    ("dealer.pop(choice - 1)", "dealer[choice - 1]"),
    ("human.pop(random.randrange(len(human)))", "random.choice(human)"),
]


@cache
def wrong_versions(game: Assignment, name: str) -> list[str]:
    """Return the code of a function's known wrong solutions, which the tests keep."""
    sys.path.append(str(Path(__file__).parents[1] / "tests"))
    if (game.name, name) == ("old-maid", "play"):
        return [import_module("solved").edited(game.module.play, edit) for edit in _OLD_MAID_EDITS]
    known = import_module("wrong_solutions").WRONG
    return [each.code for each in known if (each.game, each.name) == (game.name, name)]


def submission(game: Assignment, number: int) -> list[str]:
    """Return the cells of one student's work. Every other student makes a known mistake."""
    codes = {name: model.code for name, model in game.models.items()}
    if number % 2:
        turn, which = divmod(number // 2, len(game.exercises))
        name = list(game.exercises)[which]
        wrong = wrong_versions(game, name)
        codes[name] = wrong[turn % len(wrong)]
    # No two files are alike, so that nothing can be remembered from one to the next.
    return [f"import random\n# Student {number}" + "\n" * (number % 50), *codes.values()]


def graded(game: Assignment, size: int, *options: str) -> tuple[float, float]:
    """Return the seconds that cardlab grade takes on a class, and its processes' peak MB."""
    with TemporaryDirectory() as folder, TemporaryDirectory() as results:
        for number in range(size):
            text = "\n\n".join([*submission(game, number), game.ending])
            Path(folder, f"student-{number}.py").write_text(text, encoding="utf-8")
        command = [sys.executable, "-m", "cardlab", "grade", folder, "-o", results, *options]
        start, peak = perf_counter(), 0
        run = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        marker = psutil.Process(run.pid)
        while run.poll() is None:
            with suppress(psutil.Error):
                # The processes that last; a submission's own ends with it.
                peak = max(peak, sum(p.memory_info().rss for p in [marker, *marker.children()]))
            sleep(0.05)
        if run.returncode:
            raise subprocess.CalledProcessError(run.returncode, command)
        return perf_counter() - start, peak / 1e6


def graded_by_nbgrader(game: Assignment, size: int) -> float:
    """Return the seconds that autograde and generate_feedback take on the same class.

    nbgrader gets an environment of its own, since it would add its extensions to JupyterLab.
    """
    with TemporaryDirectory() as folder:
        course, tools = Path(folder), Path(folder, "tools")
        scripts = tools / ("Scripts" if os.name == "nt" else "bin")
        variables = os.environ | {"PATH": f"{scripts}{os.pathsep}{os.environ['PATH']}"}

        def run(*words: str | Path) -> None:
            subprocess.run(words, cwd=course, env=variables, check=True, capture_output=True)

        uv = sys.executable, "-m", "uv"
        run(*uv, "venv", "--python", sys.executable, tools)
        run(*uv, "pip", "install", "--python", tools, "--compile-bytecode", _NBGRADER)
        _write_notebook(course / "source", game, 0)
        run(scripts / "nbgrader", "generate_assignment", "cards")
        for number in range(size):
            _write_notebook(course / "submitted" / f"student-{number}", game, number)
        start = perf_counter()
        # With its usual limit of 30 seconds, the few endless loops would count against it.
        run(scripts / "nbgrader", "autograde", "cards", "--Execute.timeout=1")
        run(scripts / "nbgrader", "generate_feedback", "cards")
        seconds = perf_counter() - start
        run(scripts / "nbgrader", "export")
        with (course / "grades.csv").open(encoding="utf-8") as grades:
            scores = {row["student_id"]: float(row["score"]) for row in csv.DictReader(grades)}
        assert scores["student-0"] == 3 and len(list(course.glob("feedback/*/*/*.html"))) == size
        return seconds


def _write_notebook(folder: Path, game: Assignment, number: int) -> None:
    """Write a student's work as nbgrader takes it: one cell of answers, and one for each assert."""
    cells = []
    for at, code in enumerate(["\n\n".join(submission(game, number)), *_ASSERTS[game.name]]):
        role = {"grade": True, "locked": True, "points": 1} if at else {"solution": True}
        role = {"grade": False, "locked": False, "solution": False} | role
        metadata = {"nbgrader": role | {"grade_id": f"cell-{at}", "schema_version": 3}}
        empty: dict[str, object] = {"outputs": [], "execution_count": None}
        cells.append({"cell_type": "code", "source": code, "metadata": metadata, **empty})
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"}}
    book = {"cells": cells, "metadata": kernel, "nbformat": 4, "nbformat_minor": 4}
    (folder / "cards").mkdir(parents=True)
    (folder / "cards" / "work.ipynb").write_text(json.dumps(book), encoding="utf-8")
