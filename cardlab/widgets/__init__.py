"""The controls of the lessons. Each runs the function that it is given, as last defined."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from cardlab.widgets.challenge import next_challenge
    from cardlab.widgets.chances import first_turn_plot, settling_plot, stand_slider
    from cardlab.widgets.deck_testing import deck_builder, deck_game
    from cardlab.widgets.old_maid import old_maid_table
    from cardlab.widgets.single_call_controls import (
        answer_box,
        card_picker,
        deal_button,
        deal_slider,
        label_switch,
        pair_picker,
        shuffle_slider,
    )
    from cardlab.widgets.staged_help import help_with
    from cardlab.widgets.twenty_one import twenty_one_table

__all__ = [
    "answer_box",
    "card_picker",
    "deal_button",
    "deal_slider",
    "deck_builder",
    "deck_game",
    "first_turn_plot",
    "help_with",
    "label_switch",
    "next_challenge",
    "old_maid_table",
    "pair_picker",
    "settling_plot",
    "shuffle_slider",
    "stand_slider",
    "twenty_one_table",
]

# Imported on first use, so that the stepper or a slider does not wait for the whole checker.
_HOMES = {
    "deck_builder": "deck_testing",
    "deck_game": "deck_testing",
    "first_turn_plot": "chances",
    "help_with": "staged_help",
    "next_challenge": "challenge",
    "old_maid_table": "old_maid",
    "settling_plot": "chances",
    "stand_slider": "chances",
    "twenty_one_table": "twenty_one",
}


def __getattr__(name: str) -> Any:
    if name in __all__:
        home = _HOMES.get(name, "single_call_controls")
        return getattr(import_module(f"{__name__}.{home}"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
