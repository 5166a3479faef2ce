"""Stepping through a run on its flowchart, beside a diagram of its names and lists.

A chart is drawn and sent once. A step sends only the panel, and a few rules of CSS that light a
symbol, mark the path and slide the chart so that the symbol is in view.
"""

import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from copy import deepcopy
from dataclasses import replace
from functools import lru_cache
from html import escape
from itertools import islice
from typing import Literal
from uuid import uuid4

import ipywidgets as w

from cardlab.cards import Picture
from cardlab.charts.chart import Flowchart
from cardlab.charts.diagram import diagram_of
from cardlab.errors import CardlabError
from cardlab.running.console import MOST_QUESTIONS
from cardlab.running.source import Function
from cardlab.widgets.control import Control, button, entry, mark, row
from cardlab.widgets.newest import Newest
from cardlab.widgets.pictures import unwritten
from cardlab.widgets.stepper_model import Position, Replay, SteppedRun, StepView

_MOST_CALLS = 100
_PAUSE = 900  # milliseconds between steps, when playing


def step_through(
    function: Function,
    *args: object,
    answers: Iterable[object] = (),
    seed: int | None = None,
    helpers: Literal["own", "correct"] = "own",
    call: int = 1,
    failed_at: int | None = None,
) -> Control:
    """Return a control that steps through function(*args) on its flowchart.

    `answers` are what input() gets, in order. When they run out, you can type more. The run is
    made on copies of args, with `random` as it is now or else from `seed`, and `random` is put
    back afterwards. With helpers="correct", the function gets the helpers that `check` gives it.
    With call=2, the same call is made twice, and the second is shown. A report gives
    `failed_at`, the step to mark.
    """
    if helpers not in ("own", "correct"):
        raise CardlabError(f'helpers must be "own" or "correct", not {helpers!r}.')
    if type(call) is not int or not 1 <= call <= _MOST_CALLS:
        raise CardlabError(f"call must be a whole number from 1 to {_MOST_CALLS}, not {call!r}.")
    if failed_at is not None and (type(failed_at) is not int or failed_at < 0):
        raise CardlabError(f"failed_at must be a whole number, 0 or more, not {failed_at!r}.")
    if notice := unwritten(function):
        return Control([w.HTML(notice.html)], lambda: notice)
    single = isinstance(answers, str) or not isinstance(answers, Iterable)
    typed = (answers,) if single else tuple(islice(answers, MOST_QUESTIONS))
    with suppress(TypeError):  # recording says why
        args = deepcopy(args)  # a later cell may change them, before an answer is typed
    replay = Replay(function, args, typed, seed, helpers == "correct", call, failed_at)
    return _Stepper(replay).control


class _Stepper:
    """The widgets of one stepper, and the position that they show."""

    def __init__(self, replay: Replay) -> None:
        self.run = SteppedRun(replay)
        self.position = self.run.start
        self.newest, self.note = Newest(replay.function), ""
        self.scope = f"cardlab-run-{uuid4().hex}"
        self.chart = w.HTML().add_class("cardlab-chart")
        self.panel = w.HTML().add_class("cardlab-moment")
        self.light = w.HTML(layout={"display": "none"})
        self.slider = w.IntSlider(1, min=1, description="Step")
        # The browser keeps the time. Play's own buttons are icons, so it is hidden behind ours.
        self.clock = w.Play(1, min=1, interval=_PAUSE, layout={"display": "none"})
        w.jslink((self.slider, "value"), (self.clock, "value"))
        play = button("Play", self.play_or_pause)
        w.dlink(
            (self.clock, "playing"), (play, "description"), lambda on: "Pause" if on else "Play"
        )
        self.into = self.mover("Step into", lambda at: self.run.into(at) if at.calls else at)
        self.out = self.mover("Step out", lambda at: at.caller or at)
        self.failure = self.mover("✗ Go to the step that failed", lambda at: self.run.failure or at)
        buttons = row(
            self.mover("First", lambda at: at.moved_to(0)),
            self.mover("Back", lambda at: self.run.back(at)),
            self.mover("Forward", lambda at: self.run.forward(at)).add_class("cardlab-forward"),
            self.mover("Last", lambda at: at.moved_to(len(at.call))),
            play,
            self.into.add_class("cardlab-helper-button"),
            self.out.add_class("cardlab-helper-button"),
            self.failure.add_class("cardlab-failure"),
            entry("Answer", "Enter", self.answer),
            self.slider,
        )
        sides = w.HBox([self.chart, self.panel]).add_class("cardlab-sides")
        self.control = Control([buttons, sides, self.light, self.clock], lambda: _still(self.run))
        self.control.add_class("cardlab-stepper").add_class(self.scope)
        self.show(self.position)
        self.slider.observe(self.slide, "value")
        self.newest.observe(self.follow, "value")

    def mover(self, text: str, move: Callable[[Position], Position]) -> w.Button:
        def press() -> None:
            self.clock.playing = False
            self.newest.look_again()
            self.show(move(self.position))

        return button(text, press)

    def slide(self, change: object) -> None:
        if self.slider.value - 1 != self.position.at:
            self.show(self.position.moved_to(self.slider.value - 1))

    def play_or_pause(self) -> None:
        if not self.clock.playing and self.slider.value == self.slider.max:
            self.slider.value = 1
        self.clock.playing = not self.clock.playing

    def answer(self, text: str) -> None:
        """Make the run again, and stay in the call that asked."""
        if self.run.waiting:
            path, position = list[tuple[int, int]](), self.position
            while caller := position.caller:
                path.insert(0, (caller.at, caller.calls.index(position.call.call)))
                position = caller
            self.run = SteppedRun(self.run.replay.answering(text))
            position = self.run.start
            for at, which in path:
                position = self.run.into(position.moved_to(at), which)
            self.show(position.moved_to(self.position.at))

    def follow(self, change: object) -> None:
        """Start again with the newest version. A report's step was one of the older version."""
        name = self.run.start.call.chart.name
        try:
            self.run = SteppedRun(replace(self.run.replay, function=self.newest(), failed_at=None))
            self.note = ""
        except CardlabError as error:
            self.note = f"This is an older version of {name}. {error}"
        self.show(self.run.start)

    def show(self, position: Position) -> None:
        self.position, run, call = position, self.run, position.call
        view, failed = call[position.at], run.failure_in(call)
        # The last step of a run that waits is the one that asks, in whichever call.
        waiting = run.waiting and view.problem is not None
        if (self.slider.max, self.slider.value) != (len(call), position.at + 1):
            for widget in self.slider, self.clock:  # the browser keeps these two equal
                with widget.hold_sync(), widget.hold_trait_notifications():
                    widget.max, widget.value = len(call), position.at + 1
        self.chart.value = _paper(call.chart)[0]
        self.light.value = _light(f".{self.scope}", position, view, failed)
        notes = [
            self.note,
            self.newest.warning,
            *_remarks(run, position, failed, waiting),
            view.remark,
        ]
        printed = "".join(run.recording.outcome.written[: view.written])
        shown = replace(view, problem=None) if waiting else view
        self.panel.value = _panel(position, shown, notes, printed)
        self.into.disabled, self.out.disabled = not position.calls, not position.caller
        mark(self.control, "waiting", waiting)
        mark(self.control, "failed", run.failure is not None)
        mark(self.control, "helpers", any(step.calls for step in run.recording.steps))


def _remarks(run: SteppedRun, position: Position, failed: int | None, waiting: bool) -> list[str]:
    """Return what there is to say of a step beside its code."""
    remarks, first = [], position.at == 0 and not position.caller
    inside = run.failure is not None and run.failure.call.call is not position.call.call
    if waiting:
        remarks.append(
            f"It is waiting for answer number {len(run.replay.answers) + 1}. Type it below. "
            "To press Enter alone, leave the box empty."
        )
    elif failed == position.at and inside:
        remarks.append("✗ The step that failed is inside a function that this line calls.")
    elif failed == position.at and run.replay.failed_at is not None:
        remarks.append("✗ This is the step that failed in the report.")
    elif first and run.waiting:
        remarks.append("This run stops where it needs an answer. You can type it at the last step.")
    elif first and failed is not None:
        remarks.append(f"This run fails at step {failed + 1}.")
    if names := dict.fromkeys(call.source.node.name for call in position.calls):
        remarks.append(f"This line called {' and '.join(names)}. To see how, press Step into.")
    return remarks


def _still(run: SteppedRun) -> Picture:
    call, recording = run.start.call, run.recording
    ending = f"It returns {recording.returned.text}" if recording.returned else recording.problem
    if run.waiting:
        ending = (
            f"It is waiting for answer number {len(run.replay.answers) + 1}. Type it at the "
            "last step, or list all that you would type, as in answers=['', 3]."
        )
    text = f"A run of {call.chart.name} in {len(call)} steps. {ending}"
    chart = call.chart.marked(call[-1].path).picture
    return Picture(f'{chart.html}<p style="white-space:pre-wrap">{escape(text)}</p>', text)


@lru_cache(maxsize=8)
def _paper(chart: Flowchart) -> tuple[str, tuple[float, float]]:
    """Return the chart as inline SVG, and where in it the top of the spine is."""
    svg = re.sub(r"<title>.*?</title>\n?|(?<=<g) id=\"\w+\"", "", chart.svg)
    found = re.search(
        r'width="(\d+)pt" height="(\d+)pt".*?translate\((\S+) .*?<text[^>]* x="(.*?)"', svg, re.S
    )
    assert found, "the first text is that of the start symbol"
    width, height, margin, spine = map(float, found.groups())
    opening = (
        f'<svg role="img" aria-label="Flowchart of {escape(chart.name)}" '
        f'style="--width:{width};--height:{height}"'
    )
    return svg.replace("<svg", opening, 1), (margin + spine, margin)


def _light(scope: str, position: Position, view: StepView, failed: int | None) -> str:
    call = position.call
    origin = _paper(call.chart)[1]
    box = next(box for box in call.chart.boxes if box.symbol == view.symbol)
    right, middle = origin[0] + box.x + box.shape.width / 2, origin[1] + box.y
    rules = [f"{scope} svg {{ --right: {right}; --middle: {middle}; }}"]
    for names, look in [
        ([f".a{arrow.number}" for arrow in view.path], "--ink: #0b57d0; --pen: 3"),
        ([f".a{arrow.number}" for arrow in view.latest], "--ink: #c2410c; --pen: 4.5"),
        ([f".s{view.symbol.number}"], "--ink: #c2410c; --pen: 5"),
    ]:
        if names:
            rules.append(f"{scope} :is({','.join(sorted(names))}) {{ {look}; }}")
    if failed is not None:
        where = 100 * failed / max(len(call) - 1, 1)
        rules.append(f'{scope} .slider-container::after {{ content: "✗"; left: {where:.1f}%; }}')
        symbol = call.visits[failed].symbol
        rules.append(f"{scope} .s{symbol.number} > :not(text) {{ fill: #ffd9d4; }}")
    rules.append(f"{scope} .s{view.symbol.number} > :not(text) {{ fill: #ffe066; }}")
    return f"<style>{' '.join(rules)}</style>"


def _panel(position: Position, view: StepView, notes: list[str], printed: str) -> str:
    heading = f"Step {position.at + 1} of {len(position.call)}"
    place = f" in {position.call.chart.name}" if position.caller else ""
    place += f", after line {view.line}" if view.line else ""
    said = [f'<div><b>{heading}</b><span class="cardlab-note">{escape(place)}</span></div>']
    if view.code and not (view.problem and view.problem.code == view.code):
        said.append(f'<div class="cardlab-line">{escape(view.code)}</div>')
    if decision := view.decision:
        values = f" is <code>{escape(decision.values)}</code>:" if decision.values else ""
        said.append(
            f"<div><code>{escape(decision.question)}</code>{values} <b>{decision.answer}</b></div>"
        )
    if view.result:
        said.append(f"<div><b>It returns</b> <code>{escape(view.result.brief)}</code></div>")
    if problem := view.problem:
        where = f" at {problem.place}" if problem.place else ""
        said.append(
            f'<div class="cardlab-problem"><b>✗ It stops{escape(where)}.</b> '
            f"{escape(problem.error)}{problem.html()}</div>"
        )
    said += [f"<div>{escape(note)}</div>" for note in notes if note]
    html = f'<div class="cardlab-said" role="status">{"".join(said)}</div>'
    html += (
        f'<div class="cardlab-diagram">{diagram_of(view.frames, view.before).picture.html}</div>'
    )
    if printed:
        tail = "\n".join(printed[-4_000:].splitlines()[-40:])
        html += (
            '<div class="cardlab-note">Printed</div>'
            f'<div class="cardlab-screen"><div>{escape(tail)}</div></div>'
        )
    return html
