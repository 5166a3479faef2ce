"""What all controls share: the frame, the style sheet, and the way that errors are shown."""

from collections.abc import Callable, Sequence
from html import escape
from importlib.resources import files
from typing import Any

import ipywidgets as w

from cardlab.cards import Picture, card_uri
from cardlab.running.problems import Problem
from cardlab.running.source import Function, plain_function

_STYLE = files("cardlab.widgets").joinpath("style.css").read_text(encoding="utf-8")
_STYLE += f".cardlab {{ --cardlab-back: url({card_uri(None)}); }}"


class Control(w.VBox):  # type: ignore[misc]
    """A framed group of widgets.

    `still` returns a picture of what the control shows now. A notebook that is not running
    shows its HTML, and nbval compares its text.
    """

    def __init__(self, children: Sequence[w.Widget], still: Callable[[], Picture]) -> None:
        sheet = w.HTML(f"<style>{_STYLE}</style>", layout={"display": "none"})
        super().__init__([sheet, *children])
        self.add_class("cardlab")
        self._still = still

    def _repr_mimebundle_(self, **kwargs: Any) -> dict[str, Any]:
        still = self._still()
        html = f"{still.html}<p><em>Run this cell to use the control.</em></p>"
        return {**super()._repr_mimebundle_(**kwargs), "text/html": html, "text/plain": still.text}


def latest(function: Function) -> Callable[[], Function]:
    """Return a way to get the newest definition of function, so that edits show at once."""
    inner = plain_function(function)
    home, name = inner.__globals__, inner.__name__
    if home.get(name) is not function:
        return lambda: function
    return lambda: home[name] if callable(home.get(name)) else function


def button(text: str, action: Callable[[], None]) -> w.Button:
    """Return a button, as wide as its text, that calls action."""
    made = w.Button(description=text, layout={"width": "auto"})
    made.on_click(lambda _: action())
    return made


def row(*children: w.Widget) -> w.HBox:
    """Return widgets side by side, wrapping when the window is narrow."""
    box = w.HBox(children)
    box.add_class("cardlab-row")
    return box


def problem_picture(problem: Problem | str) -> Picture:
    """Return the notice that a control shows when the learner's code, or input, goes wrong."""
    text = str(problem)
    return Picture(
        '<div class="cardlab-problem" role="alert" style="white-space:pre-wrap">'
        f"<b>✗ Something went wrong.</b>\n{escape(text)}</div>",
        text,
    )
