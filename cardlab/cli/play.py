"""The command that plays a game in the terminal."""

import random
from typing import Annotated

import typer

from cardlab.cli.options import GameName


def play(
    game: GameName,
    seed: Annotated[int | None, typer.Option(help="The same seed deals the same cards.")] = None,
) -> None:
    """Play a game in the terminal."""
    from cardlab import old_maid

    random.seed(seed)
    if game is GameName.TWENTY_ONE:
        print(_game_of_twenty_one())
        return
    try:
        old_maid.play()
    except (KeyboardInterrupt, EOFError):
        print("\nThanks for playing. Goodbye!")


def _game_of_twenty_one() -> str:
    """Return both hands of a new game, and why the winner won."""
    from cardlab.cards import hand_text
    from cardlab.twenty_one import generate_deck, play, score_hand, shuffle

    winner, winning, losing = play(shuffle(generate_deck()))
    loser = "dealer" if winner == "player" else "player"
    won, lost = score_hand(winning), score_hand(losing)
    if lost > 21:
        why = f"the {loser} went over 21"
    elif won == lost:
        why = f"both have {won}, and a tie goes to the dealer"
    else:
        why = f"{won} beats {lost}"
    shown = {winner: f"{hand_text(winning)}  ({won})", loser: f"{hand_text(losing)}  ({lost})"}
    return f"Player: {shown['player']}\nDealer: {shown['dealer']}\nThe {winner} wins: {why}."
