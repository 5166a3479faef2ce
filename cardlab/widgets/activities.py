"""The control of an activity, and the forms of the kinds whose answer is typed."""

from contextlib import suppress
from dataclasses import replace
from html import escape
from inspect import signature
from typing import Any

import ipywidgets as w

from cardlab.cards import Picture
from cardlab.errors import CardlabError
from cardlab.practice.activities import (
    Activity,
    Break,
    Order,
    Predict,
    Trace,
    Wire,
    Write,
    tidy,
)
from cardlab.practice.breaking import judge_input
from cardlab.practice.catalogue import activity_named
from cardlab.practice.functions import judge_function
from cardlab.practice.predicting import judge_prediction, result_of
from cardlab.practice.snippets import function_in
from cardlab.practice.store import course_store
from cardlab.practice.tracing import judge_table, passes_of, right_table
from cardlab.practice.verdict import Verdict, no_answer
from cardlab.practice.wiring import for_edition
from cardlab.running.source import Function, source_of
from cardlab.widgets.activity_frame import ActivityControl, Form
from cardlab.widgets.blocks import OrderForm
from cardlab.widgets.control import Control, View, mark, note
from cardlab.widgets.pictures import (
    NOTHING,
    code,
    copyable,
    line,
    listing,
    prose,
    screen,
    stack,
    styled,
    table,
)
from cardlab.widgets.wiring import WireForm


def activity(name: str, function: Function | None = None, *, edition: str = "") -> Control:
    """Return one of the lessons' activities, which judges an answer and saves it.

    For one that asks for a function, give yours after the name. The chart of the whole game can
    follow an `edition`, given as the text of its file.
    """
    chosen = activity_named(name)
    return control_for(for_edition(chosen, edition) if edition else chosen, function)


def control_for(chosen: Activity, function: Function | None = None) -> Control:
    """Return the control of any activity, whether or not a lesson has it."""
    if isinstance(chosen, Write):
        return ActivityControl(chosen, _WriteForm(chosen, function))
    if function is not None:
        raise CardlabError(f'This activity takes no function: activity("{chosen.name}")')
    return ActivityControl(chosen, _FORMS[type(chosen)](chosen))


class _TypedForm(Form):
    """A form with one box, or one set of choices."""

    def take(self, box: w.ValueWidget, tip: str = "") -> None:
        self.box = box
        box.observe(lambda _: self.changed(), "value")
        self.widgets = [box, note(tip)] if tip else [box]

    def read(self) -> str:
        return self.box.value or ""

    def write(self, answer: Any) -> None:
        self.box.value = str(answer)

    def picture(self) -> Picture:
        return stack(line("Your answer:"), code(self.read()))


class _PredictForm(_TypedForm):
    offers_answer = False
    wrong_shows_answer = True

    def __init__(self, activity: Predict) -> None:
        self.activity, self.material = activity, listing(tidy(activity.code))
        if typed := ", then ".join(f"`{text}`" if text else "nothing" for text in activity.typed):
            self.material = stack(self.material, prose(f"The player types {typed}."))
        if activity.choices:
            shown = {choice.replace("`", ""): choice for choice in activity.choices}
            self.take(w.RadioButtons(options=shown, value=None).add_class("cardlab-choices"))
            mark(self.box, "values", not activity.in_words)
            self.blank = stack(*(code(f"○ {choice}") for choice in shown))
            return
        answers = [result_of(activity), *activity.wrong]
        box = w.Textarea(rows=4) if any("\n" in answer for answer in answers) else w.Text()
        box.description, box.continuous_update = "Your prediction", False
        self.take(box.add_class("cardlab-wide"))

    def write(self, answer: Any) -> None:
        if answer in self.activity.choices or not self.activity.choices:
            super().write(answer)

    def judge(self) -> Verdict:
        return judge_prediction(self.activity, self.read())

    def after(self, verdict: Verdict) -> Picture:
        shown = result_of(self.activity)
        result = stack(line("It shows:"), screen(shown)) if shown else line("It shows nothing.")
        if verdict.right:
            return result
        again = "When you understand why, enter the right answer to finish this activity."
        return stack(result, prose(self.activity.explanation), line(again))


class _BreakForm(_TypedForm):
    check_label = "Try it"

    def __init__(self, activity: Break) -> None:
        self.activity, self.material = activity, listing(tidy(activity.draft))
        tip = (
            "Type cards with spaces between them, such as: 7 Q 4. "
            "You can add the first letter of a suit: 7h is 7♡."
        )
        (name,) = signature(function_in(activity.draft, activity.setup)).parameters
        box = w.Text(description=name, continuous_update=False)
        self.take(box.add_class("cardlab-wide"), tip)

    def judge(self) -> Verdict:
        return judge_input(self.activity, self.read())

    def solution(self) -> Picture:
        return code(self.activity.breaks)


class _TraceForm(Form):
    def __init__(self, activity: Trace) -> None:
        self.activity, self.material = activity, listing(tidy(activity.code))
        self.heads = ["After", *activity.given, *activity.variables]
        self.given = [
            [each.label, *map(each.value, activity.given)] for each in passes_of(activity)
        ]
        self.boxes = [
            [self.box(f"{name} after {given[0]}") for name in activity.variables]
            for given in self.given
        ]
        cells = [_cell(head, "head") for head in self.heads]
        for given, boxes in zip(self.given, self.boxes, strict=True):
            cells += [*(_cell(text, "given") for text in given), *boxes]
        columns = f"repeat({len(self.given[0])}, auto) repeat({len(activity.variables)}, 1fr)"
        grid = w.GridBox(cells, layout={"grid_template_columns": columns})
        self.widgets = [grid.add_class("cardlab-trace")]
        self.blank = self.filled([["?"] * len(row) for row in self.boxes])

    def box(self, name: str) -> w.Text:
        box = w.Text(description=name, continuous_update=False)
        box.observe(lambda _: self.edited(box), "value")
        return box

    def edited(self, box: w.Text) -> None:
        mark(box, "faulty", False)
        self.changed()

    def filled(self, cells: list[list[str]]) -> Picture:
        return table(self.heads, [a + b for a, b in zip(self.given, cells, strict=True)])

    def read(self) -> list[list[str]]:
        return [[box.value for box in row] for row in self.boxes]

    def write(self, answer: Any) -> None:
        for boxes, texts in zip(self.boxes, answer, strict=False):
            for box, text in zip(boxes, texts, strict=False):
                box.value = str(text)

    def judge(self) -> Verdict:
        verdict = judge_table(self.activity, self.read())
        for row, boxes in enumerate(self.boxes):
            for column, box in enumerate(boxes):
                mark(box, "faulty", verdict.cell == (row, column))
        return verdict

    def picture(self) -> Picture:
        return self.filled(self.read())

    def summary(self, verdict: Verdict) -> str:
        if verdict.cell is None:
            return self.picture().text
        box = self.boxes[verdict.cell[0]][verdict.cell[1]]
        return f"{box.description}: {box.value}"

    def solution(self) -> Picture:
        return self.filled(right_table(self.activity))


class _WriteForm(Form):
    answer_is_the_cell = True

    def __init__(self, activity: Write, function: Function | None) -> None:
        self.activity, self.function = activity, function
        self.lost = ""  # saved code that the cell does not have
        self.below = [View(self.picture)]

    def read(self) -> str:
        with suppress(CardlabError):
            return source_of(self.function).code
        return ""

    def judge(self) -> Verdict:
        if not callable(self.function):
            name = function_in(self.activity.start, self.activity.setup).__name__
            return no_answer(f'Give it your function: `activity("{self.activity.name}", {name})`')
        verdict = judge_function(self.activity, self.function)
        attempted = verdict.report is None or verdict.report.status != "not_attempted"
        saved = course_store().entry(self.activity.name)
        earlier = saved.accepted or (None if attempted else saved.answer)
        if isinstance(earlier, str) and not verdict.right and earlier != self.read():
            self.lost = earlier
            self.below[0].refresh()
        return replace(verdict, is_answer=attempted)

    def picture(self) -> Picture:
        advice = "To get it back, paste it over the function in this cell, and run the cell."
        offer = (
            prose(advice, "Your earlier code was saved."),
            copyable(self.lost.rstrip(), "Copy my code"),
        )
        return styled("help", *offer) if self.lost else NOTHING

    def solution(self) -> Picture:
        return listing(tidy(self.activity.model))


def _cell(text: str, style: str) -> w.HTML:
    return w.HTML(escape(text)).add_class(f"cardlab-{style}")


_FORMS: dict[type[Activity], Any] = {
    Predict: _PredictForm,
    Trace: _TraceForm,
    Order: OrderForm,
    Break: _BreakForm,
    Wire: WireForm,
}
