"""Controls for the lesson on odds."""

import ipywidgets as w

from cardlab import odds, twenty_one
from cardlab.cards import Picture
from cardlab.running.source import Function
from cardlab.widgets import plots
from cardlab.widgets.control import Control, View, mark, row, slider
from cardlab.widgets.newest import Newest
from cardlab.widgets.pictures import line, stack, table
from cardlab.widgets.simulation import Simulation, human_wins, player_wins

_GAMES = (10, 30, 100, 300, 1_000, 3_000, 10_000, 30_000, 100_000)
_STANDS = range(12, 22)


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

    def plot(self, simulation: Simulation, function: Function, exact: float, who: str) -> Picture:
        """Play the games, and return how who's share of them settles on the exact chance."""
        try:
            wins = simulation.wins(function, self.slider.value, self._progress)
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
    newest, simulation, games = Newest(play), Simulation(player_wins), _Games(1_000, 100_000)

    def draw() -> Picture:
        whose = "the course's" if newest() is twenty_one.play else "your own"
        return stack(
            games.plot(simulation, newest(), float(odds.twenty_one().player_wins), "The player"),
            line(f"These games were played by {whose} play."),
        )

    view = View(draw, games.slider, newest)
    return Control([row(games.slider, games.bar), view], view.picture)


def first_turn_plot(winner: Function) -> Control:
    """Return a plot of simulated games of Old Maid, with a switch for who takes the first card.

    winner(taker, giver) plays one game and returns 'Human' or 'Robot'. Robot is 0, and Human 1.
    """
    newest, games = Newest(winner), _Games(300, 30_000)
    simulations = {"human": Simulation(human_wins(1)), "robot": Simulation(human_wins(0))}
    first = w.ToggleButtons(
        options={"Human": "human", "Robot": "robot"},
        description="First turn",
        style={"button_width": "auto"},
    )

    def draw() -> Picture:
        exact = {side: float(odds.old_maid(side).human_wins) for side in simulations}
        error, gap = games.slider.value**-0.5, abs(exact["human"] - exact["robot"])
        return stack(
            games.plot(simulations[first.value], newest(), exact[first.value], "Human"),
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
