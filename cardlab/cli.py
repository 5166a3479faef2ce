"""The cardlab command. Each command imports what it needs, so that all of them start quickly."""

import codecs
import io
import random
import sys
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from cardlab.errors import CardlabError

app = typer.Typer(
    help="Learn, check and mark two card-game assignments: twenty-one and Old Maid.",
    epilog="Exit status: 0 fine, 1 the work has faults, 2 could not run.",
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)

# JupyterLab's options that take no value: a word after one of them is the folder.
_FLAGS = {"--no-browser", "--allow-root", "--debug", "--collaborative", "-y"}
_PLAIN = {"♠": "S", "♡": "H", "♢": "D", "♣": "C", "✓": "+", "✗": "x", "…": "...", "→": "->"}


class Game(StrEnum):
    TWENTY_ONE = "twenty-one"
    OLD_MAID = "old-maid"


@app.command(context_settings={"ignore_unknown_options": True})
def lab(
    words: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[FOLDER] [JUPYTERLAB'S OPTIONS]",
            help="Your own folder (cardlab-course), and options such as --port 9000.",
        ),
    ] = None,
) -> None:
    """Copy the course into a folder of your own, and open it in JupyterLab."""
    from cardlab.course import launch

    options = list(words or [])
    folder = "cardlab-course"
    for at, word in enumerate(options):
        before = options[at - 1] if at else "="
        if not word.startswith("-") and ("=" in before or before in _FLAGS or before[:1] != "-"):
            folder = options.pop(at)
            break
    raise typer.Exit(launch(Path(folder), options))


@app.command()
def play(
    game: Game,
    seed: Annotated[int | None, typer.Option(help="The same seed deals the same cards.")] = None,
) -> None:
    """Play a game in the terminal."""
    from cardlab import old_maid

    random.seed(seed)
    if game is Game.TWENTY_ONE:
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


def _spelt_out(error: UnicodeError) -> tuple[str, int]:
    """Return what to print in place of characters that the terminal does not have."""
    assert isinstance(error, UnicodeEncodeError)
    missing = error.object[error.start : error.end]
    return "".join(_PLAIN.get(c) or ascii(c)[1:-1] for c in missing), error.end


def main() -> None:
    """Run the command line, and exit with its status."""
    codecs.register_error("cardlab", _spelt_out)
    for stream, errors in (sys.stdin, "replace"), (sys.stdout, "cardlab"), (sys.stderr, "cardlab"):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors=errors)
    try:
        app(prog_name="cardlab")
    except (CardlabError, OSError) as error:
        named = isinstance(error, OSError) and error.filename
        said = f"{error.filename}: {error.strerror}" if named else error  # type: ignore[union-attr]
        print(f"cardlab: {said}", file=sys.stderr)
        sys.exit(2)
