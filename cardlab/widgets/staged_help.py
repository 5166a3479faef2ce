"""The ladder of help under each of a workbook's functions."""

from dataclasses import replace
from functools import partial

import ipywidgets as w

from cardlab.assignments.catalogue import exercise_for
from cardlab.assignments.hints import MODEL_ADVICE
from cardlab.cards import Picture
from cardlab.checking.exercise import Exercise
from cardlab.practice.staged_help import Rung, blocks_of, saved_climb
from cardlab.practice.store import course_store
from cardlab.running.source import Function
from cardlab.widgets.activity_frame import framed
from cardlab.widgets.blocks import OrderForm
from cardlab.widgets.control import Control, View, button, mark, once, row
from cardlab.widgets.pictures import NOTHING, line, listing, notice, prose, styled

_NAMES = {
    Rung.HINTS: "Hints",
    Rung.PARTS: "Its parts",
    Rung.BLOCKS: "Blocks to order",
    Rung.SOLUTION: "A solution",
}


def help_with(function: Function) -> Control:
    """Return buttons that give more and more help with one of the assignments' functions.

    They give hints, then the function's parts, then its blocks to put in order, and last a
    solution. An edition can withhold the last two.
    """
    ladder = _Ladder(exercise_for(function))
    rungs = ", ".join(_NAMES[rung].lower() for rung in ladder.climb.rungs)
    still = line(f"Help with {ladder.exercise.name}: {rungs}.")
    parts = [ladder.row, ladder.said, ladder.shown, ladder.blocks]
    control = Control(parts, lambda: still)
    control.add_class("cardlab-ladder")
    return control


class _Ladder:
    """One rung is on show at a time. Nothing is sent to the page before it is asked for."""

    def __init__(self, exercise: Exercise) -> None:
        self.exercise, self.climb = exercise, saved_climb(exercise)
        self.buttons = {rung: button("", partial(self.open, rung)) for rung in self.climb.rungs}
        self.closer = button("Put it away", self.close)
        self.row = once(row(w.HTML("<b>Stuck?</b>"), *self.buttons.values(), self.closer))
        self.refusal = ""
        self.said = View(lambda: notice(f"{self.refusal} {course_store().notices()}".strip()))
        self.shown, self.blocks = View(self.draw), w.VBox()
        self.show()

    def open(self, rung: Rung | None) -> None:
        # Read again first, so as to keep what has been opened in another notebook.
        self.climb = replace(saved_climb(self.exercise), showing=self.climb.showing).opening(rung)
        self.refusal = ""
        if self.climb.showing is rung:
            self.climb.save()
        else:
            first = self.buttons[self.climb.within_reach[-1]].description
            self.refusal = f"One step at a time: press “{first}” first. It may be all you need."
        self.said.refresh()
        self.show()

    def close(self) -> None:
        self.buttons[self.climb.showing or Rung.HINTS].focus()
        self.open(None)

    def show(self) -> None:
        climb = self.climb
        for rung, made in self.buttons.items():
            made.description = _NAMES[rung]
            # Not disabled, so that a press can be answered with the reason.
            mark(made, "spent", rung not in climb.within_reach)
            mark(made, "current", rung is climb.showing)
        if not climb.hints:
            self.buttons[Rung.HINTS].description = "A hint"
        elif climb.showing is Rung.HINTS and climb.hints < len(self.exercise.hints):
            self.buttons[Rung.HINTS].description = "Another hint"
        if climb.showing is Rung.BLOCKS and not self.blocks.children:
            order = blocks_of(self.exercise)
            form = OrderForm(order)
            form.offers_answer = False  # that is the next rung
            self.blocks.children = [framed(order, form)]
        mark(self.blocks, "hidden", climb.showing is not Rung.BLOCKS)
        mark(self.closer, "hidden", climb.showing is None)
        self.shown.refresh()

    def draw(self) -> Picture:
        exercise = self.exercise
        match self.climb.showing:
            case Rung.HINTS:
                given, total = enumerate(exercise.hints[: self.climb.hints], 1), len(exercise.hints)
                return styled("help", *(prose(h, f"Hint {n} of {total}.") for n, h in given))
            case Rung.PARTS:
                advice = "Copy these into your function as comments, and write code under each."
                comments = "\n".join(f"# {part}" for part in exercise.parts)
                return styled("help", prose(advice), listing(comments, numbered=False))
            case Rung.SOLUTION:
                code = listing(exercise.model.code.rstrip(), numbered=False)
                return styled("help", prose(MODEL_ADVICE), code)
        return NOTHING
