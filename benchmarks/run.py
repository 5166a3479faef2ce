"""Measure cardlab against its speed limits, and print the table of docs/benchmarks.md."""

import argparse
import linecache
import random
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context
from statistics import median
from time import process_time
from typing import NamedTuple, TypeVar

from answers import slowest_answers
from classes import graded, graded_by_nbgrader, wrong_versions
from first_visit import first_visits
from runaways import ENDLESS, reported
from slips import failing_slips

import cardlab
from cardlab import check, flowchart, odds, old_maid, twenty_one
from cardlab.assignments.catalogue import ASSIGNMENTS
from cardlab.assignments.twenty_one.cases import all_endings
from cardlab.assignments.twenty_one.rules import STANDARD
from cardlab.charts.drawing import Drawing
from cardlab.charts.input_output import uses_in
from cardlab.charts.labels import Labels
from cardlab.checking.credit import LEAST_FOR_A_SLIP
from cardlab.running import source
from cardlab.running.source import Function

T = TypeVar("T")
Action = Callable[[], object]

INSTANT = 0.3  # seconds


class Figure(NamedTuple):
    what: str
    against: str
    ours: float
    base: float
    limit: float  # of ours / base
    unit: str = "s"

    def __str__(self) -> str:
        ratio = self.ours / self.base
        cells = [self.what, self._amount(self.ours), self.against, self._amount(self.base)]
        cells += [f"{ratio:.2f}", f"{self.limit:.3g}", "yes" if ratio <= self.limit else "**no**"]
        return f"| {' | '.join(cells)} |"

    def _amount(self, value: float) -> str:
        if not self.unit:
            return f"{value:.0f}"
        if self.unit == "s" and value < 0.1:
            return f"{value * 1000:.1f} ms"
        return f"{value:.{2 if value < 10 else 0}f} {self.unit}"


def timed(action: Action) -> float:
    """Return the processor seconds that one call takes."""
    start = process_time()
    action()
    return process_time() - start


def race(ours: Action, base: Action, rounds: int) -> tuple[float, float]:
    """Return the least time of each. They take turns, so that a busy moment slows both."""
    times = [(timed(ours), timed(base)) for _ in range(rounds)]
    return min(first for first, _ in times), min(second for _, second in times)


def afresh(job: Callable[[], T]) -> T:
    """Return the result of job in a new process, where nothing is cached yet."""
    with ProcessPoolExecutor(1, get_context("spawn")) as process:
        return process.submit(job).result()


def charts() -> Iterator[Figure]:
    kinds: tuple[Labels, ...] = ("code", "comments")
    for game in ASSIGNMENTS.values():
        for labels in kinds:
            play = game.module.play
            dot = flowchart(play, labels).source
            times = race(partial(cold_svg, play, labels), partial(graphviz_alone, dot), 40)
            yield Figure(f"Chart of {game.title}'s `play`, {labels}", "Graphviz alone", *times, 2)
    times = race(partial(cold_svg, long_function(800)), partial(cold_svg, long_function(80)), 9)
    yield Figure("Chart of 800 statements", "80 statements", *times, 15)

    deck = twenty_one.generate_deck()[:8]

    def diagram() -> Drawing:
        return cardlab.diagram(deck=deck, same=deck, hand=deck[:2])

    times = race(lambda: diagram().svg, partial(graphviz_alone, diagram().source, "dot"), 40)
    yield Figure("Diagram of three names and two lists", "Graphviz alone", *times, 2)

    stepper = cardlab.step_through(old_maid.play, answers=[1] * 60, seed=1)
    slider = stepper.children[1].children[-1]

    def walk() -> None:
        for step in range(slider.max):
            slider.value = step + 1

    step = timed(walk) / slider.max
    yield Figure("A step of the stepper, in Old Maid's `play`", "the limit", step, 0.1, 1)


def cold_svg(function: Function, labels: Labels = "code") -> str:
    """Return a function's SVG, with nothing of its source remembered."""
    for remembered in (source._compiled_once, source.shared_tree, source.fingerprint, uses_in):
        remembered.cache_clear()
    if not function.__code__.co_filename.startswith("<"):
        linecache.cache.pop(function.__code__.co_filename, None)
    return flowchart(function, labels).svg


def graphviz_alone(dot: str, engine: str = "nop2") -> object:
    from pygraphviz import AGraph

    return AGraph(string=dot).draw(format="svg", prog=engine)


def long_function(statements: int) -> Function:
    """Return a function of loops, decisions and printing, with that many statements."""
    eight = (
        "    while a < 9:\n        a += 1\n        if a == b:\n            break\n"
        "        if a > b:\n            print(a)\n        else:\n            b -= 1\n    a = 0\n"
    )
    text, name = "def f(a, b):\n" + eight * (statements // 8), f"<{statements} statements>"
    source.remember(text, name)
    namespace: dict[str, Function] = {}
    exec(source.compiled(text, name), namespace)
    return namespace["f"]


def checks() -> Iterator[Figure]:
    for status, kind in (("passed", "right"), ("failed", "wrong")):
        times = {
            f"{game.title}'s `{name}`": min(
                afresh(partial(first_check, game.name, name, status)) for _ in range(3)
            )
            for game in ASSIGNMENTS.values()
            for name in game.exercises
        }
        slowest = max(times, key=times.__getitem__)
        what = f"First check of a {kind} function"
        yield Figure(f"{what}, median", "the limit", median(times.values()), INSTANT, 1)
        yield Figure(f"{what}, slowest: {slowest}", "the limit", times[slowest], 1, 1)

    count = check(twenty_one.play, thorough=True).groups[-1].tried
    rounds = [afresh(partial(thorough_and_bare, count)) for _ in range(3)]
    ours, bare = map(min, zip(*rounds, strict=True))
    yield Figure("`check(play, thorough=True)`", f"a bare loop over {count:,} decks", ours, bare, 3)


def first_check(game: str, name: str, status: str) -> float:
    """Return the time to check the model answer, or a known wrong one, and to make its HTML."""
    assignment = ASSIGNMENTS[game]
    wrong = wrong_versions(assignment, name)
    cells = ["import random", *(model.code for model in assignment.models.values())]
    if status == "failed":
        cells.append(wrong[len(wrong) // 2])
    notebook: dict[str, Function] = {}
    for number, cell in enumerate(cells):
        source.remember(cell, f"<cell {number}>")
        exec(source.compiled(cell, f"<cell {number}>"), notebook)
    function = notebook[name]
    start = process_time()
    report = check(function)
    report.html()
    assert report.status == status, report
    return process_time() - start


def lines() -> Iterator[Figure]:
    slips = failing_slips()
    right = sum(each.line_named == each.line_made for each in slips)
    other = sum(each.line_named not in (each.line_made, None) for each in slips)
    low = sum(each.credit < LEAST_FOR_A_SLIP for each in slips)
    for what, count, limit in [
        ("One slip: its line is not pointed at", len(slips) - right, 0.3),
        ("One slip: another line is pointed at", other, 0.02),
        ("One slip: it earns less than 0.7", low, 0.1),
    ]:
        yield Figure(what, "slips that fail", count, len(slips), limit, "")
    seconds = sorted(each.seconds for each in slips)
    yield Figure("One slip: time to report, median", "the limit", median(seconds), 1, 1)
    yield Figure("One slip: time to report, slowest", "the limit", seconds[-1], 1, 1)


def thorough_and_bare(count: int) -> tuple[float, float]:
    """Return the time of a thorough check, and of calling play on count ready-made decks."""
    thorough = timed(partial(check, twenty_one.play, thorough=True))
    decks = [game.deck for game in all_endings(STANDARD)]
    decks += decks[: count - len(decks)]
    start = process_time()
    for deck in decks:
        twenty_one.play(deck[:])
    return thorough, process_time() - start


def exact_odds() -> Iterator[Figure]:
    exact = min(afresh(partial(timed, odds.twenty_one)) for _ in range(3))
    simulated = min(timed(simulate) for _ in range(3))
    yield Figure("Exact odds of twenty-one", "simulating 100,000 games", exact, simulated, 1)


def simulate() -> None:
    random.seed(0)
    deck = twenty_one.generate_deck()
    for _ in range(100_000):
        twenty_one.play(twenty_one.shuffle(deck))


def marking() -> Iterator[Figure]:
    for game in ASSIGNMENTS.values():
        # Ours is timed before and after, so that a change in the machine's load shows on both.
        before, _ = graded(game, 100, "--workers", "1")
        theirs = graded_by_nbgrader(game, 100)
        after, _ = graded(game, 100, "--workers", "1")
        what = f"Marking 100 submissions of {game.title}"
        yield Figure(what, "nbgrader", (before + after) / 2, theirs, 1 / 15)


def scale() -> Iterator[Figure]:
    (few, _), (many, high) = (graded(ASSIGNMENTS["twenty-one"], size) for size in (100, 1000))
    yield Figure("Marking 1,000 submissions", "100 submissions", many, few, 11)
    yield Figure("Memory for 1,000 submissions", "the limit", high, 200, 1, "MB")


def practice() -> Iterator[Figure]:
    for kind, (seconds, name) in afresh(slowest_answers).items():
        yield Figure(f"Judging an answer, slowest {kind}: {name}", "instant", seconds, INSTANT, 1)


def runaways() -> Iterator[Figure]:
    results = {name: [afresh(partial(reported, name)) for _ in range(3)] for name in ENDLESS}
    times = {name: min(seconds for seconds, _ in tries) for name, tries in results.items()}
    slowest, what = max(times, key=times.__getitem__), "Reporting an endless loop"
    yield Figure(f"{what}, median", "half a second", median(times.values()), 0.5, 1)
    yield Figure(f"{what}, slowest: {slowest}", "half a second", times[slowest], 0.5, 1)
    peak = max(size for tries in results.values() for _, size in tries)
    yield Figure("Memory while a list keeps growing", "the limit", peak, 700, 1, "MB")


def site() -> Iterator[Figure]:
    ours, bare = first_visits()
    yield Figure("A first visit to the site", "its allowance", ours.megabytes, 40, 1, "MB")
    against = "a bare JupyterLite's first cell"
    yield Figure("Lesson 00's first result", against, ours.first_result, bare.first_result, 2)


SECTIONS = {
    "runaways": runaways,
    "charts": charts,
    "checks": checks,
    "lines": lines,
    "practice": practice,
    "odds": exact_odds,
    "marking": marking,
    "scale": scale,
    "site": site,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("section", nargs="*", help=f"any of {', '.join(SECTIONS)}; all by default")
    chosen = parser.parse_args().section or list(SECTIONS)
    if unknown := [name for name in chosen if name not in SECTIONS]:
        parser.error(f"there is no section {unknown[0]}: choose from {', '.join(SECTIONS)}")
    print("| Measured | Takes | Against | Takes | Ratio | Limit | Met |\n" + "|---" * 7 + "|")
    for name in chosen:
        for figure in SECTIONS[name]():
            print(figure, flush=True)


if __name__ == "__main__":
    main()
