"""Many seeded games of twenty-one, played by a learner's play. No widgets here."""

from collections.abc import Callable
from random import Random

from cardlab.assignments.twenty_one.rules import is_result
from cardlab.errors import CardlabError
from cardlab.running.program import Program
from cardlab.running.source import Function, plain_function
from cardlab.twenty_one import generate_deck
from cardlab.widgets.pictures import brief

_BATCH = 1_000


class Simulation:
    """Keeps the games already played, until play or anything that it uses is defined anew."""

    def __init__(self) -> None:
        self._wins: list[bool] = []
        self._used: list[object] = []
        self._random = Random(1)

    def wins(self, play: Function, games: int, progress: Callable[[int], None]) -> list[bool]:
        """Return whether the player won each of the first games, or raise CardlabError."""
        program = Program(play)
        home = plain_function(play).__globals__
        used = [play, *(home.get(name) for name in sorted(program.names))]
        if list(map(id, used)) != list(map(id, self._used)):
            self._wins, self._used, self._random = [], used, Random(1)
        while len(self._wins) < games:
            progress(len(self._wins))
            try:
                with Program(play, seed=len(self._wins)) as program:
                    for _ in range(min(_BATCH, games - len(self._wins))):
                        self._wins.append(self._won(program))
            except BaseException:
                self._used = []  # start afresh, so that the same game fails next time
                raise
        return self._wins[:games]

    def _won(self, program: Program) -> bool:
        deck = generate_deck()
        self._random.shuffle(deck)
        outcome = program.call(deck)
        value = outcome.value
        if not outcome.problem and is_result(value) and value[0] in ("player", "dealer"):
            return bool(value[0] == "player")
        trouble = outcome.problem or (
            f"play returned {brief(value)}, and not [winner, winner_hand, loser_hand] with "
            "'player' or 'dealer' as the winner."
        )
        raise CardlabError(f"In game {len(self._wins) + 1:,}:\n{trouble}")
