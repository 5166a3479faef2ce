"""Controls for the lesson on odds."""

import ipywidgets as w

from cardlab import odds
from cardlab.cards import Picture
from cardlab.running.source import Function
from cardlab.widgets import plots
from cardlab.widgets.control import Control, View, latest, mark, row, slider
from cardlab.widgets.pictures import line, stack, table
from cardlab.widgets.simulation import Simulation

_GAMES = (10, 30, 100, 300, 1_000, 3_000, 10_000, 30_000, 100_000)
_STANDS = range(12, 22)


def settling_plot(play: Function) -> Control:
    """Return a plot of simulated games settling on the exact odds, with a slider for how many."""
    player, simulation = latest(play), Simulation()
    games = w.SelectionSlider(
        options={f"{n:,}": n for n in _GAMES},
        value=1_000,
        description="Games",
        continuous_update=False,
    ).add_class("cardlab-slider")
    bar = w.HTML().add_class("cardlab-hidden")

    def progress(done: int) -> None:
        mark(bar, "hidden", False)
        bar.value = (
            f'<progress aria-label="Games played" value="{done}" max="{games.value}"></progress> '
            f"{done:,} of {games.value:,} games played"
        )

    def draw() -> Picture:
        try:
            wins = simulation.wins(player(), games.value, progress)
        finally:
            mark(bar, "hidden", True)
        exact, share = float(odds.twenty_one().player_wins), sum(wins) / len(wins)
        return stack(
            plots.settling(wins, exact),
            line(
                f"The player won {sum(wins):,} of {len(wins):,} games: {share:.2%}. "
                f"The exact chance is {exact:.2%}."
            ),
        )

    view = View(draw, games)
    return Control([row(games, bar), view], view.picture)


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
