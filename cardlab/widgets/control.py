"""What all controls share: the frame, the style sheet, and the way that errors are shown."""

from collections.abc import Callable, Sequence
from html import escape
from importlib.resources import files
from typing import Any

import ipywidgets as w
from traitlets import HasTraits

from cardlab.cards import Picture, card_uri, svg_uri
from cardlab.errors import CardlabError, InternalError
from cardlab.widgets.newest import Newest
from cardlab.widgets.pictures import problem_picture

_STYLE = "".join(
    files("cardlab.widgets").joinpath(name).read_text(encoding="utf-8")
    for name in ("style.css", "activities.css", "wiring.css")
)
_STYLE += f".cardlab {{ --cardlab-back: url({card_uri(None)}); }}"
_SCRIPT = files("cardlab.widgets").joinpath("access.js").read_text(encoding="utf-8")
_NOTHING = svg_uri('<svg xmlns="http://www.w3.org/2000/svg"/>')
# A <script> in a widget is never run, but an image's onload is.
_HEAD = f'<style>{_STYLE}</style><img alt="" src="{_NOTHING}" onload="{escape(_SCRIPT)}">'
_ONLY_A_PICTURE = (
    "<p><em>This is only a picture. To use it, choose "
    '<b class="cardlab-run-all">Run &gt; Run All Cells</b></em></p>'
)


class Control(w.VBox):  # type: ignore[misc]
    """A framed group of widgets.

    `still` returns a picture of what the control shows now. A notebook that is not running
    shows its HTML, and nbval compares its text.
    """

    def __init__(self, children: Sequence[w.Widget], still: Callable[[], Picture]) -> None:
        sheet = w.HTML(_HEAD, layout={"display": "none"})
        super().__init__([sheet, *children])
        self.add_class("cardlab")
        self._still = still

    def _repr_mimebundle_(self, **kwargs: Any) -> dict[str, Any]:
        still = self._still()
        forms = {"text/html": still.html + _ONLY_A_PICTURE, "text/plain": still.text}
        return {**super()._repr_mimebundle_(**kwargs), **forms}

    def keep_picture(self, picture: Picture) -> None:
        """Have the page save the notebook, with this picture of the control. See extension/."""
        self.send({"cardlab_picture": picture.html + _ONLY_A_PICTURE})


class View(w.HTML):  # type: ignore[misc]
    """Shows the picture that draw returns, or else why it could not be drawn.

    It is drawn again by refresh(), and whenever the value of something watched changes. If that
    is a function whose newest cell failed, a warning comes first.
    """

    def __init__(self, draw: Callable[[], Picture], *watched: HasTraits) -> None:
        super().__init__()
        self.add_class("cardlab-view")
        self._draw = draw
        self._functions = [each for each in watched if isinstance(each, Newest)]
        for widget in watched:
            widget.observe(lambda _: self.refresh(), "value")
        self.refresh()

    def refresh(self) -> None:
        try:
            self._picture = self._draw()
        except (CardlabError, InternalError) as error:
            self._picture = problem_picture(str(error))
        except Exception as error:  # from a callback, it would reach only the closed log console
            self._picture = problem_picture(str(InternalError(error)))
        for warning in {each.warning for each in self._functions} - {""}:
            html = f'<div class="cardlab-plain" role="alert">{escape(warning)}</div>'
            self._picture = Picture(html + self._picture.html, f"{warning}\n{self._picture.text}")
        self.value = self._picture.html

    def picture(self) -> Picture:
        return self._picture


def button(text: str, action: Callable[[], None]) -> w.Button:
    """Return a button, as wide as its text, that calls action."""
    made = w.Button(description=text, layout={"width": "auto"})
    made.on_click(lambda _: action())
    return made


def note(text: str) -> w.HTML:
    """Return a remark in faint letters."""
    return w.HTML(escape(text)).add_class("cardlab-note")


def once(widget: w.DOMWidget) -> w.DOMWidget:
    """Return a button, or a box of them, that a double click or a held key presses only once."""
    return widget.add_class("cardlab-once")


def row(*children: w.Widget) -> w.HBox:
    """Return widgets side by side, wrapping when the window is narrow."""
    box = w.HBox(children)
    box.add_class("cardlab-row")
    return box


def slider(name: str, value: int, low: int, high: int, *, live: bool = True) -> w.IntSlider:
    """Return a named slider. Unless it is live, it waits until its handle is let go."""
    made = w.IntSlider(value, low, high, description=name, continuous_update=live)
    made.add_class("cardlab-slider")
    return made


def seed_box(seed: int) -> w.IntText:
    """Return a box for a seed."""
    made = w.IntText(seed, description="Seed")
    made.add_class("cardlab-seed")
    return made


def entry(name: str, verb: str, action: Callable[[str], None]) -> w.HBox:
    """Return a text box and a button. The button, or Enter, empties the box into action."""
    box = w.Text(description=name, continuous_update=False)

    def send() -> None:
        text, box.value = box.value, ""
        action(text)

    made = row(box, button(verb, send).add_class("cardlab-submit"))
    made.add_class("cardlab-entry")
    return made


def mark(widget: w.DOMWidget, name: str, on: bool) -> None:
    """Give widget the style sheet's class cardlab-<name>, or take it away."""
    (widget.add_class if on else widget.remove_class)(f"cardlab-{name}")
