"""All 52 cards, to click into and out of a list."""

from collections.abc import Callable, Sequence
from functools import partial

import ipywidgets as w

from cardlab.cards import RANKS, SUITS, Face, Picture, card_uri, face
from cardlab.widgets.control import Control, View, button, mark, row
from cardlab.widgets.newest import Newest
from cardlab.widgets.pictures import hand, stack

_FACES = [Face(rank, suit) for suit in SUITS for rank in RANKS]


def picker(
    name: str, start: Sequence[str], draw: Callable[[list[Face]], Picture], tried: Newest
) -> Control:
    """Return a control that shows draw(cards) for the cards picked, in the order picked.

    `name` is what the picked cards make: a "hand" or a "deck". `tried` is what draw calls.
    """
    picked = [shown for shown in map(face, start) if shown]
    cards = View(lambda: hand(f"The {name}", [str(shown) for shown in picked]))
    result = View(lambda: draw(picked), tried)
    layout, style = w.Layout(), w.ButtonStyle()  # shared, or each would be a widget of its own
    buttons = {shown: w.Button(layout=layout, style=style) for shown in _FACES}

    def label(shown: Face) -> None:
        buttons[shown].description = shown.spoken + (f", in the {name}" if shown in picked else "")
        mark(buttons[shown], "picked", shown in picked)

    def toggle(*faces: Face) -> None:
        for shown in faces:
            if shown in picked:
                picked.remove(shown)
            else:
                picked.append(shown)
            label(shown)
        cards.refresh()
        result.refresh()

    def clicked(shown: Face, _: w.Button) -> None:
        toggle(shown)

    rules = ""
    for shown, card in buttons.items():
        kind = f"cardlab-{shown.suit}-{shown.rank}"
        rules += f".{kind} {{ --cardlab-back: url({card_uri(shown)}); }}"
        card.add_class("cardlab-card").add_class(kind).on_click(partial(clicked, shown))
        label(shown)
    return Control(
        [
            w.HTML(f"<style>{rules}</style>", layout={"display": "none"}),
            row(
                w.Label(f"Click a card to add it to the {name}. Click it again to remove it."),
                button("Clear", lambda: toggle(*picked)),
            ),
            w.Box(list(buttons.values())).add_class("cardlab-picker"),
            cards,
            result,
        ],
        lambda: stack(cards.picture(), result.picture()),
    )
