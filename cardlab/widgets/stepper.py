"""Stepping through a run on its flowchart.

The chart is drawn and sent once. A step sends only the panel, and a few rules of CSS that light
a symbol, mark the path and slide the chart so that the symbol is in view.
"""

import re
from collections.abc import Iterable
from contextlib import suppress
from copy import deepcopy
from html import escape
from itertools import islice
from typing import Literal
from uuid import uuid4

import ipywidgets as w

from cardlab.cards import Picture, hand_html
from cardlab.charts.chart import Flowchart, narrow_chart
from cardlab.errors import CardlabError
from cardlab.running.console import MOST_QUESTIONS
from cardlab.running.source import Function
from cardlab.running.values import Value
from cardlab.widgets.control import Control, button, entry, mark, row
from cardlab.widgets.pictures import unwritten
from cardlab.widgets.stepper_model import Replay, SteppedRun, StepView

_CARD = 24  # pixels wide
_FEW = 5  # cards shown of a hand that there is no room for
_SMALL = 9  # cards shown at most of a hand inside another list
_MANY = 26  # cards shown of a hand at most: half of the deck
_ROOM = 40  # cards that the panel has room for
_LONGEST = 80  # characters of a value
_CHART_WIDTH = 580  # points that the pane of a small laptop holds, with the words still legible
_MOST_CALLS = 100
_PAUSE = 900  # milliseconds between steps, when playing


def step_through(
    function: Function,
    *args: object,
    answers: Iterable[object] = (),
    seed: int | None = None,
    helpers: Literal["own", "correct"] = "own",
    call: int = 1,
) -> Control:
    """Return a control that steps through function(*args) on its flowchart.

    `answers` are what input() gets, in order. When they run out, you can type more. The run is
    made on copies of args, with `random` as it is now or else from `seed`, and `random` is put
    back afterwards. With helpers="correct", the function gets the helpers that `check` gives it.
    With call=2, the same call is made twice, and the second is shown.
    """
    if helpers not in ("own", "correct"):
        raise CardlabError(f'helpers must be "own" or "correct", not {helpers!r}.')
    if type(call) is not int or not 1 <= call <= _MOST_CALLS:
        raise CardlabError(f"call must be a whole number from 1 to {_MOST_CALLS}, not {call!r}.")
    if notice := unwritten(function):
        return Control([w.HTML(notice.html)], lambda: notice)
    single = isinstance(answers, str) or not isinstance(answers, Iterable)
    typed = (answers,) if single else tuple(islice(answers, MOST_QUESTIONS))
    with suppress(Exception):  # recording says why
        args = deepcopy(args)  # a later cell may change them, before an answer is typed
    replay = Replay(function, args, typed, seed, helpers == "correct", call)
    return _stepper(SteppedRun(replay, narrow_chart(function, _CHART_WIDTH)))


def _stepper(run: SteppedRun) -> Control:
    scope = f"cardlab-run-{uuid4().hex}"
    paper, origin = _paper(run.chart)
    chart, panel = w.HTML(paper), w.HTML()
    light = w.HTML(layout={"display": "none"})
    slider = w.IntSlider(1, min=1, max=len(run), description="Step")
    # The browser keeps the time. Play's own buttons are icons, so it is hidden behind ours.
    clock = w.Play(1, min=1, max=len(run), interval=_PAUSE, layout={"display": "none"})
    w.jslink((slider, "value"), (clock, "value"))

    def show(_: object = None) -> None:
        view = run[slider.value - 1]
        light.value = _light(f".{scope}", view, run.chart, origin)
        panel.value = _panel(view, f"Step {slider.value} of {len(run)}")
        mark(control, "waiting", view.waiting)

    def go(step: int) -> None:
        clock.playing = False
        slider.value = step

    def play_or_pause() -> None:
        if not clock.playing and slider.value == len(run):
            slider.value = 1
        clock.playing = not clock.playing

    def answer(text: str) -> None:
        """Make the run again, and stay on the step that asked."""
        nonlocal run
        if run.waiting:
            run = SteppedRun(run.replay.answering(text), run.chart)
            slider.max = clock.max = len(run)
            show()

    play = button("Play", play_or_pause)
    w.dlink((clock, "playing"), (play, "description"), lambda on: "Pause" if on else "Play")
    slider.observe(show, "value")
    buttons = row(
        button("First", lambda: go(1)),
        button("Back", lambda: go(slider.value - 1)),
        button("Forward", lambda: go(slider.value + 1)).add_class("cardlab-forward"),
        button("Last", lambda: go(len(run))),
        play,
        entry("Answer", "Enter", answer),
        slider,
    )
    sides = w.HBox([chart.add_class("cardlab-chart"), panel.add_class("cardlab-moment")])
    control = Control(
        [buttons, sides.add_class("cardlab-sides"), light, clock], lambda: _still(run)
    )
    control.add_class("cardlab-stepper").add_class(scope)
    show()
    return control


def _still(run: SteppedRun) -> Picture:
    ending = f"It returns {run.result.text}" if run.result else run.problem
    text = f"A run of {run.chart.name} in {len(run)} steps. {ending}"
    chart = run.chart.marked(run[-1].path).picture
    return Picture(f'{chart.html}<p style="white-space:pre-wrap">{escape(text)}</p>', text)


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


def _light(scope: str, view: StepView, chart: Flowchart, origin: tuple[float, float]) -> str:
    box = next(box for box in chart.boxes if box.symbol == view.symbol)
    right, middle = origin[0] + box.x + box.shape.width / 2, origin[1] + box.y
    rules = [f"{scope} svg {{ --right: {right}; --middle: {middle}; }}"]
    for names, look in [
        ([f".a{arrow.number}" for arrow in view.path], "--ink: #0b57d0; --pen: 3"),
        ([f".a{arrow.number}" for arrow in view.latest], "--ink: #c2410c; --pen: 4.5"),
        ([f".s{view.symbol.number}"], "--ink: #c2410c; --pen: 5"),
    ]:
        if names:
            rules.append(f"{scope} :is({','.join(sorted(names))}) {{ {look}; }}")
    rules.append(f"{scope} .s{view.symbol.number} > :not(text) {{ fill: #ffe066; }}")
    return f"<style>{' '.join(rules)}</style>"


def _panel(view: StepView, heading: str) -> str:
    place = f", after line {view.line}" if view.line else ""
    said = [f'<div><b>{heading}</b><span class="cardlab-note">{place}</span></div>']
    if view.code:
        said.append(f'<div class="cardlab-line">{escape(view.code)}</div>')
    if decision := view.decision:
        values = f" is <code>{escape(decision.values)}</code>:" if decision.values else ""
        said.append(
            f"<div><code>{escape(decision.question)}</code>{values} <b>{decision.answer}</b></div>"
        )
    if view.remark:
        said.append(f"<div>{escape(view.remark)}</div>")
    if view.result:
        said.append(f"<div><b>It returns</b> {_value(view.result, _MANY)}</div>")
    if view.problem:
        said.append(
            f'<div class="cardlab-problem"><b>✗ It stops here.</b> {escape(view.problem)}</div>'
        )
    html = f'<div class="cardlab-said" role="status">{"".join(said)}</div>{_variables(view)}'
    if view.printed:
        tail = "\n".join(view.printed[-4_000:].splitlines()[-40:])
        html += (
            '<div class="cardlab-note">Printed</div>'
            f'<div class="cardlab-screen"><div>{escape(tail)}</div></div>'
        )
    return html


def _variables(view: StepView) -> str:
    sizes = [len(value.cards) for value in view.variables.values()]
    crowded = sum(size if size <= _MANY else _FEW for size in sizes) > _ROOM
    items = []
    for name, value in view.variables.items():
        old = view.before.get(name)
        mark = ""
        if old != value:
            plain = old and not old.cards and not value.cards and len(old.text) <= 12
            mark = "new" if old is None else f"was {old.text}" if plain else "changed"
        shown = _value(value, _FEW if crowded and not mark else _MANY)
        items.append(
            f'<div class="cardlab-variable{" cardlab-changed" if mark else ""}">'
            f"<code>{escape(name)} = </code>{shown}"
            + (f" <small>{escape(mark)}</small></div>" if mark else "</div>")
        )
    return f'<div class="cardlab-variables">{"".join(items)}</div>'


def _value(value: Value, room: int, few: int = _FEW) -> str:
    """Return value as HTML. Of a hand with more cards than room, only a few are drawn."""
    if value.parts:
        inside = ", ".join(_value(part, _SMALL, 2) for part in value.parts)
        return f"<code>{value.text[0]}</code>{inside}<code>{'])'[value.text[0] == '(']}</code>"
    if value.cards:
        shown = value.cards if len(value.cards) <= room else value.cards[:few]
        more = len(value.cards) - len(shown)
        html = hand_html(shown, _CARD) + (f" <em>+{more}&nbsp;more</em>" if more else "")
        return f"[{html}]" if value.hand else html
    text = value.text if len(value.text) <= _LONGEST else value.text[:_LONGEST] + "…"
    return f'<code title="{escape(value.text)}">{escape(text)}</code>'
