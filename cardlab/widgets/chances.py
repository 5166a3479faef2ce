"""Controls for the lesson on odds."""

from collections.abc import Callable
from random import Random

import ipywidgets as w

from cardlab import odds, twenty_one
from cardlab.assignments.twenty_one.moves import is_result
from cardlab.cards import Picture
from cardlab.errors import CardlabError
from cardlab.running.program import Program
from cardlab.running.source import Function
from cardlab.widgets import plots
from cardlab.widgets.control import Control, View, mark, row, slider
from cardlab.widgets.newest import Newest
from cardlab.widgets.pictures import brief, line, stack, table
from cardlab.widgets.single_calls import finished

_GAMES = (10, 30, 100, 300, 1_000, 3_000, 10_000, 30_000, 100_000)
_STANDS = range(12, 22)
_BATCH = 100  # games with one seed, so that more games begin with the same ones


class _Games:
    """A slider for how many games to play, and a bar that shows while they are played."""

    def __init__(self, start: int, most: int) -> None:
        self.slider = w.SelectionSlider(
            options={f"{n:,}": n for n in _GAMES if n <= most},
            value=start,
            description="Games",
            continuous_update=False,
        ).add_class("cardlab-slider")
        self.bar = w.HTML().add_class("cardlab-hidden")

    def plot(
        self, function: Function, won: Callable[[Program], bool], exact: float, who: str
    ) -> Picture:
        """Play the games, and return how who's share of them settles on the exact chance."""
        wins: list[bool] = []
        try:
            while left := self.slider.value - len(wins):
                self._progress(len(wins))
                with Program(function, seed=len(wins)) as program:
                    for _ in range(min(left, _BATCH)):
                        wins.append(won(program))
        except CardlabError as error:
            raise CardlabError(f"In game {len(wins) + 1:,}:\n{error}") from None
        finally:
            mark(self.bar, "hidden", True)
        return stack(
            plots.settling(wins, exact, who),
            line(
                f"{who} won {sum(wins):,} of {len(wins):,} games: {sum(wins) / len(wins):.2%}. "
                f"The exact chance is {exact:.2%}."
            ),
        )

    def _progress(self, done: int) -> None:
        total = self.slider.value
        if done % 500 == 0:
            mark(self.bar, "hidden", False)
            self.bar.value = (
                f'<progress aria-label="Games played" value="{done}" max="{total}"></progress> '
                f"{done:,} of {total:,} games played"
            )


def settling_plot(play: Function) -> Control:
    """Return a plot of simulated games settling on the exact odds, with a slider for how many."""
    newest, games, random = Newest(play), _Games(1_000, 100_000), Random()

    def player_wins(program: Program) -> bool:
        deck = twenty_one.generate_deck()
        random.shuffle(deck)
        result = finished(program.call(deck)).value
        if not (is_result(result) and result[0] in ("player", "dealer")):
            raise CardlabError(
                f"play returned {brief(result)}, and not [winner, winner_hand, loser_hand] with "
                "'player' or 'dealer' as the winner."
            )
        return bool(result[0] == "player")

    def draw() -> Picture:
        random.seed(1)
        whose = "the course's" if newest() is twenty_one.play else "your own"
        return stack(
            games.plot(newest(), player_wins, float(odds.twenty_one().player_wins), "The player"),
            line(f"These games were played by {whose} play."),
        )

    view = View(draw, games.slider, newest)
    return Control([row(games.slider, games.bar), view], view.picture)


def first_turn_plot(winner: Function) -> Control:
    """Return a plot of simulated games of Old Maid, with a switch for who takes the first card.

    winner(taker, giver) plays one game and returns 'Human' or 'Robot'. Robot is 0, and Human 1.
    """
    newest, games = Newest(winner), _Games(300, 30_000)
    first = w.ToggleButtons(
        options={"Human": "human", "Robot": "robot"},
        description="First turn",
        style={"button_width": "auto"},
    )

    def human_wins(program: Program) -> bool:
        taker = int(first.value == "human")
        name = finished(program.call(taker, 1 - taker)).value
        if name not in ("Human", "Robot"):
            raise CardlabError(f"The function returned {brief(name)}, and not 'Human' or 'Robot'.")
        return bool(name == "Human")

    def draw() -> Picture:
        exact = {side: float(odds.old_maid(side).human_wins) for side in ("human", "robot")}
        error, gap = games.slider.value**-0.5, abs(exact["human"] - exact["robot"])
        return stack(
            games.plot(newest(), human_wins, exact[first.value], "Human"),
            line(
                f"With this many games, the share can be wrong by about {error:.1%}. "
                f"Who goes first changes the exact "
                f"chance by {gap:.1%}, which is {'less' if gap < error else 'more'} than that."
            ),
        )

    view = View(draw, first, games.slider, newest)
    return Control([row(first, games.slider, games.bar), view], view.picture)


def stand_slider() -> Control:
    """Return a slider for the score at which the player stands, with the exact odds."""
    stand = slider("Player stands on", 15, _STANDS[0], _STANDS[-1], live=False)
    view = View(lambda: _standing(stand.value), stand)
    return Control([stand, view], view.picture)


def _standing(stand_on: int) -> Picture:
    chances = {score: float(odds.twenty_one(score).player_wins) for score in _STANDS}
    exact = odds.twenty_one(stand_on)
    ways = [
        ("The dealer goes over 21", "player", exact.dealer_busts),
        ("The player's score is higher", "player", exact.player_higher),
        ("The player goes over 21", "dealer", exact.player_busts),
        ("The dealer's score is higher", "dealer", exact.dealer_higher),
        ("The scores are equal", "dealer", exact.tie),
    ]
    return stack(
        plots.standing(chances, stand_on),
        line(f"Standing on {stand_on}, the player wins {chances[stand_on]:.2%}.", bold=True),
        table(
            ("How the game ends", "Winner", "Chance"),
            [(way, winner, f"{float(chance):.2%}") for way, winner, chance in ways],
        ),
    )
