"""Marking a made-up class, and running one of its submissions in a kernel."""

import subprocess
import sys
from contextlib import suppress
from functools import cache
from importlib import import_module
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter, sleep

import psutil

from cardlab.checking.assignment import Assignment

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
            sleep(0.1)
        if run.returncode:
            raise subprocess.CalledProcessError(run.returncode, command)
        return perf_counter() - start, peak / 1e6


def in_a_kernel(game: Assignment) -> float:
    """Return the seconds to start a kernel and run a submission's cells, with no tests at all."""
    from nbclient import NotebookClient
    from nbformat.v4 import new_code_cell, new_notebook

    times = []
    for number in range(6):
        book = new_notebook(cells=[new_code_cell(code) for code in submission(game, number)])
        start = perf_counter()
        NotebookClient(book, kernel_name="python3").execute(stderr=subprocess.DEVNULL)
        times.append(perf_counter() - start)
    return median(times[1:])  # the first also pays for imports
