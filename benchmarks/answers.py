"""How long the lessons' activities take to judge an answer, right or wrong."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from time import process_time

from cardlab.assignments.twenty_one.wiring.picture import drawing_of
from cardlab.assignments.twenty_one.wiring.puzzles import Puzzle, Wiring
from cardlab.practice.activities import Activity, Break, Order, Predict, Trace, Wire, Write
from cardlab.practice.breaking import judge_input
from cardlab.practice.functions import judge_function
from cardlab.practice.lessons import LESSONS
from cardlab.practice.ordering import judge_order
from cardlab.practice.predicting import judge_prediction
from cardlab.practice.snippets import function_in
from cardlab.practice.tracing import judge_table, right_table
from cardlab.practice.wiring import judge_wiring


def slowest_answers() -> dict[str, tuple[float, str]]:
    """Return the most processor seconds that an answer of each kind takes, and its activity."""
    slowest: dict[str, tuple[float, str]] = {}
    for lesson in LESSONS.values():
        for activity in lesson:
            for judging in _judgings(activity):
                start = process_time()
                judging()
                took = (process_time() - start, activity.name)
                slowest[activity.kind] = max(took, slowest.get(activity.kind, took))
    return slowest


def _judgings(activity: Activity) -> Iterator[Callable[[], object]]:
    match activity:
        case Predict():
            yield from (partial(judge_prediction, activity, text) for text in activity.wrong)
        case Trace():
            yield lambda: judge_table(activity, right_table(activity))
        case Break():
            for text in (activity.breaks, *activity.survives):
                yield partial(judge_input, activity, text)
        case Write():
            model = function_in(activity.model, activity.setup)
            for function in (model, *(wrong.like[0] for wrong in activity.wrong)):
                yield partial(judge_function, activity, function)
        case Wire(puzzle=puzzle):
            right = puzzle.engine.wiring
            for way in puzzle.exits:
                for box in puzzle.targets:
                    yield partial(_judged_and_drawn, puzzle, {**right, way: box})
        case Order():
            blocks = list(activity.blocks)
            yield partial(judge_order, activity, blocks)
            for at, block in enumerate(blocks):
                for other in activity.distractors:
                    swapped = [*blocks[:at], replace(other, depth=block.depth), *blocks[at + 1 :]]
                    yield partial(judge_order, activity, swapped)


def _judged_and_drawn(puzzle: Puzzle, wiring: Wiring) -> str:
    return drawing_of(puzzle, wiring, path=judge_wiring(puzzle, wiring)[1]).svg
