"""The commands for taking the course: lab, progress, notebooks, site and play."""

import json
import random
import signal
import sys
from pathlib import Path
from typing import Annotated

import typer

from cardlab.cli.options import EditionFile, GameName, chosen

_COURSE_FOLDER = "cardlab-course"
# JupyterLab's options that take no value: a word after one of them is the folder.
_FLAGS = {"--no-browser", "--allow-root", "--debug", "--collaborative", "-y"}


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
    folder = _COURSE_FOLDER
    for at, word in enumerate(options):
        before = options[at - 1] if at else "="
        if not word.startswith("-") and ("=" in before or before in _FLAGS or before[:1] != "-"):
            folder = options.pop(at)
            break
    raise typer.Exit(launch(Path(folder), options))


def progress(
    folder: Annotated[
        Path | None,
        typer.Argument(help="Your own folder: cardlab-course if it is here, or else this one."),
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON, for a program.")] = False,
) -> None:
    """List every activity of the lessons, and whether it is done."""
    from dataclasses import asdict, replace

    from cardlab.practice.overview import progress_in

    usual = Path(_COURSE_FOLDER)
    found = progress_in(folder or (usual if usual.is_dir() else Path()))
    if found.notice:
        print(found.notice, file=sys.stderr)
    if as_json:
        print(json.dumps([asdict(each) for each in found.activities], indent=1))
    else:
        print(replace(found, notice=""))


def notebooks(
    folder: Annotated[Path, typer.Argument(help="Your own folder.")] = Path(_COURSE_FOLDER),
) -> None:
    """Copy the course into a folder of your own, or bring it up to date, and start nothing."""
    from cardlab.course.folder import update

    print(update(folder))


def site(
    out: Annotated[Path, typer.Option("--out", "-o", help="A new folder, or an earlier site.")],
    edition: EditionFile = None,
) -> None:
    """Build the course as a static web site, which a learner needs nothing installed to use."""
    from cardlab.course.site import build, notebooks_for

    signal.signal(signal.SIGTERM, signal.default_int_handler)  # as good as Ctrl-C
    build(out, notebooks_for(chosen(None, edition)))
    print(f"Built the site in {out}. Put that folder on any web server, or try it with:")
    print(f'python -m http.server --bind 127.0.0.1 --directory "{out}"')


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
