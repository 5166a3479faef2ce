"""Many seeded games, played by a function from the notebook. No widgets here."""

from collections.abc import Callable
from random import Random
from typing import Any

from cardlab.assignments.twenty_one.moves import is_result
from cardlab.errors import CardlabError
from cardlab.running.program import Program
from cardlab.running.source import Function, plain_function
from cardlab.twenty_one import generate_deck
from cardlab.widgets.pictures import brief

# Whole batches are played, so that a game is the same however the slider came to it.
_BATCH = 100

# Plays one game, and returns whether the side that is followed won it, or raises CardlabError.
OneGame = Callable[[Program, Random], bool]


class Simulation:
    """Keeps the games already played, until the function or anything it uses is defined anew."""

    def __init__(self, one_game: OneGame) -> None:
        self._one_game = one_game
        self._wins: list[bool] = []
        self._used: list[object] = []
        self._random = Random(1)

    def wins(self, function: Function, games: int, progress: Callable[[int], None]) -> list[bool]:
        """Return whether each of the first games was won, or raise CardlabError."""
        home = plain_function(function).__globals__
        used = [function, *(home.get(name) for name in sorted(Program(function).names))]
        if list(map(id, used)) != list(map(id, self._used)):
            self._wins, self._used, self._random = [], used, Random(1)
        self._used = []  # until all went well: the same game must fail next time
        while len(self._wins) < games:
            progress(len(self._wins))
            with Program(function, seed=len(self._wins)) as program:
                for _ in range(_BATCH):
                    try:
                        self._wins.append(self._one_game(program, self._random))
                    except CardlabError as error:
                        raise CardlabError(f"In game {len(self._wins) + 1:,}:\n{error}") from None
        self._used = used
        return self._wins[:games]


def player_wins(play: Program, random: Random) -> bool:
    """Return whether the player wins a game of twenty-one."""
    deck = generate_deck()
    random.shuffle(deck)
    result = _returned(play, deck)
    if not (is_result(result) and result[0] in ("player", "dealer")):
        raise CardlabError(
            f"play returned {brief(result)}, and not [winner, winner_hand, loser_hand] with "
            "'player' or 'dealer' as the winner."
        )
    return bool(result[0] == "player")


def human_wins(taker: int) -> OneGame:
    """Return a game of Old Maid in which this side takes first: 0 is Robot, and 1 is Human."""

    def one_game(winner: Program, _: Random) -> bool:
        name = _returned(winner, taker, 1 - taker)
        if name not in ("Human", "Robot"):
            raise CardlabError(f"The function returned {brief(name)}, and not 'Human' or 'Robot'.")
        return bool(name == "Human")

    return one_game


def _returned(program: Program, *arguments: object) -> Any:
    outcome = program.call(*arguments)
    if outcome.problem:
        raise CardlabError(str(outcome.problem))
    return outcome.value
