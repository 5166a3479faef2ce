"""The steps of help under each of a workbook's functions."""

from dataclasses import replace
from functools import partial

import ipywidgets as w

from cardlab.assignments.catalogue import exercise_for
from cardlab.assignments.hints import MODEL_ADVICE
from cardlab.cards import Picture
from cardlab.checking.exercise import Exercise
from cardlab.practice.staged_help import HelpStep, blocks_of, saved_help
from cardlab.practice.store import course_store
from cardlab.running.source import Function
from cardlab.widgets.activity_frame import ActivityControl
from cardlab.widgets.blocks import OrderForm
from cardlab.widgets.control import Control, View, button, mark, once, row
from cardlab.widgets.pictures import NOTHING, hints_so_far, line, listing, notice, prose, styled

_NAMES = {
    HelpStep.HINTS: "Hints",
    HelpStep.PARTS: "The steps",
    HelpStep.BLOCKS: "Blocks to order",
    HelpStep.SOLUTION: "A solution",
}


def help_with(function: Function) -> Control:
    """Return buttons that give more and more help with one of the assignments' functions.

    They give hints, then the function's parts, then its blocks to put in order, and last a
    solution. An edition can withhold the last two.
    """
    panel = _Help(exercise_for(function))
    steps = ", ".join(_NAMES[step].lower() for step in panel.opened.steps)
    still = line(f"Help with {panel.exercise.name}: {steps}.")
    parts = [panel.row, panel.said, panel.shown, panel.blocks]
    control = Control(parts, lambda: still)
    control.add_class("cardlab-help-steps")
    return control


class _Help:
    """One step is on show at a time. Nothing is sent to the page before it is asked for."""

    def __init__(self, exercise: Exercise) -> None:
        self.exercise, self.opened = exercise, saved_help(exercise)
        self.buttons = {step: button("", partial(self.open, step)) for step in self.opened.steps}
        self.closer = button("Hide the help", self.close)
        self.row = once(row(w.HTML("<b>Need help?</b>"), *self.buttons.values(), self.closer))
        self.refusal = ""
        self.said = View(lambda: notice(f"{self.refusal} {course_store().notices()}".strip()))
        self.shown, self.blocks = View(self.draw), w.VBox()
        self.show()

    def open(self, step: HelpStep | None) -> None:
        # Read again first, so as to keep what has been opened in another notebook.
        self.opened = replace(saved_help(self.exercise), showing=self.opened.showing).opening(step)
        self.refusal = ""
        if self.opened.showing is step:
            self.opened.save()
        else:
            first = self.buttons[self.opened.within_reach[-1]].description
            self.refusal = f"Press “{first}” first. It may be all that you need."
        self.said.refresh()
        self.show()

    def close(self) -> None:
        self.buttons[self.opened.showing or HelpStep.HINTS].focus()
        self.open(None)

    def show(self) -> None:
        opened = self.opened
        for step, made in self.buttons.items():
            made.description = _NAMES[step]
            # Not disabled, so that a press can be answered with the reason.
            mark(made, "spent", step not in opened.within_reach)
            mark(made, "current", step is opened.showing)
        if not opened.hints:
            self.buttons[HelpStep.HINTS].description = "A hint"
        elif opened.showing is HelpStep.HINTS and opened.hints < len(self.exercise.hints):
            self.buttons[HelpStep.HINTS].description = "Another hint"
        if opened.showing is HelpStep.BLOCKS and not self.blocks.children:
            order = blocks_of(self.exercise)
            form = OrderForm(order)
            form.offers_answer = False  # that is the next step
            self.blocks.children = [ActivityControl(order, form)]
        mark(self.blocks, "hidden", opened.showing is not HelpStep.BLOCKS)
        mark(self.closer, "hidden", opened.showing is None)
        self.shown.refresh()

    def draw(self) -> Picture:
        exercise = self.exercise
        match self.opened.showing:
            case HelpStep.HINTS:
                return styled("help", *hints_so_far(exercise.hints, self.opened.hints))
            case HelpStep.PARTS:
                advice = "Copy these into your function as comments, and write code under each."
                comments = "\n".join(f"# {part}" for part in exercise.parts)
                return styled("help", prose(advice), listing(comments, numbered=False))
            case HelpStep.SOLUTION:
                code = listing(exercise.model.code.rstrip(), numbered=False)
                return styled("help", prose(MODEL_ADVICE), code)
        return NOTHING
